//! Naming raters. Every form reads names by one rule, and shows how it has read them.

use sealbook_study::run::rating::rater_names;
use sealbook_study::wording::plan::Fact;

use crate::page::prelude::*;

pub fn names_input(label: String, typed: Binding<String>) -> AnyView {
    let names = typed.read(|typed| rater_names(typed));
    let read = move || {
        let names = names.get();
        let count = help(tr!("raters-read", count = names.len()));
        (!names.is_empty()).then(|| {
            (
                count,
                names
                    .into_iter()
                    .map(|name| pill(None, name))
                    .collect_view(),
            )
        })
    };
    view! {
        {explained(text_area(label, typed), tr!("raters-rule"))}
        <div class="actions rater-names" aria-live="polite">{read}</div>
    }
    .into_any()
}

/// For a confirmation: each name on a line of its own.
pub fn name_facts(names: &[String]) -> Vec<Fact> {
    let fact = |(index, name): (usize, &String)| Fact {
        name: tr!("raters-numbered", number = index + 1),
        value: name.clone(),
    };
    names.iter().enumerate().map(fact).collect()
}
