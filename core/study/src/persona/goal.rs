//! A lab under a goal: its held-out scenes, its confirmations, and what can be done with nobody
//! there.

use std::collections::BTreeSet;
use std::sync::Arc;

use sealbook_import::Gap;
use sealbook_ledger::versions::MethodVersion;
use sealbook_ledger::{Problem, Result, refused};

use super::effects::Observed;
use super::iteration::Fate;
use super::round::Arm;
use super::rule::Version;
use super::selection::{PARENT, SelectionStatus};
use super::{Advance, Lab, LabStep, LabTransition, LabWithRuns, RunPurpose, SceneRole};
use crate::persona::trial::{LabelField, metrics};
use crate::run::RunState;
use crate::run::analysis::Score;
use crate::run::model::{UnusableReplies, Work};
use crate::run::plan::Plan;

/// Scenes that only a goal's confirmations may use, and the rules that they are to beat.
#[derive(Debug)]
pub(super) struct HeldOut {
    scenes: BTreeSet<u32>,
    start: Arc<Version>,
}

pub(crate) enum Chore {
    Step(LabStep),
    Calls(u32, Work),
    /// Both go on with a run that has unusable replies.
    Seal(u32),
    Evaluate(u32),
    /// These three wait for a person.
    Broken(UnusableReplies),
    RunWaits(u32),
    Refused(Problem),
    Nothing,
}

impl Lab {
    pub(super) fn is_held_out(&self, scene: u32) -> bool {
        self.held_out
            .as_ref()
            .is_some_and(|own| own.scenes.contains(&scene))
    }
}

impl<'a> LabWithRuns<'a> {
    /// The metrics and the alpha of a block.
    pub fn block_plan(self) -> Result<Plan> {
        self.check_startable(RunPurpose::Block)?;
        Ok(Plan {
            metrics: metrics(&self.lab.protocol.questions()),
            ..Plan::default()
        })
    }

    /// One case of each scene that a block could still open, with its cluster, in time order.
    pub fn unopened_block_cases(self) -> Result<Vec<(String, Option<String>)>> {
        self.check_startable(RunPurpose::Block)?;
        let lab = self.lab;
        let in_use: BTreeSet<u32> = self
            .open_run()
            .iter()
            .flat_map(|run| run.roster.keys())
            .filter_map(|case| Some(lab.spot(case)?.0))
            .collect();
        let scenes = lab
            .scenes_of(SceneRole::Block)
            .filter(|scene| lab.is_unspent(*scene) && !in_use.contains(scene));
        let first = |scene: u32| {
            Some((
                lab.draw([scene].into_iter(), 1, &BTreeSet::new()).pop()?,
                Some(format!("s{scene}")),
            ))
        };
        Ok(scenes.filter_map(first).collect())
    }

    pub(crate) fn holding_out<'b>(self, cases: impl Iterator<Item = &'b String>) -> Lab {
        let scenes = cases.map(|case| self.lab.place(case).0).collect();
        Lab {
            held_out: Some(
                HeldOut {
                    scenes,
                    start: self.lab.current.clone(),
                }
                .into(),
            ),
            ..self.lab.clone()
        }
    }

    /// Revealed cases that tuning may use. A spent slice stays out of panels, and so out of a
    /// proposer's sight.
    pub fn tuning_archive(self) -> Vec<&'a String> {
        self.archive()
            .into_iter()
            .filter(|case| !self.lab.is_held_out(self.lab.place(case).0))
            .collect()
    }

    /// A block of the current rules against those that the goal began with.
    pub(crate) fn confirm(self, cases: Vec<String>) -> Result<Advance> {
        let start = &self
            .lab
            .held_out
            .as_ref()
            .expect("the goal holds scenes out")
            .start;
        if let Some(run) = self.open_run() {
            return Err(refused!("lab-run-open", run = run.id));
        }
        self.check_startable(RunPurpose::Block)?;
        let arms = vec![
            Arm::baseline(),
            Arm::of("previous", start),
            Arm::of("current", &self.lab.current),
        ];
        LabTransition::apart(self, |transition| {
            transition.launch(RunPurpose::Block, cases, arms)
        })
    }

    /// The number of the open iteration, while its candidates can still be written.
    pub fn unscreened_panel(self) -> Result<u32> {
        let iteration = self.lab.open_iteration()?;
        self.falls(iteration).map_or(Ok(iteration.number), |_| {
            Err(refused!("lab-candidates-screened"))
        })
    }

    pub(crate) fn has_made_current(self, number: u32) -> bool {
        let winner = self.lab.iteration(number).ok().and_then(|own| own.winner());
        winner.is_some_and(|own| own.version.name == self.lab.current.name)
    }

    /// An iteration's fullest run, with the parent and the candidate that won, or else the first.
    pub(crate) fn panel_test(self, number: u32) -> Option<(u32, [String; 2])> {
        let iteration = self
            .lab
            .iteration(number)
            .ok()
            .filter(|own| own.is_over())?;
        let round = self
            .panel_round(iteration)
            .or(self.round_of(iteration, RunPurpose::Screen))?;
        let candidate = iteration
            .winner()
            .map(|own| &own.edit.slot)
            .or(round.arms.get(1).map(|arm| &arm.name))?;
        Some((round.run, [PARENT.to_owned(), candidate.clone()]))
    }

    /// Each candidate's hypothesis, its edit, and whether it was selected.
    pub fn hypotheses(self, number: u32) -> Vec<(String, String, bool)> {
        let Ok(iteration) = self.lab.iteration(number) else {
            return vec![];
        };
        let told = |own: &super::iteration::Candidate| {
            let rules: String = own.edit.rules.iter().map(|rule| rule.line()).collect();
            let edit = format!(
                "{} {} {}{rules}",
                own.edit.slot,
                sealbook_messages::code(&own.edit.operation).to_uppercase(),
                own.edit.remove.join(", ")
            );
            (
                own.edit.hypothesis.clone(),
                edit,
                self.fate(iteration, &own.edit.slot) == Fate::Selected,
            )
        };
        iteration.candidates.iter().map(told).collect()
    }

    /// Whether the current rules are right on every case that tuning has scored, with no more to
    /// score.
    pub fn lacks_headroom(self) -> bool {
        let results = || {
            self.tuning_archive()
                .into_iter()
                .filter_map(|case| self.latest(&self.lab.current.name, case))
        };
        // A prediction that failed is not right, though method version 1 passes over it.
        let is_faultless =
            |observed: Observed| match observed.own.score(&observed.actual, LabelField::Action) {
                Score::Value(_) => observed.is_right() != Some(false),
                Score::Null(gap) => {
                    gap != Gap::ProtocolFailure || self.lab.versions.method == MethodVersion::V1
                }
            };
        results().next().is_some()
            && results().all(|(.., observed)| is_faultless(observed))
            && !self.can_develop()
    }

    fn can_develop(self) -> bool {
        self.foresee(&LabStep::Start(RunPurpose::Development))
            .is_ok()
    }

    pub fn is_working_on(self, iteration: u32, confirmation: Option<u32>) -> bool {
        self.lab
            .open_iteration()
            .is_ok_and(|own| own.number == iteration)
            || self
                .open_run()
                .is_some_and(|run| Some(run.id) == confirmation)
    }

    /// What finishes the work that is open. A cycle is given as the runs before it, and its
    /// confirmation.
    ///
    /// Only that confirmation is revealed, so no final test is ever opened.
    pub(crate) fn chore(self, cycle: Option<(u32, Option<u32>)>) -> Chore {
        let (after_run, confirmation) = cycle.unzip();
        if let Some(run) = self.open_run() {
            let is_own = !self.is_prospective(run) || confirmation.flatten() == Some(run.id);
            return match run.open_work() {
                Some(work) if is_own => Chore::Calls(run.id, work),
                None if is_own && self.is_paused(run) => match run.why_not_unattended() {
                    Some(unusable) => Chore::Broken(unusable),
                    None if run.state == RunState::Frozen => Chore::Seal(run.id),
                    None => Chore::Evaluate(run.id),
                },
                None if is_own && run.state == RunState::Sealed => Chore::Step(LabStep::Reveal),
                _ => Chore::RunWaits(run.id),
            };
        }
        let Ok(iteration) = self.lab.open_iteration() else {
            return Chore::Nothing;
        };
        let has_asked = |after_run| {
            self.lab
                .consultations
                .last()
                .is_some_and(|own| own.run > after_run)
        };
        Chore::Step(
            match (
                self.falls(iteration),
                iteration.selection.as_ref().map(|own| own.status),
            ) {
                _ if iteration.candidates.is_empty() && after_run.is_none_or(has_asked) => {
                    return Chore::Nothing;
                }
                _ if iteration.candidates.is_empty() => LabStep::Consult,
                (None, _) if cycle.is_none() => return Chore::Nothing,
                (None, _) => LabStep::Start(RunPurpose::Screen),
                (_, Some(SelectionStatus::Held)) => LabStep::Repanel,
                _ => LabStep::Start(RunPurpose::Compare),
            },
        )
    }

    /// With nothing open: more development cases while a panel would be short, and then the panel.
    pub(crate) fn way_to_panel(self, diagnosis: String) -> Chore {
        match self.check_gate() {
            Err(problem) => Chore::Refused(problem),
            Ok(()) if self.next_panel(None).is_short() && self.can_develop() => {
                Chore::Step(LabStep::Start(RunPurpose::Development))
            }
            Ok(()) => Chore::Step(LabStep::Panel {
                focus: None,
                diagnosis,
            }),
        }
    }
}
