//! Method version 2: the interval, raters, and one verdict among several candidates.

mod candidates;
mod interval;
mod tastes;

use sealbook_core::view;
use sealbook_core::view::Headline;

use crate::harness::TestStudy;

/// What the results lead with.
fn headline(study: &TestStudy) -> Headline {
    let report = view::analysis(&study.book, study.run()).unwrap().report;
    report.finding(&report.leader()).unwrap()
}
