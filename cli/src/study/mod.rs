//! `sealbook study`: each subcommand opens the folder, does one command of the book, and says what
//! comes next.

mod arguments;
pub mod backups;
mod calls;
mod delete;
mod drafts;
pub mod endpoints;
mod folder;
mod merge;
mod proxy;
mod rating;
mod recovery;
mod status;
mod transport;

use std::path::{Path, PathBuf};

pub use arguments::StudyCommand;
use sealbook_core::{Problem, Result, checks, research_view, view};
use sealbook_ledger::refused;
use sealbook_messages::tr;
use sealbook_study::run::RunState;
use sealbook_study::run::model::Work;
use sealbook_study::run::plan::Plan;
use sealbook_study::study::{Command, Drafts, Export, Study};
pub use status::run_line;

use self::arguments::AddCommand;
pub use self::arguments::Target;
pub use self::calls::{CallArguments, Calls, drive, is_interrupted};
pub use self::folder::{Folder, owns};
pub use self::rating::Packets;
pub use self::recovery::{Trying, ask_again, retry};
use crate::blocks::OutputArguments;
use crate::research::library;
use crate::results::ResultsArguments;
use crate::{files, outputs, terminal};

impl StudyCommand {
    pub fn run(self) -> Result<()> {
        let (target, command, paths) = match self {
            Self::Init { dir, plan } => return init(&dir, &plan),
            Self::Import { file, dir } => return import(&file, &dir),
            Self::Merge(merge) => return merge.run(),
            Self::Delete(delete) => return delete.run(),
            Self::Status { target, json } => {
                return status::show(&Folder::read(&target.dir)?, target.run, json);
            }
            Self::Export {
                target,
                out,
                backup,
                with_private,
            } => {
                return export(
                    &target.dir,
                    &out,
                    if backup {
                        Export::Backup
                    } else {
                        Export::Bundle { with_private }
                    },
                );
            }
            Self::Generate {
                calls,
                batch_out: Some(out),
            } => return calls::write_batch(&calls.target, &out),
            Self::Generate { calls, .. } => return calls.run(Work::Generate),
            Self::Judge(calls) => return calls.run(Work::Judge),
            Self::Retry(calls) => return retry(&calls),
            Self::Correct(correct) => return correct.run(),
            Self::Calls { target, out } => return calls::write_log(&target, out),
            Self::Pilot {
                target,
                cases: Some(out),
                ..
            } => return write_cases(&target, &out),
            Self::Pilot { target, form, .. } => return pilot(&target, &form),
            Self::Packets(packets) => return packets.run(),
            Self::Agreement {
                target,
                json,
                spreadsheets,
            } => return rating::agreement(&target, json, &spreadsheets),
            Self::Evaluate {
                target,
                missing,
                output,
            } => return evaluate(&target, missing, &output),
            Self::Plan { target, plan } => (
                target,
                Command::ChangePlan {
                    plan: read_plan(&plan)?,
                },
                vec![],
            ),
            Self::Add(addition) => addition.into_command(),
            Self::Freeze { target, trying } => return freeze(&target, &trying),
            Self::Missing { target, status } => (
                target,
                Command::MarkMissing {
                    status: status.into(),
                },
                vec![],
            ),
            Self::Seal { target } => (target, Command::Seal, vec![]),
            Self::Reveal {
                target,
                labels,
                missing,
                columns,
            } => (
                target,
                Command::Reveal {
                    choices: columns.into(),
                    missing_reason: missing,
                },
                labels,
            ),
            Self::Clone { target } => (target, Command::Clone, vec![]),
            Self::Abandon {
                target,
                reason,
                spend_final_test,
            } => {
                recovery::check_abandon(&Folder::read(&target.dir)?, target.run, spend_final_test)?;
                (target, Command::Abandon { reason }, vec![])
            }
        };
        let mut folder = Folder::open(&target.dir)?;
        let run = perform(&mut folder, target.run, &command, &paths)?;
        status::after_step(&folder.book, run, &command)
    }
}

impl AddCommand {
    fn into_command(self) -> (Target, Command, Vec<PathBuf>) {
        match self {
            Self::Cases {
                target,
                files,
                replace,
                columns,
            } => (
                target,
                Command::AddCases {
                    choices: columns.into(),
                    replace,
                    from_outputs: false,
                },
                files,
            ),
            Self::Outputs {
                target,
                files,
                made,
                replace,
                columns,
            } => (
                target,
                Command::AddOutputs {
                    choices: columns.into(),
                    made: made.map(Into::into),
                    replace,
                },
                files,
            ),
            Self::Ratings { target, returns } => (target, Command::AddRatings, returns),
            Self::Scores {
                target,
                files,
                made,
                columns,
            } => (
                target,
                Command::AddScores {
                    choices: columns.into(),
                    made: made.map(Into::into),
                },
                files,
            ),
        }
    }
}

/// Returns the number of the run that the command was done to.
pub fn perform(
    folder: &mut Folder,
    run: Option<u32>,
    command: &Command,
    paths: &[PathBuf],
) -> Result<u32> {
    let files = files::read_all(paths)?;
    let outcome = terminal::with_host(|host| folder.book.perform(run, command, &files, host))?;
    folder.store(&outcome.addition)?;
    if let Command::Create { plan } | Command::ChangePlan { plan } = command {
        endpoints::confirm(&folder.book, plan.endpoints());
        library::offer(plan);
    }
    terminal::notes(
        outcome.notes.into_iter().chain(
            outcome
                .addition
                .events
                .is_empty()
                .then(|| tr!("nothing-new")),
        ),
    );
    carry_on(folder).map(|()| outcome.run)
}

/// Does the steps that need no decision.
pub fn carry_on(folder: &mut Folder) -> Result<()> {
    if folder.book.is_lab() || research_view::has_research(&folder.book) {
        let outcome = terminal::with_host(|host| folder.book.carry_on(host))?;
        folder.store(&outcome.addition)?;
        terminal::notes(outcome.notes);
    }
    Ok(())
}

/// A file is checked whole at once, though the book would take a flawed plan as a draft.
fn read_plan(path: &Path) -> Result<Plan> {
    let file = files::read(path)?;
    let plan = Plan::from_toml(&file)?;
    Problem::unless_empty(plan.problems())
        .map(|()| plan)
        .map_err(|problem| problem.at(&file.name))
}

fn init(dir: &Path, plan: &Path) -> Result<()> {
    let command = Command::Create {
        plan: read_plan(plan)?,
    };
    let mut folder = Folder::create(dir)?;
    let run = perform(&mut folder, None, &command, &[])?;
    status::after_step(&folder.book, run, &command)
}

fn freeze(target: &Target, trying: &Trying) -> Result<()> {
    let mut folder = Folder::open(&target.dir)?;
    trying.check(
        &folder.book,
        target.run,
        &Command::Freeze,
        &Default::default(),
    )?;
    let run = perform(&mut folder, target.run, &Command::Freeze, &[])?;
    status::after_step(&folder.book, run, &Command::Freeze)
}

fn import(file: &Path, dir: &Path) -> Result<()> {
    let file = files::read(file)?;
    let other = terminal::with_progress(|progress| Study::import(&file, progress))?;
    let mut folder = Folder::open_or_create(dir)?;
    let addition = folder
        .book
        .absorb(&other)?
        .ok_or_else(|| refused!("study-diverges", dir = dir.display().to_string()))?;
    folder.store(&addition)?;
    drafts::take_in(dir, Drafts::of_backup(&file)?.unwrap_or_default())?;
    library::shelve(&folder.book);
    terminal::notes([tr!(
        "imported",
        events = addition.events.len(),
        secrets = addition.vault.len()
    )]);
    status::show(&folder.book, None, false)
}

fn export(dir: &Path, out: &Path, export: Export) -> Result<()> {
    let book = Folder::read(dir)?;
    outputs::check_ending(out, &["json"])?;
    let text = if export == Export::Backup {
        book.backup(&drafts::read(dir)?)
    } else {
        book.export(export)
    };
    outputs::write(out, &text)?;
    if export == Export::Backup {
        backups::note(&book);
    }
    terminal::notes(book.export_warnings(export));
    terminal::print(&tr!("cli-wrote", file = out.display().to_string()))
}

fn write_cases(target: &Target, out: &Path) -> Result<()> {
    outputs::check_ending(out, &["csv"])?;
    outputs::write_and_say(
        out,
        &checks::cases_in_play(Folder::read(&target.dir)?.run(target.run)?).to_csv(),
    )
}

fn pilot(target: &Target, form: &OutputArguments) -> Result<()> {
    let mut folder = Folder::open(&target.dir)?;
    if checks::pilot_explanation(folder.book.run(target.run)?).is_none() {
        perform(&mut folder, target.run, &Command::ReadPilot, &[])?;
    }
    form.show(
        &checks::pilot_explanation(folder.book.run(target.run)?).expect("it has been read"),
        None,
    )
}

fn evaluate(
    target: &Target,
    missing_reason: Option<String>,
    output: &ResultsArguments,
) -> Result<()> {
    let mut book = Folder::read(&target.dir)?;
    if book.run(target.run)?.state == RunState::Evaluated {
        terminal::notes([tr!("cli-evaluated-before")]);
    } else {
        let mut folder = Folder::open(&target.dir)?;
        perform(
            &mut folder,
            target.run,
            &Command::Evaluate { missing_reason },
            &[],
        )?;
        book = folder.book;
    }
    let run = book.run(target.run)?;
    let leave_out =
        || terminal::with_progress(|progress| view::without_each_rater(&book, run, progress));
    output.show(
        &view::analysis(&book, run)?,
        run.plan.made_up,
        if output.form.json { None } else { leave_out()? },
        None,
    )
}
