//! Every planned score of every cell, from outputs, labels, imported scores and ratings.

use super::analysis::{Gap, Score, ScoreRow};
use super::plan::{Metric, Scorer};
use super::rating::Ratings;
use super::scorers::TextScorer;
use super::{Cell, OutputStatus, Run};
use crate::catalogue::some_of;
use crate::{Problem, Result, refused};

/// One row for each cell, in the run's order. A score that has not come in is [`Gap::Unscored`].
pub(crate) fn score_cells(run: &Run, ratings: &Ratings) -> Result<Vec<ScoreRow>> {
    let scorers: Vec<_> = run.plan.metrics.iter().map(TextScorer::new).collect::<Result<_>>()?;
    let row = |cell: Cell| {
        let scores = run.plan.metrics.iter().zip(&scorers);
        let scores = scores.map(|(metric, scorer)| score(run, ratings, &cell, metric, scorer.as_ref())).collect();
        let replicate = (run.plan.replicates > 1).then(|| cell.replicate.to_string());
        ScoreRow {
            cluster: run.roster[&cell.case].clone(),
            case: cell.case,
            condition: cell.condition,
            replicate,
            scores,
        }
    };
    Ok(run.cells().map(row).collect())
}

fn score(run: &Run, ratings: &Ratings, cell: &Cell, metric: &Metric, scorer: Option<&TextScorer>) -> Score {
    let output = &run.outputs[cell];
    let found = match (output.status, scorer) {
        (OutputStatus::ProtocolFailure, _) => Some(Score::Null(Gap::ProtocolFailure)),
        (OutputStatus::NotApplicable, _) => Some(Score::Null(Gap::NotApplicable)),
        (_, Some(scorer)) => {
            output.text.as_ref().map(|text| scorer.score(text, run.labels.get(&cell.case).map(String::as_str)))
        }
        (_, None) if metric.scorer == Scorer::Rating => ratings.score(cell, metric),
        (_, None) => {
            run.imported.get(&metric.name).and_then(|cells| cells.get(cell)).map(|score| Score::of_cell(score.value))
        }
    };
    found.unwrap_or(Score::Null(Gap::Unscored))
}

/// Refuses while a planned score has not come in. It names no rated cell, which would help to unblind the rest.
pub(crate) fn check_scored(run: &Run, rows: &[ScoreRow]) -> Result<()> {
    let problem = |(index, metric): (usize, &Metric)| {
        let waiting = run.cells().zip(rows).filter(|(_, row)| row.scores[index] == Score::Null(Gap::Unscored));
        let cells: Vec<String> = waiting.map(|(cell, _)| run.cell_name(&cell)).collect();
        let (metric_name, count, total) = (&metric.name, cells.len(), rows.len());
        (count > 0).then(|| match metric.scorer {
            Scorer::Rating => refused!("ratings-missing", metric = metric_name, count = count, total = total),
            _ => refused!("scores-missing", metric = metric_name, count = count, total = total, cells = some_of(cells)),
        })
    };
    Problem::unless_empty(run.plan.metrics.iter().enumerate().filter_map(problem).collect())
}
