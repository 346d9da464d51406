//! promptfoo's exports give the means that it reports.

use sealbook_core::Source;
use sealbook_import::Gap;

use super::{names, parsed, renamed, tool_file};
use crate::harness::*;

#[test]
fn each_prompt_and_provider_is_a_condition_with_promptfoos_means() {
    for (path, conditions) in [
        ("promptfoo/two-prompts.json", ["plain", "terse"]),
        ("promptfoo/repeats.json", ["small", "large"]),
    ] {
        let file = tool_file(path);
        let results = compare(&[tool_file(path)]).unwrap();
        assert_eq!(names(&results), conditions);
        for (index, name) in conditions.into_iter().enumerate() {
            let theirs = &parsed(&file)["results"]["prompts"][index]["metrics"];
            let number = |key: &str| theirs[key].as_f64().unwrap();
            let rows = number("testPassCount") + number("testFailCount") + number("testErrorCount");
            assert_close(mean(&results, "score", name), number("score") / rows);
            assert_close(mean(&results, "pass", name), number("testPassCount") / rows);
            for (metric, sum) in theirs["namedScores"].as_object().unwrap() {
                assert_close(mean(&results, metric, name), sum.as_f64().unwrap() / rows);
            }
        }
    }
    let whole = compare(&[tool_file("promptfoo/two-prompts.json")]).unwrap();
    let lines = compare(&[tool_file("promptfoo/two-prompts.jsonl")]).unwrap();
    assert_eq!(whole, lines);
    assert!(
        whole
            .metrics
            .iter()
            .all(|metric| !["cost", "tokens"].contains(&metric.name.as_str())),
        "0 stood for unknown"
    );
}

#[test]
fn promptfoos_older_rows_without_positions_and_tests_without_variables_are_told_apart() {
    let whole = tool_file("promptfoo/two-prompts.json");
    let mut export = parsed(&tool_file("promptfoo/two-prompts.json"));
    for row in export["results"]["results"].as_array_mut().unwrap() {
        row.as_object_mut()
            .unwrap()
            .retain(|key, _| !["testIdx", "promptIdx", "vars"].contains(&key.as_str()));
    }
    let older = compare(&[Source::new("r.json", export.to_string())]).unwrap();
    let newer = compare(&[whole]).unwrap();
    assert_eq!(older.contrasts[0].n, 4);
    assert_eq!(older.contrasts[0].p_adjusted, newer.contrasts[0].p_adjusted);
    assert_eq!(names(&older), names(&newer));
    assert_eq!(older.contrasts[0].mean_diff, newer.contrasts[0].mean_diff);
}

#[test]
fn a_cached_row_has_no_latency_and_repeats_are_replicates() {
    let results = compare(&[tool_file("promptfoo/repeats.json")]).unwrap();
    let large = |metric| {
        results
            .conditions
            .iter()
            .find(|summary| summary.metric == metric && summary.name == "large")
            .unwrap()
    };
    assert_eq!(large("latency_ms").n, 2);
    assert_eq!(large("latency_ms").nulls[&Gap::Blank], 2);
    assert_eq!(large("cost").n, 3);
    assert_eq!(large("cost").replicates, 2);
    assert_close(mean(&results, "cost", "small"), 0.001);
}

#[test]
fn two_promptfoo_files_of_one_name_pair_by_their_variables() {
    let files = [
        tool_file("promptfoo/v1/results.json"),
        tool_file("promptfoo/v2/results.json"),
    ];
    let results = compare(&files).unwrap();
    let together = compare(&[tool_file("promptfoo/two-prompts.json")]).unwrap();
    assert_eq!(names(&results), ["v1", "v2"]);
    let apart = &results.contrasts[0];
    let together = &together.contrasts[0];
    assert_eq!(apart.n, 4);
    assert_eq!(apart.excluded, 1);
    assert_eq!(apart.mean_diff, together.mean_diff);
    assert_eq!(apart.p_adjusted, together.p_adjusted);

    let dropped = compare(&files.map(|file| renamed("results.json", file))).unwrap();
    assert_eq!(dropped.contrasts[0].mean_diff, apart.mean_diff);
    assert!(names(&dropped)[0] != names(&dropped)[1]);
    let tables = compare(&[
        Source::new("r.csv", "id,score\n1,0\n"),
        Source::new("r.csv", "id,score\n1,1\n"),
    ])
    .unwrap();
    assert_eq!(names(&tables), ["r (1)", "r (2)"]);
}
