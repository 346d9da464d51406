//! A form's value as a signal that survives a reload, and follows what other tabs type.

use leptos::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::browser::from_json;
use crate::drafts;
use crate::preferences::{read, recall, to_text, was_written_here, write};

/// A value that is stored as it changes. Only a value other than `usual` is stored.
pub fn remembered<T>(key: String, usual: T) -> RwSignal<T>
where
    T: Serialize + DeserializeOwned + Clone + PartialEq + Send + Sync + 'static,
{
    let value = RwSignal::new(recall(&key).unwrap_or(usual.clone()));
    let usual = StoredValue::new(usual);
    let stored = StoredText::new(key.clone());
    stored.follow_other_tabs(Box::new(move || {
        value.set(recall(&key).unwrap_or(usual.get_value()))
    }));

    Effect::new(move || {
        let current = Some(value.get()).filter(|current| *current != *usual.read_value());
        // A text that differs only in its spelling, or that this build cannot read, is left as it
        // is.
        let seen: Option<T> = stored
            .seen
            .get_value()
            .and_then(|text| from_json(&text).ok());
        if current != seen {
            stored.replace(current.as_ref().map(to_text));
        }
    });
    value
}

#[derive(Clone, Copy)]
struct StoredText {
    key: StoredValue<String>,
    /// The text that the value started from, or was last written as.
    seen: StoredValue<Option<String>>,
}

impl StoredText {
    fn new(key: String) -> Self {
        Self {
            seen: StoredValue::new(read(&key)),
            key: StoredValue::new(key),
        }
    }

    fn follow_other_tabs(self, on_change: Box<dyn Fn()>) {
        let listener = window_event_listener_untyped("storage", move |_| {
            let Some(key) = self.key.try_get_value() else {
                return;
            };
            let stored = read(&key);
            if self.seen.get_value() != stored {
                self.seen.set_value(stored);
                on_change();
            }
        });
        on_cleanup(move || listener.remove());
    }

    fn replace(self, typed: Option<String>) {
        let key = self.key.get_value();
        // A tab that was asleep has not heard what the others typed meanwhile.
        if let Some(stored) = read(&key)
            && self.seen.get_value().as_ref() != Some(&stored)
            && typed.as_ref() != Some(&stored)
            && !was_written_here(&key, &stored)
        {
            drafts::set_aside(&key, stored);
        }
        write(&key, typed.as_deref());
        self.seen.set_value(typed);
    }
}
