//! One comparison: its plan, its five states, its scoring, rating and analysis.

pub mod analysis;
mod blockers;
mod design;
pub mod evidence;
pub mod instrument;
pub mod model;
pub mod pilot;
pub mod plan;
mod plan_check;
mod private_texts;
mod pseudonyms;
pub mod rating;
mod scorers;
pub mod scoring;
mod state;
pub mod templates;
pub mod trial;

pub(crate) use state::{CaseFile, Evaluation};
pub use state::{Cell, Imported, Made, Milestone, Output, OutputStatus, Run, RunState};
