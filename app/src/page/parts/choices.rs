//! Inputs that a plan and a quick compare both have.

use sealbook_core::Direction;
use sealbook_study::run::analysis::{IntervalKind, RaterRole};
use sealbook_study::run::model::Consensus;

use crate::page::prelude::*;

pub fn direction_select(label: String, value: Binding<Direction>) -> AnyView {
    select(label, value, directions())
}

/// For a direction that may not be known yet.
pub fn direction_choice(label: String, value: Binding<Option<Direction>>) -> AnyView {
    open_choice(label, value, directions())
}

fn directions() -> Vec<(Direction, String)> {
    labelled(&[Direction::Maximize, Direction::Minimize], |direction| {
        tr!("direction", direction = code(&direction))
    })
}

pub fn interval_select(label: String, value: Binding<IntervalKind>) -> AnyView {
    let kinds = labelled(IntervalKind::ALL, |kind| {
        tr!("plan-interval-kind", kind = code(&kind))
    });
    select(label, value, kinds)
}

pub fn rater_role_select(value: Binding<RaterRole>) -> AnyView {
    let roles = labelled(RaterRole::ALL, |role| {
        tr!("plan-raters-role", role = code(&role))
    });
    select(tr!("plan-raters"), value, roles)
}

pub fn consensus_select(label: String, value: Binding<Consensus>) -> AnyView {
    let rules = labelled(Consensus::ALL, |rule| tr!("consensus", rule = code(&rule)));
    select(label, value, rules)
}

/// The lowest and the highest score of a metric.
pub fn range_inputs(range: Binding<[f64; 2]>) -> AnyView {
    view! {
        {number_input(tr!("plan-lowest"), range.part(|[lowest, _]| lowest))}
        {number_input(tr!("plan-highest"), range.part(|[_, highest]| highest))}
    }
    .into_any()
}

/// It says "Choose…" for as long as nothing is known, so that no guess looks like a choice.
pub fn open_choice<T: Bindable>(
    label: String,
    value: Binding<Option<T>>,
    options: Vec<(T, String)>,
) -> AnyView {
    let is_unchosen = value.read(Option::is_none);
    let input = move || {
        let mut options = optional(tr!("import-choose"), options.clone());
        if !is_unchosen.get() {
            options.remove(0);
        }
        select(label.clone(), value, options)
    };
    input.into_any()
}
