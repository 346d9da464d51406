//! PANEL-01: the cases on which one iteration compares its candidates.

use sealbook_ledger::{Hash, Result, bad_input, choices, refused};
use sealbook_messages::{code, excerpt};
use serde::Serialize;

use super::iteration::Iteration;
use super::selection::SelectionStatus;
use super::{LabTransition, LabWithRuns};
use crate::persona::trial::{LabelField, TAGS};

choices! {
    pub enum PanelRole { Focus, Anchor, Probe }
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Seat {
    pub case: String,
    pub role: PanelRole,
    pub tag: String,
    /// The earlier panels that had it.
    pub selections: usize,
}

impl Iteration {
    /// The order in which a role's cases are seated and screened.
    pub fn rank(&self, role: PanelRole, case: &str) -> (Hash, String) {
        (
            Hash::of_json(&[
                &self.protocol_id.to_string(),
                &self.number.to_string(),
                &code(&role),
                case,
            ]),
            case.to_owned(),
        )
    }

    pub fn is_short(&self) -> bool {
        self.seats.len() < self.protocol.panel_size()
    }

    pub fn cases(&self) -> Vec<String> {
        let mut cases: Vec<String> = self.seats.iter().map(|seat| seat.case.clone()).collect();
        cases.sort();
        cases
    }
}

impl LabWithRuns<'_> {
    pub fn is_at_issue(self, case: &str, focus: &str) -> bool {
        self.tag_or_unknown(case) == focus
            || self.actual(case).and_then(|actual| actual.clear_action()) == Some(focus)
    }

    /// Fills the empty seats, role by role: the least exposed first, and then by hash.
    fn seat(self, iteration: &mut Iteration, barred: &[String]) {
        let earlier = &self.lab.iterations[..iteration.number as usize - 1];
        let is_clear = |case: &&String| {
            self.actual(case)
                .is_some_and(|actual| actual.clear_action().is_some())
        };
        let has_rules = |case: &&String| {
            let mut versions = iteration
                .candidates
                .iter()
                .map(|own| &own.version)
                .chain([&iteration.parent]);
            versions.all(|version| self.lab.check_snapshot(version, case).is_ok())
        };
        let pool = self
            .tuning_archive()
            .into_iter()
            .filter(is_clear)
            .filter(has_rules);
        let pool: Vec<&String> = pool.filter(|case| !barred.contains(case)).collect();
        for &role in PanelRole::ALL {
            let is_eligible = |case: &str| {
                let is_right = self
                    .latest(&iteration.parent.name, case)
                    .and_then(|(.., observed)| observed.is_right());
                let at_issue = iteration
                    .focus
                    .as_deref()
                    .map(|focus| self.is_at_issue(case, focus));
                match role {
                    PanelRole::Focus => is_right == Some(false) && at_issue != Some(false),
                    PanelRole::Anchor => is_right == Some(true),
                    PanelRole::Probe => at_issue != Some(true),
                }
            };
            let free = pool.iter().filter(|case| {
                iteration.seats.iter().all(|seat| seat.case != ***case) && is_eligible(case)
            });
            let seat = |case: &&String| Seat {
                case: (*case).clone(),
                role,
                tag: self.tag_or_unknown(case).to_owned(),
                selections: earlier
                    .iter()
                    .filter(|other| other.seats.iter().any(|seat| seat.case == **case))
                    .count(),
            };
            let mut seats: Vec<Seat> = free.map(seat).collect();
            seats.sort_by_cached_key(|seat| (seat.selections, iteration.rank(role, &seat.case)));
            let taken = iteration
                .seats
                .iter()
                .filter(|seat| seat.role == role)
                .count();
            seats.truncate(iteration.protocol.panel.cases_per_role as usize - taken);
            iteration.seats.extend(seats);
        }
        iteration.seats.sort_by_key(|seat| seat.role);
    }

    /// The panel that would be frozen now. One that has no candidates yet gives way to it.
    pub fn next_panel(self, focus: Option<&str>) -> Iteration {
        let lab = self.lab;
        let mut iteration = Iteration {
            number: lab.begun_iterations() + 1,
            parent: lab.current.clone(),
            protocol: lab.protocol.clone(),
            protocol_id: lab.protocol_id(&lab.protocol),
            focus: focus.map(str::to_owned),
            diagnosis: String::new(),
            at: String::new(),
            seats: vec![],
            replaced: vec![],
            candidates: vec![],
            proposed_in: None,
            fallen: None,
            selection: None,
        };
        self.seat(&mut iteration, &[]);
        iteration
    }
}

impl LabTransition<'_> {
    pub(super) fn freeze_panel(&mut self, focus: Option<&str>, diagnosis: &str) -> Result<()> {
        self.before
            .check_startable(super::RunPurpose::Development)?;
        self.before.check_gate()?;
        let known = || TAGS.iter().chain(LabelField::Action.values()).copied();
        if let Some(focus) = focus.filter(|focus| !known().any(|own| own == *focus)) {
            return Err(bad_input!(
                "lab-tag-unknown",
                tag = excerpt(focus, 40),
                known = known().collect::<Vec<_>>().join(", ")
            ));
        }
        if diagnosis.trim().is_empty() {
            return Err(bad_input!("lab-diagnosis-blank"));
        }
        let iteration = Iteration {
            diagnosis: diagnosis.to_owned(),
            at: self.now.to_owned(),
            ..self.before.next_panel(focus)
        };
        if iteration.seats.is_empty() {
            return Err(refused!("lab-panel-empty"));
        }
        self.store(iteration);
        Ok(())
    }

    pub(super) fn repanel(&mut self) -> Result<()> {
        let mut iteration = self.before.lab.open_iteration()?.clone();
        let held = iteration
            .selection
            .take()
            .filter(|own| own.status == SelectionStatus::Held)
            .ok_or_else(|| refused!("lab-not-held"))?;
        let (gone, kept): (Vec<Seat>, _) = iteration
            .seats
            .iter()
            .cloned()
            .partition(|seat| held.held.iter().any(|hole| hole.case == seat.case));
        iteration.fallen = self.before.fallen_without(&iteration, &gone);
        iteration.seats = kept;
        iteration
            .replaced
            .extend(gone.into_iter().map(|seat| seat.case));
        let barred = iteration.replaced.clone();
        self.before.seat(&mut iteration, &barred);
        self.store(iteration);
        Ok(())
    }

    fn store(&mut self, iteration: Iteration) {
        self.derived.record(&iteration.seats);
        self.lab.put(iteration);
    }
}
