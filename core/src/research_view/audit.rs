//! The patrol: the chain, the four invariants and the alerts. It proposes, and changes nothing.

use sealbook_ledger::{Bundle, Result};
use sealbook_messages::tr;
use sealbook_stats::Progress;
use sealbook_study::research::{Alert, Decision, StudyRecords};
use sealbook_study::run::RunState;
use sealbook_study::study::{Export, Study, VerificationStatus};
use sealbook_study::wording::tone::{CheckLine, Tone};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::check;
use super::rulings::Ruling;
use crate::checks::Explanation;
use crate::research_view::{governance, rulings};

/// Each invariant, with the step that it governs.
const INVARIANTS: [(&str, &str); 4] = [
    ("I1", "handoff"),
    ("I2", "decide"),
    ("I3", "finding"),
    ("I4", "override"),
];

/// What only the host knows of a study.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum BackupState {
    /// It is a file that somebody sent.
    Elsewhere,
    /// With the number of events that its last backup holds.
    Here(Option<usize>),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Audit {
    pub explanation: Explanation,
    /// The open ones that nobody has resolved yet.
    pub unresolved: Vec<Alert>,
}

pub fn audit(study: &Study, kept: BackupState, now_ms: i64, progress: Progress) -> Result<Audit> {
    audit_bundle(study.as_bundle(Export::Backup), kept, now_ms, progress)
}

pub fn audit_bundle(
    bundle: Bundle,
    kept: BackupState,
    now_ms: i64,
    progress: Progress,
) -> Result<Audit> {
    let steps: Vec<_> = bundle
        .events
        .iter()
        .map(|event| (event["type"] == "research_step").then(|| event["body"]["step"].clone()))
        .collect();
    let (study, verification) = Study::verify(bundle, None, progress)?;
    // A bundle is a picture of its last event's day, and has not been waiting since.
    let last = study
        .events()
        .last()
        .map(|event| sealbook_ledger::milliseconds(&event.at));
    let records = study.records(
        last.filter(|_| kept == BackupState::Elsewhere)
            .unwrap_or(now_ms),
    );
    let failure = verification.first_failure.as_ref();
    let failed_step = failure.and_then(|own| steps.get(own.seq?)?.as_ref());
    let invariants = INVARIANTS.map(|(name, step)| {
        let holds = if failed_step.is_some_and(|own| own == step) {
            Some(false)
        } else {
            failure.is_none().then_some(true)
        };
        (name, holds, governed_by(records, name))
    });
    let alerts: Vec<Alert> = failure
        .is_none()
        .then(|| records.alerts())
        .into_iter()
        .flatten()
        .filter(Alert::is_open)
        .collect();
    let backup = backup_alert(records, kept);

    let chain = match failure {
        Some(failure) => failure.describe(),
        None => tr!(
            "audit-chain-found",
            events = verification.events,
            results = verification.results_recomputed,
            withheld = verification.withheld_blobs
        ),
    };
    let of_invariant = |(name, holds, events): &(&str, Option<bool>, Vec<usize>)| {
        let state = holds.map_or("unknown", |holds| if holds { "yes" } else { "no" });
        check(
            *holds,
            tr!("audit-invariant", invariant = name),
            tr!("audit-invariant-found", holds = state, count = events.len()),
        )
    };
    let of_alert = |alert: &Alert| {
        let state = if alert.is_resolved {
            "resolved"
        } else if alert.passes {
            "passes"
        } else {
            "open"
        };
        CheckLine {
            tone: Tone::Unsure,
            title: alert.text.clone(),
            detail: tr!(
                "alert-state",
                state = state,
                proposal = alert.proposal,
                id = alert.id
            ),
        }
    };
    let of_backup = backup.iter().map(|own| CheckLine {
        tone: Tone::Unsure,
        title: own.text.clone(),
        detail: own.proposal.clone(),
    });
    let open = alerts.len() + usize::from(backup.is_some());
    let is_sound = failure.is_none();
    let state = if !is_sound {
        "failed"
    } else if open > 0 {
        "alerts"
    } else {
        "clean"
    };
    let governance = is_sound.then(|| governance::governance_explanation(records));
    let rulings = if is_sound {
        rulings::rulings(records)
    } else {
        vec![]
    };
    let feedback = governance
        .iter()
        .flat_map(|explanation| &explanation.tables)
        .filter(|table| table.stem == "feedback");
    let partial =
        (verification.status == VerificationStatus::Partial).then(|| tr!("audit-partial"));
    let explanation = Explanation {
        label: Some((
            if state == "clean" {
                Tone::Good
            } else {
                Tone::Bad
            },
            tr!("audit-label", state = state),
        )),
        sentence: tr!("audit-sentence", state = state, count = open),
        checks: [check(Some(is_sound), tr!("audit-chain"), chain)]
            .into_iter()
            .chain(invariants.iter().map(of_invariant))
            .chain(alerts.iter().map(of_alert))
            .chain(of_backup)
            .collect(),
        notes: partial
            .into_iter()
            .chain(findings_past_the_gate(records))
            .collect(),
        json: json!({
            "ok": state == "clean",
            "verification": verification,
            "invariants": invariants.iter().map(|(name, holds, events)| ((*name).to_owned(), json!({"holds": holds, "events": events}))).collect::<serde_json::Map<_, _>>(),
            "alerts": alerts.iter().chain(&backup).collect::<Vec<_>>(),
            "rulings": rulings,
            "governance": governance.as_ref().map(|own| &own.json),
        }),
        tables: Ruling::table(&rulings)
            .into_iter()
            .chain(feedback.cloned())
            .collect(),
        ..Explanation::default()
    };
    Ok(Audit {
        explanation,
        unresolved: alerts.into_iter().filter(|own| !own.is_resolved).collect(),
    })
}

/// The events that an invariant has let through.
fn governed_by(records: StudyRecords<'_>, invariant: &str) -> Vec<usize> {
    let research = records.research;
    match invariant {
        "I1" => research
            .handoffs
            .iter()
            .filter(|(_, own)| own.accepted)
            .map(|(seq, _)| *seq)
            .collect(),
        "I2" => research
            .decisions
            .iter()
            .filter(|own| own.decision == Decision::Publish)
            .map(|own| own.seq)
            .collect(),
        "I3" => research.findings.iter().map(|own| own.seq).collect(),
        _ => research.overrides.iter().map(|(seq, _)| *seq).collect(),
    }
}

/// A note on each finding that rules version 1 let in against its gate.
fn findings_past_the_gate(records: StudyRecords<'_>) -> Vec<String> {
    let past = records
        .findings()
        .into_iter()
        .filter(|finding| !finding.gate.lets_through());
    past.map(|finding| {
        tr!(
            "audit-finding-past-gate",
            seq = finding.seq,
            status = finding.gate.name()
        )
    })
    .collect()
}

/// A run has moved on since the last backup. Taking one is what resolves it, since an event would
/// outdate it.
fn backup_alert(records: StudyRecords<'_>, kept: BackupState) -> Option<Alert> {
    let BackupState::Here(backed_up) = kept else {
        return None;
    };
    let moves = records
        .runs
        .iter()
        .flat_map(|run| &run.milestones)
        .filter(|own| own.state > RunState::Draft);
    moves
        .map(|own| own.seq)
        .max()
        .filter(|last| backed_up.is_none_or(|events| events <= *last))?;
    let text = tr!(
        "alert-backup",
        ever = if backed_up.is_some() { "yes" } else { "no" }
    );
    Some(Alert {
        id: "backup".to_owned(),
        text,
        proposal: tr!("alert-proposal", kind = "backup"),
        passes: false,
        is_resolved: false,
    })
}
