//! What a model's server answered, read from its JSON. It comes from a call or from a Batch file.
//!
//! `verify` reads each stored reply again, so how a released API is read is part of the rules.

pub mod chat_completions;
mod reasoning;
pub mod responses;

pub use reasoning::without_reasoning;
use serde_json::Value;

/// A model's reply, in the same form whichever API gave it.
pub struct ModelReply {
    /// The text as it came, so it may open with reasoning.
    pub content: Option<String>,
    /// What the server had set apart from the content.
    pub reasoning: Option<String>,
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

impl ModelReply {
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
