//! What a plan or a quick compare does not know, it does not guess.

use std::collections::BTreeSet;

use proptest::prelude::*;
use sealbook_core::wording::tone::Tone;
use sealbook_core::{CompareOptions, Direction, Source, quick};
use sealbook_study::study::Command;
use serde_json::{Value, json};

use crate::harness::*;

fn frozen(settings: &str, cases: Source) -> TestStudy {
    TestStudy::new(plan(settings))
        .then(add_cases(), &[cases])
        .then(Command::Freeze, &[])
}

/// The frozen roster, as anybody with the bundle sees it.
fn roster(fixture: &TestStudy) -> Value {
    let bundle: Value = serde_json::from_str(&fixture.study.export(BUNDLE)).unwrap();
    let freeze = bundle["events"]
        .as_array()
        .unwrap()
        .iter()
        .find(|event| event["type"] == "run_frozen")
        .unwrap();
    serde_json::from_str(
        bundle["blobs"][freeze["body"]["roster"].as_str().unwrap()]
            .as_str()
            .unwrap(),
    )
    .unwrap()
}

#[test]
fn an_imported_metric_is_frozen_only_with_a_known_direction() {
    let metric = |rest: &str| format!("metrics = [{{ scorer = 'imported', {rest} }}]");
    let mut draft =
        TestStudy::new(plan(&metric("name = 'risk_score'"))).then(add_cases(), &[cases()]);
    assert_says(
        &draft.refuses(Command::Freeze, &[], "plan-no-direction"),
        "risk_score",
    );
    for rest in [
        "name = 'risk_score', direction = 'minimize'",
        "name = 'WER'",
    ] {
        assert_eq!(
            frozen(&metric(rest), cases()).run().plan.metrics[0].direction,
            Some(Direction::Minimize)
        );
    }
}

const ONE_METRIC: &str = "metrics = [{ name = 'accuracy', scorer = 'imported' }]";

#[test]
fn cases_that_ask_the_same_are_one_cluster_named_after_a_case() {
    let repeated = frozen(
        ONE_METRIC,
        file("case,input\na,Why?\nb,How?\nc, Why? \nd,When?"),
    );
    assert_eq!(
        roster(&repeated),
        json!({"a": "a", "b": "b", "c": "a", "d": "d"})
    );
    let independent = [
        "case,input,passage\na,Why?,one\nb,How?,two\nc,Why?,three",
        "case,input\na,Tell a joke.\nb,Tell a joke.\nc,Tell a joke.",
    ];
    for cases in independent {
        assert_eq!(
            roster(&frozen(ONE_METRIC, file(cases))),
            json!({"a": null, "b": null, "c": null}),
            "{cases}"
        );
    }
    let stated = frozen(
        ONE_METRIC,
        file("case,input,cluster\na,Why?,x\nb,How?,x\nc,Why?,y"),
    );
    assert_eq!(roster(&stated), json!({"a": "x", "b": "x", "c": "y"}));
}

#[test]
fn in_a_table_of_scores_only_what_completes_an_input_tells_its_repeats_apart() {
    let clusters = |column: &str| {
        let row = |i: usize| format!("q{i},question {},text {i},0,1", i % 3);
        compare(&[table(&format!("case,question,{column},a,b"), 12, row)])
            .unwrap()
            .contrasts[0]
            .clusters
    };
    assert_eq!(clusters("context"), 12);
    assert_eq!(clusters("request_name"), 3);
}

#[test]
fn a_headline_is_good_or_bad_only_with_a_direction_and_a_significant_difference() {
    let scores = prop::collection::vec((0..3u8, 0..5u8), 2..40);
    let directions = prop::option::of(prop::sample::select(vec![
        Direction::Maximize,
        Direction::Minimize,
    ]));
    let outcome = runner(100).run(&(scores, directions), |(scores, direction)| {
        let mut options = CompareOptions::default();
        options.resamples = 200;
        options.choices.metrics = vec!["m".to_owned()];
        options
            .directions
            .extend(direction.map(|direction| ("m".to_owned(), direction)));
        let row = |i: usize| format!("q{i},a,{}\nq{i},b,{}", scores[i].0, scores[i].1);
        let report = quick::run(
            [table("case,condition,m", scores.len(), row)],
            &options,
            &mut |_| {},
        )
        .unwrap()
        .report;
        let finding = report.finding("b").unwrap();
        let may_judge = direction.is_some() && report.results.contrasts[0].significant;
        let words: BTreeSet<&str> = finding.sentence.split(' ').collect();
        prop_assert_eq!(
            words.contains("better") || words.contains("worse"),
            may_judge
        );
        prop_assert_eq!(
            finding
                .checks
                .iter()
                .any(|check| matches!(check.tone, Tone::Good | Tone::Bad)),
            may_judge
        );
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn the_headline_is_never_about_a_candidate_that_another_beats() {
    // `partial` gains most over the baseline, but only on the easy cases that it ran, and `whole`
    // beats it there.
    let row = |i: usize| {
        if i < 80 {
            format!("q{i},0.1,0.6{},0.7", i % 2)
        } else {
            format!("q{i},1,,0.5")
        }
    };
    let mut options = CompareOptions::default();
    options.choices.metrics = vec!["accuracy".to_owned()];
    let analysis = quick::run(
        [table("case,baseline,partial,whole", 90, row)],
        &options,
        &mut |_| {},
    )
    .unwrap();
    assert_eq!(analysis.report.leader(), "whole");
}
