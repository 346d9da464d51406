//! What a goal has spent of its caps, and how it ends.

use sealbook_ledger::{Result, choices, refused};
use sealbook_messages::code;
use serde::Serialize;
use serde_json::json;

use super::cycle::{Comparison, Cycle};
use super::rubric::RubricMarks;
use super::{Need, Policy, ResearchTransition, StudyRecords, is_blank};
use crate::fragments;
use crate::run::Run;

choices! {
    /// Only `blocked` can be taken up again.
    pub enum GoalEnding { Converged, BudgetExhausted, NoHeadroom, Blocked }
    pub enum Cap { Cycles, Confirmations, Calls, Tokens, Minutes }
}

impl GoalEnding {
    /// A blocked goal can go on.
    pub fn is_final(self) -> bool {
        self != Self::Blocked
    }
}

#[derive(Debug, Clone, Copy, Default, Serialize)]
pub struct Spent {
    pub cycles: u64,
    pub confirmations: u64,
    pub calls: u64,
    pub tokens: u64,
    pub minutes: u64,
    /// Calls whose replies did not count their tokens. Each is charged its `max_tokens`.
    pub uncounted_calls: u64,
}

pub struct BestCycle<'a> {
    pub cycle: u32,
    pub test: Comparison<'a>,
    pub marks: RubricMarks,
    pub is_confirmation: bool,
}

impl<'a> StudyRecords<'a> {
    pub fn spent(self) -> Spent {
        let Ok(frozen) = self.goal() else {
            return Spent::default();
        };
        let of_run = |run: &'a Run| {
            run.paid_calls().map(move |call| {
                let counted = call.reading.input_tokens.zip(call.reading.output_tokens);
                counted.ok_or_else(|| run.caller_of(&call.subject).output_budget())
            })
        };
        let asked = self
            .research
            .asks
            .iter()
            .filter(|asked| asked.seq > frozen.seq)
            .filter_map(|asked| {
                let reply = asked.reply.as_ref()?;
                Some(
                    reply
                        .input_tokens
                        .zip(reply.output_tokens)
                        .ok_or(asked.ask.model.output_budget()),
                )
            });
        let mut spent = Spent {
            cycles: self.research.cycles.len() as u64,
            confirmations: self.spent_slices().into(),
            minutes: (self.now_ms - frozen.at_ms).max(0) as u64 / 60_000,
            ..Spent::default()
        };
        for tokens in self.runs[frozen.after_run..]
            .iter()
            .flat_map(of_run)
            .chain(asked)
        {
            spent.calls += 1;
            spent.tokens += tokens.map_or_else(u64::from, |(input, output)| input + output);
            spent.uncounted_calls += u64::from(tokens.is_err());
        }
        spent
    }

    /// Each cap, with what is spent of it and what it allows.
    pub fn caps(self) -> Vec<(Cap, u64, u64)> {
        let (Ok(frozen), spent) = (self.goal(), self.spent()) else {
            return vec![];
        };
        let caps = frozen.goal.caps;
        let all = [
            (Cap::Calls, spent.calls, caps.calls),
            (Cap::Tokens, spent.tokens, caps.tokens),
            (Cap::Minutes, spent.minutes, caps.minutes),
            (Cap::Confirmations, spent.confirmations, caps.confirmations),
            (Cap::Cycles, spent.cycles, caps.cycles),
        ];
        all.map(|(cap, spent, most)| (cap, spent, most.into()))
            .into()
    }

    pub fn reached(self, among: &[Cap]) -> Option<Cap> {
        self.caps()
            .into_iter()
            .find(|(cap, spent, most)| spent >= most && among.contains(cap))
            .map(|(cap, ..)| cap)
    }

    /// A cap that stops every call, even those of a cycle that has begun.
    pub fn hard_stop(self) -> Option<Cap> {
        self.reached(&[Cap::Calls, Cap::Tokens, Cap::Minutes])
    }

    pub fn check_goal_open(self) -> Result<()> {
        self.goal()?;
        match &self.research.ending {
            Some((ending, _)) if ending.is_final() => Err(refused!(
                "goal-over",
                ending = fragments::goal_ending(&sealbook_messages::code(ending))
            )),
            _ => Ok(()),
        }
    }

    /// A proposer's reply that is paid for may be taken up at any time.
    pub fn check_may_start_cycle(self) -> Result<()> {
        self.check_within(if self.answered_ask().is_some() {
            &[Cap::Cycles, Cap::Confirmations]
        } else {
            Cap::ALL
        })
    }

    pub(crate) fn check_may_confirm(self) -> Result<()> {
        self.check_within(&[Cap::Confirmations, Cap::Calls, Cap::Tokens, Cap::Minutes])
    }

    fn check_within(self, caps: &[Cap]) -> Result<()> {
        self.check_goal_open()?;
        self.reached(caps).map_or(Ok(()), |cap| {
            Err(refused!("goal-cap-reached", cap = code(&cap)))
        })
    }

    pub fn is_confirmed(self, cycle: &Cycle) -> bool {
        self.confirmation(cycle)
            .and_then(|test| self.marks(&test, true))
            .is_some_and(|marks| marks.pass())
    }

    /// A policy can ask more of a goal's review, and never less.
    pub fn goal_review_floor(self, run: &Run) -> u32 {
        self.policy_of(run)
            .1
            .review_floor
            .max(Policy::default().review_floor)
    }

    /// Whether its confirmation has passed the rubric and its reviews, with none still to come.
    fn has_converged(self, cycle: &Cycle) -> bool {
        let is_accepted = |Comparison { run, .. }: Comparison| {
            self.overall(run.id)
                .is_some_and(|overall| overall >= self.goal_review_floor(run))
                && matches!(self.review_need(cycle, run.id), Need::Nothing)
        };
        self.is_confirmed(cycle) && self.confirmation(cycle).is_some_and(is_accepted)
    }

    pub fn converged_cycle(self) -> Option<u32> {
        self.cycles()
            .find(|(_, cycle)| self.has_converged(cycle))
            .map(|(number, _)| number)
    }

    /// False where a bundle withholds what a mark of its confirmation rests on.
    pub fn is_decidable(self, cycle: &Cycle) -> bool {
        self.confirmation(cycle)
            .and_then(|test| self.marks(&test, true))
            .is_none_or(|marks| marks.are_known())
    }

    /// Whether the baseline is at the best end of a metric on which it is to be beaten.
    pub fn lacks_headroom(self) -> bool {
        let Ok(frozen) = self.goal() else {
            return false;
        };
        if let Some(notebook) = self.lab_with_runs() {
            return notebook.lacks_headroom();
        }
        let to_beat = |name: &String| {
            frozen
                .goal
                .verification
                .iter()
                .any(|own| own.beats_baseline && own.metric == *name)
        };
        let Some(test) = self
            .cycles()
            .rev()
            .find_map(|(_, own)| self.tuning(own).filter(|test| test.run.results().is_some()))
        else {
            return false;
        };
        frozen
            .metrics
            .iter()
            .filter(|metric| to_beat(&metric.name) && !metric.is_preference())
            .any(|metric| {
                let best = metric
                    .range()
                    .map(|range| metric.direction().worst_and_best(range).1);
                let is_at_best = best
                    .zip(test.mean(&metric.name, &test.baseline))
                    .is_some_and(|(best, mean)| (best - mean).abs() <= sealbook_stats::ROUNDING);
                is_at_best && test.lacking_share(&metric.name, &test.baseline) == 0.0
            })
    }

    /// Held-out results come before tuning ones; then the fewest criteria missed, and then the
    /// largest gain.
    pub fn best(self) -> Option<BestCycle<'a>> {
        let of_cycle = |(cycle, own): (u32, &'a Cycle)| {
            let best = |test: Comparison<'a>, is_confirmation| {
                Some(BestCycle {
                    cycle,
                    marks: self.marks(&test, is_confirmation)?,
                    test,
                    is_confirmation,
                })
            };
            self.confirmation(own)
                .and_then(|test| best(test, true))
                .or_else(|| best(self.tuning(own)?, false))
        };
        let converged = self.converged_cycle();
        let rank = |best: &BestCycle| {
            let gain = best
                .test
                .run
                .results()
                .and_then(|results| best.test.gain(&results.primary));
            let missed = std::cmp::Reverse(best.marks.missed().count());
            (
                Some(best.cycle) == converged,
                best.is_confirmation,
                missed,
                gain.unwrap_or(f64::MIN),
            )
        };
        self.cycles().filter_map(of_cycle).reduce(|best, next| {
            if rank(&next) > rank(&best) {
                next
            } else {
                best
            }
        })
    }
}

impl ResearchTransition<'_> {
    pub(super) fn end(&mut self, ending: GoalEnding, reason: &str) -> Result<()> {
        let records = self.before;
        records.check_goal_open()?;
        let converged = records.converged_cycle();
        let cap = records.reached(Cap::ALL);
        match ending {
            GoalEnding::Converged if converged.is_none() => {
                return Err(refused!("goal-not-converged"));
            }
            GoalEnding::Converged => {}
            _ if records
                .cycles()
                .any(|(_, own)| records.has_converged(own) && records.is_decidable(own)) =>
            {
                return Err(refused!("goal-has-converged"));
            }
            GoalEnding::BudgetExhausted if cap.is_none() => return Err(refused!("goal-no-cap")),
            GoalEnding::BudgetExhausted => {}
            GoalEnding::NoHeadroom if records.lacks_headroom() => {}
            _ if is_blank(reason) => return Err(refused!("reason-blank")),
            _ => {}
        }
        self.derived
            .record(&json!({"cap": cap, "spent": records.spent()}));
        (self.research.ending, self.research.fresh_start) =
            (Some((ending, reason.to_owned())), self.seq() + 1);
        Ok(())
    }
}
