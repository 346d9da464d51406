//! What the loop does next. It is read off the ledger alone, so a loop that was killed goes on
//! where it stopped.

use sealbook_messages::tr;

use super::budget::Cap;
use super::cycle::{Cycle, CycleSource};
use super::{Ask, AskTask, GoalEnding, ResearchStep, StudyRecords};
use crate::persona::Chore;
use crate::run::model::{Caller, Work};
use crate::run::{Run, RunState};
use crate::study::{Command, Study};

/// How often a model is asked for one thing before its replies are given up on.
const TRIES: usize = 3;
/// The caps are looked at again after this many calls.
const BATCH: u64 = 32;

#[expect(
    clippy::large_enum_variant,
    reason = "one is made at a time, and never stored"
)]
pub(crate) enum Errand {
    Do(Option<u32>, Command),
    /// At most so many calls of a run. Run 0 is the open question to a model.
    Call(u32, Work, u32),
    Over,
}

/// What one cycle needs.
#[expect(
    clippy::large_enum_variant,
    reason = "one is made at a time, and never stored"
)]
pub enum Need {
    Step(Option<u32>, Command),
    Calls(u32, Work),
    Person(String),
    Nothing,
}

fn research(step: ResearchStep) -> Command {
    Command::Research(step)
}

fn end(ending: GoalEnding, reason: String) -> Errand {
    Errand::Do(None, research(ResearchStep::End { ending, reason }))
}

impl Need {
    /// Whether it leads to no call.
    fn is_free(&self) -> bool {
        matches!(
            self,
            Self::Step(Some(_), _)
                | Self::Step(_, Command::Persona(crate::persona::LabStep::Reveal))
        )
    }
}

impl Study {
    pub(crate) fn errand(&self, now_ms: i64) -> Errand {
        let records = self.records(now_ms);
        let (Ok(frozen), Ok(())) = (records.goal(), records.check_goal_open()) else {
            return Errand::Over;
        };
        let stop = records.hard_stop();
        let mut waiting = Vec::new();
        if let Some(run) = records.unanswered().filter(|_| stop.is_none()) {
            return records.batch(&run, Work::Generate);
        }
        // Every further cycle would be spent on the same broken server.
        let broken = self.runs()[frozen.after_run..]
            .iter()
            .find_map(Run::why_not_unattended);
        if let Some(reason) = broken.filter(|_| stop.is_none()) {
            return records.give_up(reason);
        }
        for (number, cycle) in records.cycles() {
            match self.need(records, number, cycle) {
                Need::Nothing => {}
                Need::Person(reason) if cycle.blocked.as_ref() != Some(&reason) => {
                    return Errand::Do(
                        None,
                        research(ResearchStep::Block {
                            cycle: number,
                            reason,
                        }),
                    );
                }
                Need::Person(reason) => {
                    waiting.push(tr!("loop-waiting", number = number, reason = reason))
                }
                need if stop.is_some() && !need.is_free() => {}
                Need::Step(run, command) => return Errand::Do(run, command),
                Need::Calls(run, work) => {
                    return records.batch(&self.runs()[run as usize - 1], work);
                }
            }
        }
        let awaits_review = records.cycles().any(|(_, own)| {
            records.is_confirmed(own) && matches!(self.need(records, 0, own), Need::Person(_))
        });
        let is_capped = records.reached(Cap::ALL).is_some();
        let next = match () {
            () if records.converged_cycle().is_some() => {
                return end(GoalEnding::Converged, String::new());
            }
            () if !waiting.is_empty() && (is_capped || awaits_review || self.is_lab()) => {
                Need::Person(waiting.join(" "))
            }
            () if is_capped => return end(GoalEnding::BudgetExhausted, String::new()),
            () if records.lacks_headroom() => return end(GoalEnding::NoHeadroom, String::new()),
            () => match (
                records.lab_with_runs(),
                &records.corrected_goal(frozen).proposer,
            ) {
                (Some(notebook), _) => match notebook.chore(None) {
                    Chore::Nothing if notebook.unscreened_panel().is_ok() => {
                        Need::Step(None, research(ResearchStep::Iterate))
                    }
                    Chore::Nothing => notebook.way_to_panel(records.lessons().to_string()).into(),
                    chore => chore.into(),
                },
                (None, None) => Need::Person(tr!("loop-no-proposer")),
                (None, Some(model)) => {
                    records.asking(AskTask::Propose, model).unwrap_or_else(|| {
                        let last = records
                            .attempts(AskTask::Propose, &model.model)
                            .next_back()
                            .and_then(|own| own.fate.clone()?.err());
                        Need::Person(tr!(
                            "loop-proposer-failed",
                            tries = TRIES,
                            cause = last.unwrap_or_default()
                        ))
                    })
                }
            },
        };
        match next {
            Need::Step(run, command) => Errand::Do(run, command),
            Need::Calls(run, work) => records.batch(&self.runs()[run as usize - 1], work),
            Need::Person(reason) => records.give_up(reason),
            Need::Nothing => Errand::Over,
        }
    }

    pub fn need(&self, records: StudyRecords, number: u32, cycle: &Cycle) -> Need {
        let of_runs = match (&cycle.source, records.lab_with_runs()) {
            (CycleSource::Lab { after_run, .. }, Some(notebook)) => {
                match records
                    .iteration_of(cycle)
                    .filter(|own| notebook.is_working_on(*own, cycle.confirmation))
                {
                    Some(_) => notebook
                        .chore(Some((*after_run, cycle.confirmation)))
                        .into(),
                    None => Need::Nothing,
                }
            }
            _ => records
                .confirmation(cycle)
                .or_else(|| records.tuning(cycle))
                .map_or(Need::Nothing, |test| self.run_need(test.run)),
        };
        let may_confirm = cycle.confirmation.is_none()
            && records.check_may_confirm().is_ok()
            && records.converged_cycle().is_none();
        match (of_runs, records.last_test(cycle)) {
            (Need::Nothing, _) if may_confirm && records.has_earned_confirmation(cycle) => {
                Need::Step(None, research(ResearchStep::Confirm { cycle: number }))
            }
            (Need::Nothing, Some(test)) => records.review_need(cycle, test.run.id),
            (need, _) => need,
        }
    }

    fn run_need(&self, run: &Run) -> Need {
        let work = run.open_work();
        let command = match run.state {
            _ if run.abandoned.is_some() => return Need::Nothing,
            RunState::Draft | RunState::Evaluated => return Need::Nothing,
            RunState::Frozen => Command::Seal,
            RunState::Sealed => Command::Reveal {
                choices: Default::default(),
                missing_reason: None,
            },
            RunState::Revealed => Command::Evaluate {
                missing_reason: None,
            },
        };
        if let Some(work) = work {
            return Need::Calls(run.id, work);
        }
        if let Some(reason) = run.why_not_unattended() {
            return Need::Person(reason);
        }
        match self.blockers(run).first() {
            Some(problem) => {
                Need::Person(tr!("loop-run-waits", run = run.id, cause = problem.message))
            }
            None => Need::Step(Some(run.id), command),
        }
    }
}

impl From<Chore> for Need {
    fn from(chore: Chore) -> Self {
        match chore {
            Chore::Step(step) => Self::Step(None, Command::Persona(step)),
            Chore::Seal(run) => Self::Step(Some(run), Command::Seal),
            Chore::Evaluate(run) => Self::Step(
                Some(run),
                Command::Evaluate {
                    missing_reason: None,
                },
            ),
            Chore::Calls(run, work) => Self::Calls(run, work),
            Chore::Person(reason) => Self::Person(reason),
            Chore::Nothing => Self::Nothing,
        }
    }
}

impl StudyRecords<'_> {
    /// Ends the goal as blocked, unless that is how it stands.
    pub(crate) fn give_up(self, reason: String) -> Errand {
        match &self.research.ending {
            Some((_, earlier))
                if *earlier == reason && self.research.fresh_start == self.events.len() =>
            {
                Errand::Over
            }
            _ => end(GoalEnding::Blocked, reason),
        }
    }

    /// Never past the cap on calls. Tokens are known only afterwards, so the batches shrink towards
    /// that cap.
    fn batch(self, run: &Run, work: Work) -> Errand {
        let left = |wanted: Cap| {
            self.caps()
                .into_iter()
                .find(|(cap, ..)| *cap == wanted)
                .map_or(0, |(_, spent, most)| most.saturating_sub(spent))
        };
        let spent = self.spent();
        let usual = spent.tokens.checked_div(spent.calls).unwrap_or_default();
        let each = run
            .callers_for(work)
            .iter()
            .map(|own| u64::from(own.output_budget()))
            .fold(usual.max(1), u64::max);
        Errand::Call(
            run.id,
            work,
            BATCH
                .min(left(Cap::Calls))
                .min(left(Cap::Tokens) / each)
                .max(1) as u32,
        )
    }

    /// `None` once the model has answered, or has had its tries.
    fn asking(self, task: AskTask, model: &Caller) -> Option<Need> {
        let attempts = || self.attempts(task, &model.model);
        let is_due = attempts().count() < TRIES && attempts().all(|own| own.fate != Some(Ok(())));
        is_due.then(|| Need::Step(None, research(Ask::step(task, model.clone()))))
    }

    /// Only a confirmation that has passed is worth waiting for a person's review.
    pub(super) fn review_need(self, cycle: &Cycle, run: u32) -> Need {
        let Ok(frozen) = self.goal() else {
            return Need::Nothing;
        };
        let reviews = self.reviews_of(run);
        let is_decisive = self.is_confirmed(cycle);
        let needs_chair = reviews.len() > 1 && reviews.iter().all(|own| !own.is_chair);
        let goal = self.corrected_goal(frozen);
        let chair = || {
            self.asking(
                AskTask::Chair(run),
                goal.chair.as_ref().filter(|_| needs_chair)?,
            )
        };
        match goal
            .reviewers
            .iter()
            .find_map(|model| self.asking(AskTask::Review(run), model))
        {
            Some(need) => need,
            None if is_decisive
                && (reviews.is_empty() || !self.awaited_reviewers(run).is_empty()) =>
            {
                Need::Person(tr!("loop-needs-review", run = run))
            }
            None => chair().unwrap_or(Need::Nothing),
        }
    }

    /// The step that takes up a model's reply, or discards it. `refusal` says why the ledger would
    /// refuse a step.
    pub(crate) fn due(
        self,
        refusal: impl Fn(&ResearchStep) -> Option<sealbook_ledger::Problem>,
    ) -> Option<ResearchStep> {
        let asked = self.answered_ask().filter(|_| !self.research.lacks_texts)?;
        let checked = asked
            .step()
            .and_then(|step| refusal(&step).map_or(Ok(step), Err));
        Some(checked.unwrap_or_else(|problem| ResearchStep::Discard {
            reason: problem.message,
        }))
    }
}
