//! Nothing in a report or a bundle tells who wrote it.

use sealbook_core::report::{
    CheckInputs, CheckStatus, Manuscript, ReportCheck, ReportFormat, ReportPart, anonymity_check,
};
use sealbook_core::{Source, VerificationStatus, report, verify};
use sealbook_study::run::RunState;
use sealbook_study::study::Export;

use super::studies::*;
use crate::harness::*;

fn check(text: &str) -> ReportCheck {
    let names = ["Ann Lee", "Kim, 김민수", "first rater", "O'Neil & Sons"].map(str::to_owned);
    anonymity_check(&[Source::new("text", text)], &names).unwrap()
}

#[test]
fn each_kind_of_identifier_is_found() {
    for (kind, texts) in [
        (
            "name",
            "by Ann Lee.|ANN\nLEE's|ann_lee|(Kim)|Kim은|김민수|김민수는|김민수에게서|김민수님이|\
                김민수 교수|O’Neil & Sons",
        ),
        (
            "email",
            "write to a.b@example.org.|{a, b}@example.ac.kr|메일은 a@example.org로",
        ),
        (
            "phone",
            "010-1234-5678|01012345678로|+1 202 555 0100|(202) 555-0100|02-123-4567",
        ),
        ("path", r"in /home/ab/data|/Users/ab|C:\Users\ab\x"),
    ] {
        for text in texts.split('|') {
            let checked = check(text);
            assert_eq!(status(&checked), CheckStatus::Fail, "{text}");
            assert_eq!(found(&checked, "kind"), vec![kind], "{text}");
        }
    }
}

#[test]
fn parts_of_words_hashes_and_figures_are_not() {
    let clean = "Kimchi, Joann Lee, Ann Leeds, 김민수학원, 박김민수, 0.01012345678, \
        a01012345678f, 2026-09-21 10:00, \
        seed 20260921, +12.50 (10.25 to 14.75), pass@1, https://example.org/home/page";
    assert_eq!(found(&check(clean), "text"), [""; 0]);
    assert_eq!(status(&check(clean)), CheckStatus::Pass);
    assert_eq!(
        status(&anonymity_check(&[Source::new("text", clean)], &[]).unwrap()),
        CheckStatus::Incomplete
    );
}

#[test]
fn no_format_s_escaping_hides_an_identifier() {
    let fixture = usual();
    let prose = r"Ann_Lee of O'Neil & Sons, a_very_long_address_of_mine@example.org, C:\Users\ab";
    for &format in ReportFormat::ALL {
        assert_eq!(
            status(&check(&fixture.write(ReportPart::Report, format, ""))),
            CheckStatus::Pass
        );
        assert_eq!(
            found(
                &check(&fixture.write(ReportPart::Report, format, prose)),
                "kind"
            ),
            ["name", "name", "email", "path"]
        );
    }
}

#[test]
fn an_anonymous_bundle_leaves_out_private_texts_and_its_receipts_hold() {
    let outputs = table("case,condition,output", CASES, |i| {
        format!("id-{i},plain,Hi\nid-{i},terse,\"Hi,\n김민수입니다\"")
    });
    let study = |private: &str| {
        let plan = plan(&format!("private = [{private}]\n{}", crate::raters::YES_NO));
        TestStudy::new(plan)
            .revealed(cases(), outputs.clone(), AFTER)
            .rated()
            .then(EVALUATE, &[])
    };
    assert_eq!(
        found(&check(&study("").study.export(BUNDLE)), "text"),
        ["김민수"; CASES]
    );

    let fixture = study("'outputs'");
    let whole = check(&fixture.study.export(Export::Bundle { with_private: true }));
    assert!(
        ["김민수", "first rater"]
            .iter()
            .all(|name| found(&whole, "text").iter().any(|text| text == name))
    );
    let anonymous = fixture.study.export(BUNDLE);
    assert_eq!(status(&check(&anonymous)), CheckStatus::Pass);
    for state in [RunState::Frozen, RunState::Sealed] {
        let milestone = fixture.run().milestone(state).unwrap();
        let checked = verify(&file(&anonymous), Some(&milestone.receipt.to_string())).unwrap();
        assert_eq!(checked.receipt_seq, Some(milestone.seq));
        assert!(checked.status != VerificationStatus::Failed && checked.withheld_blobs > 0);
    }
}

#[test]
fn a_report_shows_names_and_private_prompts_only_on_request() {
    let fixture = TestStudy::at(RunState::Evaluated, "private = ['prompts']");
    let inputs = CheckInputs {
        names: vec!["first rater".to_owned()],
        ..CheckInputs::default()
    };
    for with_private in [false, true] {
        let manuscript = Manuscript {
            with_private,
            ..Manuscript::default()
        };
        let report = fixture
            .try_to_write(ReportPart::Report, ReportFormat::Html, &manuscript)
            .unwrap();
        assert_eq!(
            ["first rater", "Answer briefly"].map(|text| report.contains(text)),
            [with_private; 2]
        );
        let [_, anonymity, ..] = report::run_checks(
            &fixture.study,
            fixture.run(),
            &manuscript,
            &inputs,
            None,
            &mut |_| {},
        )
        .unwrap();
        assert_eq!(
            status(&anonymity),
            if with_private {
                CheckStatus::Fail
            } else {
                CheckStatus::Pass
            }
        );
    }
}
