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
use sealbook_core::lab_view::LabForm;
use sealbook_study::persona::LabStep;
use sealbook_study::study::Command;

use super::frame::Frame;
use super::prelude::*;
use super::study::{Ledger, Seen, apart_from_backups, save_status, vault_warning};

/// A lab as the page last saw it. Every step goes through here.
#[derive(Clone, Copy)]
struct Bench {
    study: StudyId,
    events: usize,
}

impl Bench {
    fn seen(self, run: u32) -> Seen {
        Seen {
            place: Place {
                study: self.study,
                run,
            },
            events: self.events,
        }
    }

    fn take(self, step: LabStep, then: impl FnOnce() + 'static) {
        self.seen(0)
            .dispatch_with(Command::Persona(step), None, vec![], |_| then());
    }

    fn whose(self) -> Whose {
        Whose::Stored(self.study)
    }

    fn read(self, query: LabQuery) -> Request {
        Request::ReadLab(self.whose(), query)
    }

    fn route(self, tab: LabTab) -> Route {
        Route::Lab(self.study, tab)
    }

    fn link(self, class: &'static str, label: String, tab: LabTab) -> AnyView {
        link(class, label, self.route(tab).href())
    }
}

/// For Home and New study.
pub fn invitation() -> AnyView {
    let example = || {
        act(Request::LabExample, vec![], |place| {
            Route::at(place, Tab::Run).go()
        })
    };
    let ways = view! {
        <div class="actions">{link("button primary", tr!("ui-lab-from-chat"), Route::NewLab.href())} {button("", tr!("ui-lab-example"), example)}</div>
    };
    card(
        tr!("ui-lab-title"),
        view! { <p>{tr!("ui-lab-lead")}</p> {ways} },
    )
}

/// From one of a lab's runs.
pub fn way_back(study: StudyId, class: &'static str) -> AnyView {
    link(
        class,
        tr!("ui-lab-back"),
        Route::Lab(study, LabTab::Guide).href(),
    )
}

#[component]
pub fn Lab(study: StudyId, tab: LabTab) -> impl IntoView {
    let screen = load::<LabScreen>(move || Request::ViewLab(study));
    let bar = move || {
        let shown = match tab {
            LabTab::Form(LabForm::Rules | LabForm::Rewrite) | LabTab::Rules => "rules",
            LabTab::Guide | LabTab::Form(_) => "guide",
            LabTab::Chat(_) | LabTab::Scene(_) => "chat",
            LabTab::Results(_) => "results",
            LabTab::Ledger => "ledger",
        };
        let tabs = [
            ("guide", LabTab::Guide),
            ("chat", LabTab::Chat(1)),
            ("rules", LabTab::Rules),
            ("results", LabTab::Results(None)),
            ("ledger", LabTab::Ledger),
        ];
        let link = |(name, own): (&'static str, LabTab)| view! { <a href=Route::Lab(study, own).href() aria-current=(name == shown).then_some("page")>{tr!("ui-lab-tab", tab = name)}</a> };
        view! { <nav>{tabs.map(link).collect_view()} {move || super::research::tab_link(&screen.get()?.ok()?.summary)}</nav> {move || Some(save_status(screen.get()?.ok()?.summary))} }
    };
    let content = Memo::new(move |_| {
        screen.get().map(|screen| {
            screen.map(|own| LabScreen {
                summary: apart_from_backups(own.summary),
                ..own
            })
        })
    });
    let draw = move |screen: LabScreen| view! { {header(&screen)} <div class="stack lab">{body(screen, tab)}</div> };
    view! { <Frame bar>{loaded(content, draw)}</Frame> }
}

fn body(
    LabScreen {
        summary,
        lab,
        calls,
        ..
    }: LabScreen,
    tab: LabTab,
) -> AnyView {
    let bench = Bench {
        study: summary.id,
        events: summary.events,
    };
    match tab {
        LabTab::Guide => guide::screen(bench, lab, calls),
        LabTab::Form(form) => forms::screen(bench, lab, form),
        LabTab::Chat(first) => chat::timeline(bench, &lab, first),
        LabTab::Scene(number) => chat::reader(bench, number),
        LabTab::Rules => rules::screen(bench, lab),
        LabTab::Results(chosen) => results::screen(bench, &lab, chosen),
        LabTab::Ledger => view! { {results::logs(bench)} <Ledger summary /> }.into_any(),
    }
}

fn header(
    LabScreen {
        lab,
        missing_secrets,
        ..
    }: &LabScreen,
) -> AnyView {
    let step = |(name, number): (&String, usize)| {
        view! { <li class:done={number < lab.step} aria-current=(number == lab.step).then_some("step")><i>{number}</i> <span>{name.clone()}</span></li> }
    };
    view! {
        <div class="actions">
            {heading(lab.protocol.title.clone(), String::new())}
            {pill(None, tr!("ui-lab-about", person = lab.person))}
            {lab.protocol.made_up.then(|| pill(None, tr!("made-up")))}
        </div>
        <ol class="steps" aria-label=tr!("ui-lab-steps")>{lab.steps.iter().zip(1..).map(step).collect_view()}</ol>
        {vault_warning(*missing_secrets)}
    }
    .into_any()
}
