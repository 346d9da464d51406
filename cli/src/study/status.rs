//! Where a run stands, and what to do next.

use sealbook_core::view::{RunLine, RunView};
use sealbook_core::{Result, view};
use sealbook_messages::{code, tr};
use sealbook_study::run::{Milestone, RunState, Scope};
use sealbook_study::study::{Command, Study};
use serde_json::json;

use super::lab_status;
use crate::terminal;

pub fn show(study: &Study, run: Option<u32>, as_json: bool) -> Result<()> {
    if study.is_lab() && run.is_none() && !as_json {
        return lab_status::show(study, false);
    }
    let view = view::run_view(study, study.run(run)?);
    note_missing_secrets(study);
    if as_json {
        return terminal::print_json(&to_json(study, &view));
    }

    let mut lines = Vec::new();
    for other in study.runs().iter().filter(|run| run.id != view.line.id) {
        lines.push(run_line(&RunLine::new(other)));
    }
    lines.push(run_line(&view.line));
    lines.push(tr!(
        "cli-counts",
        cases = view.cases,
        done = view.outputs.done,
        total = view.outputs.total
    ));
    lines.extend(
        view.calls
            .iter()
            .flat_map(|calls| super::calls::lines(&calls.used)),
    );
    lines.extend(view.receipts().map(receipt_line));
    for packet in &view.packets {
        let mut line = tr!(
            "cli-rater",
            name = packet.name,
            done = packet.items.done,
            total = packet.items.total
        );
        if !packet.marks.is_empty() {
            line += &format!(" ({})", packet.marks.join(", "));
        }
        lines.push(line);
    }
    lines.extend(view.deviations.clone());
    lines.extend(next_steps(&view));
    terminal::print(&lines.join("\n"))
}

pub(super) fn note_missing_secrets(study: &Study) {
    let count = study.missing_secrets();
    if count > 0 {
        terminal::note(&tr!("vault-incomplete", count = count));
    }
}

/// Shows the run whose calls were made, or the lab that it belongs to.
pub fn after_calls(study: &Study, run: u32) -> Result<()> {
    if study.is_lab() {
        return lab_status::show(study, false);
    }
    show(study, Some(run), false)
}

/// Says in short where a step has left the run, with the receipt if it has made one.
pub fn after_step(study: &Study, scope: Scope, command: &Command) -> Result<()> {
    if study.is_lab() {
        return lab_status::show(study, false);
    }
    let view = view::run_view(study, study.run(scope.run())?);
    let mut lines = vec![run_line(&view.line)];
    if matches!(command, Command::Freeze | Command::Seal)
        && let Some(milestone) = view.receipts().last()
    {
        terminal::note(&tr!("receipt-meaning"));
        lines.push(receipt_line(milestone));
    }
    lines.extend(next_steps(&view));
    terminal::print(&lines.join("\n"))
}

pub fn run_line(line: &RunLine) -> String {
    let made_up = if line.made_up {
        format!(" [{}]", tr!("made-up"))
    } else {
        String::new()
    };
    tr!(
        "cli-run",
        run = line.id,
        title = line.title,
        state = line.state_name().to_lowercase()
    ) + &made_up
}

fn receipt_line(milestone: &Milestone) -> String {
    format!(
        "{}: {}",
        tr!("receipt-of", state = code(&milestone.state)),
        milestone.receipt
    )
}

fn next_steps(view: &RunView) -> Vec<String> {
    let mut lines = Vec::new();
    let is_being_rated = view.line.state == RunState::Revealed && !view.line.is_abandoned;
    if is_being_rated && let Some(rating) = &view.rating {
        if view.packets.is_empty() {
            lines.extend(rating.warnings.iter().cloned());
        }
        if rating.unassigned > 0 {
            lines.push(tr!("rating-unassigned", count = rating.unassigned));
        }
        if !rating.ready_for_references.is_empty() {
            let names = rating.ready_for_references.join(", ");
            lines.push(tr!("rating-ready", names = names));
        }
    }
    if view.is_pilot_due {
        lines.push(tr!("pilot-due") + " (sealbook study pilot DIR [--cases FILE])");
    }

    for problem in &view.blockers {
        lines.push(tr!("cli-blocker", text = problem.message));
        lines.extend(terminal::hint(problem));
    }
    if view.blockers.is_empty() && !view.line.is_abandoned {
        lines.push(tr!("cli-next", state = code(&view.line.state)));
    }
    lines
}

fn to_json(study: &Study, view: &RunView) -> serde_json::Value {
    let receipt = |state| {
        view.milestones
            .iter()
            .find(|milestone| milestone.state == state)
            .map(|milestone| milestone.receipt)
    };
    let blockers = view.blockers.iter().map(
        |problem| json!({"code": problem.code, "message": problem.message, "hint": problem.hint}),
    );
    let raters = view.packets.iter().map(|rater| {
        json!({
            "rater": rater.pseudonym,
            "packet": rater.packet,
            "items": rater.items.total,
            "rated": rater.items.done,
        })
    });
    json!({
        "run": view.line.id,
        "runs": study.runs().len(),
        "title": view.line.title,
        "state": view.line.state,
        "abandoned": view.line.is_abandoned,
        "cases": view.cases,
        "cells": view.outputs.total,
        "outputs": view.outputs.done,
        "replies": view.replies,
        "pilot": view.pilot.as_ref().map(|pilot| &pilot.json),
        "receipts": {"frozen": receipt(RunState::Frozen), "sealed": receipt(RunState::Sealed)},
        "raters": raters.collect::<Vec<_>>(),
        "unassigned": view.rating.as_ref().map(|rating| rating.unassigned),
        "disputes": view.rating.as_ref().map(|rating| rating.disputes),
        "blockers": blockers.collect::<Vec<_>>(),
    })
}
