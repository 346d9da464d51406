//! Conversations as inputs, labels and outputs: reading, storing and scoring them.

mod formats;
mod libraries;
mod logs;
mod properties;
mod scoring;
mod tables;

use sealbook_core::Source;
use sealbook_import::Gap;
use sealbook_import::content::{Content, Returned};
use sealbook_study::run::analysis::Score;
use sealbook_study::run::{Cell, Run, RunState};
use sealbook_study::study::Command;
use serde_json::{Value, json};

use crate::harness::{AFTER, EVALUATE, TestStudy, add_cases, add_outputs, plan, reveal};

fn returned(value: &Value) -> Content {
    Content::of_returned(Returned::Value(value)).unwrap()
}

fn says(role: &str, text: &str) -> Value {
    json!({"role": role, "content": text})
}

fn calls(name: &str, arguments: &Value) -> Value {
    let function = json!({"name": name, "arguments": arguments.to_string()});
    let call = json!({"id": "c1", "type": "function", "function": function});
    json!({"role": "assistant", "content": null, "tool_calls": [call]})
}

fn gives(text: &str) -> Value {
    json!({"role": "tool", "tool_call_id": "c1", "content": text})
}

fn lines(name: &str, rows: impl IntoIterator<Item = Value>) -> Source {
    let lines: Vec<String> = rows.into_iter().map(|row| row.to_string()).collect();
    Source::new(name, lines.join("\n"))
}

/// A frozen run of the conditions `plain` and `terse`.
fn frozen(settings: &str, cases: Source) -> TestStudy {
    TestStudy::new(plan(settings))
        .then(add_cases(), &[cases])
        .then(Command::Freeze, &[])
}

/// Takes a frozen run with all its outputs to its end.
fn finished(study: TestStudy) -> TestStudy {
    let mut study = study.then(Command::Seal, &[]);
    if study.run().state == RunState::Sealed {
        study = study.then(reveal(), &[]);
    }
    study.then(EVALUATE, &[])
}

/// A study of two like cases, in which both conditions give this output.
fn study_of(metric: &str, input: &Value, label: &Value, output: &Value) -> TestStudy {
    let case = |id| json!({"id": id, "input": input, "label": label});
    let mut outputs = Vec::new();
    for id in ["a", "b"] {
        outputs.push(json!({"id": id, "plain": output, "terse": output}));
    }
    let metrics = format!("metrics = [{{ name = 'm', primary = true, {metric} }}]");
    let study = frozen(&metrics, lines("cases.jsonl", ["a", "b"].map(case)));
    finished(study.then(add_outputs(AFTER), &[lines("outputs.jsonl", outputs)]))
}

/// The recorded score of [`study_of`], or why there is none.
fn recorded_score(study: &TestStudy) -> Result<f64, Gap> {
    let scores = study.run().evaluation.as_ref().unwrap().scores;
    let table: sealbook_study::run::ScoreTable =
        study.study.read(|blobs| blobs.plain(scores)).unwrap();
    match table.rows[0].scores[0] {
        Score::Value(value) => Ok(value),
        Score::Null(gap) => Err(gap),
    }
}

fn output_of(run: &Run, case: &str, condition: &str) -> Content {
    run.output_content(&Cell::first(case, condition)).unwrap()
}
