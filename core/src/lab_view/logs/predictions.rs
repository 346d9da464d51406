//! The log of predictions: what each was asked, how it was labelled, and what it scored.

use std::ops::Range;

use sealbook_import::chat::{ChatCase, case_id};
use sealbook_import::{Gap, chat};
use sealbook_ledger::canonical;
use sealbook_study::persona::LabWithRuns;
use sealbook_study::persona::effects::Observed;
use sealbook_study::persona::index::case_in;
use sealbook_study::persona::round::{Arm, Round};
use sealbook_study::persona::rule::render;
use sealbook_study::persona::trial::{Errors, LabelField, LabelStage};
use sealbook_study::run::model::CallSubject;
use sealbook_study::run::{Cell, OutputStatus, Run, RunState};

use super::{LogValue, known, known_or, known_or_gap, label, log};
use crate::view::TextTable;

const COLUMNS: &str = "run purpose evidence case condition replicate version status \
    reused_from_run task_hash context_hash snapshot_hash request_hash scene_hash policy_id \
    messages_kept messages_dropped context_tokens revealed_at declared_action \
    declared_function declared_mode declared_move inferred_action \
    inferred_function inferred_mode inferred_move actual_action actual_function \
    actual_mode actual_move primary function_match mode_match move_match \
    relational context style first_length_error burst_length_error count_error \
    declared_first_length_error declared_burst_length_error declared_count_error \
    tag diagnosis";

pub(super) fn predictions(lab_runs: LabWithRuns<'_>) -> TextTable {
    let mut rows = Vec::new();
    for round in lab_runs.rounds() {
        for cell in lab_runs.run(round.run).cells() {
            rows.extend(prediction(lab_runs, round, &cell));
        }
    }
    log(COLUMNS, rows)
}

fn prediction(lab_runs: LabWithRuns<'_>, round: &Round, cell: &Cell) -> Option<Vec<LogValue>> {
    let run = lab_runs.run(round.run);
    let observed = lab_runs.observed(round, cell)?;
    let arm = round.arms.iter().find(|arm| arm.name == cell.condition)?;
    let status = run.outputs.get(cell)?.status;
    let failure = (status == OutputStatus::ProtocolFailure).then_some(Gap::ProtocolFailure);
    let revealed = run.milestone(RunState::Revealed);
    let lacks = lab_runs.lab.lacks.get(&cell.case);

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
    ];
    row.extend(request_values(lab_runs, round, arm, cell)?);
    row.push(known(revealed.map(|revealed| &revealed.at)));
    row.extend(declared_values(run, cell, failure));
    row.extend(label_and_score_values(&observed));
    row.extend(error_values(run.errors(cell), failure));
    row.push(known_or(lab_runs.tag(&cell.case), "untagged"));
    row.push(known(lacks.cloned().unwrap_or_default()));
    Some(row)
}

/// From `task_hash` to `context_tokens`.
fn request_values(
    lab_runs: LabWithRuns<'_>,
    round: &Round,
    arm: &Arm,
    cell: &Cell,
) -> Option<[LogValue; 9]> {
    let lab = lab_runs.lab;
    let number = lab.scene_of(&cell.case);
    let scene = lab.opened_scene(number)?;
    let usual = *case_in(&scene, &cell.case);
    let case = ChatCase {
        kept: arm.kept.get(&cell.case).copied().unwrap_or(usual.kept),
        ..usual
    };
    let first_kept = case.message - case.kept;
    let follows_policy = arm.kept.is_empty();

    let snapshot_hash = || lab.fingerprint(&render(&arm.rules(&cell.case)));
    let request_hash = || {
        let subject = CallSubject::Output(cell.clone());
        lab.fingerprint(&canonical(&lab_runs.run(round.run).request(&subject)))
    };
    Some([
        known(lab.fingerprint(&round.task(lab))),
        known(lab.fingerprint(&chat::render(scene.context(&case)))),
        known(arm.version.is_some().then(snapshot_hash)),
        known((!arm.is_void).then(request_hash)),
        known(lab.entry(number).hash),
        known(follows_policy.then(|| lab.policy.id())),
        known(end_ids(number, first_kept..case.message)),
        known(end_ids(number, 0..first_kept)),
        known_or(follows_policy.then_some(case.tokens), "unmeasured"),
    ])
}

/// The first and the last message of a range, or nothing if it is empty.
fn end_ids(scene: u32, messages: Range<u32>) -> Vec<String> {
    if messages.is_empty() {
        return vec![];
    }
    vec![
        case_id(scene, messages.start),
        case_id(scene, messages.end - 1),
    ]
}

/// The labels that the model gave its own prediction.
fn declared_values(run: &Run, cell: &Cell, failure: Option<Gap>) -> Vec<LogValue> {
    let declared = run.prediction(cell).map(|prediction| prediction.declared());
    let mut values = Vec::new();
    for &field in LabelStage::Message.fields() {
        let value = declared.and_then(|labels| labels.value(field));
        values.push(known_or_gap(value, failure));
    }
    values
}

/// From `inferred_action` to `style`.
fn label_and_score_values(observed: &Observed) -> Vec<LogValue> {
    let mut values = Vec::new();
    for labels in [&observed.predicted, &observed.actual] {
        for &field in LabelStage::Message.fields() {
            values.push(label(labels, field));
        }
    }
    for &field in LabelField::ALL {
        values.push(observed.predicted.score(&observed.actual, field).into());
    }
    values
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
