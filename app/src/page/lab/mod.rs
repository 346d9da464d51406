//! Persona Lab's screens, under one bar and its ten steps. Its runs use a study's screens.

mod cards;
mod chat;
mod effects;
mod forms;
mod guide;
mod import;
mod results;
mod rules;

pub use import::Start;
pub use results::{latest_look, look};
use sealbook_core::lab_view::{LabForm, LabView};
use sealbook_study::persona::LabStep;
use sealbook_study::study::Command;

use super::parts::ledger::Ledger;
use crate::page::parts::navigation::{
    made_up_pill, research_tab, save_status, tab_link, vault_warning,
};
use crate::page::prelude::*;

const TABS: [LabTab; 5] = [
    LabTab::Guide,
    LabTab::Chat(1),
    LabTab::Rules,
    LabTab::Results(None),
    LabTab::Ledger,
];

#[component]
pub fn Lab(study: StudyId, tab: LabTab) -> impl IntoView {
    let screen = load(move || ViewLab(study));
    let summary = Signal::derive(move || Some(screen.get()?.ok()?.summary));
    let without_backups = Memo::new(move |_| {
        Some(screen.get()?.map(|screen| LabScreen {
            summary: screen.summary.apart_from_backups(),
            ..screen
        }))
    });
    let draw = move |screen: LabScreen| {
        view! {
            {header(&screen)}
            <div class="stack lab">{body(screen, tab)}</div>
        }
    };
    view! {
        <Frame bar=move || bar(study, tab, summary)>{loaded(without_backups, draw)}</Frame>
    }
}

/// A lab as the page last saw it. Every step goes through here.
#[derive(Clone, Copy)]
struct LabContext {
    study: StudyId,
    events: usize,
}

impl LabContext {
    fn seen(self) -> Seen {
        Seen {
            place: Place::whole_study(self.study),
            events: self.events,
        }
    }

    fn seen_run(self, run: u32) -> Seen {
        Seen {
            place: Place::of_run(self.study, run),
            events: self.events,
        }
    }

    fn take(self, step: LabStep) {
        self.seen().perform(Command::Persona(step));
    }

    fn take_then(self, step: LabStep, then: impl FnOnce() + 'static) {
        self.seen().perform_then(Command::Persona(step), |_| then());
    }

    fn source(self) -> StudySource {
        StudySource::Stored(self.study)
    }

    fn route(self, tab: LabTab) -> Route {
        Route::Lab(self.study, tab)
    }

    fn link(self, class: &'static str, label: String, tab: LabTab) -> AnyView {
        link(class, label, self.route(tab).href())
    }
}

fn bar(study: StudyId, current: LabTab, summary: Signal<Option<Summary>>) -> impl IntoView {
    let links = TABS.map(|tab| {
        let label = tr!("ui-lab-tab", tab = section(tab));
        let is_current = section(tab) == section(current);
        tab_link(label, Route::Lab(study, tab), is_current)
    });
    view! {
        <nav>
            {links.collect_view()}
            {move || research_tab(&summary.get()?)}
        </nav>
        {move || summary.get().map(save_status)}
    }
}

/// The tab of the bar that a screen belongs under.
fn section(tab: LabTab) -> &'static str {
    match tab {
        LabTab::Form(LabForm::Rules | LabForm::Rewrite) | LabTab::Rules => "rules",
        LabTab::Guide | LabTab::Form(_) => "guide",
        LabTab::Chat(_) | LabTab::Scene(_) => "chat",
        LabTab::Results(_) => "results",
        LabTab::Ledger => "ledger",
    }
}

fn body(screen: LabScreen, tab: LabTab) -> AnyView {
    let LabScreen {
        summary,
        lab,
        calls,
        ..
    } = screen;
    let context = LabContext {
        study: summary.id,
        events: summary.events,
    };
    match tab {
        LabTab::Guide => guide::screen(context, lab, calls),
        LabTab::Form(form) => forms::screen(context, lab, form),
        LabTab::Chat(first) => chat::timeline(context, &lab, first),
        LabTab::Scene(number) => chat::reader(context, number),
        LabTab::Rules => rules::screen(context, lab),
        LabTab::Results(chosen) => results::screen(context, &lab, chosen),
        LabTab::Ledger => view! {
            {results::logs(context)}
            <Ledger study=summary.id />
        }
        .into_any(),
    }
}

fn header(screen: &LabScreen) -> AnyView {
    let lab = &screen.lab;
    view! {
        <div class="actions">
            {heading(lab.protocol.title.clone(), String::new())}
            {pill(None, tr!("ui-lab-about", person = lab.person))}
            {made_up_pill(lab.protocol.made_up)}
        </div>
        {steps(lab)}
        {vault_warning(screen.missing_secrets)}
    }
    .into_any()
}

fn steps(lab: &LabView) -> AnyView {
    let mut steps = Vec::new();
    for (number, name) in (1..).zip(&lab.steps) {
        let is_done = number < lab.step;
        steps.push(view! {
            <li class:done=is_done aria-current=(number == lab.step).then_some("step")>
                <i>{number}</i>
                <span>{name.clone()}</span>
            </li>
        });
    }
    view! { <ol class="steps" aria-label=tr!("ui-lab-steps")>{steps}</ol> }.into_any()
}
