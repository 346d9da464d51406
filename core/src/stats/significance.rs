use super::{ROUNDING, clusters::summable, random::NumpyRng};

const ENUMERATED_UP_TO: usize = 20;

/// The two-sided sign-flip test on non-zero cluster sums.
///
/// Sums of one magnitude give the exact binomial test (McNemar's, for unclustered 0/1 scores). Otherwise up
/// to 20 sums are enumerated, and more are sampled with p = (hits + 1) / (resamples + 1).
pub(crate) fn sign_flip(sums: &[f64], seed: u64, resamples: u32) -> f64 {
    let magnitudes = || sums.iter().map(|sum| sum.abs());
    let largest = magnitudes().fold(0.0, f64::max);
    if magnitudes().all(|magnitude| largest - magnitude <= ROUNDING * largest) {
        return binomial(sums.iter().filter(|&&sum| sum > 0.0).count(), sums.len());
    }

    let rounded = summable(sums);
    // Rounding moves each sum a little, which must not turn a tie into a miss.
    let moved: f64 = sums.iter().zip(&rounded).map(|(sum, rounded)| (sum - rounded).abs()).sum();
    let observed = rounded.iter().sum::<f64>().abs() - ROUNDING * magnitudes().sum::<f64>() - 2.0 * moved;
    let patterns = SignPatterns::new(&rounded);
    let is_hit = |words: &[u64]| patterns.total(words).abs() >= observed;
    if sums.len() <= ENUMERATED_UP_TO {
        let count = 1u64 << sums.len();
        return (0..count).filter(|&signs| is_hit(&[signs])).count() as f64 / count as f64;
    }

    let mut random = NumpyRng::new(seed);
    let mut words = vec![0; sums.len().div_ceil(64)];
    let hits = (0..resamples).filter(|_| {
        words.fill_with(|| random.raw());
        is_hit(&words)
    });
    (hits.count() as f64 + 1.0) / (f64::from(resamples) + 1.0)
}

/// The sixteen signed totals of every four sums, so that a pattern costs one addition for each four.
struct SignPatterns(Vec<[f64; 16]>);

impl SignPatterns {
    fn new(sums: &[f64]) -> Self {
        let signed = |four: &[f64], signs: usize| -> f64 {
            four.iter().enumerate().map(|(bit, &sum)| if signs >> bit & 1 == 1 { -sum } else { sum }).sum()
        };
        Self(sums.chunks(4).map(|four| std::array::from_fn(|signs| signed(four, signs))).collect())
    }

    /// A set bit negates its sum, lowest bit first.
    #[inline(never)]
    fn total(&self, words: &[u64]) -> f64 {
        let mut total = 0.0;
        for (tables, &word) in self.0.chunks(16).zip(words) {
            let mut signs = word;
            for table in tables {
                total += table[(signs & 15) as usize];
                signs >>= 4;
            }
        }
        total
    }
}

/// The exact two-sided test of a fair coin.
fn binomial(heads: usize, tosses: usize) -> f64 {
    const RESCALE_BITS: i32 = 512;
    let too_large = libm::scalbn(1.0, RESCALE_BITS);
    let (mut ways, mut tail, mut exponent) = (1.0, 1.0, 1 - tosses as i32);
    for count in 0..heads.min(tosses - heads) {
        ways = ways * (tosses - count) as f64 / (count + 1) as f64;
        tail += ways;
        if tail > too_large {
            (ways, tail, exponent) = (ways / too_large, tail / too_large, exponent + RESCALE_BITS);
        }
    }
    libm::scalbn(tail, exponent).min(1.0)
}

/// Holm's step-down correction of one family's p-values.
pub(crate) fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let mut adjusted = vec![0.0; p_values.len()];
    let mut floor: f64 = 0.0;
    for (rank, index) in order.into_iter().enumerate() {
        floor = floor.max((p_values[index] * (p_values.len() - rank) as f64).min(1.0));
        adjusted[index] = floor;
    }
    adjusted
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_way_discordant_pairs_give_mcnemars_exact_p() {
        assert_eq!(sign_flip(&[1.0; 5], 0, 100), 0.0625);
        assert_eq!(sign_flip(&[-1.0; 6], 0, 100), 0.03125);
        assert_eq!(sign_flip(&[1.0, -1.0], 0, 100), 1.0);
        assert_eq!(sign_flip(&[], 0, 100), 1.0);
    }

    #[test]
    fn large_binomials_match_scipy() {
        assert!((binomial(4900, 10_000) - 0.046_585_527_704_947_4).abs() < 1e-12);
    }

    #[test]
    fn enumeration_counts_ties_that_differ_only_by_rounding() {
        // Of 16 patterns, 10 total at least 0.4; four of those tie, two only within rounding.
        assert_eq!(sign_flip(&[0.1, 0.2, -0.3, 0.4], 0, 100), 10.0 / 16.0);
    }

    #[test]
    fn holm_is_monotone_and_capped() {
        assert_eq!(holm(&[0.04, 0.01, 0.03, 0.9]), [0.09, 0.04, 0.09, 0.9]);
        assert_eq!(holm(&[0.6, 0.7]), [1.0, 1.0]);
    }
}
