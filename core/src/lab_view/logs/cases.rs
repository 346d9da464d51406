//! The logs that follow cases: what was predicted, from which evidence, and how each case was used.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_import::chat::{case_id, clock};
use sealbook_import::{Gap, chat};
use sealbook_ledger::canonical;
use sealbook_study::persona::index::case_in;
use sealbook_study::persona::purge::PurgeMark;
use sealbook_study::persona::round::Round;
use sealbook_study::persona::rule::render;
use sealbook_study::persona::trial::{Errors, LabelField, LabelStage};
use sealbook_study::persona::{Lab, LabWithRuns, PanelRole, RunPurpose, SceneRole};
use sealbook_study::run::model::CallSubject;
use sealbook_study::run::{Cell, OutputStatus, RunState};

use super::{LogValue, known, known_or, known_or_gap, log};
use crate::view::TextTable;

/// A case, what it was used for, and in which iteration. The log is sorted by these fields.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct CaseUse<'a> {
    case: &'a String,
    kind: &'static str,
    iteration: u32,
}

pub(super) fn predictions(lab_runs: LabWithRuns<'_>) -> TextTable {
    let columns = "run purpose evidence case condition replicate version status reused_from_run \
        task_hash context_hash snapshot_hash request_hash scene_hash policy_id \
        messages_kept messages_dropped context_tokens revealed_at declared_action \
        declared_function declared_mode declared_move inferred_action \
        inferred_function inferred_mode inferred_move actual_action actual_function \
        actual_mode actual_move primary function_match mode_match move_match \
        relational context style first_length_error burst_length_error count_error \
        declared_first_length_error declared_burst_length_error declared_count_error \
        tag diagnosis";
    log(
        columns,
        lab_runs.rounds().flat_map(|round| {
            lab_runs
                .run(round.run)
                .cells()
                .filter_map(move |cell| prediction(lab_runs, round, &cell))
        }),
    )
}

fn prediction<'a>(lab_runs: LabWithRuns<'a>, round: &Round, cell: &Cell) -> Option<Vec<LogValue>> {
    let lab = lab_runs.lab;
    let run = lab_runs.run(round.run);
    let observed = lab_runs.observed(round, cell)?;
    let arm = round.arms.iter().find(|arm| arm.name == cell.condition)?;
    let number = lab.place(&cell.case).0;
    let scene = lab.opened_scene(number)?;
    let status = run.outputs.get(cell)?.status;
    let usual = *case_in(&scene, &cell.case);
    let case = chat::ChatCase {
        kept: arm.kept.get(&cell.case).copied().unwrap_or(usual.kept),
        ..usual
    };
    // The first and the last message of a range, or nothing if it is empty.
    let ids = |from: u32, to: u32| {
        if from < to {
            vec![case_id(number, from), case_id(number, to - 1)]
        } else {
            vec![]
        }
    };
    let failure = (status == OutputStatus::ProtocolFailure).then_some(Gap::ProtocolFailure);
    let declared = run.prediction(cell).map(|prediction| prediction.declared());
    let mut row = vec![
        known(run.id),
        known(round.purpose),
        known(lab_runs.trial(round).evidence),
        known(&cell.case),
        known(&cell.condition),
        known(cell.replicate),
        known(arm.version.as_ref().map(|version| &version.name)),
        known(status),
        known(round.reused.get(cell)),
        known(lab.fingerprint(&round.task(lab))),
        known(lab.fingerprint(&chat::render(scene.context(&case)))),
        known(
            arm.version
                .as_ref()
                .map(|_| lab.fingerprint(&render(&arm.rules(&cell.case)))),
        ),
        known((!arm.is_void).then(|| {
            lab.fingerprint(&canonical(&run.request(&CallSubject::Output(cell.clone()))))
        })),
        known(lab.entry(number).hash),
        known(arm.kept.is_empty().then(|| lab.policy.id())),
        known(ids(case.message - case.kept, case.message)),
        known(ids(0, case.message - case.kept)),
        known_or(arm.kept.is_empty().then_some(case.tokens), "unmeasured"),
        known(
            run.milestone(RunState::Revealed)
                .map(|revealed| &revealed.at),
        ),
    ];
    let categories = LabelStage::Message.fields();
    row.extend(
        categories
            .iter()
            .map(|&field| known_or_gap(declared.and_then(|labels| labels.value(field)), failure)),
    );
    for labels in [observed.own, observed.actual] {
        row.extend(
            categories
                .iter()
                .map(|&field| known_or_gap(labels.value(field), labels.gap(field))),
        );
    }
    row.extend(
        LabelField::ALL
            .iter()
            .map(|&field| LogValue::from(observed.own.score(&observed.actual, field))),
    );
    row.extend(error_values(run.errors(cell), failure));
    row.extend([
        known_or(lab_runs.tag(&cell.case), "untagged"),
        known(lab.lacks.get(&cell.case).cloned().unwrap_or_default()),
    ]);
    Some(row)
}

fn error_values(errors: Option<Errors>, failure: Option<Gap>) -> [LogValue; 6] {
    let picks: [fn(Errors) -> f64; 6] = [
        |errors| errors.first,
        |errors| errors.burst,
        |errors| errors.count,
        |errors| errors.declared_first,
        |errors| errors.declared_burst,
        |errors| errors.declared_count,
    ];
    picks.map(|pick| known_or_gap(errors.map(pick), failure))
}

pub(super) fn seed_audit(lab_runs: LabWithRuns<'_>) -> TextTable {
    let lab = lab_runs.lab;
    let mut rows = Vec::new();
    for (round, arm) in lab
        .rounds
        .iter()
        .flat_map(|round| round.arms.iter().map(move |arm| (round, arm)))
    {
        for (case, snapshot) in &arm.snapshots {
            let hash = lab.fingerprint(&render(&arm.rules(case)));
            for ((rule, omission), evidence) in snapshot.iter().flat_map(|entry| {
                entry
                    .0
                    .wording
                    .evidence
                    .iter()
                    .map(move |case| (entry, case))
            }) {
                let (scene, at) = lab.place(evidence);
                let cutoff = lab.place(case).1;
                rows.push(vec![
                    known(round.run),
                    known(arm.version_name()),
                    known(case),
                    known(clock(cutoff)),
                    known(hash),
                    known(&rule.wording.id),
                    known(rule.revision),
                    known(rule.digest.hash),
                    known(evidence),
                    known(clock(at)),
                    known_or(lab.available_at(scene).map(clock), "time_zone_unknown"),
                    known(&lab.opened[&scene].at),
                    known(at < cutoff),
                    known(omission.is_none()),
                    known(omission),
                    known(lab.is_clean(rule, case)),
                ]);
            }
        }
    }
    let columns = "run version case cutoff snapshot_hash rule_id revision rule_hash evidence \
        event_time available_at exposed_at precedes_cutoff included left_out_because \
        clean";
    log(columns, rows)
}

fn uses(lab_runs: LabWithRuns<'_>) -> BTreeSet<CaseUse<'_>> {
    let mut uses = BTreeSet::new();
    let mut add = |case, kind, iteration| {
        uses.insert(CaseUse {
            case,
            kind,
            iteration,
        })
    };
    for iteration in &lab_runs.lab.iterations {
        for seat in &iteration.seats {
            let is_focus = seat.role == PanelRole::Focus;
            if is_focus {
                add(&seat.case, "diagnosis", iteration.number);
            }
            if is_focus && !iteration.candidates.is_empty() {
                add(&seat.case, "candidate_generation", iteration.number);
            }
            if iteration.selection.is_some() {
                add(&seat.case, "selection", iteration.number);
            }
        }
    }
    for consultation in &lab_runs.lab.consultations {
        if lab_runs.run(consultation.run).calls.is_empty() {
            continue;
        }
        for case in &consultation.cases {
            add(
                case,
                "candidate_generation",
                consultation.iteration.unwrap_or(0),
            );
        }
    }
    uses
}

fn version_in<'a>(lab_runs: LabWithRuns<'a>, iteration: u32) -> &'a String {
    lab_runs
        .lab
        .iteration(iteration)
        .map_or(&lab_runs.lab.seed.name, |iteration| &iteration.parent.name)
}

pub(super) fn case_usage_events(lab_runs: LabWithRuns<'_>) -> TextTable {
    let row = |CaseUse {
                   case,
                   kind,
                   iteration: number,
               }| {
        let at = lab_runs
            .lab
            .iteration(number)
            .ok()
            .map(|iteration| &iteration.at);
        vec![
            known(case),
            known(kind),
            known(number),
            known(version_in(lab_runs, number)),
            known(at),
        ]
    };
    log(
        "case use iteration version panel_frozen_at",
        uses(lab_runs).into_iter().map(row),
    )
}

pub(super) fn case_usage(lab_runs: LabWithRuns<'_>) -> TextTable {
    let mut by_case: BTreeMap<&String, Vec<CaseUse>> = lab_runs
        .archive()
        .into_iter()
        .map(|case| (case, vec![]))
        .collect();
    for case_use in uses(lab_runs) {
        by_case.entry(case_use.case).or_default().push(case_use);
    }
    let row =
        |(case, uses): (&String, Vec<CaseUse>)| {
            let counts = ["diagnosis", "candidate_generation", "selection"]
                .map(|kind| known(uses.iter().filter(|case_use| case_use.kind == kind).count()));
            let ends = [
                uses.iter().map(|case_use| case_use.iteration).min(),
                uses.iter().map(|case_use| case_use.iteration).max(),
            ];
            [known(case), known(uses.len())]
                .into_iter()
                .chain(counts)
                .chain(ends.map(|end| {
                    known_or(end.map(|number| version_in(lab_runs, number)), "never_used")
                }))
                .collect()
        };
    log(
        "case uses diagnosis candidate_generation selection first_version last_version",
        by_case.into_iter().map(row),
    )
}

pub(super) fn allocation_audit(lab_runs: LabWithRuns<'_>) -> TextTable {
    let lab = lab_runs.lab;
    let embargo = lab_runs.lab.embargo();
    let clusters = lab.clusters().unwrap_or_default();
    let clusters: BTreeMap<u32, u32> = clusters
        .iter()
        .flat_map(|cluster| cluster.iter().map(|scene| (*scene, cluster[0])))
        .collect();
    let first_runs: BTreeMap<&String, &Round> = lab
        .rounds
        .iter()
        .rev()
        .flat_map(|round| round.cases.iter().map(move |case| (case, &**round)))
        .collect();
    let rows = lab
        .entries()
        .flat_map(|(scene, entry)| entry.spots.iter().map(move |spot| (scene, spot)))
        .map(|(scene, spot)| {
            let case = case_id(scene, spot.0);
            let opened = lab.opened.get(&scene);
            let first = first_runs.get(&case);
            let mark = lab.purge_mark(&case);
            let purged = |value: LogValue| {
                if lab.purged.is_some() {
                    value
                } else {
                    known_or(None::<()>, "purge_blocked")
                }
            };
            vec![
                known(&case),
                known(scene),
                known(spot.2),
                known(lab.role(scene)),
                known(present_role(lab, scene, &case)),
                known(clock(spot.1)),
                known_or(lab.available_at(scene).map(clock), "time_zone_unknown"),
                known_or(opened.map(|opened| &opened.at), "not_opened"),
                known_or(first.map(|round| round.run), "not_drawn"),
                known_or(
                    first
                        .map(|round| round.purpose)
                        .filter(|purpose: &RunPurpose| purpose.is_prospective()),
                    "not_prospective",
                ),
                known(embargo == Some(scene)),
                purged(known_or(mark, "unmarked")),
                purged(known(mark == Some(PurgeMark::FinalBoundaryPurge))),
                known(clusters.get(&scene).map(|first| format!("s{first}"))),
            ]
        });
    let columns = "case scene status allocated role event_time available_at exposed_at \
        first_run first_scored_in embargo purge overlap event_cluster";
    log(columns, rows)
}

/// What a case is used for at present.
fn present_role(lab: &Lab, scene: u32, case: &str) -> Option<&'static str> {
    let is_seated = lab
        .open_iteration()
        .is_ok_and(|iteration| iteration.seats.iter().any(|seat| seat.case == case));
    match lab.role(scene) {
        SceneRole::Final => Some("final_test"),
        _ if is_seated => Some("selection_panel"),
        _ if lab.opened.contains_key(&scene) => Some("dev_archive"),
        SceneRole::Block => Some("prospective_block"),
        _ => None,
    }
}
