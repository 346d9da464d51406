//! Opening the keys, scoring every cell and recording the results; and doing it all again to check
//! them.

use sealbook_ledger::{Hash, Lookup, Result, canonical, refused};
use sealbook_stats::Progress;

use super::{Recorder, Rules, RunChange, ensure};
use crate::run::analysis::{Evidence, Results};
use crate::run::evaluation::{results, scores};
use crate::run::rating::{Packet, Ratings};
use crate::run::{Evaluation, Run, RunState, ScoreTable, scoring};
use crate::study::body::Body;

pub fn record(recorder: &mut Recorder, run: &Run, missing_reason: Option<&str>) -> Result<Body> {
    run.require(RunState::Revealed, "evaluate")?;
    let ratings = recorder.study.read(|blobs| Ratings::unblind(run, blobs))?;
    let table = scores(&ratings, missing_reason.is_some())?;
    let opened = keys(run);
    opened
        .iter()
        .try_for_each(|&key| recorder.open(key, "key"))?;
    let is_incomplete = scoring::check_scored(&ratings, &table).is_err();
    Ok(Body::RunEvaluated {
        opened,
        unscored_reason: missing_reason
            .filter(|_| is_incomplete)
            .map(|reason| recorder.reason(run, reason)),
        scores: recorder.staged.plain(&table),
        results: Box::new(results(
            run,
            recorder.study.runs(),
            &table,
            recorder.progress,
        )),
    })
}

pub fn decide(
    rules: Rules,
    run: &Run,
    opened: &[Hash],
    unscored_reason: Option<Hash>,
    scores: Hash,
    recorded: &Results,
    recompute: Option<Progress>,
) -> Result<RunChange> {
    run.require(RunState::Revealed, "evaluate")?;
    run.check_sized()?;
    ensure(opened == keys(run), "opened")?;
    let unscored_reason: Option<String> = unscored_reason
        .map(|reason| rules.reason(reason))
        .transpose()?;
    if let Some(progress) = recompute {
        check_keys(run, rules.blobs)?;
        super::pilot::check_counts(run, rules.blobs)?;
        let table = check_scores(run, rules.blobs, scores, unscored_reason.is_some())?;
        let mut again = results(run, &rules.study.runs, &table, progress);
        if run.lacks_texts && run.plan.instrument.is_some() {
            again.instrument.clone_from(&recorded.instrument);
        }
        // Whether cases recur can only be told from their texts.
        if rules.study.runs.iter().any(|run| run.lacks_texts) {
            again.earlier_attempts = recorded.earlier_attempts;
            if recorded.evidence == Evidence::TrainingFit && run.protocol.evidence().is_none() {
                again.evidence = recorded.evidence;
            }
        }
        if canonical(&again) != canonical(recorded) {
            let [again, recorded] =
                [&again, recorded].map(|results| serde_json::to_value(results).unwrap_or_default());
            let (path, ours, theirs) = first_difference("results".to_owned(), &again, &recorded);
            return Err(refused!(
                "results-differ",
                path = path,
                recorded = theirs,
                recomputed = ours
            ));
        }
    }
    let evaluation = Evaluation {
        results: recorded.clone(),
        scores,
        unscored_reason,
    };
    let protocol = run.protocol.evaluated(scores, rules.blobs)?;
    let enter = rules.enter(RunState::Evaluated);
    Ok(Box::new(move |run| {
        if let Some(protocol) = protocol {
            run.protocol = protocol;
        }
        run.evaluation = Some(evaluation);
        enter(run);
    }))
}

fn keys(run: &Run) -> Vec<Hash> {
    run.packets.iter().map(|issued| issued.key).collect()
}

/// Each key must give back the packet that was issued.
fn check_keys(run: &Run, blobs: Lookup) -> Result<()> {
    for (issued, key) in run.packets.iter().zip(run.read_keys(blobs)?) {
        if !run.lacks_texts
            && Packet::build(run, &issued.rater, issued.with_reference, &key).hash() != issued.hash
        {
            return Err(refused!("packet-differs", rater = issued.rater));
        }
    }
    Ok(())
}

/// The recorded scores, once they equal those computed again. Scores of withheld texts are taken as
/// recorded.
fn check_scores(
    run: &Run,
    blobs: Lookup,
    recorded: Hash,
    may_be_incomplete: bool,
) -> Result<ScoreTable> {
    let recorded: ScoreTable = blobs.plain(recorded)?;
    let ratings = Ratings::unblind(run, blobs)?.with_recorded_ties(&recorded.duels);
    let mut again = scores(&ratings, true)?;
    ensure(
        recorded.duels == again.duels && recorded.labels == again.labels,
        "scores",
    )?;
    ensure(
        recorded.metrics == again.metrics && recorded.rows.len() == again.rows.len(),
        "scores",
    )?;
    for (cell, (row, theirs)) in run.cells().zip(again.rows.iter_mut().zip(&recorded.rows)) {
        for ((score, their_score), metric) in row
            .scores
            .iter_mut()
            .zip(&theirs.scores)
            .zip(&run.plan.metrics)
        {
            if run.lacks_texts
                && run.has_usable_output(&cell)
                && run.is_in_play(&cell.case)
                && metric.scorer.reads_text()
            {
                ensure(
                    their_score.value().is_none_or(|value| {
                        value.abs() <= sealbook_ledger::limits::SCORE_MAGNITUDE
                    }),
                    "scores",
                )?;
                *score = *their_score;
            }
        }
        if row != theirs {
            return Err(refused!("scores-differ", cell = run.cell_name(&cell)));
        }
    }
    ensure(recorded.ratings == again.ratings, "scores")?;
    if !may_be_incomplete {
        scoring::check_scored(&ratings, &again)?;
    }
    Ok(again)
}

pub(super) fn first_difference(
    path: String,
    ours: &serde_json::Value,
    theirs: &serde_json::Value,
) -> (String, String, String) {
    let keys = ours
        .as_object()
        .into_iter()
        .flatten()
        .map(|(key, value)| (format!("{path}.{key}"), value, &theirs[key]));
    let items = ours
        .as_array()
        .into_iter()
        .flatten()
        .enumerate()
        .map(|(i, value)| (format!("{path}[{i}]"), value, &theirs[i]));
    match keys.chain(items).find(|(_, ours, theirs)| ours != theirs) {
        Some((path, ours, theirs)) => first_difference(path, ours, theirs),
        None => {
            let [ours, theirs] =
                [ours, theirs].map(|value| sealbook_messages::excerpt(&canonical(value), 80));
            (path, ours, theirs)
        }
    }
}
