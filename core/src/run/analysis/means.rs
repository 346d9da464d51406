//! Each condition's own mean and interval.

use super::{ConditionMean, Design, Estimate, Flag, Grid};
use crate::stats::{self, ClusterSums, Interval};

static NOTHING_TO_RESAMPLE: ClusterSums = ClusterSums { sums: Vec::new(), sizes: Vec::new(), scale: 0.0 };

pub(super) struct Sample {
    metric: usize,
    condition: usize,
    pub values: ClusterSums,
    takes_wilson: bool,
}

impl Sample {
    /// `only` marks the cases to keep; `None` keeps all that have a score.
    pub fn new(grid: &Grid, metric: usize, condition: usize, only: Option<&[bool]>) -> Self {
        let scores = grid.series(metric, condition).scores.iter().enumerate();
        let kept = scores.filter(|(case, _)| only.is_none_or(|only| only[*case]));
        let values = grid.by_cluster(metric, kept.filter_map(|(case, score)| Some((case, score.value()?))));
        Self { metric, condition, takes_wilson: grid.metrics[metric].binary && values.is_unclustered(), values }
    }

    pub fn to_resample(&self) -> &ClusterSums {
        if self.takes_wilson { &NOTHING_TO_RESAMPLE } else { &self.values }
    }

    pub fn estimate(&self, alpha: f64, bootstrapped: &[Interval]) -> Option<Estimate> {
        let mean = self.values.mean()?;
        let interval = match self.takes_wilson {
            true => Some(stats::wilson(self.values.sums.iter().sum::<f64>() as usize, self.values.len(), alpha)),
            false => Interval::mean_of(bootstrapped),
        };
        Some(Estimate { mean, ci_lo: interval.map(|ends| ends.lo), ci_hi: interval.map(|ends| ends.hi) })
    }

    pub fn summary(&self, design: &Design, grid: &Grid, bootstrapped: &[Interval]) -> ConditionMean {
        let series = grid.series(self.metric, self.condition);
        let estimate = self.estimate(design.alpha, bootstrapped);
        let replicate_means: Vec<f64> = series.by_replicate.values().filter_map(|values| stats::mean(values)).collect();
        let flags = [
            (!bootstrapped.is_empty() && self.values.is_degenerate()).then_some(Flag::Degenerate),
            (grid.has_replicates && replicate_means.len() < 3).then_some(Flag::FewReplicates),
        ];
        ConditionMean {
            name: design.conditions[self.condition].clone(),
            metric: design.metrics[self.metric].name.clone(),
            n: self.values.observations(),
            mean: estimate.map(|estimate| estimate.mean),
            ci_lo: estimate.and_then(|estimate| estimate.ci_lo),
            ci_hi: estimate.and_then(|estimate| estimate.ci_hi),
            replicate_sd: stats::sample_sd(&replicate_means),
            replicates: replicate_means.len(),
            failures: series.failures,
            nulls: series.nulls.clone(),
            flags: flags.into_iter().flatten().collect(),
        }
    }
}
