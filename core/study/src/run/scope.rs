//! What an event, a step or a call belongs to.

use serde::{Deserialize, Serialize};

/// One run, or the study as a whole. It is stored as the run's number, or 0 for the study.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "u32", into = "u32")]
pub enum Scope {
    /// The study as a whole.
    Study,
    /// Runs are counted from 1.
    Run(u32),
}

impl Scope {
    /// The run's number, unless it is the study as a whole.
    pub fn run(self) -> Option<u32> {
        match self {
            Self::Study => None,
            Self::Run(id) => Some(id),
        }
    }
}

impl From<u32> for Scope {
    fn from(stored: u32) -> Self {
        if stored == 0 {
            Self::Study
        } else {
            Self::Run(stored)
        }
    }
}

impl From<Scope> for u32 {
    fn from(scope: Scope) -> Self {
        scope.run().unwrap_or(0)
    }
}
