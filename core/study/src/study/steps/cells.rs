//! Matching a file's rows to a run's cells, for outputs and scores alike.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_import::{CellRow, plain_words};
use sealbook_ledger::{Result, refused, try_each};
use sealbook_messages::excerpt;

use super::Recorder;
use crate::notice::Notice;
use crate::run::plan::Scorer;
use crate::run::{Cell, Run};

/// Each row's cell, in the cells' order. Rows of cases outside the drawn sample are left out, with
/// a note.
pub fn locate<'a>(
    recorder: &mut Recorder,
    run: &Run,
    rows: &'a [CellRow<'a>],
) -> Result<BTreeMap<Cell, &'a CellRow<'a>>> {
    let is_out = |case: &str| {
        !run.roster.contains_key(case) || (run.sizing.is_some() && !run.is_in_play(case))
    };
    let (unsampled, rows): (Vec<_>, Vec<_>) = rows.iter().partition(|row| {
        let case = run.recorded_id(row.case);
        is_out(&case) && run.case(&case).is_some()
    });
    if !unsampled.is_empty() {
        recorder.notes.push(Notice::Unsampled {
            count: unsampled.len(),
        });
    }
    let numbers = replicate_numbers(recorder, run, &rows);
    let mut cells = BTreeMap::new();
    try_each(rows, |row| {
        let replicate = match row.replicate {
            None if run.plan.replicates == 1 => Ok(1),
            name => name
                .and_then(|name| numbers.get(name).copied())
                .ok_or_else(|| {
                    row.blame(refused!(
                        "unknown-replicate",
                        replicate = name.unwrap_or_default(),
                        count = run.plan.replicates
                    ))
                }),
        }?;
        let cell = Cell {
            case: run.recorded_id(row.case),
            condition: row.condition.to_owned(),
            replicate,
        };
        run.check_cell(&cell)
            .and_then(|()| check_input(run, row))
            .map_err(|problem| row.blame(problem))?;
        match cells.insert(cell, row) {
            None => Ok(()),
            Some(first) => {
                let CellRow {
                    case, condition, ..
                } = row;
                Err(row.blame(refused!(
                    "duplicate-row",
                    case = case,
                    condition = condition,
                    first = first.place(),
                    shape = "long"
                )))
            }
        }
    })?;
    if cells.is_empty() {
        Err(refused!("no-rows-in-sample"))
    } else {
        Ok(cells)
    }
}

/// A log of other cases may well have the same ids. Its input can be a whole prompt, with the
/// case's inside.
fn check_input(run: &Run, row: &CellRow) -> Result<()> {
    let own = run
        .case(&run.recorded_id(row.case))
        .and_then(|(table, case)| table.field(case, "input"));
    let Some(texts) = row
        .input
        .zip(own)
        .filter(|(given, own)| given != own)
        .map(<[&str; 2]>::from)
    else {
        return Ok(());
    };
    let [given, own] = texts.map(plain_words);
    if given.contains(&own) || own.contains(&given) {
        return Ok(());
    }
    let [here, there] = texts.map(|text| excerpt(text, 50));
    Err(refused!(
        "case-not-the-runs",
        case = row.case,
        here = here,
        there = there
    ))
}

/// Replicates are 1 to N. A file with exactly N other names, such as seeds, has them numbered in
/// order.
fn replicate_numbers<'a>(
    recorder: &mut Recorder,
    run: &Run,
    rows: &[&CellRow<'a>],
) -> BTreeMap<&'a str, u32> {
    let mut names: Vec<&str> = rows
        .iter()
        .filter_map(|row| row.replicate)
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect();
    let number = |name: &str| {
        name.parse()
            .ok()
            .filter(|number| (1..=run.plan.replicates).contains(number))
    };
    if names.iter().all(|name| number(name).is_some())
        || names.len() != run.plan.replicates as usize
    {
        return names
            .into_iter()
            .filter_map(|name| Some((name, number(name)?)))
            .collect();
    }
    names.sort_by_key(|name| (name.parse::<i64>().ok(), *name));
    recorder.notes.push(Notice::ReplicatesNumbered {
        names: names.iter().map(ToString::to_string).collect(),
    });
    names.into_iter().zip(1..).collect()
}

/// A row's scores by metric, refused unless the plan imports them and allows their values.
pub fn planned_scores(run: &Run, row: &CellRow) -> Result<BTreeMap<String, Option<f64>>> {
    let scores = row
        .scores
        .iter()
        .map(|&(metric, value)| (metric.to_owned(), value))
        .collect();
    check_scores(run, &scores)
        .map(|()| scores)
        .map_err(|problem| row.blame(problem))
}

pub fn check_scores(run: &Run, scores: &BTreeMap<String, Option<f64>>) -> Result<()> {
    let imported = || run.plan.metrics_scored_by(Scorer::Imported);
    for (name, value) in scores {
        let Some(metric) = imported().find(|metric| metric.name == *name) else {
            return Err(refused!("metric-not-imported", metric = name));
        };
        let [low, high] = metric.range.unwrap_or([
            -sealbook_ledger::limits::SCORE_MAGNITUDE,
            sealbook_ledger::limits::SCORE_MAGNITUDE,
        ]);
        if let Some(value) = value.filter(|value| !(low..=high).contains(value)) {
            let [value, low, high] = [value, low, high].map(|number| number.to_string());
            return Err(refused!(
                "score-out-of-range",
                metric = name,
                value = value,
                low = low,
                high = high
            ));
        }
    }
    Ok(())
}
