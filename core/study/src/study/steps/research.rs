//! How a step of a goal, a review or governance is recorded and read back.

use std::collections::BTreeMap;

use sealbook_ledger::{Hash, Redact, Result, Terms, milliseconds, refused};
use sealbook_stats::Progress;
use serde_json::Value;

use super::engine::DerivingStep;
use super::{Recorder, Rules, ensure, reveal};
use crate::persona::Lab;
use crate::research::{Research, ResearchStep, ResearchTransition, StudyRecords};
use crate::run::{Derived, Run};
use crate::study::body::{Body, LabelsBlob, ResearchRecord};
use crate::study::{AUTHOR, Export, Study};

/// A step, and the study that it finds.
pub struct PendingResearchStep<'a> {
    step: ResearchStep,
    records: StudyRecords<'a>,
    /// It stands in for that of `records`, and knows the people whom the step brings in.
    research: Research,
    /// Those people's names, where the step is new.
    new_names: Vec<String>,
}

pub struct ResearchChange {
    research: Research,
    lab: Option<Lab>,
}

impl<'a> DerivingStep<'a> for PendingResearchStep<'a> {
    type Step = ResearchStep;
    type Change = ResearchChange;

    fn prepare(recorder: &mut Recorder<'a>, mut step: ResearchStep) -> Result<Self> {
        let study = recorder.study;
        if reads_texts(&step) && study.lacks_texts() {
            return Err(refused!("research-lacks-texts"));
        }
        let new_names = step.pseudonymise(&study.research.people);
        let mut research = study.research.clone();
        research.people.extend(new_names.iter().cloned().map(Some));

        let records = study.records(recorder.now_ms);
        let phrasebook = recorder.phrasebook;
        let with_people = StudyRecords {
            research: &research,
            ..records
        };
        let notes = with_people.fill(&mut step, phrasebook, &mut |draft, roster| {
            seal_labels(recorder, draft, roster)
        })?;
        recorder.notes.extend(notes);
        Ok(Self {
            step,
            records,
            research,
            new_names,
        })
    }

    fn restore(rules: Rules<'a>, body: &Body) -> Result<(Self, Value)> {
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
        let is_ruling = matches!(
            step,
            ResearchStep::Decide { .. } | ResearchStep::Override(_)
        );
        if is_ruling && rules.event.actor != AUTHOR {
            return Err(refused!("governance-needs-person"));
        }

        let mut research = study.research.clone();
        research.people.extend(newcomers(rules, &mut step, *names)?);
        let terms = Terms::of(rules.versions.rules);
        if let Some(texts) = texts {
            match rules.blobs.salted(*texts)? {
                Some(texts) => ensure(step.restore(texts, terms), "texts")?,
                None => research.lacks_texts = true,
            }
        } else {
            let has_no_texts = step.private_texts(terms).iter().all(|text| text.is_empty());
            ensure(has_no_texts, "texts")?;
        }

        let records = StudyRecords {
            versions: rules.versions,
            ..study.records(milliseconds(&rules.event.at))
        };
        let pending = Self {
            step,
            records,
            research,
            new_names: vec![],
        };
        Ok((pending, outcome))
    }

    fn kind(&self) -> String {
        self.step.kind()
    }

    fn take(&mut self) -> Result<(ResearchChange, Derived)> {
        let before = StudyRecords {
            research: &self.research,
            ..self.records
        };
        let ResearchTransition {
            research,
            lab,
            derived,
            ..
        } = ResearchTransition::take(before, &self.step)?;
        Ok((ResearchChange { research, lab }, derived))
    }

    fn stage(
        self,
        _change: ResearchChange,
        outcome: Value,
        recorder: &mut Recorder,
    ) -> Result<Body> {
        let Self {
            step,
            records,
            new_names,
            ..
        } = self;
        if matches!(step, ResearchStep::Gate { .. }) {
            check_ledger(recorder.study, recorder.progress)?;
        }
        let kind = step.kind();
        let secrets = step.secrets();
        let terms = Terms::of(records.versions.rules);
        let (record, texts) = recorder
            .staged
            .redacted(ResearchRecord { step, outcome }, terms);
        let has_texts = texts.iter().any(|text| !text.is_empty());
        Ok(Body::ResearchStep {
            step: kind,
            record,
            texts: has_texts.then(|| recorder.salted(&texts)),
            names: (!new_names.is_empty()).then(|| recorder.salted(&new_names)),
            secrets,
        })
    }

    fn apply(change: ResearchChange, study: &mut Study) {
        study.research = change.research;
        if change.lab.is_some() {
            study.lab = change.lab;
        }
    }
}

fn reads_texts(step: &ResearchStep) -> bool {
    matches!(
        step,
        ResearchStep::Goal { .. }
            | ResearchStep::Cycle(_)
            | ResearchStep::Confirm { .. }
            | ResearchStep::Ask(_)
            | ResearchStep::Invite { .. }
    )
}

/// Stages the labels of some of a draft's cases as a secret of their own, if they have any.
fn seal_labels(
    recorder: &mut Recorder,
    draft: &Run,
    roster: &BTreeMap<String, Option<String>>,
) -> Result<Option<Hash>> {
    let mut labels = recorder
        .study
        .read(|blobs| reveal::committed_labels(draft, blobs))?;
    labels.retain(|case, _| roster.contains_key(&draft.recorded_id(case)));
    if labels.is_empty() {
        return Ok(None);
    }
    let blob = LabelsBlob {
        sources: vec![],
        labels,
        reasons: BTreeMap::new(),
    };
    Ok(Some(recorder.staged.secret(&blob, &mut recorder.entropy)))
}

/// The name of each person whom a recorded step brings in, or `None` where it is withheld.
fn newcomers(
    rules: Rules,
    step: &mut ResearchStep,
    names: Option<Hash>,
) -> Result<Vec<Option<String>>> {
    let count = step.newcomers(rules.study.research.people.len());
    let names: Option<Vec<String>> = match names {
        Some(names) => rules.blobs.salted(names)?,
        None => Some(vec![]),
    };
    let count = count.ok_or_else(|| refused!("event-inconsistent", key = "names"))?;
    let Some(names) = names else {
        return Ok(vec![None; count]);
    };
    ensure(names.len() == count, "names")?;
    Ok(names.into_iter().map(Some).collect())
}

/// The gate rests on a whole check of the study as it stands.
fn check_ledger(study: &Study, progress: Progress) -> Result<()> {
    let (_, verification) = Study::verify(study.as_bundle(Export::Backup), None, progress)?;
    match verification.first_failure {
        Some(failure) => Err(refused!("gate-ledger-fails", cause = failure.describe())),
        None => Ok(()),
    }
}
