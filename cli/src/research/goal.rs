//! `sealbook goal`: freezing a goal, and running its cycles by hand.

use std::path::{Path, PathBuf};

use sealbook_core::report::ReportFormat;
use sealbook_core::research_view::ResearchTopic;
use sealbook_core::{Result, report, research_view};
use sealbook_ledger::{bad_input, refused};
use sealbook_messages::tr;
use sealbook_study::research::{Ask, AskTask, Goal, GoalEnding, Proposal, ResearchStep};
use sealbook_study::run::plan::Plan;
use sealbook_study::study;
use sealbook_study::study::Study;

use super::{show, take, unattended};
use crate::blocks::OutputArguments;
use crate::columns::ColumnArguments;
use crate::persona::one_of;
use crate::study::{CallArguments, Folder, Trying, endpoints};
use crate::{files, outputs, terminal};

#[derive(clap::Subcommand)]
pub enum GoalCommand {
    /// Start a study from a plan with a baseline, its cases and a goal, and freeze the goal
    Init {
        dir: PathBuf,
        #[arg(long, value_name = "FILE.toml")]
        goal: PathBuf,
        #[arg(long, value_name = "FILE.toml")]
        plan: PathBuf,
        #[arg(long, required = true, num_args = 1.., value_name = "FILE")]
        cases: Vec<PathBuf>,
        #[command(flatten)]
        columns: Box<ColumnArguments>,
        #[command(flatten)]
        trying: Trying,
    },
    /// Freeze a goal over a study's draft, or over a Persona Lab
    Freeze {
        dir: PathBuf,
        #[arg(long, value_name = "FILE.toml")]
        goal: PathBuf,
        /// The draft [default: the latest run]
        #[arg(long, value_name = "N")]
        run: Option<u32>,
        #[command(flatten)]
        trying: Trying,
    },
    /// How the goal stands, and what to do next
    Status {
        dir: PathBuf,
        /// One cycle's hypotheses, plan and result
        #[arg(long, value_name = "N")]
        cycle: Option<u32>,
        /// The goal as it was frozen
        #[arg(long, conflicts_with = "cycle")]
        plan: bool,
        #[command(flatten)]
        form: OutputArguments,
    },
    /// Start a cycle from your hypotheses. In a lab, give no file: the open panel becomes the cycle
    Cycle {
        dir: PathBuf,
        #[arg(value_name = "FILE.toml")]
        file: Option<PathBuf>,
    },
    /// Have the goal's proposer start one cycle
    Propose {
        dir: PathBuf,
        #[command(flatten)]
        reach: CallArguments,
    },
    /// Spend the next held-out slice on a cycle that passed in tuning
    Confirm { dir: PathBuf, cycle: u32 },
    /// End the goal
    End {
        dir: PathBuf,
        #[arg(value_parser = one_of(GoalEnding::ALL), ignore_case = true)]
        ending: GoalEnding,
        /// Needed for `blocked`, and for `no_headroom` where the scores do not show it
        #[arg(
            long,
            default_value = "",
            hide_default_value = true,
            value_name = "TEXT"
        )]
        reason: String,
    },
    /// Write the goal's plan, each cycle's plan and result, and the final result as one document
    Export {
        dir: PathBuf,
        #[arg(long, value_name = "FOLDER")]
        out: PathBuf,
        #[arg(long, value_parser = one_of(ReportFormat::ALL), ignore_case = true, default_value = "html")]
        format: ReportFormat,
        /// Show hypotheses and prompts that the study keeps private
        #[arg(long)]
        with_private: bool,
    },
}

impl GoalCommand {
    pub fn run(self) -> Result<()> {
        let (dir, step) = match self {
            Self::Init {
                dir,
                goal,
                plan,
                cases,
                columns,
                trying,
            } => {
                return init(&dir, &goal, &plan, &cases, *columns, &trying);
            }
            Self::Freeze {
                dir,
                goal,
                run,
                trying,
            } => {
                let goal = Goal::from_toml(&files::read(&goal)?)?;
                let mut folder = Folder::open(&dir)?;
                trying.check(
                    &folder.book,
                    None,
                    &study::Command::Research(freezing(&goal, run)),
                    &goal.endpoints(),
                )?;
                take(&mut folder, freezing(&goal, run))?;
                return after_freeze(&folder, goal.endpoints());
            }
            Self::Status {
                dir,
                cycle,
                plan,
                form,
            } => {
                let book = Folder::read(&dir)?;
                let usual = if plan {
                    ResearchTopic::GoalPlan
                } else {
                    ResearchTopic::Outcome
                };
                show(&book, cycle.map_or(usual, ResearchTopic::Cycle), &form)?;
                return if form.json || plan || cycle.is_some() {
                    Ok(())
                } else {
                    say_next(&book)
                };
            }
            Self::Export {
                dir,
                out,
                format,
                with_private,
            } => {
                let sections = research_view::goal_sections(
                    &Folder::read(&dir)?,
                    with_private,
                    terminal::now_ms(),
                )?;
                let written = report::document(&tr!("goal-document"), &sections, format, "goal");
                let files: Vec<_> = written
                    .files
                    .iter()
                    .map(|(name, text)| (out.join(name), text))
                    .collect();
                return outputs::write_all_and_say(&files);
            }
            Self::Propose { dir, reach } => {
                let mut folder = Folder::open(&dir)?;
                let goal = research_view::research_view(&folder.book, 0)
                    .goal
                    .ok_or_else(|| refused!("goal-none"))?
                    .goal;
                let model = goal
                    .proposer
                    .ok_or_else(|| bad_input!("goal-no-proposer"))?;
                unattended::ask(&mut folder, Ask::step(AskTask::Propose, model), &reach)?;
                return say_next(&folder.book);
            }
            Self::Cycle {
                dir,
                file: Some(file),
            } => (
                dir,
                ResearchStep::Cycle(Proposal::from_toml(&files::read(&file)?)?.into()),
            ),
            Self::Cycle { dir, file: None } => (dir, ResearchStep::Iterate),
            Self::Confirm { dir, cycle } => (dir, ResearchStep::Confirm { cycle }),
            Self::End {
                dir,
                ending,
                reason,
            } => (dir, ResearchStep::End { ending, reason }),
        };
        let mut folder = Folder::open(&dir)?;
        take(&mut folder, step)?;
        say_next(&folder.book)
    }
}

fn freezing(goal: &Goal, draft: Option<u32>) -> ResearchStep {
    ResearchStep::Goal {
        goal: goal.clone().into(),
        draft,
        parts: vec![],
    }
}

/// Nothing is written unless all three steps are allowed.
fn init(
    dir: &Path,
    goal: &Path,
    plan: &Path,
    cases: &[PathBuf],
    columns: ColumnArguments,
    trying: &Trying,
) -> Result<()> {
    let goal = Goal::from_toml(&files::read(goal)?)?;
    let plan = Plan::from_toml(&files::read(plan)?)?;
    super::library::offer(&plan);
    let typed = &goal.endpoints() | &plan.endpoints();
    let cases = files::read_all(cases)?;
    let mut book = Study::default();
    let steps = [
        (study::Command::Create { plan }, &[][..]),
        (
            study::Command::AddCases {
                choices: columns.into(),
                replace: false,
                from_outputs: false,
            },
            &cases,
        ),
        (study::Command::Research(freezing(&goal, None)), &[]),
    ];
    for (command, files) in steps {
        trying.check(&book, None, &command, &typed)?;
        terminal::notes(
            terminal::with_host(|host| book.perform(None, &command, files, host))?.notes,
        );
    }
    let mut folder = Folder::create(dir)?;
    let contents = book.contents();
    folder.book = book;
    folder.store(&contents)?;
    after_freeze(&folder, typed)
}

fn after_freeze(folder: &Folder, typed: impl IntoIterator<Item = String>) -> Result<()> {
    endpoints::confirm(&folder.book, typed);
    terminal::print(
        &research_view::topic(&folder.book, ResearchTopic::GoalPlan, terminal::now_ms())?.notes[0],
    )?;
    say_next(&folder.book)
}

pub fn say_next(book: &Study) -> Result<()> {
    let goal = research_view::research_view(book, terminal::now_ms())
        .goal
        .ok_or_else(|| refused!("goal-none"))?;
    let command = tr!(
        "goal-next-command",
        next = goal.next_key,
        number = goal.cycle,
        run = goal.run.unwrap_or_default()
    );
    terminal::print(&format!("\n{} ({command})", goal.next))
}
