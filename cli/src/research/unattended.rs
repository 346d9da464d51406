//! `sealbook loop`, and single questions to a model.

use std::path::PathBuf;

use sealbook_core::research_view::ResearchTopic;
use sealbook_core::{Result, research_view};
use sealbook_ledger::refused;
use sealbook_study::research::{GoalEnding, ResearchStep};
use sealbook_study::study::{Command, Due};

use super::{show, take};
use crate::blocks::OutputArguments;
use crate::study::{CallArguments, Folder, carry_on, drive};
use crate::terminal;

#[derive(clap::Args)]
pub struct Loop {
    /// A study with a goal
    dir: PathBuf,
    #[command(flatten)]
    reach: CallArguments,
    #[command(flatten)]
    form: OutputArguments,
}

impl Loop {
    pub fn run(self) -> Result<bool> {
        let mut folder = Folder::open(&self.dir)?;
        let options = self
            .reach
            .options(&folder.book, &Vec::from_iter(folder.book.loop_endpoints()?))?;
        loop {
            let before = research_view::cycle_progress(&folder.book);
            let (outcome, due) = terminal::with_host(|host| folder.book.advance(&options, host))?;
            folder.store(&outcome.addition)?;
            let moves = research_view::cycle_progress(&folder.book)
                .into_iter()
                .filter(|line| !before.contains(line));
            terminal::notes(outcome.notes.into_iter().chain(moves));
            let Some(Due { run, mut job, .. }) = due else {
                break;
            };
            drive(&mut job, &mut folder, run, options.concurrency)?;
            if crate::study::is_interrupted() {
                return Err(refused!("job-cancelled"));
            }
            if let Err(problem) = job.finish() {
                terminal::report(&problem);
                let outcome = terminal::with_host(|host| folder.book.give_up(&problem, host))?;
                folder.store(&outcome.addition)?;
                break;
            }
        }
        show(&folder.book, ResearchTopic::Outcome, &self.form)?;
        let ending = research_view::research_view(&folder.book, terminal::now_ms())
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
pub fn ask(folder: &mut Folder, question: ResearchStep, reach: &CallArguments) -> Result<()> {
    carry_on(folder)?;
    take(folder, question)?;
    let mut call = || {
        let options = reach.options(
            &folder.book,
            research_view::research_view(&folder.book, 0)
                .asking
                .as_slice(),
        )?;
        let Due { run, mut job, .. } = folder
            .book
            .asked(&options)?
            .ok_or_else(|| refused!("ask-none"))?;
        drive(&mut job, folder, run, options.concurrency)?;
        job.finish()
    };
    if let Err(problem) = call() {
        crate::study::perform(
            folder,
            None,
            &Command::Research(ResearchStep::Discard {
                reason: problem.code.clone(),
            }),
            &[],
        )?;
        return Err(problem);
    }
    carry_on(folder)
}
