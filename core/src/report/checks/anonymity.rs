//! Anonymity: names, emails, phone numbers and home paths, in documents and bundles.

use sealbook_import::Source;
use sealbook_ledger::{Bundle, Result, bad_input};
use sealbook_messages::{code, tr};
use sealbook_study::study::read_bundle;
use serde_json::{Value, json};

use super::identifiers::{Finder, Identifier, folded};
use super::{CheckOutcome, LISTED, columns, context};
use crate::checks::Explanation;
use crate::report::MarkdownText;
use crate::view::TextTable;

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

struct SearchedText {
    /// A document's name, or where in a bundle it lies.
    place: String,
    has_lines: bool,
    text: String,
}

/// Each file is a text of any format, or a bundle.
pub fn check_anonymity(files: &[Source], names: &[String]) -> Result<Explanation> {
    if names.len() > MOST_NAMES {
        return Err(bad_input!("anonymity-too-many", limit = MOST_NAMES));
    }
    let finder = Finder::new(names);
    let passages: Vec<SearchedText> = files
        .iter()
        .map(passages)
        .collect::<Result<Vec<_>>>()?
        .into_iter()
        .flatten()
        .collect();
    let found = passages.iter().flat_map(|passage| {
        finder
            .find(&passage.text)
            .into_iter()
            .map(move |own| (passage, own))
    });
    let mut faults = 0;
    let mut rows = Vec::new();
    let mut findings = Vec::new();
    for (
        SearchedText {
            place,
            has_lines,
            text,
        },
        (kind, range),
    ) in found
    {
        faults += 1;
        if faults > LISTED {
            continue;
        }
        let line = has_lines.then(|| text[..range.start].matches('\n').count() + 1);
        let shown = line.map_or_else(
            || place.clone(),
            |line| tr!("prose-place", file = place, line = line),
        );
        findings
            .push(json!({"kind": kind, "text": text[range.clone()], "place": place, "line": line}));
        rows.push([
            shown,
            tr!("anonymity-kind", kind = code(&kind)),
            text[range.clone()].to_owned(),
            context(text, range),
        ]);
    }
    let has_names = finder.first_name().is_some();
    let notes = [
        (!has_names).then(|| tr!("anonymity-no-names")),
        (faults > 0).then(|| tr!("anonymity-remedy")),
        Some(tr!("anonymity-reach")),
    ];
    let outcome = CheckOutcome {
        check: "anonymity",
        faults,
        is_incomplete: !has_names,
        is_control_caught: catches_planted(&finder, passages.first().map_or("", |own| &own.text)),
        sentence: tr!(
            "anonymity-sentence",
            count = faults,
            files = sealbook_messages::some_of(files.iter().map(|own| &own.name))
        ),
        notes: notes.into_iter().flatten().collect(),
        table: Some(TextTable::new(
            columns(["place", "kind", "found", "context"]),
            rows.into_iter(),
        )),
        findings,
        ..CheckOutcome::default()
    };
    Ok(outcome.explanation())
}

fn catches_planted(finder: &Finder, text: &str) -> bool {
    let name = finder.first_name().map(|name| (Identifier::Name, name));
    let others = [
        (Identifier::Email, "planted@example.org"),
        (Identifier::Phone, "+1 202 555 0100"),
        (Identifier::Path, "/home/planted"),
    ];
    let start = &text[..text.floor_char_boundary(2000)];
    name.into_iter()
        .chain(others.map(|(kind, fault)| (kind, fault.to_owned())))
        .all(|(kind, fault)| {
            finder
                .find(&format!("{start} ({fault})"))
                .iter()
                .any(|(found, range)| *found == kind && range.start > start.len())
        })
}

fn passages(file: &Source) -> Result<Vec<SearchedText>> {
    let MarkdownText { name, text } = MarkdownText::read(file)?;
    let is_bundle = text.trim_start().starts_with('{')
        && ["\"sealbook-bundle\"", "\"sealbook-backup\""]
            .iter()
            .any(|format| text.contains(format));
    if !is_bundle {
        let text = SPELLINGS.iter().fold(text, |text, (spelled, letter)| {
            text.replace(spelled, letter)
        });
        return Ok(vec![SearchedText {
            place: name,
            has_lines: true,
            text: folded(&text),
        }]);
    }
    let Bundle {
        events,
        blobs,
        vault,
        ..
    } = read_bundle(file)?;
    let of_events = events.iter().enumerate().map(|(seq, event)| {
        (
            tr!("anonymity-event", file = name, seq = seq),
            strings(event),
        )
    });
    let mut named_by = std::collections::HashMap::new();
    for (seq, event) in events.iter().enumerate() {
        for word in strings(&event["body"]).lines() {
            named_by.entry(word.to_owned()).or_insert(seq);
        }
    }
    let of_blobs = blobs
        .iter()
        .chain(vault.iter().flatten())
        .map(|(hash, text)| {
            let place = match named_by.get(&hash.to_string()) {
                Some(&seq) => tr!(
                    "anonymity-blob",
                    file = name,
                    hash = hash.short(),
                    seq = seq,
                    kind = events[seq]["type"].as_str().unwrap_or_default()
                ),
                None => format!("{name}, {}", hash.short()),
            };
            (place, strings(&Value::String(text.clone())))
        });
    Ok(of_events
        .chain(of_blobs)
        .map(|(place, text)| SearchedText {
            place,
            has_lines: false,
            text: folded(&text),
        })
        .collect())
}

/// Every key and text, a line apart, with JSON's escapes undone however deep they lie.
fn strings(value: &Value) -> String {
    fn add(value: &Value, all: &mut String) {
        // A bar keeps the words of two texts from making up one name.
        let mut push = |text: &str| all.extend([text, "\n|\n"]);
        match value {
            Value::String(text) => {
                // A blob may begin with its salt.
                let inner = text.trim_start_matches(|digit: char| digit.is_ascii_hexdigit());
                let is_salted = [0, 32].contains(&(text.len() - inner.len()))
                    && inner.starts_with(['{', '[', '"']);
                match is_salted
                    .then(|| serde_json::from_str(inner).ok())
                    .flatten()
                {
                    Some(inner) => add(&inner, all),
                    None => push(text),
                }
            }
            Value::Array(items) => items.iter().for_each(|item| add(item, all)),
            Value::Object(fields) => {
                for key in fields.keys() {
                    push(key);
                }
                for field in fields.values() {
                    add(field, all);
                }
            }
            _ => {}
        }
    }
    let mut all = String::new();
    add(value, &mut all);
    all
}
