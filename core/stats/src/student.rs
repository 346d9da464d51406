//! Student's t distribution, for any positive degrees of freedom.

use crate::normal::critical_z;

/// The `t` with `alpha / 2` of the distribution above it.
pub(super) fn critical_t(alpha: f64, freedom: f64) -> f64 {
    // On logarithmic axes the tail is concave, so Newton's method closes in from any start.
    let mut t = critical_z(alpha).max(1e-9);
    for _ in 0..60 {
        let tail = two_tails(t, freedom);
        let step = libm::log(tail / alpha) * tail / (2.0 * t * density(t, freedom));
        t *= libm::exp(step.clamp(-3.0, 3.0));
        if step.abs() < 1e-12 {
            break;
        }
    }
    t
}

fn density(t: f64, freedom: f64) -> f64 {
    let height = -log_beta(freedom / 2.0, 0.5) - libm::log(freedom) / 2.0;
    libm::exp(height - (freedom + 1.0) / 2.0 * libm::log1p(t * t / freedom))
}

/// The chance of a value farther from 0 than `t`.
pub(super) fn two_tails(t: f64, freedom: f64) -> f64 {
    let half = freedom / 2.0;
    let outer = freedom / (freedom + t * t);
    let inner = t * t / (freedom + t * t);
    let front = libm::exp(
        0.5 * libm::log(inner) - half * libm::log1p(t * t / freedom) - log_beta(half, 0.5),
    );
    // Each form of the incomplete beta function converges quickly on its own side.
    if outer < (half + 1.0) / (half + 2.5) {
        front / (half * beta_fraction(outer, half, 0.5))
    } else {
        1.0 - front / (0.5 * beta_fraction(inner, 0.5, half))
    }
}

fn log_beta(a: f64, b: f64) -> f64 {
    libm::lgamma(a) + libm::lgamma(b) - libm::lgamma(a + b)
}

/// The continued fraction 1 + d₁ / (1 + d₂ / …) of the incomplete beta function, by Lentz's method.
fn beta_fraction(x: f64, a: f64, b: f64) -> f64 {
    let mut value = 1.0;
    let mut numerators = 1.0;
    let mut denominators = 0.0;
    for index in 1..10_000_u32 {
        let m = f64::from(index / 2);
        let term = if index % 2 == 1 {
            -(a + m) * (a + b + m) * x / ((a + 2.0 * m) * (a + 2.0 * m + 1.0))
        } else {
            m * (b - m) * x / ((a + 2.0 * m - 1.0) * (a + 2.0 * m))
        };
        numerators = 1.0 + term / numerators;
        denominators = 1.0 / (1.0 + term * denominators);
        value *= numerators * denominators;
        if (numerators * denominators - 1.0).abs() < 1e-15 {
            break;
        }
    }
    value
}

#[test]
fn critical_values_match_scipy() {
    for (alpha, freedom, expected) in [
        (0.05, 1.0, 12.7062047362),
        (0.05, 2.0, 4.30265272975),
        (0.05, 7.3, 2.34506673655),
        (0.5, 30.0, 0.682755693321),
        (0.99, 5.0, 0.0131719846726),
        (1e-09, 2.0, 31622.776578),
        (1e-06, 9999.0, 4.89468892153),
    ] {
        let found = critical_t(alpha, freedom);
        assert!(
            (found / expected - 1.0).abs() < 1e-8,
            "{found} for {alpha} and {freedom}"
        );
    }
}
