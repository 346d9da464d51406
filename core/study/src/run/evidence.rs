//! The evidence class, and the count of earlier attempts.

use std::collections::BTreeSet;

use sealbook_ledger::Hash;
use sealbook_ledger::versions::RulesVersion;

use super::analysis::Evidence;
use super::model::CallSubject;
use super::{Imported, Made, OutputStatus, Run, RunState};

/// `runs` are all the study's runs, `run` among them.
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
    if !is_rated && !is_fresh {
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
    let is_imported = |cell| {
        run.has_usable_output(cell) && !run.calls.contains_key(&CallSubject::Output(cell.clone()))
    };
    run.protocol.evidence().is_none()
        && (run.outputs.keys().any(is_imported) || imported_primary_scores(run).next().is_some())
}

fn imported_primary_scores(run: &Run) -> impl Iterator<Item = &Imported> {
    let primary = run.plan.metrics.iter().filter(|metric| metric.primary);
    primary
        .filter_map(|metric| run.imported.get(&metric.name))
        .flat_map(|cells| cells.values())
}

pub fn outputs_follow_freeze(run: &Run) -> bool {
    let mut outputs = run
        .outputs
        .values()
        .filter(|output| output.status == OutputStatus::Ok);
    outputs.all(|output| output.made == Some(Made::AfterFreeze))
}

pub fn earlier_attempts(run: &Run, runs: &[Run]) -> usize {
    let own = contents(run);
    let frozen = entered(run, RunState::Frozen);
    runs.iter()
        .filter(|other| {
            entered(other, RunState::Frozen) < frozen && !contents(other).is_disjoint(&own)
        })
        .count()
}

/// Whether another run showed a label or a score of these cases while this one's outputs could
/// still change.
fn had_been_shown(run: &Run, runs: &[Run]) -> bool {
    let own = contents(run);
    let sealed = entered(run, RunState::Sealed);
    runs.iter().any(|other| {
        let mut shown_labels = other
            .cases()
            .filter(|(_, row)| other.labels.contains_key(&row.case));
        let showed_labels = entered(other, RunState::Revealed) < sealed
            && shown_labels.any(|(table, row)| own.contains(&content(table, row)));
        showed_labels
            || (entered(other, RunState::Evaluated) < sealed && !contents(other).is_disjoint(&own))
    })
}

fn entered(run: &Run, state: RunState) -> usize {
    run.milestone(state)
        .map_or(usize::MAX, |milestone| milestone.seq)
}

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
pub fn content(table: &sealbook_import::CaseTable, row: &sealbook_import::CaseRow) -> Hash {
    let texts = match table
        .field(row, "input")
        .filter(|input| !input.trim().is_empty())
    {
        Some(input) => vec![input],
        None => row.fields.values().map(String::as_str).collect(),
    };
    Hash::of(
        texts
            .into_iter()
            .flat_map(str::split_whitespace)
            .collect::<Vec<_>>()
            .join(" ")
            .to_lowercase(),
    )
}
