//! The dialog before a step that cannot be undone.

use std::sync::Arc;

use leptos::ev::SubmitEvent;
use leptos::html::Dialog;
use leptos::prelude::*;
use sealbook_core::wording::plan::Fact;
use sealbook_messages::tr;

use super::state::app;
use crate::widgets::{button, fact_list, field};

/// What to confirm, and what to do then.
#[derive(Clone)]
pub struct Confirmation {
    /// The dialog's title, and the label of its button.
    action: String,
    text: String,
    facts: Vec<Fact>,
    asks_for_reason: bool,
    /// Given the reason that was typed.
    on_yes: Arc<dyn Fn(String) + Send + Sync>,
}

impl Confirmation {
    pub fn new(
        action: String,
        text: String,
        on_yes: impl Fn(String) + Send + Sync + 'static,
    ) -> Self {
        Self {
            action,
            text,
            facts: Vec::new(),
            asks_for_reason: false,
            on_yes: Arc::new(on_yes),
        }
    }

    pub fn with_facts(self, facts: Vec<Fact>) -> Self {
        Self { facts, ..self }
    }

    /// A reason must be typed first.
    pub fn with_reason(self) -> Self {
        Self {
            asks_for_reason: true,
            ..self
        }
    }

    pub fn ask(self) {
        app().question.set(Some(self));
    }

    /// A button that asks it.
    pub fn button(self, class: &'static str) -> AnyView {
        button(class, self.action.clone(), move || self.clone().ask())
    }

    pub(super) fn dialog(self) -> impl IntoView {
        let dialog = NodeRef::<Dialog>::new();
        let reason = RwSignal::new(String::new());
        Effect::new(move || {
            if let Some(dialog) = dialog.get() {
                let _ = dialog.show_modal();
            }
        });
        let close = move || {
            if let Some(dialog) = dialog.get_untracked() {
                dialog.close();
            }
        };
        let confirm = move |event: SubmitEvent| {
            event.prevent_default();
            close();
            (self.on_yes)(reason.get_untracked());
        };
        let reason_input = self.asks_for_reason.then(|| {
            field(
                tr!("reason"),
                view! { <input required pattern=".*\\S.*" bind:value=reason /> },
            )
        });

        view! {
            <dialog node_ref=dialog aria-labelledby="question">
                <form on:submit=confirm class="stack">
                    <h2 id="question">{self.action.clone()}</h2>
                    <p>{self.text}</p>
                    {fact_list(self.facts)}
                    {reason_input}
                    <div class="actions end">
                        {button("", tr!("cancel"), close)}
                        <button class="primary" type="submit">{self.action}</button>
                    </div>
                </form>
            </dialog>
        }
    }
}
