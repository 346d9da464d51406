//! Which cases and conditions a run of each purpose gets.

use std::collections::BTreeSet;

use sealbook_ledger::{Result, refused};

use crate::persona::round::Arm;
use crate::persona::{LabWithRuns, RunPurpose, SceneRole};

/// The name of the current rules in the final test.
pub const FINAL_RULES: &str = "P*";
const FIRST_LOOK_CASES: usize = 12;

/// The cases and conditions of a run that is about to start.
pub(crate) struct RunDesign {
    pub cases: Vec<String>,
    pub arms: Vec<Arm>,
}

impl LabWithRuns<'_> {
    pub(super) fn design(self, purpose: RunPurpose) -> Result<RunDesign> {
        let allocation = self.lab.allocation()?;
        match purpose {
            RunPurpose::FirstLook => self.first_look_design(),
            RunPurpose::Development => {
                Ok(self.development_design(allocation.development_cases as usize))
            }
            RunPurpose::Screen
            | RunPurpose::Compare
            | RunPurpose::Rerate
            | RunPurpose::Stability => self.iteration_design(purpose),
            RunPurpose::Block => Ok(RunDesign {
                cases: self.block_cases()?,
                arms: self.block_arms(),
            }),
            RunPurpose::Final => self.final_design(allocation.final_cases as usize),
            // These two are started by steps of their own.
            RunPurpose::Context | RunPurpose::Rewrite => {
                Err(refused!("event-inconsistent", key = "start"))
            }
        }
    }

    fn first_look_design(self) -> Result<RunDesign> {
        let lab = self.lab;
        if !lab.freezes.is_empty() {
            return Err(refused!("lab-look-late"));
        }
        let scenes = lab.scenes_of(SceneRole::Development);
        let cases = lab.draw(scenes, FIRST_LOOK_CASES, &BTreeSet::new());
        Ok(self.current_against_baseline(cases))
    }

    /// Revealed cases that the current rules have no score on come first, and then new ones.
    fn development_design(self, count: usize) -> RunDesign {
        let lab = self.lab;
        let archive = self.tuning_archive();
        let unscored = archive
            .iter()
            .copied()
            .filter(|case| self.latest(&lab.current.name, case).is_none());
        let mut cases: Vec<String> = unscored.take(count).cloned().collect();

        let scenes = lab.scenes_of(SceneRole::Development);
        let spent = archive.into_iter().collect();
        cases.extend(lab.draw(scenes, count - cases.len(), &spent));
        self.current_against_baseline(cases)
    }

    fn current_against_baseline(self, cases: Vec<String>) -> RunDesign {
        let current = &self.lab.current;
        RunDesign {
            cases,
            arms: vec![Arm::baseline(), Arm::of(&current.name, current)],
        }
    }

    fn final_design(self, count: usize) -> Result<RunDesign> {
        let lab = self.lab;
        self.check_final_unopened()?;
        if lab.purged.is_none() {
            return Err(refused!("lab-purge-blocked"));
        }

        let marked: Vec<String> = lab
            .scenes_of(SceneRole::Final)
            .flat_map(|scene| lab.ready_cases(scene))
            .filter(|case| lab.purge_mark(case).is_some())
            .collect();
        let scenes = lab.scenes_of(SceneRole::Final);
        Ok(RunDesign {
            cases: lab.draw(scenes, count, &marked.iter().collect()),
            arms: vec![
                Arm::baseline(),
                Arm::of(&lab.seed.name, &lab.seed),
                Arm::of(FINAL_RULES, &lab.current),
            ],
        })
    }
}
