use std::collections::BTreeMap;

use sealbook_core::run::plan::{Metric, Plan, Scorer};

use super::{Cases, direction_select, guardrail, model, question};
use crate::page::prelude::*;

pub fn form(plan: Bound<Plan>, cases: StoredValue<Cases>) -> impl IntoView {
    let metrics = plan.map(|plan| plan.metrics.clone(), Plan::set_metrics);
    view! {
        {help(tr!("plan-metrics-help"))}
        {metrics.each(move |index, metric| one(metrics, index, metric, cases))}
        <div class="actions">
            {button("", tr!("plan-add-metric"), move || metrics.update(|all| all.push(Metric::default())))}
            {button("", tr!("plan-add-cost"), move || metrics.update(|all| all.push(plan.peek().usual_cost())))}
        </div>
    }
}

fn one(metrics: Bound<Vec<Metric>>, index: usize, metric: Bound<Metric>, cases: StoredValue<Cases>) -> impl IntoView {
    let is_primary = metrics.map(
        move |all| all.get(index).is_some_and(|metric| metric.primary),
        move |all, _| all.iter_mut().enumerate().for_each(|(other, metric)| metric.primary = other == index),
    );
    // Stepping through the scorers with the arrow keys must not cost what was typed for one of them.
    let earlier = StoredValue::new(BTreeMap::<Scorer, Metric>::new());
    let scorer = metric.map(
        |metric| metric.scorer,
        move |metric, scorer| {
            earlier.write_value().insert(metric.scorer, metric.clone());
            *metric = metric.with_scorer(scorer, earlier.read_value().get(&scorer));
        },
    );
    let scorers = Scorer::ALL.iter().map(|scorer| (*scorer, tr!("scorer", scorer = code(scorer))));
    view! {
        <fieldset class="item stack">
            <legend>{tr!("plan-metric", number = index + 1)}</legend>
            <div class="fields">
                {text_input(tr!("plan-name"), metric.part(|metric| &mut metric.name))}
                {select(tr!("plan-scorer"), scorer, scorers)}
                {direction_select(tr!("plan-direction"), metric.map(Metric::direction, |metric, direction| metric.direction = Some(direction)))}
            </div>
            {move || {
                let scorer = scorer.get();
                untrack(|| (help(tr!("scorer-help", scorer = code(&scorer))), settings(scorer, metric, cases)))
            }}
            <div class="actions">
                {radio(tr!("fact-primary"), is_primary)}
                {checkbox(tr!("fact-guardrail"), metric.part(|metric| &mut metric.guardrail).is_set(Default::default()))}
                {button("quiet last", tr!("remove"), move || metrics.update(|all| _ = all.remove(index)))}
            </div>
            {metric.part(|metric| &mut metric.guardrail).if_some(move |rail| guardrail::form(rail, metric, cases.get_value().count))}
        </fieldset>
    }
}

fn settings(scorer: Scorer, metric: Bound<Metric>, cases: StoredValue<Cases>) -> AnyView {
    let pattern = |label| text_input(label, metric.part(|metric| &mut metric.pattern).or_empty());
    let any_case = || checkbox(tr!("plan-ignore-case"), metric.part(|metric| &mut metric.ignore_case));
    let asked = |by_people| {
        metric.part(|metric| &mut metric.question).if_some(move |asked| question::form(asked, cases, by_people))
    };
    match scorer {
        Scorer::ExactMatch => any_case(),
        Scorer::Contains => (pattern(tr!("plan-contains")), any_case()).into_any(),
        Scorer::Regex => (pattern(tr!("plan-pattern")), any_case(), checkbox(tr!("plan-against-label"), metric.part(|m| &mut m.against_label))).into_any(),
        Scorer::Numeric => view! { <div class="fields">{number_input(tr!("plan-within"), metric.part(|metric| &mut metric.within))}</div> }.into_any(),
        Scorer::Length | Scorer::Tokens | Scorer::OutputTokens | Scorer::Latency => ().into_any(),
        Scorer::Cost => view! { <div class="fields">{unit(metric)}</div> }.into_any(),
        Scorer::Imported => imported(metric).into_any(),
        Scorer::Rating => asked(true).into_any(),
        Scorer::Judge => (asked(false), metric.part(|metric| &mut metric.judge).if_some(model::judge)).into_any(),
    }
}

fn unit(metric: Bound<Metric>) -> AnyView {
    text_input(tr!("plan-unit"), metric.part(|metric| &mut metric.unit).or_empty())
}

fn imported(metric: Bound<Metric>) -> impl IntoView {
    let range = metric.part(|metric| &mut metric.range);
    let ends = |range: Bound<[f64; 2]>| {
        (
            number_input(tr!("plan-lowest"), range.part(|ends| &mut ends[0])),
            number_input(tr!("plan-highest"), range.part(|ends| &mut ends[1])),
        )
    };
    view! {
        <div class="fields">
            {unit(metric)}
            {range.if_some(ends)}
        </div>
        {checkbox(tr!("plan-range"), range.is_set([0.0, 1.0]))}
    }
}
