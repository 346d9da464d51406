//! OpenAI's Chat Completions, with the habits of the servers that imitate it.

use sealbook_import::replies::{ModelReply, chat_completions};
use sealbook_ledger::{Result, refused};
use sealbook_messages::code;
use serde_json::{Map, Value, json};

use super::{HttpHeader, ModelApi, Prompt, ReplyFormat, azure};
use crate::run::model::sent::{SentCall, SentMessage, SentPiece};
use crate::run::model::{Caller, address};

pub(super) struct ChatCompletions;

impl ModelApi for ChatCompletions {
    fn path(&self) -> &'static str {
        "/chat/completions"
    }

    fn url(&self, endpoint: &str, model: &str) -> String {
        address::with_path(&azure::chat_endpoint(endpoint, model), self.path())
    }

    fn headers(&self, endpoint: &str, key: Option<&str>) -> Vec<HttpHeader> {
        azure::openai_headers(endpoint, key)
    }

    fn check_takes(&self, message: &SentMessage) -> Result<()> {
        let is_result = matches!(message, SentMessage::ToolResult { .. });
        if is_result && message.media().next().is_some() {
            return Err(refused!("api-lacks-tool-media"));
        }
        Ok(())
    }

    fn request_body(&self, caller: &Caller, prompt: &Prompt) -> Value {
        let messages = prompt.messages.iter().map(message);
        let mut body = Map::new();
        body.insert("model".to_owned(), caller.model.as_str().into());
        body.insert("messages".to_owned(), messages.collect());
        if !prompt.tools.is_empty() {
            let tools = prompt
                .tools
                .iter()
                .map(|tool| json!({"type": "function", "function": tool.fields("parameters")}));
            body.insert("tools".to_owned(), tools.collect());
        }
        body.insert(
            code(&caller.max_tokens_field),
            caller.output_budget().into(),
        );
        if let Some(temperature) = caller.temperature {
            body.insert("temperature".to_owned(), temperature.into());
        }
        if let Some(seed) = prompt.seed {
            body.insert("seed".to_owned(), seed.into());
        }
        if let Some(ReplyFormat { schema, is_strict }) = &prompt.format {
            let named = json!({"name": "reply", "strict": is_strict, "schema": schema});
            body.insert(
                "response_format".to_owned(),
                json!({"type": "json_schema", "json_schema": named}),
            );
        }
        body.extend(caller.extra_fields());
        body.into()
    }

    fn reserved_fields(&self) -> &'static [&'static str] {
        &[
            "model",
            "messages",
            "temperature",
            "seed",
            "max_tokens",
            "max_completion_tokens",
            "response_format",
            "n",
            "stream",
            "best_of",
        ]
    }

    fn read_reply(&self, _: &Caller, body: &Value) -> Option<ModelReply> {
        chat_completions::read_reply(body)
    }
}

fn message(sent: &SentMessage) -> Value {
    match sent {
        SentMessage::System(text) => json!({"role": "system", "content": text}),
        SentMessage::User(_) if sent.is_one_text() => {
            json!({"role": "user", "content": sent.text()})
        }
        SentMessage::User(pieces) => {
            json!({"role": "user", "content": Value::from_iter(pieces.iter().map(part))})
        }
        SentMessage::Assistant { text, calls } if calls.is_empty() => {
            json!({"role": "assistant", "content": text})
        }
        SentMessage::Assistant { text, calls } => json!({
            "role": "assistant",
            "content": (!text.is_empty()).then_some(text),
            "tool_calls": Value::from_iter(calls.iter().map(tool_call)),
        }),
        SentMessage::ToolResult { call_id, .. } => {
            json!({"role": "tool", "tool_call_id": call_id, "content": sent.text()})
        }
    }
}

fn part(piece: &SentPiece) -> Value {
    match piece {
        SentPiece::Text(text) => json!({"type": "text", "text": text}),
        SentPiece::Media(media) if media.format.is_image() => {
            json!({"type": "image_url", "image_url": {"url": media}})
        }
        SentPiece::Media(media) => json!({
            "type": "input_audio",
            "input_audio": {"data": media, "format": media.format.name()},
        }),
    }
}

fn tool_call(call: &SentCall) -> Value {
    json!({
        "id": call.id,
        "type": "function",
        "function": {"name": call.name, "arguments": call.arguments},
    })
}
