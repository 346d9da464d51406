//! OpenAI's Chat Completions, with the habits of the servers that imitate it.

use sealbook_import::replies::{ModelReply, ServerError, chat_completions};
use sealbook_messages::code;
use serde_json::{Map, Value, json};

use super::{HttpHeader, ModelApi, Prompt, ReplyFormat};
use crate::run::model::{Caller, address};

pub(super) struct ChatCompletions;

impl ModelApi for ChatCompletions {
    fn serves(&self, _endpoint: &str) -> bool {
        true
    }

    fn path(&self) -> &'static str {
        "/chat/completions"
    }

    fn key_headers(&self, endpoint: &str, key: &str) -> Vec<HttpHeader> {
        // Azure's versioned addresses take a key in a header of their own, and only a signed token
        // as a bearer.
        let is_signed_token = key.starts_with("eyJ");
        if address::has_api_version(endpoint) && !is_signed_token {
            return vec![("api-key", key.to_owned())];
        }
        vec![("Authorization", format!("Bearer {key}"))]
    }

    fn browser_headers(&self, endpoint: &str) -> Vec<HttpHeader> {
        if address::host(endpoint).eq_ignore_ascii_case("api.anthropic.com") {
            return vec![(
                "anthropic-dangerous-direct-browser-access",
                "true".to_owned(),
            )];
        }
        vec![]
    }

    fn request_body(&self, caller: &Caller, prompt: &Prompt) -> Value {
        let messages = prompt
            .messages
            .iter()
            .map(|(role, text)| json!({"role": role, "content": text}));
        let mut body = Map::new();
        body.insert("model".to_owned(), caller.model.as_str().into());
        body.insert("messages".to_owned(), messages.collect());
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

    fn prompt_fields(&self) -> &'static [&'static str] {
        &["messages"]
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

    fn read_reply(&self, body: &Value) -> Option<ModelReply> {
        chat_completions::read_reply(body)
    }

    fn read_error(&self, body: &Value) -> Option<ServerError> {
        chat_completions::read_error(body)
    }
}
