//! A run in the terminal: a progress bar, and Ctrl+C.

use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use sealbook_messages::tr;
use sealbook_study::run::model::JobStatus;

use super::process;
use super::supervisor::{Flow, Supervisor};
use crate::terminal;

/// What a shell reports for a program that Ctrl+C has ended.
const INTERRUPTED: i32 = 130;

/// A program has one handler for all its jobs.
static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub struct TerminalSupervisor {
    /// That of the job under way. Dropping it clears it.
    bar: Option<ProgressBar>,
}

impl TerminalSupervisor {
    /// From now on Ctrl+C stops the run in good order, and a second one ends the program.
    pub fn listening() -> Self {
        // It fails where an earlier job has set the handler.
        _ = ctrlc::set_handler(|| {
            if IS_INTERRUPTED.swap(true, Ordering::SeqCst) {
                process::kill_all();
                std::process::exit(INTERRUPTED);
            }
            terminal::note(&tr!("cli-calls-stopping"));
        });
        Self { bar: None }
    }

    fn draw(&mut self, step: &str, status: &JobStatus) {
        let bar = self.bar.get_or_insert_with(|| progress_bar(status));
        let message = match &status.waiting {
            Some(cause) => tr!("calls-waiting", cause = cause),
            None => step.to_owned(),
        };
        bar.set_message(terminal::harmless(&message));
        bar.set_length(status.total as u64);
        bar.set_position(status.done as u64);
    }
}

impl Supervisor for TerminalSupervisor {
    fn tick(&mut self, step: &str, status: &JobStatus) -> Flow {
        if IS_INTERRUPTED.load(Ordering::SeqCst) {
            self.bar = None;
            return Flow::Stop;
        }
        if status.done < status.total {
            self.draw(step, status);
        } else {
            self.bar = None;
        }
        Flow::Continue
    }

    fn note(&mut self, text: &str) {
        self.bar = None;
        terminal::note(text);
    }
}

fn progress_bar(status: &JobStatus) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {eta} {wide_msg}")
        .expect("a valid template");
    ProgressBar::new(status.total as u64)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear)
}
