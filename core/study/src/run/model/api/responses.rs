//! OpenAI's Responses API.

use sealbook_import::replies::{ModelReply, ReplyEnding, responses};
use sealbook_ledger::Result;
use serde_json::{Map, Value, json};

use super::{HttpHeader, ModelApi, Prompt, ReplyFormat, azure, set_format};
use crate::run::model::sent::{SentMessage, SentPiece};
use crate::run::model::tools::ToolDefinition;
use crate::run::model::{Caller, address};

pub(super) struct ResponsesApi;

impl ModelApi for ResponsesApi {
    fn path(&self) -> &'static str {
        "/responses"
    }

    fn url(&self, endpoint: &str, _model: &str) -> String {
        address::with_path(&azure::responses_endpoint(endpoint), self.path())
    }

    fn headers(&self, endpoint: &str, key: Option<&str>) -> Vec<HttpHeader> {
        azure::openai_headers(endpoint, key)
    }

    fn check_takes(&self, _: &SentMessage) -> Result<()> {
        Ok(())
    }

    fn request_body(&self, caller: &Caller, prompt: &Prompt) -> Value {
        let input = prompt.messages.iter().flat_map(items);
        let mut body = Map::new();
        body.insert("model".to_owned(), caller.model.as_str().into());
        body.insert("input".to_owned(), input.collect());
        if !prompt.tools.is_empty() {
            body.insert("tools".to_owned(), prompt.tools.iter().map(tool).collect());
        }
        body.insert(
            "max_output_tokens".to_owned(),
            caller.output_budget().into(),
        );
        if let Some(temperature) = caller.temperature {
            body.insert("temperature".to_owned(), temperature.into());
        }
        // The service would otherwise keep every case and reply.
        body.insert("store".to_owned(), false.into());
        body.extend(caller.extra_fields());
        if let Some(ReplyFormat { schema, is_strict }) = &prompt.format {
            let format = json!({
                "type": "json_schema",
                "name": "reply",
                "strict": is_strict,
                "schema": schema,
            });
            set_format(&mut body, "text", format);
        }
        body.into()
    }

    fn reserved_fields(&self) -> &'static [&'static str] {
        &[
            "model",
            "input",
            "instructions",
            "temperature",
            "max_output_tokens",
            "max_tokens",
            "stream",
            "background",
            "previous_response_id",
            "conversation",
        ]
    }

    fn read_reply(&self, caller: &Caller, body: &Value) -> Option<ModelReply> {
        let mut reply = responses::read_reply(body)?;
        // llama.cpp calls every reply completed, and lacks the field that would say otherwise.
        let cannot_say = body.get("incomplete_details").is_none();
        let is_spent = reply.output_tokens >= Some(caller.output_budget().into());
        if cannot_say && is_spent && reply.ending == ReplyEnding::Finished {
            reply.ending = ReplyEnding::CutOff;
        }
        Some(reply)
    }
}

fn items(sent: &SentMessage) -> Vec<Value> {
    let message = |role: &str| json!({"type": "message", "role": role, "content": content(sent)});
    match sent {
        SentMessage::System(_) => vec![message("system")],
        SentMessage::User(_) => vec![message("user")],
        SentMessage::Assistant { text, calls } => {
            let mut items = Vec::from_iter((!text.is_empty()).then(|| message("assistant")));
            for call in calls {
                items.push(json!({
                    "type": "function_call",
                    "call_id": call.id,
                    "name": call.name,
                    "arguments": call.arguments,
                }));
            }
            items
        }
        SentMessage::ToolResult { call_id, .. } => {
            let output = content(sent);
            vec![json!({"type": "function_call_output", "call_id": call_id, "output": output})]
        }
    }
}

fn content(sent: &SentMessage) -> Value {
    if sent.is_one_text() {
        return sent.text().into();
    }
    sent.pieces().iter().map(part).collect()
}

fn part(piece: &SentPiece) -> Value {
    match piece {
        SentPiece::Text(text) => json!({"type": "input_text", "text": text}),
        SentPiece::Media(media) if media.format.is_image() => {
            json!({"type": "input_image", "image_url": media, "detail": "auto"})
        }
        SentPiece::Media(media) => json!({"type": "input_audio", "audio_url": media}),
    }
}

fn tool(definition: &ToolDefinition) -> Value {
    let mut tool = definition.fields("parameters");
    tool["type"] = "function".into();
    // Left out, it would be strict here and in no other API.
    tool["strict"] = definition.is_strict.into();
    tool
}
