//! What a quick comparison says of numbers such as −1 or 999 that stand for "no score".

use sealbook_import::CellRow;
use sealbook_ledger::{Problem, Result, bad_input};
use sealbook_messages::shell::flag;
use sealbook_study::run::analysis::{Measure, UnclearCode, blank_codes};

use crate::wording::sentences;

/// Blanks the scores that are codes, and returns a note for each code of each metric.
pub(super) fn blank(metrics: &[Measure], cells: &mut [CellRow]) -> Result<Vec<String>> {
    match blank_codes(metrics, cells) {
        Ok(blanked) => Ok(sentences(&blanked)),
        Err(unclear) => Err(cells[unclear.row].blame(question(&unclear))),
    }
}

fn question(unclear: &UnclearCode) -> Problem {
    let high = unclear.high.ceil().max(1.0);
    let range = |low: i32| flag("--range", &format!("{}={low}:{high}", unclear.metric));
    bad_input!(
        "code-unclear",
        metric = unclear.metric,
        missing = range(0),
        real = range(-1)
    )
}
