//! `study generate` and `study judge`: a job of model calls, a thread to each call that is out.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use sealbook_core::{Result, view};
use sealbook_messages::tr;
use sealbook_study::run::model::{Fault, HttpRequest, Job, JobOptions, Response, Work};
use sealbook_study::study::{Command, Study};
use sealbook_study::wording::plan::Fact;

use super::arguments::Target;
use super::transport::Transport;
use super::{endpoints, status};
use crate::folder::Folder;
use crate::{outputs, terminal};

#[derive(clap::Args)]
pub struct Calls {
    #[command(flatten)]
    pub target: Target,
    #[command(flatten)]
    reach: CallArguments,
    /// Stop before the calls could cost more than this, earlier ones included
    #[arg(long, value_name = "AMOUNT")]
    budget: Option<f64>,
    /// Make at most this many calls now
    #[arg(long, value_name = "N")]
    limit: Option<u32>,
    /// Print the estimate and the first requests, and call nothing
    #[arg(long)]
    pub dry_run: bool,
}

/// How to reach the models.
#[derive(clap::Args)]
pub struct CallArguments {
    /// How many calls may be out at once
    #[arg(long, value_name = "N", default_value_t = JobOptions::CONCURRENCY)]
    concurrency: u32,
    /// Confirm an endpoint of a study made elsewhere, or call another address in its place
    #[arg(long, value_name = "[PLANNED=]URL")]
    endpoint: Vec<String>,
    /// The environment variable that holds the key [default: SEALBOOK_API_KEY]
    #[arg(long, value_name = "[ENDPOINT=]NAME")]
    key_env: Vec<String>,
}

enum CallSignal {
    Returned(
        Box<HttpRequest>,
        std::result::Result<Response, Fault>,
        Duration,
    ),
    Interrupted,
}

impl Calls {
    pub fn run(&self, work: Work) -> Result<()> {
        let Target { dir, run } = &self.target;
        if self.dry_run {
            let view = view::calls(Folder::read(dir)?.run(*run)?, work)?;
            let mut text = Vec::new();
            for Fact { name, value } in &view.samples {
                text.push(format!(
                    "{}\n{value}",
                    tr!("cli-sample-request", name = name)
                ));
            }
            text.extend(lines(&view.used));
            text.extend(lines(&view.estimate));
            return terminal::print(&text.join("\n"));
        }
        let mut folder = Folder::open(dir)?;
        let id = folder.study.run(*run)?.id;
        self.make(&mut folder, id, work)?;
        status::after_calls(&folder.study, id)
    }

    pub fn is_limited(&self) -> bool {
        self.limit.is_some()
    }

    /// Refuses what would keep the calls from starting, so that no step is recorded for nothing.
    pub fn check_reach(&self, study: &Study, planned: &[String]) -> Result<()> {
        self.reach.options(study, planned)?.check_reach(planned)
    }

    pub fn make(&self, folder: &mut Folder, id: u32, work: Work) -> Result<()> {
        let run = folder.study.run(Some(id))?;
        let view = view::calls(run, work)?;
        if view.progress.done == view.progress.total {
            terminal::note(&tr!("cli-calls-none"));
            return super::carry_on(folder);
        }
        let usual = self.reach.options(&folder.study, &view.endpoints)?;
        let mut job = Job::new(
            run,
            JobOptions {
                work,
                budget: self.budget,
                limit: self.limit,
                ..usual
            },
        )?;
        terminal::notes(lines(&view.estimate));
        drive(&mut job, folder, id, self.reach.concurrency)?;
        let counts = &job.status;
        terminal::note(&tr!(
            "calls-done",
            done = counts.done,
            total = counts.total,
            retries = counts.retries
        ));
        if !folder.study.is_lab() {
            terminal::notes(folder.study.run(Some(id))?.unusable_in_words());
        }
        job.finish()?;
        super::carry_on(folder)
    }
}

impl CallArguments {
    pub fn options(&self, study: &Study, planned: &[String]) -> Result<JobOptions> {
        Ok(JobOptions {
            work: Work::Generate,
            addresses: endpoints::addresses(study, planned, &self.endpoint)?,
            keys: endpoints::keys(planned, &self.key_env)?,
            concurrency: self.concurrency,
            budget: None,
            limit: None,
        })
    }
}

/// Makes a job's calls, and stores their replies as they come.
pub fn drive(job: &mut Job, folder: &mut Folder, run: u32, concurrency: u32) -> Result<()> {
    let transport = Transport::new(concurrency);
    let (sender, signals) = mpsc::channel();
    on_interrupt(sender.clone());
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {eta} {wide_msg}")
        .expect("a valid template");
    let bar = ProgressBar::new(job.status.total as u64)
        .with_style(style)
        .with_finish(indicatif::ProgressFinish::AndClear);
    let mut replies = Vec::new();
    loop {
        // The next calls go out first, so that the server does not wait for the disk.
        while let Some(request) = job.next(terminal::now_ms()) {
            let transport = transport.clone();
            let sender = sender.clone();
            std::thread::spawn(move || {
                let start = Instant::now();
                let result = transport.send(&request);
                _ = sender.send(CallSignal::Returned(
                    Box::new(request),
                    result,
                    start.elapsed(),
                ));
            });
        }
        if !replies.is_empty() {
            let command = Command::AddReplies(std::mem::take(&mut replies));
            let outcome =
                terminal::with_host(|host| folder.study.perform(Some(run), &command, &[], host))?;
            folder.store(&outcome.addition)?;
        }
        if job.is_over() {
            return Ok(());
        }
        let waiting = job
            .status
            .waiting
            .as_ref()
            .map(|cause| tr!("calls-waiting", cause = cause));
        bar.set_message(waiting.unwrap_or_default());
        bar.set_position(job.status.done as u64);
        let wait = job
            .wait_ms(terminal::now_ms())
            .map_or(Duration::MAX, |ms| Duration::from_millis(ms.into()));
        for signal in signals
            .recv_timeout(wait)
            .into_iter()
            .chain(signals.try_iter())
        {
            match signal {
                CallSignal::Returned(request, result, took) => {
                    replies.extend(job.settle(
                        *request,
                        result,
                        took.as_millis() as u32,
                        terminal::now_ms(),
                    ));
                }
                CallSignal::Interrupted => {
                    bar.suspend(|| terminal::note(&tr!("cli-calls-stopping")));
                    job.cancel();
                }
            }
        }
    }
}

/// A program has one handler for all its jobs, so it goes by these.
static LISTENER: Mutex<Option<mpsc::Sender<CallSignal>>> = Mutex::new(None);
static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Ordering::SeqCst)
}

fn on_interrupt(sender: mpsc::Sender<CallSignal>) {
    let listener = || LISTENER.lock().expect("nothing panics while holding it");
    let tell = move || {
        if let Some(sender) = listener().as_ref() {
            _ = sender.send(CallSignal::Interrupted);
        }
    };
    *listener() = Some(sender);
    if is_interrupted() {
        tell();
    }
    // Without a handler Ctrl+C ends the program at once, which loses only the calls that are out.
    _ = ctrlc::set_handler(move || {
        if IS_INTERRUPTED.swap(true, Ordering::SeqCst) {
            std::process::exit(130)
        } else {
            tell()
        }
    });
}

pub fn lines(facts: &[Fact]) -> impl Iterator<Item = String> {
    facts
        .iter()
        .map(|Fact { name, value }| format!("{name}: {value}"))
}

pub fn write_batch(target: &Target, out: &Path) -> Result<()> {
    let study = Folder::read(&target.dir)?;
    let run = study.run(target.run)?;
    let batches = run.batch_requests()?;
    terminal::notes(lines(&view::calls(run, Work::Generate)?.estimate));
    if batches.is_empty() {
        terminal::note(&tr!("cli-calls-none"));
    }
    let files: Vec<_> = batches
        .iter()
        .map(|(name, text)| (out.join(name), text))
        .collect();
    outputs::write_all_and_say(&files)
}

pub fn write_log(target: &Target, out: PathBuf) -> Result<()> {
    let study = Folder::read(&target.dir)?;
    outputs::check_ending(&out, &["jsonl"])?;
    outputs::write_and_say(&out, &study.call_log(study.run(target.run)?)?)
}
