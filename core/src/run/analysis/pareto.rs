use super::means::Sample;
use super::{Design, Estimate, Grid, Move, Pareto, ParetoPoint};
use crate::stats::{self, ClusterSums, Interval, Progress, Watcher};

/// The frontier over some metrics, on the cases that every condition has for all of them.
///
/// A metric that no case has under every condition would leave nothing to compare, so it is not an axis.
pub(crate) fn pareto(design: &Design, grid: &Grid, metrics: &[usize], progress: Progress) -> Pareto {
    with_others(design, grid, metrics, vec![], progress).0
}

/// The frontier, and the intervals of other samples from the same pass of draws.
pub(super) fn with_others(
    design: &Design,
    grid: &Grid,
    metrics: &[usize],
    others: Vec<&ClusterSums>,
    progress: Progress,
) -> (Pareto, Vec<Vec<Interval>>) {
    let conditions = 0..design.conditions.len();
    let cases = 0..grid.cases.len();
    let is_complete = |metric, case: usize| {
        conditions.clone().all(|condition| grid.series(metric, condition).scores[case].value().is_some())
    };
    let axes: Vec<usize> =
        metrics.iter().copied().filter(|&metric| cases.clone().any(|case| is_complete(metric, case))).collect();
    let shared: Vec<bool> =
        cases.map(|case| !axes.is_empty() && axes.iter().all(|&axis| is_complete(axis, case))).collect();
    let mut found = Pareto {
        frontier: vec![],
        moves: Default::default(),
        metrics: axes.iter().map(|&axis| design.metrics[axis].name.clone()).collect(),
        n: shared.iter().filter(|&&is_shared| is_shared).count(),
        points: vec![],
    };
    if found.n == 0 {
        return (found, stats::intervals(&others, design.resampling(), None, progress));
    }

    let samples: Vec<Sample> = conditions
        .clone()
        .flat_map(|condition| axes.iter().map(move |&axis| (axis, condition)))
        .map(|(axis, condition)| Sample::new(grid, axis, condition, Some(&shared)))
        .collect();
    let noise: Vec<f64> = axes.iter().map(|&axis| grid.noise(axis)).collect();
    let as_gains = |means: &[f64]| -> Vec<Vec<f64>> {
        let gain = |(mean, &axis): (&f64, &usize)| design.metrics[axis].direction.gain(*mean);
        means.chunks(axes.len()).map(|own| own.iter().zip(&axes).map(gain).collect()).collect()
    };
    let mut times = vec![0u32; conditions.len()];
    let see = &mut |means: &[f64]| {
        times
            .iter_mut()
            .zip(stats::frontier(&as_gains(means), &noise))
            .for_each(|(times, is_on)| *times += u32::from(is_on));
    };
    let is_resampled = samples[0].values.len() > 1;
    let watcher = is_resampled.then(|| Watcher { samples: samples.iter().map(|sample| &sample.values).collect(), see });
    let sums: Vec<&ClusterSums> = others.iter().copied().chain(samples.iter().map(Sample::to_resample)).collect();
    let mut intervals = stats::intervals(&sums, design.resampling(), watcher, progress);
    let estimates = samples.iter().zip(intervals.split_off(others.len()));
    let estimates: Vec<Estimate> =
        estimates.filter_map(|(sample, found)| sample.estimate(design.alpha, &found)).collect();

    let points = as_gains(&estimates.iter().map(|estimate| estimate.mean).collect::<Vec<_>>());
    let dominates = |a: usize, b: usize| stats::dominates(&points[a], &points[b], &noise);
    let name = |condition: usize| design.conditions[condition].clone();

    found.frontier = conditions
        .clone()
        .zip(stats::frontier(&points, &noise))
        .filter(|(_, is_on)| *is_on)
        .map(|(on, _)| name(on))
        .collect();
    for candidate in design.candidates() {
        let gaps = points[candidate].iter().zip(&points[design.baseline]).map(|(a, b)| (a - b).abs());
        let step = match () {
            () if dominates(candidate, design.baseline) => Move::OutwardMove,
            () if dominates(design.baseline, candidate) => Move::InferiorMove,
            () if gaps.zip(&noise).all(|(gap, noise)| gap <= *noise) => Move::Tie,
            () => Move::TradeOff,
        };
        found.moves.insert(name(candidate), step);
    }
    for (condition, means) in estimates.chunks(axes.len()).enumerate() {
        found.points.push(ParetoPoint {
            name: name(condition),
            means: means.to_vec(),
            dominates: conditions.clone().filter(|&other| dominates(condition, other)).map(name).collect(),
            frontier_share: is_resampled.then(|| f64::from(times[condition]) / f64::from(design.resamples)),
        });
    }
    (found, intervals)
}
