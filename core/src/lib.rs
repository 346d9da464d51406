//! The ledger, rules and statistics of Sealbook, a lab book for comparing prompts and models.
//!
//! The crate is pure: time and randomness are arguments, and it touches no file, network or page.
//! Its results are the same bit for bit natively and in WebAssembly.
//!
//! What is documented here is stable. The hidden modules serve Sealbook's own app and command, and
//! change with them.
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

#[doc(hidden)]
pub mod checks;
#[doc(hidden)]
pub mod example;
#[doc(hidden)]
pub mod lab_view;
#[doc(hidden)]
pub mod quick;
#[doc(hidden)]
pub mod report;
#[doc(hidden)]
pub mod research_view;
#[doc(hidden)]
pub mod view;

pub use quick::CompareOptions;
pub use sealbook_import::{Direction, Source};
pub use sealbook_ledger::{Problem, ProblemKind, Result};
pub use sealbook_study::run::analysis::{Assumed, Evidence, IntervalKind, RaterRole, Results};
use sealbook_study::study::read_bundle;
pub use sealbook_study::study::{Failure, Statement, Trusted, Verification, VerificationStatus};

/// Compares conditions in tables of scores, as `sealbook compare` does.
pub fn compare(files: &[Source], options: &CompareOptions) -> Result<Results> {
    quick::run(files, options, &mut |_| {}).map(|analysis| analysis.report.results)
}

/// Checks a bundle or backup by replaying it, as `sealbook verify` does.
///
/// A bundle that fails is an `Ok` with a [`Failure`]. `Err` is for a file or receipt that cannot be
/// read at all.
pub fn verify(bundle: &Source, receipt: Option<&str>) -> Result<Verification> {
    sealbook_study::study::Study::verify(read_bundle(bundle)?, receipt, &mut |_| {})
        .map(|(_, verification)| verification)
}
