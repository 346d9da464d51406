//! What a new run takes over from earlier ones, so that no request is paid for twice.

use crate::persona::round::{Arm, Round};
use crate::persona::trial::Trial;
use crate::persona::{LabWithRuns, RunPurpose};
use crate::run::{Cell, Made, Output, OutputStatus, Run};

impl<'a> LabWithRuns<'a> {
    /// Fills each cell that needs no call: a void condition's, and one whose request was made
    /// before. Its labels come too, under the same guide and labeller.
    pub(super) fn fill_known_cells(self, round: &mut Round, run: &mut Run, trial: &mut Trial) {
        let cells: Vec<Cell> = run.cells().collect();
        for cell in cells {
            let arm = round
                .arms
                .iter()
                .find(|arm| arm.name == cell.condition)
                .expect("a condition is an arm");
            if arm.is_void {
                let output =
                    Output::new(OutputStatus::NotApplicable, None, Some(Made::AfterFreeze));
                run.outputs.insert(cell, output);
                continue;
            }
            let Some((source, source_cell)) = self.earlier_output(arm, &cell) else {
                continue;
            };

            if source.protocol.labels_like(&self.lab.protocol)
                && let Some(labels) = self.trial(source).labels.get(&source_cell)
            {
                trial.known.insert(cell.clone(), *labels);
            }
            let source_run = self.run(source.run);
            run.lacks_texts |= source_run.lacks_texts;
            run.outputs
                .insert(cell.clone(), source_run.outputs[&source_cell].clone());
            let made_in = source.reused.get(&source_cell).unwrap_or(&source.run);
            round.reused.insert(cell, *made_in);
        }
    }

    /// The latest output of the same request, as its run and cell.
    fn earlier_output(self, arm: &Arm, cell: &Cell) -> Option<(&'a Round, Cell)> {
        for round in self.rounds().rev() {
            // A first look may be older than the lab's freeze, and its replies read under other
            // rules.
            let is_read_alike = self.run(round.run).versions.rules == self.lab.versions.rules;
            if !is_read_alike || !round.protocol.asks_like(&self.lab.protocol) {
                continue;
            }
            for earlier_arm in &round.arms {
                let earlier_cell = Cell {
                    condition: earlier_arm.name.clone(),
                    ..cell.clone()
                };
                if self.can_lend(round, &earlier_cell) && arm.asks_like(earlier_arm, &cell.case) {
                    return Some((round, earlier_cell));
                }
            }
        }
        None
    }

    fn can_lend(self, round: &Round, cell: &Cell) -> bool {
        let run = self.run(round.run);
        let Some(output) = run.outputs.get(cell) else {
            return false;
        };
        // A first look has no scores, so nothing is drawn again by forgetting its failures.
        let is_forgotten = output.status == OutputStatus::ProtocolFailure
            && round.purpose == RunPurpose::FirstLook
            && run.may_recover();
        output.status != OutputStatus::NotApplicable && !is_forgotten
    }
}
