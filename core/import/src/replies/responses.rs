//! The replies of OpenAI's Responses API. They come in users' Batch files; Sealbook does not call
//! it.

use serde_json::Value;

use super::{ModelReply, ReplyEnding, token_count};

/// Reads a response's body. `None` if the body is no such reply.
pub fn read_reply(body: &Value) -> Option<ModelReply> {
    let items = body["output"].as_array()?;
    let parts = |of_reasoning: bool| {
        let chosen = items
            .iter()
            .filter(move |item| (item["type"] == "reasoning") == of_reasoning);
        chosen
            .filter_map(|item| item["content"].as_array())
            .flatten()
    };
    let text = |of_reasoning: bool| {
        let texts: Vec<&str> = parts(of_reasoning)
            .filter_map(|part| part["text"].as_str())
            .collect();
        (!texts.is_empty()).then(|| texts.join("\n"))
    };
    let is_refused = parts(false).any(|part| part["type"] == "refusal")
        || body["incomplete_details"]["reason"] == "content_filter";
    let ending = match body["status"].as_str() {
        _ if is_refused => ReplyEnding::Refused,
        None | Some("completed") => ReplyEnding::Finished,
        Some("incomplete") => ReplyEnding::CutOff,
        Some(status) => ReplyEnding::ProviderFault(
            body["error"]["message"]
                .as_str()
                .unwrap_or(status)
                .to_owned(),
        ),
    };
    Some(ModelReply {
        content: text(false),
        reasoning: text(true),
        ending,
        model: body["model"].as_str().map(str::to_owned),
        input_tokens: token_count(&body["usage"]["input_tokens"]),
        output_tokens: token_count(&body["usage"]["output_tokens"]),
    })
}
