//! Analysis outside the plan: an evaluated run's scores, handed to quick compare.

use std::collections::HashMap;

use sealbook_import::{Choices, Gap, Source, is_cost_like, words};
use sealbook_ledger::Result;
use sealbook_study::run::Run;
use sealbook_study::run::analysis::{RatedScore, Results, Score, ScoreRow};
use sealbook_study::run::plan::OnFailure;
use sealbook_study::study::Study;
use serde_json::{Value, json};

use super::recorded;
use crate::quick::CompareOptions;

/// The scores as a long table, and options that start from the plan's.
pub fn scores_to_explore(study: &Study, run: &Run) -> Result<(Source, CompareOptions)> {
    let plan = &run.plan;
    let (results, table) = recorded(study, run)?;
    let mut rows: Vec<Value> = table
        .rows
        .iter()
        .map(|row| row_json(run, results, &table.metrics, row))
        .collect();
    let rated: Vec<&RatedScore> = table
        .ratings
        .iter()
        .filter(|rated| rated.metric == results.primary)
        .collect();
    if !rated.is_empty() {
        rows = by_rater(rows, &table.rows, &rated, &results.baseline);
    }
    let options = CompareOptions {
        baseline: Some(results.baseline.clone()),
        primary: Some(results.primary.clone()),
        directions: results
            .metrics
            .iter()
            .map(|metric| (metric.name.clone(), metric.direction))
            .collect(),
        ranges: results
            .metrics
            .iter()
            .filter_map(|metric| Some((metric.name.clone(), metric.range?)))
            .collect(),
        interval: plan.interval,
        raters: plan.raters,
        alpha: plan.alpha,
        resamples: plan.resamples,
        seeds: plan.seeds.clone(),
        choices: Choices {
            metrics: table.metrics.clone(),
            ..Choices::default()
        },
        ..CompareOptions::default()
    };
    Ok((
        Source::new(
            format!("run-{}-scores.json", run.id),
            json!(rows).to_string(),
        ),
        options,
    ))
}

fn row_json(run: &Run, results: &Results, metrics: &[String], row: &ScoreRow) -> Value {
    let failure_is_worst = run.plan.on_failure == OnFailure::Worst;
    let has_failed = failure_is_worst && reads_as_failure(&row.scores, metrics);

    let mut json = json!({"case": run.own_id(&row.case), "condition": row.condition});
    if let Some(cluster) = &row.cluster {
        json["cluster"] = json!(run.own_id(cluster));
    }
    if let Some(replicate) = &row.replicate {
        json["replicate"] = json!(replicate);
    }
    if has_failed {
        json["status"] = json!("protocol_failure");
    }
    for ((name, score), metric) in metrics.iter().zip(&row.scores).zip(&results.metrics) {
        let is_failure = *score == Score::Null(Gap::ProtocolFailure);
        let value = if is_failure && failure_is_worst && !has_failed {
            metric
                .range
                .map(|ends| metric.direction.worst_and_best(ends).0)
        } else {
            score.value()
        };
        json[name] = json!(value);
    }
    json
}

/// Whether quick compare gives a row its recorded scores once it is marked as failed. Such a row
/// keeps only what is named like a cost, so any other is left unmarked, with the worst score
/// written out where it failed.
fn reads_as_failure(scores: &[Score], metrics: &[String]) -> bool {
    let failure = Score::Null(Gap::ProtocolFailure);
    let is_kept = |(score, metric): (&Score, &String)| {
        let is_spent = is_cost_like(metric) && !words(metric).iter().any(|word| word == "length");
        *score == failure || (is_spent && score.value().is_some())
    };
    scores.contains(&failure) && scores.iter().zip(metrics).all(is_kept)
}

/// A row for each rating of the primary metric, so that the comparison still allows for the raters.
fn by_rater(
    rows: Vec<Value>,
    cells: &[ScoreRow],
    rated: &[&RatedScore],
    baseline: &str,
) -> Vec<Value> {
    let against_baseline = rated
        .iter()
        .filter(|rated| rated.conditions.len() == 1 || rated.conditions[0] == baseline);
    let by_cell: HashMap<_, _> = against_baseline
        .map(|rated| {
            (
                (
                    &rated.case,
                    rated.conditions.last(),
                    rated.replicate.to_string(),
                ),
                rated,
            )
        })
        .collect();
    let mut all = Vec::new();
    for (mut row, cell) in rows.into_iter().zip(cells) {
        let replicate = cell.replicate.clone().unwrap_or_else(|| "1".to_owned());
        let Some(rated) = by_cell.get(&(&cell.case, Some(&cell.condition), replicate)) else {
            // A failure, a null or the baseline's tie with itself is nobody's rating, but the
            // column cannot be blank.
            row["rater"] = json!(rated[0].ratings.keys().next());
            all.push(row);
            continue;
        };
        let mean = rated.ratings.values().sum::<f64>() / rated.ratings.len() as f64;
        let was_overruled = (mean - rated.score).abs() > 1e-9;
        for (rater, given) in &rated.ratings {
            row["rater"] = json!(rater);
            row[&rated.metric] = json!(if was_overruled { rated.score } else { *given });
            all.push(row.clone());
        }
    }
    all
}
