//! Reading the pilot, which fixes the run's size.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_ledger::{Hash, Lookup, Result, refused};

use super::{Recorder, Rules, RunChange, ensure, reveal};
use crate::run::pilot::{Pilot, PilotCounts, Sizing};
use crate::run::plan::Scorer;
use crate::run::{Cell, Output, OutputStatus, Run};
use crate::study::body::Body;

pub fn record(recorder: &mut Recorder, run: &Run) -> Result<Body> {
    let pilot = due(run)?;
    let counts = recorder.study.read(|blobs| {
        let labels = if needs_secrets(run) {
            reveal::committed_labels(run, blobs)?
        } else {
            BTreeMap::new()
        };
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
    let pilot = due(run)?;
    let kept: BTreeSet<String> = rules.blobs.plain(kept)?;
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
        if !needs_secrets(run) {
            let again = run.count_pilot(BTreeMap::new(), &[], rules.blobs)?;
            ensure(again == counts, "counts")?;
        }
        ensure(run.kept_by(pilot, counts) == (pool, kept.clone()), "kept")?;
    }

    let dropped: Vec<Cell> = run
        .cells()
        .filter(|cell| !kept.contains(&cell.case))
        .collect();
    Ok(Box::new(move |run| {
        for cell in dropped {
            run.outputs
                .entry(cell)
                .or_insert(Output::new(OutputStatus::NotApplicable, None, None));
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
    let Some(sizing) = &run.sizing else {
        return Ok(());
    };
    if !needs_secrets(run) || run.lacks_texts {
        return Ok(());
    }
    if run.count_pilot(run.label_contents(), &sizing.packets, blobs)? != sizing.counts {
        return Err(refused!("pilot-differs"));
    }
    Ok(())
}

/// Whether the pilot's scores rest on labels or on packets' keys.
fn needs_secrets(run: &Run) -> bool {
    let Some((_, metric)) = run.plan.pilot_metric() else {
        return false;
    };
    metric.scorer == Scorer::Rating || (metric.scorer.reads_text() && metric.uses_labels())
}

/// The plan's pilot, if now is the time to read it.
fn due(run: &Run) -> Result<&Pilot> {
    let (Some(pilot), Some(state)) = (&run.plan.pilot, run.plan.pilot_state()) else {
        return Err(refused!("pilot-unplanned"));
    };
    if run.sizing.is_some() {
        return Err(refused!("pilot-read"));
    }
    run.require(state, "pilot")?;
    Ok(pilot)
}
