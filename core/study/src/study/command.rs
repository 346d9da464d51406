use sealbook_import::{Choices, ImportPurpose, Source};
use sealbook_ledger::Result;
use serde::{Deserialize, Serialize};

use super::Raters;
use super::body::Body;
use super::steps::{self, Recorder};
use crate::persona::{ChatImport, LabStep};
use crate::run::model::{Answered, Correction, is_batch_output};
use crate::run::plan::Plan;
use crate::run::{Made, OutputStatus, Run, RunState};

/// Something that a researcher does to a run. Those that import take their files beside them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Command {
    /// Starts the next run.
    Create {
        plan: Plan,
    },
    /// Starts the next run as a draft copy of this one.
    Clone,
    ChangePlan {
        plan: Plan,
    },
    /// With `from_outputs`, the files are a table of outputs that repeats each case.
    AddCases {
        choices: Choices,
        replace: bool,
        from_outputs: bool,
    },
    Freeze,
    AddOutputs {
        choices: Choices,
        made: Option<Made>,
        replace: bool,
    },
    /// What a [`crate::run::model::Job`] has brought in. Those of run 0 answer the open question to
    /// a model.
    AddReplies(Vec<Answered>),
    /// Sets every unusable reply aside, so that its call can be made again.
    AskAgain,
    /// Puts right a mistyped model or address, for the whole study.
    CorrectModel(Correction),
    /// Gives every cell that has no output this status.
    MarkMissing {
        status: OutputStatus,
    },
    ReadPilot,
    Seal,
    /// `missing_reason` is recorded for every case that is left without a label.
    Reveal {
        choices: Choices,
        missing_reason: Option<String>,
    },
    IssuePackets(Raters),
    AddRatings,
    AddScores {
        choices: Choices,
        made: Option<Made>,
    },
    /// With `missing_reason`, scores that have not come in are null.
    Evaluate {
        missing_reason: Option<String>,
    },
    Abandon {
        reason: String,
    },
    /// Starts a Persona Lab, or adds a later export to one.
    ImportChat(Box<ChatImport>),
    Persona(LabStep),
    Research(crate::research::ResearchStep),
    /// Takes in one return of a review packet.
    AddReview,
    /// Records for a run's gate which checks of its report failed, and which lacked an input.
    RecordReportChecks {
        failed: Vec<String>,
        incomplete: Vec<String>,
    },
}

impl Command {
    /// What its files are, for a command that reads tables.
    pub fn reads(&self) -> Option<(ImportPurpose, &Choices)> {
        match self {
            Self::AddCases {
                choices,
                from_outputs: true,
                ..
            } => Some((ImportPurpose::Existing, choices)),
            Self::AddCases { choices, .. } => Some((ImportPurpose::Cases, choices)),
            Self::AddOutputs { choices, .. } => Some((ImportPurpose::Outputs, choices)),
            Self::Reveal { choices, .. } => Some((ImportPurpose::Labels, choices)),
            Self::AddScores { choices, .. } => Some((ImportPurpose::Scores, choices)),
            _ => None,
        }
    }

    pub fn takes_replies(&self, files: &[Source]) -> bool {
        matches!(self, Self::AddOutputs { .. }) && files.iter().any(is_batch_output)
    }

    /// The event's body, or `None` when there is nothing new to record.
    pub(super) fn record(&self, run: &Run, recorder: &mut Recorder) -> Result<Option<Body>> {
        let body = match self {
            Self::Create { .. }
            | Self::Clone
            | Self::ImportChat(_)
            | Self::Persona(_)
            | Self::Research(_)
            | Self::CorrectModel(_)
            | Self::AddReview
            | Self::RecordReportChecks { .. } => {
                unreachable!("these need no run, and are recorded by the book")
            }
            Self::ChangePlan { plan } => {
                return steps::draft::record_plan_change(recorder, run, plan);
            }
            Self::AddCases {
                choices,
                replace,
                from_outputs,
            } => steps::draft::record_cases(recorder, run, choices, *replace, *from_outputs),
            Self::Freeze => {
                run.require(RunState::Draft, "freeze")?;
                recorder.study.check_labels_at_hand(run)?;
                steps::draft::record_freeze(recorder, run)
            }
            Self::AddReplies(replies) => return steps::replies::record(recorder, run, replies),
            _ if self.takes_replies(recorder.files) => {
                return steps::replies::record_batch(recorder, run);
            }
            Self::AddOutputs {
                choices,
                made,
                replace,
            } => steps::outputs::record(recorder, run, choices, *made, *replace),
            Self::MarkMissing { status } => steps::outputs::record_missing(recorder, run, *status),
            Self::AskAgain => Ok(Body::RepliesSetAside {
                count: run.unusable_calls().len(),
            }),
            Self::ReadPilot => steps::pilot::record(recorder, run),
            Self::Seal => Ok(Body::RunSealed {
                count: run.cell_count(),
            }),
            // The seal has done this step already, but a script need not know.
            Self::Reveal { .. }
                if run.state == RunState::Revealed
                    && !run.plan.uses_labels()
                    && recorder.files.is_empty() =>
            {
                return Ok(None);
            }
            Self::Reveal {
                choices,
                missing_reason,
            } => steps::reveal::record(recorder, run, choices, stated(missing_reason)),
            Self::IssuePackets(raters) => return steps::packets::record(recorder, run, raters),
            Self::AddRatings
                if recorder
                    .files
                    .iter()
                    .any(sealbook_import::is_outside_ratings) =>
            {
                steps::scores::record_outside_ratings(recorder, run)
            }
            Self::AddRatings => return steps::ratings::record(recorder, run),
            Self::AddScores { choices, made } => {
                steps::scores::record(recorder, run, choices, *made)
            }
            Self::Evaluate { missing_reason } => {
                steps::evaluate::record(recorder, run, stated(missing_reason))
            }
            Self::Abandon { reason } => Ok(Body::RunAbandoned {
                reason: recorder.reason(run, reason),
            }),
        };
        body.map(Some)
    }
}

fn stated(reason: &Option<String>) -> Option<&str> {
    reason.as_deref().filter(|reason| !reason.trim().is_empty())
}
