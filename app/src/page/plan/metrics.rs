use std::collections::BTreeMap;

use sealbook_study::run::plan::{Metric, Plan, Scorer};

use super::{KnownCases, guardrail, model, question};
use crate::page::compare::direction_choice;
use crate::page::prelude::*;

pub fn form(plan: Binding<Plan>, cases: StoredValue<KnownCases>) -> impl IntoView {
    let metrics = plan.map(
        |plan| plan.metrics.clone(),
        sealbook_core::view::forms::set_metrics,
    );
    view! {
        {help(tr!("plan-metrics-help"))}
        {metrics.each(move |index, metric| one(metrics, index, metric, cases))}
        <div class="actions">
            {button("", tr!("plan-add-metric"), move || metrics.update(|all| all.push(Metric::default())))}
            {button("", tr!("plan-add-cost"), move || metrics.update(|all| all.push(sealbook_core::view::forms::usual_cost(&plan.peek()))))}
        </div>
    }
}

fn one(
    metrics: Binding<Vec<Metric>>,
    index: usize,
    metric: Binding<Metric>,
    cases: StoredValue<KnownCases>,
) -> impl IntoView {
    let is_primary = metrics.map(
        move |all| all.get(index).is_some_and(|metric| metric.primary),
        move |all, _| {
            all.iter_mut()
                .enumerate()
                .for_each(|(other, metric)| metric.primary = other == index)
        },
    );
    // Stepping through the scorers with the arrow keys must not cost what was typed for one of
    // them.
    let earlier = StoredValue::new(BTreeMap::<Scorer, Metric>::new());
    let scorer = metric.map(
        |metric| metric.scorer,
        move |metric, scorer| {
            earlier.write_value().insert(metric.scorer, metric.clone());
            *metric = sealbook_core::view::forms::with_scorer(
                &metric,
                scorer,
                earlier.read_value().get(&scorer),
            );
        },
    );
    let scorers = Scorer::ALL
        .iter()
        .map(|scorer| (*scorer, tr!("scorer", scorer = code(scorer))));
    view! {
        <fieldset class="item stack">
            <legend>{tr!("plan-metric", number = index + 1)}</legend>
            <div class="fields">
                {text_input(tr!("plan-name"), metric.part(|metric| &mut metric.name))}
                {select(tr!("plan-scorer"), scorer, scorers)}
                {direction_choice(tr!("plan-direction"), metric.map(Metric::known_direction, |metric, direction| metric.direction = direction))}
            </div>
            {move || {
                let scorer = scorer.get();
                untrack(|| (help(tr!("scorer-help", scorer = code(&scorer))), settings(scorer, metric, cases), trial(metric)))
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

fn settings(scorer: Scorer, metric: Binding<Metric>, cases: StoredValue<KnownCases>) -> AnyView {
    let pattern = |label| text_input(label, metric.part(|metric| &mut metric.pattern).or_empty());
    let any_case = move || {
        checkbox(
            tr!("plan-ignore-case"),
            metric.part(|metric| &mut metric.ignore_case),
        )
    };
    let strict = || checkbox(tr!("plan-strict"), metric.part(|metric| &mut metric.strict));
    // These scorers ignore letter case anyway, unless they are strict.
    let is_strict = metric.read(|metric| metric.strict);
    let any_case_if_strict = move || is_strict.get().then(|| untrack(any_case));
    let asked = |by_people| {
        metric
            .part(|metric| &mut metric.question)
            .if_some(move |asked| question::form(asked, cases, by_people))
    };
    match scorer {
        Scorer::ExactMatch => (strict(), any_case_if_strict).into_any(),
        Scorer::Contains => {
            (pattern(tr!("plan-contains")), strict(), any_case_if_strict).into_any()
        }
        Scorer::Regex => {
            let against_label = checkbox(
                tr!("plan-against-label"),
                metric.part(|metric| &mut metric.against_label),
            );
            (
                pattern(tr!("plan-pattern")),
                any_case(),
                against_label,
                strict(),
            )
                .into_any()
        }
        Scorer::Numeric => {
            let within = number_input(tr!("plan-within"), metric.part(|metric| &mut metric.within));
            (view! { <div class="fields">{within}</div> }, strict()).into_any()
        }
        Scorer::Length | Scorer::Tokens | Scorer::OutputTokens | Scorer::Latency => ().into_any(),
        Scorer::Cost => view! { <div class="fields">{unit(metric)}</div> }.into_any(),
        Scorer::Imported => imported(metric).into_any(),
        Scorer::Rating => asked(true).into_any(),
        Scorer::Judge => (
            asked(false),
            metric
                .part(|metric| &mut metric.judge)
                .if_some(model::judge),
        )
            .into_any(),
    }
}

/// A box to try a text scorer on a pasted output. Nothing typed in it is stored.
fn trial(metric: Binding<Metric>) -> Option<AnyView> {
    if !metric.peek().can_be_tried() {
        return None;
    }
    let is_open = RwSignal::new(false);
    let output = RwSignal::new(String::new());
    let label = RwSignal::new(String::new());
    let takes_label = metric.read(Metric::is_tried_with_label);
    let result = move || {
        let output = Some(output.get()).filter(|output| !output.is_empty())?;
        metric
            .get()
            .try_on(&output, &label.get())
            .unwrap_or_else(|problem| Some(problem.message))
    };
    let fields = move || {
        view! {
            {text_area(tr!("try-output"), output.into())}
            {move || takes_label.get().then(|| untrack(|| text_input(tr!("try-label"), label.into())))}
            <p aria-live="polite">{result}</p>
        }
    };
    let is_wanted = Memo::new(move |_| is_open.get());
    let folded = view! {
        <details on:toggle=move |_| is_open.set(true)>
            <summary>{tr!("try-title")}</summary>
            <div class="stack">{move || is_wanted.get().then(|| untrack(fields))}</div>
        </details>
    };
    Some(folded.into_any())
}

fn unit(metric: Binding<Metric>) -> AnyView {
    text_input(
        tr!("plan-unit"),
        metric.part(|metric| &mut metric.unit).or_empty(),
    )
}

fn imported(metric: Binding<Metric>) -> impl IntoView {
    let range = metric.part(|metric| &mut metric.range);
    let ends = |range: Binding<[f64; 2]>| {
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
