//! Screening, which saves calls by dropping harmful candidates before the panel run.

use sealbook_ledger::choices;
use serde::Serialize;

use super::Iteration;
use crate::persona::effects::{Effect, Observed};
use crate::persona::panel::Seat;
use crate::persona::round::Round;
use crate::persona::selection::Entrant;
use crate::persona::{LabWithRuns, PanelRole, RunPurpose};
use crate::run::Cell;

/// Why a candidate fell at screening.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Fall {
    pub candidate: String,
    pub damage: Damage,
    pub case: Option<String>,
}

choices! {
    /// The harm for which a candidate falls.
    pub enum Damage { InvalidOutput, NewHardError, CoreBreakage, CannotWin }
}

impl Iteration {
    /// The first case of each role.
    pub(super) fn screening_cases(&self) -> Vec<String> {
        let mut cases = Vec::new();
        for &role in PanelRole::ALL {
            let seats = self.seats.iter().filter(|seat| seat.role == role);
            if let Some((_, first)) = seats.map(|seat| self.rank(role, &seat.case)).min() {
                cases.push(first);
            }
        }
        cases
    }

    /// What a candidate's usable prediction has broken of its parent's on the same case.
    fn damage(&self, observed: &Observed, parent: &Observed) -> Option<Damage> {
        if observed.has_new_hard_error(parent, &self.protocol.selection) {
            return Some(Damage::NewHardError);
        }
        let seat = self.seats.iter().find(|seat| seat.case == observed.case)?;
        let breaks_core = self.protocol.screen.core.iter().any(|core| {
            core.role == seat.role && observed.effect(parent, core.field) == Effect::NewlyBroken
        });
        breaks_core.then_some(Damage::CoreBreakage)
    }
}

impl LabWithRuns<'_> {
    /// The candidates that fell, or `None` before the screening is evaluated. It looks for damage:
    /// a low mean or an unfixed Focus case drops nobody.
    pub fn falls(self, iteration: &Iteration) -> Option<Vec<Fall>> {
        if iteration.fallen.is_some() {
            return iteration.fallen.clone();
        }
        let screen = self.round_of(iteration, RunPurpose::Screen)?;
        let entrants = self.entrants(screen);
        let parent = &entrants[0];
        let falls = entrants[1..]
            .iter()
            .filter_map(|candidate| self.fall(iteration, screen, candidate, parent));
        Some(falls.collect())
    }

    fn fall(
        self,
        iteration: &Iteration,
        screen: &Round,
        candidate: &Entrant,
        parent: &Entrant,
    ) -> Option<Fall> {
        for observed in &candidate.cases {
            let Some(of_parent) = parent.case(&observed.case) else {
                continue;
            };
            let cell = Cell::first(&observed.case, &candidate.id);
            let damage = if self.run(screen.run).has_usable_output(&cell) {
                iteration.damage(observed, of_parent)
            } else {
                Some(Damage::InvalidOutput)
            };
            if let Some(damage) = damage {
                return Some(Fall {
                    candidate: candidate.id.clone(),
                    damage,
                    case: Some(observed.case.clone()),
                });
            }
        }

        if iteration.protocol.screen.bound && self.cannot_win(iteration, screen, candidate) {
            return Some(Fall {
                candidate: candidate.id.clone(),
                damage: Damage::CannotWin,
                case: None,
            });
        }
        None
    }

    /// Whether it would miss the parent's band even with every other case of the panel right.
    fn cannot_win(self, iteration: &Iteration, screen: &Round, candidate: &Entrant) -> bool {
        let cases = iteration.cases();
        let wrong = candidate
            .cases
            .iter()
            .filter(|observed| observed.is_right() == Some(false))
            .count();
        let most_hits = cases.len().saturating_sub(wrong);
        let parent_hits = cases
            .iter()
            .filter(|case| self.was_right(&iteration.parent.name, case, screen.run))
            .count();
        let band = iteration.protocol.selection.primary_band as usize;
        most_hits + band < parent_hits
    }

    /// Goes by a version's latest result on the case, up to and with `last_run`.
    fn was_right(self, version: &str, case: &str, last_run: u32) -> bool {
        for round in self.labelled_rounds().rev() {
            if round.run <= last_run
                && let Some(observed) = self.observed_under(round, version, case)
            {
                return observed.is_right() == Some(true);
            }
        }
        false
    }

    /// Those that fell, and those vetoed for a case that now leaves the panel.
    pub(crate) fn fallen_without(
        self,
        iteration: &Iteration,
        leaving: &[Seat],
    ) -> Option<Vec<Fall>> {
        let entrants = self.entrants(self.panel_round(iteration)?);
        let parent = &entrants[0];
        let mut falls = self.falls(iteration)?;
        for candidate in &entrants[1..] {
            let vetoing = candidate.new_hard_errors(parent, &iteration.protocol.selection);
            if let Some(seat) = leaving.iter().find(|seat| vetoing.contains(&seat.case)) {
                falls.push(Fall {
                    candidate: candidate.id.clone(),
                    damage: Damage::NewHardError,
                    case: Some(seat.case.clone()),
                });
            }
        }
        Some(falls)
    }
}
