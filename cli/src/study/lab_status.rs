//! Where a lab stands, and what to do next.

use sealbook_core::lab_view::{LabView, Offer};
use sealbook_core::{Result, lab_view};
use sealbook_ledger::Hash;
use sealbook_messages::tr;
use sealbook_study::study::Study;
use serde_json::json;

use super::status::{note_missing_secrets, run_line};
use crate::terminal;

pub fn show(study: &Study, as_json: bool) -> Result<()> {
    let view = lab_view::lab_view(study)?;
    note_missing_secrets(study);
    let receipt = study.events().last().map(|event| event.hash);
    if as_json {
        return terminal::print_json(&to_json(&view, receipt));
    }

    let mut lines = Vec::new();
    if let Some(latest) = view.runs.last() {
        lines.push(run_line(&latest.line));
    }
    if let Some(hash) = receipt {
        lines.push(tr!("cli-lab-receipt", hash = hash.to_string()));
    }
    lines.extend(view.notes.clone());
    for candidate in &view.unscreened {
        lines.push(format!("{}\n  {}", candidate.value, candidate.name));
    }
    lines.push(tr!(
        "cli-lab-step",
        step = view.step,
        name = view.steps[view.step - 1]
    ));
    lines.push(view.sentence.clone());
    for (index, offer) in view.offers.iter().enumerate() {
        lines.push(tr!(
            "cli-lab-offer",
            index = index,
            offer = offer_line(offer)
        ));
    }
    terminal::print(&lines.join("\n"))
}

fn to_json(view: &LabView, receipt: Option<Hash>) -> serde_json::Value {
    let mut runs = Vec::new();
    for run in &view.runs {
        runs.push(json!({
            "run": run.line.id,
            "purpose": run.purpose,
            "state": run.line.state,
            "abandoned": run.line.is_abandoned,
        }));
    }
    let next: Vec<String> = view.offers.iter().map(command_line).collect();
    json!({
        "step": view.step,
        "version": view.version,
        "iterations": view.iterations,
        "runs": runs,
        "next": next,
        "receipt": receipt,
    })
}

fn offer_line(offer: &Offer) -> String {
    let command = command_line(offer);
    if offer.effort.is_empty() {
        format!("{}: {command}", offer.label)
    } else {
        format!("{} ({}): {command}", offer.label, offer.effort)
    }
}

fn command_line(offer: &Offer) -> String {
    format!("sealbook persona {}", offer.command)
}
