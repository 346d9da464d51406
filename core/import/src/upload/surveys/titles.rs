//! Where each column is an item, which columns ask the same question.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_messages::excerpt;

use crate::names::roles::folded;
use crate::table::Table;

/// More groups than this are taken to be items, and not questions.
const MOST_QUESTIONS: usize = 8;
/// Titles that quote their item still start alike.
const OPENING_LETTERS: usize = 20;
const NAME_LETTERS: usize = 60;

/// Columns that ask one question about different items.
pub(in crate::upload) struct ItemGroup {
    /// The question, with `#` where it numbers the item.
    pub name: String,
    pub columns: Vec<usize>,
}

/// What a column asked, or else its name.
pub(in crate::upload) fn title(table: &Table, column: usize) -> &str {
    let asked = table.form.as_ref().and_then(|form| form.titles.get(column));
    asked
        .filter(|title| !title.is_empty())
        .unwrap_or(&table.columns[column])
}

/// The groups of two columns or more, in the table's order. There are none unless most columns are
/// in one, since titles then tell nothing.
pub(in crate::upload) fn item_groups(table: &Table, columns: &[usize]) -> Vec<ItemGroup> {
    let questions = questions(table, columns);
    let covered =
        |groups: &[ItemGroup]| -> usize { groups.iter().map(|group| group.columns.len()).sum() };
    let alike = grouped(columns, &questions, usize::MAX);
    if 2 * covered(&alike) > columns.len() && alike.len() <= MOST_QUESTIONS {
        return alike;
    }
    let opening_alike = grouped(columns, &questions, OPENING_LETTERS);
    if 4 * covered(&opening_alike) >= 3 * columns.len() && opening_alike.len() <= MOST_QUESTIONS {
        return opening_alike;
    }
    Vec::new()
}

fn grouped(columns: &[usize], questions: &[&str], letters: usize) -> Vec<ItemGroup> {
    let mut groups: BTreeMap<String, ItemGroup> = BTreeMap::new();
    for (&column, question) in columns.iter().zip(questions) {
        let opening = wording(question).chars().take(letters).collect();
        let group = groups.entry(opening).or_insert_with(|| ItemGroup {
            name: excerpt(&unnumbered(question), NAME_LETTERS),
            columns: Vec::new(),
        });
        group.columns.push(column);
    }
    let mut groups: Vec<ItemGroup> = groups.into_values().collect();
    groups.retain(|group| group.columns.len() > 1);
    groups.sort_by_key(|group| group.columns[0]);
    groups
}

/// The part of each title that is its question. In a grid that is the heading, unless the same few
/// rows come under heading after heading.
fn questions<'a>(table: &'a Table, columns: &[usize]) -> Vec<&'a str> {
    let cells: Vec<_> = columns
        .iter()
        .map(|&column| grid_cell(table, column))
        .collect();
    let in_grids = || cells.iter().flatten();
    let headings: BTreeSet<String> = in_grids().map(|(heading, _)| wording(heading)).collect();
    let rows: BTreeSet<String> = in_grids().map(|(_, row)| wording(row)).collect();
    let do_rows_recur = 2 * rows.len() <= in_grids().count();
    let do_rows_ask =
        rows.len() > 1 && do_rows_recur && (headings.len() == 1 || rows.len() < headings.len());
    let question = |(&column, cell): (&usize, &Option<(&'a str, &'a str)>)| match *cell {
        Some((_, row)) if do_rows_ask => row,
        Some((heading, _)) => heading,
        None => title(table, column),
    };
    columns.iter().zip(&cells).map(question).collect()
}

/// The heading and the row of Google's `Heading [row]`, or of Qualtrics' `Heading - row`.
fn grid_cell(table: &Table, column: usize) -> Option<(&str, &str)> {
    let title = title(table, column);
    let is_qualtrics = table.form.as_ref().is_some_and(|form| form.is_qualtrics);
    if is_qualtrics && table.columns[column].contains('_') {
        title.rsplit_once(" - ")
    } else {
        title.strip_suffix(']')?.split_once(" [")
    }
}

/// A title's words, without the numbers and lone letters that tell its item.
fn wording(title: &str) -> String {
    folded(title)
        .split(|letter: char| !letter.is_alphabetic())
        .filter(|word| word.len() > 1)
        .collect()
}

fn unnumbered(title: &str) -> String {
    let mut plain = String::new();
    for letter in title.trim().chars() {
        if !letter.is_ascii_digit() {
            plain.push(letter);
        } else if !plain.ends_with('#') {
            plain.push('#');
        }
    }
    plain
}
