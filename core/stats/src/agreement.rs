//! Agreement among raters. A rating is a level: its position on the scale, counted from 0.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::bootstrap::quantile;
use super::random::{NumpyRng, UniformBelow};
use super::{Interval, Resampling};

/// Why a coefficient cannot be computed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Undefined {
    NoSharedItem,
    /// Chance agreement is then as high as the agreement itself.
    OneValue,
    UnequalCounts,
    Unordered,
}

type AgreementValue = Result<f64, Undefined>;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Estimated {
    pub value: AgreementValue,
    pub interval: Option<Interval>,
}

/// Raw agreement, Fleiss' kappa, Gwet's AC1, then Krippendorff's nominal, ordinal and interval
/// alpha.
///
/// Each item is the levels that it was given, and has at least one.
pub fn of_all(
    items: impl Iterator<Item = Vec<usize>>,
    levels: usize,
    settings: Resampling,
) -> [Estimated; 6] {
    let votes = |mut item: Vec<usize>| {
        item.sort_unstable();
        item.chunk_by(|a, b| a == b)
            .map(|same| (same[0], same.len()))
            .collect::<LevelCounts>()
    };
    let kinds = tally(items.map(votes));
    let size = |votes: &LevelCounts| votes.iter().map(|(_, count)| count).sum::<usize>();
    let is_balanced = kinds
        .windows(2)
        .all(|pair| size(&pair[0].0) == size(&pair[1].0));
    let mut found = resampled(&kinds, settings, |kinds| pooled(kinds, levels));
    if !is_balanced && found[1].value != Err(Undefined::NoSharedItem) {
        found[1] = Estimated {
            value: Err(Undefined::UnequalCounts),
            interval: None,
        };
    }
    found
}

/// Raw agreement, Cohen's kappa plain and with linear and quadratic weights, then Gwet's AC1.
pub fn of_pair(items: &[(usize, usize)], levels: usize, settings: Resampling) -> [Estimated; 5] {
    let mut found = resampled(&tally(items.iter().copied()), settings, |kinds| {
        paired(kinds, levels)
    });
    // With one rater constant, kappa is 0 whatever the other does.
    let is_constant = |side: fn(&(usize, usize)) -> usize| {
        items.windows(2).all(|two| side(&two[0]) == side(&two[1]))
    };
    if !items.is_empty() && (is_constant(|item| item.0) || is_constant(|item| item.1)) {
        found[1..4].fill(Estimated {
            value: Err(Undefined::OneValue),
            interval: None,
        });
    }
    found
}

/// How many raters gave each level that occurs in an item.
type LevelCounts = Vec<(usize, usize)>;

/// Items that were rated alike are counted together, which also makes their order irrelevant.
fn tally<T: Ord>(items: impl Iterator<Item = T>) -> Vec<(T, f64)> {
    let mut counts = BTreeMap::new();
    for item in items {
        *counts.entry(item).or_insert(0.0) += 1.0;
    }
    counts.into_iter().collect()
}

fn resampled<T: Clone, const N: usize>(
    kinds: &[(T, f64)],
    settings: Resampling,
    compute: impl Fn(&[(T, f64)]) -> [AgreementValue; N],
) -> [Estimated; N] {
    let kind_of: Vec<u32> = (0..)
        .zip(kinds)
        .flat_map(|(kind, (_, count))| vec![kind; *count as usize])
        .collect();
    let mut random = NumpyRng::new(settings.seeds[0]);
    let mut drawn = kinds.to_vec();
    let mut counts = vec![0; kinds.len()];
    let mut values = [(); N].map(|()| Vec::new());
    for _ in (0..settings.resamples).filter(|_| kind_of.len() > 1) {
        draw(&mut random, &kind_of, &mut counts);
        for (kind, &count) in drawn.iter_mut().zip(&counts) {
            kind.1 = f64::from(count);
        }
        for (values, value) in values.iter_mut().zip(compute(&drawn)) {
            values.extend(value);
        }
    }
    let mut values = values.into_iter();
    compute(kinds).map(|value| {
        let mut values = values.next().unwrap_or_default();
        values.sort_unstable_by(f64::total_cmp);
        // What is left after many undefined resamples no longer stands for all of them.
        let is_sound = value.is_ok() && 10 * values.len() >= 9 * settings.resamples as usize;
        let tail = settings.alpha / 2.0;
        let interval = is_sound.then(|| Interval {
            lo: quantile(&values, tail),
            hi: quantile(&values, 1.0 - tail),
        });
        Estimated { value, interval }
    })
}

// V8 swaps in optimised wasm only between calls.
#[inline(never)]
fn draw(random: &mut NumpyRng, kind_of: &[u32], counts: &mut [u32]) {
    counts.fill(0);
    random.draws(kind_of.len(), UniformBelow::new(kind_of.len()), |drawn| {
        counts[kind_of[drawn] as usize] += 1
    });
}

fn pooled(kinds: &[(LevelCounts, f64)], levels: usize) -> [AgreementValue; 6] {
    let mut items = 0.0;
    let mut shared = 0.0;
    let mut agreeing = 0.0;
    let mut shares = vec![0.0; levels];
    let mut coincidences = vec![0.0; levels * levels];
    for (votes, weight) in kinds {
        let raters = votes.iter().map(|(_, count)| *count).sum::<usize>() as f64;
        items += weight;
        for &(level, count) in votes.iter() {
            shares[level] += weight * count as f64 / raters;
        }
        if raters < 2.0 {
            continue;
        }
        shared += weight;
        for &(a, of_a) in votes {
            agreeing += weight * (of_a * (of_a - 1)) as f64 / (raters * (raters - 1.0));
            for &(b, of_b) in votes {
                coincidences[a * levels + b] +=
                    weight * (of_a * (of_b - usize::from(a == b))) as f64 / (raters - 1.0);
            }
        }
    }
    if shared == 0.0 {
        return [Err(Undefined::NoSharedItem); 6];
    }
    for share in shares.iter_mut() {
        *share /= items;
    }
    let raw = agreeing / shared;
    let totals: Vec<f64> = coincidences
        .chunks(levels)
        .map(|row| row.iter().sum())
        .collect();
    let total: f64 = totals.iter().sum();
    let mut below = 0.0;
    let midranks: Vec<f64> = (totals.iter())
        .map(|count| {
            below += count;
            below - count / 2.0
        })
        .collect();
    let alpha = |distance: &dyn Fn(usize, usize) -> f64| {
        let observed = over_cells(levels, |a, b| coincidences[a * levels + b] * distance(a, b));
        beyond_chance(
            observed,
            over_cells(levels, |a, b| totals[a] * totals[b] * distance(a, b)) / (total - 1.0),
        )
    };
    [
        Ok(raw),
        beyond_chance(
            1.0 - raw,
            over_cells(levels, |a, b| shares[a] * shares[b] * nominal(a, b)),
        ),
        gwet(raw, &shares),
        alpha(&nominal),
        alpha(&|a, b| (midranks[a] - midranks[b]) * (midranks[a] - midranks[b])),
        alpha(&quadratic),
    ]
}

fn paired(kinds: &[((usize, usize), f64)], levels: usize) -> [AgreementValue; 5] {
    let items: f64 = kinds.iter().map(|(_, weight)| weight).sum();
    if items == 0.0 {
        return [Err(Undefined::NoSharedItem); 5];
    }
    let mut first = vec![0.0; levels];
    let mut second = vec![0.0; levels];
    for &((a, b), weight) in kinds {
        first[a] += weight;
        second[b] += weight;
    }
    let observed = |distance: Distance| {
        kinds
            .iter()
            .map(|&((a, b), weight)| weight * distance(a, b))
            .sum::<f64>()
    };
    let [
        (same, linear_ab, quadratic_ab),
        (_, linear_ba, quadratic_ba),
    ] = [(&first, &second), (&second, &first)].map(|(a, b)| distances_down(a, b));
    let kappa =
        |distance: Distance, by_chance: f64| beyond_chance(observed(distance), by_chance / items);
    let raw = (items - observed(nominal)) / items;
    let shares: Vec<f64> = first
        .iter()
        .zip(&second)
        .map(|(a, b)| (a + b) / (2.0 * items))
        .collect();
    [
        Ok(raw),
        kappa(nominal, items * items - same),
        kappa(linear, linear_ab + linear_ba),
        kappa(quadratic, quadratic_ab + quadratic_ba),
        gwet(raw, &shares),
    ]
}

/// Over every rating of `a` with every rating of `b`: how many are equal, and the summed distance
/// and squared distance where `b`'s is lower. One pass, since every resample of every pair of
/// raters needs it.
fn distances_down(a: &[f64], b: &[f64]) -> (f64, f64, f64) {
    let mut totals = (0.0, 0.0, 0.0);
    let mut below = 0.0;
    let mut steps = 0.0;
    let mut squares = 0.0;
    for (of_a, of_b) in a.iter().zip(b) {
        totals = (
            totals.0 + of_a * of_b,
            totals.1 + of_a * steps,
            totals.2 + of_a * squares,
        );
        below += of_b;
        squares += 2.0 * steps + below;
        steps += below;
    }
    totals
}

fn gwet(raw: f64, shares: &[f64]) -> AgreementValue {
    if shares.len() < 2 {
        return Err(Undefined::OneValue);
    }
    let chance = shares
        .iter()
        .map(|share| share * (1.0 - share))
        .sum::<f64>()
        / (shares.len() - 1) as f64;
    beyond_chance(1.0 - raw, 1.0 - chance)
}

fn beyond_chance(disagreement: f64, by_chance: f64) -> AgreementValue {
    if by_chance > 0.0 {
        Ok(1.0 - disagreement / by_chance)
    } else {
        Err(Undefined::OneValue)
    }
}

fn over_cells(levels: usize, term: impl Fn(usize, usize) -> f64) -> f64 {
    (0..levels)
        .flat_map(|a| (0..levels).map(move |b| (a, b)))
        .map(|(a, b)| term(a, b))
        .sum()
}

type Distance = fn(usize, usize) -> f64;

fn nominal(a: usize, b: usize) -> f64 {
    f64::from(a != b)
}

fn linear(a: usize, b: usize) -> f64 {
    a.abs_diff(b) as f64
}

fn quadratic(a: usize, b: usize) -> f64 {
    linear(a, b) * linear(a, b)
}
