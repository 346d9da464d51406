//! What the page shows once it has panicked. It is plain DOM, since nothing else can be trusted to
//! run.

use leptos::prelude::document;
use sealbook_messages::tr;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Element, HtmlDialogElement};

pub fn show_from_now_on() {
    std::panic::set_hook(Box::new(|panic| {
        console_error_panic_hook::hook(panic);
        let _ = show(&panic.to_string());
    }));
}

fn show(cause: &str) -> Result<(), JsValue> {
    if document().get_element_by_id("panic").is_some() {
        return Ok(());
    }
    let body = document().body().ok_or(JsValue::NULL)?;
    let title = tr!("panic-title");

    let dialog = append(&body, "dialog", "")?;
    dialog.set_id("panic");
    dialog.set_attribute("role", "alertdialog")?;
    dialog.set_attribute("aria-label", &title)?;

    let content = append(&dialog, "div", "")?;
    content.set_class_name("stack");
    append(&content, "h2", &title)?;
    append(&content, "p", &tr!("panic-text"))?;
    append(&content, "p", cause)?.set_class_name("help");

    let reopen = append(&content, "a", &tr!("panic-reopen"))?;
    reopen.set_class_name("button primary");
    // Without a fragment, the address loads the page afresh, on the screen that lists the studies.
    reopen.set_attribute("href", "")?;

    dialog.unchecked_into::<HtmlDialogElement>().show_modal()
}

fn append(parent: &Element, tag: &str, text: &str) -> Result<Element, JsValue> {
    let element = document().create_element(tag)?;
    element.set_text_content(Some(text));
    parent.append_child(&element)?;
    Ok(element)
}
