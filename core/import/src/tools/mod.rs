//! Other tools' results. Each is recognised by its content, and becomes tables whose columns have
//! known roles.

mod batch;
mod inspect;
mod label_studio;
mod lm_eval;
mod log;
mod pairing;
mod promptfoo;

use std::collections::BTreeMap;

use sealbook_ledger::{Hash, Result, bad_input};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

use self::log::Log;
pub(super) use self::pairing::into_tables;
use crate::formats::archive::Archive;
use crate::formats::documents::{JsonDocument, documents};
use crate::names::roles::{ImportPurpose, plain_words};
use crate::table::{Origin, Source, Table, Tool, check_row_count, place};

/// Every format of another tool. The first that recognises a file reads it.
const FORMATS: &[ToolFormat] = &[
    inspect::LOG,
    lm_eval::SAMPLES,
    lm_eval::TOTALS,
    promptfoo::RESULTS,
    promptfoo::ROWS,
    batch::OUTPUT,
    batch::REQUESTS,
    label_studio::EXPORT,
];

/// What a reader finds in a file.
pub(super) enum FileContent {
    Table(Table),
    Log(Log),
    /// lm-evaluation-harness keeps these apart from its samples.
    Totals(lm_eval::Totals),
}

/// One kind of JSON file that another tool writes.
pub(super) struct ToolFormat {
    tool: Tool,
    recognises: fn(&FirstRecord) -> bool,
    /// Reads the decoded text of the file.
    pub read: fn(&str, &Source, ImportPurpose) -> Result<Vec<FileContent>>,
}

/// The first object of a file, by whose keys a format is told.
struct FirstRecord<'a> {
    document: JsonDocument<'a>,
    keys: BTreeMap<String, IgnoredAny>,
}

impl FirstRecord<'_> {
    fn has(&self, keys: &[&str]) -> bool {
        keys.iter().all(|key| self.keys.contains_key(*key))
    }

    fn has_object(&self, key: &str) -> bool {
        self.document
            .read::<Value>()
            .is_ok_and(|record| record[key].is_object())
    }
}

/// The format of a text, if another tool wrote it.
pub(super) fn recognise(text: &str) -> Option<&'static ToolFormat> {
    let text = text.trim_start();
    let inside = text.strip_prefix('[').unwrap_or(text).trim_start();
    if !inside.starts_with('{') {
        return None;
    }
    let document = documents(inside).next()?;
    let keys = document.read().ok()?;
    let first = FirstRecord { document, keys };
    FORMATS.iter().find(|format| (format.recognises)(&first))
}

/// Whether a file holds ratings that were not made from a run's packets.
pub fn is_outside_ratings(file: &Source) -> bool {
    let Ok(text) = file.text(None) else {
        return false;
    };
    recognise(&text).is_some_and(|format| format.tool == label_studio::TOOL)
}

/// Stands for what a case asks, whatever its letter case and spacing.
fn content_hash(text: &str) -> Hash {
    Hash::of(plain_words(text))
}

pub(super) fn read_archive(archive: Archive) -> Result<FileContent> {
    inspect::read_archive(archive).map(FileContent::Log)
}

/// A file that is one JSON value.
fn whole<T: DeserializeOwned>(text: &str) -> Result<T> {
    let mut all = documents(text);
    let read = all.next().ok_or_else(|| bad_input!("file-empty"))?.read()?;
    all.next().map_or(Ok(read), |next| {
        Err(bad_input!("log-has-more", line = next.line))
    })
}

/// Each record of JSON Lines or of one list, with its line or position.
pub fn each_record<T: DeserializeOwned>(
    text: &str,
    file: &str,
    mut take: impl FnMut(T, usize) -> Result<()>,
) -> Result<()> {
    let mut count = 0;
    let mut take = |record, number| {
        count += 1;
        check_row_count(count, file)?;
        take(record, number).map_err(|problem| problem.at(&place(file, number)))
    };
    if text.trim_start().starts_with('[') {
        let records: Vec<T> = whole(text).map_err(|problem| problem.at(file))?;
        for (record, number) in records.into_iter().zip(1..) {
            take(record, number)?;
        }
        return Ok(());
    }
    for document in documents(text) {
        let record = document.read().map_err(|problem| problem.at(file))?;
        take(record, document.line)?;
    }
    Ok(())
}

/// A value as a table's cell. `1.0` and `1` are one id.
fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Number(number) if number.is_f64() => number.as_f64().unwrap_or_default().to_string(),
        other => other.to_string(),
    }
}

/// The text of a chat message's content, which is a string or a list of parts. Reasoning and images
/// are not text.
fn content_text(content: &Value) -> Option<String> {
    let Value::Array(parts) = content else {
        return content.as_str().map(str::to_owned);
    };
    let texts: Vec<&str> = parts
        .iter()
        .filter_map(|part| part["text"].as_str().or(part.as_str()))
        .collect();
    (!texts.is_empty()).then(|| texts.join("\n"))
}

/// What the user says in a prompt, which is a string or a list of messages.
fn user_text(prompt: &Value) -> Option<String> {
    let Value::Array(messages) = prompt else {
        return content_text(prompt);
    };
    let said = messages.iter().filter(|message| message["role"] == "user");
    let texts: Vec<String> = said
        .filter_map(|message| content_text(&message["content"]))
        .collect();
    (!texts.is_empty()).then(|| texts.join("\n\n"))
}

/// For a field that a tool leaves out or sets to null.
fn or_default<'de, D: serde::Deserializer<'de>, T: Deserialize<'de> + Default>(
    reader: D,
) -> std::result::Result<T, D::Error> {
    Option::deserialize(reader).map(Option::unwrap_or_default)
}
