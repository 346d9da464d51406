//! Raters differ, and models are not people.

use sealbook_core::{CompareOptions, Results, view};
use sealbook_study::run::analysis::{Contrast, RaterRole, Reason, Verdict};
use sealbook_study::study::{Command, Raters};

use super::headline;
use crate::harness::*;
use crate::raters::*;

/// Prefers the candidate on this many of every ten cases.
fn preferring(tenths: usize) -> impl Fn(&[[usize; 3]]) -> RaterChoice {
    move |pair| Ok(usize::from((pair[0][0] == 1) != (pair[0][1] % 10 < tenths)))
}

/// Every rater sees all 40 pairs.
fn rated_by(settings: &str, tenths: &[usize]) -> TestStudy {
    let names = &["Mina", "Jun", "Ada", "Bo"][..tenths.len()];
    let settings = format!(
        "raters_per_item = {}\n{settings}\n{PREFERENCE}",
        names.len()
    );
    let mut fixture = to_rate(&settings, 2, 40).then(issue(names), &[]);
    for (name, &tenths) in names.iter().zip(tenths) {
        fixture = fixture.rate(name, preferring(tenths));
    }
    fixture.evaluated()
}

fn reason(fixture: &TestStudy) -> Reason {
    fixture.results().gate.unwrap().candidates[0].reason
}

fn issue_to_models(names: &[&str]) -> Command {
    Command::IssuePackets(Raters {
        are_models: true,
        ..named(names)
    })
}

#[test]
fn the_stretch_matches_the_formula_in_scipy_and_p_agrees() {
    let scores = table("case,condition,rater,score", 120, |i| {
        let case = i / 4;
        let rater = i % 4;
        let after = 1 + (case * 3 + rater) % 3 + rater * 2 / 3;
        format!(
            "c{case},A,r{rater},{}\nc{case},B,r{rater},{after}",
            1 + (case + rater) % 2 * (case % 3)
        )
    });
    let of = |role, alpha| -> Contrast {
        let mut options = CompareOptions::default();
        options.raters = role;
        options.alpha = alpha;
        sealbook_core::compare(std::slice::from_ref(&scores), &options)
            .unwrap()
            .contrasts
            .remove(0)
    };
    let of_cases = of(RaterRole::Panel, 0.05);
    let allowed = of(RaterRole::Sample, 0.05);
    let stretch = allowed.raters.as_ref().unwrap().stretch.unwrap();
    assert!((stretch - 13.096745598).abs() < 1e-6, "{stretch}");
    let mean = of_cases.mean_diff.unwrap();
    assert_close(
        allowed.ci_lo,
        mean - stretch * (mean - of_cases.ci_lo.unwrap()),
    );
    assert!(of_cases.significant && !allowed.significant);
    assert!(
        of(RaterRole::Sample, allowed.p_value.unwrap())
            .ci_lo
            .unwrap()
            .abs()
            < 1e-6
    );
}

#[test]
fn two_raters_who_point_opposite_ways_adopt_nothing() {
    let split = rated_by("", &[10, 4]);
    assert!(split.results().contrasts[0].significant);
    assert_eq!(reason(&split), Reason::RatersDisagree);
    assert_says(
        &headline(&split).sentence,
        "the judgement of Mina, Jun, whose own results do not all point this way",
    );
    let agreed = rated_by("", &[10, 7]);
    assert_eq!(reason(&agreed), Reason::PrimaryBetter);
    assert_says(
        &headline(&agreed).sentence,
        "the judgement of Mina, Jun alone",
    );
}

#[test]
fn from_three_raters_their_tastes_widen_the_interval_unless_they_are_the_panel() {
    let tastes = [10, 10, 6, 6];
    assert_eq!(reason(&rated_by("", &tastes)), Reason::NotSignificant);
    assert_eq!(
        reason(&rated_by("raters = 'panel'", &tastes)),
        Reason::PrimaryBetter
    );
    assert_eq!(
        reason(&rated_by("raters = 'panel'", &[10, 10, 10, 4])),
        Reason::RatersDisagree
    );
    assert_eq!(reason(&rated_by("", &[8, 8, 8, 8])), Reason::PrimaryBetter);
}

#[test]
fn raters_who_never_waver_still_get_an_interval_that_allows_for_them() {
    let contrast = rated_by("", &[10, 10, 0]).results().contrasts.remove(0);
    assert!(
        !contrast.significant && contrast.ci_lo.unwrap() < 0.0,
        "{contrast:?}"
    );
}

#[test]
fn models_ratings_are_a_metric_of_their_own_whoever_is_dealt_first() {
    let rates = |results: &Results| {
        ["better", "better (models)"].map(|metric| mean(results, metric, "terse"))
    };
    for steps in [
        [issue(&["Mina"]), issue_to_models(&["x", "y"])],
        [issue_to_models(&["x", "y"]), issue(&["Mina"])],
    ] {
        let mut fixture = to_rate(&format!("raters_per_item = 2\n{PREFERENCE}"), 2, 40);
        for step in steps {
            fixture = fixture.then(step, &[]);
        }
        fixture.refuses(issue(&["x", "Jun"]), &[], "raters-of-two-kinds");
        let fixture = fixture
            .rate("Mina", preferring(2))
            .rate("x", preferring(9))
            .rate("y", preferring(9))
            .evaluated();
        let [people, models] = rates(&fixture.results());
        assert_close(people, 0.2);
        assert_close(models, 0.9);
        assert_eq!(fixture.results().gate.unwrap().verdict, Verdict::Reject);
    }
}

#[test]
fn where_only_models_rate_the_headline_says_so() {
    let fixture = to_rate(PREFERENCE, 2, 20)
        .then(issue_to_models(&["x"]), &[])
        .rate("x", preferring(9))
        .evaluated();
    assert_says(&headline(&fixture).sentence, "x (models, not people)");
}

#[test]
fn exploring_outside_the_plan_still_allows_for_the_raters() {
    let fixture = rated_by("", &[10, 10, 6, 6]);
    let (scores, options) = view::scores_to_explore(&fixture.study, fixture.run()).unwrap();
    let explored = sealbook_core::compare(&[scores], &options).unwrap();
    assert_close(mean(&explored, "better", "terse"), 0.8);
    assert!(
        explored.contrasts[0].raters.as_ref().unwrap().count == 4
            && !explored.contrasts[0].significant
    );
}

#[test]
fn among_several_contrasts_three_raters_must_pass_a_test_of_their_own() {
    let scores = table("case,condition,rater,score", 120, |i| {
        let case = i / 3;
        let rater = i % 3;
        let after = 3 + (case + rater) % 2 + usize::from(case < 8 * rater);
        format!("c{case},A,r{rater},2\nc{case},B,r{rater},{after}\nc{case},C,r{rater},2")
    });
    let contrast = compare(&[scores]).unwrap().contrasts.remove(0);
    // The raters' own differences are 1.5, 1.7 and 1.9, for which scipy's t test gives this p.
    assert!((contrast.raters.unwrap().p_value.unwrap() - 0.00458193).abs() < 1e-6);
    assert!(contrast.p_adjusted.unwrap() >= 2.0 * 0.00458193 - 1e-6);
}
