//! A study that is a Persona Lab, and the steps of it that need no decision.

use super::{Addition, Book, Command, Host, Outcome};
use crate::persona::{Notebook, Step, Vault};
use crate::run::RunState;
use crate::{Result, refused, tr};

impl Book {
    pub fn is_lab(&self) -> bool {
        self.lab.is_some()
    }

    pub(crate) fn notebook(&self) -> Result<Notebook<'_>> {
        Ok(Notebook { lab: self.lab.as_ref().ok_or_else(|| refused!("lab-none"))?, runs: &self.runs })
    }

    /// Seals, reveals development cases, evaluates, selects and so on, until a person or a model is needed.
    pub fn carry_on(&mut self, host: &mut Host) -> Result<Outcome> {
        let mut all = Outcome { run: self.runs.len() as u32, addition: Addition::default(), notes: vec![] };
        while let Some(command) = self.due(&mut all.notes) {
            match self.perform(None, &command, &[], host) {
                Ok(Outcome { addition, notes, .. }) => {
                    all.addition.events.extend(addition.events);
                    all.addition.blobs.extend(addition.blobs);
                    all.notes.extend(notes);
                }
                Err(problem) if all.addition.events.is_empty() => return Err(problem),
                // What is done must still be stored. The refusal comes again with the next call.
                Err(_) => break,
            }
        }
        Ok(all)
    }

    fn due(&self, notes: &mut Vec<String>) -> Option<Command> {
        let notebook = self.notebook().ok().filter(|notebook| !notebook.lab.lacks_texts)?;
        let Some(run) = notebook.open_run() else { return notebook.due_step().map(Command::Persona) };
        match run.state {
            _ if run.lacks_texts || !self.blockers(run).is_empty() => None,
            RunState::Frozen if run.trial.is_none() => {
                let (step, left_out) = notebook.advice(run);
                notes.extend(left_out.into_iter().chain(step.is_none().then(|| tr!("lab-note-no-advice"))));
                Some(step.map_or_else(|| Command::Abandon { reason: tr!("lab-note-no-advice") }, Command::Persona))
            }
            RunState::Frozen => Some(Command::Seal),
            RunState::Sealed => (!notebook.is_prospective(run)).then_some(Command::Persona(Step::Reveal)),
            _ => Some(Command::Evaluate { missing_reason: None }),
        }
    }

    /// Events are judged without the vault, so a run gets its unopened contexts only afterwards.
    pub(super) fn furnish(&mut self) {
        if let Some((lab, run)) = self.lab.as_ref().zip(self.runs.last_mut()) {
            lab.furnish(run, &mut Vault::new(&self.vault));
        }
    }
}
