//! Score intervals for 0/1 data.

use crate::bisection::bisect;
use crate::interval::Interval;
use crate::normal::critical_z;

/// Wilson's score interval for one proportion, with no continuity correction.
///
/// # Edge cases
///
/// `trials` is at least 1. With no successes the lower end is exactly 0, and with no failures the
/// upper end is exactly 1.
///
/// # References
///
/// The tests compare it with statsmodels.
pub fn wilson(successes: usize, trials: usize, alpha: f64) -> Interval {
    let k = successes as f64;
    let n = trials as f64;
    let z = critical_z(alpha);
    let centre = (k + z * z / 2.0) / (n + z * z);
    let margin = z * libm::sqrt(k * (n - k) / n + z * z / 4.0) / (n + z * z);
    Interval {
        lo: if successes == 0 { 0.0 } else { centre - margin },
        hi: if successes == trials {
            1.0
        } else {
            centre + margin
        },
    }
}

/// Tango's score interval for the difference of paired proportions, (rose − fell) / pairs.
///
/// # Procedure
///
/// Each end is the difference at which the score statistic reaches the critical z, found by
/// bisection.
///
/// # Edge cases
///
/// `pairs` is at least 1. Unlike the bootstrap, it has width even when no pair differs.
pub fn tango(rose: usize, fell: usize, pairs: usize, alpha: f64) -> Interval {
    let b = rose as f64;
    let c = fell as f64;
    let n = pairs as f64;
    let z = critical_z(alpha);
    let standard_error = |delta: f64| {
        let linear = (2.0 * n - b + c) * delta - b - c;
        let discriminant = linear * linear + 8.0 * n * c * delta * (1.0 - delta);
        let fall_rate = (libm::sqrt(discriminant.max(0.0)) - linear) / (4.0 * n);
        libm::sqrt((n * (2.0 * fall_rate + delta * (1.0 - delta))).max(0.0))
    };
    let estimate = (b - c) / n;
    Interval {
        lo: bisect(-1.0, estimate, |delta| {
            b - c - n * delta > z * standard_error(delta)
        }),
        hi: bisect(estimate, 1.0, |delta| {
            n * delta - (b - c) < z * standard_error(delta)
        }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(found: Interval, lo: f64, hi: f64) {
        assert!(
            (found.lo - lo).abs() < 1e-9 && (found.hi - hi).abs() < 1e-9,
            "{found:?}"
        );
    }

    #[test]
    fn wilson_matches_statsmodels() {
        check(wilson(9, 11, 0.05), 0.523019438039, 0.948632310254);
        check(wilson(0, 119, 0.1), 0.000000000000, 0.022230240113);
    }

    /// The expected ends maximise the trinomial likelihood numerically with scipy, not by the
    /// closed form.
    #[test]
    fn tango_matches_a_numerical_score_test() {
        check(tango(8, 3, 60, 0.05), -0.028589940522, 0.202650227079);
    }

    #[test]
    fn tango_has_width_without_discordant_pairs() {
        let z = critical_z(0.05);
        let margin = z * z / (119.0 + z * z);
        check(tango(0, 0, 119, 0.05), -margin, margin);
    }
}
