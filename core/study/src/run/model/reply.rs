//! What a stored reply means for its call. `verify` reads each stored reply again, so this is part
//! of the rules' version.

use sealbook_import::replies::ReplyEnding;
use sealbook_ledger::versions::RulesVersion;
use sealbook_ledger::{choices, json};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::api::ModelApi;
use super::{CallSubject, Work, schema, v1};
use crate::run::{LabelQuestion, Run};

choices! {
    /// Why a reply is a `protocol_failure`, or a judge's run unreadable.
    pub enum Flaw {
        /// The model or a filter declined.
        Refusal,
        /// The reply has no answer.
        NoContent,
        /// It reached the output budget, or the end of the context window.
        CutOff,
        /// The answer does not fit the schema.
        SchemaViolation,
        /// The response is no reply of its API. Only rules version 1 records this.
        BrokenJson,
        /// The answer fits its schema, and the run's protocol cannot use it.
        UnsoundPrediction,
        /// The server stopped a model that was repeating itself.
        Repetition,
    }
}

/// What a reply says, but for its text.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ReplyReading {
    /// Why it cannot be used, if it cannot.
    pub flaw: Option<Flaw>,
    /// The model that answered, as the server names it.
    pub model: Option<String>,
    /// The prompt's tokens, as the server counted them.
    pub input_tokens: Option<u64>,
    /// The reply's tokens, as the server counted them.
    pub output_tokens: Option<u64>,
    /// The position of the option that a judge chose. Without a flaw, null is "can't judge".
    pub option: Option<usize>,
    /// The same for each question that a labeller answered.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<Option<u8>>,
}

impl Run {
    /// With the answer, where there is any.
    pub(crate) fn read_reply(
        &self,
        subject: &CallSubject,
        reply: &str,
    ) -> (ReplyReading, Option<String>) {
        let caller = self.caller_of(subject);
        let (mut reading, content) = match self.versions.rules {
            RulesVersion::V1 => v1::read(reply),
            RulesVersion::V2 => read(caller.api(), reply),
        };
        if reading.flaw.is_none()
            && let Some(schema) = caller.reply_schema()
        {
            let answer = content.as_deref().unwrap_or_default();
            self.read_json_answer(subject, &schema, answer, &mut reading);
        }
        (reading, content)
    }

    /// Adds to the reading what an answer under a schema says, or its flaw.
    fn read_json_answer(
        &self,
        subject: &CallSubject,
        schema: &Value,
        answer: &str,
        reading: &mut ReplyReading,
    ) {
        let mut text = sealbook_import::without_code_fence(answer);
        if self.versions.rules >= RulesVersion::V2 && subject.work() == Work::Judge {
            text = outermost_object(text).unwrap_or(text);
        }
        let value = match json::parse(text.as_bytes()) {
            Ok(value) if schema::fits(schema, &value) => value,
            _ => {
                reading.flaw = Some(Flaw::SchemaViolation);
                return;
            }
        };

        match subject {
            CallSubject::Output(_) => reading.flaw = self.protocol.flaw_of_output(text),
            CallSubject::Verdict { metric, .. } => {
                reading.option = self.chosen_option(*metric, &value)
            }
            CallSubject::Labels { stage, .. } => {
                for LabelQuestion { name, answers } in self.called_labeller().questions(*stage) {
                    let chosen = answers.iter().position(|answer| value[&name] == *answer);
                    reading.options.push(chosen.map(|position| position as u8));
                }
            }
        }
    }

    /// What can be checked of a reading whose reply is withheld.
    pub(crate) fn could_read(&self, subject: &CallSubject, reading: &ReplyReading) -> bool {
        let impossible_flaw = match self.versions.rules {
            RulesVersion::V1 => Flaw::Repetition,
            // A provider's fault is no reply, and must not be recorded against a prompt.
            RulesVersion::V2 => Flaw::BrokenJson,
        };
        let mut counts = reading
            .input_tokens
            .into_iter()
            .chain(reading.output_tokens);
        reading.flaw != Some(impossible_flaw)
            && counts.all(|count| u32::try_from(count).is_ok())
            && self.could_choose(subject, reading)
    }

    /// Whether a reading's options are among those that its call offered.
    fn could_choose(&self, subject: &CallSubject, reading: &ReplyReading) -> bool {
        match subject {
            CallSubject::Verdict { metric, .. } if reading.flaw.is_none() => {
                let question = self.plan.metrics[*metric].question.as_ref();
                let offered = question.map_or(0, |question| question.options.len());
                reading.options.is_empty() && reading.option.is_none_or(|option| option < offered)
            }
            CallSubject::Labels { stage, .. } if reading.flaw.is_none() => {
                let questions = self.called_labeller().questions(*stage);
                reading.option.is_none() && answers_each(&questions, &reading.options)
            }
            _ => reading.option.is_none() && reading.options.is_empty(),
        }
    }
}

fn answers_each(questions: &[LabelQuestion], options: &[Option<u8>]) -> bool {
    for (question, option) in questions.iter().zip(options) {
        if option.is_some_and(|position| usize::from(position) >= question.answers.len()) {
            return false;
        }
    }
    options.len() == questions.len()
}

fn read(api: &dyn ModelApi, body: &str) -> (ReplyReading, Option<String>) {
    let Some(reply) = api.read_reply(&serde_json::from_str(body).unwrap_or_default()) else {
        let broken = ReplyReading {
            flaw: Some(Flaw::BrokenJson),
            ..ReplyReading::default()
        };
        return (broken, None);
    };
    let answer = reply.answer().map(str::to_owned);
    let flaw = match reply.ending {
        ReplyEnding::Finished => answer.is_none().then_some(Flaw::NoContent),
        ReplyEnding::Refused => Some(Flaw::Refusal),
        ReplyEnding::CutOff => Some(Flaw::CutOff),
        ReplyEnding::Repetition => Some(Flaw::Repetition),
        ReplyEnding::ProviderFault(_) => Some(Flaw::BrokenJson),
    };
    let reading = ReplyReading {
        flaw,
        model: reply.model.map(|name| name.chars().take(200).collect()),
        input_tokens: reply.input_tokens,
        output_tokens: reply.output_tokens,
        ..ReplyReading::default()
    };
    (reading, answer)
}

/// From the first brace to the last. A judge that no server holds to its schema tends to say a word
/// around it.
fn outermost_object(text: &str) -> Option<&str> {
    text.get(text.find('{')?..=text.rfind('}')?)
}
