//! Reading a Persona Lab, and the chat that starts one.

use sealbook_core::checks::Explanation;
use sealbook_core::lab_view::{self, Action, Card, EffectGrid, SceneMessage, ScenePage};
use sealbook_core::view::{self, TextTable};
use sealbook_core::wording::sentences;
use sealbook_core::{Result, lab_example};
use sealbook_import::chat::{self, Chat, tokens};
use sealbook_ledger::bad_input;
use sealbook_study::persona::LabStep;
use sealbook_study::study::{Command, Study};

use crate::browser::fetch_bytes;
use crate::protocol::*;
use crate::worker::host::with_host;
use crate::worker::state::WorkerState;
use crate::worker::study_store::OpenStudy;

const MESSAGES_PREVIEWED: usize = 6;

impl Handle<OpenLabExample> for WorkerState {
    async fn handle(&mut self, _: OpenLabExample) -> Result<Place> {
        load_tokenizer().await?;
        let build = || with_host(lab_example::build);
        self.studies.example("Lab".to_owned(), build).await
    }
}

impl Handle<FillExampleChat> for WorkerState {
    async fn handle(&mut self, _: FillExampleChat) -> Result<String> {
        let (chat, speaker) = lab_example::chat();
        self.fill(UploadSlot::Chat, vec![chat]).await;
        Ok(speaker)
    }
}

impl Handle<PreviewChat> for WorkerState {
    async fn handle(
        &mut self,
        PreviewChat(slot, options): PreviewChat,
    ) -> Result<Option<Result<ChatPreview>>> {
        let files = self.uploads.files(slot).await;
        if files.is_empty() {
            return Ok(None);
        }
        let preview = Chat::read(files, &options).map(|chat| ChatPreview {
            speakers: chat.speakers(),
            first_lines: chat::render(&chat.first_messages(MESSAGES_PREVIEWED)),
            notes: chat.notes,
        });
        Ok(Some(preview))
    }
}

impl Handle<StartLab> for WorkerState {
    async fn handle(&mut self, StartLab(import): StartLab) -> Result<Place> {
        load_tokenizer().await?;
        let mut study = Study::default();
        let files = self.uploads.files(UploadSlot::Chat).await;
        with_host(|host| study.perform(None, &Command::ImportChat(import), files, host))?;

        let place = self.studies.add(study).await?;
        self.uploads.clear(UploadSlot::Chat).await;
        Ok(place)
    }
}

impl Handle<ViewLab> for WorkerState {
    async fn handle(&mut self, ViewLab(id): ViewLab) -> Result<LabScreen> {
        // A tab may have closed between a step and what follows from it. If this fails, the lab
        // still shows.
        let _ = self.studies.carry_on(id).await;

        let OpenStudy { summary, study, .. } = self.studies.open(id).await?;
        let lab = lab_view::lab_view(study)?;
        let calls = match lab.offers.first().map(|offer| &offer.action) {
            Some(Action::Call(run, work)) => view::calls(study.run(Some(*run))?, *work).ok(),
            _ => None,
        };
        Ok(LabScreen {
            summary: summary.clone(),
            lab,
            calls,
            missing_secrets: study.missing_secrets(),
        })
    }
}

impl Handle<ViewLook> for WorkerState {
    async fn handle(&mut self, ViewLook(source, look): ViewLook) -> Result<Explanation> {
        lab_view::look(self.study_from(source).await?, look)
    }
}

impl Handle<ListScenes> for WorkerState {
    async fn handle(&mut self, ListScenes(id, first): ListScenes) -> Result<ScenePage> {
        lab_view::scene_page(self.study(id).await?, first)
    }
}

impl Handle<ViewScene> for WorkerState {
    async fn handle(&mut self, ViewScene(id, number): ViewScene) -> Result<Vec<SceneMessage>> {
        lab_view::scene(self.study(id).await?, number)
    }
}

impl Handle<ListCards> for WorkerState {
    async fn handle(&mut self, ListCards(source, run): ListCards) -> Result<Vec<Card>> {
        lab_view::cards(self.study_from(source).await?, run)
    }
}

impl Handle<ViewEffects> for WorkerState {
    async fn handle(&mut self, request: ViewEffects) -> Result<EffectGrid> {
        let study = self.study_from(request.source).await?;
        lab_view::effect_grid(study, request.iteration, request.field)
    }
}

impl Handle<ListLabLogs> for WorkerState {
    async fn handle(&mut self, request: ListLabLogs) -> Result<Vec<(String, TextTable)>> {
        lab_view::logs(self.study(request.study).await?, request.with_private)
    }
}

impl Handle<RehearseStep> for WorkerState {
    async fn handle(&mut self, RehearseStep(id, step): RehearseStep) -> Result<Vec<String>> {
        let study = self.study(id).await?;
        let notices = study.rehearse(None, &Command::Persona(step), &[])?;
        Ok(sentences(&notices))
    }
}

pub fn counts_tokens(command: &Command) -> bool {
    matches!(
        command,
        Command::ImportChat(_) | Command::Persona(LabStep::Freeze { .. } | LabStep::Context { .. })
    )
}

/// The table has 3.6 MB, so it lies beside the app and only those who use a lab fetch it.
pub async fn load_tokenizer() -> Result<()> {
    if tokens::is_loaded() {
        return Ok(());
    }
    let table = fetch_bytes(tokens::TABLE_FILE)
        .await
        .map_err(|_| bad_input!("ui-lab-no-tokenizer", file = tokens::TABLE_FILE))?;
    tokens::load(&table)
}
