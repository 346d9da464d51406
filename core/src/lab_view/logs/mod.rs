//! The ten logs. They are derived from the ledger, and name full texts by hash.
//!
//! A value that was not measured is an empty cell, and the row's `reasons` says why. Nested values
//! are JSON.

mod cases;
mod iterations;

use sealbook_import::Gap;
use sealbook_ledger::{Result, refused};
use sealbook_messages::{code, tr};
use sealbook_study::persona::LabWithRuns;
use sealbook_study::persona::round::Round;
use sealbook_study::run::analysis::Score;
use sealbook_study::run::model::{Call, CallSubject};
use sealbook_study::study::Study;
use sealbook_study::study::body::BlobKind;
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::view::TextTable;
use crate::wording::number::fixed;

/// Builds the ten logs, each with the stem of its file. Rules' words and hypotheses are private,
/// unless the chat is made up.
pub fn logs(study: &Study, with_private: bool) -> Result<Vec<(String, TextTable)>> {
    let shows_texts = with_private || !study.is_private(BlobKind::Quoting);
    let lab_runs = study.lab_with_runs()?;
    if lab_runs.lab.lacks_texts
        || lab_runs
            .rounds()
            .any(|round| lab_runs.run(round.run).lacks_texts)
    {
        return Err(refused!("lab-lacks-texts"));
    }
    let logs = [
        ("predictions", cases::predictions(lab_runs)),
        (
            "prompt_changes",
            iterations::prompt_changes(lab_runs, shows_texts),
        ),
        (
            "optimization_runs",
            iterations::optimization_runs(lab_runs, shows_texts),
        ),
        ("seed_audit", cases::seed_audit(lab_runs)),
        ("case_edit_effects", iterations::case_edit_effects(lab_runs)),
        ("case_usage_events", cases::case_usage_events(lab_runs)),
        ("case_usage", cases::case_usage(lab_runs)),
        ("research_archive", iterations::research_archive(lab_runs)),
        ("validation_tracks", iterations::validation_tracks(lab_runs)),
        ("allocation_audit", cases::allocation_audit(lab_runs)),
    ];
    Ok(logs
        .into_iter()
        .map(|(stem, table)| (stem.to_owned(), table))
        .collect())
}

/// A value, or the reason why there is none.
struct LogValue(std::result::Result<Value, String>);

fn known(value: impl Serialize) -> LogValue {
    known_or(Some(value), "not_applicable")
}

fn known_or(value: Option<impl Serialize>, reason: &str) -> LogValue {
    LogValue(
        value
            .map(|value| json!(value))
            .filter(|value| !value.is_null())
            .ok_or_else(|| reason.to_owned()),
    )
}

fn known_or_gap(value: Option<impl Serialize>, gap: Option<Gap>) -> LogValue {
    known_or(value, &code(&gap.unwrap_or(Gap::NotApplicable)))
}

impl From<Score> for LogValue {
    fn from(score: Score) -> Self {
        known_or_gap(
            score.value(),
            if let Score::Null(gap) = score {
                Some(gap)
            } else {
                None
            },
        )
    }
}

/// `columns` are separated by spaces.
fn log(columns: &str, rows: impl IntoIterator<Item = Vec<LogValue>>) -> TextTable {
    let mut columns: Vec<String> = columns.split_whitespace().map(str::to_owned).collect();
    let row = |entries: Vec<LogValue>| {
        debug_assert_eq!(entries.len(), columns.len());
        let mut reasons = Map::new();
        let cell = |(LogValue(entry), column): (LogValue, &String)| match entry {
            Ok(Value::String(text)) => text,
            Ok(value) => sealbook_ledger::canonical(&value),
            Err(reason) => {
                reasons.insert(column.clone(), reason.into());
                String::new()
            }
        };
        let cells: Vec<String> = entries.into_iter().zip(&columns).map(cell).collect();
        cells
            .into_iter()
            .chain([Value::Object(reasons).to_string()])
            .collect()
    };
    let rows = rows.into_iter().map(row).collect();
    columns.push("reasons".to_owned());
    TextTable { columns, rows }
}

/// What predictions took. A sum is `None` unless every call reported its part.
pub(super) struct Usage {
    calls: usize,
    reused: usize,
    tokens: Option<u64>,
    milliseconds: Option<u64>,
    cost: Option<f64>,
}

impl Usage {
    pub fn sentence(&self) -> String {
        let tokens = self.tokens.map(|tokens| tokens.to_string());
        let seconds = self
            .milliseconds
            .map(|milliseconds| fixed(milliseconds as f64 / 1000.0, 1));
        let unmeasured = || tr!("gap", gap = "unmeasured");
        tr!(
            "lab-usage",
            calls = self.calls,
            reused = self.reused,
            tokens = tokens.unwrap_or_else(unmeasured),
            seconds = seconds.unwrap_or_else(unmeasured)
        )
    }
}

pub(super) fn usage(lab_runs: LabWithRuns<'_>, round: &Round) -> Usage {
    usage_of(lab_runs, &[round], |_| true)
}

/// An output that is reused is counted where it was made, and only there.
fn usage_of(
    lab_runs: LabWithRuns<'_>,
    rounds: &[&Round],
    is_counted: impl Fn(&str) -> bool,
) -> Usage {
    let is_counted_call = |call: &&Call| {
        let CallSubject::Output(cell) = &call.subject else {
            return false;
        };
        is_counted(&cell.condition)
    };
    let runs = rounds.iter().map(|round| lab_runs.run(round.run));
    let calls: Vec<_> = runs
        .flat_map(|run| {
            run.calls
                .values()
                .filter(&is_counted_call)
                .map(move |call| (run, call))
        })
        .collect();
    Usage {
        calls: calls.len(),
        reused: rounds
            .iter()
            .flat_map(|round| round.reused.keys())
            .filter(|cell| is_counted(&cell.condition))
            .count(),
        tokens: calls
            .iter()
            .map(|(_, call)| Some(call.reading.input_tokens? + call.reading.output_tokens?))
            .sum(),
        milliseconds: calls
            .iter()
            .map(|(_, call)| call.latency_ms.map(u64::from))
            .sum(),
        cost: calls.iter().map(|(run, call)| run.cost_of(call)).sum(),
    }
}
