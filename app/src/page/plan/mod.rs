//! A plan as a form, and as a summary once it is frozen.

mod conditions;
mod guardrail;
mod metrics;
mod model;
mod procedure;
mod question;

use sealbook_core::Direction;
use sealbook_core::report::plan_facts;
use sealbook_core::run::plan::{Contrasts, OnFailure, Plan, Sample, Texts};

use super::prelude::*;

/// What the form knows of the cases so far.
#[derive(Clone)]
pub struct Cases {
    pub count: usize,
    pub columns: Vec<String>,
}

pub fn plan_form(plan: Bound<Plan>, cases: StoredValue<Cases>, are_conditions_fixed: bool) -> AnyView {
    let about = (
        text_input(tr!("plan-title"), plan.part(|plan| &mut plan.title)),
        explained(
            text_input(tr!("fact-hypothesis"), plan.part(|plan| &mut plan.hypothesis)),
            tr!("plan-hypothesis-help"),
        ),
    );
    view! {
        {card(tr!("plan-question"), about)}
        {card(tr!("fact-conditions"), conditions::form(plan, are_conditions_fixed))}
        {(!are_conditions_fixed).then(|| card(tr!("fact-generation"), model::generation(plan)))}
        {card(tr!("plan-metrics"), metrics::form(plan, cases))}
        {procedure::form(plan)}
        <details class="card"><summary><h2>{tr!("plan-design")}</h2></summary> <div class="stack">{design(plan, cases)}</div></details>
    }
    .into_any()
}

fn design(plan: Bound<Plan>, cases: StoredValue<Cases>) -> impl IntoView {
    let Cases { count, mut columns } = cases.get_value();
    columns.extend(plan.peek().cluster.filter(|name| !columns.contains(name)));
    let clusters = [(None, tr!("plan-cluster-usual"))]
        .into_iter()
        .chain(columns.into_iter().map(|name| (Some(name.clone()), name)));
    let contrasts = Contrasts::ALL.iter().map(|choice| (*choice, tr!("contrasts", contrasts = code(choice))));
    let failures = OnFailure::ALL.iter().map(|rule| (*rule, tr!("on-failure", rule = code(rule))));
    let (sample, private) = (plan.part(|plan| &mut plan.sample), plan.part(|plan| &mut plan.private));
    let draw = |sample: Bound<Sample>| {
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
            {number_input(tr!("plan-alpha"), plan.part(|plan| &mut plan.alpha))}
            {number_input(tr!("plan-resamples"), plan.part(|plan| &mut plan.resamples))}
            {number_input(tr!("plan-seeds"), plan.part(|plan| &mut plan.seeds))}
        </div>
        {help(tr!("plan-statistics-help"))}
        {checkbox(tr!("plan-sample"), sample.is_set(Sample { size: count.max(1) as u32, seed: 1 }))}
        {sample.if_some(draw)}
        <fieldset class="actions">
            <legend>{tr!("plan-private")}</legend>
            {Texts::ALL.iter().map(|texts| checkbox(tr!("texts", texts = code(texts)), private.contains(*texts))).collect_view()}
        </fieldset>
        {checkbox(tr!("plan-made-up"), plan.part(|plan| &mut plan.made_up))}
    }
}

pub fn direction_select(label: String, value: Bound<Direction>) -> AnyView {
    select(
        label,
        value,
        [Direction::Maximize, Direction::Minimize]
            .map(|direction| (direction, tr!("direction", direction = code(&direction)))),
    )
}

pub fn plan_summary(plan: &Plan) -> AnyView {
    let baseline = conditions::baseline_prompt(plan);
    let prompt = |condition: &sealbook_core::run::plan::Condition| {
        let text = match condition.prompt.as_deref() {
            None => help(tr!("plan-prompt-absent")),
            Some("") => help(tr!("plan-no-prompt")),
            Some(prompt) => conditions::diff(if baseline.is_empty() { prompt } else { &baseline }, prompt),
        };
        view! { <h3>{condition.name.clone()}</h3> {text} }
    };
    let prompts = (help(tr!("plan-diff")), plan.conditions.iter().map(prompt).collect_view());
    (card(tr!("tab", tab = "plan"), fact_list(plan_facts(plan))), card(tr!("texts", texts = "prompts"), prompts))
        .into_any()
}
