//! The subcommands of `sealbook persona` that call models, or deal with their unusable replies.

use sealbook_core::lab_view::Action;
use sealbook_core::{Result, lab_view};
use sealbook_ledger::refused;
use sealbook_study::persona::{LabStep, RunPurpose};
use sealbook_study::run::RunState;
use sealbook_study::study::Command;

use super::{in_lab, reading, take};
use crate::folder::Folder;
use crate::study::{Calls, ask_again, carry_on, lab_status, perform};

pub fn call(calls: &Calls) -> Result<()> {
    let mut folder = Folder::open(&calls.target.dir)?;
    carry_on(&mut folder)?;
    match next_action(&folder)? {
        Some(Action::Call(_, work)) if calls.dry_run => {
            drop(folder);
            calls.run(work)
        }
        Some(Action::Call(..)) => {
            make_calls(&mut folder, calls).and_then(|()| lab_status::show(&folder.study, false))
        }
        _ => Err(refused!("cli-lab-no-calls")),
    }
}

pub fn retry(calls: &Calls) -> Result<()> {
    if calls.dry_run {
        return crate::study::retry(calls);
    }
    in_lab(&calls.target.dir, |folder| {
        let id = folder.study.run(None)?.id;
        ask_again(folder, id, calls)?;
        if calls.is_limited() {
            Ok(())
        } else {
            make_calls(folder, calls)
        }
    })
}

pub fn accept(folder: &mut Folder) -> Result<()> {
    let offers = lab_view::lab_view(&folder.study)?.offers;
    if !offers
        .iter()
        .any(|offer| matches!(offer.action, Action::AskAgain(_)))
    {
        return Err(refused!("lab-not-paused"));
    }
    let command = match folder.study.run(None)?.state {
        RunState::Frozen => Command::Seal,
        _ => Command::Evaluate {
            missing_reason: None,
        },
    };
    perform(folder, None, &command, &[]).map(drop)
}

/// Takes up wherever an earlier attempt stopped.
pub fn first_look(calls: &Calls) -> Result<()> {
    let mut folder = Folder::open(&calls.target.dir)?;
    if calls.dry_run {
        return lab_status::show(&folder.study, false);
    }
    carry_on(&mut folder)?;
    let view = lab_view::lab_view(&folder.study)?;
    let open_look = view
        .runs
        .last()
        .filter(|run| run.purpose == Some(RunPurpose::FirstLook));
    let is_broken = open_look.is_some()
        && view
            .offers
            .iter()
            .any(|offer| matches!(offer.action, Action::AskAgain(_)));
    let is_calling = is_broken || matches!(next_action(&folder)?, Some(Action::Call(..)));
    calls.check_reach(&folder.study, &folder.study.first_look_endpoints())?;
    if is_broken {
        let id = folder.study.run(None)?.id;
        ask_again(&mut folder, id, calls)?;
    }
    if !view.is_allocated {
        take(&mut folder, LabStep::Allocate(view.allocation))?;
    }
    if view.rules.is_empty() && !is_calling {
        take(&mut folder, LabStep::Consult)?;
    }
    make_calls(&mut folder, calls)?;
    if !is_calling || view.rules.is_empty() {
        take(&mut folder, LabStep::Start(RunPurpose::FirstLook))?;
        make_calls(&mut folder, calls)?;
    }
    if let Ok(cards) = lab_view::cards(&folder.study, folder.study.run(None)?.id) {
        reading::print_cards(&cards)?;
    }
    lab_status::show(&folder.study, false)
}

fn next_action(folder: &Folder) -> Result<Option<Action>> {
    Ok(lab_view::lab_view(&folder.study)?
        .offers
        .into_iter()
        .next()
        .map(|offer| offer.action))
}

/// Makes calls until the lab needs something else, or `--limit` has left some of a job undone.
fn make_calls(folder: &mut Folder, calls: &Calls) -> Result<()> {
    let mut done = None;
    while let Some(Action::Call(run, work)) =
        next_action(folder)?.filter(|action| Some(action) != done.as_ref())
    {
        calls.make(folder, run, work)?;
        done = Some(Action::Call(run, work));
    }
    Ok(())
}
