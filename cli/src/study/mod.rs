//! `sealbook study`: each subcommand opens the folder, performs one command on the study, and says
//! what comes next.

mod arguments;
pub mod backups;
mod call_host;
mod calls;
mod delete;
pub mod drafts;
pub mod endpoints;
pub mod lab_status;
mod merge;
mod proxy;
pub mod rating;
mod recovery;
mod status;
mod transport;

use std::path::{Path, PathBuf};

pub use arguments::StudyCommand;
use sealbook_core::wording::{Catalogue, sentences};
use sealbook_core::{Problem, Result, checks, research_view, view};
use sealbook_ledger::refused;
use sealbook_messages::tr;
use sealbook_study::run::model::Work;
use sealbook_study::run::plan::Plan;
use sealbook_study::run::{OutputStatus, RunState, Scope};
use sealbook_study::study::{Command, Drafts, Export, Study};
pub use status::run_line;

pub use self::arguments::Target;
use self::arguments::{AddCommand, ExportArguments, RevealArguments};
pub use self::call_host::{drive, drive_loop};
pub use self::calls::{CallArguments, Calls};
pub use self::rating::Packets;
pub use self::recovery::{ProbeArguments, ask_again, retry};
use crate::blocks::OutputArguments;
use crate::folder::Folder;
use crate::results::ResultsArguments;
use crate::{files, findings, outputs, rehearsal, terminal};

impl StudyCommand {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Init { dir, plan } => init(&dir, &plan),
            Self::Plan { target, plan } => change_plan(&target, &plan),
            Self::Add(addition) => addition.run(),
            Self::Freeze { target, probe } => freeze(&target, &probe),
            Self::Generate { calls, batch_out } => match batch_out {
                Some(out) => calls::write_batch(&calls.target, &out),
                None => calls.run(Work::Generate),
            },
            Self::Retry(calls) => retry(&calls),
            Self::Correct(correct) => correct.run(),
            Self::Pilot {
                target,
                cases,
                printing,
            } => match cases {
                Some(out) => write_cases(&target, &out),
                None => pilot(&target, &printing),
            },
            Self::Missing { target, status } => mark_missing(&target, status.into()),
            Self::Seal { target } => take_step(&target, &Command::Seal, &[]),
            Self::Reveal(reveal) => reveal.run(),
            Self::Packets(packets) => packets.run(),
            Self::Judge(calls) => calls.run(Work::Judge),
            Self::Calls { target, out } => calls::write_log(&target, out),
            Self::Agreement {
                target,
                json,
                spreadsheets,
            } => rating::agreement(&target, json, &spreadsheets),
            Self::Evaluate {
                target,
                missing,
                output,
            } => evaluate(&target, missing, &output),
            Self::Status { target, json } => {
                status::show(&Folder::read(&target.dir)?, target.run, json)
            }
            Self::Clone { target } => take_step(&target, &Command::Clone, &[]),
            Self::Abandon {
                target,
                reason,
                spend_final_test,
            } => abandon(&target, reason, spend_final_test),
            Self::Export(export) => export.run(),
            Self::Import { file, dir } => import(&file, &dir),
            Self::Merge(merge) => merge.run(),
            Self::Delete(delete) => delete.run(),
        }
    }
}

impl AddCommand {
    fn run(self) -> Result<()> {
        match self {
            Self::Cases {
                target,
                files,
                replace,
                columns,
            } => {
                let command = Command::AddCases {
                    choices: columns.into(),
                    replace,
                    from_outputs: false,
                };
                take_step(&target, &command, &files)
            }
            Self::Outputs {
                target,
                files,
                made,
                replace,
                columns,
            } => {
                let command = Command::AddOutputs {
                    choices: columns.into(),
                    made: made.map(Into::into),
                    replace,
                };
                take_step(&target, &command, &files)
            }
            Self::Ratings { target, returns } => take_step(&target, &Command::AddRatings, &returns),
            Self::Scores {
                target,
                files,
                made,
                columns,
            } => {
                let command = Command::AddScores {
                    choices: columns.into(),
                    made: made.map(Into::into),
                };
                take_step(&target, &command, &files)
            }
        }
    }
}

impl RevealArguments {
    fn run(self) -> Result<()> {
        let command = Command::Reveal {
            choices: self.columns.into(),
            missing_reason: self.missing,
        };
        take_step(&self.target, &command, &self.labels)
    }
}

/// Opens the study, performs one command with the files at `paths`, and says what comes next.
fn take_step(target: &Target, command: &Command, paths: &[PathBuf]) -> Result<()> {
    if rehearsal::is_on() {
        let files = files::read_all(paths)?;
        let study = Folder::read(&target.dir)?;
        return study.rehearse(target.run, command, &files).map(drop);
    }
    let mut folder = Folder::open(&target.dir)?;
    let scope = perform(&mut folder, target.run, command, paths)?;
    status::after_step(&folder.study, scope, command)
}

fn change_plan(target: &Target, plan: &Path) -> Result<()> {
    let plan = read_plan(plan)?;
    take_step(target, &Command::ChangePlan { plan }, &[])
}

fn mark_missing(target: &Target, status: OutputStatus) -> Result<()> {
    take_step(target, &Command::MarkMissing { status }, &[])
}

fn abandon(target: &Target, reason: String, spends_final_test: bool) -> Result<()> {
    recovery::check_abandon(&Folder::read(&target.dir)?, target.run, spends_final_test)?;
    take_step(target, &Command::Abandon { reason }, &[])
}

/// Returns what the command made or changed.
pub fn perform(
    folder: &mut Folder,
    run: Option<u32>,
    command: &Command,
    paths: &[PathBuf],
) -> Result<Scope> {
    let files = files::read_all(paths)?;
    let outcome = terminal::with_host(|host| folder.study.perform(run, command, &files, host))?;
    folder.store(&outcome.addition)?;
    if let Command::Create { plan } | Command::ChangePlan { plan } = command {
        endpoints::confirm(&folder.study, plan.endpoints());
        findings::offer(plan);
    }
    terminal::notes(sentences(&outcome.notes));
    if outcome.addition.events.is_empty() {
        terminal::note(&tr!("nothing-new"));
    }
    carry_on(folder)?;
    Ok(outcome.scope)
}

/// Does the steps that need no decision.
pub fn carry_on(folder: &mut Folder) -> Result<()> {
    if folder.study.is_lab() || research_view::has_research(&folder.study) {
        let outcome = terminal::with_host(|host| folder.study.carry_on(host))?;
        folder.store(&outcome.addition)?;
        terminal::notes(sentences(&outcome.notes));
    }
    Ok(())
}

/// A file is checked whole at once, though a study would take a flawed plan as a draft.
fn read_plan(path: &Path) -> Result<Plan> {
    let file = files::read(path)?;
    let plan = Plan::from_toml(&file, &Catalogue)?;
    Problem::unless_empty(plan.problems())
        .map(|()| plan)
        .map_err(|problem| problem.at(&file.name))
}

fn init(dir: &Path, plan: &Path) -> Result<()> {
    let command = Command::Create {
        plan: read_plan(plan)?,
    };
    let mut folder = Folder::create(dir)?;
    let scope = perform(&mut folder, None, &command, &[])?;
    status::after_step(&folder.study, scope, &command)
}

fn freeze(target: &Target, probe: &ProbeArguments) -> Result<()> {
    let mut folder = Folder::open(&target.dir)?;
    probe.check(
        &folder.study,
        target.run,
        &Command::Freeze,
        &Default::default(),
    )?;
    let scope = perform(&mut folder, target.run, &Command::Freeze, &[])?;
    status::after_step(&folder.study, scope, &Command::Freeze)
}

fn import(file: &Path, dir: &Path) -> Result<()> {
    let file = files::read(file)?;
    let other = terminal::with_progress(|progress| Study::import(&file, progress))?;
    let mut folder = Folder::open_or_create(dir)?;
    let addition = folder
        .study
        .absorb(&other)?
        .ok_or_else(|| refused!("study-diverges", dir = dir.display().to_string()))?;
    folder.store(&addition)?;
    drafts::take_in(dir, Drafts::of_backup(&file)?.unwrap_or_default())?;
    findings::store(&folder.study);
    terminal::note(&tr!(
        "imported",
        events = addition.events.len(),
        secrets = addition.vault.len()
    ));
    status::show(&folder.study, None, false)
}

impl ExportArguments {
    fn run(self) -> Result<()> {
        let dir = &self.target.dir;
        let export = if self.backup {
            Export::Backup
        } else {
            Export::Bundle {
                with_private: self.with_private,
            }
        };
        let study = Folder::read(dir)?;
        outputs::check_ending(&self.out, &["json"])?;

        if self.backup {
            outputs::write(&self.out, &study.backup(&drafts::read(dir)?))?;
            backups::note(&study);
        } else {
            outputs::write(&self.out, &study.export(export))?;
        }
        terminal::notes(sentences(&study.export_warnings(export)));
        terminal::print(&tr!("cli-wrote", file = self.out.display().to_string()))
    }
}

fn write_cases(target: &Target, out: &Path) -> Result<()> {
    outputs::check_ending(out, &["csv"])?;
    outputs::write_and_say(
        out,
        &checks::cases_in_play(Folder::read(&target.dir)?.run(target.run)?).to_csv(),
    )
}

fn pilot(target: &Target, printing: &OutputArguments) -> Result<()> {
    let mut folder = Folder::open(&target.dir)?;
    if checks::pilot_explanation(folder.study.run(target.run)?).is_none() {
        perform(&mut folder, target.run, &Command::ReadPilot, &[])?;
    }
    printing.show(
        &checks::pilot_explanation(folder.study.run(target.run)?).expect("it has been read"),
        None,
    )
}

fn evaluate(
    target: &Target,
    missing_reason: Option<String>,
    output: &ResultsArguments,
) -> Result<()> {
    let mut study = Folder::read(&target.dir)?;
    if study.run(target.run)?.state == RunState::Evaluated {
        terminal::note(&tr!("cli-evaluated-before"));
    } else {
        let mut folder = Folder::open(&target.dir)?;
        perform(
            &mut folder,
            target.run,
            &Command::Evaluate { missing_reason },
            &[],
        )?;
        study = folder.study;
    }
    let run = study.run(target.run)?;
    let analysis = view::analysis(&study, run)?;
    let without_raters = if output.printing.json {
        None
    } else {
        terminal::with_progress(|progress| view::without_each_rater(&study, run, progress))?
    };
    output.show(&analysis, run.plan.made_up, without_raters, None)
}
