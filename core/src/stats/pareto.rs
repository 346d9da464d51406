//! Dominance among points whose every coordinate is better when larger.

use super::bootstrap::{Column, Draw};
use super::{ClusterSums, Progress, Resampling};

/// Whether `a` is no worse than `b` on every axis and better on one. Gaps within an axis's `noise` are ties.
pub(crate) fn dominates(a: &[f64], b: &[f64], noise: &[f64]) -> bool {
    let leads = || a.iter().zip(b).zip(noise).map(|((a, b), noise)| (a - b, *noise));
    leads().all(|(lead, noise)| lead >= -noise) && leads().any(|(lead, noise)| lead > noise)
}

/// For each point, whether no other dominates it.
pub(crate) fn frontier<'a>(points: &'a [Vec<f64>], noise: &'a [f64]) -> impl Iterator<Item = bool> + 'a {
    points.iter().map(|point| !points.iter().any(|other| dominates(other, point, noise)))
}

/// How often each point is on the frontier when all are resampled together, under the first seed.
///
/// `samples[point][axis]` all cover the same clusters, of which there are at least two.
pub(crate) fn frontier_shares(samples: &[Vec<ClusterSums>], settings: Resampling, progress: Progress) -> Vec<f64> {
    let noise: Vec<f64> = samples[0].iter().map(ClusterSums::noise).collect();
    let columns: Vec<Vec<Column>> = samples.iter().map(|axes| axes.iter().map(Column::new).collect()).collect();
    let mut draw = Draw::new(settings.seeds[0], samples[0][0].len());
    let mut times = vec![0u32; samples.len()];
    for done in 1..=settings.resamples {
        draw.advance();
        let points: Vec<Vec<f64>> =
            columns.iter().map(|axes| axes.iter().map(|column| column.mean(&draw)).collect()).collect();
        times.iter_mut().zip(frontier(&points, &noise)).for_each(|(times, is_on)| *times += u32::from(is_on));
        progress(f64::from(done) / f64::from(settings.resamples));
    }
    times.into_iter().map(|times| f64::from(times) / f64::from(settings.resamples)).collect()
}
