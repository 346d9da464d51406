//! Percentile intervals and p-values against numpy and scipy, within 1e-9.

use sealbook_core::{CompareOptions, Source, compare};
use sealbook_import::ColumnRole;
use sealbook_study::run::analysis::IntervalKind;
use serde_json::{Value, json};

use crate::harness::{assert_close, public, table};

/// The difference, its interval, p, and the candidate's own interval, from the snippets in
/// `docs/reference/statistics.md`.
#[track_caller]
fn check(scores: Source, options: &CompareOptions, expected: [f64; 6]) {
    let results = compare(&[scores], options).unwrap();
    let contrast = &results.contrasts[0];
    let condition = &results.conditions[1];
    let found = [
        contrast.mean_diff,
        contrast.ci_lo,
        contrast.ci_hi,
        contrast.p_value,
        condition.ci_lo,
        condition.ci_hi,
    ];
    for (found, expected) in found.into_iter().zip(expected) {
        assert_close(found, expected);
    }
}

fn percentile() -> CompareOptions {
    let mut options = CompareOptions::default();
    options.interval = IntervalKind::Percentile;
    options
}

fn continuous(i: usize) -> String {
    format!(
        "c{i},{},{}",
        (i * 37 % 101) as f64 / 100.0,
        (i * 53 % 89) as f64 / 80.0
    )
}

#[test]
fn numpy_with_sampled_signs() {
    let expected = [
        0.048111111111,
        -0.042834027778,
        0.139001388889,
        0.30096990301,
        0.475833333333,
        0.610975694444,
    ];
    check(table("case,A,B", 90, continuous), &percentile(), expected);
}

#[test]
fn numpy_with_uneven_clusters_and_enumerated_signs() {
    let scores = table("case,A,B,cluster", 90, |i| {
        format!("{},g{}", continuous(i), i * i % 23)
    });
    let expected = [
        0.048111111111,
        -0.014517045455,
        0.1065,
        0.1728515625,
        0.50158045977,
        0.577669760625,
    ];
    check(scores, &percentile(), expected);
}

#[test]
fn numpy_with_several_seeds_and_another_level() {
    let mut options = percentile();
    options.seeds = vec![17, 23, (1 << 40) + 29];
    options.alpha = 0.1;
    options.resamples = 2000;
    let expected = [
        0.048111111111,
        -0.026111574074,
        0.122357407407,
        0.285857071464,
        0.48800462963,
        0.599965277778,
    ];
    check(table("case,A,B", 90, continuous), &options, expected);
}

#[test]
fn scipy_with_mcnemar_and_wilson() {
    let scores = table("case,A,B", 90, |i| {
        format!("c{i},{},{}", u8::from(i % 3 == 0), u8::from(i % 7 < 4))
    });
    let expected = [
        0.244444444444,
        0.1,
        0.388888888889,
        0.001641491341,
        0.474611856253,
        0.674575935326,
    ];
    check(scores, &percentile(), expected);
}

#[test]
#[ignore = "needs the public data"]
fn every_reference_contrast_on_the_public_data() {
    let reference = public("reference/expected.json");
    let reference: Value = serde_json::from_slice(&reference.bytes).unwrap();
    let mut checked = 0;
    for (name, contrasts) in reference.as_object().unwrap() {
        // The entries that are not lists are of rater agreement.
        let Some(contrasts) = contrasts.as_array() else {
            continue;
        };
        let path = match name.split(',').next().unwrap() {
            "probe-gate" => "data/probe-gate/ab_results.csv",
            "alpaca-eval" => "data/alpaca-eval/preferences.csv",
            "squad" => "data/squad-clusters/scores.csv",
            other => panic!("no data is known for {other}"),
        };
        let scores = public(path);
        let results = compare(&[scores], &options_for(name, contrasts)).unwrap();
        assert_eq!(results.contrasts.len(), contrasts.len(), "{name}");
        for expected in contrasts {
            let text = |key: &str| expected[key].as_str().unwrap();
            let found = json!(results.contrast(text("metric"), text("candidate")).unwrap());
            for (key, value) in expected.as_object().unwrap() {
                let is_close = value
                    .as_f64()
                    .zip(found[key].as_f64())
                    .is_some_and(|(a, b)| (a - b).abs() <= 1e-9);
                assert!(
                    is_close || found[key] == *value,
                    "{name}: {key} is {}, not {value}",
                    found[key]
                );
            }
            checked += 1;
        }
    }
    assert!(checked >= 10, "only {checked} contrasts");
}

fn options_for(name: &str, contrasts: &[Value]) -> CompareOptions {
    let all = |key: &str| {
        contrasts
            .iter()
            .map(|contrast| contrast[key].as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    let mut options = percentile();
    options.baseline = all("baseline").pop();
    options.candidates = all("candidate");
    options.choices.metrics = all("metric");
    if let Some((_, seeds)) = name.split_once("seeds ") {
        options.seeds = seeds.split(',').map(|seed| seed.parse().unwrap()).collect();
    }
    if let Some((_, column)) = name.split_once(", by ") {
        options
            .choices
            .roles
            .insert(column.to_owned(), ColumnRole::Cluster);
    }
    options
}
