//! Whether a verdict rests on one rater.

use super::Book;
use super::steps::evaluate;
use crate::Result;
use crate::run::Run;
use crate::run::analysis::Results;
use crate::run::plan::Scorer;
use crate::run::rating::Ratings;
use crate::stats::Progress;

impl Book {
    /// An evaluated run's results as they would be without one rater's ratings. Nothing is recorded.
    pub(crate) fn results_without(&self, run: &Run, rater: &str, progress: Progress) -> Result<Results> {
        let (_, recorded) = self.recorded(run)?;
        let mut table = evaluate::scores(&self.read(|blobs| Ratings::unblind(run, blobs))?.without(rater), true)?;
        // The other scores stay as recorded, since a bundle may lack the texts that they came from.
        for (row, recorded) in table.rows.iter_mut().zip(recorded.rows) {
            let others = run.plan.metrics.iter().enumerate().filter(|(_, metric)| metric.scorer != Scorer::Rating);
            others.for_each(|(index, _)| row.scores[index] = recorded.scores[index]);
        }
        Ok(evaluate::results(run, &self.runs, &table, progress))
    }
}
