use sealbook_core::view::{DiffPiece, prompt_diff};
use sealbook_study::run::plan::{Aspect, Condition, Plan};

use crate::page::prelude::*;

/// With `are_fixed`, a file has named the conditions already.
pub fn form(plan: Binding<Plan>, are_fixed: bool) -> impl IntoView {
    // A plan names its baseline, but names can be blank or equal while they are typed, so the form
    // goes by position.
    let chosen = RwSignal::new(0);
    let position = move |plan: &Plan| {
        let is_named = |index: &usize| {
            plan.conditions
                .get(*index)
                .is_some_and(|own| own.name == plan.baseline)
        };
        [chosen.get()]
            .into_iter()
            .chain(0..plan.conditions.len())
            .find(is_named)
            .unwrap_or(0)
    };
    let baseline = plan.map(position, move |plan, index| {
        chosen.set(index);
        plan.baseline = plan
            .conditions
            .get(index)
            .map(|own| own.name.clone())
            .unwrap_or_default();
    });
    let conditions = plan.map(
        |plan| plan.conditions.clone(),
        move |plan, conditions| {
            let index = untrack(|| position(plan));
            chosen.set(index);
            plan.baseline = conditions
                .get(index)
                .map_or(plan.baseline.clone(), |own| own.name.clone());
            plan.conditions = conditions;
        },
    );
    let remove = move |index: usize| {
        let was = baseline.peek();
        conditions.update(|all| _ = all.remove(index));
        baseline.set(if was == index {
            0
        } else {
            was - usize::from(was > index)
        });
    };
    let condition = move |index: usize, condition| {
        let is_baseline = baseline.map(
            move |baseline| *baseline == index,
            move |baseline, _| *baseline = index,
        );
        one(
            plan,
            index,
            condition,
            is_baseline,
            (!are_fixed).then_some(move || remove(index)),
        )
    };
    let add = move || conditions.update(|all| all.push(Condition::default()));
    let varies = plan.part(|plan| &mut plan.varies);
    view! {
        {help(tr!("plan-conditions-help"))}
        {conditions.each(condition)}
        <div class="actions">{(!are_fixed).then(|| button("", tr!("plan-add-condition"), add))}</div>
        <fieldset class="actions">
            <legend>{tr!("plan-varies")}</legend>
            {Aspect::ALL.iter().map(|aspect| checkbox(tr!("aspect", aspect = code(aspect)), varies.contains(*aspect))).collect_view()}
        </fieldset>
    }
}

fn one(
    plan: Binding<Plan>,
    index: usize,
    condition: Binding<Condition>,
    is_baseline: Binding<bool>,
    remove: Option<impl Fn() + 'static>,
) -> impl IntoView {
    let is_fixed = remove.is_none();
    let is_generated = plan.read(|plan| plan.generation.is_some());
    let prompt = condition.part(|condition| &mut condition.prompt);
    let baseline = plan.read(baseline_prompt);
    let has_none = prompt.map(
        |prompt| prompt.as_deref() == Some(""),
        |prompt, has_none| *prompt = has_none.then(String::new),
    );
    let changes = move || {
        let baseline = baseline.get();
        let prompt = prompt.get().filter(|prompt| !prompt.is_empty())?;
        (!baseline.is_empty() && baseline != prompt)
            .then(|| (help(tr!("plan-diff")), diff(&baseline, &prompt)))
    };
    view! {
        <fieldset class="item stack">
            <legend>{tr!("plan-condition", number = index + 1)}</legend>
            <div class="fields">
                <fieldset disabled=is_fixed>{text_input(tr!("plan-name"), condition.part(|condition| &mut condition.name))}</fieldset>
                {text_input(tr!("plan-model"), condition.part(|condition| &mut condition.model).or_empty())}
            </div>
            <Show when=move || !has_none.get()>{text_area(tr!("aspect", aspect = "prompt"), prompt.or_empty())}</Show>
            {changes}
            {move || is_generated.get().then(|| untrack(|| super::model::overrides(condition.part(|own| &mut own.generation))))}
            <div class="actions">
                {radio(tr!("plan-baseline"), is_baseline)} {checkbox(tr!("plan-no-prompt"), has_none)} {remove.map(|remove| button("quiet last", tr!("remove"), remove))}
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
    edits(prompt_diff(baseline, prompt))
}

pub fn edits(edits: Vec<DiffPiece>) -> AnyView {
    let edit = |edit| match edit {
        DiffPiece::Kept(text) => text.into_any(),
        DiffPiece::Removed(text) => view! { <del>{text}</del> }.into_any(),
        DiffPiece::Added(text) => view! { <ins>{text}</ins> }.into_any(),
    };
    view! { <p class="text well" dir="auto">{edits.into_iter().map(edit).collect_view()}</p> }
        .into_any()
}
