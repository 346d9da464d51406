//! A draft's plan and cases, and the freeze that ends it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use sealbook_import::{Choices, ImportPurpose};
use sealbook_ledger::versions::{RulesVersion, Versions};
use sealbook_ledger::{Hash, Lookup, Redact, Result, Terms, refused};
use sealbook_messages::some_of;

use super::{Recorder, Rules, RunChange, ensure};
use crate::notice::Notice;
use crate::run::plan::{Plan, TextKind};
use crate::run::{CaseFile, Run, RunState};
use crate::study::Study;
use crate::study::body::{BlobKind, Body, CasesBlob, LabelsBlob};

pub fn record_creation(recorder: &mut Recorder, plan: &Plan) -> Result<Body> {
    let ([plan, prompts], texts) = stage_plan(recorder, plan.clone().settled(recorder.phrasebook))?;
    Ok(Body::RunCreated {
        plan,
        prompts,
        texts,
    })
}

pub fn record_plan_change(recorder: &mut Recorder, run: &Run, plan: &Plan) -> Result<Option<Body>> {
    run.require(RunState::Draft, "plan")?;
    let plan = plan.clone().settled(recorder.phrasebook);
    if plan == run.plan {
        return Ok(None);
    }
    let ([plan, prompts], texts) = stage_plan(recorder, plan)?;
    Ok(Some(Body::PlanChanged {
        plan,
        prompts,
        texts,
    }))
}

/// Prompts and the plan's other private texts always get blobs of their own, since a later plan may
/// mark them.
fn stage_plan(recorder: &mut Recorder, mut plan: Plan) -> Result<([Hash; 2], Option<Hash>)> {
    plan.check_recordable()?;
    let prompts: Vec<Option<String>> = plan
        .conditions
        .iter_mut()
        .map(|condition| condition.prompt.take())
        .collect();
    let prompts = recorder.salted(&prompts);
    let (plan, texts) = recorder
        .staged
        .redacted(plan, Terms::of(Versions::CURRENT.rules));
    Ok((
        [plan, prompts],
        (!texts.is_empty()).then(|| recorder.salted(&texts)),
    ))
}

/// Texts can be withheld at any time, but ids that a freeze recorded in clear cannot.
fn check_can_be_private(study: &Study, plan: &Plan) -> Result<()> {
    if !plan.private.contains(&TextKind::Cases) || study.is_private(BlobKind::Text(TextKind::Cases))
    {
        return Ok(());
    }
    let frozen = study
        .runs
        .iter()
        .filter(|run| run.state > RunState::Draft && !run.protocol.seals_cases());
    match frozen
        .chain(study.research.template())
        .find(|run| !run.hides_ids)
    {
        Some(run) => Err(refused!("private-too-late", run = run.id)),
        None => Ok(()),
    }
}

pub fn create(
    rules: Rules,
    id: u32,
    blobs @ [plan, prompts]: [Hash; 2],
    texts: Option<Hash>,
) -> Result<Run> {
    let mut plan: Plan = rules.blobs.plain(plan)?;
    let prompts: Option<Vec<Option<String>>> = rules.blobs.salted(prompts)?;
    ensure(
        plan.conditions
            .iter()
            .all(|condition| condition.prompt.is_none()),
        "plan",
    )?;
    ensure(
        prompts
            .as_ref()
            .is_none_or(|prompts| prompts.len() == plan.conditions.len()),
        "prompts",
    )?;
    if rules.versions.rules >= RulesVersion::V2 {
        check_can_be_private(rules.study, &plan)?;
    }
    let mut lacks_texts = prompts.is_none();
    for (condition, prompt) in plan
        .conditions
        .iter_mut()
        .zip(prompts.into_iter().flatten())
    {
        condition.prompt = prompt;
    }
    if let Some(texts) = texts {
        ensure(rules.versions.rules >= RulesVersion::V2, "texts")?;
        match rules.blobs.salted(texts)? {
            Some(texts) => ensure(
                plan.restore(texts, Terms::of(rules.versions.rules)),
                "texts",
            )?,
            None => lacks_texts = true,
        }
    }
    Ok(Run {
        lacks_texts,
        plan_texts: texts,
        ..Run::new(id, plan, blobs, Versions::CURRENT)
    })
}

pub fn clone(source: &Run, id: u32) -> Run {
    Run {
        cloned_from: Some(source.id),
        case_files: source.case_files_by_own_id(),
        lacks_texts: source.lacks_texts,
        plan_texts: source.plan_texts,
        ..Run::new(
            id,
            source.plan.clone(),
            source.plan_blobs,
            Versions::CURRENT,
        )
    }
}

pub fn decide_plan_change(
    rules: Rules,
    run: &Run,
    blobs: [Hash; 2],
    texts: Option<Hash>,
) -> Result<RunChange> {
    run.require(RunState::Draft, "plan")?;
    let Run {
        plan, lacks_texts, ..
    } = create(rules, run.id, blobs, texts)?;
    Ok(Box::new(move |run| {
        run.plan = plan;
        run.plan_blobs = blobs;
        run.plan_texts = texts;
        run.lacks_texts |= lacks_texts;
    }))
}

pub fn record_cases(
    recorder: &mut Recorder,
    run: &Run,
    choices: &Choices,
    replace: bool,
    from_outputs: bool,
) -> Result<Body> {
    run.require(RunState::Draft, "cases")?;
    let upload = recorder.upload(
        run,
        if from_outputs {
            ImportPurpose::Existing
        } else {
            ImportPurpose::Cases
        },
        choices,
    )?;
    let (table, labels) = upload.cases(from_outputs)?;
    let count = table.rows.len();
    recorder.notes.push(Notice::CasesAdded {
        count,
        labels: labels.len(),
    });
    let labels = (!labels.is_empty()).then(|| {
        // Labels may be public where the outputs in the same file are not.
        let sources = if from_outputs {
            vec![]
        } else {
            upload.sources()
        };
        let blob = LabelsBlob {
            sources,
            labels,
            reasons: BTreeMap::new(),
        };
        recorder.staged.secret(&blob, &mut recorder.entropy)
    });
    let cases = recorder.salted(&CasesBlob {
        sources: vec![],
        table,
    });
    let sources = recorder.sources_apart(run, &mut upload.sources_without_labels());
    Ok(Body::CasesAdded {
        count,
        replace,
        cases,
        labels,
        sources,
    })
}

pub fn decide_cases(
    rules: Rules,
    run: &Run,
    count: usize,
    replace: bool,
    blob: Hash,
    labels: Option<Hash>,
) -> Result<RunChange> {
    run.require(RunState::Draft, "cases")?;
    ensure(
        (1..=sealbook_ledger::limits::ROWS).contains(&count),
        "count",
    )?;
    let table = rules
        .blobs
        .salted::<CasesBlob>(blob)?
        .map(|blob| Arc::new(blob.table));
    if let Some(table) = &table {
        ensure(
            table.rows.len() == count && table.rows.is_sorted_by(|a, b| a.case < b.case),
            "cases",
        )?;
        let known: Vec<&String> = table
            .rows
            .iter()
            .map(|row| &row.case)
            .filter(|case| run.case(case).is_some())
            .collect();
        if !replace && !known.is_empty() {
            return Err(refused!(
                "cases-exist",
                count = known.len(),
                cases = some_of(known)
            ));
        }
    }
    Ok(Box::new(move |run| {
        if replace {
            run.case_files.clear();
        }
        run.lacks_texts |= table.is_none();
        run.case_files.push(CaseFile {
            blob,
            labels,
            count,
            table,
        });
    }))
}

pub fn record_freeze(recorder: &mut Recorder, run: &Run) -> Result<Body> {
    let roster = recorder
        .staged
        .plain(&for_freeze(recorder.study, run, run.versions).draw_roster());
    Ok(Body::RunFrozen {
        roster,
        protocol: protocol_hash(run, roster),
    })
}

pub fn decide_freeze(rules: Rules, run: &Run, roster: Hash, protocol: Hash) -> Result<RunChange> {
    run.require(RunState::Draft, "freeze")?;
    let versions = rules.versions;
    let run = &for_freeze(rules.study, run, versions);
    run.check_freezable()?;
    rules.study.records(0).check_replacements(run)?;
    ensure(protocol == protocol_hash(run, roster), "protocol")?;
    let roster: BTreeMap<String, Option<String>> = rules.blobs.plain(roster)?;
    let has_cases = run.case_files.iter().all(|file| file.table.is_some());
    let is_uniform = roster
        .values()
        .map(Option::is_some)
        .collect::<BTreeSet<_>>()
        .len()
        == 1;
    ensure(
        roster.len() == run.sample_size()
            && is_uniform
            && (!has_cases || roster == run.draw_roster()),
        "roster",
    )?;
    let enter = rules.enter(RunState::Frozen);
    let case_files = run.case_files.clone();
    let pseudonyms = run.pseudonyms.clone();
    let hides_ids = run.hides_ids;
    Ok(Box::new(move |run| {
        run.versions = versions;
        run.case_files = case_files;
        run.pseudonyms = pseudonyms;
        run.hides_ids = hides_ids;
        run.roster = roster;
        if let Some(pilot) = &run.plan.pilot {
            run.pilot_cases = run
                .pilot_order()
                .into_iter()
                .take(pilot.size as usize)
                .cloned()
                .collect();
        }
        enter(run);
    }))
}

fn for_freeze(study: &Study, draft: &Run, versions: Versions) -> Run {
    draft.for_freeze(
        versions,
        study.runs.iter().chain(study.research.template()),
        Lookup(&[&study.blobs]),
    )
}

fn protocol_hash(run: &Run, roster: Hash) -> Hash {
    let cases: Vec<_> = run
        .case_files
        .iter()
        .map(|file| (file.blob, file.labels))
        .collect();
    let [plan, prompts] = run.plan_blobs;
    let mut protocol =
        serde_json::json!({"cases": cases, "plan": plan, "prompts": prompts, "roster": roster});
    if let Some(texts) = run.plan_texts {
        protocol["texts"] = serde_json::json!(texts);
    }
    Hash::of_json(&protocol)
}
