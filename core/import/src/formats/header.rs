//! Finding the header among a spreadsheet's rows.

use csv::StringRecord;
use sealbook_messages::tr;

use crate::names::roles::names_a_case;
use crate::table::number::is_numeric;
use crate::table::{Parsed, Row};

pub(crate) const ROWS_SAMPLED: usize = 30;

/// The rows under the header. `None` when there are no rows at all.
pub(crate) fn split(mut rows: Vec<Row>) -> Option<Parsed> {
    let index = position(&rows)?;
    let mut notes = Vec::new();
    if index > 0 {
        notes.push(tr!("note-title-rows", count = index));
    }
    let header = rows.drain(..=index).next_back()?.cells;
    let before = rows.len();
    rows.retain(|row| row.cells != header);
    if rows.len() < before {
        notes.push(tr!("note-repeated-headers", count = before - rows.len()));
    }
    let columns = header
        .iter()
        .take(filled_width(&header))
        .map(|name| name.trim().to_owned())
        .collect();
    Some(Parsed {
        columns,
        rows,
        notes,
        ..Parsed::default()
    })
}

/// Titles and notes may stand above the header. They name no id column, and fill fewer cells than
/// the table does.
pub(crate) fn position(rows: &[Row]) -> Option<usize> {
    let sample = &rows[..rows.len().min(ROWS_SAMPLED)];
    let filled = |row: &Row| {
        row.cells
            .iter()
            .filter(|cell| !cell.trim().is_empty())
            .count()
    };
    let most = sample.iter().map(filled).max()?;
    let first_full = sample.iter().position(|row| filled(row) == most)?;
    let named = sample[..=first_full]
        .iter()
        .position(|row| filled(row) > 1 && row.cells.iter().any(names_a_case));
    // pandas leaves the heading of its index empty.
    let is_over_an_index = |index: usize| {
        let has_number = |row: &Row| row.cells.iter().any(|cell| is_numeric([cell].into_iter()));
        sample[index].cell(0).is_empty()
            && filled(&sample[index]) + 1 == most
            && sample.get(index + 1).is_some_and(has_number)
    };
    named.or_else(|| {
        (0..sample.len())
            .find(|&index| 2 * filled(&sample[index]) > most || is_over_an_index(index))
    })
}

pub(crate) fn filled_width(cells: &StringRecord) -> usize {
    cells.len()
        - cells
            .iter()
            .rev()
            .take_while(|cell| cell.trim().is_empty())
            .count()
}
