//! The seam for a model's API. An API is one file here and one entry in `APIS`, and the rest of
//! Sealbook sees only the types below.
//!
//! `verify` builds each request and reads each stored reply again, so a released API's behaviour is
//! part of the rules.

mod chat;

use sealbook_import::replies::{ModelReply, ServerError};
use serde_json::Value;

use super::Caller;

/// A caller gets the first of these that serves its endpoint.
const APIS: &[&dyn ModelApi] = &[&chat::ChatCompletions];

/// How to put a prompt to one kind of server, and how to read what it says.
pub(crate) trait ModelApi {
    /// Whether a plan's endpoint means this API. Recorded calls are read again by the same answer,
    /// so a new API must not claim an endpoint that a released study can have called.
    fn serves(&self, endpoint: &str) -> bool;

    /// What follows the endpoint in a request's address.
    fn path(&self) -> &'static str;

    /// The headers that carry a key to this endpoint.
    fn key_headers(&self, endpoint: &str, key: &str) -> Vec<HttpHeader>;

    /// What the endpoint wants of a call from a web page.
    fn browser_headers(&self, endpoint: &str) -> Vec<HttpHeader>;

    fn request_body(&self, caller: &Caller, prompt: &Prompt) -> Value;

    /// The fields of a request's body that hold the prompt. Conditions that differ in one of them
    /// differ in their prompts.
    fn prompt_fields(&self) -> &'static [&'static str];

    /// The fields that a plan's `extra` may not have: those that Sealbook sets itself, and those
    /// that would give other than one whole reply.
    fn reserved_fields(&self) -> &'static [&'static str];

    /// `None` if the body is no reply of this API.
    fn read_reply(&self, body: &Value) -> Option<ModelReply>;

    /// `None` if the body reports no error.
    fn read_error(&self, body: &Value) -> Option<ServerError>;
}

impl Caller {
    pub(crate) fn api(&self) -> &'static dyn ModelApi {
        let api = APIS.iter().find(|api| api.serves(&self.endpoint));
        *api.expect("the last API serves every endpoint")
    }
}

/// A name and a value.
pub type HttpHeader = (&'static str, String);

/// What one call asks, beyond its caller's settings.
pub struct Prompt {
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
