//! The seam for a model's API. An API is one file here and one variant of `ApiKind`, and the rest
//! of Sealbook sees only the types below.
//!
//! `verify` builds each request and reads each stored reply again, so a released API's behaviour is
//! part of the rules.

mod azure;
mod chat;
mod messages;
mod messages_schema;
mod responses;

use sealbook_import::replies::{ModelReply, ServerError, chat_completions};
use sealbook_ledger::Result;
use serde_json::{Map, Value, json};

use super::sent::SentMessage;
use super::tools::ToolDefinition;
use super::{ApiKind, Caller, address};

/// How to put a prompt to one kind of server, and how to read what it says.
pub(crate) trait ModelApi {
    /// What follows the endpoint in a request's address.
    fn path(&self) -> &'static str;

    /// Where a request for this model goes.
    fn url(&self, endpoint: &str, model: &str) -> String;

    /// With the key, if there is one.
    fn headers(&self, endpoint: &str, key: Option<&str>) -> Vec<HttpHeader>;

    /// Refuses a message that it has no form for.
    fn check_takes(&self, message: &SentMessage) -> Result<()>;

    /// Media stand in it as their references.
    fn request_body(&self, caller: &Caller, prompt: &Prompt) -> Value;

    /// The fields that a plan's `extra` may not have: those that Sealbook sets itself, and those
    /// that would give other than one whole reply.
    fn reserved_fields(&self) -> &'static [&'static str];

    /// `None` if the body is no reply of this API.
    fn read_reply(&self, caller: &Caller, body: &Value) -> Option<ModelReply>;

    /// `None` if the body reports no error.
    fn read_error(&self, body: &Value) -> Option<ServerError> {
        chat_completions::read_error(body)
    }
}

impl Caller {
    pub(crate) fn api(&self) -> &'static dyn ModelApi {
        match self.api.unwrap_or_default() {
            ApiKind::ChatCompletions => &chat::ChatCompletions,
            ApiKind::Messages => &messages::MessagesApi,
            ApiKind::Responses => &responses::ResponsesApi,
        }
    }
}

/// A name and a value.
pub type HttpHeader = (&'static str, String);

/// What one call asks, beyond its caller's settings.
pub(crate) struct Prompt {
    pub messages: Vec<SentMessage>,
    pub tools: Vec<ToolDefinition>,
    pub seed: Option<u64>,
    /// What the server is asked to hold the reply to.
    pub format: Option<ReplyFormat>,
}

pub(crate) struct ReplyFormat {
    pub schema: Value,
    pub is_strict: bool,
}

impl Prompt {
    pub fn of(messages: Vec<SentMessage>) -> Self {
        Self {
            messages,
            tools: Vec::new(),
            seed: None,
            format: None,
        }
    }
}

/// What an endpoint wants of a call from a web page, whichever API it is called by.
pub(super) fn browser_headers(endpoint: &str) -> Vec<HttpHeader> {
    if address::host_name(endpoint) == address::ANTHROPIC_HOST {
        return vec![(
            "anthropic-dangerous-direct-browser-access",
            "true".to_owned(),
        )];
    }
    vec![]
}

/// Services that take a key in a header of their own take a signed token only as a bearer.
fn key_header(name: Option<&'static str>, key: &str) -> HttpHeader {
    match name {
        Some(name) if !key.starts_with("eyJ") => (name, key.to_owned()),
        _ => ("Authorization", format!("Bearer {key}")),
    }
}

/// Sets `format` in an object that the plan's extra fields may have begun.
fn set_format(body: &mut Map<String, Value>, object: &str, format: Value) {
    match body.get_mut(object) {
        Some(Value::Object(fields)) => fields.insert("format".to_owned(), format),
        _ => body.insert(object.to_owned(), json!({"format": format})),
    };
}
