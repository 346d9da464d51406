//! A folder of images or clips as a table: a row for each file, whose stem is its case's id.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_ledger::{Hash, MediaFiles, Result, bad_input, try_each};
use sealbook_media::Media;
use sealbook_messages::{some_of, tr};

use super::intake::MediaIntake;
use super::paths;
use crate::choices::{Choices, Expected};
use crate::names::roles::{ColumnRole, ImportPurpose, key};
use crate::table::{Row, Table};

/// What files that came without their folder are called together.
const LOOSE_FILES: &str = "files";

/// What is known of an import before its folders are read.
#[derive(Clone, Copy)]
pub(crate) struct FolderReading<'a> {
    pub purpose: ImportPurpose,
    pub choices: &'a Choices,
    pub expected: &'a Expected,
}

/// One file of a folder.
struct FolderFile {
    name: String,
    case: String,
    media: Media,
}

impl FolderReading<'_> {
    /// The tables, with one for each folder that none of them refers to. A lone table of cases is
    /// joined with those folders, by the cases' ids.
    pub fn tables(
        self,
        mut tables: Vec<Table>,
        intake: &mut MediaIntake,
        files: &mut MediaFiles,
    ) -> Result<Vec<Table>> {
        let (unnamed, named_count) = unnamed_folders(&tables, intake);
        let cases = match tables.as_slice() {
            [only] if self.can_join(only, named_count) => {
                self.case_column(only).map(|column| (only, column))
            }
            _ => None,
        };
        if !unnamed.is_empty() && (tables.is_empty() || cases.is_some()) {
            let mut of_folders = Vec::new();
            for (folder, positions) in &unnamed {
                let stored = try_each(positions, |&position| store(position, intake, files))?;
                let mut table = self.table_of(folder, &stored, cases)?;
                table.path = self.naming_path(folder, &unnamed);
                of_folders.push(table);
            }
            tables = of_folders;
        } else if !unnamed.is_empty() {
            let folders = some_of(unnamed.keys().map(|folder| title_of(folder).to_owned()));
            tables[0]
                .notes
                .push(tr!("media-folders-left-out", folders = folders));
        }

        let passed_over = &intake.given.passed_over;
        if let Some(first) = tables.first_mut().filter(|_| !passed_over.is_empty()) {
            first
                .notes
                .push(tr!("media-files-passed-over", files = some_of(passed_over)));
        }
        Ok(tables)
    }

    fn takes_outputs(self) -> bool {
        matches!(
            self.purpose,
            ImportPurpose::Outputs | ImportPurpose::Existing
        )
    }

    /// Beside outputs, a table of cases may name a folder of its inputs.
    fn can_join(self, table: &Table, named_folders: usize) -> bool {
        let has_outputs = table
            .columns
            .iter()
            .any(|name| ColumnRole::Output.is_called(name) && !ColumnRole::Label.is_called(name));
        let is_of_cases =
            table.origin.is_none() && !has_outputs && self.purpose != ImportPurpose::Labels;
        is_of_cases && named_folders <= usize::from(self.takes_outputs())
    }

    fn case_column(self, table: &Table) -> Option<usize> {
        let chosen = self
            .choices
            .roles
            .iter()
            .filter(|(_, role)| **role == ColumnRole::Case);
        let mut names = chosen
            .map(|(name, _)| key(name))
            .chain(ColumnRole::Case.synonyms().map(str::to_owned));
        names.find_map(|name| table.columns.iter().position(|column| key(column) == name))
    }

    fn table_of(
        self,
        folder: &str,
        stored: &[FolderFile],
        cases: Option<(&Table, usize)>,
    ) -> Result<Table> {
        let mut columns = match cases {
            Some((table, _)) => table.columns.clone(),
            None => self.own_columns(),
        };
        let width = columns.len();
        columns.push(self.media_column(&columns));

        let rows_by_case = cases.map(|(table, column)| (table, rows_by_case(table, column)));
        let rows = try_each((1..).zip(stored), |(number, file)| {
            let mut cells = vec![""; width];
            match &rows_by_case {
                Some((table, rows)) => {
                    let row = rows.get(&file.case).ok_or_else(|| {
                        bad_input!("media-case-unlisted", case = file.case, table = table.name)
                            .at(&file.name)
                    })?;
                    cells = (0..width).map(|column| row.cell(column)).collect();
                }
                None => cells[0] = &file.case,
            }
            let reference = file.media.to_string();
            Ok(Row::new(
                number,
                &[cells.as_slice(), &[reference.as_str()]].concat(),
            ))
        })?;
        if let Some((table, column)) = cases {
            check_every_case_has_a_file(table, column, &rows, folder)?;
        }

        let texts: Vec<&str> = rows.iter().flat_map(|row| row.cells.iter()).collect();
        let source = Hash::of_json(&texts);
        Ok(Table::of_rows(
            title_of(folder).to_owned(),
            columns,
            rows,
            source,
        ))
    }

    /// Cases that are made from outputs need an input, and a file's name must not be shown as one.
    fn own_columns(self) -> Vec<String> {
        let is_input_chosen = self.choices.roles.keys().any(|name| key(name) == "input");
        let mut columns = vec!["case".to_owned()];
        if self.purpose == ImportPurpose::Existing || (self.takes_outputs() && is_input_chosen) {
            columns.push("input".to_owned());
        }
        columns
    }

    fn media_column(self, others: &[String]) -> String {
        let name = match self.purpose {
            ImportPurpose::Cases if others.iter().any(|name| ColumnRole::Input.is_called(name)) => {
                "media"
            }
            ImportPurpose::Cases => "input",
            ImportPurpose::Labels => "label",
            _ => "output",
        };
        name.to_owned()
    }

    /// What a folder's condition is called after: the part of its path that the plan has, or else
    /// its path without the ending that all share, such as `images`.
    fn naming_path(self, folder: &str, all: &BTreeMap<String, Vec<usize>>) -> Vec<String> {
        let mut parts: Vec<&str> = title_of(folder).split('/').collect();
        let is_planned = |part: &&str| {
            self.expected
                .conditions
                .iter()
                .any(|name| key(name) == key(part))
        };
        if let Some(planned) = parts.iter().rposition(is_planned) {
            parts.truncate(planned + 1);
        } else if all.len() > 1 {
            let is_shared = |(depth, part): &(usize, &&str)| {
                all.keys()
                    .all(|other| other.rsplit('/').nth(*depth) == Some(**part))
            };
            let shared = parts.iter().rev().enumerate().take_while(is_shared).count();
            parts.truncate((parts.len() - shared).max(1));
        }
        parts.into_iter().map(str::to_owned).collect()
    }
}

/// Whether a table is one that a folder was read as.
pub(crate) fn is_of_folder(table: &Table, intake: &MediaIntake) -> bool {
    let mut media = intake.given.media.iter();
    media.any(|file| title_of(&file.folder) == table.name)
}

/// The media of each folder in which no cell names a file, and the number of the other folders.
fn unnamed_folders(
    tables: &[Table],
    intake: &MediaIntake,
) -> (BTreeMap<String, Vec<usize>>, usize) {
    let media = &intake.given.media;
    let mut folders: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (position, file) in media.iter().enumerate() {
        folders
            .entry(file.folder.clone())
            .or_default()
            .push(position);
    }
    let count = folders.len();
    for table in tables.iter().filter(|_| count > 0) {
        let cells = table.rows.iter().flat_map(|row| row.cells.iter());
        // A message has its paths between quotes.
        for path in cells
            .flat_map(|cell| cell.split('"'))
            .filter(|text| paths::is_path_like(text))
        {
            if let Some(position) = intake.given_position(&table.name, path) {
                folders.remove(&media[position].folder);
            }
        }
    }
    let named = count - folders.len();
    (folders, named)
}

fn store(position: usize, intake: &mut MediaIntake, files: &mut MediaFiles) -> Result<FolderFile> {
    let media = intake.store_given(position, files)?;
    let given = &intake.given.media[position];
    Ok(FolderFile {
        name: given.name.clone(),
        case: given.stem.clone(),
        media,
    })
}

/// An id may be a file's whole name, such as `001.png`.
fn rows_by_case(table: &Table, column: usize) -> BTreeMap<String, &Row> {
    let mut rows = BTreeMap::new();
    for row in &table.rows {
        let id = row.cell(column).trim();
        let stem = if paths::has_media_ending(id) {
            paths::stem_of(id)
        } else {
            id
        };
        rows.entry(paths::tidy(stem)).or_insert(row);
    }
    rows
}

/// Also refuses a case that the table has twice, since only one of its rows was joined.
fn check_every_case_has_a_file(
    cases: &Table,
    column: usize,
    joined: &[Row],
    folder: &str,
) -> Result<()> {
    let found: BTreeSet<&str> = joined.iter().map(|row| row.cell(column).trim()).collect();
    let mut places = BTreeMap::new();
    try_each(&cases.rows, |row| {
        let case = row.cell(column).trim();
        let problem = match places.insert(case, row) {
            Some(first) => bad_input!("duplicate-case", case = case, first = cases.place(first)),
            None if found.contains(case) => return Ok(()),
            None => bad_input!(
                "media-case-without-file",
                case = case,
                folder = title_of(folder)
            ),
        };
        Err(problem.at(&cases.place(row)))
    })
    .map(drop)
}

fn title_of(folder: &str) -> &str {
    if folder.is_empty() {
        LOOSE_FILES
    } else {
        folder
    }
}
