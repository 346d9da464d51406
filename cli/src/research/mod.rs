//! Goals, the loop, reviews, governance and `audit`.

mod audit;
mod goal;
mod govern;
mod review;
mod unattended;

use sealbook_core::research_view::ResearchTopic;
use sealbook_core::{Result, report, research_view};
use sealbook_study::research::ResearchStep;
use sealbook_study::run::Scope;
use sealbook_study::study;
use sealbook_study::study::Study;

use crate::blocks::OutputArguments;
use crate::folder::Folder;
use crate::study::perform;
use crate::{findings, terminal};

#[derive(clap::Subcommand)]
pub enum ResearchCommand {
    /// Improve a prompt or a lab's rules in cycles, against a rubric that is frozen first
    #[command(subcommand)]
    Goal(goal::GoalCommand),
    /// Run a goal's cycles unattended, until it ends or needs a person
    ///
    /// Exit 0: converged, or no headroom. Exit 1: budget exhausted, or blocked. Run it again to
    /// resume.
    Loop(unattended::Loop),
    /// Independent reviews of an evaluated run
    #[command(subcommand)]
    Review(review::ReviewCommand),
    /// Risk, roles, handoffs, the gate, overrides, decisions and findings
    #[command(subcommand)]
    Govern(govern::GovernCommand),
    /// Search the adopted findings of your studies
    Findings(findings::Search),
    /// Check the chain and the invariants, and look for stale runs, worn cases, drift and missing
    /// backups
    ///
    /// It changes nothing. Exit 1: something fails, or an alert is open.
    Audit(audit::AuditArguments),
}

impl ResearchCommand {
    /// Whether what it checked holds.
    pub fn run(self) -> Result<bool> {
        match self {
            Self::Goal(command) => command.run().map(|()| true),
            Self::Loop(arguments) => arguments.run(),
            Self::Review(command) => command.run().map(|()| true),
            Self::Govern(command) => command.run(),
            Self::Findings(search) => search.run().map(|()| true),
            Self::Audit(audit) => audit.run(),
        }
    }
}

/// Returns the run that the step starts, or else the study as a whole.
fn take(folder: &mut Folder, step: ResearchStep) -> Result<Scope> {
    perform(folder, None, &study::Command::Research(step), &[])
}

/// Returns whether it holds.
fn show(study: &Study, topic: ResearchTopic, printing: &OutputArguments) -> Result<bool> {
    let explanation = research_view::topic(study, topic, terminal::now_ms())?;
    printing.show(&explanation, None)?;
    if !printing.json {
        for passage in &explanation.passages {
            terminal::print(&format!(
                "\n{}\n{}",
                passage.title,
                report::fenced(&passage.text)
            ))?;
        }
    }
    Ok(explanation.holds())
}
