//! The audit: the chain, the four invariants and the alerts. It proposes, and changes nothing.

use sealbook_ledger::{Bundle, Result, milliseconds};
use sealbook_messages::tr;
use sealbook_stats::Progress;
use sealbook_study::research::{Decision, StudyRecords};
use sealbook_study::run::RunState;
use sealbook_study::study::{Export, Study, Verification, VerificationStatus};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::feedback::FeedbackFigures;
use super::governance::governance_json;
use super::rulings::{Ruling, rulings};
use super::{check, yes_or_no};
use crate::checks::Explanation;
use crate::wording;
use crate::wording::Named;
use crate::wording::alerts::Alert;
use crate::wording::tone::{CheckLine, Tone};

/// What only the host knows of a study.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum BackupState {
    /// It is a file that somebody sent.
    Elsewhere,
    /// With the number of events that its last backup holds.
    Here(Option<usize>),
}

/// The result of an audit, with the alerts that a person can still resolve.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Audit {
    pub explanation: Explanation,
    /// The open ones that nobody has resolved yet.
    pub unresolved: Vec<Alert>,
}

/// Replays a study, and reports on its chain, its invariants and its alerts.
pub fn audit(study: &Study, kept: BackupState, now_ms: i64, progress: Progress) -> Result<Audit> {
    audit_bundle(study.as_bundle(Export::Backup), kept, now_ms, progress)
}

/// Audits a bundle or backup, which need not be one that verifies.
pub fn audit_bundle(
    bundle: Bundle,
    kept: BackupState,
    now_ms: i64,
    progress: Progress,
) -> Result<Audit> {
    // An event that fails is not replayed, so its step is noted beforehand.
    let steps: Vec<Option<Value>> = bundle.events.iter().map(research_step).collect();
    let (study, verification) = Study::verify(bundle, None, progress)?;
    // A bundle is a picture of its last event's day, and has not been waiting since.
    let records = study.records(match study.events().last() {
        Some(last) if kept == BackupState::Elsewhere => milliseconds(&last.at),
        _ => now_ms,
    });

    let failure = verification.first_failure.as_ref();
    let failed_step = failure.and_then(|failure| steps.get(failure.seq?)?.as_ref());
    let mut invariants = invariants(records);
    let mut alerts = Vec::new();
    if failure.is_none() {
        alerts.extend(
            wording::alerts::alerts(records)
                .into_iter()
                .filter(Alert::is_open),
        );
    } else {
        for invariant in &mut invariants {
            let is_broken = failed_step.is_some_and(|step| step == invariant.step);
            invariant.holds = if is_broken { Some(false) } else { None };
        }
    }

    let findings = AuditFindings {
        verification,
        invariants,
        alerts,
        backup: backup_alert(records, kept),
    };
    Ok(Audit {
        explanation: findings.explanation(records),
        unresolved: findings
            .alerts
            .into_iter()
            .filter(|alert| !alert.is_resolved)
            .collect(),
    })
}

fn research_step(event: &Value) -> Option<Value> {
    (event["type"] == "research_step").then(|| event["body"]["step"].clone())
}

struct AuditFindings {
    verification: Verification,
    invariants: [AuditedInvariant; 4],
    alerts: Vec<Alert>,
    backup: Option<Alert>,
}

struct AuditedInvariant {
    /// Its key in the audit's JSON, such as `I1` for complete handoffs.
    code: &'static str,
    /// The research step that it governs.
    step: &'static str,
    /// `None` where the replay stopped for another reason.
    holds: Option<bool>,
    /// The events that it has let through.
    events: Vec<usize>,
}

/// The four invariants, as they stand in a ledger that replays.
fn invariants(records: StudyRecords<'_>) -> [AuditedInvariant; 4] {
    let research = records.research;
    let accepted = research
        .handoffs
        .iter()
        .filter(|(_, handoff)| handoff.accepted);
    let published = research
        .decisions
        .iter()
        .filter(|decided| decided.decision == Decision::Publish);
    let invariant = |code, step, events| AuditedInvariant {
        code,
        step,
        holds: Some(true),
        events,
    };
    [
        invariant("I1", "handoff", accepted.map(|(seq, _)| *seq).collect()),
        invariant(
            "I2",
            "decide",
            published.map(|decided| decided.seq).collect(),
        ),
        invariant(
            "I3",
            "finding",
            research
                .findings
                .iter()
                .map(|finding| finding.seq)
                .collect(),
        ),
        invariant(
            "I4",
            "override",
            research.overrides.iter().map(|(seq, _)| *seq).collect(),
        ),
    ]
}

impl AuditFindings {
    fn explanation(&self, records: StudyRecords<'_>) -> Explanation {
        let alerts: Vec<&Alert> = self.alerts.iter().chain(&self.backup).collect();
        let is_sound = self.verification.first_failure.is_none();
        let is_clean = is_sound && alerts.is_empty();
        let state = if is_clean {
            "clean"
        } else if is_sound {
            "alerts"
        } else {
            "failed"
        };

        let mut notes = Vec::new();
        if self.verification.status == VerificationStatus::Partial {
            notes.push(tr!("audit-partial"));
        }
        notes.extend(findings_past_the_gate(records));

        let rulings = if is_sound { rulings(records) } else { vec![] };
        let mut tables = Vec::from_iter(Ruling::table(&rulings));
        let mut governance = None;
        if is_sound {
            let feedback = FeedbackFigures::of(records);
            tables.extend(feedback.table());
            governance = Some(governance_json(records, &feedback));
        }

        let mut invariants = Map::new();
        for invariant in &self.invariants {
            let found = json!({"holds": invariant.holds, "events": invariant.events});
            invariants.insert(invariant.code.to_owned(), found);
        }
        Explanation {
            label: Some((Tone::of(Some(is_clean)), tr!("audit-label", state = state))),
            sentence: tr!("audit-sentence", state = state, count = alerts.len()),
            checks: self.check_lines(),
            notes,
            tables,
            json: json!({
                "ok": is_clean,
                "verification": self.verification,
                "invariants": invariants,
                "alerts": alerts,
                "rulings": rulings,
                "governance": governance,
            }),
            ..Explanation::default()
        }
    }

    fn check_lines(&self) -> Vec<CheckLine> {
        let verification = &self.verification;
        let chain = match &verification.first_failure {
            Some(failure) => failure.describe(),
            None => tr!(
                "audit-chain-found",
                events = verification.events,
                results = verification.results_recomputed,
                withheld = verification.withheld_blobs
            ),
        };
        let is_sound = verification.first_failure.is_none();
        let mut lines = vec![check(Some(is_sound), tr!("audit-chain"), chain)];

        for invariant in &self.invariants {
            let holds = invariant.holds.map_or("unknown", yes_or_no);
            lines.push(check(
                invariant.holds,
                tr!("audit-invariant", invariant = invariant.code),
                tr!(
                    "audit-invariant-found",
                    holds = holds,
                    count = invariant.events.len()
                ),
            ));
        }
        lines.extend(self.alerts.iter().map(alert_line));
        if let Some(backup) = &self.backup {
            lines.push(check(None, backup.text.clone(), backup.proposal.clone()));
        }
        lines
    }
}

fn alert_line(alert: &Alert) -> CheckLine {
    let state = if alert.is_resolved {
        "resolved"
    } else if alert.passes {
        "passes"
    } else {
        "open"
    };
    let detail = tr!(
        "alert-state",
        state = state,
        proposal = alert.proposal,
        id = alert.id
    );
    check(None, alert.text.clone(), detail)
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
        .filter(|milestone| milestone.state > RunState::Draft);
    let last_move = moves.map(|milestone| milestone.seq).max()?;
    if backed_up.is_some_and(|events| events > last_move) {
        return None;
    }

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
