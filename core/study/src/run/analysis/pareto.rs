//! The conditions that no other matches on every metric and beats on one.

use sealbook_stats::{ClusterSums, Interval, Progress, Resampling, Watcher};

use super::means::ConditionScores;
use super::{Design, Estimate, Grid, Move, Pareto, ParetoPoint};

/// Some metrics, on the cases that every condition has for all of them.
pub(super) struct SharedCases<'a> {
    design: &'a Design,
    axes: Vec<usize>,
    noise: Vec<f64>,
    count: usize,
    /// By condition, then axis. Empty where no case is shared.
    pub samples: Vec<ConditionScores>,
}

pub(super) struct Resampled {
    /// By condition, how often it is on the frontier. `None` with a single cluster.
    pub frontier_shares: Option<Vec<f64>>,
    pub intervals: Vec<Vec<Interval>>,
}

impl<'a> SharedCases<'a> {
    /// A metric that no case has under every condition would leave nothing to compare, so it is not
    /// an axis.
    pub fn new(design: &'a Design, grid: &Grid, metrics: &[usize]) -> Self {
        let conditions = 0..design.conditions.len();
        let cases = 0..grid.cases.len();
        let is_complete = |metric, case: usize| {
            conditions.clone().all(|condition| {
                grid.series(metric, condition).scores[case]
                    .value()
                    .is_some()
            })
        };
        let axes: Vec<usize> = metrics
            .iter()
            .copied()
            .filter(|&metric| cases.clone().any(|case| is_complete(metric, case)))
            .collect();
        let shared: Vec<bool> = cases
            .map(|case| !axes.is_empty() && axes.iter().all(|&axis| is_complete(axis, case)))
            .collect();
        let count = shared.iter().filter(|&&is_shared| is_shared).count();
        let mut samples = Vec::new();
        for condition in conditions.filter(|_| count > 0) {
            samples.extend(
                axes.iter()
                    .map(|&axis| ConditionScores::new(grid, axis, condition, Some(&shared))),
            );
        }
        Self {
            design,
            noise: axes.iter().map(|&axis| grid.noise(axis)).collect(),
            axes,
            count,
            samples,
        }
    }

    /// Resamples all conditions together. The same draws give the percentile intervals of `others`.
    pub fn resample(
        &self,
        others: &[&ClusterSums],
        settings: Resampling,
        progress: Progress,
    ) -> Resampled {
        let mut times = vec![0u32; self.design.conditions.len()];
        let see = &mut |means: &[f64]| {
            for (times, is_on) in times
                .iter_mut()
                .zip(sealbook_stats::frontier(&self.as_gains(means), &self.noise))
            {
                *times += u32::from(is_on);
            }
        };
        let is_resampled = self
            .samples
            .first()
            .is_some_and(|sample| sample.values.len() > 1);
        let samples = self.samples.iter().map(|sample| &sample.values).collect();
        let intervals = sealbook_stats::intervals(
            others,
            settings,
            is_resampled.then_some(Watcher { samples, see }),
            progress,
        );
        let shares = times
            .iter()
            .map(|&times| f64::from(times) / f64::from(settings.resamples));
        Resampled {
            frontier_shares: is_resampled.then(|| shares.collect()),
            intervals,
        }
    }

    /// `estimates` go with the samples.
    pub fn frontier(&self, estimates: &[Estimate], shares: Option<Vec<f64>>) -> Pareto {
        let design = self.design;
        let mut found = Pareto {
            frontier: vec![],
            moves: Default::default(),
            metrics: self
                .axes
                .iter()
                .map(|&axis| design.metrics[axis].name.clone())
                .collect(),
            n: self.count,
            points: vec![],
        };
        if self.count == 0 {
            return found;
        }
        let points = self.as_gains(
            &estimates
                .iter()
                .map(|estimate| estimate.mean)
                .collect::<Vec<_>>(),
        );
        let dominates =
            |a: usize, b: usize| sealbook_stats::dominates(&points[a], &points[b], &self.noise);
        let name = |condition: usize| design.conditions[condition].clone();

        let standing = sealbook_stats::frontier(&points, &self.noise).enumerate();
        found.frontier = standing
            .filter(|(_, is_on)| *is_on)
            .map(|(condition, _)| name(condition))
            .collect();
        for candidate in design.candidates() {
            let gaps = points[candidate]
                .iter()
                .zip(&points[design.baseline])
                .map(|(a, b)| (a - b).abs());
            let step = if dominates(candidate, design.baseline) {
                Move::OutwardMove
            } else if dominates(design.baseline, candidate) {
                Move::InferiorMove
            } else if gaps.zip(&self.noise).all(|(gap, noise)| gap <= *noise) {
                Move::Tie
            } else {
                Move::TradeOff
            };
            found.moves.insert(name(candidate), step);
        }
        for (condition, means) in estimates.chunks(self.axes.len()).enumerate() {
            found.points.push(ParetoPoint {
                name: name(condition),
                means: means.to_vec(),
                dominates: (0..points.len())
                    .filter(|&other| dominates(condition, other))
                    .map(name)
                    .collect(),
                frontier_share: shares.as_ref().map(|shares| shares[condition]),
            });
        }
        found
    }

    /// One point for each condition, on which larger is better.
    fn as_gains(&self, means: &[f64]) -> Vec<Vec<f64>> {
        let gain = |(mean, &axis): (&f64, &usize)| self.design.metrics[axis].direction.gain(*mean);
        means
            .chunks(self.axes.len())
            .map(|point| point.iter().zip(&self.axes).map(gain).collect())
            .collect()
    }
}
