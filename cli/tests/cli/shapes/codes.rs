//! Numbers that stand for a missing score, and negative scores that are real.

use super::{contrast, results, said, two_files};
use crate::harness::*;

const BOTH: &str = "v1.csv v2.csv";

/// Twelve cases whose scores go round `scale`, with `odd` in the candidate's first row.
fn lab_of(metric: &str, scale: &[f64], odd: f64) -> Lab {
    two_files(&format!("id,{metric}"), 12, |i, side| {
        let usual = scale[i % scale.len()];
        format!("q{i},{}", if (i, side) == (0, 1) { odd } else { usual })
    })
}

#[test]
fn a_code_is_missing_and_is_said() {
    let coded: [(&str, &[f64], f64); 8] = [
        ("score", &[1.0, 7.0, 10.0], -1.0),
        ("rating", &[1.0, 3.0, 5.0], -1.0),
        ("score", &[0.0, 40.0, 100.0], -1.0),
        ("score", &[1.0, 7.0, 10.0], 99.0),
        ("score", &[1.0, 7.0, 10.0], -999.0),
        ("mqm", &[0.0, -5.0, -25.0], -999.0),
        ("f1", &[0.0, 0.5, 1.0], -1.0),
        ("latency", &[0.2, 0.9], -1.0),
    ];
    for (metric, scale, code) in coded {
        let lab = lab_of(metric, scale, code);
        assert_has(
            contrast(&results(&lab, BOTH), metric),
            serde_json::json!({"n": 11, "excluded": 1, "mean_diff": 0.0}),
        );
        let text = said(&lab, BOTH);
        assert_says(&text, &format!("{code} is off the scale of “{metric}”"));
        assert_says(&text, "v2.csv, row 2");
    }
}

#[test]
fn a_real_score_is_left_alone() {
    let real: [(&str, &[f64], f64); 8] = [
        ("score", &[0.0, 1.0], -1.0),
        ("score", &[1.0], -1.0),
        ("score", &[-2.0, 3.0, 10.0], -1.0),
        ("score", &[0.0, -5.0], -1.0),
        ("reward", &[1.0, 7.0, 10.0], -1.0),
        ("score", &[20.0, 85.0], 99.0),
        ("score", &[0.0], 99.0),
        ("latency_ms", &[3.0, 8.0], 999.0),
    ];
    for (metric, scale, odd) in real {
        let found = results(&lab_of(metric, scale, odd), BOTH);
        assert_eq!(contrast(&found, metric)["n"], 12, "{odd} among {scale:?}");
    }
}

#[test]
fn a_range_settles_what_the_scores_do_not() {
    let pairs = |lab: &Lab, range: &str| {
        let found = results(lab, &format!("{BOTH} --range score={range}"));
        contrast(&found, "score")["n"].clone()
    };
    let lab = lab_of("score", &[0.0, 0.5, 1.0], -1.0);
    let question = lab.refuses(2, "compare v1.csv v2.csv", "may be a score, or a code");
    assert_says(&question, "--range score=0:1");
    assert_says(&question, "--range score=-1:1");
    assert_eq!(pairs(&lab, "0:1"), 11);
    assert_eq!(pairs(&lab, "-1:1"), 12);
    assert_eq!(pairs(&lab_of("score", &[1.0, 10.0], -1.0), "-1:10"), 12);
}

#[test]
fn many_unclear_codes_beside_few_scores_give_no_verdict() {
    let lab = two_files("id,score", 30, |i, side| {
        let score = if side == 0 && i < 9 { 0.5 } else { -1.0 };
        format!("q{i},{score}")
    });
    lab.refuses(2, "compare v1.csv v2.csv", "may be a score, or a code");
}
