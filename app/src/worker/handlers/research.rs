//! Reading a study's goal, reviews and governance.

use sealbook_core::checks::Explanation;
use sealbook_core::research_view::{self, Audit, BackupState};
use sealbook_core::{Result, report};
use sealbook_messages::tr;
use sealbook_study::research::{Memory, search};

use super::{packet_file, text_files};
use crate::protocol::*;
use crate::worker::host::{now_ms, progress};
use crate::worker::state::WorkerState;
use crate::worker::study_store::OpenStudy;

impl Handle<ViewResearch> for WorkerState {
    async fn handle(&mut self, ViewResearch(id): ViewResearch) -> Result<ResearchScreen> {
        // A reply may be stored that was never taken up. If this fails, the screen still shows.
        let _ = self.studies.carry_on(id).await;

        let OpenStudy { summary, study, .. } = self.studies.open(id).await?;
        Ok(ResearchScreen {
            summary: summary.clone(),
            research: research_view::research_view(study, now_ms()),
        })
    }
}

impl Handle<ViewTopic> for WorkerState {
    async fn handle(&mut self, ViewTopic(source, topic): ViewTopic) -> Result<Explanation> {
        research_view::topic(self.study_from(source).await?, topic, now_ms())
    }
}

impl Handle<RunAudit> for WorkerState {
    async fn handle(&mut self, RunAudit(source): RunAudit) -> Result<Audit> {
        match source {
            StudySource::Stored(id) => {
                let OpenStudy { summary, study, .. } = self.studies.open(id).await?;
                let backup = BackupState::Here(summary.backed_up);
                research_view::audit(study, backup, now_ms(), &mut progress())
            }
            // A bundle that fails its check gives no study, and can still be audited.
            StudySource::Checked => {
                let bundle = self.uploaded_bundle().await?;
                research_view::audit_bundle(
                    bundle,
                    BackupState::Elsewhere,
                    now_ms(),
                    &mut progress(),
                )
            }
        }
    }
}

impl Handle<WriteReviewPacket> for WorkerState {
    async fn handle(&mut self, WriteReviewPacket(id, seq): WriteReviewPacket) -> Result<Downloads> {
        let attachments = self.take_attachments();
        let packet = research_view::review_packet(self.study(id).await?, seq)?;
        packet_file(&packet, &attachments)
    }
}

impl Handle<WriteGoalDocument> for WorkerState {
    async fn handle(&mut self, request: WriteGoalDocument) -> Result<Downloads> {
        let study = self.study(request.study).await?;
        let sections = research_view::goal_sections(study, request.with_private, now_ms())?;
        let written = report::document(&tr!("goal-document"), &sections, request.format, "goal");
        Ok(text_files(&written.files))
    }
}

impl Handle<SearchFindings> for WorkerState {
    async fn handle(&mut self, request: SearchFindings) -> Result<Vec<Memory>> {
        Ok(search(request.findings, &request.query))
    }
}
