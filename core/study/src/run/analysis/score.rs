//! Scores as the ledger records them.

use sealbook_import::Gap;
use serde::{Deserialize, Serialize};

/// A number, or why there is none.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Score {
    /// The number.
    Value(f64),
    /// A missing score, which is never read as 0.
    Null(Gap),
}

impl Score {
    /// `None` for a null.
    pub fn value(self) -> Option<f64> {
        match self {
            Self::Value(value) => Some(value),
            Self::Null(_) => None,
        }
    }

    /// The score in a table's cell, which may be blank.
    pub fn of_cell(value: Option<f64>) -> Self {
        value.map_or(Self::Null(Gap::Blank), Self::Value)
    }
}

/// One cell's scores, in the order of the metrics. Recorded in the ledger at evaluation.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ScoreRow {
    /// The case's id.
    pub case: String,
    /// Its cluster, unless it stands alone.
    pub cluster: Option<String>,
    /// The condition's name.
    pub condition: String,
    /// Its replicate, where there are several.
    pub replicate: Option<String>,
    /// Who gave the scores, in a table with a row for each rater.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rater: Option<String>,
    /// One for each metric.
    pub scores: Vec<Score>,
}

/// One preference between two outputs of a case. Recorded in the ledger at evaluation.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Duel {
    /// The metric's name.
    pub metric: String,
    /// The case's id.
    pub case: String,
    /// Counted from 1.
    pub replicate: u32,
    /// The first condition of the pair.
    pub baseline: String,
    /// The second condition of the pair.
    pub candidate: String,
    /// The candidate's: 1 for a win, 0 for a loss and a half for a tie.
    pub win: Score,
}

/// The ratings behind one output's score, or behind one pair's win. Recorded at evaluation, from
/// method version 2 on.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct RatedScore {
    /// The metric's name.
    pub metric: String,
    /// The case's id.
    pub case: String,
    /// Counted from 1.
    pub replicate: u32,
    /// The output's condition, or a pair's baseline and candidate.
    pub conditions: Vec<String>,
    /// The ratings' mean, unless a majority or an adjudicator decided.
    pub score: f64,
    /// By the rater's pseudonym.
    pub ratings: std::collections::BTreeMap<String, f64>,
}
