//! The percentile bootstrap over clusters, draw for draw as numpy would make it, without its `B ×
//! G` matrix.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::clusters::summable;
use super::totals::each_resample;
use super::{ClusterSums, Progress};

/// Samples share a pass of draws until their resampled means would take more memory than this.
const MEANS_HELD: usize = 4 << 20;

#[derive(Debug, Clone, Copy)]
pub struct Resampling<'a> {
    pub alpha: f64,
    pub resamples: u32,
    pub seeds: &'a [u64],
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Interval {
    pub lo: f64,
    pub hi: f64,
}

impl Interval {
    fn of(mut means: Vec<f64>, alpha: f64) -> Self {
        means.sort_unstable_by(f64::total_cmp);
        Self {
            lo: quantile(&means, alpha / 2.0),
            hi: quantile(&means, 1.0 - alpha / 2.0),
        }
    }

    /// Cut off at the ends of a scale.
    pub fn within(self, scale: Option<[f64; 2]>) -> Self {
        scale.map_or(self, |[low, high]| Self {
            lo: self.lo.max(low),
            hi: self.hi.min(high),
        })
    }

    /// The mean of each end, or `None` of no intervals.
    pub fn mean_of(intervals: &[Interval]) -> Option<Self> {
        let end = |pick: fn(&Interval) -> f64| {
            super::mean(&intervals.iter().map(pick).collect::<Vec<_>>())
        };
        Some(Self {
            lo: end(|interval| interval.lo)?,
            hi: end(|interval| interval.hi)?,
        })
    }
}

/// Samples of one length, whose means `see` gets for each resample under the first seed.
pub struct Watcher<'a> {
    pub samples: Vec<&'a ClusterSums>,
    pub see: &'a mut dyn FnMut(&[f64]),
}

/// For each sample, the interval of its mean under each seed. A sample with fewer than two clusters
/// has none.
pub fn intervals(
    samples: &[&ClusterSums],
    settings: Resampling,
    mut watcher: Option<Watcher>,
    progress: Progress,
) -> Vec<Vec<Interval>> {
    let mut found = vec![Vec::new(); samples.len()];
    let mut by_length: BTreeMap<usize, Vec<Vec<usize>>> = BTreeMap::new();
    for (index, sample) in samples
        .iter()
        .enumerate()
        .filter(|(_, sample)| sample.len() > 1)
    {
        if let Some(mean) = sample.mean().filter(|_| sample.is_degenerate()) {
            found[index] = vec![Interval { lo: mean, hi: mean }; settings.seeds.len()];
            continue;
        }
        let distinct = by_length.entry(sample.len()).or_default();
        match distinct
            .iter_mut()
            .find(|equal| samples[equal[0]] == *sample)
        {
            Some(equal) => equal.push(index),
            None => distinct.push(vec![index]),
        }
    }

    let resamples = settings.resamples as usize;
    let mut passes: Vec<(usize, &[Vec<usize>])> = (by_length.iter())
        .flat_map(|(length, distinct)| {
            distinct
                .chunks(MEANS_HELD / resamples)
                .map(|batch| (*length, batch))
        })
        .collect();
    let watched_length = watcher.as_ref().map(|watcher| watcher.samples[0].len());
    passes.extend(
        watched_length
            .filter(|length| !by_length.contains_key(length))
            .map(|length| (length, &[][..])),
    );
    let all = (passes.len() * settings.seeds.len() * resamples) as f64;
    let mut drawn = 0.0;
    for (length, batch) in passes {
        let mut watcher = watcher.take_if(|_| watched_length == Some(length));
        let watched = watcher
            .iter()
            .flat_map(|watcher| watcher.samples.iter().copied());
        let columns =
            DistinctColumns::new(batch.iter().map(|equal| samples[equal[0]]).chain(watched));
        for &seed in settings.seeds {
            let mut means = vec![Vec::with_capacity(resamples); batch.len()];
            let mut watcher = watcher.take();
            columns.resample(seed, resamples, &mut |row| {
                for (means, mean) in means.iter_mut().zip(row) {
                    means.push(*mean);
                }
                for watcher in watcher.iter_mut() {
                    (watcher.see)(&row[batch.len()..]);
                }
                drawn += 1.0;
                progress(drawn / all);
            });
            let ends: Vec<Interval> = means
                .into_par_iter()
                .map(|means| Interval::of(means, settings.alpha))
                .collect();
            for (equal, ends) in batch.iter().zip(ends) {
                for &index in equal.iter() {
                    found[index].push(ends);
                }
            }
        }
    }
    found
}

/// Samples of one length as the distinct columns that have to be totalled.
struct DistinctColumns {
    values: Vec<Vec<f64>>,
    /// For each sample, the column of its sums, and unless it is unclustered that of its sizes.
    samples: Vec<(usize, Option<usize>)>,
}

impl DistinctColumns {
    fn new<'a>(samples: impl Iterator<Item = &'a ClusterSums>) -> Self {
        let mut values: Vec<Vec<f64>> = Vec::new();
        let mut place = |column: Vec<f64>| {
            values
                .iter()
                .position(|known| *known == column)
                .unwrap_or_else(|| {
                    values.push(column);
                    values.len() - 1
                })
        };
        let samples = samples
            .map(|sample| {
                (
                    place(summable(&sample.sums)),
                    (!sample.is_unclustered()).then(|| place(sample.sizes.clone())),
                )
            })
            .collect();
        Self { values, samples }
    }

    fn resample(&self, seed: u64, resamples: usize, see: &mut dyn FnMut(&[f64])) {
        let clusters = self.values[0].len() as f64;
        let mut means = vec![0.0; self.samples.len()];
        each_resample(&self.values, seed, resamples, &mut |totals| {
            for (mean, &(sums, sizes)) in means.iter_mut().zip(&self.samples) {
                *mean = totals[sums] / sizes.map_or(clusters, |sizes| totals[sizes]);
            }
            see(&means);
        });
    }
}

/// Linear interpolation between order statistics, numpy's default.
pub(super) fn quantile(sorted: &[f64], share: f64) -> f64 {
    let position = share * (sorted.len() - 1) as f64;
    let below = position as usize;
    let above = (below + 1).min(sorted.len() - 1);
    sorted[below] + (sorted[above] - sorted[below]) * (position - below as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SETTINGS: Resampling = Resampling {
        alpha: 0.05,
        resamples: 500,
        seeds: &[7],
    };

    fn sample(values: &[f64]) -> ClusterSums {
        ClusterSums::new(values.iter().copied().enumerate(), 1.0)
    }

    #[test]
    fn sharing_a_pass_changes_no_interval() {
        let first = sample(&[0.1, 0.7, -0.3, 0.2, 0.9]);
        let second = sample(&[0.5, 0.1, 0.1, -0.8, 0.0]);
        let alone = |sample| intervals(&[sample], SETTINGS, None, &mut |_| {}).remove(0);
        assert_eq!(
            intervals(&[&first, &second], SETTINGS, None, &mut |_| {}),
            [alone(&first), alone(&second)]
        );
        assert_ne!(alone(&first), alone(&second));
    }

    #[test]
    fn one_cluster_has_no_interval_and_equal_clusters_a_point() {
        let found = intervals(
            &[&sample(&[1.0]), &sample(&[0.25; 6])],
            SETTINGS,
            None,
            &mut |_| {},
        );
        assert_eq!(found, [vec![], vec![Interval { lo: 0.25, hi: 0.25 }]]);
    }
}
