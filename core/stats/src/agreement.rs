//! Agreement among raters. A rating is a level: its position on the scale, counted from 0.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::bootstrap::Resampling;
use crate::interval::Interval;
use crate::random::{NumpyRng, UniformBelow};

/// Why a coefficient cannot be computed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Undefined {
    /// No item was rated by two raters.
    NoSharedItem,
    /// Only one level was given. Chance agreement is then as high as the agreement itself.
    OneValue,
    /// The items have different numbers of ratings.
    UnequalCounts,
    /// The coefficient needs a scale whose levels have an order.
    Unordered,
}

type AgreementValue = Result<f64, Undefined>;

/// A coefficient of agreement, with its bootstrap interval.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Estimated {
    /// The coefficient, or why there is none.
    pub value: AgreementValue,
    /// `None` where the coefficient is undefined, in the data or in over a tenth of the resamples.
    pub interval: Option<Interval>,
}

/// Measures agreement among any number of raters: raw agreement, Fleiss' kappa, Gwet's AC1, then
/// Krippendorff's nominal, ordinal and interval alpha.
///
/// Each item is the levels that it was given, and has at least one.
///
/// # Procedure
///
/// Each interval is a percentile bootstrap over items, under the first seed.
///
/// # Edge cases
///
/// An item with one rating counts only towards how common each level is. Fleiss' kappa is undefined
/// unless all items have equally many ratings. A single item gives no interval.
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

/// Measures agreement between two raters: raw agreement, Cohen's kappa plain and with linear and
/// quadratic weights, then Gwet's AC1.
///
/// # Procedure
///
/// Each item is the two levels that it was given. Each interval is a percentile bootstrap over
/// items, under the first seed.
///
/// # Edge cases
///
/// With no items, everything is undefined. So are the kappas where either rater never varies.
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

/// Computes coefficients on the tallied items, and on each resample of them for the intervals.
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
    let mut values = vec![Vec::new(); N];
    let resamples = if kind_of.len() > 1 {
        settings.resamples
    } else {
        0
    };
    for _ in 0..resamples {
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
        let values = values.next().unwrap_or_default();
        // What is left after many undefined resamples no longer stands for all of them.
        let is_sound = value.is_ok() && 10 * values.len() >= 9 * settings.resamples as usize;
        let interval = is_sound.then(|| Interval::of(values, settings.alpha));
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

/// The coefficients of [`of_all`], from each pattern of ratings and how often it occurs.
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
    let midranks = midranks(&totals);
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

/// The mean rank of the ratings at each level, which the ordinal distance compares.
fn midranks(totals: &[f64]) -> Vec<f64> {
    let mut midranks = Vec::with_capacity(totals.len());
    let mut below = 0.0;
    for count in totals {
        below += count;
        midranks.push(below - count / 2.0);
    }
    midranks
}

/// The coefficients of [`of_pair`], from each pair of levels and how often it occurs.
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
    let down = distances_down(&first, &second);
    let up = distances_down(&second, &first);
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
        kappa(nominal, items * items - down.equal),
        kappa(linear, down.linear + up.linear),
        kappa(quadratic, down.quadratic + up.quadratic),
        gwet(raw, &shares),
    ]
}

#[derive(Default)]
struct DistanceSums {
    equal: f64,
    linear: f64,
    quadratic: f64,
}

/// Over every rating of `a` with every rating of `b`: how many are equal, and the summed distance
/// and squared distance where `b`'s is lower. One pass, since every resample of every pair of
/// raters needs it.
fn distances_down(a: &[f64], b: &[f64]) -> DistanceSums {
    let mut totals = DistanceSums::default();
    let mut below = 0.0;
    let mut steps = 0.0;
    let mut squares = 0.0;
    for (of_a, of_b) in a.iter().zip(b) {
        totals.equal += of_a * of_b;
        totals.linear += of_a * steps;
        totals.quadratic += of_a * squares;
        below += of_b;
        squares += 2.0 * steps + below;
        steps += below;
    }
    totals
}

/// Gwet's AC1, from raw agreement and each level's share of the ratings.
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

/// One less the ratio of the observed disagreement to that expected by chance.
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
