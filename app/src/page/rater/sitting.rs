//! Working through one packet: the guide, the items, and sending the answers back.

use sealbook_core::run::rating::{Answer, AnswerSheet, BlindQuestion, Return};
use web_sys::File;

use super::item::Item;
use super::saved;
use crate::browser::read_file;
use crate::page::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Delivery {
    File,
    Study(Place),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Position {
    Guide,
    /// An item and one of its questions.
    At(usize, usize),
    Review,
}

#[derive(Clone, Copy)]
pub struct Desk {
    pub sheet: RwSignal<AnswerSheet>,
    pub position: RwSignal<Position>,
    writes_open: RwSignal<usize>,
    is_saved: RwSignal<bool>,
}

impl Desk {
    /// Goes to the first open question from an item on, or to the review when there is none.
    pub fn go_on(self, from: usize) {
        let open = self.sheet.with_untracked(|sheet| {
            sheet.open_item(from).and_then(|item| Some(Position::At(item, sheet.open_question(item)?)))
        });
        self.position.set(open.unwrap_or(Position::Review));
    }

    pub fn keep(self, answers: Vec<Answer>) {
        let packet = self.sheet.with_untracked(|sheet| sheet.hash);
        self.writes_open.update(|open| *open += 1);
        spawn_local(async move {
            if saved::keep_answers(packet, answers).await.is_err() {
                self.is_saved.try_set(false);
            }
            self.writes_open.try_update(|open| *open -= 1);
        });
    }
}

#[component]
pub fn Sitting(sheet: AnswerSheet, is_saved: bool, delivery: Delivery, send: Callback<AnswerSheet>) -> impl IntoView {
    let (total, is_begun) = (sheet.packet.items.len(), sheet.answers().next().is_some());
    let desk = Desk {
        sheet: RwSignal::new(sheet),
        position: RwSignal::new(Position::Guide),
        writes_open: RwSignal::new(0),
        is_saved: RwSignal::new(is_saved),
    };
    if is_begun {
        desk.go_on(0);
    }
    let done = Memo::new(move |_| desk.sheet.with(AnswerSheet::finished_items));
    let place = move || match desk.position.get() {
        Position::At(item, _) => tr!("rater-item", number = item + 1, total = total),
        _ => tr!("rater-done", done = done.get(), total = total),
    };
    let saving = move || match (desk.is_saved.get(), desk.writes_open.get()) {
        (false, _) => tr!("rater-not-saved"),
        (true, 0) => tr!("rater-saved"),
        (true, _) => tr!("saving"),
    };
    view! {
        <header class="rater-bar">
            <strong aria-live="polite">{place}</strong>
            <span class="help">{move || desk.sheet.with(AnswerSheet::minutes_left).map(|minutes| tr!("rater-time-left", minutes = minutes))}</span>
            <span class="help status">{saving}</span>
            <progress max=total value=move || done.get() aria-label=tr!("rater-progress")></progress>
        </header>
        <main class="rater">
            <Show when=move || !desk.is_saved.get()><p class="problem" role="alert">{tr!("rater-no-storage")}</p></Show>
            {move || {
                window().scroll_to_with_x_and_y(0.0, 0.0);
                match desk.position.get() {
                    Position::Guide => view! { <Guide desk /> }.into_any(),
                    Position::At(item, question) => view! { <Item desk item question /> }.into_any(),
                    Position::Review => view! { <Review desk delivery send /> }.into_any(),
                }
            }}
        </main>
    }
}

#[component]
fn Guide(desk: Desk) -> impl IntoView {
    let (questions, total) =
        desk.sheet.with_untracked(|sheet| (sheet.packet.questions.clone(), sheet.packet.items.len()));
    let explain = |BlindQuestion { text, instructions, options, .. }| {
        let lines = options.into_iter().map(|option| {
            if option.description.is_empty() {
                option.label
            } else {
                format!("{}: {}", option.label, option.description)
            }
        });
        card(text, view! { <p class="text" dir="auto">{instructions}</p> {list("notes", lines.collect())} })
    };
    let resume = move |files: Vec<File>| {
        spawn_local(async move {
            let merged = read_file(&files[0]).await.and_then(|file| {
                let merge = |sent| desk.sheet.try_update(|sheet| sheet.take_in(sent)).unwrap_or(Ok(()));
                Return::parse(&file.bytes).and_then(merge).map_err(|problem| problem.at(&file.name))
            });
            match (merged, desk.sheet.try_with_untracked(|sheet| sheet.answers().cloned().collect())) {
                (Err(problem), _) => app().fail(problem),
                (Ok(()), Some(answers)) => {
                    desk.keep(answers);
                    desk.go_on(0);
                }
                (Ok(()), None) => {}
            }
        });
    };
    view! {
        {heading(tr!("rater-guide-title"), tr!("rater-guide-text", total = total))}
        {questions.into_iter().map(explain).collect_view()}
        <p class="help keys">{tr!("rater-keys")}</p>
        <div class="actions">{button("primary", tr!("rater-start"), move || desk.go_on(0))}</div>
        <details><summary>{tr!("rater-resume")}</summary> <DropZone label=tr!("rater-resume-drop") on_files=resume /></details>
    }
}

#[component]
fn Review(desk: Desk, delivery: Delivery, send: Callback<AnswerSheet>) -> impl IntoView {
    let sheet = desk.sheet.get_untracked();
    let (done, total) = (sheet.finished_items(), sheet.packet.items.len());
    let cell = |item: usize| {
        let is_open = sheet.open_question(item).is_some();
        let label = tr!("rater-review-item", number = item + 1, state = if is_open { "open" } else { "done" });
        view! { <button class:open=is_open aria-label=label on:click=move |_| desk.position.set(Position::At(item, 0))>{item + 1}</button> }
    };
    let (text, action, way_back) = match delivery {
        Delivery::File => (tr!("rater-send-text"), tr!("rater-send"), None),
        Delivery::Study(place) => (
            tr!("rater-own-text"),
            tr!("rater-own-send"),
            Some(link("button", tr!("rater-leave"), Route::Study(place, Tab::Rating).href())),
        ),
    };
    view! {
        {heading(tr!("rater-review-title", open = total - done), text)}
        <div class="actions">
            {button("primary", action, move || send.run(desk.sheet.get_untracked()))}
            {(done < total).then(|| button("", tr!("rating-continue"), move || desk.go_on(0)))}
            {way_back}
        </div>
        {help(tr!("rater-review-help"))}
        <div class="review">{(0..total).map(cell).collect_view()}</div>
    }
}
