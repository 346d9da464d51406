//! The author's Markdown as blocks. HTML stays text, but for comments, and an image becomes a link
//! to it.

use std::iter::Peekable;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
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
    let escape = |letter: char| match letter {
        _ if letter.is_ascii_punctuation() => format!("\\{letter}"),
        _ if letter.is_control() => " ".to_owned(),
        _ => letter.to_string(),
    };
    format!(
        "{PADDING}{}{PADDING}",
        sealbook_messages::in_reading_order(text)
            .chars()
            .map(escape)
            .collect::<String>()
    )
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
    let mut depth = 0;
    for event in parser(markdown) {
        depth = depth + usize::from(matches!(event, Event::Start(_)))
            - usize::from(matches!(event, Event::End(_)));
        if depth > DEEPEST {
            return Err(bad_input!("prose-too-deep", limit = DEEPEST));
        }
    }
    Ok(blocks(&mut parser(markdown).peekable()))
}

/// Up to the end of the element that holds them, which is taken too.
fn blocks(events: &mut Events) -> Vec<Block> {
    let mut found = Vec::new();
    loop {
        // The items of a tight list have text without a paragraph.
        let bare = inlines(events);
        found.extend((!bare.is_empty()).then_some(Block::Paragraph(bare)));
        match events.next() {
            Some(Event::Start(tag)) => found.extend(block(tag, events)),
            Some(Event::End(_)) | None => return found,
            Some(_) => {}
        }
    }
}

fn block(tag: Tag, events: &mut Events) -> Option<Block> {
    Some(match tag {
        Tag::Heading { level, .. } => Block::Heading(level as usize, enclosed(events)),
        Tag::BlockQuote(_) => Block::Quote(blocks(events)),
        Tag::CodeBlock(_) => Block::Verbatim(raw(events).trim_end_matches('\n').to_owned()),
        Tag::HtmlBlock => Block::text(
            Some(raw(events))
                .filter(|html| !is_comment(html))?
                .trim()
                .to_owned(),
        ),
        Tag::List(first) => Block::List(first, children(events, blocks)),
        Tag::Table(_) => {
            let mut rows = children(events, |row| {
                children(row, |cell| Inline::words_and_addresses(&enclosed(cell)))
            });
            Block::Table(
                None,
                TextTable {
                    columns: rows.remove(0),
                    rows,
                },
            )
        }
        _ => Block::Paragraph(Some(enclosed(events)).filter(|content| !content.is_empty())?),
    })
}

fn children<T>(events: &mut Events, read: impl Fn(&mut Events) -> T) -> Vec<T> {
    std::iter::from_fn(|| matches!(events.next()?, Event::Start(_)).then(|| read(events))).collect()
}

fn raw(events: &mut Events) -> String {
    let texts = events.map_while(|event| match event {
        Event::Text(text) | Event::Html(text) => Some(unpadded(&text)),
        _ => None,
    });
    texts.collect()
}

fn enclosed(events: &mut Events) -> Vec<Inline> {
    let content = inlines(events);
    events.next_if(|event| matches!(event, Event::End(end) if *end != TagEnd::Item));
    content
}

fn inlines(events: &mut Events) -> Vec<Inline> {
    let is_inline = |event: &Event| match event {
        Event::Start(tag) => matches!(
            tag,
            Tag::Strong | Tag::Emphasis | Tag::Link { .. } | Tag::Image { .. }
        ),
        other => !matches!(other, Event::End(_) | Event::Rule),
    };
    let mut found = Vec::new();
    while let Some(event) = events.next_if(is_inline) {
        let next = match event {
            Event::Start(
                Tag::Link {
                    dest_url,
                    link_type,
                    ..
                }
                | Tag::Image {
                    dest_url,
                    link_type,
                    ..
                },
            ) => {
                let scheme = if link_type == pulldown_cmark::LinkType::Email {
                    "mailto:"
                } else {
                    ""
                };
                link(format!("{scheme}{}", unpadded(&dest_url)), enclosed(events))
            }
            Event::Start(Tag::Strong) => Inline::Strong(enclosed(events)),
            Event::Start(_) => Inline::Emphasis(enclosed(events)),
            Event::Code(code) => Inline::Code(unpadded(&code)),
            Event::InlineHtml(html) if is_comment(&html) => continue,
            Event::Text(text) | Event::InlineHtml(text) => Inline::Text(unpadded(&text)),
            Event::HardBreak => Inline::Break,
            _ => Inline::Text(" ".to_owned()),
        };
        match (found.last_mut(), next) {
            (Some(Inline::Text(last)), Inline::Text(more)) => *last += &more,
            (_, next) => found.push(next),
        }
    }
    found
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
