//! `sealbook compare` on tables of every shape.

use serde_json::json;

use crate::harness::*;

fn with_table(header: &str, row: impl Fn(usize) -> String) -> Lab {
    let lab = Lab::new();
    lab.write("t.csv", table(header, 6, row));
    lab
}

#[test]
fn json_has_the_keys_that_scripts_rely_on() {
    let results = with_table("case,A,B", |i| format!("q{i},0,1"))
        .json(0, "compare t.csv --maximize score --interval percentile");
    assert_eq!(results["evidence"], "exploratory");
    let baseline = &results["conditions"][0];
    assert_has(
        baseline,
        json!({
            "name": "A",
            "metric": "score",
            "n": 6,
            "mean": 0.0,
            "ci_lo": 0.0,
            "replicate_sd": null,
        }),
    );
    // Wilson's upper end for 0 of 6 is z² / (6 + z²).
    assert!((baseline["ci_hi"].as_f64().unwrap() - 0.390_334_288).abs() < 1e-9);
    let contrast = json!({
        "metric": "score", "baseline": "A", "candidate": "B", "n": 6, "clusters": 6, "excluded": 0,
        "mean_diff": 1.0,
        "ci_lo": 1.0,
        "ci_hi": 1.0,
        "p_value": 0.03125,
        "p_adjusted": 0.03125,
        "significant": true,
        "status": "ok",
        "flags": ["degenerate", "few_clusters"],
        "num_resamples": 10000,
        "alpha": 0.05,
        "seeds": [20260921],
    });
    assert_has(&results["contrasts"][0], contrast);
    assert_has(
        &results["pareto"],
        json!({"frontier": ["B"], "moves": {"B": "outward_move"}}),
    );
}

#[test]
fn what_cannot_be_computed_is_null() {
    let results =
        with_table("case,cluster,A,B", |i| format!("q{i},g,0,{i}")).json(0, "compare t.csv");
    let expected =
        json!({"mean_diff": 2.5, "ci_lo": null, "ci_hi": null, "status": "insufficient_clusters"});
    assert_has(&results["contrasts"][0], expected);
}

#[test]
fn the_three_shapes_give_one_result() {
    let lab = Lab::new();
    lab.write("wide.csv", "case,A,B\nq1,0.5,1\nq2,0,0.25\nq3,1,0\n");
    lab.write(
        "long.csv",
        "case,condition,score\nq3,B,0\nq1,A,0.5\nq1,B,1\nq2,A,0\nq2,B,0.25\nq3,A,1\n",
    );
    lab.write("A.csv", "case,score\nq1,0.5\nq2,0\nq3,1\n");
    lab.write(
        "B.jsonl",
        r#"{"id":"q1","score":1} {"id":"q2","score":0.25} {"id":"q3","score":0}"#,
    );
    let wide = lab.json(0, "compare wide.csv --metric score");
    assert_eq!(mean(&wide, "score", "A"), 0.5);
    assert_eq!(lab.json(0, "compare long.csv"), wide);
    assert_eq!(lab.json(0, "compare A.csv B.jsonl"), wide);
}

#[test]
fn flags_override_every_guess() {
    let row = |i| {
        ["x", "y", "z"]
            .map(|arm| format!("q{i},{arm},g{},1,{i},3,4", i / 2))
            .join("\n")
    };
    let results = with_table("key,side,topic,go,a,b,c", row).json(
        0,
        "compare t.csv --case key --condition side --cluster topic --replicate go \
            --baseline y --candidate z \
         --metric a --metric b --primary b --minimize a --seeds 17,23 --resamples 99 --alpha 0.1",
    );
    assert_has(&results, json!({"primary": "b", "baseline": "y"}));
    assert_has(
        &results["metrics"][0],
        json!({"name": "a", "direction": "minimize"}),
    );
    assert_eq!(results["contrasts"].as_array().unwrap().len(), 2);
    let expected = json!({
        "candidate": "z",
        "clusters": 3,
        "seeds": [17, 23],
        "num_resamples": 99,
        "alpha": 0.1,
    });
    assert_has(&results["contrasts"][0], expected);
}

#[test]
fn results_go_to_stdout_and_the_roles_chosen_to_stderr() {
    let lab = with_table("case,A,B", |i| format!("q{i},{},1", i % 2));
    let said = lab.ok("compare t.csv");
    assert_says(&said.stdout, "NS");
    assert_says(
        &said.stderr,
        "t.csv: 6 rows. Columns taken as case id: case; scores: A, B",
    );
    assert!(!said.stdout.contains("Columns taken"));
    assert_says(&lab.ok("compare t.csv --format markdown").stdout, "\n| ");
}

#[test]
fn charts_are_written_where_asked() {
    let lab = with_table("case,condition,right,cost", |i| {
        format!("q{i},small,{},{i}\nq{i},large,1,9", i % 2)
    });
    lab.ok("compare t.csv --maximize right --chart forest.svg --pareto-chart charts/pareto.svg");
    for chart in [lab.read("forest.svg"), lab.read("charts/pareto.svg")] {
        assert_says(&chart, "<svg");
        assert_says(&chart, "small");
    }
}

#[test]
#[ignore = "needs the public data"]
fn alpaca_eval_gives_its_published_win_rates() {
    let read = |name| std::fs::read_to_string(repository("../shared/data/alpaca-eval").join(name));
    let preferences = read("preferences.csv").unwrap();
    let leaderboard = read("leaderboard.csv").unwrap();
    let lab = Lab::new();
    lab.write("preferences.csv", preferences);
    let results = lab.json(0, "compare preferences.csv --resamples 200");
    assert_eq!(
        (&results["primary"], leaderboard.lines().count()),
        (&json!("win"), 7)
    );
    for row in leaderboard
        .lines()
        .skip(1)
        .map(|line| line.split(',').collect::<Vec<_>>())
    {
        let published: f64 = row[1].parse().unwrap();
        assert!(
            (100.0 * mean(&results, "win", row[0]) - published).abs() < 1e-7,
            "{}",
            row[0]
        );
    }
}
