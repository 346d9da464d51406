//! The author's Markdown as blocks. HTML stays text, but for comments, and an image becomes a link
//! to it.

use std::iter::Peekable;

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};
use sealbook_ledger::{Result, bad_input};

use super::document::{Block, Inline};
use crate::view::TextTable;

const DEEPEST: usize = 24;
/// Stands on both sides of a filled-in text, so that `**` around it works whatever it begins and
/// ends with.
const PADDING: char = '\u{fdd0}';

type Events<'a> = Peekable<Parser<'a>>;

pub(super) fn parser(markdown: &str) -> Parser<'_> {
    Parser::new_ext(markdown, Options::ENABLE_TABLES)
}

/// Markdown that reads as this very text.
pub(super) fn literal(text: &str) -> String {
    let mut markdown = String::from(PADDING);
    for letter in sealbook_messages::in_reading_order(text).chars() {
        if letter.is_ascii_punctuation() {
            markdown.push('\\');
        }
        markdown.push(if letter.is_control() { ' ' } else { letter });
    }
    markdown.push(PADDING);
    markdown
}

pub(super) fn is_comment(html: &str) -> bool {
    html.trim()
        .strip_prefix("<!--")
        .and_then(|rest| rest.split_once("-->"))
        .is_some_and(|(_, after)| after.is_empty())
}

/// Markdown in which no line runs on into the next.
pub(super) fn with_lines_kept(markdown: &str) -> String {
    let mut kept = String::new();
    let mut from = 0;
    for (event, range) in parser(markdown).into_offset_iter() {
        if event == Event::SoftBreak {
            kept += &markdown[from..range.start];
            kept += "  ";
            from = range.start;
        }
    }
    kept + &markdown[from..]
}

/// Headings keep their Markdown levels.
pub(super) fn parse(markdown: &str) -> Result<Vec<Block>> {
    check_depth(markdown)?;
    Ok(blocks(&mut parser(markdown).peekable()))
}

/// The functions below recurse, so the nesting is limited first.
fn check_depth(markdown: &str) -> Result<()> {
    let mut depth = 0;
    for event in parser(markdown) {
        match event {
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            _ => {}
        }
        if depth > DEEPEST {
            return Err(bad_input!("prose-too-deep", limit = DEEPEST));
        }
    }
    Ok(())
}

/// Up to the end of the element that holds them, which is taken too.
fn blocks(events: &mut Events) -> Vec<Block> {
    let mut blocks = Vec::new();
    loop {
        // The items of a tight list have text without a paragraph.
        blocks.extend(paragraph(inlines(events)));
        match events.next() {
            Some(Event::Start(tag)) => blocks.extend(block(tag, events)),
            Some(Event::End(_)) | None => return blocks,
            Some(_) => {}
        }
    }
}

/// `None` for a comment, and for an empty paragraph.
fn block(tag: Tag, events: &mut Events) -> Option<Block> {
    match tag {
        Tag::Heading { level, .. } => Some(Block::Heading(level as usize, enclosed(events))),
        Tag::BlockQuote(_) => Some(Block::Quote(blocks(events))),
        Tag::CodeBlock(_) => {
            let code = raw(events);
            Some(Block::Verbatim(code.trim_end_matches('\n').to_owned()))
        }
        Tag::HtmlBlock => {
            let html = raw(events);
            (!is_comment(&html)).then(|| Block::text(html.trim().to_owned()))
        }
        Tag::List(first) => Some(Block::List(first, children(events, blocks))),
        Tag::Table(_) => Some(Block::Table(None, table(events))),
        _ => paragraph(enclosed(events)),
    }
}

fn paragraph(content: Vec<Inline>) -> Option<Block> {
    (!content.is_empty()).then_some(Block::Paragraph(content))
}

fn table(events: &mut Events) -> TextTable {
    let mut rows = children(events, |row| children(row, cell));
    let columns = rows.remove(0);
    TextTable { columns, rows }
}

fn cell(events: &mut Events) -> String {
    Inline::words_and_addresses(&enclosed(events))
}

/// Reads each child of an element, and takes that element's end.
fn children<T>(events: &mut Events, read: impl Fn(&mut Events) -> T) -> Vec<T> {
    let mut children = Vec::new();
    while let Some(Event::Start(_)) = events.next() {
        children.push(read(events));
    }
    children
}

/// An element's text as it is written. Its end is taken too.
fn raw(events: &mut Events) -> String {
    let mut raw = String::new();
    while let Some(Event::Text(text) | Event::Html(text)) = events.next() {
        raw += &unpadded(&text);
    }
    raw
}

/// An element's inline content. Its end is taken too, unless it is a list item's, which [`blocks`]
/// takes.
fn enclosed(events: &mut Events) -> Vec<Inline> {
    let content = inlines(events);
    events.next_if(|event| matches!(event, Event::End(end) if *end != TagEnd::Item));
    content
}

/// Up to the next event that is not inline. Texts that touch become one.
fn inlines(events: &mut Events) -> Vec<Inline> {
    let mut content = Vec::new();
    while let Some(event) = events.next_if(is_inline) {
        let Some(next) = inline(event, events) else {
            continue;
        };
        match (content.last_mut(), next) {
            (Some(Inline::Text(last)), Inline::Text(more)) => *last += &more,
            (_, next) => content.push(next),
        }
    }
    content
}

fn is_inline(event: &Event) -> bool {
    match event {
        Event::Start(Tag::Strong | Tag::Emphasis | Tag::Link { .. } | Tag::Image { .. }) => true,
        Event::Start(_) | Event::End(_) | Event::Rule => false,
        _ => true,
    }
}

/// `None` for a comment.
fn inline(event: Event, events: &mut Events) -> Option<Inline> {
    Some(match event {
        Event::Start(tag) => inline_element(tag, enclosed(events)),
        Event::Code(code) => Inline::Code(unpadded(&code)),
        Event::InlineHtml(html) if is_comment(&html) => return None,
        Event::Text(text) | Event::InlineHtml(text) => Inline::Text(unpadded(&text)),
        Event::HardBreak => Inline::Break,
        _ => Inline::Text(" ".to_owned()),
    })
}

fn inline_element(tag: Tag, content: Vec<Inline>) -> Inline {
    match tag {
        Tag::Link {
            link_type: LinkType::Email,
            dest_url,
            ..
        } => link(format!("mailto:{}", unpadded(&dest_url)), content),
        Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => {
            link(unpadded(&dest_url), content)
        }
        Tag::Strong => Inline::Strong(content),
        _ => Inline::Emphasis(content),
    }
}

/// Any other address could run a script, and would not be there for a reader anyway.
fn link(address: String, words: Vec<Inline>) -> Inline {
    let is_public = ["https://", "http://", "mailto:"]
        .iter()
        .any(|scheme| address.starts_with(scheme));
    let link = Inline::Link(address, words);
    if is_public {
        link
    } else {
        Inline::Text(Inline::words_and_addresses(&[link]))
    }
}

fn unpadded(text: &str) -> String {
    text.replace(PADDING, "")
}
