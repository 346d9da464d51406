//! The governance gate: whether a run has the evidence that the study's mode and risk require, and
//! what has been recorded of that.

mod assessment;

use sealbook_ledger::versions::RulesVersion;
use sealbook_ledger::{Result, choices, refused};
use sealbook_messages::code;

pub use self::assessment::{Assessment, GateFinding, Item, Requirement};
use super::governance::Escalation;
use super::{ResearchTransition, StudyRecords, is_blank};
use crate::fragments;

choices! {
    /// What a gate says of a run, from the best to the worst.
    pub enum GateStatus { Pass, Flag, Rework, Block }
}

/// A gate that was recorded, or overturned.
#[derive(Debug, Clone)]
pub struct GateRecord {
    pub seq: usize,
    pub run: u32,
    pub assessment: Assessment,
    /// The assessment's, unless the PI has overturned it.
    pub status: GateStatus,
    pub is_overturned: bool,
    pub owner: String,
}

impl GateStatus {
    /// Whether the run may be adopted or published without an override.
    pub fn lets_through(self) -> bool {
        self <= Self::Flag
    }
}

impl<'a> StudyRecords<'a> {
    /// The last gate that was recorded for a run.
    pub fn gate_of(self, run: u32) -> Option<&'a GateRecord> {
        self.research.gates.iter().rfind(|gate| gate.run == run)
    }

    /// Whether the last gate still says what the checks would say now.
    pub fn is_gate_current(self, id: u32) -> bool {
        let (Some(gate), Ok(run)) = (self.gate_of(id), self.run(id)) else {
            return false;
        };
        gate.assessment == self.assess(run)
    }

    /// Only an override takes a run past its gate, and leaving the gate unrecorded is no way round
    /// it.
    pub(super) fn check_not_held_back(self, run: u32) -> Result<()> {
        if self.versions.rules == RulesVersion::V1 {
            return Ok(());
        }
        let holding = self.gate_of(run).filter(|gate| !gate.status.lets_through());
        if self.is_gate_current(run) {
            let Some(gate) = holding else {
                return Ok(());
            };
            let status = fragments::gate_status(&code(&gate.status));
            let (version, _) = self.policy();
            return Err(refused!(
                "adopt-gate",
                run = run,
                status = status,
                version = version
            ));
        }
        if holding.is_some() || !self.assess(self.run(run)?).status.lets_through() {
            return Err(refused!("adopt-gate-due", run = run));
        }
        Ok(())
    }

    /// Counts the recorded gates that said `rework`.
    pub fn reworks(self) -> usize {
        let gates = self.research.gates.iter();
        gates
            .filter(|gate| gate.status == GateStatus::Rework)
            .count()
    }
}

impl ResearchTransition<'_> {
    pub(super) fn pass_gate(&mut self, run: u32, owner: &str) -> Result<()> {
        let assessment = self.before.assess(self.before.run(run)?);
        if assessment.status == GateStatus::Rework && is_blank(owner) {
            return Err(refused!("gate-needs-owner"));
        }
        self.add_gate(GateRecord {
            seq: self.seq(),
            run,
            status: assessment.status,
            assessment,
            is_overturned: false,
            owner: owner.to_owned(),
        });
        Ok(())
    }

    pub(super) fn overturn_gate(&mut self, run: u32, status: GateStatus) -> Result<()> {
        let assessment = self.before.assess(self.before.run(run)?);
        let Some(earlier) = self.before.gate_of(run) else {
            return Err(refused!("gate-none", run = run));
        };
        if status == earlier.status && assessment == earlier.assessment {
            return Err(refused!("gate-same", run = run));
        }

        let owner = if is_blank(&earlier.owner) {
            self.research.pi.clone().unwrap_or_default()
        } else {
            earlier.owner.clone()
        };
        self.add_gate(GateRecord {
            seq: self.seq(),
            run,
            assessment,
            status,
            is_overturned: true,
            owner,
        });
        Ok(())
    }

    /// Every second rework raises the risk.
    fn add_gate(&mut self, gate: GateRecord) {
        self.derived.record(&gate.assessment);
        if gate.status == GateStatus::Rework && self.before.reworks() % 2 == 1 {
            self.research.escalate(gate.seq, Escalation::TwoReworks);
        }
        self.research.gates.push(gate);
    }

    pub(super) fn note_report_checks(
        &mut self,
        run: u32,
        failed: &[String],
        incomplete: &[String],
    ) -> Result<()> {
        self.before.check_reviewable(run)?;
        let finding = if !failed.is_empty() {
            GateFinding::ChecksFailed
        } else if !incomplete.is_empty() {
            GateFinding::ChecksIncomplete
        } else {
            GateFinding::ChecksPassed
        };
        self.research.report_checks.insert(run, finding);
        Ok(())
    }
}
