//! A sample reduced to its clusters, which are what is resampled and tested.

use crate::moments::ROUNDING;

/// Values summed within each cluster, in the clusters' order.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ClusterSums {
    /// The sum of each cluster's values.
    pub sums: Vec<f64>,
    /// The number of values in each cluster.
    pub sizes: Vec<f64>,
    /// The magnitude of the scores behind the values, against which rounding noise is judged.
    pub scale: f64,
}

impl ClusterSums {
    /// Sums `(cluster, value)` pairs, in which each cluster's values must stand together.
    pub fn new(values: impl IntoIterator<Item = (usize, f64)>, scale: f64) -> Self {
        let mut clusters = Self {
            scale,
            ..Self::default()
        };
        let mut current = None;
        for (cluster, value) in values {
            if current.replace(cluster) != Some(cluster) {
                clusters.sums.push(0.0);
                clusters.sizes.push(0.0);
            }
            let last = clusters.sums.len() - 1;
            clusters.sums[last] += value;
            clusters.sizes[last] += 1.0;
        }
        clusters
    }

    /// The number of clusters.
    pub fn len(&self) -> usize {
        self.sums.len()
    }

    /// Whether there are no clusters.
    pub fn is_empty(&self) -> bool {
        self.sums.is_empty()
    }

    /// The number of values in all the clusters.
    pub fn observations(&self) -> usize {
        self.sizes.iter().sum::<f64>() as usize
    }

    /// Whether each cluster holds one value.
    pub fn is_unclustered(&self) -> bool {
        self.observations() == self.len()
    }

    /// The mean of the values, and not of the clusters. `None` of no values.
    pub fn mean(&self) -> Option<f64> {
        (!self.sums.is_empty()).then(|| self.sums.iter().sum::<f64>() / self.observations() as f64)
    }

    /// The size up to which a difference is only rounding.
    pub fn noise(&self) -> f64 {
        ROUNDING * self.scale
    }

    /// Kish's effective number of clusters, (Σm)² / Σm².
    pub fn effective_len(&self) -> f64 {
        let total = self.observations() as f64;
        total * total / self.sizes.iter().map(|size| size * size).sum::<f64>()
    }

    /// Whether every cluster has the same mean, so that resampling can show no spread.
    pub fn is_degenerate(&self) -> bool {
        self.mean().is_some_and(|mean| {
            self.sums
                .iter()
                .zip(&self.sizes)
                .all(|(sum, size)| (sum / size - mean).abs() <= self.noise())
        })
    }

    /// The sums that differ from 0 by more than rounding, which the sign-flip test takes.
    pub fn nonzero_sums(&self) -> Vec<f64> {
        self.sums
            .iter()
            .copied()
            .filter(|sum| sum.abs() > self.noise())
            .collect()
    }
}

/// Rounds to multiples of 2^(⌈log2(G · max|s|)⌉ − 52), after which any sum of `G` of them is exact.
pub(super) fn summable(sums: &[f64]) -> Vec<f64> {
    let largest = sums
        .iter()
        .fold(0.0, |largest: f64, sum| largest.max(sum.abs()));
    let (fraction, exponent) = libm::frexp(sums.len() as f64 * largest);
    let bits = if fraction == 0.5 {
        exponent - 1
    } else {
        exponent
    };
    let unit = bits - 52;
    sums.iter()
        .map(|&sum| libm::scalbn(libm::rint(libm::scalbn(sum, -unit)), unit))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounded_sums_add_up_the_same_in_any_order() {
        let values: Vec<f64> = (1..500)
            .map(|i| libm::sin(f64::from(i)) / f64::from(i))
            .collect();
        let both_ways =
            |values: &[f64]| (values.iter().sum::<f64>(), values.iter().rev().sum::<f64>());
        let (forward, backward) = both_ways(&values);
        assert_ne!(forward, backward);
        let (rounded_forward, rounded_backward) = both_ways(&summable(&values));
        assert_eq!(rounded_forward, rounded_backward);
        assert!((rounded_forward - forward).abs() < 1e-10);
    }
}
