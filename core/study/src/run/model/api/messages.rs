//! Anthropic's Messages API.

use sealbook_import::replies::{ModelReply, messages};
use sealbook_ledger::{Result, refused};
use sealbook_messages::excerpt;
use serde_json::{Map, Value, json};

use super::messages_schema::enforceable;
use super::{HttpHeader, ModelApi, Prompt, key_header, set_format};
use crate::run::model::sent::{SentCall, SentMessage, SentPiece};
use crate::run::model::{Caller, address};

/// Later versions take no temperature.
const VERSION: &str = "2023-06-01";

pub(super) struct MessagesApi;

impl ModelApi for MessagesApi {
    fn path(&self) -> &'static str {
        "/messages"
    }

    fn url(&self, endpoint: &str, _model: &str) -> String {
        // Anthropic's own clients are given the address without its `/v1`.
        let path = address::path(endpoint);
        if path.ends_with("/v1") || path.ends_with(self.path()) {
            address::with_path(endpoint, self.path())
        } else {
            address::with_path(endpoint, "/v1/messages")
        }
    }

    fn headers(&self, _endpoint: &str, key: Option<&str>) -> Vec<HttpHeader> {
        let mut headers = vec![("anthropic-version", VERSION.to_owned())];
        headers.extend(key.map(|key| key_header(Some("x-api-key"), key)));
        headers
    }

    fn check_takes(&self, message: &SentMessage) -> Result<()> {
        if message.media().any(|media| media.format.is_audio()) {
            return Err(refused!("api-lacks-audio"));
        }
        if let SentMessage::Assistant { calls, .. } = message
            && let Some(call) = calls.iter().find(|call| arguments(call).is_none())
        {
            return Err(refused!(
                "api-needs-arguments",
                tool = excerpt(&call.name, 64)
            ));
        }
        Ok(())
    }

    fn request_body(&self, caller: &Caller, prompt: &Prompt) -> Value {
        let mut body = Map::new();
        body.insert("model".to_owned(), caller.model.as_str().into());
        let mut turns = prompt.messages.as_slice();
        if let [SentMessage::System(text), rest @ ..] = turns {
            body.insert("system".to_owned(), text.as_str().into());
            turns = rest;
        }
        let messages = turns.chunk_by(are_one_turn).map(message);
        body.insert("messages".to_owned(), messages.collect());
        if !prompt.tools.is_empty() {
            let tools = prompt.tools.iter().map(|tool| tool.fields("input_schema"));
            body.insert("tools".to_owned(), tools.collect());
        }
        body.insert("max_tokens".to_owned(), caller.output_budget().into());
        if let Some(temperature) = caller.temperature {
            body.insert("temperature".to_owned(), temperature.into());
        }
        body.extend(caller.extra_fields());
        if let Some(format) = &prompt.format {
            let schema = enforceable(format.schema.clone());
            let format = json!({"type": "json_schema", "schema": schema});
            set_format(&mut body, "output_config", format);
        }
        body.into()
    }

    fn reserved_fields(&self) -> &'static [&'static str] {
        &[
            "model",
            "system",
            "messages",
            "temperature",
            "max_tokens",
            "stream",
        ]
    }

    fn read_reply(&self, _: &Caller, body: &Value) -> Option<ModelReply> {
        messages::read_reply(body)
    }
}

/// The results of a turn's calls must all be in the one message that follows it.
fn are_one_turn(earlier: &SentMessage, later: &SentMessage) -> bool {
    matches!(earlier, SentMessage::ToolResult { .. })
        && matches!(later, SentMessage::ToolResult { .. } | SentMessage::User(_))
}

fn message(turn: &[SentMessage]) -> Value {
    let role = match turn.first() {
        Some(SentMessage::System(_)) => "system",
        Some(SentMessage::Assistant { .. }) => "assistant",
        _ => "user",
    };
    let content: Value = match turn {
        [SentMessage::System(text)] => text.as_str().into(),
        [SentMessage::Assistant { text, calls }] if calls.is_empty() => text.as_str().into(),
        [asked @ SentMessage::User(_)] => content(asked),
        _ => turn.iter().flat_map(blocks).collect(),
    };
    json!({"role": role, "content": content})
}

fn content(sent: &SentMessage) -> Value {
    if sent.is_one_text() {
        return sent.text().into();
    }
    sent.pieces().iter().map(block).collect()
}

fn blocks(sent: &SentMessage) -> Vec<Value> {
    match sent {
        SentMessage::System(text) => vec![text_block(text)],
        SentMessage::User(pieces) => pieces.iter().map(block).collect(),
        SentMessage::Assistant { text, calls } => {
            let mut blocks = Vec::from_iter((!text.is_empty()).then(|| text_block(text)));
            for call in calls {
                let input = arguments(call);
                blocks.push(
                    json!({"type": "tool_use", "id": call.id, "name": call.name, "input": input}),
                );
            }
            blocks
        }
        SentMessage::ToolResult {
            call_id, is_error, ..
        } => vec![json!({
            "type": "tool_result",
            "tool_use_id": call_id,
            "content": content(sent),
            "is_error": is_error,
        })],
    }
}

fn block(piece: &SentPiece) -> Value {
    match piece {
        SentPiece::Text(text) => text_block(text),
        SentPiece::Media(media) => json!({
            "type": "image",
            "source": {"type": "base64", "media_type": media.format.mime(), "data": media},
        }),
    }
}

fn text_block(text: &str) -> Value {
    json!({"type": "text", "text": text})
}

/// `None` unless they are a JSON object.
fn arguments(call: &SentCall) -> Option<Map<String, Value>> {
    serde_json::from_str(&call.arguments).ok()
}
