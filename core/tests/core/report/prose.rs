//! The author's prose, and the references in it.

use sealbook_core::report::{MarkdownText, ReportFormat, ReportPart, outline};
use sealbook_core::{Source, report};

use super::studies::*;
use crate::harness::*;

#[test]
fn references_are_filled_in_but_not_in_code_or_comments() {
    let prose = "From {{correct.plain.mean}} to **{{ correct.terse.mean }}** \
        ({{correct.terse.diff}}, p = {{correct.terse.p}}) \
        on {{cases}}; `{{input}}`.<!-- {{later}} -->";
    let expected = "From 33.33% to <strong>83.33%</strong> (+50.00 points, \
        p = 0.25) on 6; <code>{{input}}</code>.</p>";
    assert_says(
        &usual().write(ReportPart::Report, ReportFormat::Html, prose),
        expected,
    );
}

#[test]
fn every_listed_reference_can_be_cited() {
    for fixture in every_kind() {
        let Some(run) = evaluated_runs(&fixture.study).last() else {
            continue;
        };
        let references = report::references(&fixture.study, run, &mut |_| {}).unwrap();
        let prose: String = references
            .iter()
            .map(|reference| format!("({})\n\n", reference.citation()))
            .collect();
        let written = report::paper(
            &fixture.study,
            run,
            ReportPart::Report,
            &with_prose(&prose),
            (ReportFormat::Html, "a"),
            &mut |_| {},
        )
        .unwrap();
        for reference in references {
            assert_says(
                &written.files[0].1,
                &format!("<p>({})</p>", reference.text.replace('<', "&lt;")),
            );
        }
    }
}

#[test]
fn an_unknown_key_is_refused_with_its_line_and_the_nearest_keys() {
    let problem = usual()
        .try_to_write(
            ReportPart::Report,
            ReportFormat::Html,
            &with_prose("One\n\n{{correct.ters.mean}}"),
        )
        .unwrap_err();
    assert_eq!(problem.code, "reference-unknown");
    assert_says(&problem.message, "prose.md, line 3");
    assert_says(&problem.hint.unwrap(), "correct.terse.mean");
}

#[test]
fn each_passage_goes_where_its_heading_says_in_either_language() {
    let prose = "# My title\n\n## Discussion\nFifth\n## 3. Results\nFourth\n## 방법\nThird\n\
        ### Detail\n\
        ## Abstract\nFirst\n## Introduction\nSecond\n## Impact statement\nSixth";
    let report = usual().write(ReportPart::Report, ReportFormat::Markdown, prose);
    let parts = [
        "# My title",
        "First",
        "Second",
        "Third",
        "### Detail",
        "**Design.**",
        "**Table 1.**",
        "Fourth",
        "Fifth",
        "Sixth",
    ];
    assert!(
        parts.map(|part| report.find(part).expect(part)).is_sorted(),
        "{report}"
    );
}

#[test]
fn the_outline_alone_changes_nothing() {
    let fixture = usual();
    assert_eq!(
        fixture.write(ReportPart::Report, ReportFormat::Html, &outline()),
        fixture.write(ReportPart::Report, ReportFormat::Html, "")
    );
}

#[test]
fn line_ends_and_a_no_break_space_in_a_heading_are_made_plain() {
    assert_eq!(
        MarkdownText::read(&file("\u{feff}#\u{a0}A\r\nb\rc"))
            .unwrap()
            .text,
        "# A\nb\nc"
    );
}

#[test]
fn what_is_no_prose_is_refused() {
    assert_eq!(
        MarkdownText::read(&Source::new("a.docx", "PK\x03\x04"))
            .unwrap_err()
            .code,
        "prose-not-text"
    );
    assert_eq!(
        MarkdownText::read(&Source::new("a.md", b"\xb1\xe8".to_vec()))
            .unwrap_err()
            .code,
        "prose-not-utf8"
    );
    let nested = usual().try_to_write(
        ReportPart::Report,
        ReportFormat::Html,
        &with_prose(&">".repeat(100_000)),
    );
    assert_eq!(nested.unwrap_err().code, "prose-too-deep");
}
