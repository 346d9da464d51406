//! The body of each request. Its hash is recorded and replayed, so it is part of the rules' version.

use serde_json::{Value, json};

use super::settings_check::object;
use super::{Caller, Subject};
use crate::catalogue::code;
use crate::run::Run;
use crate::run::plan::Condition;

impl Run {
    /// The subject is one of [`Run::subjects`].
    pub(crate) fn request(&self, subject: &Subject) -> Value {
        let caller = self.caller_of(subject);
        match subject {
            Subject::Output(cell) => {
                let (table, row) = self.case(&cell.case).expect("a case of the run");
                let field = |name: &str| table.field(row, name).unwrap_or_default().to_owned();
                caller.generation_request(self.condition_of(cell), cell.replicate, field)
            }
            Subject::Verdict { metric, unit, run } => caller.request(self.judge_messages(*metric, unit), *run),
            Subject::Labels { cell, stage } => caller.request(self.labeller_messages(cell, *stage), 1),
        }
    }
}

impl Caller {
    /// A prompt with slots is the whole message. One without is the system message, and the case's input follows.
    pub(super) fn generation_request(
        &self,
        condition: &Condition,
        replicate: u32,
        field: impl Fn(&str) -> String,
    ) -> Value {
        let prompt = condition.prompt.as_deref().unwrap_or_default();
        let messages = match placeholders(prompt).next() {
            Some(_) => vec![("user", fill(prompt, field))],
            None if prompt.is_empty() => vec![("user", field("input"))],
            None => vec![("system", prompt.to_owned()), ("user", field("input"))],
        };
        self.request(messages, replicate)
    }

    fn request(&self, messages: Vec<(&str, String)>, repeat: u32) -> Value {
        let messages: Vec<Value> =
            messages.into_iter().map(|(role, text)| json!({"role": role, "content": text})).collect();
        let format = self.reply_schema().map(
            |schema| json!({"type": "json_schema", "json_schema": {"name": "reply", "strict": true, "schema": schema}}),
        );
        let fields = [
            ("model".to_owned(), Some(self.model.as_str().into())),
            ("messages".to_owned(), Some(messages.into())),
            (code(&self.max_tokens_field), Some(self.max_tokens.into())),
            ("temperature".to_owned(), self.temperature.map(Value::from)),
            ("seed".to_owned(), self.seed.map(|seed| (u64::from(seed) + u64::from(repeat) - 1).into())),
            ("response_format".to_owned(), format),
        ];
        let extra = object("extra", &self.extra).ok().flatten().unwrap_or_default();
        Value::Object(fields.into_iter().filter_map(|(name, value)| Some((name, value?))).chain(extra).collect())
    }

    pub(super) fn reply_schema(&self) -> Option<Value> {
        object("schema", &self.schema).ok().flatten().map(Value::Object)
    }
}

/// A template as pieces of plain text, each with the name in the `{{name}}` slot after it.
/// Braces around anything else, such as JSON, are plain text.
fn pieces(template: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    let mut rest = Some(template);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let slot = text.match_indices('{').find_map(|(start, _)| {
            let inner = text[start..].strip_prefix("{{")?;
            let (name, after) = inner.split_at(inner.find(|c: char| !c.is_alphanumeric() && !"_-. ".contains(c))?);
            Some((start, Some(name.trim()).filter(|name| !name.is_empty())?, after.strip_prefix("}}")?))
        });
        rest = slot.map(|(.., after)| after);
        Some(slot.map_or((text, None), |(start, name, _)| (&text[..start], Some(name))))
    })
}

pub(crate) fn placeholders(template: &str) -> impl Iterator<Item = &str> {
    pieces(template).filter_map(|(_, name)| name)
}

/// In one pass, so that braces in a case's own text stay text.
fn fill(template: &str, field: impl Fn(&str) -> String) -> String {
    pieces(template).map(|(text, name)| text.to_owned() + &name.map(&field).unwrap_or_default()).collect()
}

#[test]
fn slots_are_filled_once_and_other_braces_are_left() {
    let filled = fill(r#"{{ 질문 }} as {{"a": {{{n}}}}} {{}} {{open"#, |name| format!("<{name}{{{{n}}}}>"));
    assert_eq!(filled, r#"<질문{{n}}> as {{"a": {<n{{n}}>}}} {{}} {{open"#);
}
