//! The versions under which an event is judged and a run is analysed. Every released one stays in
//! the code.

use serde::{Deserialize, Serialize};

/// What is allowed, what is sent to a model, how its reply is read, and how an output is scored.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum RulesVersion {
    V1 = 1,
    V2 = 2,
}

/// How scores become intervals and a verdict.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum MethodVersion {
    V1 = 1,
    V2 = 2,
}

/// A run keeps those that it was frozen under, and so does a lab or a goal with all its runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Versions {
    pub rules: RulesVersion,
    pub method: MethodVersion,
}

impl Versions {
    pub const V1: Self = Self {
        rules: RulesVersion::V1,
        method: MethodVersion::V1,
    };
    pub const V2: Self = Self {
        rules: RulesVersion::V2,
        method: MethodVersion::V2,
    };
    /// Whatever is frozen from now on is frozen under these.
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
    pub fn number(self) -> u32 {
        self as u32
    }
}

impl MethodVersion {
    pub fn number(self) -> u32 {
        self as u32
    }
}
