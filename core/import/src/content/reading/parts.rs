//! The parts of a message, in every format that is read. One of an unknown kind is kept whole.

use sealbook_ledger::{Result, bad_input};
use sealbook_media::Media;
use sealbook_messages::excerpt;
use serde_json::Value;

use super::json_text;
use super::messages::first_text;
use crate::content::model::{Part, ToolCall, ToolResult, TurnRole};
use crate::content::reasoning::{marked_reasoning, without_reasoning};
use crate::content::text::parts_of_text;

const TEXTS: [&str; 3] = ["text", "input_text", "output_text"];
const THOUGHTS: [&str; 3] = ["reasoning", "thinking", "redacted_thinking"];
const MEDIA: [&str; 6] = [
    "image",
    "image_url",
    "input_image",
    "computer_screenshot",
    "audio",
    "input_audio",
];
/// The item of OpenAI's Responses whose result is the image that was asked for.
pub(super) const GENERATED_IMAGE: &str = "image_generation_call";
/// What else providers put into a tool's result, beside the kinds that end in `result`.
const ATTACHMENTS: [&str; 6] = [
    "document",
    "file",
    "input_file",
    "video",
    "data",
    "resource",
];
/// Where the formats keep an image's or a clip's source, as JSON pointers.
const SOURCES: [&str; 14] = [
    "",
    "/image_url/url",
    "/image_url",
    "/source/data",
    "/source/url",
    "/input_audio/data",
    "/image",
    "/audio",
    "/data",
    "/base64",
    "/b64_json",
    "/result",
    "/url",
    "/path",
];
/// Where they keep a call's arguments. The last four are those of OpenAI's built-in tools.
const ARGUMENTS: [&str; 7] = [
    "arguments",
    "input",
    "args",
    "action",
    "operation",
    "queries",
    "code",
];

fn kind_of(part: &Value) -> &str {
    part["type"].as_str().unwrap_or_default()
}

/// Whether it is a part by all its keys, so that a list of such is no model's JSON.
pub(super) fn is_known(part: &Value) -> bool {
    let kind = kind_of(part);
    let has_media = || source_of(part).and_then(Media::parse).is_some();
    (TEXTS.contains(&kind) && part["text"].is_string())
        || (THOUGHTS.contains(&kind) && (part[kind].is_string() || part["data"].is_string()))
        || (MEDIA.contains(&kind) && (has_media() || part["image_url"].is_object()))
        || is_call(part)
        || part["tool_use_id"].is_string()
}

/// Whether it is a call of a tool as OpenAI or Anthropic write one.
pub(super) fn is_call(part: &Value) -> bool {
    let function = &part["function"];
    (function["name"].is_string() && !function["arguments"].is_null())
        || (kind_of(part).ends_with("tool_use") && part["name"].is_string())
}

/// A message's content: nothing, a text, a part or a list of parts.
pub(super) fn of_content(content: &Value, role: TurnRole) -> Result<Vec<Part>> {
    match content {
        Value::Array(items) if are_parts(items, role) => of_list(items, role),
        Value::Object(_) if is_known(content) || MEDIA.contains(&kind_of(content)) => {
            of_part(content, role)
        }
        other => Ok(of_text(&json_text(other), role)),
    }
}

fn are_parts(items: &[Value], role: TurnRole) -> bool {
    if items.iter().any(is_known) {
        return true;
    }
    // A tool's result may be any list, also of records that have a `type`.
    if role == TurnRole::Tool {
        let is_providers = |kind: &str| {
            kind.ends_with("result") || MEDIA.contains(&kind) || ATTACHMENTS.contains(&kind)
        };
        return items.iter().map(kind_of).any(is_providers);
    }
    let is_typed = |item: &Value| item.is_string() || item["type"].is_string();
    let is_untyped_part = |item: &Value| item["text"].is_string() || is_unread_tool_use(item);
    items.iter().all(is_typed) || items.iter().any(is_untyped_part)
}

/// Bedrock's and Vercel's forms. As unknown parts, they would count as no calls.
fn is_unread_tool_use(part: &Value) -> bool {
    kind_of(part).starts_with("tool-")
        || part["toolUse"].is_object()
        || part["toolResult"].is_object()
}

pub(super) fn of_list(items: &[Value], role: TurnRole) -> Result<Vec<Part>> {
    let mut parts: Vec<Part> = Vec::new();
    let mut was_cited = false;
    for item in items {
        // Anthropic cuts a sentence where a citation begins or ends.
        let is_cited = item["citations"][0].is_object();
        let is_continued = is_cited || was_cited;
        was_cited = is_cited;
        match (parts.last_mut(), item["text"].as_str()) {
            (Some(Part::Text { text }), Some(rest)) if is_continued => text.push_str(rest),
            _ => parts.extend(of_part(item, role)?),
        }
    }
    Ok(parts)
}

pub(super) fn of_part(part: &Value, role: TurnRole) -> Result<Vec<Part>> {
    let kind = kind_of(part);
    if let Some(text) = part.as_str() {
        return Ok(of_text(text, role));
    }
    if (kind.is_empty() || TEXTS.contains(&kind))
        && let Some(text) = part["text"].as_str()
    {
        return Ok(of_text(text, role));
    }
    if kind == "refusal" {
        return Ok(of_text(&json_text(&part["refusal"]), role));
    }
    if THOUGHTS.contains(&kind) {
        return Ok(vec![reasoning(part)]);
    }
    if MEDIA.contains(&kind) || (kind == GENERATED_IMAGE && part["result"].is_string()) {
        return Ok(vec![media(part)?]);
    }
    if is_unread_tool_use(part) {
        return Err(bad_input!("content-tool-use-unread"));
    }
    if kind.ends_with("tool_result") {
        return Ok(vec![result(part, &part["content"])?]);
    }
    if kind.ends_with("_call_output") {
        return Ok(vec![result(part, &part["output"])?]);
    }
    if is_call(part) || kind.ends_with("_call") {
        return call_with_result(part);
    }
    Ok(vec![other(part)])
}

fn of_text(text: &str, role: TurnRole) -> Vec<Part> {
    match role {
        _ if text.is_empty() => Vec::new(),
        TurnRole::Assistant => of_reply_text(text),
        _ => parts_of_text(text),
    }
}

/// What a model wrote, with any reasoning that it marked as a part of its own.
pub(super) fn of_reply_text(text: &str) -> Vec<Part> {
    let answer = without_reasoning(text).unwrap_or_default();
    let mut parts = Vec::new();
    if let Some(thought) = marked_reasoning(text) {
        parts.push(Part::Reasoning { text: thought });
    }
    if !answer.is_empty() {
        parts.extend(parts_of_text(answer));
    }
    parts
}

fn reasoning(part: &Value) -> Part {
    // Where it is redacted, Inspect keeps the encrypted form in its place.
    let keys: &[&str] = if part["redacted"] == true {
        &["summary"]
    } else {
        &["thinking", "reasoning", "text", "summary"]
    };
    let listed = |key: &str| {
        let items = part[key].as_array()?;
        let texts: Vec<&str> = items
            .iter()
            .filter_map(|item| item["text"].as_str())
            .collect();
        (!texts.is_empty()).then(|| texts.join("\n"))
    };
    let text = first_text(part, keys)
        .or_else(|| listed("content"))
        .or_else(|| listed("summary"))
        .unwrap_or_default();
    Part::Reasoning { text }
}

fn source_of(part: &Value) -> Option<&str> {
    SOURCES
        .iter()
        .find_map(|pointer| part.pointer(pointer)?.as_str())
}

/// One that only names a file on its provider's server is kept as an unknown part.
pub(super) fn media(part: &Value) -> Result<Part> {
    let Some(source) = source_of(part) else {
        return Ok(other(part));
    };
    match Media::parse(source) {
        Some(media) => Ok(Part::Media { media }),
        None => Err(bad_input!(
            "content-media-absent",
            source = excerpt(source, 60)
        )),
    }
}

pub(super) fn call(call: &Value) -> Result<ToolCall> {
    let inner = [&call["function"], &call["custom"]]
        .into_iter()
        .find(|inner| inner.is_object())
        .unwrap_or(call);
    // A built-in tool is named by its item: `web_search_call`.
    let built_in = kind_of(call)
        .strip_suffix("_call")
        .filter(|name| !["function", "tool", "custom_tool"].contains(name));
    let name = first_text(inner, &["name", "function"]).or(built_in.map(str::to_owned));
    let Some(name) = name else {
        return Err(bad_input!("content-call-unnamed"));
    };
    let arguments = ARGUMENTS
        .iter()
        .map(|key| &inner[*key])
        .find(|arguments| !arguments.is_null());
    Ok(ToolCall {
        id: first_text(call, &["call_id", "id"]),
        name,
        arguments: arguments.map_or_else(|| "{}".to_owned(), json_text),
    })
}

/// A tool that ran on the provider's server has its result in the same item.
fn call_with_result(part: &Value) -> Result<Vec<Part>> {
    let mut parts = vec![Part::ToolCall(call(part)?)];
    let given = ["result", "results", "output", "outputs"]
        .into_iter()
        .map(|key| &part[key])
        .find(|given| !given.is_null());
    if given.is_some() || !part["error"].is_null() {
        parts.push(result(part, given.unwrap_or(&Value::Null))?);
    }
    Ok(parts)
}

/// `holder` is the message, block or item that `content` came in.
pub(super) fn result(holder: &Value, content: &Value) -> Result<Part> {
    let mut parts = of_content(content, TurnRole::Tool)?;
    let error = &holder["error"];
    if !error.is_null() {
        let cause = error.get("message").unwrap_or(error);
        parts.extend(of_text(&json_text(cause), TurnRole::Tool));
    }
    // A message's own id is not its call's.
    let ids: &[&str] = if holder["role"].is_null() && holder["type"] != "tool" {
        &["tool_use_id", "call_id", "id"]
    } else {
        &["tool_call_id"]
    };
    Ok(Part::ToolResult(ToolResult {
        id: first_text(holder, ids),
        name: first_text(holder, &["name", "function", "tool_name"]),
        parts,
        is_error: !error.is_null() || holder["is_error"] == true || holder["status"] == "error",
    }))
}

pub(super) fn other(part: &Value) -> Part {
    let kind = match kind_of(part) {
        "" => "unknown".to_owned(),
        kind => excerpt(kind, 60),
    };
    let json = part.to_string();
    Part::Other { kind, json }
}
