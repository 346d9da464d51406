//! The ways in which a rater's answers leave the browser: as a file, shared, or copied.

use js_sys::{Array, Promise, Reflect};
use sealbook_ledger::Hash;
use sealbook_study::run::rating::{AnswerSheet, Return};
use wasm_bindgen_futures::JsFuture;
use web_sys::ShareData;

use super::prelude::*;
use super::session::RatingSession;
use crate::browser::{download, text_blob, text_file};

/// A button for each way that this browser has, followed by `go_on`.
pub fn ways_to_send(
    session: RatingSession,
    sheet: &AnswerSheet,
    go_on: Option<AnyView>,
) -> AnyView {
    let answers = OutgoingAnswers {
        session,
        packet: sheet.hash,
        shown: StoredValue::new(sheet.to_return()),
    };
    let shows_text = RwSignal::new(false);
    let copy = move || {
        shows_text.set(true);
        answers.copy();
    };
    view! {
        <p class="well" role="status">
            {move || tr!("rater-unsent", count = session.unsent_items())}
        </p>
        <div class="actions">
            {button("primary", tr!("rater-send"), move || answers.save())}
            {share_button(answers)}
            {button("", tr!("rater-copy"), copy)}
            {go_on}
        </div>
        {move || shows_text.get().then(|| text_to_copy(answers))}
    }
    .into_any()
}

#[derive(Clone, Copy)]
struct OutgoingAnswers {
    session: RatingSession,
    packet: Hash,
    /// The answers as they were when the screen was drawn.
    shown: StoredValue<Return>,
}

impl OutgoingAnswers {
    fn json(self) -> String {
        self.shown.with_value(Return::to_json)
    }

    fn file_name(self, ending: &str) -> String {
        format!("answers-{}.{ending}", self.packet.short())
    }

    fn save(self) {
        self.session.with_all_answers(move |all| {
            let blob = text_blob(&all.to_json(), "application/json");
            download(&self.file_name("json"), &blob);
            self.session.mark_sent(all);
        });
    }

    fn copy(self) {
        if browser_has("clipboard") {
            self.mark_sent_after(window().navigator().clipboard().write_text(&self.json()));
        }
    }

    fn mark_sent(self) {
        if let Some(sent) = self.shown.try_get_value() {
            self.session.mark_sent(sent);
        }
    }

    fn mark_sent_after(self, sending: Promise) {
        spawn_local(async move {
            if JsFuture::from(sending).await.is_ok() {
                self.mark_sent();
            }
        });
    }
}

fn share_button(answers: OutgoingAnswers) -> Option<AnyView> {
    // Share sheets refuse a file that is named .json.
    let file = text_file(&answers.file_name("txt"), &answers.json());
    let shared = ShareData::new();
    shared.set_files(&Array::of1(&file));
    if !browser_has("canShare") || !window().navigator().can_share_with_data(&shared) {
        return None;
    }

    let share = move || answers.mark_sent_after(window().navigator().share_with_data(&shared));
    Some(button("", tr!("rater-share"), share))
}

fn text_to_copy(answers: OutgoingAnswers) -> AnyView {
    let text = view! {
        <textarea
            readonly
            on:focus:target=|event| event.target().select()
            on:copy=move |_| answers.mark_sent()
        >
            {answers.json()}
        </textarea>
    };
    field(tr!("rater-copy-text"), text)
}

fn browser_has(feature: &str) -> bool {
    Reflect::has(&window().navigator(), &feature.into()).unwrap_or(false)
}
