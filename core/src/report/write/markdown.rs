//! Markdown, with each chart as an SVG file beside it.

use super::Numbering;
use crate::report::document::{Block, Document, DocumentKind, Float, Inline};
use crate::view::chart::Style;
use crate::view::markdown_text;

struct MarkdownWriter<'a> {
    stem: &'a str,
    numbering: Numbering,
    charts: Vec<(String, String)>,
}

pub(super) fn write(document: &Document, stem: &str) -> (String, Vec<(String, String)>) {
    let mut writer = MarkdownWriter {
        stem,
        numbering: Numbering::default(),
        charts: vec![],
    };
    let mut parts = Vec::new();
    if document.kind != DocumentKind::Excerpt {
        parts.push(format!("# {}", markdown_text(&document.title)));
    }
    for author in &document.authors {
        parts.push(paragraph(&markdown_text(author)));
    }
    for notice in &document.notices {
        parts.push(format!("> {}", paragraph(&markdown_text(notice))));
    }
    for (title, blocks) in document.filled_sections() {
        if !title.is_empty() {
            parts.push(format!("## {}", markdown_text(&title)));
        }
        parts.push(writer.blocks(blocks));
    }
    (parts.join("\n\n") + "\n", writer.charts)
}

impl MarkdownWriter<'_> {
    fn blocks(&mut self, blocks: &[Block]) -> String {
        blocks
            .iter()
            .map(|block| self.block(block))
            .collect::<Vec<_>>()
            .join("\n\n")
    }

    fn block(&mut self, block: &Block) -> String {
        let caption = |float: Float, number, text: &str| {
            format!("**{} {number}.** {}", float.name(), markdown_text(text))
        };
        match block {
            Block::Paragraph(content) => paragraph(&inlines(content)),
            Block::Heading(level, content) => {
                format!("{} {}", "#".repeat((level + 2).min(6)), inlines(content))
            }
            Block::List(first, items) => {
                let item = |(item, index): (&Vec<Block>, u64)| {
                    let mark =
                        first.map_or("- ".to_owned(), |first| format!("{}. ", first + index));
                    let indent = format!("\n{}", " ".repeat(mark.len()));
                    mark + &self.blocks(item).replace('\n', &indent)
                };
                items
                    .iter()
                    .zip(0..)
                    .map(item)
                    .collect::<Vec<_>>()
                    .join("\n")
            }
            Block::Quote(inner) => format!("> {}", self.blocks(inner).replace('\n', "\n> ")),
            Block::Verbatim(text) => fenced(text),
            Block::Facts(facts) => {
                let facts = facts.iter().map(|fact| {
                    format!(
                        "- **{}**: {}",
                        markdown_text(&fact.name),
                        markdown_text(&fact.value)
                    )
                });
                facts.collect::<Vec<_>>().join("\n")
            }
            Block::Table(title, table) => {
                let title = title
                    .iter()
                    .map(|title| caption(Float::Table, self.numbering.next(Float::Table), title));
                title
                    .chain([table.to_markdown().trim_end().to_owned()])
                    .collect::<Vec<_>>()
                    .join("\n\n")
            }
            Block::Figure(title, draw) => {
                let number = self.numbering.next(Float::Figure);
                let file = format!("{}-figure-{number}.svg", self.stem);
                let image = format!(
                    "![{} {number}]({})",
                    Float::Figure.name(),
                    address(&file.replace('%', "%25").replace('#', "%23"))
                );
                self.charts.push((file, draw(Style::PRINT).svg));
                format!("{image}\n\n{}", caption(Float::Figure, number, title))
            }
        }
    }
}

/// No line may begin as a list, a quotation or a heading's underline does.
fn paragraph(escaped: &str) -> String {
    let line = |line: &str| {
        let line = line.trim_start();
        let (digits, rest) = line.split_at(
            line.find(|letter: char| !letter.is_ascii_digit())
                .unwrap_or(0),
        );
        let is_mark = match digits {
            "" => rest.starts_with(['-', '+', '>', '=']),
            _ => rest.starts_with(['.', ')']) && !rest[1..].starts_with(|next: char| next != ' '),
        };
        format!("{digits}{}{rest}", if is_mark { "\\" } else { "" })
    };
    escaped
        .trim()
        .lines()
        .map(line)
        .collect::<Vec<_>>()
        .join("\n")
}

fn inlines(content: &[Inline]) -> String {
    let inline = |inline: &Inline| match inline {
        Inline::Text(text) => markdown_text(text),
        Inline::Code(text) if text.contains('`') => format!("{0} {text} {0}", fence(text, 1)),
        Inline::Code(text) => format!("`{text}`"),
        Inline::Strong(inner) => format!("**{}**", inlines(inner)),
        Inline::Emphasis(inner) => format!("*{}*", inlines(inner)),
        Inline::Link(to, inner) => format!("[{}]({})", inlines(inner), address(to)),
        Inline::Break => "\\\n".to_owned(),
        Inline::Mention(float, number) => format!("{} {number}", float.name()),
    };
    content.iter().map(inline).collect()
}

/// More backticks than the text has in a row.
fn fence(text: &str, least: usize) -> String {
    "`".repeat(
        text.split(|letter| letter != '`')
            .map(|run| run.len() + 1)
            .fold(least, usize::max),
    )
}

fn address(address: &str) -> String {
    let escape = |letter: char| match letter {
        '\0'..=' ' | '(' | ')' | '<' | '>' | '\\' | '"' => format!("%{:02X}", letter as u32),
        _ => letter.to_string(),
    };
    address.chars().map(escape).collect()
}

/// A Markdown code block that holds this very text.
pub fn fenced(text: &str) -> String {
    format!("{0}text\n{text}\n{0}", fence(text, 3))
}
