//! Translations: two Markdown texts have the same numbers, references, headings, tables and links.

use std::collections::BTreeMap;

use pulldown_cmark::{Event, Tag};
use sealbook_ledger::{Result, bad_input};
use sealbook_messages::tr;
use serde_json::json;

use super::numbers::{headings, numbers};
use super::{CheckOutcome, LISTED, columns};
use crate::checks::Explanation;
use crate::report::{MarkdownText, markup};
use crate::view::TextTable;

const KINDS: [&str; 5] = ["heading", "table", "link", "number", "reference"];

/// One thing, and how often each version has it.
struct TranslationDifference {
    /// Counted from 1, and 0 before the first heading. `None` where the headings differ, and so
    /// sections cannot be paired.
    section: Option<usize>,
    kind: &'static str,
    item: String,
    counts: [usize; 2],
}

pub fn check_translation(first: &MarkdownText, second: &MarkdownText) -> Result<Explanation> {
    for draft in [first, second] {
        draft.check_size()?;
        let start = draft
            .text
            .trim_start()
            .chars()
            .take(20)
            .collect::<String>()
            .to_lowercase();
        if ["<!doctype", "<html", r"\documentclass"]
            .iter()
            .any(|mark| start.starts_with(mark))
        {
            return Err(bad_input!("translation-not-markdown").at(&draft.name));
        }
    }
    let found = differences(first, second);
    let titles = headings(first);
    let row = |own: &TranslationDifference| {
        let section = own
            .section
            .and_then(|number| titles.get(number.checked_sub(1)?))
            .map(|(_, words, _)| (*words).to_owned());
        let [here, there] = own.counts.map(|count| count.to_string());
        [
            section.unwrap_or_default(),
            tr!("translation-kind", kind = own.kind),
            own.item.clone(),
            here,
            there,
        ]
    };
    let finding = |own: &TranslationDifference| json!({"section": own.section, "kind": own.kind, "item": own.item, "counts": own.counts});
    let [section, kind, item] = columns(["section", "kind", "found"]);
    let counts = [first, second].map(|draft| tr!("translation-count", file = draft.name));
    let [here, there] = counts;
    let outcome = CheckOutcome {
        check: "translations",
        faults: found.len(),
        is_control_caught: catches_planted(first),
        sentence: tr!(
            "translation-sentence",
            count = found.len(),
            first = first.name,
            second = second.name
        ),
        notes: vec![tr!("translation-reach")],
        table: Some(TextTable::new(
            [section, kind, item, here, there],
            found.iter().take(LISTED).map(row),
        )),
        findings: found.iter().take(LISTED).map(finding).collect(),
        ..CheckOutcome::default()
    };
    Ok(outcome.explanation())
}

pub(super) fn not_given(prose: &MarkdownText) -> Explanation {
    let sentence = tr!("translation-none");
    let is_control_caught = catches_planted(prose);
    CheckOutcome {
        check: "translations",
        is_incomplete: true,
        is_control_caught,
        sentence,
        ..CheckOutcome::default()
    }
    .explanation()
}

fn catches_planted(draft: &MarkdownText) -> bool {
    let faults = "# A\n\n| b |\n|---|\n| 7 |\n\n[c](https://example.org) {{d}}\n\n";
    let found = differences(
        draft,
        &MarkdownText {
            text: format!("{faults}{}", draft.text),
            ..MarkdownText::default()
        },
    );
    KINDS
        .iter()
        .all(|kind| found.iter().any(|own| own.kind == *kind))
}

/// Word order differs between languages, so within a section only the counts are compared.
fn differences(first: &MarkdownText, second: &MarkdownText) -> Vec<TranslationDifference> {
    let outlines = [first, second].map(headings);
    let levels = outlines
        .each_ref()
        .map(|own| own.iter().map(|(level, ..)| *level).collect::<Vec<_>>());
    let is_paired = levels[0] == levels[1];
    let mut counts: BTreeMap<(Option<usize>, &'static str, String), [usize; 2]> = BTreeMap::new();
    for (side, draft) in [first, second].into_iter().enumerate() {
        for (at, kind, item) in items(draft) {
            let section =
                is_paired.then(|| outlines[side].partition_point(|(.., place)| place.start <= at));
            counts.entry((section, kind, item)).or_default()[side] += 1;
        }
    }
    // The first heading at which the outlines part.
    let parting = (0..=levels[0].len())
        .find(|&index| levels[0].get(index) != levels[1].get(index))
        .map(|index| {
            let side = usize::from(index == levels[0].len());
            let (level, words, _) = &outlines[side][index];
            TranslationDifference {
                section: None,
                kind: "heading",
                item: format!("{} {words}", "#".repeat(*level)),
                counts: [1 - side, side],
            }
        });
    let unequal = counts
        .into_iter()
        .filter(|(_, [here, there])| here != there);
    parting
        .into_iter()
        .chain(
            unequal.map(|((section, kind, item), counts)| TranslationDifference {
                section,
                kind,
                item,
                counts,
            }),
        )
        .collect()
}

/// Each with its offset and kind. A table is its rows by its columns.
fn items(draft: &MarkdownText) -> Vec<(usize, &'static str, String)> {
    let structure = markup::parser(&draft.text)
        .into_offset_iter()
        .filter_map(|(event, range)| match event {
            Event::Start(Tag::Table(columns)) => {
                let rows = draft.text[range.clone()].lines().count().saturating_sub(2);
                Some((range.start, "table", format!("{rows} × {}", columns.len())))
            }
            // Each language has charts and headings of its own to point to.
            Event::Start(Tag::Image { .. }) => Some((range.start, "link", "![…]".to_owned())),
            Event::Start(Tag::Link { dest_url, .. }) if dest_url.starts_with('#') => {
                Some((range.start, "link", "#…".to_owned()))
            }
            Event::Start(Tag::Link { dest_url, .. }) => {
                Some((range.start, "link", dest_url.to_string()))
            }
            _ => None,
        });
    // Those after `](` and `<` are links already. In Korean a bracket or a particle may touch an
    // address.
    let addresses = super::pattern(r"https?://[!-'*-;=?-Z^-~]*[A-Za-z0-9/]");
    let is_bare = |found: &regex::Match| {
        !["](", "<"]
            .iter()
            .any(|mark| draft.text[..found.start()].ends_with(mark))
    };
    let bare = addresses.find_iter(&draft.text).filter(is_bare);
    let bare = bare.map(|found| (found.start(), "link", found.as_str().to_owned()));
    let numbers = numbers(draft)
        .into_iter()
        .map(|own| (own.range.start, "number", own.digits));
    let cited = draft
        .citations()
        .into_iter()
        .map(|(range, key)| (range.start, "reference", key.to_owned()));
    structure.chain(bare).chain(numbers).chain(cited).collect()
}
