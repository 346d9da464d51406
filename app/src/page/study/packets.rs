//! Issuing packets: to raters, to the researcher, to an adjudicator, and in place of a dropout's.

use sealbook_core::view::{PacketProgress, RatingView, RunView};
use sealbook_study::run::rating::{rater_names, typed_names};
use sealbook_study::study::{Command, Raters};

use crate::page::parts::raters::{name_facts, names_input, warning_facts};
use crate::page::prelude::*;

pub fn issue_cards(seen: Seen, run: &RunView, rating: &RatingView) -> AnyView {
    let researcher = researcher_name(run);
    let mut ready: Vec<&str> = rating
        .ready_for_references
        .iter()
        .map(String::as_str)
        .collect();
    let is_researcher_ready = ready.contains(&researcher.as_str());
    ready.retain(|name| *name != researcher);
    let has_rated = run
        .packets
        .iter()
        .any(|packet| packet.has_vault && !packet.adjudicates);

    let mut cards = vec![other_raters_card(seen, run, rating, &ready)];
    if is_researcher_ready || !has_rated {
        // Made-up data is there to practise on.
        let is_first = run.line.made_up;
        let position = if is_first { 0 } else { 1 };
        cards.insert(position, researcher_card(seen, researcher, is_first));
    }
    view! { <div class="columns">{cards}</div> }.into_any()
}

fn researcher_card(seen: Seen, name: String, is_primary: bool) -> AnyView {
    let class = if is_primary { "primary" } else { "" };
    let start = move || rate_myself(seen, name.clone(), false);
    let content = view! {
        <p>{tr!("rating-own-text")}</p>
        <div class="actions last">{button(class, tr!("rating-own-start"), start)}</div>
    };
    card(tr!("rating-own"), content)
}

/// Those who are `ready` have finished one packet, and can have their next.
fn other_raters_card(seen: Seen, run: &RunView, rating: &RatingView, ready: &[&str]) -> AnyView {
    let key = format!("raters/{}/{}", seen.place.study, run.packets.len());
    let names = remembered(key.clone(), typed_names(ready));
    let are_models = RwSignal::new(false);
    let warnings = rating.warnings.clone();
    let send = move || {
        let raters = Raters {
            names: rater_names(&names.get_untracked()),
            are_models: are_models.get_untracked(),
            ..Raters::default()
        };
        confirm_issue(seen, raters, &warnings, key.clone());
    };

    let fields = view! {
        <p>
            {tr!("rating-unassigned", count = rating.unassigned)}
            " "
            {(!ready.is_empty()).then(|| tr!("rating-ready", names = ready.join(", ")))}
        </p>
        {names_input(tr!("raters-names"), names.into())}
        {help(tr!("raters-help", planned = run.plan.raters_per_item))}
        {checkbox(tr!("raters-models"), are_models.into())}
        <div class="actions">{issue_button(tr!("rating-issue"), names)}</div>
    };
    card(tr!("rating-others"), form(fields, send))
}

fn confirm_issue(seen: Seen, raters: Raters, warnings: &[String], draft_key: String) {
    let facts = [name_facts(&raters.names), warning_facts(warnings)].concat();
    let issue = move |_| {
        let draft_key = draft_key.clone();
        seen.perform_then(Command::IssuePackets(raters.clone()), move |_| {
            forget(&draft_key)
        });
    };
    Confirmation::new(tr!("rating-issue"), tr!("rating-issue-text"), issue)
        .with_facts(facts)
        .ask();
}

/// Who takes over a packet's open items, in the role that it was issued for.
pub fn takeover_form(seen: Seen, dropout: &PacketProgress, is_shown: RwSignal<bool>) -> AnyView {
    let names = RwSignal::new(String::new());
    let are_models = RwSignal::new(dropout.is_model);
    let inputs = view! {
        {names_input(tr!("rating-reassign-names"), names.into())}
        {dropout.is_model.then(|| checkbox(tr!("raters-models"), are_models.into()))}
        <div class="actions">
            {issue_button(tr!("rating-take-over"), names)}
            {button("quiet", tr!("cancel"), move || is_shown.set(false))}
        </div>
    };

    let dropout = dropout.clone();
    let submit = move || {
        let raters = Raters {
            names: rater_names(&names.get_untracked()),
            are_models: are_models.get_untracked(),
            adjudicate: dropout.adjudicates,
            replacing: Some(dropout.pseudonym.clone()),
            ..Raters::default()
        };
        let text = tr!("rating-reassign-text", name = dropout.name);
        confirm_packets(seen, tr!("rating-take-over"), text, raters);
    };
    view! { <div class="takeover">{form(inputs, submit)}</div> }.into_any()
}

pub fn adjudication_card(seen: Seen, run: &RunView, rating: &RatingView) -> AnyView {
    let is_held = rating.disputes > 0 && rating.unassigned_disputes == 0;
    let content = view! {
        <p>{tr!("adjudication-queue", count = rating.disputes)}</p>
        {(rating.unassigned_disputes > 0).then(|| adjudicator_form(seen, researcher_name(run)))}
        {is_held.then(|| help(tr!("adjudication-held")))}
    };
    card(tr!("adjudication-title"), content)
}

fn adjudicator_form(seen: Seen, researcher: String) -> AnyView {
    let names = RwSignal::new(String::new());
    let by_myself = Confirmation::new(
        tr!("adjudication-own"),
        tr!("adjudication-own-text"),
        move |_| rate_myself(seen, researcher.clone(), true),
    );
    let inputs = view! {
        {names_input(tr!("adjudication-name"), names.into())}
        <div class="actions">
            {issue_button(tr!("adjudication-issue"), names)}
            {by_myself.button("")}
        </div>
    };
    form(inputs, move || {
        let raters = Raters {
            names: rater_names(&names.get_untracked()),
            adjudicate: true,
            ..Raters::default()
        };
        let text = tr!("adjudication-issue-text");
        confirm_packets(seen, tr!("adjudication-issue"), text, raters);
    })
}

fn issue_button(label: String, names: RwSignal<String>) -> impl IntoView {
    let has_no_names = move || rater_names(&names.get()).is_empty();
    view! { <button type="submit" disabled=has_no_names>{label}</button> }
}

fn confirm_packets(seen: Seen, action: String, text: String, raters: Raters) {
    let facts = name_facts(&raters.names);
    let issue = move |_| seen.perform_and_show(Command::IssuePackets(raters.clone()), Tab::Rating);
    Confirmation::new(action, text, issue)
        .with_facts(facts)
        .ask();
}

/// The researcher stays one rater, whatever the language has become.
fn researcher_name(run: &RunView) -> String {
    match run.packets.iter().find(|packet| packet.has_vault) {
        Some(packet) => packet.name.clone(),
        None => tr!("rating-researcher"),
    }
}

fn rate_myself(seen: Seen, name: String, adjudicate: bool) {
    let raters = Raters {
        names: vec![name],
        has_vault: true,
        adjudicate,
        ..Raters::default()
    };
    let open = move |place| spawn_local(open_researchers_packet(place, adjudicate));
    seen.perform_then(Command::IssuePackets(raters), open);
}

async fn open_researchers_packet(place: Place, adjudicates: bool) {
    let Ok(view) = call(ViewRun(place)).await else {
        return;
    };
    let is_wanted = |packet: &PacketProgress| packet.has_vault && packet.adjudicates == adjudicates;
    if let Some(latest) = view.run.packets.into_iter().rfind(is_wanted) {
        Route::RateMyself(place, latest.packet).go();
    }
}
