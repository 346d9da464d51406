//! The sign-flip test of a paired difference, and the correction for several tests.

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::clusters::summable;
use crate::lanes::{Lanes, WIDTH, interleaved, vectorised};
use crate::moments::ROUNDING;
use crate::progress::Progress;
use crate::random::NumpyRng;

const ENUMERATED_UP_TO: usize = 20;
/// Patterns are drawn this many at a time, and share the tables of each word.
const PATTERNS_HELD: usize = 2048;

/// Computes the p-value of the two-sided sign-flip test on each list of non-zero cluster sums.
///
/// # Procedure
///
/// The p-value is the share of patterns of signs whose total is at least as far from 0 as the
/// observed one. Sums of one magnitude give the exact binomial test (McNemar's, for unclustered 0/1
/// scores). Otherwise up to 20 sums are enumerated, and more are sampled with p = (hits + 1) /
/// (resamples + 1).
///
/// # Edge cases
///
/// An empty list gives 1. Totals that differ only by rounding count as ties, and so as hits.
pub fn sign_flips(all: &[Vec<f64>], seed: u64, resamples: u32, progress: Progress) -> Vec<f64> {
    let mut found: Vec<Option<f64>> = all.iter().map(|sums| exact_sign_flip(sums)).collect();
    // Lists that take as many words from the stream get the same patterns.
    let mut by_words: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for index in (0..all.len()).filter(|&index| found[index].is_none()) {
        by_words
            .entry(all[index].len().div_ceil(64))
            .or_default()
            .push(index);
    }
    let groups: Vec<&[usize]> = by_words
        .values()
        .flat_map(|same| same.chunks(WIDTH))
        .collect();
    let sample = |group: &&[usize]| {
        let (rounded, least): (Vec<_>, Vec<_>) =
            group.iter().map(|&index| least_hit(&all[index])).unzip();
        sampled_hits(&interleaved(&rounded), &least, seed, resamples as usize)
    };
    let rounds = groups.chunks(4 * rayon::current_num_threads());
    for (round, done) in rounds.clone().zip(1..) {
        let hits: Vec<Vec<usize>> = round.par_iter().map(sample).collect();
        for (&index, hits) in round.concat().iter().zip(hits.concat()) {
            found[index] = Some((hits as f64 + 1.0) / (f64::from(resamples) + 1.0));
        }
        progress(f64::from(done) / rounds.len() as f64);
    }
    found.into_iter().flatten().collect()
}

/// Runs the test of [`sign_flips`] as method version 2 uses it beside the interval. `None` for over
/// 200 unequal sums, where it adds nothing.
pub fn sign_flip_guard(sums: &[f64], seed: u64, resamples: u32) -> Option<f64> {
    const SAMPLED_UP_TO: usize = 200;
    if sums.len() > SAMPLED_UP_TO {
        return exact_sign_flip(sums);
    }
    sign_flips(&[sums.to_vec()], seed, resamples, &mut |_| {}).pop()
}

/// The exact p-value, or `None` for sums that have to be sampled.
pub(super) fn exact_sign_flip(sums: &[f64]) -> Option<f64> {
    let magnitudes = || sums.iter().map(|sum| sum.abs());
    let largest = magnitudes().fold(0.0, f64::max);
    if magnitudes().all(|magnitude| largest - magnitude <= ROUNDING * largest) {
        return Some(binomial(
            sums.iter().filter(|&&sum| sum > 0.0).count(),
            sums.len(),
        ));
    }
    (sums.len() <= ENUMERATED_UP_TO).then(|| enumerated(sums))
}

/// The sums as they are flipped, and the least total that is a hit.
fn least_hit(sums: &[f64]) -> (Vec<f64>, f64) {
    let rounded = summable(sums);
    // Rounding moves each sum a little, which must not turn a tie into a miss.
    let moved: f64 = sums
        .iter()
        .zip(&rounded)
        .map(|(sum, rounded)| (sum - rounded).abs())
        .sum();
    let least = rounded.iter().sum::<f64>().abs()
        - ROUNDING * sums.iter().map(|sum| sum.abs()).sum::<f64>()
        - 2.0 * moved;
    (rounded, least)
}

/// Every pattern is one of the first half's with one of the second's, so two sorted lists count
/// them all.
fn enumerated(sums: &[f64]) -> f64 {
    let (rounded, least) = least_hit(sums);
    let (first_half, second_half) = rounded.split_at(rounded.len() / 2);
    let first = signed_totals(first_half);
    let second = signed_totals(second_half);

    let mut short = second.len();
    let mut hits = 0;
    for total in &first {
        while short > 0 && total + second[short - 1] >= least {
            short -= 1;
        }
        hits += second.len() - short;
    }
    // Each total has its negative too.
    if least > 0.0 {
        2.0 * hits as f64 / (first.len() * second.len()) as f64
    } else {
        1.0
    }
}

/// The total under every pattern of signs, in ascending order.
fn signed_totals(sums: &[f64]) -> Vec<f64> {
    let mut totals = vec![0.0];
    for sum in sums {
        let raised: Vec<f64> = totals.iter().map(|total| total + sum).collect();
        for total in &mut totals {
            *total -= sum;
        }
        totals.extend(raised);
        // The stable sort merges two sorted runs in one pass.
        totals.sort_by(f64::total_cmp);
    }
    totals
}

/// For each lane, how many random patterns of signs give a total as far from 0 as its `least`.
fn sampled_hits(sums: &[Lanes], least: &[f64], seed: u64, resamples: usize) -> Vec<usize> {
    let words = sums.len().div_ceil(64);
    let mut random = NumpyRng::new(seed);
    let mut hits = vec![0; least.len()];
    let held = PATTERNS_HELD.min((1 << 19) / words).clamp(1, resamples);
    let mut signs = vec![0; words * held];
    let mut tables = Box::new([[Lanes::ZERO; 256]; 8]);
    for start in (0..resamples).step_by(held) {
        let mut totals = vec![Lanes::ZERO; held.min(resamples - start)];
        for pattern in 0..totals.len() {
            for word in signs[pattern..].iter_mut().step_by(held) {
                *word = random.raw();
            }
        }
        for (sums, signs) in sums.chunks(64).zip(signs.chunks(held)) {
            add_word(sums, signs, &mut tables, &mut totals);
        }
        for total in totals {
            let lanes = hits.iter_mut().zip(total.to_array()).zip(least);
            for ((hits, total), least) in lanes {
                *hits += usize::from(total.abs() >= *least);
            }
        }
    }
    hits
}

vectorised! {
    /// A table holds the signed totals of eight sums, so a pattern costs one addition for each
    /// byte. A set bit negates its sum, lowest bit first.
    #[inline(never)]
    fn add_word(
        sums: &[Lanes],
        signs: &[u64],
        tables: &mut [[Lanes; 256]; 8],
        totals: &mut [Lanes],
    ) {
        for (byte, table) in tables.iter_mut().enumerate() {
            table[0] = Lanes::ZERO;
            for bit in 0..8 {
                let sum = sums.get(8 * byte + bit).copied().unwrap_or(Lanes::ZERO);
                for low in 0..1 << bit {
                    let before = table[low];
                    table[low] = before.plus(sum);
                    table[low | 1 << bit] = before.plus(sum.times(-1.0));
                }
            }
        }
        let [t0, t1, t2, t3, t4, t5, t6, t7] = &*tables;
        for (total, &word) in totals.iter_mut().zip(signs) {
            let [b0, b1, b2, b3, b4, b5, b6, b7] = word.to_le_bytes();
            let low = t0[b0 as usize]
                .plus(t1[b1 as usize])
                .plus(t2[b2 as usize])
                .plus(t3[b3 as usize]);
            let high = t4[b4 as usize]
                .plus(t5[b5 as usize])
                .plus(t6[b6 as usize])
                .plus(t7[b7 as usize]);
            *total = total.plus(low.plus(high));
        }
    }
}

/// The exact two-sided test of a fair coin.
fn binomial(heads: usize, tosses: usize) -> f64 {
    const RESCALE_BITS: i32 = 512;
    let too_large = libm::scalbn(1.0, RESCALE_BITS);
    let mut ways = 1.0;
    let mut tail = 1.0;
    let mut exponent = 1 - tosses as i32;
    for count in 0..heads.min(tosses - heads) {
        ways = ways * (tosses - count) as f64 / (count + 1) as f64;
        tail += ways;
        if tail > too_large {
            ways /= too_large;
            tail /= too_large;
            exponent += RESCALE_BITS;
        }
    }
    libm::scalbn(tail, exponent).min(1.0)
}

/// Applies Holm's step-down correction to one family's p-values, and keeps their order.
///
/// # Procedure
///
/// Of m values, the smallest is multiplied by m, the next by m − 1, and so on. Each result is
/// raised to the one before it, and capped at 1.
pub fn holm(p_values: &[f64]) -> Vec<f64> {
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

    fn sign_flip(sums: &[f64], seed: u64, resamples: u32) -> f64 {
        sign_flips(&[sums.to_vec()], seed, resamples, &mut |_| {})[0]
    }

    #[test]
    fn tables_and_halves_count_the_hits_of_plain_flipping() {
        let mut source = NumpyRng::new(1);
        let lengths = [2, 3, 9, 12, 21, 64, 65, 100, 101, 102, 128, 300];
        let all = lengths.map(|length| {
            (0..length)
                .map(|_| source.normal() + 0.1)
                .collect::<Vec<f64>>()
        });
        let plainly = |sums: &Vec<f64>| {
            let (rounded, least) = least_hit(sums);
            let mut random = NumpyRng::new(5);
            let is_hit = |words: &[u64]| {
                let signed = rounded.iter().enumerate().map(|(i, sum)| {
                    if words[i / 64] >> (i % 64) & 1 == 1 {
                        -sum
                    } else {
                        *sum
                    }
                });
                signed.sum::<f64>().abs() >= least
            };
            if sums.len() <= ENUMERATED_UP_TO {
                return (0..1 << sums.len())
                    .filter(|signs| is_hit(&[*signs]))
                    .count() as f64
                    / f64::from(1 << sums.len());
            }
            let hits = (0..2100).filter(|_| {
                is_hit(&Vec::from_iter(
                    (0..sums.len().div_ceil(64)).map(|_| random.raw()),
                ))
            });
            (hits.count() + 1) as f64 / 2101.0
        };
        assert_eq!(
            sign_flips(&all, 5, 2100, &mut |_| {}),
            all.iter().map(plainly).collect::<Vec<_>>()
        );
    }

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
