//! Scores of one metric that are each readable, and cannot all mean what they seem to.

use sealbook_ledger::{Result, bad_input};
use sealbook_messages::excerpt;

use crate::table::number::{Numbers, parse};
use crate::table::{Row, Table};

/// One of the columns that hold a metric, in any file.
pub(crate) struct ScoreColumn<'a> {
    pub table: &'a Table,
    pub column: usize,
    pub numbers: Numbers,
}

pub(crate) fn check(columns: &[ScoreColumn]) -> Result<()> {
    check_percent_signs(columns)?;
    check_thousands(columns)
}

/// `85%` is 0.85, so an `86` beside it has lost its sign. A `0.86` has not.
fn check_percent_signs(columns: &[ScoreColumn]) -> Result<()> {
    let is_percent = |cell: &ScoreCell| cell.text.ends_with(['%', '％']);
    let Some((percent, share)) = largest(cells(columns).filter(is_percent)) else {
        return Ok(());
    };
    match largest(cells(columns).filter(|cell| !is_percent(cell))) {
        Some((bare, size))
            if (size > 1.0 && share <= 1.0) || (share > 0.0 && size > 10.0 * share) =>
        {
            let problem = bad_input!(
                "number-mixed-percent",
                text = excerpt(bare.text, 40),
                column = bare.column_name(),
                other = excerpt(percent.text, 40),
            );
            Err(problem.at(&bare.place()))
        }
        _ => Ok(()),
    }
}

/// Where no number shows that a point is a decimal mark, `1.200` beside `900` is as likely to be
/// 1200.
fn check_thousands(columns: &[ScoreColumn]) -> Result<()> {
    if columns
        .iter()
        .any(|column| column.numbers.has_decimal_point() || column.table.has_typed_fractions)
    {
        return Ok(());
    }
    let dotted =
        || cells(columns).filter(|cell| !cell.of.numbers.is_settled() && cell.text.contains('.'));
    let Some(first) = dotted().next() else {
        return Ok(());
    };
    let undotted = cells(columns).filter(|cell| !cell.text.contains('.'));
    let Some((_, size)) = largest(undotted) else {
        return Ok(());
    };
    // Whatever writes 1.2 as `1.200` does not write 2 as `2`.
    if size >= 100.0 || (size > 1.0 && dotted().any(|cell| cell.text.ends_with('0'))) {
        let problem = bad_input!(
            "number-ambiguous",
            text = excerpt(first.text, 40),
            column = first.column_name()
        );
        return Err(problem.at(&first.place()));
    }
    Ok(())
}

struct ScoreCell<'a> {
    of: &'a ScoreColumn<'a>,
    row: &'a Row,
    text: &'a str,
}

impl ScoreCell<'_> {
    fn column_name(&self) -> &String {
        &self.of.table.columns[self.of.column]
    }

    fn place(&self) -> String {
        self.of.table.place(self.row)
    }
}

fn cells<'a>(columns: &'a [ScoreColumn<'a>]) -> impl Iterator<Item = ScoreCell<'a>> {
    columns.iter().flat_map(|of| {
        of.table.rows.iter().map(move |row| ScoreCell {
            of,
            row,
            text: row.cell(of.column).trim(),
        })
    })
}

/// The cell that is furthest from 0, and how far.
fn largest<'a>(cells: impl Iterator<Item = ScoreCell<'a>>) -> Option<(ScoreCell<'a>, f64)> {
    let sized = cells.filter_map(|cell| {
        let size = parse(cell.text, cell.of.numbers.mark())?.abs();
        Some((cell, size))
    });
    sized.reduce(|best, next| if next.1 > best.1 { next } else { best })
}
