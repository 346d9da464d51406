//! One question to a model, as proposer, reviewer or chair. Each has a fresh context, and is stored
//! with its reply.

use std::collections::BTreeMap;
use std::sync::Arc;

use sealbook_import::{CaseRow, CaseTable};
use sealbook_ledger::versions::Versions;
use sealbook_ledger::{Hash, Result, bad_input, refused, strict};

use super::{Research, ResearchStep, ResearchTransition, StudyRecords, is_blank};
use crate::run::model::{Answered, Caller, Flaw, ModelAddress};
use crate::run::plan::{Condition, Plan};
use crate::run::{CaseFile, Run, RunState};

strict! {
    /// What a model is asked to do. A review is of a run.
    #[derive(Copy)]
    #[serde(rename_all = "snake_case")]
    pub enum AskTask { Propose, Review(u32), Chair(u32) }

    /// A question to a model. The request, and the model's `schema`, are filled in when it is
    /// recorded.
    pub struct Ask {
        pub task: AskTask,
        pub model: Caller,
        pub request: String,
    }

    /// What the model answered.
    pub struct AskReply {
        pub text: String,
        pub(crate) flaw: Option<Flaw>,
        /// As the server names it.
        pub model: Option<String>,
        pub input_tokens: Option<u64>,
        pub output_tokens: Option<u64>,
    }
}

#[derive(Debug, Clone)]
pub(super) struct RecordedAsk {
    pub seq: usize,
    versions: Versions,
    was_mistyped: bool,
    pub ask: Arc<Ask>,
    pub reply: Option<Arc<AskReply>>,
    state: AskState,
}

#[derive(Debug, Clone, PartialEq)]
enum AskState {
    Open,
    /// Its reply became a step.
    TakenUp,
    Discarded {
        reason: String,
    },
}

impl Ask {
    /// The step that asks a model for this.
    pub fn step(task: AskTask, model: Caller) -> ResearchStep {
        ResearchStep::Ask(Box::new(Self {
            task,
            model,
            request: String::new(),
        }))
    }
}

pub(super) fn check_model(model: &Caller) -> Result<()> {
    model.check_recordable()?;
    model.check()?;
    match model.schema {
        Some(_) => Err(bad_input!("ask-schema")),
        None => Ok(()),
    }
}

impl RecordedAsk {
    /// The question as a run of one cell, so that an ordinary job makes the call. It is none of the
    /// study's runs, so it has no number.
    fn as_run(&self) -> Run {
        let Ask { model, request, .. } = &*self.ask;
        let condition = Condition {
            name: model.model.clone(),
            prompt: Some(String::new()),
            ..Condition::default()
        };
        let plan = Plan {
            conditions: vec![condition],
            generation: Some(model.clone()),
            ..Plan::default()
        };

        let case = format!("event-{}", self.seq);
        let row = CaseRow::of_texts(
            case.clone(),
            BTreeMap::from([("input".to_owned(), request.clone())]),
        );
        let table = CaseTable {
            input: None,
            cluster: None,
            rows: vec![row],
        };
        let no_blob = Hash::of("");
        Run {
            state: RunState::Frozen,
            case_files: vec![CaseFile {
                blob: no_blob,
                labels: None,
                count: 1,
                table: Some(Arc::new(table)),
            }],
            roster: BTreeMap::from([(case, None)]),
            ..Run::new(0, plan, [no_blob; 2], self.versions)
        }
    }

    fn is_open(&self) -> bool {
        self.state == AskState::Open
    }

    fn awaits_reply(&self) -> bool {
        self.is_open() && self.reply.is_none()
    }

    fn has_usable_reply(&self) -> bool {
        self.reply
            .as_ref()
            .is_some_and(|reply| reply.flaw.is_none())
    }

    pub fn is_taken_up(&self) -> bool {
        self.state == AskState::TakenUp
    }

    pub fn discarded_for(&self) -> Option<&str> {
        match &self.state {
            AskState::Discarded { reason } => Some(reason),
            AskState::Open | AskState::TakenUp => None,
        }
    }
}

impl Research {
    /// The models that have given a usable reply to a question.
    pub fn proven_models(&self) -> impl Iterator<Item = ModelAddress> {
        self.asks
            .iter()
            .filter(|asked| asked.has_usable_reply())
            .map(|asked| asked.ask.model.address())
    }

    /// A mistyped model is no longer waited for, and what it said uses up none of the right one's
    /// tries.
    pub fn drop_question_to(&mut self, mistyped: &ModelAddress) {
        self.asks
            .pop_if(|asked| asked.awaits_reply() && asked.ask.model.address() == *mistyped);
        for asked in &mut self.asks {
            asked.was_mistyped |= asked.ask.model.address() == *mistyped;
        }
    }
}

impl<'a> StudyRecords<'a> {
    fn open_ask(self) -> Option<&'a RecordedAsk> {
        self.research.asks.last().filter(|asked| asked.is_open())
    }

    pub(super) fn answered_ask(self) -> Option<&'a RecordedAsk> {
        self.open_ask().filter(|asked| asked.reply.is_some())
    }

    /// The call that the open question waits for.
    pub fn unanswered(self) -> Option<Run> {
        self.open_ask()
            .filter(|asked| asked.reply.is_none() && !self.research.lacks_texts)
            .map(RecordedAsk::as_run)
    }

    /// The reply to the open question, among what a job has brought back.
    pub(crate) fn reply_in(self, answers: &[Answered]) -> Result<AskReply> {
        let (Some(run), Some(answered)) = (self.unanswered(), answers.first()) else {
            return Err(refused!("ask-none"));
        };
        if !run.is_wanted(&answered.subject) {
            return Err(refused!("ask-none"));
        }
        let (reading, output) = run.read_reply(&answered.subject, &answered.reply);
        Ok(AskReply {
            text: output.text.unwrap_or_default(),
            flaw: reading.flaw,
            model: reading.model,
            input_tokens: reading.input_tokens,
            output_tokens: reading.output_tokens,
        })
    }

    /// The earlier questions of this kind to this model. Those to a proposer count from the last
    /// cycle or ending on.
    pub(super) fn attempts(
        self,
        task: AskTask,
        model: &str,
    ) -> impl DoubleEndedIterator<Item = &'a RecordedAsk> {
        let since = match task {
            AskTask::Propose => self.research.fresh_start,
            AskTask::Review(_) | AskTask::Chair(_) => 0,
        };
        self.research.asks.iter().filter(move |asked| {
            !asked.was_mistyped
                && asked.seq >= since
                && asked.ask.task == task
                && asked.ask.model.model == model
        })
    }

    /// A model gives one review and a run has one chair. Or it could be asked until it gives the
    /// wanted score.
    fn check_may_ask(self, ask: &Ask) -> Result<()> {
        match ask.task {
            AskTask::Propose => {
                if self.lab.is_some() {
                    return Err(refused!("cycle-in-lab"));
                }
                self.check_may_start_cycle()?;
            }
            AskTask::Review(run) => {
                self.check_reviewable(run)?;
                let mut attempts = self.attempts(ask.task, &ask.model.model);
                if attempts.any(RecordedAsk::is_taken_up) {
                    return Err(refused!("review-given", run = run));
                }
            }
            AskTask::Chair(run) => {
                self.check_reviewable(run)?;
                let reviews = self.reviews_of(run);
                if reviews.iter().filter(|review| !review.is_chair).count() < 2 {
                    return Err(refused!("review-chair-early"));
                }
                if reviews.iter().any(|review| review.is_chair) {
                    return Err(refused!("review-given", run = run));
                }
            }
        }
        Ok(())
    }
}

impl ResearchTransition<'_> {
    pub(super) fn ask(&mut self, ask: &Ask) -> Result<()> {
        let records = self.before;
        if records.answered_ask().is_some() {
            return Err(refused!("ask-open"));
        }
        ask.model.check_recordable()?;
        ask.model.check()?;
        records.check_may_ask(ask)?;

        // One that never got its reply gives way, and is no try of its model's.
        self.research.asks.pop_if(|asked| asked.is_open());
        self.research.asks.push(RecordedAsk {
            seq: self.seq(),
            versions: records.versions,
            was_mistyped: false,
            ask: ask.clone().into(),
            reply: None,
            state: AskState::Open,
        });
        Ok(())
    }

    pub(super) fn hear(&mut self, reply: &AskReply) -> Result<()> {
        let last = self.research.asks.last_mut();
        let Some(asked) = last.filter(|asked| asked.awaits_reply()) else {
            return Err(refused!("ask-none"));
        };
        let mut counts = [reply.input_tokens, reply.output_tokens]
            .into_iter()
            .flatten();
        if counts.any(|count| u32::try_from(count).is_err()) {
            return Err(refused!("event-inconsistent", key = "reply"));
        }
        asked.reply = Some(reply.clone().into());
        Ok(())
    }

    pub(super) fn discard(&mut self, reason: &str) -> Result<()> {
        let last = self.research.asks.last_mut();
        let Some(asked) = last.filter(|asked| asked.is_open()) else {
            return Err(refused!("ask-none"));
        };
        if is_blank(reason) {
            return Err(refused!("reason-blank"));
        }
        asked.state = AskState::Discarded {
            reason: reason.to_owned(),
        };
        Ok(())
    }

    /// Closes the question whose reply this step comes from, if there is one, and returns its
    /// model.
    pub(super) fn take_up(&mut self, task: AskTask) -> Option<String> {
        let asked = self.research.asks.last_mut()?;
        if !asked.is_open() || asked.reply.is_none() || asked.ask.task != task {
            return None;
        }
        asked.state = AskState::TakenUp;
        Some(asked.ask.model.model.clone())
    }
}
