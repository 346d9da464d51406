//! The protocol as a form.

use sealbook_core::lab_view::LabView;
use sealbook_study::persona::{
    Breakage, Guidance, LabStep, Opposite, PanelRole, Protocol, ScreenPolicy, SelectionAxis,
    SelectionPolicy,
};
use sealbook_study::run::model::Caller;
use sealbook_study::run::trial::{Confidence, LabelField};

use super::LabFormContext;
use crate::page::lab::guide::key_input;
use crate::page::plan::caller_details;
use crate::page::prelude::*;

pub fn form(sheet: LabFormContext, lab: LabView) -> AnyView {
    let protocol = sheet.draft(lab.protocol);
    // A labeller that is the predicting model stays so.
    let model = protocol.map(
        |own| own.model.clone(),
        |own, model| {
            for labeller in own
                .labeller
                .iter_mut()
                .filter(|labeller| **labeller == own.model)
            {
                labeller.clone_from(&model);
            }
            own.model = model;
        },
    );
    let confidences = Confidence::ALL
        .iter()
        .map(|own| (*own, tr!("ui-lab-confidence-is", confidence = code(own))));
    let predicting = view! {
        {model_fields(model)}
        {explained(text_area(tr!("ui-lab-task"), protocol.part(|own| &mut own.task)), tr!("ui-lab-task-help"))}
        <div class="fields">
            {text_input(tr!("plan-title"), protocol.part(|own| &mut own.title))}
            {select(tr!("ui-lab-confidence"), protocol.part(|own| &mut own.confidence), confidences)}
            {number_input(tr!("ui-lab-most-calls"), protocol.part(|own| &mut own.most_calls))}
        </div>
        {explained(checkbox(tr!("ui-lab-prequential"), protocol.part(|own| &mut own.prequential)), tr!("ui-lab-prequential-help"))}
    };
    let content = view! {
        {card(tr!("ui-lab-model"), predicting)}
        {card(tr!("ui-lab-labelling"), labelling(protocol))}
        {folded(tr!("ui-lab-guide"), protocol.part(|own| &mut own.guide).each(guidance).into_any())}
        {folded(tr!("ui-lab-iterating"), iterating(protocol))}
    };
    sheet.checked(content, move || LabStep::Settings(Box::new(protocol.get())))
}

pub fn model_fields(call: Binding<Caller>) -> AnyView {
    let endpoint = call.map(
        |own| own.endpoint.clone(),
        |own, typed| own.endpoint = typed.trim().to_owned(),
    );
    view! {
        <div class="fields">
            {explained(text_input(tr!("plan-endpoint"), endpoint), tr!("plan-endpoint-help"))}
            {text_input(tr!("aspect", aspect = "model"), call.part(|own| &mut own.model))}
            {key_input(tr!("calls-key"), Signal::derive(move || endpoint.get()))}
        </div>
        {caller_details(call, Some(number_input(tr!("plan-max-tokens"), call.part(|own| &mut own.max_tokens))))}
    }
    .into_any()
}

fn labelling(protocol: Binding<Protocol>) -> AnyView {
    let is_solo = protocol.map(
        |own| own.labeller.is_some(),
        |own, is_solo| {
            *own = if is_solo {
                own.clone().solo()
            } else {
                Protocol {
                    labeller: None,
                    ..own.clone()
                }
            }
        },
    );
    let by_model = move |labeller| {
        view! {
            <div class="fields">{number_input(tr!("ui-lab-checks"), protocol.part(|own| &mut own.checks))}</div>
            <details><summary>{tr!("ui-lab-labeller")}</summary> <div class="stack">{model_fields(labeller)}</div></details>
        }
    };
    view! {
        {explained(checkbox(tr!("ui-lab-solo"), is_solo), tr!("ui-lab-solo-help"))}
        {protocol.part(|own| &mut own.labeller).if_some(by_model)}
        <Show when=move || !is_solo.get()>
            <div class="fields">
                {number_input(tr!("ui-lab-raters"), protocol.part(|own| &mut own.raters_per_item))}
                {number_input(tr!("ui-lab-overlap"), protocol.part(|own| &mut own.overlap))}
            </div>
        </Show>
    }
    .into_any()
}

fn guidance(index: usize, own: Binding<Guidance>) -> Option<AnyView> {
    let field = *LabelField::ALL.get(index)?;
    let meaning = move |position: usize, text| {
        field
            .values()
            .get(position)
            .map(|value| text_input((*value).to_owned(), text))
    };
    let form = view! {
        <fieldset class="item stack">
            <legend>{field.name()}</legend>
            {text_input(tr!("question-text"), own.part(|own| &mut own.question))}
            {text_area(tr!("question-instructions"), own.part(|own| &mut own.instructions))}
            <div class="columns">{own.part(|own| &mut own.meanings).each(meaning)}</div>
        </fieldset>
    };
    Some(form.into_any())
}

fn iterating(protocol: Binding<Protocol>) -> AnyView {
    view! {
        {help(tr!("ui-lab-iterating-help"))}
        <div class="fields">
            {number_input(tr!("ui-lab-cases-per-role"), protocol.part(|own| &mut own.panel.cases_per_role))}
            {number_input(tr!("ui-lab-block-cases"), protocol.part(|own| &mut own.block_cases))}
            {number_input(tr!("ui-lab-tracks-at"), protocol.part(|own| &mut own.tracks_at))}
        </div>
        {screening(protocol.part(|own| &mut own.screen))}
        {selection(protocol.part(|own| &mut own.selection))}
    }
    .into_any()
}

fn screening(policy: Binding<ScreenPolicy>) -> AnyView {
    let core = policy.part(|own| &mut own.core);
    let of_role = |&role: &PanelRole| {
        let ticks = LabelField::ALL
            .iter()
            .map(|&field| checkbox(field.name(), core.contains(Breakage { role, field })));
        view! { <fieldset class="actions"><legend>{tr!("ui-lab-core", role = code(&role))}</legend> {ticks.collect_view()}</fieldset> }
    };
    (
        PanelRole::ALL.iter().map(of_role).collect_view(),
        checkbox(tr!("ui-lab-bound"), policy.part(|own| &mut own.bound)),
    )
        .into_any()
}

fn selection(policy: Binding<SelectionPolicy>) -> AnyView {
    let off = policy.part(|own| &mut own.axes_off);
    let opposites = policy.part(|own| &mut own.opposites);
    let axes = SelectionAxis::ALL
        .iter()
        .filter(|axis| **axis != SelectionAxis::Primary);
    let axes =
        axes.map(|axis| checkbox(tr!("ui-lab-axis", axis = code(axis)), off.contains(*axis)));
    let first_pair = |field: LabelField| Opposite {
        field,
        actual: field.values()[0].to_owned(),
        inferred: field.values()[1].to_owned(),
    };
    let opposite = move |index: usize, own: Binding<Opposite>| {
        let field = own.map(|own| own.field, move |own, field| *own = first_pair(field));
        let values = move || named(field.get().values().iter().map(|value| (*value).to_owned()));
        view! {
            <div class="actions bottom">
                {select(tr!("ui-lab-field"), field, [LabelField::Action, LabelField::Move].map(|field| (field, field.name())))}
                {move || select(tr!("ui-lab-actual"), own.part(|own| &mut own.actual), values())}
                {move || select(tr!("ui-lab-predicted"), own.part(|own| &mut own.inferred), values())}
                {button("quiet", tr!("remove"), move || opposites.update(|all| _ = all.remove(index)))}
            </div>
        }
    };
    view! {
        <div class="fields">
            {number_input(tr!("ui-lab-primary-band"), policy.part(|own| &mut own.primary_band))}
            {number_input(tr!("ui-lab-adequacy-band"), policy.part(|own| &mut own.adequacy_band))}
            {number_input(tr!("ui-lab-length-band"), policy.part(|own| &mut own.length_band))}
            {number_input(tr!("ui-lab-count-band"), policy.part(|own| &mut own.count_band))}
        </div>
        {help(tr!("ui-lab-band-help"))}
        <fieldset class="actions"><legend>{tr!("ui-lab-axes-off")}</legend> {axes.collect_view()}</fieldset>
        {opposites.each(opposite)}
        <div class="actions">{button("", tr!("ui-lab-add-opposite"), move || opposites.update(|all| all.push(first_pair(LabelField::Action))))}</div>
    }
    .into_any()
}
