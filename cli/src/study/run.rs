//! `sealbook run`: a whole study in one command, which can be given again to resume.

use std::path::{Path, PathBuf};

use sealbook_core::{Problem, Result};
use sealbook_import::{Choices, ColumnRole, ImportPurpose};
use sealbook_ledger::bad_input;
use sealbook_messages::shell::shell_word;
use sealbook_study::run::RunState;

use super::arguments::When;
use super::calls::CallArguments;
use super::code_steps::CodeArguments;
use super::running::{self, AdvanceOptions, Setup, Tables, TerminalSupervisor, consent};
use super::status::Status;
use super::to_do;
use crate::columns::ColumnArguments;
use crate::folder::Folder;
use crate::results::ResultsArguments;
use crate::{files, terminal};

#[derive(clap::Args)]
pub struct RunArguments {
    /// The plan, in TOML; or the folder of a study to carry on as it is
    #[arg(value_name = "PLAN_OR_DIR")]
    start: PathBuf,
    /// The folder that keeps the study
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The run of that study to carry on [default: the latest]
    #[arg(long, value_name = "ID", conflicts_with = "out")]
    run: Option<u32>,
    /// A table of case, input, [cluster], [label]; by default the cases of the outputs or scores
    #[arg(long, value_name = "FILE")]
    cases: Vec<PathBuf>,
    /// A table of case, condition and output, where they are made elsewhere
    #[arg(long, value_name = "FILE")]
    outputs: Vec<PathBuf>,
    /// A table of scores made elsewhere
    #[arg(long, value_name = "FILE")]
    scores: Vec<PathBuf>,
    /// Your statement of when those outputs or scores were made
    #[arg(long, value_enum)]
    made: Option<When>,
    /// If the plan, cases or code have changed since the freeze, start another run in the study
    #[arg(long)]
    new_run: bool,
    /// Exit 1 unless the verdict is to adopt a candidate, for CI
    #[arg(long)]
    gate: bool,
    #[command(flatten)]
    reach: CallArguments,
    /// Stop before the model calls could cost more than this, earlier ones included
    #[arg(long, value_name = "AMOUNT")]
    budget: Option<f64>,
    /// Make at most this many calls now
    #[arg(long, value_name = "N")]
    limit: Option<u32>,
    /// Do not try the models before the freeze
    #[arg(long)]
    untried: bool,
    #[command(flatten)]
    code: CodeArguments,
    #[command(flatten)]
    columns: ColumnArguments,
    #[command(flatten)]
    output: ResultsArguments,
}

/// The arguments, with every file read.
struct RunRequest {
    /// `None` for a study that is carried on as it is.
    setup: Option<Setup>,
    run: Option<u32>,
    options: AdvanceOptions,
    output: ResultsArguments,
    gate: bool,
}

impl RunArguments {
    /// Whether the gate holds, if one was asked for.
    pub fn run(self) -> Result<bool> {
        let dir = self.study_folder()?;
        let target = to_do::target_words(&dir, self.run);
        let outcome = self.read().and_then(|request| request.carry_out(&dir));
        outcome.map_err(|problem| to_do::aimed_at(with_own_remedy(problem), &target))
    }

    fn study_folder(&self) -> Result<PathBuf> {
        let typed = shell_word(&self.start.to_string_lossy());
        if !self.start.is_dir() {
            if self.out.is_none() && self.start != Path::new(files::STANDARD_INPUT) {
                self.start
                    .metadata()
                    .map_err(files::cannot_read(&self.start))?;
            }
            let lacking = || bad_input!("run-needs-folder", plan = typed);
            return self.out.clone().ok_or_else(lacking);
        }
        if self.out.is_some() || !self.cases.is_empty() || self.new_run {
            return Err(bad_input!("run-needs-plan", dir = typed));
        }
        Ok(self.start.clone())
    }

    fn read(self) -> Result<RunRequest> {
        let choices = Choices::from(self.columns);
        let has_own_cases = self.cases.iter().any(|file| !self.outputs.contains(file));
        let tables = |paths: &[PathBuf], purpose| -> Result<Tables> {
            Ok(Tables {
                files: files::read_all(paths)?,
                choices: choices_for(purpose, &choices, has_own_cases),
            })
        };

        let mut setup = None;
        if !self.start.is_dir() {
            setup = Some(Setup {
                plan: super::read_plan(&files::read(&self.start)?)?,
                code_folder: consent::folder_of_plan(&self.start),
                cases: tables(&self.cases, ImportPurpose::Cases)?,
                new_run: self.new_run,
            });
        }
        let mut options = self.code.add_to(AdvanceOptions {
            outputs: tables(&self.outputs, ImportPurpose::Outputs)?,
            scores: tables(&self.scores, ImportPurpose::Scores)?,
            made: self.made.map(Into::into),
            budget: self.budget,
            limit: self.limit,
            untried: self.untried,
            ..self.reach.advance_options()
        });
        if let Some(setup) = &mut setup {
            let named = options.code_folder.get_or_insert(setup.code_folder.clone());
            setup.code_folder.clone_from(named);
        }
        Ok(RunRequest {
            setup,
            run: self.run,
            options,
            output: self.output,
            gate: self.gate,
        })
    }
}

impl RunRequest {
    fn carry_out(self, dir: &Path) -> Result<bool> {
        let mut folder = match self.setup {
            Some(_) => Folder::open_or_create(dir)?,
            None => Folder::open(dir)?,
        };
        let mut supervisor = TerminalSupervisor::listening();
        if let Some(setup) = &self.setup {
            running::prepare(&mut folder, setup, &self.options, &mut supervisor)?;
        }
        running::advance(&mut folder, self.run, &self.options, &mut supervisor)?;
        drop(supervisor);

        let study = &folder.study;
        let run = study.run(self.run)?;
        if run.state == RunState::Evaluated {
            let findings = self.output.of_run(study, run)?;
            self.output.show(&findings)?;
            return Ok(!self.gate || findings.is_adopted());
        }
        let status = Status::new(study, run, dir);
        if self.output.printing.json {
            terminal::print_json(&status.json)?;
        } else {
            terminal::print(&status.text)?;
        }
        Ok(!self.gate)
    }
}

/// One set of flags serves every table, so each kind gets the columns that it can have. Beside a
/// table of cases, `--input` and `--ignore` are about that one.
fn choices_for(purpose: ImportPurpose, all: &Choices, has_own_cases: bool) -> Choices {
    let mut choices = all.clone();
    if !has_own_cases {
        return choices;
    }
    choices
        .roles
        .retain(|_, role| purpose.roles().contains(role));
    if purpose == ImportPurpose::Cases {
        choices.metrics.clear();
        choices.conditions.clear();
        choices.metric_columns.clear();
    } else {
        choices
            .roles
            .retain(|_, role| !matches!(role, ColumnRole::Input | ColumnRole::Ignore));
    }
    choices
}

/// Some remedies are worded for the single steps, whose flags this command lacks.
fn with_own_remedy(mut problem: Problem) -> Problem {
    let command = match problem.code.as_str() {
        "job-cancelled" => "sealbook run DIR",
        "outputs-exist" => "sealbook study add outputs DIR FILE --replace",
        _ => return problem,
    };
    problem.command = Some(command.to_owned());
    problem
}
