//! The bootstrap and the test by themselves, so that benchmarks can time them beside other tools.

use crate::run::analysis::{DEFAULT_ALPHA, DEFAULT_RESAMPLES, DEFAULT_SEED};
use crate::stats::{self, ClusterSums, Resampling};

/// The lower end of each contrast's interval. `differences` holds one contrast after another.
pub fn lower_ends(differences: &[f64], pairs: usize) -> Vec<f64> {
    let samples: Vec<_> =
        differences.chunks(pairs).map(|own| ClusterSums::new(own.iter().copied().enumerate(), 1.0)).collect();
    let settings = Resampling { alpha: DEFAULT_ALPHA, resamples: DEFAULT_RESAMPLES, seeds: &[DEFAULT_SEED] };
    stats::intervals(&samples.iter().collect::<Vec<_>>(), settings, None, &mut |_| {})
        .concat()
        .iter()
        .map(|ends| ends.lo)
        .collect()
}

pub fn p_values(differences: &[f64], pairs: usize) -> Vec<f64> {
    let sums: Vec<Vec<f64>> = differences.chunks(pairs).map(<[f64]>::to_vec).collect();
    stats::sign_flips(&sums, DEFAULT_SEED, DEFAULT_RESAMPLES, &mut |_| {})
}
