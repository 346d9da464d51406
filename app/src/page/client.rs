//! The page's line to its worker, which is started at the first request and again after a cancel or
//! a crash.

use std::cell::RefCell;
use std::collections::VecDeque;

use futures::channel::oneshot;
use js_sys::Array;
use leptos::prelude::*;
use sealbook_core::{Problem, Result};
use sealbook_ledger::bad_input;
use sealbook_messages::{Language, tr};
use sealbook_study::run::model::JobStatus;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::{File, MessageEvent, Worker};

use super::state::app;
use crate::browser::{from_js, text_blob, to_js};
use crate::protocol::{BUILD, Request, WorkerMessage};

struct WorkerConnection {
    worker: Worker,
    /// Requests made before the worker listens. `None` once it does.
    held: Option<Vec<Array>>,
    waiting: VecDeque<oneshot::Sender<Result<JsValue>>>,
}

thread_local! {
    static LINE: RefCell<Option<WorkerConnection>> = const { RefCell::new(None) };
}

pub async fn call<T: DeserializeOwned>(request: Request, files: Vec<File>) -> Result<T> {
    from_js(&call_raw(request, files).await?)
}

pub async fn call_raw(request: Request, files: Vec<File>) -> Result<JsValue> {
    let (sender, reply) = oneshot::channel();
    // `app/start.js` names the tab.
    let tab = document()
        .document_element()
        .and_then(|root| root.get_attribute("data-tab"))
        .unwrap_or_default();
    let message = Array::of2(
        &to_js(&(Language::current(), tab, request)),
        &files.into_iter().collect::<Array>(),
    );
    LINE.with_borrow_mut(|line| {
        let line = match line {
            Some(line) => line,
            None => line.insert(connect()?),
        };
        line.waiting.push_back(sender);
        match &mut line.held {
            Some(held) => held.push(message),
            None => line.post(&message),
        }
        Ok(())
    })?;
    app().open_requests.update(|count| *count += 1);
    let reply = reply
        .await
        .expect("every request is answered, if only by `hang_up`");
    app().open_requests.update(|count| *count -= 1);
    app().progress.set(None);
    app().time_left.set(None);
    reply
}

/// Stops the worker wherever it is. A write under way lands whole or not at all.
pub fn hang_up(why: Problem) {
    if let Some(line) = LINE.take() {
        line.worker.set_onmessage(None);
        line.worker.terminate();
        if app().calling.get_untracked().is_some() {
            end_calls(Err(sealbook_ledger::refused!("job-cancelled")));
        }
        for sender in line.waiting {
            sender.send(Err(why.clone()));
        }
    }
}

/// Whether this is `check.html`, which runs from a disk and has only the screen that checks a
/// bundle.
pub fn is_offline_checker() -> bool {
    inline_worker().is_some()
}

/// A page on a disk may not load another file, so it holds the worker's script itself.
fn inline_worker() -> Option<web_sys::Element> {
    document().get_element_by_id("inline-worker")
}

fn connect() -> Result<WorkerConnection> {
    let address = match inline_worker().and_then(|script| script.text_content()) {
        Some(script) => {
            web_sys::Url::create_object_url_with_blob(&text_blob(&script, "text/javascript"))
        }
        None => Ok("./worker_loader.js".to_owned()),
    };
    let worker = (address.and_then(|address| Worker::new(&address)))
        .map_err(|error| bad_input!("worker-stopped", cause = format!("{error:?}")))?;
    let on_error = Closure::<dyn Fn(_)>::new(|event: JsValue| {
        let cause = js_sys::Reflect::get(&event, &"message".into())
            .ok()
            .and_then(|message| message.as_string());
        hang_up(bad_input!(
            "worker-stopped",
            cause = cause.unwrap_or_else(|| tr!("worker-not-loaded"))
        ));
    });
    worker.set_onerror(Some(on_error.into_js_value().unchecked_ref()));
    worker.set_onmessage(Some(
        Closure::<dyn Fn(_)>::new(receive)
            .into_js_value()
            .unchecked_ref(),
    ));
    Ok(WorkerConnection {
        worker,
        held: Some(vec![]),
        waiting: VecDeque::new(),
    })
}

fn receive(event: MessageEvent) {
    let data = Array::from(&event.data());
    let settle = |reply| {
        LINE.with_borrow_mut(|line| {
            _ = line
                .as_mut()
                .and_then(|line| line.waiting.pop_front())
                .map(|sender| sender.send(reply))
        })
    };
    match from_js(&data.get(0)) {
        Ok(WorkerMessage::Ready { build }) if build != BUILD => {
            hang_up(bad_input!("app-out-of-step", cause = build))
        }
        Ok(WorkerMessage::Ready { .. }) => LINE.with_borrow_mut(|line| {
            for line in line.iter_mut() {
                line.held
                    .take()
                    .iter()
                    .flatten()
                    .for_each(|message| line.post(message))
            }
        }),
        Ok(WorkerMessage::Progress(share)) => app().progress.set(Some(share)),
        Ok(WorkerMessage::Slow(warning)) => app().time_left.set(Some(warning)),
        Ok(WorkerMessage::Reply) => settle(Ok(data.get(1))),
        Ok(WorkerMessage::Failed(problem)) => settle(Err(problem)),
        Ok(WorkerMessage::Crashed(cause)) => hang_up(bad_input!("worker-stopped", cause = cause)),
        Ok(WorkerMessage::Calling(job)) => app().calling.set(Some(job)),
        Ok(WorkerMessage::CallsEnded(outcome)) => end_calls(outcome),
        Err(problem) => hang_up(problem),
    }
}

fn end_calls(outcome: Result<(JobStatus, Vec<String>)>) {
    let told = |(
        JobStatus {
            done,
            total,
            retries,
            ..
        },
        notes,
    )| {
        [
            vec![tr!(
                "calls-done",
                done = done,
                total = total,
                retries = retries
            )],
            notes,
        ]
        .concat()
    };
    app().calling.set(None);
    app().notice.set(Some(outcome.map(told)));
    app().announce_change();
}

impl WorkerConnection {
    fn post(&self, message: &Array) {
        self.worker
            .post_message(message)
            .expect("texts and files can be posted");
    }
}
