//! What a quick compare had to assume. No verdict may rest on any of it.

use serde::{Deserialize, Serialize};

/// What neither the options nor the files settle. A study's plan states all of it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Assumed {
    /// The metrics for which it is not known whether higher or lower is better. Their `direction`
    /// is `maximize` only as a stand-in: a contrast's `fixed` counts the cases that rose, and
    /// `broken` those that fell.
    pub directions: Vec<String>,
    /// The baseline is only the condition whose name sorts first.
    pub baseline: bool,
    /// Where the baseline is assumed, each condition that it could be.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub possible_baselines: Vec<String>,
    /// The primary metric is only the likeliest of several.
    pub primary: bool,
}
