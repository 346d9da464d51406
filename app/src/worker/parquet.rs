//! Having Parquet files read by `bin/parquet.rs`, which is fetched when the first one comes.

use futures::StreamExt;
use futures::channel::mpsc::{self, UnboundedReceiver};
use js_sys::{Array, Uint8Array};
use sealbook_core::{Problem, Result, Source};
use sealbook_ledger::bad_input;
use sealbook_messages::Language;
use wasm_bindgen::prelude::*;
use web_sys::{Event, MessageEvent, Worker};

use crate::browser::{fetch_text, from_js};
use crate::messages;

/// Gives a Parquet file its rows, and leaves any other file as it is.
pub async fn unpack(mut file: Source) -> Result<Source> {
    if file.is_parquet() {
        let rows = rows_of(&file.bytes).await;
        file.unpacked = Some(rows.map_err(|problem| problem.at(&file.name))?);
    }
    Ok(file)
}

async fn rows_of(bytes: &[u8]) -> Result<String> {
    let not_loaded = || bad_input!("parquet-not-loaded");
    let wording = fetch_text(&messages::file_name(Language::current())).await;
    let wording = wording.map_err(|_| not_loaded())?;
    let mut program = ParquetProgram::start().ok_or_else(not_loaded)?;
    program.next_message().await.ok_or_else(not_loaded)?;

    program.send(bytes, &wording);
    // The reader panics on some damaged files, which ends its program and not this one.
    let reply = program.next_message().await;
    let reply = reply.ok_or_else(|| bad_input!("parquet-damaged"))?;
    match reply.as_string() {
        Some(rows) => Ok(rows),
        None => Err(from_js::<Problem>(&Array::from(&reply).get(0))?),
    }
}

/// It ends when this is dropped, which gives its memory back.
struct ParquetProgram {
    worker: Worker,
    /// `None` is an error.
    inbox: UnboundedReceiver<Option<JsValue>>,
}

impl ParquetProgram {
    fn start() -> Option<Self> {
        let worker = Worker::new("./parquet_loader.js").ok()?;
        let (messages, inbox) = mpsc::unbounded();
        let errors = messages.clone();
        let on_message = Closure::<dyn Fn(_)>::new(move |event: MessageEvent| {
            let _ = messages.unbounded_send(Some(event.data()));
        });
        let on_error = Closure::<dyn Fn(_)>::new(move |event: Event| {
            // Or the page would take it for a crash of this worker.
            event.prevent_default();
            let _ = errors.unbounded_send(None);
        });
        worker.set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
        worker.set_onerror(Some(on_error.into_js_value().unchecked_ref()));
        Some(Self { worker, inbox })
    }

    fn send(&self, bytes: &[u8], wording: &str) {
        let bytes = Uint8Array::from(bytes);
        let request = Array::of2(&bytes, &wording.into());
        self.worker
            .post_message_with_transfer(&request, &Array::of1(&bytes.buffer()))
            .expect("bytes and texts can be posted");
    }

    async fn next_message(&mut self) -> Option<JsValue> {
        self.inbox.next().await.flatten()
    }
}

impl Drop for ParquetProgram {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
