//! One question to a model, as proposer, reviewer or chair. Each has a fresh context, and is stored
//! with its reply.

use std::collections::BTreeMap;
use std::sync::Arc;

use sealbook_import::{CaseRow, CaseTable};
use sealbook_ledger::versions::Versions;
use sealbook_ledger::{Hash, Result, bad_input, refused, strict};

use super::{ResearchTransition, StudyRecords, is_blank};
use crate::run::model::{Answered, Caller, Flaw, ModelAddress};
use crate::run::plan::{Condition, Plan};
use crate::run::{CaseFile, Run, RunState};

strict! {
    /// A review is of a run.
    #[derive(Copy)]
    #[serde(rename_all = "snake_case")]
    pub enum AskTask { Propose, Review(u32), Chair(u32) }

    /// The request, and the model's `schema`, are filled in when it is recorded.
    pub struct Ask {
        pub task: AskTask,
        pub model: Caller,
        pub request: String,
    }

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
    /// `None` while it is open. Then its reply was taken up, or it was discarded for a reason.
    pub fate: Option<std::result::Result<(), String>>,
}

impl Ask {
    pub fn step(task: AskTask, model: Caller) -> super::ResearchStep {
        super::ResearchStep::Ask(
            Self {
                task,
                model,
                request: String::new(),
            }
            .into(),
        )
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
    pub fn as_run(&self) -> Run {
        let Ask { model, request, .. } = &*self.ask;
        let case = format!("event-{}", self.seq);
        let nothing = Hash::of("");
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
        let rows = vec![CaseRow {
            case: case.clone(),
            fields: BTreeMap::from([("input".to_owned(), request.clone())]),
        }];
        let table = Some(
            CaseTable {
                input: None,
                cluster: None,
                rows,
            }
            .into(),
        );
        Run {
            state: RunState::Frozen,
            case_files: vec![CaseFile {
                blob: nothing,
                labels: None,
                count: 1,
                table,
            }],
            roster: BTreeMap::from([(case, None)]),
            ..Run::new(0, plan, [nothing; 2], self.versions)
        }
    }
}

impl super::Research {
    /// The models that have given a usable reply to a question.
    pub fn proven_models(&self) -> impl Iterator<Item = ModelAddress> {
        let is_usable = |asked: &&RecordedAsk| {
            asked
                .reply
                .as_ref()
                .is_some_and(|reply| reply.flaw.is_none())
        };
        self.asks
            .iter()
            .filter(is_usable)
            .map(|asked| asked.ask.model.address())
    }

    /// A mistyped model is no longer waited for, and what it said uses up none of the right one's
    /// tries.
    pub fn drop_question_to(&mut self, mistyped: &ModelAddress) {
        self.asks.pop_if(|asked| {
            asked.fate.is_none() && asked.reply.is_none() && asked.ask.model.address() == *mistyped
        });
        for asked in &mut self.asks {
            asked.was_mistyped |= asked.ask.model.address() == *mistyped;
        }
    }
}

impl<'a> StudyRecords<'a> {
    fn open_ask(self) -> Option<&'a RecordedAsk> {
        self.research
            .asks
            .last()
            .filter(|asked| asked.fate.is_none())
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

    pub(crate) fn reply_in(self, answers: &[Answered]) -> Result<AskReply> {
        let found = self
            .unanswered()
            .zip(answers.first())
            .filter(|(run, answered)| run.is_wanted(&answered.subject));
        let (run, answered) = found.ok_or_else(|| refused!("ask-none"))?;
        let (reading, text) = run.read_reply(&answered.subject, &answered.reply);
        let input_tokens = reading.input_tokens;
        let output_tokens = reading.output_tokens;
        Ok(AskReply {
            text: text.unwrap_or_default(),
            flaw: reading.flaw,
            model: reading.model,
            input_tokens,
            output_tokens,
        })
    }

    /// The earlier questions of this kind to this model. Those to a proposer count from the last
    /// cycle or ending on.
    pub(super) fn attempts(
        self,
        task: AskTask,
        model: &str,
    ) -> impl DoubleEndedIterator<Item = &'a RecordedAsk> {
        let since = if task == AskTask::Propose {
            self.research.fresh_start
        } else {
            0
        };
        self.research
            .asks
            .iter()
            .filter(|asked| !asked.was_mistyped)
            .filter(move |own| {
                own.seq >= since && own.ask.task == task && own.ask.model.model == model
            })
    }
}

impl ResearchTransition<'_> {
    pub(super) fn ask(&mut self, ask: &Ask) -> Result<()> {
        let records = self.before;
        if records.answered_ask().is_some() {
            return Err(refused!("ask-open"));
        }
        // One that never got its reply gives way, and is no try of its model's.
        self.research.asks.pop_if(|own| own.fate.is_none());
        ask.model.check_recordable()?;
        ask.model.check()?;
        match ask.task {
            AskTask::Propose if records.lab.is_some() => return Err(refused!("cycle-in-lab")),
            AskTask::Propose => records.check_may_start_cycle()?,
            AskTask::Review(run) | AskTask::Chair(run) => {
                records.check_reviewable(run)?;
                let reviews = records.reviews_of(run);
                let is_chair = ask.task == AskTask::Chair(run);
                if is_chair && reviews.iter().filter(|own| !own.is_chair).count() < 2 {
                    return Err(refused!("review-chair-early"));
                }
                // Or a model could be asked until it gives the wanted score.
                let has_spoken = records
                    .attempts(ask.task, &ask.model.model)
                    .any(|own| own.fate == Some(Ok(())));
                if if is_chair {
                    reviews.iter().any(|own| own.is_chair)
                } else {
                    has_spoken
                } {
                    return Err(refused!("review-given", run = run));
                }
            }
        }
        self.research.asks.push(RecordedAsk {
            seq: self.seq(),
            versions: records.versions,
            was_mistyped: false,
            ask: ask.clone().into(),
            reply: None,
            fate: None,
        });
        Ok(())
    }

    pub(super) fn hear(&mut self, reply: &AskReply) -> Result<()> {
        let open = self
            .research
            .asks
            .last_mut()
            .filter(|own| own.fate.is_none() && own.reply.is_none());
        open.ok_or_else(|| refused!("ask-none"))?.reply = Some(reply.clone().into());
        match [reply.input_tokens, reply.output_tokens]
            .into_iter()
            .flatten()
            .all(|count| u32::try_from(count).is_ok())
        {
            true => Ok(()),
            false => Err(refused!("event-inconsistent", key = "reply")),
        }
    }

    pub(super) fn discard(&mut self, reason: &str) -> Result<()> {
        let open = self
            .research
            .asks
            .last_mut()
            .filter(|own| own.fate.is_none());
        open.ok_or_else(|| refused!("ask-none"))?.fate = Some(Err(reason.to_owned()));
        if is_blank(reason) {
            Err(refused!("reason-blank"))
        } else {
            Ok(())
        }
    }

    /// Closes the question whose reply this step comes from, if there is one, and returns its
    /// model.
    pub(super) fn take_up(&mut self, task: AskTask) -> Option<String> {
        let asked = self
            .research
            .asks
            .last_mut()
            .filter(|own| own.fate.is_none() && own.reply.is_some() && own.ask.task == task)?;
        asked.fate = Some(Ok(()));
        Some(asked.ask.model.model.clone())
    }
}
