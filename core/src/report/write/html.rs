//! One HTML file that needs no other, and whose policy lets no script run.

use sealbook_messages::{Language, code};

use super::Numbering;
use crate::report::document::{Block, Document, Float, Inline};
use crate::view::TextTable;
use crate::view::chart::Style;

const STYLE: &str = include_str!("report.css");

pub(super) fn write(document: &Document) -> String {
    let title = text(&document.title);
    let language = code(&Language::current());
    let lines = |class: &str, all: &[String]| {
        all.iter()
            .map(|line| format!("<p class=\"{class}\">{}</p>\n", text(line)))
            .collect::<String>()
    };
    let authors = lines("author", &document.authors);
    let notices = lines("notice", &document.notices);
    let mut numbering = Numbering::default();
    let section = |(title, content): (String, &[Block])| {
        let heading = if title.is_empty() {
            title
        } else {
            format!("<h2>{}</h2>\n", text(&title))
        };
        format!(
            "<section>\n{heading}{}</section>\n",
            blocks(content, &mut numbering)
        )
    };
    let sections: String = document
        .filled_sections()
        .into_iter()
        .map(section)
        .collect();
    format!(
        r#"<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{STYLE}</style>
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

fn blocks(all: &[Block], numbering: &mut Numbering) -> String {
    all.iter()
        .map(|next| block(next, numbering) + "\n")
        .collect()
}

fn block(block: &Block, numbering: &mut Numbering) -> String {
    let mut caption = |float: Float, caption: &str| {
        format!(
            "<figcaption><strong>{} {}.</strong> {}</figcaption>",
            float.name(),
            numbering.next(float),
            text(caption)
        )
    };
    match block {
        Block::Paragraph(content) => format!("<p>{}</p>", inlines(content)),
        Block::Heading(level, content) => {
            format!("<h{0}>{1}</h{0}>", (level + 2).min(6), inlines(content))
        }
        Block::List(first, items) => {
            let items: String = items
                .iter()
                .map(|item| format!("<li>{}</li>", blocks(item, numbering)))
                .collect();
            match first {
                Some(first) => format!("<ol start=\"{first}\">{items}</ol>"),
                None => format!("<ul>{items}</ul>"),
            }
        }
        Block::Quote(inner) => format!("<blockquote>{}</blockquote>", blocks(inner, numbering)),
        // A browser drops the first line break.
        Block::Verbatim(lines) => format!("<pre>\n{}</pre>", text(lines)),
        Block::Facts(facts) => {
            let facts = facts.iter().map(|fact| {
                format!(
                    "<dt>{}</dt><dd>{}</dd>\n",
                    text(&fact.name),
                    text(&fact.value)
                )
            });
            format!("<dl>\n{}</dl>", facts.collect::<String>())
        }
        Block::Table(title, cells) => {
            let title = title
                .as_ref()
                .map(|title| caption(Float::Table, title))
                .unwrap_or_default();
            format!(
                "<figure>{title}<div class=\"wide\" tabindex=\"0\">{}</div></figure>",
                table(cells)
            )
        }
        Block::Figure(title, draw) => {
            let svg = draw(Style {
                width: 640,
                ..Style::PRINT
            })
            .svg;
            let label = text(title);
            let title = caption(Float::Figure, title);
            format!(
                "<figure><div class=\"wide\" tabindex=\"0\" \
                 role=\"img\" aria-label=\"{label}\">{svg}</div>{title}</figure>"
            )
        }
    }
}

fn table(TextTable { columns, rows }: &TextTable) -> String {
    /// A figure or a name, which reads badly when it is broken across lines.
    const SHORT: usize = 22;
    let cell = |cell: &String| match cell.chars().count() {
        ..=SHORT => format!("<td>{}</td>", text(cell)),
        _ => format!("<td class=\"long\">{}</td>", text(cell)),
    };
    let head: String = columns
        .iter()
        .map(|name| format!("<th scope=\"col\">{}</th>", text(name)))
        .collect();
    let body: String = rows
        .iter()
        .map(|row| format!("<tr>{}</tr>\n", row.iter().map(cell).collect::<String>()))
        .collect();
    format!("<table>\n<thead><tr>{head}</tr></thead>\n<tbody>\n{body}</tbody></table>")
}

fn inlines(content: &[Inline]) -> String {
    let inline = |inline: &Inline| match inline {
        Inline::Text(words) => text(words),
        Inline::Code(words) => format!("<code>{}</code>", text(words)),
        Inline::Strong(inner) => format!("<strong>{}</strong>", inlines(inner)),
        Inline::Emphasis(inner) => format!("<em>{}</em>", inlines(inner)),
        Inline::Link(address, inner) => {
            format!(
                "<a href=\"{}\" target=\"_blank\" rel=\"noreferrer\">{}</a>",
                text(address),
                inlines(inner)
            )
        }
        Inline::Break => "<br>".to_owned(),
        Inline::Mention(float, number) => format!("{} {number}", float.name()),
    };
    content.iter().map(inline).collect()
}

/// Also safe between an attribute's double quotes.
fn text(text: &str) -> String {
    sealbook_messages::in_reading_order(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
