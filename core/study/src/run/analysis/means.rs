//! Each condition's own mean.

use sealbook_stats::{ClusterSums, Interval};

use super::contrast::ENOUGH_REPLICATES;
use super::{ConditionMean, Design, Estimate, Flag, Grid};

/// One condition's scores on one metric.
pub(super) struct ConditionScores {
    pub metric: usize,
    pub condition: usize,
    pub cases: Vec<usize>,
    pub values: ClusterSums,
    pub takes_wilson: bool,
}

impl ConditionScores {
    /// By metric, then condition.
    pub fn all(design: &Design, grid: &Grid) -> Vec<Self> {
        let mut samples = Vec::new();
        for metric in 0..design.metrics.len() {
            for condition in 0..design.conditions.len() {
                samples.push(Self::new(grid, metric, condition, None));
            }
        }
        samples
    }

    /// `only` marks the cases to keep; `None` keeps all that have a score.
    pub fn new(grid: &Grid, metric: usize, condition: usize, only: Option<&[bool]>) -> Self {
        let scores = grid.series(metric, condition).scores.iter().enumerate();
        let kept = scores
            .filter(|(case, _)| only.is_none_or(|only| only[*case]))
            .filter_map(|(case, score)| Some((case, score.value()?)));
        let cases = kept.clone().map(|(case, _)| case).collect();
        let values = grid.by_cluster(metric, kept);
        Self {
            metric,
            condition,
            cases,
            takes_wilson: grid.metrics[metric].binary && values.is_unclustered(),
            values,
        }
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        self.metric == other.metric
            && self.condition == other.condition
            && self.cases == other.cases
    }

    /// For unclustered 0/1 scores, of which there is at least one.
    pub fn wilson(&self, alpha: f64) -> Option<Interval> {
        if !self.takes_wilson {
            return None;
        }
        let successes = self.values.sums.iter().sum::<f64>() as usize;
        Some(sealbook_stats::wilson(successes, self.values.len(), alpha))
    }

    pub fn summary(
        &self,
        design: &Design,
        grid: &Grid,
        estimate: Option<Estimate>,
    ) -> ConditionMean {
        let series = grid.series(self.metric, self.condition);
        let replicate_means: Vec<f64> = series
            .by_replicate
            .values()
            .filter_map(|values| sealbook_stats::mean(values))
            .collect();

        let mut flags = Vec::new();
        if !self.takes_wilson && self.values.len() > 1 && self.values.is_degenerate() {
            flags.push(Flag::Degenerate);
        }
        if grid.has_replicates && replicate_means.len() < ENOUGH_REPLICATES {
            flags.push(Flag::FewReplicates);
        }

        ConditionMean {
            name: design.conditions[self.condition].clone(),
            metric: design.metrics[self.metric].name.clone(),
            n: self.values.observations(),
            mean: estimate.map(|estimate| estimate.mean),
            ci_lo: estimate.and_then(|estimate| estimate.ci_lo),
            ci_hi: estimate.and_then(|estimate| estimate.ci_hi),
            replicate_sd: sealbook_stats::sample_sd(&replicate_means),
            replicates: replicate_means.len(),
            failures: series.failures,
            nulls: series.nulls.clone(),
            flags,
        }
    }
}

impl Estimate {
    pub(super) fn new(mean: f64, interval: Option<Interval>) -> Self {
        Self {
            mean,
            ci_lo: interval.map(|ends| ends.lo),
            ci_hi: interval.map(|ends| ends.hi),
        }
    }
}
