//! The ten logs. They are derived from the ledger, and name full texts by hash.
//!
//! A value that was not measured is an empty cell, and the row's `reasons` says why. Nested values
//! are JSON.

mod cases;
mod effects;
mod iterations;
mod predictions;
mod scenes;
mod usage;

use sealbook_import::Gap;
use sealbook_ledger::{Result, refused};
use sealbook_messages::code;
use sealbook_study::persona::trial::{LabelField, Labels};
use sealbook_study::run::analysis::Score;
use sealbook_study::study::Study;
use sealbook_study::study::body::BlobKind;
use serde::Serialize;
use serde_json::{Map, Value, json};

pub(super) use self::usage::usage;
use crate::view::TextTable;

/// Builds the ten logs, each with the stem of its file. Rules' words and hypotheses are private,
/// unless the chat is made up.
pub fn logs(study: &Study, with_private: bool) -> Result<Vec<(String, TextTable)>> {
    let shows_texts = with_private || !study.is_private(BlobKind::Quoting);
    let lab_runs = study.lab_with_runs()?;
    let mut runs = lab_runs.rounds().map(|round| lab_runs.run(round.run));
    if lab_runs.lab.lacks_texts || runs.any(|run| run.lacks_texts) {
        return Err(refused!("lab-lacks-texts"));
    }

    let logs = [
        ("predictions", predictions::predictions(lab_runs)),
        (
            "prompt_changes",
            iterations::prompt_changes(lab_runs, shows_texts),
        ),
        (
            "optimization_runs",
            iterations::optimization_runs(lab_runs, shows_texts),
        ),
        ("seed_audit", scenes::seed_audit(lab_runs)),
        ("case_edit_effects", effects::case_edit_effects(lab_runs)),
        ("case_usage_events", cases::case_usage_events(lab_runs)),
        ("case_usage", cases::case_usage(lab_runs)),
        ("research_archive", iterations::research_archive(lab_runs)),
        ("validation_tracks", iterations::validation_tracks(lab_runs)),
        ("allocation_audit", scenes::allocation_audit(lab_runs)),
    ];
    Ok(logs
        .into_iter()
        .map(|(stem, table)| (stem.to_owned(), table))
        .collect())
}

/// A value, or the reason why there is none.
#[derive(Clone)]
enum LogValue {
    Known(Value),
    Missing { reason: String },
}

/// A null counts as not applicable.
fn known(value: impl Serialize) -> LogValue {
    known_or(Some(value), "not_applicable")
}

fn not_applicable() -> LogValue {
    missing("not_applicable")
}

fn missing(reason: &str) -> LogValue {
    LogValue::Missing {
        reason: reason.to_owned(),
    }
}

fn known_or(value: Option<impl Serialize>, reason: &str) -> LogValue {
    match json!(value) {
        Value::Null => missing(reason),
        value => LogValue::Known(value),
    }
}

fn label(labels: &Labels, field: LabelField) -> LogValue {
    known_or_gap(labels.value(field), labels.gap(field))
}

fn known_or_gap(value: Option<impl Serialize>, gap: Option<Gap>) -> LogValue {
    known_or(value, &code(&gap.unwrap_or(Gap::NotApplicable)))
}

impl From<Score> for LogValue {
    fn from(score: Score) -> Self {
        match score {
            Score::Value(value) => known(value),
            Score::Null(gap) => missing(&code(&gap)),
        }
    }
}

/// `columns` are separated by spaces. `reasons` is added as the last.
fn log(columns: &str, rows: impl IntoIterator<Item = Vec<LogValue>>) -> TextTable {
    let mut columns: Vec<String> = columns.split_whitespace().map(str::to_owned).collect();
    let rows = rows.into_iter().map(|row| cells(&columns, row)).collect();
    columns.push("reasons".to_owned());
    TextTable { columns, rows }
}

fn cells(columns: &[String], values: Vec<LogValue>) -> Vec<String> {
    debug_assert_eq!(values.len(), columns.len());
    let mut cells = Vec::new();
    let mut reasons = Map::new();
    for (column, value) in columns.iter().zip(values) {
        match value {
            LogValue::Known(Value::String(text)) => cells.push(text),
            LogValue::Known(value) => cells.push(sealbook_ledger::canonical(&value)),
            LogValue::Missing { reason } => {
                cells.push(String::new());
                reasons.insert(column.clone(), reason.into());
            }
        }
    }
    cells.push(Value::Object(reasons).to_string());
    cells
}
