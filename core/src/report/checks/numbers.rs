//! The numbers that a reader of a Markdown text sees.

use std::ops::Range;

use pulldown_cmark::{Event, Tag};

use super::pattern;
use crate::report::{MarkdownText, markup};

pub(super) struct WrittenNumber {
    pub range: Range<usize>,
    /// With a plain minus, and without a plus or separators of thousands.
    pub digits: String,
    pub has_sign: bool,
    /// It is followed by `%` or “points”, or opens a range that is.
    pub is_share: bool,
    /// It follows `p <`.
    pub is_bound_on_p: bool,
    /// It numbers a table or a section, or cites a source.
    pub is_pointer: bool,
}

/// Not those in names such as `GPT-4` and `Q017`, nor in code, comments, addresses and references.
pub(super) fn numbers(draft: &MarkdownText) -> Vec<WrittenNumber> {
    let text = visible(draft);
    let number = pattern(concat!(
        r"[0-9]{4}-[0-9]{2}-[0-9]{2}|",
        r"[+\-−]?(?:[0-9]+(?:\.[0-9]+){2,}|",
        r"(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][+\-−]?[0-9]+)?",
    ));
    let share = pattern(concat!(
        r"^(?:\s{0,3}(?:to|and|[-–~,])\s{0,3}[+\-−]?[0-9.]+)?",
        r"\s{0,3}(?:%|％|pp\b|percent|per cent|points?\b|퍼센트|포인트)",
    ));
    let pointed = pattern(concat!(
        r"(?i)(?:\b(?:tables?|figures?|figs?\.|sections?|secs?\.|appendix|equation|eq\.)|",
        r"\b(?:표|그림)|§)\s*$",
    ));
    let year = pattern(r"^(?:19|20)[0-9]{2}$");
    let ends_citation = pattern(r"^[a-z]?[);]");
    let opens_brackets = pattern(r"\[[0-9, –-]*$");
    let closes_brackets = pattern(r"^[0-9, –-]*\]");
    let bound = pattern(r"(?i)\bp\s*[<≤]\s*$");
    let hashed = pattern(r"^[a-z]+[0-9]");
    let read = |found: regex::Match| {
        let follows = |at: usize, is_part: fn(char) -> bool| text[..at].ends_with(is_part);
        // After a word or a number, a hyphen joins and a point ends a sentence.
        let is_joined = found.as_str().starts_with(['-', '.'])
            && follows(found.start(), |last| last.is_alphanumeric() || last == '%');
        let range = found.start() + usize::from(is_joined)..found.end();
        let before = &text[text.floor_char_boundary(range.start.saturating_sub(24))..range.start];
        let after = &text[range.end..text.ceil_char_boundary(range.end + 32)];
        if follows(found.start(), |last| {
            last.is_ascii_alphabetic() || last == '_'
        }) || hashed.is_match(after)
        {
            return None;
        }
        let written = &text[range.clone()];
        let is_cited = (year.is_match(written) && ends_citation.is_match(after))
            || (!written.contains('.')
                && opens_brackets.is_match(before)
                && closes_brackets.is_match(after));
        Some(WrittenNumber {
            digits: plain(written),
            has_sign: written.starts_with(['+', '-', '−']),
            is_share: share.is_match(after),
            is_bound_on_p: bound.is_match(before),
            is_pointer: is_cited || pointed.is_match(before),
            range,
        })
    };
    number.find_iter(&text).filter_map(read).collect()
}

pub(super) fn plain(written: &str) -> String {
    written
        .trim()
        .trim_start_matches('+')
        .trim_end_matches('%')
        .replace('−', "-")
        .replace(',', "")
}

/// The text with all else blanked, so that every offset stays.
fn visible(draft: &MarkdownText) -> String {
    let source = &draft.text;
    let mut code = 0..0;
    let mut shown = vec![b' '; source.len()];
    for (event, range) in markup::parser(source).into_offset_iter() {
        let written = &source[range.clone()];
        let words = match &event {
            Event::Start(Tag::CodeBlock(_)) => {
                code = range;
                continue;
            }
            Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_) if !markup::is_comment(written) => {
                written
            }
            // An entity reads as its character, and not as its digits.
            Event::Text(text) if !code.contains(&range.start) && text.len() <= written.len() => {
                text
            }
            _ => continue,
        };
        shown[range.end - words.len()..range.end].copy_from_slice(words.as_bytes());
    }
    let addresses = pattern(r"https?://[!-(*-=?-\\^-~]+");
    let cited = draft.citations().into_iter().map(|(range, _)| range);
    for range in cited.chain(addresses.find_iter(source).map(|found| found.range())) {
        shown[range].fill(b' ');
    }
    String::from_utf8(shown).expect("whole characters were copied")
}

/// A heading of a Markdown text.
pub(super) struct WrittenHeading<'a> {
    pub level: usize,
    pub words: &'a str,
    /// The offset at which it starts, its marks included.
    pub start: usize,
}

pub(super) fn headings(draft: &MarkdownText) -> Vec<WrittenHeading<'_>> {
    let mut headings = Vec::new();
    for (event, range) in markup::parser(&draft.text).into_offset_iter() {
        if let Event::Start(Tag::Heading { level, .. }) = event {
            let first_line = draft.text[range.clone()].lines().next().unwrap_or_default();
            headings.push(WrittenHeading {
                level: level as usize,
                words: first_line.trim_matches(['#', ' ']),
                start: range.start,
            });
        }
    }
    headings
}
