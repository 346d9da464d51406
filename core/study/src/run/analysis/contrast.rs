//! One metric, one candidate, one baseline.

use std::collections::BTreeMap;

use sealbook_ledger::versions::MethodVersion;
use sealbook_stats::{ClusterSums, Interval};

use super::nulls::{Counting, Favour, difference_counting, has_holes};
use super::raters::RatedMean;
use super::{Contrast, ContrastStatus, Design, Exclusion, Flag, Grid, RaterSummary, Score};

const ENOUGH_CLUSTERS: f64 = 20.0;

pub(super) struct Pairing {
    metric: usize,
    pair: (usize, usize),
    pub differences: ClusterSums,
}

/// What a method makes of a pairing's differences.
pub(super) struct Inference {
    pub interval: Option<Interval>,
    pub seed_intervals: Vec<Interval>,
    pub p_value: f64,
    /// How many times wider the interval is for allowing for raters, if it does.
    pub stretch: Option<f64>,
    pub p_of_few_raters: Option<f64>,
}

impl Pairing {
    pub fn new(grid: &Grid, metric: usize, pair: (usize, usize)) -> Self {
        let differences = grid.by_cluster(
            metric,
            grid.paired(metric, pair).map(|(case, a, b)| (case, b - a)),
        );
        Self {
            metric,
            pair,
            differences,
        }
    }

    /// `p_adjusted` and `significant` wait for [`correct_family`].
    pub fn contrast(&self, design: &Design, grid: &Grid, inference: &Inference) -> Contrast {
        let Self {
            metric,
            pair,
            ref differences,
        } = *self;
        let interval = inference.interval;
        let n = differences.observations();
        let excluded = grid.side_by_side(metric, pair).count() - n;
        let (before, after): (Vec<f64>, Vec<f64>) =
            grid.paired(metric, pair).map(|(_, a, b)| (a, b)).unzip();
        let gains = || {
            before
                .iter()
                .zip(&after)
                .map(|(a, b)| design.metrics[metric].direction.gain(b - a))
        };
        let has_nulls = excluded > 0 || has_holes(design, grid, metric, pair);
        let counting = |favour| {
            if has_nulls {
                difference_counting(favour, Counting::All, design, grid, metric, pair)
            } else {
                None
            }
        };
        let raters =
            RatedMean::of_contrast(grid, metric, pair).and_then(|rated| rated.summary(inference));
        let flags = [
            (interval.is_some() && differences.is_degenerate()).then_some(Flag::Degenerate),
            (n > 0 && differences.effective_len() < ENOUGH_CLUSTERS).then_some(Flag::FewClusters),
            [pair.0, pair.1]
                .iter()
                .any(|&condition| {
                    grid.has_replicates && grid.series(metric, condition).by_replicate.len() < 3
                })
                .then_some(Flag::FewReplicates),
            (has_nulls && self.nulls_could_reverse(design, grid))
                .then_some(Flag::NullsCouldReverse),
            raters
                .as_ref()
                .is_some_and(|raters| self.raters_disagree(design, raters))
                .then_some(Flag::RatersDisagree),
        ];
        Contrast {
            metric: design.metrics[metric].name.clone(),
            baseline: design.conditions[pair.0].clone(),
            candidate: design.conditions[pair.1].clone(),
            n,
            clusters: differences.len(),
            excluded,
            mean_diff: differences.mean(),
            ci_lo: interval.map(|ends| ends.lo),
            ci_hi: interval.map(|ends| ends.hi),
            p_value: (n > 0).then_some(inference.p_value),
            p_adjusted: None,
            significant: false,
            status: if interval.is_some() {
                ContrastStatus::Ok
            } else {
                ContrastStatus::InsufficientClusters
            },
            flags: flags.into_iter().flatten().collect(),
            num_resamples: design.resamples,
            alpha: design.alpha,
            seeds: design.seeds.clone(),
            seed_intervals: inference
                .seed_intervals
                .iter()
                .map(|ends| [ends.lo, ends.hi])
                .collect(),
            baseline_mean: sealbook_stats::mean(&before),
            candidate_mean: sealbook_stats::mean(&after),
            fixed: gains().filter(|&gain| gain > differences.noise()).count(),
            broken: gains().filter(|&gain| gain < -differences.noise()).count(),
            differing_clusters: differences.nonzero_sums().len(),
            exclusions: self.exclusions(design, grid),
            diff_if_for: counting(Favour::Candidate),
            diff_if_against: counting(Favour::Baseline),
            raters,
        }
    }

    /// The mean difference, signed so that larger is better. `None` where it points neither way.
    fn clear_gain(&self, design: &Design) -> Option<f64> {
        let gain = design.metrics[self.metric]
            .direction
            .gain(self.differences.mean()?);
        (gain.abs() > self.differences.noise()).then_some(gain)
    }

    /// Whether the side that leads would not, were each case that only one side has counted against
    /// it.
    fn nulls_could_reverse(&self, design: &Design, grid: &Grid) -> bool {
        let Some(gain) = self
            .clear_gain(design)
            .filter(|_| design.method != MethodVersion::V1)
        else {
            return false;
        };
        let favour = if gain > 0.0 {
            Favour::Baseline
        } else {
            Favour::Candidate
        };
        let cautious = difference_counting(
            favour,
            Counting::OneSided,
            design,
            grid,
            self.metric,
            self.pair,
        );
        let direction = design.metrics[self.metric].direction;
        cautious.is_none_or(|difference| {
            gain.signum() * direction.gain(difference) <= self.differences.noise()
        })
    }

    /// A gain must be every rater's own. A loss is in doubt only if one of them sees a gain.
    fn raters_disagree(&self, design: &Design, raters: &RaterSummary) -> bool {
        let Some(gain) = self.clear_gain(design) else {
            return false;
        };
        let direction = design.metrics[self.metric].direction;
        let mut sees_gain = raters.differences.iter().map(|rater| {
            rater
                .mean_diff
                .is_some_and(|difference| direction.gain(difference) > self.differences.noise())
        });
        sees_gain.any(|sees_gain| sees_gain != (gain > 0.0))
    }

    fn exclusions(&self, design: &Design, grid: &Grid) -> Vec<Exclusion> {
        let mut counts = BTreeMap::new();
        for (_, before, after) in grid.side_by_side(self.metric, self.pair) {
            for (condition, score) in [(self.pair.0, before), (self.pair.1, after)] {
                if let Score::Null(reason) = score {
                    *counts.entry((condition, reason)).or_default() += 1;
                }
            }
        }
        let exclusion = |((condition, reason), cases): ((usize, _), _)| Exclusion {
            condition: design.conditions[condition].clone(),
            reason,
            cases,
        };
        counts.into_iter().map(exclusion).collect()
    }
}

/// Applies Holm's correction. `of` gives a contrast's p and its metric's noise. One with no pairs
/// still counts.
pub fn correct_family(family: &mut [Contrast], of: impl Fn(&Contrast) -> (Option<f64>, f64)) {
    let p_value = |contrast: &Contrast| {
        let of_raters = contrast
            .raters
            .as_ref()
            .and_then(|raters| raters.p_value)
            .filter(|_| family.len() > 1);
        of(contrast).0.unwrap_or(1.0).max(of_raters.unwrap_or(0.0))
    };
    let p_values: Vec<f64> = family.iter().map(p_value).collect();
    for (contrast, adjusted) in family.iter_mut().zip(sealbook_stats::holm(&p_values)) {
        contrast.significant = contrast.excludes_zero(of(contrast).1) && adjusted <= contrast.alpha;
        contrast.p_adjusted = contrast.p_value.map(|_| adjusted);
    }
}

impl Contrast {
    /// Significant, and neither missing scores nor one of a few raters could turn it round.
    pub fn is_established(&self) -> bool {
        let is_in_doubt =
            |flag: &Flag| matches!(flag, Flag::NullsCouldReverse | Flag::RatersDisagree);
        self.significant && !self.flags.iter().any(is_in_doubt)
    }

    /// That of the sign-flip test, had every cluster that differs gone the same way.
    pub fn smallest_possible_p(&self) -> f64 {
        libm::scalbn(2.0, -(self.differing_clusters as i32))
    }

    pub fn excludes_zero(&self, noise: f64) -> bool {
        self.ci_lo.is_some_and(|lo| lo > noise) || self.ci_hi.is_some_and(|hi| hi < -noise)
    }
}
