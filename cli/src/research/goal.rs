//! `sealbook goal`: freezing a goal, and running its cycles by hand.

use std::path::{Path, PathBuf};

use sealbook_core::report::ReportFormat;
use sealbook_core::research_view::ResearchTopic;
use sealbook_core::wording::{Catalogue, sentences};
use sealbook_core::{Result, report, research_view};
use sealbook_ledger::{bad_input, refused};
use sealbook_messages::tr;
use sealbook_study::research::{Ask, AskTask, Goal, GoalEnding, Proposal, ResearchStep};
use sealbook_study::run::plan::Plan;
use sealbook_study::study::{Command, Study};

use super::{show, take, unattended};
use crate::blocks::OutputArguments;
use crate::columns::ColumnArguments;
use crate::folder::Folder;
use crate::study::{CallArguments, ProbeArguments, endpoints};
use crate::values::one_of;
use crate::{files, findings, outputs, terminal};

#[derive(clap::Subcommand)]
pub enum GoalCommand {
    /// Start a study from a plan with a baseline, its cases and a goal, and freeze the goal
    Init(GoalInitArguments),
    /// Freeze a goal over a study's draft, or over a Persona Lab
    Freeze {
        /// The study's folder
        dir: PathBuf,
        /// The goal, with its rubric and caps
        #[arg(long, value_name = "FILE.toml")]
        goal: PathBuf,
        /// The draft [default: the latest run]
        #[arg(long, value_name = "N")]
        run: Option<u32>,
        #[command(flatten)]
        probe: ProbeArguments,
    },
    /// How the goal stands, and what to do next
    Status {
        /// The study's folder
        dir: PathBuf,
        /// One cycle's hypotheses, plan and result
        #[arg(long, value_name = "N")]
        cycle: Option<u32>,
        /// The goal as it was frozen
        #[arg(long, conflicts_with = "cycle")]
        plan: bool,
        #[command(flatten)]
        printing: OutputArguments,
    },
    /// Start a cycle from your hypotheses. In a lab, give no file: the open panel becomes the cycle
    Cycle {
        /// The study's folder
        dir: PathBuf,
        /// The cycle's hypotheses
        #[arg(value_name = "FILE.toml")]
        file: Option<PathBuf>,
    },
    /// Have the goal's proposer start one cycle
    Propose {
        /// The study's folder
        dir: PathBuf,
        #[command(flatten)]
        calls: CallArguments,
    },
    /// Spend the next held-out slice on a cycle that passed in tuning
    Confirm {
        /// The study's folder
        dir: PathBuf,
        /// The number of the cycle to confirm
        cycle: u32,
    },
    /// End the goal
    End {
        /// The study's folder
        dir: PathBuf,
        /// How the goal ended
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
        /// The study's folder
        dir: PathBuf,
        /// The folder to write the document into
        #[arg(long, value_name = "FOLDER")]
        out: PathBuf,
        /// The document's format
        #[arg(
            long,
            value_parser = one_of(ReportFormat::ALL),
            ignore_case = true,
            default_value = "html"
        )]
        format: ReportFormat,
        /// Show hypotheses and prompts that the study keeps private
        #[arg(long)]
        with_private: bool,
    },
}

#[derive(clap::Args)]
pub struct GoalInitArguments {
    /// The folder to keep the study in
    dir: PathBuf,
    /// The goal, with its rubric and caps
    #[arg(long, value_name = "FILE.toml")]
    goal: PathBuf,
    /// The plan, which has the baseline
    #[arg(long, value_name = "FILE.toml")]
    plan: PathBuf,
    /// Tables of cases
    #[arg(long, required = true, num_args = 1.., value_name = "FILE")]
    cases: Vec<PathBuf>,
    #[command(flatten)]
    columns: Box<ColumnArguments>,
    #[command(flatten)]
    probe: ProbeArguments,
}

impl GoalCommand {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Init(arguments) => init(arguments),
            Self::Freeze {
                dir,
                goal,
                run,
                probe,
            } => freeze(&dir, &goal, run, &probe),
            Self::Status {
                dir,
                cycle,
                plan,
                printing,
            } => status(&dir, cycle, plan, &printing),
            Self::Cycle { dir, file } => start_cycle(&dir, file.as_deref()),
            Self::Propose { dir, calls } => propose(&dir, &calls),
            Self::Confirm { dir, cycle } => take_step(&dir, ResearchStep::Confirm { cycle }),
            Self::End {
                dir,
                ending,
                reason,
            } => take_step(&dir, ResearchStep::End { ending, reason }),
            Self::Export {
                dir,
                out,
                format,
                with_private,
            } => export(&dir, &out, format, with_private),
        }
    }
}

fn freeze(dir: &Path, goal: &Path, draft: Option<u32>, probe: &ProbeArguments) -> Result<()> {
    let goal = Goal::from_toml(&files::read(goal)?)?;
    let step = freeze_step(&goal, draft);
    let mut folder = Folder::open(dir)?;
    let command = Command::Research(step.clone());
    probe.check(&folder.study, None, &command, &goal.endpoints())?;
    take(&mut folder, step)?;
    after_freeze(&folder, goal.endpoints())
}

fn status(
    dir: &Path,
    cycle: Option<u32>,
    shows_plan: bool,
    printing: &OutputArguments,
) -> Result<()> {
    let study = Folder::read(dir)?;
    let topic = match cycle {
        Some(cycle) => ResearchTopic::Cycle(cycle),
        None if shows_plan => ResearchTopic::GoalPlan,
        None => ResearchTopic::Outcome,
    };
    show(&study, topic, printing)?;
    if printing.json || shows_plan || cycle.is_some() {
        return Ok(());
    }
    say_next(&study)
}

fn start_cycle(dir: &Path, hypotheses: Option<&Path>) -> Result<()> {
    let Some(path) = hypotheses else {
        return take_step(dir, ResearchStep::Iterate);
    };
    let proposal = Proposal::from_toml(&files::read(path)?)?;
    take_step(dir, ResearchStep::Cycle(proposal.into()))
}

fn propose(dir: &Path, calls: &CallArguments) -> Result<()> {
    let mut folder = Folder::open(dir)?;
    let Some(view) = research_view::research_view(&folder.study, 0).goal else {
        return Err(refused!("goal-none"));
    };
    let Some(model) = view.goal.proposer else {
        return Err(bad_input!("goal-no-proposer"));
    };
    unattended::ask(&mut folder, Ask::step(AskTask::Propose, model), calls)?;
    say_next(&folder.study)
}

fn export(dir: &Path, out: &Path, format: ReportFormat, with_private: bool) -> Result<()> {
    let study = Folder::read(dir)?;
    let sections = research_view::goal_sections(&study, with_private, terminal::now_ms())?;
    let written = report::document(&tr!("goal-document"), &sections, format, "goal");
    let files: Vec<_> = written
        .files
        .iter()
        .map(|(name, text)| (out.join(name), text))
        .collect();
    outputs::write_all_and_say(&files)
}

fn take_step(dir: &Path, step: ResearchStep) -> Result<()> {
    let mut folder = Folder::open(dir)?;
    take(&mut folder, step)?;
    say_next(&folder.study)
}

fn freeze_step(goal: &Goal, draft: Option<u32>) -> ResearchStep {
    ResearchStep::Goal {
        goal: goal.clone().into(),
        draft,
        parts: vec![],
    }
}

/// Nothing is written unless all three steps are allowed.
fn init(arguments: GoalInitArguments) -> Result<()> {
    let goal = Goal::from_toml(&files::read(&arguments.goal)?)?;
    let plan = Plan::from_toml(&files::read(&arguments.plan)?, &Catalogue)?;
    findings::offer(&plan);
    let typed = &goal.endpoints() | &plan.endpoints();
    let cases = files::read_all(&arguments.cases)?;

    let add_cases = Command::AddCases {
        choices: (*arguments.columns).into(),
        replace: false,
        from_outputs: false,
    };
    let steps = [
        (Command::Create { plan }, &[][..]),
        (add_cases, &cases),
        (Command::Research(freeze_step(&goal, None)), &[]),
    ];
    let mut study = Study::default();
    for (command, files) in steps {
        arguments.probe.check(&study, None, &command, &typed)?;
        let outcome = terminal::with_host(|host| study.perform(None, &command, files, host))?;
        terminal::notes(sentences(&outcome.notes));
    }

    let mut folder = Folder::create(&arguments.dir)?;
    let contents = study.contents();
    folder.study = study;
    folder.store(&contents)?;
    after_freeze(&folder, typed)
}

fn after_freeze(folder: &Folder, typed: impl IntoIterator<Item = String>) -> Result<()> {
    endpoints::confirm(&folder.study, typed);
    let plan = research_view::topic(&folder.study, ResearchTopic::GoalPlan, terminal::now_ms())?;
    terminal::print(&plan.notes[0])?;
    say_next(&folder.study)
}

fn say_next(study: &Study) -> Result<()> {
    let goal = research_view::research_view(study, terminal::now_ms())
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
