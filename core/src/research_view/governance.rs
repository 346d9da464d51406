//! The gate, the record of governance, and what every report says of them.

use std::collections::BTreeMap;

use sealbook_ledger::{Result, stand_in};
use sealbook_messages::{code, tr};
use sealbook_study::research::gate::{GateRecord, Item};
use sealbook_study::research::{
    Decision, GateStatus, Mode, Override, OverrideChange, Policy, Risk, StudyRecords,
};
use sealbook_study::run::{Run, RunState};
use sealbook_study::study::Study;
use sealbook_study::wording::number::{fixed, missing, percent, short_time, trimmed};
use sealbook_study::wording::tone::{CheckLine, Tone};
use serde_json::json;

use super::table;
use crate::checks::Explanation;
use crate::research_view::{cycle, rulings};

fn tone(status: GateStatus) -> Tone {
    match status {
        GateStatus::Pass => Tone::Good,
        GateStatus::Flag => Tone::Unsure,
        _ => Tone::Bad,
    }
}

pub(super) fn item_check(item: &Item) -> CheckLine {
    let [value, floor] = item.figures.map_or_else(Default::default, |both| {
        both.map(|own| trimmed(fixed(own, 3)))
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

pub(super) fn policy_in_words(policy: &Policy) -> String {
    let [agreement, replacement] =
        [policy.agreement_floor, policy.replacement_floor].map(|own| own.to_string());
    let thresholds = tr!(
        "policy-in-words",
        agreement = agreement,
        review = policy.review_floor,
        replacement = replacement,
        days = policy.stale_days,
        uses = policy.case_uses
    );
    [thresholds]
        .into_iter()
        .chain(
            (!policy.non_goals.trim().is_empty())
                .then(|| tr!("policy-non-goals", text = policy.non_goals)),
        )
        .collect::<Vec<_>>()
        .join(" ")
}

pub(super) fn change_in_words(change: &OverrideChange) -> String {
    match change {
        OverrideChange::Gate { run, status } => {
            tr!("override-gate", run = run, status = status.name())
        }
        OverrideChange::Frame { mode, risk } => {
            tr!("override-frame", mode = mode.name(), risk = risk.name())
        }
        OverrideChange::Policy(policy) => tr!("override-policy", policy = policy_in_words(policy)),
        OverrideChange::Pi(person) => tr!("override-pi", name = person),
    }
}

/// What a run's report must say. People stand under their pseudonyms.
pub(crate) fn governance_statements(study: &Study, run: &Run, shows_reasons: bool) -> Vec<String> {
    let records = study.records(0);
    let gate = records.gate_of(run.id).map(|passage| {
        let unmet = passage
            .assessment
            .items
            .iter()
            .filter(|own| own.found.status() != GateStatus::Pass)
            .map(item_check);
        let unmet: String = unmet
            .map(|own| format!(" {}: {}.", own.title, own.detail))
            .collect();
        passage_in_words(records, passage, &passage.owner) + &unmet
    });
    let decided = records
        .research
        .decisions
        .iter()
        .rfind(|own| own.run == run.id);
    let decision = decided.map(|decided| {
        let why = if shows_reasons {
            decided.why.clone()
        } else {
            stand_in()
        };
        tr!(
            "decision-in-words",
            decision = decided.decision.name(),
            run = decided.run,
            why = why
        )
    });
    let reviews = records.reviews_of(run.id);
    let review = records.overall(run.id).map(|overall| {
        tr!(
            "review-in-report",
            overall = overall,
            count = reviews.len(),
            models = reviews.iter().filter(|own| own.is_model).count()
        )
    });
    let cycle = records.cycles().find(|(_, own)| {
        own.confirmation == Some(run.id)
            || records
                .tuning(own)
                .is_some_and(|test| test.run.id == run.id)
    });
    let goal = cycle
        .zip(records.goal().ok())
        .map(|((number, own), frozen)| {
            let stage = if own.confirmation == Some(run.id) {
                "confirmation"
            } else {
                "tuning"
            };
            let alpha = sealbook_study::wording::number::significant(frozen.confirmation_alpha());
            tr!(
                "goal-in-report",
                stage = stage,
                number = number,
                count = records.research.cycles.len(),
                slices = frozen.goal.caps.confirmations,
                alpha = alpha,
                state = tr!("cycle-state", state = cycle::cycle_state(records, own))
            )
        });
    goal.into_iter()
        .chain(review)
        .chain(gate)
        .chain(anonymous_overrides(records, shows_reasons))
        .chain(decision)
        .collect()
}

fn passage_in_words(_records: StudyRecords<'_>, passage: &GateRecord, owner: &str) -> String {
    let GateRecord {
        assessment, status, ..
    } = passage;
    let said = tr!(
        "gate-said",
        status = assessment.status.name(),
        mode = assessment.mode.name(),
        risk = assessment.risk.name(),
        seq = passage.seq
    );
    let more = [
        passage
            .is_overturned
            .then(|| tr!("gate-overturned", status = status.name())),
        (*status == GateStatus::Rework).then(|| tr!("gate-owner", owner = owner)),
    ];
    [said]
        .into_iter()
        .chain(more.into_iter().flatten())
        .collect::<Vec<_>>()
        .join(" ")
}

pub(super) fn anonymous_overrides(records: StudyRecords<'_>, shows_reasons: bool) -> Vec<String> {
    let mut statements = Vec::new();
    for (seq, mut overruling) in records.research.overrides.clone() {
        if !shows_reasons {
            overruling.why = stand_in();
        }
        statements.push(override_in_words(records, seq, &overruling, &overruling.by));
    }
    statements
}

fn override_in_words(records: StudyRecords<'_>, seq: usize, own: &Override, by: &str) -> String {
    let change = change_in_words(&own.change);
    tr!(
        "override-in-words",
        by = by,
        at = short_time(&records.events[seq].at),
        version = own.policy_version.unwrap_or_default(),
        change = change,
        why = own.why
    )
}

pub(super) fn named_overrides(records: StudyRecords<'_>) -> Vec<String> {
    let overrides = rulings::overrides_by_name(records);
    overrides
        .iter()
        .map(|(seq, named)| override_in_words(records, *seq, named, &named.by))
        .collect()
}

/// As the checks stand now, beside what was last recorded.
pub(super) fn gate_explanation(records: StudyRecords<'_>, id: u32) -> Result<Explanation> {
    let now = records.assess(records.run(id)?);
    let passage = records.gate_of(id);
    let is_current = records.is_gate_current(id);
    let status = passage
        .filter(|_| is_current)
        .map_or(now.status, |own| own.status);
    let notes = [
        passage.map(|own| passage_in_words(records, own, &records.research.name_of(&own.owner))),
        (!is_current).then(|| tr!("gate-unrecorded")),
        (now.mode == Mode::Explore && now.status != GateStatus::Pass).then(|| tr!("gate-explore")),
    ];
    Ok(Explanation {
        label: Some((tone(status), status.name())),
        sentence: tr!(
            "gate-sentence",
            status = code(&status),
            run = id,
            risk = now.risk.name(),
            mode = now.mode.name()
        ),
        checks: now.items.iter().map(item_check).collect(),
        notes: notes.into_iter().flatten().collect(),
        json: json!({"run": id, "status": status, "is_recorded": is_current, "checks": now, "owner": passage.filter(|_| status == GateStatus::Rework).map(|own| &own.owner)}),
        ..Explanation::default()
    })
}

/// How often the PI went past the gate, and how often held back what it let through.
fn overturns(records: StudyRecords<'_>) -> [usize; 2] {
    let gates = records
        .research
        .gates
        .iter()
        .filter(|own| own.is_overturned)
        .map(|own| own.status.cmp(&own.assessment.status));
    let decisions = records.research.decisions.iter().filter_map(|own| {
        let goes_ahead = matches!(own.decision, Decision::Adopt | Decision::Publish);
        Some(own.gate?.lets_through().cmp(&goes_ahead))
    });
    let all: Vec<_> = gates.chain(decisions).collect();
    [
        all.iter().filter(|own| own.is_lt()).count(),
        all.iter().filter(|own| own.is_gt()).count(),
    ]
}

/// The feedback figures, as rows and as JSON.
fn figures(records: StudyRecords<'_>) -> (Vec<[String; 2]>, serde_json::Value) {
    let research = records.research;
    let [past, back] = overturns(records);
    let handoffs = research.handoffs.len();
    let rejected = research
        .handoffs
        .iter()
        .filter(|(_, own)| !own.accepted)
        .count();
    let rate = (handoffs > 0).then(|| rejected as f64 / handoffs as f64);
    let mut seconds: BTreeMap<RunState, i64> = BTreeMap::new();
    for (state, ms) in records.runs.iter().flat_map(|run| records.stays(run)) {
        *seconds.entry(state).or_default() += ms / 1000;
    }
    let counts = [
        ("reworks", records.reworks()),
        ("findings", records.findings().len()),
        ("reused", research.reused.len()),
        ("past", past),
        ("back", back),
    ];
    let rejection = rate.map_or_else(missing, |rate| {
        format!("{} ({rejected}/{handoffs})", percent(rate))
    });
    let rows = [("rejection", rejection)]
        .into_iter()
        .chain(counts.map(|(name, count)| (name, count.to_string())));
    let rows =
        rows.map(|(name, value)| [tr!("governance-figure", figure = name, state = ""), value]);
    let times = seconds.iter().map(|(state, all)| {
        [
            tr!("governance-figure", figure = "time", state = state.name()),
            tr!(
                "governance-duration",
                hours = (all / 3600) as u64,
                minutes = (all / 60 % 60) as u64
            ),
        ]
    });
    let json = json!({"rejection_rate": rate, "reworks": records.reworks(), "seconds_in_state": seconds, "findings": counts[1].1, "findings_reused": counts[2].1, "overturned_to_proceed": past, "overturned_to_hold": back});
    (rows.chain(times).collect(), json)
}

pub(super) fn governance_explanation(records: StudyRecords<'_>) -> Explanation {
    let research = records.research;
    let (version, policy) = records.policy();
    let (figures, figures_json) = self::figures(records);
    let name = |person: &String| research.name_of(person);
    let conflicts = research.conflicts();
    let conflict = |(person, [a, b]): &(&String, [_; 2])| CheckLine {
        tone: Tone::Unsure,
        title: tr!("governance-conflict", name = name(person)),
        detail: [a, b]
            .map(|duty: &sealbook_study::research::Duty| duty.name())
            .join(", "),
    };
    let escalations = research
        .escalations
        .iter()
        .map(|(seq, cause)| tr!("governance-escalation", cause = code(cause), seq = seq));
    let notes = [
        research
            .pi
            .as_ref()
            .map(|_| tr!("governance-purpose", text = research.purpose)),
        Some(format!(
            "{} {}",
            tr!("policy-version", version = version),
            policy_in_words(&policy)
        )),
    ];
    let overrides = named_overrides(records);
    let handoffs = research.handoffs.iter().map(|(seq, own)| {
        let verdict = tr!(
            "handoff-verdict",
            accepted = if own.accepted { "yes" } else { "no" }
        );
        let issues = own.open_issues.iter().flatten().cloned();
        [
            seq.to_string(),
            own.run.to_string(),
            own.what.clone(),
            name(&own.from),
            verdict,
            own.reasons.clone(),
            issues.collect::<Vec<_>>().join("; "),
        ]
    });
    let gates = research.gates.iter().map(|own| {
        let overturned = own
            .is_overturned
            .then(|| tr!("gate-checks-said", status = own.assessment.status.name()));
        [
            own.seq.to_string(),
            own.run.to_string(),
            own.status.name(),
            own.assessment.risk.name(),
            name(&own.owner),
            overturned.unwrap_or_default(),
        ]
    });
    let decisions = research.decisions.iter().map(|own| {
        [
            own.seq.to_string(),
            own.run.to_string(),
            own.decision.name(),
            name(&own.by),
            own.why.clone(),
        ]
    });
    let findings = records
        .findings()
        .into_iter()
        .chain(research.reused.clone())
        .map(|own| [own.statement.clone(), own.provenance()]);
    let replacements = research.replacements.iter().map(|own| {
        let [recall, precision] =
            [own.found.recall, own.found.precision].map(|rate| rate.map_or_else(missing, percent));
        [
            own.run.to_string(),
            own.judge.clone(),
            own.scorer.name.clone(),
            recall,
            precision,
            tr!(
                "replacement-verdict",
                passed = if own.found.passed == Some(true) {
                    "yes"
                } else {
                    "no"
                }
            ),
        ]
    });
    let tables = [
        table(
            "roles",
            ["name", "role"],
            research
                .duties
                .iter()
                .map(|(person, duty)| [name(person), duty.name()]),
        ),
        table(
            "handoffs",
            ["event", "run", "what", "from", "state", "why", "issues"],
            handoffs,
        ),
        table(
            "gates",
            ["event", "run", "state", "risk", "owner", "note"],
            gates,
        ),
        table(
            "decisions",
            ["event", "run", "decision", "name", "why"],
            decisions,
        ),
        table("findings", ["text", "from"], findings),
        table(
            "replacements",
            ["run", "judge", "scorer", "recall", "precision", "state"],
            replacements,
        ),
        table("feedback", ["figure", "value"], figures),
    ];
    let is_plain =
        research.pi.is_none() && (research.mode, research.risk) == (Mode::Explore, Risk::L0);
    Explanation {
        sentence: tr!(
            "governance-sentence",
            mode = research.mode.name(),
            risk = research.risk.name(),
            has_pi = if research.pi.is_some() { "yes" } else { "no" },
            pi = research.pi.as_ref().map(name).unwrap_or_default()
        ),
        checks: conflicts.iter().map(conflict).collect(),
        notes: notes
            .into_iter()
            .flatten()
            .filter(|_| !is_plain || version > 1)
            .chain(escalations)
            .chain(overrides)
            .collect(),
        tables: tables.into_iter().flatten().collect(),
        json: json!({
            "pi": research.pi,
            "pi_name": research.pi.as_ref().map(name),
            "mode": research.mode,
            "risk": research.risk,
            "policy_version": version,
            "policy": policy,
            "conflicts": conflicts.iter().map(|(person, roles)| json!({"person": person, "roles": roles})).collect::<Vec<_>>(),
            "overrides": research.overrides.iter().map(|(seq, own)| json!({"event": seq, "override": own})).collect::<Vec<_>>(),
            "feedback": figures_json,
            "replacements": research.replacements.iter().map(|own| json!({"run": own.run, "judge": own.judge, "scorer": own.scorer.name, "passed": own.found.passed})).collect::<Vec<_>>(),
        }),
        ..Explanation::default()
    }
}
