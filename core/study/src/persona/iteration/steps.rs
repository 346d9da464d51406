//! The steps of an iteration: writing its candidates, designing its runs, and selecting.

use sealbook_ledger::{Result, bad_input, refused};
use sealbook_messages::code;
use serde_json::json;

use super::{Candidate, Iteration};
use crate::persona::round::Arm;
use crate::persona::selection::PARENT;
use crate::persona::start::RunDesign;
use crate::persona::{Digest, Lab, LabTransition, LabWithRuns, RuleEdit, RunPurpose};

impl LabTransition<'_> {
    /// `digests` go with the edits' rules, in order.
    pub(crate) fn write_candidates(
        &mut self,
        edits: &[RuleEdit],
        mut digests: &[Digest],
    ) -> Result<()> {
        let lab = self.before.lab;
        let iteration = lab.open_iteration()?;
        self.before.check_gate()?;
        if self.before.falls(iteration).is_some() {
            return Err(refused!("lab-candidates-screened"));
        }
        if edits.is_empty() {
            return Err(bad_input!("lab-no-candidates"));
        }

        let mut candidates = Vec::new();
        for (index, edit) in edits.iter().enumerate() {
            let name = format!("I{}-{}", iteration.number, edit.slot);
            let edit_digests = digests
                .split_off(..edit.rules.len())
                .expect("a digest for each rule");
            let others = [&edits[..index], &edits[index + 1..]].concat();
            let version = lab.edited(&name, edit, edit_digests, &others)?;
            candidates.push(Candidate {
                edit: edit.clone(),
                version: version.into(),
            });
        }
        candidates.sort_by(|a, b| a.edit.slot.cmp(&b.edit.slot));

        let proposed_in = self.end_consultation();
        self.lab.put(Iteration {
            candidates,
            proposed_in,
            ..iteration.clone()
        });
        Ok(())
    }

    pub(crate) fn select(&mut self) -> Result<()> {
        let open = self.before.lab.open_iteration()?;
        let Some(selection) = self.before.selection() else {
            return Err(refused!("lab-results-missing"));
        };
        let iteration = Iteration {
            selection: Some(selection),
            ..open.clone()
        };
        if iteration.is_over() {
            self.lab.conclude(&iteration);
            self.consider_track(iteration.number);
        }

        let fell = self.before.falls(open);
        self.derived
            .record(&json!({"fell": fell, "selection": iteration.selection}));
        self.lab.put(iteration);
        Ok(())
    }
}

impl Lab {
    /// Uses up the candidates' ids, and makes the winner the current rules. The rules that it
    /// touched lose their grades.
    fn conclude(&mut self, iteration: &Iteration) {
        for candidate in &iteration.candidates {
            self.used_ids.extend(candidate.edit.touched().cloned());
        }
        if let Some(winner) = iteration.winner() {
            for id in winner.edit.touched() {
                self.grades.remove(id);
            }
            self.current = winner.version.clone();
        }
    }
}

impl LabWithRuns<'_> {
    /// Designs one of an iteration's runs, if it is due.
    pub(crate) fn iteration_design(self, purpose: RunPurpose) -> Result<RunDesign> {
        let design = match purpose {
            RunPurpose::Stability => self.stability_design(),
            RunPurpose::Screen => self.screening_design(self.lab.open_iteration()?),
            _ => self.panel_design(self.lab.open_iteration()?, purpose),
        };
        design.ok_or_else(|| refused!("lab-not-due", purpose = code(&purpose)))
    }

    fn screening_design(self, iteration: &Iteration) -> Option<RunDesign> {
        if self.falls(iteration).is_some() || iteration.candidates.is_empty() {
            return None;
        }
        Some(RunDesign {
            cases: iteration.screening_cases(),
            arms: iteration.arms(|_| true),
        })
    }

    /// The parent and the candidates that passed screening, on the whole panel.
    fn panel_design(self, iteration: &Iteration, purpose: RunPurpose) -> Option<RunDesign> {
        let falls = self.falls(iteration)?;
        let is_due = if purpose == RunPurpose::Compare {
            self.panel_round(iteration).is_none()
        } else {
            iteration.selection.is_some()
        };
        if !is_due || falls.len() >= iteration.candidates.len() {
            return None;
        }
        let has_survived = |slot: &str| falls.iter().all(|fall| fall.candidate != slot);
        Some(RunDesign {
            cases: iteration.cases(),
            arms: iteration.arms(has_survived),
        })
    }

    /// The last iteration's parent and winner on its screening cases, once.
    fn stability_design(self) -> Option<RunDesign> {
        let iteration = self.lab.iterations.last()?;
        let is_audited = self.round_of(iteration, RunPurpose::Stability).is_some();
        if is_audited || iteration.protocol != self.lab.protocol {
            return None;
        }
        let winner = iteration.winner()?;
        let screen = self.round_of(iteration, RunPurpose::Screen)?;
        Some(RunDesign {
            cases: screen.cases.clone(),
            arms: iteration.arms(|slot| slot == winner.edit.slot),
        })
    }
}

impl Iteration {
    /// The parent, and then the candidates in the slots that are kept.
    fn arms(&self, keeps_slot: impl Fn(&str) -> bool) -> Vec<Arm> {
        let mut arms = vec![Arm::of(PARENT, &self.parent)];
        for Candidate { edit, version } in &self.candidates {
            if keeps_slot(&edit.slot) {
                arms.push(Arm::of(&edit.slot, version));
            }
        }
        arms
    }
}
