//! The command as a host of model calls: a thread to each call that is out, a progress bar, and
//! Ctrl+C.

use std::pin::pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, Once, mpsc};
use std::task::{Context, Poll, Waker};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use sealbook_core::wording::sentences;
use sealbook_core::{Result, research_view};
use sealbook_messages::tr;
use sealbook_study::run::Scope;
use sealbook_study::run::model::{Answered, HttpRequest, JobOptions, JobStatus};
use sealbook_study::study::{
    CallHost, Due, Host, LoopEnd, Outcome, Returned, Study, make_calls, run_loop,
};

use super::transport::Transport;
use crate::folder::Folder;
use crate::terminal;

/// Makes a job's calls, and stores their replies as they come.
pub fn drive(due: &mut Due, folder: &mut Folder, concurrency: u32) -> Result<()> {
    finish(make_calls(due, &mut TerminalHost::new(folder, concurrency)))
}

/// Takes a study's goal as far as it goes without a person.
pub fn drive_loop(folder: &mut Folder, options: &JobOptions) -> Result<LoopEnd> {
    let mut host = TerminalHost::new(folder, options.concurrency);
    Ok(finish(run_loop(options, &mut host))?.end)
}

/// The host blocks wherever it waits, so one poll takes the driver to its end.
fn finish<T>(driver: impl Future<Output = T>) -> T {
    match pin!(driver).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => result,
        Poll::Pending => unreachable!("nothing here suspends"),
    }
}

struct TerminalHost<'a> {
    folder: &'a mut Folder,
    transport: Transport,
    sender: mpsc::Sender<CallSignal>,
    signals: mpsc::Receiver<CallSignal>,
    listening: Once,
    /// That of the job under way. Dropping it clears it.
    bar: Option<ProgressBar>,
}

enum CallSignal {
    Returned(Box<Returned>),
    Interrupted,
}

impl<'a> TerminalHost<'a> {
    fn new(folder: &'a mut Folder, concurrency: u32) -> Self {
        let (sender, signals) = mpsc::channel();
        Self {
            folder,
            transport: Transport::new(concurrency),
            sender,
            signals,
            listening: Once::new(),
            bar: None,
        }
    }
}

impl CallHost for TerminalHost<'_> {
    fn now_ms(&self) -> i64 {
        terminal::now_ms()
    }

    fn send(&mut self, request: HttpRequest) {
        // Until a call is out, Ctrl+C loses nothing by ending the program at once.
        self.listening
            .call_once(|| on_interrupt(self.sender.clone()));

        let transport = self.transport.clone();
        let sender = self.sender.clone();
        std::thread::spawn(move || {
            let start = Instant::now();
            let result = transport.send(&request);
            let latency_ms = start.elapsed().as_millis() as u32;
            _ = sender.send(CallSignal::Returned(Box::new(Returned {
                request,
                result,
                latency_ms,
            })));
        });
    }

    async fn wait(&mut self, due: &Due, longest_ms: Option<u32>) -> Result<Vec<Returned>> {
        let status = &due.job.status;
        let bar = self.bar.get_or_insert_with(|| progress_bar(status));
        let waiting = status
            .waiting
            .as_ref()
            .map(|cause| tr!("calls-waiting", cause = cause));
        bar.set_message(waiting.unwrap_or_default());
        bar.set_position(status.done as u64);

        let longest = longest_ms.map_or(Duration::MAX, |ms| Duration::from_millis(ms.into()));
        let mut returned = Vec::new();
        let mut next = self.signals.recv_timeout(longest).ok();
        while let Some(signal) = next {
            match signal {
                CallSignal::Returned(call) => returned.push(*call),
                CallSignal::Interrupted => {
                    bar.suspend(|| terminal::note(&tr!("cli-calls-stopping")))
                }
            }
            next = self.signals.try_recv().ok();
        }
        Ok(returned)
    }

    fn is_stopped(&self) -> bool {
        IS_INTERRUPTED.load(Ordering::SeqCst)
    }

    async fn store_replies(&mut self, scope: Scope, replies: Vec<Answered>) -> Result<()> {
        let outcome =
            terminal::with_host(|host| self.folder.study.add_replies(scope, replies, host))?;
        self.folder.store(&outcome.addition)
    }

    async fn change(
        &mut self,
        change: impl FnOnce(&mut Study, &mut Host) -> Result<Outcome>,
    ) -> Result<()> {
        self.bar = None;
        let before = research_view::cycle_progress(&self.folder.study);
        let outcome = terminal::with_host(|host| change(&mut self.folder.study, host))?;
        self.folder.store(&outcome.addition)?;

        let mut moves = research_view::cycle_progress(&self.folder.study);
        moves.retain(|line| !before.contains(line));
        terminal::notes(sentences(&outcome.notes));
        terminal::notes(moves);
        Ok(())
    }
}

fn progress_bar(status: &JobStatus) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {eta} {wide_msg}")
        .expect("a valid template");
    ProgressBar::new(status.total as u64)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear)
}

/// A program has one handler for all its jobs, so it goes by these.
static LISTENER: Mutex<Option<mpsc::Sender<CallSignal>>> = Mutex::new(None);
static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

fn on_interrupt(sender: mpsc::Sender<CallSignal>) {
    let listener = || LISTENER.lock().expect("nothing panics while holding it");
    let tell = move || {
        if let Some(sender) = listener().as_ref() {
            _ = sender.send(CallSignal::Interrupted);
        }
    };
    *listener() = Some(sender);
    if IS_INTERRUPTED.load(Ordering::SeqCst) {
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
