//! Which of the ten steps a lab is at, and what can be done there.

use sealbook_study::persona::selection::SelectionStatus;
use sealbook_study::persona::{LabStep, LabWithRuns, RunPurpose, SceneRole};
use sealbook_study::run::model::Work;
use sealbook_study::run::{Run, RunState};

use super::Action::{Do, Fill};
use super::defaults::usual_allocation;
use super::{Action, LabForm, recovery};

pub(super) const STEPS: usize = 10;

pub(super) struct LabPosition {
    /// Counted from 1.
    pub step: usize,
    /// The catalogue's key for the sentence that says what to do.
    pub key: &'static str,
    /// The next thing comes first. The lab may refuse some of them.
    pub actions: Vec<Action>,
}

pub(super) fn position(lab_runs: LabWithRuns<'_>) -> LabPosition {
    if lab_runs.lab.lacks_texts {
        return at(STEPS, "withheld", []);
    }
    if let Some(run) = lab_runs.open_run() {
        return in_run(lab_runs, run);
    }

    let mut position = if let Some(position) = before_freeze(lab_runs) {
        position
    } else if lab_runs.lab.has_open_candidates() {
        let mut position = in_iteration(lab_runs);
        position.actions.push(Fill(LabForm::Settings));
        position
    } else {
        let mut position = between_iterations(lab_runs);
        position.actions.extend(other_actions(lab_runs));
        position
    };
    // A chat can prove too short at any step.
    position.actions.push(Fill(LabForm::Import));
    position
}

fn at(step: usize, key: &'static str, actions: impl Into<Vec<Action>>) -> LabPosition {
    LabPosition {
        step,
        key,
        actions: actions.into(),
    }
}

fn start(purpose: RunPurpose) -> Action {
    Do(LabStep::Start(purpose))
}

/// `None` once the lab is set up and frozen.
fn before_freeze(lab_runs: LabWithRuns<'_>) -> Option<LabPosition> {
    use LabForm::{Allocation, Freeze, Rules, Settings};
    let lab = lab_runs.lab;
    if lab.allocation.is_none() || lab.has_new_scenes() {
        let allocate = Do(LabStep::Allocate(usual_allocation(lab_runs)));
        return Some(at(
            1,
            "allocate",
            [allocate, Fill(Allocation), Fill(Settings)],
        ));
    }
    if lab.protocol.check_models().is_err() {
        return Some(at(2, "model", [Fill(Settings), Fill(Rules)]));
    }
    if lab.seed.rules.is_empty() {
        let actions = [
            Do(LabStep::Consult),
            Fill(Rules),
            Fill(Allocation),
            Fill(Settings),
        ];
        return Some(at(2, "seed", actions));
    }
    if lab.is_frozen {
        return None;
    }

    let look = start(RunPurpose::FirstLook);
    let has_looked =
        !lab.freezes.is_empty() || lab_runs.rounds_for(RunPurpose::FirstLook).next().is_some();
    let mut position = if has_looked {
        at(3, "freeze", [Fill(Freeze), look])
    } else {
        at(2, "look", [look, Fill(Freeze)])
    };
    position.actions.extend([Fill(Rules), Fill(Settings)]);
    Some(position)
}

fn in_run(lab_runs: LabWithRuns<'_>, run: &Run) -> LabPosition {
    let purpose = lab_runs.lab.round(run.id).map(|round| round.purpose);
    let step = match (purpose, run.state) {
        (None, _) if lab_runs.lab.freezes.is_empty() => 2,
        (None, _) => 5,
        (Some(RunPurpose::FirstLook), _) => 2,
        (Some(RunPurpose::Development), _) => 3,
        (Some(purpose), _) if !purpose.is_prospective() => 6,
        (_, RunState::Frozen) => 7,
        (_, RunState::Sealed) => 8,
        _ => 9,
    };
    if lab_runs.is_paused(run) {
        return at(step, "unusable", recovery::ways_past_unusable(run));
    }

    let (key, next) = match run.state {
        RunState::Frozen if purpose.is_some() => ("generate", Action::Call(run.id, Work::Generate)),
        RunState::Frozen => ("consult", Action::Call(run.id, Work::Generate)),
        RunState::Sealed => ("reveal", Do(LabStep::Reveal)),
        _ if run.open_count(Work::Judge) > 0 => ("label", Action::Call(run.id, Work::Judge)),
        _ if run.labeller().is_some() => ("check", Action::Rate(run.id)),
        _ => ("rate", Action::Rate(run.id)),
    };
    let mut actions = vec![next];
    if purpose.is_some() && !run.unusable_calls().is_empty() {
        actions.push(Action::AskAgain(run.id));
    }
    at(step, key, actions)
}

fn in_iteration(lab_runs: LabWithRuns<'_>) -> LabPosition {
    let iteration = lab_runs.lab.open_iteration().expect("it has candidates");
    if lab_runs.falls(iteration).is_none() {
        let actions = [
            start(RunPurpose::Screen),
            Fill(LabForm::Candidates),
            Do(LabStep::Consult),
        ];
        return at(6, "screen", actions);
    }
    let status = iteration
        .selection
        .as_ref()
        .map(|selection| selection.status);
    if status != Some(SelectionStatus::Held) {
        return at(
            6,
            "compare",
            [start(RunPurpose::Compare), Do(LabStep::Select)],
        );
    }
    if lab_runs
        .foresee(&LabStep::Start(RunPurpose::Rerate))
        .is_err()
    {
        return at(6, "held_by_failures", [Do(LabStep::Repanel)]);
    }
    at(6, "held", [start(RunPurpose::Rerate), Do(LabStep::Repanel)])
}

fn between_iterations(lab_runs: LabWithRuns<'_>) -> LabPosition {
    use RunPurpose::{Block, Development, Final, Stability};
    let lab = lab_runs.lab;
    if lab_runs.gate().is_some() {
        return at(4, "gate", [Fill(LabForm::Diagnosis)]);
    }
    if lab_runs.is_context_run_due() {
        return at(
            4,
            "context",
            [Fill(LabForm::Context), Fill(LabForm::Diagnosis)],
        );
    }
    if let Ok(panel) = lab.open_iteration() {
        let write = Fill(LabForm::Candidates);
        let consult = Do(LabStep::Consult);
        if panel.is_short() {
            return at(5, "short", [start(Development), write, consult]);
        }
        return at(5, "candidates", [write, consult]);
    }
    if recovery::has_abandoned_final(lab_runs) {
        return at(10, "final_abandoned", [Action::Export]);
    }
    if lab_runs.final_round().is_some() {
        return at(10, "done", [Action::Export]);
    }

    let can_start = |purpose| lab_runs.foresee(&LabStep::Start(purpose)).is_ok();
    if can_start(Stability) {
        return at(6, "stability", [start(Stability)]);
    }
    let done = lab
        .iterations
        .iter()
        .filter(|iteration| iteration.is_over())
        .count() as u32;
    let is_untried = done > 0
        && lab_runs
            .rounds_for(Block)
            .all(|round| round.iteration < done);
    if is_untried && can_start(Block) {
        return at(7, "block", [start(Block)]);
    }
    if done > 0 && lab.scenes_of(SceneRole::Final).next().is_some() {
        if lab.purged.is_some() {
            return at(10, "final", [start(Final), Fill(LabForm::Purge)]);
        }
        if !can_start(Block) {
            return at(10, "purge", [Fill(LabForm::Purge)]);
        }
    }

    let is_short = lab_runs.next_panel(None).is_short();
    if is_short && can_start(Development) {
        let step = if done > 0 { 10 } else { 3 };
        return at(step, "develop", [start(Development)]);
    }
    let step = if done > 0 { 10 } else { 4 };
    let key = if is_short { "panel_short" } else { "panel" };
    at(step, key, [Fill(LabForm::Panel)])
}

/// What can be done between iterations, besides the next thing.
fn other_actions(lab_runs: LabWithRuns<'_>) -> Vec<Action> {
    let towards_final = if lab_runs.lab.purged.is_some() {
        start(RunPurpose::Final)
    } else {
        Fill(LabForm::Purge)
    };
    vec![
        start(RunPurpose::Development),
        start(RunPurpose::Block),
        towards_final,
        Do(LabStep::Track),
        Do(LabStep::Promote),
        Do(LabStep::Deploy),
        Fill(LabForm::Panel),
        Fill(LabForm::Rewrite),
        Fill(LabForm::Import),
        Fill(LabForm::Settings),
    ]
}
