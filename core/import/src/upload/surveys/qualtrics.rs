//! The responses of a Qualtrics export that count.

use sealbook_ledger::{Result, bad_input};
use sealbook_messages::tr;

use crate::names::roles::key;
use crate::table::{Row, Table};

/// What an export may write for a question that was seen and not answered.
const UNANSWERED: &str = "-99";
/// The bits of a numeric `Status` for a preview, a test and spam.
const TRIAL_BITS: u8 = 1 | 2 | 8;

/// Leaves out trials and unfinished responses, and blanks the code for no answer.
pub(super) fn tidy(table: &mut Table) -> Result<()> {
    let position = |name: &str| table.column_called(name);
    let kinds = [position("status"), position("distributionchannel")];
    let finished = position("finished");

    let all = table.rows.len();
    table.rows.retain(|row| {
        let mut kinds = kinds.into_iter().flatten();
        !kinds.any(|column| is_trial(row.cell(column)))
    });
    let real = table.rows.len();
    if real < all {
        table
            .notes
            .push(tr!("survey-note-trials", count = all - real));
    }
    if let Some(column) = finished {
        let is_unfinished = |row: &Row| ["0", "false"].contains(&key(row.cell(column)).as_str());
        table.rows.retain(|row| !is_unfinished(row));
    }
    if table.rows.len() < real {
        let count = real - table.rows.len();
        table
            .notes
            .push(tr!("survey-note-unfinished", count = count));
    }
    if table.rows.is_empty() {
        return Err(bad_input!("survey-no-responses").at(&table.name));
    }

    let count = super::blank_out(table, UNANSWERED);
    if count > 0 {
        table
            .notes
            .push(tr!("survey-note-unanswered", count = count));
    }
    Ok(())
}

fn is_trial(kind: &str) -> bool {
    let kind = key(kind);
    match kind.parse::<u8>() {
        Ok(bits) => bits & TRIAL_BITS != 0,
        Err(_) => ["preview", "test", "spam"]
            .iter()
            .any(|word| kind.contains(word)),
    }
}
