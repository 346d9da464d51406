//! Scores as the ledger records them.

use sealbook_import::Gap;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Score {
    Value(f64),
    Null(Gap),
}

impl Score {
    pub fn value(self) -> Option<f64> {
        match self {
            Self::Value(value) => Some(value),
            Self::Null(_) => None,
        }
    }

    pub fn of_cell(value: Option<f64>) -> Self {
        value.map_or(Self::Null(Gap::Blank), Self::Value)
    }
}

/// One cell's scores, in the order of the metrics. Recorded in the ledger at evaluation.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ScoreRow {
    pub case: String,
    pub cluster: Option<String>,
    pub condition: String,
    pub replicate: Option<String>,
    /// Who gave the scores, in a table with a row for each rater.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rater: Option<String>,
    pub scores: Vec<Score>,
}

/// One preference between two outputs of a case. Recorded in the ledger at evaluation.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Duel {
    pub metric: String,
    pub case: String,
    pub replicate: u32,
    pub baseline: String,
    pub candidate: String,
    /// The candidate's.
    pub win: Score,
}

/// The ratings behind one output's score, or behind one pair's win. Recorded at evaluation, from
/// method version 2 on.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct RatedScore {
    pub metric: String,
    pub case: String,
    pub replicate: u32,
    /// The output's condition, or a pair's baseline and candidate.
    pub conditions: Vec<String>,
    /// The ratings' mean, unless a majority or an adjudicator decided.
    pub score: f64,
    /// By the rater's pseudonym.
    pub ratings: std::collections::BTreeMap<String, f64>,
}
