//! What the loop does next. It is read off the ledger alone, so a loop that was killed goes on
//! where it stopped.

use sealbook_ledger::Problem;

use super::ask::RecordedAsk;
use super::budget::Cap;
use super::cycle::Cycle;
use super::goal::Frozen;
use super::{Ask, AskTask, GoalEnding, ResearchStep, StudyRecords};
use crate::persona::{Chore, LabStep};
use crate::run::model::{Caller, UnusableReplies, Work};
use crate::run::{Run, Scope};

/// How often a model is asked for one thing before its replies are given up on.
const TRIES: usize = 3;
/// The caps are looked at again after this many calls.
const BATCH: u64 = 32;

/// What the loop does next.
pub(crate) enum Errand {
    Do(LoopStep),
    /// At most `limit` calls of a run, or the study's open question to a model.
    Call {
        scope: Scope,
        work: Work,
        limit: u32,
    },
    Over,
}

/// What a cycle needs in order to go on.
pub enum Need {
    Step(LoopStep),
    Calls(u32, Work),
    Person(Holdup),
    Nothing,
}

/// A step that the loop may take by itself. The numbers are of runs.
pub enum LoopStep {
    Research(ResearchStep),
    Lab(LabStep),
    Seal(u32),
    Reveal(u32),
    Evaluate(u32),
}

/// Why the loop cannot go on without a person.
#[derive(Debug, Clone, PartialEq)]
pub enum Holdup {
    BrokenServer(UnusableReplies),
    RunWaits {
        run: u32,
        blocker: Problem,
    },
    LabRunWaits {
        run: u32,
    },
    /// The next step is not allowed.
    Refused(Problem),
    NoProposer,
    /// `cause` is why its last reply was discarded.
    ProposerFailed {
        tries: usize,
        cause: String,
    },
    NeedsReview {
        run: u32,
    },
    /// What each waiting cycle waits for, by its number.
    Cycles(Vec<(u32, Holdup)>),
}

impl Errand {
    pub fn end(ending: GoalEnding, reason: String) -> Self {
        Self::Do(LoopStep::Research(ResearchStep::End { ending, reason }))
    }
}

impl Need {
    /// Whether it leads to no call.
    pub(crate) fn is_free(&self) -> bool {
        match self {
            Self::Step(LoopStep::Seal(_) | LoopStep::Reveal(_) | LoopStep::Evaluate(_)) => true,
            Self::Step(LoopStep::Lab(step)) => *step == LabStep::Reveal,
            Self::Step(LoopStep::Research(_))
            | Self::Calls(..)
            | Self::Person(_)
            | Self::Nothing => false,
        }
    }
}

impl From<Chore> for Need {
    fn from(chore: Chore) -> Self {
        match chore {
            Chore::Step(step) => Self::Step(LoopStep::Lab(step)),
            Chore::Seal(run) => Self::Step(LoopStep::Seal(run)),
            Chore::Evaluate(run) => Self::Step(LoopStep::Evaluate(run)),
            Chore::Calls(run, work) => Self::Calls(run, work),
            Chore::Broken(unusable) => Self::Person(Holdup::BrokenServer(unusable)),
            Chore::RunWaits(run) => Self::Person(Holdup::LabRunWaits { run }),
            Chore::Refused(problem) => Self::Person(Holdup::Refused(problem)),
            Chore::Nothing => Self::Nothing,
        }
    }
}

impl StudyRecords<'_> {
    /// Ends the goal as blocked, unless that is how it stands.
    pub(crate) fn give_up(self, reason: String) -> Errand {
        let has_just_ended = self.research.fresh_start == self.events.len();
        match &self.research.ending {
            Some((_, earlier)) if has_just_ended && *earlier == reason => Errand::Over,
            _ => Errand::end(GoalEnding::Blocked, reason),
        }
    }

    /// Never past the cap on calls. Tokens are known only afterwards, so the batches shrink towards
    /// that cap.
    pub(crate) fn batch(self, scope: Scope, run: &Run, work: Work) -> Errand {
        let spent = self.spent();
        let mean_tokens = spent.tokens.checked_div(spent.calls).unwrap_or_default();
        let mut tokens_per_call = mean_tokens.max(1);
        for caller in run.callers_for(work) {
            tokens_per_call = tokens_per_call.max(caller.output_budget().into());
        }
        let affordable = self
            .left(Cap::Calls)
            .min(self.left(Cap::Tokens) / tokens_per_call);
        let limit = affordable.clamp(1, BATCH) as u32;
        Errand::Call { scope, work, limit }
    }

    /// What it takes to start a new cycle.
    pub(crate) fn new_cycle_need(self, frozen: &Frozen) -> Need {
        if let Some(lab) = self.lab_with_runs() {
            return match lab.chore(None) {
                Chore::Nothing if lab.unscreened_panel().is_ok() => {
                    Need::Step(LoopStep::Research(ResearchStep::Iterate))
                }
                Chore::Nothing => lab.way_to_panel(self.lessons().to_string()).into(),
                chore => chore.into(),
            };
        }
        let Some(model) = &self.corrected_goal(frozen).proposer else {
            return Need::Person(Holdup::NoProposer);
        };
        if let Some(need) = self.asking(AskTask::Propose, model) {
            return need;
        }
        let last = self.attempts(AskTask::Propose, &model.model).next_back();
        let cause = last
            .and_then(RecordedAsk::discarded_for)
            .unwrap_or_default();
        Need::Person(Holdup::ProposerFailed {
            tries: TRIES,
            cause: cause.to_owned(),
        })
    }

    /// `None` once the model has answered, or has had its tries.
    fn asking(self, task: AskTask, model: &Caller) -> Option<Need> {
        let attempts: Vec<_> = self.attempts(task, &model.model).collect();
        if attempts.len() >= TRIES || attempts.iter().any(|asked| asked.is_taken_up()) {
            return None;
        }
        let step = Ask::step(task, model.clone());
        Some(Need::Step(LoopStep::Research(step)))
    }

    /// The reviewing models come first, then people, and then the chair.
    pub(crate) fn review_need(self, cycle: &Cycle, run: u32) -> Need {
        let Ok(frozen) = self.goal() else {
            return Need::Nothing;
        };
        let goal = self.corrected_goal(frozen);
        for model in &goal.reviewers {
            if let Some(need) = self.asking(AskTask::Review(run), model) {
                return need;
            }
        }

        // Only a confirmation that has passed is worth waiting for a person's review.
        let reviews = self.reviews_of(run);
        let awaits_person = reviews.is_empty() || !self.awaited_reviewers(run).is_empty();
        if awaits_person && self.is_confirmed(cycle) {
            return Need::Person(Holdup::NeedsReview { run });
        }

        let needs_chair = reviews.len() > 1 && reviews.iter().all(|review| !review.is_chair);
        match &goal.chair {
            Some(chair) if needs_chair => self
                .asking(AskTask::Chair(run), chair)
                .unwrap_or(Need::Nothing),
            _ => Need::Nothing,
        }
    }

    /// The step that takes up a model's reply, or discards it. `refusal` says why the ledger would
    /// refuse a step.
    pub(crate) fn due(
        self,
        refusal: impl Fn(&ResearchStep) -> Option<Problem>,
    ) -> Option<ResearchStep> {
        if self.research.lacks_texts {
            return None;
        }
        let problem = match self.answered_ask()?.step() {
            Ok(step) => match refusal(&step) {
                Some(problem) => problem,
                None => return Some(step),
            },
            Err(problem) => problem,
        };
        Some(ResearchStep::Discard {
            reason: problem.message,
        })
    }
}
