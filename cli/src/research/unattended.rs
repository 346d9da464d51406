//! `sealbook loop`, and single questions to a model.

use std::path::PathBuf;

use sealbook_core::research_view::ResearchTopic;
use sealbook_core::{Result, research_view};
use sealbook_ledger::refused;
use sealbook_study::research::{GoalEnding, ResearchStep};
use sealbook_study::study::LoopEnd;

use super::{show, take};
use crate::blocks::OutputArguments;
use crate::folder::Folder;
use crate::study::{CallArguments, carry_on, drive, drive_loop};
use crate::terminal;

#[derive(clap::Args)]
pub struct Loop {
    /// A study with a goal
    dir: PathBuf,
    #[command(flatten)]
    calls: CallArguments,
    #[command(flatten)]
    printing: OutputArguments,
}

impl Loop {
    pub fn run(self) -> Result<bool> {
        let mut folder = Folder::open(&self.dir)?;
        let endpoints = Vec::from_iter(folder.study.loop_endpoints()?);
        let options = self.calls.options(&folder.study, &endpoints)?;
        match drive_loop(&mut folder, &options)? {
            LoopEnd::Over => {}
            LoopEnd::Stopped => return Err(refused!("job-cancelled")),
            LoopEnd::Blocked(problem) => terminal::report(&problem),
        }
        show(&folder.study, ResearchTopic::Outcome, &self.printing)?;
        let ending = research_view::research_view(&folder.study, terminal::now_ms())
            .goal
            .and_then(|goal| goal.ending);
        Ok(matches!(
            ending,
            Some(GoalEnding::Converged | GoalEnding::NoHeadroom)
        ))
    }
}

/// Asks, and takes up the reply. A question that got none is given up, so that it holds nothing
/// back.
pub fn ask(folder: &mut Folder, question: ResearchStep, calls: &CallArguments) -> Result<()> {
    carry_on(folder)?;
    take(folder, question)?;
    if let Err(problem) = call_for_answer(folder, calls) {
        let reason = problem.code.clone();
        take(folder, ResearchStep::Discard { reason })?;
        return Err(problem);
    }
    carry_on(folder)
}

fn call_for_answer(folder: &mut Folder, calls: &CallArguments) -> Result<()> {
    let endpoint = research_view::research_view(&folder.study, 0).asking;
    let options = calls.options(&folder.study, endpoint.as_slice())?;
    let Some(mut due) = folder.study.asked(&options)? else {
        return Err(refused!("ask-none"));
    };
    drive(&mut due, folder, options.concurrency)?;
    due.job.finish()
}
