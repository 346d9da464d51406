//! The lab's first screen: the next thing to do with what it takes, and what the last one gave.

use sealbook_core::lab_view::{Action, LabView, Offer};
use sealbook_core::view::CallsView;
use sealbook_study::persona::{LabStep, RunPurpose};
use sealbook_study::run::model::{JobOptions, Work};
use sealbook_study::study::Command;
use sealbook_study::wording::plan::Fact;

use super::{Bench, results};
use crate::page::prelude::*;
use crate::page::recovery::{ask_again_button, correction_forms};
use crate::page::study::{calls_card, calls_progress};
use crate::preferences::recall;

const CALLS_AT_ONCE: &str = "lab/calls-at-once";

pub fn screen(bench: Bench, lab: LabView, calls: Option<CallsView>) -> AnyView {
    let latest = results::latest(bench, &lab);
    let running = Memo::new(move |_| {
        app()
            .calling
            .get()
            .filter(|job| job.place.study == bench.study)
            .map(|job| job.work)
    });
    let content = move || match running.get() {
        Some(work) => card(tr!("ui-lab-calling", work = code(&work)), calls_progress()),
        None => untrack(|| next(bench, &lab, calls.as_ref())),
    };
    (content, latest).into_any()
}

fn next(bench: Bench, lab: &LabView, calls: Option<&CallsView>) -> AnyView {
    let first = lab.offers.first();
    let open_run = first.and_then(|offer| match offer.action {
        Action::Call(run, _) | Action::Rate(run) | Action::AskAgain(run) => Some(run),
        Action::Seal(run) | Action::Evaluate(run) => Some(run),
        Action::Do(LabStep::Reveal) => lab.runs.last().map(|run| run.line.id),
        _ => None,
    });
    let calls = open_run
        .zip(calls)
        .and_then(|(run, calls)| calls_card(bench.seen(run), calls));
    let primary = first.map(|offer| {
        view! {
            <div class="actions">
                {calls.is_none().then(|| control(bench, lab, offer, true))}
                <span class="effort">{offer.effort.clone()}</span>
                {open_run.map(|run| link("button quiet last", tr!("ui-lab-open-run", run = run), Route::Study(bench.seen(run).place, Tab::Run).href()))}
            </div>
        }
    });
    let is_recovery = |offer: &&Offer| {
        matches!(
            offer.action,
            Action::AskAgain(_) | Action::Seal(_) | Action::Evaluate(_)
        )
    };
    let beside = rows(bench, lab, lab.offers.iter().skip(1).filter(is_recovery));
    let others = rows(
        bench,
        lab,
        lab.offers
            .iter()
            .skip(1)
            .filter(|offer| !is_recovery(offer)),
    );
    let makes_calls = lab
        .offers
        .iter()
        .any(|offer| matches!(&offer.action, Action::Do(step) if leads_to_calls(step)));
    view! {
        <section class="card stack next">
            {help(tr!("ui-lab-step-of", step = lab.step, steps = lab.steps.len(), name = lab.steps.get(lab.step - 1).cloned().unwrap_or_default()))}
            <h2 class="verdict">{lab.sentence.clone()}</h2>
            {list("notes", lab.notes.clone())}
            {unscreened(lab)}
            {primary}
            {beside}
            {others.map(|rows| view! { <details><summary>{tr!("ui-lab-others")}</summary> {rows}</details> })}
            {makes_calls.then(|| access(lab))}
        </section>
        {calls}
        {correction_forms(bench.seen(0), lab.correctable.clone())}
    }
    .into_any()
}

fn unscreened(lab: &LabView) -> Option<AnyView> {
    let candidate = |Fact { name, value }: &Fact| {
        view! { <div class="well"><p dir="auto"><strong>{name.clone()}</strong></p> <p dir="auto">{value.clone()}</p></div> }
    };
    let candidates: Vec<_> = lab.unscreened.iter().map(candidate).collect();
    (!candidates.is_empty())
        .then(|| view! { <h3>{tr!("lab-candidates-ready")}</h3> {candidates} }.into_any())
}

fn go_on_button(
    class: &'static str,
    label: String,
    seen: crate::page::study::Seen,
    command: Command,
) -> AnyView {
    let go_on = move |_| seen.dispatch_with(command.clone(), None, vec![], |_| ());
    let question = Confirmation::new(label.clone(), tr!("ui-lab-confirm"), go_on);
    button(class, label, move || question.clone().ask())
}

/// Those of the present offers that belong on another screen too.
pub fn offers(bench: Bench, lab: &LabView, belongs: fn(&Action) -> bool) -> AnyView {
    let own = lab.offers.iter().filter(|offer| belongs(&offer.action));
    view! { <div class="actions">{own.map(|offer| control(bench, lab, offer, false)).collect_view()}</div> }.into_any()
}

fn rows<'a>(
    bench: Bench,
    lab: &LabView,
    offers: impl Iterator<Item = &'a Offer>,
) -> Option<AnyView> {
    let row = |offer: &Offer| view! { <li class="actions">{control(bench, lab, offer, false)} <span class="effort">{offer.effort.clone()}</span></li> };
    let rows: Vec<_> = offers.map(row).collect();
    (!rows.is_empty()).then(|| view! { <ul class="plain">{rows}</ul> }.into_any())
}

fn control(bench: Bench, lab: &LabView, offer: &Offer, is_primary: bool) -> AnyView {
    let class = if is_primary {
        "button primary"
    } else {
        "button"
    };
    let label = offer.label.clone();
    let of_run = |run, tab| Route::Study(bench.seen(run).place, tab).href();
    match &offer.action {
        Action::Fill(form) => bench.link(class, label, LabTab::Form(*form)),
        Action::Export => bench.link(class, label, LabTab::Ledger),
        Action::Call(run, _) => link(class, label, of_run(*run, Tab::Run)),
        Action::Rate(run) => link(class, label, of_run(*run, Tab::Rating)),
        Action::AskAgain(run) => ask_again_button(bench.seen(*run), class),
        Action::Seal(run) => go_on_button(class, label, bench.seen(*run), Command::Seal),
        Action::Evaluate(run) => go_on_button(
            class,
            label,
            bench.seen(*run),
            Command::Evaluate {
                missing_reason: None,
            },
        ),
        // Nothing is spent or scored, and the roles can be given again.
        Action::Do(step @ LabStep::Allocate(_)) => {
            let step = step.clone();
            button(class, label, move || bench.take(step.clone(), || ()))
        }
        Action::Do(step) => {
            let offer = offer.clone();
            let step = step.clone();
            let endpoints = lab.endpoints.clone();
            button(class, label, move || {
                question(bench, &offer, step.clone(), &endpoints).ask()
            })
        }
    }
}

fn leads_to_calls(step: &LabStep) -> bool {
    matches!(step, LabStep::Consult | LabStep::Start(_))
        && *step != LabStep::Start(RunPurpose::Rerate)
}

/// One confirmation covers a step and its calls.
fn question(bench: Bench, offer: &Offer, step: LabStep, endpoints: &[String]) -> Confirmation {
    let effort = (!offer.effort.is_empty()).then(|| Fact {
        name: tr!("ui-lab-effort"),
        value: offer.effort.clone(),
    });
    let mut facts = Vec::from_iter(effort);
    let label = offer.label.clone();
    let guide = move || bench.route(LabTab::Guide).go();
    if !leads_to_calls(&step) || recall(CALLS_AT_ONCE) == Some(false) {
        return Confirmation {
            facts,
            ..Confirmation::new(label, tr!("ui-lab-confirm"), move |_| {
                bench.take(step.clone(), guide)
            })
        };
    }
    let mut keys = app().keys.get_untracked();
    keys.retain(|address, _| endpoints.contains(address));
    facts.extend(endpoints.iter().map(|address| Fact {
        name: tr!("plan-endpoint"),
        value: tr!(
            "calls-sent-to",
            address = address,
            key = if keys.contains_key(address) {
                "yes"
            } else {
                "no"
            }
        ),
    }));
    let addresses = endpoints
        .iter()
        .map(|address| (address.clone(), address.clone()))
        .collect();
    let options = JobOptions {
        work: Work::Generate,
        addresses,
        keys,
        concurrency: JobOptions::CONCURRENCY,
        budget: None,
        limit: None,
    };
    let request = Request::StepAndCall {
        study: bench.study,
        seen: bench.events,
        step,
        options,
    };
    let start = move |_| {
        act(request.clone(), vec![], move |Done { notes, .. }| {
            guide();
            app().tell(notes);
        })
    };
    Confirmation {
        facts,
        ..Confirmation::new(label, tr!("ui-lab-confirm-calls"), start)
    }
}

fn access(lab: &LabView) -> AnyView {
    let key = |address: String| view! { <div class="fields">{key_input(tr!("ui-lab-key-for", address = address), Signal::stored(address))}</div> };
    let at_once = checkbox(
        tr!("ui-lab-at-once"),
        remembered(CALLS_AT_ONCE.to_owned(), true).into(),
    );
    view! {
        <details>
            <summary>{tr!("ui-lab-access")}</summary>
            <div class="stack">{lab.endpoints.clone().into_iter().map(key).collect_view()} {explained(at_once, tr!("ui-lab-at-once-help"))}</div>
        </details>
    }
    .into_any()
}

pub fn key_input(label: String, address: Signal<String>) -> AnyView {
    explained(
        secret_input(label, Binding::from(app().keys).entry(address)),
        tr!("calls-key-help"),
    )
}
