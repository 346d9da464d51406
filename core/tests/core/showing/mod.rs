//! What raters, judges and readers see of conversations, images and clips. All the data is made up.

mod conversations;
mod media;
mod readers;
mod warnings;

use sealbook_core::Source;
use sealbook_ledger::MediaFiles;
use sealbook_study::run::rating::{AnswerSheet, Passage};
use sealbook_study::study::Command;
use serde_json::{Value, json};

use crate::harness::*;
use crate::raters::{NAMES, plan_of};

/// Two grey images, of 2×2 and of 4×4 pixels.
const SMALL_IMAGE: &str = "data:image/png;base64,\
    iVBORw0KGgoAAAANSUhEUgAAAAIAAAACCAAAAABX3VL4AAAADklEQVR4nGNsYGBiYAAAApIAhPd8o1gAAAAASUVORK5CYII=";
const LARGE_IMAGE: &str = "data:image/png;base64,\
    iVBORw0KGgoAAAANSUhEUgAAAAQAAAAECAAAAACMmsGiAAAAEElEQVR4nGNsYGBgYGJAIQAJ5ACIUhZOXwAAAABJRU5ErkJggg==";

/// One rated metric, whose question has these settings.
fn asking(question: &str) -> String {
    format!("metrics = [{{ name = 'good', scorer = 'rating', question = {{ {question} }} }}]")
}

/// A revealed study of two conditions. `output` gets the positions of a condition and a case.
fn study_of(
    settings: &str,
    cases: usize,
    input: impl Fn(usize) -> Value,
    output: impl Fn(usize, usize) -> Value,
) -> TestStudy {
    let mut inputs = String::new();
    let mut outputs = String::new();
    for case in 0..cases {
        let id = format!("c{case}");
        inputs += &format!(
            "{}\n",
            json!({"case": id, "input": input(case), "label": "gold"})
        );
        for (side, name) in NAMES[..2].iter().enumerate() {
            let row = json!({"case": id, "condition": name, "output": output(side, case)});
            outputs += &format!("{row}\n");
        }
    }
    TestStudy::new(plan_of(&NAMES[..2], settings)).revealed(
        Source::new("cases.jsonl", inputs),
        Source::new("outputs.jsonl", outputs),
        BEFORE,
    )
}

fn question(case: usize) -> Value {
    json!(format!("Question {case}?"))
}

/// A transcript in OpenAI's form, with every kind of part. Each has a marker in capitals.
fn agent(side: usize, case: usize) -> Value {
    json!({
        "messages": [
            {"role": "system", "content": format!("SYSTEM {side}")},
            {"role": "user", "content": format!("WRAPPER {side}: Question {case}?")},
            {"role": "assistant", "content": "EARLIER", "tool_calls": [{
                "id": "call_IDENTIFIER",
                "type": "function",
                "function": {"name": "look_up", "arguments": r#"{"for": "ARGUMENT"}"#},
            }]},
            {"role": "tool", "tool_call_id": "call_IDENTIFIER", "content": "RESULT"},
            {"role": "assistant", "reasoning_content": "THOUGHT", "content": format!("ANSWER {side}")},
        ],
        "passages": ["PASSAGE"],
        "model": "MODEL",
    })
}

/// The data address of a WAV file at one level, with 8 samples to the millisecond.
fn clip(level: u8, milliseconds: u32) -> Value {
    let samples = 8 * milliseconds;
    let mut bytes = b"RIFF".to_vec();
    bytes.extend((36 + samples).to_le_bytes());
    bytes.extend(b"WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data");
    bytes.extend(samples.to_le_bytes());
    bytes.extend(vec![level; samples as usize]);

    let mut files = MediaFiles::default();
    let media = sealbook_media::store(&bytes, &mut files).unwrap();
    json!(media.data_address(&files).unwrap())
}

/// Has one rater choose an option for each item, given its passages, and evaluates the run.
fn evaluated(study: TestStudy, choose: impl Fn(&[Passage]) -> usize) -> TestStudy {
    let study = study.then(issue(&["script"]), &[]);
    let packet = study.packet("script");
    let mut sheet = AnswerSheet::new(packet.clone());
    for (index, item) in packet.items.iter().enumerate() {
        sheet.answer(index, 0, Ok(choose(&item.shown)), 1000);
    }
    let sent = Source::new("return.json", sheet.to_return().to_json());
    study.then(Command::AddRatings, &[sent]).then(EVALUATE, &[])
}
