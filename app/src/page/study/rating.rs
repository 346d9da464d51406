//! The Rating screen: packets out, returns back, and adjudication.

use sealbook_core::view::{PacketProgress, RatingView, RunView};
use sealbook_study::run::RunState;
use sealbook_study::run::plan::Scorer;
use sealbook_study::run::rating::{rater_names, typed_names};
use sealbook_study::study::{Command, Raters};
use sealbook_study::wording::plan::Fact;

use super::{Seen, backup_offer, name_facts, names_input};
use crate::page::client::call;
use crate::page::download;
use crate::page::prelude::*;
use crate::preferences::keep;

pub fn warning_facts(warnings: &[String]) -> Vec<Fact> {
    warnings
        .iter()
        .map(|warning| Fact {
            name: tr!("unblinding-title"),
            value: warning.clone(),
        })
        .collect()
}

pub fn warning_box(warnings: &[String]) -> Option<AnyView> {
    list("plain", warnings.to_vec()).map(|lines| {
        view! { <div class="problem"><strong>{tr!("unblinding-title")}</strong> {lines}</div> }
            .into_any()
    })
}

pub fn screen(view: StudyView) -> AnyView {
    let seen = Seen::of(&view);
    let run = &view.run;
    if run.plan.metrics_scored_by(Scorer::Rating).next().is_none() {
        return empty_state(
            tr!("rating-unplanned"),
            tr!("rating-unplanned-text"),
            seen.link("button", tr!("plan-open"), Tab::Plan),
        );
    }
    if run.line.state < RunState::Revealed {
        return empty_state(
            tr!("rating-early"),
            tr!("rating-early-text"),
            seen.link("button primary", run.line.next_step(), Tab::Run),
        );
    }
    let is_open = run.line.state == RunState::Revealed && !run.line.is_abandoned;
    let rating = run.rating.as_ref().filter(|_| is_open);
    let is_complete = rating.is_some_and(|rating| {
        rating.rated.done == rating.rated.total && rating.disputes == 0 && rating.open_packets == 0
    });
    let add_returns = move |files| seen.dispatch_with(Command::AddRatings, None, files, drop);
    let packets = view! {
        {run.rating.as_ref().map(|rating| tally(tr!("rating-rated"), rating.rated))}
        <div class="actions">
            {is_complete.then(|| seen.link("button primary", tr!("rating-finished"), Tab::Run))}
            {run.packets.iter().any(|packet| packet.items.done > 0).then(|| seen.link("button", tr!("agreement-open"), Tab::Agreement))}
        </div>
        <ul class="rows">{run.packets.iter().map(|packet| packet_row(seen, packet, is_open)).collect_view()}</ul>
        {is_open.then(|| view! {
            <p class="help">{tr!("rating-send")} " " {link("", rater_address(), Route::Rate(None).href())}</p>
            <DropZone label=tr!("rating-drop") multiple=true on_files=add_returns />
            {backup_offer(&view.summary)}
        })}
    };
    view! {
        {rating.and_then(|rating| warning_box(&rating.warnings))}
        {rating.filter(|rating| rating.identical > 0).map(|rating| help(tr!("finding-identical", count = rating.identical)))}
        {(!run.packets.is_empty() || !is_open || is_complete).then(|| card(tr!("rating-packets"), packets))}
        {rating.filter(|rating| rating.unassigned > 0).map(|rating| issue(seen, run, rating))}
        {rating.filter(|_| run.plan.rating.adjudicate && !run.packets.is_empty()).map(|rating| adjudication(seen, run, rating))}
    }
    .into_any()
}

fn rater_address() -> String {
    let address = window().location().href().unwrap_or_default();
    format!(
        "{}{}",
        address.split('#').next().unwrap_or_default(),
        Route::Rate(None).href()
    )
}

fn packet_row(seen: Seen, progress: &PacketProgress, is_open: bool) -> impl IntoView + use<> {
    let PacketProgress {
        pseudonym,
        name,
        packet,
        ..
    } = progress.clone();
    let is_reassigning = RwSignal::new(false);
    let dropout = progress.clone();
    let ways = view! {
        {progress.has_vault.then(|| link("button", tr!("rating-continue"), Route::RateOwn(seen.place, packet).href()))}
        {button("", tr!("rating-download"), move || download::html_packet(seen.place, packet))}
        {button("quiet", tr!("rating-download-json"), move || download::from_worker(Request::Packet(seen.place, packet), vec![]))}
        {progress.is_open.then(|| button("quiet", tr!("rating-reassign"), move || is_reassigning.set(true)))}
    };
    view! {
        <li>
            <div>
                {tally(if name == pseudonym { name } else { format!("{name} ({pseudonym})") }, progress.items)}
                <div class="actions">{progress.marks.iter().map(|mark| pill(None, mark.clone())).collect_view()}</div>
            </div>
            <div class="actions">{is_open.then_some(ways)}</div>
            {move || is_reassigning.get().then(|| untrack(|| takeover(seen, &dropout, is_reassigning)))}
        </li>
    }
}

/// Who takes over a packet's open items, in the role that it was issued for.
fn takeover(seen: Seen, dropout: &PacketProgress, is_shown: RwSignal<bool>) -> AnyView {
    let names = RwSignal::new(String::new());
    let are_models = RwSignal::new(dropout.is_model);
    let text = tr!("rating-reassign-text", name = dropout.name);
    let replacing = dropout.pseudonym.clone();
    let adjudicate = dropout.adjudicates;
    let inputs = view! {
        {names_input(tr!("rating-reassign-names"), names.into())}
        {dropout.is_model.then(|| checkbox(tr!("raters-models"), are_models.into()))}
        <div class="actions">
            <button type="submit" disabled=move || rater_names(&names.get()).is_empty()>{tr!("rating-take-over")}</button>
            {button("quiet", tr!("cancel"), move || is_shown.set(false))}
        </div>
    };
    let submit = move || {
        let raters = Raters {
            names: rater_names(&names.get_untracked()),
            are_models: are_models.get_untracked(),
            adjudicate,
            replacing: Some(replacing.clone()),
            ..Raters::default()
        };
        confirm_packets(seen, tr!("rating-take-over"), text.clone(), raters);
    };
    view! { <div class="takeover">{form(inputs, submit)}</div> }.into_any()
}

fn confirm_packets(seen: Seen, action: String, text: String, raters: Raters) {
    let facts = name_facts(&raters.names);
    let issue = move |_| seen.dispatch(Command::IssuePackets(raters.clone()), Tab::Rating);
    Confirmation {
        facts,
        ..Confirmation::new(action, text, issue)
    }
    .ask();
}

fn issue(seen: Seen, run: &RunView, rating: &RatingView) -> AnyView {
    let own_name = own_name(run);
    let (mine, ready): (Vec<&str>, Vec<&str>) = rating
        .ready_for_references
        .iter()
        .map(String::as_str)
        .partition(|name| *name == own_name);
    let key = format!("raters/{}/{}", seen.place.study, run.packets.len());
    let names = remembered(key.clone(), typed_names(&ready));
    let are_models = RwSignal::new(false);
    let facts = warning_facts(&rating.warnings);
    let send = move || {
        let raters = Raters {
            names: rater_names(&names.get_untracked()),
            are_models: are_models.get_untracked(),
            ..Raters::default()
        };
        let facts = [name_facts(&raters.names), facts.clone()].concat();
        let key = key.clone();
        let issue = move |_| {
            let key = key.clone();
            seen.dispatch_with(
                Command::IssuePackets(raters.clone()),
                None,
                vec![],
                move |_| keep::<()>(&key, None),
            );
        };
        Confirmation {
            facts,
            ..Confirmation::new(tr!("rating-issue"), tr!("rating-issue-text"), issue)
        }
        .ask();
    };
    let others = view! {
        <p>{tr!("rating-unassigned", count = rating.unassigned)} " " {(!ready.is_empty()).then(|| tr!("rating-ready", names = ready.join(", ")))}</p>
        {names_input(tr!("raters-names"), names.into())}
        {help(tr!("raters-help", planned = run.plan.raters_per_item))}
        {checkbox(tr!("raters-models"), are_models.into())}
        <div class="actions"><button type="submit" disabled=move || rater_names(&names.get()).is_empty()>{tr!("rating-issue")}</button></div>
    };
    let can_rate = !mine.is_empty()
        || !run
            .packets
            .iter()
            .any(|packet| packet.has_vault && !packet.adjudicates);
    let start = button(
        if run.line.made_up { "primary" } else { "" },
        tr!("rating-own-start"),
        move || rate_myself(seen, own_name.clone(), false),
    );
    let own = can_rate.then(|| {
        card(
            tr!("rating-own"),
            view! { <p>{tr!("rating-own-text")}</p> <div class="actions last">{start}</div> },
        )
    });
    // Made-up data is there to practise on.
    let (first, last) = if run.line.made_up {
        (own, None)
    } else {
        (None, own)
    };
    view! { <div class="columns">{first} {card(tr!("rating-others"), form(others, send))} {last}</div> }.into_any()
}

fn adjudication(seen: Seen, run: &RunView, rating: &RatingView) -> AnyView {
    let names = RwSignal::new(String::new());
    let issue = move || {
        let raters = Raters {
            names: rater_names(&names.get_untracked()),
            adjudicate: true,
            ..Raters::default()
        };
        confirm_packets(
            seen,
            tr!("adjudication-issue"),
            tr!("adjudication-issue-text"),
            raters,
        );
    };
    let researcher = own_name(run);
    let by_myself = Confirmation::new(
        tr!("adjudication-own"),
        tr!("adjudication-own-text"),
        move |_| rate_myself(seen, researcher.clone(), true),
    );
    let ways = view! {
        {names_input(tr!("adjudication-name"), names.into())}
        <div class="actions">
            <button type="submit" disabled=move || rater_names(&names.get()).is_empty()>{tr!("adjudication-issue")}</button>
            {button("", tr!("adjudication-own"), move || by_myself.clone().ask())}
        </div>
    };
    let content = view! {
        <p>{tr!("adjudication-queue", count = rating.disputes)}</p>
        {(rating.unassigned_disputes > 0).then(|| form(ways, issue))}
        {(rating.disputes > 0 && rating.unassigned_disputes == 0).then(|| help(tr!("adjudication-held")))}
    };
    card(tr!("adjudication-title"), content)
}

/// The researcher stays one rater, whatever the language has become.
fn own_name(run: &RunView) -> String {
    run.packets
        .iter()
        .find(|packet| packet.has_vault)
        .map_or_else(|| tr!("rating-researcher"), |packet| packet.name.clone())
}

fn rate_myself(seen: Seen, name: String, adjudicate: bool) {
    seen.dispatch_with(
        Command::IssuePackets(Raters {
            names: vec![name],
            has_vault: true,
            adjudicate,
            ..Raters::default()
        }),
        None,
        vec![],
        move |place| {
            spawn_local(async move {
                let view = call::<StudyView>(Request::View(place), vec![]).await;
                let is_mine =
                    |packet: &PacketProgress| packet.has_vault && packet.adjudicates == adjudicate;
                if let Some(mine) = view
                    .ok()
                    .and_then(|view| view.run.packets.into_iter().rfind(is_mine))
                {
                    Route::RateOwn(place, mine.packet).go();
                }
            });
        },
    );
}
