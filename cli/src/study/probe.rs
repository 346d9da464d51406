//! One small call to each model, so that a typo shows before it is frozen.

use sealbook_core::{Problem, Result};
use sealbook_study::run::model::{Caller, JobOptions, ModelProbe, Tried};

use super::transport::Transport;
use crate::terminal;

/// Refuses only what a server calls wrong.
pub fn try_models(callers: &[Caller], options: &JobOptions) -> Result<()> {
    let transport = Transport::new(1);
    let mut wrong = Vec::new();
    for caller in callers {
        let tried = match ModelProbe::new(caller, options) {
            Ok(probe) => probe.settle(transport.send(&probe.request)),
            Err(problem) => Tried::unknown(caller, &problem.message),
        };
        match tried {
            Tried::Answered => {}
            Tried::Wrong(problem) => wrong.push(problem),
            Tried::Unknown(problem) => terminal::note(&problem.message),
        }
    }
    Problem::unless_empty(wrong)
}
