//! How rules version 1 reads a chat completion. Stored replies are read again with it, so it never
//! changes.

use serde_json::Value;

use super::{Flaw, ReplyReading};

pub(super) fn read(reply: &str) -> (ReplyReading, Option<String>) {
    let body: Value = serde_json::from_str(reply).unwrap_or_default();
    let choice = &body["choices"][0];
    let usage = &body["usage"];
    let content = match &choice["message"]["content"] {
        Value::Array(parts) => parts
            .iter()
            .filter(|part| part["type"] == "text")
            .filter_map(|part| part["text"].as_str())
            .map(str::to_owned)
            .reduce(|all, part| all + &part),
        text => text.as_str().map(str::to_owned),
    };
    let is_refused = choice["message"]["refusal"]
        .as_str()
        .is_some_and(|text| !text.is_empty());
    let flaw = match choice["finish_reason"].as_str() {
        _ if !choice.is_object() => Some(Flaw::BrokenJson),
        _ if is_refused => Some(Flaw::Refusal),
        Some("content_filter") => Some(Flaw::Refusal),
        Some("length" | "model_length" | "abort" | "error") => Some(Flaw::CutOff),
        _ => content.is_none().then_some(Flaw::NoContent),
    };
    let count = |name: &str| {
        usage[name]
            .as_u64()
            .filter(|count| u32::try_from(*count).is_ok())
    };
    let reading = ReplyReading {
        flaw,
        model: body["model"]
            .as_str()
            .map(|name| name.chars().take(200).collect()),
        input_tokens: count("prompt_tokens"),
        output_tokens: count("completion_tokens"),
        option: None,
        options: vec![],
    };
    (reading, content)
}

/// Whether a response with a status of success is stored.
pub(super) fn is_reply(body: &str) -> bool {
    match serde_json::from_str::<Value>(body) {
        Ok(parsed) => parsed["choices"][0].is_object(),
        Err(_) => body.trim_start().starts_with('{'),
    }
}

#[test]
fn what_version_2_reads_otherwise_is_read_as_it_was() {
    let body = |finish_reason: &str| {
        let message = serde_json::json!({"content": "<think>a</think>b"});
        let choice = serde_json::json!({"finish_reason": finish_reason, "message": message});
        let usage =
            serde_json::json!({"prompt_tokens": 20, "completion_tokens": 5, "total_tokens": 925});
        serde_json::json!({"choices": [choice], "usage": usage}).to_string()
    };
    let (reading, content) = read(&body("repetition"));
    assert_eq!(
        (reading.flaw, reading.output_tokens, content.as_deref()),
        (None, Some(5), Some("<think>a</think>b"))
    );
    assert_eq!(read(&body("error")).0.flaw, Some(Flaw::CutOff));
    assert!(is_reply(&body("error")) && is_reply("{\"cho") && !is_reply("<html>"));
}
