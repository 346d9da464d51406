//! The panel: the cases on which one iteration compares its candidates.

use sealbook_ledger::{Hash, Result, bad_input, choices, refused};
use sealbook_messages::{code, excerpt};
use serde::Serialize;

use super::iteration::Iteration;
use super::selection::SelectionStatus;
use super::{LabTransition, LabWithRuns, RunPurpose};
use crate::persona::trial::{LabelField, TAGS};

choices! {
    /// What a case shows of an edit: whether it fixes anything, whether it breaks anything, or what
    /// it does elsewhere.
    pub enum PanelRole { Focus, Anchor, Probe }
}

/// One case's place on a panel.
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
        let protocol = self.protocol_id.to_string();
        let number = self.number.to_string();
        let hash = Hash::of_json(&[&protocol, &number, &code(&role), case]);
        (hash, case.to_owned())
    }

    fn has_seat_for(&self, case: &str) -> bool {
        self.seats.iter().any(|seat| seat.case == case)
    }

    /// Whether a role could not be filled, so that nothing can be selected.
    pub fn is_short(&self) -> bool {
        self.seats.len() < self.protocol.panel_size()
    }

    /// The panel's cases, sorted by id.
    pub fn cases(&self) -> Vec<String> {
        let mut cases: Vec<String> = self.seats.iter().map(|seat| seat.case.clone()).collect();
        cases.sort();
        cases
    }
}

impl LabWithRuns<'_> {
    /// Whether `focus` is the case's tag or its actual action.
    pub fn is_at_issue(self, case: &str, focus: &str) -> bool {
        self.tag_or_unknown(case) == focus || self.clear_action(case) == Some(focus)
    }

    /// Fills the empty seats, role by role: the least exposed first, and then by hash.
    fn fill_seats(self, iteration: &mut Iteration) {
        let mut pool = self.tuning_archive();
        pool.retain(|case| self.may_sit(iteration, case));

        for &role in PanelRole::ALL {
            let mut seats = Vec::new();
            for case in &pool {
                if !iteration.has_seat_for(case) && self.suits_role(iteration, case, role) {
                    seats.push(self.seat(iteration, case, role));
                }
            }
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

    /// A case needs a clear actual action and a rule under every version. One that was replaced
    /// stays out.
    fn may_sit(self, iteration: &Iteration, case: &String) -> bool {
        let candidates = iteration
            .candidates
            .iter()
            .map(|candidate| &candidate.version);
        let mut versions = candidates.chain([&iteration.parent]);
        self.clear_action(case).is_some()
            && versions.all(|version| self.lab.check_snapshot(version, case).is_ok())
            && !iteration.replaced.contains(case)
    }

    fn suits_role(self, iteration: &Iteration, case: &str, role: PanelRole) -> bool {
        let latest = self.latest(&iteration.parent.name, case);
        let is_right = latest.and_then(|(.., observed)| observed.is_right());
        let focus = iteration.focus.as_deref();
        let is_at_issue = focus.map(|focus| self.is_at_issue(case, focus));
        match role {
            PanelRole::Focus => is_right == Some(false) && is_at_issue != Some(false),
            PanelRole::Anchor => is_right == Some(true),
            PanelRole::Probe => is_at_issue != Some(true),
        }
    }

    fn seat(self, iteration: &Iteration, case: &str, role: PanelRole) -> Seat {
        let earlier = &self.lab.iterations[..iteration.number as usize - 1];
        Seat {
            case: case.to_owned(),
            role,
            tag: self.tag_or_unknown(case).to_owned(),
            selections: earlier
                .iter()
                .filter(|panel| panel.has_seat_for(case))
                .count(),
        }
    }

    fn clear_action(self, case: &str) -> Option<&'static str> {
        self.actual(case)?.clear_action()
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
        self.fill_seats(&mut iteration);
        iteration
    }
}

impl LabTransition<'_> {
    pub(super) fn freeze_panel(&mut self, focus: Option<&str>, diagnosis: &str) -> Result<()> {
        self.before.check_startable(RunPurpose::Development)?;
        self.before.check_gate()?;
        let known = [&TAGS, LabelField::Action.values()].concat();
        if let Some(focus) = focus
            && !known.contains(&focus)
        {
            return Err(bad_input!(
                "lab-tag-unknown",
                tag = excerpt(focus, 40),
                known = known.join(", ")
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
        let holes = match iteration.selection.take() {
            Some(selection) if selection.status == SelectionStatus::Held => selection.held,
            _ => return Err(refused!("lab-not-held")),
        };
        let has_hole = |seat: &Seat| holes.iter().any(|hole| hole.case == seat.case);
        let leaving: Vec<Seat> = iteration
            .seats
            .iter()
            .filter(|seat| has_hole(seat))
            .cloned()
            .collect();

        iteration.fallen = self.before.fallen_without(&iteration, &leaving);
        iteration.seats.retain(|seat| !has_hole(seat));
        iteration
            .replaced
            .extend(leaving.into_iter().map(|seat| seat.case));
        self.before.fill_seats(&mut iteration);
        self.store(iteration);
        Ok(())
    }

    fn store(&mut self, iteration: Iteration) {
        self.derived.record(&iteration.seats);
        self.lab.put(iteration);
    }
}
