//! A user's file, and the table of text cells that it becomes.

pub mod derived;
pub mod folder;
pub(crate) mod form;
pub mod naming;
pub mod notation;
pub mod number;
mod origin;

use std::collections::BTreeSet;
use std::sync::Arc;

use csv::StringRecord;
pub(crate) use origin::{Origin, Tool};
use sealbook_ledger::{Hash, Result, bad_input, limits};
use sealbook_messages::tr;

use crate::names::roles::key;

/// A user's file. Its name appears in messages and is never recorded.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Source {
    /// The file's name or path, as the user gave it.
    pub name: String,
    /// Its content.
    pub bytes: Vec<u8>,
    /// A Parquet file's rows as JSON Lines. Only a browser sets it, as a separate program reads
    /// Parquet there.
    pub unpacked: Option<String>,
    /// Where the images and clips that it names are, if they are not among the import's files.
    pub folder: Option<Arc<dyn folder::TableFolder>>,
}

impl Source {
    /// Makes a source from a file's name and content.
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            name: name.into(),
            bytes: bytes.into(),
            unpacked: None,
            folder: None,
        }
    }

    /// Decodes the file, as UTF-8 unless an encoding is named or marked. Refuses a file that is
    /// blank, or is no text in that encoding.
    pub fn text(&self, encoding: Option<&str>) -> Result<std::borrow::Cow<'_, str>> {
        let encoding = match encoding {
            Some(label) => encoding_called(label)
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

/// By its WHATWG label, or as Python and Windows call it.
fn encoding_called(label: &str) -> Option<&'static encoding_rs::Encoding> {
    let standard = match key(label).as_str() {
        "cp949" | "ms949" | "uhc" | "euckr" => "euc-kr",
        "cp932" => "shift_jis",
        "cp936" | "ms936" => "gbk",
        "cp950" | "ms950" => "big5",
        "cp874" => "windows-874",
        "eucjp" => "euc-jp",
        "latin1" => "windows-1252",
        "macroman" => "macintosh",
        "utf8" | "utf8sig" => "utf-8",
        "utf16le" => "utf-16le",
        "utf16be" => "utf-16be",
        _ => label,
    };
    encoding_rs::Encoding::for_label(standard.as_bytes())
}

/// Text cells under named columns, before any meaning is given to them.
#[derive(Debug)]
pub struct Table {
    /// The file's name, and the sheet's where a workbook has several.
    pub name: String,
    /// The names in the header.
    pub columns: Vec<String>,
    /// The rows under the header, of which there is at least one.
    pub rows: Vec<Row>,
    /// The hash of the file's bytes.
    pub source: Hash,
    /// What was skipped or assumed while it was read.
    pub notes: Vec<String>,
    /// The folders, the file's stem, and the sheet where a workbook gives several.
    pub(crate) path: Vec<String>,
    /// Its file holds more, which was not read.
    pub(crate) is_part: bool,
    pub(crate) has_typed_fractions: bool,
    pub(crate) origin: Option<Origin>,
    /// What its columns asked, if it is a questionnaire's export.
    pub(crate) form: Option<form::Form>,
}

/// One row of a [`Table`].
#[derive(Debug)]
pub struct Row {
    /// As a spreadsheet numbers it; for a JSON array, the record's position.
    pub number: usize,
    pub(crate) cells: StringRecord,
}

impl Row {
    pub(crate) fn new(number: usize, texts: &[impl AsRef<str>]) -> Self {
        // A record that grows as it is filled can take twice the room.
        let mut cells = StringRecord::with_capacity(
            texts.iter().map(|text| text.as_ref().len()).sum(),
            texts.len(),
        );
        cells.extend(texts);
        Self { number, cells }
    }

    pub(crate) fn set_cell(&mut self, column: usize, text: &str) {
        let width = self.cells.len().max(column + 1);
        let mut texts: Vec<&str> = (0..width).map(|column| self.cell(column)).collect();
        texts[column] = text;
        *self = Self::new(self.number, &texts);
    }

    /// The text in a column, which is empty past the row's end.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default()
    }
}

/// What a format's reader makes of a text.
#[derive(Default)]
pub(crate) struct Parsed {
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
    pub notes: Vec<String>,
    /// Some cells were numbers and not text, so the decimal mark is known to be a point.
    pub has_typed_fractions: bool,
}

impl Table {
    pub(crate) fn new(file: &Source, name: String, mut parsed: Parsed) -> Result<Self> {
        let form = form::recognise(&mut parsed);
        let Parsed {
            columns,
            rows,
            notes,
            has_typed_fractions,
        } = parsed;
        let source = Hash::of(&file.bytes);
        let path = path_of(&file.name);
        let table = Self {
            name,
            columns,
            rows,
            source,
            notes,
            path,
            is_part: false,
            has_typed_fractions,
            origin: None,
            form,
        };
        let mut seen = BTreeSet::new();
        if let Some(twice) = table
            .columns
            .iter()
            .find(|name| !name.is_empty() && !seen.insert(key(name)))
        {
            return Err(bad_input!("column-twice", column = twice).at(&table.name));
        }
        if table.rows.is_empty() {
            return Err(bad_input!("no-rows").at(&table.name));
        }
        match table
            .rows
            .iter()
            .find(|row| row.cells.iter().any(is_too_long))
        {
            Some(row) => Err(
                bad_input!("text-too-long", limit = limits::TEXT_BYTES >> 20).at(&table.place(row)),
            ),
            None => Ok(table),
        }
    }

    /// A table that no one file holds.
    pub(crate) fn of_rows(
        name: String,
        columns: Vec<String>,
        rows: Vec<Row>,
        source: Hash,
    ) -> Self {
        Self {
            path: vec![name.clone()],
            name,
            columns,
            rows,
            source,
            notes: Vec::new(),
            is_part: false,
            has_typed_fractions: false,
            origin: None,
            form: None,
        }
    }

    /// Names a row and its file, for a message.
    pub fn place(&self, row: &Row) -> String {
        place(&self.name, row.number)
    }

    /// Iterates over the texts of one column.
    pub fn cells(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.rows.iter().map(move |row| row.cell(column))
    }

    /// A cell that must not be blank, such as an id, without the spaces around it.
    pub fn filled<'a>(&self, row: &'a Row, column: usize) -> Result<&'a str> {
        match row.cell(column).trim() {
            "" => Err(bad_input!("cell-blank", column = self.columns[column]).at(&self.place(row))),
            text => Ok(text),
        }
    }
}

/// A cell with an image or a clip in it is measured once they have been taken out.
fn is_too_long(cell: &str) -> bool {
    cell.len() > limits::TEXT_BYTES && !cell.contains("base64") && !cell.contains("input_audio")
}

/// Text copied from a chat comes between backticks. The first line break stays, so rows keep their
/// numbers.
pub fn without_code_fence(text: &str) -> &str {
    let inside = text
        .trim()
        .strip_prefix("```")
        .and_then(|rest| rest.strip_suffix("```"));
    inside.map_or(text, |inside| &inside[inside.find('\n').unwrap_or(0)..])
}

/// A file's folders, then its stem.
pub(crate) fn path_of(file: &str) -> Vec<String> {
    let (folders, name) = file.rsplit_once(['/', '\\']).unwrap_or(("", file));
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    folders
        .split(['/', '\\'])
        .filter(|folder| !["", "."].contains(folder))
        .chain([stem])
        .map(str::to_owned)
        .collect()
}

pub(crate) fn place(file: &str, row: usize) -> String {
    tr!("place-row", file = file, row = row)
}

pub(crate) fn check_row_count(rows: usize, file: &str) -> Result<()> {
    if rows > limits::ROWS {
        Err(bad_input!("too-many-rows", limit = limits::ROWS).at(file))
    } else {
        Ok(())
    }
}
