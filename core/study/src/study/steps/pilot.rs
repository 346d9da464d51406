//! Reading the pilot, which fixes the run's size.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_ledger::{Hash, Lookup, Result, refused};

use super::{Recorder, Rules, RunChange, ensure};
use crate::run::pilot::{Pilot, PilotCounts, Sizing};
use crate::run::plan::Scorer;
use crate::run::{Output, OutputStatus, Run};
use crate::study::body::{Body, LabelsBlob};

pub fn record(recorder: &mut Recorder, run: &Run) -> Result<Body> {
    let pilot = due(run)?;
    let counts = recorder.study.read(|blobs| {
        let mut labels = BTreeMap::new();
        for hash in run
            .case_files
            .iter()
            .filter_map(|file| file.labels)
            .filter(|_| needs_secrets(run))
        {
            labels.extend(
                blobs
                    .salted::<LabelsBlob>(hash)?
                    .ok_or_else(|| refused!("vault-lacks", secret = "labels"))?
                    .labels,
            );
        }
        run.count_pilot(run.by_recorded_id(labels), &run.packets, blobs)
    })?;
    let (pool, kept) = run.kept_by(pilot, counts);
    Ok(Body::PilotRead {
        counts,
        pool,
        kept: recorder.staged.plain(&kept),
    })
}

pub fn decide(
    rules: Rules,
    run: &Run,
    counts: PilotCounts,
    pool: u32,
    kept: Hash,
) -> Result<RunChange> {
    let (pilot, kept): (_, BTreeSet<String>) = (due(run)?, rules.blobs.plain(kept)?);
    ensure(
        counts.are_possible() && counts.n as usize <= run.pilot_cases.len(),
        "counts",
    )?;
    ensure(
        kept.iter().all(|case| run.roster.contains_key(case)),
        "kept",
    )?;
    ensure(run.cells_without_output().is_empty(), "counts")?;
    if !run.lacks_texts {
        ensure(
            needs_secrets(run) || run.count_pilot(BTreeMap::new(), &[], rules.blobs)? == counts,
            "counts",
        )?;
        ensure(run.kept_by(pilot, counts) == (pool, kept.clone()), "kept")?;
    }
    Ok(Box::new(move |run| {
        for cell in run
            .cells()
            .filter(|cell| !kept.contains(&cell.case))
            .collect::<Vec<_>>()
        {
            run.outputs.entry(cell).or_insert(Output {
                status: OutputStatus::NotApplicable,
                text: None,
                made: None,
            });
        }
        run.sizing = Some(Sizing {
            counts,
            pool,
            kept,
            packets: run.packets.clone(),
        });
    }))
}

/// Counts that rest on labels or keys can be checked only once the evaluation has opened those.
pub fn check_counts(run: &Run, blobs: Lookup) -> Result<()> {
    match run
        .sizing
        .as_ref()
        .filter(|_| needs_secrets(run) && !run.lacks_texts)
    {
        Some(then) if run.count_pilot(run.labels.clone(), &then.packets, blobs)? != then.counts => {
            Err(refused!("pilot-differs"))
        }
        _ => Ok(()),
    }
}

fn needs_secrets(run: &Run) -> bool {
    let metric = run.plan.pilot_metric().map(|(_, metric)| metric);
    metric.is_some_and(|metric| {
        metric.scorer == Scorer::Rating || (metric.scorer.reads_text() && metric.uses_labels())
    })
}

fn due(run: &Run) -> Result<&Pilot> {
    let (pilot, state) = run
        .plan
        .pilot
        .as_ref()
        .zip(run.plan.pilot_state())
        .ok_or_else(|| refused!("pilot-unplanned"))?;
    if run.sizing.is_some() {
        return Err(refused!("pilot-read"));
    }
    run.require(state, "pilot").map(|()| pilot)
}
