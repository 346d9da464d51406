//! Quick compare and agreement on what the real tools wrote: see `tests/fixtures/tools`.

mod inspect;
mod lm_eval;
mod promptfoo;
mod ratings;

use std::io::{Cursor, Write};

use sealbook_core::{CompareOptions, Result, Results, Source, quick};
use sealbook_import::Choices;
use serde_json::{Value, json};

use crate::harness::*;

const RUN: &str = "2026-12-26T07-37-11.674311";

/// Reads a stored file that another tool wrote.
pub fn tool_file(path: &str) -> Source {
    Source::new(
        path,
        std::fs::read(repository("tests/fixtures/tools").join(path)).unwrap(),
    )
}

/// The stored lm-eval samples for one prompt.
pub fn samples(prompt: &str) -> Source {
    tool_file(&format!("lm-eval/samples_capitals_{prompt}_{RUN}.jsonl"))
}

/// The same bytes under another name.
pub fn renamed(name: &str, file: Source) -> Source {
    Source::new(name, file.bytes)
}

/// With the notes on how the files were read.
pub fn compare_with(files: &[Source], choices: Choices) -> Result<(Results, String)> {
    let mut options = CompareOptions::default();
    options.resamples = 200;
    options.choices = choices;
    let report = quick::run(files, &options, &mut |_| {})?.report;
    Ok((report.results, report.reading.join("\n")))
}

/// The names of the conditions that have the primary metric.
pub fn names(results: &Results) -> Vec<&str> {
    results
        .conditions
        .iter()
        .filter(|summary| summary.metric == results.primary)
        .map(|summary| summary.name.as_str())
        .collect()
}

/// Builds a zip archive from the names and bytes of its members.
pub fn zipped(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(vec![]));
    for (name, bytes) in members {
        archive
            .start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn parsed(file: &Source) -> Value {
    serde_json::from_str(&String::from_utf8_lossy(&file.bytes).replace("NaN", "null")).unwrap()
}

/// Its data, and each annotator's stars and choice.
type AnnotatedTask<'a> = (Value, &'a [(u32, &'a str)]);

/// A made-up export.
pub fn label_studio(tasks: &[AnnotatedTask]) -> Source {
    let task = |(index, (data, answers)): (usize, &AnnotatedTask)| {
        let annotation = |(who, (stars, choice)): (usize, &(u32, &str))| {
            json!({"completed_by": who + 1, "was_cancelled": *choice == "skipped", "result": [
                {"from_name": "stars", "type": "rating", "value": {"rating": stars}},
                {"from_name": "tone", "type": "choices", "value": {"choices": [choice]}},
                {"from_name": "why", "type": "textarea", "value": {"text": ["Because."]}},
            ]})
        };
        let annotations: Value = answers.iter().enumerate().map(annotation).collect();
        json!({
            "id": 100 + index,
            "data": data,
            "annotations": annotations,
            "predictions": [annotation((8, &(1, "cold")))],
        })
    };
    Source::new(
        "export.json",
        tasks
            .iter()
            .enumerate()
            .map(task)
            .collect::<Value>()
            .to_string(),
    )
}
