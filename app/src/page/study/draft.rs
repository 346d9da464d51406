//! The Plan screen of a draft. What is typed stays in the browser, and reaches the ledger when it
//! is saved.

use sealbook_core::view::RunView;
use sealbook_import::ImportPurpose;
use sealbook_study::run::plan::Plan;
use sealbook_study::study::Command;

use crate::page::plan::{KnownCases, plan_form, plan_problems};
use crate::page::prelude::*;
use crate::page::research;

fn key(place: Place) -> String {
    format!("plan/{}", place.path())
}

pub fn has_unsaved_plan(place: Place, saved: &Plan) -> bool {
    recall::<Plan>(&key(place)).is_some_and(|typed| typed.settled(&Catalogue) != *saved)
}

#[component]
pub fn Draft(seen: Seen, run: RunView) -> impl IntoView {
    let plan: Binding<_> = remembered(key(seen.place), run.plan.clone()).into();
    let saved = StoredValue::new(run.plan);
    let is_changed = plan.read(move |plan| saved.with_value(|saved| saved != plan));
    let problems = plan_problems(plan);
    let save_and_show = move |tab: Tab| {
        let go_on = move |place| {
            forget(&key(place));
            Route::Study(place, tab).go();
        };
        if is_changed.get_untracked() {
            seen.perform_then(Command::ChangePlan { plan: plan.peek() }, go_on);
        } else {
            go_on(seen.place);
        }
    };
    let is_scores_only = plan.read(Plan::is_scores_only);
    let add_cases = move || {
        let label = tr!("import-title", purpose = "cases");
        let tab = Tab::Import(ImportPurpose::Cases);
        if is_scores_only.get() == saved.with_value(Plan::is_scores_only) {
            return seen.link("button", label, tab);
        }
        // The saved plan decides whether cases need inputs.
        button("", label, move || save_and_show(tab))
    };
    let mut columns = run.case_columns.join(", ");
    if columns.is_empty() {
        columns = tr!("scores-only-columns");
    }
    let cases = view! {
        <p>{tr!("plan-cases", count = run.cases, columns = columns)}</p>
        {move || is_scores_only.get().then(|| help(tr!("scores-only-cases")))}
        <div class="actions">{add_cases}</div>
    };
    let known = StoredValue::new(KnownCases {
        count: run.cases,
        columns: run.case_columns,
    });
    let shown_problems = move || {
        let problems = problems.get();
        (!problems.is_empty())
            .then(|| view! { <div class="problem">{problem_lines(&problems)}</div> })
    };

    let content = view! {
        {card(tr!("column-cases"), cases)}
        {research::offered(seen, plan)}
        {plan_form(plan, known, false)}
        {shown_problems}
        <div class="actions footer">
            <button class="primary" type="submit">{tr!("plan-save")}</button>
            {button("quiet", tr!("plan-discard"), move || plan.set(saved.get_value()))}
            <Show when=move || is_changed.get()>{help(tr!("plan-unsaved"))}</Show>
        </div>
    };
    form(content, move || save_and_show(Tab::Run))
}
