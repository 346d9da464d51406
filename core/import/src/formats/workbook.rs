//! The sheets of an xlsx workbook, with each cell as the text that it stands for.

use std::collections::{BTreeSet, HashMap};
use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use sealbook_ledger::{Result, bad_input, limits};
use sealbook_messages::{some_of, tr};

use crate::choices::Choices;
use crate::formats::archive::{Archive, damaged, too_large};
use crate::formats::header::{self, filled_width};
use crate::names::roles::{ColumnRole, key, names_a_case};
use crate::table::{Parsed, Row, Source, Table, check_row_count, place};

pub(crate) const MARK: &str = "xl/workbook.xml";

struct Workbook<'a> {
    xlsx: Xlsx<Cursor<&'a [u8]>>,
    /// The bytes that its tables may still take. Many cells can share one long text.
    room: u64,
}

/// A table for each sheet that is meant.
pub(crate) fn read(file: &Source, archive: Archive, choices: &Choices) -> Result<Vec<Table>> {
    let mut workbook =
        Workbook::open(&file.bytes, archive).map_err(|problem| problem.at(&file.name))?;
    let all = workbook.sheets(true);
    let wanted = match &choices.sheet {
        None => workbook.sheets(false),
        Some(chosen) => vec![
            all.iter()
                .find(|name| key(name) == key(chosen))
                .cloned()
                .ok_or_else(|| {
                    bad_input!("sheet-unknown", sheet = chosen, sheets = some_of(&all))
                        .at(&file.name)
                })?,
        ],
    };
    let shown = |sheet: &str| {
        if all.len() > 1 {
            format!("{} [{sheet}]", file.name)
        } else {
            file.name.clone()
        }
    };
    let mut sheets = Vec::new();
    for name in wanted {
        sheets.extend(
            workbook
                .parse(&name, &shown(&name))?
                .map(|parsed| (name, parsed)),
        );
    }

    // A cover page or a summary has no ids.
    let is_id = |column: &String| {
        names_a_case(column)
            || choices
                .roles
                .iter()
                .any(|(name, role)| *role == ColumnRole::Case && key(name) == key(column))
    };
    let is_data = |(_, parsed): &(String, Parsed)| {
        !parsed.rows.is_empty() && parsed.columns.iter().any(is_id)
    };
    if sheets.iter().any(is_data) {
        sheets.retain(is_data);
    }
    let names: Vec<String> = sheets.iter().map(|(name, _)| name.clone()).collect();
    let header = |(_, parsed): &(String, Parsed)| {
        parsed
            .columns
            .iter()
            .map(|name| key(name))
            .collect::<BTreeSet<_>>()
    };
    match sheets.iter().map(header).collect::<BTreeSet<_>>().len() {
        0 => return Err(bad_input!("file-empty").at(&file.name)),
        1 => {}
        _ => return Err(bad_input!("sheets-differ", sheets = some_of(&names)).at(&file.name)),
    }
    let others: Vec<&String> = all.iter().filter(|name| !names.contains(name)).collect();
    if !others.is_empty() {
        sheets[0]
            .1
            .notes
            .push(tr!("note-sheets-passed-over", sheets = some_of(&others)));
    }
    let table = |(sheet, parsed): (String, Parsed)| {
        let mut table = Table::new(file, shown(&sheet), parsed)?;
        if names.len() > 1 {
            table.path.push(sheet);
        }
        table.is_part = !others.is_empty();
        Ok(table)
    };
    sheets.into_iter().map(table).collect()
}

/// Lists a workbook's sheets, hidden ones too. Empty for a file that is no readable workbook.
pub fn sheet_names(file: &Source) -> Vec<String> {
    let archive = Archive::open(&file.bytes)
        .ok()
        .flatten()
        .filter(|archive| archive.has(MARK));
    let workbook = archive.and_then(|archive| Workbook::open(&file.bytes, archive).ok());
    workbook
        .map(|workbook| workbook.sheets(true))
        .unwrap_or_default()
}

impl<'a> Workbook<'a> {
    fn open(bytes: &'a [u8], mut archive: Archive) -> Result<Self> {
        // The reader would follow a member past its stated size.
        for name in archive.names() {
            archive.read(&name)?;
        }
        Ok(Self {
            xlsx: Xlsx::new(Cursor::new(bytes)).map_err(damaged)?,
            room: limits::FILE_BYTES,
        })
    }

    fn sheets(&self, with_hidden: bool) -> Vec<String> {
        let sheets = self
            .xlsx
            .sheets_metadata()
            .iter()
            .filter(|sheet| sheet.typ == SheetType::WorkSheet);
        sheets
            .filter(|sheet| with_hidden || sheet.visible == SheetVisible::Visible)
            .map(|s| s.name.clone())
            .collect()
    }

    /// `None` for an empty sheet.
    fn parse(&mut self, sheet: &str, shown: &str) -> Result<Option<Parsed>> {
        let margin = self.first_column(sheet, shown)?;
        let (rows, has_fractions) = self.rows(sheet, shown, margin)?;
        let Some(mut parsed) = header::split(rows) else {
            return Ok(None);
        };
        let width = parsed
            .rows
            .iter()
            .map(|row| filled_width(&row.cells))
            .max()
            .unwrap_or(0);
        if width > parsed.columns.len() {
            parsed.columns.resize(width, String::new());
            parsed.notes.push(tr!("note-unheaded-cells"));
        }
        Ok(Some(Parsed {
            has_typed_fractions: has_fractions,
            ..parsed
        }))
    }

    /// Also refuses a formula that was never calculated, which would pass for a missing score.
    fn first_column(&mut self, sheet: &str, shown: &str) -> Result<u32> {
        let fault = |error| damaged(error).at(shown);
        let mut cells = self.xlsx.worksheet_cells_reader(sheet).map_err(fault)?;
        let mut first = u32::MAX;
        while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(fault)? {
            match cell.value {
                DataRef::Empty if cell.formula.is_some() => {
                    return Err(bad_input!("formula-not-calculated")
                        .at(&place(shown, cell.pos.0 as usize + 1)));
                }
                DataRef::Empty => {}
                _ => first = first.min(cell.pos.1),
            }
        }
        Ok(first)
    }

    /// The rows that hold anything, and whether a cell is a number with a fraction.
    fn rows(&mut self, sheet: &str, shown: &str, margin: u32) -> Result<(Vec<Row>, bool)> {
        let fault = |error| damaged(error).at(shown);
        let merges = self.xlsx.merge_cells_by_sheet_name(sheet).map_err(fault)?;
        let last_rows: HashMap<(u32, u32), u32> = merges
            .iter()
            .map(|merge| (merge.start, merge.end.0))
            .collect();
        let mut reader = self.xlsx.worksheet_cells_reader(sheet).map_err(fault)?;
        let formats = reader
            .styles()
            .iter()
            .map(|style| style.number_format.as_ref());
        let widths: Vec<usize> = formats
            .map(|format| format.map_or(0, |format| padded_width(&format.format_code)))
            .collect();

        let mut rows = Vec::new();
        let mut has_fractions = false;
        // A cell that is merged downwards stands in each of its rows: column, last row and text.
        let mut cells = Vec::new();
        let mut merged = Vec::<(usize, u32, String)>::new();
        let mut current = 0;
        loop {
            let next = reader.next_cell_with_style_id().map_err(fault)?;
            if !cells.is_empty()
                && next
                    .as_ref()
                    .is_none_or(|(cell, _)| cell.get_position().0 != current)
            {
                merged.retain(|(_, last, _)| *last >= current);
                for (column, _, text) in &merged {
                    put(&mut cells, *column, text.clone(), &mut self.room)
                        .map_err(|problem| problem.at(shown))?;
                }
                rows.push(Row::new(current as usize + 1, &std::mem::take(&mut cells)));
                check_row_count(rows.len() - 1, shown)?;
            }
            let Some((cell, style)) = next else { break };
            let text = text(cell.get_value(), widths.get(style).copied().unwrap_or(0));
            let (row, column) = cell.get_position();
            has_fractions |=
                matches!(cell.get_value(), DataRef::Float(value) if value.fract() != 0.0);
            if !text.is_empty() {
                let at = column.saturating_sub(margin) as usize;
                merged.extend(
                    last_rows
                        .get(&(row, column))
                        .map(|last| (at, *last, text.clone())),
                );
                put(&mut cells, at, text, &mut self.room).map_err(|problem| problem.at(shown))?;
                current = row;
            }
        }
        rows.retain(|row| filled_width(&row.cells) > 0);
        Ok((rows, has_fractions))
    }
}

fn put(cells: &mut Vec<String>, column: usize, text: String, room: &mut u64) -> Result<()> {
    let added = (column as u64 + 1).saturating_sub(cells.len() as u64);
    *room = room
        .checked_sub(text.len() as u64 + 8 * added)
        .ok_or_else(too_large)?;
    cells.resize(cells.len() + added as usize, String::new());
    cells[column] = text;
    Ok(())
}

/// The format `000` shows the id 7 as `007`.
fn padded_width(format: &str) -> usize {
    if format.bytes().all(|byte| byte == b'0') {
        format.len().min(30)
    } else {
        0
    }
}

fn text(value: &DataRef, width: usize) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.clone()
        }
        DataRef::Int(number) => format!("{number:0width$}"),
        DataRef::Float(number) => format!("{number:0width$}"),
        DataRef::Bool(truth) => truth.to_string().to_uppercase(),
        DataRef::Error(error) => error.to_string(),
        DataRef::DateTime(moment) => match moment.to_ymd_hms_milli() {
            (.., minute, second, _) if moment.is_duration() || moment.as_f64() < 1.0 => {
                format!(
                    "{}:{minute:02}:{second:02}",
                    (moment.as_f64() * 86_400.0).round() as i64 / 3600
                )
            }
            (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, second, _) => {
                format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
            }
        },
    }
}
