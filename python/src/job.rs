//! One request, on a thread of its own, so that Python can hear an interrupt and make calls.

use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use sealbook_ledger::bad_input;
use sealbook_messages::Language;
use sealbook_study::run::code::CodeEnding;

use crate::events::JobEvent;
use crate::requests::PackageRequest;
use crate::supervisor::{Controls, PythonSupervisor, locked};

/// As much as the command's main thread has.
const STACK_BYTES: usize = 8 << 20;

#[pyclass(frozen, name = "Job", module = "sealbook._native")]
pub struct PackageJob {
    events: Mutex<Receiver<JobEvent>>,
    controls: Arc<Controls>,
}

#[pymethods]
impl PackageJob {
    #[new]
    fn new(request: String) -> PyResult<Self> {
        // The threads of rayon's global pool would be missing in a process that Python forks later.
        let pool = rayon::ThreadPoolBuilder::new()
            .stack_size(STACK_BYTES)
            .panic_handler(drop)
            .build()
            .map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
        let (sender, events) = mpsc::channel();
        let controls = Arc::new(Controls::default());
        let supervisor = PythonSupervisor::new(sender, controls.clone());
        pool.spawn(move || work(request, supervisor));
        Ok(Self {
            events: Mutex::new(events),
            controls,
        })
    }

    /// The events so far as a JSON list, after waiting up to this long for the first.
    fn wait(&self, python: Python<'_>, seconds: f64) -> PyResult<String> {
        python.detach(|| {
            let receiver = locked(&self.events);
            let mut events = match receiver.recv_timeout(Duration::from_secs_f64(seconds)) {
                Ok(event) => vec![event],
                Err(RecvTimeoutError::Timeout) => Vec::new(),
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("Sealbook's core has panicked"));
                }
            };
            events.extend(receiver.try_iter());
            Ok(serde_json::to_string(&events).expect("plain data"))
        })
    }

    /// Has a run store what has come in, and end.
    fn stop(&self) {
        self.controls.is_stopped.store(true, Ordering::SeqCst);
    }

    /// Says how a function's call ended.
    fn reply(&self, call: u64, kind: &str, text: String, seconds: f64) -> PyResult<()> {
        let ending = match kind {
            "replied" => CodeEnding::Replied(text.into_bytes()),
            "crashed" => CodeEnding::Crashed(text),
            "timed_out" => CodeEnding::TimedOut,
            "unusable" => CodeEnding::Unusable(text),
            "cannot_start" => CodeEnding::CannotStart(text),
            "lost" => CodeEnding::Lost(text),
            "cancelled" => CodeEnding::Cancelled,
            _ => return Err(PyValueError::new_err(kind.to_owned())),
        };
        let reply = locked(&self.controls.replies).remove(&call);
        if let Some(reply) = reply {
            reply.send(ending, Duration::from_secs_f64(seconds));
        }
        Ok(())
    }

    /// Says that a function has changed.
    fn set_fingerprint(&self, function: String, fingerprint: String) {
        locked(&self.controls.fingerprints).insert(function, fingerprint);
    }
}

/// For this thread, as the command does.
pub fn select_language() {
    Language::of_tag(&std::env::var("SEALBOOK_LANG").unwrap_or_default()).select();
}

fn work(text: String, mut supervisor: PythonSupervisor) {
    select_language();
    let request = serde_json::from_str::<PackageRequest>(&text)
        .map_err(|error| bad_input!("python-option-unusable", cause = error.to_string()));
    drop(text);
    let event = match request.and_then(|request| request.answer(&mut supervisor)) {
        Ok(value) => JobEvent::Done { value },
        Err(problem) => JobEvent::Failed { problem },
    };
    supervisor.send(event);
}
