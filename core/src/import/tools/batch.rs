//! OpenAI Batch files whose `custom_id`s are the user's own case ids.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::Value;

use super::log::{Entry, Log, Spent};
use super::{Tool, cell, content_text, each_record, user_text};
use crate::catalogue::some_of;
use crate::{Result, tr};

#[derive(Deserialize)]
struct Line {
    custom_id: Value,
    #[serde(default)]
    response: Value,
    #[serde(default)]
    error: Value,
    /// Of a request.
    #[serde(default)]
    body: Value,
}

pub fn read_output(text: &str, file: &str) -> Result<Log> {
    let (mut log, mut models) = (Log::new(Tool::Batch), BTreeSet::new());
    each_record(text, file, |Line { custom_id, response, error, .. }, number| {
        let body = &response["body"];
        models.extend(body["model"].as_str().map(str::to_owned));
        let (output, is_whole) = reply(body);
        let is_answered = error.is_null() && response["status_code"].as_u64().is_none_or(|status| status == 200);
        let count = |names: [&str; 2]| names.into_iter().find_map(|name| body["usage"][name].as_f64());
        let spent = Spent {
            tokens: body["usage"]["total_tokens"].as_f64(),
            input_tokens: count(["prompt_tokens", "input_tokens"]),
            output_tokens: count(["completion_tokens", "output_tokens"]),
            ..Spent::default()
        };
        let has_failed = !is_answered || !is_whole || output.is_none();
        log.entries.push(Entry { number, case: cell(&custom_id), output, has_failed, spent, ..Entry::default() });
        Ok(())
    })?;
    match models.first() {
        Some(model) if models.len() == 1 => log.describe("model", model),
        Some(_) => log.notes.push(tr!("note-several-models", models = some_of(&models))),
        None => {}
    }
    Ok(log)
}

/// The text, and whether the model was let finish it.
fn reply(body: &Value) -> (Option<String>, bool) {
    if let Some(items) = body["output"].as_array() {
        let messages = items.iter().filter(|item| item["type"] != "reasoning");
        let texts: Vec<String> = messages.filter_map(|item| content_text(&item["content"])).collect();
        let is_whole = body["status"].as_str().is_none_or(|status| status == "completed");
        return ((!texts.is_empty()).then(|| texts.join("\n")), is_whole);
    }
    let choice = &body["choices"][0];
    let text = content_text(&choice["message"]["content"]).or_else(|| content_text(&choice["text"]));
    (text, !matches!(choice["finish_reason"].as_str(), Some("length" | "content_filter")))
}

/// The cases: what the user said in each request.
pub fn read_requests(text: &str, file: &str) -> Result<Log> {
    let mut log = Log::new(Tool::Batch);
    each_record(text, file, |Line { custom_id, body, .. }, number| {
        let input = ["messages", "input", "prompt"].into_iter().find_map(|key| user_text(&body[key]));
        log.entries.push(Entry { number, case: cell(&custom_id), input, ..Entry::default() });
        Ok(())
    })?;
    Ok(log)
}
