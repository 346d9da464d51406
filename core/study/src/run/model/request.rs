//! The body of each request. Its hash is recorded and replayed, so it is part of the rules'
//! version.
//!
//! A request names its media by their references until it is sent, and is hashed in that form.

use sealbook_ledger::versions::RulesVersion;
use sealbook_ledger::{MediaFiles, Result, refused};
use sealbook_media::{Extent, Media, with_data_addresses};
use serde_json::{Map, Value};

use super::api::{Prompt, ReplyFormat};
use super::sent::SentMessage;
use super::settings_check::object;
use super::{Call, CallSubject, Caller, SchemaPlace, schema};
use crate::run::Run;

/// It is hashed with each request, and so is no message of the catalogue.
const SCHEMA_INSTRUCTION: &str =
    "Reply with JSON that fits this JSON Schema, and with nothing else:";

/// Told to every model that works towards a goal with nobody watching.
pub(crate) const CONDUCT: &str = "Claim only what a recorded result shows. Nobody is watching or \
    will answer, so do not ask questions and do not wait for anyone.";

/// Rules of thumb. Each service has its own, and scales a large image down.
const PIXELS_IN_TOKEN: u64 = 750;
const MOST_IMAGE_TOKENS: u64 = 5000;
const MILLISECONDS_IN_TOKEN: u64 = 30;

/// How much one call says to its model.
#[derive(Default)]
pub struct PromptSize {
    /// The text of each message.
    pub texts: Vec<String>,
    /// The bytes of the tools' definitions and calls.
    pub tool_bytes: usize,
    /// About what its images and audio take.
    pub media_tokens: u64,
}

impl Run {
    /// As the plan has it. The subject is one of [`Run::subjects`]. Null for a call that cannot be
    /// made.
    pub fn request(&self, subject: &CallSubject) -> Value {
        self.request_with(subject, false).unwrap_or_default()
    }

    /// As it was sent.
    pub(crate) fn request_of(&self, call: &Call) -> Value {
        self.request_with(&call.subject, call.schema_moved)
            .unwrap_or_default()
    }

    /// With the content of its media in place of their references.
    pub(super) fn request_to_send(
        &self,
        subject: &CallSubject,
        schema_moved: bool,
        files: &MediaFiles,
    ) -> Result<Value> {
        let name_case = |problem| self.of_case(subject.case(), problem);
        let mut body = self
            .request_with(subject, schema_moved)
            .map_err(name_case)?;
        if self.versions.rules >= RulesVersion::V2 {
            embed_media(&mut body, files).map_err(name_case)?;
        }
        Ok(body)
    }

    /// With `schema_moved`, the schema is in the prompt, wherever the plan has it.
    fn request_with(&self, subject: &CallSubject, schema_moved: bool) -> Result<Value> {
        let mut caller = self.caller_of(subject);
        if schema_moved {
            caller.schema_in = SchemaPlace::Prompt;
        }
        let prompt = self.prompt_of(subject, &caller)?;
        Ok(caller.request(prompt, subject.repeat(), self.versions.rules))
    }

    /// A judge's schema is Sealbook's own, so Sealbook may send it another way. An output's is part
    /// of what is tested.
    pub(crate) fn may_move_schema(&self, subject: &CallSubject) -> bool {
        self.versions.rules >= RulesVersion::V2 && !matches!(subject, CallSubject::Output(_))
    }

    /// Nothing for a call that cannot be made.
    pub fn prompt_size(&self, subject: &CallSubject) -> PromptSize {
        let mut size = PromptSize::default();
        let Ok(prompt) = self.prompt_of(subject, &self.caller_of(subject)) else {
            return size;
        };
        for tool in &prompt.tools {
            size.tool_bytes += tool.fields("parameters").to_string().len();
        }
        for message in &prompt.messages {
            size.texts.push(message.text());
            size.media_tokens += message.media().map(usual_tokens).sum::<u64>();
            if let SentMessage::Assistant { calls, .. } = message {
                let bytes = calls
                    .iter()
                    .map(|call| call.name.len() + call.arguments.len());
                size.tool_bytes += bytes.sum::<usize>();
            }
        }
        size
    }

    fn prompt_of(&self, subject: &CallSubject, caller: &Caller) -> Result<Prompt> {
        match subject {
            CallSubject::Output(cell) => {
                let case = self.case(&cell.case).expect("a case of the run");
                self.case_prompt(self.condition_of(cell), caller, case)
            }
            CallSubject::Verdict { metric, unit, .. } => {
                let prompt = Prompt::of(self.judge_messages(*metric, unit));
                caller.check_takes(&prompt)?;
                Ok(prompt)
            }
            CallSubject::Labels { cell, stage } => {
                let said = self.called_labeller().messages(self, cell, *stage);
                let messages = said.into_iter().map(|(role, text)| match role {
                    "system" => SentMessage::System(text),
                    _ => SentMessage::user_text(text),
                });
                Ok(Prompt::of(messages.collect()))
            }
        }
    }
}

impl Caller {
    pub(super) fn request(&self, mut prompt: Prompt, repeat: u32, rules: RulesVersion) -> Value {
        prompt.seed = self
            .seed
            .map(|seed| u64::from(seed) + u64::from(repeat) - 1);
        match (self.reply_schema(), self.schema_in) {
            (None, _) => {}
            (Some(schema), SchemaPlace::ResponseFormat) => {
                let is_strict = rules == RulesVersion::V1 || schema::suits_strict_mode(&schema);
                prompt.format = Some(ReplyFormat { schema, is_strict });
            }
            (Some(schema), SchemaPlace::Prompt) => {
                let instruction = format!("{SCHEMA_INSTRUCTION}\n{schema}");
                match prompt.messages.first_mut() {
                    Some(SentMessage::System(text)) => *text = format!("{text}\n\n{instruction}"),
                    _ => prompt.messages.insert(0, SentMessage::System(instruction)),
                }
            }
        }
        self.api().request_body(self, &prompt)
    }

    /// Refuses a prompt of which its request would lose something.
    pub(super) fn check_takes(&self, prompt: &Prompt) -> Result<()> {
        if !prompt.tools.is_empty() && self.extra_fields().contains_key("tools") {
            return Err(refused!("tools-in-extra"));
        }
        for message in &prompt.messages {
            self.api().check_takes(message)?;
        }
        Ok(())
    }

    pub(super) fn reply_schema(&self) -> Option<Value> {
        object("schema", &self.schema)
            .ok()
            .flatten()
            .map(Value::Object)
    }

    pub(super) fn extra_fields(&self) -> Map<String, Value> {
        object("extra", &self.extra)
            .ok()
            .flatten()
            .unwrap_or_default()
    }
}

/// Every API takes bare base64 under `data`, and a data address anywhere else.
fn embed_media(value: &mut Value, files: &MediaFiles) -> Result<()> {
    match value {
        Value::String(text) if Media::find_in(text).next().is_some() => {
            *text = with_data_addresses(text, files)?.into_owned();
        }
        Value::Array(items) => {
            for item in items {
                embed_media(item, files)?;
            }
        }
        Value::Object(fields) => {
            for (key, field) in fields {
                match field.as_str().and_then(Media::parse) {
                    Some(media) if key == "data" => *field = media.base64(files)?.into(),
                    _ => embed_media(field, files)?,
                }
            }
        }
        _ => {}
    }
    Ok(())
}

fn usual_tokens(media: &Media) -> u64 {
    match media.extent {
        Extent::Pixels { width, height } => {
            let pixels = u64::from(width) * u64::from(height);
            pixels.div_ceil(PIXELS_IN_TOKEN).min(MOST_IMAGE_TOKENS)
        }
        Extent::Milliseconds(length) => length.div_ceil(MILLISECONDS_IN_TOKEN),
    }
}
