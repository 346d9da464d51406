//! A metric's guardrail, and how often noise alone would trip it.

use sealbook_core::templates::false_alarm_chance;
use sealbook_core::wording::number::percent;
use sealbook_stats::power::Noise;
use sealbook_study::run::plan::{Guardrail, Metric};

use crate::page::prelude::*;

pub fn form(guardrail: Binding<Guardrail>, metric: Binding<Metric>, cases: usize) -> impl IntoView {
    let kinds = vec![
        (false, tr!("guardrail-absolute")),
        (true, tr!("guardrail-relative")),
    ];
    let is_rate = metric.read(|metric| metric.range() == Some([0.0, 1.0]));
    let false_alarms = move || {
        let is_rate = is_rate.get();
        untrack(|| false_alarms(guardrail, is_rate, cases))
    };
    view! {
        <div class="well stack">
            <div class="fields">
                {number_input(
                    tr!("guardrail-tolerance"),
                    guardrail.part(|guardrail| &mut guardrail.tolerance),
                )}
                {select(
                    tr!("guardrail-kind"),
                    guardrail.part(|guardrail| &mut guardrail.relative),
                    kinds,
                )}
            </div>
            {help(tr!("guardrail-help"))}
            {checkbox(
                tr!("guardrail-strict"),
                guardrail.part(|guardrail| &mut guardrail.non_inferiority),
            )}
            {false_alarms}
        </div>
    }
}

/// How often noise alone would reject. The assumptions are for this figure only, and are no part of
/// the plan.
fn false_alarms(guardrail: Binding<Guardrail>, is_rate: bool, cases: usize) -> impl IntoView {
    let cases = RwSignal::new(if cases == 0 { 100 } else { cases as u32 });
    let assumed = RwSignal::new(is_rate.then_some(0.1));
    let by_discordance = move || is_rate && !guardrail.get().relative;
    let chance = move || {
        let noise = assumed.get().map(if by_discordance() {
            Noise::Discordance
        } else {
            Noise::Spread
        });
        let chance = noise.and_then(|noise| {
            false_alarm_chance(cases.get() as usize, guardrail.get().tolerance, noise)
        });
        chance.map_or_else(
            || tr!("false-alarm-unknown"),
            |chance| tr!("false-alarm", chance = percent(chance)),
        )
    };
    let assumption = move || {
        let label = if by_discordance() {
            tr!("false-alarm-discordance")
        } else {
            tr!("false-alarm-spread")
        };
        untrack(|| number_input(label, Binding::from(assumed)))
    };
    view! {
        <div class="fields">
            {number_input(tr!("false-alarm-cases"), Binding::from(cases))}
            {assumption}
        </div>
        <p>{chance}</p>
    }
}
