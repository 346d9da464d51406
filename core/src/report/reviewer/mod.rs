//! The reviewer's zip: all that is needed to check a report with no network, and without Sealbook
//! installed.

mod scores;

use std::io::{Cursor, Write};

use sealbook_import::Source;
use sealbook_ledger::{Result, bad_input};
use sealbook_messages::tr;
use sealbook_stats::Progress;
use sealbook_study::run::{Run, RunState};
use sealbook_study::study::{Export, Study};
use zip::write::{SimpleFileOptions, ZipWriter};

use super::record::Record;
use super::{Manuscript, ReportFormat, ReportPart, compose};
use crate::wording::sentences;

/// The name of the offline checker, beside the app and in the zip.
pub const CHECKER_PAGE: &str = "check.html";

/// Builds the zip for a reviewer, with notes that the author should read before sending it.
/// `checker` is the app's [`CHECKER_PAGE`].
pub fn reviewers_zip(
    study: &Study,
    run: &Run,
    manuscript: &Manuscript,
    checker: &Source,
    progress: Progress,
) -> Result<(Vec<u8>, Vec<String>)> {
    let page = checker
        .text(None)
        .ok()
        .filter(|page| page.contains(r#"id="inline-worker""#));
    let page = page.ok_or_else(|| bad_input!("checker-wrong").at(&checker.name))?;
    let record = Record::new(study, run, manuscript.with_private, progress)?;
    let document = compose::part(
        &record,
        ReportPart::Report,
        &record.prose(manuscript)?,
        progress,
    )?;
    let export = Export::Bundle {
        with_private: manuscript.with_private,
    };
    let inputs = scores::of(&record)?;
    let receipt = run
        .milestone(RunState::Frozen)
        .map(|frozen| frozen.receipt.to_string())
        .unwrap_or_default();
    let others = [
        (
            "README.txt",
            tr!("reviewer-readme", run = run.id, receipt = receipt) + "\n",
        ),
        ("bundle.json", study.export(export)),
        (CHECKER_PAGE, page.into_owned()),
        ("scores.csv", inputs.scores.to_csv()),
        ("ratings.csv", inputs.ratings.to_csv()),
        ("intervals.json", format!("{:#}\n", inputs.settings)),
        ("recompute.py", include_str!("recompute.py").to_owned()),
    ];
    let mut files = document
        .write(ReportFormat::Html, "report", &manuscript.venue)
        .files;
    files.extend(others.map(|(name, text)| (name.to_owned(), text)));
    Ok((zipped(&files), sentences(&study.export_warnings(export))))
}

/// Packs named texts as a zip. No file carries a time, so the same files always give the same
/// bytes.
pub fn zipped(files: &[(String, String)]) -> Vec<u8> {
    const IN_MEMORY: &str = "memory takes any write, and the names differ";
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(
            name,
            SimpleFileOptions::default().last_modified_time(zip::DateTime::default()),
        )
        .expect(IN_MEMORY);
        zip.write_all(text.as_bytes()).expect(IN_MEMORY);
    }
    zip.finish().expect(IN_MEMORY).into_inner()
}
