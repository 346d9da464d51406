//! Checking what is typed into a form, before it belongs to any study.

use sealbook_core::wording::{Catalogue, Sentence};
use sealbook_core::{Problem, Result};

use crate::protocol::*;
use crate::worker::state::WorkerState;

impl Handle<ValidatePlan> for WorkerState {
    async fn handle(&mut self, ValidatePlan(plan): ValidatePlan) -> Result<Vec<Problem>> {
        Ok(plan.settled(&Catalogue).problems())
    }
}

impl Handle<TryScorer> for WorkerState {
    async fn handle(&mut self, request: TryScorer) -> Result<Option<String>> {
        if request.output.is_empty() {
            return Ok(None);
        }
        let tried = request.metric.try_output(&request.output, &request.label)?;
        Ok(tried.map(|tried| tried.sentence()))
    }
}
