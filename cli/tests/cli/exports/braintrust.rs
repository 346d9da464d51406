//! Braintrust's experiments.

use super::*;

fn spans(lab: &Lab, experiment: &str) -> Vec<Value> {
    let text = lab.read(&format!("{experiment}.jsonl"));
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// The scores are those of the SDK's own summary.
#[track_caller]
fn assert_braintrusts_figures(lab: &Lab, files: &str) {
    let (results, notes) = compared(lab, files);
    assert_means(&results, "exact", &[("plain", 1.0 / 3.0), ("terse", 0.75)]);
    assert_means(&results, "short", &[("plain", 0.75), ("terse", 2.5 / 3.0)]);
    assert_eq!(contrast(&results, "exact")["n"], 3);
    assert_eq!(results["assumed"]["directions"], json!([]));
    // The judge took 500 more.
    assert_means(&results, "tokens", &[("plain", 10.0), ("terse", 30.0)]);
    assert_says(&notes, "rows that ended in an error (1)");
}

#[test]
fn real_spans_give_the_same_figures_in_every_form() {
    let lab = with_fixtures("braintrust");
    assert_braintrusts_figures(&lab, "plain.jsonl terse.jsonl");

    let columns =
        "span_id,root_span_id,span_parents,span_attributes,input,output,error,scores,metrics";
    let mut both = Vec::new();
    for name in ["plain", "terse"] {
        let mut spans = spans(&lab, name);
        spans.reverse();
        lab.write(
            format!("{name}.json"),
            json!({"events": spans, "cursor": null}).to_string(),
        );
        lab.write(format!("{name}.csv"), as_csv(columns, &spans));
        both.extend(spans);
    }
    lab.write("both.json", json!(both).to_string());
    for files in [
        "plain.json terse.json",
        "plain.csv terse.csv",
        "both.json --baseline plain",
    ] {
        assert_braintrusts_figures(&lab, files);
    }
}

#[test]
fn rows_without_spans_pair_by_input_and_trials_are_replicates() {
    let lab = Lab::new();
    let row = |input: Value, score: f64| json!({"input": input, "output": "x", "scores": {"tone": score}});
    let first = [
        row(json!({"q": 1, "c": 2}), 0.0),
        row(json!({"q": 1, "c": 2}), 0.5),
    ];
    let second = [row(json!({"c": 2, "q": 1}), 1.0)];
    let columns = "input,output,expected,tags,scores,metadata";
    lab.write("a.csv", as_csv(columns, &first));
    lab.write("b.csv", as_csv(columns, &second));
    let (results, _) = compared(&lab, "a.csv b.csv");
    assert_has(
        contrast(&results, "tone"),
        json!({"n": 1, "mean_diff": 0.75}),
    );

    lab.write("b.csv", format!("{columns}\nx,x,,,{{'tone': 0.,\n"));
    lab.refuses(2, "compare a.csv b.csv", "the scores in row 2");
}

#[test]
fn an_export_without_its_root_spans_is_refused() {
    let lab = with_fixtures("braintrust");
    let mut spans = spans(&lab, "plain");
    spans.retain(|span| !span["span_parents"].is_null());
    lab.write("plain.jsonl", json_lines(&spans));
    lab.refuses(2, "compare plain.jsonl terse.jsonl", "has no root spans");
}
