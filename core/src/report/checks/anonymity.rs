//! Anonymity: names, emails, phone numbers and home paths, in documents and bundles.

use std::collections::HashMap;

use sealbook_import::Source;
use sealbook_ledger::{Bundle, Result, bad_input};
use sealbook_study::study::read_bundle;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::identifiers::{Finder, Identifier, folded};
use super::{CheckFindings, LISTED, ReportCheck, context};
use crate::report::MarkdownText;

const MOST_NAMES: usize = 500;
/// How Sealbook's formats spell characters, in the order to undo them.
const SPELLINGS: [(&str, &str); 12] = [
    (r"\allowbreak{}", ""),
    ("%\n{}", ""),
    ("&#8203;", ""),
    ("&#39;", "'"),
    ("&nbsp;", " "),
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&quot;", "\""),
    ("&amp;", "&"),
    (r"\&", "&"),
    (r"\_", "_"),
    (r"\textbackslash{}", "\\"),
];

/// Lists what could tell who wrote the files.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AnonymityFindings {
    pub files: Vec<String>,
    /// Whether any name was given to look for.
    pub has_names: bool,
    pub count: usize,
    /// The first of those that were counted.
    pub listed: Vec<FoundIdentifier>,
}

/// A name, email, phone number or home path, and where it stands.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FoundIdentifier {
    pub kind: Identifier,
    pub text: String,
    pub file: String,
    pub place: TextPlace,
    /// `None` in a bundle.
    pub line: Option<usize>,
    pub context: String,
}

/// Says which text of a file is meant. A blob goes by its short hash.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum TextPlace {
    /// The whole of a file that is no bundle.
    Document,
    Event {
        seq: usize,
    },
    /// A blob, with the first event that names it.
    Blob {
        hash: String,
        seq: usize,
        event_type: String,
    },
    UnnamedBlob {
        hash: String,
    },
}

struct SearchedText {
    place: TextPlace,
    text: String,
}

/// Looks for the names, and for emails, phone numbers and home paths. Each file is a text of any
/// format, or a bundle.
pub fn anonymity_check(files: &[Source], names: &[String]) -> Result<ReportCheck> {
    if names.len() > MOST_NAMES {
        return Err(bad_input!("anonymity-too-many", limit = MOST_NAMES));
    }
    let finder = Finder::new(names);
    let mut texts = Vec::new();
    for file in files {
        for text in texts_in(file)? {
            texts.push((&file.name, text));
        }
    }

    let mut count = 0;
    let mut listed = Vec::new();
    for (file, SearchedText { place, text }) in &texts {
        for (kind, range) in finder.find(text) {
            count += 1;
            if count > LISTED {
                continue;
            }
            let has_lines = *place == TextPlace::Document;
            listed.push(FoundIdentifier {
                kind,
                text: text[range.clone()].to_owned(),
                file: file.to_string(),
                place: place.clone(),
                line: has_lines.then(|| text[..range.start].matches('\n').count() + 1),
                context: context(text, range),
            });
        }
    }

    let findings = AnonymityFindings {
        files: files.iter().map(|file| file.name.clone()).collect(),
        has_names: finder.first_name().is_some(),
        count,
        listed,
    };
    let first_text = texts.first().map_or("", |(_, searched)| &searched.text);
    Ok(ReportCheck::new(
        CheckFindings::Anonymity(findings),
        catches_planted(&finder, first_text),
    ))
}

fn catches_planted(finder: &Finder, text: &str) -> bool {
    let start = &text[..text.floor_char_boundary(2000)];
    let catches = |kind: Identifier, fault: &str| {
        let found = finder.find(&format!("{start} ({fault})"));
        found
            .iter()
            .any(|(found, range)| *found == kind && range.start > start.len())
    };
    finder
        .first_name()
        .is_none_or(|name| catches(Identifier::Name, &name))
        && catches(Identifier::Email, "planted@example.org")
        && catches(Identifier::Phone, "+1 202 555 0100")
        && catches(Identifier::Path, "/home/planted")
}

fn texts_in(file: &Source) -> Result<Vec<SearchedText>> {
    let mut text = MarkdownText::read(file)?.text;
    let names_format = text.contains("\"sealbook-bundle\"") || text.contains("\"sealbook-backup\"");
    if text.trim_start().starts_with('{') && names_format {
        return Ok(texts_in_bundle(&read_bundle(file)?));
    }
    for (spelled, letter) in SPELLINGS {
        text = text.replace(spelled, letter);
    }
    Ok(vec![SearchedText {
        place: TextPlace::Document,
        text: folded(&text),
    }])
}

fn texts_in_bundle(bundle: &Bundle) -> Vec<SearchedText> {
    let mut texts = Vec::new();
    let mut first_named_by = HashMap::new();
    for (seq, event) in bundle.events.iter().enumerate() {
        texts.push(SearchedText {
            place: TextPlace::Event { seq },
            text: folded(&strings(event)),
        });
        for word in strings(&event["body"]).lines() {
            first_named_by.entry(word.to_owned()).or_insert(seq);
        }
    }

    for (hash, blob) in bundle.blobs.iter().chain(bundle.vault.iter().flatten()) {
        let place = match first_named_by.get(&hash.to_string()) {
            Some(&seq) => {
                let event_type = bundle.events[seq]["type"].as_str().unwrap_or_default();
                TextPlace::Blob {
                    hash: hash.short(),
                    seq,
                    event_type: event_type.to_owned(),
                }
            }
            None => TextPlace::UnnamedBlob { hash: hash.short() },
        };
        let text = folded(&strings(&Value::String(blob.clone())));
        texts.push(SearchedText { place, text });
    }
    texts
}

/// Every key and text, a line apart, with JSON's escapes undone however deep they lie.
fn strings(value: &Value) -> String {
    let mut all = String::new();
    add_strings(value, &mut all);
    all
}

fn add_strings(value: &Value, all: &mut String) {
    // A bar keeps the words of two texts from making up one name.
    const BAR: &str = "\n|\n";
    match value {
        Value::String(text) => match json_within(text) {
            Some(inner) => add_strings(&inner, all),
            None => all.extend([text, BAR]),
        },
        Value::Array(items) => {
            for item in items {
                add_strings(item, all);
            }
        }
        Value::Object(fields) => {
            for key in fields.keys() {
                all.extend([key, BAR]);
            }
            for field in fields.values() {
                add_strings(field, all);
            }
        }
        _ => {}
    }
}

/// The JSON that a text holds, which in a blob may follow a salt of 32 digits.
fn json_within(text: &str) -> Option<Value> {
    let inner = text.trim_start_matches(|digit: char| digit.is_ascii_hexdigit());
    let salt_length = text.len() - inner.len();
    if !matches!(salt_length, 0 | 32) || !inner.starts_with(['{', '[', '"']) {
        return None;
    }
    serde_json::from_str(inner).ok()
}
