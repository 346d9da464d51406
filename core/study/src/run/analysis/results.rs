//! The shape of `compare --json`. It is recorded in ledgers, so every key here is a promise.

use std::collections::BTreeMap;

use sealbook_import::{Direction, Gap};
use serde::{Deserialize, Serialize};

use super::{Assumed, DecisiveDefault, IntervalKind};

macro_rules! recorded {
    ($($item:item)*) => {$(
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        $item
    )*};
}

recorded! {
    /// Means, contrasts and the frontier; for a study, the gate too. What was not computed is
    /// `None`.
    pub struct Results {
        /// The method's version and its kind of interval. Version 1 names neither.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub method: Option<u32>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub interval: Option<IntervalKind>,
        pub evidence: Evidence,
        pub primary: String,
        pub baseline: String,
        pub metrics: Vec<MetricSummary>,
        pub conditions: Vec<ConditionMean>,
        pub contrasts: Vec<Contrast>,
        pub pareto: Pareto,
        /// Where there are several candidates.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub best: Option<Best>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub gate: Option<Gate>,
        /// In place of the gate, for a study that checks a judge.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub instrument: Option<InstrumentCheck>,
        /// Runs of the same study that were frozen earlier on some of these cases.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub earlier_attempts: Option<usize>,
        /// For a quick compare.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub assumed: Option<Assumed>,
    }

    /// How much a result can show. Computed from the ledger, never typed in.
    #[derive(Copy, Eq)]
    pub enum Evidence {
        Exploratory,
        TrainingFit,
        PreregisteredRating,
        Preregistered,
        HistoricalReplay,
        /// The researcher states that the outputs were made after the freeze, and Sealbook did not
        /// see it happen.
        Declared,
    }

    pub struct MetricSummary {
        pub name: String,
        pub direction: Direction,
        /// Whether every case scores 0 or 1.
        pub binary: bool,
        /// Raters chose between two outputs. A mean is then a win rate, and a difference is wins
        /// less losses.
        pub preference: bool,
        /// The possible values: as stated, or 0 to 1 when every score lies there and it is no cost.
        pub range: Option<[f64; 2]>,
        /// The lowest and the highest score.
        pub seen: Option<[f64; 2]>,
    }

    pub struct ConditionMean {
        pub name: String,
        pub metric: String,
        pub n: usize,
        pub mean: Option<f64>,
        pub ci_lo: Option<f64>,
        pub ci_hi: Option<f64>,
        pub replicate_sd: Option<f64>,
        pub replicates: usize,
        pub failures: usize,
        /// Cells with no score, by reason.
        pub nulls: BTreeMap<Gap, usize>,
        pub flags: Vec<Flag>,
    }

    /// One metric, candidate − baseline.
    pub struct Contrast {
        pub metric: String,
        pub baseline: String,
        pub candidate: String,
        pub n: usize,
        pub clusters: usize,
        pub excluded: usize,
        pub mean_diff: Option<f64>,
        pub ci_lo: Option<f64>,
        pub ci_hi: Option<f64>,
        pub p_value: Option<f64>,
        pub p_adjusted: Option<f64>,
        pub significant: bool,
        pub status: ContrastStatus,
        pub flags: Vec<Flag>,
        pub num_resamples: u32,
        pub alpha: f64,
        pub seeds: Vec<u64>,
        /// Each seed's own percentile interval. The Bayesian interval takes no seed.
        pub seed_intervals: Vec<[f64; 2]>,
        /// The two means over the paired cases alone.
        pub baseline_mean: Option<f64>,
        pub candidate_mean: Option<f64>,
        /// Cases on which the candidate is better, and worse.
        pub fixed: usize,
        pub broken: usize,
        pub differing_clusters: usize,
        pub exclusions: Vec<Exclusion>,
        /// The difference had every excluded case gone for, and against, the candidate.
        pub diff_if_for: Option<f64>,
        pub diff_if_against: Option<f64>,
        /// Where it is known who gave the scores.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub raters: Option<RaterSummary>,
    }

    pub struct RaterSummary {
        pub count: usize,
        /// How many times wider the interval is for their tastes. `None` where it holds for these
        /// raters alone.
        pub stretch: Option<f64>,
        /// For three or four raters, that of a t test on their own totals. Among several contrasts
        /// it must pass too.
        pub p_value: Option<f64>,
        /// Each rater's own, where the interval holds for these raters alone.
        pub differences: Vec<RaterDifference>,
    }

    pub struct RaterDifference {
        pub rater: String,
        pub mean_diff: Option<f64>,
    }

    /// The candidate that a result names, and how it stands against the other candidates on the
    /// primary metric.
    pub struct Best {
        pub name: String,
        pub beats: Vec<String>,
        pub not_told_apart_from: Vec<String>,
        /// Only those that breach a guardrail, unless every candidate is beaten by another.
        pub beaten_by: Vec<String>,
    }

    pub struct Exclusion {
        pub condition: String,
        pub reason: Gap,
        pub cases: usize,
    }

    #[derive(Copy, Eq)]
    pub enum ContrastStatus {
        Ok,
        InsufficientClusters,
    }

    #[derive(Copy, Eq)]
    pub enum Flag {
        Degenerate,
        FewClusters,
        FewReplicates,
        /// The scores that only one side lacks could turn the difference round.
        NullsCouldReverse,
        /// The interval holds for a few raters alone, and their own differences do not all point
        /// its way.
        RatersDisagree,
    }

    pub struct Pareto {
        pub frontier: Vec<String>,
        pub moves: BTreeMap<String, Move>,
        /// The axes: every metric that all conditions have on some case.
        pub metrics: Vec<String>,
        /// The cases that all conditions share on all axes.
        pub n: usize,
        pub points: Vec<ParetoPoint>,
    }

    pub struct ParetoPoint {
        pub name: String,
        /// One for each axis.
        pub means: Vec<Estimate>,
        pub dominates: Vec<String>,
        /// The share of paired resamples in which it is on the frontier.
        pub frontier_share: Option<f64>,
    }

    #[derive(Copy)]
    pub struct Estimate {
        pub mean: f64,
        pub ci_lo: Option<f64>,
        pub ci_hi: Option<f64>,
    }

    /// Where a candidate stands against the baseline.
    #[derive(Copy, Eq)]
    pub enum Move {
        OutwardMove,
        InferiorMove,
        TradeOff,
        Tie,
    }

    /// A judge against known labels.
    pub struct InstrumentCheck {
        /// Every item together. It has passed only if every set has.
        pub all: Confusion,
        pub sets: Vec<Confusion>,
        /// The sets again, under the voting rule that was not chosen.
        pub other_rule: Vec<Confusion>,
        /// The items whose runs disagree.
        pub unstable: Vec<String>,
        pub single_run_items: usize,
        pub alpha: f64,
    }

    pub struct Confusion {
        pub set: Option<String>,
        pub rule: super::Consensus,
        pub tp: usize,
        pub fp: usize,
        #[serde(rename = "fn")]
        pub missed: usize,
        pub tn: usize,
        pub recall: Option<f64>,
        pub recall_interval: Option<[f64; 2]>,
        pub precision: Option<f64>,
        pub precision_interval: Option<[f64; 2]>,
        pub false_positive_rate: Option<f64>,
        pub false_positive_rate_interval: Option<[f64; 2]>,
        pub unstable_items: usize,
        pub unreadable_runs: usize,
        /// `None` with no threshold.
        pub passed: Option<bool>,
    }

    pub struct Gate {
        /// That of the candidate named.
        pub verdict: Verdict,
        pub candidate: String,
        pub notes: Vec<Note>,
        pub candidates: Vec<CandidateVerdict>,
    }

    #[derive(Copy, Eq, PartialOrd, Ord)]
    pub enum Verdict {
        Reject,
        Inconclusive,
        Adopt,
    }

    pub struct CandidateVerdict {
        pub name: String,
        pub verdict: Verdict,
        pub reason: Reason,
        pub guardrails: Vec<GuardrailCheck>,
        /// The primary difference with every one-sided null counted against the candidate.
        pub cautious_diff: Option<f64>,
        pub pareto_move: Option<Move>,
        pub notes: Vec<Note>,
        /// The candidates that are significantly better on the primary metric, and breach no
        /// guardrail.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub beaten_by: Vec<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub decisive_default: Option<DecisiveDefault>,
    }

    /// The first layer of the gate that settled a verdict.
    #[derive(Copy, Eq)]
    pub enum Reason {
        GuardrailBreached,
        PrimaryWorse,
        NoInterval,
        NotSignificant,
        BelowMinimum,
        NullsCouldReverse,
        GuardrailNotShown,
        PrimaryBetter,
        RatersDisagree,
        Beaten,
        DefaultDecided,
    }

    pub struct GuardrailCheck {
        pub metric: String,
        /// In the metric's units, also when the plan gave it as a share of the baseline.
        pub tolerance: Option<f64>,
        pub worse_by: Option<f64>,
        /// For non-inferiority, how much worse the interval's bad end is.
        pub bound: Option<f64>,
        pub outcome: GuardrailOutcome,
        /// It is not shown because missing scores could put it on either side of the tolerance.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub nulls_could_decide: bool,
    }

    #[derive(Copy, Eq)]
    pub enum GuardrailOutcome {
        Held,
        Breached,
        NotShown,
    }

    #[derive(Copy, Eq)]
    pub enum Note {
        NoHeadroom,
        Untestable,
        BreachNotEstablished,
    }
}

impl Results {
    /// The contrast of a candidate with the baseline.
    pub fn contrast(&self, metric: &str, candidate: &str) -> Option<&Contrast> {
        self.contrasts
            .iter()
            .find(|c| c.metric == metric && c.candidate == candidate && c.baseline == self.baseline)
    }
}
