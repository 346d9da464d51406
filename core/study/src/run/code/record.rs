//! What a run keeps of its code's work.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_import::Gap;
use sealbook_import::content::Content;
use sealbook_ledger::{MediaFiles, choices, limits, strict};
use serde::{Deserialize, Serialize};

use super::{CodeOwner, FrozenCode};
use crate::run::analysis::Score;
use crate::run::plan::Metric;
use crate::run::{Cell, Run, RunState};

choices! {
    /// Why a call of a system or a scorer gave nothing that can be used.
    pub enum CodeFailure {
        /// It ended with an error.
        Crashed,
        /// Its time ran out.
        TimedOut,
        /// The service answered with an error.
        HttpError,
        /// It gave nothing, or only blanks or reasoning.
        Empty,
        /// What it gave is not UTF-8.
        NotText,
        /// What it gave is past the limit.
        TooLong,
        /// What it gave has no output where the plan says, or is no score.
        Unreadable,
        /// The score is not a number, or is infinite.
        NotFinite,
        /// The score lies outside the metric's range.
        OutOfRange,
    }
}

strict! {
    /// One call of a system. Recorded in the ledger, apart from its output.
    pub struct SystemCall {
        /// What it was for.
        pub cell: Cell,
        /// Of the last attempt, as the host measured it.
        pub latency_ms: u32,
        /// Null if its output can be used.
        pub failure: Option<CodeFailure>,
    }

    /// What a code scorer made of one output. Recorded in the ledger.
    pub struct CodeScore {
        /// The metric's name.
        pub metric: String,
        /// Whose output it scored.
        pub cell: Cell,
        /// Null if the scorer failed, or said that it has no score.
        pub value: Option<f64>,
        /// Null unless the scorer failed.
        pub failure: Option<CodeFailure>,
    }
}

/// What one call gave, on its way to the ledger.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CodeResult {
    /// Its condition or metric.
    pub owner: CodeOwner,
    /// What it was for.
    pub cell: Cell,
    /// What it gave.
    pub value: CodeValue,
    /// An error's text, or a scorer's reason.
    pub detail: Option<String>,
    /// Of the last attempt.
    pub latency_ms: u32,
}

/// A reply, once it has been judged.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum CodeValue {
    /// A system's output.
    Output {
        /// With a reference for each image or clip.
        content: Content,
        /// Those images and clips.
        media: MediaFiles,
    },
    /// A scorer's score, or its word that it has none.
    Score(Option<f64>),
    /// Nothing that can be used.
    Failed(CodeFailure),
}

/// All that a run knows of its code.
#[derive(Debug, Clone, Default)]
pub struct CodeRecord {
    /// The code that the run is held to. `None` in a draft, and when withheld.
    pub frozen: Option<FrozenCode>,
    /// The calls of its systems.
    pub calls: BTreeMap<Cell, SystemCall>,
    /// By metric, then cell.
    pub scores: BTreeMap<String, BTreeMap<Cell, CodeScore>>,
    /// Errors' texts and scorers' reasons. An ordinary bundle lacks them.
    pub details: BTreeMap<(CodeOwner, Cell), String>,
    /// The code before each change that was accepted, the freeze's first. `None` when withheld.
    pub replaced: Vec<Option<FrozenCode>>,
    /// The metrics whose scorers were changed.
    pub changed_scorers: BTreeSet<String>,
}

impl CodeValue {
    /// `None` unless the call failed.
    pub fn failure(&self) -> Option<CodeFailure> {
        match self {
            Self::Failed(failure) => Some(*failure),
            Self::Output { .. } | Self::Score(_) => None,
        }
    }
}

impl CodeRecord {
    /// `None` while the scorer has not been called for this cell.
    pub fn score(&self, metric: &str, cell: &Cell) -> Option<Score> {
        let scored = self.scores.get(metric)?.get(cell)?;
        Some(match (scored.value, scored.failure) {
            (Some(value), _) => Score::Value(value),
            (None, Some(_)) => Score::Null(Gap::ScorerFailed),
            (None, None) => Score::Null(Gap::CannotJudge),
        })
    }

    /// The code as the freeze recorded it, whatever change was accepted later.
    pub fn at_freeze(&self) -> Option<&FrozenCode> {
        self.replaced.first().unwrap_or(&self.frozen).as_ref()
    }

    /// How long a system took over this cell, in milliseconds.
    pub fn latency(&self, cell: &Cell) -> Option<f64> {
        self.calls.get(cell).map(|call| call.latency_ms.into())
    }

    /// Each recorded call of a program, with its failure if it failed.
    pub fn calls_of(&self, owner: &CodeOwner) -> Vec<(&Cell, Option<CodeFailure>)> {
        match owner {
            CodeOwner::Condition(name) => self
                .calls
                .values()
                .filter(|call| call.cell.condition == *name)
                .map(|call| (&call.cell, call.failure))
                .collect(),
            CodeOwner::Metric(name) => self
                .scores
                .get(name)
                .into_iter()
                .flat_map(BTreeMap::values)
                .map(|score| (&score.cell, score.failure))
                .collect(),
        }
    }
}

impl Metric {
    /// Whether a scorer may give this value.
    pub(crate) fn allows(&self, value: f64) -> bool {
        let widest = [-limits::SCORE_MAGNITUDE, limits::SCORE_MAGNITUDE];
        let [low, high] = self.range.unwrap_or(widest);
        (low..=high).contains(&value)
    }
}

impl Run {
    /// Whether the run waits for this program to be called on this cell.
    pub(crate) fn awaits_code(&self, owner: &CodeOwner, cell: &Cell) -> bool {
        match owner {
            CodeOwner::Condition(name) => {
                self.state == RunState::Frozen
                    && cell.condition == *name
                    && !self.outputs.contains_key(cell)
                    && self.needs_outputs(&cell.case)
            }
            CodeOwner::Metric(name) => {
                self.state == RunState::Revealed
                    && self.has_usable_output(cell)
                    && self.is_in_play(&cell.case)
                    && self.code.score(name, cell).is_none()
            }
        }
    }

    /// The calls of systems or of scorers that its present state still waits for.
    pub fn open_code_calls(&self) -> Vec<(CodeOwner, Cell)> {
        let mut open = Vec::new();
        for program in self.plan.programs() {
            for cell in self.cells() {
                if self.awaits_code(&program.owner, &cell) {
                    open.push((program.owner.clone(), cell));
                }
            }
        }
        open
    }
}
