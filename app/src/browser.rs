//! What the page and the worker both need of the browser.

use js_sys::{Array, Uint8Array};
use sealbook_core::{Result, Source, bad_input, limits};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, File};

pub async fn read_file(file: &File) -> Result<Source> {
    limits::check_file_size(&file.name(), file.size() as u64)?;
    let buffer =
        JsFuture::from(file.array_buffer()).await.map_err(|_| bad_input!("file-unreadable").at(&file.name()))?;
    Ok(Source::new(file.name(), Uint8Array::new(&buffer).to_vec()))
}

pub fn text_blob(text: &str, media_type: &str) -> Blob {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    Blob::new_with_u8_array_sequence_and_options(&Array::of1(&Uint8Array::from(text.as_bytes())), &options)
        .expect("bytes make a blob")
}

pub fn text_file(name: &str, text: &str) -> File {
    File::new_with_blob_sequence(&Array::of1(&text_blob(text, "text/plain")), name).expect("a blob makes a file")
}

pub fn to_js(value: &impl serde::Serialize) -> JsValue {
    serde_json::to_string(value).expect("plain data").into()
}

pub fn from_js<T: serde::de::DeserializeOwned>(json: &JsValue) -> Result<T> {
    serde_json::from_str(&json.as_string().unwrap_or_default())
        .map_err(|error| bad_input!("app-out-of-step", cause = error.to_string()))
}
