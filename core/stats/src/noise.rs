//! How often a mean difference exceeds a tolerance when nothing truly differs.

use crate::normal::normal_upper_tail;

/// The chance that the mean loss on 0/1 scores exceeds `tolerance`, where each of `pairs` differs
/// with chance `discordance`, either way alike.
///
/// # Procedure
///
/// Up to 2,000 pairs, the distribution of losses less gains is computed exactly. Beyond that it is
/// taken to be normal, with a continuity correction.
pub fn binary_breach_chance(pairs: usize, discordance: f64, tolerance: f64) -> f64 {
    const EXACT_UP_TO: usize = 2_000;
    let allowed = libm::floor(tolerance * pairs as f64 + 1e-9);
    if pairs > EXACT_UP_TO {
        return normal_upper_tail((allowed + 0.5) / libm::sqrt(pairs as f64 * discordance));
    }
    // After the loop, `chances[pairs + k]` is the chance of `k` more losses than gains.
    let mut chances = vec![1.0];
    for _ in 0..pairs {
        let at = |index: Option<usize>| {
            index
                .and_then(|index| chances.get(index))
                .copied()
                .unwrap_or(0.0)
        };
        chances = (0..chances.len() + 2)
            .map(|i| {
                (at(Some(i)) + at(i.checked_sub(2))) * discordance / 2.0
                    + at(i.checked_sub(1)) * (1.0 - discordance)
            })
            .collect();
    }
    chances
        .iter()
        .skip(pairs + 1)
        .skip(allowed as usize)
        .sum::<f64>()
        .abs()
}

/// The chance that the mean of `pairs` normal differences, each with mean 0 and standard deviation
/// `spread`, exceeds `tolerance`.
pub fn normal_breach_chance(pairs: usize, spread: f64, tolerance: f64) -> f64 {
    normal_upper_tail(tolerance * libm::sqrt(pairs as f64) / spread)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_cases_match_counting_by_hand() {
        // Two pairs: both lost (1/16), or one lost and one tied (2 · 1/4 · 1/2).
        assert_eq!(binary_breach_chance(2, 0.5, 0.0), 5.0 / 16.0);
        assert_eq!(binary_breach_chance(2, 0.5, 0.5), 1.0 / 16.0);
        assert_eq!(binary_breach_chance(2, 0.5, 1.0), 0.0);
        assert!((normal_breach_chance(100, 10.0, 1.959_963_985) - 0.025).abs() < 1e-9);
    }

    #[test]
    fn the_approximation_continues_the_exact_figure() {
        assert!(
            (binary_breach_chance(2_000, 0.1, 0.01) - binary_breach_chance(2_001, 0.1, 0.01)).abs()
                < 1e-3
        );
    }
}
