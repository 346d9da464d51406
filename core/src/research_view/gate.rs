//! A run's governance gate in words.

use sealbook_ledger::Result;
use sealbook_messages::{code, tr};
use sealbook_study::research::gate::{GateRecord, Item};
use sealbook_study::research::{GateStatus, Mode, StudyRecords};
use serde_json::json;

use super::risk_in_words;
use crate::checks::Explanation;
use crate::wording::Named;
use crate::wording::number::{fixed, trimmed};
use crate::wording::tone::{CheckLine, Tone};

/// As the checks stand now, beside what was last recorded.
pub(super) fn gate_explanation(records: StudyRecords<'_>, run: u32) -> Result<Explanation> {
    let now = records.assess(records.run(run)?);
    let recorded = records.gate_of(run);
    let is_current = records.is_gate_current(run);
    let status = match recorded {
        Some(gate) if is_current => gate.status,
        _ => now.status,
    };
    let rework = recorded.filter(|_| status == GateStatus::Rework);

    let mut notes = Vec::new();
    if let Some(gate) = recorded {
        notes.push(gate_in_words(gate, &records.research.name_of(&gate.owner)));
    }
    if !is_current {
        notes.push(tr!("gate-unrecorded"));
    }
    if now.mode == Mode::Explore && now.status != GateStatus::Pass {
        notes.push(tr!("gate-explore"));
    }
    Ok(Explanation {
        label: Some((tone(status), status.name())),
        sentence: tr!(
            "gate-sentence",
            status = code(&status),
            run = run,
            risk = risk_in_words(now.risk),
            mode = now.mode.name()
        ),
        checks: now.items.iter().map(item_check).collect(),
        notes,
        json: json!({
            "run": run,
            "status": status,
            "is_recorded": is_current,
            "checks": now,
            "owner": rework.map(|gate| &gate.owner),
        }),
        ..Explanation::default()
    })
}

pub(super) fn gate_in_words(gate: &GateRecord, owner: &str) -> String {
    let assessment = &gate.assessment;
    let mut sentences = vec![tr!(
        "gate-said",
        status = assessment.status.name(),
        mode = assessment.mode.name(),
        risk = risk_in_words(assessment.risk),
        seq = gate.seq
    )];
    if gate.is_overturned {
        sentences.push(tr!("gate-overturned", status = gate.status.name()));
    }
    if gate.status == GateStatus::Rework {
        sentences.push(tr!("gate-owner", owner = owner));
    }
    sentences.join(" ")
}

/// A sentence for each requirement that did not pass.
pub(super) fn unmet_in_words(gate: &GateRecord) -> Vec<String> {
    gate.assessment
        .items
        .iter()
        .filter(|item| item.found.status() != GateStatus::Pass)
        .map(item_check)
        .map(|line| format!("{}: {}.", line.title, line.detail))
        .collect()
}

fn item_check(item: &Item) -> CheckLine {
    let [value, floor] = item.figures.map_or_else(Default::default, |both| {
        both.map(|figure| trimmed(fixed(figure, 3)))
    });
    CheckLine {
        tone: tone(item.found.status()),
        title: tr!("gate-requirement", requirement = code(&item.requirement)),
        detail: tr!(
            "gate-found",
            found = code(&item.found),
            value = value,
            floor = floor
        ),
    }
}

fn tone(status: GateStatus) -> Tone {
    match status {
        GateStatus::Pass => Tone::Good,
        GateStatus::Flag => Tone::Unsure,
        _ => Tone::Bad,
    }
}
