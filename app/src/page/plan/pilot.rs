use sealbook_study::run::pilot::{Exclude, Pilot, Side};
use sealbook_study::run::plan::Plan;

use super::KnownCases;
use crate::page::prelude::*;

pub fn form(plan: Binding<Plan>, cases: StoredValue<KnownCases>) -> impl IntoView {
    let pilot = plan.part(|plan| &mut plan.pilot);
    let metrics = plan.read(|plan| {
        plan.metrics
            .iter()
            .map(|metric| metric.name.clone())
            .collect::<Vec<_>>()
    });
    let exclusion = move |exclude: Binding<Exclude>| {
        let columns = cases.get_value().columns_and([exclude.peek().column]);
        view! {
            <div class="fields">
                {select(tr!("pilot-exclude-column"), exclude.part(|own| &mut own.column), named(columns))}
                {number_input(tr!("pilot-exclude-values"), exclude.part(|own| &mut own.values))}
            </div>
        }
    };
    let settings = move |pilot: Binding<Pilot>| {
        let metric = pilot.part(|own| &mut own.metric);
        let exclude = pilot.part(|own| &mut own.exclude);
        let choices = move || {
            [(String::new(), tr!("fact-primary"))]
                .into_iter()
                .chain(named(metrics.get()))
        };
        let sides = Side::ALL
            .iter()
            .map(|side| (*side, tr!("pilot-side", side = code(side))));
        view! {
            <div class="well stack">
                {help(tr!("pilot-plan-help"))}
                <div class="fields">
                    {number_input(tr!("pilot-size"), pilot.part(|own| &mut own.size))}
                    {number_input(tr!("pilot-target"), pilot.part(|own| &mut own.target))}
                    {number_input(tr!("pilot-minimum"), pilot.part(|own| &mut own.minimum))}
                </div>
                <div class="fields">
                    {move || select(tr!("pilot-event-metric"), metric, choices())}
                    {select(tr!("pilot-event-side"), pilot.part(|own| &mut own.event), sides)}
                    {number_input(tr!("pilot-event-value"), pilot.part(|own| &mut own.value))}
                </div>
                {checkbox(tr!("pilot-exclude"), exclude.is_set(Exclude::default()))}
                {exclude.if_some(exclusion)}
            </div>
        }
    };
    (
        checkbox(tr!("pilot-plan"), pilot.is_set(Pilot::default())),
        pilot.if_some(settings),
    )
}
