//! The gate, the record of governance, and what every report says of them.

use std::collections::BTreeMap;

use serde_json::json;

use super::table;
use crate::book::Study;
use crate::catalogue::code;
use crate::checks::Explanation;
use crate::ledger::stand_in;
use crate::report::number::{fixed, missing, trimmed};
use crate::report::{CheckLine, Tone, percent, short_time};
use crate::research::gate::{GateRecord, Item};
use crate::research::{
    Decision, GateStatus, Mode, Override, OverrideChange, Policy, Risk, StudyRecords,
};
use crate::run::{Run, RunState};
use crate::{Result, tr};

impl GateStatus {
    fn tone(self) -> Tone {
        match self {
            Self::Pass => Tone::Good,
            Self::Flag => Tone::Unsure,
            _ => Tone::Bad,
        }
    }
}

impl Item {
    pub(super) fn as_check(&self) -> CheckLine {
        let [value, floor] = self.figures.map_or_else(Default::default, |both| {
            both.map(|own| trimmed(fixed(own, 3)))
        });
        CheckLine {
            tone: self.found.status().tone(),
            title: tr!("gate-requirement", requirement = code(&self.requirement)),
            detail: tr!(
                "gate-found",
                found = code(&self.found),
                value = value,
                floor = floor
            ),
        }
    }
}

impl Policy {
    fn in_words(&self) -> String {
        let [agreement, replacement] =
            [self.agreement_floor, self.replacement_floor].map(|own| own.to_string());
        let thresholds = tr!(
            "policy-in-words",
            agreement = agreement,
            review = self.review_floor,
            replacement = replacement,
            days = self.stale_days,
            uses = self.case_uses
        );
        [thresholds]
            .into_iter()
            .chain(
                (!self.non_goals.trim().is_empty())
                    .then(|| tr!("policy-non-goals", text = self.non_goals)),
            )
            .collect::<Vec<_>>()
            .join(" ")
    }
}

impl OverrideChange {
    pub(super) fn in_words(&self) -> String {
        match self {
            Self::Gate { run, status } => tr!("override-gate", run = run, status = status.name()),
            Self::Frame { mode, risk } => {
                tr!("override-frame", mode = mode.name(), risk = risk.name())
            }
            Self::Policy(policy) => tr!("override-policy", policy = policy.in_words()),
            Self::Pi(person) => tr!("override-pi", name = person),
        }
    }
}

impl Study {
    /// What a run's report must say. People stand under their pseudonyms.
    pub(crate) fn governance_statements(&self, run: &Run, shows_reasons: bool) -> Vec<String> {
        let records = self.records(0);
        let gate = records.gate_of(run.id).map(|passage| {
            let unmet = passage
                .assessment
                .items
                .iter()
                .filter(|own| own.found.status() != GateStatus::Pass)
                .map(Item::as_check);
            let unmet: String = unmet
                .map(|own| format!(" {}: {}.", own.title, own.detail))
                .collect();
            records.passage_in_words(passage, &passage.owner) + &unmet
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
                let alpha = crate::report::number::significant(frozen.confirmation_alpha());
                tr!(
                    "goal-in-report",
                    stage = stage,
                    number = number,
                    count = records.research.cycles.len(),
                    slices = frozen.goal.caps.confirmations,
                    alpha = alpha,
                    state = tr!("cycle-state", state = records.cycle_state(own))
                )
            });
        goal.into_iter()
            .chain(review)
            .chain(gate)
            .chain(records.anonymous_overrides(shows_reasons))
            .chain(decision)
            .collect()
    }
}

impl StudyRecords<'_> {
    fn passage_in_words(self, passage: &GateRecord, owner: &str) -> String {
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

    pub(super) fn anonymous_overrides(self, shows_reasons: bool) -> Vec<String> {
        let mut statements = Vec::new();
        for (seq, mut overruling) in self.research.overrides.clone() {
            if !shows_reasons {
                overruling.why = stand_in();
            }
            statements.push(self.override_in_words(seq, &overruling, &overruling.by));
        }
        statements
    }

    fn override_in_words(self, seq: usize, own: &Override, by: &str) -> String {
        let change = own.change.in_words();
        tr!(
            "override-in-words",
            by = by,
            at = short_time(&self.events[seq].at),
            version = own.policy_version.unwrap_or_default(),
            change = change,
            why = own.why
        )
    }

    pub(super) fn named_overrides(self) -> Vec<String> {
        let overrides = self.overrides_by_name();
        overrides
            .iter()
            .map(|(seq, named)| self.override_in_words(*seq, named, &named.by))
            .collect()
    }

    /// As the checks stand now, beside what was last recorded.
    pub(super) fn gate_explanation(self, id: u32) -> Result<Explanation> {
        let (now, passage, is_current) = (
            self.assess(self.run(id)?),
            self.gate_of(id),
            self.is_gate_current(id),
        );
        let status = passage
            .filter(|_| is_current)
            .map_or(now.status, |own| own.status);
        let notes = [
            passage.map(|own| self.passage_in_words(own, &self.research.name_of(&own.owner))),
            (!is_current).then(|| tr!("gate-unrecorded")),
            (now.mode == Mode::Explore && now.status != GateStatus::Pass)
                .then(|| tr!("gate-explore")),
        ];
        Ok(Explanation {
            label: Some((status.tone(), status.name())),
            sentence: tr!(
                "gate-sentence",
                status = code(&status),
                run = id,
                risk = now.risk.name(),
                mode = now.mode.name()
            ),
            checks: now.items.iter().map(Item::as_check).collect(),
            notes: notes.into_iter().flatten().collect(),
            json: json!({"run": id, "status": status, "is_recorded": is_current, "checks": now, "owner": passage.filter(|_| status == GateStatus::Rework).map(|own| &own.owner)}),
            ..Explanation::default()
        })
    }

    /// How often the PI went past the gate, and how often held back what it let through.
    fn overturns(self) -> [usize; 2] {
        let gates = self
            .research
            .gates
            .iter()
            .filter(|own| own.is_overturned)
            .map(|own| own.status.cmp(&own.assessment.status));
        let decisions = self.research.decisions.iter().filter_map(|own| {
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
    fn figures(self) -> (Vec<[String; 2]>, serde_json::Value) {
        let (research, [past, back]) = (self.research, self.overturns());
        let (handoffs, rejected) = (
            research.handoffs.len(),
            research
                .handoffs
                .iter()
                .filter(|(_, own)| !own.accepted)
                .count(),
        );
        let rate = (handoffs > 0).then(|| rejected as f64 / handoffs as f64);
        let mut seconds: BTreeMap<RunState, i64> = BTreeMap::new();
        self.runs
            .iter()
            .flat_map(|run| self.stays(run))
            .for_each(|(state, ms)| *seconds.entry(state).or_default() += ms / 1000);
        let counts = [
            ("reworks", self.reworks()),
            ("findings", self.findings().len()),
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
        let json = json!({"rejection_rate": rate, "reworks": self.reworks(), "seconds_in_state": seconds, "findings": counts[1].1, "findings_reused": counts[2].1, "overturned_to_proceed": past, "overturned_to_hold": back});
        (rows.chain(times).collect(), json)
    }

    pub(super) fn governance_explanation(self) -> Explanation {
        let (research, (version, policy), (figures, figures_json)) =
            (self.research, self.policy(), self.figures());
        let name = |person: &String| research.name_of(person);
        let conflicts = research.conflicts();
        let conflict = |(person, [a, b]): &(&String, [_; 2])| CheckLine {
            tone: Tone::Unsure,
            title: tr!("governance-conflict", name = name(person)),
            detail: [a, b]
                .map(|duty: &crate::research::Duty| duty.name())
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
                policy.in_words()
            )),
        ];
        let overrides = self.named_overrides();
        let handoffs = research.handoffs.iter().map(|(seq, own)| {
            let (verdict, issues) = (
                tr!(
                    "handoff-verdict",
                    accepted = if own.accepted { "yes" } else { "no" }
                ),
                own.open_issues.iter().flatten().cloned(),
            );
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
        let findings = self
            .findings()
            .into_iter()
            .chain(research.reused.clone())
            .map(|own| [own.statement.clone(), own.provenance()]);
        let replacements = research.replacements.iter().map(|own| {
            let [recall, precision] = [own.found.recall, own.found.precision]
                .map(|rate| rate.map_or_else(missing, percent));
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
}
