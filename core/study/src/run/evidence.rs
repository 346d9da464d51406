//! The evidence class, and the count of earlier attempts.

use std::collections::BTreeSet;

use sealbook_import::{CaseRow, CaseTable};
use sealbook_ledger::Hash;
use sealbook_ledger::versions::RulesVersion;

use super::analysis::Evidence;
use super::{Imported, Made, OutputStatus, Run, RunState};

/// A run's evidence class. `runs` are all the study's runs, `run` among them.
pub fn class(run: &Run, runs: &[Run]) -> Evidence {
    if let Some(evidence) = run.protocol.evidence() {
        return evidence;
    }
    let is_rated = run
        .plan
        .metrics
        .iter()
        .any(|metric| metric.primary && metric.scorer.asks_a_question());
    let is_fresh = outputs_follow_freeze(run)
        && imported_primary_scores(run).all(|score| score.made == Some(Made::AfterFreeze));
    if (!is_rated && !is_fresh) || has_changed_primary_scorer(run) {
        Evidence::Exploratory
    } else if had_been_shown(run, runs) {
        Evidence::TrainingFit
    } else if !is_fresh {
        Evidence::PreregisteredRating
    } else if run.versions.rules >= RulesVersion::V2 && rests_on_a_statement(run) {
        Evidence::Declared
    } else {
        Evidence::Preregistered
    }
}

/// Whether only the researcher can say when some output or primary score was made.
/// A protocol that states the class answers for its outputs itself.
pub fn rests_on_a_statement(run: &Run) -> bool {
    let is_imported = |cell| run.has_imported_output(cell);
    run.protocol.evidence().is_none()
        && (run.outputs.keys().any(is_imported) || imported_primary_scores(run).next().is_some())
}

/// Its author may have seen outputs or labels by then.
fn has_changed_primary_scorer(run: &Run) -> bool {
    let mut metrics = run.plan.metrics.iter();
    metrics.any(|metric| metric.primary && run.code.changed_scorers.contains(&metric.name))
}

fn imported_primary_scores(run: &Run) -> impl Iterator<Item = &Imported> {
    let primary = run.plan.metrics.iter().filter(|metric| metric.primary);
    primary
        .filter_map(|metric| run.imported.get(&metric.name))
        .flat_map(|cells| cells.values())
}

/// Whether every usable output was made after the freeze, or is stated to be.
pub fn outputs_follow_freeze(run: &Run) -> bool {
    let mut outputs = run
        .outputs
        .values()
        .filter(|output| output.status == OutputStatus::Ok);
    run.has_no_outputs || outputs.all(|output| output.made == Some(Made::AfterFreeze))
}

/// The number of the study's runs that were frozen earlier on some of this run's cases.
pub fn earlier_attempts(run: &Run, runs: &[Run]) -> usize {
    let cases = contents(run);
    let frozen_at = entered(run, RunState::Frozen);
    runs.iter()
        .filter(|other| entered(other, RunState::Frozen) < frozen_at)
        .filter(|other| !contents(other).is_disjoint(&cases))
        .count()
}

/// Whether another run showed a label or a score of these cases while this one's outputs could
/// still change.
fn had_been_shown(run: &Run, runs: &[Run]) -> bool {
    let cases = contents(run);
    let sealed_at = entered(run, RunState::Sealed);
    for other in runs {
        if entered(other, RunState::Revealed) < sealed_at && has_label_for_any(other, &cases) {
            return true;
        }
        if entered(other, RunState::Evaluated) < sealed_at && !contents(other).is_disjoint(&cases) {
            return true;
        }
    }
    false
}

fn has_label_for_any(run: &Run, cases: &BTreeSet<Hash>) -> bool {
    run.cases()
        .filter(|(_, row)| run.labels.contains_key(&row.case))
        .any(|(table, row)| cases.contains(&content(table, row)))
}

/// The position of the event with which a run entered a state. If it never did, that is later than
/// any event.
fn entered(run: &Run, state: RunState) -> usize {
    run.milestone(state)
        .map_or(usize::MAX, |milestone| milestone.seq)
}

/// The [`content`] of each case in a run's sample.
pub(crate) fn contents(run: &Run) -> BTreeSet<Hash> {
    // Their texts may still be in the vault.
    if run.protocol.seals_cases() {
        return run.roster.keys().map(Hash::of).collect();
    }
    run.cases()
        .filter(|(_, row)| run.roster.contains_key(&row.case))
        .map(|(table, row)| content(table, row))
        .collect()
}

/// What a case asks, whatever its id, letter case or spacing.
pub fn content(table: &CaseTable, row: &CaseRow) -> Hash {
    let texts = match table.field(row, "input") {
        Some(input) if !input.trim().is_empty() => vec![input],
        _ if row.fields.is_empty() => vec![row.case.as_str()],
        _ => row.fields.values().map(String::as_str).collect(),
    };
    let words: Vec<&str> = texts.into_iter().flat_map(str::split_whitespace).collect();
    Hash::of(words.join(" ").to_lowercase())
}
