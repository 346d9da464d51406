//! What a model's server answered, read from its JSON. It comes from a call or from a Batch file.
//!
//! `verify` reads each stored reply again, so how a released API is read is part of the rules.

pub mod chat_completions;
mod reasoning;
pub mod responses;

pub use reasoning::without_reasoning;
use serde_json::Value;

pub struct ModelReply {
    /// As it came, so it may open with reasoning.
    pub content: Option<String>,
    /// What the server had set apart from the content.
    pub reasoning: Option<String>,
    pub ending: ReplyEnding,
    pub model: Option<String>,
    pub input_tokens: Option<u64>,
    /// With those of reasoning, shown or not.
    pub output_tokens: Option<u64>,
}

#[derive(Debug, PartialEq)]
pub enum ReplyEnding {
    Finished,
    Refused,
    /// At the output budget, or at the end of the context window.
    CutOff,
    /// The server stopped a model that was repeating itself.
    Repetition,
    /// The server broke off for a reason of its own, which says nothing about the prompt.
    ProviderFault(String),
}

pub struct ServerError {
    pub message: String,
    /// The HTTP status that the body gives for itself.
    pub status: Option<u64>,
    pub kind: ErrorKind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ErrorKind {
    NoCredit,
    /// This one input was held back.
    Moderation,
    /// The model takes no request with this setting of the plan.
    SettingRefused(&'static str),
    /// The server cannot hold a reply to this schema, or to any.
    FormatRefused,
    Other,
}

/// A count that could be true.
fn token_count(value: &Value) -> Option<u64> {
    value.as_u64().filter(|count| u32::try_from(*count).is_ok())
}

impl ModelReply {
    /// `None` without content, or where the model only reasoned.
    pub fn answer(&self) -> Option<&str> {
        let has_reasoned = self
            .reasoning
            .as_ref()
            .is_some_and(|reasoning| !reasoning.trim().is_empty());
        without_reasoning(self.content.as_deref()?)
            .filter(|answer| !has_reasoned || !answer.trim().is_empty())
    }
}
