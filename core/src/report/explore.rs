//! Analysis outside the plan: an evaluated run's scores, handed to quick compare.

use serde_json::{Map, Value, json};

use crate::book::Book;
use crate::import::{Choices, Source};
use crate::run::Run;
use crate::run::analysis::{Gap, Score, ScoreRow};
use crate::run::plan::OnFailure;
use crate::{CompareOptions, Result};

impl Book {
    /// The scores as a long table, and options that start from the plan's.
    pub fn scores_to_explore(&self, run: &Run) -> Result<(Source, CompareOptions)> {
        let (plan, (results, table)) = (&run.plan, self.recorded(run)?);
        let row = |row: &ScoreRow| {
            let has_failed =
                plan.on_failure == OnFailure::Worst && row.scores.contains(&Score::Null(Gap::ProtocolFailure));
            let texts = [
                ("case", Some(row.case.as_str())),
                ("condition", Some(&row.condition)),
                ("cluster", row.cluster.as_deref()),
                ("replicate", row.replicate.as_deref()),
                ("status", has_failed.then_some("protocol_failure")),
            ];
            let texts = texts.into_iter().filter_map(|(name, text)| Some((name.to_owned(), json!(text?))));
            let scores = table.metrics.iter().cloned().zip(row.scores.iter().map(|score| json!(score.value())));
            Value::Object(texts.chain(scores).collect::<Map<_, _>>())
        };
        let rows: Value = table.rows.iter().map(row).collect();
        let options = CompareOptions {
            baseline: Some(results.baseline.clone()),
            primary: Some(results.primary.clone()),
            directions: results.metrics.iter().map(|metric| (metric.name.clone(), metric.direction)).collect(),
            alpha: plan.alpha,
            resamples: plan.resamples,
            seeds: plan.seeds.clone(),
            choices: Choices { metrics: table.metrics.clone(), ..Choices::default() },
            ..CompareOptions::default()
        };
        Ok((Source::new(format!("run-{}-scores.json", run.id), rows.to_string()), options))
    }
}
