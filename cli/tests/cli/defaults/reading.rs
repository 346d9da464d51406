//! Numbers, columns and encodings that could be misread.

use super::{answers, codes, lab_with};
use crate::harness::*;

#[test]
fn numbers_that_cannot_all_mean_what_they_seem_to_are_refused() {
    let lab = lab_with(&["percent.csv", "thousands.csv"]);
    lab.refuses(2, "compare percent.csv", "has no percent sign");
    lab.refuses(
        2,
        "compare thousands.csv",
        "“1.200” in column “a” could have",
    );
    for (base, head, cause) in [
        ("85%", "86", "percent sign"),
        ("900", "1.200", "thousands separator"),
    ] {
        lab.write("base.csv", format!("case,score\n1,{base}\n2,{base}"));
        lab.write("head.csv", format!("case,score\n1,{head}\n2,{head}"));
        lab.refuses(2, "compare base.csv head.csv", cause);
    }
    for (a, b, difference) in [
        ("75%", "0.5", -0.25),
        ("1.250", "2.500", 1.25),
        ("1.125", "2", 0.875),
        ("1.2500", "900", 898.75),
    ] {
        lab.write("t.csv", format!("case,a,b\n1,{a},{b}\n2,{a},{b}"));
        assert_eq!(
            lab.json(0, "compare t.csv")["contrasts"][0]["mean_diff"],
            difference,
            "{a} and {b}"
        );
    }
}

/// Each contrast, as `metric: candidate - baseline`.
fn contrasts(lab: &Lab, arguments: &str) -> Vec<String> {
    let results = lab.json(0, &format!("compare {arguments}"));
    let name = |found: &serde_json::Value| {
        format!(
            "{}: {} - {}",
            found["metric"], found["candidate"], found["baseline"]
        )
        .replace('"', "")
    };
    results["contrasts"]
        .as_array()
        .unwrap()
        .iter()
        .map(name)
        .collect()
}

#[test]
fn a_wide_table_s_other_columns_are_no_conditions() {
    let lab = lab_with(&[
        "wide-index.csv",
        "wide-with-costs.csv",
        "wide-with-difficulty.csv",
    ]);
    assert_eq!(contrasts(&lab, "wide-index.csv"), ["score: b - a"]);
    assert_eq!(
        contrasts(&lab, "wide-with-difficulty.csv"),
        ["score: prompt_b - prompt_a"]
    );
    assert_eq!(
        contrasts(&lab, "wide-with-costs.csv"),
        ["score: b - a", "tokens: b - a"]
    );
    assert_eq!(
        contrasts(&lab, "wide-with-costs.csv --metric tokens"),
        ["tokens: b - a"]
    );
    assert_eq!(
        contrasts(
            &lab,
            "wide-with-costs.csv --baseline score_b --candidate score_a"
        ),
        ["score: score_a - score_b"]
    );
}

#[test]
fn a_column_that_may_be_no_condition_is_asked_about() {
    let lab = Lab::new();
    lab.write(
        "t.csv",
        table("case,hops,a,b", 12, |i| {
            format!("q{i},{},{},1", 1 + i % 3, i % 2)
        }),
    );
    assert_eq!(
        answers(&lab, "compare t.csv"),
        codes([("--ignore hops", 0), ("--score hops", 0)])
    );
    assert_eq!(
        contrasts(&lab, "t.csv --baseline a --candidate b"),
        ["score: b - a"]
    );
    lab.write(
        "t.csv",
        table("case,a,b,cost_a", 12, |i| format!("q{i},{},1,0.{i}", i % 2)),
    );
    lab.refuses(2, "compare t.csv", "--ignore cost_a");
    lab.write(
        "t.csv",
        table("case,accuracy,cost", 12, |i| {
            format!("q{i},{},0.{i}", i % 2)
        }),
    );
    lab.refuses(2, "compare t.csv", "no “condition” column");
}

#[test]
fn korean_windows_text_is_read_under_the_name_that_the_hint_gives() {
    let lab = lab_with(&["enc/cp949.csv"]);
    lab.refuses(2, "compare cp949.csv", "cp949 for Korean");
    assert_eq!(
        contrasts(&lab, "cp949.csv --encoding cp949"),
        ["정확도: 신규 - 기존"]
    );
}

#[test]
fn ratings_keep_their_distances() {
    let lab = lab_with(&["gap-scale.csv"]);
    let found = lab.json(0, "agree gap-scale.csv");
    assert_eq!(
        found,
        lab.json(0, "agree gap-scale.csv --scale 1,2,3,4,5,6,7,8,9,10")
    );
    assert_ne!(found, lab.json(0, "agree gap-scale.csv --scale 1,9,10"));
    lab.write("t.csv", "item,Mina,Jun\n1,0.1234,0.2\n2,0.9,0.77777");
    lab.refuses(2, "agree t.csv", "even steps");
}
