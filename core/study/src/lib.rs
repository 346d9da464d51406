//! The state and rules of a study: runs, rating, model calls, labs, goals and governance.

pub mod persona;
pub mod research;
pub mod run;
pub mod study;
pub mod wording;
