//! Naming raters. Every form reads names by one rule, and shows how it has read them.

use sealbook_core::wording::plan::Fact;
use sealbook_study::run::rating::rater_names;

use crate::page::prelude::*;

pub fn names_input(label: String, typed: Binding<String>) -> AnyView {
    let names = typed.read(|typed| rater_names(typed));
    view! {
        {explained(text_area(label, typed), tr!("raters-rule"))}
        <div class="actions rater-names" aria-live="polite">{move || names_read(names.get())}</div>
    }
    .into_any()
}

fn names_read(names: Vec<String>) -> Option<impl IntoView> {
    if names.is_empty() {
        return None;
    }
    let count = help(tr!("raters-read", count = names.len()));
    let pills = names.into_iter().map(|name| pill(None, name));
    Some((count, pills.collect_view()))
}

/// For a confirmation: each name on a line of its own.
pub fn name_facts(names: &[String]) -> Vec<Fact> {
    let fact = |(index, name): (usize, &String)| Fact {
        name: tr!("raters-numbered", number = index + 1),
        value: name.clone(),
    };
    names.iter().enumerate().map(fact).collect()
}

/// For a confirmation: what could unblind the raters.
pub fn warning_facts(warnings: &[String]) -> Vec<Fact> {
    warnings
        .iter()
        .map(|warning| Fact {
            name: tr!("unblinding-title"),
            value: warning.clone(),
        })
        .collect()
}

/// What could unblind the raters.
pub fn warning_box(warnings: &[String]) -> Option<AnyView> {
    let lines = list("plain", warnings.to_vec())?;
    Some(
        view! {
            <div class="problem">
                <strong>{tr!("unblinding-title")}</strong>
                {lines}
            </div>
        }
        .into_any(),
    )
}
