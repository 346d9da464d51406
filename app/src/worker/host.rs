//! What the worker has from the browser: the time, randomness, and a line to the page.

use js_sys::Array;
use sealbook_core::Result;
use sealbook_core::view::Pace;
use sealbook_core::wording::Catalogue;
use sealbook_ledger::bad_input;
use sealbook_study::study::Host;
use wasm_bindgen::prelude::*;
use web_sys::DedicatedWorkerGlobalScope;

use crate::browser::to_js;
use crate::protocol::WorkerMessage;

/// Runs a step of a study at the present time, with fresh randomness.
pub fn with_host<T>(step: impl FnOnce(&mut Host) -> Result<T>) -> Result<T> {
    step(&mut Host {
        now_ms: now_ms(),
        random: random()?,
        progress: &mut progress(),
        phrasebook: &Catalogue,
    })
}

/// Tells the page of each further hundredth, and if the work will take long.
pub fn progress() -> impl FnMut(f64) {
    let mut told = 0.0;
    let mut pace = Pace::default();
    move |share| {
        if let Some(warning) = pace.warning(now_ms(), share) {
            post(&WorkerMessage::Slow(warning));
        }
        if (share - told).abs() >= 0.01 {
            told = share;
            post(&WorkerMessage::Progress(share));
        }
    }
}

pub fn random<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes)
        .map_err(|error| bad_input!("no-randomness", cause = error.to_string()))?;
    Ok(bytes)
}

pub fn now_ms() -> i64 {
    js_sys::Date::now() as i64
}

pub fn post(message: &WorkerMessage) {
    post_with(message, &JsValue::NULL);
}

pub fn post_with(message: &WorkerMessage, payload: &JsValue) {
    global()
        .post_message(&Array::of2(&to_js(message), payload))
        .expect("texts and blobs can be posted");
}

pub fn global() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}
