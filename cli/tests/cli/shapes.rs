//! Tables of results as people and tools really save them. All the data is made up.

mod codes;
mod layouts;
mod pairing;
mod tools;

use serde_json::{Value, json};

use crate::harness::*;

/// A scratch folder with the files of a folder of `tests/fixtures/shapes`.
fn lab_with(folder: &str) -> Lab {
    let lab = Lab::new();
    for (name, bytes) in files_under(&repository("tests/fixtures/shapes").join(folder)) {
        lab.write(name, bytes);
    }
    lab
}

/// A scratch folder with `v1.csv` and `v2.csv`. `row` gets the row's position, and 0 or 1 for the
/// file.
fn two_files(header: &str, rows: usize, row: impl Fn(usize, usize) -> String) -> Lab {
    let lab = Lab::new();
    lab.write("v1.csv", table(header, rows, |i| row(i, 0)));
    lab.write("v2.csv", table(header, rows, |i| row(i, 1)));
    lab
}

fn said(lab: &Lab, arguments: &str) -> String {
    let Said { stdout, stderr } = lab.ok(&format!("compare {arguments}"));
    stdout + &stderr
}

fn results(lab: &Lab, arguments: &str) -> Value {
    lab.json(0, &format!("compare {arguments}"))
}

fn metrics(results: &Value) -> Vec<&str> {
    let all = results["metrics"].as_array().unwrap();
    all.iter()
        .map(|entry| entry["name"].as_str().unwrap())
        .collect()
}

fn contrast<'a>(results: &'a Value, metric: &str) -> &'a Value {
    let mut all = results["contrasts"].as_array().unwrap().iter();
    all.find(|entry| entry["metric"] == metric)
        .unwrap_or_else(|| panic!("{metric} is not among {:?}", metrics(results)))
}

#[track_caller]
fn assert_difference(results: &Value, metric: &str, pairs: usize, difference: f64) {
    let found = contrast(results, metric);
    assert_eq!(found["n"], pairs, "{found}");
    let gap = found["mean_diff"].as_f64().unwrap() - difference;
    assert!(gap.abs() < 1e-6, "{found}");
}

/// Case `i` scores `i`, and 1 more under the second condition. Only the right pairs give a
/// difference that never varies.
#[track_caller]
fn assert_paired(lab: &Lab, arguments: &str, pairs: usize) {
    let found = results(lab, &format!("{arguments} --interval percentile"));
    let metric = metrics(&found)[0];
    assert_eq!(metrics(&found).len(), 1, "{arguments}");
    assert_has(
        contrast(&found, metric),
        json!({"n": pairs, "mean_diff": 1.0, "ci_lo": 1.0, "ci_hi": 1.0}),
    );
}

#[test]
fn each_sample_gives_its_value_with_no_flags() {
    let pair = "v1.csv v2.csv";
    let correctness = "answer_correctness/v1/score";
    let samples = [
        ("no-id", pair, "faithfulness", 24, 0.096583),
        ("pandas-index", pair, "correct", 24, 0.291667),
        ("direction", "scores.csv", "WER", 24, 0.118958),
        ("direction", "times.csv", "response_time", 24, 1.013333),
        ("mlflow", "v1.json v2.json", correctness, 24, 1.958333),
        ("keyed", "results.json", "resolved", 24, 0.166667),
        ("run-ids", pair, "feedback.correctness", 24, 0.25),
        ("judge-failed", "single.jsonl", "score", 20, 0.95),
        ("pareto", "scores.csv", "score", 24, 0.29),
        ("spaces", "scores.tsv", "mqm_avg_score", 24, 1.0),
        ("metadata", "v1.jsonl v2.jsonl", "score", 24, 0.151375),
    ];
    for (folder, files, metric, pairs, difference) in samples {
        let found = results(&lab_with(folder), files);
        assert_eq!(found["primary"], metric, "{folder}");
        assert_difference(&found, metric, pairs, difference);
    }
    let wide = results(&lab_with("wide-metrics"), "table.csv");
    assert_has(
        contrast(&wide, "total"),
        json!({"baseline": "v1", "candidate": "v2"}),
    );
    assert_difference(&wide, "clarity", 24, 0.916667);
    assert_difference(&wide, "total", 24, 2.583333);
}

#[test]
fn more_errors_and_more_time_are_worse() {
    let lab = lab_with("direction");
    for file in ["scores.csv", "times.csv"] {
        assert_says(&said(&lab, file), "v2 is worse");
        lab.exits(1, &format!("compare {file} --gate"));
    }
}

#[test]
fn a_metric_that_some_cases_lack_does_not_narrow_the_others() {
    let text = said(&lab_with("pareto"), "scores.csv");
    assert_says(&text, "A difference on latency_ms is in doubt");
    assert_says(&text, "frontier, on only the 12 of 24 cases");
    assert!(!text.contains("better on none"), "{text}");
    let whole = said(&lab_with("keyed"), "results.json");
    assert_says(&whole, "Pareto frontier\n");
    assert!(!whole.contains("in doubt"), "{whole}");
}

#[test]
fn bookkeeping_is_neither_a_metric_nor_a_condition() {
    let books = "tstamp,turn,sample_index,random_seed,metadata.k,request_time";
    let cells =
        |i: usize, side: usize| format!("17{i:08},1,{i},{},{i},1750000{i:03}{side:03}", 7 + side);
    let lab = two_files(&format!("id,{books},score"), 12, |i, side| {
        format!("q{i},{},{}", cells(i, side), i + side)
    });
    assert_paired(&lab, "v1.csv v2.csv", 12);
    let row = |i: usize| format!("q{i},{},{i},{}", cells(i, 0), i + 1);
    lab.write("wide.csv", table(&format!("id,{books},a,b"), 12, row));
    assert_eq!(results(&lab, "wide.csv")["contrasts"][1], Value::Null);
    assert_paired(&lab, "wide.csv", 12);
    let asked = results(&lab, "v1.csv v2.csv --metric metadata.k");
    assert_difference(&asked, "metadata.k", 12, 0.0);

    let lab = two_files("id,request_time", 12, |i, side| format!("{i},{}", i + side));
    assert_paired(&lab, "v1.csv v2.csv", 12);
}

#[test]
fn one_row_s_fields_are_no_metrics_and_do_not_flood_the_notes() {
    let lab = lab_with("metadata");
    for parent in ["metadata", "debug"] {
        for name in ["v1.jsonl", "v2.jsonl"] {
            lab.write(name, lab.read(name).replace("metadata", parent));
        }
        assert_eq!(metrics(&results(&lab, "v1.jsonl v2.jsonl")), ["score"]);
        assert!(said(&lab, "v1.jsonl v2.jsonl").len() < 3000);
    }
}
