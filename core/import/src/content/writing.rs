//! Content as the user's own code gets it: in the message lists of OpenAI's Chat Completions.

use serde_json::{Map, Value, json};

use super::model::{Content, Part, ToolCall, ToolResult, Turn};

impl Content {
    /// A string, a list of messages, or an object with `messages` and the named fields. Media are
    /// their references.
    pub fn to_value(&self) -> Value {
        let conversation = match self {
            Self::Text(text) => return text.as_str().into(),
            Self::Conversation(conversation) => conversation,
        };
        let messages: Vec<Value> = conversation.turns.iter().flat_map(messages_of).collect();
        if conversation.fields.is_empty() {
            return messages.into();
        }
        let mut object = Map::from_iter(conversation.fields.clone());
        object.insert("messages".to_owned(), messages.into());
        object.into()
    }
}

/// Each result of a tool is a message of its own.
fn messages_of(turn: &Turn) -> Vec<Value> {
    let mut messages = Vec::new();
    let mut said: Vec<&Part> = Vec::new();
    for part in &turn.parts {
        let Part::ToolResult(result) = part else {
            said.push(part);
            continue;
        };
        if !said.is_empty() {
            messages.push(message(turn, &std::mem::take(&mut said)));
        }
        messages.push(result_message(result));
    }
    if !said.is_empty() || messages.is_empty() {
        messages.push(message(turn, &said));
    }
    messages
}

fn message(turn: &Turn, parts: &[&Part]) -> Value {
    let mut thoughts = Vec::new();
    let mut calls = Vec::new();
    let mut shown = Vec::new();
    for &part in parts {
        match part {
            Part::Reasoning { text } => thoughts.push(text.as_str()),
            Part::ToolCall(call) => calls.push(call_value(call)),
            other => shown.push(other),
        }
    }
    let mut message = json!({"role": turn.role.word(), "content": content_value(&shown)});
    if !thoughts.is_empty() {
        message["reasoning_content"] = thoughts.join("\n").into();
    }
    if !calls.is_empty() {
        message["tool_calls"] = calls.into();
    }
    message
}

fn call_value(call: &ToolCall) -> Value {
    json!({
        "id": call.id,
        "type": "function",
        "function": {"name": call.name, "arguments": call.arguments},
    })
}

fn result_message(result: &ToolResult) -> Value {
    let parts: Vec<&Part> = result.parts.iter().collect();
    let mut message = json!({
        "role": "tool",
        "tool_call_id": result.id,
        "name": result.name,
        "content": content_value(&parts),
    });
    if result.is_error {
        message["is_error"] = true.into();
    }
    message
}

fn content_value(parts: &[&Part]) -> Value {
    match parts {
        [] => "".into(),
        [Part::Text { text }] => text.as_str().into(),
        several => several.iter().copied().map(part_value).collect(),
    }
}

fn part_value(part: &Part) -> Value {
    match part {
        Part::Text { text } => json!({"type": "text", "text": text}),
        Part::Reasoning { text } => json!({"type": "reasoning", "reasoning": text}),
        Part::Media { media } if media.format.is_image() => {
            json!({"type": "image_url", "image_url": {"url": media}})
        }
        Part::Media { media } => json!({"type": "audio", "audio": media}),
        Part::ToolCall(call) => call_value(call),
        Part::ToolResult(result) => result_message(result),
        Part::Other { kind, json } => {
            serde_json::from_str(json).unwrap_or_else(|_| json!({"type": kind}))
        }
    }
}
