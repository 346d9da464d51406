//! Plain numbers in and out. Knows nothing of cases, conditions or prompts.
//!
//! Results are bit-identical on every target: only IEEE arithmetic and `libm` are used, and every
//! resampled sum is exact, so its order does not matter. `docs/statistics.md` states each method.

pub mod agreement;
mod bayesian;
mod bootstrap;
pub mod calibration;
mod clusters;
mod lanes;
mod noise;
mod pareto;
pub mod power;
pub mod ppi;
mod proportion;
mod random;
mod raters;
mod significance;
pub mod strengths;
mod student;
mod totals;

pub use bayesian::Posterior;
pub use bootstrap::{Interval, Resampling, Watcher, intervals};
pub use clusters::ClusterSums;
pub use noise::{binary_breach_chance, normal_breach_chance};
pub use pareto::{dominates, frontier};
pub use proportion::{tango, wilson};
pub use raters::{Influence, RaterAllowance};
pub use significance::{holm, sign_flip_guard, sign_flips};

/// Differences below this share of the values' size are floating-point noise.
pub const ROUNDING: f64 = 1e-12;

/// Receives the share of a long job that is done, from 0 to 1.
pub type Progress<'a> = &'a mut dyn FnMut(f64);

pub fn mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

pub fn sample_sd(values: &[f64]) -> Option<f64> {
    let centre = mean(values).filter(|_| values.len() > 1)?;
    let squares: f64 = values
        .iter()
        .map(|value| (value - centre) * (value - centre))
        .sum();
    Some(libm::sqrt(squares / (values.len() - 1) as f64))
}

/// The point in `low..high` where `is_below` stops holding.
fn bisect(mut low: f64, mut high: f64, is_below: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..100 {
        let middle = (low + high) / 2.0;
        *(if is_below(middle) {
            &mut low
        } else {
            &mut high
        }) = middle;
    }
    (low + high) / 2.0
}

fn normal_upper_tail(z: f64) -> f64 {
    libm::erfc(z / std::f64::consts::SQRT_2) / 2.0
}

/// The `z` with `alpha / 2` of the standard normal above it.
pub fn critical_z(alpha: f64) -> f64 {
    bisect(0.0, 40.0, |z| normal_upper_tail(z) > alpha / 2.0)
}
