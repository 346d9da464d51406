//! Starting a study from a template.

use sealbook_core::view::ImportProposal;
use sealbook_import::{Choices, ImportPurpose};
use sealbook_study::run::plan::Plan;
use sealbook_study::run::rating::rater_names;
use sealbook_study::run::templates;
use sealbook_study::wording::plan::{Fact, plan_facts};

use super::importer::{Importer, reading};
use super::plan::{KnownCases, plan_form};
use super::prelude::*;
use super::study::{name_facts, names_input, warning_box, warning_facts};
use crate::preferences::{keep, recall};

#[component]
pub fn Templates() -> impl IntoView {
    let start = |plan: fn() -> Plan| {
        move || {
            act(Request::Create(plan()), vec![], |place| {
                Route::Study(place, Tab::Plan).go()
            })
        }
    };
    let template = |title: String, text: String, action: AnyView| {
        card(
            title,
            view! { <p>{text}</p> <div class="actions last">{action}</div> },
        )
    };
    view! {
        {heading(tr!("new-title"), tr!("new-lead"))}
        <div class="columns">
            {template(tr!("new-ab"), tr!("new-ab-text"), button("primary", tr!("new-ab-start"), start(templates::ab_test)))}
            {template(tr!("existing-title"), tr!("existing-lead"), link("button primary", tr!("existing-start"), Route::Existing { is_pairwise: false }.href()))}
            {template(tr!("pairwise-title"), tr!("pairwise-lead"), link("button primary", tr!("existing-start"), Route::Existing { is_pairwise: true }.href()))}
            {template(tr!("instrument-title"), tr!("instrument-template"), button("primary", tr!("instrument-start"), start(templates::instrument_check)))}
        </div>
        {super::lab::invitation()}
    }
}

const UNSENT_PLANS: [&str; 2] = ["existing/plan", "pairwise/plan"];

const RATERS: &str = "existing/raters";

/// From one file to packets.
#[component]
pub fn RateExisting(is_pairwise: bool) -> impl IntoView {
    let chosen: Binding<_> = remembered("existing/choices".to_owned(), Choices::default()).into();
    let is_reread = StoredValue::new(false);
    let choices = chosen.map(Choices::clone, move |choices, changed| {
        is_reread.set_value(true);
        *choices = changed;
    });
    let preview = load(move || Request::PreviewExisting(choices.get()));
    let reading = reading(preview);
    let proposal = Memo::new(move |_| Some(reading.get()?.proposal));
    let rest = move || match proposal.get() {
        Some(ImportProposal::Plan {
            plan,
            columns,
            warnings,
            cases,
        }) => {
            let mut proposed = if is_pairwise {
                sealbook_core::view::forms::into_pairwise(*plan)
            } else {
                *plan
            };
            proposed.follow_rater_count(
                0,
                rater_names(&recall::<String>(RATERS).unwrap_or_default()).len(),
                cases,
            );
            let key = UNSENT_PLANS[usize::from(is_pairwise)];
            let names = |plan: &Plan| {
                plan.conditions
                    .iter()
                    .map(|own| own.name.clone())
                    .collect::<Vec<_>>()
            };
            // A cost that was removed on purpose comes back only when the files change.
            let stale = recall::<Plan>(key)
                .filter(|typed| is_reread.get_value() || names(typed) != names(&proposed));
            stale.inspect(|typed| {
                keep(
                    key,
                    Some(&sealbook_core::view::forms::refitted(
                        typed.clone(),
                        &proposed,
                    )),
                )
            });
            let plan = remembered(key.to_owned(), proposed).into();
            Some(view! { <PlanAndRaters plan columns warnings cases choices /> })
        }
        _ => None,
    };
    view! {
        {if is_pairwise { heading(tr!("pairwise-title"), tr!("pairwise-lead")) } else { heading(tr!("existing-title"), tr!("existing-lead")) }}
        <Importer tray=UploadSlot::Existing purpose=ImportPurpose::Existing choices preview on_filled=move || choices.set(Choices::default()) />
        {rest}
    }
}

#[component]
fn PlanAndRaters(
    plan: Binding<Plan>,
    columns: Vec<String>,
    warnings: Vec<String>,
    cases: usize,
    choices: Binding<Choices>,
) -> impl IntoView {
    let warned = warning_box(&warnings);
    let raters = remembered(RATERS.to_owned(), String::new());
    let typed = Binding::from(raters).map(String::clone, move |before, after| {
        plan.update(|plan| {
            plan.follow_rater_count(rater_names(before).len(), rater_names(&after).len(), cases)
        });
        *before = after;
    });
    let problems = plan.read(|plan| plan.clone().settled().problems());
    let confirm = move || {
        let plan = plan.peek().settled();
        let raters = rater_names(&raters.get_untracked());
        let mut facts = name_facts(&raters);
        if raters.len() > 1 && !plan.has_overlap(cases) {
            facts.push(Fact {
                name: tr!("agree-title"),
                value: tr!("raters-no-overlap"),
            });
        }
        facts.extend(warning_facts(&warnings));
        facts.extend(warning_facts(plan.wording_warning().as_slice()));
        facts.extend(plan_facts(&plan));
        let request = Request::RateExisting {
            choices: choices.peek(),
            plan,
            raters,
        };
        let open = |place| {
            for key in UNSENT_PLANS.iter().chain([&RATERS]) {
                keep::<()>(key, None);
            }
            Route::Study(place, Tab::Rating).go();
        };
        Confirmation {
            facts,
            ..Confirmation::new(
                tr!("existing-confirm"),
                tr!("existing-confirm-text"),
                move |_| act(request.clone(), vec![], open),
            )
        }
        .ask();
    };
    let last = view! {
        {warned}
        {names_input(tr!("raters-names"), typed)}
        {help(tr!("existing-raters-help"))}
        {move || problem_lines(&problems.get())}
        <div class="actions"><button class="primary" type="submit" disabled=move || !problems.get().is_empty()>{tr!("existing-confirm")}</button></div>
    };
    form(
        (
            plan_form(
                plan,
                StoredValue::new(KnownCases { count: 0, columns }),
                true,
            ),
            card(tr!("raters-title"), last),
        ),
        confirm,
    )
}
