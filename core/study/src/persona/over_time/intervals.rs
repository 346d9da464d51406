//! Paired scores over several blocks, and the intervals that a review records of them.

use std::sync::Arc;

use sealbook_ledger::versions::MethodVersion;
use sealbook_ledger::{Hash, Result, refused};
use serde::Serialize;
use serde_json::json;

use crate::persona::round::{BASELINE, Round};
use crate::persona::trial::{LabelField, metrics};
use crate::persona::{Lab, LabTransition, LabWithRuns, RunPurpose};
use crate::run::analysis::{self, Contrast, Grid, Score, ScoreRow};
use crate::run::plan::{Condition, Plan};

/// An interval is recorded when two versions reach each of these numbers of pairs.
const REVIEWED_AT: [usize; 2] = [18, super::tracks::TRACK_PAIRS];

/// The difference between two versions, as recorded when they had `reached` so many pairs.
#[derive(Debug, Clone, Serialize)]
pub struct PairInterval {
    pub reached: usize,
    /// The frozen protocol that its blocks ran under.
    pub protocol: Hash,
    pub contrast: Contrast,
    /// The bootstrap that the protocol prescribes. Under method version 1 that is the contrast's
    /// own interval.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub percentile: Option<[f64; 2]>,
    #[serde(skip)]
    pub pairs: Arc<[Pair]>,
}

/// The primary scores of a reference and a candidate on one case.
#[derive(Debug, Clone)]
pub struct Pair {
    pub case: String,
    pub scores: [f64; 2],
}

impl Lab {
    /// The paired difference between a reference and a candidate, with each scene as a cluster.
    pub fn interval(
        &self,
        method: MethodVersion,
        versions: [&str; 2],
        pairs: &[Pair],
    ) -> Option<Contrast> {
        if pairs.is_empty() {
            return None;
        }
        let condition = |name: &str| Condition {
            name: name.to_owned(),
            ..Condition::default()
        };
        let plan = Plan {
            baseline: versions[0].to_owned(),
            conditions: versions.map(condition).into(),
            metrics: metrics(&self.protocol.questions())[..1].to_vec(),
            ..Plan::default()
        };
        let design = plan.design(method);

        let mut rows = Vec::new();
        for pair in pairs {
            for (version, score) in versions.into_iter().zip(pair.scores) {
                rows.push(ScoreRow {
                    case: pair.case.clone(),
                    cluster: Some(self.cluster_of(&pair.case)),
                    condition: version.to_owned(),
                    replicate: None,
                    rater: None,
                    scores: vec![Score::Value(score)],
                });
            }
        }
        let grid = Grid::new(&design, &rows, &[]);
        analysis::contrasts(&design, &grid, design.resamples, &mut |_| {}).pop()
    }

    fn pair_interval(
        &self,
        reached: usize,
        protocol: Hash,
        versions: [&str; 2],
        pairs: &[Pair],
    ) -> Option<PairInterval> {
        let contrast = self.interval(self.versions.method, versions, pairs)?;
        let bootstrap = match self.versions.method {
            MethodVersion::V1 => None,
            MethodVersion::V2 => self.interval(MethodVersion::V1, versions, pairs),
        };
        let percentile = bootstrap.and_then(|bootstrap| Some([bootstrap.ci_lo?, bootstrap.ci_hi?]));
        Some(PairInterval {
            reached,
            protocol,
            contrast,
            percentile,
            pairs: pairs.into(),
        })
    }

    fn has_interval(
        &self,
        reached: usize,
        protocol: Hash,
        [reference, candidate]: [&str; 2],
    ) -> bool {
        self.intervals.iter().any(|interval| {
            interval.reached == reached
                && interval.protocol == protocol
                && interval.contrast.baseline == reference
                && interval.contrast.candidate == candidate
        })
    }
}

impl<'a> LabWithRuns<'a> {
    /// The cases of these runs on which both versions have a score.
    pub fn pairs(self, rounds: impl Iterator<Item = &'a Round>, versions: [&str; 2]) -> Vec<Pair> {
        let mut pairs = Vec::new();
        for round in rounds {
            for case in &round.cases {
                let score = |version| {
                    self.observed_under(round, version, case)?
                        .score(LabelField::Action)
                };
                if let [Some(reference), Some(candidate)] = versions.map(score) {
                    pairs.push(Pair {
                        case: case.clone(),
                        scores: [reference, candidate],
                    });
                }
            }
        }
        pairs
    }

    pub(crate) fn is_review_due(self) -> bool {
        self.rounds_for(RunPurpose::Block).count() > self.lab.reviewed_blocks
    }

    /// Each reference and candidate that a block has added pairs to.
    fn compared_in(self, block: &'a Round) -> Vec<[&'a str; 2]> {
        let current = block.tested_arm().version_name();
        let mut compared = vec![[BASELINE, current]];
        if let Some(previous) = &block.earlier_arm().version {
            compared.push([&previous.name, current]);
        }
        if let Some([candidate, reference]) = self.lab.tracked_pair() {
            compared.push([&reference.name, &candidate.name]);
        }
        compared
    }
}

impl LabTransition<'_> {
    pub(crate) fn review(&mut self) -> Result<()> {
        let before = self.before;
        let block = match before.rounds_for(RunPurpose::Block).next_back() {
            Some(block) if before.is_review_due() => block,
            _ => return Err(refused!("lab-results-missing")),
        };

        for versions in before.compared_in(block) {
            self.add_due_intervals(block, versions);
        }
        self.lab.reviewed_blocks = before.rounds_for(RunPurpose::Block).count();
        self.close_track(!before.has_block_data());

        let added = &self.lab.intervals[before.lab.intervals.len()..];
        let endings: Vec<_> = self.lab.tracks.iter().map(|track| track.ending).collect();
        self.derived
            .record(&json!({"intervals": added, "tracks": endings}));
        Ok(())
    }

    /// Pools the blocks that ran under the same protocol as this one.
    fn add_due_intervals(&mut self, block: &Round, versions: [&str; 2]) {
        let before = self.before;
        let protocol = before.lab.protocol_id(&block.protocol);
        let pooled = before
            .rounds_for(RunPurpose::Block)
            .filter(|round| round.protocol == block.protocol);
        let pairs = before.pairs(pooled, versions);
        for reached in REVIEWED_AT {
            if pairs.len() >= reached && !self.lab.has_interval(reached, protocol, versions) {
                let interval = before
                    .lab
                    .pair_interval(reached, protocol, versions, &pairs);
                self.lab.intervals.extend(interval);
            }
        }
    }
}
