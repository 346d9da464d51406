//! Goals, the loop, reviews, governance and `audit`.

mod audit;
mod goal;
mod govern;
pub mod library;
mod review;
mod unattended;

use sealbook_core::Result;
use sealbook_core::book::{self, Book};
use sealbook_core::research::{Step, Topic};

use crate::blocks::Form;
use crate::study::{Folder, perform};
use crate::terminal;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Improve a prompt or a lab's rules in cycles, against a rubric that is frozen first
    #[command(subcommand)]
    Goal(goal::Command),
    /// Run a goal's cycles unattended, until it ends or needs a person
    ///
    /// Exit 0: converged, or no headroom. Exit 1: budget exhausted, or blocked. Run it again to resume.
    Loop(unattended::Loop),
    /// Independent reviews of an evaluated run
    #[command(subcommand)]
    Review(review::Command),
    /// Risk, roles, handoffs, the gate, overrides, decisions and findings
    #[command(subcommand)]
    Govern(govern::Command),
    /// Search the adopted findings of your studies
    Findings(library::Search),
    /// Check the chain and the invariants, and look for stale runs, worn cases, drift and missing backups
    ///
    /// It changes nothing. Exit 1: something fails, or an alert is open.
    Audit(audit::Audit),
}

impl Command {
    /// Whether what it checked holds.
    pub fn run(self) -> Result<bool> {
        match self {
            Self::Goal(command) => command.run().map(|()| true),
            Self::Loop(own) => own.run(),
            Self::Review(command) => command.run().map(|()| true),
            Self::Govern(command) => command.run(),
            Self::Findings(search) => search.run().map(|()| true),
            Self::Audit(audit) => audit.run(),
        }
    }
}

/// Returns the run that the step starts, or 0.
fn take(folder: &mut Folder, step: Step) -> Result<u32> {
    perform(folder, None, &book::Command::Research(step), &[])
}

/// Returns whether it holds.
fn show(book: &Book, topic: Topic, form: &Form) -> Result<bool> {
    let readout = book.topic(topic, terminal::now_ms())?;
    form.show(&readout, None)?;
    if !form.json {
        for passage in &readout.passages {
            terminal::print(&format!(
                "\n{}\n{}",
                passage.title,
                sealbook_core::paper::fenced(&passage.text)
            ))?;
        }
    }
    Ok(readout.holds())
}
