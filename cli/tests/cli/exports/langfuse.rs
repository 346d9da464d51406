//! Langfuse's scores, traces and runs.

use super::*;

const SCORE_COLUMNS: &str = "id,traceId,source,name,dataType,value,stringValue";

fn score(trace: &str, name: &str, source: &str, value: f64) -> Value {
    json!({"id": format!("{trace}{name}{source}{value}"), "traceId": trace, "source": source,
        "name": name, "dataType": "NUMERIC", "value": value})
}

/// `old` has means of 0.25 and 0.5 on its two items, and `new` has 1 on the first only.
fn scores() -> Vec<Value> {
    vec![
        score("old-0", "accuracy", "EVAL", 0.0),
        score("old-0", "accuracy", "EVAL", 0.5),
        score("old-1", "accuracy", "EVAL", 0.5),
        score("new-0", "accuracy", "EVAL", 1.0),
        score("elsewhere", "accuracy", "EVAL", 0.0),
        json!({"traceId": "old-0", "source": "API", "name": "mood", "dataType": "CATEGORICAL",
            "value": 0, "stringValue": "calm"}),
    ]
}

fn with_runs() -> Lab {
    let lab = Lab::new();
    for run in ["old", "new"] {
        let item = |item: usize| {
            json!({"id": format!("{run}{item}"), "datasetRunName": run,
                "datasetItemId": format!("item-{item}"), "traceId": format!("{run}-{item}")})
        };
        let reply = json!({"name": run, "datasetRunItems": [item(0), item(1)]});
        lab.write(format!("{run}.json"), reply.to_string());
    }
    lab
}

#[test]
fn scores_are_joined_to_runs_by_their_traces() {
    let lab = with_runs();
    lab.write("scores.csv", as_csv(SCORE_COLUMNS, &scores()));
    lab.write("scores.jsonl", json_lines(&scores()));
    lab.write(
        "page.json",
        json!({"data": scores()[..1], "meta": {"page": 1}}).to_string(),
    );
    let mut quoted = scores();
    for value in quoted
        .iter_mut()
        .flat_map(|row| row.as_object_mut().unwrap().values_mut())
    {
        *value = value.to_string().into();
    }
    lab.write("quoted.csv", as_csv(SCORE_COLUMNS, &quoted));
    for files in ["scores.csv", "quoted.csv", "page.json scores.jsonl"] {
        let (results, notes) = compared(&lab, &format!("{files} old.json new.json"));
        assert_primary(&results, "accuracy", 1);
        assert_means(&results, "accuracy", &[("old", 0.375), ("new", 1.0)]);
        assert_eq!(metric_names(&results), ["accuracy"]);
        assert_says(&notes, "not one number for each case: mood");
    }
}

#[test]
fn a_persons_score_is_kept_apart_from_a_judges() {
    let lab = with_runs();
    let mut scores = scores();
    scores.push(score("new-0", "accuracy", "ANNOTATION", 0.0));
    lab.write("scores.jsonl", json_lines(&scores));
    let (results, _) = compared(&lab, "old.json new.json scores.jsonl");
    assert_means(&results, "accuracy (EVAL)", &[("new", 1.0)]);
    assert_means(&results, "accuracy (ANNOTATION)", &[("new", 0.0)]);
}

#[test]
fn scores_or_runs_alone_are_refused_unless_the_traces_are_shared() {
    let lab = with_runs();
    lab.write("a.csv", as_csv(SCORE_COLUMNS, &scores()[..3]));
    lab.write("b.csv", as_csv(SCORE_COLUMNS, &scores()[3..5]));
    lab.refuses(2, "compare a.csv b.csv", "name only traces");
    lab.refuses(2, "compare old.json new.json", "Export the table of scores");

    lab.write("b.csv", as_csv(SCORE_COLUMNS, &scores()[1..3]));
    let (results, _) = compared(&lab, "a.csv b.csv");
    assert_means(&results, "accuracy", &[("a", 0.375), ("b", 0.5)]);

    lab.write(
        "items.csv",
        "datasetItemId,traceId\nitem-0,old-0\nitem-0,new-0\n",
    );
    lab.refuses(2, "compare items.csv a.csv", "does not say which run");
}

#[test]
fn traces_pair_by_input_and_the_export_of_scores_restores_their_zeros() {
    let lab = Lab::new();
    let trace = |id: &str, input: Value, accuracy: Value| {
        json!({"id": id, "timestamp": "2026-01-02", "bookmarked": false, "tags": ["a"],
            "input": input, "output": "Hi", "latency": 1.5, "totalCost": 0, "accuracy": accuracy})
    };
    let first = [
        trace("a0", json!("x"), json!([1])),
        trace("a1", json!("y"), Value::Null),
        trace("a2", Value::Null, Value::Null),
    ];
    let second = [
        trace("b1", json!("y"), json!([0.5])),
        trace("b0", json!("x"), json!([1])),
    ];
    lab.write("a.json", json!(first).to_string());
    lab.write(
        "b.csv",
        as_csv(
            "id,timestamp,bookmarked,tags,input,latency,accuracy",
            &second,
        ),
    );
    let (results, notes) = compared(&lab, "a.json b.csv");
    assert_eq!(metric_names(&results), ["accuracy", "seconds"]);
    assert_has(
        contrast(&results, "accuracy"),
        json!({"n": 1, "mean_diff": 0.0}),
    );
    assert_says(&notes, "none scores 0: accuracy");
    assert_says(&notes, "traces without an input (1)");

    lab.write(
        "scores.jsonl",
        json_lines(&[score("a1", "accuracy", "API", 0.0)]),
    );
    let (results, _) = compared(&lab, "a.json b.csv scores.jsonl");
    assert_has(
        contrast(&results, "accuracy"),
        json!({"n": 2, "mean_diff": 0.25}),
    );
}

#[test]
fn the_items_of_experiments_bring_their_own_scores() {
    let lab = Lab::new();
    let item = |run: &str, item: &str, value: bool| {
        json!({"id": "o", "traceId": format!("{run}{item}"), "startTime": "2026-01-02",
            "experimentName": run, "experimentItemId": item,
            "scores": [{"name": "correct", "source": "API", "dataType": "BOOLEAN", "value": value}]})
    };
    let items = [
        ("new", "x", true),
        ("old", "x", false),
        ("new", "y", true),
        ("old", "y", true),
    ];
    let items = items.map(|(run, id, value)| item(run, id, value));
    lab.write("items.json", json!({"data": items}).to_string());
    let (results, _) = compared(&lab, "items.json");
    assert_eq!(results["baseline"], "old");
    assert_means(&results, "correct", &[("old", 0.5), ("new", 1.0)]);
}
