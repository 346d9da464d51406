//! Every gate, decision and override in the order of the ledger: the run, who, and why.

use sealbook_messages::tr;
use sealbook_study::research::gate::GateRecord;
use sealbook_study::research::{Decision, GateStatus, Override, OverrideChange, StudyRecords};
use serde::Serialize;

use super::gate::unmet_in_words;
use super::overrides::{change_in_words, overrides_by_name};
use super::{risk_in_words, table};
use crate::checks::Titled;
use crate::wording::Named;
use crate::wording::number::short_time;

/// An entry of `rulings` in the audit's JSON. A person stands under a pseudonym where the name is
/// withheld.
#[derive(Serialize)]
pub(super) struct Ruling {
    event: usize,
    at: String,
    /// `None` for an override of the study's mode, risk, policy or PI.
    run: Option<u32>,
    /// `None` for a gate, whose status no person chooses.
    by: Option<String>,
    why: String,
    #[serde(flatten)]
    what: RulingKind,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum RulingKind {
    Gate {
        status: GateStatus,
        /// Of a rework.
        owner: Option<String>,
    },
    Decision {
        decision: Decision,
        /// What the run's gate then said.
        gate: Option<GateStatus>,
    },
    Override {
        change: OverrideChange,
        policy_version: Option<u32>,
    },
}

impl Ruling {
    pub fn table(rulings: &[Self]) -> Option<Titled> {
        table(
            "rulings",
            ["event", "when", "run", "what", "who", "why"],
            rulings.iter().map(Self::row),
        )
    }

    fn row(&self) -> [String; 6] {
        let what = match &self.what {
            RulingKind::Gate {
                status,
                owner: None,
            } => tr!("ruling-gate", status = status.name()),
            RulingKind::Gate {
                status,
                owner: Some(owner),
            } => {
                format!(
                    "{} {}",
                    tr!("ruling-gate", status = status.name()),
                    tr!("gate-owner", owner = owner)
                )
            }
            RulingKind::Decision {
                decision,
                gate: None,
            } => tr!("ruling-decision-ungated", decision = decision.name()),
            RulingKind::Decision {
                decision,
                gate: Some(gate),
            } => {
                tr!(
                    "ruling-decision",
                    decision = decision.name(),
                    status = gate.name()
                )
            }
            RulingKind::Override { change, .. } => {
                tr!("ruling-override", change = change_in_words(change))
            }
        };
        [
            self.event.to_string(),
            short_time(&self.at),
            self.run
                .map_or_else(|| tr!("ruling-whole-study"), |run| run.to_string()),
            what,
            self.by.clone().unwrap_or_else(|| tr!("ruling-by-checks")),
            self.why.clone(),
        ]
    }
}

pub(super) fn rulings(records: StudyRecords<'_>) -> Vec<Ruling> {
    let research = records.research;
    let ruling = |event: usize, run, by, why, what| Ruling {
        event,
        at: records.events[event].at.clone(),
        run,
        by,
        why,
        what,
    };
    let mut rulings = Vec::new();
    // An overturned gate is listed as its override.
    for gate in research.gates.iter().filter(|gate| !gate.is_overturned) {
        let owner = (gate.status == GateStatus::Rework).then(|| research.name_of(&gate.owner));
        let what = RulingKind::Gate {
            status: gate.status,
            owner,
        };
        rulings.push(ruling(gate.seq, Some(gate.run), None, grounds(gate), what));
    }
    for decided in &research.decisions {
        let by = research.name_of(&decided.by);
        let what = RulingKind::Decision {
            decision: decided.decision,
            gate: decided.gate,
        };
        rulings.push(ruling(
            decided.seq,
            Some(decided.run),
            Some(by),
            decided.why.clone(),
            what,
        ));
    }
    for (seq, overruling) in overrides_by_name(records) {
        let Override {
            by,
            why,
            policy_version,
            change,
        } = overruling;
        let run = if let OverrideChange::Gate { run, .. } = change {
            Some(run)
        } else {
            None
        };
        rulings.push(ruling(
            seq,
            run,
            Some(by),
            why,
            RulingKind::Override {
                change,
                policy_version,
            },
        ));
    }
    rulings.sort_by_key(|ruling| ruling.event);
    rulings
}

/// Why a gate said what it did.
fn grounds(gate: &GateRecord) -> String {
    let assessment = &gate.assessment;
    let unmet = unmet_in_words(gate);
    let found = if unmet.is_empty() {
        tr!("ruling-all-met")
    } else {
        unmet.join(" ")
    };
    tr!(
        "ruling-grounds",
        mode = assessment.mode.name(),
        risk = risk_in_words(assessment.risk),
        found = found
    )
}
