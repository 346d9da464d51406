//! A paper keeps its venue's rules.

use sealbook_core::Source;
use sealbook_core::report::{
    CheckStatus, ReportCheck, ReportFormat, ReportPart, Venue, venue_check,
};

use super::studies::*;
use crate::harness::*;

const IMPACT: &str = "## Impact Statement\n\nThere is little.\n\n";

fn pdf(name: &str) -> Source {
    Source::new(
        name,
        std::fs::read(repository("tests/fixtures/papers").join(name)).unwrap(),
    )
}

fn venue(settings: &str) -> sealbook_core::Result<Venue> {
    Venue::from_toml(&Source::new("venue.toml", format!("# Made up\n{settings}")))
}

fn check(fixture: &TestStudy, prose: &str, settings: &str, compiled: Option<&str>) -> ReportCheck {
    let source = Source::new(
        "paper.tex",
        fixture.write(ReportPart::Report, ReportFormat::Latex, prose),
    );
    venue_check(
        &source,
        &venue(settings).unwrap(),
        compiled.map(pdf).as_ref(),
    )
    .unwrap()
}

fn broken(check: &ReportCheck) -> Vec<String> {
    venue_rules(check, false)
}

#[test]
fn a_clean_paper_passes_with_its_pdf_and_is_incomplete_without() {
    let fixture = usual();
    for language in LANGUAGES {
        language.select();
        assert_eq!(
            status(&check(&fixture, IMPACT, "", Some("kept.pdf"))),
            CheckStatus::Pass
        );
        assert_eq!(
            status(&check(&fixture, IMPACT, "", None)),
            CheckStatus::Incomplete
        );
    }
}

#[test]
fn the_abstract_that_sealbook_writes_has_the_default_length() {
    for fixture in every_kind() {
        for (run, language) in
            evaluated_runs(&fixture.study).flat_map(|run| LANGUAGES.map(|language| (run, language)))
        {
            language.select();
            let source = file(&report_of(&fixture.study, run, ReportFormat::Latex));
            assert_eq!(
                broken(&venue_check(&source, &Venue::default(), None).unwrap()),
                ["impact"],
                "{}",
                run.plan.title
            );
        }
    }
}

#[test]
fn each_rule_is_broken_alone() {
    let fixture = usual();
    let sentences = |count: usize| {
        format!(
            "## Abstract\n\n{}",
            "It is 0.5, e.g. as Kim et al. say. ".repeat(count)
        )
    };
    for (prose, rules) in [
        (sentences(3), &["abstract"][..]),
        (sentences(4), &[]),
        (sentences(6), &[]),
        (sentences(7), &["abstract"]),
        ("## Authors\n\nAnn Lee".to_owned(), &["authors"]),
        (
            "## Acknowledgments\n\nThanks.".to_owned(),
            &["acknowledgements"],
        ),
        (
            "## Related Work\n\nIn our previous work it failed.".to_owned(),
            &["self_citation"],
        ),
        (
            "## 관련 연구\n\n우리의 이전 연구에서는 실패했다.".to_owned(),
            &["self_citation"],
        ),
        (
            "## Related Work\n\nIn previous work, Kim showed it. We show more.".to_owned(),
            &[],
        ),
    ] {
        let checked = check(&fixture, &format!("{IMPACT}{prose}"), "", Some("kept.pdf"));
        assert_eq!(broken(&checked), rules.to_vec(), "{prose}");
        assert_eq!(
            status(&checked) == CheckStatus::Pass,
            rules.is_empty(),
            "{prose}"
        );
    }
    assert_eq!(
        broken(&check(&fixture, "## Impact Statement", "", None)),
        ["impact"]
    );
}

#[test]
fn a_pdf_gives_its_author_its_fonts_and_the_pages_of_its_main_text() {
    let fixture = usual();
    assert_eq!(
        broken(&check(&fixture, IMPACT, "", Some("broken.pdf"))),
        ["authors", "fonts", "pages"]
    );
    assert_eq!(
        broken(&check(&fixture, IMPACT, "pages = 3", Some("kept.pdf"))),
        ["pages"]
    );
    let lenient = "pages = 5\nanonymous = false\ntype1_fonts = false\nimpact_statement = false";
    assert_eq!(
        status(&check(&fixture, "", lenient, Some("broken.pdf"))),
        CheckStatus::Pass
    );
}

#[test]
fn bad_settings_and_files_are_refused() {
    for (settings, code) in [
        ("page = 4", "venue-unreadable"),
        ("abstract_sentences = [6, 4]", "venue-range"),
        (r"style = 'a}\input{b'", "venue-style"),
    ] {
        assert_eq!(venue(settings).unwrap_err().code, code);
    }
    let refusal = |source, compiled| {
        venue_check(&file(source), &Venue::default(), Some(&file(compiled)))
            .unwrap_err()
            .code
    };
    assert_eq!(refusal("# Title", ""), "venue-not-latex");
    assert_eq!(refusal(r"\begin{document}", "%PDF-1.5"), "pdf-unreadable");
}
