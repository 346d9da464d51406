//! The steps that nobody has to ask for: those that follow by themselves, and the loop over a goal.

use std::collections::BTreeSet;

use sealbook_ledger::{Problem, Result, refused};

use super::{Addition, CODE, Command, Host, MODEL, Outcome, Study};
use crate::research::{Errand, ResearchStep};
use crate::run::Run;
use crate::run::model::{Job, JobOptions, Work};

/// Calls that are waited for. Their replies go to [`Command::AddReplies`] of this run.
pub struct Due {
    pub run: u32,
    pub work: Work,
    pub job: Job,
}

impl Outcome {
    fn append(
        &mut self,
        Outcome {
            addition, notes, ..
        }: Outcome,
    ) {
        self.addition.events.extend(addition.events);
        self.addition.blobs.extend(addition.blobs);
        self.addition.vault.extend(addition.vault);
        self.notes.extend(notes);
    }
}

impl Study {
    /// Takes up a model's reply, and does a lab's steps that need no decision.
    pub fn carry_on(&mut self, host: &mut Host) -> Result<Outcome> {
        let mut all = Outcome {
            run: self.runs.len() as u32,
            addition: Addition::default(),
            notes: vec![],
        };
        while let Some((actor, command)) = self.due(host.now_ms, &mut all.notes) {
            match self.perform_as(actor, None, &command, &[], host) {
                Ok(outcome) => all.append(outcome),
                Err(problem) if all.addition.events.is_empty() => return Err(problem),
                // What is done must still be stored. The refusal comes again with the next call.
                Err(_) => break,
            }
        }
        Ok(all)
    }

    fn due(&self, now_ms: i64, notes: &mut Vec<String>) -> Option<(&'static str, Command)> {
        let refusal = |step: &ResearchStep| {
            self.rehearse_at(now_ms, None, &Command::Research(step.clone()), &[])
                .err()
        };
        match self.records(now_ms).due(refusal) {
            Some(ResearchStep::Discard { reason }) => {
                notes.push(sealbook_messages::tr!("ask-discarded", reason = reason));
                Some((CODE, Command::Research(ResearchStep::Discard { reason })))
            }
            Some(step) => Some((MODEL, Command::Research(step))),
            None => self.due_in_lab(notes),
        }
    }

    /// Every address that a loop over the goal would call.
    pub fn loop_endpoints(&self) -> Result<BTreeSet<String>> {
        let own = self.records(0).goal_endpoints()?;
        Ok(own.into_iter().chain(self.lab_endpoints()).collect())
    }

    /// The call that an open question to a model waits for.
    pub fn asked(&self, options: &JobOptions) -> Result<Option<Due>> {
        self.records(0)
            .unanswered()
            .map(|run| due(&run, Work::Generate, None, options))
            .transpose()
    }

    /// Takes the goal as far as it goes without a call. What it returns must be stored before the
    /// calls are made.
    pub fn advance(
        &mut self,
        options: &JobOptions,
        host: &mut Host,
    ) -> Result<(Outcome, Option<Due>)> {
        if let Some(endpoint) = self
            .loop_endpoints()?
            .iter()
            .find(|own| !options.addresses.contains_key(*own))
        {
            return Err(refused!("endpoint-unconfirmed", endpoint = endpoint));
        }
        if self.lacks_texts() {
            return Err(refused!("research-lacks-texts"));
        }
        let mut all = Outcome {
            run: 0,
            addition: Addition::default(),
            notes: vec![],
        };
        loop {
            let errand = self
                .carry_on(host)
                .map(|outcome| all.append(outcome))
                .map(|()| self.errand(host.now_ms));
            let done = errand.and_then(|errand| match errand {
                Errand::Over => Ok(Some(None)),
                Errand::Call(0, ..) => self.asked(options).map(Some),
                Errand::Call(run, work, limit) => {
                    due(self.run(Some(run))?, work, Some(limit), options).map(|due| Some(Some(due)))
                }
                Errand::Do(run, command) => {
                    let is_end = matches!(command, Command::Research(ResearchStep::End { .. }));
                    let outcome = self.perform_as(CODE, run, &command, &[], host)?;
                    // A reveal's note only counts the labels, and one that lacks any is refused.
                    let is_routine = matches!(command, Command::Reveal { .. });
                    all.append(if is_routine {
                        Outcome {
                            notes: vec![],
                            ..outcome
                        }
                    } else {
                        outcome
                    });
                    Ok(is_end.then_some(None))
                }
            });
            match done {
                Ok(None) => {}
                Ok(Some(due)) => return Ok((all, due)),
                Err(problem) => {
                    // Should even that be refused, what is done must still be stored.
                    match self.give_up(&problem, host) {
                        Ok(outcome) => all.append(outcome),
                        Err(_) => all.notes.push(problem.message),
                    }
                    return Ok((all, None));
                }
            }
        }
    }

    /// Marks the goal as blocked by something that only a person can put right.
    pub fn give_up(&mut self, problem: &Problem, host: &mut Host) -> Result<Outcome> {
        match self.records(host.now_ms).give_up(problem.message.clone()) {
            Errand::Do(run, command) => self.perform_as(CODE, run, &command, &[], host),
            _ => Ok(Outcome {
                run: 0,
                addition: Addition::default(),
                notes: vec![],
            }),
        }
    }
}

fn due(run: &Run, work: Work, limit: Option<u32>, options: &JobOptions) -> Result<Due> {
    Ok(Due {
        run: run.id,
        work,
        job: Job::new(
            run,
            JobOptions {
                work,
                limit,
                budget: None,
                ..options.clone()
            },
        )?,
    })
}
