//! Opening the keys, scoring every cell and recording the results; and doing it all again to check
//! them.

use std::collections::BTreeMap;

use sealbook_ledger::versions::MethodVersion;
use sealbook_ledger::{Hash, Lookup, Result, canonical, refused};
use sealbook_stats::Progress;

use super::{Recorder, Rules, RunChange, ensure};
use crate::run::analysis::{Demands, Results, analyse_with_gate, correct_family, summarise};
use crate::run::rating::{Packet, Ratings};
use crate::run::trial::LabelRow;
use crate::run::{Evaluation, OutputStatus, Run, RunState, evidence, scoring};
use crate::study::body::{Body, ScoreTable};

pub fn record(recorder: &mut Recorder, run: &Run, missing_reason: Option<&str>) -> Result<Body> {
    run.require(RunState::Revealed, "evaluate")?;
    let ratings = recorder.study.read(|blobs| Ratings::unblind(run, blobs))?;
    let table = scores(&ratings, missing_reason.is_some())?;
    let opened = keys(run);
    opened
        .iter()
        .try_for_each(|&key| recorder.open(key, "key"))?;
    let is_incomplete = scoring::check_scored(&ratings, &table.rows, &table.duels).is_err();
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

pub fn scores(ratings: &Ratings, may_be_incomplete: bool) -> Result<ScoreTable> {
    let run = ratings.run;
    let mut table = ScoreTable {
        metrics: run
            .design()
            .metrics
            .into_iter()
            .map(|metric| metric.name)
            .collect(),
        rows: Vec::new(),
        duels: Vec::new(),
        labels: Vec::new(),
        ratings: Vec::new(),
    };
    if let Some(trial) = &run.trial {
        let labels = ratings.labels(trial);
        table.rows = run.trial_scores(&labels);
        table.labels = labels
            .into_iter()
            .map(|(cell, labels)| LabelRow { cell, labels })
            .collect();
    } else {
        table.rows = scoring::score_cells(run, ratings)?;
        for (metric, planned) in run.plan.metrics.iter().enumerate() {
            table
                .duels
                .extend(scoring::score_duels(ratings, metric, &planned.name));
            if run.versions.method != MethodVersion::V1 {
                table
                    .ratings
                    .extend(scoring::rated_scores(ratings, metric, &planned.name));
            }
        }
        add_models_metrics(ratings, &mut table)?;
    }
    if !may_be_incomplete {
        scoring::check_scored(ratings, &table.rows, &table.duels)?;
    }
    Ok(table)
}

/// Beside people's ratings, models' ratings are metrics of their own.
fn add_models_metrics(people: &Ratings, table: &mut ScoreTable) -> Result<()> {
    let metrics = people.run.models_metrics();
    if metrics.is_empty() {
        return Ok(());
    }
    let models = people.of_group(true);
    let cells: Vec<_> = people.run.cells().collect();
    for (metric, name) in metrics {
        for (row, score) in table
            .rows
            .iter_mut()
            .zip(scoring::score_some(&models, &cells, metric)?)
        {
            row.scores.push(score);
        }
        table
            .duels
            .extend(scoring::score_duels(&models, metric, &name));
        table
            .ratings
            .extend(scoring::rated_scores(&models, metric, &name));
    }
    Ok(())
}

pub fn results(run: &Run, runs: &[Run], table: &ScoreTable, progress: Progress) -> Results {
    let design = run.design();
    let grid = table.grid(&design);
    let mut results = if run.plan.instrument.is_none() && run.trial.is_none() {
        let guardrails: Vec<_> = run
            .plan
            .metrics
            .iter()
            .map(|metric| metric.guardrail)
            .collect();
        let against_baseline = |name: &String| run.decisive_default(&[&run.plan.baseline, name]);
        let decisive_defaults: Vec<_> = design.conditions.iter().map(against_baseline).collect();
        let demands = Demands {
            guardrails: &guardrails,
            minimum_effect: run.plan.minimum_effect,
            decisive_defaults: &decisive_defaults,
        };
        analyse_with_gate(&design, &grid, &demands, progress)
    } else {
        summarise(&design, &grid, progress)
    };
    count_preference_failures(run, &mut results);
    results.instrument = run.instrument_check();
    if let Some(check) = results
        .instrument
        .as_mut()
        .filter(|_| run.decisive_default(&[&run.plan.baseline]).is_some())
    {
        for set in check
            .sets
            .iter_mut()
            .chain(&mut check.other_rule)
            .chain([&mut check.all])
        {
            set.passed = None;
        }
    }
    if run.trial.as_ref().is_some_and(|trial| trial.is_final) {
        // P* against the baseline and against P0 are the family. P0 against the baseline is not
        // tested.
        for (metric, contrasts) in results
            .contrasts
            .chunks_mut(design.pairs().len())
            .enumerate()
        {
            correct_family(&mut contrasts[1..], |contrast| {
                (contrast.p_value, grid.noise(metric))
            });
            contrasts[0].significant = false;
            contrasts[0].p_adjusted = None;
        }
    }
    results.evidence = evidence::class(run, runs);
    results.earlier_attempts = Some(evidence::earlier_attempts(run, runs));
    results
}

/// A preference's scores belong to pairs, so they do not say whose output failed.
fn count_preference_failures(run: &Run, results: &mut Results) {
    let failed = run.outputs.iter().filter(|(cell, output)| {
        output.status == OutputStatus::ProtocolFailure && run.is_in_play(&cell.case)
    });
    let mut failures: BTreeMap<&String, usize> = BTreeMap::new();
    for (cell, _) in failed {
        *failures.entry(&cell.condition).or_default() += 1;
    }
    for metric in run
        .plan
        .metrics
        .iter()
        .filter(|metric| metric.is_preference())
    {
        let means = results
            .conditions
            .iter_mut()
            .filter(|mean| mean.metric == metric.name);
        for mean in means {
            mean.failures = failures.get(&mean.name).copied().unwrap_or(0);
        }
    }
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
            if recorded.evidence == crate::run::analysis::Evidence::TrainingFit
                && run.trial.is_none()
            {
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
    let table: Option<ScoreTable> = run
        .trial
        .as_ref()
        .map(|_| rules.blobs.plain(scores))
        .transpose()?;
    let enter = rules.enter(RunState::Evaluated);
    Ok(Box::new(move |run| {
        if let Some((trial, table)) = run.trial.as_mut().zip(table) {
            trial.labels = table
                .labels
                .into_iter()
                .map(|row| (row.cell, row.labels))
                .collect();
            trial.scores = table.rows;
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
        scoring::check_scored(&ratings, &again.rows, &again.duels)?;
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
