//! Answering the Report screen.

use sealbook_core::book::Book;
use sealbook_core::paper::Query;
use sealbook_core::run::Run;
use sealbook_core::{Result, Source};
use wasm_bindgen::JsValue;

pub fn answer(_: &Book, _: &Run, query: Query, _: &[Source]) -> Result<JsValue> {
    match query {}
}
