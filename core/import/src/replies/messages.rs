//! The replies of Anthropic's Messages API.

use serde_json::Value;

use super::{ModelReply, ReplyEnding, joined, token_count, tool_call};

/// Reads a response's body. `None` if the body is no such reply.
pub fn read_reply(body: &Value) -> Option<ModelReply> {
    let blocks = body["content"].as_array()?;
    // What the model says before it uses one of the service's own tools is not its answer.
    let is_result = |block: &Value| block.get("tool_use_id").is_some();
    let answer = blocks.rsplit(is_result).next().unwrap_or_default();

    let mut tool_calls = Vec::new();
    // The service disowns the calls of a reply that it could not hold to their schemas.
    if body["stop_reason"] != "schema_enforcement_failed" {
        for block in of_type(blocks, "tool_use") {
            tool_calls.extend(tool_call(&block["id"], &block["name"], &block["input"]));
        }
    }
    let thoughts = of_type(blocks, "thinking").map(|block| &block["thinking"]);
    Some(ModelReply {
        content: joined(of_type(answer, "text").map(|block| &block["text"]), ""),
        reasoning: joined(thoughts, "\n"),
        tool_calls,
        ending: ending_of(body["stop_reason"].as_str(), blocks),
        model: body["model"].as_str().map(str::to_owned),
        input_tokens: input_tokens(&body["usage"]),
        output_tokens: token_count(&body["usage"]["output_tokens"]),
    })
}

fn of_type<'a>(blocks: &'a [Value], kind: &'a str) -> impl Iterator<Item = &'a Value> {
    blocks.iter().filter(move |block| block["type"] == kind)
}

fn ending_of(stop_reason: Option<&str>, blocks: &[Value]) -> ReplyEnding {
    match stop_reason {
        Some("refusal") => ReplyEnding::Refused,
        Some("max_tokens" | "model_context_window_exceeded") => ReplyEnding::CutOff,
        Some("pause_turn") => ReplyEnding::ProviderFault("stop_reason: pause_turn".to_owned()),
        None if blocks.is_empty() => ReplyEnding::ProviderFault("stop_reason: null".to_owned()),
        _ => ReplyEnding::Finished,
    }
}

/// Unlike OpenAI's count, this API's leaves out what was read from its cache or written to it.
fn input_tokens(usage: &Value) -> Option<u64> {
    let mut total = token_count(&usage["input_tokens"])?;
    for cached in ["cache_read_input_tokens", "cache_creation_input_tokens"] {
        total += token_count(&usage[cached]).unwrap_or(0);
    }
    token_count(&total.into())
}
