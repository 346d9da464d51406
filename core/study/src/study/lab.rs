//! A study that is a Persona Lab, and the steps of it that need no decision.

use sealbook_ledger::{Result, refused};
use sealbook_messages::tr;

use super::{CODE, Command, MODEL, Study};
use crate::persona::{LabStep, LabWithRuns, Vault};
use crate::run::RunState;

impl Study {
    pub fn is_lab(&self) -> bool {
        self.lab.is_some()
    }

    pub fn lab_with_runs(&self) -> Result<LabWithRuns<'_>> {
        Ok(LabWithRuns {
            lab: self.lab.as_ref().ok_or_else(|| refused!("lab-none"))?,
            runs: &self.runs,
        })
    }

    /// Seals, reveals development cases, evaluates, selects and so on, until a person or a model is
    /// needed.
    pub(super) fn due_in_lab(&self, notes: &mut Vec<String>) -> Option<(&'static str, Command)> {
        let notebook = self
            .lab_with_runs()
            .ok()
            .filter(|notebook| !notebook.lab.lacks_texts)?;
        let Some(run) = notebook.open_run() else {
            return notebook
                .due_step()
                .map(|step| (CODE, Command::Persona(step)));
        };
        let command = match run.state {
            _ if notebook.is_paused(run) => return None,
            _ if run.lacks_texts || !self.blockers(run).is_empty() => return None,
            RunState::Frozen if run.trial.is_none() => {
                let (step, left_out) = notebook.advice(run);
                let cause = run
                    .unusable_in_words()
                    .map(|cause| cause + " ")
                    .unwrap_or_default();
                notes.extend(
                    left_out
                        .into_iter()
                        .chain(step.is_none().then(|| cause + &tr!("lab-note-no-advice"))),
                );
                match step {
                    Some(step) => return Some((MODEL, Command::Persona(step))),
                    None => Command::Abandon {
                        reason: tr!("lab-note-no-advice"),
                    },
                }
            }
            RunState::Frozen => Command::Seal,
            RunState::Sealed if notebook.is_prospective(run) => return None,
            RunState::Sealed => Command::Persona(LabStep::Reveal),
            _ => Command::Evaluate {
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
