//! The objects of a JSON row that are one input, label or output, and so stay in one cell.

use serde_json::{Map, Value, json};

use crate::choices::Choices;
use crate::names::roles::{ColumnRole, key, names_a_case, names_a_label};

/// The cell for an object that is a message, holds messages, is an answer with named fields, or is
/// the call that a label asks for. `None` for any other, and where the user has asked for one of
/// its keys as a column.
pub(super) fn whole_cell(
    name: &str,
    object: &Map<String, Value>,
    choices: &Choices,
) -> Option<String> {
    let answer = ["output", "answer"]
        .into_iter()
        .find(|key| object.contains_key(*key))
        .filter(|_| names_one_output(name, choices));
    let is_reply = object
        .get("message")
        .is_some_and(|message| message["role"] == "assistant");
    let has_messages = holds_messages(object) || (is_reply && names_one_output(name, choices));
    let is_wanted_call = choices.wants_turns && names_a_label(name);
    let is_whole = has_messages || is_wanted_call || answer.is_some();
    if !is_whole || choices.keeps_text(name) || is_opened(name, choices) {
        return None;
    }
    let mut whole = object.clone();
    // In a cell, only `messages` tells named fields from a model's JSON.
    if let Some(key) = answer.filter(|_| !has_messages) {
        let answer = whole.shift_remove(key)?;
        let messages = if answer[0].get("role").is_some() || is_of_langchain(&answer[0]) {
            answer
        } else if answer.is_null() || answer.is_string() {
            json!([{"role": "assistant", "content": answer}])
        } else {
            json!([{"role": "assistant", "content": answer.to_string()}])
        };
        whole.insert("messages".to_owned(), messages);
    }
    Some(Value::Object(whole).to_string())
}

/// Whether a file's only object is one row with messages or tools, and no wrapper around a table.
pub(super) fn is_one_case(document: &Value) -> bool {
    let Some(object) = document.as_object() else {
        return false;
    };
    let is_id =
        |(name, id): (&String, &Value)| names_a_case(name) && (id.is_string() || id.is_number());
    let is_message = |first: &Value| {
        first["role"].is_string()
            && (first.get("content").is_some() || first["tool_calls"].is_array())
    };
    let has_messages = object.values().any(|list| is_message(&list[0]));
    object.iter().any(is_id) && (has_messages || document["tools"].is_array())
}

fn holds_messages(object: &Map<String, Value>) -> bool {
    let has = |key: &str| object.contains_key(key);
    let is = |key: &str, words: &[&str]| {
        let word = object.get(key).and_then(Value::as_str);
        word.is_some_and(|word| words.contains(&word))
    };
    let first = object.get("messages").and_then(|messages| messages.get(0));
    first.is_some_and(|first| first.get("role").is_some() || first.get("content").is_some())
        || first.is_some_and(is_of_langchain)
        || (is("role", &["assistant", "user"]) && (has("content") || has("tool_calls")))
        || (is("type", &["ai", "human"]) && has("content") && has("additional_kwargs"))
        || is("object", &["chat.completion", "response"])
}

/// Its messages have their role under `type`, and may be wrapped.
fn is_of_langchain(item: &Value) -> bool {
    [item, &item["data"], &item["kwargs"]]
        .iter()
        .any(|message| {
            let kind = message["type"].as_str().unwrap_or_default();
            ["system", "human", "ai"].contains(&kind) && message.get("content").is_some()
        })
}

/// Other tools keep columns of their own under `outputs`.
fn names_one_output(name: &str, choices: &Choices) -> bool {
    let is_chosen = |(chosen, role): (&String, &ColumnRole)| {
        *role == ColumnRole::Output && key(chosen) == key(name)
    };
    (ColumnRole::Output.is_called(name) && key(name) != "outputs")
        || choices.roles.iter().any(is_chosen)
}

fn is_opened(name: &str, choices: &Choices) -> bool {
    let start = format!("{}.", key(name));
    let mut chosen = choices.roles.keys();
    chosen.any(|column| key(column).starts_with(&start))
}
