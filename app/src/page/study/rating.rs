//! The Rating screen: packets out, returns back.

use sealbook_core::book::Command;
use sealbook_core::report::{RaterProgress, RunView};
use sealbook_core::run::RunState;
use sealbook_core::run::plan::Scorer;

use super::{Seen, backup_offer};
use crate::page::download;
use crate::page::prelude::*;

pub fn rater_names(typed: &str) -> Vec<String> {
    typed.lines().map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned).collect()
}

pub fn screen(view: StudyView) -> AnyView {
    let (seen, run) = (Seen::of(&view), &view.run);
    let next = || seen.link("button primary", run.line.next_step(), Tab::Run);
    if run.plan.metrics_scored_by(Scorer::Rating).next().is_none() {
        return empty_state(
            tr!("rating-unplanned"),
            tr!("rating-unplanned-text"),
            seen.link("button", tr!("plan-open"), Tab::Plan),
        );
    }
    if run.line.state < RunState::Revealed {
        return empty_state(tr!("rating-early"), tr!("rating-early-text"), next());
    }
    let is_open = run.line.state == RunState::Revealed && !run.line.is_abandoned;
    let is_complete = run.rated.is_some_and(|rated| rated.done == rated.total);
    let add_returns = move |files| seen.dispatch_with(Command::AddRatings, None, files, drop);
    let packets = view! {
        {run.rated.map(|rated| tally(tr!("rating-rated"), rated))}
        {(is_open && is_complete).then(|| view! { <div class="actions">{seen.link("button primary", tr!("rating-finished"), Tab::Run)}</div> })}
        <ul class="rows">{run.raters.iter().map(|rater| rater_row(seen, rater, is_open)).collect_view()}</ul>
        {is_open.then(|| view! {
            <p class="help">{tr!("rating-send")} " " {link("", rater_address(), Route::Rate(None).href())}</p>
            <DropZone label=tr!("rating-drop") multiple=true on_files=add_returns />
            {backup_offer(&view.summary)}
        })}
    };
    view! {
        {(!run.raters.is_empty() || !is_open).then(|| card(tr!("rating-packets"), packets))}
        {(is_open && !is_complete).then(|| issue(seen, run))}
    }
    .into_any()
}

fn rater_address() -> String {
    let address = window().location().href().unwrap_or_default();
    format!("{}{}", address.split('#').next().unwrap_or_default(), Route::Rate(None).href())
}

fn rater_row(seen: Seen, rater: &RaterProgress, is_open: bool) -> impl IntoView + use<> {
    let (file, request) = (rater.packet_file_name(), Request::Packet(seen.place, rater.pseudonym.clone()));
    let name = rater.name.as_ref().filter(|name| **name != rater.pseudonym);
    let name = name.map_or(rater.pseudonym.clone(), |name| format!("{name} ({})", rater.pseudonym));
    let own = (is_open && rater.has_vault)
        .then(|| link("button", tr!("rating-continue"), Route::RateOwn(seen.place, rater.pseudonym.clone()).href()));
    view! {
        <li>
            <div>{tally(name, rater.items)} {(rater.cannot_judge > 0).then(|| help(tr!("rating-unjudged", count = rater.cannot_judge)))}</div>
            <div class="actions">{own} {button("", tr!("rating-download"), move || download::from_worker(file.clone(), request.clone()))}</div>
        </li>
    }
}

fn issue(seen: Seen, run: &RunView) -> AnyView {
    let names = RwSignal::new(String::new());
    let send = move || {
        let raters = rater_names(&names.get_untracked());
        let text = tr!("rating-issue-text", names = raters.join(", "));
        Question::new(tr!("rating-issue"), text, move |_| {
            seen.dispatch(Command::IssuePackets { raters: raters.clone(), has_vault: false }, Tab::Rating)
        })
        .ask();
    };
    let myself = move || {
        seen.dispatch_with(
            Command::IssuePackets { raters: vec![tr!("rating-researcher")], has_vault: true },
            None,
            vec![],
            |place| {
                spawn_local(async move {
                    let view = crate::page::client::call::<StudyView>(Request::View(place), vec![]).await;
                    let own = view.ok().and_then(|view| view.run.raters.into_iter().find(|rater| rater.has_vault));
                    own.into_iter().for_each(|own| Route::RateOwn(place, own.pseudonym).go());
                });
            },
        );
    };
    let others = view! {
        {explained(text_area(tr!("raters-names"), names.into()), tr!("raters-help", planned = run.plan.raters_per_item, issued = run.raters.len()))}
        <div class="actions"><button type="submit" disabled=move || rater_names(&names.get()).is_empty()>{tr!("rating-issue")}</button></div>
    };
    let own = (!run.raters.iter().any(|rater| rater.has_vault)).then(|| {
        card(tr!("rating-own"), view! { <p>{tr!("rating-own-text")}</p> <div class="actions last">{button("", tr!("rating-own-start"), myself)}</div> })
    });
    view! { <div class="columns">{card(tr!("rating-others"), form(others, send))} {own}</div> }.into_any()
}
