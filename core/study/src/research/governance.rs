//! The principal investigator, the mode and risk, roles, the policy, overrides and decisions.

use sealbook_ledger::{Result, bad_input, choices, refused, strict};
use sealbook_messages::code;
use serde_json::json;

use super::{GateStatus, Research, ResearchTransition, StudyRecords, blanks, is_blank};
use crate::run::{Run, RunState};

choices! {
    /// What a study is for at present.
    #[derive(Default)]
    pub enum Mode { #[default] Explore, Produce, Publish }
    /// How much evidence the gate asks for: a sound record (L0), honest evidence (L1), a checked
    /// measurement (L2), or a reviewed report (L3).
    #[derive(Default)]
    pub enum Risk { #[default] L0, L1, L2, L3 }
    /// A role.
    pub enum Duty { Author, Operator, Rater, Adjudicator, Reviewer }
    /// What the principal investigator decides about a run.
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

    /// The principal investigator's recorded exception. Its time is its event's.
    pub struct Override {
        pub by: String,
        pub why: String,
        /// The version that it departs from, which must be the present one.
        pub policy_version: Option<u32>,
        pub change: OverrideChange,
    }

    /// The one thing that an override changes.
    #[serde(rename_all = "snake_case")]
    pub enum OverrideChange {
        Gate { run: u32, status: GateStatus },
        Frame { mode: Mode, risk: Risk },
        Policy(Policy),
        Pi(String),
    }
}

/// A decision, with its event.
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
        let shares = 0.0..=1.0;
        let fits = shares.contains(&self.agreement_floor)
            && shares.contains(&self.replacement_floor)
            && (1..=6).contains(&self.review_floor)
            && self.stale_days > 0
            && self.case_uses > 0;
        if !fits {
            return Err(bad_input!("policy-out-of-range"));
        }
        Ok(())
    }
}

impl Research {
    /// Trouble raises the risk a level, up to the highest.
    pub(super) fn escalate(&mut self, seq: usize, cause: Escalation) {
        self.risk = Risk::ALL
            .get(self.risk as usize + 1)
            .copied()
            .unwrap_or(self.risk);
        self.escalations.push((seq, cause));
    }

    /// Each person who holds two roles that conflict.
    pub fn conflicts(&self) -> Vec<(&String, [Duty; 2])> {
        let mut conflicts = Vec::new();
        for (person, duty) in &self.duties {
            for [first, second] in CONFLICTS {
                if first == *duty && self.duties.contains(&(person.clone(), second)) {
                    conflicts.push((person, [first, second]));
                }
            }
        }
        conflicts
    }
}

impl StudyRecords<'_> {
    /// The present policy, after its version.
    pub fn policy(self) -> (u32, Policy) {
        self.policy_at(usize::MAX)
    }

    /// The policy that judges a run, after its version. Policies look forward: a change holds only
    /// for the runs that are frozen after it.
    pub fn policy_of(self, run: &Run) -> (u32, Policy) {
        match run.milestone(RunState::Frozen) {
            Some(frozen) => self.policy_at(frozen.seq),
            None => self.policy(),
        }
    }

    fn policy_at(self, seq: usize) -> (u32, Policy) {
        let policies = &self.research.policies;
        let changes = policies.partition_point(|(since, _)| *since < seq);
        let policy = match policies[..changes].last() {
            Some((_, policy)) => policy.clone(),
            None => Policy {
                non_goals: self.research.non_goals.clone(),
                ..Policy::default()
            },
        };
        (changes as u32 + 1, policy)
    }

    /// The invariant of explained overrides: each names the PI, a reason and the present policy.
    fn check_explained(self, overruling: &Override) -> Result<()> {
        let (version, _) = self.policy();
        let named = match overruling.policy_version {
            Some(named) => named.to_string(),
            None => String::new(),
        };
        let required = [
            ("by", overruling.by.as_str()),
            ("why", &overruling.why),
            ("policy_version", &named),
        ];
        if let Some(fields) = blanks(required) {
            return Err(refused!(
                "override-incomplete",
                fields = fields,
                version = version
            ));
        }
        self.check_is_pi(&overruling.by)?;
        if overruling.policy_version != Some(version) {
            return Err(refused!(
                "override-version",
                named = named,
                version = version
            ));
        }
        Ok(())
    }

    /// The invariant of the gate before publishing.
    fn check_publishable(self, run: u32) -> Result<()> {
        if self.research.mode != Mode::Publish {
            return Err(refused!("publish-mode"));
        }
        if !self.is_gate_current(run) {
            return Err(refused!("publish-gate-due", run = run));
        }
        if let Some(gate) = self.gate_of(run)
            && !gate.status.lets_through()
        {
            return Err(refused!(
                "publish-gate",
                status = code(&gate.status),
                run = run
            ));
        }
        Ok(())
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
        self.derived.record(&json!({"risk": self.research.risk}));
    }

    pub(super) fn assign(&mut self, name: &str, duty: Duty) -> Result<()> {
        if is_blank(name) {
            return Err(bad_input!("governance-fields-blank", fields = "name"));
        }
        self.research.duties.insert((name.to_owned(), duty));
        Ok(())
    }

    /// No change touches a run, so none can alter its states or its evidence class.
    pub(super) fn overrule(&mut self, overruling: &Override) -> Result<()> {
        self.before.check_explained(overruling)?;
        let seq = self.seq();
        match &overruling.change {
            OverrideChange::Gate { run, status } => self.overturn_gate(*run, *status)?,
            OverrideChange::Frame { mode, risk } => {
                if *mode == Mode::Publish && *risk < Risk::L2 {
                    return Err(refused!("override-publish-risk"));
                }
                self.reframe(*mode, *risk);
            }
            OverrideChange::Policy(policy) => {
                policy.check()?;
                self.research.policies.push((seq, policy.clone()));
            }
            OverrideChange::Pi(name) => {
                if is_blank(name) {
                    return Err(bad_input!("governance-fields-blank", fields = "pi"));
                }
                self.research.pi = Some(name.clone());
            }
        }
        self.research.overrides.push((seq, overruling.clone()));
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
        records.check_is_pi(by)?;
        records.run(run)?;
        if is_blank(why) {
            return Err(refused!("reason-blank"));
        }
        match decision {
            Decision::Adopt => {
                records.check_reviewable(run)?;
                records.check_not_held_back(run)?;
            }
            Decision::Publish => {
                records.check_reviewable(run)?;
                records.check_publishable(run)?;
            }
            Decision::Revise | Decision::Stop => {}
        }

        self.research.decisions.push(RecordedDecision {
            seq: self.seq(),
            run,
            decision,
            by: by.to_owned(),
            why: why.to_owned(),
            gate: records.gate_of(run).map(|gate| gate.status),
        });
        Ok(())
    }
}
