//! Telegram Desktop's `result.json`, of one chat or of a whole account.

use std::borrow::Cow;

use sealbook_ledger::{Result, json};
use sealbook_messages::tr;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::names::Accounts;
use super::{ChatFile, FURTHEST_OFFSET, Import, MINUTE, Room, normalised, stamps, stem};
use crate::chat::{ChatMessage, DateOrder, MessageKind};

#[derive(Default, Deserialize)]
#[serde(default)]
struct TelegramExport {
    name: Option<String>,
    messages: Vec<TelegramMessage>,
    chats: List,
    left_chats: List,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct List {
    list: Vec<TelegramExport>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct TelegramMessage {
    r#type: String,
    date: Text,
    date_unixtime: Text,
    #[serde(alias = "actor")]
    from: Option<String>,
    #[serde(alias = "actor_id")]
    from_id: Text,
    action: Text,
    members: Value,
    title: Text,
    text: Text,
    forwarded_from: Present,
    via_bot: Present,
    photo: Present,
    file: Present,
    media_type: Present,
    poll: Present,
    location_information: Present,
    contact_information: Present,
    game_title: Present,
    invoice_information: Present,
    giveaway_information: Present,
    paid_stars_amount: Present,
    self_destruct_period_seconds: Present,
    todo_list: Present,
}

/// A string, a number, or a list of strings and styled pieces.
#[derive(Default, Deserialize)]
#[serde(from = "Value")]
struct Text(String);

impl From<Value> for Text {
    fn from(value: Value) -> Self {
        Self(match value {
            Value::String(text) => text,
            Value::Number(number) => number.to_string(),
            Value::Array(pieces) => pieces
                .iter()
                .filter_map(|piece| piece.as_str().or(piece["text"].as_str()))
                .collect(),
            _ => String::new(),
        })
    }
}

/// True even for null, which is whom a message from a deleted account was forwarded from.
#[derive(Default, Deserialize)]
#[serde(from = "IgnoredAny")]
struct Present(bool);

impl From<IgnoredAny> for Present {
    fn from(_: IgnoredAny) -> Self {
        Self(true)
    }
}

/// Whether the text is such an export.
pub(super) fn read(source: &ChatFile, import: &mut Import) -> Result<bool> {
    let text = source.raw_text;
    let file = source.name;
    if !text.trim_start().starts_with('{') {
        return Ok(false);
    }
    let mut export: TelegramExport = match serde_json::from_str(&with_json_escapes(text)) {
        Ok(export) => export,
        Err(error) if text.contains("\"messages\"") && text.contains("\"from_id\"") => {
            return Err(json::syntax_problem(&error).at(file));
        }
        Err(_) => return Ok(false),
    };
    let mut chats: Vec<TelegramExport> = export
        .chats
        .list
        .drain(..)
        .chain(export.left_chats.list.drain(..))
        .collect();
    let is_telegram_entry = |entry: &TelegramMessage| {
        ["message", "service"].contains(&&*entry.r#type) && !entry.id().is_empty()
    };
    if chats.is_empty()
        && !export
            .messages
            .iter()
            .any(|entry| is_telegram_entry(entry) && !entry.date.0.is_empty())
    {
        return Ok(false);
    }
    chats.push(export);

    let mut accounts = Accounts::default();
    for entry in chats
        .iter()
        .flat_map(|chat| &chat.messages)
        .filter(|entry| entry.from.is_some())
    {
        accounts.name(entry.id(), entry.from.as_deref());
    }
    let mut rooms = Vec::new();
    let mut undated = 0;
    for TelegramExport { name, messages, .. } in chats {
        let mut room = Room::named(&name.unwrap_or_else(|| stem(file)));
        for entry in messages {
            match entry.into_message(&mut accounts, import) {
                Some(message) => room.messages.push(message),
                None => undated += 1,
            }
        }
        rooms.push(room);
    }
    import.add(file, "telegram", rooms)?;
    import.note_count(file, accounts.namesakes, |count| {
        tr!("chat-note-namesakes", count = count)
    });
    import.note_count(file, undated, |count| {
        tr!("chat-note-undated", count = count)
    });
    import.members.extend(accounts.names);
    Ok(true)
}

/// Telegram writes a control character as `\x1B`, where JSON has `\u001B`.
fn with_json_escapes(text: &str) -> Cow<'_, str> {
    if !text.contains("\\x") {
        return text.into();
    }
    let mut mended = String::with_capacity(text.len());
    let mut is_escaped = false;
    for letter in text.chars() {
        if is_escaped && letter == 'x' {
            mended.push_str("u00");
        } else {
            mended.push(letter);
        }
        is_escaped = letter == '\\' && !is_escaped;
    }
    mended.into()
}

impl TelegramMessage {
    fn id(&self) -> &str {
        if self.from_id.0.is_empty() {
            self.from.as_deref().unwrap_or_default()
        } else {
            &self.from_id.0
        }
    }

    /// `None` for an entry with no time, such as one that the exporting version did not support.
    fn into_message(self, accounts: &mut Accounts, import: &mut Import) -> Option<ChatMessage> {
        let local = stamps::whole(&self.date.0)?.millis(DateOrder::Ymd)?;
        let utc = self
            .date_unixtime
            .0
            .parse::<u32>()
            .ok()
            .map(|seconds| i64::from(seconds) * 1000);
        let zoned = utc.map(|utc| (utc, (local - utc + MINUTE / 2).div_euclid(MINUTE)));
        let at = match zoned.filter(|(_, offset)| offset.abs() <= FURTHEST_OFFSET.into()) {
            Some((utc, offset)) => import.on_clock(utc, offset as i32),
            None => local,
        };
        let speaker = accounts.name(self.id(), None).to_owned();
        if self.r#type == "service" {
            let members = self.members.as_array().into_iter().flatten();
            let members: Vec<&str> = members.filter_map(Value::as_str).collect();
            import
                .members
                .extend(members.iter().map(|name| super::tidy_name(name)));
            let parts = [
                &speaker,
                &self.action.0.replace('_', " "),
                &self.title.0,
                &members.join(", "),
                &self.text.0,
            ];
            let text = parts
                .into_iter()
                .filter(|part| !part.is_empty())
                .cloned()
                .collect::<Vec<_>>()
                .join(": ");
            return Some(ChatMessage {
                at,
                speaker,
                kind: MessageKind::System,
                text,
            });
        }
        let media = [
            self.photo,
            self.file,
            self.media_type,
            self.poll,
            self.location_information,
            self.contact_information,
            self.game_title,
            self.invoice_information,
            self.giveaway_information,
            self.paid_stars_amount,
            self.self_destruct_period_seconds,
            self.todo_list,
        ];
        // What is sent through a bot is the bot's text.
        let kind = if self.forwarded_from.0 || self.via_bot.0 {
            MessageKind::Forwarded
        } else if media.iter().any(|field| field.0) {
            MessageKind::Media
        } else {
            MessageKind::Text
        };
        Some(ChatMessage {
            at,
            speaker,
            kind,
            text: normalised(&self.text.0).into_owned(),
        })
    }
}
