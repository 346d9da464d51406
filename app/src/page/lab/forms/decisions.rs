//! The short forms: a freeze, a panel, a diagnosis and a context run.

use sealbook_core::lab_view::{LabView, Look};
use sealbook_import::chat::ContextPolicy;
use sealbook_study::persona::{DiagnosedCause, LabStep};
use sealbook_study::wording::plan::Fact;

use super::LabFormContext;
use crate::page::lab::look;
use crate::page::prelude::*;

/// What the decision rests on.
fn grounds(sheet: LabFormContext, shown: Look) -> AnyView {
    card(shown.title(), look(sheet.bench.whose(), shown))
}

pub fn freeze(sheet: LabFormContext, lab: &LabView) -> AnyView {
    let name = sheet.draft(String::new());
    let help = if lab.protocol.labeller.is_some() {
        tr!("ui-lab-attest-solo")
    } else {
        tr!("ui-lab-attest-help")
    };
    let fields = view! { <div class="fields">{explained(text_input(tr!("ui-lab-attest"), name), help)}</div> };
    sheet.plain(
        (grounds(sheet, Look::Checklist), super::panel(fields)),
        move || LabStep::Freeze {
            attested_by: name.get(),
        },
    )
}

pub fn panel(sheet: LabFormContext, lab: LabView) -> AnyView {
    let draft = sheet.draft((None, String::new()));
    let foci = lab
        .foci
        .into_iter()
        .map(|Fact { name, value }| (Some(name), value));
    let fields = view! {
        <div class="fields">{select(tr!("ui-lab-focus"), draft.part(|own| &mut own.0), [(None, tr!("ui-lab-focus-any"))].into_iter().chain(foci))}</div>
        {text_area(tr!("ui-lab-diagnosis"), draft.part(|own| &mut own.1))}
    };
    let step = move || {
        let (focus, diagnosis) = draft.get();
        LabStep::Panel { focus, diagnosis }
    };
    sheet.checked((grounds(sheet, Look::Errors), super::panel(fields)), step)
}

pub fn diagnosis(sheet: LabFormContext) -> AnyView {
    let draft = sheet.draft((DiagnosedCause::PoorRules, String::new()));
    let fields = view! {
        <div class="fields">{select(tr!("ui-lab-finding"), draft.part(|own| &mut own.0), DiagnosedCause::ALL.iter().map(|own| (*own, own.name())))}</div>
        {text_area(tr!("ui-lab-reasoning"), draft.part(|own| &mut own.1))}
    };
    let step = move || {
        let (finding, reasoning) = draft.get();
        LabStep::Diagnose { finding, reasoning }
    };
    sheet.checked((grounds(sheet, Look::Errors), super::panel(fields)), step)
}

pub fn context(sheet: LabFormContext) -> AnyView {
    let budget = sheet.draft(2 * ContextPolicy::default().max_tokens);
    let fields =
        view! { <div class="fields">{number_input(tr!("ui-lab-max-tokens"), budget)}</div> };
    sheet.plain(super::panel(fields), move || LabStep::Context {
        max_tokens: budget.get(),
        kept: Default::default(),
    })
}
