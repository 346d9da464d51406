//! The metrics of a plan, each with the settings of its scorer.

use std::collections::BTreeMap;

use sealbook_core::view::forms;
use sealbook_study::run::plan::{Metric, Plan, Scorer};

use super::{KnownCases, guardrail, model, question};
use crate::page::parts::choices::{direction_choice, range_inputs};
use crate::page::prelude::*;

pub fn form(plan: Binding<Plan>, cases: StoredValue<KnownCases>) -> impl IntoView {
    let metrics = plan.map(|plan| plan.metrics.clone(), forms::set_metrics);
    view! {
        {help(tr!("plan-metrics-help"))}
        {metrics.each(move |index, metric| metric_fields(metrics, index, metric, cases))}
        <div class="actions">
            {button("", tr!("plan-add-metric"), move || metrics.push(Metric::default()))}
            {button("", tr!("plan-add-cost"), move || {
                metrics.push(forms::usual_cost(&plan.peek()))
            })}
        </div>
    }
}

fn metric_fields(
    metrics: Binding<Vec<Metric>>,
    index: usize,
    metric: Binding<Metric>,
    cases: StoredValue<KnownCases>,
) -> impl IntoView {
    let is_primary = metrics.map(
        move |all| all.get(index).is_some_and(|metric| metric.primary),
        move |all, _| {
            for (other, metric) in all.iter_mut().enumerate() {
                metric.primary = other == index;
            }
        },
    );
    let scorer = scorer_of(metric);
    let scorers = labelled(Scorer::ALL, |scorer| tr!("scorer", scorer = code(&scorer)));
    let scorer_fields = move || {
        let scorer = scorer.get();
        let about = help(tr!("scorer-help", scorer = code(&scorer)));
        untrack(|| (about, settings(scorer, metric, cases), trial(metric)))
    };
    let direction = metric.map(Metric::known_direction, |metric, direction| {
        metric.direction = direction
    });
    let guardrail = metric.part(|metric| &mut metric.guardrail);
    let case_count = cases.get_value().count;

    view! {
        <fieldset class="item stack">
            <legend>{tr!("plan-metric", number = index + 1)}</legend>
            <div class="fields">
                {text_input(tr!("plan-name"), metric.part(|metric| &mut metric.name))}
                {select(tr!("plan-scorer"), scorer, scorers)}
                {direction_choice(tr!("plan-direction"), direction)}
            </div>
            {scorer_fields}
            <div class="actions">
                {radio(tr!("fact-primary"), is_primary)}
                {checkbox(tr!("fact-guardrail"), guardrail.is_set(Default::default()))}
                {button("quiet last", tr!("remove"), move || metrics.remove(index))}
            </div>
            {guardrail.if_some(move |guardrail| guardrail::form(guardrail, metric, case_count))}
        </fieldset>
    }
}

/// Stepping through the scorers with the arrow keys must not cost what was typed for one of them.
fn scorer_of(metric: Binding<Metric>) -> Binding<Scorer> {
    let earlier = StoredValue::new(BTreeMap::<Scorer, Metric>::new());
    let change = move |metric: &mut Metric, scorer| {
        earlier.write_value().insert(metric.scorer, metric.clone());
        *metric = forms::with_scorer(metric, scorer, earlier.read_value().get(&scorer));
    };
    metric.map(|metric| metric.scorer, change)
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
    let was_opened = RwSignal::new(false);
    let is_wanted = Memo::new(move |_| was_opened.get());
    let fields = move || is_wanted.get().then(|| untrack(|| trial_fields(metric)));
    let folded = view! {
        <details on:toggle=move |_| was_opened.set(true)>
            <summary>{tr!("try-title")}</summary>
            <div class="stack">{fields}</div>
        </details>
    };
    Some(folded.into_any())
}

fn trial_fields(metric: Binding<Metric>) -> impl IntoView {
    let output = RwSignal::new(String::new());
    let label = RwSignal::new(String::new());
    let takes_label = metric.read(Metric::is_tried_with_label);
    let label_input = move || text_input(tr!("try-label"), label.into());

    let tried = load(move || TryScorer {
        metric: metric.get(),
        output: output.get(),
        label: label.get(),
    });
    let result = move || tried.get()?.unwrap_or_else(|problem| Some(problem.message));
    view! {
        {text_area(tr!("try-output"), output.into())}
        {move || takes_label.get().then(|| untrack(label_input))}
        <p aria-live="polite">{result}</p>
    }
}

fn unit(metric: Binding<Metric>) -> AnyView {
    text_input(
        tr!("plan-unit"),
        metric.part(|metric| &mut metric.unit).or_empty(),
    )
}

fn imported(metric: Binding<Metric>) -> impl IntoView {
    let range = metric.part(|metric| &mut metric.range);

    view! {
        <div class="fields">{unit(metric)} {range.if_some(range_inputs)}</div>
        {checkbox(tr!("plan-range"), range.is_set([0.0, 1.0]))}
    }
}
