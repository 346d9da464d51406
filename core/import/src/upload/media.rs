//! Putting references in place of the paths and data addresses in the columns that a study keeps.

use std::borrow::Cow;

use sealbook_ledger::{MediaFiles, Problem, Result, bad_input, limits, try_each};
use sealbook_media::Media;
use sealbook_messages::shell::flag;
use sealbook_messages::tr;

use crate::choices::{Choices, Expected};
use crate::media::folders::{FolderReading, is_of_folder};
use crate::media::given::GivenFiles;
use crate::media::intake::MediaIntake;
use crate::media::{paths, take_with_paths};
use crate::names::roles::{ColumnRole, ImportPurpose, key};
use crate::read;
use crate::table::Source;
use crate::upload::{Sheet, Upload};

/// Whether an import keeps the cells in which images and clips can be.
pub(super) fn takes_media(purpose: ImportPurpose) -> bool {
    use ImportPurpose::{Cases, Existing, Labels, Outputs, Scores};
    matches!(purpose, Cases | Outputs | Labels | Scores | Existing)
}

/// Reads tables together with the images and clips that they name, and folders of such files.
pub(super) fn read_upload(
    files: &[Source],
    purpose: ImportPurpose,
    choices: &Choices,
    expected: Expected,
) -> Result<Upload> {
    let given = if purpose == ImportPurpose::Scores || choices.keeps_text("") {
        GivenFiles::as_tables(files)
    } else {
        GivenFiles::sort(files)?
    };
    let tables = read::tables(&given.tables, purpose, choices)?;
    let mut intake = MediaIntake::new(given);
    let mut media = MediaFiles::default();
    let reading = FolderReading {
        purpose,
        choices,
        expected: &expected,
    };
    let tables = reading.tables(tables, &mut intake, &mut media)?;

    let mut upload = Upload::with_roles(tables, purpose, choices, expected)?;
    for sheet in &mut upload.sheets {
        if purpose.roles().contains(&ColumnRole::Output) {
            // A folder is one condition even when it comes alone, as a lone table is not.
            if sheet.is_wide() && is_of_folder(&sheet.table, &intake) {
                sheet.file_condition = Some(sheet.found_name.clone());
            }
            sheet.take_paths_for_outputs(choices);
        }
        sheet.store_media(choices, &mut intake, &mut media)?;
    }
    upload.media = media;
    Ok(upload)
}

/// How the cells of one column are read.
#[derive(Clone, Copy, PartialEq)]
enum CellReading {
    Ignored,
    Text,
    /// Data addresses and the parts of messages are media.
    Embedded,
    /// So is a cell that looks like a path.
    Paths,
}

impl Sheet {
    /// A column of paths is more often called `image` or `file` than `output`.
    fn take_paths_for_outputs(&mut self, choices: &Choices) {
        if self.is_wide() || self.column(ColumnRole::Output).is_some() {
            return;
        }
        let is_candidate = |&column: &usize| {
            let name = &self.table.columns[column];
            let is_chosen = choices.roles.keys().any(|chosen| key(chosen) == key(name));
            !is_chosen && !choices.keeps_text(name) && self.is_mostly_paths(column)
        };
        let candidates: Vec<usize> = self
            .columns(ColumnRole::Ignore)
            .filter(is_candidate)
            .collect();
        if let [only] = candidates[..] {
            self.roles[only] = ColumnRole::Output;
        }
    }

    fn store_media(
        &mut self,
        choices: &Choices,
        intake: &mut MediaIntake,
        files: &mut MediaFiles,
    ) -> Result<()> {
        let readings: Vec<CellReading> = (0..self.roles.len())
            .map(|column| self.reading_of(column, choices, intake))
            .collect();
        let table = &mut self.table;
        let mut rows = std::mem::take(&mut table.rows);
        let mut references = 0;
        try_each(&mut rows, |row| {
            for (column, &reading) in readings.iter().enumerate() {
                let stored = store_cell(row.cell(column), reading, &table.name, intake, files)
                    .map_err(|problem| {
                        with_way_out(problem, &table.columns[column]).at(&table.place(row))
                    })?;
                if let Some(text) = stored {
                    row.set_cell(column, &text);
                }
                references += Media::find_in(row.cell(column)).count();
            }
            Ok(())
        })?;
        table.rows = rows;
        if references > 0 {
            table.notes.push(tr!("media-read", count = references));
        }
        Ok(())
    }

    /// An answer may well be the name of a file, and a data set may list files that it does not
    /// bring. So paths count where one of them names a file, or where little else is in a column
    /// that the study depends on.
    fn reading_of(&self, column: usize, choices: &Choices, intake: &MediaIntake) -> CellReading {
        let role = self.roles[column];
        if role == ColumnRole::Ignore {
            return CellReading::Ignored;
        }
        let is_essential = matches!(
            role,
            ColumnRole::Input | ColumnRole::Label | ColumnRole::Output
        );
        if !(is_essential || role == ColumnRole::Field)
            || choices.keeps_text(&self.table.columns[column])
        {
            return CellReading::Text;
        }
        let mut possible = self
            .table
            .cells(column)
            .filter(|cell| paths::is_path_like(cell));
        if (is_essential && self.is_mostly_paths(column))
            || possible.any(|path| intake.has(&self.table.name, path))
        {
            CellReading::Paths
        } else {
            CellReading::Embedded
        }
    }

    fn is_mostly_paths(&self, column: usize) -> bool {
        let filled = self
            .table
            .cells(column)
            .filter(|cell| !cell.trim().is_empty());
        2 * filled
            .clone()
            .filter(|cell| paths::is_path_like(cell))
            .count()
            > filled.count()
    }
}

/// `None` if the cell stays as it is.
fn store_cell(
    cell: &str,
    reading: CellReading,
    table: &str,
    intake: &mut MediaIntake,
    files: &mut MediaFiles,
) -> Result<Option<String>> {
    let stored = match reading {
        CellReading::Ignored => return Ok(None),
        CellReading::Text => Cow::Borrowed(cell),
        CellReading::Paths if paths::is_path_like(cell) => {
            Cow::Owned(intake.store_path(table, cell, files)?.to_string())
        }
        _ => take_with_paths(cell, files, &mut |path, files| {
            intake.store_path(table, path, files).map(Some)
        })?,
    };
    // A table lets a longer cell pass if it has base64 in it.
    if stored.len() > limits::TEXT_BYTES {
        return Err(bad_input!(
            "text-too-long",
            limit = limits::TEXT_BYTES >> 20
        ));
    }
    match stored {
        Cow::Owned(text) => Ok(Some(text)),
        Cow::Borrowed(_) => Ok(None),
    }
}

/// Adds the flag that keeps a column as text, where the cell may not be meant as a path at all.
fn with_way_out(mut problem: Problem, column: &str) -> Problem {
    if ["media-not-found", "media-not-fetched", "media-outside"].contains(&problem.code.as_str()) {
        problem.command = Some(flag("--as-text", column));
    }
    problem
}
