//! Tables whose cells are separated by any run of spaces and tabs.

use sealbook_ledger::{Result, bad_input};
use sealbook_messages::tr;

use crate::formats::header::{self, ROWS_SAMPLED};
use crate::table::number::is_numeric;
use crate::table::{Parsed, Row, check_row_count, place};

/// Whether blanks divide the header and most rows alike, and no other separator does.
pub(crate) fn fits(text: &str) -> bool {
    let sample: Vec<Row> = rows(text).take(ROWS_SAMPLED).collect();
    let Some(position) = header::position(&sample) else {
        return false;
    };
    let header = &sample[position];
    let body = &sample[position + 1..];
    let header_line = text.lines().nth(header.number - 1).unwrap_or_default();
    if header.cells.len() < 2 || header_line.trim_end().contains([',', ';', '|', '\t']) {
        return false;
    }
    let width = header.cells.len() + usize::from(has_row_numbers(header.cells.len(), body));
    let fitting: Vec<&Row> = body.iter().filter(|row| row.cells.len() == width).collect();
    let is_number = |cell: &str| is_numeric([cell].into_iter());
    let has_separator = |cell: &str| cell.contains([',', ';', '|']) && !is_number(cell);
    // A first row of words is the header of another table, under its title.
    body.first()
        .is_some_and(|row| row.cells.iter().any(is_number))
        && 2 * fitting.len() > body.len()
        && !fitting
            .iter()
            .any(|row| row.cells.iter().any(has_separator))
}

/// An empty cell cannot be seen here, so every row must be as long as the header.
pub(crate) fn parse(text: &str, file: &str) -> Result<Parsed> {
    check_row_count(text.lines().count().saturating_sub(1), file)?;
    let mut parsed =
        header::split(rows(text).collect()).ok_or_else(|| bad_input!("file-empty").at(file))?;
    let sample = &parsed.rows[..parsed.rows.len().min(ROWS_SAMPLED - 1)];
    if has_row_numbers(parsed.columns.len(), sample) {
        parsed.columns.insert(0, String::new());
    }
    let columns = parsed.columns.len();
    if let Some(row) = parsed.rows.iter().find(|row| row.cells.len() != columns) {
        let problem = bad_input!(
            "spaced-row-uneven",
            cells = row.cells.len(),
            columns = columns
        );
        return Err(problem.at(&place(file, row.number)));
    }
    parsed.notes.push(tr!("note-spaced"));
    Ok(parsed)
}

/// R and pandas print each row's number first, under no heading.
fn has_row_numbers(headings: usize, body: &[Row]) -> bool {
    body.iter()
        .all(|row| row.cells.len() == headings + 1 && row.cell(0).parse::<u64>().is_ok())
}

fn rows(text: &str) -> impl Iterator<Item = Row> {
    let numbered = text.lines().zip(1..);
    numbered
        .filter(|(line, _)| !line.trim().is_empty())
        .map(|(line, number)| Row::new(number, &cells(line)))
}

/// A cell with spaces in it stands between quotation marks.
fn cells(line: &str) -> Vec<&str> {
    let mut cells = Vec::new();
    let mut rest = line.trim();
    while !rest.is_empty() {
        let (cell, after) = rest
            .strip_prefix('"')
            .and_then(|inside| inside.split_once('"'))
            .filter(|(_, after)| after.is_empty() || after.starts_with([' ', '\t']))
            .or_else(|| rest.split_once([' ', '\t']))
            .unwrap_or((rest, ""));
        cells.push(cell);
        rest = after.trim_start();
    }
    cells
}
