//! Whoever watches a run: the terminal, or a program that has functions of its own.

use std::sync::mpsc::Sender;
use std::time::Duration;

use sealbook_ledger::Hash;
use sealbook_study::run::code::{CodeCall, CodeEnding, CodeReturn};
use sealbook_study::run::model::JobStatus;

/// Hears how a run goes, may stop it, and calls the plan's functions. Every method is called on the
/// thread that started the run.
pub trait Supervisor {
    /// Called as each step begins, and at least ten times a second while calls are out. `step` is
    /// in the user's language.
    fn tick(&mut self, step: &str, status: &JobStatus) -> Flow;

    /// Something that a step has to tell the user.
    fn note(&mut self, text: &str);

    /// The hash of the present source of the plan's function of this name, or `None` if there is no
    /// such function here.
    fn function_hash(&mut self, _name: &str) -> Option<Hash> {
        None
    }

    /// Starts a call of a function that has a hash, and holds it to the call's timeout. The reply
    /// may be sent at once, or later from any thread.
    fn start_function(&mut self, _name: &str, _call: &CodeCall, _reply: FunctionReply) {}
}

/// Whether a run goes on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Flow {
    /// It does.
    Continue,
    /// What has come in is stored, commands are killed, and no open call counts as a failure.
    Stop,
}

/// The way back for one call. Dropping it unsent leaves the call to be made another time.
pub struct FunctionReply {
    id: u64,
    /// `None` once the reply is sent.
    returns: Option<Sender<CodeReturn>>,
}

impl FunctionReply {
    pub(super) fn new(id: u64, returns: Sender<CodeReturn>) -> Self {
        Self {
            id,
            returns: Some(returns),
        }
    }

    /// Says how the call ended, and how long it ran.
    pub fn send(mut self, ending: CodeEnding, took: Duration) {
        self.send_once(ending, took);
    }

    fn send_once(&mut self, ending: CodeEnding, took: Duration) {
        let Some(returns) = self.returns.take() else {
            return;
        };
        // Nobody listens once the run has stopped.
        _ = returns.send(CodeReturn {
            id: self.id,
            ending,
            latency_ms: u32::try_from(took.as_millis()).unwrap_or(u32::MAX),
        });
    }
}

impl Drop for FunctionReply {
    fn drop(&mut self) {
        self.send_once(CodeEnding::Cancelled, Duration::ZERO);
    }
}
