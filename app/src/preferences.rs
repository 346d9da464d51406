//! Texts that this browser keeps under a key: preferences and unsent forms.

use std::cell::RefCell;
use std::collections::BTreeMap;

use leptos::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::browser::from_json;

const PREFIX: &str = "sealbook/";

/// These describe files that only one tab holds, so tabs do not share them.
const OF_ONE_TAB: [&str; 5] = ["compare", "check/receipt", "agree", "judge", "calibration"];

thread_local! {
    /// What this tab last wrote under each key.
    static WRITTEN: RefCell<BTreeMap<String, String>> = const { RefCell::new(BTreeMap::new()) };
    /// What the browser had no room for. It lasts as long as the tab, and so still reaches a
    /// backup.
    static UNSTORED: RefCell<BTreeMap<String, String>> = const { RefCell::new(BTreeMap::new()) };
    static CHANGED: ArcTrigger = ArcTrigger::new();
}

pub fn recall<T: DeserializeOwned>(key: &str) -> Option<T> {
    from_json(&read(key)?).ok()
}

pub fn keep<T: Serialize>(key: &str, value: &T) {
    write(key, Some(&to_text(value)));
}

pub fn forget(key: &str) {
    write(key, None);
}

/// Whether this is the text that this tab last wrote under the key.
pub fn was_written_here(key: &str, text: &String) -> bool {
    WRITTEN.with_borrow(|written| written.get(key) == Some(text))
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
        let _ = window().dispatch_event(&event);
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

pub fn to_text<T: Serialize>(value: &T) -> String {
    serde_json::to_string(value).expect("plain data")
}
