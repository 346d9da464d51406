//! One iteration: its candidates, their screening, the panel run, and the selection that ends it.

mod results;
mod screening;
mod steps;

use std::sync::Arc;

use sealbook_ledger::{Hash, Result, bad_input, refused};

pub use self::results::Fate;
pub use self::screening::{Damage, Fall};
use super::panel::Seat;
use super::rule::Version;
use super::selection::{Selection, SelectionStatus};
use super::{Lab, Protocol, RuleEdit};

/// One attempt to improve the current rules, from the freeze of its panel on.
#[derive(Debug, Clone)]
pub struct Iteration {
    /// Counted from 1.
    pub number: u32,
    pub parent: Arc<Version>,
    pub protocol: Arc<Protocol>,
    pub protocol_id: Hash,
    pub focus: Option<String>,
    pub diagnosis: String,
    /// When the panel was frozen.
    pub at: String,
    pub seats: Vec<Seat>,
    /// Cases that left the panel because they held a selection up.
    pub replaced: Vec<String>,
    /// In the order of their slots.
    pub candidates: Vec<Candidate>,
    /// The run in which a model proposed them.
    pub proposed_in: Option<u32>,
    /// Fixed when cases are replaced, so that no candidate comes back because the case that it
    /// broke has gone.
    pub fallen: Option<Vec<Fall>>,
    pub selection: Option<Selection>,
}

/// An edit, and the rules that it makes of the parent.
#[derive(Debug, Clone)]
pub struct Candidate {
    pub edit: RuleEdit,
    pub version: Arc<Version>,
}

impl Iteration {
    /// Whether it has a selection that is not held.
    pub fn is_over(&self) -> bool {
        self.selection
            .as_ref()
            .is_some_and(|selection| selection.status != SelectionStatus::Held)
    }

    /// The candidate in a slot, such as `C2`.
    pub fn candidate(&self, slot: &str) -> Option<&Candidate> {
        self.candidates
            .iter()
            .find(|candidate| candidate.edit.slot == slot)
    }

    /// The selected candidate. `None` where the parent stays.
    pub fn winner(&self) -> Option<&Candidate> {
        self.candidate(self.selection.as_ref()?.selected.as_ref()?)
    }
}

impl Lab {
    /// Finds an iteration by its number, counted from 1.
    pub fn iteration(&self, number: u32) -> Result<&Iteration> {
        match self.iterations.get((number as usize).wrapping_sub(1)) {
            Some(iteration) => Ok(iteration),
            None => Err(bad_input!(
                "lab-iteration-unknown",
                number = number,
                count = self.iterations.len()
            )),
        }
    }

    /// The iteration under way. A panel lapses when the rules or the protocol move on without it.
    pub fn open_iteration(&self) -> Result<&Iteration> {
        if let Some(last) = self.iterations.last()
            && !last.is_over()
            && last.parent.name == self.current.name
            && last.protocol == self.protocol
        {
            return Ok(last);
        }
        Err(refused!("lab-no-panel"))
    }

    /// Counts those with candidates. A panel without any can still be replaced.
    pub(super) fn begun_iterations(&self) -> u32 {
        self.iterations
            .iter()
            .filter(|iteration| !iteration.candidates.is_empty())
            .count() as u32
    }

    /// Whether an iteration is under way that has candidates.
    pub fn has_open_candidates(&self) -> bool {
        self.open_iteration()
            .is_ok_and(|iteration| !iteration.candidates.is_empty())
    }

    /// Stores an iteration as the last, in place of any with its number.
    pub(crate) fn put(&mut self, iteration: Iteration) {
        self.iterations.truncate(iteration.number as usize - 1);
        self.iterations.push(iteration.into());
    }
}
