//! A run's side of the line to Python. It never waits for the interpreter.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use sealbook_cli::library::{Flow, FunctionReply, Noted, Supervisor};
use sealbook_core::Result;
use sealbook_ledger::Hash;
use sealbook_study::run::code::CodeCall;
use sealbook_study::run::model::JobStatus;

use crate::events::JobEvent;

const PROGRESS_PAUSE: Duration = Duration::from_millis(50);

/// What Python changes while a job is under way.
#[derive(Default)]
pub struct Controls {
    pub is_stopped: AtomicBool,
    /// By the plan's names for its functions.
    pub fingerprints: Mutex<HashMap<String, String>>,
    /// The calls that are out, by id.
    pub replies: Mutex<HashMap<u64, FunctionReply>>,
}

pub fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct PythonSupervisor {
    events: Sender<JobEvent>,
    controls: Arc<Controls>,
    calls_started: u64,
    progress_sent: Option<Instant>,
}

impl PythonSupervisor {
    pub fn new(events: Sender<JobEvent>, controls: Arc<Controls>) -> Self {
        Self {
            events,
            controls,
            calls_started: 0,
            progress_sent: None,
        }
    }

    pub fn send(&self, event: JobEvent) {
        // Nobody listens to a job that an interrupt has left behind.
        _ = self.events.send(event);
    }

    /// Passes the notes on.
    pub fn told<T>(&self, noted: Noted<T>) -> Result<T> {
        self.send_notes(noted.notes);
        noted.result
    }

    pub fn send_notes(&self, notes: Vec<String>) {
        for text in notes {
            self.send(JobEvent::Note { text });
        }
    }

    /// Keeps any that Python has set since the job began.
    pub fn know_functions(&self, fingerprints: HashMap<String, String>) {
        let mut known = locked(&self.controls.fingerprints);
        for (function, fingerprint) in fingerprints {
            known.entry(function).or_insert(fingerprint);
        }
    }
}

impl Supervisor for PythonSupervisor {
    fn tick(&mut self, step: &str, status: &JobStatus) -> Flow {
        if self.controls.is_stopped.load(Ordering::SeqCst) {
            return Flow::Stop;
        }
        let is_due = |sent: Instant| sent.elapsed() >= PROGRESS_PAUSE;
        if status.total > 0 && self.progress_sent.is_none_or(is_due) {
            self.progress_sent = Some(Instant::now());
            self.send(JobEvent::Progress {
                step: step.to_owned(),
                done: status.done,
                total: status.total,
                waiting: status.waiting.clone(),
            });
        }
        Flow::Continue
    }

    fn note(&mut self, text: &str) {
        self.send_notes(vec![text.to_owned()]);
    }

    fn function_hash(&mut self, name: &str) -> Option<Hash> {
        let fingerprints = locked(&self.controls.fingerprints);
        fingerprints.get(name).map(|text| Hash::of(text.as_bytes()))
    }

    fn start_function(&mut self, function: &str, call: &CodeCall, reply: FunctionReply) {
        self.calls_started += 1;
        locked(&self.controls.replies).insert(self.calls_started, reply);
        self.send(JobEvent::Call {
            id: self.calls_started,
            function: function.to_owned(),
            input: call.input.clone(),
            timeout_ms: call.timeout_ms,
        });
    }
}
