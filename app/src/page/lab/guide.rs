//! The lab's first screen: the next thing to do with what it takes, and what the last one gave.

use sealbook_core::lab_view::{Action, LabView, Offer};
use sealbook_core::view::CallsView;
use sealbook_core::wording::plan::Fact;
use sealbook_study::persona::{LabStep, RunPurpose};
use sealbook_study::study::Command;

use super::{LabContext, results};
use crate::page::parts::calls::{
    calls_card, calls_progress, destination, job_options, key_input, keys_for, running_work,
};
use crate::page::parts::recovery::{ask_again_button, correction_forms};
use crate::page::prelude::*;

const CALLS_AT_ONCE: &str = "lab/calls-at-once";

pub fn screen(context: LabContext, lab: LabView, calls: Option<CallsView>) -> AnyView {
    let latest = results::latest(context, &lab);
    let running = running_work(move |place| place.study == context.study);
    let content = move || match running.get() {
        Some(work) => card(tr!("ui-lab-calling", work = code(&work)), calls_progress()),
        None => untrack(|| next_step(context, &lab, calls.as_ref())),
    };
    (content, latest).into_any()
}

fn next_step(context: LabContext, lab: &LabView, calls: Option<&CallsView>) -> AnyView {
    let open_run = open_run(lab);
    let calls = open_run
        .zip(calls)
        .and_then(|(run, calls)| calls_card(context.seen_run(run), calls));
    let primary = lab.offers.first().map(|offer| {
        view! {
            <div class="actions">
                {calls.is_none().then(|| control(context, lab, offer, true))}
                <span class="effort">{offer.effort.clone()}</span>
                {open_run.map(|run| run_link(context, run))}
            </div>
        }
    });

    let (recoveries, others): (Vec<&Offer>, Vec<&Offer>) = lab
        .offers
        .iter()
        .skip(1)
        .partition(|offer| is_recovery(offer));
    let recoveries = offer_rows(context, lab, &recoveries);
    let others = offer_rows(context, lab, &others).map(|rows| {
        view! {
            <details>
                <summary>{tr!("ui-lab-others")}</summary>
                {rows}
            </details>
        }
    });
    let makes_calls = lab
        .offers
        .iter()
        .any(|offer| matches!(&offer.action, Action::Do(step) if leads_to_calls(step)));
    let step_name = lab.steps.get(lab.step - 1).cloned().unwrap_or_default();

    view! {
        <section class="card stack next">
            {help(tr!(
                "ui-lab-step-of",
                step = lab.step,
                steps = lab.steps.len(),
                name = step_name
            ))}
            <h2 class="verdict">{lab.sentence.clone()}</h2>
            {list("notes", lab.notes.clone())}
            {unscreened(lab)}
            {primary}
            {recoveries}
            {others}
            {makes_calls.then(|| access(lab))}
        </section>
        {calls}
        {correction_forms(context.seen(), lab.correctable.clone())}
    }
    .into_any()
}

/// The run that the next step is about, if any.
fn open_run(lab: &LabView) -> Option<u32> {
    match lab.offers.first()?.action {
        Action::Call(run, _)
        | Action::Rate(run)
        | Action::AskAgain(run)
        | Action::Seal(run)
        | Action::Evaluate(run) => Some(run),
        Action::Do(LabStep::Reveal) => lab.runs.last().map(|run| run.line.id),
        Action::Do(_) | Action::Fill(_) | Action::Export => None,
    }
}

fn run_link(context: LabContext, run: u32) -> AnyView {
    let label = tr!("ui-lab-open-run", run = run);
    context
        .seen_run(run)
        .link("button quiet last", label, Tab::Run)
}

/// The ways past unusable replies stay in sight, beside the next step.
fn is_recovery(offer: &Offer) -> bool {
    matches!(
        offer.action,
        Action::AskAgain(_) | Action::Seal(_) | Action::Evaluate(_)
    )
}

fn unscreened(lab: &LabView) -> Option<AnyView> {
    let candidate = |Fact { name, value }: &Fact| {
        view! {
            <div class="well">
                <p dir="auto"><strong>{name.clone()}</strong></p>
                <p dir="auto">{value.clone()}</p>
            </div>
        }
    };
    let candidates: Vec<_> = lab.unscreened.iter().map(candidate).collect();
    (!candidates.is_empty()).then(|| {
        view! {
            <h3>{tr!("lab-candidates-ready")}</h3>
            {candidates}
        }
        .into_any()
    })
}

/// Those of the present offers that belong on another screen too.
pub fn offers(context: LabContext, lab: &LabView, belongs: fn(&Action) -> bool) -> AnyView {
    let offers = lab.offers.iter().filter(|offer| belongs(&offer.action));
    let controls = offers.map(|offer| control(context, lab, offer, false));
    view! { <div class="actions">{controls.collect_view()}</div> }.into_any()
}

fn offer_rows(context: LabContext, lab: &LabView, offers: &[&Offer]) -> Option<AnyView> {
    if offers.is_empty() {
        return None;
    }
    let mut rows = Vec::new();
    for offer in offers {
        rows.push(view! {
            <li class="actions">
                {control(context, lab, offer, false)}
                <span class="effort">{offer.effort.clone()}</span>
            </li>
        });
    }
    Some(view! { <ul class="plain">{rows}</ul> }.into_any())
}

fn control(context: LabContext, lab: &LabView, offer: &Offer, is_primary: bool) -> AnyView {
    let class = if is_primary {
        "button primary"
    } else {
        "button"
    };
    let label = offer.label.clone();
    let confirmed = |run, command: Command| {
        let go_on = move |_| context.seen_run(run).perform(command.clone());
        Confirmation::new(offer.label.clone(), tr!("ui-lab-confirm"), go_on).button(class)
    };
    match &offer.action {
        Action::Fill(form) => context.link(class, label, LabTab::Form(*form)),
        Action::Export => context.link(class, label, LabTab::Ledger),
        Action::Call(run, _) => context.seen_run(*run).link(class, label, Tab::Run),
        Action::Rate(run) => context.seen_run(*run).link(class, label, Tab::Rating),
        Action::AskAgain(run) => ask_again_button(context.seen_run(*run), class),
        Action::Seal(run) => confirmed(*run, Command::Seal),
        Action::Evaluate(run) => confirmed(
            *run,
            Command::Evaluate {
                missing_reason: None,
            },
        ),
        // Nothing is spent or scored, and the roles can be given again.
        Action::Do(step @ LabStep::Allocate(_)) => {
            let step = step.clone();
            button(class, label, move || context.take(step.clone()))
        }
        Action::Do(step) => {
            let offer = offer.clone();
            let step = step.clone();
            let endpoints = lab.endpoints.clone();
            button(class, label, move || {
                question(context, &offer, step.clone(), &endpoints).ask()
            })
        }
    }
}

fn leads_to_calls(step: &LabStep) -> bool {
    matches!(step, LabStep::Consult | LabStep::Start(_))
        && *step != LabStep::Start(RunPurpose::Rerate)
}

/// One confirmation covers a step and its calls.
fn question(
    context: LabContext,
    offer: &Offer,
    step: LabStep,
    endpoints: &[String],
) -> Confirmation {
    let mut facts = Vec::new();
    if !offer.effort.is_empty() {
        facts.push(Fact {
            name: tr!("ui-lab-effort"),
            value: offer.effort.clone(),
        });
    }
    let label = offer.label.clone();
    let show_guide = move || context.route(LabTab::Guide).go();
    if !leads_to_calls(&step) || recall(CALLS_AT_ONCE) == Some(false) {
        let take = move |_| context.take_then(step.clone(), show_guide);
        return Confirmation::new(label, tr!("ui-lab-confirm"), take).with_facts(facts);
    }

    let keys = keys_for(endpoints);
    for address in endpoints {
        facts.push(destination(address, keys.contains_key(address)));
    }
    let request = StepAndCall {
        study: context.study,
        seen: context.events,
        step,
        options: job_options(endpoints, keys),
    };
    let start = move |_| {
        act(request.clone(), move |done| {
            show_guide();
            app().tell(done.notes);
        })
    };
    Confirmation::new(label, tr!("ui-lab-confirm-calls"), start).with_facts(facts)
}

fn access(lab: &LabView) -> AnyView {
    let key = |address: String| {
        let label = tr!("ui-lab-key-for", address = address);
        field_row(key_input(label, Signal::stored(address)))
    };
    let at_once = checkbox(
        tr!("ui-lab-at-once"),
        remembered(CALLS_AT_ONCE.to_owned(), true).into(),
    );
    view! {
        <details>
            <summary>{tr!("ui-lab-access")}</summary>
            <div class="stack">
                {lab.endpoints.clone().into_iter().map(key).collect_view()}
                {explained(at_once, tr!("ui-lab-at-once-help"))}
            </div>
        </details>
    }
    .into_any()
}
