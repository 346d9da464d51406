use sealbook_core::report::{Edit, prompt_diff};
use sealbook_core::run::plan::{Aspect, Condition, Plan};

use crate::page::prelude::*;

pub fn form(plan: Bound<Plan>) -> impl IntoView {
    let conditions = plan.map(
        |plan| plan.conditions.clone(),
        |plan, conditions| {
            // The baseline goes by name, so it follows a renaming, and passes to the first condition on removal.
            if !conditions.iter().any(|condition| condition.name == plan.baseline) {
                let was = plan.conditions.iter().position(|condition| condition.name == plan.baseline);
                let now = was.filter(|_| conditions.len() == plan.conditions.len()).unwrap_or(0);
                plan.baseline = conditions.get(now).map(|condition| condition.name.clone()).unwrap_or_default();
            }
            plan.conditions = conditions;
        },
    );
    let varies = plan.part(|plan| &mut plan.varies);
    view! {
        {help(tr!("plan-conditions-help"))}
        {conditions.each(move |index, condition| one(plan, index, condition, move || conditions.update(|all| _ = all.remove(index))))}
        <div class="actions">{button("", tr!("plan-add-condition"), move || conditions.update(|all| all.push(Condition::default())))}</div>
        <fieldset class="actions">
            <legend>{tr!("plan-varies")}</legend>
            {Aspect::ALL.iter().map(|aspect| checkbox(tr!("aspect", aspect = code(aspect)), varies.contains(*aspect))).collect_view()}
        </fieldset>
    }
}

fn one(plan: Bound<Plan>, index: usize, condition: Bound<Condition>, remove: impl Fn() + 'static) -> impl IntoView {
    let is_baseline = plan.map(
        move |plan| plan.conditions.iter().position(|condition| condition.name == plan.baseline) == Some(index),
        move |plan, _| plan.baseline = plan.conditions[index].name.clone(),
    );
    let (prompt, baseline) = (condition.part(|condition| &mut condition.prompt), plan.read(baseline_prompt));
    let has_none =
        prompt.map(|prompt| prompt.as_deref() == Some(""), |prompt, has_none| *prompt = has_none.then(String::new));
    let changes = move || {
        let (baseline, prompt) = (baseline.get(), prompt.get().filter(|prompt| !prompt.is_empty())?);
        (!baseline.is_empty() && baseline != prompt).then(|| (help(tr!("plan-diff")), diff(&baseline, &prompt)))
    };
    view! {
        <fieldset class="item stack">
            <legend>{tr!("plan-condition", number = index + 1)}</legend>
            <div class="fields">
                {text_input(tr!("plan-name"), condition.part(|condition| &mut condition.name))}
                {text_input(tr!("plan-model"), condition.part(|condition| &mut condition.model).or_empty())}
            </div>
            <Show when=move || !has_none.get()>{text_area(tr!("aspect", aspect = "prompt"), prompt.or_empty())}</Show>
            {changes}
            <div class="actions">
                {radio(tr!("plan-baseline"), is_baseline)} {checkbox(tr!("plan-no-prompt"), has_none)} {button("quiet last", tr!("remove"), remove)}
            </div>
        </fieldset>
    }
}

pub fn baseline_prompt(plan: &Plan) -> String {
    plan.conditions
        .iter()
        .find(|condition| condition.name == plan.baseline)
        .and_then(|condition| condition.prompt.clone())
        .unwrap_or_default()
}

pub fn diff(baseline: &str, prompt: &str) -> AnyView {
    let edit = |edit| match edit {
        Edit::Kept(text) => text.into_any(),
        Edit::Removed(text) => view! { <del>{text}</del> }.into_any(),
        Edit::Added(text) => view! { <ins>{text}</ins> }.into_any(),
    };
    view! { <p class="text well" dir="auto">{prompt_diff(baseline, prompt).into_iter().map(edit).collect_view()}</p> }
        .into_any()
}
