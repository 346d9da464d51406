//! One comparison: its plan, its five states, its scoring, rating and analysis.

/// Enums of plain choices that plans and ledgers record, each with a list of its variants for forms.
macro_rules! choices {
    ($($(#[$meta:meta])* pub enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident),* $(,)? })*) => {$(
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "snake_case")]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        pub enum $name { $($(#[$variant_meta])* $variant),* }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),*];
        }
    )*};
}

pub mod analysis;
mod blockers;
pub(crate) mod evidence;
pub mod instrument;
pub mod model;
pub mod pilot;
pub mod plan;
mod plan_check;
pub mod rating;
mod scorers;
pub(crate) mod scoring;
mod state;
pub mod templates;

pub(crate) use state::{CaseFile, Cell, Evaluation, Imported, Output};
pub use state::{Made, Milestone, OutputStatus, Run, RunState};
