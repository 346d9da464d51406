//! The replies of OpenAI's Responses API.

use serde_json::Value;

use super::chat_completions::read_error;
use super::{ErrorKind, ModelReply, ReplyEnding, joined, token_count, tool_call};
use crate::content::ToolCall;

/// Reads a response's body. `None` if the body is no such reply.
pub fn read_reply(body: &Value) -> Option<ModelReply> {
    let items = body["output"].as_array()?;
    let mut spoken: Vec<&Value> = Vec::new();
    let mut commentary: Vec<&Value> = Vec::new();
    let mut thoughts: Vec<&Value> = Vec::new();
    let mut tool_calls: Vec<ToolCall> = Vec::new();
    for item in items {
        match item["type"].as_str() {
            Some("reasoning") if listed(&item["content"]).is_empty() => {
                thoughts.extend(listed(&item["summary"]))
            }
            Some("reasoning") => thoughts.extend(listed(&item["content"])),
            Some("function_call") => tool_calls.extend(tool_call(
                &item["call_id"],
                &item["name"],
                &item["arguments"],
            )),
            _ if item["phase"] == "commentary" => commentary.extend(listed(&item["content"])),
            _ => spoken.extend(listed(&item["content"])),
        }
    }
    // Commentary is what a model says on its way to the answer, or before a call.
    if spoken.is_empty() && !tool_calls.is_empty() {
        spoken = commentary;
    }

    let is_refused = spoken.iter().any(|part| part["type"] == "refusal");
    Some(ModelReply {
        content: joined(spoken.iter().map(|part| &part["text"]), "\n"),
        reasoning: joined(thoughts.iter().map(|part| &part["text"]), "\n"),
        tool_calls,
        ending: if is_refused {
            ReplyEnding::Refused
        } else {
            ending_of(body)
        },
        model: body["model"].as_str().map(str::to_owned),
        input_tokens: token_count(&body["usage"]["input_tokens"]),
        output_tokens: token_count(&body["usage"]["output_tokens"]),
    })
}

fn listed(parts: &Value) -> &[Value] {
    parts.as_array().map(Vec::as_slice).unwrap_or_default()
}

fn ending_of(body: &Value) -> ReplyEnding {
    let reason = body["incomplete_details"]["reason"].as_str();
    match (body["status"].as_str(), reason) {
        (_, Some("content_filter")) => ReplyEnding::Refused,
        (None | Some("completed"), _) => ReplyEnding::Finished,
        (Some("incomplete"), None | Some("max_output_tokens" | "max_tokens")) => {
            ReplyEnding::CutOff
        }
        (Some(status), _) => match read_error(body) {
            Some(error) if error.kind == ErrorKind::Moderation => ReplyEnding::Refused,
            Some(error) => ReplyEnding::ProviderFault(error.message),
            None => ReplyEnding::ProviderFault(reason.unwrap_or(status).to_owned()),
        },
    }
}
