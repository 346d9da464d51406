//! A run's screens, under one bar and one stepper.

mod draft;
mod import;
mod next_step;
mod packets;
mod rating;
mod run;
mod unattended;

use sealbook_core::view::RunLine;
use sealbook_study::run::RunState;

use super::parts::ledger::Ledger;
use super::plan::{frozen_code, plan_summary};
use super::results::Results;
use super::{agreement, compare, report};
use crate::page::parts::navigation::{
    back_to_lab, made_up_pill, research_tab, run_options, save_status, tab_link, vault_warning,
};
use crate::page::prelude::*;

const TABS: [Tab; 6] = [
    Tab::Plan,
    Tab::Run,
    Tab::Rating,
    Tab::Results,
    Tab::Report,
    Tab::Ledger,
];

#[component]
pub fn Study(place: Place, tab: Tab) -> impl IntoView {
    let view = load(move || ViewRun(place));
    let summary = Signal::derive(move || Some(view.get()?.ok()?.summary));
    let without_backups = Memo::new(move |_| {
        Some(view.get()?.map(|view| StudyView {
            summary: view.summary.apart_from_backups(),
            ..view
        }))
    });
    let draw = move |view| (header(&view, tab), screen(view, tab));
    view! {
        <Frame bar=move || bar(place, tab, summary)>{loaded(without_backups, draw)}</Frame>
    }
}

fn bar(place: Place, tab: Tab, summary: Signal<Option<Summary>>) -> impl IntoView {
    let current = match tab {
        Tab::Import(_) => Tab::Run,
        Tab::Agreement => Tab::Rating,
        _ => tab,
    };
    let links = TABS.map(|tab| {
        let label = tr!("tab", tab = tab.slug());
        tab_link(label, Route::Study(place, tab), tab == current)
    });
    view! {
        <nav>
            {links.collect_view()}
            {move || research_tab(&summary.get()?)}
        </nav>
        {move || summary.get().map(save_status)}
    }
}

fn screen(view: StudyView, tab: Tab) -> AnyView {
    let seen = Seen::of(&view);
    let line = &view.run.line;
    match tab {
        Tab::Plan => plan_screen(view),
        Tab::Run => run::screen(view),
        // The Back button can lead to a step that is over.
        Tab::Import(purpose) if !view.run.takes(purpose) => run::screen(view),
        Tab::Import(purpose) => view! { <import::Import seen purpose run=view.run /> }.into_any(),
        Tab::Agreement if !view.run.packets.is_empty() => {
            view! { <agreement::OfRun source=ResultsSource::Run(seen.place) /> }.into_any()
        }
        Tab::Rating | Tab::Agreement => rating::screen(view),
        Tab::Results => results_screen(seen, line),
        Tab::Report => report::screen(view),
        Tab::Ledger => {
            let receipts = run::receipts(&view.run).map(|receipts| card(tr!("receipts"), receipts));
            view! { <Ledger study=seen.place.study /> {receipts} }.into_any()
        }
    }
}

fn plan_screen(view: StudyView) -> AnyView {
    let seen = Seen::of(&view);
    let line = &view.run.line;
    if line.state == RunState::Draft && !line.is_abandoned {
        return view! { <draft::Draft seen run=view.run /> }.into_any();
    }
    let is_fixed = (!view.summary.is_lab).then(|| help(tr!("plan-fixed")));
    (
        is_fixed,
        plan_summary(&view.run.plan),
        frozen_code(&view.run),
    )
        .into_any()
}

fn results_screen(seen: Seen, line: &RunLine) -> AnyView {
    if line.state != RunState::Evaluated {
        let onward = seen.link("button primary", line.next_step(), Tab::Run);
        return empty_state(tr!("results-none"), tr!("results-none-text"), onward);
    }
    let explore = move || act(ExploreScores(seen.place), compare::open);
    view! {
        <Results source=ResultsSource::Run(seen.place) />
        <div class="actions">
            {button("", tr!("results-explore"), explore)}
            {help(tr!("results-explore-help"))}
        </div>
    }
    .into_any()
}

fn header(view: &StudyView, tab: Tab) -> AnyView {
    let line = &view.run.line;
    let place = Seen::of(view).place;
    let earlier_copies = view.summary.earlier_copies;
    let copy = (earlier_copies > 0).then(|| tr!("copy-name", copy = earlier_copies + 1));
    let chosen_run = Binding::from(RwSignal::new(line.id)).map(
        |run| *run,
        move |_, run| Route::Study(Place::of_run(place.study, run), tab).go(),
    );
    let run_choice = (view.runs.len() > 1)
        .then(|| select(tr!("tab", tab = "run"), chosen_run, run_options(&view.runs)));

    // Where an export needs a warning or a choice, the Ledger screen has them.
    let is_finished = view.runs.iter().all(|run| run.state == RunState::Evaluated);
    let offers_export = tab == Tab::Results && is_finished && view.run.plan.private.is_empty();
    let export = move || {
        download::from_worker(WriteBundle {
            study: place.study,
            with_private: false,
        })
    };

    view! {
        {view.summary.is_lab.then(|| view! { <p>{back_to_lab(place.study, "")}</p> })}
        <div class="title-row">
            <div class="actions">
                {heading(tr!("run-title", title = line.title, run = line.id), String::new())}
                {made_up_pill(line.made_up)}
                {copy.map(|copy| pill(None, copy))}
                {line.is_abandoned.then(|| pill(None, line.state_name()))}
            </div>
            <div class="actions bottom">
                {run_choice}
                {offers_export.then(|| button("primary", tr!("export-bundle"), export))}
            </div>
        </div>
        {stepper(line.state)}
        {vault_warning(view.missing_secrets)}
    }
    .into_any()
}

fn stepper(current: RunState) -> impl IntoView {
    let mut steps = Vec::new();
    for &state in RunState::ALL {
        let is_done = state <= current;
        steps.push(view! {
            <li class:done=is_done aria-current=(state == current).then_some("step")>
                <i aria-hidden="true">{is_done.then_some("✓")}</i>
                <span>{state.name()}</span>
            </li>
        });
    }
    view! { <ol class="stepper">{steps}</ol> }
}

fn backup_offer(study: StudyId) -> AnyView {
    let download = button("", tr!("backup-download"), move || download::backup(study));
    view! { <div class="actions">{download} {help(tr!("backup-why"))}</div> }.into_any()
}
