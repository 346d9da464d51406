//! Whether a table's rows are raters, items or single ratings. Read the wrong way round, a table
//! gives a plausible and wrong figure, so what the names do not settle is left to the user.

use std::collections::BTreeSet;

use super::headers::{
    asks_about_the_rater, asks_which_item, asks_who, is_bare_id, names_a_person, names_a_rater,
    names_a_system, names_an_aspect, numbers_an_item,
};
use super::{answers, mturk, title};
use crate::choices::Choices;
use crate::names::roles::{ColumnRole, key, words};
use crate::table::Table;
use crate::table::form::is_date_and_time;
use crate::upload::Sheet;

/// What the rows and the columns of ratings are.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::upload) enum RatingLayout {
    /// A row for each item, and a column for each rater.
    Wide,
    /// A row for each item and rater, and a column for each question.
    Long,
    /// A row for each rater, and a column for each item.
    RaterRows,
}

impl RatingLayout {
    /// As the roles have it.
    pub fn of(sheet: &Sheet) -> Self {
        let table = &sheet.table;
        let rater = sheet.column(ColumnRole::Rater);
        let ratings: Vec<usize> = sheet.columns(ColumnRole::Rating).collect();
        if let Some(case) = sheet.column(ColumnRole::Case) {
            let has_responses = table.form.is_some() && !is_unique(table, case);
            let is_long = rater.is_some() || sheet.file_condition.is_some() || has_responses;
            return if is_long { Self::Long } else { Self::Wide };
        }
        let has_rater_rows = rater.is_some_and(|rater| tells_rows_apart(table, rater))
            || are_mostly(table, &ratings, numbers_an_item);
        if table.form.is_some() || (ratings.len() > 1 && has_rater_rows) {
            Self::RaterRows
        } else {
            Self::Wide
        }
    }
}

/// Revises the roles of an export, or of a table whose rows are not plainly items.
pub(in crate::upload) fn settle(sheet: &mut Sheet, choices: &Choices) {
    let is_chosen = |name: &String| choices.roles.keys().any(|chosen| key(chosen) == key(name));
    let columns = sheet.table.columns.iter();
    let mut revision = Revision {
        is_open: columns.map(|name| !is_chosen(name)).collect(),
        sheet,
    };
    if mturk::is_batch(&revision.sheet.table) {
        revision.batch();
    } else if revision.sheet.table.form.is_some() {
        revision.form();
    } else if revision.sheet.file_condition.is_none() {
        revision.long_table();
        revision.matrix();
    }
}

/// A sheet, and which of its columns the user has said nothing of.
struct Revision<'a> {
    sheet: &'a mut Sheet,
    is_open: Vec<bool>,
}

impl Revision<'_> {
    fn batch(&mut self) {
        let table = &self.sheet.table;
        let hit = table.column_called("hitid");
        let worker = table.column_called("workerid");
        let questions = mturk::rated_answers(table);
        self.start_afresh(hit, worker);
        if self.chosen(ColumnRole::Rating).is_none() {
            self.give(questions, ColumnRole::Rating);
        }
    }

    /// A response rates every item, unless a column says which one it rates.
    fn form(&mut self) {
        let table = &self.sheet.table;
        let is_qualtrics = table.form.as_ref().is_some_and(|form| form.is_qualtrics);
        let response = table.column_called("responseid");
        let mut case = self.sheet.column(ColumnRole::Case);
        case = case.filter(|&column| Some(column) != response).or_else(|| {
            self.open_columns()
                .find(|&column| asks_which_item(title(table, column)) && !is_unique(table, column))
        });
        if let Some(column) = case {
            let is_bare = self.is_open[column] && is_bare_id(&table.columns[column]);
            let has_few_repeats = 2 * distinct(table, column) > table.rows.len();
            if is_bare && has_few_repeats {
                // It may be the respondent's own.
                if !is_qualtrics && self.chosen(ColumnRole::Rater).is_none() {
                    return self.give([column], ColumnRole::Unknown);
                }
                case = None;
            } else if is_unique(table, column) && !is_qualtrics {
                return;
            }
        }
        let respondent = self
            .open_columns()
            .find(|&column| names_respondents(table, column))
            .or(response);
        self.start_afresh(case, respondent);

        let table = &self.sheet.table;
        let is_asked = |&column: &usize| {
            let form = table.form.as_ref();
            form.and_then(|form| form.titles.get(column))
                .is_some_and(|title| !title.is_empty())
        };
        let mut asked: Vec<usize> = self.unused_columns().filter(is_asked).collect();
        if self.sheet.column(ColumnRole::Case).is_none() {
            self.give(answers::items(table, asked), ColumnRole::Rating);
        } else if self.chosen(ColumnRole::Rating).is_none() {
            asked.retain(|&column| answers::is_a_question(table, &[column]));
            self.give(asked, ColumnRole::Rating);
        }
    }

    /// Completes a table in which items and raters both recur.
    fn long_table(&mut self) {
        let table = &self.sheet.table;
        let recurs = |column: usize| 2 * distinct(table, column) <= table.rows.len();
        let case = self.sheet.column(ColumnRole::Case);
        let names_people = |&column: &usize| {
            let name = &table.columns[column];
            let is_one_of_them = name.contains(char::is_numeric);
            (names_a_rater(name) || names_a_person(name)) && !is_one_of_them
        };
        let people: Vec<usize> = self.open_columns().filter(names_people).collect();
        let found_rater = match (case, &people[..]) {
            (Some(case), &[only]) if recurs(case) && is_the_rater(table, only, case) => Some(only),
            _ => None,
        };
        let named_rater = self.sheet.column(ColumnRole::Rater);
        let Some(rater) = named_rater.or(found_rater) else {
            return;
        };
        let is_an_id = |&column: &usize| {
            let name = &table.columns[column];
            let is_named_so = words(name).last().is_some_and(|word| word == "id");
            is_named_so && !names_a_system(name) && column != rater && recurs(column)
        };
        let ids: Vec<usize> = self.open_columns().filter(is_an_id).collect();
        let case = match (case, &ids[..]) {
            (Some(case), _) => case,
            (None, &[only]) if !is_unique(table, rater) => only,
            _ => return,
        };

        let is_named_rating = |&column: &usize| {
            !self.is_open[column] || ColumnRole::Rating.is_called(&table.columns[column])
        };
        let ratings = self.sheet.columns(ColumnRole::Rating);
        let mut questions: Vec<usize> = ratings.filter(is_named_rating).collect();
        if questions.is_empty() {
            questions = self.questions(case, rater);
        }
        if questions.is_empty() || (named_rater.is_some() && self.has_three_roles()) {
            return;
        }
        self.start_afresh(Some(case), Some(rater));
        self.give(questions, ColumnRole::Rating);
    }

    /// A column that never differs on an item describes the item, and likewise for a rater.
    fn questions(&self, case: usize, rater: usize) -> Vec<usize> {
        let table = &self.sheet.table;
        let is_a_question = |&column: &usize| {
            let name = &table.columns[column];
            let is_of_the_item = [ColumnRole::Condition, ColumnRole::Replicate]
                .into_iter()
                .any(|role| role.is_called(name));
            !is_of_the_item
                && !names_a_system(name)
                && !names_an_aspect(name)
                && answers::varies_within(table, column, case)
                && answers::varies_within(table, column, rater)
                && answers::is_a_question(table, &[column])
        };
        self.open_columns().filter(is_a_question).collect()
    }

    /// Tells a row for each rater from a row for each item.
    fn matrix(&mut self) {
        if self.chosen(ColumnRole::Case).is_some() {
            return;
        }
        let table = &self.sheet.table;
        let case = self.sheet.column(ColumnRole::Case);
        if let Some(rater) = self.sheet.column(ColumnRole::Rater) {
            let others: Vec<usize> = self
                .open_columns()
                .filter(|&other| other != rater)
                .collect();
            let has_items = are_mostly(table, &others, numbers_an_item);
            let has_ratings = table
                .columns
                .iter()
                .any(|name| ColumnRole::Rating.is_called(name));
            let fits = match case {
                None => {
                    !has_ratings
                        && others.len() > 1
                        && (has_items || tells_rows_apart(table, rater))
                }
                Some(case) => {
                    has_items && is_bare_id(&table.columns[case]) && is_unique(table, case)
                }
            };
            if fits {
                self.take_rows_as_raters(Some(rater));
            }
        } else {
            self.matrix_without_raters(case);
        }
    }

    /// The same where no column is known to name the raters.
    fn matrix_without_raters(&mut self, case: Option<usize>) {
        let table = &self.sheet.table;
        let names_people = |&column: &usize| {
            let name = &table.columns[column];
            names_a_person(name) && !name.contains(char::is_numeric)
        };
        let id = case.or(self.open_columns().find(names_people)).unwrap_or(0);
        let name = &table.columns[id];
        let has_ids = tells_rows_apart(table, id) && !numbers_an_item(name) && self.is_open[id];
        let mut others: Vec<usize> = self.sheet.columns(ColumnRole::Rating).collect();
        others.retain(|&column| column != id || !has_ids);
        let are_rows_raters = (has_ids && table.cells(id).all(names_a_rater))
            || (has_ids && names_a_rater(name) && !name.contains(char::is_numeric))
            || are_mostly(table, &others, numbers_an_item);
        let are_columns_raters = are_mostly(table, &others, names_a_rater);
        let names_items = case.is_some() && !is_bare_id(name);
        if are_columns_raters {
            if has_ids && names_a_person(name) {
                self.give([id], ColumnRole::Case);
            }
        } else if are_rows_raters && !names_items {
            self.take_rows_as_raters(has_ids.then_some(id));
        } else if has_ids && others.len() > 1 {
            let are_questions = are_mostly(table, &others, |name| name.contains(['?', '？']));
            // A study seldom has more raters than items.
            let are_many_numbered = others.len() > table.rows.len()
                && are_mostly(table, &others, |name| name.contains(char::is_numeric));
            let may_be_items = are_questions || are_many_numbered || is_timed(table, id);
            if are_rows_raters || names_a_person(name) || (may_be_items && !names_items) {
                self.give([id], ColumnRole::Unknown);
            }
        }
    }

    fn take_rows_as_raters(&mut self, rater: Option<usize>) {
        self.start_afresh(None, rater);
        let table = &self.sheet.table;
        let has_a_name = |&column: &usize| !is_bare_id(&table.columns[column]);
        let columns = self.unused_columns().filter(has_a_name).collect();
        self.give(answers::items(table, columns), ColumnRole::Rating);
    }

    /// Forgets the guesses, and gives these two roles unless the user has.
    fn start_afresh(&mut self, case: Option<usize>, rater: Option<usize>) {
        self.sheet.file_condition = None;
        self.give(0..self.is_open.len(), ColumnRole::Ignore);
        for (column, role) in [(case, ColumnRole::Case), (rater, ColumnRole::Rater)] {
            if self.chosen(role).is_none() {
                self.give(column, role);
            }
        }
    }

    fn give(&mut self, columns: impl IntoIterator<Item = usize>, role: ColumnRole) {
        for column in columns {
            if self.is_open[column] {
                self.sheet.roles[column] = role;
            }
        }
    }

    fn chosen(&self, role: ColumnRole) -> Option<usize> {
        let mut columns = self.sheet.columns(role);
        columns.find(|&column| !self.is_open[column])
    }

    fn has_three_roles(&self) -> bool {
        [ColumnRole::Case, ColumnRole::Rater, ColumnRole::Rating]
            .into_iter()
            .all(|role| self.sheet.column(role).is_some())
    }

    fn open_columns(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.is_open.len()).filter(|&column| self.is_open[column])
    }

    /// Those that have no role yet, and do not ask about whoever is answering.
    fn unused_columns(&self) -> impl Iterator<Item = usize> + '_ {
        self.open_columns().filter(|&column| {
            let title = title(&self.sheet.table, column);
            self.sheet.roles[column] == ColumnRole::Ignore
                && !asks_who(title)
                && !asks_about_the_rater(title)
        })
    }
}

/// In `case,model,human,judge`, the judge is one of the raters and does not name them.
fn is_the_rater(table: &Table, column: usize, case: usize) -> bool {
    let name = &table.columns[column];
    !["judge", "reviewer"].contains(&key(name).as_str())
        && answers::varies_within(table, column, case)
}

/// A name that is optional, or is `anonymous` throughout, tells nobody apart.
fn names_respondents(table: &Table, column: usize) -> bool {
    let is_address = |cell: &str| cell.contains('@') && !cell.trim().contains(' ');
    let asks = asks_who(&table.columns[column])
        || asks_who(title(table, column))
        || table.cells(column).all(is_address);
    asks && table.cells(column).all(|cell| !cell.trim().is_empty()) && distinct(table, column) > 1
}

fn are_mostly(table: &Table, columns: &[usize], fits: impl Fn(&str) -> bool) -> bool {
    let fitting = columns
        .iter()
        .filter(|&&column| fits(&table.columns[column]));
    columns.len() > 1 && 2 * fitting.count() > columns.len()
}

/// Whether a column holds when each row was sent.
pub(in crate::upload) fn is_timed(table: &Table, column: usize) -> bool {
    table.cells(column).all(is_date_and_time)
}

/// Two responses may be sent in one second.
fn tells_rows_apart(table: &Table, column: usize) -> bool {
    is_unique(table, column) || is_timed(table, column)
}

fn is_unique(table: &Table, column: usize) -> bool {
    distinct(table, column) == table.rows.len()
}

fn distinct(table: &Table, column: usize) -> usize {
    let values: BTreeSet<&str> = table.cells(column).map(str::trim).collect();
    values.len()
}
