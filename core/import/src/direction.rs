//! Which way a metric is better.

use serde::{Deserialize, Serialize};

/// Which way a metric is better.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Direction {
    /// Higher is better.
    #[serde(alias = "maximise", alias = "max", alias = "higher")]
    Maximize,
    /// Lower is better.
    #[serde(alias = "minimise", alias = "min", alias = "lower")]
    Minimize,
}

impl Direction {
    /// A value or difference, signed so that larger is better.
    pub fn gain(self, value: f64) -> f64 {
        if self == Self::Maximize {
            value
        } else {
            0.0 - value
        }
    }

    /// The worst and the best end of a range.
    pub fn worst_and_best(self, [low, high]: [f64; 2]) -> (f64, f64) {
        if self == Self::Maximize {
            (low, high)
        } else {
            (high, low)
        }
    }
}
