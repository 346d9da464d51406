//! What passes between the core and a host that runs code.

use std::collections::BTreeMap;

use sealbook_ledger::{Problem, bad_input, limits};
use sealbook_messages::excerpt;
use serde::{Deserialize, Serialize};

use super::{CodeOwner, Reach};

/// What a host keeps of one reply. A reply of this length is too long, and so is one whose text is
/// past [`limits::TEXT_BYTES`] without its images and clips.
pub const REPLY_BYTES: usize = 8 * limits::TEXT_BYTES + 1;

/// The user's choices for running code. None of them is frozen.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct CodeOptions {
    /// What the user has agreed to run or call.
    pub confirmed: Vec<Reach>,
    /// The host's whole environment. It fills `${NAME}`, and the secrets in it are struck from
    /// whatever is recorded.
    pub environment: BTreeMap<String, String>,
    /// The most calls that are out at once. By default, [`Self::CONCURRENCY`].
    pub concurrency: Option<u32>,
    /// Record failures even where a program gives nothing else.
    pub accept_failures: bool,
    /// Record a change of the code as a deviation, where the rules allow that.
    pub accept_changed_code: bool,
}

impl CodeOptions {
    /// The concurrency, unless another is chosen.
    pub const CONCURRENCY: u32 = 4;
    /// The most that can be chosen. It leaves room for a cluster.
    pub const MOST_CONCURRENT: u32 = 4096;
}

/// Without the environment.
impl std::fmt::Debug for CodeOptions {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter
            .debug_struct("CodeOptions")
            .field("confirmed", &self.confirmed)
            .finish_non_exhaustive()
    }
}

/// One call, as the host is to make it.
#[derive(Clone)]
pub struct CodeCall {
    /// Its [`CodeReturn`] must have the same.
    pub id: u64,
    /// Its condition or metric.
    pub owner: CodeOwner,
    /// What to run or call.
    pub target: CodeTarget,
    /// One line of JSON, with no line break: a command's standard input, or a function's argument.
    pub input: String,
    /// How long the host waits for the whole reply.
    pub timeout_ms: u32,
}

/// What one call runs or calls.
#[derive(Clone)]
pub enum CodeTarget {
    /// A program's name and its arguments. No shell may read them.
    Command(Vec<String>),
    /// A Python function, by the plan's name for it.
    Function(String),
    /// An HTTP request.
    Service(ServiceRequest),
}

/// A request to a system's address. It may hold secrets. Redirects are not followed.
#[derive(Clone)]
pub struct ServiceRequest {
    /// In capitals.
    pub method: &'static str,
    /// Where it goes.
    pub url: String,
    /// Names and values, with the body's type among them.
    pub headers: Vec<(String, String)>,
    /// JSON, unless the method has no body.
    pub body: Option<String>,
}

/// What came of one call.
#[derive(Debug, Clone)]
pub struct CodeReturn {
    /// That of the call.
    pub id: u64,
    /// How it ended.
    pub ending: CodeEnding,
    /// The time from its start until then.
    pub latency_ms: u32,
}

/// How a call ended, as the host saw it.
#[derive(Debug, Clone)]
pub enum CodeEnding {
    /// The standard output of a command that succeeded, or a function's value.
    Replied(Vec<u8>),
    /// A service's response.
    Responded {
        /// The HTTP status.
        status: u16,
        /// The `Retry-After` header.
        retry_after: Option<String>,
        /// The body, as it came.
        body: Vec<u8>,
    },
    /// With the exit status and the end of the standard error, or the traceback.
    Crashed(String),
    /// Its time ran out.
    TimedOut,
    /// A function gave something that cannot be written down, for this cause.
    Unusable(String),
    /// It could not be started, for this cause, and no other call of it could be.
    CannotStart(String),
    /// No connection was made, for this cause.
    Unreachable(String),
    /// The connection broke or the worker died, for this cause.
    Lost(String),
    /// The user stopped it.
    Cancelled,
}

/// The problem of a program that cannot be started.
pub fn cannot_start(program: &str, cause: &str) -> Problem {
    bad_input!(
        "code-cannot-start",
        program = excerpt(program, 200),
        cause = excerpt(cause, 500)
    )
}
