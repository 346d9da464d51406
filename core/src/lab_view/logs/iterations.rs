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
use sealbook_study::persona::trial::{LENGTH_METRICS, LabelField};
use sealbook_study::persona::{LabWithRuns, RunPurpose, SelectionAxis, Wording};
use serde_json::json;

use super::{known, known_or, known_or_gap, log, usage_of};
use crate::lab_view::rules::line_of_descent;
use crate::view::TextTable;

fn lineage(version: &Version) -> Vec<&String> {
    std::iter::successors(Some(version), |version| version.parent.as_deref())
        .map(|version| &version.name)
        .collect()
}

fn candidates<'a>(
    lab_runs: LabWithRuns<'a>,
) -> impl Iterator<Item = (&'a Iteration, &'a Candidate)> {
    lab_runs.lab.iterations.iter().flat_map(|iteration| {
        iteration
            .candidates
            .iter()
            .map(move |candidate| (&**iteration, candidate))
    })
}

fn logged<'a>(lab_runs: LabWithRuns<'a>, wording: &Wording, shows_texts: bool) -> Wording {
    let mut wording = wording.clone();
    if !shows_texts {
        wording.redact(Terms::of(lab_runs.lab.versions.rules));
    }
    wording
}

pub(super) fn prompt_changes(lab_runs: LabWithRuns<'_>, shows_texts: bool) -> TextTable {
    let versions = line_of_descent(lab_runs.lab);
    let row = |pair: &[&Version]| {
        let parent = pair[0];
        let child = pair[1];
        let found =
            candidates(lab_runs).find(|(_, candidate)| candidate.version.name == child.name);
        let only_in = |version: &Version, other: &Version| {
            version
                .rules
                .iter()
                .filter(|rule| !other.rules.contains(rule))
                .map(|rule| logged(lab_runs, &rule.wording, shows_texts))
                .collect::<Vec<_>>()
        };
        let removed = only_in(parent, child);
        let added = only_in(child, parent);
        vec![
            known(found.map(|(iteration, _)| iteration.number)),
            known(&parent.name),
            known(&child.name),
            known(lab_runs.lab.fingerprint(&parent.text())),
            known(lab_runs.lab.fingerprint(&child.text())),
            known_or(
                found.map(|(_, candidate)| candidate.edit.touched().collect::<Vec<_>>()),
                "whole_rewrite",
            ),
            known(found.map_or("rewrite".to_owned(), |(_, candidate)| {
                code(&candidate.edit.operation)
            })),
            known(json!({"removed": removed, "added": added})),
            known(
                added
                    .iter()
                    .flat_map(|rule| &rule.evidence)
                    .collect::<Vec<_>>(),
            ),
        ]
    };
    log(
        "iteration parent child parent_hash child_hash rules operation diff evidence",
        versions.windows(2).map(row),
    )
}

pub(super) fn optimization_runs(lab_runs: LabWithRuns<'_>, shows_texts: bool) -> TextTable {
    let row = |(iteration, candidate): (&Iteration, &Candidate)| {
        let Candidate { edit, version } = candidate;
        let fate = lab_runs.fate(iteration, &candidate.edit.slot);
        let tests_candidates = |round: &&Round| {
            round.iteration == iteration.number
                && matches!(
                    round.purpose,
                    RunPurpose::Screen | RunPurpose::Compare | RunPurpose::Rerate
                )
        };
        let usage = usage_of(
            lab_runs,
            &lab_runs
                .rounds()
                .filter(tests_candidates)
                .collect::<Vec<_>>(),
            |condition| condition == edit.slot,
        );
        let entrant = lab_runs.panel_round(iteration).and_then(|round| {
            lab_runs
                .entrants(round)
                .into_iter()
                .find(|entrant| entrant.id == edit.slot)
        });
        let falls = lab_runs.falls(iteration);
        let gate = falls.as_ref().map(|falls| {
            falls
                .iter()
                .find(|fall| fall.candidate == edit.slot)
                .map_or("passed".to_owned(), |fall| code(&fall.damage))
        });
        let steps = iteration
            .selection
            .iter()
            .flat_map(|selection| &selection.steps);
        let exit = steps
            .flat_map(|step| step.removed.iter().map(move |exit| (step, exit)))
            .find(|(_, exit)| exit.id == edit.slot);
        let exit = exit.map(|(step, exit)| {
            json!({
                "step": step.step,
                "axis": step.axis,
                "because": exit.because,
            })
        });
        let pareto = match fate {
            Fate::Dominated => Some("dominated"),
            Fate::Selected | Fate::Shadow | Fate::Outranked => Some("non_dominated"),
            _ => None,
        };
        vec![
            known(iteration.number),
            known(&edit.slot),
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
            known_or(gate, "not_evaluated"),
            known_or(
                entrant.and_then(|entrant| entrant.total(SelectionAxis::Primary)),
                "not_evaluated",
            ),
            known_or(pareto, "not_evaluated"),
            known(fate),
            known(exit),
            known(lab_runs.candidate_standing(iteration, candidate)),
        ]
    };
    let columns = "iteration candidate version parent prompt_hash operation hypothesis \
        proposed_in_run protocol_id panel calls reused tokens milliseconds cost \
        screening primary_hits pareto outcome exit status";
    log(columns, candidates(lab_runs).map(row))
}

pub(super) fn case_edit_effects(lab_runs: LabWithRuns<'_>) -> TextTable {
    let mut rows = Vec::new();
    for (iteration, Candidate { edit, version }) in candidates(lab_runs) {
        let Some((_, entrants)) = lab_runs.best_known(iteration) else {
            continue;
        };
        let cases = entrants
            .iter()
            .filter(|entrant| entrant.id == edit.slot)
            .flat_map(|entrant| &entrant.cases);
        for (observed, parent) in
            cases.filter_map(|observed| Some((observed, entrants[0].case(&observed.case)?)))
        {
            let role = iteration
                .seats
                .iter()
                .find(|seat| seat.case == observed.case)
                .map(|seat| seat.role);
            let head = || {
                [
                    known(iteration.number),
                    known(&edit.slot),
                    known(lineage(version)),
                    known(&observed.case),
                    known_or(role, "replaced"),
                ]
                .into_iter()
            };
            for &field in LabelField::ALL {
                let values = [observed.actual, parent.own, observed.own]
                    .map(|labels| known_or_gap(labels.value(field), labels.gap(field)));
                let judged = [
                    known(observed.effect(parent, field)),
                    known(None::<f64>),
                    known_or(
                        observed.severity(parent, field, &iteration.protocol.selection),
                        "no_breakage",
                    ),
                ];
                rows.push(
                    head()
                        .chain([known(field)])
                        .chain(values)
                        .chain(judged)
                        .collect(),
                );
            }
            for (name, (before, after)) in LENGTH_METRICS
                .into_iter()
                .zip(parent.lengths.into_iter().zip(observed.lengths))
            {
                let change = before.zip(after).map(|(before, after)| after - before);
                let values = [
                    known(name),
                    known(None::<f64>),
                    known_or(before, "no_prediction"),
                    known_or(after, "no_prediction"),
                ];
                let judged = [
                    known_or(
                        change.is_none().then_some(Effect::NotComparable),
                        "no_threshold",
                    ),
                    known_or(change, "not_comparable"),
                    known(None::<f64>),
                ];
                rows.push(head().chain(values).chain(judged).collect());
            }
        }
    }
    log(
        "iteration candidate lineage case role field actual parent_value child_value \
        effect change severity",
        rows,
    )
}

/// A shadow stays until a later panel has its own.
pub(super) fn research_archive(lab_runs: LabWithRuns<'_>) -> TextTable {
    let lab = lab_runs.lab;
    let mut rows = Vec::new();
    for iteration in &lab.iterations {
        let Some(selection) = &iteration.selection else {
            continue;
        };
        let retired_in = lab.iterations[iteration.number as usize..]
            .iter()
            .find(|later| {
                later
                    .selection
                    .as_ref()
                    .is_some_and(|selection| selection.selected.is_some())
            });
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
    log(
        "iteration candidate version prompt_hash lineage was_parent retired_in_iteration",
        rows,
    )
}

pub(super) fn validation_tracks(lab_runs: LabWithRuns<'_>) -> TextTable {
    let row = |track: &Track| {
        let [candidate, reference] = [0, 1]
            .map(|side| known_or(track.pair.as_ref().map(|pair| &pair[side].name), "skipped"));
        vec![
            known(if track.pair.is_some() {
                "track"
            } else {
                "skip"
            }),
            known(track.iteration),
            known(track.after_run),
            candidate,
            reference,
            known_or(
                track
                    .pair
                    .as_ref()
                    .map(|_| lab_runs.track_pairs(track).len()),
                "skipped",
            ),
            known_or(track.ending.map(|(ending, _)| ending), "active"),
        ]
    };
    log(
        "kind iteration after_run candidate reference valid_pairs ending",
        lab_runs.lab.tracks.iter().map(row),
    )
}
