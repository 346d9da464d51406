//! The language of a page, and the button that changes it.

use leptos::prelude::*;
use leptos::task::spawn_local;
use sealbook_core::{Problem, Result};
use sealbook_messages::{Language, code};

use crate::messages;
use crate::preferences::{keep, recall};

const KEY: &str = "language";

/// The language last chosen, or else the browser's.
pub fn preferred() -> Language {
    recall(KEY)
        .unwrap_or_else(|| Language::of_tag(&window().navigator().language().unwrap_or_default()))
}

/// Makes it the page's language, once its messages have come.
pub async fn speak(language: Language) -> Result<()> {
    messages::select(language).await?;
    if let Some(root) = document().document_element() {
        let _ = root.set_attribute("lang", &code(&language));
    }
    Ok(())
}

/// `redraw` must draw again whatever has words in it.
pub fn language_button(redraw: Trigger, on_failure: fn(Problem)) -> AnyView {
    let (other, name) = Language::current().other();
    let switch = move |_| spawn_local(switch_to(other, redraw, on_failure));
    view! {
        <button type="button" class="quiet" lang=code(&other) on:click=switch>{name}</button>
    }
    .into_any()
}

async fn switch_to(language: Language, redraw: Trigger, on_failure: fn(Problem)) {
    // A reload that comes before the messages must find the choice.
    keep(KEY, &language);
    match speak(language).await {
        Ok(()) => redraw.notify(),
        Err(problem) => {
            keep(KEY, &Language::current());
            on_failure(problem);
        }
    }
}
