//! The ten logs. They are derived from the ledger, and name full texts by hash.
//!
//! A value that was not measured is an empty cell, and the row's `reasons` says why. Nested values are JSON.

mod cases;
mod iterations;

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::LabWithRuns;
use super::round::Round;
use crate::book::Study;
use crate::book::body::BlobKind;
use crate::catalogue::code;
use crate::report::TextTable;
use crate::report::number::fixed;
use crate::run::analysis::{Gap, Score};
use crate::run::model::{Call, CallSubject};
use crate::{Result, refused, tr};

impl Study {
    /// Each by the stem of its file. Rules' words and hypotheses are private, unless the chat is made up.
    pub fn logs(&self, with_private: bool) -> Result<Vec<(String, TextTable)>> {
        let shows_texts = with_private || !self.is_private(BlobKind::Quoting);
        let notebook = self.lab_with_runs()?;
        if notebook.lab.lacks_texts
            || notebook
                .rounds()
                .any(|round| notebook.run(round.run).lacks_texts)
        {
            return Err(refused!("lab-lacks-texts"));
        }
        let logs = [
            ("predictions", notebook.predictions()),
            ("prompt_changes", notebook.prompt_changes(shows_texts)),
            ("optimization_runs", notebook.optimization_runs(shows_texts)),
            ("seed_audit", notebook.seed_audit()),
            ("case_edit_effects", notebook.case_edit_effects()),
            ("case_usage_events", notebook.case_usage_events()),
            ("case_usage", notebook.case_usage()),
            ("research_archive", notebook.research_archive()),
            ("validation_tracks", notebook.validation_tracks()),
            ("allocation_audit", notebook.allocation_audit()),
        ];
        Ok(logs
            .into_iter()
            .map(|(stem, table)| (stem.to_owned(), table))
            .collect())
    }
}

/// A value, or the reason why there is none.
struct LogValue(std::result::Result<Value, String>);

fn is(value: impl Serialize) -> LogValue {
    or(Some(value), "not_applicable")
}

fn or(value: Option<impl Serialize>, reason: &str) -> LogValue {
    LogValue(
        value
            .map(|value| json!(value))
            .filter(|value| !value.is_null())
            .ok_or_else(|| reason.to_owned()),
    )
}

fn or_gap(value: Option<impl Serialize>, gap: Option<Gap>) -> LogValue {
    or(value, &code(&gap.unwrap_or(Gap::NotApplicable)))
}

impl From<Score> for LogValue {
    fn from(score: Score) -> Self {
        or_gap(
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
            Ok(value) => crate::ledger::canonical(&value),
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
        let [tokens, seconds] = [
            self.tokens.map(|own| own.to_string()),
            self.milliseconds.map(|own| fixed(own as f64 / 1000.0, 1)),
        ];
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

impl LabWithRuns<'_> {
    pub(super) fn usage(self, round: &Round) -> Usage {
        self.usage_of(&[round], |_| true)
    }

    /// An output that is reused is counted where it was made, and only there.
    fn usage_of(self, rounds: &[&Round], is_counted: impl Fn(&str) -> bool) -> Usage {
        let is_own = |call: &&Call| matches!(&call.subject, CallSubject::Output(cell) if is_counted(&cell.condition));
        let runs = rounds.iter().map(|round| self.run(round.run));
        let calls: Vec<_> = runs
            .flat_map(|run| {
                run.calls
                    .values()
                    .filter(&is_own)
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
}
