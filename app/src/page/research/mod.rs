//! A study's goal, reviews, governance and audit, under one bar. Nobody has to come here.

mod audit;
mod context;
mod cycle_form;
mod goal;
mod goal_form;
mod governance;
mod library;
mod models;
mod overrides;
mod reviews;

pub use audit::of_bundle;
pub use library::{Library, offered};

use self::context::{ResearchContext, label, topic_view, wrapping};
use crate::page::parts::navigation::{made_up_pill, save_status, tab_link};
use crate::page::prelude::*;

#[component]
pub fn Research(study: StudyId, tab: ResearchTab) -> impl IntoView {
    // A loop moves from run to run, and the screen follows it.
    let called_run = Memo::new(move |_| app().calling.get().map(|job| job.place));
    let screen = load(move || {
        called_run.track();
        ViewResearch(study)
    });
    let summary = Signal::derive(move || Some(screen.get()?.ok()?.summary));
    let without_backups = Memo::new(move |_| {
        Some(screen.get()?.map(|screen| ResearchScreen {
            summary: screen.summary.apart_from_backups(),
            ..screen
        }))
    });
    view! {
        <Frame bar=move || bar(study, tab, summary)>
            {loaded(without_backups, move |screen| body(screen, tab))}
        </Frame>
    }
}

fn bar(study: StudyId, current: ResearchTab, summary: Signal<Option<Summary>>) -> impl IntoView {
    let links = ResearchTab::ALL.map(|tab| {
        let label = tr!("ui-research-tab", tab = tab.slug());
        tab_link(label, Route::Research(study, tab), tab == current)
    });
    let back = move || {
        let route = Route::at(summary.get()?.place(), Tab::Run);
        Some(link("", tr!("ui-research-back"), route.href()))
    };
    view! {
        <nav>{links.collect_view()} {back}</nav>
        {move || summary.get().map(save_status)}
    }
}

fn body(ResearchScreen { summary, research }: ResearchScreen, tab: ResearchTab) -> impl IntoView {
    let context = ResearchContext {
        study: summary.id,
        events: summary.events,
        is_lab: summary.is_lab,
    };
    let content = match tab {
        ResearchTab::Goal => goal::screen(context, research),
        ResearchTab::Reviews => reviews::screen(context, research),
        ResearchTab::Governance => governance::screen(context, research),
        ResearchTab::Audit => audit::screen(context),
    };
    view! {
        <div class="actions">
            {heading(summary.latest.title, String::new())}
            {made_up_pill(summary.latest.made_up)}
        </div>
        <div class="stack">{content}</div>
    }
}
