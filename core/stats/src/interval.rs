//! A confidence interval, and the quantiles that give one.

use crate::moments::mean;

/// The two ends of a confidence interval.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Interval {
    /// The lower end.
    pub lo: f64,
    /// The upper end.
    pub hi: f64,
}

impl Interval {
    /// The percentile interval of resampled values, of which there is at least one.
    pub(super) fn of(mut means: Vec<f64>, alpha: f64) -> Self {
        means.sort_unstable_by(f64::total_cmp);
        Self {
            lo: quantile(&means, alpha / 2.0),
            hi: quantile(&means, 1.0 - alpha / 2.0),
        }
    }

    /// Cuts the interval off at the ends of a scale, if there is one.
    pub fn within(self, scale: Option<[f64; 2]>) -> Self {
        scale.map_or(self, |[low, high]| Self {
            lo: self.lo.max(low),
            hi: self.hi.min(high),
        })
    }

    /// The mean of each end, or `None` of no intervals.
    pub fn mean_of(intervals: &[Interval]) -> Option<Self> {
        let lows: Vec<f64> = intervals.iter().map(|interval| interval.lo).collect();
        let highs: Vec<f64> = intervals.iter().map(|interval| interval.hi).collect();
        Some(Self {
            lo: mean(&lows)?,
            hi: mean(&highs)?,
        })
    }
}

/// Linear interpolation between order statistics, numpy's default.
fn quantile(sorted: &[f64], share: f64) -> f64 {
    let position = share * (sorted.len() - 1) as f64;
    let below = position as usize;
    let above = (below + 1).min(sorted.len() - 1);
    sorted[below] + (sorted[above] - sorted[below]) * (position - below as f64)
}
