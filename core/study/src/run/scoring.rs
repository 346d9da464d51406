//! Every planned score of every cell, from outputs, labels, imported scores and ratings.

use sealbook_import::Gap;
use sealbook_ledger::versions::RulesVersion;
use sealbook_ledger::{Problem, Result, refused};
use sealbook_messages::some_of;

use super::analysis::{Duel, RatedScore, Score, ScoreRow};
use super::plan::{Metric, OnFailure, Scorer};
use super::rating::{RatingUnit, Ratings};
use super::scorers::{ScoreSource, TextScorer};
use super::{Cell, OutputStatus, Run, ScoreTable};

/// One row for each cell, in the run's order. A score that has not come in is [`Gap::Unscored`].
pub(crate) fn score_cells(run: &Run, ratings: &Ratings) -> Result<Vec<ScoreRow>> {
    let scorers: Vec<_> = run
        .plan
        .metrics
        .iter()
        .map(|metric| TextScorer::new(metric, run.versions.rules))
        .collect::<Result<_>>()?;
    let row = |cell: Cell| {
        let scores = scorers
            .iter()
            .enumerate()
            .map(|(metric, scorer)| score(ratings, &cell, metric, scorer.as_ref()))
            .collect();
        let replicate = (run.plan.replicates > 1).then(|| cell.replicate.to_string());
        ScoreRow {
            cluster: run.roster[&cell.case].clone(),
            case: cell.case,
            condition: cell.condition,
            replicate,
            rater: None,
            scores,
        }
    };
    Ok(run.cells().map(row).collect())
}

/// One metric's scores of some cells, which need not have their outputs yet.
pub(crate) fn score_some(ratings: &Ratings, cells: &[Cell], metric: usize) -> Result<Vec<Score>> {
    let scorer = TextScorer::new(
        &ratings.run.plan.metrics[metric],
        ratings.run.versions.rules,
    )?;
    let of_cell = |cell| match ratings.run.outputs.contains_key(cell) {
        true => score(ratings, cell, metric, scorer.as_ref()),
        false => Score::Null(Gap::Unscored),
    };
    Ok(cells.iter().map(of_cell).collect())
}

/// For a preference, a row for every pair of outputs that the plan contrasts, under the metric's
/// `name`.
pub(crate) fn score_duels(ratings: &Ratings, metric: usize, name: &str) -> Vec<Duel> {
    if !ratings.run.plan.metrics[metric].is_preference() {
        return Vec::new();
    }
    let duel = |unit: RatingUnit| Duel {
        metric: name.to_owned(),
        win: win(ratings, metric, &unit),
        baseline: unit.conditions[0].clone(),
        candidate: unit.conditions[1].clone(),
        replicate: unit.replicate,
        case: unit.case,
    };
    ratings.run.units(true).into_iter().map(duel).collect()
}

/// For a rated metric, who gave each score, under the metric's `name`.
pub fn rated_scores(ratings: &Ratings, metric: usize, name: &str) -> Vec<RatedScore> {
    let run = ratings.run;
    let planned = &run.plan.metrics[metric];
    if planned.scorer != Scorer::Rating {
        return Vec::new();
    }
    let rated = |unit: RatingUnit| {
        let score = ratings.score(metric, &unit)?.value()?;
        let given = ratings.given(metric, &unit);
        let RatingUnit {
            case,
            replicate,
            conditions,
        } = unit;
        (!given.is_empty()).then(|| RatedScore {
            metric: name.to_owned(),
            case,
            replicate,
            conditions,
            score,
            ratings: given,
        })
    };
    run.units(planned.is_preference())
        .into_iter()
        .filter(|unit| run.is_to_be_rated(unit))
        .filter_map(rated)
        .collect()
}

fn score(ratings: &Ratings, cell: &Cell, index: usize, scorer: Option<&TextScorer>) -> Score {
    let run = ratings.run;
    let output = &run.outputs[cell];
    let metric = &run.plan.metrics[index];
    let baseline = &run.plan.baseline;
    let found = match (output.status, scorer) {
        _ if !run.is_in_play(&cell.case) => Some(Score::Null(Gap::NotApplicable)),
        // A condition's own score on a preference is its win against the baseline, which ties with
        // itself.
        _ if metric.is_preference() && cell.condition == *baseline => Some(Score::Value(0.5)),
        _ if metric.is_preference() => {
            let conditions = vec![baseline.clone(), cell.condition.clone()];
            Some(win(
                ratings,
                index,
                &RatingUnit {
                    conditions,
                    ..RatingUnit::of(cell.clone())
                },
            ))
        }
        // A call that failed was paid for all the same.
        _ if metric.scorer.measures_calls() && output.status != OutputStatus::NotApplicable => {
            Some(
                run.measure(cell, metric.scorer)
                    .map_or(Score::Null(Gap::Unmeasured), Score::Value),
            )
        }
        (OutputStatus::ProtocolFailure, _) => Some(
            cost_of_failure(run, cell, metric)
                .map_or(Score::Null(Gap::ProtocolFailure), Score::Value),
        ),
        (OutputStatus::NotApplicable, _) => Some(Score::Null(Gap::NotApplicable)),
        (_, Some(scorer)) => output
            .text
            .as_ref()
            .map(|text| scorer.score(text, run.labels.get(&cell.case).map(String::as_str))),
        (_, None) => match metric.scorer.spec().source {
            ScoreSource::Raters | ScoreSource::Judge => {
                answer(ratings, index, &RatingUnit::of(cell.clone()))
            }
            ScoreSource::Imported => run
                .imported
                .get(&metric.name)
                .and_then(|cells| cells.get(cell))
                .map(|score| Score::of_cell(score.value)),
            ScoreSource::Text(_) | ScoreSource::Call(_) => unreachable!("these are scored above"),
        },
    };
    found.unwrap_or(Score::Null(Gap::Unscored))
}

/// A cost that came with an output holds whether or not the output failed.
fn cost_of_failure(run: &Run, cell: &Cell, metric: &Metric) -> Option<f64> {
    if run.versions.rules == RulesVersion::V1 || !sealbook_import::is_cost_like(&metric.name) {
        return None;
    }
    // A failure's length would reward it for being short.
    if sealbook_import::words(&metric.name)
        .iter()
        .any(|word| word == "length")
    {
        return None;
    }
    run.imported.get(&metric.name)?.get(cell)?.value
}

fn answer(ratings: &Ratings, metric: usize, unit: &RatingUnit) -> Option<Score> {
    if ratings.run.plan.metrics[metric].scorer == Scorer::Judge {
        ratings.run.judged_score(metric, unit)
    } else {
        ratings.score(metric, unit)
    }
}

/// 1 when a pair's second condition is preferred, 0 when its first is, and a half for a tie.
fn win(ratings: &Ratings, metric: usize, pair: &RatingUnit) -> Score {
    use OutputStatus::*;
    let statuses: Vec<OutputStatus> = pair
        .cells()
        .map(|cell| ratings.run.outputs[&cell].status)
        .collect();
    match (statuses[0], statuses[1]) {
        _ if !ratings.run.is_in_play(&pair.case) => Score::Null(Gap::NotApplicable),
        (Ok, Ok) => answer(ratings, metric, pair).unwrap_or(Score::Null(Gap::Unscored)),
        (NotApplicable, _) | (_, NotApplicable) => Score::Null(Gap::NotApplicable),
        _ if ratings.run.plan.on_failure == OnFailure::Null => Score::Null(Gap::ProtocolFailure),
        (ProtocolFailure, ProtocolFailure) => Score::Value(0.5),
        (_, second) => Score::Value(f64::from(second == Ok)),
    }
}

/// Refuses while a planned score has not come in. It names no rated cell, which would help to
/// unblind the rest.
pub(crate) fn check_scored(ratings: &Ratings, table: &ScoreTable) -> Result<()> {
    ratings.run.protocol.check_scored(ratings, table)?;
    // Whoever has seen the first returns could otherwise choose which raters count.
    let open = ratings.open_packets();
    if open > 0 && ratings.run.versions.rules != RulesVersion::V1 {
        return Err(refused!("packets-open", count = open));
    }
    Ok(())
}

pub(super) fn check_every_score(
    ratings: &Ratings,
    rows: &[ScoreRow],
    duels: &[Duel],
) -> Result<()> {
    let run = ratings.run;
    let unscored = Score::Null(Gap::Unscored);
    let problem = |(index, metric): (usize, &Metric)| {
        let name = &metric.name;
        let total = run
            .outputs
            .keys()
            .filter(|cell| run.has_usable_output(cell) && run.is_in_play(&cell.case))
            .count();
        if !metric.scorer.asks_a_question() {
            let waiting = run
                .cells()
                .zip(rows)
                .filter(|(_, row)| row.scores[index] == unscored);
            let cells: Vec<String> = waiting.map(|(cell, _)| run.cell_name(&cell)).collect();
            return (!cells.is_empty()).then(|| {
                refused!(
                    "scores-missing",
                    metric = name,
                    count = cells.len(),
                    total = total,
                    cells = some_of(&cells)
                )
            });
        }
        let scores: Vec<Score> = match metric.is_preference() {
            true => duels
                .iter()
                .filter(|duel| duel.metric == *name && run.is_in_play(&duel.case))
                .map(|duel| duel.win)
                .collect(),
            false => rows
                .iter()
                .filter(|row| run.is_in_play(&row.case))
                .map(|row| row.scores[index])
                .collect(),
        };
        let disputed = ratings
            .queue()
            .filter(|(asked, _)| ratings.asked[*asked].metric == index)
            .count();
        match scores
            .iter()
            .filter(|score| **score == unscored)
            .count()
            .saturating_sub(disputed)
        {
            0 => (disputed > 0).then(|| refused!("disputes-open", metric = name, count = disputed)),
            count if metric.scorer == Scorer::Judge => Some(refused!(
                "verdicts-missing",
                metric = name,
                count = count,
                total = scores.len()
            )),
            count => Some(refused!(
                "ratings-missing",
                metric = name,
                count = count,
                total = scores.len()
            )),
        }
    };
    Problem::unless_empty(
        run.plan
            .metrics
            .iter()
            .enumerate()
            .filter_map(problem)
            .chain(run.check_sized().err())
            .collect(),
    )
}
