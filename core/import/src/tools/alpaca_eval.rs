//! AlpacaEval: `annotations.json`, where a judge prefers a model's output or the reference's, and
//! `model_outputs.json`.

use std::collections::HashMap;

use sealbook_ledger::{Result, bad_input};
use sealbook_messages::tr;
use serde::Deserialize;
use serde_json::Value;

use super::log::{Entry, FiledLog, Log};
use super::rows::{grouped, number, read_rows};
use super::{FileContent, Tool, ToolFormat, cell, filled};

const TOOL: Tool = Tool {
    puts_main_score_first: true,
    ..Tool::new("alpaca_eval")
};

pub(super) const ANNOTATIONS: ToolFormat = ToolFormat {
    tool: TOOL,
    recognises: |first| {
        first.row_has("instruction output_1 output_2 preference")
            && (first.row_has("annotator") || first.row_has("generator_2"))
    },
    read: |text, file, _| read_annotations(text, &file.name),
};

pub(super) const OUTPUTS: ToolFormat = ToolFormat {
    tool: TOOL,
    // With any other field, such as an id or a score, it is somebody's own table.
    recognises: |first| {
        first.row_has("instruction output generator")
            && first.row_has_only(
                "instruction output generator dataset datasplit price_per_example \
                 time_per_example",
            )
    },
    read: |text, file, _| read_outputs(text, &file.name),
};

const WIN_RATE: &str = "win_rate";

#[derive(Default, Deserialize)]
#[serde(default)]
struct AlpacaRow {
    instruction: Value,
    #[serde(alias = "output_2")]
    output: Value,
    #[serde(alias = "generator_2")]
    generator: Value,
    output_1: Value,
    generator_1: Value,
    annotator: Value,
    preference: Value,
}

fn read_annotations(text: &str, file: &str) -> Result<Vec<FileContent>> {
    let rows = read_rows::<AlpacaRow>(text, file)?;
    let pair_of = |(_, row): &(usize, AlpacaRow)| format!("{}{}", row.generator, row.generator_1);
    let mut logs = Vec::new();
    for (_, rows) in grouped(rows, pair_of) {
        let log = judged_log(&rows).map_err(|problem| problem.at(file))?;
        logs.push(FileContent::Log(log));
    }
    Ok(logs)
}

fn judged_log(rows: &[(usize, AlpacaRow)]) -> Result<Log> {
    let (_, first) = &rows[0];
    let mut log = log_of_model(&first.generator, "output_2");
    let mut reference = log_of_model(&first.generator_1, "output_1");
    let mut unjudged = 0_usize;
    for (number, row) in rows {
        let win = row.win();
        unjudged += usize::from(win.is_none());
        log.judges.extend(filled(&row.annotator));
        log.add(row.entry(*number, &row.output)?, [(WIN_RATE, win.into())])?;
        let loss = win.map(|win| 1.0 - win);
        reference.add(
            row.entry(*number, &row.output_1)?,
            [(WIN_RATE, loss.into())],
        )?;
    }
    log.describe("judge", &cell(&first.annotator));
    log.notes
        .push(tr!("note-win-rate", reference = reference.traits[0].1));
    if unjudged > 0 {
        log.notes.push(tr!("note-no-preference", count = unjudged));
    }
    log.number_repeats();
    reference.number_repeats();
    log.opponent = Some(Box::new(reference));
    Ok(log)
}

fn read_outputs(text: &str, file: &str) -> Result<Vec<FileContent>> {
    let rows = read_rows::<AlpacaRow>(text, file)?;
    let mut logs = Vec::new();
    for (_, rows) in grouped(rows, |(_, row)| cell(&row.generator)) {
        let mut log = log_of_model(&rows[0].1.generator, "output");
        for (number, row) in rows {
            let entry = row.entry(number, &row.output);
            log.entries.push(entry.map_err(|problem| problem.at(file))?);
        }
        log.number_repeats();
        logs.push(FileContent::Log(log));
    }
    Ok(logs)
}

fn log_of_model(generator: &Value, unnamed: &str) -> Log {
    let mut log = Log::new(TOOL);
    log.describe("model", filled(generator).as_deref().unwrap_or(unnamed));
    log
}

/// Win rates can be compared only against one reference. A model alone is compared with that
/// reference itself.
pub(super) fn settle_reference(logs: &mut Vec<FiledLog>, is_alone: bool) -> Result<()> {
    if is_alone
        && let [(file, log)] = logs.as_mut_slice()
        && let Some(reference) = log.opponent.take()
    {
        let file = *file;
        logs.insert(0, (file, *reference));
        return Ok(());
    }
    let mut references = logs
        .iter()
        .filter_map(|(file, log)| Some((file, log.opponent.as_deref()?)));
    let Some((first_file, first)) = references.next() else {
        return Ok(());
    };
    match references.find(|(_, other)| !is_same_reference(first, other)) {
        None => Ok(()),
        Some((file, other)) => Err(bad_input!(
            "references-differ",
            here = other.traits[0].1,
            there = first.traits[0].1,
            first = first_file.name
        )
        .at(&file.name)),
    }
}

/// By their outputs, since older files do not name the reference. A few may have been made anew.
fn is_same_reference(first: &Log, other: &Log) -> bool {
    let outputs: HashMap<&String, &Option<String>> = first
        .entries
        .iter()
        .map(|entry| (&entry.case, &entry.output))
        .collect();
    let mut shared = 0;
    let mut alike = 0;
    for entry in &other.entries {
        if let Some(&output) = outputs.get(&entry.case) {
            shared += 1;
            alike += usize::from(*output == entry.output);
        }
    }
    10 * alike >= 9 * shared
}

impl AlpacaRow {
    /// A preference runs from 1 for the reference to 2 for the model. Older versions wrote 0 for a
    /// draw, and AlpacaEval drops any other number.
    fn win(&self) -> Option<f64> {
        match number(&self.preference)? {
            0.0 => Some(0.5),
            preference @ 1.0..=2.0 => Some(preference - 1.0),
            _ => None,
        }
    }

    fn entry(&self, number: usize, output: &Value) -> Result<Entry> {
        Ok(Entry {
            output: Some(cell(output)),
            ..Entry::of_input(number, &self.instruction)?
        })
    }
}
