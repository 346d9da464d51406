//! The four checks of a report. Each also plants a fault in a copy of what it was given, and fails
//! unless it finds it.
//!
//! A check gives a typed [`ReportCheck`], and only `wording` puts that into words.

mod anchors;
mod anonymity;
mod identifiers;
mod latex_source;
mod numbers;
mod outcome;
mod pdf;
mod translation;
mod venue;
mod wording;

use sealbook_import::Source;
use sealbook_ledger::Result;
use sealbook_stats::Progress;
use sealbook_study::run::Run;
use sealbook_study::study::{Export, Study};
use serde::{Deserialize, Serialize};

pub use self::anonymity::anonymity_check;
pub use self::outcome::{CheckFindings, CheckName, CheckStatus, ReportCheck, command_to_record};
pub use self::translation::translation_check;
pub use self::venue::venue_check;
use super::prose::Prose;
use super::record::Record;
use super::{Manuscript, MarkdownText, ReportFormat, ReportPart, compose};

/// The most findings that a check lists. All are counted.
const LISTED: usize = 200;

/// What the checks are told, beside the manuscript.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CheckInputs {
    /// People and institutions that must not appear.
    pub names: Vec<String>,
    /// Numbers in the prose that the author declares to be no results.
    pub unanchored: Vec<String>,
    /// The prose in another language.
    pub translation: Option<MarkdownText>,
}

/// Checks a run's report for anchors, anonymity, its translation and the venue's rules, in that
/// order. Anonymity covers the report and the bundle that goes with it.
pub fn run_checks(
    study: &Study,
    run: &Run,
    manuscript: &Manuscript,
    inputs: &CheckInputs,
    pdf: Option<&Source>,
    progress: Progress,
) -> Result<[ReportCheck; 4]> {
    manuscript.venue.check()?;
    let with_private = manuscript.with_private;
    let record = Record::new(study, run, with_private, progress)?;
    let document = compose::part(
        &record,
        ReportPart::Report,
        &record.prose(manuscript)?,
        progress,
    )?;
    let written_as = |format| {
        let mut written = document.write(format, "report", &manuscript.venue);
        let (name, text) = written.files.swap_remove(0);
        Source::new(name, text)
    };
    let bundle = Source::new("bundle.json", study.export(Export::Bundle { with_private }));
    let prose = manuscript.prose.clone().unwrap_or_default();

    let anchors = anchors::check(&prose, &record.references(), &inputs.unanchored);
    let anonymity = anonymity_check(&[written_as(ReportFormat::Markdown), bundle], &inputs.names)?;
    let translation = match &inputs.translation {
        Some(translated) => translation_check(&prose, translated)?,
        None => translation::not_given(&prose),
    };
    let paper = venue_check(&written_as(ReportFormat::Latex), &manuscript.venue, pdf)?;
    Ok([anchors, anonymity, translation, paper])
}

/// Checks that every number in the prose is a recorded result, or is declared in `unanchored`.
pub fn anchors_check(
    study: &Study,
    run: &Run,
    prose: &MarkdownText,
    unanchored: &[String],
    progress: Progress,
) -> Result<ReportCheck> {
    let references = super::references(study, run, progress)?;
    // Prose that a report would refuse is refused here too.
    Prose::read(prose, &references)?;
    Ok(anchors::check(prose, &references, unanchored))
}

fn pattern(text: &str) -> regex::Regex {
    regex::Regex::new(text).expect("a valid pattern")
}

/// A passage with the words around it, on one line.
fn context(text: &str, found: std::ops::Range<usize>) -> String {
    const AROUND: usize = 30;
    let start = text[..found.start]
        .char_indices()
        .rev()
        .take(AROUND)
        .take_while(|(_, letter)| *letter != '\n');
    let start = start.last().map_or(found.start, |(at, _)| at);
    let after: String = text[found.end..]
        .chars()
        .take(AROUND)
        .take_while(|letter| *letter != '\n')
        .collect();
    let passage = format!("{}{after}", &text[start..found.end]);
    sealbook_messages::excerpt(
        &passage.split_whitespace().collect::<Vec<_>>().join(" "),
        200,
    )
}
