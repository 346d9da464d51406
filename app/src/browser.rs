//! Files and JSON, to and from the browser.

use js_sys::{Array, Uint8Array};
use sealbook_core::{Result, Source};
use sealbook_ledger::{bad_input, limits};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, File, FilePropertyBag, HtmlAnchorElement, Url};

pub async fn read_file(file: &File) -> Result<Source> {
    limits::check_file_size(&file.name(), file.size() as u64)?;
    let buffer = JsFuture::from(file.array_buffer())
        .await
        .map_err(|_| bad_input!("file-unreadable").at(&file.name()))?;
    Ok(Source::new(file.name(), Uint8Array::new(&buffer).to_vec()))
}

pub fn text_blob(text: &str, media_type: &str) -> Blob {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    Blob::new_with_u8_array_sequence_and_options(
        &Array::of1(&Uint8Array::from(text.as_bytes())),
        &options,
    )
    .expect("bytes make a blob")
}

pub fn text_file(name: &str, text: &str) -> File {
    let options = FilePropertyBag::new();
    options.set_type("text/plain");
    File::new_with_blob_sequence_and_options(&Array::of1(&text_blob(text, "")), name, &options)
        .expect("a blob makes a file")
}

pub fn download(name: &str, blob: &Blob) {
    // Untyped, so that no browser adds an ending to the name.
    let untyped = blob
        .slice_with_f64_and_f64_and_content_type(0.0, blob.size(), "application/octet-stream")
        .expect("a whole blob");
    let address = Url::create_object_url_with_blob(&untyped).expect("a blob has an address");
    follow(name, &address);
    leptos::prelude::set_timeout(
        move || _ = Url::revoke_object_url(&address),
        std::time::Duration::from_secs(60),
    );
}

pub fn follow(name: &str, address: &str) {
    let link: HtmlAnchorElement = leptos::prelude::document()
        .create_element("a")
        .expect("a valid tag")
        .unchecked_into();
    link.set_href(address);
    link.set_download(name);
    link.click();
}

pub fn to_js(value: &impl serde::Serialize) -> JsValue {
    serde_json::to_string(value).expect("plain data").into()
}

pub fn from_js<T: serde::de::DeserializeOwned>(json: &JsValue) -> Result<T> {
    serde_json::from_str(&json.as_string().unwrap_or_default())
        .map_err(|error| bad_input!("app-out-of-step", cause = error.to_string()))
}
