//! The four checks of a report. Each also plants a fault in a copy of what it was given, and fails
//! unless it finds it.

mod anchors;
mod anonymity;
mod identifiers;
mod numbers;
mod pdf;
mod translation;
mod venue;

pub use anonymity::check_anonymity;
use sealbook_import::Source;
use sealbook_ledger::Result;
use sealbook_messages::tr;
use sealbook_stats::Progress;
use sealbook_study::run::Run;
use sealbook_study::study::{Export, Study};
use sealbook_study::wording::tone::{CheckLine, Tone};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
pub use translation::check_translation;
pub use venue::check_venue;

use super::record::Record;
use super::{Manuscript, MarkdownText, ReportFormat, ReportPart, compose};
use crate::checks::{Explanation, Titled};
use crate::view::TextTable;

/// The most findings that a readout lists. All are counted.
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

/// Anchors, anonymity, translations and paper. Anonymity covers the report and the bundle that goes
/// with it.
///
/// A label is `Bad` where the check fails, and `Unsure` where nothing failed but an input was not
/// given.
pub fn check_report(
    study: &Study,
    run: &Run,
    manuscript: &Manuscript,
    scrutiny: &CheckInputs,
    pdf: Option<&Source>,
    progress: Progress,
) -> Result<[Explanation; 4]> {
    manuscript.venue.check()?;
    let record = Record::new(study, run, manuscript.with_private, progress)?;
    let document = compose::part(
        &record,
        ReportPart::Report,
        &record.prose(manuscript)?,
        progress,
    )?;
    let written = |format| {
        let (name, text) = document
            .write(format, "report", &manuscript.venue)
            .files
            .swap_remove(0);
        Source::new(name, text)
    };
    let bundle = Source::new(
        "bundle.json",
        study.export(Export::Bundle {
            with_private: manuscript.with_private,
        }),
    );
    let prose = manuscript.prose.clone().unwrap_or_default();
    Ok([
        anchors::check(&prose, &record.references(), &scrutiny.unanchored),
        check_anonymity(&[written(ReportFormat::Markdown), bundle], &scrutiny.names)?,
        match &scrutiny.translation {
            Some(other) => check_translation(&prose, other)?,
            None => translation::not_given(&prose),
        },
        check_venue(&written(ReportFormat::Latex), &manuscript.venue, pdf)?,
    ])
}

/// The first of the four alone.
pub fn check_anchors(
    study: &Study,
    run: &Run,
    prose: &MarkdownText,
    unanchored: &[String],
    progress: Progress,
) -> Result<Explanation> {
    let references = super::references(study, run, progress)?;
    super::prose::Prose::read(prose, &references)?;
    Ok(anchors::check(prose, &references, unanchored))
}

#[derive(Default)]
struct CheckOutcome {
    check: &'static str,
    faults: usize,
    /// Something was not given, and so not checked.
    is_incomplete: bool,
    is_control_caught: bool,
    sentence: String,
    checks: Vec<CheckLine>,
    notes: Vec<String>,
    table: Option<TextTable>,
    findings: Vec<Value>,
}

impl CheckOutcome {
    fn explanation(self) -> Explanation {
        let Self {
            check,
            faults,
            is_control_caught,
            ..
        } = self;
        let (tone, status) = match () {
            () if faults > 0 || !is_control_caught => (Tone::Bad, "fail"),
            () if self.is_incomplete => (Tone::Unsure, "incomplete"),
            () => (Tone::Good, "pass"),
        };
        let control = CheckLine {
            tone: if is_control_caught {
                Tone::Good
            } else {
                Tone::Bad
            },
            title: tr!(
                "scrutiny-control",
                caught = if is_control_caught { "yes" } else { "no" }
            ),
            detail: tr!("scrutiny-planted", check = check),
        };
        let name = tr!("scrutiny-name", check = check);
        let table = self.table.filter(|table| !table.rows.is_empty());
        let cut = (faults > LISTED).then(|| tr!("scrutiny-listed", count = LISTED));
        Explanation {
            label: Some((tone, tr!("scrutiny-label", name = name, status = status))),
            sentence: self.sentence,
            checks: self.checks.into_iter().chain([control]).collect(),
            notes: self.notes.into_iter().chain(cut).collect(),
            tables: Vec::from_iter(table.map(|table| Titled {
                stem: check.to_owned(),
                title: tr!("scrutiny-table", check = check),
                table,
            })),
            json: json!({
                "check": check, "status": status, "faults": faults, "control_caught": is_control_caught,
                "findings": self.findings,
            }),
            ..Explanation::default()
        }
    }
}

fn columns<const N: usize>(keys: [&str; N]) -> [String; N] {
    keys.map(|column| tr!("scrutiny-column", column = column))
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

#[test]
fn a_check_that_misses_its_planted_fault_fails() {
    let outcome = |is_control_caught| {
        CheckOutcome {
            check: "anchors",
            is_control_caught,
            ..CheckOutcome::default()
        }
        .explanation()
    };
    assert!(outcome(true).holds() && !outcome(false).holds());
}

/// The command that records what the checks found, for the run's gate.
pub fn record_command(found: &[Explanation]) -> sealbook_study::study::Command {
    let names_with = |status: &str| {
        found
            .iter()
            .filter(|check| check.json["status"] == status)
            .filter_map(|check| Some(check.json["check"].as_str()?.to_owned()))
            .collect()
    };
    sealbook_study::study::Command::RecordReportChecks {
        failed: names_with("fail"),
        incomplete: names_with("incomplete"),
    }
}
