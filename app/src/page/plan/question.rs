use sealbook_core::run::rating::{AnswerOption, Question, QuestionKind, REFERENCE};

use super::Cases;
use crate::page::prelude::*;

pub fn form(question: Bound<Question>, cases: StoredValue<Cases>) -> impl IntoView {
    let kind = question.map(
        |question| question.kind,
        |question, kind: QuestionKind| (question.kind, question.options) = (kind, kind.usual_options()),
    );
    let kinds = QuestionKind::ALL.iter().map(|kind| (*kind, tr!("question-kind", kind = code(kind))));
    let (options, show) =
        (question.part(|question| &mut question.options), question.part(|question| &mut question.show));
    let is_open = move || kind.get() != QuestionKind::YesNo;
    let option = move |index: usize, option: Bound<AnswerOption>| {
        view! {
            <div class="option-row">
                {text_input(tr!("question-answer", number = index + 1), option.part(|option| &mut option.label))}
                {number_input(tr!("question-score"), option.part(|option| &mut option.value))}
                {text_input(tr!("question-anchor"), option.part(|option| &mut option.description))}
                <Show when=is_open>{button("quiet", tr!("remove"), move || options.update(|all| _ = all.remove(index)))}</Show>
            </div>
        }
    };
    let add = move || {
        options.update(|all| all.push(AnswerOption { label: String::new(), value: None, description: String::new() }))
    };
    let mut shown = vec![
        ("input".to_owned(), tr!("passage", kind = "input")),
        (REFERENCE.to_owned(), tr!("passage", kind = "reference")),
    ];
    for column in cases.get_value().columns.into_iter().chain(show.peek()) {
        shown.extend((!shown.iter().any(|(known, _)| *known == column)).then(|| (column.clone(), column)));
    }
    view! {
        <div class="fields">
            {text_input(tr!("question-text"), question.part(|question| &mut question.text))}
            {select(tr!("question-form"), kind, kinds)}
        </div>
        {options.each(option)}
        <Show when=is_open><div class="actions">{button("", tr!("question-add"), add)}</div></Show>
        {text_area(tr!("question-instructions"), question.part(|question| &mut question.instructions))}
        <fieldset class="actions">
            <legend>{tr!("question-shown")}</legend>
            {shown.into_iter().map(|(name, label)| checkbox(label, show.contains(name))).collect_view()}
        </fieldset>
    }
}
