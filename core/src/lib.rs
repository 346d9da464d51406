//! The ledger, rules and statistics of Sealbook, a lab book for comparing prompts and models.
//!
//! The crate is pure: time and randomness are arguments, and it touches no file, network or page. Its results are
//! the same bit for bit natively and in WebAssembly.
//!
//! What is documented here is stable. The hidden modules serve Sealbook's own app and command, and change with them.
//!
//! ```
//! use sealbook_core::{CompareOptions, Source, compare};
//!
//! let table = Source::new("scores.csv", "case,A,B\nq1,0,1\nq2,1,1\nq3,0,1\nq4,1,1\n");
//! let results = compare(&[table], &CompareOptions::default())?;
//! assert_eq!(results.contrasts[0].mean_diff, Some(0.5));
//! assert!(!results.contrasts[0].significant);
//! # Ok::<(), sealbook_core::Problem>(())
//! ```

/// Types of the stored formats, which refuse a field that they do not know.
macro_rules! strict {
    ($($item:item)*) => {$(
        #[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(deny_unknown_fields)]
        $item
    )*};
}

/// Enums of plain choices that plans and ledgers record, each with a list of its variants for forms.
macro_rules! choices {
    ($($(#[$meta:meta])* pub enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident),* $(,)? })*) => {$(
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "snake_case")]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        pub enum $name { $($(#[$variant_meta])* $variant),* }

        impl $name {
            #[allow(dead_code, reason = "a choice that is only recorded has no form")]
            pub const ALL: &[Self] = &[$(Self::$variant),*];
        }
    )*};
}

#[doc(hidden)]
pub mod book;
#[doc(hidden)]
pub mod catalogue;
#[doc(hidden)]
pub mod chat;
#[doc(hidden)]
pub mod checks;
#[doc(hidden)]
pub mod example;
#[doc(hidden)]
pub mod import;
mod json;
#[doc(hidden)]
pub mod ledger;
#[doc(hidden)]
pub mod limits;
#[doc(hidden)]
pub mod paper;
#[doc(hidden)]
pub mod persona;
mod problem;
#[doc(hidden)]
pub mod quick;
#[doc(hidden)]
pub mod report;
#[doc(hidden)]
pub mod research;
#[doc(hidden)]
pub mod run;
mod stats;
#[doc(hidden)]
pub mod versions;

pub use book::{Failure, Statement, Trusted, Verification, VerificationStatus};
pub use import::Source;
pub use problem::{Problem, ProblemKind, Result};
pub use quick::CompareOptions;
pub use run::analysis::{Assumed, Direction, Evidence, IntervalKind, RaterRole, Results};
#[doc(hidden)]
pub use stats::Progress;

/// Compares conditions in tables of scores, as `sealbook compare` does.
pub fn compare(files: &[Source], options: &CompareOptions) -> Result<Results> {
    quick::run(files, options, &mut |_| {}).map(|analysis| analysis.report.results)
}

/// Checks a bundle or backup by replaying it, as `sealbook verify` does.
///
/// A bundle that fails is an `Ok` with a [`Failure`]. `Err` is for a file or receipt that cannot be read at all.
pub fn verify(bundle: &Source, receipt: Option<&str>) -> Result<Verification> {
    book::Study::verify(ledger::Bundle::read(bundle)?, receipt, &mut |_| {})
        .map(|(_, verification)| verification)
}
