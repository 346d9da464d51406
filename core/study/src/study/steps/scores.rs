//! Scores that were made elsewhere.

use sealbook_import::{CellRow, Choices, ColumnRole, ImportPurpose};
use sealbook_ledger::versions::RulesVersion;
use sealbook_ledger::{Hash, Result, bad_input, refused, try_each};

use super::{Recorder, Rules, RunChange, cells, ensure, outputs};
use crate::notice::Notice;
use crate::run::analysis::blank_codes;
use crate::run::{Cell, Imported, Made, Run, RunState};
use crate::study::body::{Body, ImportedRow, ScoresBlob};

pub fn record(
    recorder: &mut Recorder,
    run: &Run,
    choices: &Choices,
    made: Option<Made>,
) -> Result<Body> {
    check_may_add(run)?;
    let upload = recorder.upload(run, ImportPurpose::Scores, choices)?;
    let wide_metric = match (
        choices.metrics.as_slice(),
        upload.expected.metrics.as_slice(),
    ) {
        (_, []) => return Err(refused!("nothing-to-import")),
        ([only], _) | ([], [only]) => only.as_str(),
        _ => "",
    };
    let mut read = upload.cells(ColumnRole::Score, wide_metric)?;
    take_out_codes(recorder, run, &mut read)?;
    let mut scores = read.iter().flat_map(|row| &row.scores);
    if scores.any(|(metric, _)| metric.is_empty()) {
        return Err(bad_input!("wide-metric-unknown"));
    }
    let located = cells::locate(recorder, run, &read)?;
    let rows = try_each(located, |(cell, row)| {
        Ok(ImportedRow {
            cell,
            scores: cells::planned_scores(run, row)?,
        })
    })?;
    let values = || rows.iter().flat_map(|row| row.scores.values());
    recorder.notes.push(Notice::ScoresAdded {
        count: values().flatten().count(),
        blank: values().filter(|value| value.is_none()).count(),
    });
    if made.is_none() {
        recorder.notes.push(Notice::MadeUnstated);
    }
    let mut blob = ScoresBlob {
        sources: upload.sources(),
        rows,
    };
    let sources = recorder.sources_apart(run, &mut blob.sources);
    Ok(Body::ScoresAdded {
        count: blob.rows.len(),
        made,
        scores: recorder.staged.plain(&blob),
        sources,
    })
}

/// Blanks the numbers that stand for "no score". Where the plan gives a range, a number outside it
/// is refused instead.
pub(super) fn take_out_codes(
    recorder: &mut Recorder,
    run: &Run,
    rows: &mut [CellRow],
) -> Result<()> {
    if run.versions.rules == RulesVersion::V1 {
        return Ok(());
    }
    let mut metrics = run.design().metrics;
    metrics.retain(|metric| metric.range.is_none());
    match blank_codes(&metrics, rows) {
        Ok(blanked) => {
            recorder
                .notes
                .extend(blanked.into_iter().map(Notice::CodeBlanked));
            Ok(())
        }
        Err(unclear) => {
            let problem = bad_input!("score-code-unclear", metric = unclear.metric);
            Err(rows[unclear.row].blame(problem))
        }
    }
}

/// Ratings from another tool were not made from the run's packets, so they are scores made
/// elsewhere.
pub fn record_outside_ratings(recorder: &mut Recorder, run: &Run) -> Result<Body> {
    if run.plan.expected_columns().metrics.is_empty() {
        return Err(refused!("outside-ratings-unplanned"));
    }
    let body = record(recorder, run, &Choices::default(), None)?;
    recorder.notes.push(Notice::OutsideRatings);
    Ok(body)
}

/// A later score corrects an earlier one, and is counted as a correction. A blank erases nothing.
pub fn decide(
    rules: Rules,
    run: &Run,
    count: usize,
    made: Option<Made>,
    scores: Hash,
) -> Result<RunChange> {
    check_may_add(run)?;
    let seal = run
        .may_skip_outputs()
        .then(|| decide_seal_without_outputs(rules, run, run.cell_count()))
        .transpose()?;
    let ScoresBlob { rows, .. } = rules.blobs.plain(scores)?;
    ensure(
        rows.len() == count && rows.is_sorted_by(|a, b| a.cell < b.cell),
        "scores",
    )?;
    for ImportedRow { cell, scores } in &rows {
        run.check_cell(cell)?;
        cells::check_scores(run, scores)?;
        for (metric, &value) in scores {
            if changes_sealed_score(run, metric, cell, value) {
                return Err(refused!(
                    "score-sealed",
                    metric = metric,
                    cell = run.cell_name(cell)
                ));
            }
        }
    }

    Ok(Box::new(move |run| {
        if let Some(seal) = seal {
            seal(run);
        }
        for ImportedRow { cell, scores } in rows {
            for (metric, value) in scores {
                let score = Imported {
                    value,
                    made,
                    is_sealed: false,
                };
                add_score(run, metric, cell.clone(), score);
            }
        }
    }))
}

/// A run of scores alone takes them straight after its freeze, which seals it.
fn check_may_add(run: &Run) -> Result<()> {
    if run.may_skip_outputs() {
        return run.require(RunState::Frozen, "scores");
    }
    run.require(RunState::Revealed, "scores")
}

pub fn decide_seal_without_outputs(rules: Rules, run: &Run, count: usize) -> Result<RunChange> {
    let seal = outputs::decide_seal(rules, run, count)?;
    Ok(Box::new(move |run| {
        run.skip_outputs();
        seal(run);
    }))
}

fn changes_sealed_score(run: &Run, metric: &str, cell: &Cell, value: Option<f64>) -> bool {
    let Some(earlier) = run.imported.get(metric).and_then(|cells| cells.get(cell)) else {
        return false;
    };
    earlier.is_sealed && earlier.value.is_some() && value.is_some() && earlier.value != value
}

fn add_score(run: &mut Run, metric: String, cell: Cell, new: Imported) {
    let by_cell = run.imported.entry(metric).or_default();
    let kept = by_cell.entry(cell).or_insert(new);
    if new.value.is_some() && kept.value != new.value {
        run.corrected_scores += usize::from(kept.value.is_some());
        *kept = new;
    } else if kept.value == new.value && kept.made != Some(Made::BeforeFreeze) {
        // A forgotten statement can be supplied, but "before" is never taken back.
        kept.made = new.made.or(kept.made);
    }
}
