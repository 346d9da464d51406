//! lighteval's details.

use super::*;

const TIME: &str = "2026-01-02T03-04-05.000006";

fn detail(id: usize, query: &str, score: Value) -> Value {
    json!({
        "doc": {"id": id.to_string(), "query": query, "choices": ["4"], "gold_index": 0},
        "model_response": {"text": ["4"], "input_tokens": [1, 2, 3]},
        "metric": {"extractive_match": score, "bleu": {"golds": ["4"], "preds": ["4"]}},
    })
}

#[test]
fn the_tasks_of_each_model_are_pooled_under_the_models_folder() {
    let lab = Lab::new();
    let mut files = Vec::new();
    for (model, task, scores) in [
        ("p", "sums", json!([0, 1])),
        ("p", "long_sums", json!([0, null])),
        ("q", "sums", json!([1, 1])),
        ("q", "long_sums", json!([0, 1])),
    ] {
        let rows = [0, 1].map(|id| detail(id, &format!("{task} {id}?"), scores[id].clone()));
        let path = format!("details/{model}/{TIME}/details_{task}_{TIME}.jsonl");
        lab.write(&path, json_lines(&rows));
        files.push(path);
    }
    let (results, notes) = compared(&lab, &files.join(" "));
    assert_primary(&results, "extractive_match", 3);
    assert_eq!(results["assumed"]["directions"], json!([]));
    assert_means(
        &results,
        "extractive_match",
        &[("p", 1.0 / 3.0), ("q", 0.75)],
    );
    assert_says(&notes, "not one number for each case: bleu");
    lab.refuses(
        2,
        &format!("compare {} {}", files[0], files[3]),
        "share ids and not cases",
    );
}

#[test]
fn parquet_rows_keep_their_scores_in_a_struct() {
    let lab = with_fixtures("imitations/lighteval");
    let (results, _) = compared(&lab, "plain.parquet terse.parquet");
    assert_primary(&results, "extractive_match", 4);
    assert_means(
        &results,
        "extractive_match",
        &[("plain", 0.25), ("terse", 0.75)],
    );
}

#[test]
fn older_rows_keep_their_scores_as_python_prints_them() {
    let lab = Lab::new();
    let row = |choices: &str, metrics: &str| {
        json!({"example": "Which is a bird?", "full_prompt": "Q", "choices": choices,
            "gold_index": "[0]", "predictions": "[(-1.5, False)]", "metrics": metrics})
    };
    let first = [
        row("['owl', 'cat']", "{'acc': 0}"),
        row("['hen', 'dog']", "{'acc': nan}"),
    ];
    let second = [
        row("['hen', 'dog']", "{'acc': np.int64(0)}"),
        row("['owl', 'cat']", "{'acc': np.float64(1.0)}"),
    ];
    let columns = "example,full_prompt,choices,gold_index,predictions,metrics";
    lab.write("a.json", json!(first).to_string());
    lab.write("b.csv", as_csv(columns, &second));
    let (results, _) = compared(&lab, "a.json b.csv");
    assert_has(contrast(&results, "acc"), json!({"n": 1, "mean_diff": 1.0}));

    lab.write("b.csv", as_csv(columns, &[row("[]", "{'acc': 1")]));
    lab.refuses(2, "compare a.json b.csv", "the scores in row 2");
}

#[test]
fn totals_are_refused_with_the_flag_that_saves_details() {
    let lab = Lab::new();
    let totals = json!({"config_general": {}, "results": {"sums": {"acc": 0.5}}, "versions": {}});
    lab.write("results.json", totals.to_string());
    lab.refuses(2, "compare results.json", "--save-details");
}
