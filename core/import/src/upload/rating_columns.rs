//! In a table of ratings, the columns that are no raters: those that describe an item, or help to
//! name it.

use std::collections::{BTreeMap, BTreeSet};

use crate::choices::Choices;
use crate::names::metric_names::is_cost_like;
use crate::names::roles::{ColumnRole, folded, key};
use crate::table::number::{self, is_absent_word};
use crate::upload::Sheet;
use crate::upload::surveys::{self, names_a_system, names_an_aspect};

/// The rows in which the two columns that agree most are looked for.
const ROWS_SAMPLED: usize = 200;
/// A column is on another scale if its numbers are this many times as large, or as varied, as two
/// raters' are.
const TIMES: usize = 3;
/// Up to here, a number or a count of levels is never too much for a rating scale.
const USUAL_LEVELS: usize = 10;

/// Revises the guessed roles. What the user or another tool has said of a column stays.
pub(super) fn revise(sheets: &mut [Sheet], choices: &Choices) {
    if sheets.iter().any(|sheet| sheet.table.origin.is_some()) {
        return;
    }
    let is_open = |name: &str| !choices.roles.keys().any(|chosen| key(chosen) == key(name));
    for sheet in sheets.iter_mut() {
        for column in not_raters(sheet) {
            if is_open(&sheet.table.columns[column]) {
                sheet.roles[column] = ColumnRole::Ignore;
            }
        }
        surveys::settle(sheet, choices);
    }
    // One case has an output from each system, and each output is an item.
    for name in ColumnRole::Condition
        .synonyms()
        .filter(|name| is_open(name))
    {
        add_to_item(sheets, name, varies_for_a_rater);
    }
    let mut names = sheets[0].table.columns.clone();
    names.retain(|name| is_open(name) && (names_an_aspect(name) || names_a_system(name)));
    for name in names {
        add_to_item(sheets, &key(&name), |sheet, column| {
            repeats_an_item(sheet) && varies_for_a_rater(sheet, column)
        });
    }
    for name in ColumnRole::Replicate
        .synonyms()
        .filter(|name| is_open(name))
    {
        add_to_item(sheets, name, |sheet, _| repeats_an_item(sheet));
    }
}

fn not_raters(sheet: &Sheet) -> Vec<usize> {
    let columns: Vec<usize> = sheet.columns(ColumnRole::Rating).collect();
    if columns.len() < 3 || sheet.column(ColumnRole::Rater).is_some() {
        return Vec::new();
    }
    let is_named_so = |column: &usize| {
        let name = &sheet.table.columns[*column];
        // A column called `model` may well hold a model's ratings.
        let is_a_system = ColumnRole::Condition.is_called(name) && repeats_an_item(sheet);
        is_a_system
            || is_cost_like(name)
            || ColumnRole::Replicate.is_called(name)
            || ColumnRole::Cluster.is_called(name)
    };
    let mut found: Vec<usize> = columns.iter().copied().filter(is_named_so).collect();
    let others: Vec<usize> = columns
        .iter()
        .copied()
        .filter(|column| !found.contains(column))
        .collect();
    if others.len() < 2 {
        return Vec::new();
    }
    found.extend(on_another_scale(sheet, &others));
    found
}

/// A strict or a careless rater stays: only values that no rater could have meant set a column
/// aside.
fn on_another_scale(sheet: &Sheet, columns: &[usize]) -> Vec<usize> {
    let Some(pair) = closest_pair(sheet, columns) else {
        return Vec::new();
    };
    let values: BTreeMap<usize, BTreeSet<String>> = columns
        .iter()
        .map(|&column| {
            (
                column,
                sheet.table.cells(column).filter_map(level).collect(),
            )
        })
        .collect();
    let mut scale: BTreeSet<&String> = pair.iter().flat_map(|column| &values[column]).collect();
    let mut others: Vec<usize> = columns
        .iter()
        .copied()
        .filter(|column| !pair.contains(column))
        .collect();
    others.retain(|column| !values[column].is_empty());

    if number::is_graded(pair.iter().flat_map(|&column| sheet.table.cells(column))) {
        let largest = scale
            .iter()
            .filter_map(|value| size(value))
            .fold(0.0, f64::max);
        let limit = (largest * TIMES as f64).max(USUAL_LEVELS as f64);
        others.retain(|column| {
            let sizes: Vec<f64> = sheet.table.cells(*column).filter_map(size).collect();
            let is_larger = 2 * sizes.iter().filter(|size| **size > limit).count() > sizes.len();
            let is_words = number::is_all_words(sheet.table.cells(*column));
            is_words || is_larger || values[column].len() > (scale.len() * TIMES).max(USUAL_LEVELS)
        });
        return others;
    }
    let shares_a_word = |column: &usize, scale: &BTreeSet<&String>| {
        let shared = sheet
            .table
            .cells(*column)
            .filter_map(level)
            .filter(|word| scale.contains(word))
            .count();
        // A count that is sometimes 1 does not say yes.
        let is_a_count = number::is_graded(sheet.table.cells(*column)) && values[column].len() > 2;
        shared > 0 && !is_a_count
    };
    while let Some(position) = others
        .iter()
        .position(|column| shares_a_word(column, &scale))
    {
        scale.extend(&values[&others.remove(position)]);
    }
    others
}

/// The two columns that most often hold the same value. One that never varies says nothing of the
/// scale.
fn closest_pair(sheet: &Sheet, columns: &[usize]) -> Option<[usize; 2]> {
    let sample = |column: usize| {
        sheet
            .table
            .cells(column)
            .take(ROWS_SAMPLED)
            .map(level)
            .collect::<Vec<_>>()
    };
    let mut samples: Vec<_> = columns
        .iter()
        .map(|&column| (column, sample(column)))
        .collect();
    samples.retain(|(_, cells)| cells.iter().flatten().min() != cells.iter().flatten().max());
    let mut closest = None;
    let mut most = 0;
    for (position, (first, of_first)) in samples.iter().enumerate() {
        for (second, of_second) in &samples[position + 1..] {
            let same = of_first
                .iter()
                .zip(of_second)
                .filter(|(a, b)| a.is_some() && a == b)
                .count();
            if same > most {
                most = same;
                closest = Some([*first, *second]);
            }
        }
    }
    closest
}

/// Makes the ignored column of this name a part of the item, if every sheet has it and some sheet
/// needs it.
fn add_to_item(sheets: &mut [Sheet], name: &str, is_needed: impl Fn(&Sheet, usize) -> bool) {
    let find = |sheet: &Sheet| {
        sheet.column(ColumnRole::Case)?;
        sheet
            .columns(ColumnRole::Ignore)
            .find(|&column| key(&sheet.table.columns[column]) == name)
    };
    let Some(columns) = sheets.iter().map(find).collect::<Option<Vec<usize>>>() else {
        return;
    };
    if sheets
        .iter()
        .zip(&columns)
        .any(|(sheet, &column)| is_needed(sheet, column))
    {
        for (sheet, column) in sheets.iter_mut().zip(columns) {
            sheet.roles[column] = ColumnRole::Case;
        }
    }
}

/// Where each rater has one `model`, it is the rater's and not the item's.
fn varies_for_a_rater(sheet: &Sheet, column: usize) -> bool {
    let rater = sheet.column(ColumnRole::Rater);
    let mut first_values = BTreeMap::new();
    sheet.table.rows.iter().any(|row| {
        let value = row.cell(column).trim();
        *first_values
            .entry(rater.map(|rater| row.cell(rater).trim()))
            .or_insert(value)
            != value
    })
}

fn repeats_an_item(sheet: &Sheet) -> bool {
    let columns: Vec<usize> = sheet
        .columns(ColumnRole::Case)
        .chain(sheet.column(ColumnRole::Rater))
        .collect();
    let mut seen = BTreeSet::new();
    let mut ids = sheet.table.rows.iter().map(|row| {
        columns
            .iter()
            .map(|&column| row.cell(column).trim())
            .collect()
    });
    !columns.is_empty() && ids.any(|id: Vec<&str>| !seen.insert(id))
}

/// One spelling for `Yes`, `yes` and `1`, or `None` for a missing rating.
fn level(cell: &str) -> Option<String> {
    let spelled = || {
        number::parse(cell.trim(), '.')
            .map_or_else(|| folded(cell.trim()), |value| value.to_string())
    };
    (!is_absent_word(cell)).then(spelled)
}

fn size(cell: &str) -> Option<f64> {
    number::parse(cell.trim(), '.')
        .or_else(|| number::parse(cell.trim(), ','))
        .map(f64::abs)
}
