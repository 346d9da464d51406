//! The scores that the researcher's own code gives.

use sealbook_ledger::{Hash, Result, refused};

use super::{Recorder, Rules, RunChange, code, ensure};
use crate::run::code::{CodeOwner, CodeResult, CodeScore, CodeValue};
use crate::run::{Run, RunState};
use crate::study::body::Body;

/// `results` are new, and in the order of their metrics' names and their cells.
pub fn record(recorder: &mut Recorder, results: &[&CodeResult]) -> Result<Body> {
    let mut scores = Vec::new();
    for result in results {
        let value = match result.value {
            CodeValue::Score(value) => value,
            CodeValue::Failed(_) => None,
            CodeValue::Output { .. } => return Err(refused!("event-inconsistent", key = "scores")),
        };
        ensure(value.is_none_or(f64::is_finite), "scores")?;
        scores.push(CodeScore {
            metric: result.owner.name().to_owned(),
            cell: result.cell.clone(),
            value,
            failure: result.value.failure(),
        });
    }
    let details = results.iter().map(|result| result.detail.clone());
    Ok(Body::ScoresComputed {
        count: scores.len(),
        scores: recorder.staged.plain(&scores),
        details: code::stage_details(recorder, details.collect()),
    })
}

pub fn decide(
    rules: Rules,
    run: &Run,
    count: usize,
    scores: Hash,
    details: Option<Hash>,
) -> Result<RunChange> {
    run.require(RunState::Revealed, "scores")?;
    let scores: Vec<CodeScore> = rules.blobs.plain(scores)?;
    let details = code::read_details(rules, details, count)?;
    let is_sorted = scores.is_sorted_by(|a, b| (&a.metric, &a.cell) < (&b.metric, &b.cell));
    ensure(count > 0 && scores.len() == count && is_sorted, "scores")?;
    for score in &scores {
        ensure(is_awaited(run, score), "scores")?;
    }

    Ok(Box::new(move |run| {
        for (index, score) in scores.into_iter().enumerate() {
            if let Some(Some(detail)) = details.get(index) {
                let place = (CodeOwner::Metric(score.metric.clone()), score.cell.clone());
                run.code.details.insert(place, detail.clone());
            }
            let by_cell = run.code.scores.entry(score.metric.clone()).or_default();
            by_cell.insert(score.cell.clone(), score);
        }
    }))
}

/// Whether the run waits for this score, and its scorer could have given it.
fn is_awaited(run: &Run, score: &CodeScore) -> bool {
    let mut metrics = run.plan.metrics.iter();
    let Some(metric) = metrics.find(|metric| metric.name == score.metric && metric.is_code())
    else {
        return false;
    };
    let is_possible = score
        .value
        .is_none_or(|value| score.failure.is_none() && metric.allows(value));
    is_possible && run.awaits_code(&CodeOwner::Metric(score.metric.clone()), &score.cell)
}
