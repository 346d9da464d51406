//! Columns that a file does not have, and that identify its cases.

use crate::names::roles::key;
use crate::table::{Row, Table};

/// The name of the column that counts the rows.
pub(crate) const ROW_NUMBER: &str = "row number";

/// Stands between the names of joined columns.
const PLUS: &str = " + ";

impl Table {
    /// The position of the column with this name, however it is spelt.
    pub(crate) fn column_called(&self, name: &str) -> Option<usize> {
        let wanted = key(name);
        self.columns.iter().position(|header| key(header) == wanted)
    }

    /// Adds the column that a name such as `question_id + turn` or [`ROW_NUMBER`] stands for,
    /// unless it is there. `None` if the name stands for none.
    pub(crate) fn derive(&mut self, name: &str) -> Option<usize> {
        if let Some(column) = self.column_called(name) {
            return Some(column);
        }
        let cells: Vec<String> = if key(name) == key(ROW_NUMBER) {
            (1..=self.rows.len()).map(|row| row.to_string()).collect()
        } else {
            let parts: Vec<usize> = name
                .split('+')
                .map(|part| self.column_called(part))
                .collect::<Option<_>>()?;
            self.rows.iter().map(|row| row.joined(&parts)).collect()
        };
        let width = self.columns.len();
        for (row, cell) in self.rows.iter_mut().zip(&cells) {
            let existing_cells = (0..width).map(|column| row.cell(column));
            let texts: Vec<&str> = existing_cells.chain([cell.as_str()]).collect();
            *row = Row::new(row.number, &texts);
        }
        self.columns.push(name.to_owned());
        Some(width)
    }
}

impl Row {
    /// The cells of several columns as one id, which is blank if they all are.
    pub(crate) fn joined(&self, columns: &[usize]) -> String {
        let cells: Vec<&str> = columns
            .iter()
            .map(|&column| self.cell(column).trim())
            .collect();
        if cells.iter().all(|cell| cell.is_empty()) {
            return String::new();
        }
        cells.join(" / ")
    }
}

/// The name under which [`Table::derive`] joins these columns.
pub(crate) fn joined_name(names: &[&str]) -> String {
    names.join(PLUS)
}
