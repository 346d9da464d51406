//! The four-way gate: whether a run has the evidence that the study's mode and risk require.

use sealbook_ledger::versions::RulesVersion;
use sealbook_ledger::{Lookup, Result, choices, refused};
use serde::Serialize;

use super::governance::Escalation;
use super::{Mode, ResearchTransition, Risk, StudyRecords, is_blank};
use crate::fragments;
use crate::run::analysis::Evidence;
use crate::run::plan::Metric;
use crate::run::rating::Ratings;
use crate::run::scorers::ScoreSource;
use crate::run::{Run, RunState};

choices! {
    /// From the best to the worst.
    pub enum GateStatus { Pass, Flag, Rework, Block }
    pub enum Requirement { Ledger, Roles, Handoffs, Evidence, Measurement, Review, ReportChecks }
    /// What was found about a requirement.
    pub enum GateFinding {
        Verifies,
        NoConflict, Conflict, ResearcherRated,
        NoneSentBack, SentBack,
        Preregistered, Declared, Stated, TrainingFit, NotEvaluated, Abandoned,
        RatersAgree, RatersDisagree, NoAgreement, JudgeChecked, JudgeUnchecked, CodeScored, Imported,
        Accepted, NotAccepted, NoReview,
        ChecksPassed, ChecksIncomplete, ChecksFailed, NoChecks,
    }
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Assessment {
    pub mode: Mode,
    pub risk: Risk,
    pub policy_version: u32,
    pub items: Vec<Item>,
    pub status: GateStatus,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Item {
    pub requirement: Requirement,
    pub found: GateFinding,
    /// An agreement or an overall score, and its floor.
    pub figures: Option<[f64; 2]>,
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
    pub fn lets_through(self) -> bool {
        self <= Self::Flag
    }
}

impl GateFinding {
    /// Outside explore mode: `rework` is what can still be supplied, and `block` what cannot.
    pub fn status(self) -> GateStatus {
        use GateFinding::*;
        match self {
            Verifies | NoConflict | NoneSentBack | Preregistered | Declared | Stated
            | RatersAgree | JudgeChecked | Accepted | ChecksPassed => GateStatus::Pass,
            Conflict | ResearcherRated | CodeScored | ChecksIncomplete => GateStatus::Flag,
            SentBack | NotEvaluated | JudgeUnchecked | NotAccepted | NoReview | ChecksFailed
            | NoChecks => GateStatus::Rework,
            TrainingFit | Abandoned | RatersDisagree | NoAgreement | Imported => GateStatus::Block,
        }
    }
}

impl Requirement {
    fn risk(self) -> Risk {
        match self {
            Self::Ledger | Self::Roles | Self::Handoffs => Risk::L0,
            Self::Evidence => Risk::L1,
            Self::Measurement => Risk::L2,
            Self::Review | Self::ReportChecks => Risk::L3,
        }
    }
}

impl<'a> StudyRecords<'a> {
    pub fn assess(self, run: &Run) -> Assessment {
        let mode = self.research.mode;
        let risk = self.research.risk;
        let item = |&requirement: &Requirement| {
            let (found, figures) = self.examine(run, requirement);
            Item {
                requirement,
                found,
                figures,
            }
        };
        let items: Vec<Item> = Requirement::ALL
            .iter()
            .filter(|own| own.risk() <= risk)
            .map(item)
            .collect();
        let worst = items
            .iter()
            .map(|item| item.found.status())
            .max()
            .unwrap_or(GateStatus::Pass);
        let status = if mode == Mode::Explore {
            worst.min(GateStatus::Flag)
        } else {
            worst
        };
        Assessment {
            mode,
            risk,
            policy_version: self.policy_of(run).0,
            items,
            status,
        }
    }

    fn examine(self, run: &Run, requirement: Requirement) -> (GateFinding, Option<[f64; 2]>) {
        let found = match (requirement, run.results()) {
            // A gate is recorded only after a full replay, and is reached by one only if all before
            // it has passed.
            (Requirement::Ledger, _) => GateFinding::Verifies,
            (Requirement::Roles, _) if !self.research.conflicts().is_empty() => {
                GateFinding::Conflict
            }
            (Requirement::Roles, _) if run.packets.iter().any(|issued| issued.has_vault) => {
                GateFinding::ResearcherRated
            }
            (Requirement::Roles, _) => GateFinding::NoConflict,
            (Requirement::Handoffs, _) if !self.has_sent_back(run.id) => GateFinding::NoneSentBack,
            (Requirement::Handoffs, _) => GateFinding::SentBack,
            (_, None) if run.abandoned.is_some() => GateFinding::Abandoned,
            (_, None) => GateFinding::NotEvaluated,
            (Requirement::Evidence, Some(results)) => match results.evidence {
                Evidence::Preregistered | Evidence::PreregisteredRating => {
                    GateFinding::Preregistered
                }
                Evidence::Exploratory | Evidence::HistoricalReplay => GateFinding::Declared,
                Evidence::Declared => GateFinding::Stated,
                Evidence::TrainingFit => GateFinding::TrainingFit,
            },
            (Requirement::Measurement, _) => return self.measurement(run),
            (Requirement::Review, _) => {
                let Some(overall) = self.overall(run.id) else {
                    return (GateFinding::NoReview, None);
                };
                let found = if self.is_accepted(run.id) == Some(true) {
                    GateFinding::Accepted
                } else {
                    GateFinding::NotAccepted
                };
                return (
                    found,
                    Some([overall, self.policy_of(run).1.review_floor].map(f64::from)),
                );
            }
            (Requirement::ReportChecks, _) => self
                .research
                .report_checks
                .get(&run.id)
                .copied()
                .unwrap_or(GateFinding::NoChecks),
        };
        (found, None)
    }

    /// The primary metric's. One that is imported or scored by code can lean on a sound rating or
    /// judge beside it.
    fn measurement(self, run: &Run) -> (GateFinding, Option<[f64; 2]>) {
        let of_metric = |(index, metric): (usize, &Metric)| match (
            metric.scorer.spec().source,
            &metric.judge,
        ) {
            (ScoreSource::Raters, _) => {
                let floor = run
                    .plan
                    .rating
                    .agreement_floor
                    .unwrap_or(self.policy_of(run).1.agreement_floor);
                match Ratings::unblind(run, Lookup(&[self.blobs]))
                    .ok()
                    .and_then(|ratings| ratings.alpha(index))
                {
                    Some(alpha) if alpha > floor => {
                        (GateFinding::RatersAgree, Some([alpha, floor]))
                    }
                    Some(alpha) => (GateFinding::RatersDisagree, Some([alpha, floor])),
                    None => (GateFinding::NoAgreement, None),
                }
            }
            (_, Some(judge))
                if self
                    .instrument_checks(&judge.call.model)
                    .last()
                    .is_some_and(|(_, passed)| *passed) =>
            {
                (GateFinding::JudgeChecked, None)
            }
            (_, Some(_)) => (GateFinding::JudgeUnchecked, None),
            (ScoreSource::Imported, _) => (GateFinding::Imported, None),
            (ScoreSource::Text(_) | ScoreSource::Call(_) | ScoreSource::Judge, None) => {
                (GateFinding::CodeScored, None)
            }
        };
        let all = || run.plan.metrics.iter().enumerate();
        let primary = all()
            .find(|(_, metric)| metric.primary)
            .map_or((GateFinding::NotEvaluated, None), of_metric);
        let mut others = all()
            .filter(|_| matches!(primary.0, GateFinding::Imported | GateFinding::CodeScored))
            .map(of_metric);
        others
            .find(|(found, _)| found.status() == GateStatus::Pass)
            .unwrap_or(primary)
    }

    /// Each evaluated instrument check of a model, with whether it passed.
    pub(super) fn instrument_checks(self, model: &str) -> Vec<(&'a Run, bool)> {
        let of_run = |run: &'a Run| {
            let passed = run.results()?.instrument.as_ref()?.all.passed?;
            let condition = run.plan.conditions.first()?;
            let checked = condition.model.as_ref().or(run
                .plan
                .generation
                .as_ref()
                .map(|own| &own.model))?;
            (checked == model).then_some((run, passed))
        };
        let mut all: Vec<_> = self.runs.iter().filter_map(of_run).collect();
        all.sort_by_key(|(run, _)| run.milestone(RunState::Evaluated).map(|own| own.seq));
        all
    }

    pub fn gate_of(self, run: u32) -> Option<&'a GateRecord> {
        self.research
            .gates
            .iter()
            .rfind(|passage| passage.run == run)
    }

    /// Whether the last gate still says what the checks would say now.
    pub fn is_gate_current(self, id: u32) -> bool {
        self.gate_of(id)
            .zip(self.run(id).ok())
            .is_some_and(|(passage, run)| passage.assessment == self.assess(run))
    }

    /// Only an override takes a run past its gate, and leaving the gate unrecorded is no way round
    /// it.
    pub(super) fn check_not_held_back(self, run: u32) -> Result<()> {
        if self.versions.rules == RulesVersion::V1 {
            return Ok(());
        }
        let holding = self
            .gate_of(run)
            .map(|passage| passage.status)
            .filter(|status| !status.lets_through());
        if self.is_gate_current(run) {
            let Some(status) = holding else { return Ok(()) };
            return Err(refused!(
                "adopt-gate",
                run = run,
                status = fragments::gate_status(&sealbook_messages::code(&status)),
                version = self.policy().0
            ));
        }
        if holding.is_some() || !self.assess(self.run(run)?).status.lets_through() {
            return Err(refused!("adopt-gate-due", run = run));
        }
        Ok(())
    }

    pub fn reworks(self) -> usize {
        self.research
            .gates
            .iter()
            .filter(|passage| passage.status == GateStatus::Rework)
            .count()
    }
}

impl ResearchTransition<'_> {
    pub(super) fn pass_gate(&mut self, run: u32, owner: &str) -> Result<()> {
        let assessment = self.before.assess(self.before.run(run)?);
        // F1.
        if assessment.status == GateStatus::Rework && is_blank(owner) {
            return Err(refused!("gate-needs-owner"));
        }
        self.derived.record(&assessment);
        let seq = self.seq();
        let status = assessment.status;
        self.add_passage(GateRecord {
            seq,
            run,
            assessment,
            status,
            is_overturned: false,
            owner: owner.to_owned(),
        });
        Ok(())
    }

    pub(super) fn overturn_gate(&mut self, run: u32, status: GateStatus) -> Result<()> {
        let assessment = self.before.assess(self.before.run(run)?);
        let earlier = self
            .before
            .gate_of(run)
            .ok_or_else(|| refused!("gate-none", run = run))?;
        if status == earlier.status && assessment == earlier.assessment {
            return Err(refused!("gate-same", run = run));
        }
        self.derived.record(&assessment);
        let owner = Some(earlier.owner.clone())
            .filter(|owner| !is_blank(owner))
            .or(self.research.pi.clone())
            .unwrap_or_default();
        self.add_passage(GateRecord {
            seq: self.seq(),
            run,
            assessment,
            status,
            is_overturned: true,
            owner,
        });
        Ok(())
    }

    fn add_passage(&mut self, passage: GateRecord) {
        if passage.status == GateStatus::Rework && self.before.reworks() % 2 == 1 {
            self.research.escalate(passage.seq, Escalation::TwoReworks);
        }
        self.research.gates.push(passage);
    }

    pub(super) fn note_report_checks(
        &mut self,
        run: u32,
        failed: &[String],
        incomplete: &[String],
    ) -> Result<()> {
        self.before.check_reviewable(run)?;
        let found = match (failed, incomplete) {
            ([], []) => GateFinding::ChecksPassed,
            ([], _) => GateFinding::ChecksIncomplete,
            _ => GateFinding::ChecksFailed,
        };
        self.research.report_checks.insert(run, found);
        Ok(())
    }
}
