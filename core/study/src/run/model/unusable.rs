//! Stopping a job whose first replies are all unusable, before the rest are paid for.

use std::collections::BTreeSet;

use sealbook_ledger::{Problem, bad_input};
use sealbook_messages::{code, tr};

use super::{CallSubject, Caller, Flaw, ReplyReading, Work};
use crate::run::Run;

const REPLIES: usize = 8;
/// One hard case can defeat every condition.
const CASES: usize = 4;

pub(super) struct FirstReplies {
    has_usable: bool,
    /// An earlier job got this far, so the user has chosen to go on.
    was_told: bool,
    cases_needed: usize,
    cases: BTreeSet<String>,
    flaws: Vec<Flaw>,
}

impl FirstReplies {
    pub fn new(run: &Run, work: Work) -> Self {
        Self {
            has_usable: run.calls_for(work).any(|call| call.reading.flaw.is_none()),
            was_told: run.calls_for(work).count() >= REPLIES,
            cases_needed: CASES.min(run.roster.len()),
            cases: BTreeSet::new(),
            flaws: vec![],
        }
    }

    /// Gives the reason to stop, once there is one.
    pub fn add(
        &mut self,
        subject: &CallSubject,
        caller: &Caller,
        reading: &ReplyReading,
    ) -> Option<Problem> {
        self.has_usable |= reading.flaw.is_none();
        let flaw = reading.flaw.filter(|_| !self.has_usable)?;
        self.flaws.push(flaw);
        self.cases.insert(subject.case().to_owned());
        let count = self.flaws.len();
        if count < REPLIES || self.cases.len() < self.cases_needed {
            return None;
        }
        // Refusals may be the very thing that is measured. Replies that are all cut off never are.
        if self.flaws.iter().all(|flaw| *flaw == Flaw::CutOff) {
            let work = code(&subject.work());
            return Some(bad_input!(
                "replies-cut-off",
                count = count,
                tokens = caller.output_budget(),
                work = work
            ));
        }
        let kinds: BTreeSet<String> = self
            .flaws
            .iter()
            .map(|flaw| tr!("flaw", flaw = code(flaw)))
            .collect();
        let kinds = Vec::from_iter(kinds).join(", ");
        (!self.was_told).then(|| bad_input!("replies-unusable", count = count, flaws = kinds))
    }
}

impl Run {
    /// A loop must not spend a cycle or a held-out slice on a server that is broken.
    pub fn why_not_unattended(&self) -> Option<String> {
        let cause = self
            .unusable_in_words()
            .filter(|_| self.is_broken() && self.open_work().is_none())?;
        Some(tr!("loop-self-broken", run = self.id, cause = cause))
    }

    /// Pooled over the conditions, since the self has no results yet.
    pub fn unusable_in_words(self: &Run) -> Option<String> {
        let unusable = self.unusable_calls();
        let work = unusable.first()?.subject.work();
        let total = self.calls_for(work).count();
        let flaws = Run::flaws_in_words(&unusable);
        Some(tr!(
            "unusable-replies",
            count = unusable.len(),
            total = total,
            work = code(&work),
            flaws = flaws
        ))
    }
}
