//! A run whose outputs predict a real message. Its actual message is rated as one more output, and
//! its scores say how the predictions match it. Which cases and rules it has is decided when
//! the lab starts it.

mod labelling;
mod labels;
mod prediction;
mod protocol;
mod scores;

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};

pub use labels::{LabelField, TAGS};
pub use prediction::Confidence;
pub(crate) use prediction::Prediction;
pub use scores::{Errors, LENGTH_METRICS, metrics};

use crate::run::analysis::{Evidence, ScoreRow};
pub use crate::run::labels::{Label, LabelStage, Labels};
use crate::run::model::Caller;
use crate::run::{Cell, Run};

/// The name under which the real message stands among a case's conditions.
pub(crate) const ACTUAL: &str = "actual";

/// The protocol of a run that predicts, with what that run knows beyond an ordinary one.
#[derive(Debug, Clone)]
pub struct Trial {
    pub confidence: Confidence,
    pub evidence: Evidence,
    /// The last condition's contrasts are corrected as a family of their own.
    pub is_final: bool,
    /// Without one, people label every message.
    pub labeller: Option<Caller>,
    /// How many of the labeller's messages a person labels too.
    pub checks: usize,
    /// The cases whose situation the labeller is to tag.
    pub untagged: BTreeSet<String>,
    /// What earlier runs have labelled of the same messages.
    pub known: BTreeMap<Cell, Labels>,
    /// Each case's burst, from the reveal on.
    pub actual: BTreeMap<String, Vec<String>>,
    /// Both from the evaluation on.
    pub labels: BTreeMap<Cell, Labels>,
    pub scores: Vec<ScoreRow>,
}

impl Cell {
    /// The cell under which a case's real message is labelled.
    pub fn actual(case: &str) -> Self {
        Self::first(case, ACTUAL)
    }
}

impl Run {
    /// Present when its outputs predict real messages.
    pub fn trial(&self) -> Option<&Trial> {
        let protocol: &dyn Any = &*self.protocol;
        protocol.downcast_ref()
    }

    /// Reads a cell's output. `None` for a failure, and for a text that is withheld.
    pub fn prediction(&self, cell: &Cell) -> Option<Prediction> {
        if !self.has_usable_output(cell) {
            return None;
        }
        let text = self.outputs.get(cell)?.text.as_deref()?;
        Prediction::read(text, self.trial()?.confidence)
    }

    /// Whether a cell stands for a case's real message.
    pub fn is_actual(&self, cell: &Cell) -> bool {
        self.trial().is_some()
            && self.roster.contains_key(&cell.case)
            && *cell == Cell::actual(&cell.case)
    }
}

/// Several messages as one passage, in which it shows where each begins.
pub(crate) fn as_burst(messages: &[String]) -> String {
    messages
        .iter()
        .map(|message| format!("▸ {message}"))
        .collect::<Vec<_>>()
        .join("\n")
}
