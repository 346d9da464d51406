use super::means::Sample;
use super::{Design, Estimate, Grid, Move, Pareto, ParetoPoint};
use crate::stats::{self, ClusterSums, Progress};

/// The frontier over some metrics, on the cases that every condition has for all of them.
///
/// A metric that no case has under every condition would leave nothing to compare, so it is not an axis.
pub(crate) fn pareto(design: &Design, grid: &Grid, metrics: &[usize], progress: Progress) -> Pareto {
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
        return found;
    }

    let samples: Vec<Sample> = conditions
        .clone()
        .flat_map(|condition| axes.iter().map(move |&axis| (axis, condition)))
        .map(|(axis, condition)| Sample::new(grid, axis, condition, Some(&shared)))
        .collect();
    let sums: Vec<&ClusterSums> = samples.iter().map(Sample::to_resample).collect();
    let intervals = stats::intervals(&sums, design.resampling(), &mut |done| progress(done / 2.0));
    let estimates: Vec<Estimate> =
        samples.iter().zip(&intervals).filter_map(|(sample, found)| sample.estimate(design.alpha, found)).collect();

    let as_gains = |(sample, &axis): (&Sample, &usize)| ClusterSums {
        sums: sample.values.sums.iter().map(|&sum| design.metrics[axis].direction.gain(sum)).collect(),
        ..sample.values.clone()
    };
    let gains: Vec<Vec<ClusterSums>> =
        samples.chunks(axes.len()).map(|own| own.iter().zip(&axes).map(as_gains).collect()).collect();
    let shares = (gains[0][0].len() > 1)
        .then(|| stats::frontier_shares(&gains, design.resampling(), &mut |done| progress(0.5 + done / 2.0)));
    let points: Vec<Vec<f64>> = gains.iter().map(|own| own.iter().filter_map(ClusterSums::mean).collect()).collect();
    let noise: Vec<f64> = axes.iter().map(|&axis| grid.noise(axis)).collect();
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
            frontier_share: shares.as_ref().map(|shares| shares[condition]),
        });
    }
    found
}
