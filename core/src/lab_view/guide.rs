//! The ten steps: where the lab is, and what to do next.

use sealbook_import::chat::clock;
use sealbook_ledger::Result;
use sealbook_messages::{code, tr};
use sealbook_study::persona::selection::SelectionStatus;
use sealbook_study::persona::{
    Allocation, LabStep, LabWithRuns, Purge, RunPurpose, SceneRole, Vault, tag_name,
};
use sealbook_study::run::model::Work;
use sealbook_study::run::trial::{LabelField, LabelStage, TAGS};
use sealbook_study::run::{Run, RunState};
use sealbook_study::study::Study;
use sealbook_study::wording::plan::Fact;

use super::{Action, LabForm, LabRun, LabView, Look, Offer};
use crate::lab_view::{over_time, panel, recovery, rules};
use crate::research_view;
use crate::view::{RunLine, estimate};

const STEPS: usize = 10;
/// A rule of thumb for reading a context and answering three or four questions.
const SECONDS_AN_ITEM: usize = 30;

/// The step, the key of its sentence, and what can be done, the next thing first.
type NextSteps = (usize, &'static str, Vec<Action>);

fn start(purpose: RunPurpose) -> Action {
    Action::Do(LabStep::Start(purpose))
}

pub fn lab_view(study: &Study) -> Result<LabView> {
    let notebook @ LabWithRuns { lab, .. } = study.lab_with_runs()?;
    let (step, key, actions) = if lab.lacks_texts {
        (STEPS, "withheld", vec![])
    } else {
        position(notebook)
    };
    let obstacle = match actions.first() {
        Some(Action::Do(step)) => notebook.foresee(step).err(),
        _ => None,
    };
    let obstacle = obstacle.map(|own| {
        own.hint
            .into_iter()
            .fold(own.message, |text, hint| text + " " + &hint)
    });
    let mut vault = Vault::new(study.vault());
    let mut offers: Vec<Offer> = Vec::new();
    for action in actions {
        if let Action::Seal(run) | Action::Evaluate(run) = action
            && !study.blockers(notebook.run(run)).is_empty()
        {
            continue;
        }
        offers.extend(
            self::offer(notebook, &action, &mut vault)
                .filter(|_| offers.iter().all(|own| own.action != action)),
        );
    }
    let run = |run: &Run| {
        let purpose = lab.round(run.id).map(|round| round.purpose);
        let name = run
            .plan
            .title
            .rsplit(" · ")
            .next()
            .unwrap_or_default()
            .to_owned();
        LabRun {
            line: RunLine::new(run),
            purpose,
            name: purpose.map_or(name, RunPurpose::name),
        }
    };
    Ok(LabView {
        person: lab.person.clone(),
        protocol: (*lab.protocol).clone(),
        allocation: lab
            .allocation
            .clone()
            .filter(|_| lab.freezes.is_empty())
            .unwrap_or_else(|| usual_allocation(notebook)),
        is_allocated: lab.allocation.is_some(),
        steps: (1..=STEPS)
            .map(|step| tr!("lab-step", step = step))
            .collect(),
        step,
        sentence: tr!(
            "lab-next",
            next = key,
            person = lab.person,
            version = lab.current.name
        ),
        notes: self::notes(notebook)
            .into_iter()
            .chain(recovery::recovery_notes(notebook))
            .chain(
                study
                    .records(0)
                    .corrections
                    .iter()
                    .map(|correction| correction.sentence()),
            )
            .chain(obstacle)
            .chain(
                research_view::has_uncounted_panel(study.records(0))
                    .then(|| tr!("goal-panel-uncounted")),
            )
            .collect(),
        offers,
        version: lab.current.name.clone(),
        rules: rules::rule_views(notebook),
        profile: lab.current.text().trim().to_owned(),
        deployed: lab
            .deployed
            .as_ref()
            .map(|version| version.text().trim().to_owned()),
        candidates: lab
            .open_iteration()
            .iter()
            .flat_map(|own| &own.candidates)
            .map(|own| own.edit.clone())
            .collect(),
        unscreened: unscreened_candidates(notebook),
        endpoints: study.lab_endpoints().into_iter().collect(),
        correctable: study.correctable_models(),
        iterations: lab.iterations.len() as u32,
        foci: foci(notebook),
        purge: lab
            .purged
            .as_ref()
            .map_or_else(|| usual_purge(notebook), |purged| purged.statement.clone()),
        runs: study.runs().iter().map(run).collect(),
        looks: looks(notebook),
    })
}

fn position(notebook: LabWithRuns<'_>) -> NextSteps {
    use Action::{Do, Fill};
    let lab = notebook.lab;
    let has_model = lab.protocol.check_models().is_ok();
    let (step, key, mut actions) = match notebook.open_run() {
        Some(run) => return position_in(notebook, run),
        None if lab.allocation.is_none() || lab.has_new_scenes() => (
            1,
            "allocate",
            vec![
                Do(LabStep::Allocate(usual_allocation(notebook))),
                Fill(LabForm::Allocation),
                Fill(LabForm::Settings),
            ],
        ),
        None if !has_model => (
            2,
            "model",
            vec![Fill(LabForm::Settings), Fill(LabForm::Rules)],
        ),
        None if lab.seed.rules.is_empty() => (
            2,
            "seed",
            vec![
                Do(LabStep::Consult),
                Fill(LabForm::Rules),
                Fill(LabForm::Allocation),
                Fill(LabForm::Settings),
            ],
        ),
        None if !lab.is_frozen => {
            let has_looked = !lab.freezes.is_empty()
                || notebook.rounds_for(RunPurpose::FirstLook).next().is_some();
            let first = if has_looked {
                Fill(LabForm::Freeze)
            } else {
                start(RunPurpose::FirstLook)
            };
            let others = [
                Fill(LabForm::Freeze),
                start(RunPurpose::FirstLook),
                Fill(LabForm::Rules),
                Fill(LabForm::Settings),
            ];
            (
                if has_looked { 3 } else { 2 },
                if has_looked { "freeze" } else { "look" },
                [first].into_iter().chain(others).collect(),
            )
        }
        None if lab.has_open_candidates() => {
            let (step, key, actions) = position_in_iteration(notebook);
            (
                step,
                key,
                actions
                    .into_iter()
                    .chain([Fill(LabForm::Settings)])
                    .collect(),
            )
        }
        None => {
            let (step, key, first) = position_between_iterations(notebook);
            let last = if lab.purged.is_some() {
                start(RunPurpose::Final)
            } else {
                Fill(LabForm::Purge)
            };
            let steps = [
                start(RunPurpose::Development),
                start(RunPurpose::Block),
                last,
                Do(LabStep::Track),
                Do(LabStep::Promote),
                Do(LabStep::Deploy),
            ];
            let forms = [
                LabForm::Panel,
                LabForm::Rewrite,
                LabForm::Import,
                LabForm::Settings,
            ]
            .map(Fill);
            (
                step,
                key,
                first.into_iter().chain(steps).chain(forms).collect(),
            )
        }
    };
    // A chat can prove too short at any step.
    actions.push(Fill(LabForm::Import));
    (step, key, actions)
}

fn position_in(notebook: LabWithRuns<'_>, run: &Run) -> NextSteps {
    let purpose = notebook.lab.round(run.id).map(|round| round.purpose);
    let step = match (purpose, run.state) {
        (None, _) if notebook.lab.freezes.is_empty() => 2,
        (None, _) => 5,
        (Some(RunPurpose::FirstLook), _) => 2,
        (Some(RunPurpose::Development), _) => 3,
        (Some(purpose), _) if !purpose.is_prospective() => 6,
        (_, RunState::Frozen) => 7,
        (_, RunState::Sealed) => 8,
        _ => 9,
    };
    if notebook.is_paused(run) {
        return (
            step,
            "unusable",
            recovery::ways_past_unusable(notebook, run),
        );
    }
    let (step, key, mut actions) = match run.state {
        RunState::Frozen => (
            step,
            if purpose.is_some() {
                "generate"
            } else {
                "consult"
            },
            vec![Action::Call(run.id, Work::Generate)],
        ),
        RunState::Sealed => (step, "reveal", vec![Action::Do(LabStep::Reveal)]),
        _ if run.open_count(Work::Judge) > 0 => {
            (step, "label", vec![Action::Call(run.id, Work::Judge)])
        }
        _ => (
            step,
            if run.labeller().is_some() {
                "check"
            } else {
                "rate"
            },
            vec![Action::Rate(run.id)],
        ),
    };
    if purpose.is_some() && !run.unusable_calls().is_empty() {
        actions.push(Action::AskAgain(run.id));
    }
    (step, key, actions)
}

fn unscreened_candidates(notebook: LabWithRuns<'_>) -> Vec<Fact> {
    let hypotheses = notebook
        .unscreened_panel()
        .map(|number| notebook.hypotheses(number))
        .unwrap_or_default();
    hypotheses
        .into_iter()
        .map(|(name, edit, _)| Fact {
            name,
            value: edit.trim().to_owned(),
        })
        .collect()
}

fn position_in_iteration(notebook: LabWithRuns<'_>) -> NextSteps {
    let iteration = notebook.lab.open_iteration().expect("it has candidates");
    match (
        notebook.falls(iteration),
        iteration.selection.as_ref().map(|own| own.status),
    ) {
        (None, _) => (
            6,
            "screen",
            vec![
                start(RunPurpose::Screen),
                Action::Fill(LabForm::Candidates),
                Action::Do(LabStep::Consult),
            ],
        ),
        (_, Some(SelectionStatus::Held))
            if notebook
                .foresee(&LabStep::Start(RunPurpose::Rerate))
                .is_err() =>
        {
            (6, "held_by_failures", vec![Action::Do(LabStep::Repanel)])
        }
        (_, Some(SelectionStatus::Held)) => (
            6,
            "held",
            vec![start(RunPurpose::Rerate), Action::Do(LabStep::Repanel)],
        ),
        _ => (
            6,
            "compare",
            vec![start(RunPurpose::Compare), Action::Do(LabStep::Select)],
        ),
    }
}

fn position_between_iterations(notebook: LabWithRuns<'_>) -> NextSteps {
    use Action::{Do, Fill};
    let lab = notebook.lab;
    let can = |purpose| notebook.foresee(&LabStep::Start(purpose)).is_ok();
    let done = lab.iterations.iter().filter(|own| own.is_over()).count() as u32;
    let panel = lab.open_iteration().ok();
    let is_untried = done > 0
        && notebook
            .rounds_for(RunPurpose::Block)
            .all(|round| round.iteration < done);
    let is_short = panel.map_or_else(
        || notebook.next_panel(None).is_short(),
        |panel| panel.is_short(),
    );
    let has_final = lab.scenes_of(SceneRole::Final).next().is_some();
    match () {
        () if notebook.gate().is_some() => (4, "gate", vec![Fill(LabForm::Diagnosis)]),
        () if notebook.is_context_run_due() => (
            4,
            "context",
            vec![Fill(LabForm::Context), Fill(LabForm::Diagnosis)],
        ),
        () if panel.is_some() && !is_short => (
            5,
            "candidates",
            vec![Fill(LabForm::Candidates), Do(LabStep::Consult)],
        ),
        () if panel.is_some() => (
            5,
            "short",
            vec![
                start(RunPurpose::Development),
                Fill(LabForm::Candidates),
                Do(LabStep::Consult),
            ],
        ),
        () if recovery::has_abandoned_final(notebook) => {
            (10, "final_abandoned", vec![Action::Export])
        }
        () if notebook.final_round().is_some() => (10, "done", vec![Action::Export]),
        () if can(RunPurpose::Stability) => (6, "stability", vec![start(RunPurpose::Stability)]),
        () if is_untried && can(RunPurpose::Block) => (7, "block", vec![start(RunPurpose::Block)]),
        () if done > 0 && has_final && lab.purged.is_some() => (
            10,
            "final",
            vec![start(RunPurpose::Final), Fill(LabForm::Purge)],
        ),
        () if done > 0 && has_final && !can(RunPurpose::Block) => {
            (10, "purge", vec![Fill(LabForm::Purge)])
        }
        () if is_short && can(RunPurpose::Development) => (
            if done > 0 { 10 } else { 3 },
            "develop",
            vec![start(RunPurpose::Development)],
        ),
        () => (
            if done > 0 { 10 } else { 4 },
            if is_short { "panel_short" } else { "panel" },
            vec![Fill(LabForm::Panel)],
        ),
    }
}

/// `None` where the lab would refuse it.
fn offer(notebook: LabWithRuns<'_>, action: &Action, vault: &mut Vault) -> Option<Offer> {
    let lab = notebook.lab;
    let (key, effort) = match action {
        Action::Do(LabStep::Deploy)
            if lab
                .deployed
                .as_ref()
                .is_some_and(|own| own.name == lab.current.name) =>
        {
            return None;
        }
        Action::Do(step) => {
            let advance = notebook.foresee(step).ok()?;
            let run = advance
                .run
                .filter(|(_, state)| *state == RunState::Frozen)
                .map(|(mut run, _)| {
                    advance.lab.furnish(&mut run, vault);
                    run
                });
            let key = if let LabStep::Start(purpose) = step {
                code(purpose)
            } else {
                step.kind()
            };
            (
                if key == "consult" && !lab.freezes.is_empty() {
                    "propose".to_owned()
                } else {
                    key
                },
                run.as_ref().map(effort),
            )
        }
        Action::Call(run, work) => (code(work), Some(effort(notebook.run(*run)))),
        Action::Rate(run) => ("rate".to_owned(), Some(effort(notebook.run(*run)))),
        Action::AskAgain(_) => ("retry".to_owned(), None),
        Action::Seal(_) | Action::Evaluate(_) => ("accept".to_owned(), None),
        Action::Export => ("export".to_owned(), None),
        Action::Fill(LabForm::Rules) if !lab.freezes.is_empty() => return None,
        Action::Fill(LabForm::Rewrite) if !notebook.may_rewrite() => return None,
        Action::Fill(LabForm::Purge) if notebook.final_round().is_some() => return None,
        Action::Fill(LabForm::Panel)
            if notebook.check_gate().is_err() || notebook.next_panel(None).seats.is_empty() =>
        {
            return None;
        }
        Action::Fill(form) => (format!("form_{}", code(form)), None),
    };
    Some(Offer {
        action: action.clone(),
        label: tr!("lab-offer", offer = key),
        effort: effort.unwrap_or_default(),
        command: command(&key),
    })
}

fn usual_allocation(notebook: LabWithRuns<'_>) -> Allocation {
    let own = notebook.lab.allocation.clone().unwrap_or_default();
    Allocation {
        evidence: None,
        development: None,
        blocks: None,
        last: None,
        roles: Default::default(),
        ..own
    }
}

fn usual_purge(notebook: LabWithRuns<'_>) -> Purge {
    let entries = || {
        notebook
            .lab
            .scenes_of(SceneRole::Final)
            .map(|scene| notebook.lab.entry(scene))
    };
    let [from, to] = [
        entries().map(|own| own.start).min(),
        entries().map(|own| own.end).max(),
    ]
    .map(|at| at.map(clock).unwrap_or_default());
    Purge {
        procedure: tr!("lab-purge-procedure"),
        from,
        to,
        ..Purge::default()
    }
}

fn foci(notebook: LabWithRuns<'_>) -> Vec<Fact> {
    let failures = panel::failures(notebook);
    let focus = |(value, words): (&&str, String)| {
        let count = failures
            .iter()
            .filter(|own| notebook.is_at_issue(&own.case, value))
            .count();
        (count > 0).then(|| Fact {
            name: (*value).to_owned(),
            value: tr!("lab-focus", focus = words, count = count),
        })
    };
    let actions = LabelField::Action
        .values()
        .iter()
        .filter(|value| !TAGS.contains(value))
        .map(|value| (value, (*value).to_owned()));
    TAGS.iter()
        .map(|tag| (tag, tag_name(tag)))
        .chain(actions)
        .filter_map(focus)
        .collect()
}

fn notes(notebook: LabWithRuns<'_>) -> Vec<String> {
    let lab = notebook.lab;
    let notes = [
        lab.protocol.made_up.then(|| tr!("lab-made-up")),
        over_time::barren_note(notebook),
        (!notebook.is_still_final()).then(|| tr!("lab-no-longer-final")),
        notebook
            .gate()
            .map(|subject| tr!("lab-gate", subject = subject)),
    ];
    notes.into_iter().flatten().collect()
}

fn looks(notebook: LabWithRuns<'_>) -> Vec<Look> {
    let lab = notebook.lab;
    let of_iterations = lab.iterations.iter().flat_map(|own| {
        [
            Some(Look::Panel(own.number)),
            (!own.candidates.is_empty()).then_some(Look::Selection(own.number)),
        ]
    });
    let first = [
        Some(Look::Data),
        (!lab.seed.rules.is_empty()).then_some(Look::Rules),
        Some(Look::Checklist),
        notebook.labelled_rounds().next().map(|_| Look::Errors),
    ];
    let has_blocks =
        notebook.rounds_for(RunPurpose::Block).next().is_some() || !lab.tracks.is_empty();
    let last = [
        has_blocks.then_some(Look::Blocks),
        notebook
            .rounds_for(RunPurpose::Final)
            .next()
            .map(|_| Look::Final),
    ];
    first
        .into_iter()
        .chain(of_iterations)
        .chain(last)
        .flatten()
        .chain(notebook.rounds().map(|round| Look::Run(round.run)))
        .collect()
}

/// What is still to come in a run.
fn effort(run: &Run) -> String {
    let open = |work| {
        run.subjects(work)
            .into_iter()
            .filter(|subject| !run.is_answered(subject))
            .collect::<Vec<_>>()
    };
    let predictions = open(Work::Generate);
    let labels = open(Work::Judge);
    let priced = if run.state == RunState::Frozen {
        &predictions
    } else {
        &labels
    };
    let has_price = run
        .plan
        .generation
        .as_ref()
        .is_some_and(|model| model.price.is_some());
    let cost = (has_price && !priced.is_empty() && run.check_furnished().is_ok())
        .then(|| estimate(run, priced).pop())
        .flatten();
    let items = run.trial.iter().flat_map(|trial| {
        [LabelStage::Message, LabelStage::Adequacy]
            .map(|stage| run.cells_for_people(trial, stage).len())
    });
    let ratings = items.sum::<usize>() as f64
        * (1.0 + run.plan.rating.overlap * f64::from(run.plan.raters_per_item - 1));
    let calls = predictions.len() + labels.len();
    let parts = [
        Some(tr!(
            "lab-effort-calls",
            count = calls,
            labels = labels.len()
        )),
        (calls > 0).then(|| {
            cost.map_or_else(
                || tr!("lab-effort-no-price"),
                |cost| {
                    tr!(
                        "lab-effort-cost",
                        cost = cost.value,
                        work = code(&priced[0].work())
                    )
                },
            )
        }),
        Some(tr!(
            "lab-effort-minutes",
            minutes = (ratings as usize * SECONDS_AN_ITEM).div_ceil(60)
        )),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

fn command(key: &str) -> String {
    match key {
        "generate" | "judge" => "call DIR",
        "rate" => "packets DIR --rater NAME --out FOLDER",
        "export" => "logs DIR --out FOLDER",
        "consult" => "draft DIR",
        "first_look" => "look DIR",
        "development" => "develop DIR",
        "select" => "go DIR",
        "form_import" => "add DIR CHAT --speaker NAME",
        "form_settings" => "settings DIR --model NAME --endpoint URL",
        "form_allocation" => "allocate DIR --help",
        "form_rules" => "rules DIR FILE",
        "form_freeze" => "freeze DIR --attest NAME",
        "form_panel" => "panel DIR --diagnosis TEXT",
        "form_candidates" => "candidates DIR FILE",
        "form_diagnosis" => "diagnose DIR FINDING --reasoning TEXT",
        "form_context" => "context DIR --max-tokens N",
        "form_rewrite" => "rewrite DIR FILE",
        "form_purge" => "purge DIR --owner NAME",
        own => return format!("{own} DIR"),
    }
    .to_owned()
}
