//! What can be done next for a goal.

use sealbook_messages::{code, tr};
use sealbook_study::research::budget::Cap;
use sealbook_study::research::cycle::Cycle;
use sealbook_study::research::{
    AskTask, Goal, GoalEnding, LoopStep, Need, ResearchStep, ResearchTransition, StudyRecords,
};
use sealbook_study::run::model::ModelAddress;
use sealbook_study::study::Study;
use serde::{Deserialize, Serialize};

use crate::wording::Named;

/// Says where a goal stands, and what a person can do next.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GoalView {
    pub goal: Goal,
    pub ending: Option<GoalEnding>,
    pub cycles: u32,
    /// What to do next, in words and as a key, and the cycle and run that it is about.
    pub next: String,
    pub next_key: String,
    pub cycle: u32,
    pub run: Option<u32>,
    /// Steps that need no more input, each with its label.
    pub offers: Vec<(String, ResearchStep)>,
    /// The baseline's prompt, where a cycle can be written now.
    pub cycle_prompt: Option<String>,
    /// What a loop would call. Empty once the goal is over.
    pub endpoints: Vec<String>,
    /// The models whose names or addresses can still be corrected.
    pub correctable: Vec<ModelAddress>,
}

/// Whether a lab's open panel can still be made a cycle of the goal.
pub(crate) fn has_uncounted_panel(records: StudyRecords<'_>) -> bool {
    let Some(lab_runs) = records.lab_with_runs() else {
        return false;
    };
    if records.check_goal_open().is_err() {
        return false;
    }
    let Ok(panel) = lab_runs.unscreened_panel() else {
        return false;
    };
    records
        .cycles()
        .all(|(_, cycle)| records.iteration_of(cycle) != Some(panel))
}

pub(super) fn goal_view(study: &Study, records: StudyRecords) -> Option<GoalView> {
    let frozen = records.goal().ok()?;
    let NextGoalTask { task, cycle, run } = next_task(study, records);
    let endpoints = if records.check_goal_open().is_ok() {
        study.loop_endpoints().into_iter().flatten().collect()
    } else {
        vec![]
    };
    Some(GoalView {
        goal: records.corrected_goal(frozen),
        correctable: study.correctable_models(),
        ending: records.research.ending.as_ref().map(|(ending, _)| *ending),
        cycles: records.research.cycles.len() as u32,
        next: tr!(
            "goal-next",
            next = code(&task),
            number = cycle,
            run = run.unwrap_or_default()
        ),
        next_key: code(&task),
        cycle,
        run,
        offers: offers(records, task),
        cycle_prompt: frozen
            .baseline_prompt()
            .filter(|_| records.check_may_start_cycle().is_ok())
            .map(str::to_owned),
        endpoints,
    })
}

/// The steps that the goal would take as they are, each with its label.
fn offers(records: StudyRecords<'_>, next: GoalTask) -> Vec<(String, ResearchStep)> {
    let mut offers = Vec::new();
    for (cycle, _) in records.cycles() {
        offers.push((
            tr!("goal-offer-confirm", number = cycle),
            ResearchStep::Confirm { cycle },
        ));
    }
    if has_uncounted_panel(records) {
        offers.push((tr!("goal-offer-iterate"), ResearchStep::Iterate));
    }

    // A spent slice should get its result before the goal ends.
    let is_under_way =
        matches!(next, GoalTask::Lab | GoalTask::Run) && records.hard_stop().is_none();
    if !is_under_way {
        for ending in [
            GoalEnding::Converged,
            GoalEnding::BudgetExhausted,
            GoalEnding::NoHeadroom,
        ] {
            let step = ResearchStep::End {
                ending,
                reason: String::new(),
            };
            offers.push((tr!("goal-offer-end", ending = ending.name()), step));
        }
    }
    offers.retain(|(_, step)| ResearchTransition::take(records, step).is_ok());
    offers
}

/// What a person should do next, or why nothing is left to do.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
enum GoalTask {
    Cycle,
    Panel,
    Run,
    Lab,
    Review,
    Confirm,
    Converged,
    Capped,
    NoHeadroom,
    Over,
}

struct NextGoalTask {
    task: GoalTask,
    /// 0 where the task is about the goal as a whole.
    cycle: u32,
    run: Option<u32>,
}

fn next_task(study: &Study, records: StudyRecords) -> NextGoalTask {
    let of_goal = |task| NextGoalTask {
        task,
        cycle: 0,
        run: None,
    };
    if records.check_goal_open().is_err() {
        return of_goal(GoalTask::Over);
    }
    if records.converged_cycle().is_some() {
        return of_goal(GoalTask::Converged);
    }
    for (number, cycle) in records.cycles() {
        if let Some(next) = next_in_cycle(study, records, number, cycle) {
            return next;
        }
    }

    if records.reached(Cap::ALL).is_some() {
        of_goal(GoalTask::Capped)
    } else if records.lacks_headroom() {
        of_goal(GoalTask::NoHeadroom)
    } else if study.is_lab() {
        of_goal(GoalTask::Panel)
    } else {
        of_goal(GoalTask::Cycle)
    }
}

fn next_in_cycle(
    study: &Study,
    records: StudyRecords,
    number: u32,
    cycle: &Cycle,
) -> Option<NextGoalTask> {
    let next = |task, run| {
        Some(NextGoalTask {
            task,
            cycle: number,
            run,
        })
    };
    match study.need(records, number, cycle) {
        Need::Nothing => return None,
        Need::Step(LoopStep::Research(ResearchStep::Confirm { .. })) => {
            return next(GoalTask::Confirm, None);
        }
        Need::Step(LoopStep::Research(ResearchStep::Ask(ask)))
            if ask.task != AskTask::Propose && !records.is_confirmed(cycle) =>
        {
            return None;
        }
        _ => {}
    }
    if let Some(test) = records.last_test(cycle) {
        return next(GoalTask::Review, Some(test.run.id));
    }
    if study.is_lab() {
        return next(GoalTask::Lab, None);
    }
    let latest = records
        .confirmation(cycle)
        .or_else(|| records.tuning(cycle));
    next(GoalTask::Run, latest.map(|test| test.run.id))
}
