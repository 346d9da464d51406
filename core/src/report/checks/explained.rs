//! The checks for callers that take only their explanations.

use sealbook_import::Source;
use sealbook_ledger::Result;
use sealbook_stats::Progress;
use sealbook_study::run::Run;
use sealbook_study::study::{Command, Study};

use super::{
    CheckInputs, anchors_check, anonymity_check, run_checks, translation_check, venue_check,
};
use crate::checks::Explanation;
use crate::report::{Manuscript, MarkdownText, Venue};

/// Explains the results of [`run_checks`].
pub fn check_report(
    study: &Study,
    run: &Run,
    manuscript: &Manuscript,
    inputs: &CheckInputs,
    pdf: Option<&Source>,
    progress: Progress,
) -> Result<[Explanation; 4]> {
    let checks = run_checks(study, run, manuscript, inputs, pdf, progress)?;
    Ok(checks.map(|check| check.explanation()))
}

/// Explains the result of [`anchors_check`].
pub fn check_anchors(
    study: &Study,
    run: &Run,
    prose: &MarkdownText,
    unanchored: &[String],
    progress: Progress,
) -> Result<Explanation> {
    Ok(anchors_check(study, run, prose, unanchored, progress)?.explanation())
}

/// Explains the result of [`anonymity_check`].
pub fn check_anonymity(files: &[Source], names: &[String]) -> Result<Explanation> {
    Ok(anonymity_check(files, names)?.explanation())
}

/// Explains the result of [`translation_check`].
pub fn check_translation(first: &MarkdownText, second: &MarkdownText) -> Result<Explanation> {
    Ok(translation_check(first, second)?.explanation())
}

/// Explains the result of [`venue_check`].
pub fn check_venue(latex: &Source, venue: &Venue, pdf: Option<&Source>) -> Result<Explanation> {
    Ok(venue_check(latex, venue, pdf)?.explanation())
}

/// Builds the command of [`super::command_to_record`] from the checks' explanations.
pub fn record_command(found: &[Explanation]) -> Command {
    let names_with = |status: &str| {
        found
            .iter()
            .filter(|check| check.json["status"] == status)
            .filter_map(|check| Some(check.json["check"].as_str()?.to_owned()))
            .collect()
    };
    Command::RecordReportChecks {
        failed: names_with("fail"),
        incomplete: names_with("incomplete"),
    }
}
