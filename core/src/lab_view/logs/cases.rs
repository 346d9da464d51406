//! The logs that follow cases: what was predicted, from which evidence, and how each case was used.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_import::chat::{case_id, clock};
use sealbook_import::{Gap, chat};
use sealbook_ledger::canonical;
use sealbook_study::persona::index::case_in;
use sealbook_study::persona::purge::PurgeMark;
use sealbook_study::persona::round::Round;
use sealbook_study::persona::rule::render;
use sealbook_study::persona::{LabWithRuns, PanelRole, RunPurpose, SceneRole};
use sealbook_study::run::model::CallSubject;
use sealbook_study::run::trial::{Errors, LabelField, LabelStage};
use sealbook_study::run::{Cell, OutputStatus, RunState};

use super::{LogValue, is, log, or, or_gap};
use crate::view::TextTable;

/// A case, what it was used for, and in which iteration.
type Use<'a> = (&'a String, &'static str, u32);

pub(super) fn predictions<'a>(notebook: LabWithRuns<'a>) -> TextTable {
    let columns = "run purpose evidence case condition replicate version status reused_from_run task_hash context_hash \
            snapshot_hash request_hash scene_hash policy_id messages_kept messages_dropped context_tokens revealed_at \
            declared_action declared_function declared_mode declared_move inferred_action inferred_function inferred_mode \
            inferred_move actual_action actual_function actual_mode actual_move primary function_match mode_match move_match \
            relational context style first_length_error burst_length_error count_error declared_first_length_error \
            declared_burst_length_error declared_count_error tag diagnosis";
    log(
        columns,
        notebook.rounds().flat_map(|round| {
            notebook
                .run(round.run)
                .cells()
                .filter_map(move |cell| prediction(notebook, round, &cell))
        }),
    )
}

fn prediction<'a>(notebook: LabWithRuns<'a>, round: &Round, cell: &Cell) -> Option<Vec<LogValue>> {
    let lab = notebook.lab;
    let run = notebook.run(round.run);
    let observed = notebook.observed(round, cell)?;
    let arm = round.arms.iter().find(|arm| arm.name == cell.condition)?;
    let number = lab.place(&cell.case).0;
    let scene = lab.opened_scene(number)?;
    let status = run.outputs.get(cell)?.status;
    let usual = *case_in(&scene, &cell.case);
    let case = chat::ChatCase {
        kept: arm.kept.get(&cell.case).copied().unwrap_or(usual.kept),
        ..usual
    };
    let ids = |from: u32, to: u32| {
        (from..to)
            .take(1)
            .flat_map(|_| [from, to - 1])
            .map(|own| case_id(number, own))
            .collect::<Vec<_>>()
    };
    let failure = (status == OutputStatus::ProtocolFailure).then_some(Gap::ProtocolFailure);
    let declared = run.prediction(cell).map(|own| own.declared());
    let errors = run.errors(cell);
    let mut row = vec![
        is(run.id),
        is(round.purpose),
        is(notebook.trial(round).evidence),
        is(&cell.case),
        is(&cell.condition),
        is(cell.replicate),
        is(arm.version.as_ref().map(|own| &own.name)),
        is(status),
        is(round.reused.get(cell)),
        is(lab.fingerprint(&round.task(lab))),
        is(lab.fingerprint(&chat::render(scene.context(&case)))),
        is(arm
            .version
            .as_ref()
            .map(|_| lab.fingerprint(&render(&arm.rules(&cell.case))))),
        is((!arm.is_void).then(|| {
            lab.fingerprint(&canonical(&run.request(&CallSubject::Output(cell.clone()))))
        })),
        is(lab.entry(number).hash),
        is(arm.kept.is_empty().then(|| lab.policy.id())),
        is(ids(case.message - case.kept, case.message)),
        is(ids(0, case.message - case.kept)),
        or(arm.kept.is_empty().then_some(case.tokens), "unmeasured"),
        is(run.milestone(RunState::Revealed).map(|own| &own.at)),
    ];
    let categories = LabelStage::Message.fields();
    row.extend(
        categories
            .iter()
            .map(|&field| or_gap(declared.and_then(|own| own.value(field)), failure)),
    );
    for labels in [observed.own, observed.actual] {
        row.extend(
            categories
                .iter()
                .map(|&field| or_gap(labels.value(field), labels.gap(field))),
        );
    }
    row.extend(
        LabelField::ALL
            .iter()
            .map(|&field| LogValue::from(observed.own.score(&observed.actual, field))),
    );
    let picks: [fn(Errors) -> f64; 6] = [
        |e| e.first,
        |e| e.burst,
        |e| e.count,
        |e| e.declared_first,
        |e| e.declared_burst,
        |e| e.declared_count,
    ];
    row.extend(picks.map(|pick| or_gap(errors.map(pick), failure)));
    row.extend([
        or(notebook.tag(&cell.case), "untagged"),
        is(lab.lacks.get(&cell.case).cloned().unwrap_or_default()),
    ]);
    Some(row)
}

pub(super) fn seed_audit<'a>(notebook: LabWithRuns<'a>) -> TextTable {
    let lab = notebook.lab;
    let mut rows = Vec::new();
    for (round, arm) in lab
        .rounds
        .iter()
        .flat_map(|round| round.arms.iter().map(move |arm| (round, arm)))
    {
        for (case, snapshot) in &arm.snapshots {
            let hash = lab.fingerprint(&render(&arm.rules(case)));
            for ((rule, omission), evidence) in snapshot
                .iter()
                .flat_map(|own| own.0.wording.evidence.iter().map(move |case| (own, case)))
            {
                let (scene, at) = lab.place(evidence);
                let cutoff = lab.place(case).1;
                rows.push(vec![
                    is(round.run),
                    is(arm.version_name()),
                    is(case),
                    is(clock(cutoff)),
                    is(hash),
                    is(&rule.wording.id),
                    is(rule.revision),
                    is(rule.digest.hash),
                    is(evidence),
                    is(clock(at)),
                    or(lab.available_at(scene).map(clock), "time_zone_unknown"),
                    is(&lab.opened[&scene].at),
                    is(at < cutoff),
                    is(omission.is_none()),
                    is(omission),
                    is(lab.is_clean(rule, case)),
                ]);
            }
        }
    }
    let columns = "run version case cutoff snapshot_hash rule_id revision rule_hash evidence event_time available_at \
            exposed_at precedes_cutoff included left_out_because clean";
    log(columns, rows)
}

fn uses<'a>(notebook: LabWithRuns<'a>) -> BTreeSet<Use<'a>> {
    let lab = notebook.lab;
    let seated = lab
        .iterations
        .iter()
        .flat_map(|own| own.seats.iter().map(move |seat| (own, seat)));
    let seated = seated.flat_map(|(own, seat)| {
        let is_focus = seat.role == PanelRole::Focus;
        let kinds = [
            ("diagnosis", is_focus),
            (
                "candidate_generation",
                is_focus && !own.candidates.is_empty(),
            ),
            ("selection", own.selection.is_some()),
        ];
        kinds
            .into_iter()
            .filter(|(_, applies)| *applies)
            .map(move |(kind, _)| (&seat.case, kind, own.number))
    });
    let consulted = lab
        .consultations
        .iter()
        .filter(|own| !notebook.run(own.run).calls.is_empty());
    let consulted = consulted.flat_map(|own| {
        own.cases
            .iter()
            .map(|case| (case, "candidate_generation", own.iteration.unwrap_or(0)))
    });
    seated.chain(consulted).collect()
}

fn version_in<'a>(notebook: LabWithRuns<'a>, iteration: u32) -> &'a String {
    notebook
        .lab
        .iteration(iteration)
        .map_or(&notebook.lab.seed.name, |own| &own.parent.name)
}

pub(super) fn case_usage_events<'a>(notebook: LabWithRuns<'a>) -> TextTable {
    let row = |(case, kind, number): Use| {
        let at = notebook.lab.iteration(number).ok().map(|own| &own.at);
        vec![
            is(case),
            is(kind),
            is(number),
            is(version_in(notebook, number)),
            is(at),
        ]
    };
    log(
        "case use iteration version panel_frozen_at",
        uses(notebook).into_iter().map(row),
    )
}

pub(super) fn case_usage<'a>(notebook: LabWithRuns<'a>) -> TextTable {
    let mut by_case: BTreeMap<&String, Vec<Use>> = notebook
        .archive()
        .into_iter()
        .map(|case| (case, vec![]))
        .collect();
    for own in uses(notebook) {
        by_case.entry(own.0).or_default().push(own);
    }
    let row = |(case, uses): (&String, Vec<Use>)| {
        let counts = ["diagnosis", "candidate_generation", "selection"]
            .map(|kind| is(uses.iter().filter(|own| own.1 == kind).count()));
        let ends = [
            uses.iter().map(|own| own.2).min(),
            uses.iter().map(|own| own.2).max(),
        ];
        [is(case), is(uses.len())]
            .into_iter()
            .chain(counts)
            .chain(ends.map(|end| or(end.map(|own| version_in(notebook, own)), "never_used")))
            .collect()
    };
    log(
        "case uses diagnosis candidate_generation selection first_version last_version",
        by_case.into_iter().map(row),
    )
}

pub(super) fn allocation_audit<'a>(notebook: LabWithRuns<'a>) -> TextTable {
    let lab = notebook.lab;
    let embargo = notebook.lab.embargo();
    let clusters = lab.clusters().unwrap_or_default();
    let clusters: BTreeMap<u32, u32> = clusters
        .iter()
        .flat_map(|own| own.iter().map(|scene| (*scene, own[0])))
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
            let standing = match lab.role(scene) {
                SceneRole::Final => Some("final_test"),
                _ if lab
                    .open_iteration()
                    .is_ok_and(|own| own.seats.iter().any(|seat| seat.case == case)) =>
                {
                    Some("selection_panel")
                }
                _ if opened.is_some() => Some("dev_archive"),
                SceneRole::Block => Some("prospective_block"),
                _ => None,
            };
            let purged = |value: LogValue| {
                if lab.purged.is_some() {
                    value
                } else {
                    or(None::<()>, "purge_blocked")
                }
            };
            vec![
                is(&case),
                is(scene),
                is(spot.2),
                is(lab.role(scene)),
                is(standing),
                is(clock(spot.1)),
                or(lab.available_at(scene).map(clock), "time_zone_unknown"),
                or(opened.map(|own| &own.at), "not_opened"),
                or(first.map(|round| round.run), "not_drawn"),
                or(
                    first
                        .map(|round| round.purpose)
                        .filter(|own: &RunPurpose| own.is_prospective()),
                    "not_prospective",
                ),
                is(embargo == Some(scene)),
                purged(or(mark, "unmarked")),
                purged(is(mark == Some(PurgeMark::FinalBoundaryPurge))),
                is(clusters.get(&scene).map(|first| format!("s{first}"))),
            ]
        });
    let columns = "case scene status allocated role event_time available_at exposed_at first_run first_scored_in embargo \
            purge overlap event_cluster";
    log(columns, rows)
}
