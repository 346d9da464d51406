//! The guide where a model's replies have gone wrong: what holds the lab up, and what each way on
//! would cost.

use sealbook_messages::tr;
use sealbook_study::persona::selection::SelectionStatus;
use sealbook_study::persona::{LabStep, LabWithRuns};
use sealbook_study::run::{Run, RunState};

use super::Action;
use crate::wording::Sentence;

/// Replies that fail a second time, on a server that works, are most likely the model's own.
pub(super) fn ways_past_unusable(run: &Run) -> Vec<Action> {
    let mut ways = vec![Action::AskAgain(run.id)];
    ways.push(if run.state == RunState::Frozen {
        Action::Seal(run.id)
    } else {
        Action::Evaluate(run.id)
    });
    if run.trial().is_some_and(|trial| trial.checks > 0) && run.state == RunState::Revealed {
        ways.push(Action::Rate(run.id));
    }
    if run.has_asked_again() && !run.is_broken() {
        ways.rotate_left(1);
    }
    ways
}

pub(super) fn has_abandoned_final(lab_runs: LabWithRuns<'_>) -> bool {
    lab_runs
        .final_round()
        .is_some_and(|round| lab_runs.run(round.run).abandoned.is_some())
}

pub(super) fn recovery_notes(lab_runs: LabWithRuns<'_>) -> Vec<String> {
    let mut notes = Vec::new();
    if let Some(run) = lab_runs.open_run().filter(|run| run.trial().is_some()) {
        notes.extend(run.unusable_replies().map(|unusable| unusable.sentence()));
        let check_final = || {
            run.check_final_predictions()
                .and_then(|()| run.check_final_labels())
        };
        if lab_runs.is_paused(run)
            && let Err(refusal) = check_final()
        {
            notes.push(refusal.message);
            notes.extend(refusal.hint);
        }
    }
    notes.extend(has_abandoned_final(lab_runs).then(|| tr!("final-abandoned")));
    notes.extend(short_panel_warning(lab_runs));
    notes
}

fn short_panel_warning(lab_runs: LabWithRuns<'_>) -> Option<String> {
    let held = lab_runs.lab.open_iteration().ok()?;
    held.selection
        .as_ref()
        .filter(|selection| selection.status == SelectionStatus::Held)?;
    let after = lab_runs.foresee(&LabStep::Repanel).ok()?.lab;
    let panel = after.iterations.last().filter(|panel| panel.is_short())?;
    Some(tr!(
        "repanel-short",
        count = panel.seats.len(),
        size = panel.protocol.panel_size()
    ))
}

/// The loop's diagnosis is the JSON that its model was told. Anybody else's is words already.
pub(super) fn diagnosis_in_words(diagnosis: &str) -> String {
    let told: serde_json::Value = serde_json::from_str(diagnosis).unwrap_or_default();
    let Some(outcome) = told["outcome"]
        .as_str()
        .filter(|_| told.get("last_reviews").is_some())
    else {
        return diagnosis.to_owned();
    };
    let texts = |list: &serde_json::Value| -> Vec<String> {
        list.as_array()
            .into_iter()
            .flatten()
            .filter_map(|text| text.as_str())
            .map(str::to_owned)
            .collect()
    };
    let reviews = told["last_reviews"].as_array().into_iter().flatten();
    let comments: Vec<String> = reviews
        .flat_map(|review| texts(&review["comments"]))
        .collect();
    let findings = texts(&told["findings"]);
    let mut sentences = vec![tr!("diagnosis-of-loop", outcome = outcome)];
    if !comments.is_empty() {
        sentences.push(tr!("diagnosis-reviews", comments = comments.join(" / ")));
    }
    if !findings.is_empty() {
        sentences.push(tr!("diagnosis-findings", findings = findings.join(" / ")));
    }
    sentences.join(" ")
}
