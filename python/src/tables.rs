//! The tables that Python passes, as the files that the core reads.

use std::path::PathBuf;

use sealbook_cli::library::{self, Tables};
use sealbook_core::{Result, Source};
use sealbook_import::{ColumnRole, Expected, ImportPurpose, Upload};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::supervisor::PythonSupervisor;

/// Some tables, with the command's flags for reading them.
#[derive(Default, Deserialize)]
pub struct GivenTables {
    files: Vec<GivenFile>,
    flags: Vec<String>,
}

#[derive(Deserialize)]
struct GivenFile {
    name: String,
    /// A frame's content. Without it, the name is a path.
    text: Option<String>,
}

impl GivenTables {
    pub fn with_flags(self, python: &PythonSupervisor) -> Result<(Vec<Source>, Vec<String>)> {
        let mut sources = Vec::new();
        for GivenFile { name, text } in self.files {
            match text {
                Some(text) => sources.push(Source::new(name, text)),
                None => sources.extend(python.told(library::read_files(&[PathBuf::from(name)]))?),
            }
        }
        Ok((sources, self.flags))
    }

    pub fn with_choices(self, python: &PythonSupervisor) -> Result<Tables> {
        let (files, flags) = self.with_flags(python)?;
        let choices = library::choices(&flags)?;
        Ok(Tables { files, choices })
    }

    /// What the columns of some cases are taken to be, so that Python can match them to a
    /// function's parameters.
    pub fn columns_by_role(self, python: &PythonSupervisor) -> Result<Value> {
        let Tables { files, choices } = self.with_choices(python)?;
        let upload = Upload::read(&files, ImportPurpose::Cases, &choices, Expected::default())?;
        let named = |role| {
            let mut names = Vec::new();
            for sheet in &upload.sheets {
                names.extend(
                    sheet
                        .columns(role)
                        .map(|column| &sheet.table.columns[column]),
                );
            }
            names
        };
        let others = [named(ColumnRole::Field), named(ColumnRole::Cluster)].concat();
        Ok(json!({
            "id": named(ColumnRole::Case),
            "input": named(ColumnRole::Input),
            "label": named(ColumnRole::Label),
            "others": others,
        }))
    }
}
