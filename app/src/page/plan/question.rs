//! The question that raters or a judge answer for a metric.

use sealbook_core::view::forms;
use sealbook_study::run::rating::{
    AnswerOption, FreeText, Question, QuestionKind, REFERENCE, ShownPart, Weights,
};

use super::KnownCases;
use crate::page::prelude::*;

pub fn form(
    question: Binding<Question>,
    cases: StoredValue<KnownCases>,
    by_people: bool,
) -> impl IntoView {
    let kind = question.map(
        |question| question.kind,
        |question, kind| *question = forms::with_kind(question, kind),
    );
    let kinds = labelled(&QuestionKind::SCORED[..], |kind| {
        tr!("question-kind", kind = code(&kind))
    });
    let options = question.part(|question| &mut question.options);
    let add = move || {
        options.push(AnswerOption {
            label: String::new(),
            value: None,
            description: String::new(),
        })
    };
    let takes_any_options = question.read(takes_any_options);
    let is_ordered = question.read(Question::is_ordered);
    let free_text = question.part(|question| &mut question.free_text);

    view! {
        <div class="fields">
            {text_input(tr!("question-text"), question.part(|question| &mut question.text))}
            {select(tr!("question-form"), kind, kinds)}
            {move || (by_people && is_ordered.get()).then(|| untrack(|| weights_select(question)))}
        </div>
        {options.each(move |index, option| option_row(question, index, option))}
        <Show when=move || takes_any_options.get()>
            <div class="actions">{button("", tr!("question-add"), add)}</div>
        </Show>
        {text_area(
            tr!("question-instructions"),
            question.part(|question| &mut question.instructions),
        )}
        {shown_ticks(question.part(|question| &mut question.show), cases)}
        {parts_fields(question)}
        {by_people.then(|| {
            checkbox(
                tr!("question-free-text-add"),
                free_text.is_set(FreeText::default()),
            )
        })}
        {free_text.if_some(free_text_fields)}
    }
}

/// The other kinds have a fixed number of options.
fn takes_any_options(question: &Question) -> bool {
    matches!(question.kind, QuestionKind::Scale | QuestionKind::Category)
}

fn weights_select(question: Binding<Question>) -> AnyView {
    let all = labelled(Weights::ALL, |weights| {
        tr!("weights", weights = code(&weights))
    });
    let weights = question.part(|question| &mut question.weights);
    select(tr!("question-weights"), weights, all)
}

fn option_row(
    question: Binding<Question>,
    index: usize,
    option: Binding<AnswerOption>,
) -> impl IntoView {
    let label = question.map(
        move |question| {
            let label = question.options.get(index).map(|option| &option.label);
            label.cloned().unwrap_or_default()
        },
        move |question, label| question.relabel(index, label, &Catalogue),
    );
    let has_fixed_score = question.read(|question| question.kind == QuestionKind::Preference);
    let can_be_removed = question.read(takes_any_options);
    let options = question.part(|question| &mut question.options);
    view! {
        <div class="option-row">
            {text_input(tr!("question-answer", number = index + 1), label)}
            <fieldset disabled=has_fixed_score>
                {number_input(tr!("question-score"), option.part(|option| &mut option.value))}
            </fieldset>
            {text_input(tr!("question-anchor"), option.part(|option| &mut option.description))}
            <Show when=move || can_be_removed.get()>
                {button("quiet", tr!("remove"), move || options.remove(index))}
            </Show>
        </div>
    }
}

/// What of a case stands beside the output.
fn shown_ticks(show: Binding<Vec<String>>, cases: StoredValue<KnownCases>) -> AnyView {
    let mut options = vec![
        ("input".to_owned(), tr!("passage", kind = "input")),
        (REFERENCE.to_owned(), tr!("passage", kind = "reference")),
    ];
    for column in cases.get_value().columns_and(show.peek()) {
        if options.iter().all(|(known, _)| *known != column) {
            options.push((column.clone(), column));
        }
    }
    tick_group(tr!("question-shown"), checkboxes(show, options))
}

/// What is shown of a conversation.
fn parts_fields(question: Binding<Question>) -> AnyView {
    let parts = question.part(|question| &mut question.parts);
    let all = labelled(ShownPart::ALL, |part| tr!("shown-part", part = code(&part)));
    let fields = question.part(|question| &mut question.fields);
    view! {
        {tick_group(tr!("question-parts"), checkboxes(parts, all))}
        {explained(number_input(tr!("question-fields"), fields), tr!("question-fields-help"))}
    }
    .into_any()
}

fn free_text_fields(free_text: Binding<FreeText>) -> impl IntoView {
    view! {
        {text_input(
            tr!("question-free-text-label"),
            free_text.part(|free_text| &mut free_text.text),
        )}
        {text_area(
            tr!("question-instructions"),
            free_text.part(|free_text| &mut free_text.instructions),
        )}
    }
}
