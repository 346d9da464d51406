//! The single steps that run a plan's code: `study freeze`, `study generate` and `study score`.

use std::path::PathBuf;

use sealbook_core::{Result, wording};
use sealbook_ledger::refused;
use sealbook_messages::tr;
use sealbook_study::run::model::Work;
use sealbook_study::run::plan::{Condition, Scorer};
use sealbook_study::study::NextStep;

use super::arguments::Target;
use super::calls::{self, Calls};
use super::recovery::ProbeArguments;
use super::running::{self, AdvanceOptions, TerminalSupervisor};
use super::status;
use crate::folder::Folder;
use crate::terminal;

#[derive(clap::Args)]
#[command(next_help_heading = "Systems and code scorers")]
pub struct CodeArguments {
    /// Confirm the commands and addresses of a study made elsewhere, and run them in this folder
    #[arg(long, value_name = "FOLDER")]
    run_code_in: Option<PathBuf>,
    /// Record a program's failures even where it gives nothing else
    #[arg(long)]
    accept_failures: bool,
    /// After the seal, go on with code that has changed, as a recorded deviation
    #[arg(long)]
    accept_changed_code: bool,
}

impl CodeArguments {
    pub fn add_to(self, options: AdvanceOptions) -> AdvanceOptions {
        AdvanceOptions {
            code_folder: self.run_code_in,
            accept_failures: self.accept_failures,
            accept_changed_code: self.accept_changed_code,
            ..options
        }
    }
}

pub fn freeze(
    folder: &mut Folder,
    run: u32,
    probe: &ProbeArguments,
    code: CodeArguments,
) -> Result<()> {
    let options = code.add_to(AdvanceOptions {
        untried: probe.untried,
        key_variables: probe.key_env.clone(),
        ..AdvanceOptions::default()
    });
    take(folder, run, &[NextStep::Freeze], &options)
}

/// Calls the run's systems, and then its models.
pub fn generate(calls: &Calls, code: CodeArguments) -> Result<()> {
    if calls.dry_run {
        return show_calls(calls);
    }
    let mut folder = Folder::open(&calls.target.dir)?;
    let run = folder.study.run(calls.target.run)?;
    let id = run.id;
    if run.plan.conditions.iter().any(Condition::is_system) {
        let mut steps = vec![NextStep::CallSystems];
        if run.plan.generation.is_some() {
            steps.push(NextStep::Generate);
        }
        take(
            &mut folder,
            id,
            &steps,
            &code.add_to(calls.advance_options()),
        )?;
    } else {
        calls.make(&mut folder, id, Work::Generate)?;
    }
    status::after_calls(&folder.study, id)
}

fn show_calls(calls: &Calls) -> Result<()> {
    let study = Folder::read(&calls.target.dir)?;
    let run = study.run(calls.target.run)?;
    if run.plan.conditions.iter().any(Condition::is_system) {
        for reach in run.plan.reaches() {
            terminal::print(&tr!("would-run", code = wording::code::reach(&reach)))?;
        }
        if run.plan.generation.is_none() {
            return Ok(());
        }
    }
    calls::show_estimate(run, Work::Generate)
}

pub fn score(target: &Target, concurrency: Option<u32>, code: CodeArguments) -> Result<()> {
    let mut folder = Folder::open(&target.dir)?;
    let run = folder.study.run(target.run)?;
    if run.plan.metrics_scored_by(Scorer::Code).count() == 0 {
        return Err(refused!("no-code-scorer"));
    }
    let id = run.id;
    let options = code.add_to(AdvanceOptions {
        concurrency,
        ..AdvanceOptions::default()
    });
    take(&mut folder, id, &[NextStep::ScoreByCode], &options)?;
    status::after_calls(&folder.study, id)
}

fn take(folder: &mut Folder, run: u32, steps: &[NextStep], options: &AdvanceOptions) -> Result<()> {
    running::take_steps(
        folder,
        run,
        steps,
        options,
        &mut TerminalSupervisor::listening(),
    )
}
