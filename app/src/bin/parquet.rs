//! Reads one Parquet file for the worker, in a worker of its own, so that only those who have such
//! a file fetch the reader.
//!
//! It posts `null` once it listens. It is then sent the file's bytes and the messages to word a
//! problem with, and posts either the rows or a list that holds the problem's JSON.

use js_sys::{Array, Uint8Array};
use sealbook_messages::Language;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

fn main() {
    let receive =
        Closure::<dyn Fn(_)>::new(|event: MessageEvent| post(&answer(Array::from(&event.data()))));
    global().set_onmessage(Some(receive.into_js_value().unchecked_ref()));
    post(&JsValue::NULL);
}

fn answer(request: Array) -> JsValue {
    let file = Uint8Array::new(&request.get(0)).to_vec();
    Language::current().load(request.get(1).as_string().unwrap_or_default());
    match sealbook_parquet::to_json_lines(file) {
        Ok(rows) => rows.into(),
        Err(problem) => {
            let json = serde_json::to_string(&problem).expect("plain data");
            Array::of1(&json.into()).into()
        }
    }
}

fn post(message: &JsValue) {
    global().post_message(message).expect("texts can be posted");
}

fn global() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}
