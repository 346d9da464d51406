//! Rows that a tool may export in several ways: as a JSON list, as JSON Lines, inside the reply of
//! its API, or as CSV.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_ledger::Result;
use serde::de::{DeserializeOwned, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use super::{each_record, whole};
use crate::formats::delimited;
use crate::formats::documents::{JsonDocument, documents};
use crate::names::roles::key;
use crate::python_literal;
use crate::table::{Row, place};

pub(super) type Keys = BTreeMap<String, IgnoredAny>;

/// The keys of [`ApiReply`].
const REPLY_KEYS: [&str; 3] = ["data", "events", "datasetRunItems"];

#[derive(Deserialize)]
struct ApiReply<Rows> {
    #[serde(alias = "events", alias = "datasetRunItems")]
    data: Rows,
}

/// The keys of a list's first item. The other items are passed over, and take no memory.
#[derive(Default)]
struct FirstKeys(Option<Keys>);

impl<'de> Deserialize<'de> for FirstKeys {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> std::result::Result<Self, D::Error> {
        reader.deserialize_seq(Self::default())
    }
}

impl<'de> Visitor<'de> for FirstKeys {
    type Value = Self;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a list of objects")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> std::result::Result<Self, A::Error> {
        let first = items.next_element()?;
        IgnoredAny.visit_seq(items)?;
        Ok(Self(first))
    }
}

/// The first JSON object of a text, alone or at the start of a list.
pub(super) fn first_object(text: &str) -> Option<(JsonDocument<'_>, Keys)> {
    let text = text.trim_start();
    let inside = text.strip_prefix('[').unwrap_or(text).trim_start();
    if !inside.starts_with('{') {
        return None;
    }
    let document = documents(inside).next()?;
    let keys = document.read().ok()?;
    Some((document, keys))
}

/// The first two records of a text that is read as CSV.
pub(super) fn first_lines(text: &str) -> Vec<csv::StringRecord> {
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    reader.into_records().take(2).flatten().collect()
}

/// The names of a row's fields, as [`key`] spells them. `scores.accuracy` is a part of `scores`.
pub(super) fn field_names<'a>(names: impl Iterator<Item = &'a str>) -> BTreeSet<String> {
    names
        .map(|name| key(name.split_once('.').map_or(name, |(outer, _)| outer)))
        .collect()
}

/// The keys of the first row in an API's reply. `None` for any other text.
pub(super) fn keys_in_reply(text: &str, document: &JsonDocument, keys: &Keys) -> Option<Keys> {
    let could_be_reply = text.trim_start().starts_with('{')
        && REPLY_KEYS.iter().any(|name| keys.contains_key(*name));
    if !could_be_reply || documents(text).nth(1).is_some() {
        return None;
    }
    let reply: ApiReply<FirstKeys> = document.read().ok()?;
    reply.data.0
}

/// Each row with its number. The cells of a CSV file are all strings.
pub(super) fn read_rows<T: DeserializeOwned>(text: &str, file: &str) -> Result<Vec<(usize, T)>> {
    let mut rows = Vec::new();
    let Some((document, keys)) = first_object(text) else {
        let parsed = delimited::parse(text, file)?;
        for row in parsed.rows {
            let fields = sealbook_ledger::json::typed(as_object(&parsed.columns, &row))
                .map_err(|problem| problem.at(&place(file, row.number)))?;
            rows.push((row.number, fields));
        }
        return Ok(rows);
    };
    if keys_in_reply(text, &document, &keys).is_some() {
        let reply: ApiReply<Vec<T>> = whole(text).map_err(|problem| problem.at(file))?;
        return Ok((1..).zip(reply.data).collect());
    }
    each_record(text, file, |row, number| {
        rows.push((number, row));
        Ok(())
    })?;
    Ok(rows)
}

/// A column such as `scores.accuracy` is there under that name, and as a part of `scores`.
fn as_object(columns: &[String], row: &Row) -> Value {
    let mut fields = Map::new();
    for (column, name) in columns.iter().enumerate() {
        let text = row.cell(column);
        if text.is_empty() {
            continue;
        }
        if let Some((outer, inner)) = name.split_once('.')
            && let Value::Object(parts) = fields.entry(outer).or_insert(Map::new().into())
        {
            parts.insert(inner.to_owned(), text.into());
        }
        fields.insert(name.clone(), text.into());
    }
    fields.into()
}

/// A list or an object, even if it was saved as text: as JSON, or as Python prints it.
pub(super) fn unpacked(value: &Value) -> Value {
    let packed = value.as_str().filter(|text| text.starts_with(['{', '[']));
    let Some(text) = packed else {
        return value.clone();
    };
    whole(text)
        .ok()
        .or_else(|| python_literal::parse(text))
        .unwrap_or_else(|| value.clone())
}

/// A finite number, even if it was saved as text. True is 1.
pub(super) fn number(value: &Value) -> Option<f64> {
    let number = match value {
        Value::Bool(is_true) => Some(f64::from(u8::from(*is_true))),
        Value::String(text) => text.trim().parse().ok(),
        other => other.as_f64(),
    };
    number.filter(|number: &f64| number.is_finite())
}

/// Rows by a name that each has, in the order in which the names first occur.
pub(super) fn grouped<T>(rows: Vec<T>, name_of: impl Fn(&T) -> String) -> Vec<(String, Vec<T>)> {
    let mut positions = BTreeMap::new();
    let mut groups: Vec<(String, Vec<T>)> = Vec::new();
    for row in rows {
        let name = name_of(&row);
        let position = *positions.entry(name.clone()).or_insert(groups.len());
        if position == groups.len() {
            groups.push((name, Vec::new()));
        }
        groups[position].1.push(row);
    }
    groups
}
