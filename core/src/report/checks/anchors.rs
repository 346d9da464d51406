//! Anchors: where each number in the prose comes from.

use std::ops::Range;

use sealbook_messages::tr;
use serde_json::json;

use super::numbers::{WrittenNumber, headings, numbers, plain};
use super::{CheckOutcome, LISTED, columns, context};
use crate::checks::Explanation;
use crate::report::prose::ProseTopic;
use crate::report::{MarkdownText, Reference};
use crate::view::TextTable;

/// In the order that they are listed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum NumberAnchor {
    None,
    Declared,
    Matched,
}

struct FoundAnchor<'a> {
    anchor: NumberAnchor,
    range: Range<usize>,
    keys: Vec<&'a str>,
}

pub(super) fn check(
    prose: &MarkdownText,
    references: &[Reference],
    declared: &[String],
) -> Explanation {
    let (mut found, pointers) = anchor(prose, references, declared);
    let count =
        |found: &[FoundAnchor], anchor| found.iter().filter(|own| own.anchor == anchor).count();
    let [faults, allowed, matched] = [
        NumberAnchor::None,
        NumberAnchor::Declared,
        NumberAnchor::Matched,
    ]
    .map(|own| count(&found, own));

    let beyond = 2.0
        * references
            .iter()
            .filter_map(|own| own.value)
            .fold(100.0, |most, value| value.abs().max(most))
        + 0.5;
    let planted = MarkdownText {
        text: format!("It rose to {beyond:.1}.\n\n{}", prose.text),
        ..MarkdownText::default()
    };
    let is_control_caught =
        count(&anchor(&planted, references, &[]).0, NumberAnchor::None) > faults + allowed;

    found.sort_by_key(|own| own.anchor);
    found.truncate(LISTED);
    let status = |own: &FoundAnchor| ["unanchored", "declared", "matched"][own.anchor as usize];
    let row = |own: &FoundAnchor| {
        [
            prose.line_at(own.range.start).to_string(),
            prose.text[own.range.clone()].to_owned(),
            tr!(
                "anchors-source",
                status = status(own),
                keys = own.keys.join(", ")
            ),
            context(&prose.text, own.range.clone()),
        ]
    };
    let finding = |own: &FoundAnchor| {
        let line = prose.line_at(own.range.start);
        let number = &prose.text[own.range.clone()];
        json!({"line": line, "number": number, "status": status(own), "keys": own.keys})
    };
    let notes = [
        (faults > 0).then(|| tr!("anchors-remedy")),
        (matched > 0).then(|| tr!("anchors-coincidence")),
        (pointers > 0).then(|| tr!("anchors-pointers", count = pointers)),
    ];
    CheckOutcome {
        check: "anchors",
        faults,
        is_control_caught,
        sentence: tr!(
            "anchors-sentence",
            cited = prose.citations().len(),
            matched = matched,
            declared = allowed,
            faults = faults
        ),
        notes: notes.into_iter().flatten().collect(),
        table: Some(TextTable::new(
            columns(["line", "number", "source", "context"]),
            found.iter().map(row),
        )),
        findings: found.iter().map(finding).collect(),
        ..CheckOutcome::default()
    }
    .explanation()
}

/// With the count of those passed over as no results.
fn anchor<'a>(
    prose: &MarkdownText,
    references: &'a [Reference],
    declared: &[String],
) -> (Vec<FoundAnchor<'a>>, usize) {
    const NAMED: usize = 3;
    let headings = headings(prose);
    let declared = Vec::from_iter(declared.iter().map(|own| plain(own)));
    let is_no_result = |number: &WrittenNumber| {
        let above =
            headings[..headings.partition_point(|own| own.2.start <= number.range.start)].last();
        number.is_pointer
            || above.is_some_and(|(_, words, place)| {
                let numbers_heading = prose.text[place.start..number.range.start]
                    .trim_matches(['#', ' '])
                    .is_empty();
                (numbers_heading && !number.is_share)
                    || ProseTopic::of_heading(words) == Some(ProseTopic::References)
            })
    };
    let (passed_over, numbers): (Vec<WrittenNumber>, Vec<WrittenNumber>) =
        numbers(prose).into_iter().partition(is_no_result);
    let found = |number: WrittenNumber| {
        let keys = references
            .iter()
            .filter(|own| matches(&number, own))
            .map(|own| own.key.as_str());
        let keys: Vec<&str> = keys.take(NAMED).collect();
        let anchor = match () {
            () if declared.contains(&number.digits) => NumberAnchor::Declared,
            () if keys.is_empty() => NumberAnchor::None,
            () => NumberAnchor::Matched,
        };
        FoundAnchor {
            anchor,
            range: number.range,
            keys,
        }
    };
    (numbers.into_iter().map(found).collect(), passed_over.len())
}

/// Whether the recorded value rounds to what was written. Words such as “worse by” may stand for
/// its sign.
fn matches(number: &WrittenNumber, reference: &Reference) -> bool {
    let (Some(value), Ok(written)) = (reference.value, number.digits.parse::<f64>()) else {
        return false;
    };
    if number.is_bound_on_p {
        return reference.key.ends_with(".p") && value <= written;
    }
    let (mantissa, exponent) = number
        .digits
        .split_once(['e', 'E'])
        .unwrap_or((&number.digits, "0"));
    let decimals = mantissa
        .split_once('.')
        .map_or(0, |(_, decimals)| decimals.len());
    let half_unit = 0.5
        * libm::pow(
            10.0,
            exponent.parse::<f64>().unwrap_or_default() - decimals as f64,
        );
    let value = if number.has_sign { value } else { value.abs() };
    let rounds = |value: f64| (value - written).abs() <= half_unit * (1.0 + 1e-9);
    match (number.is_share, reference.is_share) {
        (true, is_share) => is_share && rounds(100.0 * value),
        // Or every share would pass for 0 or 1, and many for a count.
        (false, true) if half_unit >= 0.5 => value == written,
        (false, true) => rounds(value) || rounds(100.0 * value),
        (false, false) => rounds(value),
    }
}
