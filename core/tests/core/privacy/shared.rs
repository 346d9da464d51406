//! Everything of a study that may be passed on.

use std::io::{Cursor, Read};

use sealbook_core::report::{Manuscript, ReportFormat, ReportPart};
use sealbook_core::{Source, VerificationStatus, report, verify};
use sealbook_study::run::RunState;
use sealbook_study::study::{Export, Study};

use super::markers::{Documents, Markers};
use crate::harness::{BUNDLE, file};

/// The bundle, the events, the blobs that may go to git, and each run's reports and reviewer's zip.
pub fn documents(study: &Study) -> Documents {
    let withheld = study.withheld(BUNDLE);
    let for_git = study
        .blobs()
        .iter()
        .filter(|(hash, _)| !withheld.contains(hash));
    let mut documents = vec![
        ("bundle".to_owned(), study.export(BUNDLE)),
        (
            "events".to_owned(),
            serde_json::to_string(study.events()).unwrap(),
        ),
        (
            "blobs for git".to_owned(),
            for_git
                .map(|(hash, text)| format!("{hash} {text}\n"))
                .collect(),
        ),
    ];
    let manuscript = Manuscript::default();
    for run in study
        .runs()
        .iter()
        .filter(|run| run.state > RunState::Draft)
    {
        let mut parts = vec![(ReportPart::Preregistration, ReportFormat::Latex)];
        if run.state == RunState::Evaluated {
            parts.push((ReportPart::Report, ReportFormat::Markdown));
            let checker = Source::new("check.html", r#"<script id="inline-worker"></script>"#);
            let (zip, _) =
                report::reviewers_zip(study, run, &manuscript, &checker, &mut |_| {}).unwrap();
            documents.extend(
                unzipped(zip)
                    .into_iter()
                    .map(|(name, text)| (format!("zip {}: {name}", run.id), text)),
            );
        }
        for (part, format) in parts {
            let written = report::paper(
                study,
                run,
                part,
                &manuscript,
                (format, "paper"),
                &mut |_| {},
            )
            .unwrap();
            documents.extend(
                written
                    .files
                    .into_iter()
                    .map(|(name, text)| (format!("{part:?} {}: {name}", run.id), text)),
            );
        }
    }
    documents
}

/// Every marker has reached the study, the public ones are in its bundle, and that recomputes every
/// result.
#[track_caller]
pub fn check_bundle(study: &Study, markers: &Markers) {
    assert_eq!(
        markers.missing_from(&study.export(Export::Backup), true),
        [].into()
    );
    let bundle = study.export(BUNDLE);
    assert_eq!(markers.missing_from(&bundle, false), [].into());

    let evaluated = study
        .runs()
        .iter()
        .filter(|run| run.results().is_some())
        .count();
    let whole = study.export(Export::Bundle { with_private: true });
    let expected = if markers.private.is_empty() {
        VerificationStatus::Ok
    } else {
        VerificationStatus::Partial
    };
    for (text, status) in [(bundle, expected), (whole, VerificationStatus::Ok)] {
        let found = verify(&file(&text), None).unwrap();
        assert_eq!(found.first_failure, None);
        assert_eq!(found.status, status);
        assert_eq!(found.results_recomputed, evaluated);
    }
}

fn unzipped(bytes: Vec<u8>) -> Documents {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let mut files = Vec::new();
    for index in 0..archive.len() {
        let mut text = String::new();
        archive
            .by_index(index)
            .unwrap()
            .read_to_string(&mut text)
            .unwrap();
        files.push((format!("file {index}"), text));
    }
    files
}
