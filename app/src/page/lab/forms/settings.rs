//! The protocol as a form.

use sealbook_core::lab_view::LabView;
use sealbook_study::persona::trial::{Confidence, LabelField};
use sealbook_study::persona::{
    Breakage, Guidance, LabStep, Opposite, PanelRole, Protocol, ScreenPolicy, SelectionAxis,
    SelectionPolicy,
};
use sealbook_study::run::model::Caller;

use super::LabFormContext;
use crate::page::parts::calls::key_input;
use crate::page::plan::caller_details;
use crate::page::prelude::*;

pub fn form(form: LabFormContext, lab: LabView) -> AnyView {
    let protocol = form.draft(lab.protocol);
    // A labeller that is the predicting model stays so.
    let model = protocol.map(
        |protocol| protocol.model.clone(),
        |protocol, model| {
            if protocol.labeller.as_ref() == Some(&protocol.model) {
                protocol.labeller = Some(model.clone());
            }
            protocol.model = model;
        },
    );
    let confidences = labelled(Confidence::ALL, |confidence| {
        tr!("ui-lab-confidence-is", confidence = code(&confidence))
    });
    let predicting = view! {
        {model_fields(model)}
        {explained(
            text_area(
                tr!("ui-lab-task"),
                protocol.part(|protocol| &mut protocol.task),
            ),
            tr!("ui-lab-task-help"),
        )}
        <div class="fields">
            {text_input(tr!("plan-title"), protocol.part(|protocol| &mut protocol.title))}
            {select(
                tr!("ui-lab-confidence"),
                protocol.part(|protocol| &mut protocol.confidence),
                confidences,
            )}
            {number_input(
                tr!("ui-lab-most-calls"),
                protocol.part(|protocol| &mut protocol.most_calls),
            )}
        </div>
        {explained(
            checkbox(
                tr!("ui-lab-prequential"),
                protocol.part(|protocol| &mut protocol.prequential),
            ),
            tr!("ui-lab-prequential-help"),
        )}
    };
    let content = view! {
        {card(tr!("ui-lab-model"), predicting)}
        {card(tr!("ui-lab-labelling"), labelling(protocol))}
        {folded(
            tr!("ui-lab-guide"),
            protocol
                .part(|protocol| &mut protocol.guide)
                .each(guidance)
                .into_any(),
        )}
        {folded(tr!("ui-lab-iterating"), iterating(protocol))}
    };
    form.checked(content, move || LabStep::Settings(Box::new(protocol.get())))
}

pub fn model_fields(call: Binding<Caller>) -> AnyView {
    let endpoint = call.map(
        |call| call.endpoint.clone(),
        |call, typed: String| call.move_to(typed.trim().to_owned()),
    );
    view! {
        <div class="fields">
            {explained(text_input(tr!("plan-endpoint"), endpoint), tr!("plan-endpoint-help"))}
            {text_input(tr!("aspect", aspect = "model"), call.part(|call| &mut call.model))}
            {key_input(tr!("calls-key"), Signal::derive(move || endpoint.get()))}
        </div>
        {caller_details(
            call,
            Some(number_input(
                tr!("plan-max-tokens"),
                call.part(|call| &mut call.max_tokens),
            )),
        )}
    }
    .into_any()
}

fn labelling(protocol: Binding<Protocol>) -> AnyView {
    let is_solo = protocol.map(
        |protocol| protocol.labeller.is_some(),
        |protocol, is_solo| {
            if is_solo {
                *protocol = protocol.clone().solo();
            } else {
                protocol.labeller = None;
            }
        },
    );
    let by_model = move |labeller| {
        view! {
            <div class="fields">
                {number_input(tr!("ui-lab-checks"), protocol.part(|protocol| &mut protocol.checks))}
            </div>
            <details>
                <summary>{tr!("ui-lab-labeller")}</summary>
                <div class="stack">{model_fields(labeller)}</div>
            </details>
        }
    };
    view! {
        {explained(checkbox(tr!("ui-lab-solo"), is_solo), tr!("ui-lab-solo-help"))}
        {protocol.part(|protocol| &mut protocol.labeller).if_some(by_model)}
        <Show when=move || !is_solo.get()>
            <div class="fields">
                {number_input(
                    tr!("ui-lab-raters"),
                    protocol.part(|protocol| &mut protocol.raters_per_item),
                )}
                {number_input(
                    tr!("ui-lab-overlap"),
                    protocol.part(|protocol| &mut protocol.overlap),
                )}
            </div>
        </Show>
    }
    .into_any()
}

fn guidance(index: usize, guidance: Binding<Guidance>) -> Option<AnyView> {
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
            {text_input(tr!("question-text"), guidance.part(|guidance| &mut guidance.question))}
            {text_area(
                tr!("question-instructions"),
                guidance.part(|guidance| &mut guidance.instructions),
            )}
            <div class="columns">
                {guidance.part(|guidance| &mut guidance.meanings).each(meaning)}
            </div>
        </fieldset>
    };
    Some(form.into_any())
}

fn iterating(protocol: Binding<Protocol>) -> AnyView {
    view! {
        {help(tr!("ui-lab-iterating-help"))}
        <div class="fields">
            {number_input(
                tr!("ui-lab-cases-per-role"),
                protocol.part(|protocol| &mut protocol.panel.cases_per_role),
            )}
            {number_input(
                tr!("ui-lab-block-cases"),
                protocol.part(|protocol| &mut protocol.block_cases),
            )}
            {number_input(
                tr!("ui-lab-tracks-at"),
                protocol.part(|protocol| &mut protocol.tracks_at),
            )}
        </div>
        {screening(protocol.part(|protocol| &mut protocol.screen))}
        {selection(protocol.part(|protocol| &mut protocol.selection))}
    }
    .into_any()
}

fn screening(policy: Binding<ScreenPolicy>) -> AnyView {
    let core = policy.part(|policy| &mut policy.core);
    let of_role = |&role: &PanelRole| {
        let ticks = LabelField::ALL
            .iter()
            .map(|&field| checkbox(field.name(), core.contains(Breakage { role, field })));
        view! {
            <fieldset class="actions">
                <legend>{tr!("ui-lab-core", role = code(&role))}</legend>
                {ticks.collect_view()}
            </fieldset>
        }
    };
    (
        PanelRole::ALL.iter().map(of_role).collect_view(),
        checkbox(tr!("ui-lab-bound"), policy.part(|policy| &mut policy.bound)),
    )
        .into_any()
}

fn selection(policy: Binding<SelectionPolicy>) -> AnyView {
    let off = policy.part(|policy| &mut policy.axes_off);
    let opposites = policy.part(|policy| &mut policy.opposites);
    let mut axes = labelled(SelectionAxis::ALL, |axis| {
        tr!("ui-lab-axis", axis = code(&axis))
    });
    axes.retain(|(axis, _)| *axis != SelectionAxis::Primary);
    let opposite = move |index, opposite| opposite_row(opposite, move || opposites.remove(index));
    let add_opposite = move || opposites.push(first_pair(LabelField::Action));

    view! {
        <div class="fields">
            {number_input(
                tr!("ui-lab-primary-band"),
                policy.part(|policy| &mut policy.primary_band),
            )}
            {number_input(
                tr!("ui-lab-adequacy-band"),
                policy.part(|policy| &mut policy.adequacy_band),
            )}
            {number_input(tr!("ui-lab-length-band"), policy.part(|policy| &mut policy.length_band))}
            {number_input(tr!("ui-lab-count-band"), policy.part(|policy| &mut policy.count_band))}
        </div>
        {help(tr!("ui-lab-band-help"))}
        {tick_group(tr!("ui-lab-axes-off"), checkboxes(off, axes))}
        {opposites.each(opposite)}
        <div class="actions">{button("", tr!("ui-lab-add-opposite"), add_opposite)}</div>
    }
    .into_any()
}

fn first_pair(field: LabelField) -> Opposite {
    Opposite {
        field,
        actual: field.values()[0].to_owned(),
        inferred: field.values()[1].to_owned(),
    }
}

fn opposite_row(opposite: Binding<Opposite>, remove: impl Fn() + 'static) -> AnyView {
    let field = opposite.map(
        |opposite| opposite.field,
        |opposite, field| *opposite = first_pair(field),
    );
    let fields = labelled(&[LabelField::Action, LabelField::Move], LabelField::name);
    let values = move || named(field.get().values().iter().map(|value| (*value).to_owned()));
    let actual = opposite.part(|opposite| &mut opposite.actual);
    let inferred = opposite.part(|opposite| &mut opposite.inferred);
    view! {
        <div class="actions bottom">
            {select(tr!("ui-lab-field"), field, fields)}
            {move || select(tr!("ui-lab-actual"), actual, values())}
            {move || select(tr!("ui-lab-predicted"), inferred, values())}
            {button("quiet", tr!("remove"), remove)}
        </div>
    }
    .into_any()
}
