//! One iteration: its candidates, SCREEN-02, the panel run, and the selection that ends it.

use std::sync::Arc;

use sealbook_ledger::{Hash, Result, bad_input, choices, refused};
use sealbook_messages::code;
use serde::Serialize;

use super::effects::{Effect, Observed};
use super::panel::Seat;
use super::round::{Arm, Round};
use super::rule::Version;
use super::selection::{Entrant, PARENT, Selection, SelectionStatus};
use super::{
    Digest, Lab, LabTransition, LabWithRuns, PanelRole, Protocol, RuleEdit, RunPurpose,
    SelectionAxis,
};
use crate::run::Cell;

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

#[derive(Debug, Clone)]
pub struct Candidate {
    pub edit: RuleEdit,
    pub version: Arc<Version>,
}

choices! {
    pub enum Damage { InvalidOutput, NewHardError, CoreBreakage, CannotWin }
    pub enum Fate { Fell, Vetoed, Dominated, Selected, Shadow, Outranked, Undecided }
}

/// Why a candidate fell at screening.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Fall {
    pub candidate: String,
    pub damage: Damage,
    pub case: Option<String>,
}

impl Iteration {
    pub fn is_over(&self) -> bool {
        self.selection
            .as_ref()
            .is_some_and(|selection| selection.status != SelectionStatus::Held)
    }

    pub fn candidate(&self, slot: &str) -> Option<&Candidate> {
        self.candidates
            .iter()
            .find(|candidate| candidate.edit.slot == slot)
    }

    /// `None` where the parent stays.
    pub fn winner(&self) -> Option<&Candidate> {
        self.candidate(self.selection.as_ref()?.selected.as_ref()?)
    }

    fn arms(&self, keeps: impl Fn(&Candidate) -> bool) -> Vec<Arm> {
        let others = self
            .candidates
            .iter()
            .filter(|own| keeps(own))
            .map(|own| Arm::of(&own.edit.slot, &own.version));
        [Arm::of(PARENT, &self.parent)]
            .into_iter()
            .chain(others)
            .collect()
    }

    fn screening_cases(&self) -> Vec<String> {
        let first = |role: &PanelRole| {
            self.seats
                .iter()
                .filter(|seat| seat.role == *role)
                .map(|seat| self.rank(*role, &seat.case))
                .min()
        };
        PanelRole::ALL
            .iter()
            .filter_map(first)
            .map(|(_, case)| case)
            .collect()
    }
}

impl Lab {
    pub fn iteration(&self, number: u32) -> Result<&Iteration> {
        let found = self
            .iterations
            .get((number as usize).wrapping_sub(1))
            .map(Arc::as_ref);
        found.ok_or_else(|| {
            bad_input!(
                "lab-iteration-unknown",
                number = number,
                count = self.iterations.len()
            )
        })
    }

    /// A panel lapses when the rules or the protocol move on without it.
    pub fn open_iteration(&self) -> Result<&Iteration> {
        let is_open = |own: &&Iteration| {
            !own.is_over() && own.parent.name == self.current.name && own.protocol == self.protocol
        };
        self.iterations
            .last()
            .map(Arc::as_ref)
            .filter(is_open)
            .ok_or_else(|| refused!("lab-no-panel"))
    }

    /// Those with candidates. A panel without any can still be replaced.
    pub(super) fn begun_iterations(&self) -> u32 {
        self.iterations
            .iter()
            .filter(|own| !own.candidates.is_empty())
            .count() as u32
    }

    pub fn has_open_candidates(&self) -> bool {
        self.open_iteration()
            .is_ok_and(|iteration| !iteration.candidates.is_empty())
    }

    pub(super) fn put(&mut self, iteration: Iteration) {
        self.iterations.truncate(iteration.number as usize - 1);
        self.iterations.push(iteration.into());
    }
}

impl<'a> LabWithRuns<'a> {
    pub fn round_of(self, iteration: &Iteration, purpose: RunPurpose) -> Option<&'a Round> {
        self.rounds_for(purpose)
            .rfind(|round| round.iteration == iteration.number)
    }

    /// The latest run on the panel as it now stands.
    pub fn panel_round(self, iteration: &Iteration) -> Option<&'a Round> {
        let is_of_panel = |round: &&Round| {
            matches!(round.purpose, RunPurpose::Compare | RunPurpose::Rerate)
                && round.cases == iteration.cases()
        };
        self.rounds()
            .filter(|round| round.iteration == iteration.number)
            .rfind(is_of_panel)
    }

    pub fn entrants(self, round: &Round) -> Vec<Entrant> {
        let entrant = |arm: &Arm| Entrant {
            id: arm.name.clone(),
            prompt_length: arm.version.as_ref().map_or(0, |version| version.length()),
            rules: arm
                .version
                .as_ref()
                .map_or(0, |version| version.rules.len()),
            cases: round
                .cases
                .iter()
                .filter_map(|case| self.observed(round, &Cell::first(case, &arm.name)))
                .collect(),
        };
        round.arms.iter().map(entrant).collect()
    }

    /// The fuller of an iteration's runs, and C0 and every candidate with the cases that each has
    /// been scored on.
    pub fn best_known(self, iteration: &Iteration) -> Option<(u32, Vec<Entrant>)> {
        let screen = self.round_of(iteration, RunPurpose::Screen)?;
        let fullest = self.panel_round(iteration).unwrap_or(screen);
        let full = self.entrants(fullest);
        let best = |own: Entrant| {
            full.iter()
                .find(|other| other.id == own.id)
                .cloned()
                .unwrap_or(own)
        };
        Some((
            fullest.run,
            self.entrants(screen).into_iter().map(best).collect(),
        ))
    }

    /// What became of a candidate, by the first of these that holds.
    pub fn fate(self, iteration: &Iteration, slot: &str) -> Fate {
        let has = |list: fn(&Selection) -> &[String]| {
            iteration
                .selection
                .as_ref()
                .is_some_and(|own| list(own).iter().any(|id| id == slot))
        };
        match iteration.selection.as_ref().map(|own| own.status) {
            _ if self
                .falls(iteration)
                .iter()
                .flatten()
                .any(|fall| fall.candidate == slot) =>
            {
                Fate::Fell
            }
            _ if has(|own| &own.vetoed) => Fate::Vetoed,
            _ if has(|own| &own.dominated) => Fate::Dominated,
            _ if has(|own| own.selected.as_slice()) => Fate::Selected,
            _ if has(|own| &own.shadows) => Fate::Shadow,
            Some(SelectionStatus::Selected) => Fate::Outranked,
            _ => Fate::Undecided,
        }
    }

    /// `None` before the screening is evaluated. It looks for damage: a low mean or an unfixed
    /// Focus case drops nobody.
    pub fn falls(self, iteration: &Iteration) -> Option<Vec<Fall>> {
        if iteration.fallen.is_some() {
            return iteration.fallen.clone();
        }
        let round = self.round_of(iteration, RunPurpose::Screen)?;
        let entrants = self.entrants(round);
        let protocol = &iteration.protocol;
        let cases = iteration.cases();
        let damage = |id: &str, own: &Observed| {
            let parent = entrants[0].case(&own.case)?;
            let seat = iteration.seats.iter().find(|seat| seat.case == own.case);
            let mut core = protocol
                .screen
                .core
                .iter()
                .filter(|core| seat.is_some_and(|seat| seat.role == core.role));
            match () {
                () if !self
                    .run(round.run)
                    .has_usable_output(&Cell::first(&own.case, id)) =>
                {
                    Some(Damage::InvalidOutput)
                }
                () if own.has_new_hard_error(parent, &protocol.selection) => {
                    Some(Damage::NewHardError)
                }
                () => core
                    .any(|core| own.effect(parent, core.field) == Effect::NewlyBroken)
                    .then_some(Damage::CoreBreakage),
            }
        };
        let was_right = |case: &&String| {
            let mut earlier = self
                .labelled_rounds()
                .rev()
                .filter(|own| own.run <= round.run);
            let result = |own: &Round| {
                self.observed(
                    own,
                    &Cell::first(case, &own.arm_of(&iteration.parent.name)?.name),
                )
            };
            earlier
                .find_map(result)
                .is_some_and(|observed| observed.is_right() == Some(true))
        };
        let fall = |own: &Entrant| {
            let wrong = own
                .cases
                .iter()
                .filter(|case| case.is_right() == Some(false))
                .count();
            let best = cases.len().saturating_sub(wrong) + protocol.selection.primary_band as usize;
            let cannot_win = protocol.screen.bound && best < cases.iter().filter(was_right).count();
            let found = own
                .cases
                .iter()
                .find_map(|case| Some((damage(&own.id, case)?, Some(case.case.clone()))));
            found
                .or(cannot_win.then_some((Damage::CannotWin, None)))
                .map(|(damage, case)| Fall {
                    candidate: own.id.clone(),
                    damage,
                    case,
                })
        };
        Some(entrants[1..].iter().filter_map(fall).collect())
    }

    /// Those that fell, and those vetoed for a case that now leaves the panel.
    pub(super) fn fallen_without(
        self,
        iteration: &Iteration,
        leaving: &[Seat],
    ) -> Option<Vec<Fall>> {
        let entrants = self.entrants(self.panel_round(iteration)?);
        let veto = |own: &Entrant| {
            let is_hard = |seat: &&Seat| {
                let both = own.case(&seat.case).zip(entrants[0].case(&seat.case));
                both.is_some_and(|(own, parent)| {
                    own.has_new_hard_error(parent, &iteration.protocol.selection)
                })
            };
            let case = Some(leaving.iter().find(is_hard)?.case.clone());
            Some(Fall {
                candidate: own.id.clone(),
                damage: Damage::NewHardError,
                case,
            })
        };
        Some(
            self.falls(iteration)?
                .into_iter()
                .chain(entrants[1..].iter().filter_map(veto))
                .collect(),
        )
    }

    pub(super) fn iteration_design(self, purpose: RunPurpose) -> Result<(Vec<String>, Vec<Arm>)> {
        let not_due = || refused!("lab-not-due", purpose = code(&purpose));
        if purpose == RunPurpose::Stability {
            let is_due = |own: &&Arc<Iteration>| {
                own.protocol == self.lab.protocol && self.round_of(own, purpose).is_none()
            };
            let iteration = self
                .lab
                .iterations
                .last()
                .filter(is_due)
                .ok_or_else(not_due)?;
            let (winner, screen) = iteration
                .winner()
                .zip(self.round_of(iteration, RunPurpose::Screen))
                .ok_or_else(not_due)?;
            return Ok((
                screen.cases.clone(),
                iteration.arms(|own| own.edit.slot == winner.edit.slot),
            ));
        }
        let iteration = self.lab.open_iteration()?;
        match (purpose, self.falls(iteration)) {
            (RunPurpose::Screen, None) if !iteration.candidates.is_empty() => {
                Ok((iteration.screening_cases(), iteration.arms(|_| true)))
            }
            (RunPurpose::Compare | RunPurpose::Rerate, Some(falls))
                if falls.len() < iteration.candidates.len() =>
            {
                let is_due = if purpose == RunPurpose::Compare {
                    self.panel_round(iteration).is_none()
                } else {
                    iteration.selection.is_some()
                };
                let arms =
                    iteration.arms(|own| falls.iter().all(|fall| fall.candidate != own.edit.slot));
                is_due
                    .then(|| (iteration.cases(), arms))
                    .ok_or_else(not_due)
            }
            _ => Err(not_due()),
        }
    }

    /// What the open iteration's results select, once they are all in.
    pub(super) fn selection(self) -> Option<Selection> {
        let iteration = self.lab.open_iteration().ok()?;
        let has_survivors = self.falls(iteration)?.len() < iteration.candidates.len();
        let round = if has_survivors && !iteration.seats.is_empty() {
            Some(self.panel_round(iteration)?)
        } else {
            None
        };
        Some(match round {
            _ if iteration.is_short() => Selection::of(SelectionStatus::DescriptiveOnly),
            None => Selection {
                selected: Some(PARENT.to_owned()),
                ..Selection::of(SelectionStatus::Selected)
            },
            Some(round) => Selection::make(
                self.entrants(round),
                iteration.protocol.panel_size(),
                &iteration.protocol.selection,
            ),
        })
    }

    /// A candidate's primary hits less its parent's, where both are scored on the whole panel.
    pub(super) fn lead(self, iteration: &Iteration, slot: &str) -> Option<f64> {
        let entrants = self.entrants(self.panel_round(iteration)?);
        Some(
            entrants
                .iter()
                .find(|own| own.id == slot)?
                .total(SelectionAxis::Primary)?
                - entrants[0].total(SelectionAxis::Primary)?,
        )
    }
}

impl LabTransition<'_> {
    pub(super) fn write_candidates(
        &mut self,
        edits: &[RuleEdit],
        mut digests: &[Digest],
    ) -> Result<()> {
        let lab = self.before.lab;
        let mut candidates = Vec::new();
        let iteration = lab.open_iteration()?;
        self.before.check_gate()?;
        if self.before.falls(iteration).is_some() {
            return Err(refused!("lab-candidates-screened"));
        }
        if edits.is_empty() {
            return Err(bad_input!("lab-no-candidates"));
        }
        for (index, edit) in edits.iter().enumerate() {
            let own = digests
                .split_off(..edit.rules.len())
                .expect("a digest for each rule");
            let others = [&edits[..index], &edits[index + 1..]].concat();
            let version = lab
                .edited(
                    &format!("I{}-{}", iteration.number, edit.slot),
                    edit,
                    own,
                    &others,
                )?
                .into();
            candidates.push(Candidate {
                edit: edit.clone(),
                version,
            });
        }
        candidates.sort_by(|a, b| a.edit.slot.cmp(&b.edit.slot));
        let proposed_in = self.end_consultation();
        self.lab.put(Iteration {
            candidates,
            proposed_in,
            ..iteration.clone()
        });
        Ok(())
    }

    pub(super) fn select(&mut self) -> Result<()> {
        let open = self.before.lab.open_iteration()?;
        let selection = self
            .before
            .selection()
            .ok_or_else(|| refused!("lab-results-missing"))?;
        let iteration = Iteration {
            selection: Some(selection),
            ..open.clone()
        };
        if iteration.is_over() {
            self.lab.used_ids.extend(
                iteration
                    .candidates
                    .iter()
                    .flat_map(|own| own.edit.touched())
                    .cloned(),
            );
            if let Some(winner) = iteration.winner() {
                self.lab
                    .grades
                    .retain(|id, _| winner.edit.touched().all(|own| own != id));
                self.lab.current = winner.version.clone();
            }
            self.consider_track(iteration.number);
        }
        self.derived.record(
            &serde_json::json!({"fell": self.before.falls(open), "selection": iteration.selection}),
        );
        self.lab.put(iteration);
        Ok(())
    }
}
