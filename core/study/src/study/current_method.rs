//! A recorded run, analysed again without recording anything: by today's method, or without one of
//! its raters.

use sealbook_ledger::versions::Versions;
use sealbook_ledger::{Lookup, Result, refused};
use sealbook_stats::Progress;

use super::Study;
use super::body::ScoreTable;
use super::steps::evaluate;
use crate::run::Run;
use crate::run::analysis::Results;
use crate::run::rating::Ratings;

impl Run {
    /// What today's rules and method make of an evaluated run. `None` if those are what it was
    /// evaluated under.
    pub fn results_by_current_method(
        &self,
        runs: &[Run],
        blobs: Lookup,
    ) -> Result<Option<Results>> {
        if self.versions == Versions::CURRENT {
            return Ok(None);
        }
        let run = self.under(Versions::CURRENT);
        let table = scored_again(&Ratings::unblind(&run, blobs)?, blobs)?;
        Ok(Some(evaluate::results(&run, runs, &table, &mut |_| {})))
    }
}

impl Study {
    /// An evaluated run's results as they would be without one rater's ratings.
    pub fn results_without(&self, run: &Run, rater: &str, progress: Progress) -> Result<Results> {
        let table =
            self.read(|blobs| scored_again(&Ratings::unblind(run, blobs)?.without(rater), blobs))?;
        Ok(evaluate::results(run, &self.runs, &table, progress))
    }
}

/// Scores of texts that a bundle withholds stay as recorded.
fn scored_again(ratings: &Ratings, blobs: Lookup) -> Result<ScoreTable> {
    let run = ratings.run;
    let evaluation = run
        .evaluation
        .as_ref()
        .ok_or_else(|| refused!("not-evaluated", run = run.id))?;
    let mut table = evaluate::scores(ratings, true)?;
    if !run.lacks_texts {
        return Ok(table);
    }
    let recorded: ScoreTable = blobs.plain(evaluation.scores)?;
    for (row, recorded) in table.rows.iter_mut().zip(recorded.rows) {
        for (index, _) in run
            .plan
            .metrics
            .iter()
            .enumerate()
            .filter(|(_, metric)| metric.scorer.reads_text())
        {
            row.scores[index] = recorded.scores[index];
        }
    }
    Ok(table)
}
