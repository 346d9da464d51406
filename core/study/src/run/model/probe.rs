//! Trying a model before anything that names it is frozen: one short call, which holds nothing of
//! the study.

use sealbook_ledger::versions::Versions;
use sealbook_ledger::{Problem, bad_input, refused};
use serde::{Deserialize, Serialize};

use super::api::Prompt;
use super::response::{CallAttempt, CallOutcome};
use super::sent::SentMessage;
use super::{CallSubject, Caller, Fault, HttpRequest, JobOptions, Response};
use crate::run::Cell;

const QUESTION: &str = "Reply with OK.";
const OUTPUT_BUDGET: u32 = 16;
const LONGEST_WAIT_SECONDS: f64 = 20.0;
/// Extra fields that a service refuses in a request without tools, as this one is.
const TOOL_SETTINGS: [&str; 2] = ["tool_choice", "parallel_tool_calls"];

/// The host sends [`ModelProbe::request`], and hands the result to [`ModelProbe::settle`].
pub struct ModelProbe {
    /// The call to make.
    pub request: HttpRequest,
    caller: Caller,
    key: Option<String>,
}

/// What came of trying a model.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Tried {
    /// It replied.
    Answered,
    /// The server says that the address, the model's name or a setting is wrong.
    Wrong(Problem),
    /// Nothing was learnt, as when the server is not up yet or wants a key.
    Unknown(Problem),
}

impl ModelProbe {
    /// Refused for an address that the user has not confirmed.
    pub fn new(planned: &Caller, options: &JobOptions) -> sealbook_ledger::Result<Self> {
        options.check(std::slice::from_ref(planned))?;
        let key = options.key(planned);
        let caller = Caller {
            endpoint: options.addresses[&planned.endpoint].clone(),
            schema: None,
            max_tokens: Some(OUTPUT_BUDGET),
            timeout_seconds: planned.timeout_seconds.min(LONGEST_WAIT_SECONDS),
            ..planned.clone()
        };
        let question = Prompt::of(vec![SentMessage::user_text(QUESTION.to_owned())]);
        let mut body = caller.request(question, 1, Versions::CURRENT.rules);
        if let Some(fields) = body.as_object_mut()
            && !fields.contains_key("tools")
        {
            fields.retain(|name, _| !TOOL_SETTINGS.contains(&name.as_str()));
        }
        // It belongs to no job, and so is for no cell of a run.
        let subject = CallSubject::Output(Cell::first("", ""));
        let request = HttpRequest::new(
            subject,
            caller.clone(),
            &caller.endpoint,
            key,
            body.to_string(),
        );
        Ok(Self {
            request,
            caller,
            key: key.map(str::to_owned),
        })
    }

    /// What the request's result says of the model.
    pub fn settle(&self, result: Result<Response, Fault>) -> Tried {
        let attempt = CallAttempt {
            caller: &self.caller,
            rules: Versions::CURRENT.rules,
            endpoint: &self.caller.endpoint,
            key: self.key.as_deref(),
            has_replied: false,
            now_ms: 0,
        };
        match attempt.judge(result) {
            CallOutcome::Reply(_) => Tried::Answered,
            CallOutcome::Stop(problem)
                if ["not-a-chat-endpoint", "setting-refused"].contains(&problem.code.as_str()) =>
            {
                self.wrong(&problem.message)
            }
            CallOutcome::Rejected(cause) if names_unknown_model(&cause) => self.wrong(&cause),
            CallOutcome::Stop(problem) => Tried::unknown(&self.caller, &problem.message),
            CallOutcome::Retry { cause, .. }
            | CallOutcome::Rejected(cause)
            | CallOutcome::FormatRefused(cause) => Tried::unknown(&self.caller, &cause),
        }
    }

    fn wrong(&self, cause: &str) -> Tried {
        Tried::Wrong(bad_input!(
            "try-failed",
            model = self.caller.address().name(),
            cause = cause
        ))
    }
}

impl Tried {
    /// A try that showed nothing, for this cause.
    pub fn unknown(caller: &Caller, cause: &str) -> Self {
        Self::Unknown(refused!(
            "try-unknown",
            model = caller.address().name(),
            cause = cause
        ))
    }
}

/// Some services answer an unknown model with a 400, and only their words tell it from any other.
fn names_unknown_model(cause: &str) -> bool {
    let said = cause.to_lowercase();
    let signs = [
        "not found",
        "not exist",
        "invalid model",
        "unknown model",
        "not a valid model",
        "no such model",
    ];
    said.contains("model") && signs.iter().any(|sign| said.contains(sign))
}
