use sealbook_study::run::rating::{
    AnswerOption, FreeText, Question, QuestionKind, REFERENCE, Weights,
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
        |question, kind| *question = sealbook_core::view::forms::with_kind(&question, kind),
    );
    let kinds = QuestionKind::SCORED
        .iter()
        .map(|kind| (*kind, tr!("question-kind", kind = code(kind))));
    let options = question.part(|question| &mut question.options);
    let show = question.part(|question| &mut question.show);
    let is_open = move || matches!(kind.get(), QuestionKind::Scale | QuestionKind::Category);
    let is_ordered = question.read(Question::is_ordered);
    let free_text = question.part(|question| &mut question.free_text);
    let weights = move || {
        let all = Weights::ALL
            .iter()
            .map(|weights| (*weights, tr!("weights", weights = code(weights))));
        select(
            tr!("question-weights"),
            question.part(|question| &mut question.weights),
            all,
        )
    };
    let follow_up = |free: Binding<FreeText>| {
        (
            text_input(
                tr!("question-free-text-label"),
                free.part(|free| &mut free.text),
            ),
            text_area(
                tr!("question-instructions"),
                free.part(|free| &mut free.instructions),
            ),
        )
    };
    let option = move |index: usize, option: Binding<AnswerOption>| {
        let label = question.map(
            move |question| {
                question
                    .options
                    .get(index)
                    .map(|option| option.label.clone())
                    .unwrap_or_default()
            },
            move |question, label| question.relabel(index, label),
        );
        view! {
            <div class="option-row">
                {text_input(tr!("question-answer", number = index + 1), label)}
                <fieldset disabled=move || kind.get() == QuestionKind::Preference>{number_input(tr!("question-score"), option.part(|option| &mut option.value))}</fieldset>
                {text_input(tr!("question-anchor"), option.part(|option| &mut option.description))}
                <Show when=is_open>{button("quiet", tr!("remove"), move || options.update(|all| _ = all.remove(index)))}</Show>
            </div>
        }
    };
    let add = move || {
        options.update(|all| {
            all.push(AnswerOption {
                label: String::new(),
                value: None,
                description: String::new(),
            })
        })
    };
    let mut shown = vec![
        ("input".to_owned(), tr!("passage", kind = "input")),
        (REFERENCE.to_owned(), tr!("passage", kind = "reference")),
    ];
    for column in cases.get_value().columns.into_iter().chain(show.peek()) {
        shown.extend(
            (!shown.iter().any(|(known, _)| *known == column)).then(|| (column.clone(), column)),
        );
    }
    view! {
        <div class="fields">
            {text_input(tr!("question-text"), question.part(|question| &mut question.text))}
            {select(tr!("question-form"), kind, kinds)}
            {move || (by_people && is_ordered.get()).then(|| untrack(weights))}
        </div>
        {options.each(option)}
        <Show when=is_open><div class="actions">{button("", tr!("question-add"), add)}</div></Show>
        {text_area(tr!("question-instructions"), question.part(|question| &mut question.instructions))}
        <fieldset class="actions">
            <legend>{tr!("question-shown")}</legend>
            {shown.into_iter().map(|(name, label)| checkbox(label, show.contains(name))).collect_view()}
        </fieldset>
        {by_people.then(|| checkbox(tr!("question-free-text-add"), free_text.is_set(FreeText::default())))}
        {free_text.if_some(follow_up)}
    }
}
