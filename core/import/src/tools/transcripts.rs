//! The transcripts in other tools' logs, as cells that are then read as conversations.

use serde_json::{Value, json};

use super::content_text;

/// Inspect's agents hand in their answer through this tool.
const SUBMIT: &str = "submit";

/// An Inspect sample's `messages`, ending in the answer of its `output`. `None` where the answer is
/// all that there is to it.
pub(super) fn of_inspect(messages: &Value, output: &Value) -> Option<String> {
    let all = messages.as_array()?;
    let replies = all.iter().filter(|message| message["role"] == "assistant");
    let completion = output["completion"].as_str().unwrap_or_default();
    let could_be_misread = completion.trim_start().starts_with(['[', '{']);
    if replies.count() < 2 && all.iter().all(is_only_text) && !could_be_misread {
        return None;
    }
    let answer = Some(completion).filter(|_| !is_said_before_a_call(completion, output));
    Some(json!({"messages": messages, "output": answer}).to_string())
}

/// The messages of a case, where they are more than the user's words. Its system prompt is the
/// condition's, and no part of the case.
pub(super) fn of_input(input: &Value) -> Option<String> {
    let spoken: Vec<&Value> = input
        .as_array()?
        .iter()
        .filter(|message| message["role"] != "system")
        .collect();
    let is_plain = |message: &&Value| message["role"] == "user" && is_only_text(message);
    (!spoken.iter().all(is_plain)).then(|| json!(spoken).to_string())
}

/// The `metadata.messages` of a promptfoo response, such as those of a simulated user.
pub(super) fn of_promptfoo(response: &Value) -> Option<String> {
    let messages = &response["metadata"]["messages"];
    let all = messages.as_array()?;
    let first = all.first().filter(|first| first["role"].is_string())?;
    // A simulated user's output is no answer, but all the messages joined.
    let is_joined = |output: &&str| {
        let said = content_text(&first["content"]).unwrap_or_default();
        let starts = ["User", "Assistant"].map(|speaker| format!("{speaker}: {said}"));
        starts.iter().any(|start| output.starts_with(start))
    };
    let answer = response["output"]
        .as_str()
        .filter(|output| !is_joined(output));
    Some(json!({"messages": messages, "output": answer}).to_string())
}

/// A reply that is known to have called no tool.
pub(super) fn of_reply(text: &str) -> String {
    json!([{"role": "assistant", "content": text}]).to_string()
}

fn is_only_text(message: &Value) -> bool {
    let mut parts = message["content"].as_array().into_iter().flatten();
    message["tool_calls"][0].is_null() && parts.all(|part| part["type"] == "text")
}

/// Where a limit ends a sample, Inspect takes whatever the model said last for its completion.
fn is_said_before_a_call(completion: &str, output: &Value) -> bool {
    let last = &output["choices"][0]["message"];
    let Some(calls) = last["tool_calls"]
        .as_array()
        .filter(|calls| !calls.is_empty())
    else {
        return false;
    };
    calls.iter().all(|call| call["function"] != SUBMIT)
        && content_text(&last["content"]).unwrap_or_default() == completion
}
