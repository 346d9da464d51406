//! What the ending of a call means: a result to record, another attempt, or the end of the job.

use sealbook_import::content::{Content, Returned};
use sealbook_ledger::{MediaFiles, Problem, Result, bad_input, limits};
use sealbook_messages::excerpt;
use serde_json::Value;

use super::secrets::Secrets;
use super::{
    CodeEnding, CodeFailure, CodeOwner, CodeValue, Program, ProgramKind, REPLY_BYTES, cannot_start,
};
use crate::run::Run;
use crate::run::plan::Metric;

/// The most that is kept of an error's text or a scorer's reason.
const DETAIL_CHARS: usize = 2000;
const LONGEST_WAIT_MS: i64 = 600_000;

/// A reply's value, with an error's text or a scorer's reason.
pub(super) type JudgedReply = (CodeValue, Option<String>);

/// What one attempt calls for.
pub(super) enum CodeOutcome {
    Keep(JudgedReply),
    /// Try again after at least this wait. `otherwise` holds once the attempts are used up.
    Retry {
        cause: String,
        wait_ms: i64,
        otherwise: Box<CodeOutcome>,
    },
    /// The fault is not the output's, so nothing is recorded.
    Stop(Problem),
    /// The cell stays open.
    Drop,
}

/// Reads the replies of one program.
pub(super) struct ReplyReader<'a> {
    pub run: &'a Run,
    pub program: Program<'a>,
    pub secrets: &'a Secrets,
}

impl ReplyReader<'_> {
    pub fn read(&self, ending: CodeEnding) -> CodeOutcome {
        match ending {
            CodeEnding::Replied(bytes) => CodeOutcome::Keep(self.read_bytes(bytes)),
            CodeEnding::Responded {
                status,
                retry_after,
                body,
            } => self.read_response(status, retry_after.as_deref(), body),
            CodeEnding::Crashed(text) => CodeOutcome::Keep(self.failed(CodeFailure::Crashed, text)),
            CodeEnding::TimedOut => {
                CodeOutcome::Keep((CodeValue::Failed(CodeFailure::TimedOut), None))
            }
            CodeEnding::Unusable(text) => {
                CodeOutcome::Keep(self.failed(CodeFailure::Unreadable, text))
            }
            CodeEnding::CannotStart(cause) => {
                let cause = self.secrets.struck_from(cause);
                CodeOutcome::Stop(cannot_start(self.name(), &cause))
            }
            CodeEnding::Unreachable(cause) => self.retry_or_stop(cause, 0),
            CodeEnding::Lost(cause) => CodeOutcome::Retry {
                cause: self.in_a_line(cause.clone()),
                wait_ms: 0,
                otherwise: Box::new(CodeOutcome::Keep(self.failed(CodeFailure::Crashed, cause))),
            },
            CodeEnding::Cancelled => CodeOutcome::Drop,
        }
    }

    fn read_response(&self, status: u16, retry_after: Option<&str>, body: Vec<u8>) -> CodeOutcome {
        if (200..300).contains(&status) {
            return CodeOutcome::Keep(self.read_bytes(body));
        }
        let said = self
            .secrets
            .struck_from(String::from_utf8_lossy(&body).into_owned());
        let cause = format!("HTTP {status}: {}", excerpt(said.trim(), 500));
        let seconds = retry_after.and_then(|header| header.trim().parse::<f64>().ok());
        let wait_ms = (seconds.unwrap_or(0.0) * 1000.0) as i64;
        match status {
            401 => CodeOutcome::Stop(bad_input!(
                "service-refuses",
                url = self.name(),
                cause = cause
            )),
            429 | 503 => self.retry_or_stop(cause, wait_ms),
            // A gateway says these of a system that died or hung, and of its own hiccups too.
            502 | 504 => CodeOutcome::Retry {
                cause: cause.clone(),
                wait_ms: 0,
                otherwise: Box::new(CodeOutcome::Keep(
                    self.failed(CodeFailure::HttpError, cause),
                )),
            },
            _ => CodeOutcome::Keep(self.failed(CodeFailure::HttpError, cause)),
        }
    }

    /// For a service that is down or busy, which says nothing about any case.
    fn retry_or_stop(&self, cause: String, wait_ms: i64) -> CodeOutcome {
        let cause = self.in_a_line(cause);
        let stop = CodeOutcome::Stop(bad_input!(
            "service-unavailable",
            url = self.name(),
            cause = cause
        ));
        if wait_ms > LONGEST_WAIT_MS {
            return stop;
        }
        CodeOutcome::Retry {
            cause,
            wait_ms,
            otherwise: Box::new(stop),
        }
    }

    fn read_bytes(&self, bytes: Vec<u8>) -> JudgedReply {
        if bytes.len() >= REPLY_BYTES {
            return (CodeValue::Failed(CodeFailure::TooLong), None);
        }
        let Ok(text) = String::from_utf8(bytes) else {
            return (CodeValue::Failed(CodeFailure::NotText), None);
        };
        let text = text.trim_start_matches('\u{feff}');
        if text.trim().is_empty() {
            return (CodeValue::Failed(CodeFailure::Empty), None);
        }
        match &self.program.owner {
            CodeOwner::Condition(_) => self.read_output(text),
            CodeOwner::Metric(name) => {
                let mut metrics = self.run.plan.metrics.iter();
                let metric = metrics.find(|metric| metric.name == *name);
                self.read_score(metric.expect("a metric of the plan"), text)
            }
        }
    }

    fn read_output(&self, reply: &str) -> JudgedReply {
        let output = match self.program.kind {
            ProgramKind::Command(_) => Some(reply.trim_end_matches(['\r', '\n']).to_owned()),
            ProgramKind::Function(_) => Some(reply.to_owned()),
            ProgramKind::Service(service) => service.output_in(reply),
        };
        let Some(output) = output else {
            return self.failed(CodeFailure::Unreadable, reply.to_owned());
        };
        match self.read_content(&self.secrets.struck_from(output)) {
            Ok(value) => (value, None),
            Err(problem) => self.failed(CodeFailure::Unreadable, problem.message),
        }
    }

    fn read_content(&self, output: &str) -> Result<CodeValue> {
        let mut media = MediaFiles::default();
        // A system never sees a reference, so one in its output could only name a stranger's media.
        let text = sealbook_media::without_references(output);
        let text = sealbook_import::media::take_embedded(&text, &mut media)?;
        if text.len() > limits::TEXT_BYTES {
            return Ok(CodeValue::Failed(CodeFailure::TooLong));
        }
        let content = Content::of_returned(Returned::Printed(&text))?;
        let is_blank = matches!(&content, Content::Text(text) if text.trim().is_empty());
        if is_blank || self.run.lacks_answer(&content) {
            return Ok(CodeValue::Failed(CodeFailure::Empty));
        }
        Ok(CodeValue::Output { content, media })
    }

    fn read_score(&self, metric: &Metric, reply: &str) -> JudgedReply {
        let Some((score, reason)) = score_in(reply.trim()) else {
            return self.failed(CodeFailure::Unreadable, reply.to_owned());
        };
        match score {
            Some(value) if !value.is_finite() => {
                self.failed(CodeFailure::NotFinite, reply.to_owned())
            }
            Some(value) if !metric.allows(value) => {
                self.failed(CodeFailure::OutOfRange, reply.to_owned())
            }
            // Adding 0 turns −0 into 0, as the ledger would.
            _ => (
                CodeValue::Score(score.map(|value| value + 0.0)),
                reason.and_then(|reason| self.detail(reason)),
            ),
        }
    }

    fn failed(&self, failure: CodeFailure, text: String) -> JudgedReply {
        (CodeValue::Failed(failure), self.detail(text))
    }

    /// A long text keeps its start and its end, where a traceback has its error.
    fn detail(&self, text: String) -> Option<String> {
        let text = self.secrets.struck_from(text);
        let letters: Vec<char> = text.trim().chars().collect();
        if letters.len() <= DETAIL_CHARS {
            return (!letters.is_empty()).then(|| String::from_iter(letters));
        }
        let start = &letters[..DETAIL_CHARS / 4];
        let end = &letters[letters.len() - DETAIL_CHARS * 3 / 4..];
        Some(start.iter().chain(&['…']).chain(end).collect())
    }

    fn in_a_line(&self, text: String) -> String {
        excerpt(&self.secrets.struck_from(text), 300)
    }

    /// What a message calls the program.
    fn name(&self) -> &str {
        match self.program.kind {
            ProgramKind::Command(words) => &words[0],
            ProgramKind::Function(name) => name,
            ProgramKind::Service(service) => service.origin(),
        }
    }
}

/// A scorer's score and its reason. `None` if the reply is no score.
fn score_in(reply: &str) -> Option<(Option<f64>, Option<String>)> {
    if let Some(score) = bare_score(reply) {
        return Some((score, None));
    }
    let object: Value = serde_json::from_str(reply).ok()?;
    let score = bare_score(&object.get("score")?.to_string())?;
    let reason = object["reason"].as_str().map(str::to_owned);
    Some((score, reason))
}

/// As JSON writes it, or as Python prints it.
fn bare_score(text: &str) -> Option<Option<f64>> {
    match text {
        "true" | "True" => Some(Some(1.0)),
        "false" | "False" => Some(Some(0.0)),
        "null" | "None" => Some(None),
        _ => text.parse().ok().map(Some),
    }
}
