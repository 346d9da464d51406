//! What follows from a step that makes or moves runs by rule.

use serde::Serialize;
use serde_json::Value;

use super::{Run, RunState, Scope};

/// What a step works out for itself. It is worked out again whenever the study is read.
#[derive(Debug, Default)]
pub struct Derived {
    /// The latest run as the step makes or changes it, and the state that it enters.
    pub run: Option<(Run, RunState)>,
    /// What is recorded with the step. It does not depend on any private text.
    pub outcome: Value,
}

impl Derived {
    pub(crate) fn record(&mut self, outcome: &impl Serialize) {
        self.outcome = serde_json::to_value(outcome).expect("plain data");
    }

    pub(crate) fn move_run(&mut self, run: Run, state: RunState) {
        self.run = Some((run, state));
    }

    /// What the step's event belongs to.
    pub(crate) fn scope(&self) -> Scope {
        match &self.run {
            Some((run, _)) => Scope::Run(run.id),
            None => Scope::Study,
        }
    }
}
