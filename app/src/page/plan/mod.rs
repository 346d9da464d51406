//! A plan as a form, and as a summary once it is frozen.

mod conditions;
mod guardrail;
mod metrics;
mod model;
mod pilot;
mod procedure;
mod question;

pub use conditions::{diff, edits};
pub use model::{caller, caller_details};
use sealbook_core::Direction;
use sealbook_study::run::analysis::IntervalKind;
use sealbook_study::run::instrument::Instrument;
use sealbook_study::run::plan::{CaseSample, Contrasts, OnFailure, Plan, TextKind};
use sealbook_study::wording::plan::plan_facts;

use super::prelude::*;

/// What the form knows of the cases so far.
#[derive(Clone)]
pub struct KnownCases {
    pub count: usize,
    pub columns: Vec<String>,
}

pub fn plan_form(
    plan: Binding<Plan>,
    cases: StoredValue<KnownCases>,
    are_conditions_fixed: bool,
) -> AnyView {
    let is_comparison = plan.peek().instrument.is_none() && !are_conditions_fixed;
    let about = (
        text_input(tr!("plan-title"), plan.part(|plan| &mut plan.title)),
        explained(
            text_input(
                tr!("fact-hypothesis"),
                plan.part(|plan| &mut plan.hypothesis),
            ),
            tr!("plan-hypothesis-help"),
        ),
    );
    view! {
        {card(tr!("plan-question"), about)}
        {card(tr!("fact-conditions"), conditions::form(plan, are_conditions_fixed))}
        {(!are_conditions_fixed).then(|| card(tr!("fact-generation"), model::generation(plan)))}
        {card(tr!("plan-metrics"), metrics::form(plan, cases))}
        {procedure::form(plan)}
        {plan.part(|plan| &mut plan.instrument).if_some(move |own| instrument(own, cases))}
        {is_comparison.then(|| on_demand(tr!("power-title"), false, move || super::sizing::of_plan(plan, cases.get_value().count)))}
        {folded(tr!("plan-design"), (design(plan, cases), is_comparison.then(|| (slices(plan, cases), pilot::form(plan, cases)))).into_any())}
    }
    .into_any()
}

impl KnownCases {
    /// With those that the plan names already, which the cases may not have yet.
    fn columns_and(mut self, chosen: impl IntoIterator<Item = String>) -> Vec<String> {
        for name in chosen {
            self.columns
                .extend((!self.columns.contains(&name)).then_some(name))
        }
        self.columns
    }
}

fn instrument(instrument: Binding<Instrument>, cases: StoredValue<KnownCases>) -> AnyView {
    let columns = cases
        .get_value()
        .columns_and(instrument.peek().sets)
        .into_iter()
        .map(|name| (Some(name.clone()), name));
    let sets = select(
        tr!("instrument-set-column"),
        instrument.part(|own| &mut own.sets),
        [(None, tr!("instrument-one-set"))]
            .into_iter()
            .chain(columns),
    );
    card(
        tr!("instrument-title"),
        super::instruments::rules(instrument, Some(sets)),
    )
}

fn slices(plan: Binding<Plan>, cases: StoredValue<KnownCases>) -> impl IntoView {
    let slices = plan.part(|plan| &mut plan.slices);
    let columns = cases.get_value().columns_and(slices.peek());
    (!columns.is_empty()).then(|| {
        let ticks = columns
            .into_iter()
            .map(|name| checkbox(name.clone(), slices.contains(name)))
            .collect_view();
        view! { <fieldset class="actions"><legend>{tr!("fact-slices")}</legend> {ticks}</fieldset> }
    })
}

fn design(plan: Binding<Plan>, cases: StoredValue<KnownCases>) -> impl IntoView {
    let count = cases.get_value().count;
    let columns = cases.get_value().columns_and(plan.peek().cluster);
    let clusters = [(None, tr!("plan-cluster-usual"))]
        .into_iter()
        .chain(columns.into_iter().map(|name| (Some(name.clone()), name)));
    let contrasts = Contrasts::ALL
        .iter()
        .map(|choice| (*choice, tr!("contrasts", contrasts = code(choice))));
    let intervals = IntervalKind::ALL
        .iter()
        .map(|kind| (*kind, tr!("plan-interval-kind", kind = code(kind))));
    let failures = OnFailure::ALL
        .iter()
        .map(|rule| (*rule, tr!("on-failure", rule = code(rule))));
    let sample = plan.part(|plan| &mut plan.sample);
    let private = plan.part(|plan| &mut plan.private);
    let draw = |sample: Binding<CaseSample>| {
        view! { <div class="fields">{number_input(tr!("plan-sample-size"), sample.part(|s| &mut s.size))} {number_input(tr!("plan-sample-seed"), sample.part(|s| &mut s.seed))}</div> }
    };
    view! {
        <div class="fields">
            {explained(number_input(tr!("fact-minimum"), plan.part(|plan| &mut plan.minimum_effect)), tr!("plan-minimum-help"))}
            {explained(select(tr!("fact-cluster"), plan.part(|plan| &mut plan.cluster), clusters), tr!("plan-cluster-help"))}
            {explained(number_input(tr!("fact-replicates"), plan.part(|plan| &mut plan.replicates)), tr!("plan-replicates-help"))}
        </div>
        <div class="fields">
            {select(tr!("fact-contrasts"), plan.part(|plan| &mut plan.contrasts), contrasts)}
            {select(tr!("fact-failure"), plan.part(|plan| &mut plan.on_failure), failures)}
        </div>
        <div class="fields">
            {select(tr!("plan-interval"), plan.part(|plan| &mut plan.interval), intervals)}
            {number_input(tr!("plan-alpha"), plan.part(|plan| &mut plan.alpha))}
            {number_input(tr!("plan-resamples"), plan.part(|plan| &mut plan.resamples))}
            {number_input(tr!("plan-seeds"), plan.part(|plan| &mut plan.seeds))}
        </div>
        {help(tr!("plan-statistics-help"))}
        {checkbox(tr!("plan-sample"), sample.is_set(CaseSample { size: count.max(1) as u32, seed: 1 }))}
        {sample.if_some(draw)}
        <fieldset class="actions">
            <legend>{tr!("plan-private")}</legend>
            {TextKind::ALL.iter().map(|texts| checkbox(tr!("texts", texts = code(texts)), private.contains(*texts))).collect_view()}
        </fieldset>
        {checkbox(tr!("plan-made-up"), plan.part(|plan| &mut plan.made_up))}
    }
}

pub fn direction_select(label: String, value: Binding<Direction>) -> AnyView {
    select(
        label,
        value,
        [Direction::Maximize, Direction::Minimize]
            .map(|direction| (direction, tr!("direction", direction = code(&direction)))),
    )
}

pub fn plan_summary(plan: &Plan) -> AnyView {
    let baseline = conditions::baseline_prompt(plan);
    let prompt = |condition: &sealbook_study::run::plan::Condition| {
        let text = match condition.prompt.as_deref() {
            None => help(tr!("plan-prompt-absent")),
            Some("") => help(tr!("plan-no-prompt")),
            Some(prompt) => conditions::diff(
                if baseline.is_empty() {
                    prompt
                } else {
                    &baseline
                },
                prompt,
            ),
        };
        view! { <h3>{condition.name.clone()}</h3> {text} }
    };
    let prompts = (
        help(tr!("plan-diff")),
        plan.conditions.iter().map(prompt).collect_view(),
    );
    (
        card(tr!("tab", tab = "plan"), fact_list(plan_facts(plan))),
        card(tr!("texts", texts = "prompts"), prompts),
    )
        .into_any()
}
