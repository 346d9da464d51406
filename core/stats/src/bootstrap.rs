//! The percentile bootstrap over clusters, draw for draw as numpy would make it, without its `B ×
//! G` matrix.

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::clusters::{ClusterSums, summable};
use crate::interval::Interval;
use crate::progress::Progress;
use crate::totals::each_resample;

/// Samples share a pass of draws until their resampled means would take more memory than this.
const MEANS_HELD: usize = 4 << 20;

/// The settings of a bootstrap.
#[derive(Debug, Clone, Copy)]
pub struct Resampling<'a> {
    /// One less the confidence level.
    pub alpha: f64,
    /// How many resamples are drawn under each seed.
    pub resamples: u32,
    /// The seeds of numpy's default generator. There is at least one.
    pub seeds: &'a [u64],
}

/// Samples of one length, whose means `see` gets for each resample under the first seed.
pub struct Watcher<'a> {
    /// The samples to watch, which all get the same draws.
    pub samples: Vec<&'a ClusterSums>,
    /// Receives one resample's means, in the order of the samples.
    pub see: &'a mut dyn FnMut(&[f64]),
}

/// Computes, for each sample, the percentile bootstrap interval of its mean under each seed.
///
/// # Procedure
///
/// Each resample draws as many clusters as the sample has, with replacement, and divides the total
/// of their sums by that of their sizes. The ends are the `alpha / 2` and `1 − alpha / 2` quantiles
/// of those means, interpolated linearly.
///
/// # Edge cases
///
/// A sample with fewer than two clusters has no intervals. One whose clusters all have the same
/// mean has that point as its interval.
///
/// # References
///
/// The draws are those of `numpy.random.default_rng(seed).integers`.
pub fn intervals(
    samples: &[&ClusterSums],
    settings: Resampling,
    mut watcher: Option<Watcher>,
    progress: Progress,
) -> Vec<Vec<Interval>> {
    let mut found = vec![Vec::new(); samples.len()];
    let mut by_length: BTreeMap<usize, Vec<EqualSamples>> = BTreeMap::new();
    for (index, sample) in samples.iter().enumerate() {
        if sample.len() < 2 {
            continue;
        }
        if sample.is_degenerate()
            && let Some(mean) = sample.mean()
        {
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
    let watched_length = watcher.as_ref().map(|watcher| watcher.samples[0].len());
    let passes = passes(&by_length, watched_length, resamples);
    let all = (passes.len() * settings.seeds.len() * resamples) as f64;
    let mut drawn = 0.0;
    for DrawPass { length, batch } in passes {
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
                if let Some(watcher) = &mut watcher {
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
                for &index in equal {
                    found[index].push(ends);
                }
            }
        }
    }
    found
}

/// The positions of samples that are equal, and so are resampled once.
type EqualSamples = Vec<usize>;

/// Samples of one length that share their draws.
struct DrawPass<'a> {
    length: usize,
    batch: &'a [EqualSamples],
}

/// Splits the samples into passes that fit in memory. A watcher gets an empty pass if no sample
/// has its length.
fn passes(
    by_length: &BTreeMap<usize, Vec<EqualSamples>>,
    watched_length: Option<usize>,
    resamples: usize,
) -> Vec<DrawPass<'_>> {
    let mut passes = Vec::new();
    for (&length, distinct) in by_length {
        for batch in distinct.chunks(MEANS_HELD / resamples) {
            passes.push(DrawPass { length, batch });
        }
    }
    if let Some(length) = watched_length
        && !by_length.contains_key(&length)
    {
        passes.push(DrawPass { length, batch: &[] });
    }
    passes
}

/// Samples of one length as the distinct columns that have to be totalled.
struct DistinctColumns {
    values: Vec<Vec<f64>>,
    samples: Vec<SampleColumns>,
}

/// Where one sample's values are among the [`DistinctColumns`].
struct SampleColumns {
    sums: usize,
    /// `None` where every cluster has one value.
    sizes: Option<usize>,
}

impl DistinctColumns {
    fn new<'a>(samples: impl Iterator<Item = &'a ClusterSums>) -> Self {
        let mut columns = Self {
            values: Vec::new(),
            samples: Vec::new(),
        };
        for sample in samples {
            let sums = columns.place(summable(&sample.sums));
            let sizes = if sample.is_unclustered() {
                None
            } else {
                Some(columns.place(sample.sizes.clone()))
            };
            columns.samples.push(SampleColumns { sums, sizes });
        }
        columns
    }

    /// The position of a column, which is added if it is new.
    fn place(&mut self, column: Vec<f64>) -> usize {
        if let Some(position) = self.values.iter().position(|known| *known == column) {
            return position;
        }
        self.values.push(column);
        self.values.len() - 1
    }

    fn resample(&self, seed: u64, resamples: usize, see: &mut dyn FnMut(&[f64])) {
        let clusters = self.values[0].len() as f64;
        let mut means = vec![0.0; self.samples.len()];
        each_resample(&self.values, seed, resamples, &mut |totals| {
            for (mean, &SampleColumns { sums, sizes }) in means.iter_mut().zip(&self.samples) {
                *mean = totals[sums] / sizes.map_or(clusters, |sizes| totals[sizes]);
            }
            see(&means);
        });
    }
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
