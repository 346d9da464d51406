//! The code that a run is held to: freezing it, taking its results, and accepting a change of it.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_ledger::versions::RulesVersion;
use sealbook_ledger::{Hash, Result, refused};

use super::{Recorder, Rules, RunChange, code_scores, ensure, reveal, systems};
use crate::notice::Notice;
use crate::run::code::{CodeOwner, CodeResult, CodeState, FrozenCode, ProgramKind, short_name};
use crate::run::{Run, RunState};
use crate::study::Study;
use crate::study::body::Body;

impl Study {
    /// What freezing a draft would fix of its code, which a host has found in this state.
    pub(in crate::study) fn code_to_freeze(
        &self,
        draft: &Run,
        state: &CodeState,
    ) -> Result<FrozenCode> {
        draft.check_code_found(state)?;
        let labels = self.read(|blobs| reveal::committed_labels(draft, blobs))?;
        Ok(FrozenCode {
            state: state.clone(),
            withheld_columns: draft.columns_to_withhold(&labels)?,
        })
    }
}

/// The blob of a draft's code, if it has any. `state` is `None` where no host has read it.
pub fn stage_frozen(
    recorder: &mut Recorder,
    draft: &Run,
    state: Option<&CodeState>,
) -> Result<Option<Hash>> {
    if !draft.plan.runs_code() {
        return Ok(None);
    }
    draft.check_freezable()?;
    let state = match state {
        Some(state) => state.clone(),
        None if draft.code_to_read().is_empty() => CodeState::default(),
        None => return Err(refused!("code-needs-host")),
    };
    let frozen = recorder.study.code_to_freeze(draft, &state)?;

    if !frozen.withheld_columns.is_empty() {
        let columns = frozen.withheld_columns.iter().cloned().collect();
        recorder.notes.push(Notice::ColumnsWithheld { columns });
    }
    for program in draft.plan.programs() {
        let is_command = matches!(program.kind, ProgramKind::Command(_));
        if is_command && program.hashes_in(&state).is_empty() {
            let name = program.owner.name().to_owned();
            recorder.notes.push(Notice::NoFileFrozen { name });
        }
    }
    Ok(Some(recorder.salted(&frozen)))
}

/// Gives a run that is being frozen the code that its freeze names.
pub fn read_frozen(rules: Rules, run: &mut Run, code: Option<Hash>) -> Result<()> {
    ensure(code.is_some() == run.plan.runs_code(), "code")?;
    let Some(code) = code else {
        return Ok(());
    };
    ensure(rules.versions.rules >= RulesVersion::V2, "code")?;
    run.code.frozen = rules.blobs.salted(code)?;
    run.lacks_texts |= run.code.frozen.is_none();
    match &run.code.frozen {
        Some(frozen) if !run.lacks_texts => run.check_code_found(&frozen.state),
        _ => Ok(()),
    }
}

/// The first result of a call counts. A later one is left out, with a note.
pub fn record_results(
    recorder: &mut Recorder,
    run: &Run,
    results: &[CodeResult],
    state: &CodeState,
) -> Result<Option<Body>> {
    let Some(first) = results.first() else {
        return Ok(None);
    };
    let are_outputs = matches!(first.owner, CodeOwner::Condition(_));
    if are_outputs {
        run.require(RunState::Frozen, "outputs")?;
    } else {
        run.require(RunState::Revealed, "scores")?;
    }
    run.check_code(state)?;

    let mut new = BTreeMap::new();
    for result in results {
        if run.awaits_code(&result.owner, &result.cell) {
            let metric = (!are_outputs).then(|| result.owner.name());
            new.entry((metric, &result.cell)).or_insert(result);
        }
    }
    if new.len() < results.len() {
        let count = results.len() - new.len();
        recorder.notes.push(Notice::LaterReplies { count });
    }
    let new: Vec<&CodeResult> = new.into_values().collect();
    if new.is_empty() {
        Ok(None)
    } else if are_outputs {
        systems::record(recorder, &new).map(Some)
    } else {
        code_scores::record(recorder, &new).map(Some)
    }
}

/// A traceback quotes source, paths and cases, so an ordinary bundle leaves these out.
pub fn stage_details(recorder: &mut Recorder, details: Vec<Option<String>>) -> Option<Hash> {
    let has_any = details.iter().any(Option::is_some);
    has_any.then(|| recorder.salted(&details))
}

/// One for each of an event's results, or none at all.
pub fn read_details(rules: Rules, blob: Option<Hash>, count: usize) -> Result<Vec<Option<String>>> {
    let Some(blob) = blob else {
        return Ok(vec![]);
    };
    let Some(details) = rules.blobs.salted::<Vec<Option<String>>>(blob)? else {
        return Ok(vec![]);
    };
    ensure(details.len() == count, "details")?;
    Ok(details)
}

pub fn record_change(
    recorder: &mut Recorder,
    run: &Run,
    state: &CodeState,
) -> Result<Option<Body>> {
    let changed = run.changed_code(state);
    let Some(frozen) = run.code.frozen.as_ref().filter(|_| !changed.is_empty()) else {
        return Ok(None);
    };
    if !changed.keys().all(|owner| run.may_change_code(owner)) {
        run.check_code(state)?;
    }
    let scorers = scorers_among(changed.keys());
    if !scorers.is_empty() {
        run.check_code_found(state)?;
    }
    let names: BTreeSet<&String> = changed.values().flatten().collect();
    recorder.notes.push(Notice::CodeChangeAccepted {
        names: names.into_iter().map(|name| short_name(name)).collect(),
    });
    let code = FrozenCode {
        state: state.clone(),
        withheld_columns: frozen.withheld_columns.clone(),
    };
    Ok(Some(Body::CodeChanged {
        code: recorder.salted(&code),
        scorers,
    }))
}

pub fn decide_change(rules: Rules, run: &Run, code: Hash, scorers: &[String]) -> Result<RunChange> {
    run.require(
        run.state.clamp(RunState::Frozen, RunState::Revealed),
        "plan",
    )?;
    ensure(run.plan.runs_code(), "code")?;
    for name in scorers {
        let owner = CodeOwner::Metric(name.clone());
        let is_planned = run.plan.programs().any(|program| program.owner == owner);
        ensure(is_planned && run.may_change_code(&owner), "scorers")?;
    }
    let code: Option<FrozenCode> = rules.blobs.salted(code)?;
    if let (Some(code), Some(frozen), false) = (&code, &run.code.frozen, run.lacks_texts) {
        let changed = run.changed_code(&code.state);
        let is_allowed = changed.keys().all(|owner| run.may_change_code(owner));
        let keeps_columns = code.withheld_columns == frozen.withheld_columns;
        ensure(!changed.is_empty() && is_allowed && keeps_columns, "code")?;
        ensure(scorers == scorers_among(changed.keys()), "scorers")?;
    }

    let scorers = scorers.to_vec();
    Ok(Box::new(move |run| {
        run.lacks_texts |= code.is_none();
        let earlier = std::mem::replace(&mut run.code.frozen, code);
        run.code.replaced.push(earlier);
        run.code.changed_scorers.extend(scorers);
    }))
}

fn scorers_among<'a>(owners: impl Iterator<Item = &'a CodeOwner>) -> Vec<String> {
    owners
        .filter(|owner| matches!(owner, CodeOwner::Metric(_)))
        .map(|owner| owner.name().to_owned())
        .collect()
}
