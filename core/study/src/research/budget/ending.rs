//! How a goal ends, and which of its cycles did best.

use std::cmp::Reverse;

use sealbook_ledger::{Result, choices, refused};
use sealbook_messages::code;
use sealbook_stats::ROUNDING;
use serde_json::json;

use super::Cap;
use crate::fragments;
use crate::research::cycle::{Comparison, Cycle};
use crate::research::rubric::RubricMarks;
use crate::research::{Need, Policy, ResearchTransition, StudyRecords, is_blank};
use crate::run::Run;
use crate::run::plan::Metric;

choices! {
    /// How a goal ended. Only `blocked` can be taken up again.
    pub enum GoalEnding { Converged, BudgetExhausted, NoHeadroom, Blocked }
}

impl GoalEnding {
    /// A blocked goal can go on.
    pub fn is_final(self) -> bool {
        self != Self::Blocked
    }
}

/// The cycle that came nearest to the goal, with the test that shows it.
pub struct BestCycle<'a> {
    pub cycle: u32,
    pub test: Comparison<'a>,
    pub marks: RubricMarks,
    pub is_confirmation: bool,
}

impl BestCycle<'_> {
    /// Larger is better.
    fn rank(&self, converged: Option<u32>) -> (bool, bool, Reverse<usize>, f64) {
        let results = self.test.run.results();
        let gain = results.and_then(|results| self.test.gain(&results.primary));
        (
            Some(self.cycle) == converged,
            self.is_confirmation,
            Reverse(self.marks.missed().count()),
            gain.unwrap_or(f64::MIN),
        )
    }
}

impl<'a> StudyRecords<'a> {
    /// Refuses unless there is a goal that can go on.
    pub fn check_goal_open(self) -> Result<()> {
        self.goal()?;
        if let Some((ending, _)) = &self.research.ending
            && ending.is_final()
        {
            let ending = fragments::goal_ending(&code(ending));
            return Err(refused!("goal-over", ending = ending));
        }
        Ok(())
    }

    /// Whether its confirmation has passed the rubric.
    pub fn is_confirmed(self, cycle: &Cycle) -> bool {
        self.confirmation_marks(cycle)
            .is_some_and(|marks| marks.pass())
    }

    /// The overall score that a goal's review must reach. A policy can ask more than the default,
    /// and never less.
    pub fn goal_review_floor(self, run: &Run) -> u32 {
        let (_, policy) = self.policy_of(run);
        policy.review_floor.max(Policy::default().review_floor)
    }

    /// Whether its confirmation has passed the rubric and its reviews, with none still to come.
    fn has_converged(self, cycle: &Cycle) -> bool {
        let Some(Comparison { run, .. }) = self.confirmation(cycle) else {
            return false;
        };
        self.is_confirmed(cycle)
            && self
                .overall(run.id)
                .is_some_and(|overall| overall >= self.goal_review_floor(run))
            && matches!(self.review_need(cycle, run.id), Need::Nothing)
    }

    /// The number of the first cycle that has converged.
    pub fn converged_cycle(self) -> Option<u32> {
        self.cycles()
            .find(|(_, cycle)| self.has_converged(cycle))
            .map(|(number, _)| number)
    }

    /// False where a bundle withholds what a mark of its confirmation rests on.
    pub fn is_decidable(self, cycle: &Cycle) -> bool {
        self.confirmation_marks(cycle)
            .is_none_or(|marks| marks.are_known())
    }

    /// Whether the baseline is at the best end of a metric on which it is to be beaten.
    pub fn lacks_headroom(self) -> bool {
        let Ok(frozen) = self.goal() else {
            return false;
        };
        if let Some(lab) = self.lab_with_runs() {
            return lab.lacks_headroom();
        }
        let mut tests = self.cycles().filter_map(|(_, cycle)| self.tuning(cycle));
        let Some(test) = tests.rfind(|test| test.run.results().is_some()) else {
            return false;
        };

        let is_to_be_beaten = |metric: &&Metric| {
            let mut rubric = frozen.goal.verification.iter();
            rubric.any(|criterion| criterion.beats_baseline && criterion.metric == metric.name)
        };
        frozen
            .metrics
            .iter()
            .filter(is_to_be_beaten)
            .any(|metric| !metric.is_preference() && is_baseline_perfect(&test, metric))
    }

    /// The best cycle so far. Held-out results come before tuning ones; then the fewest criteria
    /// missed, and then the largest gain.
    pub fn best(self) -> Option<BestCycle<'a>> {
        let converged = self.converged_cycle();
        let mut best: Option<BestCycle> = None;
        for (number, cycle) in self.cycles() {
            let Some(next) = self.marked_test(number, cycle) else {
                continue;
            };
            if best
                .as_ref()
                .is_none_or(|best| next.rank(converged) > best.rank(converged))
            {
                best = Some(next);
            }
        }
        best
    }

    /// A cycle's confirmation once that is evaluated, and otherwise its tuning.
    fn marked_test(self, number: u32, cycle: &Cycle) -> Option<BestCycle<'a>> {
        if let Some(test) = self.confirmation(cycle)
            && let Some(marks) = self.marks(&test, true)
        {
            return Some(BestCycle {
                cycle: number,
                test,
                marks,
                is_confirmation: true,
            });
        }
        let test = self.tuning(cycle)?;
        let marks = self.marks(&test, false)?;
        Some(BestCycle {
            cycle: number,
            test,
            marks,
            is_confirmation: false,
        })
    }

    /// An ending needs its grounds, and none but `converged` may hide a cycle that has converged.
    fn check_ending(self, ending: GoalEnding, reason: &str) -> Result<()> {
        if ending == GoalEnding::Converged {
            if self.converged_cycle().is_none() {
                return Err(refused!("goal-not-converged"));
            }
            return Ok(());
        }
        if self
            .cycles()
            .any(|(_, cycle)| self.has_converged(cycle) && self.is_decidable(cycle))
        {
            return Err(refused!("goal-has-converged"));
        }
        if ending == GoalEnding::BudgetExhausted {
            if self.reached(Cap::ALL).is_none() {
                return Err(refused!("goal-no-cap"));
            }
            return Ok(());
        }

        let is_evident = ending == GoalEnding::NoHeadroom && self.lacks_headroom();
        if !is_evident && is_blank(reason) {
            return Err(refused!("reason-blank"));
        }
        Ok(())
    }
}

/// A baseline that lacks scores is taken to have headroom still.
fn is_baseline_perfect(test: &Comparison, metric: &Metric) -> bool {
    let (Some(range), Some(mean)) = (metric.range(), test.mean(&metric.name, &test.baseline))
    else {
        return false;
    };
    let (_, best) = metric.direction().worst_and_best(range);
    (best - mean).abs() <= ROUNDING && test.lacking_share(&metric.name, &test.baseline) == 0.0
}

impl ResearchTransition<'_> {
    pub(crate) fn end(&mut self, ending: GoalEnding, reason: &str) -> Result<()> {
        let records = self.before;
        records.check_goal_open()?;
        records.check_ending(ending, reason)?;

        let cap = records.reached(Cap::ALL);
        self.derived
            .record(&json!({"cap": cap, "spent": records.spent()}));
        self.research.ending = Some((ending, reason.to_owned()));
        self.research.fresh_start = self.seq() + 1;
        Ok(())
    }
}
