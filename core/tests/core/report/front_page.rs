//! A paper's title and authors, as ICML's style needs them.

use sealbook_core::report::{Manuscript, ReportFormat, ReportPart, Venue, venue_check};

use super::studies::*;
use crate::harness::*;

const LONG_TITLE: &str = "Asking for One Word Does Not Change How Often a Small Language Model \
    Names the Colour of a \
    Made-Up Thing Correctly at All";
const AUTHORS: &str = "## Authors\n\n- Ana Example\n- Ben Example\n";

fn running_title(paper: &str) -> &str {
    paper
        .split_once(r"\icmltitlerunning{\smash{")
        .unwrap()
        .1
        .split_once("}}\n")
        .unwrap()
        .0
}

fn fits(paper: &str) -> bool {
    let check = venue_check(&file(paper), &Venue::default(), None).unwrap();
    assert!(check.is_control_caught);
    let rule = "running_title".to_owned();
    let fits = venue_rules(&check, true).contains(&rule);
    assert_ne!(fits, venue_rules(&check, false).contains(&rule));
    fits
}

fn named(prose: &str, style: &str) -> String {
    let venue = Venue {
        anonymous: false,
        style: style.to_owned(),
        ..Venue::default()
    };
    usual()
        .try_to_write(
            ReportPart::Report,
            ReportFormat::Latex,
            &Manuscript {
                venue,
                ..with_prose(prose)
            },
        )
        .unwrap()
}

#[test]
fn a_long_title_is_shortened_for_the_head_of_later_pages() {
    let fixture = usual();
    let titled = |title: &str| {
        fixture.write(
            ReportPart::Report,
            ReportFormat::Latex,
            &format!("# {title}"),
        )
    };
    assert_eq!(running_title(&titled("Short title")), "Short title");

    let paper = titled(LONG_TITLE);
    assert_says(&paper, &format!("\\icmltitle{{{LONG_TITLE}}}"));
    let words = running_title(&paper).strip_suffix('…').unwrap();
    assert!(
        LONG_TITLE.starts_with(&format!("{words} ")) && words.len() > 80,
        "{words}"
    );
    for title in [
        LONG_TITLE.to_owned(),
        "W".repeat(90),
        "긴 제목 ".repeat(30),
        "題".repeat(20),
    ] {
        let paper = titled(&title);
        assert!(
            running_title(&paper).ends_with('…') && fits(&paper),
            "{title}"
        );
    }
}

#[test]
fn the_check_fails_a_title_that_the_style_would_suppress() {
    let paper = format!("\\begin{{document}}\\icmltitle{{{LONG_TITLE}}}");
    assert!(!fits(&paper));
    assert!(fits(&format!(
        "\\icmltitlerunning{{\\emph{{One}} Word}}{paper}"
    )));
    assert!(fits("\\begin{document}\\icmltitle{Short}"));
}

#[test]
fn a_venue_that_is_not_anonymous_shows_the_names() {
    let paper = named(AUTHORS, "");
    assert_says(&paper, r"\usepackage[accepted]{icml2026}");
    assert_says(
        &paper,
        r"\icmlauthor{Ana Example}{}\qquad\icmlauthor{Ben Example}{}",
    );
    assert!(
        !paper.contains(r"\printAffiliationsAndNotice{"),
        "it would claim a place in the proceedings"
    );
    assert_says(
        &named(AUTHORS, "workshop"),
        r"\def\isaccepted{1}\usepackage{workshop}",
    );
    for hidden in [
        named("", ""),
        usual().write(ReportPart::Report, ReportFormat::Latex, AUTHORS),
    ] {
        assert_says(&hidden, r"{\usepackage{icml2026}}");
    }
}

#[test]
fn each_line_is_an_author_and_other_lines_still_run_on() {
    let fixture = usual();
    for names in [
        "Ann Lee\nBo Park",
        "Ann Lee \r\n  Bo Park",
        "Ann Lee\n\nBo Park",
        "- Ann Lee\n- Bo Park",
    ] {
        let prose = format!("## Authors\n\n{names}\n\n## Introduction\n\nOne\nline.");
        let page = fixture.write(ReportPart::Report, ReportFormat::Html, &prose);
        assert_says(
            &page,
            "<p class=\"author\">Ann Lee</p>\n<p class=\"author\">Bo Park</p>",
        );
        assert_says(&page, "One line.");
    }
}
