//! A job of model calls. It runs beside the page's requests.

use sealbook_core::view::CallsView;
use sealbook_core::{Result, view};
use sealbook_study::run::Run;
use sealbook_study::run::model::{JobOptions, JobStatus, ModelProbe, Tried, Work};
use sealbook_study::study::{
    CallHost, Command, Due, LoopEnd, RunOptions, Study, make_calls, run_loop, run_study,
};
use wasm_bindgen_futures::spawn_local;

use super::call_host::{JobStopper, WorkerHost};
use super::call_lock::CallLock;
use super::host::post;
use super::transport;
use crate::protocol::{CallsOutcome, JobEnd, WorkerMessage};

/// Which calls a job makes.
pub enum JobTask {
    Calls(Due),
    /// A lab's predictions, and then its labeller's calls under these options.
    CallsThenLabels(Due, JobOptions),
    /// All those of a goal's loop.
    Loop(JobOptions),
    /// Those of the run with this number, and every step that needs no person.
    Unattended(u32, RunOptions),
}

pub fn start(task: JobTask, host: WorkerHost, lock: CallLock) -> JobStopper {
    let stopper = host.stopper();
    spawn_local(async move {
        let ended = carry_out(task, host).await;
        drop(lock);
        post(&WorkerMessage::CallsEnded(ended));
    });
    stopper
}

/// The calls that a run waits for, if any, to the addresses that the user has confirmed.
pub fn due_calls(run: &Run, options: &JobOptions) -> Result<Option<Due>> {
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
    Due::new(run, options).map(Some)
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

async fn carry_out(task: JobTask, mut host: WorkerHost) -> Result<CallsOutcome> {
    let end = match task {
        JobTask::Calls(due) => JobEnd::Called(call_and_carry_on(due, &mut host).await?),
        JobTask::CallsThenLabels(due, options) => {
            JobEnd::Called(call_and_label(due, &options, &mut host).await?)
        }
        JobTask::Loop(options) => {
            let report = run_loop(&options, &mut host).await?;
            match report.end {
                LoopEnd::Over | LoopEnd::Stopped => JobEnd::Called(report.calls),
                LoopEnd::Blocked(problem) => return Err(problem),
            }
        }
        JobTask::Unattended(run, options) => {
            let place = host.turn_to(run);
            let end = run_study(run, &options, &mut host).await?;
            host.change(Study::carry_on).await?;
            JobEnd::Reached(place, end)
        }
    };
    Ok(CallsOutcome {
        end,
        notes: host.into_notes(),
    })
}

async fn call_and_carry_on(mut due: Due, host: &mut WorkerHost) -> Result<JobStatus> {
    make_calls(&mut due, host).await?;
    let status = due.job.status.clone();
    due.job.finish()?;
    host.change(Study::carry_on).await?;
    Ok(status)
}

async fn call_and_label(
    predictions: Due,
    options: &JobOptions,
    host: &mut WorkerHost,
) -> Result<JobStatus> {
    let run = predictions.scope.run();
    let mut status = call_and_carry_on(predictions, host).await?;
    if host.is_stopped() {
        return Ok(status);
    }

    let labels = host.read(|study| due_calls(study.run(run)?, options));
    if let Some(labels) = labels.await? {
        status.add(&call_and_carry_on(labels, host).await?);
    }
    Ok(status)
}

fn open_calls(run: &Run) -> Option<CallsView> {
    Work::ALL
        .iter()
        .filter_map(|work| view::calls(run, *work).ok())
        .find(|calls| calls.progress.done < calls.progress.total)
}
