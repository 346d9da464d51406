//! Asking the model for first rules, or for candidates. A consultation is a run of one cell.

mod advice;
mod requests;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use sealbook_import::{CaseRow, CaseTable};
use sealbook_ledger::{Result, refused};

use self::requests::AdviceRequest;
use super::iteration::Iteration;
use super::{LabTransition, LabWithRuns, PanelRole, SceneRole};
use crate::fragments;
use crate::run::model::Caller;
use crate::run::plan::Condition;
use crate::run::{Run, RunState};

const DRAFT_CASES: usize = 40;
const LEAST_REPLY_TOKENS: u32 = 2048;
/// The id of a consultation's only case.
const CASE: &str = "rules";

/// One request for rules or candidates, with the cases that it shows the model.
#[derive(Debug, Clone)]
pub struct Consultation {
    pub run: u32,
    /// `None` for a draft of P0.
    pub iteration: Option<u32>,
    pub cases: Vec<String>,
}

impl Consultation {
    /// The key of its run's name among the purposes of runs.
    pub fn purpose_code(&self) -> &'static str {
        match self.iteration {
            Some(_) => "propose",
            None => "draft",
        }
    }
}

impl LabTransition<'_> {
    pub(super) fn consult(&mut self) -> Result<()> {
        let before = self.before;
        let lab = before.lab;
        lab.allocation()?;
        lab.protocol.check_models()?;
        let iteration = if lab.freezes.is_empty() {
            None
        } else {
            Some(lab.open_iteration()?)
        };
        let cases = before.cases_to_show(iteration)?;
        before.check_gate()?;
        if cases.is_empty() {
            return Err(refused!("lab-no-cases", purpose = "consult"));
        }

        let request = match iteration {
            Some(iteration) => before.proposal_request(iteration, &cases),
            None => before.draft_request(&cases),
        };
        let consultation = Consultation {
            run: before.runs.len() as u32 + 1,
            iteration: iteration.map(|iteration| iteration.number),
            cases,
        };
        let run = self.consultation_run(&consultation, request);
        self.derived.record(&consultation.cases);
        self.lab.consultations.push(consultation);
        self.begin_run(run)
    }

    fn consultation_run(&self, consultation: &Consultation, request: AdviceRequest) -> Run {
        let protocol = &self.lab.protocol;
        let name = fragments::lab_run_name(consultation.purpose_code());
        let model = Caller {
            schema: Some(request.schema.to_string()),
            max_tokens: Some(protocol.model.output_budget().max(LEAST_REPLY_TOKENS)),
            ..protocol.model.clone()
        };
        let condition = Condition {
            name: "advice".to_owned(),
            prompt: Some(String::new()),
            ..Condition::default()
        };
        let plan = protocol.plan(&name, vec![condition], model);

        let mut run = self.new_run(plan, BTreeMap::from([(CASE.to_owned(), None)]));
        if !self.lab.lacks_texts {
            let row = CaseRow::of_texts(
                CASE.to_owned(),
                BTreeMap::from([("input".to_owned(), request.text)]),
            );
            run.case_files[0].table = Some(Arc::new(CaseTable {
                input: None,
                cluster: None,
                rows: vec![row],
            }));
        }
        run
    }

    /// Returns the run whose reply is hereby taken up, if there is one.
    pub(crate) fn end_consultation(&mut self) -> Option<u32> {
        let run = self.before.open_run()?;
        self.derived.move_run(run.clone(), RunState::Sealed);
        Some(run.id)
    }
}

impl LabWithRuns<'_> {
    /// Evidence for a draft, and the panel's Focus cases for candidates.
    fn cases_to_show(self, iteration: Option<&Iteration>) -> Result<Vec<String>> {
        let Some(iteration) = iteration else {
            let scenes = self.lab.scenes_of(SceneRole::Evidence);
            return Ok(self.lab.draw(scenes, DRAFT_CASES, &BTreeSet::new()));
        };
        if self.falls(iteration).is_some() {
            return Err(refused!("lab-candidates-screened"));
        }
        let focus = iteration
            .seats
            .iter()
            .filter(|seat| seat.role == PanelRole::Focus);
        Ok(focus.map(|seat| seat.case.clone()).collect())
    }
}
