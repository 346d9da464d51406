//! Pairs that need no rater, and agreement on preferences.

use sealbook_core::view::AgreementReport;

use crate::harness::*;
use crate::raters::*;

/// Of eight cases, the first `same` have one text under both conditions.
fn with_identical(settings: &str, same: usize) -> TestStudy {
    let plan = plan_of(&NAMES[..2], &format!("{settings}\n{PREFERENCE}"));
    with_outputs(plan, 8, |condition, case, replicate| {
        usual_output(if case < same { 0 } else { condition }, case, replicate)
    })
}

/// Picks a condition's output, on whichever side it is.
fn pick(condition: usize, pair: &[[usize; 3]]) -> RaterChoice {
    Ok(usize::from(pair[1][0] == condition))
}

#[test]
fn identical_outputs_tie_and_go_to_no_rater() {
    for settings in ["", "private = ['outputs']"] {
        let fixture = with_identical(settings, 2).then(issue(&["a"]), &[]);
        assert_eq!(fixture.packet("a").items.len(), 6);
        let fixture = fixture.rate("a", |pair| pick(1, pair)).then(EVALUATE, &[]);
        let found = sealbook_core::verify(&file(&fixture.study.export(BUNDLE)), None).unwrap();
        assert!(
            found.first_failure.is_none() && found.results_recomputed == 1,
            "{found:?}"
        );
        assert_close(mean(&fixture.results(), "better", "terse"), 7.0 / 8.0);

        let reviewed = TestStudy::import(&fixture.study.export(BUNDLE));
        assert_says(
            &reviewed.panel().findings.concat(),
            "count as ties and go to no rater: 2",
        );
        assert!(!reviewed.deviations().contains("fewer ratings"));
    }
}

#[test]
fn where_every_pair_is_identical_there_is_nothing_to_rate() {
    let fixture = with_identical("", 8);
    assert_eq!(fixture.view().rating.unwrap().unassigned, 0);
    assert_close(mean(&fixture.evaluated().results(), "better", "terse"), 0.5);
}

/// Each rater prefers `liked` on three cases in four, and their exceptions are exactly independent.
fn independent_raters(liked: usize) -> AgreementReport {
    let fixture = to_rate(&format!("raters_per_item = 2\n{PREFERENCE}"), 2, 160)
        .then(issue(&["a", "b"]), &[]);
    let choose = |is_exception: bool, pair: &[[usize; 3]]| {
        pick(if is_exception { 1 - liked } else { liked }, pair)
    };
    let fixture = fixture.rate("a", |pair| choose(pair[0][1] % 4 == 3, pair));
    fixture
        .rate("b", |pair| choose(pair[0][1] / 4 % 4 == 3, pair))
        .panel()
        .questions
        .remove(0)
        .report
}

#[test]
fn raters_who_share_only_a_taste_agree_by_chance() {
    let report = independent_raters(1);
    let found = report.agreement.to_json();
    assert_close(found["raw_agreement"].as_f64(), 0.625);
    assert_close(found["pairs"][0]["kappa"].as_f64(), 0.0);
    // Alpha corrects for drawing without replacement from the 320 ratings.
    assert_close(found["alpha_ordinal"].as_f64(), 1.0 / 320.0);
    assert_eq!(report.agreement.scale[2], "The system chosen more often");
}

#[test]
fn agreement_by_system_does_not_say_which_system_leads() {
    let report = independent_raters(1);
    assert_eq!(report.agreement, independent_raters(0).agreement);
    for dispute in report.disputes {
        let mut sides: Vec<&str> = dispute
            .ratings
            .iter()
            .map(|rating| rating.value.as_str())
            .collect();
        sides.sort_unstable();
        assert_eq!(sides, ["The first", "The second"]);
    }
}
