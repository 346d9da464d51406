//! The gate's checks: what a run has and lacks of each requirement.

use sealbook_ledger::{Lookup, choices};
use serde::Serialize;

use super::GateStatus;
use crate::research::{Mode, Risk, StudyRecords};
use crate::run::analysis::Evidence;
use crate::run::rating::Ratings;
use crate::run::scorers::ScoreSource;
use crate::run::{Run, RunState};

/// What the gate's checks say of a run.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Assessment {
    pub mode: Mode,
    pub risk: Risk,
    pub policy_version: u32,
    pub items: Vec<Item>,
    pub status: GateStatus,
}

/// One requirement, and what was found about it.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Item {
    pub requirement: Requirement,
    pub found: GateFinding,
    /// An agreement or an overall score, and its floor.
    pub figures: Option<[f64; 2]>,
}

choices! {
    /// Something that a run must have from some risk level on.
    pub enum Requirement { Ledger, Roles, Handoffs, Evidence, Measurement, Review, ReportChecks }
    /// What was found about a requirement.
    pub enum GateFinding {
        Verifies,
        NoConflict, Conflict, ResearcherRated,
        NoneSentBack, SentBack,
        Preregistered, Declared, Stated, TrainingFit, NotEvaluated, Abandoned,
        RatersAgree, RatersDisagree, NoAgreement, JudgeChecked, JudgeUnchecked,
        CodeScored, Imported,
        Accepted, NotAccepted, NoReview,
        ChecksPassed, ChecksIncomplete, ChecksFailed, NoChecks,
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
    /// The lowest level that asks for it.
    fn risk(self) -> Risk {
        match self {
            Self::Ledger | Self::Roles | Self::Handoffs => Risk::L0,
            Self::Evidence => Risk::L1,
            Self::Measurement => Risk::L2,
            Self::Review | Self::ReportChecks => Risk::L3,
        }
    }
}

impl Item {
    fn of(requirement: Requirement, found: GateFinding) -> Self {
        Self {
            requirement,
            found,
            figures: None,
        }
    }
}

impl<'a> StudyRecords<'a> {
    /// Checks a run against the study's present mode and risk. The worst item is its status.
    pub fn assess(self, run: &Run) -> Assessment {
        let mode = self.research.mode;
        let risk = self.research.risk;
        let mut items = Vec::new();
        let mut status = GateStatus::Pass;
        for &requirement in Requirement::ALL {
            if requirement.risk() <= risk {
                let item = self.examine(run, requirement);
                status = status.max(item.found.status());
                items.push(item);
            }
        }
        if mode == Mode::Explore {
            status = status.min(GateStatus::Flag);
        }
        let (policy_version, _) = self.policy_of(run);
        Assessment {
            mode,
            risk,
            policy_version,
            items,
            status,
        }
    }

    fn examine(self, run: &Run, requirement: Requirement) -> Item {
        let finding = match (requirement, run.results()) {
            // A gate is recorded only after a full replay, and is reached by one only if all before
            // it has passed.
            (Requirement::Ledger, _) => GateFinding::Verifies,
            (Requirement::Roles, _) => self.examine_roles(run),
            (Requirement::Handoffs, _) if self.has_sent_back(run.id) => GateFinding::SentBack,
            (Requirement::Handoffs, _) => GateFinding::NoneSentBack,
            // The other requirements need results.
            (_, None) if run.abandoned.is_some() => GateFinding::Abandoned,
            (_, None) => GateFinding::NotEvaluated,
            (Requirement::Evidence, Some(results)) => evidence_finding(results.evidence),
            (Requirement::Measurement, Some(_)) => return self.examine_measurement(run),
            (Requirement::Review, Some(_)) => return self.examine_review(run),
            (Requirement::ReportChecks, Some(_)) => {
                let recorded = self.research.report_checks.get(&run.id);
                recorded.copied().unwrap_or(GateFinding::NoChecks)
            }
        };
        Item::of(requirement, finding)
    }

    fn examine_roles(self, run: &Run) -> GateFinding {
        if !self.research.conflicts().is_empty() {
            GateFinding::Conflict
        } else if run.packets.iter().any(|issued| issued.has_vault) {
            GateFinding::ResearcherRated
        } else {
            GateFinding::NoConflict
        }
    }

    fn examine_review(self, run: &Run) -> Item {
        let Some(overall) = self.overall(run.id) else {
            return Item::of(Requirement::Review, GateFinding::NoReview);
        };
        let finding = if self.is_accepted(run.id) == Some(true) {
            GateFinding::Accepted
        } else {
            GateFinding::NotAccepted
        };
        let (_, policy) = self.policy_of(run);
        Item {
            figures: Some([overall, policy.review_floor].map(f64::from)),
            ..Item::of(Requirement::Review, finding)
        }
    }

    /// The primary metric's. One that is imported or scored by code can lean on a sound rating or
    /// judge beside it.
    fn examine_measurement(self, run: &Run) -> Item {
        let metrics = &run.plan.metrics;
        let Some(index) = metrics.iter().position(|metric| metric.primary) else {
            return Item::of(Requirement::Measurement, GateFinding::NotEvaluated);
        };
        let primary = self.examine_metric(run, index);
        if !matches!(
            primary.found,
            GateFinding::Imported | GateFinding::CodeScored
        ) {
            return primary;
        }
        (0..metrics.len())
            .map(|index| self.examine_metric(run, index))
            .find(|item| item.found.status() == GateStatus::Pass)
            .unwrap_or(primary)
    }

    fn examine_metric(self, run: &Run, index: usize) -> Item {
        let metric = &run.plan.metrics[index];
        let finding = match (metric.scorer.spec().source, &metric.judge) {
            (ScoreSource::Raters, _) => return self.examine_agreement(run, index),
            (_, Some(judge)) => match self.instrument_checks(&judge.call.model).last() {
                Some((_, true)) => GateFinding::JudgeChecked,
                _ => GateFinding::JudgeUnchecked,
            },
            (ScoreSource::Imported, None) => GateFinding::Imported,
            (
                ScoreSource::Text(_)
                | ScoreSource::Call(_)
                | ScoreSource::Turns { .. }
                | ScoreSource::Judge
                | ScoreSource::Code,
                None,
            ) => GateFinding::CodeScored,
        };
        Item::of(Requirement::Measurement, finding)
    }

    fn examine_agreement(self, run: &Run, metric: usize) -> Item {
        let ratings = Ratings::unblind(run, Lookup(&[self.blobs])).ok();
        let Some(alpha) = ratings.and_then(|ratings| ratings.alpha(metric)) else {
            return Item::of(Requirement::Measurement, GateFinding::NoAgreement);
        };
        let (_, policy) = self.policy_of(run);
        let floor = run
            .plan
            .rating
            .agreement_floor
            .unwrap_or(policy.agreement_floor);
        let finding = if alpha > floor {
            GateFinding::RatersAgree
        } else {
            GateFinding::RatersDisagree
        };
        Item {
            figures: Some([alpha, floor]),
            ..Item::of(Requirement::Measurement, finding)
        }
    }

    /// Each instrument check of a model in the order of evaluation, with whether it passed.
    pub(crate) fn instrument_checks(self, model: &str) -> Vec<(&'a Run, bool)> {
        let mut checks: Vec<_> = self
            .runs
            .iter()
            .filter_map(|run| Some((run, has_passed_check(run, model)?)))
            .collect();
        checks.sort_by_key(|(run, _)| {
            run.milestone(RunState::Evaluated)
                .map(|evaluated| evaluated.seq)
        });
        checks
    }
}

fn evidence_finding(evidence: Evidence) -> GateFinding {
    match evidence {
        Evidence::Preregistered | Evidence::PreregisteredRating => GateFinding::Preregistered,
        Evidence::Exploratory | Evidence::HistoricalReplay => GateFinding::Declared,
        Evidence::Declared => GateFinding::Stated,
        Evidence::TrainingFit => GateFinding::TrainingFit,
    }
}

/// `None` unless the run is an evaluated instrument check of this model.
fn has_passed_check(run: &Run, model: &str) -> Option<bool> {
    let passed = run.results()?.instrument.as_ref()?.all.passed?;
    let checked = match &run.plan.conditions.first()?.model {
        Some(named) => named,
        None => &run.plan.generation.as_ref()?.model,
    };
    (checked == model).then_some(passed)
}
