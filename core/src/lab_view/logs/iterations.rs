//! The logs that follow candidates: what each changed, what it did to every case, and what became
//! of it.

use sealbook_ledger::{Redact, Terms};
use sealbook_messages::code;
use sealbook_study::persona::effects::Effect;
use sealbook_study::persona::iteration::{Candidate, Fate, Iteration};
use sealbook_study::persona::over_time::Track;
use sealbook_study::persona::round::Round;
use sealbook_study::persona::rule::Version;
use sealbook_study::persona::selection::PARENT;
use sealbook_study::persona::{LabWithRuns, RunPurpose, SelectionAxis, Wording};
use sealbook_study::run::trial::{LENGTH_METRICS, LabelField};
use serde_json::json;

use super::{is, log, or, or_gap};
use crate::lab_view::logs;
use crate::view::TextTable;

fn lineage(version: &Version) -> Vec<&String> {
    std::iter::successors(Some(version), |own| own.parent.as_deref())
        .map(|own| &own.name)
        .collect()
}

fn candidates<'a>(
    notebook: LabWithRuns<'a>,
) -> impl Iterator<Item = (&'a Iteration, &'a Candidate)> {
    notebook.lab.iterations.iter().flat_map(|own| {
        own.candidates
            .iter()
            .map(move |candidate| (&**own, candidate))
    })
}

fn logged<'a>(notebook: LabWithRuns<'a>, wording: &Wording, shows_texts: bool) -> Wording {
    let mut wording = wording.clone();
    if !shows_texts {
        wording.redact(Terms::of(notebook.lab.versions.rules));
    }
    wording
}

pub(super) fn prompt_changes<'a>(notebook: LabWithRuns<'a>, shows_texts: bool) -> TextTable {
    let mut versions: Vec<&Version> =
        std::iter::successors(Some(&*notebook.lab.current), |own| own.parent.as_deref()).collect();
    versions.reverse();
    let row = |pair: &[&'a Version]| {
        let parent = pair[0];
        let child = pair[1];
        let found = candidates(notebook).find(|(_, own)| own.version.name == child.name);
        let only_in = |own: &'a Version, other: &Version| {
            own.rules
                .iter()
                .filter(|rule| !other.rules.contains(rule))
                .map(|rule| logged(notebook, &rule.wording, shows_texts))
                .collect::<Vec<_>>()
        };
        let removed = only_in(parent, child);
        let added = only_in(child, parent);
        vec![
            is(found.map(|(iteration, _)| iteration.number)),
            is(&parent.name),
            is(&child.name),
            is(notebook.lab.fingerprint(&parent.text())),
            is(notebook.lab.fingerprint(&child.text())),
            or(
                found.map(|(_, own)| own.edit.touched().collect::<Vec<_>>()),
                "whole_rewrite",
            ),
            is(found.map_or("rewrite".to_owned(), |(_, own)| code(&own.edit.operation))),
            is(json!({"removed": removed, "added": added})),
            is(added
                .iter()
                .flat_map(|rule| &rule.evidence)
                .collect::<Vec<_>>()),
        ]
    };
    log(
        "iteration parent child parent_hash child_hash rules operation diff evidence",
        versions.windows(2).map(row),
    )
}

pub(super) fn optimization_runs<'a>(notebook: LabWithRuns<'a>, shows_texts: bool) -> TextTable {
    let row = |(iteration, candidate): (&Iteration, &Candidate)| {
        let Candidate { edit, version } = candidate;
        let fate = notebook.fate(iteration, &candidate.edit.slot);
        let is_own = |round: &&Round| {
            round.iteration == iteration.number
                && matches!(
                    round.purpose,
                    RunPurpose::Screen | RunPurpose::Compare | RunPurpose::Rerate
                )
        };
        let usage = logs::usage_of(
            notebook,
            &notebook.rounds().filter(is_own).collect::<Vec<_>>(),
            |condition| condition == edit.slot,
        );
        let entrant = notebook.panel_round(iteration).and_then(|round| {
            notebook
                .entrants(round)
                .into_iter()
                .find(|own| own.id == edit.slot)
        });
        let falls = notebook.falls(iteration);
        let gate = falls.as_ref().map(|falls| {
            falls
                .iter()
                .find(|fall| fall.candidate == edit.slot)
                .map_or("passed".to_owned(), |fall| code(&fall.damage))
        });
        let steps = iteration.selection.iter().flat_map(|own| &own.steps);
        let exit = steps
            .flat_map(|step| step.removed.iter().map(move |exit| (step, exit)))
            .find(|(_, exit)| exit.id == edit.slot);
        let pareto = match fate {
            Fate::Dominated => Some("dominated"),
            Fate::Selected | Fate::Shadow | Fate::Outranked => Some("non_dominated"),
            _ => None,
        };
        vec![
                is(iteration.number),
                is(&edit.slot),
                is(&version.name),
                is(&iteration.parent.name),
                is(notebook.lab.fingerprint(&version.text())),
                is(edit.operation),
                or(shows_texts.then_some(&edit.hypothesis), "private"),
                or(iteration.proposed_in, "written_by_a_person"),
                is(iteration.protocol_id),
                is(iteration.cases()),
                is(usage.calls),
                is(usage.reused),
                or(usage.tokens, "unmeasured"),
                or(usage.milliseconds, "unmeasured"),
                or(usage.cost, "unmeasured"),
                or(gate, "not_evaluated"),
                or(entrant.and_then(|own| own.total(SelectionAxis::Primary)), "not_evaluated"),
                or(pareto, "not_evaluated"),
                is(fate),
                is(exit.map(|(step, exit)| json!({"step": step.step, "axis": step.axis, "because": exit.because}))),
                is(notebook.candidate_standing(iteration, candidate)),
            ]
    };
    let columns = "iteration candidate version parent prompt_hash operation hypothesis proposed_in_run protocol_id panel calls \
            reused tokens milliseconds cost screening primary_hits pareto outcome exit status";
    log(columns, candidates(notebook).map(row))
}

pub(super) fn case_edit_effects<'a>(notebook: LabWithRuns<'a>) -> TextTable {
    let mut rows = Vec::new();
    for (iteration, Candidate { edit, version }) in candidates(notebook) {
        let Some((_, entrants)) = notebook.best_known(iteration) else {
            continue;
        };
        let cases = entrants
            .iter()
            .filter(|own| own.id == edit.slot)
            .flat_map(|own| &own.cases);
        for (own, parent) in cases.filter_map(|own| Some((own, entrants[0].case(&own.case)?))) {
            let role = iteration
                .seats
                .iter()
                .find(|seat| seat.case == own.case)
                .map(|seat| seat.role);
            let head = || {
                [
                    is(iteration.number),
                    is(&edit.slot),
                    is(lineage(version)),
                    is(&own.case),
                    or(role, "replaced"),
                ]
                .into_iter()
            };
            for &field in LabelField::ALL {
                let values = [own.actual, parent.own, own.own]
                    .map(|labels| or_gap(labels.value(field), labels.gap(field)));
                let judged = [
                    is(own.effect(parent, field)),
                    is(None::<f64>),
                    or(
                        own.severity(parent, field, &iteration.protocol.selection),
                        "no_breakage",
                    ),
                ];
                rows.push(
                    head()
                        .chain([is(field)])
                        .chain(values)
                        .chain(judged)
                        .collect(),
                );
            }
            for (name, (before, after)) in LENGTH_METRICS
                .into_iter()
                .zip(parent.lengths.into_iter().zip(own.lengths))
            {
                let change = before.zip(after).map(|(before, after)| after - before);
                let values = [
                    is(name),
                    is(None::<f64>),
                    or(before, "no_prediction"),
                    or(after, "no_prediction"),
                ];
                let judged = [
                    or(
                        change.is_none().then_some(Effect::NotComparable),
                        "no_threshold",
                    ),
                    or(change, "not_comparable"),
                    is(None::<f64>),
                ];
                rows.push(head().chain(values).chain(judged).collect());
            }
        }
    }
    log(
        "iteration candidate lineage case role field actual parent_value child_value effect change severity",
        rows,
    )
}

/// A shadow stays until a later panel has its own.
pub(super) fn research_archive<'a>(notebook: LabWithRuns<'a>) -> TextTable {
    let rows = notebook.lab.iterations.iter().flat_map(|iteration| {
        iteration
            .selection
            .iter()
            .flat_map(|own| &own.shadows)
            .map(move |slot| {
                let version = iteration
                    .candidate(slot)
                    .map_or(&iteration.parent, |own| &own.version);
                let later = notebook.lab.iterations[iteration.number as usize..]
                    .iter()
                    .find(|own| {
                        own.selection
                            .as_ref()
                            .is_some_and(|own| own.selected.is_some())
                    });
                vec![
                    is(iteration.number),
                    is(slot),
                    is(&version.name),
                    is(notebook.lab.fingerprint(&version.text())),
                    is(lineage(version)),
                    is(slot == PARENT),
                    or(later.map(|own| own.number), "not_retired"),
                ]
            })
    });
    log(
        "iteration candidate version prompt_hash lineage was_parent retired_in_iteration",
        rows,
    )
}

pub(super) fn validation_tracks<'a>(notebook: LabWithRuns<'a>) -> TextTable {
    let row = |track: &Track| {
        let [candidate, reference] =
            [0, 1].map(|side| or(track.pair.as_ref().map(|pair| &pair[side].name), "skipped"));
        vec![
            is(if track.pair.is_some() {
                "track"
            } else {
                "skip"
            }),
            is(track.iteration),
            is(track.after_run),
            candidate,
            reference,
            or(
                track
                    .pair
                    .as_ref()
                    .map(|_| notebook.track_pairs(track).len()),
                "skipped",
            ),
            or(track.ending.map(|(ending, _)| ending), "active"),
        ]
    };
    log(
        "kind iteration after_run candidate reference valid_pairs ending",
        notebook.lab.tracks.iter().map(row),
    )
}
