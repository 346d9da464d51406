//! A run of imported scores alone, which needs no prompts, inputs or outputs.

use sealbook_ledger::versions::RulesVersion;

use super::plan::{Plan, Scorer};
use super::{Cell, Output, OutputStatus, Run, RunState};

impl Plan {
    /// Whether nothing in it makes or reads an output.
    pub fn is_scores_only(&self) -> bool {
        let mut metrics = self.metrics.iter();
        !self.metrics.is_empty()
            && metrics.all(|metric| metric.scorer == Scorer::Imported)
            && self.generation.is_none()
            && self.pilot.is_none()
            && !self.has_systems()
    }
}

impl Run {
    /// Whether its plan and its rules let it do without prompts and outputs.
    pub(super) fn is_scores_only(&self) -> bool {
        self.versions.rules >= RulesVersion::V2 && self.plan.is_scores_only()
    }

    /// Whether it is frozen, has no outputs and needs none, so that its scores can come in now.
    pub fn may_skip_outputs(&self) -> bool {
        self.state == RunState::Frozen && self.outputs.is_empty() && self.is_scores_only()
    }

    /// Makes every cell one that is to be scored, with no text.
    pub(crate) fn skip_outputs(&mut self) {
        let cells: Vec<Cell> = self.cells().collect();
        for cell in cells {
            let output = Output::new(OutputStatus::Ok, None, None);
            self.outputs.insert(cell, output);
        }
        self.has_no_outputs = true;
    }
}
