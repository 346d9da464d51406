//! The adopted findings of every study in this browser.

use sealbook_study::research::{Memory, ResearchStep, search};
use sealbook_study::run::plan::Plan;

use super::{ResearchContext, label, row};
use crate::page::prelude::*;
use crate::page::study::Seen;

const OFFERED: usize = 3;

#[component]
pub fn Library() -> impl IntoView {
    (
        heading(tr!("ui-memory-title"), tr!("ui-memory-lead")),
        view! { <section class="card stack">{searchable(None)}</section> },
    )
}

/// With a board, those of other studies can be taken up.
pub(super) fn searchable(board: Option<ResearchContext>) -> AnyView {
    let query = RwSignal::new(String::new());
    let all = findings(board);
    let found = move || match search(all.get(), &query.get()) {
        _ if all.read().is_empty() => help(tr!("memory-empty")),
        found if found.is_empty() => help(tr!("memory-none")),
        found => rows(found, board),
    };
    (row(text_input(label("search"), query.into())), found).into_any()
}

/// Those that bear on a plan as it is written. With none, nothing shows.
pub fn offered(seen: Seen, plan: Binding<Plan>) -> impl IntoView {
    let board = ResearchContext {
        study: seen.place.study,
        events: seen.events,
        is_lab: false,
    };
    let all = findings(Some(board));
    let query = plan.read(|plan| format!("{} {}", plan.title, plan.hypothesis));
    move || {
        let found: Vec<Memory> = search(all.get(), &query.get())
            .into_iter()
            .take(OFFERED)
            .collect();
        (!found.is_empty()).then(|| card(tr!("ui-memory-offered"), rows(found, Some(board))))
    }
}

/// Without a board's own.
fn findings(board: Option<ResearchContext>) -> Memo<Vec<Memory>> {
    let studies = load::<Vec<Summary>>(|| Request::Studies);
    let others = move |all: Vec<Summary>| {
        all.into_iter()
            .filter(move |own| board.is_none_or(|board| board.study != own.id))
    };
    Memo::new(move |_| {
        studies
            .get()
            .into_iter()
            .flatten()
            .flat_map(others)
            .flat_map(|own| own.findings)
            .collect()
    })
}

fn rows(found: Vec<Memory>, board: Option<ResearchContext>) -> AnyView {
    let one = |own: Memory| {
        let statement = own.statement.clone();
        let provenance = own.provenance();
        let reuse = board.map(|board| {
            button("", tr!("ui-memory-reuse"), move || {
                board.take(ResearchStep::Reuse(own.clone().into()))
            })
        });
        view! { <li><div><p dir="auto">{statement}</p> {help(provenance)}</div> {reuse}</li> }
    };
    view! { <ul class="rows">{found.into_iter().map(one).collect_view()}</ul> }.into_any()
}
