//! How a step of a Persona Lab is recorded and read back.

use sealbook_import::chat::Scene;
use sealbook_ledger::versions::RulesVersion;
use sealbook_ledger::{Blobs, DigestKey, Hash, Lookup, Redact, Result, refused};
use serde_json::Value;

use super::engine::DerivingStep;
use super::{Recorder, Rules, ensure};
use crate::persona::{
    ChatImport, Digest, Lab, LabStep, LabTransition, LabWithRuns, Snapshots, Vault, Wording,
};
use crate::run::{Derived, Run, Scope};
use crate::study::Study;
use crate::study::body::{Body, StepRecord};
use crate::study::self_test::self_test;

/// A step, and the lab that it finds.
pub struct PendingLabStep<'a> {
    step: LabStep,
    /// One for each rule in the step.
    digests: Vec<Digest>,
    lab: Lab,
    runs: &'a [Run],
    origin: StepOrigin<'a>,
}

enum StepOrigin<'a> {
    /// A new step takes its scenes from the vault. `opened` gathers them for the ledger.
    Command {
        vault: Vault<'a>,
        opened: Blobs,
        salt: String,
    },
    /// A recorded step finds its scenes in the ledger, and must agree with its event.
    Event {
        blobs: Lookup<'a>,
        at: &'a str,
        opened: Vec<Hash>,
        snapshots: Snapshots,
    },
}

pub struct LabChange {
    lab: Lab,
    opened: Vec<Hash>,
    snapshots: Snapshots,
}

impl<'a> DerivingStep<'a> for PendingLabStep<'a> {
    type Step = LabStep;
    type Change = LabChange;

    fn prepare(recorder: &mut Recorder<'a>, mut step: LabStep) -> Result<Self> {
        let study = recorder.study;
        let mut lab = study.lab.clone().unwrap_or_default();
        lab.versions = study.versions_of_lab().unwrap_or_default();
        let salt = recorder.entropy.token();
        if study.lab.is_none() {
            lab.begin(Some(DigestKey::of_salt(&salt)));
        }
        if lab.lacks_texts || lab.terms().is_none() {
            return Err(refused!("lab-lacks-texts"));
        }

        let runs = &study.runs;
        let mut vault = Vault::new(&study.vault);
        match &mut step {
            LabStep::Chat(export) => {
                lab.hide_sources(export);
                if let Some(protocol) = &mut export.protocol {
                    protocol.settle_apis();
                }
            }
            LabStep::Settings(protocol) if lab.versions.rules >= RulesVersion::V2 => {
                protocol.settle_apis();
            }
            LabStep::Context { max_tokens, kept } => {
                *kept = LabWithRuns { lab: &lab, runs }.kept_under(*max_tokens)?;
            }
            LabStep::Purge(purge) => purge.sharing = lab.sharing_cases(&mut vault)?,
            _ => {}
        }
        let digests = lab.digests_with_vault(&step.wordings(), &mut vault)?;
        let origin = StepOrigin::Command {
            vault,
            opened: Blobs::new(),
            salt,
        };
        Ok(Self {
            step,
            digests,
            lab,
            runs,
            origin,
        })
    }

    fn restore(rules: Rules<'a>, body: &Body) -> Result<(Self, Value)> {
        let Body::PersonaStep {
            step: kind,
            record,
            texts,
            opened,
            secrets: named_secrets,
        } = body
        else {
            unreachable!("a lab's step")
        };
        let study = rules.study;
        if study.lab.is_none() && !study.runs.is_empty() {
            return Err(refused!("lab-none"));
        }
        let StepRecord {
            mut step,
            digests,
            outcome,
            snapshots,
        } = rules.blobs.plain(*record)?;

        let lab = restore_texts(rules, &mut step, *texts)?;

        ensure(
            *kind == step.kind() && *named_secrets == secrets(&step),
            "step",
        )?;
        check_digests(&lab, &step.wordings(), &digests)?;
        let origin = StepOrigin::Event {
            blobs: rules.blobs,
            at: &rules.event.at,
            opened: opened.clone(),
            snapshots,
        };
        let pending = Self {
            step,
            digests,
            lab,
            runs: &study.runs,
            origin,
        };
        Ok((pending, outcome))
    }

    fn kind(&self) -> String {
        self.step.kind()
    }

    fn take(&mut self) -> Result<(LabChange, Derived)> {
        let before = LabWithRuns {
            lab: &self.lab,
            runs: self.runs,
        };
        let now = match self.origin {
            StepOrigin::Command { .. } => "",
            StepOrigin::Event { at, .. } => at,
        };
        let mut read_scene = |lab: &Lab, number: u32| self.origin.read_scene(lab, number);
        let transition =
            LabTransition::take(before, &self.step, &self.digests, now, &mut read_scene)?;
        let change = LabChange {
            lab: transition.lab,
            opened: transition.opens,
            snapshots: transition.snapshots,
        };
        Ok((change, transition.derived))
    }

    fn stage(self, change: LabChange, outcome: Value, recorder: &mut Recorder) -> Result<Body> {
        let StepOrigin::Command { opened, salt, .. } = self.origin else {
            unreachable!("only a new step is staged")
        };
        if matches!(self.step, LabStep::Freeze { .. }) {
            self_test()?;
        }
        recorder.staged.blobs.extend(opened);

        let kind = self.step.kind();
        let secrets = secrets(&self.step);
        let terms = self
            .lab
            .terms()
            .expect("a step is prepared only with the lab's texts");
        let record = StepRecord {
            step: self.step,
            digests: self.digests,
            outcome,
            snapshots: change.snapshots,
        };
        let (record, texts) = recorder.staged.redacted(record, terms);
        Ok(Body::PersonaStep {
            step: kind,
            record,
            texts: (!texts.is_empty()).then(|| recorder.staged.salted_with(salt, &texts)),
            opened: change.opened,
            secrets,
        })
    }

    fn check_change(&self, change: &LabChange) -> Result<()> {
        let StepOrigin::Event {
            opened, snapshots, ..
        } = &self.origin
        else {
            unreachable!("only a recorded step is checked")
        };
        ensure(change.opened == *opened, "opened")?;
        ensure(
            change.lab.lacks_texts || change.snapshots == *snapshots,
            "snapshots",
        )
    }

    fn apply(change: LabChange, study: &mut Study) {
        study.lab = Some(change.lab);
    }
}

impl StepOrigin<'_> {
    /// `None` for a scene that is withheld.
    fn read_scene(&mut self, lab: &Lab, number: u32) -> Result<Option<Scene>> {
        match self {
            Self::Command { vault, opened, .. } => {
                let (scene, blob) = vault.scene(lab, number)?;
                opened.insert(lab.entry(number).hash, blob.clone());
                Ok(Some(scene))
            }
            Self::Event { blobs, .. } => blobs.salted(lab.entry(number).hash),
        }
    }
}

/// Puts a chat's scenes into the vault, and gives the step that records them.
pub fn stage_chat(recorder: &mut Recorder, import: &ChatImport) -> Result<LabStep> {
    let (export, notes) = import.shelve(
        recorder.files,
        recorder.study.lab.as_ref(),
        recorder.phrasebook.untitled_lab(),
        (&mut recorder.staged, &mut recorder.entropy),
        recorder.progress,
    )?;
    recorder.notes.extend(notes);
    Ok(LabStep::Chat(export.into()))
}

/// Refuses the ordinary steps that a lab takes by steps of its own: it makes, fills and reveals its
/// runs itself.
pub(super) fn check_ordinary_step(rules: Rules, scope: Scope, body: &Body) -> Result<()> {
    if !rules.study.is_lab() {
        return Ok(());
    }
    let is_trial = rules.run(scope).is_ok_and(|run| run.trial().is_some());
    let is_allowed = match body {
        Body::RepliesAdded { .. } | Body::RunAbandoned { .. } => true,
        Body::OutputsAdded { replace, .. } => is_trial && !replace,
        Body::RunSealed { .. }
        | Body::RepliesSetAside { .. }
        | Body::PacketsIssued { .. }
        | Body::RatingsAdded { .. }
        | Body::RunEvaluated { .. } => is_trial,
        _ => false,
    };
    if is_allowed {
        Ok(())
    } else {
        Err(refused!("lab-not-here"))
    }
}

/// Puts a recorded step's private texts back, and gives the lab that the step finds. A lab's first
/// step brings its key.
fn restore_texts(rules: Rules, step: &mut LabStep, texts: Option<Hash>) -> Result<Lab> {
    let mut lab = rules.study.lab.clone().unwrap_or_default();
    lab.versions = rules.versions;
    if rules.study.lab.is_none() {
        lab.begin(texts.and_then(|texts| rules.blobs.key(texts)));
        ensure(texts.is_some(), "texts")?;
    }

    let texts = match texts {
        Some(texts) => rules.blobs.salted(texts)?,
        None => Some(vec![]),
    };
    match texts.zip(lab.terms()) {
        Some((texts, terms)) => ensure(step.restore(texts, terms), "texts")?,
        None => lab.lacks_texts = true,
    }
    Ok(lab)
}

fn check_digests(lab: &Lab, rules: &[&Wording], digests: &[Digest]) -> Result<()> {
    ensure(digests.len() == rules.len(), "step")?;
    for (digest, rule) in digests.iter().zip(rules) {
        ensure(u32::try_from(digest.length).is_ok(), "digests")?;
        ensure(lab.lacks_texts || digest.fits(&lab.digest(rule)), "digests")?;
    }
    Ok(())
}

fn secrets(step: &LabStep) -> Vec<Hash> {
    if let LabStep::Chat(export) = step {
        export.volumes.clone()
    } else {
        vec![]
    }
}
