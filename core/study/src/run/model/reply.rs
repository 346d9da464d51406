//! What a stored reply means for its call. `verify` reads each stored reply again, so this is part
//! of the rules' version.

use sealbook_import::content::Content;
use sealbook_import::replies::{ModelReply, ReplyEnding};
use sealbook_ledger::versions::RulesVersion;
use sealbook_ledger::{choices, json};
use sealbook_media::without_references;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{CallSubject, Caller, Work, schema, v1};
use crate::run::{LabelQuestion, Made, Output, OutputStatus, Run};

choices! {
    /// Why a reply is a `protocol_failure`, or a judge's run unreadable.
    pub enum Flaw {
        /// The model or a filter declined.
        Refusal,
        /// The reply has no answer, and calls no tool.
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

impl ReplyReading {
    /// The output of a reply that reads so.
    pub(crate) fn output(&self, content: Option<Content>) -> Output {
        Output::new(self.status(), content, Some(Made::AfterFreeze))
    }

    pub(crate) fn status(&self) -> OutputStatus {
        match self.flaw {
            Some(_) => OutputStatus::ProtocolFailure,
            None => OutputStatus::Ok,
        }
    }
}

impl Run {
    /// With the output that it is, or the failure.
    pub(crate) fn read_reply(&self, subject: &CallSubject, reply: &str) -> (ReplyReading, Output) {
        let caller = self.caller_of(subject);
        let (mut reading, mut output) = match self.versions.rules {
            RulesVersion::V1 => {
                let (reading, text) = v1::read(reply);
                let output = reading.output(text.map(Content::Text));
                (reading, output)
            }
            RulesVersion::V2 => read(&caller, reply),
        };
        if reading.flaw.is_none()
            && let Some(schema) = caller.reply_schema()
        {
            let answer = output.text.as_deref().unwrap_or_default();
            // A schema is for answers, and a model that calls a tool has yet to give one.
            let calls_a_tool = output.conversation.is_some();
            if calls_a_tool && subject.work() == Work::Generate {
                reading.flaw = self.protocol.flaw_of_output(answer);
            } else {
                self.read_json_answer(subject, &schema, answer, &mut reading);
            }
            output.status = reading.status();
        }
        (reading, output)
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

/// Only Sealbook names media. A reply that seems to is quoting or forging a reference.
fn defuse_references(reply: &mut ModelReply) {
    let calls = reply
        .tool_calls
        .iter_mut()
        .flat_map(|call| [&mut call.name, &mut call.arguments]);
    for text in calls.chain(&mut reply.content).chain(&mut reply.reasoning) {
        *text = without_references(text).into_owned();
    }
}

fn read(caller: &Caller, body: &str) -> (ReplyReading, Output) {
    let body: Value = serde_json::from_str(body).unwrap_or_default();
    let Some(mut reply) = caller.api().read_reply(caller, &body) else {
        let broken = ReplyReading {
            flaw: Some(Flaw::BrokenJson),
            ..ReplyReading::default()
        };
        let output = broken.output(None);
        return (broken, output);
    };
    defuse_references(&mut reply);
    let content = reply.output();
    let reasoning = reply.thoughts();
    let flaw = match reply.ending {
        ReplyEnding::Finished => content.is_none().then_some(Flaw::NoContent),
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
    let output = Output {
        reasoning,
        ..reading.output(content)
    };
    (reading, output)
}

/// From the first brace to the last. A judge that no server holds to its schema tends to say a word
/// around it.
fn outermost_object(text: &str) -> Option<&str> {
    text.get(text.find('{')?..=text.rfind('}')?)
}
