//! The metrics of a plan, each with the settings of its scorer.

use std::collections::BTreeMap;

use sealbook_core::view::forms;
use sealbook_study::run::plan::{Metric, Plan, Scorer};
use sealbook_study::run::scorers::{MetricSetting, OutputPart};

use super::{KnownCases, guardrail, model, program, question};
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

/// An input for each setting that the scorer takes.
fn settings(scorer: Scorer, metric: Binding<Metric>, cases: StoredValue<KnownCases>) -> AnyView {
    let mut taken = MetricSetting::ALL.to_vec();
    taken.retain(|&setting| scorer.takes(setting));
    // What is typed comes before what is ticked.
    taken.sort_by_key(|setting| !matches!(setting, MetricSetting::Pattern | MetricSetting::Within));

    let mut inputs = Vec::new();
    if scorer == Scorer::Cost {
        inputs.push(field_row(unit(metric)));
    }
    if scorer == Scorer::Code {
        inputs.push(program::scorer(metric));
    }
    for setting in taken {
        inputs.push(setting_input(setting, scorer, metric, cases));
    }
    inputs.into_any()
}

fn setting_input(
    setting: MetricSetting,
    scorer: Scorer,
    metric: Binding<Metric>,
    cases: StoredValue<KnownCases>,
) -> AnyView {
    match setting {
        MetricSetting::Strict => {
            checkbox(tr!("plan-strict"), metric.part(|metric| &mut metric.strict))
        }
        MetricSetting::Pattern => pattern(scorer, metric),
        MetricSetting::IgnoreCase => ignore_case(scorer, metric),
        MetricSetting::AgainstLabel => {
            let against_label = metric.part(|metric| &mut metric.against_label);
            checkbox(tr!("plan-against-label"), against_label)
        }
        MetricSetting::Within => {
            let within = metric.part(|metric| &mut metric.within);
            field_row(number_input(tr!("plan-within"), within))
        }
        MetricSetting::Part => scored_part(metric),
        // It stands beside the part, which it replaces.
        MetricSetting::Field => ().into_any(),
        MetricSetting::Tool => {
            let tool = metric.part(|metric| &mut metric.tool);
            text_input(tr!("plan-tool"), tool.or_empty())
        }
        MetricSetting::Arguments => {
            let arguments = metric.part(|metric| &mut metric.arguments);
            text_input(tr!("plan-tool-arguments"), arguments.or_empty())
        }
        MetricSetting::OnlyThese => {
            let only_these = metric.part(|metric| &mut metric.only_these);
            checkbox(tr!("plan-only-these"), only_these)
        }
        MetricSetting::Range => imported(metric).into_any(),
        MetricSetting::Question => {
            let by_people = !scorer.takes(MetricSetting::Judge);
            let asked = metric.part(|metric| &mut metric.question);
            let form = move |asked| question::form(asked, cases, by_people);
            asked.if_some(form).into_any()
        }
        MetricSetting::Judge => {
            let judge = metric.part(|metric| &mut metric.judge);
            judge.if_some(model::judge).into_any()
        }
    }
}

/// Most outputs are plain text, so this is folded away until it is used.
fn scored_part(metric: Binding<Metric>) -> AnyView {
    let part = metric.map(
        |metric| metric.part,
        |metric, part| {
            metric.part = part;
            metric.field = None;
        },
    );
    let field = metric.map(
        |metric| metric.field.clone(),
        |metric, field| {
            metric.field = field;
            metric.part = OutputPart::default();
        },
    );
    let is_used = part.peek() != OutputPart::default() || field.peek().is_some();
    let parts = labelled(OutputPart::ALL, |part| {
        tr!("output-part", part = code(&part))
    });
    let field = text_input(tr!("plan-scored-field"), field.or_empty());
    view! {
        <details open=is_used>
            <summary>{tr!("plan-scored-title")}</summary>
            <div class="fields">
                {select(tr!("plan-scored-part"), part, parts)}
                {explained(field, tr!("plan-scored-field-help"))}
            </div>
        </details>
    }
    .into_any()
}

fn pattern(scorer: Scorer, metric: Binding<Metric>) -> AnyView {
    let label = if scorer == Scorer::Contains {
        tr!("plan-contains")
    } else {
        tr!("plan-pattern")
    };
    text_input(label, metric.part(|metric| &mut metric.pattern).or_empty())
}

/// All scorers but a regular expression ignore letter case anyway, unless they are strict.
fn ignore_case(scorer: Scorer, metric: Binding<Metric>) -> AnyView {
    let matters = metric.read(move |metric| metric.strict || scorer == Scorer::Regex);
    let ignores_case = metric.part(|metric| &mut metric.ignore_case);
    let input = move || checkbox(tr!("plan-ignore-case"), ignores_case);
    (move || matters.get().then(|| untrack(input))).into_any()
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
