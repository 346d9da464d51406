//! CSV and its relatives, as spreadsheets and people save them.

use csv::StringRecord;

use super::roles::names_a_case;
use super::table::{Parsed, Row, check_row_count, place};
use crate::{Result, bad_input, tr};

const SEPARATORS: [u8; 4] = *b"|,;\t";
const ROWS_SAMPLED: usize = 30;

pub(super) fn parse(text: &str, file: &str) -> Result<Parsed> {
    let separator = SEPARATORS.into_iter().max_by_key(|&separator| fit(text, separator)).unwrap_or(b',');
    let mut rows = Vec::new();
    for row in records(text, separator) {
        rows.push(row);
        check_row_count(rows.len() - 1, file)?;
    }
    if let Some(last) = rows.last().filter(|last| ends_inside_quotes(text, separator, last)) {
        return Err(bad_input!("quote-unclosed").at(&place(file, last.number)));
    }
    let Some(header_index) = header_index(&rows) else { return Err(bad_input!("file-empty").at(file)) };

    let mut notes = Vec::new();
    if header_index > 0 {
        notes.push(tr!("note-title-rows", count = header_index));
    }
    let header = rows.drain(..=header_index).next_back().expect("the header is a row").cells;
    let before = rows.len();
    rows.retain(|row| row.cells != header);
    if rows.len() < before {
        notes.push(tr!("note-repeated-headers", count = before - rows.len()));
    }

    let width = filled_width(&header);
    if let Some(row) = rows.iter().find(|row| filled_width(&row.cells) > width) {
        let problem = bad_input!("row-too-long", cells = filled_width(&row.cells), columns = width);
        return Err(problem.at(&place(file, row.number)));
    }
    let short: Vec<usize> = rows.iter().filter(|row| row.cells.len() < width).map(|row| row.number).collect();
    if let Some(first) = short.first() {
        notes.push(tr!("note-short-rows", count = short.len(), first = first));
    }
    Ok(Parsed { columns: header.iter().take(width).map(|name| name.trim().to_owned()).collect(), rows, notes })
}

fn reader(text: &[u8], separator: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text)
}

/// The rows that hold anything.
fn records(text: &str, separator: u8) -> impl Iterator<Item = Row> + '_ {
    let mut number = 0;
    let rows = reader(text.as_bytes(), separator).into_records().map_while(|record| record.ok()).map(move |cells| {
        // The reader passes over empty lines, but a spreadsheet counts them.
        let start = cells.position().map_or(0, |position| position.byte() as usize);
        let (before, after) = text.as_bytes().split_at(start);
        let breaks = after.iter().take_while(|byte| matches!(byte, b'\r' | b'\n')).filter(|&&byte| byte == b'\n');
        number += 1 + breaks.count() - usize::from(before.ends_with(b"\r") && after.starts_with(b"\n"));
        Row { number, cells }
    });
    rows.filter(|row| filled_width(&row.cells) > 0)
}

/// How well a separator explains the text: whether it finds an id column, then how many rows match the header.
fn fit(text: &str, separator: u8) -> (bool, usize, usize) {
    let rows: Vec<Row> = records(text, separator).take(ROWS_SAMPLED).collect();
    let Some(header) = header_index(&rows).map(|index| &rows[index].cells).filter(|header| header.len() > 1) else {
        return (false, 0, 0);
    };
    let matching = rows.iter().filter(|row| row.cells.len() == header.len()).count();
    (header.iter().any(names_a_case), matching, header.len())
}

/// Titles and notes may stand above the header. They name no id column, and fill fewer cells than the table does.
fn header_index(rows: &[Row]) -> Option<usize> {
    let sample = &rows[..rows.len().min(ROWS_SAMPLED)];
    let filled = |row: &Row| row.cells.iter().filter(|cell| !cell.trim().is_empty()).count();
    let most = sample.iter().map(filled).max()?;
    let first_full = sample.iter().position(|row| filled(row) == most)?;
    let named = sample[..=first_full].iter().position(|row| filled(row) > 1 && row.cells.iter().any(names_a_case));
    named.or_else(|| sample.iter().position(|row| 2 * filled(row) > most))
}

fn filled_width(cells: &StringRecord) -> usize {
    cells.len() - cells.iter().rev().take_while(|cell| cell.trim().is_empty()).count()
}

/// An open quote swallows the rest of the file, and so would swallow one more line too.
fn ends_inside_quotes(text: &str, separator: u8, last: &Row) -> bool {
    let start = last.cells.position().map_or(0, |position| position.byte() as usize);
    let extended = [&text.as_bytes()[start..], b"\nend"].concat();
    reader(&extended, separator).into_byte_records().count() == 1
}
