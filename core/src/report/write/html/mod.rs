//! One HTML file that needs no other, and whose policy lets no script run.

mod exhibits;

use sealbook_messages::{Language, code};

use super::Numbering;
use crate::report::document::{Block, Document, Float, Inline};
use crate::view::TextTable;
use crate::view::chart::{Chart, Style};
use crate::wording::plan::Fact;

const STYLE: &str = include_str!("../report.css");
const EXHIBITS_STYLE: &str = include_str!("exhibits.css");
/// In pixels.
const FIGURE_WIDTH: u32 = 640;
/// A cell of up to so many letters is a figure or a name, which reads badly across lines.
const SHORT_CELL: usize = 22;

pub(super) fn write(document: &Document) -> String {
    let title = text(&document.title);
    let language = code(&Language::current());
    let authors = paragraphs("author", &document.authors);
    let notices = paragraphs("notice", &document.notices);
    let sections = sections(document);
    let mut all_blocks = document.sections.iter().flat_map(|section| &section.blocks);
    let has_exhibits = all_blocks.any(|block| matches!(block, Block::Exhibits(_)));
    let (media_policy, exhibits_style) = if has_exhibits {
        ("; img-src data:; media-src data:", EXHIBITS_STYLE)
    } else {
        ("", "")
    };
    format!(
        r#"<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'{media_policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{STYLE}{exhibits_style}</style>
</head>
<body>
<main>
<h1>{title}</h1>
{authors}{notices}{sections}</main>
</body>
</html>
"#
    )
}

fn paragraphs(class: &str, lines: &[String]) -> String {
    lines
        .iter()
        .map(|line| format!("<p class=\"{class}\">{}</p>\n", text(line)))
        .collect()
}

fn sections(document: &Document) -> String {
    let mut numbering = Numbering::default();
    let mut html = String::new();
    for (title, content) in document.filled_sections() {
        html += "<section>\n";
        if !title.is_empty() {
            html += &format!("<h2>{}</h2>\n", text(&title));
        }
        html += &blocks(content, &mut numbering);
        html += "</section>\n";
    }
    html
}

fn blocks(content: &[Block], numbering: &mut Numbering) -> String {
    content
        .iter()
        .map(|next| block(next, numbering) + "\n")
        .collect()
}

fn block(block: &Block, numbering: &mut Numbering) -> String {
    match block {
        Block::Paragraph(content) => format!("<p>{}</p>", inlines(content)),
        Block::Heading(level, content) => {
            // The title and the sections have the first two levels.
            let level = (level + 2).min(6);
            format!("<h{level}>{}</h{level}>", inlines(content))
        }
        Block::List(first, items) => list(*first, items, numbering),
        Block::Quote(inner) => format!("<blockquote>{}</blockquote>", blocks(inner, numbering)),
        // A browser drops the first line break.
        Block::Verbatim(lines) => format!("<pre>\n{}</pre>", text(lines)),
        Block::Facts(facts) => definitions(facts),
        Block::Table(title, cells) => {
            let caption = match title {
                Some(title) => caption(Float::Table, title, numbering),
                None => String::new(),
            };
            let table = table(cells);
            format!("<figure>{caption}<div class=\"wide\" tabindex=\"0\">{table}</div></figure>")
        }
        Block::Figure(title, draw) => figure(title, &**draw, numbering),
        Block::Exhibits(shown) => exhibits::write(shown),
    }
}

fn list(first: Option<u64>, items: &[Vec<Block>], numbering: &mut Numbering) -> String {
    let items: String = items
        .iter()
        .map(|item| format!("<li>{}</li>", blocks(item, numbering)))
        .collect();
    match first {
        Some(first) => format!("<ol start=\"{first}\">{items}</ol>"),
        None => format!("<ul>{items}</ul>"),
    }
}

fn definitions(facts: &[Fact]) -> String {
    let mut html = String::from("<dl>\n");
    for Fact { name, value } in facts {
        html += &format!("<dt>{}</dt><dd>{}</dd>\n", text(name), text(value));
    }
    html + "</dl>"
}

fn figure(title: &str, draw: &dyn Fn(Style) -> Chart, numbering: &mut Numbering) -> String {
    let style = Style {
        width: FIGURE_WIDTH,
        ..Style::PRINT
    };
    let svg = draw(style).svg;
    let label = text(title);
    let caption = caption(Float::Figure, title, numbering);
    format!(
        "<figure><div class=\"wide\" tabindex=\"0\" \
         role=\"img\" aria-label=\"{label}\">{svg}</div>{caption}</figure>"
    )
}

fn caption(float: Float, title: &str, numbering: &mut Numbering) -> String {
    let name = float.name();
    let number = numbering.next(float);
    let title = text(title);
    format!("<figcaption><strong>{name} {number}.</strong> {title}</figcaption>")
}

fn table(TextTable { columns, rows }: &TextTable) -> String {
    let head: String = columns
        .iter()
        .map(|name| format!("<th scope=\"col\">{}</th>", text(name)))
        .collect();
    let mut body = String::new();
    for row in rows {
        let cells: String = row.iter().map(|content| cell(content)).collect();
        body += &format!("<tr>{cells}</tr>\n");
    }
    format!("<table>\n<thead><tr>{head}</tr></thead>\n<tbody>\n{body}</tbody></table>")
}

fn cell(content: &str) -> String {
    if content.chars().count() <= SHORT_CELL {
        format!("<td>{}</td>", text(content))
    } else {
        format!("<td class=\"long\">{}</td>", text(content))
    }
}

fn inlines(content: &[Inline]) -> String {
    content.iter().map(inline).collect()
}

fn inline(inline: &Inline) -> String {
    match inline {
        Inline::Text(words) => text(words),
        Inline::Code(words) => format!("<code>{}</code>", text(words)),
        Inline::Strong(inner) => format!("<strong>{}</strong>", inlines(inner)),
        Inline::Emphasis(inner) => format!("<em>{}</em>", inlines(inner)),
        Inline::Link(address, inner) => {
            let address = text(address);
            let words = inlines(inner);
            format!("<a href=\"{address}\" target=\"_blank\" rel=\"noreferrer\">{words}</a>")
        }
        Inline::Break => "<br>".to_owned(),
        Inline::Mention(float, number) => format!("{} {number}", float.name()),
    }
}

/// Also safe between an attribute's double quotes.
fn text(text: &str) -> String {
    sealbook_messages::in_reading_order(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
