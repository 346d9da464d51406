//! A JSON reader that refuses what `serde_json` would let through silently.

use std::fmt;

use sealbook_messages::tr;
use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use crate::{MediaFiles, Problem, Result, bad_input, limits};

/// Reads a document of Sealbook's own: a bundle, a blob, a packet or a return.
pub fn parse(bytes: &[u8]) -> Result<Value> {
    parse_with(bytes, Strict::DOCUMENT)
}

/// The same, with the document's `media` decoded as they are read, and taken out of it.
pub fn parse_with_media(bytes: &[u8]) -> Result<(Value, MediaFiles)> {
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    if text.trim_ascii_start().starts_with(b"{") {
        parse_with(bytes, MediaApart)
    } else {
        Ok((parse(bytes)?, MediaFiles::default()))
    }
}

fn parse_with<'de, S: DeserializeSeed<'de>>(bytes: &'de [u8], seed: S) -> Result<S::Value> {
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    if text.trim_ascii().is_empty() {
        return Err(bad_input!("file-empty"));
    }
    refuse_web_page(text)?;
    let mut reader = serde_json::Deserializer::from_slice(text);
    seed.deserialize(&mut reader)
        .and_then(|value| reader.end().map(|()| value))
        .map_err(|error| syntax_problem(&error))
}

/// Refuses an HTML page by name. A rater may well send back their packet in place of their answers.
pub fn refuse_web_page(bytes: &[u8]) -> Result<()> {
    const START: &[u8] = b"<!doctype html";
    let is_page = bytes
        .trim_ascii_start()
        .get(..START.len())
        .is_some_and(|start| start.eq_ignore_ascii_case(START));
    if is_page {
        Err(bad_input!("file-is-web-page"))
    } else {
        Ok(())
    }
}

/// Words a syntax error, telling a file that was cut off from one that is invalid.
pub fn syntax_problem(error: &serde_json::Error) -> Problem {
    if error.is_eof() {
        bad_input!("json-cut-off")
    } else {
        bad_input!("json-invalid", cause = error.to_string())
    }
}

/// Checks a document's `format` and `version` before its shape, so that a newer file is refused by
/// name.
pub fn expect_format(document: &Value, formats: &[&str], newest: u64) -> Result<()> {
    let found = document["format"].as_str().unwrap_or_default();
    if !formats.contains(&found) {
        return Err(bad_input!(
            "wrong-format",
            expected = formats[0],
            found = found
        ));
    }
    match document["version"].as_u64() {
        Some(version) if (1..=newest).contains(&version) => Ok(()),
        Some(version) if version > newest => Err(bad_input!(
            "newer-version",
            format = found,
            version = version.to_string(),
            known = newest
        )),
        _ => Err(bad_input!("version-malformed")),
    }
}

/// Converts a parsed value to `T`, or says how its shape differs.
pub fn typed<T: serde::de::DeserializeOwned>(value: Value) -> Result<T> {
    serde_json::from_value(value)
        .map_err(|error| bad_input!("json-shape", cause = error.to_string()))
}

/// A value from somebody else's file, in which an id may be any 64-bit integer.
pub struct Foreign(pub Value);

impl<'de> serde::Deserialize<'de> for Foreign {
    fn deserialize<D: serde::Deserializer<'de>>(reader: D) -> std::result::Result<Self, D::Error> {
        Strict {
            depth: 0,
            largest: u64::MAX,
        }
        .deserialize(reader)
        .map(Self)
    }
}

/// Builds a value, refusing duplicate keys, deep nesting and numbers beyond `largest`.
#[derive(Clone, Copy)]
struct Strict {
    depth: usize,
    largest: u64,
}

impl Strict {
    const DOCUMENT: Self = Self {
        depth: 0,
        largest: limits::SAFE_INTEGER,
    };

    fn nested<E: Error>(self) -> std::result::Result<Self, E> {
        if self.depth == limits::JSON_DEPTH {
            return Err(E::custom(tr!("json-too-deep", limit = limits::JSON_DEPTH)));
        }
        Ok(Self {
            depth: self.depth + 1,
            ..self
        })
    }
}

fn number<E: Error>(value: Value, is_safe: bool) -> std::result::Result<Value, E> {
    if is_safe {
        Ok(value)
    } else {
        Err(E::custom(tr!(
            "json-unsafe-number",
            number = value.to_string()
        )))
    }
}

impl<'de> DeserializeSeed<'de> for Strict {
    type Value = Value;

    fn deserialize<D: serde::Deserializer<'de>>(
        self,
        reader: D,
    ) -> std::result::Result<Value, D::Error> {
        reader.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Strict {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("JSON")
    }

    fn visit_unit<E>(self) -> std::result::Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> std::result::Result<Value, E> {
        Ok(value.into())
    }

    fn visit_str<E>(self, value: &str) -> std::result::Result<Value, E> {
        Ok(value.into())
    }

    fn visit_u64<E: Error>(self, value: u64) -> std::result::Result<Value, E> {
        number(value.into(), value <= self.largest)
    }

    fn visit_i64<E: Error>(self, value: i64) -> std::result::Result<Value, E> {
        number(value.into(), value.unsigned_abs() <= self.largest)
    }

    fn visit_f64<E: Error>(self, value: f64) -> std::result::Result<Value, E> {
        // `1.0` and `1` are one number in RFC 8785, so both must fit an integer field.
        let read = if value.fract() == 0.0 && value.abs() < 1e18 {
            (value as i64).into()
        } else {
            value.into()
        };
        number(read, value.abs() <= self.largest as f64)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> std::result::Result<Value, A::Error> {
        let inner = self.nested()?;
        let mut array = Vec::new();
        while let Some(item) = items.next_element_seed(inner)? {
            array.push(item);
        }
        Ok(array.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> std::result::Result<Value, A::Error> {
        let inner = self.nested()?;
        let mut object = Map::new();
        while let Some(key) = entries.next_key::<String>()? {
            if object.contains_key(&key) {
                return Err(A::Error::custom(tr!("json-duplicate-key", key = key)));
            }
            object.insert(key, entries.next_value_seed(inner)?);
        }
        Ok(object.into())
    }
}

/// Reads an object as [`Strict`] does, but for its `media`.
struct MediaApart;

impl<'de> DeserializeSeed<'de> for MediaApart {
    type Value = (Value, MediaFiles);

    fn deserialize<D: serde::Deserializer<'de>>(
        self,
        reader: D,
    ) -> std::result::Result<Self::Value, D::Error> {
        reader.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for MediaApart {
    type Value = (Value, MediaFiles);

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a JSON object")
    }

    fn visit_map<A: MapAccess<'de>>(
        self,
        mut entries: A,
    ) -> std::result::Result<Self::Value, A::Error> {
        let inner = Strict::DOCUMENT.nested()?;
        let mut object = Map::new();
        let mut media: Option<MediaFiles> = None;
        while let Some(key) = entries.next_key::<String>()? {
            let is_repeated = if key == "media" {
                media.replace(entries.next_value()?).is_some()
            } else {
                let value = entries.next_value_seed(inner)?;
                object.insert(key.clone(), value).is_some()
            };
            if is_repeated {
                return Err(A::Error::custom(tr!("json-duplicate-key", key = key)));
            }
        }
        Ok((object.into(), media.unwrap_or_default()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(text: &str) -> String {
        parse(text.as_bytes()).unwrap_err().message
    }

    #[test]
    fn refuses_what_other_readers_would_read_differently() {
        assert!(refusal(r#"{"a":{"b":1,"b":2}}"#).contains("“b” appears twice"));
        assert!(refusal("[9007199254740993]").contains("2^53"));
        assert!(refusal("[-1e300]").contains("2^53"));
        assert!(refusal("[NaN]").contains("not valid JSON"));
        assert!(refusal("{} {}").contains("not valid JSON"));
        assert!(refusal(r#"{"a":[1,"#).contains("cut off"));
        assert!(parse(b"[9007199254740992]").is_ok());
    }

    #[test]
    fn nesting_stops_at_the_limit() {
        let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
        assert!(parse(nested(100).as_bytes()).is_ok());
        assert!(refusal(&nested(101)).contains("100"));
    }
}
