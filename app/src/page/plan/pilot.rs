//! A plan's pilot.

use sealbook_study::run::pilot::{Exclude, Pilot, Side};
use sealbook_study::run::plan::Plan;

use super::KnownCases;
use crate::page::prelude::*;

pub fn form(plan: Binding<Plan>, cases: StoredValue<KnownCases>) -> impl IntoView {
    let pilot = plan.part(|plan| &mut plan.pilot);
    let metrics = plan.read(|plan| named(plan.metrics.iter().map(|metric| metric.name.clone())));
    (
        checkbox(tr!("pilot-plan"), pilot.is_set(Pilot::default())),
        pilot.if_some(move |pilot| settings(pilot, metrics, cases)),
    )
}

fn settings(
    pilot: Binding<Pilot>,
    metrics: Memo<Vec<(String, String)>>,
    cases: StoredValue<KnownCases>,
) -> impl IntoView {
    let metric = pilot.part(|pilot| &mut pilot.metric);
    let exclude = pilot.part(|pilot| &mut pilot.exclude);
    let choices = move || [vec![(String::new(), tr!("fact-primary"))], metrics.get()].concat();
    let sides = labelled(Side::ALL, |side| tr!("pilot-side", side = code(&side)));
    view! {
        <div class="well stack">
            {help(tr!("pilot-plan-help"))}
            <div class="fields">
                {number_input(tr!("pilot-size"), pilot.part(|pilot| &mut pilot.size))}
                {number_input(tr!("pilot-target"), pilot.part(|pilot| &mut pilot.target))}
                {number_input(tr!("pilot-minimum"), pilot.part(|pilot| &mut pilot.minimum))}
            </div>
            <div class="fields">
                {move || select(tr!("pilot-event-metric"), metric, choices())}
                {select(tr!("pilot-event-side"), pilot.part(|pilot| &mut pilot.event), sides)}
                {number_input(tr!("pilot-event-value"), pilot.part(|pilot| &mut pilot.value))}
            </div>
            {checkbox(tr!("pilot-exclude"), exclude.is_set(Exclude::default()))}
            {exclude.if_some(move |exclude| exclusion(exclude, cases))}
        </div>
    }
}

fn exclusion(exclude: Binding<Exclude>, cases: StoredValue<KnownCases>) -> impl IntoView {
    let columns = cases.get_value().columns_and([exclude.peek().column]);
    view! {
        <div class="fields">
            {select(
                tr!("pilot-exclude-column"),
                exclude.part(|exclude| &mut exclude.column),
                named(columns),
            )}
            {number_input(tr!("pilot-exclude-values"), exclude.part(|exclude| &mut exclude.values))}
        </div>
    }
}
