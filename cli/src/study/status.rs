//! Where a run stands, and what to do next.

use sealbook_core::view::{RunLine, RunView};
use sealbook_core::{Result, view};
use sealbook_messages::{code, tr};
use sealbook_study::run::{Milestone, RunState};
use sealbook_study::study::{Command, Study};
use serde_json::json;

use crate::terminal;

pub fn show(book: &Study, run: Option<u32>, as_json: bool) -> Result<()> {
    if book.is_lab() && run.is_none() && !as_json {
        return crate::persona::status(book, false);
    }
    let view = view::run_view(book, book.run(run)?);
    terminal::notes(
        (book.missing_secrets() > 0)
            .then(|| tr!("vault-incomplete", count = book.missing_secrets())),
    );
    if as_json {
        return terminal::print_json(&to_json(book, &view));
    }
    let others = book
        .runs()
        .iter()
        .filter(|run| run.id != view.line.id)
        .map(|run| run_line(&RunLine::new(run)));
    let counts = tr!(
        "cli-counts",
        cases = view.cases,
        done = view.outputs.done,
        total = view.outputs.total
    );
    let raters = view.packets.iter().map(|packet| {
        let marks = if packet.marks.is_empty() {
            String::new()
        } else {
            format!(" ({})", packet.marks.join(", "))
        };
        tr!(
            "cli-rater",
            name = packet.name,
            done = packet.items.done,
            total = packet.items.total
        ) + &marks
    });
    let calls = view
        .calls
        .iter()
        .flat_map(|calls| super::calls::lines(&calls.used));
    let own = [run_line(&view.line), counts]
        .into_iter()
        .chain(calls)
        .chain(view.receipts().map(receipt_line))
        .chain(raters);
    terminal::print(
        &others
            .chain(own)
            .chain(view.deviations.clone())
            .chain(next_steps(&view))
            .collect::<Vec<_>>()
            .join("\n"),
    )
}

pub fn after_step(book: &Study, run: u32, command: &Command) -> Result<()> {
    if book.is_lab() {
        return crate::persona::status(book, false);
    }
    let view = view::run_view(book, book.run(Some(run))?);
    let receipt = view
        .receipts()
        .last()
        .filter(|_| matches!(command, Command::Freeze | Command::Seal));
    terminal::notes(receipt.map(|_| tr!("receipt-meaning")));
    let lines = [run_line(&view.line)]
        .into_iter()
        .chain(receipt.map(receipt_line))
        .chain(next_steps(&view));
    terminal::print(&lines.collect::<Vec<_>>().join("\n"))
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
    let blockers = view.blockers.iter().map(|problem| {
        [
            Some(tr!("cli-blocker", text = problem.message)),
            terminal::hint(problem),
        ]
    });
    let rating = view
        .rating
        .iter()
        .filter(|_| view.line.state == RunState::Revealed && !view.line.is_abandoned)
        .flat_map(|rating| {
            let ready = (!rating.ready_for_references.is_empty()).then(|| {
                tr!(
                    "rating-ready",
                    names = rating.ready_for_references.join(", ")
                )
            });
            let unassigned = (rating.unassigned > 0)
                .then(|| tr!("rating-unassigned", count = rating.unassigned));
            rating
                .warnings
                .iter()
                .filter(|_| view.packets.is_empty())
                .cloned()
                .chain(unassigned)
                .chain(ready)
        });
    let rating = rating.chain(
        view.is_pilot_due
            .then(|| tr!("pilot-due") + " (sealbook study pilot DIR [--cases FILE])"),
    );
    let is_ready = view.blockers.is_empty() && !view.line.is_abandoned;
    rating
        .chain(blockers.flatten().flatten())
        .chain(is_ready.then(|| tr!("cli-next", state = code(&view.line.state))))
        .collect()
}

fn to_json(book: &Study, view: &RunView) -> serde_json::Value {
    let receipt = |state| {
        view.milestones
            .iter()
            .find(|milestone| milestone.state == state)
            .map(|milestone| milestone.receipt)
    };
    let blockers = view.blockers.iter().map(
        |problem| json!({"code": problem.code, "message": problem.message, "hint": problem.hint}),
    );
    let raters = view
        .packets
        .iter()
        .map(|rater| json!({"rater": rater.pseudonym, "packet": rater.packet, "items": rater.items.total, "rated": rater.items.done}));
    json!({
        "run": view.line.id,
        "runs": book.runs().len(),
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
