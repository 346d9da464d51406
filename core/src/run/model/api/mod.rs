//! The seam for a model's API. An API is one file here, and the rest of Sealbook sees only the types below.
//!
//! `verify` builds each request and reads each stored reply again, so a released API's behaviour is part of the rules.

mod chat;
pub(crate) mod responses;

pub(crate) use chat::ChatCompletions;
use serde_json::Value;

use super::Caller;

pub(crate) trait ModelApi {
    /// What follows the endpoint in a request's address.
    fn path(&self) -> &'static str;

    /// The headers that carry a key to this endpoint.
    fn key_headers(&self, endpoint: &str, key: &str) -> Vec<HttpHeader>;

    /// What the endpoint wants of a call from a web page.
    fn browser_headers(&self, endpoint: &str) -> Vec<HttpHeader>;

    fn request_body(&self, caller: &Caller, prompt: &Prompt) -> Value;

    /// `None` if the body is no reply of this API.
    fn read_reply(&self, body: &Value) -> Option<ModelReply>;

    /// `None` if the body reports no error.
    fn read_error(&self, body: &Value) -> Option<ServerError>;
}

impl Caller {
    pub(crate) fn api(&self) -> &'static dyn ModelApi {
        &ChatCompletions
    }
}

/// A name and a value.
pub type HttpHeader = (&'static str, String);

/// What one call asks, beyond its caller's settings.
pub(crate) struct Prompt {
    /// Each a role and a text.
    pub messages: Vec<(&'static str, String)>,
    pub seed: Option<u64>,
    /// What the server is asked to hold the reply to.
    pub format: Option<ReplyFormat>,
}

pub(crate) struct ReplyFormat {
    pub schema: Value,
    pub is_strict: bool,
}

pub(crate) struct ModelReply {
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
pub(crate) enum ReplyEnding {
    Finished,
    Refused,
    /// At the output budget, or at the end of the context window.
    CutOff,
    /// The server stopped a model that was repeating itself.
    Repetition,
    /// The server broke off for a reason of its own, which says nothing about the prompt.
    ProviderFault(String),
}

pub(crate) struct ServerError {
    pub message: String,
    /// The HTTP status that the body gives for itself.
    pub status: Option<u64>,
    pub kind: ErrorKind,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ErrorKind {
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
