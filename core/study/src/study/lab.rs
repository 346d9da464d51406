//! A study that is a Persona Lab, and the steps of it that need no decision.

use sealbook_ledger::{Result, refused};

use super::{CODE, Command, MODEL, Phrasebook, Study};
use crate::notice::Notice;
use crate::persona::{LabStep, LabWithRuns, Vault};
use crate::run::RunState;

impl Study {
    /// Whether the study is a Persona Lab.
    pub fn is_lab(&self) -> bool {
        self.lab.is_some()
    }

    /// Refused unless the study is a Persona Lab.
    pub fn lab_with_runs(&self) -> Result<LabWithRuns<'_>> {
        Ok(LabWithRuns {
            lab: self.lab.as_ref().ok_or_else(|| refused!("lab-none"))?,
            runs: &self.runs,
        })
    }

    /// Seals, reveals development cases, evaluates, selects and so on, until a person or a model is
    /// needed.
    pub(super) fn due_in_lab(
        &self,
        phrasebook: &dyn Phrasebook,
        notes: &mut Vec<Notice>,
    ) -> Option<(&'static str, Command)> {
        let lab = self.lab_with_runs().ok()?;
        if lab.lab.lacks_texts {
            return None;
        }
        let Some(run) = lab.open_run() else {
            return lab.due_step().map(|step| (CODE, Command::Persona(step)));
        };
        if lab.is_paused(run) || run.lacks_texts || !self.blockers(run).is_empty() {
            return None;
        }

        let command = match run.state {
            // A run that is no trial asks a model for advice.
            RunState::Frozen if run.trial().is_none() => {
                let (step, left_out) = lab.advice(run);
                notes.extend(left_out);
                if let Some(step) = step {
                    return Some((MODEL, Command::Persona(step)));
                }
                notes.push(Notice::NoAdvice(run.unusable_replies()));
                Command::Abandon {
                    reason: phrasebook.no_advice(),
                }
            }
            RunState::Frozen => Command::Seal,
            RunState::Sealed if lab.is_prospective(run) => return None,
            RunState::Sealed => Command::Persona(LabStep::Reveal),
            RunState::Draft | RunState::Revealed | RunState::Evaluated => Command::Evaluate {
                missing_reason: None,
            },
        };
        Some((CODE, command))
    }

    /// Events are judged without the vault, so a run gets its unopened contexts only afterwards.
    pub(super) fn furnish(&mut self) {
        if let Some((lab, run)) = self.lab.as_ref().zip(self.runs.last_mut()) {
            lab.furnish(run, &mut Vault::new(&self.vault));
        }
    }
}
