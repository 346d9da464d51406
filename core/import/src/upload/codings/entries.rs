//! The single ratings in a table of any layout.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_ledger::{Result, bad_input, try_each};
use sealbook_messages::shell::flag;

use crate::names::roles::{ColumnRole, folded, key, names_a_case};
use crate::table::Row;
use crate::upload::Sheet;
use crate::upload::cells::names_a_summary;
use crate::upload::surveys::{self, RatingLayout};

/// One cell of ratings, with who gave it to what.
#[derive(Clone)]
pub(super) struct Coding<'a> {
    pub sheet: &'a Sheet,
    pub row: &'a Row,
    pub column: usize,
    /// Empty where the table has one question.
    pub question: String,
    pub item: String,
    pub rater: &'a str,
}

impl Coding<'_> {
    pub fn place(&self) -> String {
        self.sheet.table.place(self.row)
    }

    pub fn text(&self) -> &str {
        self.row.cell(self.column)
    }
}

/// A sheet that is ready to be read as ratings.
pub(super) struct RatingSheet<'a> {
    pub sheet: &'a Sheet,
    pub layout: RatingLayout,
    is_alone: bool,
    /// `#2`, `#3` and so on, where rows are responses that name nobody.
    row_names: Vec<String>,
}

impl<'a> RatingSheet<'a> {
    pub fn new(sheet: &'a Sheet, is_alone: bool) -> Result<Self> {
        let table = &sheet.table;
        if let Some(column) = sheet.column(ColumnRole::Unknown) {
            let name = &table.columns[column];
            let problem = bad_input!(
                "ratings-orientation-unclear",
                column = name,
                as_raters = flag("--rater", name),
                as_items = flag("--item", name)
            );
            return Err(problem.at(&table.name));
        }
        let layout = RatingLayout::of(sheet);
        let mut row_names = Vec::new();
        let is_nameless = sheet
            .column(ColumnRole::Rater)
            .is_none_or(|column| surveys::is_timed(table, column));
        if layout != RatingLayout::Wide && is_nameless && sheet.file_condition.is_none() {
            let file = if is_alone { "" } else { &sheet.found_name };
            row_names.extend(
                table
                    .rows
                    .iter()
                    .map(|row| format!("{file}#{}", row.number)),
            );
        }
        Ok(Self {
            sheet,
            layout,
            is_alone,
            row_names,
        })
    }

    pub fn entries(&self) -> Result<Vec<Coding<'_>>> {
        let sheet = self.sheet;
        if self.layout != RatingLayout::RaterRows && !(self.is_alone && has_only_raters(sheet)) {
            sheet.require(ColumnRole::Case)?;
        }
        sheet.require(ColumnRole::Rating)?;
        if self.layout == RatingLayout::RaterRows {
            self.of_rater_rows()
        } else {
            self.of_item_rows()
        }
    }

    fn of_rater_rows(&self) -> Result<Vec<Coding<'_>>> {
        let sheet = self.sheet;
        let table = &sheet.table;
        self.refuse_summary(sheet.columns(ColumnRole::Rater))?;
        let columns: Vec<usize> = sheet.columns(ColumnRole::Rating).collect();
        if let Some(summary) = columns
            .iter()
            .map(|&column| &table.columns[column])
            .find(|name| names_a_summary(name))
        {
            let ignore = flag("--ignore", summary);
            let problem = bad_input!("ratings-summary-column", column = summary, ignore = ignore);
            return Err(problem.at(&table.name));
        }
        let questions = self.questions_of_items(&columns);
        let mut entries = Vec::new();
        try_each(table.rows.iter().enumerate(), |(index, row)| {
            // Most cells are blank where each rater saw a few of the items.
            for &column in columns
                .iter()
                .filter(|&&column| !row.cell(column).trim().is_empty())
            {
                entries.push(Coding {
                    sheet,
                    row,
                    column,
                    question: questions[&column].clone(),
                    item: table.columns[column].clone(),
                    rater: self.rater(index, column)?,
                });
            }
            Ok(())
        })?;
        Ok(entries)
    }

    /// Two surveys number their items alike, so each file's questions are its own.
    fn questions_of_items(&self, columns: &[usize]) -> BTreeMap<usize, String> {
        let groups = surveys::item_groups(&self.sheet.table, columns);
        let mut questions = BTreeMap::new();
        for &column in columns {
            let its_group = groups.iter().find(|group| group.columns.contains(&column));
            let mut parts = Vec::new();
            if !self.is_alone {
                parts.push(self.sheet.found_name.as_str());
            }
            if groups.len() > 1 {
                parts
                    .push(its_group.map_or(&self.sheet.table.columns[column], |group| &group.name));
            }
            questions.insert(column, parts.join(" · "));
        }
        questions
    }

    fn of_item_rows(&self) -> Result<Vec<Coding<'_>>> {
        let sheet = self.sheet;
        let table = &sheet.table;
        let mut item_columns: Vec<usize> = sheet.columns(ColumnRole::Case).collect();
        // In one order, whatever that of each file's columns.
        item_columns.sort_by_key(|&column| {
            let name = &table.columns[column];
            (!names_a_case(name), key(name))
        });
        self.refuse_summary(item_columns.iter().copied())?;
        let aspect = item_columns
            .iter()
            .position(|&column| surveys::names_an_aspect(&table.columns[column]))
            .filter(|_| item_columns.len() > 1)
            .map(|index| item_columns.remove(index));
        let columns = self.asked_columns()?;

        let mut entries = Vec::new();
        try_each(table.rows.iter().enumerate(), |(index, row)| {
            let parts = try_each(&item_columns, |&column| table.filled(row, column))?;
            let item = if parts.is_empty() {
                table.place(row)
            } else {
                parts.join(" · ")
            };
            let aspect = aspect.map(|column| table.filled(row, column)).transpose()?;
            for asked in &columns {
                entries.push(Coding {
                    sheet,
                    row,
                    column: asked.column,
                    question: joined(aspect.unwrap_or_default(), &asked.question),
                    item: joined(&item, &asked.item_number),
                    rater: self.rater(index, asked.column)?,
                });
            }
            Ok(())
        })?;
        Ok(entries)
    }

    fn asked_columns(&self) -> Result<Vec<AskedColumn>> {
        let table = &self.sheet.table;
        let columns: Vec<usize> = self.sheet.columns(ColumnRole::Rating).collect();
        let has_several = self.layout == RatingLayout::Long && columns.len() > 1;
        // Other tools' scores and one rater's file are never several questions.
        if has_several && (table.origin.is_some() || self.sheet.file_condition.is_some()) {
            return Err(bad_input!("several-rating-columns").at(&table.name));
        }
        let is_batch = surveys::is_batch(table);
        let mut numbered = surveys::numbered_answers(table);
        let mut asked = Vec::new();
        for column in columns {
            let mut question = String::new();
            if has_several || is_batch {
                question.push_str(surveys::question_name(&table.columns[column]));
            }
            let (question, item_number) = numbered
                .remove(&column)
                .filter(|_| is_batch)
                .unwrap_or((question, String::new()));
            asked.push(AskedColumn {
                column,
                question,
                item_number,
            });
        }
        Ok(asked)
    }

    /// Who filled in a cell of the row at this index.
    fn rater(&self, index: usize, column: usize) -> Result<&str> {
        let table = &self.sheet.table;
        if let Some(name) = self.row_names.get(index) {
            return Ok(name);
        }
        if let Some(names) = self.sheet.column(ColumnRole::Rater) {
            return table.filled(&table.rows[index], names);
        }
        let whole = self.sheet.file_condition.as_ref();
        Ok(whole.unwrap_or(&table.columns[column]))
    }

    fn refuse_summary(&self, id_columns: impl Iterator<Item = usize>) -> Result<()> {
        let table = &self.sheet.table;
        let Some(last) = table.rows.last() else {
            return Ok(());
        };
        let mut ids = id_columns.map(|column| last.cell(column));
        match ids.find(|id| names_a_summary(id)) {
            Some(id) => Err(bad_input!("summary-row", case = id).at(&table.place(last))),
            None => Ok(()),
        }
    }
}

/// A column of ratings where the rows name the items.
struct AskedColumn {
    column: usize,
    question: String,
    /// Which of a task's several items it is about, or empty.
    item_number: String,
}

fn joined(first: &str, second: &str) -> String {
    if first.is_empty() || second.is_empty() {
        [first, second].concat()
    } else {
        format!("{first} · {second}")
    }
}

/// Then each row is an item. But a first column that repeats no value, or shares none, may be ids
/// by another name.
fn has_only_raters(sheet: &Sheet) -> bool {
    if sheet.roles.len() < 2 || sheet.roles.iter().any(|role| *role != ColumnRole::Rating) {
        return false;
    }
    let values = |column: usize| {
        sheet
            .table
            .cells(column)
            .map(|cell| folded(cell.trim()))
            .collect::<BTreeSet<_>>()
    };
    let first = values(0);
    first.len() < sheet.table.rows.len()
        && (1..sheet.roles.len()).any(|column| !values(column).is_disjoint(&first))
}
