//! Short runs of the simulation. The bounds leave room for three standard errors.

use sealbook_study::run::analysis::{IntervalKind, RaterRole, Reason, Verdict};
use sealbook_study::study::Command;

use crate::harness::*;
use crate::simulation::*;

#[test]
fn equal_conditions_are_seldom_missed_or_told_apart() {
    for population in made_up() {
        let rates = population.rates(12, false, IntervalKind::Bayesian, 200);
        assert!(
            rates.misses < 9.6 && rates.significant < 9.6,
            "{}: {rates:?}",
            population.name
        );
    }
}

#[test]
fn the_simulation_sees_the_percentile_bootstrap_fooled_by_a_rare_collapse() {
    let collapse = made_up()
        .into_iter()
        .find(|population| population.name == "rare collapse")
        .unwrap();
    assert!(
        collapse
            .rates(10, false, IntervalKind::Percentile, 100)
            .misses
            > 20.0
    );
    assert!(
        collapse
            .rates(10, false, IntervalKind::Bayesian, 100)
            .misses
            < 5.0
    );
}

#[test]
fn raters_tastes_are_not_taken_for_a_difference() {
    assert!(rated_rates(2, 10, 0.5, RaterRole::Sample, 100).significant < 12.0);
    assert!(rated_rates(5, 3, 0.5, RaterRole::Sample, 100).significant < 12.0);
    assert!(rated_rates(2, 10, 0.5, RaterRole::Panel, 100).significant > 25.0);
}

#[test]
fn predicted_power_is_near_the_simulated() {
    for planned in &PLANNED[..3] {
        let [predicted, simulated] = power(*planned, 400);
        assert!(
            (predicted - simulated).abs() < 7.5,
            "{planned:?}: {predicted}% and {simulated}%"
        );
    }
}

/// It fails on the twenty hardest cases, and so has the far better mean on those that it answers.
#[test]
fn a_candidate_that_only_fails_more_on_hard_cases_is_not_adopted() {
    let verdict = |on_failure: &str, lucky: usize| {
        let settings = format!(
            "on_failure = '{on_failure}'\nmetrics = [{{ name = 'correct', \
                scorer = 'exact_match' }}]"
        );
        let outputs = table("case,condition,output,status", 100, |i| {
            let was_right = i >= 10 && !(20..20 + lucky).contains(&i);
            let before = if was_right { "gold" } else { "guess" };
            let after = "gold";
            format!(
                "{i},plain,{before},ok\n{i},terse,{after},{}",
                if i < 20 { "protocol_failure" } else { "ok" }
            )
        });
        let cases = table("case,input,label", 100, |i| {
            format!("{i},Question {i}?,gold")
        });
        let fixture = TestStudy::new(plan(&settings))
            .revealed(cases, outputs, AFTER)
            .then(
                Command::Evaluate {
                    missing_reason: None,
                },
                &[],
            );
        let found = fixture.results().gate.unwrap().candidates.remove(0);
        (found.verdict, found.reason)
    };
    assert_eq!(verdict("worst", 0), (Verdict::Reject, Reason::PrimaryWorse));
    assert_eq!(
        verdict("null", 0),
        (Verdict::Inconclusive, Reason::NotSignificant)
    );
    assert_eq!(
        verdict("null", 8),
        (Verdict::Inconclusive, Reason::NullsCouldReverse)
    );
    assert_eq!(verdict("null", 30), (Verdict::Adopt, Reason::PrimaryBetter));
}
