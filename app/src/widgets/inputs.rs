//! Labelled inputs over [`Binding`] values.

use std::sync::Arc;
use std::time::Duration;

use leptos::prelude::*;
use sealbook_messages::tr;
use web_sys::HtmlInputElement;

use super::binding::{Bindable, Binding};
pub use super::typed::Typed;

pub fn button(class: &'static str, label: String, on_click: impl Fn() + 'static) -> AnyView {
    boxed_button(class, label, Box::new(on_click))
}

/// Not generic, so that the page has one copy of it.
fn boxed_button(class: &'static str, label: String, on_click: Box<dyn Fn()>) -> AnyView {
    view! {
        <button type="button" class=class on:click=move |_| on_click()>{label}</button>
    }
    .into_any()
}

pub fn field(label: String, input: impl IntoView + 'static) -> AnyView {
    view! { <label class="field"><span>{label}</span> {input}</label> }.into_any()
}

/// Fields side by side.
pub fn field_row(fields: impl IntoView + 'static) -> AnyView {
    view! { <div class="fields">{fields}</div> }.into_any()
}

/// Checkboxes or radio buttons under one title.
pub fn tick_group(legend: String, ticks: Vec<AnyView>) -> AnyView {
    view! { <fieldset class="actions"><legend>{legend}</legend> {ticks}</fieldset> }.into_any()
}

/// A checkbox for each option, which puts its value into the list.
pub fn checkboxes<T: Bindable>(chosen: Binding<Vec<T>>, options: Vec<(T, String)>) -> Vec<AnyView> {
    options
        .into_iter()
        .map(|(value, label)| checkbox(label, chosen.contains(value)))
        .collect()
}

/// With a line that explains it.
pub fn explained(input: AnyView, help: String) -> AnyView {
    view! { <div class="explained">{input} <p class="help">{help}</p></div> }.into_any()
}

pub fn text_input(label: String, value: Binding<String>) -> AnyView {
    let input = view! {
        <input
            dir="auto"
            prop:value=move || value.get()
            on:input:target=move |event| value.set(event.target().value())
        />
    };
    field(label, input)
}

pub fn secret_input(label: String, value: Binding<String>) -> AnyView {
    let input = view! {
        <input
            type="password"
            autocomplete="off"
            prop:value=move || value.get()
            on:input:target=move |event| value.set(event.target().value())
        />
    };
    field(label, input)
}

pub fn text_area(label: String, value: Binding<String>) -> AnyView {
    let input = view! {
        <textarea
            dir="auto"
            rows="3"
            prop:value=move || value.get()
            on:input:target=move |event| value.set(event.target().value())
        />
    };
    field(label, input)
}

pub fn checkbox(label: String, value: Binding<bool>) -> AnyView {
    tick("checkbox", label, value)
}

pub fn radio(label: String, value: Binding<bool>) -> AnyView {
    tick("radio", label, value)
}

fn tick(kind: &'static str, label: String, value: Binding<bool>) -> AnyView {
    let input = view! {
        <input
            type=kind
            prop:checked=move || value.get()
            on:change:target=move |event| value.set(event.target().checked())
        />
    };
    view! { <label class="tick">{input} <span>{label}</span></label> }.into_any()
}

/// A choice among values, each with its label.
pub fn select<T: Bindable>(label: String, value: Binding<T>, options: Vec<(T, String)>) -> AnyView {
    let (values, names): (Vec<T>, Vec<String>) = options.into_iter().unzip();
    let values = Arc::new(values);
    let shown = Arc::clone(&values);
    let is_selected = move |index: usize| value.get() == shown[index];
    let choose = move |index: usize| {
        if let Some(chosen) = values.get(index) {
            value.set(chosen.clone());
        }
    };
    select_by_position(label, names, Arc::new(is_selected), Box::new(choose))
}

/// The part of [`select`] that is the same for every type, so that the page has one copy of it.
fn select_by_position(
    label: String,
    names: Vec<String>,
    is_selected: Arc<dyn Fn(usize) -> bool + Send + Sync>,
    choose: Box<dyn Fn(usize)>,
) -> AnyView {
    let mut options = Vec::new();
    for (index, name) in names.into_iter().enumerate() {
        let is_selected = Arc::clone(&is_selected);
        options.push(view! { <option prop:selected=move || is_selected(index)>{name}</option> });
    }
    let input = view! {
        <select
            aria-label=label.clone()
            on:change:target=move |event| choose(event.target().selected_index() as usize)
        >
            {options}
        </select>
    };
    field(label, input)
}

/// Options for [`select`], each with the label that `name` gives it.
pub fn labelled<T: Copy>(values: &[T], name: impl Fn(T) -> String) -> Vec<(T, String)> {
    values.iter().map(|&value| (value, name(value))).collect()
}

/// Options for [`select`], after one that stands for none of them.
pub fn optional<T>(none: String, options: Vec<(T, String)>) -> Vec<(Option<T>, String)> {
    let mut all = vec![(None, none)];
    for (value, name) in options {
        all.push((Some(value), name));
    }
    all
}

/// Options for [`select`] that are names, each shown as it is.
pub fn named(names: impl IntoIterator<Item = String>) -> Vec<(String, String)> {
    names.into_iter().map(|name| (name.clone(), name)).collect()
}

/// Text that is no valid number leaves the value alone, and keeps the form from being sent.
pub fn number_input<T: Typed>(label: String, value: Binding<T>) -> AnyView {
    parsed_input("number", label, value, tr!("not-a-valid-number"))
}

/// The same for any other typed value. `complaint` is shown for text that is none.
pub fn typed_input<T: Typed>(label: String, value: Binding<T>, complaint: String) -> AnyView {
    parsed_input("", label, value, complaint)
}

fn parsed_input<T: Typed>(
    class: &'static str,
    label: String,
    value: Binding<T>,
    complaint: String,
) -> AnyView {
    let text = RwSignal::new(value.peek().show());
    let input = NodeRef::<leptos::html::Input>::new();
    Effect::new(move || {
        if T::parse(&text.get_untracked()) == Some(value.get()) {
            return;
        }
        text.set(value.get().show());
        if let Some(input) = input.get_untracked() {
            input.set_custom_validity("");
        }
    });
    let on_input = move |input: HtmlInputElement| {
        text.set(input.value());
        match T::parse(&input.value()) {
            Some(parsed) => {
                input.set_custom_validity("");
                value.set(parsed);
            }
            None => input.set_custom_validity(&complaint),
        }
    };
    let input = view! {
        <input
            class=class
            node_ref=input
            prop:value=text
            on:input:target=move |event| on_input(event.target())
            on:invalid=unfold_section
        />
    };
    field(label, input)
}

/// A browser cannot point at a field in a folded section.
fn unfold_section(event: web_sys::Event) {
    if let Ok(Some(section)) = event_target::<web_sys::Element>(&event).closest("details") {
        let _ = section.set_attribute("open", "");
    }
}

/// A form that the browser checks before `on_submit` runs.
pub fn form(content: impl IntoView + 'static, on_submit: impl Fn() + 'static) -> AnyView {
    boxed_form(content.into_any(), Box::new(on_submit))
}

/// Not generic, so that the page has one copy of it.
fn boxed_form(content: AnyView, on_submit: Box<dyn Fn()>) -> AnyView {
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        on_submit();
    };
    view! { <form class="stack" on:submit=submit>{content}</form> }.into_any()
}

/// A value that follows another only after a pause, for work that must not start at every key.
pub fn after_a_pause<T: Bindable>(typed: Memo<T>, pause: Duration) -> Memo<T> {
    let settled = RwSignal::new(typed.get_untracked());
    Effect::new(move |waiting: Option<Option<TimeoutHandle>>| {
        if let Some(timer) = waiting.flatten() {
            timer.clear();
        }
        let value = typed.get();
        let settle = move || {
            settled.try_set(value);
        };
        set_timeout_with_handle(settle, pause).ok()
    });
    Memo::new(move |_| settled.get())
}
