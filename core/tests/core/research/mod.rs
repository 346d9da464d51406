//! Goals, the loop, reviews and governance. Scripts stand in for every model, and the people are
//! made up.

mod adoption;
mod audit;
mod best_prompt;
mod cycles;
mod endings;
mod feedback;
mod fixture;
mod gate;
pub mod harness;
mod invariants;
mod lab;
mod nulls;
mod requests;
pub mod reviews;
mod rulings;
pub mod steps;
mod trust;

use sealbook_core::report::{self, Manuscript};

use self::harness::TestResearch;

/// Runs the checks of the latest run's report, and records them for its gate.
fn record_report_checks(research: &mut TestResearch, manuscript: &Manuscript) {
    let run = research.study.run(None).unwrap();
    let checks = report::run_checks(
        &research.study,
        run,
        manuscript,
        &Default::default(),
        None,
        &mut |_| {},
    )
    .unwrap();
    research
        .perform(None, report::command_to_record(&checks), &[])
        .unwrap();
}
