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
    fn omission(&self, rule: &Rule, case: &str, was_opened: bool) -> Option<Omission> {
        let cutoff = self.cutoff_of(case);
        if let Ok(Some(start)) = rule.wording.starts_at()
            && start > cutoff
        {
            return Some(Omission::NotYetApplying);
        }
        if rule.digest.quoted_at >= Some(cutoff) {
            return Some(Omission::QuotesLater);
        }
        if was_opened && rule.origin != SEED {
            return None;
        }

        let evidence = &rule.wording.evidence;
        if evidence.iter().any(|cited| self.cutoff_of(cited) >= cutoff) {
            return Some(Omission::LaterEvidence);
        }
        if self.protocol.prequential && !self.was_available(rule, cutoff) {
            return Some(Omission::Unavailable);
        }
        None
    }

    pub(super) fn snapshot(&self, version: &Version, case: &str) -> Snapshot {
        let was_opened = self.is_revealed(case);
        version
            .rules
            .iter()
            .map(|rule| (rule.clone(), self.omission(rule, case, was_opened)))
            .collect()
    }

    /// Refused where a run of the version on the case would be.
    pub(super) fn check_snapshot(&self, version: &Version, case: &str) -> Result<()> {
        let snapshot = self.snapshot(version, case);
        if snapshot.iter().all(|(_, omission)| omission.is_some()) {
            return Err(refused!(
                "lab-seed-blocked",
                case = case,
                version = version.name
            ));
        }
        Ok(())
    }

    /// Whether a rule was written without sight of the case or of anything later, from evidence
    /// that the lab had.
    pub fn is_clean(&self, rule: &Rule, case: &str) -> bool {
        let cutoff = self.cutoff_of(case);
        rule.seen_until < Some(cutoff) && self.was_available(rule, cutoff)
    }

    fn was_available(&self, rule: &Rule, cutoff: i64) -> bool {
        rule.wording.evidence.iter().all(|case| {
            self.available_at(self.scene_of(case))
                .is_some_and(|at| at < cutoff)
        })
    }
}
