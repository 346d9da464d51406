//! The replies of OpenAI's Chat Completions, with the habits of the servers that imitate it.

use serde_json::Value;

use super::{ErrorKind, ModelReply, ReplyEnding, ServerError, token_count, tool_call};
use crate::content::ToolCall;

/// Reads the first choice of a response's body. `None` if it has no choice.
pub fn read_reply(body: &Value) -> Option<ModelReply> {
    let choice = body["choices"].get(0).filter(|choice| choice.is_object())?;
    let message = &choice["message"];
    let mut reply = ModelReply {
        // The older Completions API has only `text`.
        content: text_of(&message["content"]).or_else(|| text_of(&choice["text"])),
        reasoning: text_of(&message["reasoning_content"])
            .or_else(|| text_of(&message["reasoning"])),
        tool_calls: tool_calls(message),
        ending: ending_of(choice),
        model: body["model"].as_str().map(str::to_owned),
        input_tokens: token_count(&body["usage"]["prompt_tokens"]),
        output_tokens: output_tokens(&body["usage"]),
    };
    let is_blank = |text: &Option<String>| text.as_deref().is_none_or(str::is_empty);
    let never_started = choice["finish_reason"].is_null()
        && is_blank(&reply.content)
        && is_blank(&reply.reasoning)
        && reply.tool_calls.is_empty()
        && reply.output_tokens.unwrap_or(0) == 0;
    if let Some(error) =
        read_error(body).filter(|_| !body["error"].is_null() || !choice["error"].is_null())
    {
        reply.ending = match error.kind {
            ErrorKind::Moderation => ReplyEnding::Refused,
            _ => ReplyEnding::ProviderFault(error.message),
        };
    } else if never_started && reply.ending == ReplyEnding::Finished {
        reply.ending = ReplyEnding::ProviderFault("finish_reason: null".to_owned());
    }
    Some(reply)
}

/// Reads the error in a response's body, wherever this server puts it. `None` if it has none.
pub fn read_error(body: &Value) -> Option<ServerError> {
    // Gemini sends a list of one error, and OpenRouter may put its error in the choice.
    let body = body.get(0).unwrap_or(body);
    let places = [
        &body["error"],
        &body["choices"][0]["error"],
        &body["message"],
        &body["detail"],
    ];
    let error = places.into_iter().find(|error| is_filled(error))?;
    let message = error["message"]
        .as_str()
        .or(error.as_str())
        .map_or_else(|| error.to_string(), str::to_owned);
    Some(ServerError {
        kind: kind_of(error, &message),
        status: error["code"].as_u64(),
        message,
    })
}

/// With the one `function_call` of the API's older form.
fn tool_calls(message: &Value) -> Vec<ToolCall> {
    let read =
        |id: &Value, function: &Value| tool_call(id, &function["name"], &function["arguments"]);
    match message["tool_calls"].as_array() {
        Some(calls) if !calls.is_empty() => calls
            .iter()
            .filter_map(|call| read(&call["id"], &call["function"]))
            .collect(),
        _ => Vec::from_iter(read(&Value::Null, &message["function_call"])),
    }
}

fn is_filled(error: &Value) -> bool {
    match error {
        Value::String(text) => !text.is_empty(),
        Value::Object(fields) => !fields.is_empty(),
        Value::Array(items) => !items.is_empty(),
        Value::Null | Value::Bool(_) | Value::Number(_) => false,
    }
}

/// Parts of other types, such as Mistral's `thinking`, are left out.
fn text_of(content: &Value) -> Option<String> {
    let Value::Array(parts) = content else {
        return content.as_str().map(str::to_owned);
    };
    let is_text = |part: &&Value| part["type"].as_str().is_none_or(|kind| kind == "text");
    let texts: Vec<&str> = parts
        .iter()
        .filter(is_text)
        .filter_map(|part| part["text"].as_str().or(part.as_str()))
        .collect();
    (!texts.is_empty()).then(|| texts.concat())
}

fn ending_of(choice: &Value) -> ReplyEnding {
    if is_filled(&choice["message"]["refusal"]) {
        return ReplyEnding::Refused;
    }
    let reason = choice["finish_reason"]
        .as_str()
        .unwrap_or_default()
        .to_lowercase();
    // Gemini adds its own reason after a colon.
    match reason.split(':').next().unwrap_or_default() {
        "content_filter" | "refusal" | "safety" | "sensitive" | "recitation" => {
            ReplyEnding::Refused
        }
        "length" | "max_tokens" | "model_length" | "model_context_window_exceeded" => {
            ReplyEnding::CutOff
        }
        "repetition" => ReplyEnding::Repetition,
        "error"
        | "abort"
        | "aborted"
        | "cancelled"
        | "timeout"
        | "network_error"
        | "insufficient_system_resource" => {
            ReplyEnding::ProviderFault(format!("finish_reason: {reason}"))
        }
        _ => ReplyEnding::Finished,
    }
}

/// OpenAI counts reasoning among the completion's tokens. xAI and Gemini leave it out there, and
/// bill it all the same.
fn output_tokens(usage: &Value) -> Option<u64> {
    let completion = token_count(&usage["completion_tokens"]);
    let total = token_count(&usage["total_tokens"]);
    let beyond_prompt = total
        .zip(token_count(&usage["prompt_tokens"]))
        .and_then(|(total, prompt)| total.checked_sub(prompt));
    let reasoning = token_count(&usage["completion_tokens_details"]["reasoning_tokens"]);
    let with_reasoning = match completion.zip(reasoning) {
        Some((completion, reasoning)) if reasoning > completion => {
            token_count(&(completion + reasoning).into())
        }
        _ => completion,
    };
    with_reasoning.max(beyond_prompt)
}

/// No two servers share their codes, so this goes by their words too.
fn kind_of(error: &Value, message: &str) -> ErrorKind {
    let labels = ["code", "type", "param"].map(|key| error[key].as_str().unwrap_or_default());
    let said = format!("{} {message}", labels.join(" ")).to_lowercase();
    let says = |signs: &[&str]| signs.iter().any(|sign| said.contains(sign));
    if says(&[
        "insufficient_quota",
        "credit balance",
        "billing_hard_limit",
        "api usage limits",
    ]) {
        return ErrorKind::NoCredit;
    }
    if says(&["moderation", "flagged", "content_filter", "content_policy"])
        || is_filled(&error["metadata"]["flagged_input"])
    {
        return ErrorKind::Moderation;
    }
    if says(&[
        "response_format",
        "json_schema",
        "text.format",
        "output_config.format",
        "output_format",
    ]) {
        return ErrorKind::FormatRefused;
    }
    // A prompt that is too long is also refused in words about `max_tokens`, but never in these.
    if !says(&[
        "unsupported",
        "not support",
        "deprecated",
        "unrecognized",
        "unknown",
        "not permitted",
        "no field",
    ]) {
        return ErrorKind::Other;
    }
    let fields = [
        ("max_tokens", "max_tokens_field"),
        ("max_completion_tokens", "max_tokens_field"),
        ("temperature", "temperature"),
        ("seed", "seed"),
    ];
    let named = fields.into_iter().find(|(field, _)| said.contains(field));
    named.map_or(ErrorKind::Other, |(_, setting)| {
        ErrorKind::SettingRefused(setting)
    })
}
