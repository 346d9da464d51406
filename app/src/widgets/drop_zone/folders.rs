//! The files in folders that were dropped or chosen, each named by its path.

use js_sys::{Array, Function, Promise, Reflect};
use leptos::prelude::document;
use wasm_bindgen::prelude::Closure;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{DataTransfer, File, HtmlInputElement};

use super::files_of;

/// Whether a file in a folder is wanted, by its path.
pub type FileFilter = fn(&str) -> bool;

/// What was dropped, if a folder is among it. A browser tells only while the drop is handled.
pub fn entries_with_folder(dropped: &DataTransfer) -> Option<Vec<JsValue>> {
    let items = Reflect::get(dropped, &"items".into()).ok()?;
    let entries: Vec<JsValue> = Array::from(&items)
        .iter()
        .filter_map(|item| method(&item, "webkitGetAsEntry").ok()?.call0(&item).ok())
        .filter(JsValue::is_object)
        .collect();
    entries.iter().any(is_folder).then_some(entries)
}

pub async fn files_under(
    mut entries: Vec<JsValue>,
    is_wanted: FileFilter,
) -> Result<Vec<File>, JsValue> {
    let mut files = Vec::new();
    while let Some(entry) = entries.pop() {
        if is_folder(&entry) {
            entries.extend(entries_in(&entry).await?);
            continue;
        }
        let full_path = text_of(&entry, "fullPath");
        let path = full_path.trim_start_matches('/');
        if !path.contains('/') || is_wanted(path) {
            let file = call_back(&entry, "file").await?;
            files.push(named(&file, path)?);
        }
    }
    files.sort_by_cached_key(File::name);
    Ok(files)
}

/// Opens the browser's dialog for a folder.
pub fn choose_folder(
    is_wanted: FileFilter,
    on_files: impl FnOnce(Vec<File>) + 'static,
) -> Result<(), JsValue> {
    let input: HtmlInputElement = document().create_element("input")?.unchecked_into();
    input.set_type("file");
    input.set_attribute("webkitdirectory", "")?;
    let chooser = input.clone();
    let on_change = Closure::once_into_js(move || {
        let mut files = Vec::new();
        for file in files_of(chooser.files()) {
            let path = text_of(&file, "webkitRelativePath");
            if is_wanted(&path) {
                files.push(named(&file, &path).unwrap_or(file));
            }
        }
        files.sort_by_cached_key(File::name);
        on_files(files);
    });
    input.set_onchange(Some(on_change.unchecked_ref()));
    input.click();
    Ok(())
}

async fn entries_in(folder: &JsValue) -> Result<Vec<JsValue>, JsValue> {
    let reader = method(folder, "createReader")?.call0(folder)?;
    let mut entries = Vec::new();
    // A reader gives a hundred or so at a time.
    loop {
        let batch = Array::from(&call_back(&reader, "readEntries").await?);
        if batch.length() == 0 {
            return Ok(entries);
        }
        entries.extend(batch.iter());
    }
}

fn named(file: &JsValue, path: &str) -> Result<File, JsValue> {
    File::new_with_blob_sequence(&Array::of1(file), path)
}

fn is_folder(entry: &JsValue) -> bool {
    Reflect::get(entry, &"isDirectory".into()).is_ok_and(|value| value.is_truthy())
}

fn text_of(object: &JsValue, property: &str) -> String {
    let value = Reflect::get(object, &property.into());
    value
        .ok()
        .and_then(|value| value.as_string())
        .unwrap_or_default()
}

fn method(object: &JsValue, name: &str) -> Result<Function, JsValue> {
    Reflect::get(object, &name.into())?.dyn_into()
}

/// Awaits a method that takes one function for its result and one for its error.
async fn call_back(object: &JsValue, name: &str) -> Result<JsValue, JsValue> {
    let method = method(object, name)?;
    let promise = Promise::new(&mut |resolve, reject| {
        if let Err(error) = method.call2(object, &resolve, &reject) {
            let _ = reject.call1(&JsValue::NULL, &error);
        }
    });
    JsFuture::from(promise).await
}
