//! The rules as of one case: which stand in its request, which are left out, and whether the case
//! is clean.

use std::sync::Arc;

use sealbook_ledger::{Result, choices, refused};

use super::Lab;
use super::rule::{Rule, SEED, Version};

choices! {
    /// Why a snapshot leaves a rule out.
    pub enum Omission { NotYetApplying, QuotesLater, LaterEvidence, Unavailable }
}

/// Every rule of a version, with the reason if it is left out.
pub(super) type Snapshot = Vec<(Arc<Rule>, Option<Omission>)>;

impl Lab {
    /// On a case that was opened before, an edit stands with its sight of later cases, and the run
    /// is a training fit.
    pub(super) fn omission(&self, rule: &Rule, case: &str, was_opened: bool) -> Option<Omission> {
        let cutoff = self.place(case).1;
        let mut evidence = rule.wording.evidence.iter().map(|own| self.place(own));
        match () {
            () if rule
                .wording
                .starts_at()
                .is_ok_and(|start| start > Some(cutoff)) =>
            {
                Some(Omission::NotYetApplying)
            }
            () if rule.digest.quoted_at >= Some(cutoff) => Some(Omission::QuotesLater),
            () if was_opened && rule.origin != SEED => None,
            () if evidence.any(|(_, at)| at >= cutoff) => Some(Omission::LaterEvidence),
            () => (self.protocol.prequential && !self.was_available(rule, cutoff))
                .then_some(Omission::Unavailable),
        }
    }

    pub(super) fn snapshot(&self, version: &Version, case: &str) -> Snapshot {
        let was_opened = self.revealed_spot(case).is_some();
        version
            .rules
            .iter()
            .map(|rule| (rule.clone(), self.omission(rule, case, was_opened)))
            .collect()
    }

    /// Refused where a run of the version on the case would be.
    pub(super) fn check_snapshot(&self, version: &Version, case: &str) -> Result<()> {
        match self
            .snapshot(version, case)
            .iter()
            .any(|(_, omission)| omission.is_none())
        {
            true => Ok(()),
            false => Err(refused!(
                "lab-seed-blocked",
                case = case,
                version = version.name
            )),
        }
    }

    /// Whether a rule was written without sight of the case or of anything later, from evidence
    /// that the lab had.
    pub fn is_clean(&self, rule: &Rule, case: &str) -> bool {
        let cutoff = self.place(case).1;
        rule.seen_until < Some(cutoff) && self.was_available(rule, cutoff)
    }

    fn was_available(&self, rule: &Rule, cutoff: i64) -> bool {
        rule.wording.evidence.iter().all(|case| {
            self.available_at(self.place(case).0)
                .is_some_and(|at| at < cutoff)
        })
    }
}
