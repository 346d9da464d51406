//! Short runs of the simulation. The bounds leave room for three standard errors.

use sealbook_core::book::Command;
use sealbook_core::run::analysis::{Reason, Verdict};

use crate::harness::*;
use crate::simulation::*;

#[test]
fn exchangeable_conditions_are_seldom_significant_though_the_interval_is_eager() {
    for (name, scores) in EXCHANGEABLE {
        let [significant, _] = rates(scores, 0.0, 12, 300);
        assert!(significant < 8.8, "{name}: {significant}%");
    }
    let [significant, covered] = rates(EXCHANGEABLE[2].1, 0.0, 6, 400);
    assert!(significant < 5.0 && covered < 92.0, "{significant}% and {covered}%");
}

#[test]
fn the_simulation_sees_the_false_alarms_of_a_rare_loss() {
    assert!(rates(SKEWED[2].1, 0.0, 6, 100)[0] > 35.0);
}

#[test]
fn predicted_power_is_near_the_simulated() {
    for planned in &PLANNED[..2] {
        let [predicted, simulated, _] = power(*planned, 400);
        assert!((predicted - simulated).abs() < 7.5, "{planned:?}: {predicted}% and {simulated}%");
    }
}

/// It fails on the twenty hardest cases, and so has the far better mean on those that it answers.
#[test]
fn a_candidate_that_only_fails_more_on_hard_cases_is_not_adopted() {
    let verdict = |on_failure: &str, lucky: usize| {
        let settings =
            format!("on_failure = '{on_failure}'\nmetrics = [{{ name = 'correct', scorer = 'exact_match' }}]");
        let outputs = table("case,condition,output,status", 100, |i| {
            let [before, after] = [i >= 10 && !(20..20 + lucky).contains(&i), true]
                .map(|is_right| if is_right { "gold" } else { "guess" });
            format!("{i},plain,{before},ok\n{i},terse,{after},{}", if i < 20 { "protocol_failure" } else { "ok" })
        });
        let cases = table("case,input,label", 100, |i| format!("{i},Question {i}?,gold"));
        let study = Study::new(plan(&settings))
            .revealed(cases, outputs, AFTER)
            .then(Command::Evaluate { missing_reason: None }, &[]);
        let found = study.results().gate.unwrap().candidates.remove(0);
        (found.verdict, found.reason)
    };
    assert_eq!(verdict("worst", 0), (Verdict::Reject, Reason::PrimaryWorse));
    assert_eq!(verdict("null", 0), (Verdict::Inconclusive, Reason::NotSignificant));
    assert_eq!(verdict("null", 8), (Verdict::Inconclusive, Reason::NullsCouldReverse));
    assert_eq!(verdict("null", 30), (Verdict::Adopt, Reason::PrimaryBetter));
}
