//! The adopted findings of every study in this browser.

use sealbook_core::wording::provenance;
use sealbook_study::research::{Memory, ResearchStep};
use sealbook_study::run::plan::Plan;

use super::{ResearchContext, label};
use crate::page::prelude::*;

const OFFERED: usize = 3;

#[component]
pub fn Library() -> impl IntoView {
    (
        heading(tr!("ui-memory-title"), tr!("ui-memory-lead")),
        view! { <section class="card stack">{searchable(None)}</section> },
    )
}

/// On the screen of a study, those of other studies can be taken up.
pub(super) fn searchable(context: Option<ResearchContext>) -> AnyView {
    let query = RwSignal::new(String::new());
    let all = findings(context);
    let matches = search(all, query.into());
    let found = move || match matches.get() {
        _ if all.read().is_empty() => help(tr!("memory-empty")),
        found if found.is_empty() => help(tr!("memory-none")),
        found => rows(found, context),
    };
    (field_row(text_input(label("search"), query.into())), found).into_any()
}

/// Those that bear on a plan as it is written. With none, nothing shows.
pub fn offered(seen: Seen, plan: Binding<Plan>) -> impl IntoView {
    let context = ResearchContext {
        study: seen.place.study,
        events: seen.events,
        is_lab: false,
    };
    let all = findings(Some(context));
    let query = plan.read(|plan| format!("{} {}", plan.title, plan.hypothesis));
    let matches = search(all, query.into());
    move || {
        let found: Vec<Memory> = matches.get().into_iter().take(OFFERED).collect();
        (!found.is_empty()).then(|| card(tr!("ui-memory-offered"), rows(found, Some(context))))
    }
}

/// Those of every study but the one on the screen.
fn findings(context: Option<ResearchContext>) -> Memo<Vec<Memory>> {
    let studies = load(|| ListStudies);
    let on_screen = context.map(|context| context.study);
    Memo::new(move |_| {
        let mut findings = Vec::new();
        for summary in studies.get().and_then(Result::ok).unwrap_or_default() {
            if Some(summary.id) != on_screen {
                findings.extend(summary.findings);
            }
        }
        findings
    })
}

fn search(all: Memo<Vec<Memory>>, query: Signal<String>) -> Memo<Vec<Memory>> {
    let reply = load(move || SearchFindings {
        findings: all.get(),
        query: query.get(),
    });
    Memo::new(move |_| reply.get().and_then(Result::ok).unwrap_or_default())
}

fn rows(found: Vec<Memory>, context: Option<ResearchContext>) -> AnyView {
    let rows = found.into_iter().map(|finding| row(finding, context));
    view! { <ul class="rows">{rows.collect_view()}</ul> }.into_any()
}

fn row(finding: Memory, context: Option<ResearchContext>) -> impl IntoView {
    let statement = finding.statement.clone();
    let provenance = provenance(&finding);
    let step = ResearchStep::Reuse(finding.into());
    let reuse = context.map(|context| {
        button("", tr!("ui-memory-reuse"), move || {
            context.take(step.clone())
        })
    });
    view! {
        <li>
            <div>
                <p dir="auto">{statement}</p>
                {help(provenance)}
            </div>
            {reuse}
        </li>
    }
}
