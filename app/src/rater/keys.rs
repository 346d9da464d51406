//! The keyboard.

use leptos::ev::KeyboardEvent;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

use super::prelude::*;
use super::session::RatingSession;

#[derive(Clone, Copy, PartialEq)]
pub enum RaterKey {
    Left,
    Right,
    /// A digit, or a capital letter.
    Sign(char),
}

pub const UNDO: RaterKey = RaterKey::Sign('U');

/// Calls `press` for as long as the rater stays where they are. It returns whether the key meant
/// something.
pub fn on_key(session: RatingSession, press: impl Fn(RaterKey) -> bool + 'static) {
    let position = session.position.get_untracked();
    let keys = window_event_listener(leptos::ev::keydown, move |event| {
        let is_modified = event.ctrl_key() || event.meta_key() || event.alt_key();
        let is_meant =
            !is_modified && !event.is_composing() && !event.repeat() && !event.default_prevented();
        if !is_meant || session.position.try_get_untracked() != Some(position) {
            return;
        }
        let target = event_target::<Element>(&event);
        // An image's viewer has keys of its own.
        if matches!(document().query_selector("dialog[open]"), Ok(Some(_))) {
            return;
        }
        if target
            .matches("textarea, input:not([type=checkbox], [type=range])")
            .unwrap_or(false)
        {
            if event.key() == "Escape" {
                let _ = target.unchecked_ref::<HtmlElement>().blur();
            }
            return;
        }
        let Some(key) = key_of(&event) else { return };
        if matches!(key, RaterKey::Left | RaterKey::Right) && takes_arrows(&target) {
            return;
        }
        if press(key) {
            event.prevent_default();
        }
    });
    on_cleanup(move || keys.remove());
}

/// A clip's slider does, and so does a table that is wider than the page.
fn takes_arrows(target: &Element) -> bool {
    let is = |selector: &str| target.matches(selector).unwrap_or(false);
    is("[type=range]") || (is(".wide-table") && target.scroll_width() > target.client_width())
}

/// What the key says comes first: without Num Lock, the number pad's 4 is an arrow.
/// Where it says neither a digit nor a Latin letter, as under a Korean layout, its place counts.
fn key_of(event: &KeyboardEvent) -> Option<RaterKey> {
    let sign = |text: &str| {
        let letter = text
            .chars()
            .next()
            .filter(|letter| text.len() == 1 && letter.is_ascii_alphanumeric())?;
        Some(RaterKey::Sign(letter.to_ascii_uppercase()))
    };
    let place = event.code();
    match event.key().as_str() {
        "ArrowLeft" => Some(RaterKey::Left),
        "ArrowRight" => Some(RaterKey::Right),
        said => {
            sign(said).or_else(|| sign(place.strip_prefix("Digit").or(place.strip_prefix("Key"))?))
        }
    }
}
