//! DeepEval's test runs.

use super::*;

/// A run with one metric, whose threshold is 0.5. Each case is an input, a score and whether it
/// passed.
fn test_run(metric: &str, cases: &[(&str, f64, Option<bool>)]) -> Value {
    let case = |(input, score, success): &(&str, f64, Option<bool>)| {
        let data = json!({"name": metric, "threshold": 0.5, "score": score, "success": success,
            "evaluationModel": "judge-x"});
        json!({"name": "test_it", "input": input, "success": success, "metricsData": [data]})
    };
    json!({"testCases": Vec::from_iter(cases.iter().map(case)), "metricsScores": []})
}

fn with_runs(first: &Value, second: &Value) -> Lab {
    let lab = Lab::new();
    lab.write("a.json", first.to_string());
    lab.write("b.json", second.to_string());
    lab
}

#[test]
fn real_runs_have_deepevals_means_and_an_error_is_no_score() {
    let lab = with_fixtures("deepeval");
    let (results, notes) = compared(&lab, "latest.json test_run_20261231_012221.json");
    let means = |plain, terse| [("style=plain", plain), ("style=terse", terse)];
    assert_means(&results, "Exact Match", &means(0.375, 0.75));
    assert_means(&results, "Toxicity", &means(4.0 / 7.0, 6.5 / 8.0));
    assert_means(&results, "success", &means(0.375, 0.75));
    assert_eq!(metric_names(&results).len(), 3);
    assert_eq!(contrast(&results, "Toxicity")["n"], 7);
    // In this version, a toxicity of 1 is a pass.
    assert_eq!(results["metrics"][1]["direction"], "maximize");
    assert_eq!(results["assumed"]["primary"], true);
    assert_says(&notes, "ended in an error (1) are missing");
    assert!(!notes.contains("the tool reports"), "{notes}");
}

#[test]
fn an_only_metric_is_primary_and_cases_pair_by_input() {
    let lab = with_fixtures("imitations/deepeval");
    let (results, _) = compared(&lab, "v1.json v2.json");
    assert_primary(&results, "Answer Relevancy", 24);
    assert_means(
        &results,
        "Answer Relevancy",
        &[("v1", 0.59575), ("v2", 0.74925)],
    );
}

#[test]
fn a_judge_that_always_failed_does_not_make_passing_the_primary_metric() {
    let sound = test_run("Tone", &[("x", 0.9, Some(true))]);
    let mut broken = test_run("Tone", &[("x", 0.9, Some(false))]);
    broken["testCases"][0]["metricsData"][0]["error"] = json!("No key");
    let (results, _) = compared(&with_runs(&broken, &sound), "a.json b.json");
    assert_eq!(contrast(&results, "Tone")["n"], 0);
    assert_eq!(results["assumed"]["primary"], true);
}

#[test]
fn a_direction_is_the_side_that_passes_and_opposite_scales_are_refused() {
    let older = test_run("Bias", &[("x", 0.0, Some(true)), ("y", 1.0, Some(false))]);
    let newer = test_run("Bias", &[("x", 1.0, Some(true)), ("y", 0.0, Some(false))]);
    let silent = test_run("Bias", &[("x", 0.5, Some(true)), ("y", 0.5, Some(true))]);
    for (run, direction) in [(&older, "minimize"), (&newer, "maximize")] {
        let (results, _) = compared(&with_runs(&silent, run), "a.json b.json");
        assert_eq!(results["metrics"][0]["direction"], direction);
        assert_eq!(results["assumed"]["directions"], json!([]));
    }
    with_runs(&older, &newer).refuses(2, "compare a.json b.json", "the scales are opposite");
}

#[test]
fn toxicity_that_never_passes_or_fails_has_no_direction() {
    let run = test_run("Toxicity", &[("x", 0.9, None), ("y", 0.1, None)]);
    let (results, _) = compared(&with_runs(&run, &run), "a.json b.json");
    assert_eq!(
        results["assumed"]["directions"],
        json!(["Toxicity (DeepEval)"])
    );
}

#[test]
fn toxicity_takes_its_direction_from_either_run() {
    let silent = test_run("Toxicity", &[("x", 0.5, Some(true))]);
    let telling = test_run("Toxicity", &[("x", 0.9, Some(true))]);
    let (results, _) = compared(&with_runs(&silent, &telling), "a.json b.json");
    assert_primary(&results, "Toxicity", 1);
    assert_eq!(results["metrics"][0]["direction"], "maximize");
}

#[test]
fn tests_of_one_input_are_one_case_and_another_judge_is_named() {
    let mut first = test_run("Tone", &[("x", 0.2, Some(false)), ("x", 0.6, Some(true))]);
    first["testCases"][1]["metricsData"][0]["name"] = json!("Facts");
    let second = first.to_string().replace("judge-x", "judge-y");
    let lab = with_runs(&first, &serde_json::from_str(&second).unwrap());
    let (results, notes) = compared(&lab, "a.json b.json");
    assert_means(&results, "Tone", &[("a", 0.2)]);
    assert_means(&results, "Facts", &[("a", 0.6)]);
    assert_eq!(contrast(&results, "Facts")["n"], 1);
    assert_says(&notes, "given by judge-y, and those in a.json by judge-x");
}

#[test]
fn conversations_pair_by_what_the_user_says() {
    let run = |reply: &str, scores: [(&str, f64); 2]| {
        let case = |(said, score): (&str, f64)| {
            json!({
                "turns": [{"role": "user", "content": said}, {"role": "assistant", "content": reply}],
                "metricsData": [{"name": "Tone", "score": score}],
            })
        };
        json!({"testCases": [], "conversationalTestCases": scores.map(case)})
    };
    let first = run("Yes.", [("Hi", 0.1), ("Bye", 0.5)]);
    let second = run("No.", [("Bye", 0.75), ("Other", 0.0)]);
    let (results, _) = compared(&with_runs(&first, &second), "a.json b.json");
    assert_has(
        contrast(&results, "Tone"),
        json!({"n": 1, "mean_diff": 0.25}),
    );
}

#[test]
fn a_run_without_cases_or_inputs_is_refused() {
    let empty = test_run("Tone", &[]);
    with_runs(&empty, &empty).refuses(2, "compare a.json b.json", "has no samples");
    let blank = test_run("Tone", &[("x", 1.0, None), (" ", 1.0, None)]);
    with_runs(&blank, &blank).refuses(2, "compare a.json b.json", "row 2 has neither");
}

#[test]
fn a_run_with_endless_names_of_scores_is_refused() {
    let scores: Value = (0..501)
        .map(|name| json!({"name": format!("m{name}"), "score": 1}))
        .collect();
    let run = json!({"testCases": [{"input": "x", "metricsData": scores}], "metricsScores": []});
    with_runs(&run, &run).refuses(2, "compare a.json b.json", "more than 500 names");
}
