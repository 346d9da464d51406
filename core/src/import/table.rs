use std::collections::BTreeSet;

use csv::StringRecord;

use super::{delimited, json_rows, key};
use crate::ledger::Hash;
use crate::{Result, bad_input, limits, tr};

/// A user's file. Its name appears in messages and is never recorded.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Source {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Source {
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into() }
    }

    pub(crate) fn text(&self, encoding: Option<&str>) -> Result<std::borrow::Cow<'_, str>> {
        let encoding = match encoding {
            Some(label) => encoding_rs::Encoding::for_label(label.as_bytes())
                .ok_or_else(|| bad_input!("encoding-unknown", label = label))?,
            None => encoding_rs::UTF_8,
        };
        let (text, used, had_errors) = encoding.decode(&self.bytes);
        if had_errors {
            return Err(bad_input!("encoding-wrong", encoding = used.name()));
        }
        if text.contains('\0') {
            return Err(bad_input!("text-has-nul"));
        }
        if text.trim().is_empty() {
            return Err(bad_input!("file-empty"));
        }
        Ok(text)
    }
}

/// Text cells under named columns, before any meaning is given to them.
#[derive(Debug)]
pub struct Table {
    pub name: String,
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
    pub(crate) source: Hash,
    pub(crate) notes: Vec<String>,
}

#[derive(Debug)]
pub struct Row {
    /// As a spreadsheet numbers it; for a JSON array, the record's position.
    pub number: usize,
    pub(super) cells: StringRecord,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default()
    }
}

/// What a format's reader makes of a text.
pub(super) struct Parsed {
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
    pub notes: Vec<String>,
}

impl Table {
    pub(crate) fn read(file: &Source, encoding: Option<&str>) -> Result<Self> {
        limits::check_file_size(&file.name, file.bytes.len() as u64)?;
        let text = file.text(encoding).map_err(|problem| problem.at(&file.name))?;
        crate::json::refuse_web_page(text.as_bytes()).map_err(|problem| problem.at(&file.name))?;
        let text = without_code_fence(&text);
        let is_named = |endings: &[&str]| endings.iter().any(|ending| file.name.to_lowercase().ends_with(ending));
        let is_json = is_named(&[".json", ".jsonl", ".ndjson"])
            || (text.trim_start().starts_with(['[', '{']) && !is_named(&[".csv", ".tsv"]));
        let Parsed { columns, rows, notes } =
            if is_json { json_rows::parse(text, &file.name) } else { delimited::parse(text, &file.name) }?;

        let table = Self { name: file.name.clone(), columns, rows, source: Hash::of(&file.bytes), notes };
        let mut seen = BTreeSet::new();
        if let Some(twice) = table.columns.iter().find(|name| !name.is_empty() && !seen.insert(key(name))) {
            return Err(bad_input!("column-twice", column = twice).at(&table.name));
        }
        if table.rows.is_empty() {
            return Err(bad_input!("no-rows").at(&table.name));
        }
        match table.rows.iter().find(|row| row.cells.iter().any(|cell| cell.len() > limits::TEXT_BYTES)) {
            Some(row) => Err(bad_input!("text-too-long", limit = limits::TEXT_BYTES >> 20).at(&table.place(row))),
            None => Ok(table),
        }
    }

    pub(crate) fn place(&self, row: &Row) -> String {
        place(&self.name, row.number)
    }

    pub(crate) fn cells(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.rows.iter().map(move |row| row.cell(column))
    }

    /// A cell that must not be blank, such as an id, without the spaces around it.
    pub(crate) fn filled<'a>(&self, row: &'a Row, column: usize) -> Result<&'a str> {
        match row.cell(column).trim() {
            "" => Err(bad_input!("cell-blank", column = self.columns[column]).at(&self.place(row))),
            text => Ok(text),
        }
    }
}

/// Text copied from a chat comes between backticks. The first line break stays, so rows keep their numbers.
pub(crate) fn without_code_fence(text: &str) -> &str {
    let inside = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    inside.map_or(text, |inside| &inside[inside.find('\n').unwrap_or(0)..])
}

pub(super) fn place(file: &str, row: usize) -> String {
    tr!("place-row", file = file, row = row)
}

pub(super) fn check_row_count(rows: usize, file: &str) -> Result<()> {
    if rows > limits::ROWS { Err(bad_input!("too-many-rows", limit = limits::ROWS).at(file)) } else { Ok(()) }
}
