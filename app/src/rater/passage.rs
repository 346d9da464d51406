//! What is to be rated, as it was written or with its Markdown formatted.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use sealbook_messages::code;
use sealbook_study::run::rating::Passage;

use super::prelude::*;
use super::session::RatingSession;

pub fn passages(session: RatingSession, shown: Vec<Passage>) -> AnyView {
    let passages = shown.into_iter().map(|shown| passage(session, shown));
    view! { <div class="passages">{passages.collect_view()}</div> }.into_any()
}

fn passage(session: RatingSession, Passage { kind, title, text }: Passage) -> impl IntoView {
    let title = title.unwrap_or_else(|| tr!("passage", kind = code(&kind)));
    let body = move || {
        if session.formats_markdown.get() {
            view! { <div class="markdown" inner_html=formatted(&text)></div> }.into_any()
        } else {
            as_written(&text)
        }
    };
    view! {
        <section class="passage" data-kind=code(&kind)><h2>{title}</h2> {body}</section>
    }
}

/// Every character, with fenced code in a fixed width.
fn as_written(text: &str) -> AnyView {
    let mut parts = Vec::new();
    let mut from = 0;
    for (event, range) in Parser::new(text).into_offset_iter() {
        if range.start >= from
            && matches!(
                event,
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_)))
            )
        {
            parts.push(text[from..range.start].to_owned().into_any());
            from = range.end + usize::from(text[range.end..].starts_with('\n'));
            parts.push(
                view! { <code dir="ltr">{text[range.start..from].to_owned()}</code> }.into_any(),
            );
        }
    }
    view! { <p class="text" dir="auto">{parts} {text[from..].to_owned()}</p> }.into_any()
}

/// HTML stays text, and a link or an image becomes its words and its address.
fn formatted(text: &str) -> String {
    let mut addresses = Vec::new();
    let events = Parser::new_ext(text, Options::ENABLE_TABLES).map(|event| match event {
        Event::Html(html) | Event::InlineHtml(html) => Event::Text(html),
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
            addresses.push(dest_url);
            Event::Text("[".into())
        }
        Event::End(TagEnd::Link | TagEnd::Image) => {
            Event::Text(format!("]({})", addresses.pop().as_deref().unwrap_or_default()).into())
        }
        Event::Start(Tag::HtmlBlock) => Event::Start(Tag::Paragraph),
        Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::Paragraph),
        // An answer's headings must not pass for the page's own.
        Event::Start(Tag::Heading { .. }) => Event::Html("<p><strong>".into()),
        Event::End(TagEnd::Heading(_)) => Event::Html("</strong></p>".into()),
        Event::SoftBreak => Event::HardBreak,
        other => other,
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    // Any such tag in the text itself has been escaped. The keyboard must reach what scrolls.
    html.replace("<table>", r#"<div class="wide-table" tabindex="0"><table>"#)
        .replace("</table>", "</table></div>")
}
