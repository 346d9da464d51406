//! The actions that a lab would take, each with its label, effort and command.

use sealbook_messages::{code, tr};
use sealbook_study::persona::trial::LabelStage;
use sealbook_study::persona::{LabStep, LabWithRuns, Vault};
use sealbook_study::run::model::{CallSubject, Work};
use sealbook_study::run::{Run, RunState};
use sealbook_study::study::Study;

use super::{Action, LabForm, Offer};
use crate::view::estimate;

/// A rule of thumb for reading a context and answering three or four questions.
const SECONDS_AN_ITEM: usize = 30;

/// Keeps the actions' order, and leaves out those that repeat or would be refused.
pub(super) fn offers(study: &Study, lab_runs: LabWithRuns<'_>, actions: &[Action]) -> Vec<Offer> {
    let mut vault = Vault::new(study.vault());
    let mut offers: Vec<Offer> = Vec::new();
    for action in actions {
        if let Action::Seal(run) | Action::Evaluate(run) = action
            && !study.blockers(lab_runs.run(*run)).is_empty()
        {
            continue;
        }
        if offers.iter().all(|offer| offer.action != *action) {
            offers.extend(offer(lab_runs, action, &mut vault));
        }
    }
    offers
}

/// `None` where the lab would refuse it.
fn offer(lab_runs: LabWithRuns<'_>, action: &Action, vault: &mut Vault) -> Option<Offer> {
    let lab = lab_runs.lab;
    let effort = match action {
        Action::Do(LabStep::Deploy)
            if lab
                .deployed
                .as_ref()
                .is_some_and(|deployed| deployed.name == lab.current.name) =>
        {
            return None;
        }
        Action::Fill(form) if !is_form_open(lab_runs, *form) => return None,
        Action::Do(step) => {
            let advance = lab_runs.foresee(step).ok()?;
            match advance.derived.run {
                Some((mut run, RunState::Frozen)) => {
                    advance.lab.furnish(&mut run, vault);
                    effort(&run)
                }
                _ => String::new(),
            }
        }
        Action::Call(run, _) | Action::Rate(run) => effort(lab_runs.run(*run)),
        Action::AskAgain(_)
        | Action::Seal(_)
        | Action::Evaluate(_)
        | Action::Export
        | Action::Fill(_) => String::new(),
    };
    let key = offer_key(lab_runs, action);
    Some(Offer {
        action: action.clone(),
        label: tr!("lab-offer", offer = key),
        effort,
        command: command(&key),
    })
}

fn is_form_open(lab_runs: LabWithRuns<'_>, form: LabForm) -> bool {
    match form {
        LabForm::Rules => lab_runs.lab.freezes.is_empty(),
        LabForm::Rewrite => lab_runs.may_rewrite(),
        LabForm::Purge => lab_runs.final_round().is_none(),
        LabForm::Panel => {
            lab_runs.check_gate().is_ok() && !lab_runs.next_panel(None).seats.is_empty()
        }
        LabForm::Import
        | LabForm::Settings
        | LabForm::Allocation
        | LabForm::Freeze
        | LabForm::Candidates
        | LabForm::Diagnosis
        | LabForm::Context => true,
    }
}

/// Names an action for the catalogue and for [`command`].
fn offer_key(lab_runs: LabWithRuns<'_>, action: &Action) -> String {
    match action {
        Action::Do(LabStep::Start(purpose)) => code(purpose),
        Action::Do(LabStep::Consult) if !lab_runs.lab.freezes.is_empty() => "propose".to_owned(),
        Action::Do(step) => step.kind(),
        Action::Call(_, work) => code(work),
        Action::Rate(_) => "rate".to_owned(),
        Action::AskAgain(_) => "retry".to_owned(),
        Action::Seal(_) | Action::Evaluate(_) => "accept".to_owned(),
        Action::Export => "export".to_owned(),
        Action::Fill(form) => format!("form_{}", code(form)),
    }
}

/// The calls, cost and minutes of rating that are still to come in a run.
fn effort(run: &Run) -> String {
    let predictions = unanswered(run, Work::Generate);
    let labels = unanswered(run, Work::Judge);
    let calls = predictions.len() + labels.len();

    let mut parts = vec![tr!(
        "lab-effort-calls",
        count = calls,
        labels = labels.len()
    )];
    if calls > 0 {
        let next_calls = if run.state == RunState::Frozen {
            &predictions
        } else {
            &labels
        };
        parts.push(cost_in_words(run, next_calls).unwrap_or_else(|| tr!("lab-effort-no-price")));
    }
    parts.push(tr!("lab-effort-minutes", minutes = rating_minutes(run)));
    parts.join(" · ")
}

fn unanswered(run: &Run, work: Work) -> Vec<CallSubject> {
    run.subjects(work)
        .into_iter()
        .filter(|subject| !run.is_answered(subject))
        .collect()
}

fn cost_in_words(run: &Run, calls: &[CallSubject]) -> Option<String> {
    let model = run.plan.generation.as_ref()?;
    if model.price.is_none() || calls.is_empty() || run.check_furnished().is_err() {
        return None;
    }
    let cost = estimate(run, calls).pop()?;
    Some(tr!(
        "lab-effort-cost",
        cost = cost.value,
        work = code(&calls[0].work())
    ))
}

fn rating_minutes(run: &Run) -> usize {
    let Some(trial) = run.trial() else { return 0 };
    let items = run.cells_for_people(trial, LabelStage::Message).len()
        + run.cells_for_people(trial, LabelStage::Adequacy).len();
    let ratings_per_item = 1.0 + run.plan.rating.overlap * f64::from(run.plan.raters_per_item - 1);
    let ratings = items as f64 * ratings_per_item;
    (ratings as usize * SECONDS_AN_ITEM).div_ceil(60)
}

/// The words after `sealbook persona` that do what an offer does.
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
        _ => return format!("{key} DIR"),
    }
    .to_owned()
}
