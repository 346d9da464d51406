//! Bytes to typed rows: a file becomes a [`Table`], its columns get [`ColumnRole`]s, and the roles
//! give rows.
//!
//! An import is all or nothing. Whatever it skips or assumes, it says in a note.

mod archive;
mod baseline;
mod cases;
mod cells;
pub mod chat;
mod codings;
mod delimited;
mod direction;
mod documents;
mod forecasts;
mod formats;
mod gap;
mod guess;
mod header;
mod json_rows;
mod metric_names;
mod naming;
mod notation;
mod number;
mod rating_columns;
mod repeats;
pub mod replies;
mod roles;
mod table;
mod tools;
mod verdicts;
mod wide;
mod workbook;

use std::collections::{BTreeMap, HashMap, HashSet};

pub use baseline::named_baseline;
pub use cases::{CaseRow, CaseTable};
pub use cells::CellRow;
pub use codings::Codings;
pub use direction::Direction;
pub use gap::Gap;
pub use metric_names::{agreed_direction, is_cost_like};
pub use naming::Naming;
pub use number::is_numeric;
pub use repeats::clusters_of_repeats;
pub use roles::{ColumnRole, ImportPurpose, key, names_a_label, words};
use sealbook_ledger::{Hash, Result, bad_input};
use sealbook_messages::{code, some_of, tr};
use serde::{Deserialize, Serialize};
pub use table::{Source, Table, without_code_fence};
pub use tools::{each_record, is_outside_ratings};
pub use verdicts::JudgedItem;
pub use workbook::sheet_names;

/// What the user said about the files, where the guesses would be wrong.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Choices {
    /// A WHATWG label such as `euc-kr`. Without it, text is UTF-8 or marked UTF-16.
    pub encoding: Option<String>,
    /// Roles by column name.
    pub roles: BTreeMap<String, ColumnRole>,
    /// The only score columns to read. Empty means all.
    pub metrics: Vec<String>,
    /// The only sheet of a workbook to read.
    pub sheet: Option<String>,
    /// The condition that a table is, by its file or its [`Naming::found`]. An empty key means
    /// every table, and an empty value leaves it out.
    pub conditions: BTreeMap<String, String>,
    /// The column that holds a planned metric, where their names differ.
    pub metric_columns: BTreeMap<String, String>,
    /// Keeps only the start of a JSON log's outputs and other long texts, for a comparison that
    /// shows none of them.
    pub abridges_texts: bool,
}

impl Choices {
    fn column_of<'a>(&'a self, metric: &'a String) -> &'a String {
        self.metric_columns
            .iter()
            .find(|(name, _)| key(name) == key(metric))
            .map_or(metric, |(_, column)| column)
    }
}

/// What a plan tells the importer to look for.
#[derive(Debug, Clone, Default)]
pub struct Expected {
    pub conditions: Vec<String>,
    pub metrics: Vec<String>,
    pub cluster: Option<String>,
}

/// A table, and what each of its columns is taken to be.
#[derive(Debug)]
pub struct Sheet {
    pub table: Table,
    pub roles: Vec<ColumnRole>,
    /// The condition or rater that the whole file belongs to, when there is one file for each.
    pub file_condition: Option<String>,
    /// Its [`Naming::found`].
    pub found_name: String,
}

impl Sheet {
    pub fn columns(&self, role: ColumnRole) -> impl Iterator<Item = usize> + '_ {
        (0..self.roles.len()).filter(move |&column| self.roles[column] == role)
    }

    pub fn column(&self, role: ColumnRole) -> Option<usize> {
        self.columns(role).next()
    }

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

    /// One column for each condition.
    pub fn is_wide(&self) -> bool {
        self.column(ColumnRole::Condition).is_none() && self.file_condition.is_none()
    }
}

/// The files of one import, read and with roles given.
#[derive(Debug)]
pub struct Upload {
    pub sheets: Vec<Sheet>,
    pub expected: Expected,
    /// The column of each expected metric.
    metric_columns: Vec<String>,
    /// Those of the tables that were left out too.
    pub namings: Vec<Naming>,
    /// A wide table's header is a condition's name, even where it could be read as a condition and
    /// a metric.
    keeps_headers_whole: bool,
}

impl Upload {
    pub fn read(
        files: &[Source],
        purpose: ImportPurpose,
        choices: &Choices,
        expected: Expected,
    ) -> Result<Self> {
        if files.is_empty() {
            return Err(bad_input!("no-files"));
        }
        let tables = formats::tables(files, purpose, choices)?;
        let namings = naming::namings(&tables, choices, &expected)?;
        let (tables, names): (Vec<Table>, Vec<&Naming>) = tables
            .into_iter()
            .zip(&namings)
            .filter(|(_, naming)| naming.given.as_deref() != Some(""))
            .unzip();
        if tables.is_empty() {
            return Err(bad_input!("all-left-out"));
        }
        let mut sheets = guess::assign(tables, &names, purpose, choices, &expected)?;
        if purpose == ImportPurpose::Agree {
            rating_columns::revise(&mut sheets, choices);
        }
        let metric_columns = expected
            .metrics
            .iter()
            .map(|metric| choices.column_of(metric).clone())
            .collect();
        Ok(Self {
            sheets,
            expected,
            metric_columns,
            namings,
            keeps_headers_whole: false,
        })
    }

    pub fn sources(&self) -> Vec<Hash> {
        let mut sources: Vec<Hash> = self.sheets.iter().map(|sheet| sheet.table.source).collect();
        sources.dedup();
        sources
    }

    /// The score that the tool which wrote the files puts first.
    pub fn main_score(&self) -> Option<&str> {
        let Sheet { table, roles, .. } = &self.sheets[0];
        let first = roles.iter().position(|&role| role == ColumnRole::Score)?;
        let name = table.columns[first].as_str();
        let is_main = table.origin.as_ref()?.tool.puts_main_score_first() && !is_cost_like(name);
        is_main.then_some(name)
    }

    /// Which way a metric is better, where the tool that wrote it settles that.
    pub fn direction_by_tool(&self, metric: &str) -> Option<Direction> {
        self.sheets[0]
            .table
            .origin
            .as_ref()?
            .tool
            .direction_of(metric)
    }

    /// The hashes that may be shown before the reveal. That of a file with labels could be used to
    /// guess them.
    pub fn sources_without_labels(&self) -> Vec<Hash> {
        let has_labels = |sheet: &Sheet| {
            sheet.table.is_part
                || sheet.column(ColumnRole::Label).is_some()
                || sheet
                    .columns(ColumnRole::Ignore)
                    .any(|column| names_a_label(&sheet.table.columns[column]))
        };
        let is_safe = |source: &Hash| {
            !self
                .sheets
                .iter()
                .any(|own| own.table.source == *source && has_labels(own))
        };
        self.sources().into_iter().filter(is_safe).collect()
    }

    /// For each file, the rows read, the roles chosen and anything skipped.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        for Sheet {
            table,
            roles,
            file_condition,
            ..
        } in &self.sheets
        {
            let mut by_role: BTreeMap<ColumnRole, Vec<&str>> = BTreeMap::new();
            for (role, name) in roles.iter().zip(&table.columns) {
                by_role.entry(*role).or_default().push(name);
            }
            let parts = by_role
                .iter()
                .map(|(role, names)| format!("{}: {}", role.name(), names.join(", ")));
            let whole =
                file_condition
                    .iter()
                    .map(|name| match roles.contains(&ColumnRole::Rating) {
                        true => tr!("note-file-rater", rater = name),
                        false => tr!("note-file-condition", condition = name),
                    });
            let roles = parts.chain(whole).collect::<Vec<_>>().join("; ");
            let file = match &table.origin {
                Some(origin) => format!("{} ({})", table.name, origin.tool.name()),
                None => table.name.clone(),
            };
            notes.push(tr!(
                "note-read",
                file = file,
                rows = table.rows.len(),
                roles = roles
            ));
            notes.extend(
                table
                    .notes
                    .iter()
                    .map(|note| format!("{}: {note}", table.name)),
            );
        }
        let left_out = self
            .namings
            .iter()
            .filter(|naming| naming.name().is_empty());
        notes.extend(left_out.map(|naming| tr!("note-left-out", source = naming.found)));
        let ids = [
            ColumnRole::Case,
            ColumnRole::Cluster,
            ColumnRole::Replicate,
            ColumnRole::Rater,
        ];
        notes.extend(ids.into_iter().filter_map(|role| self.look_alikes(role)));
        notes
    }

    /// Ids are exact, since `aB` and `Ab` may well differ. But two that read alike are more often a
    /// slip.
    fn look_alikes(&self, role: ColumnRole) -> Option<String> {
        let mut spellings = HashMap::new();
        let mut seen = HashSet::new();
        let columns = self
            .sheets
            .iter()
            .filter_map(|sheet| Some(sheet.table.cells(sheet.column(role)?)));
        columns
            .flatten()
            .map(str::trim)
            .filter(|id| seen.insert(*id))
            .find_map(|id| {
                let first = *spellings.entry(roles::folded(id)).or_insert(id);
                (first != id).then(|| {
                    tr!(
                        "note-look-alike-ids",
                        role = code(&role),
                        first = first,
                        second = id
                    )
                })
            })
    }
}

/// A text, whatever its letter case, spacing and Unicode form.
pub fn plain_words(text: &str) -> String {
    roles::folded(text)
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

fn content_hash(text: &str) -> Hash {
    Hash::of(plain_words(text))
}
