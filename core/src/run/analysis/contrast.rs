//! One metric, one candidate, one baseline.

use std::collections::BTreeMap;

use super::{Contrast, Design, Exclusion, Flag, Gap, Grid, Score, Status};
use crate::stats::{self, ClusterSums, Interval};

const ENOUGH_CLUSTERS: f64 = 20.0;

pub(super) struct Pairing {
    metric: usize,
    pair: (usize, usize),
    pub differences: ClusterSums,
}

/// Whose favour a null is counted in.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Nulls {
    For,
    Against,
    /// Against the candidate, where only one side is null.
    OneSidedAgainst,
}

impl Pairing {
    pub fn new(grid: &Grid, metric: usize, pair: (usize, usize)) -> Self {
        let differences = grid.by_cluster(metric, paired(grid, metric, pair).map(|(case, a, b)| (case, b - a)));
        Self { metric, pair, differences }
    }

    /// `p_adjusted` and `significant` wait for [`correct_family`].
    pub fn contrast(&self, design: &Design, grid: &Grid, intervals: &[Interval], p_value: f64) -> Contrast {
        let Self { metric, pair, ref differences } = *self;
        let interval = Interval::mean_of(intervals);
        let n = differences.observations();
        let excluded = grid.side_by_side(metric, pair).count() - n;
        let (before, after): (Vec<f64>, Vec<f64>) = paired(grid, metric, pair).map(|(_, a, b)| (a, b)).unzip();
        let gains = || before.iter().zip(&after).map(|(a, b)| design.metrics[metric].direction.gain(b - a));
        let counting = |nulls| (excluded > 0).then(|| difference_counting(nulls, grid, metric, pair))?;
        let flags = [
            (interval.is_some() && differences.is_degenerate()).then_some(Flag::Degenerate),
            (n > 0 && differences.effective_len() < ENOUGH_CLUSTERS).then_some(Flag::FewClusters),
            [pair.0, pair.1]
                .iter()
                .any(|&condition| grid.has_replicates && grid.series(metric, condition).by_replicate.len() < 3)
                .then_some(Flag::FewReplicates),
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
            p_value: (n > 0).then_some(p_value),
            p_adjusted: None,
            significant: false,
            status: if interval.is_some() { Status::Ok } else { Status::InsufficientClusters },
            flags: flags.into_iter().flatten().collect(),
            num_resamples: design.resamples,
            alpha: design.alpha,
            seeds: design.seeds.clone(),
            seed_intervals: intervals.iter().map(|ends| [ends.lo, ends.hi]).collect(),
            baseline_mean: stats::mean(&before),
            candidate_mean: stats::mean(&after),
            fixed: gains().filter(|&gain| gain > differences.noise()).count(),
            broken: gains().filter(|&gain| gain < -differences.noise()).count(),
            differing_clusters: differences.nonzero_sums().len(),
            exclusions: self.exclusions(design, grid),
            diff_if_for: counting(Nulls::For),
            diff_if_against: counting(Nulls::Against),
        }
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

fn paired(grid: &Grid, metric: usize, pair: (usize, usize)) -> impl Iterator<Item = (usize, f64, f64)> {
    grid.side_by_side(metric, pair).filter_map(|(case, a, b)| Some((case, a.value()?, b.value()?)))
}

/// The mean difference with each null replaced by the metric's best or worst value.
pub(super) fn difference_counting(nulls: Nulls, grid: &Grid, metric: usize, pair: (usize, usize)) -> Option<f64> {
    let summary = &grid.metrics[metric];
    let (worst, best) = summary.direction.worst_and_best(summary.range.or(summary.seen)?);
    let (before, after) = if nulls == Nulls::For { (worst, best) } else { (best, worst) };
    // A preference is null on both sides even when the candidate's output alone is the cause.
    let is_one_sided = |a: Score, b: Score| {
        a.value().or(b.value()).is_some() || (summary.preference && a != Score::Null(Gap::NotApplicable))
    };
    let differences: Vec<f64> = grid
        .side_by_side(metric, pair)
        .filter(|(_, a, b)| nulls != Nulls::OneSidedAgainst || is_one_sided(*a, *b))
        .map(|(_, a, b)| b.value().unwrap_or(after) - a.value().unwrap_or(before))
        .collect();
    stats::mean(&differences)
}

/// Applies Holm's correction. `of` gives a contrast's p and its metric's noise. One with no pairs still counts.
pub(crate) fn correct_family(family: &mut [Contrast], of: impl Fn(&Contrast) -> (Option<f64>, f64)) {
    let p_values: Vec<f64> = family.iter().map(|contrast| of(contrast).0.unwrap_or(1.0)).collect();
    for (contrast, adjusted) in family.iter_mut().zip(stats::holm(&p_values)) {
        contrast.significant = contrast.excludes_zero(of(contrast).1) && adjusted <= contrast.alpha;
        contrast.p_adjusted = contrast.p_value.map(|_| adjusted);
    }
}

impl Contrast {
    pub(crate) fn excludes_zero(&self, noise: f64) -> bool {
        self.ci_lo.is_some_and(|lo| lo > noise) || self.ci_hi.is_some_and(|hi| hi < -noise)
    }
}
