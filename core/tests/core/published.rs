//! Published figures, from the public data beside the repository.

use sealbook_core::{Evidence, verify};
use sealbook_study::run::analysis::{Note, Verdict};

use crate::harness::*;

#[test]
#[ignore = "needs the public data"]
fn the_probe_gate_study_is_rejected_with_no_headroom() {
    let cases = public("data/probe-gate/ab_cases.csv");
    let results = public("data/probe-gate/ab_results.csv");
    let mut plan = plan(
        "metrics = [
            { name = 'citation_error', scorer = 'imported', direction = 'minimize', \
                primary = true },
            { name = 'accuracy', scorer = 'imported' },
            { name = 'over_correction', scorer = 'imported', direction = 'minimize', \
                guardrail.tolerance = 0.005 },
        ]",
    );
    plan.conditions[0].name = "A".into();
    plan.conditions[1].name = "B".into();
    plan.baseline = "A".into();
    let fixture = TestStudy::new(plan)
        .revealed(cases, results, BEFORE)
        .then(EVALUATE, &[]);

    let results = fixture.results();
    let per_119 = [0.0, 0.0, 118.0, 118.0, 0.0, 1.0];
    assert_eq!(results.conditions.len(), per_119.len());
    for (condition, count) in results.conditions.iter().zip(per_119) {
        assert_close(condition.mean, count / 119.0);
    }
    let gate = results.gate.unwrap();
    assert_eq!(gate.verdict, Verdict::Reject);
    assert_eq!(results.evidence, Evidence::Exploratory);
    assert!(gate.notes.contains(&Note::NoHeadroom));
    assert!(
        verify(&file(&fixture.study.export(BUNDLE)), None)
            .unwrap()
            .ok
    );
}

#[test]
#[ignore = "needs the public data"]
fn alpaca_eval_gives_its_published_win_rates_with_no_option_set() {
    let preferences = public("data/alpaca-eval/preferences.csv");
    let leaderboard = public("data/alpaca-eval/leaderboard.csv");
    let results = compare(&[preferences]).unwrap();
    let published = String::from_utf8(leaderboard.bytes).unwrap();
    assert_eq!(results.primary.as_str(), "win");
    assert_eq!(published.lines().count(), 7);
    for row in published
        .lines()
        .skip(1)
        .map(|line| line.split(',').collect::<Vec<_>>())
    {
        assert_close(
            mean(&results, "win", row[0]),
            row[1].parse::<f64>().unwrap() / 100.0,
        );
    }
}

#[test]
#[ignore = "needs the public data"]
fn real_duplicate_rows_are_refused() {
    let dirty = public("data/probe-gate/judge_strict_duplicate_rows.csv");
    let cases = TestStudy::new(plan(METRICS)).refuses(add_cases(), &[dirty], "duplicate-case");
    assert_says(&cases, "is already at");
}
