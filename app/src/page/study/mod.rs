//! A study's screens, under one bar and one stepper.

mod calls;
mod draft;
mod import;
mod ledger;
mod raters;
mod rating;
mod run;

pub use calls::{card_of as calls_card, progress as calls_progress};
pub use ledger::Ledger;
pub use raters::{name_facts, names_input};
pub use rating::{warning_box, warning_facts};
use sealbook_study::run::RunState;
use sealbook_study::study::{Command, Export};
use web_sys::File;

use super::download;
use super::frame::Frame;
use super::keeping::backup_status;
use super::prelude::*;
use super::results::Results;

/// A run as the page last saw it. Every command to a study goes through here.
#[derive(Clone, Copy)]
pub struct Seen {
    pub place: Place,
    pub events: usize,
}

impl Seen {
    pub fn of(view: &StudyView) -> Self {
        Self {
            place: Place {
                study: view.summary.id,
                run: view.run.line.id,
            },
            events: view.summary.events,
        }
    }

    /// Does a command, and then shows a tab of the run that it was done to.
    pub fn dispatch(self, command: Command, then: Tab) {
        self.dispatch_with(command, None, vec![], move |place| {
            Route::at(place, then).go()
        });
    }

    pub fn dispatch_with(
        self,
        command: Command,
        tray: Option<UploadSlot>,
        files: Vec<File>,
        then: impl FnOnce(Place) + 'static,
    ) {
        act(
            Request::Perform {
                place: self.place,
                seen: self.events,
                command,
                tray,
            },
            files,
            |Done { place, notes }| {
                then(place);
                app().tell(notes);
            },
        );
    }

    fn link(self, class: &'static str, label: String, tab: Tab) -> AnyView {
        link(class, label, Route::Study(self.place, tab).href())
    }
}

#[component]
pub fn Study(place: Place, tab: Tab) -> impl IntoView {
    let study = load::<StudyView>(move || Request::View(place));
    let bar = move || {
        let shown = match tab {
            Tab::Import(_) => Tab::Run,
            Tab::Agreement => Tab::Rating,
            _ => tab,
        };
        let link = |own: Tab| view! { <a href=Route::Study(place, own).href() aria-current=(own == shown).then_some("page")>{tr!("tab", tab = own.slug())}</a> };
        let research = move || super::research::tab_link(&study.get()?.ok()?.summary);
        let status = move || Some(save_status(study.get()?.ok()?.summary));
        view! { <nav>{[Tab::Plan, Tab::Run, Tab::Rating, Tab::Results, Tab::Report, Tab::Ledger].map(link).collect_view()} {research}</nav> {status} }
    };
    let content = Memo::new(move |_| {
        study.get().map(|study| {
            study.map(|view| StudyView {
                summary: apart_from_backups(view.summary),
                ..view
            })
        })
    });
    view! { <Frame bar>{loaded(content, move |view| (header(&view, tab), screen(view, tab)))}</Frame> }
}

/// Taking a backup changes the bar alone, and must not reset a form.
pub fn apart_from_backups(summary: Summary) -> Summary {
    Summary {
        backed_up: None,
        revision: 0,
        ..summary
    }
}

pub fn save_status(summary: Summary) -> AnyView {
    let text = if app().is_acting.get() {
        tr!("saving")
    } else {
        tr!("saved-status", backup = backup_status(&summary))
    };
    view! { <button class="quiet status" title=tr!("backup-download") on:click=move |_| download::study(&summary, Export::Backup)>{text}</button> }.into_any()
}

pub fn vault_warning(missing: usize) -> Option<AnyView> {
    (missing > 0).then(|| {
        view! { <p class="problem">{tr!("vault-incomplete", count = missing)}</p> }.into_any()
    })
}

fn screen(view: StudyView, tab: Tab) -> AnyView {
    let seen = Seen::of(&view);
    let line = view.run.line.clone();
    match tab {
        Tab::Plan if line.state == RunState::Draft && !line.is_abandoned => {
            view! { <draft::Draft seen run=view.run /> }.into_any()
        }
        Tab::Plan if view.summary.is_lab => super::plan::plan_summary(&view.run.plan).into_any(),
        Tab::Plan => (
            help(tr!("plan-fixed")),
            super::plan::plan_summary(&view.run.plan),
        )
            .into_any(),
        Tab::Run => run::screen(view),
        // The Back button can lead to a step that is over.
        Tab::Import(purpose) if !line.takes(purpose) => run::screen(view),
        Tab::Import(purpose) => view! { <import::Import seen purpose run=view.run /> }.into_any(),
        Tab::Agreement if !view.run.packets.is_empty() => {
            view! { <super::agreement::OfRun subject=ResultsSource::Run(seen.place) /> }.into_any()
        }
        Tab::Rating | Tab::Agreement => rating::screen(view),
        Tab::Results if line.state == RunState::Evaluated => {
            let explore = move || act(Request::Explore(seen.place), vec![], super::compare::open);
            view! {
                <Results subject=ResultsSource::Run(seen.place) />
                <div class="actions">{button("", tr!("results-explore"), explore)} {help(tr!("results-explore-help"))}</div>
            }
            .into_any()
        }
        Tab::Results => empty_state(
            tr!("results-none"),
            tr!("results-none-text"),
            seen.link("button primary", line.next_step(), Tab::Run),
        ),
        Tab::Report => super::report::screen(view),
        Tab::Ledger => {
            let receipts = run::receipts(&view.run).map(|receipts| card(tr!("receipts"), receipts));
            view! { <Ledger summary=view.summary /> {receipts} }.into_any()
        }
    }
}

fn header(view: &StudyView, tab: Tab) -> AnyView {
    let line = &view.run.line;
    let place = Seen::of(view).place;
    let summary = view.summary.clone();
    let step = |&state: &RunState| {
        let is_done = state <= line.state;
        view! { <li class:done=is_done aria-current=(state == line.state).then_some("step")><i aria-hidden="true">{is_done.then_some("✓")}</i> <span>{state.name()}</span></li> }
    };
    let chosen = Binding::from(RwSignal::new(place.run)).map(
        |run| *run,
        move |_, run| Route::Study(Place { run, ..place }, tab).go(),
    );
    let runs = view
        .runs
        .iter()
        .map(|run| (run.id, format!("{}: {}", run.id, run.state_name())));
    let export = move || {
        download::study(
            &summary,
            Export::Bundle {
                with_private: false,
            },
        )
    };
    let is_finished = view.runs.iter().all(|run| run.state == RunState::Evaluated)
        && view.run.plan.private.is_empty();
    view! {
        {view.summary.is_lab.then(|| view! { <p>{super::lab::way_back(place.study, "")}</p> })}
        <div class="title-row">
            <div class="actions">
                {heading(tr!("run-title", title = line.title, run = line.id), String::new())}
                {line.made_up.then(|| pill(None, tr!("made-up")))}
                {(view.summary.earlier_copies > 0).then(|| pill(None, tr!("copy-name", copy = view.summary.earlier_copies + 1)))}
                {line.is_abandoned.then(|| pill(None, line.state_name()))}
            </div>
            <div class="actions bottom">
                {(view.runs.len() > 1).then(|| select(tr!("tab", tab = "run"), chosen, runs))}
                // Where an export needs a warning or a choice, the Ledger screen has them.
                {(tab == Tab::Results && is_finished).then(|| button("primary", tr!("export-bundle"), export))}
            </div>
        </div>
        <ol class="stepper">{RunState::ALL.iter().map(step).collect_view()}</ol>
        {vault_warning(view.missing_secrets)}
    }
    .into_any()
}

fn backup_offer(summary: &Summary) -> AnyView {
    let summary = summary.clone();
    let download = button("", tr!("backup-download"), move || {
        download::study(&summary, Export::Backup)
    });
    view! { <div class="actions">{download} {help(tr!("backup-why"))}</div> }.into_any()
}
