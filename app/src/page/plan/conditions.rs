//! The conditions of a plan, and how their prompts differ.

use std::collections::BTreeMap;

use sealbook_core::view::forms::{self, OutputMaker};
use sealbook_core::view::{DiffPiece, prompt_diff};
use sealbook_study::run::plan::{Aspect, Condition, Plan};

use super::{model, program};
use crate::page::prelude::*;

/// With `are_fixed`, a file has named the conditions already.
pub fn form(plan: Binding<Plan>, are_fixed: bool) -> impl IntoView {
    let ConditionList {
        conditions,
        baseline,
    } = ConditionList::of(plan);
    let remove = move |index: usize| {
        let was = baseline.peek();
        conditions.remove(index);
        if was == index {
            baseline.set(0);
        } else {
            baseline.set(was - usize::from(was > index));
        }
    };
    let condition = move |index: usize, condition| {
        let remove = (!are_fixed).then_some(move || remove(index));
        condition_fields(plan, index, condition, baseline.is(index), remove)
    };
    let add = move || conditions.push(Condition::default());
    let varies = plan.part(|plan| &mut plan.varies);
    let aspects = labelled(Aspect::ALL, |aspect| tr!("aspect", aspect = code(&aspect)));

    view! {
        {help(tr!("plan-conditions-help"))}
        {conditions.each(condition)}
        <div class="actions">
            {(!are_fixed).then(|| button("", tr!("plan-add-condition"), add))}
        </div>
        {tick_group(tr!("plan-varies"), checkboxes(varies, aspects))}
    }
}

/// A plan names its baseline, but names can be blank or equal while they are typed, so the form
/// goes by position.
struct ConditionList {
    conditions: Binding<Vec<Condition>>,
    baseline: Binding<usize>,
}

impl ConditionList {
    fn of(plan: Binding<Plan>) -> Self {
        let chosen = RwSignal::new(0);
        let set_baseline = move |plan: &mut Plan, index: usize| {
            chosen.set(index);
            let name = plan.conditions.get(index).map(|condition| &condition.name);
            plan.baseline = name.cloned().unwrap_or_default();
        };
        let set_conditions = move |plan: &mut Plan, conditions: Vec<Condition>| {
            let index = baseline_position(plan, chosen.get_untracked());
            chosen.set(index);
            if let Some(baseline) = conditions.get(index) {
                plan.baseline.clone_from(&baseline.name);
            }
            plan.conditions = conditions;
        };
        Self {
            conditions: plan.map(|plan| plan.conditions.clone(), set_conditions),
            baseline: plan.map(
                move |plan| baseline_position(plan, chosen.get()),
                set_baseline,
            ),
        }
    }
}

/// The position last chosen if it still has the baseline's name, or else the first that has.
fn baseline_position(plan: &Plan, chosen: usize) -> usize {
    let is_named = |condition: &Condition| condition.name == plan.baseline;
    if plan.conditions.get(chosen).is_some_and(is_named) {
        return chosen;
    }
    plan.conditions.iter().position(is_named).unwrap_or(0)
}

fn condition_fields(
    plan: Binding<Plan>,
    index: usize,
    condition: Binding<Condition>,
    is_baseline: Binding<bool>,
    remove: Option<impl Fn() + 'static>,
) -> impl IntoView {
    let is_fixed = remove.is_none();
    let maker = maker_of(condition);
    let has_none = condition.map(
        |condition| condition.prompt.as_deref() == Some(""),
        |condition, has_none| condition.prompt = has_none.then(String::new),
    );
    let maker_fields = move || {
        let maker = maker.get();
        untrack(|| match maker {
            OutputMaker::Prompt => prompt_fields(plan, condition, has_none),
            OutputMaker::Service => program::service_system(condition),
            OutputMaker::Command => program::command_system(condition),
            OutputMaker::Function => program::function_system(condition),
        })
    };
    let no_prompt = move || {
        let input = || checkbox(tr!("plan-no-prompt"), has_none);
        (maker.get() == OutputMaker::Prompt).then(|| untrack(input))
    };

    view! {
        <fieldset class="item stack">
            <legend>{tr!("plan-condition", number = index + 1)}</legend>
            <div class="fields">
                <fieldset disabled=is_fixed>
                    {text_input(tr!("plan-name"), condition.part(|condition| &mut condition.name))}
                </fieldset>
                {text_input(
                    tr!("plan-model"),
                    condition.part(|condition| &mut condition.model).or_empty(),
                )}
                {(!is_fixed).then(|| maker_select(maker))}
            </div>
            {maker_fields}
            <div class="actions">
                {radio(tr!("plan-baseline"), is_baseline)}
                {no_prompt}
                {remove.map(|remove| button("quiet last", tr!("remove"), remove))}
            </div>
        </fieldset>
    }
}

/// Stepping through the makers with the arrow keys must not cost what was typed for one of them.
fn maker_of(condition: Binding<Condition>) -> Binding<OutputMaker> {
    let earlier = StoredValue::new(BTreeMap::<OutputMaker, Condition>::new());
    let change = move |condition: &mut Condition, maker| {
        earlier
            .write_value()
            .insert(OutputMaker::of(condition), condition.clone());
        *condition = forms::with_maker(condition, maker, earlier.read_value().get(&maker));
    };
    condition.map(OutputMaker::of, change)
}

/// Only Python can name a function.
fn maker_select(maker: Binding<OutputMaker>) -> AnyView {
    let mut makers = OutputMaker::ALL.to_vec();
    makers.retain(|&other| other != OutputMaker::Function || other == maker.peek());
    let options = labelled(&makers, |maker| tr!("output-maker", maker = code(&maker)));
    select(tr!("plan-maker"), maker, options)
}

fn prompt_fields(
    plan: Binding<Plan>,
    condition: Binding<Condition>,
    has_none: Binding<bool>,
) -> AnyView {
    let is_generated = plan.read(|plan| plan.generation.is_some());
    let prompt = condition.part(|condition| &mut condition.prompt);
    let baseline = plan.read(baseline_prompt);
    let changes = move || {
        let baseline = baseline.get();
        let prompt = prompt.get().filter(|prompt| !prompt.is_empty())?;
        (!baseline.is_empty() && baseline != prompt)
            .then(|| (help(tr!("plan-diff")), diff(&baseline, &prompt)))
    };
    let overrides = move || model::overrides(condition.part(|condition| &mut condition.generation));
    view! {
        <Show when=move || !has_none.get()>
            {text_area(tr!("aspect", aspect = "prompt"), prompt.or_empty())}
        </Show>
        {changes}
        {move || is_generated.get().then(|| untrack(overrides))}
    }
    .into_any()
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
    view! {
        <p class="text well" dir="auto">{edits.into_iter().map(edit).collect_view()}</p>
    }
    .into_any()
}
