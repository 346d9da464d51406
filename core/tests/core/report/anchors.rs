//! Every number in the prose has a source.

use sealbook_core::report::{self, CheckStatus, ReportCheck};

use super::studies::*;
use crate::harness::*;

fn check(fixture: &TestStudy, prose: &str, declared: &[&str]) -> ReportCheck {
    let declared: Vec<String> = declared.iter().map(|&number| number.to_owned()).collect();
    report::anchors_check(
        &fixture.study,
        fixture.run(),
        &draft(prose),
        &declared,
        &mut |_| {},
    )
    .unwrap()
}

#[test]
fn results_pass_at_any_rounding() {
    let fixture = usual();
    for prose in [
        "It rose from 33.3% to 83%, by +50 points (p = 0.25).",
        "It is 0.833, or 83.33 percent, on 6 cases.",
        "It costs 5.63, or {{cost.terse.mean}}.",
        "정확도는 33.3%에서 83.3%로 50%p 올랐다.",
    ] {
        let checked = check(&fixture, prose, &[]);
        assert_eq!(status(&checked), CheckStatus::Pass, "{prose}");
        assert!(!found(&checked, "status").is_empty(), "{prose}");
    }
}

#[test]
fn a_number_that_no_result_rounds_to_is_listed() {
    let fixture = usual();
    for (prose, number) in [
        ("It rose to 83.4%.", "83.4"),
        ("It rose to **84**%.", "84"),
        ("It changed by −50 points.", "−50"),
        ("It helped 1,200 people.", "1,200"),
        ("It is significant (p < 0.001).", "0.001"),
        ("정확도는 91.7%였다.", "91.7"),
        ("| a |\n|---|\n| 71.9 |", "71.9"),
        ("## A gain of 71.9%", "71.9"),
        ("It is 17x faster.", "17"),
    ] {
        let checked = check(&fixture, prose, &[]);
        assert_eq!(status(&checked), CheckStatus::Fail, "{prose}");
        assert_eq!(found(&checked, "number"), vec![number], "{prose}");
    }
}

#[test]
fn a_fault_has_its_line_and_passes_once_it_is_declared() {
    let fixture = usual();
    let prose = "It is 83.3%.\n\nRaters got 1,500 won.";
    let json = check(&fixture, prose, &[]).explanation().json;
    assert_eq!(json["findings"][0]["line"], 3);
    let declared = check(&fixture, prose, &["1500"]);
    assert_eq!(status(&declared), CheckStatus::Pass);
    assert_eq!(found(&declared, "status"), vec!["declared", "matched"]);
}

#[test]
fn names_code_addresses_and_citations_hold_no_results() {
    let prose = "## 7.1 Setup\n\nGPT-4.1 on Q017 (Kim, 2019) [12, 14], \
        in Table 17 and `top_k=77`, at https://example.org/991.\n\n\
        ## References\n\nKim. Things 41, 117–139.";
    let checked = check(&usual(), prose, &[]);
    assert_eq!(status(&checked), CheckStatus::Pass);
    assert_eq!(found(&checked, "number"), [""; 0]);
}

#[test]
fn a_list_that_is_cut_says_so_even_where_no_number_is_at_fault() {
    let fixture = usual();
    let note = "Only the first 200 are listed.".to_owned();
    for (sound, faulty, is_cut) in [
        (200, 0, false),
        (201, 0, true),
        (198, 3, true),
        (0, 201, true),
    ] {
        let prose = "It is 83.3%.\n\n".repeat(sound) + &"It is 71.9%.\n\n".repeat(faulty);
        let checked = check(&fixture, &prose, &[]);
        assert_eq!(checked.findings.faults(), faulty);
        assert_eq!(found(&checked, "number").len(), 200);
        let says_so = checked.explanation().notes.contains(&note);
        assert_eq!(says_so, is_cut, "{sound} sound and {faulty} faulty");
    }
}
