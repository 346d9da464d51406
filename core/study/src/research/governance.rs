//! The principal investigator, the mode and risk, roles, the policy, overrides and decisions.

use sealbook_ledger::{Result, bad_input, choices, refused, strict};
use sealbook_messages::code;

use super::{GateStatus, Research, ResearchTransition, StudyRecords, blanks, is_blank};
use crate::run::{Run, RunState};

choices! {
    #[derive(Default)]
    pub enum Mode { #[default] Explore, Produce, Publish }
    #[derive(Default)]
    pub enum Risk { #[default] L0, L1, L2, L3 }
    /// A role.
    pub enum Duty { Author, Operator, Rater, Adjudicator, Reviewer }
    pub enum Decision { Adopt, Revise, Publish, Stop }
    /// Why the risk rose by itself.
    pub enum Escalation { TwoReworks, HandoffSentBack, MoveToPublish }
}

/// One person should not hold both.
const CONFLICTS: [[Duty; 2]; 6] = [
    [Duty::Author, Duty::Rater],
    [Duty::Author, Duty::Adjudicator],
    [Duty::Author, Duty::Reviewer],
    [Duty::Operator, Duty::Rater],
    [Duty::Operator, Duty::Reviewer],
    [Duty::Rater, Duty::Adjudicator],
];

strict! {
    /// A run is judged by the version that held when it was frozen.
    pub struct Policy {
        /// The Krippendorff's alpha that raters must exceed, where the plan sets none.
        pub agreement_floor: f64,
        /// The least overall score that accepts.
        pub review_floor: u32,
        /// The recall and precision that a code scorer must reach against the judge that it
        /// replaces.
        pub replacement_floor: f64,
        pub stale_days: u32,
        /// In how many runs a case may be scored.
        pub case_uses: u32,
        pub non_goals: String,
    }

    /// Its time is its event's.
    pub struct Override {
        pub by: String,
        pub why: String,
        /// The version that it departs from, which must be the present one.
        pub policy_version: Option<u32>,
        pub change: OverrideChange,
    }

    #[serde(rename_all = "snake_case")]
    pub enum OverrideChange {
        Gate { run: u32, status: GateStatus },
        Frame { mode: Mode, risk: Risk },
        Policy(Policy),
        Pi(String),
    }
}

#[derive(Debug, Clone)]
pub struct RecordedDecision {
    pub seq: usize,
    pub run: u32,
    pub decision: Decision,
    pub by: String,
    pub why: String,
    /// What the gate then said.
    pub gate: Option<GateStatus>,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            agreement_floor: 0.6,
            review_floor: 4,
            replacement_floor: 0.9,
            stale_days: 30,
            case_uses: 5,
            non_goals: String::new(),
        }
    }
}

impl Policy {
    fn check(&self) -> Result<()> {
        let fits = [self.agreement_floor, self.replacement_floor]
            .iter()
            .all(|share| (0.0..=1.0).contains(share))
            && (1..=6).contains(&self.review_floor)
            && self.stale_days.min(self.case_uses) > 0;
        if fits {
            Ok(())
        } else {
            Err(bad_input!("policy-out-of-range"))
        }
    }
}

impl Research {
    /// F3.
    pub(super) fn escalate(&mut self, seq: usize, cause: Escalation) {
        self.risk = Risk::ALL
            .get(self.risk as usize + 1)
            .copied()
            .unwrap_or(self.risk);
        self.escalations.push((seq, cause));
    }

    /// Each person who holds two roles that conflict.
    pub fn conflicts(&self) -> Vec<(&String, [Duty; 2])> {
        let of_holder = |(person, duty): &'_ (String, Duty)| {
            let holds = |pair: &[Duty; 2]| {
                pair[0] == *duty && self.duties.contains(&(person.clone(), pair[1]))
            };
            CONFLICTS.into_iter().filter(holds).collect::<Vec<_>>()
        };
        self.duties
            .iter()
            .flat_map(|own| of_holder(own).into_iter().map(|pair| (&own.0, pair)))
            .collect()
    }
}

impl StudyRecords<'_> {
    /// The present version.
    pub fn policy(self) -> (u32, Policy) {
        self.policy_at(usize::MAX)
    }

    /// F6: a change holds for later runs only.
    pub fn policy_of(self, run: &Run) -> (u32, Policy) {
        self.policy_at(
            run.milestone(RunState::Frozen)
                .map_or(usize::MAX, |own| own.seq),
        )
    }

    fn policy_at(self, seq: usize) -> (u32, Policy) {
        let earlier = &self.research.policies[..self
            .research
            .policies
            .partition_point(|(since, _)| *since < seq)];
        let first = || Policy {
            non_goals: self.research.non_goals.clone(),
            ..Policy::default()
        };
        (
            earlier.len() as u32 + 1,
            earlier
                .last()
                .map_or_else(first, |(_, policy)| policy.clone()),
        )
    }

    fn check_is_pi(self, person: &str) -> Result<()> {
        match &self.research.pi {
            None => Err(refused!("governance-no-pi")),
            Some(pi) if pi != person => Err(refused!(
                "governance-not-pi",
                pi = self.research.name_of(pi)
            )),
            Some(_) => Ok(()),
        }
    }
}

impl ResearchTransition<'_> {
    pub(super) fn appoint(&mut self, pi: &str, purpose: &str, non_goals: &str) -> Result<()> {
        if self.research.pi.is_some() {
            return Err(refused!("governance-pi-exists"));
        }
        if let Some(fields) = blanks([("pi", pi), ("purpose", purpose)]) {
            return Err(bad_input!("governance-fields-blank", fields = fields));
        }
        let research = &mut self.research;
        research.pi = Some(pi.to_owned());
        research.purpose = purpose.to_owned();
        research.non_goals = non_goals.to_owned();
        Ok(())
    }

    pub(super) fn frame(&mut self, mode: Mode, risk: Risk) -> Result<()> {
        if mode < self.research.mode || risk < self.research.risk {
            return Err(refused!("governance-lowering"));
        }
        self.reframe(mode, risk);
        Ok(())
    }

    fn reframe(&mut self, mode: Mode, risk: Risk) {
        let seq = self.seq();
        let research = &mut self.research;
        if mode == Mode::Publish && research.mode != mode {
            research.escalate(seq, Escalation::MoveToPublish);
            research.risk = research.risk.max(risk);
        } else {
            research.risk = risk;
        }
        research.mode = mode;
        if mode == Mode::Publish {
            research.risk = research.risk.max(Risk::L2);
        }
        self.derived
            .record(&serde_json::json!({"risk": self.research.risk}));
    }

    pub(super) fn assign(&mut self, name: &str, duty: Duty) -> Result<()> {
        if is_blank(name) {
            return Err(bad_input!("governance-fields-blank", fields = "name"));
        }
        self.research.duties.insert((name.to_owned(), duty));
        Ok(())
    }

    /// I4. No change touches a run, so none can alter its states or its evidence class.
    pub(super) fn overrule(&mut self, own: &Override) -> Result<()> {
        let records = self.before;
        let version = self.before.policy().0;
        let named = own
            .policy_version
            .map(|own| own.to_string())
            .unwrap_or_default();
        if let Some(fields) = blanks([
            ("by", &own.by),
            ("why", &own.why),
            ("policy_version", &named),
        ]) {
            return Err(refused!(
                "override-incomplete",
                fields = fields,
                version = version
            ));
        }
        records.check_is_pi(&own.by)?;
        if own.policy_version != Some(version) {
            return Err(refused!(
                "override-version",
                named = named,
                version = version
            ));
        }
        match &own.change {
            OverrideChange::Gate { run, status } => self.overturn_gate(*run, *status)?,
            OverrideChange::Frame {
                mode: Mode::Publish,
                risk,
            } if *risk < Risk::L2 => {
                return Err(refused!("override-publish-risk"));
            }
            OverrideChange::Frame { mode, risk } => self.reframe(*mode, *risk),
            OverrideChange::Policy(policy) => policy.check().map(|()| {
                self.research
                    .policies
                    .push((records.events.len(), policy.clone()))
            })?,
            OverrideChange::Pi(name) if is_blank(name) => {
                return Err(bad_input!("governance-fields-blank", fields = "pi"));
            }
            OverrideChange::Pi(name) => self.research.pi = Some(name.clone()),
        }
        self.research.overrides.push((self.seq(), own.clone()));
        Ok(())
    }

    pub(super) fn decide(
        &mut self,
        run: u32,
        decision: Decision,
        by: &str,
        why: &str,
    ) -> Result<()> {
        let records = self.before;
        let gate = records.gate_of(run).map(|passage| passage.status);
        records.check_is_pi(by)?;
        records.run(run)?;
        if is_blank(why) {
            return Err(refused!("reason-blank"));
        }
        if matches!(decision, Decision::Adopt | Decision::Publish) {
            records.check_reviewable(run)?;
        }
        if decision == Decision::Adopt {
            records.check_not_held_back(run)?;
        }
        // I2.
        if decision == Decision::Publish {
            match gate {
                _ if records.research.mode != Mode::Publish => {
                    return Err(refused!("publish-mode"));
                }
                _ if !records.is_gate_current(run) => {
                    return Err(refused!("publish-gate-due", run = run));
                }
                Some(status) if !status.lets_through() => {
                    return Err(refused!("publish-gate", status = code(&status), run = run));
                }
                _ => {}
            }
        }
        self.research.decisions.push(RecordedDecision {
            seq: self.seq(),
            run,
            decision,
            by: by.to_owned(),
            why: why.to_owned(),
            gate,
        });
        Ok(())
    }
}
