//! A run whose outputs predict a real message. Its actual message is rated as one more output, and
//! its scores say how the predictions match it. Which cases and rules it has is the business of
//! `persona`.

mod labelling;
mod labels;
mod prediction;
mod scores;

use std::collections::{BTreeMap, BTreeSet};

pub(crate) use labelling::{LabelRow, questions_of};
pub use labels::{Label, LabelField, LabelStage, Labels, TAGS};
pub use prediction::Confidence;
pub(crate) use prediction::Prediction;
pub use scores::{Errors, LENGTH_METRICS, metrics};
use sealbook_ledger::Hash;

use super::analysis::{Evidence, ScoreRow};
use super::model::Caller;
use super::{Cell, Run};

/// The name under which the real message stands among a case's conditions.
pub(crate) const ACTUAL: &str = "actual";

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
    /// The hash of each request. It can be checked only once the chat is revealed.
    pub requests: BTreeMap<Cell, Hash>,
    /// Each case's burst, from the reveal on.
    pub actual: BTreeMap<String, Vec<String>>,
    /// Both from the evaluation on.
    pub labels: BTreeMap<Cell, Labels>,
    pub scores: Vec<ScoreRow>,
}

impl Cell {
    pub fn first(case: &str, condition: &str) -> Self {
        Self {
            case: case.to_owned(),
            condition: condition.to_owned(),
            replicate: 1,
        }
    }

    pub fn actual(case: &str) -> Self {
        Self::first(case, ACTUAL)
    }
}

impl Run {
    /// `None` for a failure, and for a text that is withheld.
    pub fn prediction(&self, cell: &Cell) -> Option<Prediction> {
        let text = self
            .outputs
            .get(cell)
            .filter(|_| self.has_usable_output(cell))?
            .text
            .as_deref()?;
        Prediction::read(text, self.trial.as_ref()?.confidence)
    }

    pub(crate) fn is_actual(&self, cell: &Cell) -> bool {
        self.trial.is_some()
            && self.roster.contains_key(&cell.case)
            && *cell == Cell::actual(&cell.case)
    }

    /// An output as raters see it. Of a prediction that is its first message, or beside the
    /// reference all of them.
    pub fn shown_output(&self, cell: &Cell, with_reference: bool) -> Option<String> {
        let Some(trial) = &self.trial else {
            return self.outputs.get(cell)?.text.clone();
        };
        let messages = match self.is_actual(cell) {
            true => trial.actual.get(&cell.case)?.clone(),
            false => self.prediction(cell)?.plan.answer_predicted,
        };
        Some(if with_reference {
            as_burst(&messages)
        } else {
            messages.into_iter().next()?
        })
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
