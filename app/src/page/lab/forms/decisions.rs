//! The short forms: a freeze, a panel, a diagnosis and a context run.

use sealbook_core::lab_view::{LabView, Look};
use sealbook_core::wording::plan::Fact;
use sealbook_import::chat::ContextPolicy;
use sealbook_study::persona::{DiagnosedCause, LabStep};

use super::LabFormContext;
use crate::page::lab::look;
use crate::page::prelude::*;

/// What the decision rests on.
fn grounds(form: LabFormContext, shown: Look) -> AnyView {
    card(shown.title(), look(form.context.source(), shown))
}

pub fn freeze(form: LabFormContext, lab: &LabView) -> AnyView {
    let name = form.draft(String::new());
    let help = if lab.protocol.labeller.is_some() {
        tr!("ui-lab-attest-solo")
    } else {
        tr!("ui-lab-attest-help")
    };
    let fields = view! {
        <div class="fields">{explained(text_input(tr!("ui-lab-attest"), name), help)}</div>
    };
    form.plain(
        (grounds(form, Look::Checklist), super::panel(fields)),
        move || LabStep::Freeze {
            attested_by: name.get(),
        },
    )
}

pub fn panel(form: LabFormContext, lab: LabView) -> AnyView {
    let draft = form.draft((None, String::new()));
    let foci = lab
        .foci
        .into_iter()
        .map(|Fact { name, value }| (name, value));
    let foci = optional(tr!("ui-lab-focus-any"), foci.collect());
    let fields = view! {
        <div class="fields">
            {select(tr!("ui-lab-focus"), draft.part(|(focus, _)| focus), foci)}
        </div>
        {text_area(tr!("ui-lab-diagnosis"), draft.part(|(_, diagnosis)| diagnosis))}
    };
    let step = move || {
        let (focus, diagnosis) = draft.get();
        LabStep::Panel { focus, diagnosis }
    };
    form.checked((grounds(form, Look::Errors), super::panel(fields)), step)
}

pub fn diagnosis(form: LabFormContext) -> AnyView {
    let draft = form.draft((DiagnosedCause::PoorRules, String::new()));
    let fields = view! {
        <div class="fields">
            {select(
                tr!("ui-lab-finding"),
                draft.part(|(finding, _)| finding),
                labelled(DiagnosedCause::ALL, DiagnosedCause::name),
            )}
        </div>
        {text_area(tr!("ui-lab-reasoning"), draft.part(|(_, reasoning)| reasoning))}
    };
    let step = move || {
        let (finding, reasoning) = draft.get();
        LabStep::Diagnose { finding, reasoning }
    };
    form.checked((grounds(form, Look::Errors), super::panel(fields)), step)
}

pub fn context(form: LabFormContext) -> AnyView {
    let budget = form.draft(2 * ContextPolicy::default().max_tokens);
    let fields =
        view! { <div class="fields">{number_input(tr!("ui-lab-max-tokens"), budget)}</div> };
    form.plain(super::panel(fields), move || LabStep::Context {
        max_tokens: budget.get(),
        kept: Default::default(),
    })
}
