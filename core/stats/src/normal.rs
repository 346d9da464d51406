//! The standard normal distribution.

use crate::bisection::bisect;

/// The `z` with `alpha / 2` of the standard normal above it, found by bisection from 0 to 40.
pub fn critical_z(alpha: f64) -> f64 {
    bisect(0.0, 40.0, |z| normal_upper_tail(z) > alpha / 2.0)
}

/// The chance of a value above `z`.
pub(super) fn normal_upper_tail(z: f64) -> f64 {
    libm::erfc(z / std::f64::consts::SQRT_2) / 2.0
}
