//! What a server's response means for the job: a reply to keep, a retry, a call to set aside, or
//! the end.

use sealbook_import::replies::{ErrorKind, ReplyEnding, ServerError};
use sealbook_ledger::versions::RulesVersion;
use sealbook_ledger::{Problem, bad_input, limits};
use sealbook_messages::excerpt;

use super::{Caller, v1};
use crate::fragments;

/// What the host's transport brought back.
#[derive(Debug)]
pub struct Response {
    pub status: u16,
    pub retry_after: Option<String>,
    pub body: String,
}

/// Why it brought nothing.
#[derive(Debug)]
pub enum Fault {
    Unreachable(String),
    /// A browser does not say whether the server is down or forbids this page, whose origin is
    /// given.
    Blocked(String),
    /// The server's certificate was not accepted.
    Untrusted(String),
    TimedOut,
    Dropped(String),
}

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
        let parsed = serde_json::from_str(&response.body).ok();
        let error = parsed
            .as_ref()
            .and_then(|body| self.caller.api().read_error(body));
        if !(200..300).contains(&response.status) {
            return self.judge_error(response.status.into(), error, &response);
        }
        let ending = parsed
            .as_ref()
            .and_then(|body| self.caller.api().read_reply(body))
            .map(|reply| reply.ending);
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
        match self.key {
            _ if body.len() > limits::TEXT_BYTES => CallOutcome::Rejected(
                bad_input!("text-too-long", limit = limits::TEXT_BYTES >> 20).message,
            ),
            Some(key) if key.len() >= SHORTEST_SECRET => CallOutcome::Reply(self.keyless(&body)),
            _ => CallOutcome::Reply(body),
        }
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
                let wait_ms = response
                    .retry_after
                    .as_ref()
                    .and_then(|text| wait_ms(text, self.now_ms));
                let Some(too_long) = wait_ms.filter(|wait| *wait > LONGEST_WAIT_MS) else {
                    return CallOutcome::Retry {
                        cause,
                        wait_ms,
                        is_rate_limit: status == 429,
                    };
                };
                bad_input!(
                    "wait-too-long",
                    endpoint = endpoint,
                    minutes = (too_long / 60_000) as u64,
                    cause = cause
                )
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

    /// Changing a setting is no remedy where the plan does not have it.
    fn sends(&self, setting: &str) -> bool {
        match setting {
            "temperature" => self.caller.temperature.is_some(),
            "seed" => self.caller.seed.is_some(),
            _ => true,
        }
    }

    /// Servers quote a wrong key back, and some JSON writers escape its slashes.
    fn keyless(&self, text: &str) -> String {
        self.key.map_or_else(
            || text.to_owned(),
            |key| {
                text.replace(key, "[key]")
                    .replace(&key.replace('/', "\\/"), "[key]")
            },
        )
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
    let date = || {
        jiff::fmt::rfc2822::DateTimeParser::new()
            .parse_timestamp(header.trim())
            .ok()
    };
    let seconds = header
        .trim()
        .parse::<f64>()
        .ok()
        .map(|seconds| (seconds * 1000.0) as i64);
    seconds
        .or_else(|| Some(date()?.as_millisecond() - now_ms))
        .map(|wait| wait.max(0))
}

#[test]
fn retry_after_is_read_as_seconds_or_a_date() {
    let waits =
        ["2", "0.5", "Thu, 01 Jan 1970 00:00:07 GMT", "soon"].map(|header| wait_ms(header, 1000));
    assert_eq!(waits, [Some(2000), Some(500), Some(6000), None]);
}
