//! What a model's server answered, read from its JSON. It comes from a call or from a Batch file.
//!
//! `verify` reads each stored reply again, so how a released API is read is part of the rules.

pub mod chat_completions;
pub mod messages;
pub mod responses;

use serde_json::Value;

pub use crate::content::without_reasoning;
use crate::content::{Content, Conversation, Part, ToolCall, marked_reasoning};

/// A model's reply, in the same form whichever API gave it.
pub struct ModelReply {
    /// The text as it came, so it may open with reasoning.
    pub content: Option<String>,
    /// What the server had set apart from the content.
    pub reasoning: Option<String>,
    /// The tools that the model calls, in order.
    pub tool_calls: Vec<ToolCall>,
    /// Why the reply ended.
    pub ending: ReplyEnding,
    /// The model that the server says answered.
    pub model: Option<String>,
    /// The tokens of the prompt, if the server reported them.
    pub input_tokens: Option<u64>,
    /// The tokens of the reply, with those of reasoning, shown or not.
    pub output_tokens: Option<u64>,
}

/// Why a reply ended.
#[derive(Debug, PartialEq)]
pub enum ReplyEnding {
    /// The model came to its own end.
    Finished,
    /// The model or a filter declined.
    Refused,
    /// It reached the output budget, or the end of the context window.
    CutOff,
    /// The server stopped a model that was repeating itself.
    Repetition,
    /// The server broke off for a reason of its own, which says nothing about the prompt.
    ProviderFault(String),
}

/// An error that a server reported in the body of a response.
pub struct ServerError {
    /// The server's own words.
    pub message: String,
    /// The HTTP status that the body gives for itself.
    pub status: Option<u64>,
    /// What they are taken to mean.
    pub kind: ErrorKind,
}

/// The causes of a server's error that call for different remedies.
#[derive(Clone, Copy, PartialEq)]
pub enum ErrorKind {
    /// The account has no credit or quota left.
    NoCredit,
    /// This one input was held back.
    Moderation,
    /// The model takes no request with this setting of the plan.
    SettingRefused(&'static str),
    /// The server cannot hold a reply to this schema, or to any.
    FormatRefused,
    /// Any other cause.
    Other,
}

/// A count that could be true.
fn token_count(value: &Value) -> Option<u64> {
    value.as_u64().filter(|count| u32::try_from(*count).is_ok())
}

/// The values that are texts, one after another. `None` if none is.
fn joined<'a>(values: impl Iterator<Item = &'a Value>, separator: &str) -> Option<String> {
    let texts: Vec<&str> = values.filter_map(Value::as_str).collect();
    (!texts.is_empty()).then(|| texts.join(separator))
}

/// Some servers give the arguments as JSON, and some as its text.
fn tool_call(id: &Value, name: &Value, arguments: &Value) -> Option<ToolCall> {
    Some(ToolCall {
        id: id.as_str().map(str::to_owned),
        name: name.as_str()?.to_owned(),
        arguments: match arguments {
            Value::String(text) => text.clone(),
            Value::Null => "{}".to_owned(),
            other => other.to_string(),
        },
    })
}

impl ModelReply {
    /// Its answer, or a turn that holds its calls of tools. `None` where it gave neither.
    pub fn output(&self) -> Option<Content> {
        if self.tool_calls.is_empty() {
            return self.answer().map(Content::from);
        }
        let mut parts = Vec::from_iter(self.thoughts().map(|text| Part::Reasoning { text }));
        if let Some(text) = self.answer().filter(|text| !text.trim().is_empty()) {
            parts.push(Part::Text {
                text: text.to_owned(),
            });
        }
        parts.extend(self.tool_calls.iter().cloned().map(Part::ToolCall));
        Some(Conversation::of_reply(parts).into())
    }

    /// Its reasoning, whether the server set that apart or the content marks it.
    pub fn thoughts(&self) -> Option<String> {
        let apart = self
            .reasoning
            .clone()
            .filter(|text| !text.trim().is_empty());
        apart.or_else(|| marked_reasoning(self.content.as_deref()?))
    }

    /// The content without its reasoning. `None` without content, or where the model only reasoned.
    pub fn answer(&self) -> Option<&str> {
        let has_reasoned = self
            .reasoning
            .as_ref()
            .is_some_and(|reasoning| !reasoning.trim().is_empty());
        without_reasoning(self.content.as_deref()?)
            .filter(|answer| !has_reasoned || !answer.trim().is_empty())
    }
}
