//! Starting a study from a template.

use sealbook_core::import::{Choices, Purpose};
use sealbook_core::report::{Proposal, plan_facts};
use sealbook_core::run::plan::Plan;
use sealbook_core::run::templates;

use super::importer::{Importer, reading};
use super::plan::{Cases, plan_form};
use super::prelude::*;
use super::state::keep;
use super::study::rater_names;

#[component]
pub fn Templates() -> impl IntoView {
    let start = || act(Request::Create(templates::ab_test()), vec![], |place| Route::Study(place, Tab::Plan).go());
    let template = |title: String, text: String, action: AnyView| {
        card(title, view! { <p>{text}</p> <div class="actions last">{action}</div> })
    };
    view! {
        {heading(tr!("new-title"), tr!("new-lead"))}
        <div class="columns">
            {template(tr!("new-ab"), tr!("new-ab-text"), button("primary", tr!("new-ab-start"), start))}
            {template(tr!("existing-title"), tr!("existing-lead"), link("button primary", tr!("existing-start"), Route::Existing.href()))}
        </div>
    }
}

const UNSENT_PLAN: &str = "existing/plan";

/// From one file to packets.
#[component]
pub fn RateExisting() -> impl IntoView {
    let chosen: Bound<_> = remembered("existing/choices".to_owned(), Choices::default()).into();
    let choices = chosen.map(Choices::clone, |choices, changed| {
        keep::<Plan>(UNSENT_PLAN, None);
        *choices = changed;
    });
    let preview = load(move || Request::PreviewExisting(choices.get()));
    let reading = reading(preview);
    let proposal = Memo::new(move |_| Some(reading.get()?.proposal));
    let rest = move || match proposal.get() {
        Some(Proposal::Plan(plan, columns)) => Some(view! { <PlanAndRaters proposed=*plan columns choices /> }),
        _ => None,
    };
    view! {
        {heading(tr!("existing-title"), tr!("existing-lead"))}
        <Importer tray=Tray::Existing purpose=Purpose::Existing choices preview on_filled=move || choices.set(Choices::default()) />
        {rest}
    }
}

#[component]
fn PlanAndRaters(proposed: Plan, columns: Vec<String>, choices: Bound<Choices>) -> impl IntoView {
    let plan: Bound<_> = remembered(UNSENT_PLAN.to_owned(), proposed).into();
    let raters = RwSignal::new(String::new());
    let problems = plan.read(|plan| plan.clone().settled().problems());
    let confirm = move || {
        let (plan, raters) = (plan.peek().settled(), rater_names(&raters.get_untracked()));
        let facts = plan_facts(&plan);
        let request = Request::RateExisting { choices: choices.peek(), plan, raters };
        let open = |place| {
            keep::<Plan>(UNSENT_PLAN, None);
            Route::Study(place, Tab::Rating).go();
        };
        Question {
            facts,
            ..Question::new(tr!("existing-confirm"), tr!("existing-confirm-text"), move |_| {
                act(request.clone(), vec![], open)
            })
        }
        .ask();
    };
    let last = view! {
        {explained(text_area(tr!("raters-names"), raters.into()), tr!("existing-raters-help"))}
        {move || problem_lines(&problems.get())}
        <div class="actions"><button class="primary" type="submit" disabled=move || !problems.get().is_empty()>{tr!("existing-confirm")}</button></div>
    };
    form((plan_form(plan, StoredValue::new(Cases { count: 0, columns })), card(tr!("raters-title"), last)), confirm)
}
