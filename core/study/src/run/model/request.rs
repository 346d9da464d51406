//! The body of each request. Its hash is recorded and replayed, so it is part of the rules'
//! version.

use sealbook_ledger::versions::RulesVersion;
use serde_json::{Map, Value};

use super::api::{Prompt, ReplyFormat};
use super::settings_check::object;
use super::template::{fill, placeholders};
use super::{Call, CallSubject, Caller, SchemaPlace, schema};
use crate::run::Run;
use crate::run::plan::Condition;

/// It is hashed with each request, and so is no message of the catalogue.
const SCHEMA_INSTRUCTION: &str =
    "Reply with JSON that fits this JSON Schema, and with nothing else:";

/// Told to every model that works towards a goal with nobody watching.
pub(crate) const CONDUCT: &str = "Claim only what a recorded result shows. Nobody is watching or \
    will answer, so do not ask questions and do not wait for anyone.";

/// Each a role and a text.
type Messages = Vec<(&'static str, String)>;

impl Run {
    /// As the plan has it. The subject is one of [`Run::subjects`].
    pub fn request(&self, subject: &CallSubject) -> Value {
        self.request_with(subject, false)
    }

    /// As it was sent.
    pub(crate) fn request_of(&self, call: &Call) -> Value {
        self.request_with(&call.subject, call.schema_moved)
    }

    /// With `schema_moved`, the schema is in the prompt, wherever the plan has it.
    pub(super) fn request_with(&self, subject: &CallSubject, schema_moved: bool) -> Value {
        let mut caller = self.caller_of(subject);
        if schema_moved {
            caller.schema_in = SchemaPlace::Prompt;
        }
        caller.request(
            self.messages(subject),
            subject.repeat(),
            self.versions.rules,
        )
    }

    /// A judge's schema is Sealbook's own, so Sealbook may send it another way. An output's is part
    /// of what is tested.
    pub(crate) fn may_move_schema(&self, subject: &CallSubject) -> bool {
        self.versions.rules >= RulesVersion::V2 && !matches!(subject, CallSubject::Output(_))
    }

    /// What a call says to its model.
    pub fn messages(&self, subject: &CallSubject) -> Messages {
        match subject {
            CallSubject::Output(cell) => {
                let (table, row) = self.case(&cell.case).expect("a case of the run");
                generation_messages(self.condition_of(cell), |name| {
                    table.field(row, name).unwrap_or_default().to_owned()
                })
            }
            CallSubject::Verdict { metric, unit, .. } => self.judge_messages(*metric, unit),
            CallSubject::Labels { cell, stage } => {
                self.called_labeller().messages(self, cell, *stage)
            }
        }
    }
}

/// A prompt with slots is the whole message. One without is the system message, and the case's
/// input follows.
pub(super) fn generation_messages(
    condition: &Condition,
    field: impl Fn(&str) -> String,
) -> Messages {
    let prompt = condition.prompt.as_deref().unwrap_or_default();
    match placeholders(prompt).next() {
        Some(_) => vec![("user", fill(prompt, field))],
        None if prompt.is_empty() => vec![("user", field("input"))],
        None => vec![("system", prompt.to_owned()), ("user", field("input"))],
    }
}

impl Caller {
    pub(super) fn request(&self, messages: Messages, repeat: u32, rules: RulesVersion) -> Value {
        let seed = self
            .seed
            .map(|seed| u64::from(seed) + u64::from(repeat) - 1);
        let mut prompt = Prompt {
            messages,
            seed,
            format: None,
        };
        match (self.reply_schema(), self.schema_in) {
            (None, _) => {}
            (Some(schema), SchemaPlace::ResponseFormat) => {
                let is_strict = rules == RulesVersion::V1 || schema::suits_strict_mode(&schema);
                prompt.format = Some(ReplyFormat { schema, is_strict });
            }
            (Some(schema), SchemaPlace::Prompt) => {
                let instruction = format!("{SCHEMA_INSTRUCTION}\n{schema}");
                match prompt.messages.first_mut() {
                    Some(("system", text)) => *text = format!("{text}\n\n{instruction}"),
                    _ => prompt.messages.insert(0, ("system", instruction)),
                }
            }
        }
        self.api().request_body(self, &prompt)
    }

    pub(super) fn reply_schema(&self) -> Option<Value> {
        object("schema", &self.schema)
            .ok()
            .flatten()
            .map(Value::Object)
    }

    pub(super) fn extra_fields(&self) -> Map<String, Value> {
        object("extra", &self.extra)
            .ok()
            .flatten()
            .unwrap_or_default()
    }
}
