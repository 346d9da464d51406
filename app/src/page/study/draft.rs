//! The Plan screen of a draft. What is typed stays in the browser, and reaches the ledger when it
//! is saved.

use sealbook_core::view::RunView;
use sealbook_import::ImportPurpose;
use sealbook_study::run::plan::Plan;
use sealbook_study::study::Command;

use super::Seen;
use crate::page::plan::{KnownCases, plan_form};
use crate::page::prelude::*;
use crate::preferences::{keep, recall};

fn key(Place { study, run }: Place) -> String {
    format!("plan/{study}/{run}")
}

pub fn has_unsaved_plan(place: Place, saved: &Plan) -> bool {
    recall::<Plan>(&key(place)).is_some_and(|typed| typed.settled() != *saved)
}

#[component]
pub fn Draft(seen: Seen, run: RunView) -> impl IntoView {
    let plan: Binding<_> = remembered(key(seen.place), run.plan.clone()).into();
    let saved = StoredValue::new(run.plan);
    let is_changed = plan.read(move |plan| saved.with_value(|saved| saved != plan));
    let problems = plan.read(|plan| plan.clone().settled().problems());
    let save = move || {
        let go_on = |place| {
            keep::<Plan>(&key(place), None);
            Route::Study(place, Tab::Run).go();
        };
        match is_changed.get_untracked() {
            true => seen.dispatch_with(
                Command::ChangePlan { plan: plan.peek() },
                None,
                vec![],
                go_on,
            ),
            false => go_on(seen.place),
        }
    };
    let cases = view! {
        <p>{tr!("plan-cases", count = run.cases, columns = run.case_columns.join(", "))}</p>
        <div class="actions">{seen.link("button", tr!("import-title", purpose = "cases"), Tab::Import(ImportPurpose::Cases))}</div>
    };
    let content = view! {
        {card(tr!("column-cases"), cases)}
        {crate::page::research::offered(seen, plan)}
        {plan_form(plan, StoredValue::new(KnownCases { count: run.cases, columns: run.case_columns }), false)}
        {move || (!problems.get().is_empty()).then(|| view! { <div class="problem">{problem_lines(&problems.get())}</div> })}
        <div class="actions footer">
            <button class="primary" type="submit">{tr!("plan-save")}</button>
            {button("quiet", tr!("plan-discard"), move || plan.set(saved.get_value()))}
            <Show when=move || is_changed.get()>{help(tr!("plan-unsaved"))}</Show>
        </div>
    };
    form(content, save)
}
