//! Columns of numbers that are no scores.

use crate::names::columns::{mentions_a_metric, names_bookkeeping};
use crate::names::roles::words;
use crate::table::Table;

/// Whether its name or its cells show that a column measures nothing.
pub(super) fn keeps_books(table: &Table, column: usize) -> bool {
    names_bookkeeping(&table.columns[column])
        || holds_clock_times(table, column)
        || is_stray_field(table, column)
}

/// `request_time` may be how long a request took, or when it was made.
fn holds_clock_times(table: &Table, column: usize) -> bool {
    // From 2014 to 2039, in seconds since 1970.
    const SECONDS: std::ops::Range<f64> = 1.4e9..2.2e9;
    const YEAR: f64 = 3.2e7;
    let words = words(&table.columns[column]);
    if !words.iter().any(|word| word == "time") {
        return false;
    }
    let numbers = table
        .cells(column)
        .filter_map(|cell| cell.trim().parse().ok());
    let numbers: Vec<f64> = numbers.collect();
    let first = numbers.iter().copied().fold(f64::INFINITY, f64::min);
    let last = numbers.iter().copied().fold(0.0, f64::max);
    [1.0, 1e3, 1e6, 1e9]
        .into_iter()
        .any(|unit| SECONDS.contains(&(first / unit)) && (last - first) / unit < YEAR)
}

/// A nested field that hardly any record has.
fn is_stray_field(table: &Table, column: usize) -> bool {
    let name = &table.columns[column];
    let is_nested = name
        .rsplit_once('.')
        .is_some_and(|(_, field)| field.starts_with(char::is_alphabetic));
    if !is_nested || mentions_a_metric(name) {
        return false;
    }
    let filled = table.cells(column).filter(|cell| !cell.is_empty()).count();
    10 * filled <= table.rows.len()
}
