//! Finding runs, results and tags among a lab's rounds.

use std::collections::BTreeSet;
use std::sync::Arc;

use sealbook_ledger::{Result, refused};

use super::Round;
use crate::persona::effects::Observed;
use crate::persona::trial::{Label, LabelStage, Labels, TAGS, Trial};
use crate::persona::{LabWithRuns, RunPurpose};
use crate::run::{Cell, Run, RunState};

impl<'a> LabWithRuns<'a> {
    /// A run that is known to be the lab's.
    pub fn run(self, id: u32) -> &'a Run {
        &self.runs[id as usize - 1]
    }

    /// The labels and scores of a round's run.
    pub fn trial(self, round: &Round) -> &'a Trial {
        self.run(round.run).trial().expect("a round's run")
    }

    /// The one run that is under way. A consultation ends when it is sealed.
    pub fn open_run(self) -> Option<&'a Run> {
        let run = self.runs.last()?;
        let end = match run.trial() {
            Some(_) => RunState::Evaluated,
            None => RunState::Sealed,
        };
        (run.abandoned.is_none() && run.state < end).then_some(run)
    }

    /// Whether the lab waits to be told what to do about the run's unusable replies.
    pub fn is_paused(self, run: &Run) -> bool {
        let Some(round) = self.lab.round(run.id) else {
            return false;
        };
        // A single gap in a panel holds its selection up.
        let needs_all = round.purpose == RunPurpose::Compare && run.open_work().is_none();
        run.has_many_unusable() || (needs_all && !run.unusable_calls().is_empty())
    }

    /// The evaluated rounds, in order.
    pub fn rounds(self) -> impl DoubleEndedIterator<Item = &'a Round> + Clone {
        self.lab
            .rounds
            .iter()
            .map(Arc::as_ref)
            .filter(move |round| self.run(round.run).state == RunState::Evaluated)
    }

    /// The evaluated rounds of one purpose, in order.
    pub fn rounds_for(
        self,
        purpose: RunPurpose,
    ) -> impl DoubleEndedIterator<Item = &'a Round> + Clone {
        self.rounds().filter(move |round| round.purpose == purpose)
    }

    /// The evaluated rounds whose labels follow the present guide and labeller.
    pub fn labelled_rounds(self) -> impl DoubleEndedIterator<Item = &'a Round> {
        self.rounds().filter(move |round| {
            round.purpose != RunPurpose::FirstLook && round.protocol.labels_like(&self.lab.protocol)
        })
    }

    /// The final test, once its scenes have been opened.
    pub fn final_round(self) -> Option<&'a Round> {
        let mut rounds = self.lab.rounds.iter().map(Arc::as_ref);
        rounds.find(|round| {
            round.purpose == RunPurpose::Final && self.run(round.run).state >= RunState::Revealed
        })
    }

    pub(crate) fn check_final_unopened(self) -> Result<()> {
        match self.final_round() {
            Some(round) => Err(refused!("lab-final-once", run = round.run)),
            None => Ok(()),
        }
    }

    /// One prediction's labels beside those of the real message.
    pub fn observed(self, round: &Round, cell: &Cell) -> Option<Observed> {
        let trial = self.trial(round);
        Some(Observed {
            case: cell.case.clone(),
            predicted: *trial.labels.get(cell)?,
            actual: *trial.labels.get(&Cell::actual(&cell.case))?,
            lengths: trial.length_errors(cell),
        })
    }

    /// A version's first prediction of a case, if the round has one.
    pub(crate) fn observed_under(
        self,
        round: &Round,
        version: &str,
        case: &str,
    ) -> Option<Observed> {
        let arm = round.arm_of(version)?;
        self.observed(round, &Cell::first(case, &arm.name))
    }

    /// The latest result of a version on a case, under the present protocol.
    pub fn latest(self, version: &str, case: &str) -> Option<(&'a Round, Cell, Observed)> {
        for round in self.labelled_rounds().rev() {
            if round.protocol.asks_like(&self.lab.protocol)
                && let Some(arm) = round.arm_of(version)
            {
                let cell = Cell::first(case, &arm.name);
                if let Some(observed) = self.observed(round, &cell) {
                    return Some((round, cell, observed));
                }
            }
        }
        None
    }

    /// The latest labels of a case's real message.
    pub(crate) fn actual(self, case: &str) -> Option<Labels> {
        self.labelled_rounds()
            .rev()
            .find_map(|round| self.trial(round).labels.get(&Cell::actual(case)).copied())
    }

    /// Every revealed case that has been in a run, in the order of first use.
    pub fn archive(self) -> Vec<&'a String> {
        let mut seen = BTreeSet::new();
        self.rounds()
            .flat_map(|round| &round.cases)
            .filter(|case| seen.insert(*case))
            .collect()
    }

    /// A person's tag, or else the labeller's.
    pub fn tag(self, case: &str) -> Option<&'a str> {
        match self.lab.tags.get(case) {
            Some(tag) => Some(tag),
            None => self
                .rounds()
                .find_map(|round| self.labellers_tag(round, case)),
        }
    }

    /// A case's tag, which is `unknown` where nobody has given one.
    pub fn tag_or_unknown(self, case: &str) -> &'a str {
        self.tag(case).unwrap_or("unknown")
    }

    fn labellers_tag(self, round: &Round, case: &str) -> Option<&'a str> {
        let run = self.run(round.run);
        match run.model_label(&Cell::actual(case), LabelStage::Situation, 0)? {
            Label::Chosen(position) => TAGS.get(usize::from(position)).copied(),
            Label::Null(_) => TAGS.last().copied(),
        }
    }
}
