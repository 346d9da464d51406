//! Which columns hold ratings, among those that people filled in.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_ledger::limits;

use super::headers::is_listed;
use super::titles::{item_groups, title};
use crate::names::metric_names::is_cost_like;
use crate::names::roles::{folded, words};
use crate::table::Table;
use crate::table::number::{self, is_absent_word};

const REMARKS: &str = "comments commentbox remarks notes 의견";
/// How the name of a field ends that holds no rating.
const OTHER_FIELDS: &str = "id idx index time timestamp date order comment feedback note reason";
/// Up to here, a number is never too large for a rating.
const USUAL_LARGEST: f64 = 10.0;

/// Where each row is a rater, the columns that are items.
pub(super) fn items(table: &Table, mut columns: Vec<usize>) -> Vec<usize> {
    columns.retain(|&column| values(table, &[column]).next().is_some());
    let groups = item_groups(table, &columns);
    let mut rated = Vec::new();
    for group in groups {
        if is_a_scale(table, &group.columns) && !asks_for_remarks(&group.name) {
            rated.extend(group.columns);
        } else {
            columns.retain(|column| !group.columns.contains(column));
        }
    }
    if rated.is_empty() {
        on_one_scale(table, columns)
    } else {
        rated
    }
}

/// Where each row is one rater's answers on one item, whether these columns are a question.
pub(super) fn is_a_question(table: &Table, columns: &[usize]) -> bool {
    let name = title(table, columns[0]);
    let words = words(name);
    let is_short = words.len() <= 3;
    let is_other_field = is_cost_like(name)
        || words
            .last()
            .is_some_and(|word| is_listed(OTHER_FIELDS, word));
    let mut values = values(table, columns);
    let first = values.next();
    values.any(|value| Some(value) != first)
        && !(is_short && is_other_field)
        && !asks_for_remarks(name)
        && is_a_scale(table, columns)
}

/// Whether a column ever differs between two rows that have the same `owner`.
pub(super) fn varies_within(table: &Table, column: usize, owner: usize) -> bool {
    let mut first_values = BTreeMap::new();
    table.rows.iter().any(|row| {
        let value = row.cell(column).trim();
        *first_values.entry(row.cell(owner).trim()).or_insert(value) != value
    })
}

/// A comment box may hold "none" more often than anything else.
fn asks_for_remarks(title: &str) -> bool {
    const LONGEST: usize = 4;
    let words = words(title);
    words.len() <= LONGEST && words.iter().any(|word| is_listed(REMARKS, word))
}

/// People choose the same levels again and again, and seldom type the same words.
fn is_a_scale(table: &Table, columns: &[usize]) -> bool {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for value in values(table, columns) {
        *counts.entry(folded(value)).or_default() += 1;
    }
    let once = counts.values().filter(|count| **count == 1).count();
    let is_numeric = number::is_graded(values(table, columns));
    counts.len() <= limits::LEVELS && (is_numeric || 2 * once <= counts.values().sum())
}

/// The columns on the scale that most share. Only values that no rater could have meant set a
/// column aside.
fn on_one_scale(table: &Table, columns: Vec<usize>) -> Vec<usize> {
    let (numbers, others): (Vec<usize>, Vec<usize>) = columns
        .into_iter()
        .partition(|&column| number::is_graded(table.cells(column)));
    let numbers = of_one_size(table, numbers);
    let others = sharing_words(table, &others);
    if numbers.len() >= others.len() {
        numbers
    } else {
        others
    }
}

/// An age or a duration is mostly far above any rating.
fn of_one_size(table: &Table, mut columns: Vec<usize>) -> Vec<usize> {
    let sizes = |column: usize| {
        let parsed = table
            .cells(column)
            .map(|cell| number::parse(cell.trim(), '.'));
        parsed.flatten().map(f64::abs)
    };
    let mut largest: Vec<f64> = columns
        .iter()
        .map(|&column| sizes(column).fold(0.0, f64::max))
        .collect();
    largest.sort_by(f64::total_cmp);
    let Some(usual) = largest.get(columns.len().saturating_sub(1) * 3 / 4) else {
        return columns;
    };
    let limit = (3.0 * usual).max(USUAL_LARGEST);
    columns.retain(|&column| {
        2 * sizes(column).filter(|size| *size > limit).count() <= sizes(column).count()
    });
    columns
}

/// The columns with the most widespread word, and those that share words with them.
fn sharing_words(table: &Table, columns: &[usize]) -> Vec<usize> {
    let mut holders: BTreeMap<String, BTreeSet<usize>> = BTreeMap::new();
    for &column in columns {
        for value in values(table, &[column]) {
            holders.entry(folded(value)).or_default().insert(column);
        }
    }
    let is_mostly_shared = |column: usize| {
        let all = values(table, &[column]).count();
        let is_shared = |value: &&str| holders[&folded(value)].len() > 1;
        2 * values(table, &[column]).filter(is_shared).count() >= all
    };
    let widest = holders.values().max_by_key(|holders| holders.len());
    let mut found = widest.cloned().unwrap_or_default();
    while let Some(more) = holders
        .values()
        .find(|holders| !holders.is_disjoint(&found) && !holders.is_subset(&found))
    {
        found.extend(more);
    }
    found.retain(|&column| is_mostly_shared(column));
    found.into_iter().collect()
}

fn values<'a>(table: &'a Table, columns: &'a [usize]) -> impl Iterator<Item = &'a str> {
    let cells = columns.iter().flat_map(|&column| table.cells(column));
    cells.map(str::trim).filter(|cell| !is_absent_word(cell))
}
