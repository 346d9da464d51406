//! What the page shows once it has panicked. It is plain DOM, since nothing else can be trusted to
//! run.

use leptos::prelude::document;
use sealbook_messages::tr;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Element, HtmlDialogElement};

pub fn show_from_now_on() {
    std::panic::set_hook(Box::new(|panic| {
        console_error_panic_hook::hook(panic);
        _ = show(&panic.to_string());
    }));
}

fn show(cause: &str) -> Result<(), JsValue> {
    let add = |parent: &Element, tag: &str, text: &str, attributes: &[(&str, &str)]| {
        let element = document().create_element(tag)?;
        element.set_text_content(Some(text));
        attributes
            .iter()
            .try_for_each(|(name, value)| element.set_attribute(name, value))?;
        parent.append_child(&element).map(|_| element)
    };
    if document().get_element_by_id("panic").is_some() {
        return Ok(());
    }
    let body = document().body().ok_or(JsValue::NULL)?;
    let title = tr!("panic-title");
    let dialog = add(
        &body,
        "dialog",
        "",
        &[
            ("id", "panic"),
            ("role", "alertdialog"),
            ("aria-label", &title),
        ],
    )?;
    let content = add(&dialog, "div", "", &[("class", "stack")])?;
    add(&content, "h2", &title, &[])?;
    add(&content, "p", &tr!("panic-text"), &[])?;
    add(&content, "p", cause, &[("class", "help")])?;
    // Without a fragment, the address loads the page afresh, on the screen that lists the studies.
    add(
        &content,
        "a",
        &tr!("panic-reopen"),
        &[("class", "button primary"), ("href", "")],
    )?;
    dialog.unchecked_into::<HtmlDialogElement>().show_modal()
}
