//! Users' text stays text in every format.

use pulldown_cmark::{Event, Options, Parser, Tag};
use sealbook_core::report::{ReportFormat, ReportPart};
use sealbook_core::wording::Catalogue;
use sealbook_core::{Source, report};
use sealbook_study::run::plan::Plan;

use super::studies::*;
use crate::harness::*;

const BASELINE: &str = "R&D_50%";
const CANDIDATE: &str = r"\input{x}";
const METRIC: &str = "<script>f()</script>";
const TITLE: &str = "[a](b) *c* #1 $d$ ^~| </title>";
const PROMPT: &str = r"``` </pre> \end{quote}\end{verbatim} \input{y}";
const PROSE: &str = r"## Introduction

<script>g()</script>

Raw \input{z} and <img src=x> beside {{finding}} and [a link](javascript:h()).";

fn study() -> TestStudy {
    let plan = format!(
        "title = '{TITLE}'\nhypothesis = '{METRIC}'\nresamples = 200
        conditions = [{{ name = '{BASELINE}', prompt = '{PROMPT}' }}, \
            {{ name = '{CANDIDATE}', prompt = '' }}]
        metrics = [{{ name = '{METRIC}', scorer = 'exact_match', primary = true }}, \
            {{ name = 'cost', scorer = 'length' }}]"
    );
    let outputs = table("case,condition,output", CASES, |i| {
        format!("id-{i},{BASELINE},no\nid-{i},{CANDIDATE},gold-{i}")
    });
    TestStudy::new(Plan::from_toml(&Source::new("plan.toml", plan), &Catalogue).unwrap())
        .revealed(cases(), outputs, AFTER)
        .evaluated()
}

fn assert_shows_all(shown: &str) {
    for text in [
        BASELINE,
        CANDIDATE,
        METRIC,
        TITLE,
        PROMPT,
        "<script>g()</script>",
        r"\input{z}",
        "<img src=x>",
    ] {
        assert_says(shown, text);
    }
}

#[test]
fn in_html() {
    let page = study().write(ReportPart::Report, ReportFormat::Html, PROSE);
    // What lies inside `main` is also XML.
    let main = page[page.find("<main>").unwrap()..page.find("</body>").unwrap()].to_owned();
    let parsed = roxmltree::Document::parse(&main).unwrap();
    assert!(
        !parsed
            .descendants()
            .any(|node| ["script", "img", "a", "title"].contains(&node.tag_name().name()))
    );
    assert_shows_all(
        &parsed
            .descendants()
            .filter(|node| node.is_text())
            .filter_map(|node| node.text())
            .collect::<String>(),
    );
    assert_eq!(page.matches("</title>").count(), 1);
}

#[test]
fn in_markdown() {
    let text = study().write(ReportPart::Report, ReportFormat::Markdown, PROSE);
    let mut shown = String::new();
    for event in Parser::new_ext(
        &text,
        Options::all() - Options::ENABLE_SMART_PUNCTUATION - Options::ENABLE_HEADING_ATTRIBUTES,
    ) {
        match event {
            Event::Text(words) => shown += &words,
            Event::Html(_)
            | Event::InlineHtml(_)
            | Event::InlineMath(_)
            | Event::Start(Tag::Link { .. } | Tag::Emphasis) => {
                panic!("{event:?} in {text}")
            }
            _ => {}
        }
    }
    assert_shows_all(&shown);
}

#[test]
fn in_latex() {
    let source = study().write(ReportPart::Report, ReportFormat::Latex, PROSE);
    for raw in [
        r"\input",
        "R&D",
        "D_50",
        "50%",
        "<script",
        "$d$",
        r"\end{verbatim}",
        r"\href",
    ] {
        assert!(!source.contains(raw), "{raw}");
    }
    for escaped in [
        r"R\&D\_50\%",
        r"\textbackslash{}input\{x\}",
        r"\textless{}script\textgreater{}",
    ] {
        assert_says(&source, escaped);
    }
}

#[test]
#[ignore = "needs pdflatex and pdftotext"]
fn in_the_pdf() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("escaping");
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(
        folder.join("paper.tex"),
        study().write(ReportPart::Report, ReportFormat::Latex, PROSE),
    )
    .unwrap();
    let run = |line: &str| {
        let mut words = line.split(' ');
        std::process::Command::new(words.next().unwrap())
            .args(words)
            .current_dir(&folder)
            .output()
    };
    let compiled = run("pdflatex -halt-on-error paper.tex").expect("pdflatex is installed");
    let text = run("pdftotext -raw paper.pdf -").expect("pdftotext is installed");
    assert!(
        compiled.status.success(),
        "{}",
        String::from_utf8_lossy(&compiled.stdout)
    );
    let shown = String::from_utf8(text.stdout).unwrap();
    for text in [BASELINE, CANDIDATE, METRIC, r"\input{y}", r"\input{z}"].iter() {
        assert_says(&shown, text);
    }
}

#[test]
fn a_character_that_pdflatex_lacks_is_printed_as_its_code_and_reported() {
    let fixture = usual();
    let written = report::paper(
        &fixture.study,
        fixture.run(),
        ReportPart::Report,
        &with_prose("A 🙂 b"),
        (ReportFormat::Latex, "a"),
        &mut |_| {},
    )
    .unwrap();
    assert_says(&written.files[0].1, "U+1F642");
    assert_says(&written.notes[0], "🙂");
}
