//! The versions under which an event is judged and a run is analysed. Every released one stays in
//! the code.

use serde::{Deserialize, Serialize};

/// What is allowed, what is sent to a model, how its reply is read, and how an output is scored.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum RulesVersion {
    /// The first released rules.
    V1 = 1,
    /// The second released rules.
    V2 = 2,
}

/// How scores become intervals and a verdict.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum MethodVersion {
    /// Intervals come from the percentile bootstrap.
    V1 = 1,
    /// Intervals come from the Bayesian bootstrap.
    V2 = 2,
}

/// The rules and the method that something was frozen under, and keeps for good.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Versions {
    /// What is allowed, and how outputs are read and scored.
    pub rules: RulesVersion,
    /// How scores are analysed.
    pub method: MethodVersion,
}

impl Versions {
    /// The first rules with the first method.
    pub const V1: Self = Self {
        rules: RulesVersion::V1,
        method: MethodVersion::V1,
    };
    /// The second rules with the second method.
    pub const V2: Self = Self {
        rules: RulesVersion::V2,
        method: MethodVersion::V2,
    };
    /// The versions under which anything new is frozen.
    pub const CURRENT: Self = Self::V2;
    /// The pairs that a ledger may name.
    pub const KNOWN: [Self; 2] = [Self::V1, Self::V2];
}

impl Default for Versions {
    fn default() -> Self {
        Self::CURRENT
    }
}

impl RulesVersion {
    /// The number that events and reports give this version.
    pub fn number(self) -> u32 {
        self as u32
    }
}

impl MethodVersion {
    /// The number that events and reports give this version.
    pub fn number(self) -> u32 {
        self as u32
    }
}
