//! One cycle of a goal: its hypotheses, the one that it tests, and the runs that test it.

mod experiment;
mod proposal;
mod steps;

use std::sync::Arc;

use sealbook_ledger::{Result, bad_input};

pub use self::proposal::{CyclePlan, Hypothesis, Merit, Proposal};
use super::StudyRecords;
use crate::run::{Run, RunState};

/// One round of a goal.
#[derive(Debug, Clone)]
pub struct Cycle {
    /// The event that started it.
    pub seq: usize,
    pub source: CycleSource,
    /// Its run on held-out cases.
    pub confirmation: Option<u32>,
    /// What it last waited for a person to do.
    pub blocked: Option<String>,
}

/// Where a cycle's hypotheses come from.
#[derive(Debug, Clone)]
pub enum CycleSource {
    /// A proposal for a prompt, the model that made it if one did, and its run on the tuning cases.
    Plain {
        proposal: Arc<Proposal>,
        model: Option<String>,
        run: Option<u32>,
    },
    /// A lab's iteration, and the runs that had started.
    Lab { iteration: u32, after_run: u32 },
}

/// Two conditions of a run.
#[derive(Clone)]
pub struct Comparison<'a> {
    pub run: &'a Run,
    pub baseline: String,
    pub candidate: String,
}

/// A hypothesis of either kind of cycle.
#[derive(serde::Serialize)]
pub struct Considered {
    pub claim: String,
    pub change: String,
    pub is_chosen: bool,
    pub is_counter_angle: bool,
}

impl Cycle {
    fn iteration(&self) -> Option<u32> {
        match self.source {
            CycleSource::Lab { iteration, .. } => Some(iteration),
            CycleSource::Plain { .. } => None,
        }
    }
}

impl<'a> StudyRecords<'a> {
    /// Finds a cycle by its number, counted from 1.
    pub fn cycle(self, number: u32) -> Result<&'a Cycle> {
        let all = &self.research.cycles;
        let index = (number as usize).wrapping_sub(1);
        all.get(index)
            .ok_or_else(|| bad_input!("cycle-unknown", number = number, count = all.len()))
    }

    /// Every cycle after its number, counted from 1.
    pub fn cycles(self) -> impl DoubleEndedIterator<Item = (u32, &'a Cycle)> + Clone {
        self.research
            .cycles
            .iter()
            .enumerate()
            .map(|(index, cycle)| (index as u32 + 1, cycle))
    }

    /// The iteration of a lab's cycle. A panel for which no candidate was found passes to the next
    /// cycle.
    pub fn iteration_of(self, cycle: &Cycle) -> Option<u32> {
        let number = cycle.iteration()?;
        let has_passed_on = self
            .research
            .cycles
            .iter()
            .any(|later| later.seq > cycle.seq && later.iteration() == Some(number));
        (!has_passed_on).then_some(number)
    }

    /// The cycle's test on the tuning cases, or on a lab's panel.
    pub fn tuning(self, cycle: &Cycle) -> Option<Comparison<'a>> {
        if let CycleSource::Plain { run, .. } = cycle.source {
            return self.test_in(run?, [0, 1]);
        }
        let iteration = self.iteration_of(cycle)?;
        let (run, [baseline, candidate]) = self.lab_with_runs()?.panel_test(iteration)?;
        Some(Comparison {
            run: self.run(run).ok()?,
            baseline,
            candidate,
        })
    }

    /// The cycle's test on held-out cases.
    pub fn confirmation(self, cycle: &Cycle) -> Option<Comparison<'a>> {
        // A lab's block has its baseline without rules first.
        let conditions = if self.lab.is_some() { [1, 2] } else { [0, 1] };
        self.test_in(cycle.confirmation?, conditions)
    }

    fn test_in(self, run: u32, conditions: [usize; 2]) -> Option<Comparison<'a>> {
        let run = self.run(run).ok()?;
        let [baseline, candidate] = conditions.map(|index| run.plan.conditions[index].name.clone());
        Some(Comparison {
            run,
            baseline,
            candidate,
        })
    }

    /// The run that the cycle's review is about.
    pub fn last_test(self, cycle: &Cycle) -> Option<Comparison<'a>> {
        let is_evaluated = |test: &Comparison| test.run.state == RunState::Evaluated;
        self.confirmation(cycle)
            .or_else(|| self.tuning(cycle))
            .filter(is_evaluated)
    }

    pub(crate) fn spent_slices(self) -> u32 {
        self.research
            .cycles
            .iter()
            .filter(|cycle| cycle.confirmation.is_some())
            .count() as u32
    }

    /// Whether its change has done well enough in tuning to be worth a slice.
    pub fn has_earned_confirmation(self, cycle: &Cycle) -> bool {
        if let Some(lab) = self.lab_with_runs() {
            return self
                .iteration_of(cycle)
                .is_some_and(|number| lab.has_made_current(number));
        }
        self.tuning_marks(cycle).is_some_and(|marks| marks.pass())
    }

    /// Every hypothesis of a cycle, tested or not.
    pub fn hypotheses(self, cycle: &Cycle) -> Vec<Considered> {
        let mut considered = Vec::new();
        if let CycleSource::Plain { proposal, .. } = &cycle.source {
            for (hypothesis, number) in proposal.hypotheses.iter().zip(1..) {
                considered.push(Considered {
                    claim: hypothesis.claim.clone(),
                    change: hypothesis.prompt.clone(),
                    is_chosen: proposal.chosen == Some(number),
                    is_counter_angle: hypothesis.counter_angle,
                });
            }
        } else if let Some(lab) = self.lab_with_runs()
            && let Some(iteration) = self.iteration_of(cycle)
        {
            for (claim, change, is_chosen) in lab.hypotheses(iteration) {
                considered.push(Considered {
                    claim,
                    change,
                    is_chosen,
                    is_counter_angle: false,
                });
            }
        }
        considered
    }
}
