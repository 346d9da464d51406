//! A frozen run's outputs, and the seal that fixes them.

use sealbook_import::{Choices, ColumnRole, ImportPurpose};
use sealbook_ledger::{Hash, Result, refused, try_each};
use sealbook_messages::some_of;

use super::{Recorder, Rules, RunChange, cells, ensure};
use crate::notice::Notice;
use crate::run::model::CallSubject;
use crate::run::{Imported, Made, Output, OutputStatus, Run, RunState};
use crate::study::body::{Body, OutputRow, TextsBlob};

pub fn record(
    recorder: &mut Recorder,
    run: &Run,
    choices: &Choices,
    made: Option<Made>,
    replace: bool,
) -> Result<Body> {
    run.require(RunState::Frozen, "outputs")?;
    let upload = recorder.upload(run, ImportPurpose::Outputs, choices)?;
    let read = upload.cells(ColumnRole::Output, "")?;
    let (rows, texts): (Vec<OutputRow>, Vec<Option<String>>) =
        try_each(cells::locate(recorder, run, &read)?, |(cell, row)| {
            let status = match () {
                () if row.is_failure
                    || row.output.is_some_and(|text| run.is_only_reasoning(text)) =>
                {
                    OutputStatus::ProtocolFailure
                }
                () if row.is_not_applicable => OutputStatus::NotApplicable,
                () => OutputStatus::Ok,
            };
            Ok((
                OutputRow {
                    cell,
                    status,
                    scores: cells::planned_scores(run, row)?,
                },
                row.output.map(str::to_owned),
            ))
        })?
        .into_iter()
        .unzip();

    let is_empty = |(row, text): &(&OutputRow, &Option<String>)| {
        row.status == OutputStatus::Ok && text.as_ref().is_some_and(|text| text.trim().is_empty())
    };
    let empty: Vec<String> = rows
        .iter()
        .zip(&texts)
        .filter(is_empty)
        .map(|(row, _)| run.cell_name(&row.cell))
        .collect();
    if !empty.is_empty() {
        recorder.notes.push(Notice::EmptyOutputs { cells: empty });
    }
    if made.is_none() {
        recorder.notes.push(Notice::MadeUnstated);
    }
    Ok(stage(
        recorder,
        run,
        rows,
        TextsBlob {
            sources: upload.sources_without_labels(),
            texts,
        },
        made,
        replace,
    ))
}

pub fn record_missing(recorder: &mut Recorder, run: &Run, status: OutputStatus) -> Result<Body> {
    run.require(RunState::Frozen, "outputs")?;
    let row = |cell| OutputRow {
        cell,
        status,
        scores: Default::default(),
    };
    let rows: Vec<OutputRow> = run.cells_without_output().into_iter().map(row).collect();
    if rows.is_empty() {
        return Err(refused!("no-output-missing"));
    }
    let texts = TextsBlob {
        sources: vec![],
        texts: vec![None; rows.len()],
    };
    Ok(stage(recorder, run, rows, texts, None, false))
}

fn stage(
    recorder: &mut Recorder,
    run: &Run,
    rows: Vec<OutputRow>,
    mut texts: TextsBlob,
    made: Option<Made>,
    replace: bool,
) -> Body {
    let failures = rows
        .iter()
        .filter(|row| row.status == OutputStatus::ProtocolFailure)
        .count();
    recorder.notes.push(Notice::OutputsAdded {
        count: rows.len(),
        failures,
    });
    let sources = recorder.sources_apart(run, &mut texts.sources);
    Body::OutputsAdded {
        sources,
        count: rows.len(),
        replace,
        made,
        cells: recorder.staged.plain(&rows),
        texts: recorder.salted(&texts),
    }
}

pub fn decide(
    rules: Rules,
    run: &Run,
    count: usize,
    replace: bool,
    made: Option<Made>,
    [rows, texts]: [Hash; 2],
) -> Result<RunChange> {
    run.require(RunState::Frozen, "outputs")?;
    let rows: Vec<OutputRow> = rules.blobs.plain(rows)?;
    let texts = rules
        .blobs
        .salted::<TextsBlob>(texts)?
        .map(|blob| blob.texts);
    ensure(
        rows.len() == count && rows.is_sorted_by(|a, b| a.cell < b.cell),
        "cells",
    )?;
    if rows.iter().any(|row| row.status == OutputStatus::Ok) {
        run.protocol.check_may_import()?;
    }
    let covers_rows = |texts: &Vec<Option<String>>| {
        texts.len() == count
            && rows
                .iter()
                .zip(texts)
                .all(|(row, text)| row.status != OutputStatus::Ok || text.is_some())
    };
    ensure(texts.as_ref().is_none_or(covers_rows), "texts")?;
    rows.iter().try_for_each(|row| {
        run.check_cell(&row.cell)
            .and_then(|()| cells::check_scores(run, &row.scores))
    })?;
    let taken: Vec<String> = rows
        .iter()
        .filter(|row| run.outputs.contains_key(&row.cell))
        .map(|row| run.cell_name(&row.cell))
        .collect();
    if let Some(row) = rows.iter().find(|row| {
        run.calls
            .contains_key(&CallSubject::Output(row.cell.clone()))
    }) {
        return Err(refused!(
            "output-generated",
            cell = run.cell_name(&row.cell)
        ));
    }
    if let Some(row) = rows
        .iter()
        .find(|row| run.sizing.is_some() && run.pilot_cases.contains(&row.cell.case))
    {
        return Err(refused!("output-piloted", cell = run.cell_name(&row.cell)));
    }
    if !replace && !taken.is_empty() {
        return Err(refused!(
            "outputs-exist",
            count = taken.len(),
            cells = some_of(taken)
        ));
    }

    Ok(Box::new(move |run| {
        run.lacks_texts |= texts.is_none();
        let texts = texts.unwrap_or_else(|| vec![None; count]);
        for (
            OutputRow {
                cell,
                status,
                scores,
            },
            text,
        ) in rows.into_iter().zip(texts)
        {
            let text = text.map(|text| run.answer_of(text));
            // A replaced output takes its cost and latency with it.
            for cells in run.imported.values_mut() {
                cells.remove(&cell);
            }
            for (metric, value) in scores {
                run.imported.entry(metric).or_default().insert(
                    cell.clone(),
                    Imported {
                        value,
                        made,
                        is_sealed: true,
                    },
                );
            }
            run.replaced_outputs += usize::from(
                run.outputs
                    .insert(cell, Output { status, text, made })
                    .is_some(),
            );
        }
    }))
}

pub fn decide_seal(rules: Rules, run: &Run, count: usize) -> Result<RunChange> {
    run.require(RunState::Frozen, "seal")?;
    run.check_sealable()?;
    ensure(count == run.cell_count(), "count")?;
    let seal = rules.enter(RunState::Sealed);
    let reveal = rules.enter(RunState::Revealed);
    Ok(Box::new(move |run| {
        seal(run);
        if !run.plan.uses_labels() && !run.protocol.seals_cases() {
            reveal(run);
        }
    }))
}
