//! One table of an upload, with a role for each column.

use sealbook_ledger::{Result, bad_input};
use sealbook_messages::{code, some_of};

use super::cells::names_a_summary;
use super::conversations::CellConversations;
use crate::names::roles::ColumnRole;
use crate::table::{Row, Table};

/// A table, and what each of its columns is taken to be.
#[derive(Debug)]
pub struct Sheet {
    /// The cells.
    pub table: Table,
    /// The role of each column.
    pub roles: Vec<ColumnRole>,
    /// The condition or rater that the whole file belongs to, when there is one file for each.
    pub file_condition: Option<String>,
    /// Its [`crate::Naming::found`].
    pub found_name: String,
    pub(super) conversations: CellConversations,
}

impl Sheet {
    /// Iterates over the columns that have this role.
    pub fn columns(&self, role: ColumnRole) -> impl Iterator<Item = usize> + '_ {
        (0..self.roles.len()).filter(move |&column| self.roles[column] == role)
    }

    /// The first column that has this role.
    pub fn column(&self, role: ColumnRole) -> Option<usize> {
        self.columns(role).next()
    }

    /// The first column that has this role, or a problem that says it is missing.
    pub fn require(&self, role: ColumnRole) -> Result<usize> {
        self.column(role).ok_or_else(|| {
            bad_input!(
                "column-missing",
                role = code(&role),
                columns = some_of(&self.table.columns)
            )
            .at(&self.table.name)
        })
    }

    /// Whether the table has one column for each condition.
    pub fn is_wide(&self) -> bool {
        self.column(ColumnRole::Condition).is_none() && self.file_condition.is_none()
    }

    /// A row's data set: its column's, or among several files, the file's name.
    pub(super) fn set_of<'a>(&'a self, row: &'a Row, files: usize) -> Result<Option<&'a str>> {
        let named = self
            .column(ColumnRole::Set)
            .map(|column| self.table.filled(row, column))
            .transpose()?;
        Ok(named.or((files > 1).then_some(self.found_name.as_str())))
    }

    pub(super) fn refuse_summary_row(&self) -> Result<()> {
        let last = self
            .table
            .rows
            .last()
            .zip(self.column(ColumnRole::Case))
            .filter(|(row, id)| names_a_summary(row.cell(*id)));
        last.map_or(Ok(()), |(row, id)| {
            Err(bad_input!("summary-row", case = row.cell(id).trim()).at(&self.table.place(row)))
        })
    }
}
