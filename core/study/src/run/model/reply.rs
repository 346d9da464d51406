//! What a stored reply means for its call. `verify` reads each stored reply again, so this is part
//! of the rules' version.

use sealbook_import::replies::ReplyEnding;
use sealbook_ledger::choices;
use sealbook_ledger::versions::RulesVersion;
use serde::{Deserialize, Serialize};

use super::api::ModelApi;
use super::{CallSubject, Work, schema, v1};
use crate::run::{LabelQuestion, Run};

choices! {
    /// Why a reply is a `protocol_failure`, or a judge's run unreadable.
    pub enum Flaw { Refusal, NoContent, CutOff, SchemaViolation, BrokenJson, UnsoundPrediction, Repetition }
}

/// What a reply says, but for its text.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ReplyReading {
    pub flaw: Option<Flaw>,
    /// The model that answered, as the server names it.
    pub model: Option<String>,
    pub input_tokens: Option<u64>,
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
        let Some(schema) = caller.reply_schema().filter(|_| reading.flaw.is_none()) else {
            return (reading, content);
        };
        let mut text = sealbook_import::without_code_fence(content.as_deref().unwrap_or_default());
        if self.versions.rules >= RulesVersion::V2 && subject.work() == Work::Judge {
            text = outermost_object(text).unwrap_or(text);
        }
        match (
            sealbook_ledger::json::parse(text.as_bytes())
                .ok()
                .filter(|value| schema::fits(&schema, value)),
            subject,
        ) {
            (None, _) => reading.flaw = Some(Flaw::SchemaViolation),
            (Some(value), CallSubject::Verdict { metric, .. }) => {
                reading.option = self.chosen_option(*metric, &value)
            }
            (Some(value), CallSubject::Labels { stage, .. }) => {
                for LabelQuestion { name, answers } in self.called_labeller().questions(*stage) {
                    let chosen = answers.iter().position(|answer| value[&name] == *answer);
                    reading.options.push(chosen.map(|position| position as u8));
                }
            }
            (Some(_), CallSubject::Output(_)) => {
                reading.flaw = self.protocol.flaw_of_output(text);
            }
        }
        (reading, content)
    }

    /// What can be checked of a reading whose reply is withheld.
    pub(crate) fn could_read(&self, subject: &CallSubject, reading: &ReplyReading) -> bool {
        let options = match subject {
            CallSubject::Verdict { metric, .. } if reading.flaw.is_none() => self.plan.metrics
                [*metric]
                .question
                .as_ref()
                .map_or(0, |question| question.options.len()),
            _ => 0,
        };
        let mut counts = [reading.input_tokens, reading.output_tokens]
            .into_iter()
            .flatten();
        let questions = match subject {
            CallSubject::Labels { stage, .. } if reading.flaw.is_none() => {
                self.called_labeller().questions(*stage)
            }
            _ => vec![],
        };
        let fits = |(option, question): (&Option<u8>, &LabelQuestion)| {
            option.is_none_or(|position| question.answers.len() > position.into())
        };
        let impossible_flaw = match self.versions.rules {
            RulesVersion::V1 => Flaw::Repetition,
            // A provider's fault is no reply, and must not be recorded against a prompt.
            RulesVersion::V2 => Flaw::BrokenJson,
        };
        reading.flaw != Some(impossible_flaw)
            && reading.options.len() == questions.len()
            && reading.options.iter().zip(&questions).all(fits)
            && reading.option.is_none_or(|option| option < options)
            && counts.all(|count| u32::try_from(count).is_ok())
    }
}

fn read(api: &dyn ModelApi, body: &str) -> (ReplyReading, Option<String>) {
    let Some(reply) = api.read_reply(&serde_json::from_str(body).unwrap_or_default()) else {
        return (
            ReplyReading {
                flaw: Some(Flaw::BrokenJson),
                ..ReplyReading::default()
            },
            None,
        );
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
