//! A step of a goal, a review or governance. What it derives is recorded, and derived again
//! whenever the study is read.

use std::collections::BTreeMap;

use sealbook_ledger::{Redact, Result, Terms, milliseconds, refused};

use super::{Recorder, Rules, StudyChange, ensure};
use crate::research::{Research, ResearchStep, ResearchTransition, StudyRecords};
use crate::run::{Run, RunState};
use crate::study::body::{Body, LabelsBlob, ResearchRecord};
use crate::study::{Export, Study};

/// Returns the run that the step starts, or 0, with the body.
pub fn record(recorder: &mut Recorder, mut step: ResearchStep) -> Result<(u32, Body)> {
    let study = recorder.study;
    if matches!(
        step,
        ResearchStep::Goal { .. }
            | ResearchStep::Cycle(_)
            | ResearchStep::Confirm { .. }
            | ResearchStep::Ask(_)
            | ResearchStep::Invite { .. }
    ) && study.lacks_texts()
    {
        return Err(refused!("research-lacks-texts"));
    }
    let names = step.pseudonymise(&study.research.people);
    let research = with_people(&study.research, names.iter().cloned().map(Some));
    let records = StudyRecords {
        research: &research,
        ..study.records(recorder.now_ms)
    };
    let mut seal_labels = |draft: &Run, roster: &BTreeMap<String, Option<String>>| {
        let mut own = LabelsBlob {
            sources: vec![],
            labels: BTreeMap::new(),
            reasons: BTreeMap::new(),
        };
        for hash in draft.case_files.iter().filter_map(|file| file.labels) {
            let all = study
                .read(|blobs| blobs.salted::<LabelsBlob>(hash))?
                .ok_or_else(|| refused!("vault-lacks", secret = "labels"))?;
            own.labels.extend(
                all.labels
                    .into_iter()
                    .filter(|(case, _)| roster.contains_key(&draft.recorded_id(case))),
            );
        }
        Ok((!own.labels.is_empty()).then(|| recorder.staged.secret(&own, &mut recorder.entropy)))
    };
    let notes = records.fill(&mut step, &mut seal_labels)?;
    recorder.notes.extend(notes);
    let ResearchTransition { run, outcome, .. } = ResearchTransition::take(records, &step)?;
    if matches!(step, ResearchStep::Gate { .. }) {
        check_ledger(study, recorder.progress)?;
    }
    let kind = step.kind();
    let secrets = step.secrets();
    let (record, texts) = recorder.staged.redacted(
        ResearchRecord { step, outcome },
        Terms::of(records.versions.rules),
    );
    let body = Body::ResearchStep {
        step: kind,
        record,
        texts: texts
            .iter()
            .any(|text| !text.is_empty())
            .then(|| recorder.salted(&texts)),
        names: (!names.is_empty()).then(|| recorder.salted(&names)),
        secrets,
    };
    Ok((run.map_or(0, |run| run.id), body))
}

/// The gate rests on a whole check of the study as it now stands.
fn check_ledger(study: &Study, progress: sealbook_stats::Progress) -> Result<()> {
    let failure = Study::verify(study.as_bundle(Export::Backup), None, progress)?
        .1
        .first_failure;
    failure.map_or(Ok(()), |failure| {
        Err(refused!("gate-ledger-fails", cause = failure.describe()))
    })
}

fn with_people(research: &Research, names: impl Iterator<Item = Option<String>>) -> Research {
    let mut research = research.clone();
    research.people.extend(names);
    research
}

pub fn decide(rules: Rules, id: u32, body: &Body) -> Result<StudyChange> {
    let Body::ResearchStep {
        step: kind,
        record,
        texts,
        names,
        secrets,
    } = body
    else {
        unreachable!("a research step")
    };
    let study = rules.study;
    ensure(!study.events.is_empty(), "step")?;
    let ResearchRecord { mut step, outcome } = rules.blobs.plain(*record)?;
    ensure(*kind == step.kind() && *secrets == step.secrets(), "step")?;
    if rules.event.actor != crate::study::AUTHOR
        && matches!(
            step,
            ResearchStep::Decide { .. } | ResearchStep::Override(_)
        )
    {
        return Err(refused!("governance-needs-person"));
    }

    let newcomers = step.newcomers(study.research.people.len());
    let given: Option<Vec<String>> =
        names.map_or(Ok(Some(vec![])), |names| rules.blobs.salted(names))?;
    ensure(
        newcomers.is_some()
            && given
                .as_ref()
                .is_none_or(|given| Some(given.len()) == newcomers),
        "names",
    )?;
    let people =
        (0..newcomers.unwrap_or_default()).map(|index| Some(given.as_ref()?[index].clone()));
    let mut research = with_people(&study.research, people);
    let terms = Terms::of(rules.versions.rules);
    match texts.map(|texts| rules.blobs.salted(texts)).transpose()? {
        None => ensure(
            step.private_texts(terms).iter().all(|text| text.is_empty()),
            "texts",
        )?,
        Some(Some(texts)) => ensure(step.restore(texts, terms), "texts")?,
        Some(None) => research.lacks_texts = true,
    }

    let records = StudyRecords {
        research: &research,
        versions: rules.versions,
        ..study.records(milliseconds(&rules.event.at))
    };
    let turn = ResearchTransition::take(records, &step)?;
    ensure(id == turn.run.as_ref().map_or(0, |run| run.id), "run")?;
    super::check_outcome(kind, &turn.outcome, &outcome)?;
    let ResearchTransition {
        research,
        lab,
        mut run,
        ..
    } = turn;
    for run in run.iter_mut() {
        rules.enter(RunState::Frozen)(run);
    }
    Ok(Box::new(move |study| {
        study.research = research;
        study.lab = lab.or(study.lab.take());
        study.runs.extend(run);
    }))
}
