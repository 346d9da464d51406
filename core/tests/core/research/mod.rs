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
mod invariants;
mod lab;
mod nulls;
mod requests;
pub mod reviews;
pub mod rig;
mod rulings;
pub mod steps;
mod trust;

/// Runs the checks of the latest run's report, and records them for its gate.
fn record_report_checks(rig: &mut rig::Rig, manuscript: &sealbook_core::report::Manuscript) {
    let run = rig.book.run(None).unwrap();
    let found = sealbook_core::report::check_report(
        &rig.book,
        run,
        manuscript,
        &Default::default(),
        None,
        &mut |_| {},
    )
    .unwrap();
    rig.perform(None, sealbook_core::report::record_command(&found), &[])
        .unwrap();
}
