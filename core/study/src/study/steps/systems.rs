//! The outputs of the researcher's own systems.

use sealbook_import::content::Content;
use sealbook_ledger::{Hash, Result, refused};

use super::{Recorder, Rules, RunChange, code, ensure};
use crate::run::code::{CodeOwner, CodeResult, CodeValue, SystemCall};
use crate::run::{Made, OutputStatus, Run, RunState};
use crate::study::body::{Body, OutputRow};

/// `results` are new, and in the order of their cells.
pub fn record(recorder: &mut Recorder, results: &[&CodeResult]) -> Result<Body> {
    let mut calls = Vec::new();
    let mut outputs = Vec::new();
    for result in results {
        calls.push(SystemCall {
            cell: result.cell.clone(),
            latency_ms: result.latency_ms,
            failure: result.value.failure(),
        });
        outputs.push(match &result.value {
            CodeValue::Output { content, media } => {
                recorder.staged.media.extend(media.clone());
                Some(content)
            }
            CodeValue::Score(_) | CodeValue::Failed(_) => None,
        });
    }
    let details = results.iter().map(|result| result.detail.clone());
    Ok(Body::SystemsCalled {
        count: calls.len(),
        calls: recorder.staged.plain(&calls),
        outputs: recorder.salted(&outputs),
        details: code::stage_details(recorder, details.collect()),
    })
}

pub fn decide(
    rules: Rules,
    run: &Run,
    count: usize,
    [calls, outputs]: [Hash; 2],
    details: Option<Hash>,
) -> Result<RunChange> {
    run.require(RunState::Frozen, "outputs")?;
    let calls: Vec<SystemCall> = rules.blobs.plain(calls)?;
    let outputs: Option<Vec<Option<Content>>> = rules.blobs.salted(outputs)?;
    let details = code::read_details(rules, details, count)?;
    let is_sorted = calls.is_sorted_by(|a, b| a.cell < b.cell);
    ensure(count > 0 && calls.len() == count && is_sorted, "calls")?;
    for call in &calls {
        run.check_cell(&call.cell)?;
        let is_system = run.plan.is_system(&call.cell.condition);
        ensure(
            is_system && run.awaits_code(&owner_of(call), &call.cell),
            "calls",
        )?;
    }
    if let Some(outputs) = &outputs {
        let mut side_by_side = calls.iter().zip(outputs);
        let agree = side_by_side.all(|(call, output)| call.failure.is_none() == output.is_some());
        ensure(outputs.len() == count && agree, "outputs")?;
    }

    Ok(Box::new(move |run| {
        run.lacks_texts |= outputs.is_none();
        let outputs = outputs.unwrap_or_else(|| vec![None; count]);
        for (index, (call, output)) in calls.into_iter().zip(outputs).enumerate() {
            if let Some(Some(detail)) = details.get(index) {
                let place = (owner_of(&call), call.cell.clone());
                run.code.details.insert(place, detail.clone());
            }
            add_call(run, call, output);
        }
    }))
}

fn owner_of(call: &SystemCall) -> CodeOwner {
    CodeOwner::Condition(call.cell.condition.clone())
}

fn add_call(run: &mut Run, call: SystemCall, content: Option<Content>) {
    let status = match call.failure {
        Some(_) => OutputStatus::ProtocolFailure,
        None => OutputStatus::Ok,
    };
    let output = run.read_output(status, content, Some(Made::AfterFreeze));
    run.put_output(call.cell.clone(), output);
    run.code.calls.insert(call.cell.clone(), call);
}

/// A file may mark a system's open cell as having no output. It may not give one in the system's
/// name, or replace one.
pub fn check_import(rules: Rules, run: &Run, rows: Hash) -> Result<()> {
    if !run.plan.has_systems() {
        return Ok(());
    }
    for row in rules.blobs.plain::<Vec<OutputRow>>(rows)? {
        let poses = row.status == OutputStatus::Ok && run.plan.is_system(&row.cell.condition);
        if poses || run.code.calls.contains_key(&row.cell) {
            return Err(refused!("output-of-system", condition = row.cell.condition));
        }
    }
    Ok(())
}
