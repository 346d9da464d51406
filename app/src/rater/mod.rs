//! The rater's page, inside the app and as a file by itself. It loads no study and starts no
//! worker.

mod desk;
mod guide;
mod item;
mod keys;
mod passage;
mod review;
pub(crate) mod saved;

use leptos::html::Main;
use sealbook_study::run::rating::{AnswerSheet, Packet};

use self::desk::{RaterPosition, RatingSession};
use self::prelude::*;
pub(crate) use self::review::Delivery;
use crate::preferences::{language_button, restore_language};

mod prelude {
    pub use leptos::prelude::*;
    pub use leptos::task::spawn_local;
    pub use sealbook_messages::tr;

    pub use crate::widgets::*;
}

/// Starts an HTML packet.
pub fn start() {
    console_error_panic_hook::set_once();
    restore_language();
    let json = document()
        .get_element_by_id("packet")
        .and_then(|slot| slot.text_content())
        .unwrap_or_default();
    document()
        .get_element_by_id("unstarted")
        .inspect(|notice| notice.remove());
    mount_to_body(move || match Packet::parse(json.as_bytes()) {
        Ok(packet) => view! { <Rater packet delivery=Delivery::File /> }.into_any(),
        Err(problem) => view! { <main>{problem_box(&problem)}</main> }.into_any(),
    });
}

#[component]
pub(crate) fn Rater(packet: Packet, delivery: Delivery) -> impl IntoView {
    let desk = RatingSession::new(packet);
    let is_ready = RwSignal::new(false);
    let language = Trigger::new();
    desk.follow_other_tabs();
    spawn_local(async move {
        desk.catch_up().await;
        if is_ready.try_set(true).is_none() {
            desk.resume();
        }
    });
    move || {
        language.track();
        is_ready
            .get()
            .then(|| untrack(|| (bar(desk), screen(desk, delivery, language))))
    }
}

fn bar(desk: RatingSession) -> impl IntoView {
    let (total, practice) = desk
        .sheet
        .with(|sheet| (sheet.packet.items.len(), sheet.packet.practice.len()));
    let done = Memo::new(move |_| desk.sheet.with(AnswerSheet::finished_items));
    let place = move || match desk.position.get() {
        RaterPosition::At(item, _) => tr!("rater-item", number = item + 1, total = total),
        RaterPosition::Practice(index) => {
            tr!("rater-practice", number = index + 1, total = practice)
        }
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
            <span class="help">{saving}</span>
            <progress max=total value=move || done.get() aria-label=tr!("rater-progress")></progress>
        </header>
    }
}

fn screen(desk: RatingSession, delivery: Delivery, language: Trigger) -> impl IntoView {
    document().set_title(&tr!("rater-title"));
    let main = NodeRef::<Main>::new();
    // Each new item starts at its top, for the eye, the keyboard and a screen reader alike.
    Effect::new(move || {
        let is_same_item = matches!(desk.position.get(), RaterPosition::At(_, 1..));
        if let Some(main) = main.get().filter(|_| !is_same_item) {
            let _ = main.focus();
            window().scroll_to_with_x_and_y(0.0, 0.0);
        }
    });
    let content = move || {
        let position = desk.position.get();
        // An item is not drawn again, which would lose a note that is being typed.
        if position == RaterPosition::Review {
            desk.arrivals.track();
        }
        untrack(|| match position {
            RaterPosition::Consent => guide::consent(desk),
            RaterPosition::Guide => guide::guide(desk),
            RaterPosition::Practice(index) => guide::practice(desk, index),
            RaterPosition::At(item, question) => item::item(desk, item, question),
            RaterPosition::Review => review::review(desk, delivery),
        })
    };
    view! {
        <main class="rater" node_ref=main tabindex="-1">
            {move || (!desk.is_saved.get()).then(|| view! { <p class="problem" role="alert">{tr!("rater-no-storage")}</p> })}
            {content}
            <div class="actions settings">{checkbox(tr!("rater-markdown"), desk.formats_markdown.into())} {language_button(language)}</div>
        </main>
    }
}
