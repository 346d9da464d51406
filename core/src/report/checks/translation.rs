//! The translations check: two Markdown texts have the same numbers, references, headings, tables
//! and links.

use std::collections::BTreeMap;

use pulldown_cmark::{Event, Tag};
use sealbook_ledger::{Result, bad_input, choices};
use serde::{Deserialize, Serialize};

use super::numbers::{WrittenHeading, headings, numbers};
use super::{CheckFindings, LISTED, ReportCheck, pattern};
use crate::report::{MarkdownText, markup};

/// Lists where two versions of a text differ.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TranslationFindings {
    /// The name of the first version.
    pub first: String,
    /// The name of the second version.
    pub second: String,
    pub count: usize,
    /// The first of those that were counted.
    pub listed: Vec<TranslationDifference>,
}

/// One thing, and how often each version has it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TranslationDifference {
    /// Counted from 1, and 0 before the first heading. `None` where the headings differ, and so
    /// sections cannot be paired.
    pub section: Option<usize>,
    /// The section's heading in the first version.
    pub heading: Option<String>,
    pub kind: TranslatedKind,
    pub item: String,
    pub counts: [usize; 2],
}

choices! {
    /// A kind of thing that a translation must keep. A section's differences are listed in this
    /// order.
    pub enum TranslatedKind { Heading, Link, Number, Reference, Table }
}

/// Checks that two Markdown texts differ only in their words.
pub fn translation_check(first: &MarkdownText, second: &MarkdownText) -> Result<ReportCheck> {
    check_is_markdown(first)?;
    check_is_markdown(second)?;

    let mut listed = differences(first, second);
    let count = listed.len();
    listed.truncate(LISTED);
    let findings = TranslationFindings {
        first: first.name.clone(),
        second: second.name.clone(),
        count,
        listed,
    };
    Ok(ReportCheck::new(
        CheckFindings::Translations(Some(findings)),
        catches_planted(first),
    ))
}

pub(super) fn not_given(prose: &MarkdownText) -> ReportCheck {
    ReportCheck::new(CheckFindings::Translations(None), catches_planted(prose))
}

fn check_is_markdown(draft: &MarkdownText) -> Result<()> {
    draft.check_size()?;
    let start: String = draft.text.trim_start().chars().take(20).collect();
    let start = start.to_lowercase();
    let other_formats = ["<!doctype", "<html", r"\documentclass"];
    if other_formats.iter().any(|mark| start.starts_with(mark)) {
        return Err(bad_input!("translation-not-markdown").at(&draft.name));
    }
    Ok(())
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
    TranslatedKind::ALL
        .iter()
        .all(|kind| found.iter().any(|difference| difference.kind == *kind))
}

/// Word order differs between languages, so within a section only the counts are compared.
fn differences(first: &MarkdownText, second: &MarkdownText) -> Vec<TranslationDifference> {
    let outlines = [headings(first), headings(second)];
    let parting = first_unpaired_heading(&outlines[0], &outlines[1]);
    let is_paired = parting.is_none();

    let mut counts_by_item: BTreeMap<_, [usize; 2]> = BTreeMap::new();
    for (side, draft) in [first, second].into_iter().enumerate() {
        for KeptItem { offset, kind, text } in kept_items(draft) {
            let section = is_paired
                .then(|| outlines[side].partition_point(|heading| heading.start <= offset));
            counts_by_item.entry((section, kind, text)).or_default()[side] += 1;
        }
    }

    let mut differences = Vec::from_iter(parting);
    for ((section, kind, item), counts) in counts_by_item {
        if counts[0] == counts[1] {
            continue;
        }
        let heading = section.and_then(|number| outlines[0].get(number.checked_sub(1)?));
        differences.push(TranslationDifference {
            section,
            heading: heading.map(|heading| heading.words.to_owned()),
            kind,
            item,
            counts,
        });
    }
    differences
}

/// The first heading at which the levels of two outlines part.
fn first_unpaired_heading(
    first: &[WrittenHeading],
    second: &[WrittenHeading],
) -> Option<TranslationDifference> {
    let paired = first
        .iter()
        .zip(second)
        .take_while(|(here, there)| here.level == there.level)
        .count();
    let (heading, counts) = match first.get(paired) {
        Some(heading) => (heading, [1, 0]),
        None => (second.get(paired)?, [0, 1]),
    };
    Some(TranslationDifference {
        section: None,
        heading: None,
        kind: TranslatedKind::Heading,
        item: format!("{} {}", "#".repeat(heading.level), heading.words),
        counts,
    })
}

/// Something in a text that its translation must have too.
struct KeptItem {
    offset: usize,
    kind: TranslatedKind,
    text: String,
}

fn kept_items(draft: &MarkdownText) -> Vec<KeptItem> {
    use TranslatedKind::{Link, Number, Reference, Table};
    let mut items = Vec::new();
    let mut add = |offset, kind, text| items.push(KeptItem { offset, kind, text });

    for (event, range) in markup::parser(&draft.text).into_offset_iter() {
        let Event::Start(tag) = event else { continue };
        match tag {
            Tag::Table(columns) => {
                let rows = draft.text[range.clone()].lines().count().saturating_sub(2);
                add(range.start, Table, format!("{rows} × {}", columns.len()));
            }
            // Each language has charts and headings of its own to point to.
            Tag::Image { .. } => add(range.start, Link, "![…]".to_owned()),
            Tag::Link { dest_url, .. } if dest_url.starts_with('#') => {
                add(range.start, Link, "#…".to_owned())
            }
            Tag::Link { dest_url, .. } => add(range.start, Link, dest_url.to_string()),
            _ => {}
        }
    }

    // In Korean a bracket or a particle may touch an address.
    let addresses = pattern(r"https?://[!-'*-;=?-Z^-~]*[A-Za-z0-9/]");
    for address in addresses.find_iter(&draft.text) {
        let before = &draft.text[..address.start()];
        let is_link_already = before.ends_with("](") || before.ends_with('<');
        if !is_link_already {
            add(address.start(), Link, address.as_str().to_owned());
        }
    }
    for number in numbers(draft) {
        add(number.range.start, Number, number.digits);
    }
    for (range, key) in draft.citations() {
        add(range.start, Reference, key.to_owned());
    }
    items
}
