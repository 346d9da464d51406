//! The principal investigator's overrides in words, and the policy that they may change.

use sealbook_ledger::stand_in;
use sealbook_messages::tr;
use sealbook_study::research::{Override, OverrideChange, Policy, StudyRecords};

use super::risk_in_words;
use crate::wording::Named;
use crate::wording::number::short_time;

pub(super) fn named_overrides(records: StudyRecords<'_>) -> Vec<String> {
    let overrides = overrides_by_name(records);
    overrides
        .iter()
        .map(|(seq, named)| override_in_words(records, *seq, named, &named.by))
        .collect()
}

pub(super) fn anonymous_overrides(records: StudyRecords<'_>, shows_reasons: bool) -> Vec<String> {
    let mut statements = Vec::new();
    for (seq, mut overruling) in records.research.overrides.clone() {
        if !shows_reasons {
            overruling.why = stand_in();
        }
        statements.push(override_in_words(records, seq, &overruling, &overruling.by));
    }
    statements
}

/// With names in the place of pseudonyms, as far as they are at hand.
pub(super) fn overrides_by_name(records: StudyRecords<'_>) -> Vec<(usize, Override)> {
    let mut overrides = records.research.overrides.clone();
    for (_, named) in &mut overrides {
        named.by = records.research.name_of(&named.by);
        if let OverrideChange::Pi(person) = &mut named.change {
            *person = records.research.name_of(person);
        }
    }
    overrides
}

fn override_in_words(
    records: StudyRecords<'_>,
    seq: usize,
    overruling: &Override,
    by: &str,
) -> String {
    let change = change_in_words(&overruling.change);
    tr!(
        "override-in-words",
        by = by,
        at = short_time(&records.events[seq].at),
        version = overruling.policy_version.unwrap_or_default(),
        change = change,
        why = overruling.why
    )
}

pub(super) fn change_in_words(change: &OverrideChange) -> String {
    match change {
        OverrideChange::Gate { run, status } => {
            tr!("override-gate", run = run, status = status.name())
        }
        OverrideChange::Frame { mode, risk } => {
            tr!(
                "override-frame",
                mode = mode.name(),
                risk = risk_in_words(*risk)
            )
        }
        OverrideChange::Policy(policy) => tr!("override-policy", policy = policy_in_words(policy)),
        OverrideChange::Pi(person) => tr!("override-pi", name = person),
    }
}

pub(super) fn policy_in_words(policy: &Policy) -> String {
    let thresholds = tr!(
        "policy-in-words",
        agreement = policy.agreement_floor.to_string(),
        review = policy.review_floor,
        replacement = policy.replacement_floor.to_string(),
        days = policy.stale_days,
        uses = policy.case_uses
    );
    if policy.non_goals.trim().is_empty() {
        return thresholds;
    }
    format!(
        "{thresholds} {}",
        tr!("policy-non-goals", text = policy.non_goals)
    )
}
