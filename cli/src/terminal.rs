//! Results go to stdout; notes, progress and errors to stderr.

use std::io::{self, Write};
use std::time::{SystemTime, UNIX_EPOCH};

use indicatif::ProgressBar;
use sealbook_core::view::{Pace, TextTable};
use sealbook_core::wording::Catalogue;
use sealbook_core::{Problem, Result};
use sealbook_ledger::bad_input;
use sealbook_messages::{in_reading_order, tr};
use sealbook_stats::Progress;
use sealbook_study::study::Host;

use crate::{rehearsal, transcript};

pub fn print(text: &str) -> Result<()> {
    write_out(&harmless(text))
}

pub fn print_json(value: &impl serde::Serialize) -> Result<()> {
    write_out(&serde_json::to_string_pretty(value).expect("plain data"))
}

fn write_out(text: &str) -> Result<()> {
    if rehearsal::is_on() || transcript::keep_printed(text) {
        return Ok(());
    }
    match writeln!(io::stdout(), "{text}") {
        // A reader such as `head` has had enough.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(bad_input!(
            "cannot-write",
            file = "stdout",
            cause = error.to_string()
        )),
        _ => Ok(()),
    }
}

pub fn note(text: &str) {
    if !transcript::keep_note(text) {
        to_stderr(&tr!("cli-note", text = text));
    }
}

/// Mentions a failure that need not stop the command.
pub fn note_failure(outcome: Result<()>) {
    if let Err(problem) = outcome {
        note(&problem.message);
    }
}

pub fn notes<T: AsRef<str>>(notes: impl IntoIterator<Item = T>) {
    for text in notes {
        note(text.as_ref());
    }
}

/// Whether the user types yes.
pub fn confirm(question: &str) -> bool {
    to_stderr(question);
    let mut answer = String::new();
    io::stdin().read_line(&mut answer).is_ok()
        && ["yes", "y"].contains(&answer.trim().to_lowercase().as_str())
}

pub fn report(problem: &Problem) {
    let mut hints = Vec::new();
    for problem in problem.all() {
        to_stderr(&tr!("cli-error", text = problem.message));
        hints.extend(hint(problem).filter(|hint| !hints.contains(hint)));
    }
    for hint in &hints {
        to_stderr(hint);
    }
}

pub fn hint(problem: &Problem) -> Option<String> {
    let command = problem
        .command
        .as_ref()
        .map(|command| format!(" ({command})"))
        .unwrap_or_default();
    problem
        .hint
        .as_ref()
        .map(|hint| tr!("cli-hint", text = format!("{hint}{command}")))
}

fn to_stderr(line: &str) {
    if rehearsal::is_on() {
        return;
    }
    // There is nowhere left to report a failure to.
    let _ = writeln!(io::stderr(), "{}", harmless(line));
}

/// Whether a line could be copied from the terminal, and still be the same.
pub fn prints_as_it_is(line: &str) -> bool {
    !line.contains('\n') && harmless(line) == line
}

/// Users' text must not be able to steer the terminal.
pub fn harmless(text: &str) -> String {
    in_reading_order(text).replace(
        |letter: char| letter.is_control() && letter != '\n',
        "\u{fffd}",
    )
}

pub fn table(table: &TextTable) -> String {
    let mut drawn = comfy_table::Table::new();
    drawn
        .load_preset(comfy_table::presets::NOTHING)
        .set_header(&table.columns)
        .add_rows(&table.rows)
        .trim_fmt()
}

/// Shows a bar while the job runs, if stderr is a terminal, and says so if it will take long.
pub fn with_progress<T>(job: impl FnOnce(Progress) -> T) -> T {
    const STEPS: u64 = 100;
    if transcript::is_quiet() {
        return job(&mut |_| {});
    }
    let bar = ProgressBar::new(STEPS);
    let mut shown = 0;
    let mut pace = Pace::default();
    let done = job(&mut |share| {
        if let Some(warning) = pace.warning(now_ms(), share) {
            bar.suspend(|| notes([warning]));
        }
        let step = (share * STEPS as f64) as u64;
        if std::mem::replace(&mut shown, step) != step {
            bar.set_position(step);
        }
    });
    bar.finish_and_clear();
    done
}

/// Gives a job the clock, fresh randomness and a progress bar.
pub fn with_host<T>(job: impl FnOnce(&mut Host) -> Result<T>) -> Result<T> {
    let mut random = [0; 32];
    getrandom::fill(&mut random)
        .map_err(|error| bad_input!("no-randomness", cause = error.to_string()))?;
    with_progress(|progress| {
        job(&mut Host {
            now_ms: now_ms(),
            random,
            progress,
            phrasebook: &Catalogue,
        })
    })
}

pub fn now_ms() -> i64 {
    SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap_or_default()
        .as_millis() as i64
}
