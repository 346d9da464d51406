//! Other tools' exports give the tools' own figures, with no flags. The stored files are described
//! in `tests/fixtures/tools`, and the rest are made up here after each tool's source.

mod alpaca_eval;
mod braintrust;
mod deepeval;
mod helm;
mod langfuse;
mod lighteval;
mod promptfoo;
mod swe_bench;

use serde_json::{Value, json};

use crate::harness::*;

/// A scratch folder with a copy of one folder of the stored files.
fn with_fixtures(folder: &str) -> Lab {
    let lab = Lab::new();
    let folder = repository("tests/fixtures/tools").join(folder);
    for (path, bytes) in files_under(&folder) {
        lab.write(path.strip_prefix(&folder).unwrap_or(&path), bytes);
    }
    lab
}

/// The results of `compare`, and the notes on how it read the files.
#[track_caller]
fn compared(lab: &Lab, arguments: &str) -> (Value, String) {
    let said = lab.ok(&format!("compare {arguments} --resamples 200 --json"));
    (serde_json::from_str(&said.stdout).unwrap(), said.stderr)
}

/// Checks a metric's mean under each condition.
#[track_caller]
fn assert_means(results: &Value, metric: &str, means: &[(&str, f64)]) {
    for (condition, expected) in means {
        assert_close(&mean(results, metric, condition).into(), *expected);
    }
}

/// Checks the primary metric, that it was not guessed, and how many cases were paired on it.
#[track_caller]
fn assert_primary(results: &Value, metric: &str, pairs: usize) {
    assert_eq!(results["primary"], metric);
    assert_eq!(results["assumed"]["primary"], false);
    assert_eq!(contrast(results, metric)["n"], pairs);
}

fn contrast<'a>(results: &'a Value, metric: &str) -> &'a Value {
    let mut contrasts = results["contrasts"].as_array().unwrap().iter();
    contrasts.find(|row| row["metric"] == metric).unwrap()
}

fn metric_names(results: &Value) -> Vec<&str> {
    let metrics = results["metrics"].as_array().unwrap().iter();
    metrics.map(|row| row["name"].as_str().unwrap()).collect()
}

fn json_lines(rows: &[Value]) -> String {
    rows.iter().map(|row| format!("{row}\n")).collect()
}

/// Rows as CSV, with lists and objects as JSON inside their cells.
fn as_csv(columns: &str, rows: &[Value]) -> String {
    let mut text = format!("{columns}\n");
    for row in rows {
        let cell = |column: &str| {
            let text = match &row[column] {
                Value::Null => String::new(),
                Value::String(text) => text.clone(),
                other => other.to_string(),
            };
            format!("\"{}\"", text.replace('"', "\"\""))
        };
        text += &columns.split(',').map(cell).collect::<Vec<_>>().join(",");
        text.push('\n');
    }
    text
}

#[test]
fn inspect_logs_that_ask_with_other_choices_are_not_paired() {
    let lab = with_fixtures("inspect");
    lab.refuses(
        2,
        "compare choices-a.eval choices-b.eval",
        "is “A) plum B) chair” here, but another case (“A) apple B) chair”)",
    );
}

#[test]
fn inspects_invalidated_samples_are_left_out_and_cut_off_ones_keep_their_scores() {
    let lab = with_fixtures("inspect");
    let (results, notes) = compared(&lab, "base.eval invalidated.eval cut-off.eval");
    assert_says(&notes, "marked as invalidated (3): 1, 2, 3");
    assert_eq!(contrast(&results, "match")["n"], 5);
    assert_means(
        &results,
        "match",
        &[("base", 0.5), ("invalidated", 0.2), ("cut-off", 0.5)],
    );
}

#[test]
fn lm_evals_totals_name_the_model_whatever_they_are_called() {
    let lab = with_fixtures("imitations/lm-eval");
    let time = "2026-01-02T03-04-05.000006";
    let run = |folder| format!("{folder}/run_{time}.json {folder}/samples_birds_{time}.jsonl");
    let (results, _) = compared(&lab, &format!("{} {}", run("a"), run("b")));
    assert_means(&results, "acc", &[("model-a", 0.5), ("model-b", 0.75)]);
}

#[test]
fn real_ragas_tables_pair_by_input_and_have_its_means() {
    let lab = with_fixtures("ragas");
    let (results, _) = compared(&lab, "plain.csv terse.csv");
    assert_eq!(contrast(&results, "exact_match")["n"], 8);
    assert_means(
        &results,
        "exact_match",
        &[("plain", 0.375), ("terse", 0.75)],
    );
    let similarities = [("plain", 0.6484375), ("terse", 0.859375)];
    assert_means(&results, "non_llm_string_similarity", &similarities);
}

#[test]
fn tables_and_logs_keep_the_order_of_their_files() {
    let lab = with_fixtures("swe-bench");
    let error = json!({"custom_id": "a", "response": null, "error": {"code": "batch_expired"}});
    lab.write("errors.jsonl", json_lines(&[error]));
    let row = |case: usize| format!("acme__widget-{},0", case + 1);
    lab.write("mine.csv", table("id,resolved", 7, row));
    for (files, baseline) in [
        ("errors.jsonl mine.csv terse.run.json", "mine"),
        ("terse.run.json errors.jsonl mine.csv", "terse.run"),
    ] {
        assert_eq!(compared(&lab, files).0["baseline"], baseline, "{files}");
    }
}

#[test]
fn a_table_that_only_shares_some_names_with_an_export_is_read_as_a_table() {
    let lab = Lab::new();
    for (header, cells) in [
        ("instruction,output,generator", "Why?,So.,me"),
        ("dataset_item_id,trace_id", "item,trace"),
        ("note", "[PASS] fine"),
    ] {
        for (file, score) in [("a.csv", 0), ("b.csv", 1)] {
            let row = |case: usize| format!("q{case},{cells},{score}");
            lab.write(file, table(&format!("case,{header},accuracy"), 4, row));
        }
        let (results, _) = compared(&lab, "a.csv b.csv --metric accuracy");
        assert_means(&results, "accuracy", &[("a", 0.0), ("b", 1.0)]);
    }
}
