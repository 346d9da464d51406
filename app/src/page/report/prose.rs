//! Where the author writes, and looks up what can be cited.

use sealbook_core::report::{MarkdownText, Reference, outline};

use super::ReportContext;
use crate::browser::{download, text_blob};
use crate::page::prelude::*;

const FILE: &str = "prose.md";
const SHOWN: usize = 12;

pub fn editor(report: ReportContext) -> AnyView {
    let prose = report.manuscript.part(|manuscript| &mut manuscript.prose);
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
        <div class="actions">
            {button("", tr!("report-prose-save"), save)}
            {help(tr!("report-prose-help"))}
        </div>
    };
    view! {
        <div class="stack">
            {card(tr!("report-prose"), content)}
            {on_demand(tr!("report-references"), false, move || {
                loaded(load(move || ListReferences(report.place)), references)
            })}
        </div>
    }
    .into_any()
}

fn references(all: Vec<Reference>) -> impl IntoView {
    let filter = RwSignal::new(String::new());
    let input = text_input(tr!("report-references-filter"), filter.into());
    (input, move || references_table(&all, &filter.get()))
}

/// The first few whose keys have every word of the filter.
fn references_table(all: &[Reference], filter: &str) -> AnyView {
    let filter = filter.to_lowercase();
    let mut found = Vec::new();
    for reference in all {
        let key = reference.key.to_lowercase();
        if filter.split_whitespace().all(|word| key.contains(word)) {
            found.push(reference);
        }
    }
    let more = found.len().saturating_sub(SHOWN);

    let columns = ["key", "text"].map(|column| tr!("report-references-columns", column = column));
    let rows = found.into_iter().take(SHOWN).map(reference_row);
    let table = table_of("references", columns.into(), rows.collect_view());
    let rest = (more > 0).then(|| help(tr!("report-references-more", count = more)));
    (table, rest).into_any()
}

fn reference_row(reference: &Reference) -> AnyView {
    view! {
        <tr>
            <td>{copyable(reference.citation())}</td>
            <td>{reference.text.clone()}</td>
        </tr>
    }
    .into_any()
}
