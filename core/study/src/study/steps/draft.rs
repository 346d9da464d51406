//! A draft's plan and cases.

use std::collections::BTreeMap;
use std::sync::Arc;

use sealbook_import::{CaseTable, Choices, ImportPurpose};
use sealbook_ledger::versions::{RulesVersion, Versions};
use sealbook_ledger::{Hash, Redact, Result, Terms, limits, refused};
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
    let terms = Terms::of(Versions::CURRENT.rules);
    let (plan, texts) = recorder.staged.redacted(plan, terms);
    let texts = (!texts.is_empty()).then(|| recorder.salted(&texts));
    Ok(([plan, prompts], texts))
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

/// A draft with the plan in these blobs: the plan itself, its prompts, and its other private texts.
pub fn create(rules: Rules, id: u32, blobs: [Hash; 2], texts: Option<Hash>) -> Result<Run> {
    let mut plan: Plan = rules.blobs.plain(blobs[0])?;
    let prompts: Option<Vec<Option<String>>> = rules.blobs.salted(blobs[1])?;
    let mut conditions = plan.conditions.iter();
    ensure(
        conditions.all(|condition| condition.prompt.is_none()),
        "plan",
    )?;
    if let Some(prompts) = &prompts {
        ensure(prompts.len() == plan.conditions.len(), "prompts")?;
    }
    if rules.versions.rules >= RulesVersion::V2 {
        check_can_be_private(rules.study, &plan)?;
    }

    let mut lacks_texts = prompts.is_none();
    for (condition, prompt) in plan.conditions.iter_mut().zip(prompts.unwrap_or_default()) {
        condition.prompt = prompt;
    }
    if let Some(texts) = texts {
        ensure(rules.versions.rules >= RulesVersion::V2, "texts")?;
        let terms = Terms::of(rules.versions.rules);
        match rules.blobs.salted(texts)? {
            Some(texts) => ensure(plan.restore(texts, terms), "texts")?,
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
    let purpose = if from_outputs {
        ImportPurpose::Existing
    } else {
        ImportPurpose::Cases
    };
    let upload = recorder.upload(run, purpose, choices)?;
    let (table, labels) = if run.plan.is_scores_only() {
        upload.bare_cases(from_outputs)?
    } else {
        upload.cases(from_outputs)?
    };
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
    ensure((1..=limits::ROWS).contains(&count), "count")?;
    let cases: Option<CasesBlob> = rules.blobs.salted(blob)?;
    let table = cases.map(|cases| Arc::new(cases.table));
    if let Some(table) = &table {
        let is_sorted = table.rows.is_sorted_by(|a, b| a.case < b.case);
        ensure(table.rows.len() == count && is_sorted, "cases")?;
        let is_plain = !table.has_conversations();
        ensure(
            is_plain || rules.versions.rules >= RulesVersion::V2,
            "cases",
        )?;
        if !replace {
            check_cases_are_new(run, table)?;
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

fn check_cases_are_new(run: &Run, table: &CaseTable) -> Result<()> {
    let ids = table.rows.iter().map(|row| &row.case);
    let known: Vec<&String> = ids.filter(|id| run.case(id).is_some()).collect();
    if known.is_empty() {
        return Ok(());
    }
    Err(refused!(
        "cases-exist",
        count = known.len(),
        cases = some_of(&known)
    ))
}
