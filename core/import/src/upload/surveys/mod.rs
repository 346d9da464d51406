//! Ratings as questionnaires and crowd platforms export them, and any table with a row for each
//! rater. A table keeps its shape: its columns' roles say how it is read.

mod answers;
mod headers;
mod mturk;
mod orientation;
mod qualtrics;
mod radio_buttons;
mod titles;

pub(super) use headers::{names_a_system, names_an_aspect};
pub(super) use mturk::{is_batch, numbered_answers, question_name};
pub(super) use orientation::{RatingLayout, is_timed, settle};
use sealbook_ledger::Result;
pub(super) use titles::{item_groups, title};

use crate::table::{Row, Table};

/// Leaves out the rows that are nobody's ratings and unpacks answers, before the columns get their
/// roles.
pub(super) fn tidy(tables: &mut [Table]) -> Result<()> {
    for table in tables {
        if table.form.as_ref().is_some_and(|form| form.is_qualtrics) {
            qualtrics::tidy(table)?;
        } else if is_batch(table) {
            mturk::tidy(table)?;
        }
    }
    Ok(())
}

/// Empties the cells that hold just this code, and counts them.
fn blank_out(table: &mut Table, code: &str) -> usize {
    let mut count = 0;
    for row in &mut table.rows {
        let mut cells: Vec<&str> = row.cells.iter().collect();
        let before = count;
        for cell in cells.iter_mut().filter(|cell| cell.trim() == code) {
            *cell = "";
            count += 1;
        }
        if count > before {
            *row = Row::new(row.number, &cells);
        }
    }
    count
}
