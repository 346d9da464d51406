//! A step of a Persona Lab. What it derives is recorded, and derived again whenever the study is
//! read.

use sealbook_ledger::{DigestKey, Hash, Redact, Result, refused};

use super::{Recorder, Rules, StudyChange, check_outcome, ensure};
use crate::persona::{
    Advance, ChatImport, Digest, Lab, LabStep, LabTransition, LabWithRuns, Vault, Wording,
    self_test,
};
use crate::study::body::{Body, StepRecord};

pub fn record_chat(recorder: &mut Recorder, import: &ChatImport) -> Result<(u32, Body)> {
    let stage = (&mut recorder.staged, &mut recorder.entropy);
    let (export, notes) = import.shelve(
        recorder.files,
        recorder.study.lab.as_ref(),
        stage,
        recorder.progress,
    )?;
    recorder.notes.extend(notes);
    record(recorder, LabStep::Chat(export.into()))
}

/// Returns the run that the step starts or moves on, or 0, with the body.
pub fn record(recorder: &mut Recorder, mut step: LabStep) -> Result<(u32, Body)> {
    let study = recorder.study;
    let mut lab = study.lab.clone().unwrap_or_default();
    lab.versions = study.versions_of_lab().unwrap_or_default();
    let salt = recorder.entropy.token();
    if study.lab.is_none() {
        lab.begin(Some(DigestKey::of_salt(&salt)));
    }
    let notebook = LabWithRuns {
        lab: &lab,
        runs: &study.runs,
    };
    let terms = lab
        .terms()
        .filter(|_| !lab.lacks_texts)
        .ok_or_else(|| refused!("lab-lacks-texts"))?;
    let mut vault = Vault::new(&study.vault);
    match &mut step {
        LabStep::Chat(export) => lab.hide_sources(export),
        LabStep::Context { max_tokens, kept } => *kept = notebook.kept_under(*max_tokens)?,
        LabStep::Purge(purge) => purge.sharing = notebook.lab.sharing_cases(&mut vault)?,
        _ => {}
    }
    let digests = notebook
        .lab
        .digests_with_vault(&step.wordings(), &mut vault)?;
    let mut open = |lab: &Lab, number: u32| {
        let (scene, blob) = vault.scene(lab, number)?;
        recorder
            .staged
            .blobs
            .insert(lab.entry(number).hash, blob.clone());
        Ok(Some(scene))
    };
    let Advance {
        run,
        opens,
        outcome,
        snapshots,
        ..
    } = LabTransition::take(notebook, &step, &digests, "", &mut open)?;
    if matches!(step, LabStep::Freeze { .. }) {
        self_test()?;
    }
    let kind = step.kind();
    let secrets = secrets(&step);
    let (record, texts) = recorder.staged.redacted(
        StepRecord {
            step,
            digests,
            outcome,
            snapshots,
        },
        terms,
    );
    let body = Body::PersonaStep {
        step: kind,
        record,
        texts: (!texts.is_empty()).then(|| recorder.staged.salted_with(salt, &texts)),
        opened: opens,
        secrets,
    };
    Ok((run.map_or(0, |(run, _)| run.id), body))
}

pub fn decide(rules: Rules, id: u32, body: &Body) -> Result<StudyChange> {
    let Body::PersonaStep {
        step: kind,
        record,
        texts,
        opened,
        secrets: named,
    } = body
    else {
        unreachable!("a lab's step")
    };
    if rules.study.lab.is_none() && !rules.study.runs.is_empty() {
        return Err(refused!("lab-none"));
    }
    let StepRecord {
        mut step,
        digests: recorded,
        outcome,
        snapshots,
    } = rules.blobs.plain(*record)?;
    let mut lab = rules.study.lab.clone().unwrap_or_default();
    lab.versions = rules.versions;
    if rules.study.lab.is_none() {
        lab.begin(texts.and_then(|texts| rules.blobs.key(texts)));
        ensure(texts.is_some(), "texts")?;
    }
    match texts
        .map_or(Ok(Some(vec![])), |texts| rules.blobs.salted(texts))?
        .zip(lab.terms())
    {
        Some((texts, terms)) => ensure(step.restore(texts, terms), "texts")?,
        None => lab.lacks_texts = true,
    }
    ensure(
        *kind == step.kind() && *named == secrets(&step) && recorded.len() == step.wordings().len(),
        "step",
    )?;
    ensure(
        recorded
            .iter()
            .all(|digest| u32::try_from(digest.length).is_ok()),
        "digests",
    )?;
    let fits = |(digest, rule): (&Digest, &Wording)| digest.fits(&lab.digest(rule));
    ensure(
        lab.lacks_texts || recorded.iter().zip(step.wordings()).all(fits),
        "digests",
    )?;
    let mut open = |lab: &Lab, number: u32| rules.blobs.salted(lab.entry(number).hash);
    let advance = LabTransition::take(
        LabWithRuns {
            lab: &lab,
            runs: &rules.study.runs,
        },
        &step,
        &recorded,
        &rules.event.at,
        &mut open,
    )?;
    ensure(advance.opens == *opened, "opened")?;
    ensure(
        advance.lab.lacks_texts || advance.snapshots == snapshots,
        "snapshots",
    )?;
    ensure(
        id == advance.run.as_ref().map_or(0, |(run, _)| run.id),
        "run",
    )?;
    check_outcome(kind, &advance.outcome, &outcome)?;
    let Advance { lab, run, .. } = advance;
    let run = run.map(|(mut run, state)| {
        rules.enter(state)(&mut run);
        run
    });
    Ok(Box::new(move |study| {
        study.lab = Some(lab);
        if let Some(run) = run {
            study.runs.truncate(run.id as usize - 1);
            study.runs.push(run);
        }
    }))
}

fn secrets(step: &LabStep) -> Vec<Hash> {
    if let LabStep::Chat(export) = step {
        export.volumes.clone()
    } else {
        vec![]
    }
}
