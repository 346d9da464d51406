//! Running a command only to see whether it works. Meanwhile nothing is printed or written.

use std::sync::atomic::{AtomicBool, Ordering};

/// What all rehearsals may read together, so that no large file is slow to be refused.
pub const MOST_BYTES: usize = 64 << 20;

static IS_ON: AtomicBool = AtomicBool::new(false);

pub fn is_on() -> bool {
    IS_ON.load(Ordering::Relaxed)
}

pub fn run<T>(command: impl FnOnce() -> T) -> T {
    IS_ON.store(true, Ordering::Relaxed);
    let outcome = command();
    IS_ON.store(false, Ordering::Relaxed);
    outcome
}
