//! The anchors check: where each number in the prose comes from.

use std::ops::Range;

use sealbook_ledger::choices;
use serde::{Deserialize, Serialize};

use super::numbers::{WrittenHeading, WrittenNumber, headings, numbers, plain};
use super::{CheckFindings, LISTED, ReportCheck, context};
use crate::report::prose::ProseTopic;
use crate::report::{MarkdownText, Reference};

/// The most matching references that are named for one number.
const MOST_KEYS: usize = 3;

/// Counts the prose's numbers by where they come from.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct AnchorFindings {
    /// Those written as `{{key}}`.
    pub cited: usize,
    pub matched: usize,
    pub declared: usize,
    pub unanchored: usize,
    /// Those that are no results, such as a section's number or a source's year.
    pub pointers: usize,
    /// The first of the numbers, with the unanchored ones in front.
    pub listed: Vec<AnchoredNumber>,
}

/// A number in the prose, with its source.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AnchoredNumber {
    pub line: usize,
    pub written: String,
    pub anchor: NumberAnchor,
    /// The references whose values round to it.
    pub keys: Vec<String>,
    pub context: String,
}

choices! {
    /// Says where a number comes from. Numbers are listed in this order.
    pub enum NumberAnchor { Unanchored, Declared, Matched }
}

struct FoundAnchor {
    anchor: NumberAnchor,
    range: Range<usize>,
    keys: Vec<String>,
}

pub(super) fn check(
    prose: &MarkdownText,
    references: &[Reference],
    declared: &[String],
) -> ReportCheck {
    let (mut found, pointers) = find_anchors(prose, references, declared);
    let mut findings = AnchorFindings {
        cited: prose.citations().len(),
        matched: count(&found, NumberAnchor::Matched),
        declared: count(&found, NumberAnchor::Declared),
        unanchored: count(&found, NumberAnchor::Unanchored),
        pointers,
        listed: Vec::new(),
    };

    found.sort_by_key(|number| number.anchor);
    for number in found.into_iter().take(LISTED) {
        findings.listed.push(AnchoredNumber {
            line: prose.line_at(number.range.start),
            written: prose.text[number.range.clone()].to_owned(),
            anchor: number.anchor,
            keys: number.keys,
            context: context(&prose.text, number.range),
        });
    }

    let is_control_caught =
        unanchored_after_planting(prose, references) > findings.unanchored + findings.declared;
    ReportCheck::new(CheckFindings::Anchors(findings), is_control_caught)
}

/// Plants a number beyond every recorded value, and counts with nothing declared.
fn unanchored_after_planting(prose: &MarkdownText, references: &[Reference]) -> usize {
    let largest = references
        .iter()
        .filter_map(|reference| reference.value)
        .fold(100.0, |most, value| value.abs().max(most));
    let beyond = 2.0 * largest + 0.5;
    let planted = MarkdownText {
        text: format!("It rose to {beyond:.1}.\n\n{}", prose.text),
        ..MarkdownText::default()
    };
    let (found, _) = find_anchors(&planted, references, &[]);
    count(&found, NumberAnchor::Unanchored)
}

fn count(found: &[FoundAnchor], anchor: NumberAnchor) -> usize {
    found
        .iter()
        .filter(|number| number.anchor == anchor)
        .count()
}

/// Also counts the numbers that are passed over as no results.
fn find_anchors(
    prose: &MarkdownText,
    references: &[Reference],
    declared: &[String],
) -> (Vec<FoundAnchor>, usize) {
    let headings = headings(prose);
    let declared: Vec<String> = declared.iter().map(|number| plain(number)).collect();
    let mut found = Vec::new();
    let mut passed_over = 0;
    for number in numbers(prose) {
        if is_no_result(&number, prose, &headings) {
            passed_over += 1;
            continue;
        }
        let keys: Vec<String> = references
            .iter()
            .filter(|reference| matches(&number, reference))
            .take(MOST_KEYS)
            .map(|reference| reference.key.clone())
            .collect();
        let anchor = if declared.contains(&number.digits) {
            NumberAnchor::Declared
        } else if keys.is_empty() {
            NumberAnchor::Unanchored
        } else {
            NumberAnchor::Matched
        };
        found.push(FoundAnchor {
            anchor,
            range: number.range,
            keys,
        });
    }
    (found, passed_over)
}

/// Whether it points somewhere, numbers a heading, or stands in the list of references.
fn is_no_result(number: &WrittenNumber, prose: &MarkdownText, headings: &[WrittenHeading]) -> bool {
    if number.is_pointer {
        return true;
    }
    let above = headings.partition_point(|heading| heading.start <= number.range.start);
    let Some(heading) = headings[..above].last() else {
        return false;
    };
    let before = &prose.text[heading.start..number.range.start];
    let numbers_heading = before.trim_matches(['#', ' ']).is_empty() && !number.is_share;
    numbers_heading || ProseTopic::of_heading(heading.words) == Some(ProseTopic::References)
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
