//! What a server's response means for the job: a reply to keep, a retry, a call to set aside, or the end.

use serde_json::Value;

use crate::catalogue::excerpt;
use crate::{Problem, bad_input, limits, tr};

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
    /// A browser does not say whether the server is down or forbids this page, whose origin is given.
    Blocked(String),
    TimedOut,
    Dropped(String),
}

pub(super) enum Outcome {
    Reply(String),
    /// With the wait that the server asks for.
    Retry {
        cause: String,
        wait_ms: Option<i64>,
        is_rate_limit: bool,
    },
    /// The server will not take this request, but may take others.
    Rejected(String),
    Stop(Problem),
}

/// Shorter keys are placeholders for local servers, such as `ollama`, and may well be words of a real output.
const SHORTEST_SECRET: usize = 12;
const LONGEST_WAIT_MS: i64 = 600_000;

pub(super) struct Attempt<'a> {
    pub endpoint: &'a str,
    pub key: Option<&'a str>,
    /// Whether the endpoint has replied during this job, and so is no wrong address.
    pub has_replied: bool,
    pub now_ms: i64,
}

impl Attempt<'_> {
    pub fn judge(&self, result: Result<Response, Fault>) -> Outcome {
        let endpoint = self.endpoint;
        let retry = |cause| Outcome::Retry { cause, wait_ms: None, is_rate_limit: false };
        match result {
            Ok(response) => self.judge_response(response),
            Err(Fault::Unreachable(cause)) if !self.has_replied => {
                Outcome::Stop(bad_input!("endpoint-unreachable", endpoint = endpoint, cause = self.keyless(&cause)))
            }
            Err(Fault::Blocked(origin)) if !self.has_replied => {
                Outcome::Stop(bad_input!("endpoint-blocked", endpoint = endpoint, origin = origin))
            }
            Err(Fault::Blocked(_)) => retry(tr!("cause-dropped")),
            Err(Fault::TimedOut) => retry(tr!("cause-timeout")),
            Err(Fault::Unreachable(cause) | Fault::Dropped(cause)) => {
                retry(format!("{} ({})", tr!("cause-dropped"), self.keyless(&cause)))
            }
        }
    }

    fn judge_response(&self, Response { status, retry_after, body }: Response) -> Outcome {
        let (endpoint, parsed) = (self.endpoint, serde_json::from_str::<Value>(&body));
        let is_broken_json = parsed.is_err() && body.trim_start().starts_with('{');
        let parsed = parsed.unwrap_or_default();
        let error = &parsed["error"];
        if (200..300).contains(&status) && (parsed["choices"][0].is_object() || is_broken_json) {
            return match self.key {
                _ if body.len() > limits::TEXT_BYTES => {
                    Outcome::Rejected(bad_input!("text-too-long", limit = limits::TEXT_BYTES >> 20).message)
                }
                Some(key) if key.len() >= SHORTEST_SECRET => Outcome::Reply(self.keyless(&body)),
                _ => Outcome::Reply(body),
            };
        }
        // Some gateways send their errors with status 200.
        let status =
            if status == 200 && !error.is_null() { error["code"].as_u64().unwrap_or(502) } else { status.into() };
        let said =
            [&error["message"], error, &parsed["message"], &parsed["detail"]].into_iter().find_map(Value::as_str);
        let cause = format!("HTTP {status}: {}", excerpt(self.keyless(said.unwrap_or(&body)).trim(), 300));
        let is_out_of_credit =
            ["insufficient_quota", "credit balance", "billing_hard_limit"].iter().any(|sign| body.contains(sign));
        let wait_ms = retry_after.and_then(|text| wait_ms(&text, self.now_ms));
        Outcome::Stop(match status {
            _ if status == 402 || is_out_of_credit => {
                bad_input!("credit-exhausted", endpoint = endpoint, cause = cause)
            }
            401 | 403 => bad_input!(
                "key-refused",
                endpoint = endpoint,
                cause = cause,
                sent = if self.key.is_some() { "yes" } else { "no" }
            ),
            408 | 429 | 500.. => match wait_ms.filter(|wait| *wait > LONGEST_WAIT_MS) {
                Some(wait) => {
                    bad_input!("wait-too-long", endpoint = endpoint, minutes = (wait / 60_000) as u64, cause = cause)
                }
                None => return Outcome::Retry { cause, wait_ms, is_rate_limit: status == 429 },
            },
            ..=399 | 404 | 405 => bad_input!("not-a-chat-endpoint", endpoint = endpoint, cause = cause),
            _ => return Outcome::Rejected(cause),
        })
    }

    /// Servers quote a wrong key back, and some JSON writers escape its slashes.
    fn keyless(&self, text: &str) -> String {
        self.key.map_or_else(
            || text.to_owned(),
            |key| text.replace(key, "[key]").replace(&key.replace('/', "\\/"), "[key]"),
        )
    }
}

/// `Retry-After` is a number of seconds or a date.
fn wait_ms(header: &str, now_ms: i64) -> Option<i64> {
    let date = || jiff::fmt::rfc2822::DateTimeParser::new().parse_timestamp(header.trim()).ok();
    let seconds = header.trim().parse::<f64>().ok().map(|seconds| (seconds * 1000.0) as i64);
    seconds.or_else(|| Some(date()?.as_millisecond() - now_ms)).map(|wait| wait.max(0))
}

#[test]
fn retry_after_is_read_as_seconds_or_a_date() {
    let waits = ["2", "0.5", "Thu, 01 Jan 1970 00:00:07 GMT", "soon"].map(|header| wait_ms(header, 1000));
    assert_eq!(waits, [Some(2000), Some(500), Some(6000), None]);
}
