//! Why a score is missing.

use serde::{Deserialize, Serialize};

/// Why a cell has no score.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Gap {
    /// The table has no row for it.
    Missing,
    /// The table's cell is empty or `NA`.
    Blank,
    /// The call gave no usable output.
    ProtocolFailure,
    /// The metric does not apply to the case.
    NotApplicable,
    /// The case has no label to score against.
    NoLabel,
    /// The scorer needs a number, and the label is none.
    LabelNotANumber,
    /// The raters, the judge or the code scorer could not say.
    CannotJudge,
    /// The raters' answers were tied.
    RatersTied,
    /// No run of the judge gave a reply that could be read.
    Unreadable,
    /// The server did not report it, or the output came from no call.
    Unmeasured,
    /// The run was evaluated without it, for a stated reason.
    Unscored,
    /// The actual message does nothing clear that a prediction could match.
    Ambiguous,
    /// The code scorer crashed, hung or gave something that is no score.
    ScorerFailed,
}

impl Gap {
    /// Whether the cause lies in the case, so that no output could have got a score.
    pub fn lies_in_the_case(self) -> bool {
        matches!(
            self,
            Self::NotApplicable | Self::NoLabel | Self::LabelNotANumber | Self::Ambiguous
        )
    }
}
