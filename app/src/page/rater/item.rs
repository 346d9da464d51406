//! One question about one output.

use leptos::ev::KeyboardEvent;
use sealbook_core::run::rating::{BlindOption, Passage};

use super::sitting::{Desk, Position};
use crate::page::prelude::*;

#[component]
pub fn Item(desk: Desk, item: usize, question: usize) -> impl IntoView {
    let sheet = desk.sheet.read_untracked();
    let (shown, asked, given) = (
        sheet.packet.items[item].shown.clone(),
        sheet.packet.questions[question].clone(),
        sheet.get(item, question).cloned(),
    );
    let (items, questions, options) = (sheet.packet.items.len(), sheet.packet.questions.len(), asked.options.len());
    drop(sheet);

    let step = move |by: isize| {
        desk.position.set(match (item * questions + question).checked_add_signed(by) {
            None => Position::Guide,
            Some(next) if next >= items * questions => Position::Review,
            Some(next) => Position::At(next / questions, next % questions),
        });
    };
    let answer = move |choice: Result<usize, String>| {
        let answer = desk.sheet.write().answer(item, question, choice, js_sys::Date::now() as u64);
        desk.keep(vec![answer]);
        if question + 1 < questions { step(1) } else { desk.go_on(item) }
    };
    let keys = window_event_listener(leptos::ev::keydown, move |event| match key(&event).as_deref() {
        _ if desk.position.get_untracked() != Position::At(item, question) => {}
        Some("ArrowLeft" | "KeyU") => step(-1),
        Some("ArrowRight") => step(1),
        Some(code) => digit(code)
            .filter(|digit| (1..=options).contains(digit))
            .into_iter()
            .for_each(|digit| answer(Ok(digit - 1))),
        None => {}
    });
    on_cleanup(move || keys.remove());

    let value = given.as_ref().map(|given| given.value.clone());
    let option = |(index, BlindOption { label, description }): (usize, BlindOption)| {
        let is_chosen = value.as_ref().is_some_and(|value| value.as_ref() == Some(&label));
        view! {
            <button class="option" aria-pressed=is_chosen.to_string() on:click=move |_| answer(Ok(index))>
                <kbd aria-hidden="true">{index + 1}</kbd> <span><strong>{label}</strong> <span class="help">{description}</span></span>
            </button>
        }
    };
    let cannot_judge = Question {
        asks_reason: true,
        ..Question::new(tr!("rater-cannot-judge"), tr!("rater-cannot-judge-text"), move |reason| answer(Err(reason)))
    };
    view! {
        {shown.into_iter().map(passage).collect_view()}
        <h1 dir="auto">{asked.text}</h1>
        <div class="options">{asked.options.into_iter().enumerate().map(option).collect_view()}</div>
        {(value == Some(None)).then(|| help(tr!("rater-could-not-judge")))}
        <div class="actions">
            {button("", tr!("back"), move || step(-1))}
            {button("", tr!("rater-skip"), move || step(1))}
            {button("", tr!("rater-cannot-judge"), move || cannot_judge.clone().ask())}
            <div class="tools last">
                {button("quiet", tr!("rater-guide"), move || desk.position.set(Position::Guide))}
                {button("quiet", tr!("rater-review"), move || desk.position.set(Position::Review))}
            </div>
        </div>
    }
}

fn passage(Passage { kind, title, text }: Passage) -> impl IntoView {
    let title = title.unwrap_or_else(|| tr!("passage", kind = code(&kind)));
    view! { <section class="passage" data-kind=code(&kind)><h2>{title}</h2> <p class="text" dir="auto">{text}</p></section> }
}

/// The key's place on the keyboard, which is the same under a Korean layout. `None` while typing, or for a held key.
fn key(event: &KeyboardEvent) -> Option<String> {
    const COMPOSING: u32 = 229;
    let is_typing = event.is_composing()
        || event.key_code() == COMPOSING
        || document().query_selector("dialog[open]").is_ok_and(|open| open.is_some());
    (!is_typing && !event.repeat() && !event.ctrl_key() && !event.meta_key() && !event.alt_key()).then(|| event.code())
}

fn digit(code: &str) -> Option<usize> {
    code.strip_prefix("Digit").or(code.strip_prefix("Numpad"))?.parse().ok()
}
