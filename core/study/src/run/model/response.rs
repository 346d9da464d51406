//! What a server's response means for the job: a reply to keep, a retry, a call to set aside, or
//! the end.

use sealbook_import::replies::{ErrorKind, ReplyEnding, ServerError};
use sealbook_ledger::versions::RulesVersion;
use sealbook_ledger::{Problem, bad_input, limits};
use sealbook_messages::excerpt;

use super::{ApiKind, Caller, v1};
use crate::fragments;

/// What the host's transport brought back.
#[derive(Debug)]
pub struct Response {
    /// The HTTP status.
    pub status: u16,
    /// The `Retry-After` header.
    pub retry_after: Option<String>,
    /// The body, as text.
    pub body: String,
}

/// Why it brought nothing.
#[derive(Debug)]
pub enum Fault {
    /// No connection was made, for this cause.
    Unreachable(String),
    /// A browser does not say whether the server is down or forbids this page, whose origin is
    /// given.
    Blocked(String),
    /// The server's certificate was not accepted.
    Untrusted(String),
    /// The request's time ran out.
    TimedOut,
    /// The connection broke, for this cause.
    Dropped(String),
}

/// What the result of one attempt calls for.
pub(super) enum CallOutcome {
    Reply(String),
    /// With the wait that the server asks for.
    Retry {
        cause: String,
        wait_ms: Option<i64>,
        is_rate_limit: bool,
    },
    /// The server will not take this request, but may take others.
    Rejected(String),
    /// It will take no request with this `response_format`.
    FormatRefused(String),
    Stop(Problem),
}

/// Shorter keys are placeholders for local servers, such as `ollama`, and may well be words of a
/// real output.
const SHORTEST_SECRET: usize = 12;
const LONGEST_WAIT_MS: i64 = 600_000;

/// One sending of a request, with what is needed to read its result.
pub(super) struct CallAttempt<'a> {
    pub caller: &'a Caller,
    pub rules: RulesVersion,
    pub endpoint: &'a str,
    pub key: Option<&'a str>,
    /// Whether the endpoint has replied during this job, and so is no wrong address.
    pub has_replied: bool,
    pub now_ms: i64,
}

impl CallAttempt<'_> {
    pub fn judge(&self, result: Result<Response, Fault>) -> CallOutcome {
        let endpoint = self.endpoint;
        match result {
            Ok(response) => self.judge_response(response),
            Err(Fault::Unreachable(cause)) if !self.has_replied => CallOutcome::Stop(bad_input!(
                "endpoint-unreachable",
                endpoint = endpoint,
                cause = self.keyless(&cause)
            )),
            Err(Fault::Blocked(origin)) if !self.has_replied => CallOutcome::Stop(bad_input!(
                "endpoint-blocked",
                endpoint = endpoint,
                origin = origin
            )),
            Err(Fault::Untrusted(cause)) => CallOutcome::Stop(bad_input!(
                "endpoint-untrusted",
                endpoint = endpoint,
                cause = cause
            )),
            Err(Fault::Blocked(_)) => retry(fragments::call_dropped()),
            Err(Fault::TimedOut) => retry(fragments::call_timed_out()),
            Err(Fault::Unreachable(cause) | Fault::Dropped(cause)) => retry(format!(
                "{} ({})",
                fragments::call_dropped(),
                self.keyless(&cause)
            )),
        }
    }

    fn judge_response(&self, response: Response) -> CallOutcome {
        let api = self.caller.api();
        let parsed = serde_json::from_str(&response.body).ok();
        let error = parsed.as_ref().and_then(|body| api.read_error(body));
        if !(200..300).contains(&response.status) {
            return self.judge_error(response.status.into(), error, &response);
        }

        let reply = parsed
            .as_ref()
            .and_then(|body| api.read_reply(self.caller, body));
        let ending = reply.map(|reply| reply.ending);
        let is_reply = match self.rules {
            RulesVersion::V1 => v1::is_reply(&response.body),
            RulesVersion::V2 => !matches!(ending, None | Some(ReplyEnding::ProviderFault(_))),
        };
        if is_reply {
            return self.keep(response.body);
        }
        // Gateways send the status before the model has begun, so their errors come with a 200.
        if let Some(error) = error {
            let status = error
                .status
                .filter(|status| (400..600).contains(status))
                .unwrap_or(502);
            return self.judge_error(status, Some(error), &response);
        }
        let opening = response.body.trim_start();
        let was_broken_off = opening.is_empty() || (parsed.is_none() && opening.starts_with('{'));
        match ending {
            Some(ReplyEnding::ProviderFault(cause)) => retry(fragments::provider_fault(&cause)),
            _ if was_broken_off || self.has_replied => retry(fragments::call_without_reply()),
            _ => self.judge_error(response.status.into(), None, &response),
        }
    }

    fn keep(&self, body: String) -> CallOutcome {
        if body.len() > limits::TEXT_BYTES {
            let problem = bad_input!("text-too-long", limit = limits::TEXT_BYTES >> 20);
            return CallOutcome::Rejected(problem.message);
        }
        if self.key.is_some_and(|key| key.len() >= SHORTEST_SECRET) {
            return CallOutcome::Reply(self.keyless(&body));
        }
        CallOutcome::Reply(body)
    }

    fn judge_error(
        &self,
        status: u64,
        error: Option<ServerError>,
        response: &Response,
    ) -> CallOutcome {
        let endpoint = self.endpoint;
        let said = error
            .as_ref()
            .map_or(&response.body, |error| &error.message);
        let cause = format!("HTTP {status}: {}", excerpt(self.keyless(said).trim(), 300));
        let kind = error.map_or(ErrorKind::Other, |error| error.kind);
        let problem = match (status, kind) {
            (402, _) | (_, ErrorKind::NoCredit) => {
                bad_input!("credit-exhausted", endpoint = endpoint, cause = cause)
            }
            // A key that has just been taken is not what a 403 is about.
            (403, _) if kind == ErrorKind::Moderation || self.has_replied => {
                return CallOutcome::Rejected(cause);
            }
            (401 | 403, _) => {
                let sent = if self.key.is_some() { "yes" } else { "no" };
                bad_input!(
                    "key-refused",
                    endpoint = endpoint,
                    cause = cause,
                    sent = sent
                )
            }
            (408 | 409 | 425 | 429 | 498.., _) => {
                return self.retry_when_told(status, cause, response);
            }
            (..=399 | 404 | 405, _) => {
                bad_input!("not-a-chat-endpoint", endpoint = endpoint, cause = cause)
            }
            (_, ErrorKind::SettingRefused(setting)) if self.sends(setting) => {
                bad_input!(
                    "setting-refused",
                    endpoint = endpoint,
                    setting = setting,
                    cause = cause
                )
            }
            (_, ErrorKind::FormatRefused) => return CallOutcome::FormatRefused(cause),
            (_, ErrorKind::SettingRefused(_) | ErrorKind::Moderation | ErrorKind::Other) => {
                return CallOutcome::Rejected(cause);
            }
        };
        CallOutcome::Stop(problem)
    }

    /// After the wait that the server asks for, unless that is too long to sit out.
    fn retry_when_told(&self, status: u64, cause: String, response: &Response) -> CallOutcome {
        let header = response.retry_after.as_deref();
        let wait_ms = header.and_then(|header| wait_ms(header, self.now_ms));
        if let Some(wait_ms) = wait_ms
            && wait_ms > LONGEST_WAIT_MS
        {
            return CallOutcome::Stop(bad_input!(
                "wait-too-long",
                endpoint = self.endpoint,
                minutes = (wait_ms / 60_000) as u64,
                cause = cause
            ));
        }
        CallOutcome::Retry {
            cause,
            wait_ms,
            // Anthropic's 529 says that the whole service is overloaded.
            is_rate_limit: [429, 529].contains(&status),
        }
    }

    /// Changing a setting is no remedy where the plan does not have it.
    fn sends(&self, setting: &str) -> bool {
        match setting {
            "temperature" => self.caller.temperature.is_some(),
            "seed" => self.caller.seed.is_some(),
            "max_tokens_field" => self.caller.api.unwrap_or_default() == ApiKind::ChatCompletions,
            _ => true,
        }
    }

    /// Servers quote a wrong key back, and some JSON writers escape its slashes.
    fn keyless(&self, text: &str) -> String {
        let Some(key) = self.key else {
            return text.to_owned();
        };
        let escaped = key.replace('/', "\\/");
        text.replace(key, "[key]").replace(&escaped, "[key]")
    }
}

fn retry(cause: String) -> CallOutcome {
    CallOutcome::Retry {
        cause,
        wait_ms: None,
        is_rate_limit: false,
    }
}

/// `Retry-After` is a number of seconds or a date.
fn wait_ms(header: &str, now_ms: i64) -> Option<i64> {
    let header = header.trim();
    if let Ok(seconds) = header.parse::<f64>() {
        return Some(((seconds * 1000.0) as i64).max(0));
    }
    let parser = jiff::fmt::rfc2822::DateTimeParser::new();
    let date = parser.parse_timestamp(header).ok()?;
    Some((date.as_millisecond() - now_ms).max(0))
}

#[test]
fn retry_after_is_read_as_seconds_or_a_date() {
    let waits =
        ["2", "0.5", "Thu, 01 Jan 1970 00:00:07 GMT", "soon"].map(|header| wait_ms(header, 1000));
    assert_eq!(waits, [Some(2000), Some(500), Some(6000), None]);
}
