//! The recorded form of labels, which a protocol may score by. It says what they mean.

use sealbook_import::Gap;
use sealbook_ledger::{choices, strict};
use serde::{Deserialize, Serialize};

use super::Cell;

choices! {
    /// What a labeller is shown: the context alone, a message after it, or a prediction beside the
    /// actual reply.
    pub enum LabelStage {
        /// The context alone.
        Situation,
        /// A message after its context.
        Message,
        /// A prediction beside the actual reply.
        Adequacy,
    }
}

/// A position among a question's answers, or why there is none.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Label {
    /// The answer's position.
    Chosen(u8),
    /// Why no answer was chosen.
    Null(Gap),
}

/// One for each of the protocol's fields, in their order.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Labels(pub [Label; 7]);

strict! {
    /// Recorded at evaluation, for each prediction and each actual message.
    pub struct LabelRow {
        /// What was labelled.
        pub cell: Cell,
        /// Its labels.
        pub labels: Labels,
    }
}
