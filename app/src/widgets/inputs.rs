//! Labelled inputs over [`Binding`] values.

use leptos::prelude::*;
use sealbook_messages::tr;

use super::bound::{Bindable, Binding};

pub fn button(class: &'static str, label: String, on_click: impl Fn() + 'static) -> AnyView {
    view! { <button type="button" class=class on:click=move |_| on_click()>{label}</button> }
        .into_any()
}

pub fn field(label: String, input: impl IntoView + 'static) -> AnyView {
    view! { <label class="field"><span>{label}</span> {input}</label> }.into_any()
}

/// With a line that explains it.
pub fn explained(input: AnyView, help: String) -> AnyView {
    view! { <div class="explained">{input} <p class="help">{help}</p></div> }.into_any()
}

pub fn text_input(label: String, value: Binding<String>) -> AnyView {
    field(
        label,
        view! { <input dir="auto" prop:value=move || value.get() on:input:target=move |event| value.set(event.target().value()) /> },
    )
}

pub fn secret_input(label: String, value: Binding<String>) -> AnyView {
    field(
        label,
        view! { <input type="password" autocomplete="off" prop:value=move || value.get() on:input:target=move |event| value.set(event.target().value()) /> },
    )
}

pub fn text_area(label: String, value: Binding<String>) -> AnyView {
    field(
        label,
        view! { <textarea dir="auto" rows="3" prop:value=move || value.get() on:input:target=move |event| value.set(event.target().value()) /> },
    )
}

pub fn checkbox(label: String, value: Binding<bool>) -> AnyView {
    tick("checkbox", label, value)
}

pub fn radio(label: String, value: Binding<bool>) -> AnyView {
    tick("radio", label, value)
}

fn tick(kind: &'static str, label: String, value: Binding<bool>) -> AnyView {
    let input = view! { <input type=kind prop:checked=move || value.get() on:change:target=move |event| value.set(event.target().checked()) /> };
    view! { <label class="tick">{input} <span>{label}</span></label> }.into_any()
}

pub fn select<T: Bindable>(
    label: String,
    value: Binding<T>,
    options: impl IntoIterator<Item = (T, String)>,
) -> AnyView {
    let (values, names): (Vec<T>, Vec<String>) = options.into_iter().unzip();
    let option = |(own, name): (T, String)| view! { <option prop:selected=move || value.get() == own>{name}</option> };
    let options = values.iter().cloned().zip(names).map(option).collect_view();
    let choose = move |index: i32| {
        values
            .get(index as usize)
            .cloned()
            .map(|chosen| value.set(chosen))
    };
    field(
        label.clone(),
        view! { <select aria-label=label on:change:target=move |event| _ = choose(event.target().selected_index())>{options}</select> },
    )
}

/// What was typed between commas.
pub fn listed(typed: &str) -> Vec<String> {
    typed
        .split(',')
        .map(str::trim)
        .filter(|part| !part.is_empty())
        .map(str::to_owned)
        .collect()
}

/// Names, each shown as it is.
pub fn named(names: impl IntoIterator<Item = String>) -> impl Iterator<Item = (String, String)> {
    names.into_iter().map(|name| (name.clone(), name))
}

/// A value that is typed as text.
pub trait Typed: Bindable {
    fn parse(text: &str) -> Option<Self>;
    fn show(&self) -> String;
}

macro_rules! typed_numbers {
    ($($number:ty),*) => {$(
        impl Typed for $number {
            fn parse(text: &str) -> Option<Self> {
                text.trim().parse().ok().filter(|number| (*number as f64).is_finite())
            }

            fn show(&self) -> String {
                self.to_string()
            }
        }
    )*};
}
typed_numbers!(f64, u32, u64);

impl<T: Typed> Typed for Option<T> {
    fn parse(text: &str) -> Option<Self> {
        if text.trim().is_empty() {
            Some(None)
        } else {
            T::parse(text).map(Some)
        }
    }

    fn show(&self) -> String {
        self.as_ref().map(T::show).unwrap_or_default()
    }
}

impl Typed for Vec<String> {
    fn parse(text: &str) -> Option<Self> {
        Some(listed(text))
    }

    fn show(&self) -> String {
        self.join(", ")
    }
}

impl Typed for Vec<u64> {
    fn parse(text: &str) -> Option<Self> {
        text.split(',').map(u64::parse).collect()
    }

    fn show(&self) -> String {
        self.iter().map(u64::show).collect::<Vec<_>>().join(", ")
    }
}

/// It may be empty.
impl Typed for Vec<u32> {
    fn parse(text: &str) -> Option<Self> {
        listed(text).iter().map(|part| u32::parse(part)).collect()
    }

    fn show(&self) -> String {
        self.iter().map(u32::show).collect::<Vec<_>>().join(", ")
    }
}

/// Text that is no valid number leaves the value alone, and keeps the form from being sent.
pub fn number_input<T: Typed>(label: String, value: Binding<T>) -> AnyView {
    let text = RwSignal::new(value.peek().show());
    let input = NodeRef::<leptos::html::Input>::new();
    Effect::new(move || {
        if T::parse(&text.get_untracked()) != Some(value.get()) {
            text.set(value.get().show());
            input
                .get_untracked()
                .inspect(|input| input.set_custom_validity(""));
        }
    });
    let typed = move |input: web_sys::HtmlInputElement| {
        text.set(input.value());
        let parsed = T::parse(&input.value());
        input.set_custom_validity(&if parsed.is_some() {
            String::new()
        } else {
            tr!("not-a-valid-number")
        });
        for parsed in parsed {
            value.set(parsed);
        }
    };
    // A browser cannot point at a field in a folded section.
    let unfold = move |_| {
        _ = input
            .get_untracked()
            .and_then(|input| input.closest("details").ok()?)
            .map(|section| section.set_attribute("open", ""))
    };
    field(
        label,
        view! { <input class="number" node_ref=input prop:value=text on:input:target=move |event| typed(event.target()) on:invalid=unfold /> },
    )
}

/// A form that the browser checks before `on_submit` runs.
pub fn form(content: impl IntoView + 'static, on_submit: impl Fn() + 'static) -> AnyView {
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        on_submit();
    };
    view! { <form class="stack" on:submit=submit>{content}</form> }.into_any()
}
