//! A request as the host is to send it.

use super::api::{HttpHeader, browser_headers};
use super::{CallSubject, Caller, SchemaPlace};

/// One POST, with `Content-Type: application/json`. Redirects are not followed.
pub struct HttpRequest {
    /// Where it goes.
    pub url: String,
    /// They hold the key, if there is one.
    pub headers: Vec<HttpHeader>,
    /// To be added by a web page only.
    pub browser_headers: Vec<HttpHeader>,
    /// The JSON to send.
    pub body: String,
    /// How long the host waits for the whole response.
    pub timeout_ms: u32,
    pub(super) subject: CallSubject,
    pub(super) caller: Caller,
    pub(super) attempts: u32,
    pub(super) schema_moved: bool,
    /// What the budget holds back for it.
    pub(super) reserved: f64,
}

impl HttpRequest {
    /// `endpoint` is the address that the user has confirmed for the caller.
    pub(super) fn new(
        subject: CallSubject,
        caller: Caller,
        endpoint: &str,
        key: Option<&str>,
        body: String,
    ) -> Self {
        let api = caller.api();
        Self {
            url: api.url(endpoint, &caller.model),
            headers: api.headers(endpoint, key),
            browser_headers: browser_headers(endpoint),
            body,
            timeout_ms: (caller.timeout_seconds * 1000.0).ceil() as u32,
            subject,
            caller,
            attempts: 0,
            schema_moved: false,
            reserved: 0.0,
        }
    }

    /// Whether it asks the server to hold the reply to a schema.
    pub(super) fn has_format(&self) -> bool {
        self.caller.schema.is_some()
            && self.caller.schema_in == SchemaPlace::ResponseFormat
            && !self.schema_moved
    }

    pub(super) fn has_retries_left(&self) -> bool {
        self.attempts <= self.caller.retries
    }
}
