//! The tables that a command prints, as CSV files.

use std::path::PathBuf;

use sealbook_core::Result;
use sealbook_core::view::TextTable;
use sealbook_messages::tr;

use crate::{outputs, terminal};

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
    pub fn write<S: AsRef<str>>(&self, tables: impl FnOnce() -> Vec<(S, TextTable)>) -> Result<()> {
        self.write_with(Vec::new(), tables)
    }

    /// Together with other files, so that none is written if one is refused.
    pub fn write_with<S: AsRef<str>>(
        &self,
        mut files: Vec<(PathBuf, Vec<u8>)>,
        tables: impl FnOnce() -> Vec<(S, TextTable)>,
    ) -> Result<()> {
        let others = files.len();
        if let Some(folder) = &self.csv {
            for (stem, table) in tables().iter().filter(|(_, table)| !table.rows.is_empty()) {
                files.push((
                    folder.join(format!("{}.csv", stem.as_ref())),
                    table.to_csv().into_bytes(),
                ));
            }
        }
        outputs::write_all(&files)?;
        terminal::notes(
            files[others..]
                .iter()
                .map(|(path, _)| tr!("cli-wrote", file = path.display().to_string())),
        );
        Ok(())
    }
}
