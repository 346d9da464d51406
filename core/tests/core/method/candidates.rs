//! One verdict among several candidates, and rankings by preference.

use sealbook_core::checks::{Explanation, Inquiry};
use sealbook_core::view;
use sealbook_study::run::analysis::{Reason, Verdict};
use serde_json::json;

use super::headline;
use crate::harness::*;
use crate::raters::*;

const SYSTEMS: [&str; 4] = ["base", "big", "small", "twin"];

/// `winner` gets two positions in `SYSTEMS`, the lower first, and the case. `None` is "can't
/// judge".
fn judged(
    count: usize,
    contrasts: &str,
    winner: impl Fn([usize; 2], usize) -> Option<usize>,
) -> TestStudy {
    let plan = plan_of(
        &SYSTEMS[..count],
        &format!("contrasts = '{contrasts}'\n{PREFERENCE}"),
    );
    let choose = |pair: &[[usize; 3]]| {
        let first = pair[0][0];
        let second = pair[1][0];
        let winner = winner([first.min(second), first.max(second)], pair[0][1]);
        winner
            .map(|winner| usize::from(winner == second))
            .ok_or_else(String::new)
    };
    with_outputs(plan, 40, usual_output)
        .then(issue(&["Mina"]), &[])
        .rate("Mina", choose)
        .evaluated()
}

/// The second of a pair wins so many of every 40 cases.
fn by_counts(counts: impl Fn([usize; 2]) -> usize) -> impl Fn([usize; 2], usize) -> Option<usize> {
    move |pair, case| {
        Some(pair[usize::from((case + 7 * pair[0] + 11 * pair[1]) % 40 < counts(pair))])
    }
}

fn leaderboard(fixture: &TestStudy) -> Explanation {
    let inquiry = Inquiry::Leaderboard {
        metric: "better".to_owned(),
    };
    view::analysis(&fixture.study, fixture.run())
        .unwrap()
        .inquire(&inquiry, &mut |_| {})
        .unwrap()
}

#[test]
fn a_candidate_that_loses_to_another_is_not_adopted_for_its_lead_over_the_baseline() {
    let fixture = judged(
        3,
        "all_pairs",
        by_counts(|pair| if pair == [0, 1] { 36 } else { 33 }),
    );
    let gate = fixture.results().gate.unwrap();
    assert_eq!(gate.verdict, Verdict::Adopt);
    assert_eq!(gate.candidate.as_str(), "small");
    let big = &gate.candidates[0];
    assert_eq!(big.verdict, Verdict::Inconclusive);
    assert_eq!(big.reason, Reason::Beaten);
    assert_eq!(big.beaten_by.join(""), "small");
    assert_says(
        &headline(&fixture).sentence,
        "small is also significantly ahead of every other candidate",
    );
}

#[test]
fn candidates_that_beat_each_other_in_a_circle_give_no_winner() {
    let fixture = judged(
        4,
        "all_pairs",
        by_counts(|pair| if pair == [1, 3] { 4 } else { 36 }),
    );
    assert_eq!(
        fixture.results().gate.unwrap().verdict,
        Verdict::Inconclusive
    );
    assert_says(
        &headline(&fixture).sentence,
        "Every candidate loses to another",
    );
}

#[test]
fn only_the_best_is_labelled_adopt_and_its_equals_are_named() {
    let scored = |guardrail: &str| {
        let metrics = format!(
            "metrics = [{{ name = 'accuracy', scorer = 'imported', primary = true }}, \
                {{ name = 'cost', scorer = 'imported'{guardrail} }}]"
        );
        let outputs = table("case,condition,output,accuracy,cost", 240, |i| {
            let case = i / 4;
            let system = i % 4;
            let is_right = case < [10, 50, 30, 49][system];
            format!(
                "c{case},{},x,{},{}",
                SYSTEMS[system],
                u8::from(is_right),
                [2, 9, 2, 9][system]
            )
        });
        let cases = table("case,input", 60, |i| format!("c{i},Question {i}"));
        TestStudy::new(plan_of(&SYSTEMS, &metrics))
            .revealed(cases, outputs, AFTER)
            .evaluated()
    };
    let fixture = scored("");
    let best = fixture.results().best.unwrap();
    assert_eq!(
        json!([best.name, best.beats, best.not_told_apart_from]),
        json!(["big", ["small"], ["twin"]])
    );
    let report = view::analysis(&fixture.study, fixture.run())
        .unwrap()
        .report;
    let labels =
        ["big", "small", "twin"].map(|name| report.finding(name).unwrap().label.unwrap().1);
    assert_eq!(labels, ["Adopt big", "Outdone: small", "Runner-up: twin"]);

    let within_budget = scored(", guardrail.tolerance = 1");
    assert_eq!(headline(&within_budget).label.unwrap().1, "Adopt small");
    assert_says(
        &headline(&within_budget).sentence,
        "but outside a guardrail: big, twin",
    );
}

#[test]
fn strengths_match_a_logistic_regression_in_scipy() {
    let counts = |pair| {
        [([0, 1], 36), ([0, 2], 30), ([1, 2], 16)]
            .into_iter()
            .find(|(of, _)| *of == pair)
            .unwrap()
            .1
    };
    let board = leaderboard(&judged(3, "all_pairs", by_counts(counts))).json;
    for (row, (name, strength)) in board["conditions"].as_array().unwrap().iter().zip([
        ("big", 0.80307539),
        ("small", 0.24735449),
        ("base", -1.05042989),
    ]) {
        let lo = row["strength_lo"].as_f64().unwrap();
        let found = row["strength"].as_f64().unwrap();
        let hi = row["strength_hi"].as_f64().unwrap();
        assert!(
            row["name"] == name && (found - strength).abs() < 1e-6 && lo < found && found < hi,
            "{row}"
        );
    }
    let ranks =
        |row: usize| ["best_rank", "worst_rank"].map(|key| board["conditions"][row][key].clone());
    assert_eq!(json!([ranks(0), ranks(2)]), json!([[1, 2], [3, 3]]));
}

#[test]
fn an_unbeaten_condition_and_groups_that_never_met_are_said_plainly() {
    let unbeaten = leaderboard(&judged(
        3,
        "all_pairs",
        by_counts(|pair| if pair[1] == 2 { 40 } else { 20 }),
    ));
    assert_says(&unbeaten.sentence, "small is first");
    assert_says(&unbeaten.notes.join(" "), "no finite strength: small");
    assert_eq!(
        json!([
            unbeaten.json["conditions"][0]["strength"],
            unbeaten.json["unbeaten"]
        ]),
        json!([null, ["small"]])
    );

    let apart = judged(4, "all_pairs", |pair, case| {
        [[0, 1], [2, 3]].contains(&pair).then(|| pair[case % 2])
    });
    assert_says(
        &leaderboard(&apart).sentence,
        "never judged against each other: base, big; small, twin",
    );
    assert_eq!(apart.results().gate.unwrap().verdict, Verdict::Inconclusive);
}

#[test]
fn skipping_the_hard_cases_does_not_get_a_candidate_named() {
    let row = |i| format!("c{i},{}", if i < 30 { "0.1,0.65,0.9" } else { "0.5,,0.5" });
    let results = compare(&[table("case,baseline,partial,whole", 90, row)]).unwrap();
    assert_eq!(results.best.unwrap().name, "whole");
}
