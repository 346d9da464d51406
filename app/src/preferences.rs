//! Preferences and unsent forms, which survive a reload.

use gloo_storage::{LocalStorage as Preferences, Storage};
use leptos::prelude::*;
use sealbook_core::catalogue::{Language, code};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Only a value other than `usual` is stored.
pub fn remembered<T>(key: String, usual: T) -> RwSignal<T>
where
    T: Serialize + DeserializeOwned + Clone + PartialEq + Send + Sync + 'static,
{
    let value = RwSignal::new(recall(&key).unwrap_or(usual.clone()));
    Effect::new(move || value.with(|value| keep(&key, Some(value).filter(|value| **value != usual))));
    value
}

pub fn recall<T: DeserializeOwned>(key: &str) -> Option<T> {
    has_local_storage().then(|| Preferences::get(format!("sealbook/{key}")).ok()).flatten()
}

pub fn keep<T: Serialize>(key: &str, value: Option<&T>) {
    match value {
        _ if !has_local_storage() => {}
        // With no room, the value still lasts as long as its screen.
        Some(value) => _ = Preferences::set(format!("sealbook/{key}"), value),
        None => Preferences::delete(format!("sealbook/{key}")),
    }
}

pub fn forget_under(prefix: &str) {
    let Some(storage) = has_local_storage().then(Preferences::raw) else { return };
    let keys: Vec<String> = (0..Preferences::length()).filter_map(|index| storage.key(index).ok()?).collect();
    keys.iter().filter(|key| key.starts_with(&format!("sealbook/{prefix}"))).for_each(Preferences::delete);
}

/// gloo panics where a browser blocks it.
fn has_local_storage() -> bool {
    window().local_storage().is_ok_and(|storage| storage.is_some())
}

/// The language last chosen, or else the browser's.
pub fn restore_language() {
    speak(recall("language").unwrap_or_else(|| Language::of_tag(&window().navigator().language().unwrap_or_default())));
}

/// `redraw` must draw again whatever has words in it.
pub fn language_button(redraw: Trigger) -> AnyView {
    let (other, name) = Language::current().other();
    let switch = move |_| {
        keep("language", Some(&other));
        speak(other);
        redraw.notify();
    };
    view! { <button type="button" class="quiet" lang=code(&other) on:click=switch>{name}</button> }.into_any()
}

fn speak(language: Language) {
    language.select();
    document().document_element().inspect(|root| _ = root.set_attribute("lang", &code(&language)));
}
