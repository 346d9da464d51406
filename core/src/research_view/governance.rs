//! A study's record of governance: its roles, policy, handoffs, gates, decisions and findings.

use sealbook_messages::{code, tr};
use sealbook_study::research::{Mode, Risk, StudyRecords};
use serde_json::{Value, json};

use super::feedback::FeedbackFigures;
use super::overrides::{named_overrides, policy_in_words};
use super::{risk_in_words, table, yes_or_no};
use crate::checks::{Explanation, Titled};
use crate::wording::number::{missing, percent};
use crate::wording::tone::{CheckLine, Tone};
use crate::wording::{Named, provenance};

pub(super) fn governance_explanation(records: StudyRecords<'_>) -> Explanation {
    let research = records.research;
    let feedback = FeedbackFigures::of(records);
    let pi_name = research.pi.as_ref().map(|pi| research.name_of(pi));

    let mut checks = Vec::new();
    for (person, duties) in research.conflicts() {
        checks.push(CheckLine {
            tone: Tone::Unsure,
            title: tr!("governance-conflict", name = research.name_of(person)),
            detail: duties.map(|duty| duty.name()).join(", "),
        });
    }
    let roles = research
        .duties
        .iter()
        .map(|(person, duty)| [research.name_of(person), duty.name()]);
    let tables = [
        table("roles", ["name", "role"], roles),
        handoffs_table(records),
        gates_table(records),
        decisions_table(records),
        findings_table(records),
        replacements_table(records),
        feedback.table(),
    ];
    Explanation {
        sentence: tr!(
            "governance-sentence",
            mode = research.mode.name(),
            risk = risk_in_words(research.risk),
            has_pi = yes_or_no(research.pi.is_some()),
            pi = pi_name.unwrap_or_default()
        ),
        checks,
        notes: notes(records),
        tables: tables.into_iter().flatten().collect(),
        json: governance_json(records, &feedback),
        ..Explanation::default()
    }
}

pub(super) fn governance_json(records: StudyRecords<'_>, feedback: &FeedbackFigures) -> Value {
    let research = records.research;
    let (version, policy) = records.policy();
    let conflicts: Vec<Value> = research
        .conflicts()
        .iter()
        .map(|(person, roles)| json!({"person": person, "roles": roles}))
        .collect();
    let overrides: Vec<Value> = research
        .overrides
        .iter()
        .map(|(seq, overruling)| json!({"event": seq, "override": overruling}))
        .collect();
    let mut replacements = Vec::new();
    for replacement in &research.replacements {
        replacements.push(json!({
            "run": replacement.run,
            "judge": replacement.judge,
            "scorer": replacement.scorer.name,
            "passed": replacement.found.passed,
        }));
    }
    json!({
        "pi": research.pi,
        "pi_name": research.pi.as_ref().map(|pi| research.name_of(pi)),
        "mode": research.mode,
        "risk": research.risk,
        "policy_version": version,
        "policy": policy,
        "conflicts": conflicts,
        "overrides": overrides,
        "feedback": feedback.json(),
        "replacements": replacements,
    })
}

fn notes(records: StudyRecords<'_>) -> Vec<String> {
    let research = records.research;
    let (version, policy) = records.policy();
    let is_governed =
        research.pi.is_some() || research.mode != Mode::Explore || research.risk != Risk::L0;

    let mut notes = Vec::new();
    if research.pi.is_some() {
        notes.push(tr!("governance-purpose", text = research.purpose));
    }
    if is_governed || version > 1 {
        let heading = tr!("policy-version", version = version);
        notes.push(format!("{heading} {}", policy_in_words(&policy)));
    }
    for (seq, cause) in &research.escalations {
        notes.push(tr!("governance-escalation", cause = code(cause), seq = seq));
    }
    notes.extend(named_overrides(records));
    notes
}

fn handoffs_table(records: StudyRecords<'_>) -> Option<Titled> {
    let rows = records.research.handoffs.iter().map(|(seq, handoff)| {
        let issues: Vec<String> = handoff.open_issues.iter().flatten().cloned().collect();
        [
            seq.to_string(),
            handoff.run.to_string(),
            handoff.what.clone(),
            records.research.name_of(&handoff.from),
            tr!("handoff-verdict", accepted = yes_or_no(handoff.accepted)),
            handoff.reasons.clone(),
            issues.join("; "),
        ]
    });
    table(
        "handoffs",
        ["event", "run", "what", "from", "state", "why", "issues"],
        rows,
    )
}

fn gates_table(records: StudyRecords<'_>) -> Option<Titled> {
    let rows = records.research.gates.iter().map(|gate| {
        let note = if gate.is_overturned {
            tr!("gate-checks-said", status = gate.assessment.status.name())
        } else {
            String::new()
        };
        [
            gate.seq.to_string(),
            gate.run.to_string(),
            gate.status.name(),
            gate.assessment.risk.name(),
            records.research.name_of(&gate.owner),
            note,
        ]
    });
    table(
        "gates",
        ["event", "run", "state", "risk", "owner", "note"],
        rows,
    )
}

fn decisions_table(records: StudyRecords<'_>) -> Option<Titled> {
    let rows = records.research.decisions.iter().map(|decided| {
        [
            decided.seq.to_string(),
            decided.run.to_string(),
            decided.decision.name(),
            records.research.name_of(&decided.by),
            decided.why.clone(),
        ]
    });
    table(
        "decisions",
        ["event", "run", "decision", "name", "why"],
        rows,
    )
}

fn findings_table(records: StudyRecords<'_>) -> Option<Titled> {
    let mut findings = records.findings();
    findings.extend(records.research.reused.clone());
    let rows = findings
        .iter()
        .map(|finding| [finding.statement.clone(), provenance(finding)]);
    table("findings", ["text", "from"], rows)
}

fn replacements_table(records: StudyRecords<'_>) -> Option<Titled> {
    let rows = records.research.replacements.iter().map(|replacement| {
        let found = &replacement.found;
        [
            replacement.run.to_string(),
            replacement.judge.clone(),
            replacement.scorer.name.clone(),
            found.recall.map_or_else(missing, percent),
            found.precision.map_or_else(missing, percent),
            tr!(
                "replacement-verdict",
                passed = yes_or_no(found.passed == Some(true))
            ),
        ]
    });
    table(
        "replacements",
        ["run", "judge", "scorer", "recall", "precision", "state"],
        rows,
    )
}
