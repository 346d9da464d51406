//! Preferences and unsent forms, which survive a reload and follow what other tabs type.

use std::cell::RefCell;
use std::collections::BTreeMap;

use leptos::prelude::*;
use sealbook_messages::{Language, code};
use serde::Serialize;
use serde::de::DeserializeOwned;

const PREFIX: &str = "sealbook/";

/// These describe files that only one tab holds, so each tab has its own.
const OF_ONE_TAB: [&str; 5] = ["compare", "check/receipt", "agree", "judge", "calibration"];

thread_local! {
    /// What this tab last wrote under each key.
    static WRITTEN: RefCell<BTreeMap<String, String>> = const { RefCell::new(BTreeMap::new()) };
    /// What the browser had no room for. It lasts as long as the tab, and so still reaches a
    /// backup.
    static UNSTORED: RefCell<BTreeMap<String, String>> = const { RefCell::new(BTreeMap::new()) };
    static CHANGED: ArcTrigger = ArcTrigger::new();
}

/// A value that is stored as it changes, and that follows other tabs. Only a value other than
/// `usual` is stored.
pub fn remembered<T>(key: String, usual: T) -> RwSignal<T>
where
    T: Serialize + DeserializeOwned + Clone + PartialEq + Send + Sync + 'static,
{
    let value = RwSignal::new(recall(&key).unwrap_or(usual.clone()));
    // The stored text that the value started from, or was last written as.
    let seen = StoredValue::new(read(&key));

    let following = window_event_listener_untyped("storage", {
        let key = key.clone();
        let usual = usual.clone();
        move |_| {
            let stored = read(&key);
            if seen.try_get_value().is_some_and(|seen| seen != stored) {
                seen.set_value(stored);
                value.set(recall(&key).unwrap_or(usual.clone()));
            }
        }
    });
    on_cleanup(move || following.remove());

    Effect::new(move || {
        let current = Some(value.get()).filter(|current| *current != usual);
        let seen_text = seen.get_value();
        // A text that differs only in its spelling, or that this build cannot read, is left as it
        // is.
        let seen_value: Option<T> = seen_text
            .as_deref()
            .and_then(|text| serde_json::from_str(text).ok());
        if current == seen_value {
            return;
        }
        let typed = current.as_ref().map(to_text);
        // A tab that was asleep has not heard what the others typed meanwhile.
        if let Some(stored) = read(&key)
            && seen_text.as_ref() != Some(&stored)
            && typed.as_ref() != Some(&stored)
            && WRITTEN.with_borrow(|written| written.get(&key) != Some(&stored))
        {
            crate::drafts::set_aside(&key, stored);
        }
        write(&key, typed.as_deref());
        seen.set_value(typed);
    });
    value
}

pub fn recall<T: DeserializeOwned>(key: &str) -> Option<T> {
    serde_json::from_str(&read(key)?).ok()
}

pub fn keep<T: Serialize>(key: &str, value: Option<&T>) {
    write(key, value.map(to_text).as_deref());
}

pub fn read(key: &str) -> Option<String> {
    let unstored = UNSTORED.with_borrow(|unstored| unstored.get(key).cloned());
    unstored.or_else(|| storage_of(key)?.get_item(&format!("{PREFIX}{key}")).ok()?)
}

/// Returns whether the browser stored it.
pub fn write(key: &str, text: Option<&str>) -> bool {
    let name = format!("{PREFIX}{key}");
    let is_stored = storage_of(key).is_some_and(|storage| match text {
        Some(text) => storage.set_item(&name, text).is_ok(),
        None => storage.remove_item(&name).is_ok(),
    });
    let note = |texts: &mut BTreeMap<String, String>, text: Option<&str>| match text {
        Some(text) => texts.insert(key.to_owned(), text.to_owned()),
        None => texts.remove(key),
    };
    WRITTEN.with_borrow_mut(|written| note(written, text));
    UNSTORED.with_borrow_mut(|unstored| note(unstored, text.filter(|_| !is_stored)));
    CHANGED.with(|changed| changed.notify());
    is_stored
}

/// The keys of all that the tabs share.
pub fn keys() -> Vec<String> {
    let mut keys: Vec<String> = UNSTORED.with_borrow(|unstored| unstored.keys().cloned().collect());
    let Ok(Some(storage)) = window().local_storage() else {
        return keys;
    };
    for index in 0..storage.length().unwrap_or(0) {
        let name = storage.key(index).ok().flatten().unwrap_or_default();
        keys.extend(name.strip_prefix(PREFIX).map(str::to_owned));
    }
    keys
}

/// Makes the caller run again whenever anything is typed, in this tab or another.
pub fn track() {
    CHANGED.with(|changed| changed.track());
}

/// Lets [`track`] hear of other tabs.
pub fn listen_to_other_tabs() {
    window_event_listener_untyped("storage", |_| CHANGED.with(|changed| changed.notify()));
}

/// Has the forms on the screen read their stored texts again.
pub fn refresh_forms() {
    if let Ok(event) = web_sys::Event::new("storage") {
        _ = window().dispatch_event(&event);
    }
}

fn storage_of(key: &str) -> Option<web_sys::Storage> {
    let storage = if OF_ONE_TAB.contains(&key) {
        window().session_storage()
    } else {
        window().local_storage()
    };
    storage.ok().flatten()
}

fn to_text<T: Serialize>(value: &T) -> String {
    serde_json::to_string(value).expect("plain data")
}

/// The language last chosen, or else the browser's.
pub fn restore_language() {
    speak(
        recall("language").unwrap_or_else(|| {
            Language::of_tag(&window().navigator().language().unwrap_or_default())
        }),
    );
}

/// `redraw` must draw again whatever has words in it.
pub fn language_button(redraw: Trigger) -> AnyView {
    let (other, name) = Language::current().other();
    let switch = move |_| {
        keep("language", Some(&other));
        speak(other);
        redraw.notify();
    };
    view! { <button type="button" class="quiet" lang=code(&other) on:click=switch>{name}</button> }
        .into_any()
}

fn speak(language: Language) {
    language.select();
    document()
        .document_element()
        .inspect(|root| _ = root.set_attribute("lang", &code(&language)));
}
