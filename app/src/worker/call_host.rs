//! The worker as a host of model calls: `fetch`, messages to the page, and a turn at the storage
//! between the page's requests.

use std::rc::Rc;

use futures::StreamExt;
use futures::channel::mpsc::{self, UnboundedReceiver, UnboundedSender};
use futures::future::{Either, select};
use futures::lock::Mutex;
use gloo_timers::future::TimeoutFuture;
use sealbook_core::view::Tally;
use sealbook_core::wording::plan::Fact;
use sealbook_core::{Result, view};
use sealbook_ledger::bad_input;
use sealbook_study::run::Scope;
use sealbook_study::run::model::{Answered, HttpRequest};
use sealbook_study::study::{CallHost, Due, Host, Outcome, Returned, Study};
use wasm_bindgen_futures::spawn_local;

use super::host::{now_ms, post, with_host};
use super::state::WorkerState;
use super::transport;
use crate::protocol::{Calling, Place, StudyId, WorkerMessage};

/// Adding up a run's cost reads all its calls, so it is not done for every reply.
const RECOUNT_MS: u32 = 500;
const LONGEST_WAIT_MS: u32 = 60_000;

/// What wakes a job that waits.
pub enum CallSignal {
    Returned(Box<Returned>),
    Stop,
}

pub struct WorkerHost {
    state: Rc<Mutex<WorkerState>>,
    study: StudyId,
    sender: UnboundedSender<CallSignal>,
    signals: UnboundedReceiver<CallSignal>,
    is_stopped: bool,
    count: RunCount,
    notes: Vec<String>,
}

/// The replies of the run whose calls are under way, and what they have used.
#[derive(Default)]
struct RunCount {
    so_far: Option<(Tally, Vec<Fact>)>,
    counted_at_ms: i64,
    is_current: bool,
}

impl WorkerHost {
    pub fn new(state: Rc<Mutex<WorkerState>>, study: StudyId) -> Self {
        let (sender, signals) = mpsc::unbounded();
        Self {
            state,
            study,
            sender,
            signals,
            is_stopped: false,
            count: RunCount::default(),
            notes: Vec::new(),
        }
    }

    /// It is closed once the host is dropped.
    pub fn sender(&self) -> UnboundedSender<CallSignal> {
        self.sender.clone()
    }

    /// The notes of every change that was made.
    pub fn into_notes(self) -> Vec<String> {
        self.notes
    }

    /// Reads the study as it is stored now.
    pub async fn read<T>(&self, read: impl FnOnce(&Study) -> Result<T>) -> Result<T> {
        read(self.state.lock().await.study(self.study).await?)
    }

    async fn show_progress(&mut self, due: &Due) -> Result<()> {
        let is_time_to_count = now_ms() - self.count.counted_at_ms >= i64::from(RECOUNT_MS);
        if !self.count.is_current && is_time_to_count {
            let count = |study: &Study| match due.scope {
                Scope::Study => Ok(None),
                Scope::Run(id) => Ok(Some(view::calls_so_far(study.run(Some(id))?, due.work))),
            };
            self.count = RunCount {
                so_far: self.read(count).await?,
                counted_at_ms: now_ms(),
                is_current: true,
            };
        }

        post(&WorkerMessage::Calling(Calling {
            place: Place {
                study: self.study,
                scope: due.scope,
            },
            work: due.work,
            status: due.job.status.clone(),
            is_stopping: self.is_stopped,
            so_far: self.count.so_far.clone(),
        }));
        Ok(())
    }
}

impl CallHost for WorkerHost {
    fn now_ms(&self) -> i64 {
        now_ms()
    }

    fn send(&mut self, request: HttpRequest) {
        let sender = self.sender();
        spawn_local(async move {
            let start = now_ms();
            let result = transport::send(&request).await;
            let returned = Returned {
                request,
                result,
                latency_ms: (now_ms() - start).max(0) as u32,
            };
            let _ = sender.unbounded_send(CallSignal::Returned(Box::new(returned)));
        });
    }

    async fn wait(&mut self, due: &Due, longest_ms: Option<u32>) -> Result<Vec<Returned>> {
        self.show_progress(due).await?;

        let until_next_look = if self.count.is_current {
            LONGEST_WAIT_MS
        } else {
            RECOUNT_MS
        };
        let timeout = TimeoutFuture::new(longest_ms.unwrap_or(u32::MAX).min(until_next_look));
        let mut next = match select(self.signals.next(), timeout).await {
            Either::Left((signal, _)) => signal,
            Either::Right(_) => None,
        };

        let mut returned = Vec::new();
        while let Some(signal) = next {
            match signal {
                CallSignal::Returned(call) => returned.push(*call),
                CallSignal::Stop => self.is_stopped = true,
            }
            next = self.signals.try_recv().ok();
        }
        Ok(returned)
    }

    fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    async fn store_replies(&mut self, scope: Scope, replies: Vec<Answered>) -> Result<()> {
        self.count.is_current = false;
        let studies = &mut self.state.lock().await.studies;
        loop {
            let study = &mut studies.open(self.study).await?.study;
            let outcome = with_host(|host| study.add_replies(scope, replies.clone(), host))?;
            match studies.save(&outcome.addition, false).await {
                // The replies are paid for, so they go on top of what another tab has just written.
                Err(problem) if problem.code == "changed-elsewhere" => {}
                // The only note is that of replies to calls which were answered already.
                Ok(_) if !outcome.notes.is_empty() => return Err(bad_input!("calls-elsewhere")),
                saved => return saved.map(drop),
            }
        }
    }

    async fn change(
        &mut self,
        change: impl FnOnce(&mut Study, &mut Host) -> Result<Outcome>,
    ) -> Result<()> {
        // The next calls may be another run's.
        self.count = RunCount::default();
        let studies = &mut self.state.lock().await.studies;
        self.notes.extend(studies.change(self.study, change).await?);
        Ok(())
    }
}
