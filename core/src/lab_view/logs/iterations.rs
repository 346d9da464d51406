//! The logs that follow candidates: what each changed, and what became of it.

use sealbook_ledger::{Redact, Terms};
use sealbook_messages::code;
use sealbook_study::persona::iteration::{Candidate, Fate, Iteration};
use sealbook_study::persona::round::Round;
use sealbook_study::persona::rule::Version;
use sealbook_study::persona::selection::PARENT;
use sealbook_study::persona::{Lab, LabWithRuns, RunPurpose, SelectionAxis, Wording};
use serde_json::{Value, json};

use super::usage::{Usage, usage_of};
use super::{LogValue, known, known_or, log};
use crate::lab_view::rules::line_of_descent;
use crate::view::TextTable;

pub(super) fn prompt_changes(lab_runs: LabWithRuns<'_>, shows_texts: bool) -> TextTable {
    let versions = line_of_descent(lab_runs.lab);
    let rows = versions
        .windows(2)
        .map(|pair| prompt_change(lab_runs, pair[0], pair[1], shows_texts));
    let columns = "iteration parent child parent_hash child_hash rules operation diff evidence";
    log(columns, rows)
}

fn prompt_change(
    lab_runs: LabWithRuns<'_>,
    parent: &Version,
    child: &Version,
    shows_texts: bool,
) -> Vec<LogValue> {
    let lab = lab_runs.lab;
    // A rewrite is no candidate of any iteration.
    let source = candidates(lab_runs).find(|(_, candidate)| candidate.version.name == child.name);
    let edit = source.map(|(_, candidate)| &candidate.edit);
    let touched = edit.map(|edit| Vec::from_iter(edit.touched()));
    let operation = edit.map_or("rewrite".to_owned(), |edit| code(&edit.operation));
    let removed = rules_only_in(lab, parent, child, shows_texts);
    let added = rules_only_in(lab, child, parent, shows_texts);
    let evidence: Vec<&String> = added.iter().flat_map(|rule| &rule.evidence).collect();
    vec![
        known(source.map(|(iteration, _)| iteration.number)),
        known(&parent.name),
        known(&child.name),
        known(lab.fingerprint(&parent.text())),
        known(lab.fingerprint(&child.text())),
        known_or(touched, "whole_rewrite"),
        known(operation),
        known(json!({"removed": removed, "added": added})),
        known(evidence),
    ]
}

fn rules_only_in(lab: &Lab, version: &Version, other: &Version, shows_texts: bool) -> Vec<Wording> {
    let mut wordings = Vec::new();
    for rule in &version.rules {
        if other.rules.contains(rule) {
            continue;
        }
        let mut wording = rule.wording.clone();
        if !shows_texts {
            wording.redact(Terms::of(lab.versions.rules));
        }
        wordings.push(wording);
    }
    wordings
}

pub(super) fn optimization_runs(lab_runs: LabWithRuns<'_>, shows_texts: bool) -> TextTable {
    let rows = candidates(lab_runs).map(|(iteration, candidate)| {
        optimization_run(lab_runs, iteration, candidate, shows_texts)
    });
    let columns = "iteration candidate version parent prompt_hash operation hypothesis \
        proposed_in_run protocol_id panel calls reused tokens milliseconds cost \
        screening primary_hits pareto outcome exit status";
    log(columns, rows)
}

fn optimization_run(
    lab_runs: LabWithRuns<'_>,
    iteration: &Iteration,
    candidate: &Candidate,
    shows_texts: bool,
) -> Vec<LogValue> {
    let Candidate { edit, version } = candidate;
    let slot = &edit.slot;
    let usage = candidate_usage(lab_runs, iteration, slot);
    let fate = lab_runs.fate(iteration, slot);
    let pareto = match fate {
        Fate::Dominated => Some("dominated"),
        Fate::Selected | Fate::Shadow | Fate::Outranked => Some("non_dominated"),
        Fate::Fell | Fate::Vetoed | Fate::Undecided => None,
    };
    vec![
        known(iteration.number),
        known(slot),
        known(&version.name),
        known(&iteration.parent.name),
        known(lab_runs.lab.fingerprint(&version.text())),
        known(edit.operation),
        known_or(shows_texts.then_some(&edit.hypothesis), "private"),
        known_or(iteration.proposed_in, "written_by_a_person"),
        known(iteration.protocol_id),
        known(iteration.cases()),
        known(usage.calls),
        known(usage.reused),
        known_or(usage.tokens, "unmeasured"),
        known_or(usage.milliseconds, "unmeasured"),
        known_or(usage.cost, "unmeasured"),
        known_or(screening(lab_runs, iteration, slot), "not_evaluated"),
        known_or(primary_hits(lab_runs, iteration, slot), "not_evaluated"),
        known_or(pareto, "not_evaluated"),
        known(fate),
        known(exit(iteration, slot)),
        known(lab_runs.candidate_standing(iteration, candidate)),
    ]
}

fn candidate_usage(lab_runs: LabWithRuns<'_>, iteration: &Iteration, slot: &str) -> Usage {
    let purposes = [RunPurpose::Screen, RunPurpose::Compare, RunPurpose::Rerate];
    let rounds: Vec<&Round> = lab_runs
        .rounds()
        .filter(|round| round.iteration == iteration.number && purposes.contains(&round.purpose))
        .collect();
    usage_of(lab_runs, &rounds, |condition| condition == slot)
}

/// `passed`, or what the candidate fell for.
fn screening(lab_runs: LabWithRuns<'_>, iteration: &Iteration, slot: &str) -> Option<String> {
    let falls = lab_runs.falls(iteration)?;
    Some(match falls.iter().find(|fall| fall.candidate == slot) {
        Some(fall) => code(&fall.damage),
        None => "passed".to_owned(),
    })
}

fn primary_hits(lab_runs: LabWithRuns<'_>, iteration: &Iteration, slot: &str) -> Option<f64> {
    let entrants = lab_runs.entrants(lab_runs.panel_round(iteration)?);
    let entrant = entrants.iter().find(|entrant| entrant.id == slot)?;
    entrant.total(SelectionAxis::Primary)
}

/// The step of the selection that removed the candidate, and why.
fn exit(iteration: &Iteration, slot: &str) -> Option<Value> {
    for step in &iteration.selection.as_ref()?.steps {
        if let Some(exit) = step.removed.iter().find(|exit| exit.id == slot) {
            return Some(json!({"step": step.step, "axis": step.axis, "because": exit.because}));
        }
    }
    None
}

/// A shadow stays until a later panel has its own.
pub(super) fn research_archive(lab_runs: LabWithRuns<'_>) -> TextTable {
    let lab = lab_runs.lab;
    let mut rows = Vec::new();
    for iteration in &lab.iterations {
        let Some(selection) = &iteration.selection else {
            continue;
        };
        let mut later = lab.iterations[iteration.number as usize..].iter();
        let retired_in = later.find(|later| has_selected(later));
        for slot in &selection.shadows {
            let version = iteration
                .candidate(slot)
                .map_or(&iteration.parent, |candidate| &candidate.version);
            rows.push(vec![
                known(iteration.number),
                known(slot),
                known(&version.name),
                known(lab.fingerprint(&version.text())),
                known(lineage(version)),
                known(slot == PARENT),
                known_or(retired_in.map(|later| later.number), "not_retired"),
            ]);
        }
    }
    let columns = "iteration candidate version prompt_hash lineage was_parent retired_in_iteration";
    log(columns, rows)
}

fn has_selected(iteration: &Iteration) -> bool {
    let selection = iteration.selection.as_ref();
    selection.is_some_and(|selection| selection.selected.is_some())
}

pub(super) fn validation_tracks(lab_runs: LabWithRuns<'_>) -> TextTable {
    let mut rows = Vec::new();
    for track in &lab_runs.lab.tracks {
        let pair = track.pair.as_ref();
        rows.push(vec![
            known(if pair.is_some() { "track" } else { "skip" }),
            known(track.iteration),
            known(track.after_run),
            known_or(pair.map(|[candidate, _]| &candidate.name), "skipped"),
            known_or(pair.map(|[_, reference]| &reference.name), "skipped"),
            known_or(pair.map(|_| lab_runs.track_pairs(track).len()), "skipped"),
            known_or(track.ending.map(|(ending, _)| ending), "active"),
        ]);
    }
    let columns = "kind iteration after_run candidate reference valid_pairs ending";
    log(columns, rows)
}

/// The names of a version and its ancestors, back to P0.
pub(super) fn lineage(version: &Version) -> Vec<&String> {
    std::iter::successors(Some(version), |version| version.parent.as_deref())
        .map(|version| &version.name)
        .collect()
}

/// Every candidate of the lab, with its iteration.
pub(super) fn candidates(
    lab_runs: LabWithRuns<'_>,
) -> impl Iterator<Item = (&Iteration, &Candidate)> {
    lab_runs.lab.iterations.iter().flat_map(|iteration| {
        let candidates = iteration.candidates.iter();
        candidates.map(|candidate| (iteration.as_ref(), candidate))
    })
}
