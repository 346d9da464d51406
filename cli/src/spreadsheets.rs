//! The tables that a command prints, as CSV files.

use std::path::PathBuf;

use sealbook_core::report::Table;
use sealbook_core::{Result, tr};

use crate::{files, terminal};

#[derive(clap::Args, Default)]
pub struct Spreadsheets {
    /// Also write each table into this folder, as CSV for a spreadsheet
    #[arg(long, value_name = "FOLDER")]
    csv: Option<PathBuf>,
}

impl Spreadsheets {
    pub fn are_wanted(&self) -> bool {
        self.csv.is_some()
    }

    /// `tables` come with their files' stems, and are made only if they are wanted.
    pub fn write<S: AsRef<str>>(&self, tables: impl FnOnce() -> Vec<(S, Table)>) -> Result<()> {
        let Some(folder) = &self.csv else { return Ok(()) };
        for (stem, table) in tables().iter().filter(|(_, table)| !table.rows.is_empty()) {
            let path = folder.join(format!("{}.csv", stem.as_ref()));
            files::write(&path, &table.to_csv())?;
            terminal::notes([tr!("cli-wrote", file = path.display().to_string())]);
        }
        Ok(())
    }
}
