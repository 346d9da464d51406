//! CSV and its relatives, as spreadsheets and people save them.

use sealbook_ledger::{Result, bad_input, limits};
use sealbook_messages::tr;

use crate::formats::header::{self, ROWS_SAMPLED, filled_width};
use crate::formats::spaced;
use crate::names::roles::names_a_case;
use crate::table::{Parsed, Row, Source, Table, check_row_count, place};

const SEPARATORS: [u8; 4] = *b"|,;\t";

impl Table {
    /// Reads a UTF-8 file as CSV, whatever its name.
    pub fn of_csv(file: &Source) -> Result<Self> {
        let parsed = parse(&file.text(None)?, &file.name)?;
        Self::new(file, file.name.clone(), parsed)
    }
}

pub(crate) fn parse(text: &str, file: &str) -> Result<Parsed> {
    if spaced::fits(text) {
        return spaced::parse(text, file);
    }
    let separator = SEPARATORS
        .into_iter()
        .max_by_key(|&separator| fit(text, separator))
        .unwrap_or(b',');
    // Counted before any is kept.
    if memchr::memchr2_iter(b'\n', b'\r', text.as_bytes())
        .nth(limits::ROWS)
        .is_some()
    {
        check_row_count(
            records(text, separator)
                .skip(1)
                .take(limits::ROWS + 1)
                .count(),
            file,
        )?;
    }
    let rows: Vec<Row> = records(text, separator).collect();
    if let Some(last) = rows
        .last()
        .filter(|last| ends_inside_quotes(text, separator, last))
    {
        return Err(bad_input!("quote-unclosed").at(&place(file, last.number)));
    }
    let mut parsed = header::split(rows).ok_or_else(|| bad_input!("file-empty").at(file))?;
    let rows = &parsed.rows;
    let width = parsed.columns.len();
    if let Some(row) = rows.iter().find(|row| filled_width(&row.cells) > width) {
        let problem = bad_input!(
            "row-too-long",
            cells = filled_width(&row.cells),
            columns = width
        );
        return Err(problem.at(&place(file, row.number)));
    }
    let short: Vec<usize> = rows
        .iter()
        .filter(|row| row.cells.len() < width)
        .map(|row| row.number)
        .collect();
    if let Some(first) = short.first() {
        parsed
            .notes
            .push(tr!("note-short-rows", count = short.len(), first = first));
    }
    Ok(parsed)
}

fn reader(text: &[u8], separator: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text)
}

/// The rows that hold anything.
fn records(text: &str, separator: u8) -> impl Iterator<Item = Row> + '_ {
    let mut number = 0;
    let rows = reader(text.as_bytes(), separator)
        .into_records()
        .map_while(|record| record.ok())
        .map(move |cells| {
            // The reader passes over empty lines, but a spreadsheet counts them.
            let start = cells
                .position()
                .map_or(0, |position| position.byte() as usize);
            let (before, after) = text.as_bytes().split_at(start);
            let breaks = after
                .iter()
                .take_while(|byte| matches!(byte, b'\r' | b'\n'))
                .filter(|&&byte| byte == b'\n');
            number += 1 + breaks.count()
                - usize::from(before.ends_with(b"\r") && after.starts_with(b"\n"));
            Row { number, cells }
        });
    rows.filter(|row| filled_width(&row.cells) > 0)
}

/// How well a separator explains the text: whether it finds an id column, then how many rows match
/// the header.
fn fit(text: &str, separator: u8) -> (bool, usize, usize) {
    let rows: Vec<Row> = records(text, separator).take(ROWS_SAMPLED).collect();
    let Some(header) = header::position(&rows)
        .map(|index| &rows[index].cells)
        .filter(|header| header.len() > 1)
    else {
        return (false, 0, 0);
    };
    let matching = rows
        .iter()
        .filter(|row| row.cells.len() == header.len())
        .count();
    (header.iter().any(names_a_case), matching, header.len())
}

/// An open quote swallows the rest of the file, and so would swallow one more line too.
fn ends_inside_quotes(text: &str, separator: u8, last: &Row) -> bool {
    let start = last
        .cells
        .position()
        .map_or(0, |position| position.byte() as usize);
    let extended = [&text.as_bytes()[start..], b"\nend"].concat();
    reader(&extended, separator).into_byte_records().count() == 1
}
