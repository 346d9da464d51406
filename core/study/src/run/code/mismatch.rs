//! Systems that never gave the label, which more often points at their form than at their answers.

use crate::run::{Cell, Run};

/// One output of a system that scored 0 on every case.
pub struct LabelMismatch<'a> {
    /// The metric that compares outputs with labels.
    pub metric: &'a str,
    /// Whose output it is.
    pub cell: Cell,
    /// Its final answer.
    pub output: &'a str,
    /// What it was compared with.
    pub label: String,
}

impl Run {
    /// One for each system whose mean is 0 on a primary metric that compares with the labels. Empty
    /// until the run is evaluated.
    pub fn mismatches(&self) -> Vec<LabelMismatch<'_>> {
        let primary = self.plan.metrics.iter().find(|metric| metric.primary);
        let primary = primary.filter(|metric| metric.is_tried_with_label());
        let (Some(results), Some(primary)) = (self.results(), primary) else {
            return vec![];
        };
        let mut mismatches = Vec::new();
        for summary in &results.conditions {
            let is_zero = summary.metric == primary.name && summary.mean == Some(0.0);
            if is_zero && self.plan.is_system(&summary.name) {
                mismatches.extend(self.first_mismatch(&primary.name, &summary.name));
            }
        }
        mismatches
    }

    fn first_mismatch<'a>(&'a self, metric: &'a str, condition: &str) -> Option<LabelMismatch<'a>> {
        let mut usable = self
            .cells()
            .filter(|cell| cell.condition == condition && self.has_usable_output(cell));
        usable.find_map(|cell| {
            Some(LabelMismatch {
                metric,
                output: self.outputs.get(&cell)?.text.as_deref()?,
                label: self.label_content(&cell.case)?.as_label().into_owned(),
                cell,
            })
        })
    }
}
