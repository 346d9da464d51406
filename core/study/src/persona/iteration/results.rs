//! What an iteration's runs show: each candidate's scores, the selection, and what became of each.

use sealbook_ledger::choices;

use super::Iteration;
use crate::persona::round::Round;
use crate::persona::selection::{Entrant, PARENT, Selection, SelectionStatus};
use crate::persona::{LabWithRuns, RunPurpose, SelectionAxis};
use crate::run::Cell;

choices! {
    /// What became of a candidate in its iteration.
    pub enum Fate { Fell, Vetoed, Dominated, Selected, Shadow, Outranked, Undecided }
}

impl<'a> LabWithRuns<'a> {
    /// An iteration's latest evaluated run of one purpose.
    pub fn round_of(self, iteration: &Iteration, purpose: RunPurpose) -> Option<&'a Round> {
        self.rounds_for(purpose)
            .rfind(|round| round.iteration == iteration.number)
    }

    /// The latest run on the panel as it now stands.
    pub fn panel_round(self, iteration: &Iteration) -> Option<&'a Round> {
        self.rounds().rfind(|round| {
            round.iteration == iteration.number
                && matches!(round.purpose, RunPurpose::Compare | RunPurpose::Rerate)
                && round.cases == iteration.cases()
        })
    }

    /// Each condition of a run with its results, in the run's order. The parent is the first.
    pub fn entrants(self, round: &Round) -> Vec<Entrant> {
        let mut entrants = Vec::new();
        for arm in &round.arms {
            let version = arm.version.as_ref();
            let observed = |case: &String| self.observed(round, &Cell::first(case, &arm.name));
            entrants.push(Entrant {
                id: arm.name.clone(),
                prompt_length: version.map_or(0, |version| version.length()),
                rules: version.map_or(0, |version| version.rules.len()),
                cases: round.cases.iter().filter_map(observed).collect(),
            });
        }
        entrants
    }

    /// The fuller of an iteration's runs, and C0 and every candidate with the cases that each has
    /// been scored on.
    pub fn best_known(self, iteration: &Iteration) -> Option<(u32, Vec<Entrant>)> {
        let screen = self.round_of(iteration, RunPurpose::Screen)?;
        let fullest = self.panel_round(iteration).unwrap_or(screen);
        let survivors = self.entrants(fullest);

        let mut entrants = self.entrants(screen);
        for entrant in &mut entrants {
            if let Some(survivor) = survivors.iter().find(|survivor| survivor.id == entrant.id) {
                entrant.clone_from(survivor);
            }
        }
        Some((fullest.run, entrants))
    }

    /// What became of a candidate, by the first of these that holds.
    pub fn fate(self, iteration: &Iteration, slot: &str) -> Fate {
        let falls = self.falls(iteration).unwrap_or_default();
        if falls.iter().any(|fall| fall.candidate == slot) {
            return Fate::Fell;
        }
        let Some(selection) = &iteration.selection else {
            return Fate::Undecided;
        };

        let is_among = |ids: &[String]| ids.iter().any(|id| id == slot);
        if is_among(&selection.vetoed) {
            Fate::Vetoed
        } else if is_among(&selection.dominated) {
            Fate::Dominated
        } else if selection.selected.as_deref() == Some(slot) {
            Fate::Selected
        } else if is_among(&selection.shadows) {
            Fate::Shadow
        } else if selection.status == SelectionStatus::Selected {
            Fate::Outranked
        } else {
            Fate::Undecided
        }
    }

    /// What the open iteration's results select, once they are all in.
    pub(crate) fn selection(self) -> Option<Selection> {
        let iteration = self.lab.open_iteration().ok()?;
        let has_survivors = self.falls(iteration)?.len() < iteration.candidates.len();
        let panel_round = if has_survivors && !iteration.seats.is_empty() {
            Some(self.panel_round(iteration)?)
        } else {
            None
        };

        if iteration.is_short() {
            return Some(Selection::of(SelectionStatus::DescriptiveOnly));
        }
        let Some(round) = panel_round else {
            return Some(Selection {
                selected: Some(PARENT.to_owned()),
                ..Selection::of(SelectionStatus::Selected)
            });
        };
        let protocol = &iteration.protocol;
        Some(Selection::make(
            self.entrants(round),
            protocol.panel_size(),
            &protocol.selection,
        ))
    }

    /// A candidate's primary hits less its parent's, where both are scored on the whole panel.
    pub(crate) fn lead(self, iteration: &Iteration, slot: &str) -> Option<f64> {
        let entrants = self.entrants(self.panel_round(iteration)?);
        let parent = &entrants[0];
        let candidate = entrants.iter().find(|entrant| entrant.id == slot)?;
        Some(candidate.total(SelectionAxis::Primary)? - parent.total(SelectionAxis::Primary)?)
    }
}
