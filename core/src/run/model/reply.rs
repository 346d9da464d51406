//! Reading a chat completion. `verify` reads each stored reply again, so this is part of the rules' version.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Subject, schema};
use crate::run::Run;
use crate::run::trial::{Prediction, questions_of};

choices! {
    /// Why a reply is a `protocol_failure`, or a judge's run unreadable.
    pub enum Flaw { Refusal, NoContent, CutOff, SchemaViolation, BrokenJson, UnsoundPrediction }
}

/// What a reply says, but for its text.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct Reading {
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
    /// With the content, where there is any.
    pub(crate) fn read_reply(&self, subject: &Subject, reply: &str) -> (Reading, Option<String>) {
        let (mut reading, content) = read(reply);
        let Some(schema) = self.caller_of(subject).reply_schema().filter(|_| reading.flaw.is_none()) else {
            return (reading, content);
        };
        let text = crate::import::without_code_fence(content.as_deref().unwrap_or_default());
        match (crate::json::parse(text.as_bytes()).ok().filter(|value| schema::fits(&schema, value)), subject) {
            (None, _) => reading.flaw = Some(Flaw::SchemaViolation),
            (Some(value), Subject::Verdict { metric, .. }) => reading.option = self.chosen_option(*metric, &value),
            (Some(value), Subject::Labels { stage, .. }) => {
                let chosen = |(name, answers): (String, &[&str])| answers.iter().position(|own| value[&name] == *own);
                reading.options = questions_of(*stage).into_iter().map(|own| Some(chosen(own)? as u8)).collect();
            }
            (Some(_), Subject::Output(_)) => {
                let trial = self.trial.as_ref().filter(|trial| Prediction::read(text, trial.confidence).is_none());
                reading.flaw = trial.map(|_| Flaw::UnsoundPrediction);
            }
        }
        (reading, content)
    }

    /// What can be checked of a reading whose reply is withheld.
    pub(crate) fn could_read(&self, subject: &Subject, reading: &Reading) -> bool {
        let options = match subject {
            Subject::Verdict { metric, .. } if reading.flaw.is_none() => {
                self.plan.metrics[*metric].question.as_ref().map_or(0, |question| question.options.len())
            }
            _ => 0,
        };
        let mut counts = [reading.input_tokens, reading.output_tokens].into_iter().flatten();
        let questions = match subject {
            Subject::Labels { stage, .. } if reading.flaw.is_none() => questions_of(*stage),
            _ => vec![],
        };
        let fits =
            |(option, (_, answers)): (&Option<u8>, &(_, &[&str]))| option.is_none_or(|own| answers.len() > own.into());
        reading.options.len() == questions.len()
            && reading.options.iter().zip(&questions).all(fits)
            && reading.option.is_none_or(|option| option < options)
            && counts.all(|count| u32::try_from(count).is_ok())
    }
}

pub(super) fn read(reply: &str) -> (Reading, Option<String>) {
    let body: Value = serde_json::from_str(reply).unwrap_or_default();
    let (choice, usage) = (&body["choices"][0], &body["usage"]);
    let content = match &choice["message"]["content"] {
        Value::Array(parts) => parts
            .iter()
            .filter(|part| part["type"] == "text")
            .filter_map(|part| part["text"].as_str())
            .map(str::to_owned)
            .reduce(|all, part| all + &part),
        text => text.as_str().map(str::to_owned),
    };
    let is_refused = choice["message"]["refusal"].as_str().is_some_and(|text| !text.is_empty());
    let flaw = match choice["finish_reason"].as_str() {
        _ if !choice.is_object() => Some(Flaw::BrokenJson),
        _ if is_refused => Some(Flaw::Refusal),
        Some("content_filter") => Some(Flaw::Refusal),
        Some("length" | "model_length" | "abort" | "error") => Some(Flaw::CutOff),
        _ => content.is_none().then_some(Flaw::NoContent),
    };
    let count = |name: &str| usage[name].as_u64().filter(|count| u32::try_from(*count).is_ok());
    let reading = Reading {
        flaw,
        model: body["model"].as_str().map(|name| name.chars().take(200).collect()),
        input_tokens: count("prompt_tokens"),
        output_tokens: count("completion_tokens"),
        option: None,
        options: vec![],
    };
    (reading, content)
}
