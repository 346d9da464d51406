//! Every way in which a damaged file shows, as a problem.

use std::cell::Cell;
use std::panic;
use std::sync::Once;

use sealbook_ledger::{Problem, Result, bad_input};
use sealbook_messages::excerpt;

pub fn damaged(cause: impl ToString) -> Problem {
    bad_input!("archive-damaged", cause = excerpt(&cause.to_string(), 120))
}

/// For parts of a file that contradict each other.
pub fn inconsistent() -> Problem {
    bad_input!("parquet-damaged")
}

/// The library's decoders panic on some damaged pages. Such a panic is caught, and not printed.
///
/// In a browser it ends the program, and whoever started that says the same.
pub fn without_panic<T>(read: impl FnOnce() -> Result<T> + panic::UnwindSafe) -> Result<T> {
    static HOOK: Once = Once::new();
    thread_local!(static IS_READING: Cell<bool> = const { Cell::new(false) });

    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |details| {
            if !IS_READING.get() {
                usual(details);
            }
        }));
    });
    IS_READING.set(true);
    let outcome = panic::catch_unwind(read);
    IS_READING.set(false);
    outcome.unwrap_or_else(|_| Err(inconsistent()))
}
