//! A study's goal, reviews, governance and audit, under one bar. Nobody has to come here.

mod audit;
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
use sealbook_core::checks::Explanation;
use sealbook_core::research_view::ResearchTopic;
use sealbook_core::view::RunLine;
use sealbook_study::research::ResearchStep;
use sealbook_study::run::RunState;
use sealbook_study::study::Command;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::explanation::whole_explanation;
use super::frame::Frame;
use super::prelude::*;
use super::route::ResearchTab;
use super::study::{Seen, apart_from_backups, save_status};
use crate::preferences::keep;

/// A study as the page last saw it. Every step goes through here.
#[derive(Clone, Copy)]
struct ResearchContext {
    study: StudyId,
    events: usize,
    is_lab: bool,
}

/// One form. What is typed stays in the browser until its step is recorded.
#[derive(Clone, Copy)]
struct ResearchFormContext {
    board: ResearchContext,
    name: &'static str,
    /// The run that it is about. What is typed for one run is not offered for another.
    run: Option<u32>,
}

impl ResearchContext {
    fn seen(self) -> Seen {
        Seen {
            place: Place::lab(self.study),
            events: self.events,
        }
    }

    fn take(self, step: ResearchStep) {
        self.seen()
            .dispatch_with(Command::Research(step), None, vec![], drop);
    }

    fn read(self, query: ResearchQuery) -> Request {
        Request::ReadResearch(Whose::Stored(self.study), query)
    }

    fn topic(self, topic: ResearchTopic) -> AnyView {
        shown(Whose::Stored(self.study), topic)
    }

    fn sheet(self, name: &'static str) -> ResearchFormContext {
        ResearchFormContext {
            board: self,
            name,
            run: None,
        }
    }

    fn sheet_of_run(self, name: &'static str, run: u32) -> ResearchFormContext {
        ResearchFormContext {
            board: self,
            name,
            run: Some(run),
        }
    }

    /// The run that a screen is about, which the tabs share. It starts as the latest that is
    /// evaluated.
    fn with_run(
        self,
        runs: Vec<RunLine>,
        show: impl Fn(u32) -> AnyView + Send + 'static,
    ) -> AnyView {
        let usual = runs
            .iter()
            .rfind(|run| run.state == RunState::Evaluated)
            .or(runs.last());
        let Some(usual) = usual.map(|run| run.id) else {
            return help(tr!("ui-research-no-runs"));
        };
        let chosen: Binding<_> = remembered(self.sheet("run").key(), usual).into();
        if runs.iter().all(|run| run.id != chosen.peek()) {
            chosen.set(usual);
        }
        let options = runs
            .iter()
            .map(|run| (run.id, format!("{}: {}", run.id, run.state_name())));
        let content = move || {
            let run = chosen.get();
            untrack(|| show(run))
        };
        view! { <div class="fields">{select(tr!("tab", tab = "run"), chosen, options)}</div> {content} }.into_any()
    }
}

impl ResearchFormContext {
    fn key(self) -> String {
        match self.run {
            Some(run) => format!("research/{}/{}/{run}", self.board.study, self.name),
            None => format!("research/{}/{}", self.board.study, self.name),
        }
    }

    fn draft<T>(self, usual: T) -> Binding<T>
    where
        T: Serialize + DeserializeOwned + Clone + PartialEq + Send + Sync + 'static,
    {
        remembered(self.key(), usual).into()
    }

    /// A refusal is shown, and leaves the form as it is.
    fn form(
        self,
        fields: impl IntoView + 'static,
        step: impl Fn() -> ResearchStep + 'static,
    ) -> AnyView {
        let action = tr!("ui-research-send", form = self.name);
        let lead = tr!("ui-research-lead", form = self.name);
        let send = view! { <div class="actions"><button class="primary" type="submit">{action.clone()}</button></div> };
        let record = move |step| {
            let forget = move |_| keep::<()>(&self.key(), None);
            self.board
                .seen()
                .dispatch_with(Command::Research(step), None, vec![], forget);
        };
        form((help(lead.clone()), fields, send), move || {
            match untrack(&step) {
                step @ ResearchStep::Goal { .. } => {
                    let freeze = move |_| {
                        let step = step.clone();
                        let place = Some(self.board.seen().place);
                        super::recovery::after_trying(
                            place,
                            Command::Research(step.clone()),
                            move || record(step.clone()),
                        );
                    };
                    Confirmation::new(action.clone(), lead.clone(), freeze).ask()
                }
                // This cannot be taken back either.
                step @ ResearchStep::End { .. } => {
                    Confirmation::new(action.clone(), lead.clone(), move |_| record(step.clone()))
                        .ask()
                }
                step => record(step),
            }
        })
    }

    fn title(self) -> String {
        tr!("ui-research-form", form = self.name)
    }

    fn folded(
        self,
        fields: impl IntoView + 'static,
        step: impl Fn() -> ResearchStep + 'static,
    ) -> AnyView {
        folded(self.title(), self.form(fields, step))
    }
}

fn label(field: &str) -> String {
    tr!("ui-research-field", field = field)
}

fn row(fields: impl IntoView + 'static) -> AnyView {
    view! { <div class="fields">{fields}</div> }.into_any()
}

fn shown(whose: Whose, topic: ResearchTopic) -> AnyView {
    loaded(
        load(move || Request::ReadResearch(whose, ResearchQuery::Topic(topic))),
        wrapping,
    )
}

/// With tables whose cells wrap.
fn wrapping(explanation: Explanation) -> AnyView {
    view! { <div class="research">{whole_explanation(explanation)}</div> }.into_any()
}

/// The way in, for the Ledger screen.
pub fn invitation(study: StudyId) -> AnyView {
    let ways = ResearchTab::ALL.map(|tab| {
        link(
            "button",
            tr!("ui-research-tab", tab = tab.slug()),
            Route::Research(study, tab).href(),
        )
    });
    card(
        tr!("ui-research-title"),
        view! { <p>{tr!("ui-research-invitation")}</p> <div class="actions">{ways.collect_view()}</div> },
    )
}

/// For the bar of a study that has taken a step here.
pub fn tab_link(summary: &Summary) -> Option<AnyView> {
    summary.has_research.then(|| {
        link(
            "",
            tr!("ui-research-title"),
            Route::Research(summary.id, ResearchTab::Goal).href(),
        )
    })
}

#[component]
pub fn Research(study: StudyId, tab: ResearchTab) -> impl IntoView {
    // A loop moves from run to run, and the screen follows it.
    let called_run = Memo::new(move |_| app().calling.get().map(|job| job.place));
    let screen = load::<ResearchScreen>(move || {
        called_run.track();
        Request::ViewResearch(study)
    });
    let bar = move || {
        let own = |own: ResearchTab| view! { <a href=Route::Research(study, own).href() aria-current=(own == tab).then_some("page")>{tr!("ui-research-tab", tab = own.slug())}</a> };
        let summary = move || Some(screen.get()?.ok()?.summary);
        let back = move || {
            let place = summary().map(|own| Place {
                study,
                run: if own.is_lab { 0 } else { own.latest.id },
            })?;
            Some(link(
                "",
                tr!("ui-research-back"),
                Route::at(place, Tab::Run).href(),
            ))
        };
        view! { <nav>{ResearchTab::ALL.map(own).collect_view()} {back}</nav> {move || summary().map(save_status)} }
    };
    let content = Memo::new(move |_| {
        screen.get().map(|screen| {
            screen.map(|own| ResearchScreen {
                summary: apart_from_backups(own.summary),
                ..own
            })
        })
    });
    let draw = move |ResearchScreen { summary, research }| {
        let board = ResearchContext {
            study,
            events: summary.events,
            is_lab: summary.is_lab,
        };
        let body = match tab {
            ResearchTab::Goal => goal::screen(board, research),
            ResearchTab::Reviews => reviews::screen(board, research),
            ResearchTab::Governance => governance::screen(board, research),
            ResearchTab::Audit => audit::screen(board),
        };
        let made_up = summary.latest.made_up.then(|| pill(None, tr!("made-up")));
        view! { <div class="actions">{heading(summary.latest.title, String::new())} {made_up}</div> <div class="stack">{body}</div> }
    };
    view! { <Frame bar>{loaded(content, draw)}</Frame> }
}
