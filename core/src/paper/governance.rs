//! What every report must say of a study's governance.

use crate::book::Book;
use crate::run::Run;

/// One sentence for the gate's state and one for each override. With none, a report has no such section.
pub(super) fn governance(_book: &Book, _run: &Run) -> Vec<String> {
    Vec::new()
}
