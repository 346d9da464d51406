//! The worker: everything slow happens here, so that the page never freezes.

mod call_lock;
mod calls;
mod desk;
mod lab;
mod paper;
mod research;
mod shelf;
mod transport;
mod trays;

use std::rc::Rc;

use futures::StreamExt;
use futures::lock::Mutex;
use js_sys::Array;
use sealbook_core::view::Pace;
use sealbook_core::{Result, Source};
use sealbook_ledger::bad_input;
use sealbook_messages::Language;
use sealbook_study::study::Host;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use self::desk::WorkerState;
use crate::browser::{from_js, read_file, to_js};
use crate::protocol::{BUILD, WorkerMessage};

pub fn start() {
    std::panic::set_hook(Box::new(|panic| {
        post(&WorkerMessage::Crashed(panic.to_string()), &JsValue::NULL)
    }));
    sealbook_messages::add_researcher_messages();
    let (sender, mut inbox) = futures::channel::mpsc::unbounded();
    let receive = Closure::<dyn Fn(_)>::new(move |event: MessageEvent| {
        _ = sender.unbounded_send(event.data())
    });
    scope().set_onmessage(Some(receive.into_js_value().unchecked_ref()));
    wasm_bindgen_futures::spawn_local(async move {
        let desk = Rc::new_cyclic(|shared| Mutex::new(WorkerState::new(shared.clone())));
        while let Some(message) = inbox.next().await {
            match answer(&mut *desk.lock().await, message.unchecked_into()).await {
                Ok(payload) => post(&WorkerMessage::Reply, &payload),
                Err(problem) => post(&WorkerMessage::Failed(problem), &JsValue::NULL),
            }
        }
    });
    post(
        &WorkerMessage::Ready {
            build: BUILD.to_owned(),
        },
        &JsValue::NULL,
    );
}

async fn answer(desk: &mut WorkerState, message: Array) -> Result<JsValue> {
    let (language, tab, request): (Language, String, _) = from_js(&message.get(0))?;
    desk.trays.tab = tab;
    if language != Language::current() {
        language.select();
        desk.forget_reports();
    }
    let mut files: Vec<Source> = Vec::new();
    for file in Array::from(&message.get(1)) {
        files.push(read_file(file.unchecked_ref()).await?);
    }
    desk.answer(request, files).await
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn post(message: &WorkerMessage, payload: &JsValue) {
    scope()
        .post_message(&Array::of2(&to_js(message), payload))
        .expect("texts and blobs can be posted");
}

/// Tells the page of each further hundredth, and if the job will take long.
fn progress() -> impl FnMut(f64) {
    let mut told = 0.0;
    let mut pace = Pace::default();
    move |share| {
        if let Some(warning) = pace.warning(now_ms(), share) {
            post(&WorkerMessage::Slow(warning), &JsValue::NULL);
        }
        if (share - told).abs() >= 0.01 {
            told = share;
            post(&WorkerMessage::Progress(share), &JsValue::NULL);
        }
    }
}

fn random<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes)
        .map(|()| bytes)
        .map_err(|error| bad_input!("no-randomness", cause = error.to_string()))
}

fn now_ms() -> i64 {
    js_sys::Date::now() as i64
}

fn with_host<T>(job: impl FnOnce(&mut Host) -> Result<T>) -> Result<T> {
    job(&mut Host {
        now_ms: now_ms(),
        random: random()?,
        progress: &mut progress(),
    })
}
