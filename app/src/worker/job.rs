//! A job of model calls. It runs beside the page's requests, and waits its turn to store
//! replies.

use std::rc::Weak;

use futures::StreamExt;
use futures::channel::mpsc::{self, UnboundedReceiver, UnboundedSender};
use futures::future::{Either, select};
use futures::lock::Mutex;
use gloo_timers::future::TimeoutFuture;
use sealbook_core::view::CallsView;
use sealbook_core::{Result, view};
use sealbook_ledger::bad_input;
use sealbook_study::run::Run;
use sealbook_study::run::model::{
    Answered, Fault, HttpRequest, Job, JobOptions, JobStatus, ModelProbe, Response, Tried, Work,
};
use sealbook_study::study::{Command, Due, Host, Study};
use wasm_bindgen_futures::spawn_local;

use super::call_lock::CallLock;
use super::host::{now_ms, post, with_host};
use super::state::WorkerState;
use super::transport;
use crate::protocol::{Calling, CallsOutcome, Place, StudyId, WorkerMessage};

/// Adding up a run's cost reads all its calls, so it is not done for every reply.
const RECOUNT_MS: u32 = 500;

enum JobSignal {
    Returned(Box<HttpRequest>, std::result::Result<Response, Fault>, u32),
    Stop,
}

/// The way to a job, for as long as it runs.
pub struct RunningJob(UnboundedSender<JobSignal>);

impl RunningJob {
    /// With `then`, a lab's labeller is called once the predictions are in.
    pub fn start(
        state: Weak<Mutex<WorkerState>>,
        lock: CallLock,
        place: Place,
        job: (Work, Job),
        then: Option<JobOptions>,
    ) -> Self {
        Self::spawn(state, lock, async move |state, sender, signals| {
            drive_all(job, then, place, state, sender, signals).await
        })
    }

    pub fn start_loop(
        state: Weak<Mutex<WorkerState>>,
        lock: CallLock,
        study: StudyId,
        options: JobOptions,
    ) -> Self {
        Self::spawn(state, lock, async move |state, sender, signals| {
            drive_loop(study, options, state, sender, signals).await
        })
    }

    fn spawn(
        state: Weak<Mutex<WorkerState>>,
        lock: CallLock,
        work: impl AsyncFnOnce(
            &Mutex<WorkerState>,
            UnboundedSender<JobSignal>,
            UnboundedReceiver<JobSignal>,
        ) -> Result<CallsOutcome>
        + 'static,
    ) -> Self {
        let (sender, signals) = mpsc::unbounded();
        let running = Self(sender.clone());
        spawn_local(async move {
            let state = state
                .upgrade()
                .expect("the state lasts as long as the worker");
            let ended = work(&state, sender, signals).await;
            drop(lock);
            post(&WorkerMessage::CallsEnded(ended));
        });
        running
    }

    pub fn is_over(&self) -> bool {
        self.0.is_closed()
    }

    pub fn stop(&self) {
        let _ = self.0.unbounded_send(JobSignal::Stop);
    }
}

/// The user has just confirmed the command, and with it the addresses that it names.
pub async fn try_models(
    study: &Study,
    run: Option<u32>,
    command: &Command,
    mut options: JobOptions,
) -> Vec<Tried> {
    let callers = study.models_to_try(run, command);
    options.addresses = callers
        .iter()
        .map(|caller| (caller.endpoint.clone(), caller.endpoint.clone()))
        .collect();
    let mut found = Vec::new();
    for caller in &callers {
        found.push(match ModelProbe::new(caller, &options) {
            Ok(probe) => probe.settle(transport::send(&probe.request).await),
            Err(problem) => Tried::unknown(caller, &problem.message),
        });
    }
    found
}

async fn drive_all(
    first: (Work, Job),
    mut then: Option<JobOptions>,
    place: Place,
    state: &Mutex<WorkerState>,
    sender: UnboundedSender<JobSignal>,
    mut signals: UnboundedReceiver<JobSignal>,
) -> Result<CallsOutcome> {
    let mut next = Some(first);
    let mut all = JobStatus::default();
    let mut notes = Vec::new();
    while let Some((work, mut job)) = next.take() {
        let was_stopped = drive(&mut job, work, place, state, &sender, &mut signals).await?;
        count_in(&mut all, &job);
        job.finish()?;
        let mut state = state.lock().await;
        notes.extend(state.studies.carry_on(place.study).await?);
        if let Some(options) = then.take().filter(|_| !was_stopped) {
            next = state.open_job(place, &options).await?;
        }
    }
    Ok(CallsOutcome { status: all, notes })
}

async fn drive_loop(
    study: StudyId,
    options: JobOptions,
    state: &Mutex<WorkerState>,
    sender: UnboundedSender<JobSignal>,
    mut signals: UnboundedReceiver<JobSignal>,
) -> Result<CallsOutcome> {
    let mut all = JobStatus::default();
    let mut notes = Vec::new();
    loop {
        let mut next = None;
        let advance = |study: &mut Study, host: &mut Host| {
            let (outcome, due) = study.advance(&options, host)?;
            next = due;
            Ok(outcome)
        };
        notes.extend(state.lock().await.studies.change(study, advance).await?);
        let Some(Due { run, work, mut job }) = next else {
            return Ok(CallsOutcome { status: all, notes });
        };
        let was_stopped = drive(
            &mut job,
            work,
            Place { study, run },
            state,
            &sender,
            &mut signals,
        )
        .await?;
        count_in(&mut all, &job);
        if was_stopped {
            return Ok(CallsOutcome { status: all, notes });
        }
        if let Err(problem) = job.finish() {
            state
                .lock()
                .await
                .studies
                .change(study, |study, host| study.give_up(&problem, host))
                .await?;
            return Err(problem);
        }
    }
}

fn count_in(all: &mut JobStatus, job: &Job) {
    let JobStatus {
        done,
        total,
        retries,
        ..
    } = job.status;
    all.done += done;
    all.total += total;
    all.retries += retries;
}

/// Gives whether the user stopped it.
async fn drive(
    job: &mut Job,
    work: Work,
    place: Place,
    state: &Mutex<WorkerState>,
    sender: &UnboundedSender<JobSignal>,
    signals: &mut UnboundedReceiver<JobSignal>,
) -> Result<bool> {
    let mut replies = Vec::new();
    let mut is_stopping = false;
    let mut so_far = None;
    let mut counted_at = 0;
    let mut is_count_stale = true;
    loop {
        while let Some(request) = job.next(now_ms()) {
            let sender = sender.clone();
            spawn_local(async move {
                let start = now_ms();
                let result = transport::send(&request).await;
                let _ = sender.unbounded_send(JobSignal::Returned(
                    Box::new(request),
                    result,
                    (now_ms() - start).max(0) as u32,
                ));
            });
        }
        if !replies.is_empty() {
            state
                .lock()
                .await
                .store_replies(place, std::mem::take(&mut replies))
                .await?;
            is_count_stale = true;
        }
        if job.is_over() {
            return Ok(is_stopping);
        }
        if is_count_stale && now_ms() - counted_at >= i64::from(RECOUNT_MS) {
            let mut state = state.lock().await;
            let study = &state.studies.open(place.study).await?.study;
            so_far = study
                .run(Some(place.run))
                .ok()
                .map(|run| view::calls_so_far(run, work));
            counted_at = now_ms();
            is_count_stale = false;
        }
        let calling = Calling {
            place,
            work,
            status: job.status.clone(),
            is_stopping,
            so_far: so_far.clone(),
        };
        post(&WorkerMessage::Calling(calling));
        let longest_wait = if is_count_stale { RECOUNT_MS } else { 60_000 };
        let wait = job
            .wait_ms(now_ms())
            .map_or(longest_wait, |wait| wait.min(longest_wait));
        let first = match select(signals.next(), TimeoutFuture::new(wait)).await {
            Either::Left((signal, _)) => signal,
            Either::Right(_) => None,
        };
        for signal in first
            .into_iter()
            .chain(std::iter::from_fn(|| signals.try_recv().ok()))
        {
            match signal {
                JobSignal::Returned(request, result, took) => {
                    replies.extend(job.settle(*request, result, took, now_ms()))
                }
                JobSignal::Stop => {
                    is_stopping = true;
                    job.cancel();
                }
            }
        }
    }
}

impl WorkerState {
    /// The calls that a run waits for, if any, to the addresses that the user has confirmed.
    pub async fn open_job(
        &mut self,
        place: Place,
        options: &JobOptions,
    ) -> Result<Option<(Work, Job)>> {
        let (_, run) = self.run(place).await?;
        let Some(calls) = open_calls(run) else {
            return Ok(None);
        };
        let mut options = JobOptions {
            work: calls.work,
            ..options.clone()
        };
        for by_endpoint in [&mut options.addresses, &mut options.keys] {
            by_endpoint.retain(|endpoint, _| calls.endpoints.contains(endpoint));
        }
        Ok(Some((calls.work, Job::new(run, options)?)))
    }

    async fn store_replies(&mut self, place: Place, replies: Vec<Answered>) -> Result<()> {
        let command = Command::AddReplies(replies);
        loop {
            let study = &mut self.studies.open(place.study).await?.study;
            let outcome = with_host(|host| study.perform(Some(place.run), &command, &[], host))?;
            match self.studies.save(&outcome.addition, false).await {
                // The replies are paid for, so they go on top of what another tab has just written.
                Err(problem) if problem.code == "changed-elsewhere" => {}
                // The only note is that of replies to calls which were answered already.
                Ok(_) if !outcome.notes.is_empty() => return Err(bad_input!("calls-elsewhere")),
                saved => return saved.map(drop),
            }
        }
    }
}

fn open_calls(run: &Run) -> Option<CallsView> {
    Work::ALL
        .iter()
        .filter_map(|work| view::calls(run, *work).ok())
        .find(|calls| calls.progress.done < calls.progress.total)
}
