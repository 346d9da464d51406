//! A job of model calls. It runs beside the page's requests, and takes its turn at the desk to
//! store replies.

use std::rc::Weak;

use futures::StreamExt;
use futures::channel::mpsc::{self, UnboundedReceiver, UnboundedSender};
use futures::future::{Either, select};
use futures::lock::Mutex;
use gloo_timers::future::TimeoutFuture;
use sealbook_core::{Result, view};
use sealbook_study::run::model::{
    Fault, HttpRequest, Job, JobOptions, JobStatus, ModelProbe, Response, Tried, Work,
};
use sealbook_study::study::{Command, Due, Host, Study};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;

use super::call_lock::CallLock;
use super::desk::WorkerState;
use super::{now_ms, post, transport};
use crate::protocol::{Calling, Place, StudyId, WorkerMessage};

/// Adding up a run's cost reads all its calls, so it is not done for every reply.
const RECOUNT_MS: u32 = 500;

enum JobSignal {
    Returned(Box<HttpRequest>, std::result::Result<Response, Fault>, u32),
    Stop,
}

/// The way to a job, for as long as it runs.
pub struct Running(UnboundedSender<JobSignal>);

impl Running {
    /// With `then`, a lab's labeller is called once the predictions are in.
    pub fn start(
        desk: Weak<Mutex<WorkerState>>,
        lock: CallLock,
        place: Place,
        job: (Work, Job),
        then: Option<JobOptions>,
    ) -> Self {
        Self::spawn(desk, lock, async move |desk, sender, signals| {
            drive_all(job, then, place, desk, sender, signals).await
        })
    }

    pub fn start_loop(
        desk: Weak<Mutex<WorkerState>>,
        lock: CallLock,
        study: StudyId,
        options: JobOptions,
    ) -> Self {
        Self::spawn(desk, lock, async move |desk, sender, signals| {
            drive_loop(study, options, desk, sender, signals).await
        })
    }

    fn spawn(
        desk: Weak<Mutex<WorkerState>>,
        lock: CallLock,
        work: impl AsyncFnOnce(
            &Mutex<WorkerState>,
            UnboundedSender<JobSignal>,
            UnboundedReceiver<JobSignal>,
        ) -> Result<(JobStatus, Vec<String>)>
        + 'static,
    ) -> Self {
        let (sender, signals) = mpsc::unbounded();
        let running = Self(sender.clone());
        spawn_local(async move {
            let desk = desk
                .upgrade()
                .expect("the desk lasts as long as the worker");
            let ended = work(&desk, sender, signals).await;
            drop(lock);
            post(&WorkerMessage::CallsEnded(ended), &JsValue::NULL);
        });
        running
    }

    pub fn is_over(&self) -> bool {
        self.0.is_closed()
    }

    pub fn stop(&self) {
        _ = self.0.unbounded_send(JobSignal::Stop);
    }
}

/// The user has just confirmed the command, and with it the addresses that it names.
pub async fn try_models(
    book: &Study,
    run: Option<u32>,
    command: &Command,
    mut options: JobOptions,
) -> Vec<Tried> {
    let callers = book.models_to_try(run, command);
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
    desk: &Mutex<WorkerState>,
    sender: UnboundedSender<JobSignal>,
    mut signals: UnboundedReceiver<JobSignal>,
) -> Result<(JobStatus, Vec<String>)> {
    let mut next = Some(first);
    let mut all = JobStatus::default();
    let mut notes = Vec::new();
    while let Some((work, mut job)) = next.take() {
        let was_stopped = drive(&mut job, work, place, desk, &sender, &mut signals).await?;
        count_in(&mut all, &job);
        job.finish()?;
        let mut desk = desk.lock().await;
        notes.extend(desk.carry_on(place.study).await?);
        if let Some(options) = then.take().filter(|_| !was_stopped) {
            next = desk.open_job(place, &options).await?;
        }
    }
    Ok((all, notes))
}

async fn drive_loop(
    study: StudyId,
    options: JobOptions,
    desk: &Mutex<WorkerState>,
    sender: UnboundedSender<JobSignal>,
    mut signals: UnboundedReceiver<JobSignal>,
) -> Result<(JobStatus, Vec<String>)> {
    let mut all = JobStatus::default();
    let mut notes = Vec::new();
    loop {
        let mut next = None;
        let advance = |book: &mut Study, host: &mut Host| {
            let (outcome, due) = book.advance(&options, host)?;
            next = due;
            Ok(outcome)
        };
        notes.extend(desk.lock().await.shelf.change(study, advance).await?);
        let Some(Due { run, work, mut job }) = next else {
            return Ok((all, notes));
        };
        let was_stopped = drive(
            &mut job,
            work,
            Place { study, run },
            desk,
            &sender,
            &mut signals,
        )
        .await?;
        count_in(&mut all, &job);
        if was_stopped {
            return Ok((all, notes));
        }
        if let Err(problem) = job.finish() {
            desk.lock()
                .await
                .shelf
                .change(study, |book, host| book.give_up(&problem, host))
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
    all.done = all.done + done;
    all.total = all.total + total;
    all.retries = all.retries + retries;
}

/// Gives whether the user stopped it.
async fn drive(
    job: &mut Job,
    work: Work,
    place: Place,
    desk: &Mutex<WorkerState>,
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
                _ = sender.unbounded_send(JobSignal::Returned(
                    Box::new(request),
                    result,
                    (now_ms() - start).max(0) as u32,
                ));
            });
        }
        if !replies.is_empty() {
            desk.lock()
                .await
                .store_replies(place, std::mem::take(&mut replies))
                .await?;
            is_count_stale = true;
        }
        if job.is_over() {
            return Ok(is_stopping);
        }
        if is_count_stale && now_ms() - counted_at >= i64::from(RECOUNT_MS) {
            let mut desk = desk.lock().await;
            let book = &desk.shelf.open(place.study).await?.book;
            so_far = book
                .run(Some(place.run))
                .ok()
                .map(|run| view::calls_so_far(&run, work));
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
        post(&WorkerMessage::Calling(calling), &JsValue::NULL);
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
