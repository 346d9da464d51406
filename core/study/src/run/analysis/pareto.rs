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
        let mut axes = Vec::new();
        let mut is_shared = vec![true; grid.cases.len()];
        for &metric in metrics {
            let is_complete: Vec<bool> = (0..grid.cases.len())
                .map(|case| is_complete(design, grid, metric, case))
                .collect();
            if !is_complete.contains(&true) {
                continue;
            }
            axes.push(metric);
            for (is_shared, is_complete) in is_shared.iter_mut().zip(is_complete) {
                *is_shared &= is_complete;
            }
        }
        if axes.is_empty() {
            is_shared.fill(false);
        }

        let count = is_shared.iter().filter(|&&is_shared| is_shared).count();
        let mut samples = Vec::new();
        if count > 0 {
            for condition in 0..design.conditions.len() {
                for &axis in &axes {
                    samples.push(ConditionScores::new(
                        grid,
                        axis,
                        condition,
                        Some(&is_shared),
                    ));
                }
            }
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
        let mut times_on_frontier = vec![0u32; self.design.conditions.len()];
        let see = &mut |means: &[f64]| {
            let points = self.as_gains(means);
            for (condition, is_on) in sealbook_stats::frontier(&points, &self.noise).enumerate() {
                times_on_frontier[condition] += u32::from(is_on);
            }
        };
        let is_resampled = self
            .samples
            .first()
            .is_some_and(|sample| sample.values.len() > 1);
        let samples = self.samples.iter().map(|sample| &sample.values).collect();
        let watcher = is_resampled.then_some(Watcher { samples, see });
        let intervals = sealbook_stats::intervals(others, settings, watcher, progress);

        let shares = times_on_frontier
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
        let mut pareto = Pareto {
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
            return pareto;
        }

        let means: Vec<f64> = estimates.iter().map(|estimate| estimate.mean).collect();
        let points = self.as_gains(&means);
        let dominates =
            |a: usize, b: usize| sealbook_stats::dominates(&points[a], &points[b], &self.noise);
        let name = |condition: usize| design.conditions[condition].clone();
        for (condition, is_on) in sealbook_stats::frontier(&points, &self.noise).enumerate() {
            if is_on {
                pareto.frontier.push(name(condition));
            }
        }
        for candidate in design.candidates() {
            let step = self.move_between(&points[design.baseline], &points[candidate]);
            pareto.moves.insert(name(candidate), step);
        }
        for (condition, means) in estimates.chunks(self.axes.len()).enumerate() {
            pareto.points.push(ParetoPoint {
                name: name(condition),
                means: means.to_vec(),
                dominates: (0..points.len())
                    .filter(|&other| dominates(condition, other))
                    .map(name)
                    .collect(),
                frontier_share: shares.as_ref().map(|shares| shares[condition]),
            });
        }
        pareto
    }

    fn move_between(&self, baseline: &[f64], candidate: &[f64]) -> Move {
        let is_level = |axis: usize| (candidate[axis] - baseline[axis]).abs() <= self.noise[axis];
        if sealbook_stats::dominates(candidate, baseline, &self.noise) {
            Move::OutwardMove
        } else if sealbook_stats::dominates(baseline, candidate, &self.noise) {
            Move::InferiorMove
        } else if (0..self.axes.len()).all(is_level) {
            Move::Tie
        } else {
            Move::TradeOff
        }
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

/// Whether every condition has a score for the case.
fn is_complete(design: &Design, grid: &Grid, metric: usize, case: usize) -> bool {
    (0..design.conditions.len()).all(|condition| {
        grid.series(metric, condition).scores[case]
            .value()
            .is_some()
    })
}
