//! The percentile bootstrap over clusters, draw for draw as numpy would make it, without its `B × G` matrix.

use std::collections::BTreeMap;

use super::{ClusterSums, Progress, clusters::summable, random::NumpyRng};

/// Samples share a pass of draws until their resampled means would take more memory than this.
const MEANS_HELD: usize = 2 << 20;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Resampling<'a> {
    pub alpha: f64,
    pub resamples: u32,
    pub seeds: &'a [u64],
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Interval {
    pub lo: f64,
    pub hi: f64,
}

impl Interval {
    /// The mean of each end, or `None` of no intervals.
    pub fn mean_of(intervals: &[Interval]) -> Option<Self> {
        let end = |pick: fn(&Interval) -> f64| super::mean(&intervals.iter().map(pick).collect::<Vec<_>>());
        Some(Self { lo: end(|interval| interval.lo)?, hi: end(|interval| interval.hi)? })
    }
}

/// For each sample, the interval of its mean under each seed. A sample with fewer than two clusters has none.
pub(crate) fn intervals(samples: &[&ClusterSums], settings: Resampling, progress: Progress) -> Vec<Vec<Interval>> {
    let mut found = vec![Vec::new(); samples.len()];
    let mut by_length: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (index, sample) in samples.iter().enumerate() {
        match sample.mean() {
            Some(mean) if sample.len() > 1 && sample.is_degenerate() => {
                found[index] = vec![Interval { lo: mean, hi: mean }; settings.seeds.len()];
            }
            _ if sample.len() > 1 => by_length.entry(sample.len()).or_default().push(index),
            _ => {}
        }
    }

    let resamples = settings.resamples as usize;
    let batches: Vec<&[usize]> = by_length.values().flat_map(|same| same.chunks(MEANS_HELD / resamples)).collect();
    let draws = batches.len() as f64 * settings.seeds.len() as f64 * resamples as f64;
    let mut drawn = 0.0;
    for batch in batches {
        let columns: Vec<Column> = batch.iter().map(|&index| Column::new(samples[index])).collect();
        for &seed in settings.seeds {
            let mut draw = Draw::new(seed, columns[0].sums.len());
            let mut means = vec![Vec::with_capacity(resamples); columns.len()];
            for _ in 0..resamples {
                draw.advance();
                columns.iter().zip(&mut means).for_each(|(column, means)| means.push(column.mean(&draw)));
                drawn += 1.0;
                progress(drawn / draws);
            }
            for (&index, mut means) in batch.iter().zip(means) {
                means.sort_unstable_by(f64::total_cmp);
                let tail = settings.alpha / 2.0;
                found[index].push(Interval { lo: quantile(&means, tail), hi: quantile(&means, 1.0 - tail) });
            }
        }
    }
    found
}

/// One resample: how often each cluster was drawn.
pub(super) struct Draw {
    random: NumpyRng,
    counts: Vec<f64>,
}

impl Draw {
    pub fn new(seed: u64, clusters: usize) -> Self {
        Self { random: NumpyRng::new(seed), counts: vec![0.0; clusters] }
    }

    // V8 swaps in optimised wasm only between calls, so each resample is a call of its own.
    #[inline(never)]
    pub fn advance(&mut self) {
        self.counts.fill(0.0);
        let clusters = self.counts.len() as u32;
        for _ in 0..clusters {
            self.counts[self.random.below(clusters) as usize] += 1.0;
        }
    }

    /// Every partial sum is exact, so four running totals give the same bits as one.
    #[inline(never)]
    fn total(&self, values: &[f64]) -> f64 {
        let ((counts, last_counts), (values, last_values)) = (self.counts.as_chunks::<4>(), values.as_chunks::<4>());
        let [mut a, mut b, mut c, mut d] = [0.0; 4];
        for (counts, values) in counts.iter().zip(values) {
            a += counts[0] * values[0];
            b += counts[1] * values[1];
            c += counts[2] * values[2];
            d += counts[3] * values[3];
        }
        a + b + c + d + last_counts.iter().zip(last_values).map(|(count, value)| count * value).sum::<f64>()
    }
}

/// A sample made ready for resampling.
pub(super) struct Column<'a> {
    sums: Vec<f64>,
    sizes: Option<&'a [f64]>,
}

impl<'a> Column<'a> {
    pub fn new(sample: &'a ClusterSums) -> Self {
        Self { sums: summable(&sample.sums), sizes: (!sample.is_unclustered()).then_some(&sample.sizes) }
    }

    pub fn mean(&self, draw: &Draw) -> f64 {
        draw.total(&self.sums) / self.sizes.map_or(self.sums.len() as f64, |sizes| draw.total(sizes))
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

    const SETTINGS: Resampling = Resampling { alpha: 0.05, resamples: 500, seeds: &[7] };

    fn sample(values: &[f64]) -> ClusterSums {
        ClusterSums::new(values.iter().copied().enumerate(), 1.0)
    }

    #[test]
    fn sharing_a_pass_changes_no_interval() {
        let (first, second) = (sample(&[0.1, 0.7, -0.3, 0.2, 0.9]), sample(&[0.5, 0.1, 0.1, -0.8, 0.0]));
        let alone = |sample| intervals(&[sample], SETTINGS, &mut |_| {}).remove(0);
        assert_eq!(intervals(&[&first, &second], SETTINGS, &mut |_| {}), [alone(&first), alone(&second)]);
        assert_ne!(alone(&first), alone(&second));
    }

    #[test]
    fn one_cluster_has_no_interval_and_equal_clusters_a_point() {
        let found = intervals(&[&sample(&[1.0]), &sample(&[0.25; 6])], SETTINGS, &mut |_| {});
        assert_eq!(found, [vec![], vec![Interval { lo: 0.25, hi: 0.25 }]]);
    }
}
