//! Where the author writes, and looks up what can be cited.

use sealbook_core::report::{MarkdownText, Query, Reference, outline};

use super::Paper;
use crate::browser::{download, text_blob};
use crate::page::prelude::*;

const FILE: &str = "prose.md";
const SHOWN: usize = 12;

pub fn editor(paper: Paper) -> AnyView {
    let prose = paper.manuscript.part(|manuscript| &mut manuscript.prose);
    // Until something is typed, the field shows the headings to start from. An emptied text is
    // still a draft.
    let text = prose.map(
        |draft| {
            draft
                .as_ref()
                .map_or_else(outline, |draft| draft.text.clone())
        },
        |draft, text| {
            *draft = Some(MarkdownText {
                name: FILE.to_owned(),
                text,
            })
        },
    );
    let save = move || download(FILE, &text_blob(&text.peek(), "text/markdown"));
    let content = view! {
        <div class="prose">{text_area(tr!("report-prose-label"), text)}</div>
        <div class="actions">{button("", tr!("report-prose-save"), save)} {help(tr!("report-prose-help"))}</div>
    };
    view! {
        <div class="stack">
            {card(tr!("report-prose"), content)}
            {on_demand(tr!("report-references"), false, move || loaded(load(move || paper.request(Query::References)), references))}
        </div>
    }
    .into_any()
}

fn references(all: Vec<Reference>) -> AnyView {
    let filter = RwSignal::new(String::new());
    let found = move || {
        let wanted = filter.get().to_lowercase();
        let fits = |own: &&Reference| {
            wanted
                .split_whitespace()
                .all(|word| own.key.to_lowercase().contains(word))
        };
        let row = |own: &Reference| view! { <tr><td>{copyable(own.citation())}</td> <td>{own.text.clone()}</td></tr> };
        let columns =
            ["key", "text"].map(|column| tr!("report-references-columns", column = column));
        let more = all.iter().filter(fits).count().saturating_sub(SHOWN);
        let rows = all.iter().filter(fits).take(SHOWN).map(row).collect_view();
        (
            table_of("references", columns.into(), rows),
            (more > 0).then(|| help(tr!("report-references-more", count = more))),
        )
    };
    (
        text_input(tr!("report-references-filter"), filter.into()),
        found,
    )
        .into_any()
}
