//! One question about one item.

use leptos::ev::{KeyboardEvent, MouseEvent};
use leptos::html::{Input, Textarea};
use sealbook_study::run::rating::{BlindOption, BlindQuestion, QuestionKind};

use super::desk::{RaterPosition, RatingSession};
use super::keys::{RaterKey, UNDO, on_key};
use super::passage::passages;
use super::prelude::*;
use crate::preferences::{keep, remembered};

#[derive(Clone, Copy, PartialEq)]
enum Aside {
    CannotJudge,
    Flag,
}

pub fn item(desk: RatingSession, item: usize, question: usize) -> AnyView {
    let sheet = desk.sheet.read();
    let own = sheet.packet.items[item].clone();
    let asked = sheet.question(item, question).clone();
    let given = sheet.get(item, question).cloned();
    let items = sheet.packet.items.len();
    let questions = own.questions.len();
    let back = match (item, question) {
        (0, 0) => RaterPosition::Guide,
        (_, 0) => RaterPosition::At(item - 1, sheet.packet.items[item - 1].questions.len() - 1),
        _ => RaterPosition::At(item, question - 1),
    };
    let forward = match () {
        () if question + 1 < questions => RaterPosition::At(item, question + 1),
        () if item + 1 < items => RaterPosition::At(item + 1, 0),
        () => RaterPosition::Review,
    };
    let draft = format!("draft/{}/{}/{}", sheet.hash, own.id, asked.id);
    drop(sheet);

    let go = move |position| move || desk.position.set(position);
    let answer = move |choice: Result<usize, String>| {
        // A second event can arrive before the page has moved on.
        if desk.position.get_untracked() == RaterPosition::At(item, question) {
            desk.change(|sheet, now| [sheet.answer(item, question, choice, now)]);
            if question + 1 < questions {
                desk.position.set(forward)
            } else {
                desk.go_on(item + 1)
            }
        }
    };
    on_key(desk, move |key| {
        match key {
            RaterKey::Left => desk.position.set(back),
            RaterKey::Right => desk.position.set(forward),
            UNDO => desk.undo(),
            _ => return false,
        }
        true
    });

    let is_free_text = asked.kind == QuestionKind::FreeText;
    let chosen = asked.options.iter().position(|option| {
        given
            .as_ref()
            .is_some_and(|given| given.value.as_ref() == Some(&option.label))
    });
    let could_not_judge = (!is_free_text && given.is_some() && chosen.is_none())
        .then(|| help(tr!("rater-could-not-judge")));
    let input = match is_free_text {
        true => free_text(
            draft,
            given.and_then(|given| given.text).unwrap_or_default(),
            move |text| answer(Err(text)),
        ),
        false => options(desk, &asked, chosen.into(), move |option| {
            answer(Ok(option))
        }),
    };

    let aside = RwSignal::new(None);
    let is_flagged = Memo::new(move |_| desk.sheet.with(|sheet| sheet.is_flagged(item)));
    let flag = move |note| {
        desk.change(|sheet, now| [sheet.flag(item, note, now)]);
        aside.set(None);
    };
    let toggle_flag = move |_| {
        if is_flagged.get_untracked() {
            flag(None)
        } else {
            aside.set(Some(Aside::Flag))
        }
    };
    let aside_form = move |kind| match kind {
        Aside::Flag => note(
            tr!("rater-flag-note"),
            tr!("rater-flag"),
            false,
            aside,
            move |text| flag(Some(text)),
        ),
        Aside::CannotJudge => note(
            tr!("rater-cannot-judge-reason"),
            tr!("rater-cannot-judge"),
            true,
            aside,
            move |text| answer(Err(text)),
        ),
    };
    view! {
        {passages(desk, own.shown)}
        <h1 id="question" dir="auto" aria-live="polite">{asked.text}</h1>
        {input}
        {could_not_judge}
        {move || aside.get().map(aside_form)}
        <div class="actions" hidden=move || aside.get().is_some()>
            {button("", format!("← {}", tr!("back")), go(back))}
            {button("", format!("{} →", tr!("rater-skip")), go(forward))}
            {(!is_free_text).then(|| button("", tr!("rater-cannot-judge"), move || aside.set(Some(Aside::CannotJudge))))}
            <div class="tools last">
                {button("quiet", tr!("rater-undo"), move || desk.undo())}
                <button class="quiet" aria-pressed=move || is_flagged.get().to_string() on:click=toggle_flag>
                    {move || if is_flagged.get() { format!("⚑ {}", tr!("rater-flagged")) } else { tr!("rater-flag") }}
                </button>
                {button("quiet", tr!("rater-guide"), go(RaterPosition::Guide))}
                {button("quiet", tr!("rater-review"), go(RaterPosition::Review))}
            </div>
        </div>
    }
    .into_any()
}

/// Buttons, and the keys that press them.
pub fn options(
    desk: RatingSession,
    question: &BlindQuestion,
    chosen: Signal<Option<usize>>,
    choose: impl Fn(usize) + Copy + 'static,
) -> AnyView {
    const DOUBLE_CLICK_MS: f64 = 300.0;
    let shown_at = js_sys::Date::now();
    let keys = question.keys();
    let options = question.options.clone().into_iter().zip(keys.clone());
    on_key(desk, move |pressed| {
        keys.iter()
            .position(|key| key.map(RaterKey::Sign) == Some(pressed))
            .map(choose)
            .is_some()
    });
    let held = |event: KeyboardEvent| {
        _ = (event.repeat() && event.key() == "Enter").then(|| event.prevent_default())
    };
    let option = |(index, (BlindOption { label, description }, key)): (
        usize,
        (BlindOption, Option<char>),
    )| {
        // The second half of a double click would land on the next item.
        let is_echo = move |event: &MouseEvent| {
            event.detail() > 1 && js_sys::Date::now() - shown_at < DOUBLE_CLICK_MS
        };
        let click = move |event: MouseEvent| _ = (!is_echo(&event)).then(|| choose(index));
        view! {
            <button class="option" aria-pressed=move || (chosen.get() == Some(index)).to_string() on:click=click>
                {key.map(|key| view! { <kbd aria-hidden="true">{key.to_string()}</kbd> })}
                <span dir="auto"><strong>{label}</strong> <span class="help">{description}</span></span>
            </button>
        }
    };
    view! { <div class="options" role="group" aria-labelledby="question" on:keydown=held>{options.enumerate().map(option).collect_view()}</div> }.into_any()
}

/// Whether this is an Enter that means "done". One that ends a Korean syllable, or is held down,
/// does not.
fn is_enter(event: &KeyboardEvent) -> bool {
    /// Safari ends the composition first, and then marks the key only so.
    const COMPOSING: u32 = 229;
    let is_enter = event.key() == "Enter"
        && !event.shift_key()
        && !event.is_composing()
        && event.key_code() != COMPOSING;
    if is_enter {
        event.prevent_default();
    }
    is_enter && !event.repeat()
}

fn free_text(draft: String, given: String, answer: impl Fn(String) + Copy + 'static) -> AnyView {
    let text = remembered(draft.clone(), given);
    let draft = StoredValue::new(draft);
    let area = NodeRef::<Textarea>::new();
    Effect::new(move || _ = area.get().map(|area| area.focus()));
    let send = move || {
        keep::<String>(&draft.get_value(), None);
        answer(text.get_untracked());
    };
    let key = move |event: KeyboardEvent| match () {
        () if is_enter(&event) => send(),
        // The key that answered the last question may still be down.
        () if event.repeat() && text.with_untracked(String::is_empty) => event.prevent_default(),
        () => {}
    };
    view! {
        {field(tr!("rater-free-text"), view! { <textarea dir="auto" node_ref=area bind:value=text on:keydown=key></textarea> })}
        <div class="actions">{button("primary", tr!("next"), send)}</div>
    }
    .into_any()
}

fn note(
    label: String,
    action: String,
    is_required: bool,
    aside: RwSignal<Option<Aside>>,
    save: impl Fn(String) + Copy + 'static,
) -> AnyView {
    let text = RwSignal::new(String::new());
    let input = NodeRef::<Input>::new();
    Effect::new(move || _ = input.get().map(|input| input.focus()));
    let is_ready = move || !is_required || text.with(|text| !text.trim().is_empty());
    let send = move || _ = untrack(is_ready).then(|| save(text.get_untracked()));
    view! {
        {field(label, view! { <input dir="auto" node_ref=input bind:value=text on:keydown=move |event| _ = is_enter(&event).then(send) /> })}
        <div class="actions">
            <button class="primary" disabled=move || !is_ready() on:click=move |_| send()>{action}</button>
            {button("", tr!("cancel"), move || aside.set(None))}
        </div>
    }
    .into_any()
}
