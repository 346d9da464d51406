//! Telling a program that is broken from one that fails on some cases.
//!
//! Failures are held back until their program works again. A typo or an outage therefore records
//! nothing, and the same calls are made on the next attempt.

use std::collections::BTreeMap;

use sealbook_ledger::{Problem, bad_input};
use sealbook_messages::code;

use super::{CodeOwner, CodeResult};
use crate::fragments;
use crate::run::Run;

/// This many failures in a row point at the program, and not at its cases.
const STREAK: usize = 10;

/// The failures of each program since it last worked. Calls count in the order of their start, since
/// a crash often returns sooner than an answer does.
pub(super) struct FailureStreaks {
    /// The id of the last call that worked, or 0 for one of an earlier job.
    last_worked: BTreeMap<CodeOwner, u64>,
    /// By the call's id.
    held: BTreeMap<CodeOwner, BTreeMap<u64, CodeResult>>,
}

impl FailureStreaks {
    pub fn new(run: &Run) -> Self {
        let mut last_worked = BTreeMap::new();
        for program in run.plan.programs() {
            let calls = run.code.calls_of(&program.owner);
            if calls.iter().any(|(_, failure)| failure.is_none()) {
                last_worked.insert(program.owner, 0);
            }
        }
        Self {
            last_worked,
            held: BTreeMap::new(),
        }
    }

    /// Holds a failure back, or gives it up if a later call has worked already.
    pub fn hold(&mut self, id: u64, failure: CodeResult) -> Option<CodeResult> {
        if self.last_worked.get(&failure.owner) > Some(&id) {
            return Some(failure);
        }
        let streak = self.held.entry(failure.owner.clone()).or_default();
        streak.insert(id, failure);
        None
    }

    /// Notes that a call has worked, and gives up its program's failures before it.
    pub fn end(&mut self, id: u64, owner: &CodeOwner) -> Vec<CodeResult> {
        let last_worked = self.last_worked.entry(owner.clone()).or_default();
        *last_worked = id.max(*last_worked);
        let Some(streak) = self.held.get_mut(owner) else {
            return vec![];
        };
        let later = streak.split_off(&id);
        std::mem::replace(streak, later).into_values().collect()
    }

    /// Whether some streak is so long that no call should start until those that are out return.
    pub fn is_long(&self) -> bool {
        self.held.values().any(|streak| streak.len() >= STREAK)
    }

    /// Once no call is out or to come: the last failures, unless they point at a program.
    pub fn finish(&mut self, run: &Run) -> Result<Vec<CodeResult>, Problem> {
        let is_long = self.is_long();
        let mut failures = Vec::new();
        for (owner, streak) in std::mem::take(&mut self.held) {
            let streak: Vec<CodeResult> = streak.into_values().collect();
            let has_never_worked = !is_long && !self.last_worked.contains_key(&owner);
            if streak.len() >= STREAK || has_never_worked {
                return Err(keeps_failing(run, &streak));
            }
            failures.extend(streak);
        }
        Ok(failures)
    }
}

fn keeps_failing(run: &Run, streak: &[CodeResult]) -> Problem {
    let last = streak.last().expect("a streak has a failure");
    let failure = last.value.failure().expect("a streak has only failures");
    let mut cause = fragments::code_failure(&code(&failure));
    if let Some(detail) = &last.detail {
        // A program's text must not steer the terminal that shows it.
        let is_shown = |letter: &char| *letter == '\n' || !letter.is_control();
        cause += "\n";
        cause.extend(detail.chars().filter(is_shown));
    }
    let stage = match last.owner {
        CodeOwner::Condition(_) => code(&run.state),
        CodeOwner::Metric(_) => "scorer".to_owned(),
    };
    bad_input!(
        "code-keeps-failing",
        place = last.owner.place(),
        count = streak.len(),
        case = run.own_id(&last.cell.case),
        cause = cause,
        stage = stage
    )
}
