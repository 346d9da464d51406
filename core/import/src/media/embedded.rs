//! Images and clips inside a text: data addresses, and the parts of messages.

use std::borrow::Cow;

use base64::Engine;
use base64::engine::general_purpose::{STANDARD_PAD_INDIFFERENT, URL_SAFE_PAD_INDIFFERENT};
use sealbook_ledger::json::Foreign;
use sealbook_ledger::{MediaFiles, Result, bad_input};
use sealbook_media::Media;
use serde_json::Value;

use super::paths::is_path_like;
use crate::python_literal;

const ADDRESS_START: &str = "data:";
const BASE64_MARK: &str = ";base64,";
/// More than any media type with its parameters takes.
const LONGEST_TYPE: usize = 200;
/// What OpenAI, Anthropic, Inspect AI and MCP call a part that holds an image or a clip.
const PART_TYPES: [&str; 5] = ["image", "audio", "image_url", "input_image", "input_audio"];
/// Where in such a part its address or its path can be.
const SOURCE_KEYS: [&str; 5] = ["image", "audio", "image_url", "url", "path"];
/// Where it can have bare base64.
const BASE64_KEYS: [&str; 2] = ["data", "base64"];

/// Stores what a path or an address in a message names. `None` leaves it as it is.
pub(crate) type PathReader<'a> = dyn FnMut(&str, &mut MediaFiles) -> Result<Option<Media>> + 'a;

/// Stores the images and clips that a text holds in base64, and gives the text with their
/// references.
///
/// Refuses a damaged one that is the whole text, or a part of a message. One in the middle of other
/// text stays as it is, since a model that writes a web page may well make one up.
pub fn take_embedded<'a>(text: &'a str, files: &mut MediaFiles) -> Result<Cow<'a, str>> {
    take_with_paths(text, files, &mut |_, _| Ok(None))
}

/// The same, with the paths in messages too.
pub(crate) fn take_with_paths<'a>(
    text: &'a str,
    files: &mut MediaFiles,
    read_path: &mut PathReader,
) -> Result<Cow<'a, str>> {
    let bare = text.trim().trim_matches('"');
    if let Some(base64) = payload_of(bare).filter(|payload| is_one_payload(payload)) {
        let media = store_base64(base64, files)?;
        return Ok(Cow::Owned(text.trim().replace(bare, &media.to_string())));
    }
    match take_from_messages(text, files, read_path)? {
        Some(json) => Ok(Cow::Owned(take_addresses(&json, files).into_owned())),
        None => Ok(take_addresses(text, files)),
    }
}

/// What follows the comma of the data address with which a text begins.
fn payload_of(text: &str) -> Option<&str> {
    let rest = text.strip_prefix(ADDRESS_START)?;
    let (media_type, _) = rest[..rest.floor_char_boundary(LONGEST_TYPE)].split_once(BASE64_MARK)?;
    let is_type = !media_type.contains([',', '"', '\n', ')']);
    is_type.then(|| &rest[media_type.len() + BASE64_MARK.len()..])
}

fn is_base64(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || "+/=-_".contains(letter)
}

/// Some encoders break base64 into lines.
fn is_one_payload(payload: &str) -> bool {
    payload
        .chars()
        .all(|letter| is_base64(letter) || letter == '\n' || letter == '\r')
}

fn decode(base64: &str) -> Option<Vec<u8>> {
    let unbroken = base64.replace(['\n', '\r'], "");
    let standard = STANDARD_PAD_INDIFFERENT.decode(&unbroken);
    standard
        .or_else(|_| URL_SAFE_PAD_INDIFFERENT.decode(&unbroken))
        .ok()
}

fn store_base64(base64: &str, files: &mut MediaFiles) -> Result<Media> {
    let bytes = decode(base64).ok_or_else(|| bad_input!("media-not-base64"))?;
    sealbook_media::store(&bytes, files)
}

/// Replaces each data address that holds a whole image or clip.
fn take_addresses<'a>(text: &'a str, files: &mut MediaFiles) -> Cow<'a, str> {
    let mut taken = String::new();
    let mut copied = 0;
    for start in memchr::memmem::find_iter(text.as_bytes(), ADDRESS_START) {
        let Some(payload) = payload_of(&text[start..]).filter(|_| start >= copied) else {
            continue;
        };
        let length = payload
            .find(|letter| !is_base64(letter))
            .unwrap_or(payload.len());
        let Ok(media) = store_base64(&payload[..length], files) else {
            continue;
        };
        let end = text.len() - payload.len() + length;
        let before = &text[copied..start];
        // The words of a Markdown image are often its file's name, so they go too.
        let before_image = before_markdown_image(before).filter(|_| text[end..].starts_with(')'));
        taken.push_str(before_image.unwrap_or(before));
        taken.push_str(&media.to_string());
        copied = end + usize::from(before_image.is_some());
    }
    if copied == 0 {
        return Cow::Borrowed(text);
    }
    Cow::Owned(taken + &text[copied..])
}

/// The text before the `![words](` with which it ends.
fn before_markdown_image(text: &str) -> Option<&str> {
    let (before, words) = text.strip_suffix("](")?.rsplit_once("![")?;
    (!words.contains([']', '"', '\n'])).then_some(before)
}

/// `None` if the text is neither JSON nor as Python prints it, or has no such part.
fn take_from_messages(
    text: &str,
    files: &mut MediaFiles,
    read_path: &mut PathReader,
) -> Result<Option<String>> {
    let may_have_parts = text.trim_start().starts_with(['[', '{'])
        && ["image", "audio", "b64_json"]
            .iter()
            .any(|word| text.contains(word));
    if !may_have_parts {
        return Ok(None);
    }
    let read = match serde_json::from_str(text) {
        Ok(Foreign(json)) => Some(json),
        Err(_) => python_literal::parse(text),
    };
    let Some(mut json) = read else {
        return Ok(None);
    };
    let mut walk = MessageWalk {
        files,
        read_path,
        has_changed: false,
    };
    walk.visit(&mut json, "content")?;
    Ok(walk.has_changed.then(|| json.to_string()))
}

struct MessageWalk<'a, 'b> {
    files: &'a mut MediaFiles,
    read_path: &'a mut PathReader<'b>,
    has_changed: bool,
}

impl MessageWalk<'_, '_> {
    /// Only a list of content has parts. A path in a tool's arguments is just a path.
    fn visit(&mut self, value: &mut Value, key: &str) -> Result<()> {
        match value {
            Value::Array(items) => {
                for item in items {
                    let is_part = item["type"]
                        .as_str()
                        .is_some_and(|kind| PART_TYPES.contains(&kind));
                    if is_part && ["content", "output"].contains(&key) {
                        self.visit_part(item, "")?;
                    } else {
                        self.visit(item, "")?;
                    }
                }
            }
            Value::Object(fields) => {
                let is_message = fields.contains_key("role");
                let is_generated = fields
                    .get("type")
                    .is_some_and(|kind| kind == "image_generation_call");
                for (inner_key, inner) in fields {
                    let is_bare_base64 = inner_key == "b64_json"
                        || (key == "audio" && inner_key == "data")
                        || (is_generated && inner_key == "result");
                    match inner {
                        Value::Array(images) if is_message && inner_key == "images" => {
                            self.visit_images(images)?;
                        }
                        Value::String(base64) if is_bare_base64 => {
                            let media = store_base64(base64, self.files).ok();
                            self.replace(base64, media);
                        }
                        other => self.visit(other, inner_key)?,
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// A message's `images` are parts, or each a path or bare base64.
    fn visit_images(&mut self, images: &mut [Value]) -> Result<()> {
        for image in images {
            let is_path = image.as_str().is_some_and(is_path_like);
            self.visit_part(image, if is_path { "path" } else { "data" })?;
        }
        Ok(())
    }

    fn visit_part(&mut self, value: &mut Value, key: &str) -> Result<()> {
        match value {
            Value::Object(fields) => {
                for (inner_key, inner) in fields {
                    self.visit_part(inner, inner_key)?;
                }
            }
            Value::String(source) if BASE64_KEYS.contains(&key) || SOURCE_KEYS.contains(&key) => {
                let media = match payload_of(source) {
                    _ if Media::parse(source).is_some() => None,
                    Some(base64) => Some(store_base64(base64, self.files)?),
                    None if BASE64_KEYS.contains(&key) => Some(store_base64(source, self.files)?),
                    None => (self.read_path)(source, self.files)?,
                };
                self.replace(source, media);
            }
            _ => {}
        }
        Ok(())
    }

    fn replace(&mut self, source: &mut String, media: Option<Media>) {
        if let Some(media) = media {
            *source = media.to_string();
            self.has_changed = true;
        }
    }
}
