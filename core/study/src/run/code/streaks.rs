//! Telling a program that is broken from one that fails on some cases.
//!
//! Failures are held back until their program works again. A typo or an outage therefore records
//! nothing, and the same calls are made on the next attempt.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_ledger::{Problem, bad_input};
use sealbook_messages::code;

use super::{CodeOwner, CodeResult};
use crate::fragments;
use crate::run::Run;

/// This many failures in a row point at the program, and not at its cases.
const STREAK: usize = 10;

/// The failures of each program since it last worked.
pub(super) struct FailureStreaks {
    has_worked: BTreeSet<CodeOwner>,
    held: BTreeMap<CodeOwner, Vec<CodeResult>>,
}

impl FailureStreaks {
    pub fn new(run: &Run) -> Self {
        let mut has_worked = BTreeSet::new();
        for program in run.plan.programs() {
            let calls = run.code.calls_of(&program.owner);
            if calls.iter().any(|(_, failure)| failure.is_none()) {
                has_worked.insert(program.owner);
            }
        }
        Self {
            has_worked,
            held: BTreeMap::new(),
        }
    }

    /// Holds a failure back, and gives the reason to stop once there is one.
    pub fn hold(&mut self, run: &Run, failure: CodeResult) -> Option<Problem> {
        let streak = self.held.entry(failure.owner.clone()).or_default();
        streak.push(failure);
        (streak.len() >= STREAK).then(|| keeps_failing(run, streak))
    }

    /// Notes that a program has worked, and gives up the failures that it had before.
    pub fn end(&mut self, owner: &CodeOwner) -> Vec<CodeResult> {
        if !self.has_worked.contains(owner) {
            self.has_worked.insert(owner.clone());
        }
        self.held.remove(owner).unwrap_or_default()
    }

    /// Once every call is made: the last failures, unless some program has never worked.
    pub fn finish(&mut self, run: &Run) -> Result<Vec<CodeResult>, Problem> {
        let held = std::mem::take(&mut self.held);
        for (owner, streak) in &held {
            if !self.has_worked.contains(owner) {
                return Err(keeps_failing(run, streak));
            }
        }
        Ok(held.into_values().flatten().collect())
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
