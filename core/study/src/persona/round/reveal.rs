//! The reveal, which opens a sealed run's scenes and gives it the real messages.

use std::collections::BTreeMap;
use std::sync::Arc;

use sealbook_ledger::{Hash, Result, refused};

use super::Round;
use crate::persona::index::case_in;
use crate::persona::trial::{Trial, as_burst};
use crate::persona::{Lab, LabTransition};
use crate::run::model::CallSubject;
use crate::run::{Run, RunState};

impl LabTransition<'_> {
    pub(crate) fn reveal(&mut self) -> Result<()> {
        let before = self.before;
        let nothing_sealed = || refused!("lab-nothing-sealed");
        let run = before.open_run().ok_or_else(nothing_sealed)?;
        let round = before.lab.round(run.id).ok_or_else(nothing_sealed)?;
        run.require(RunState::Sealed, "reveal")?;
        self.open_scenes(round.cases.iter().map(|case| before.lab.scene_of(case)))?;

        let lab = &self.lab;
        let actual = actual_messages(lab, round);
        let mut run = run.clone();
        run.case_files[0].table = round.table(lab, |scene| lab.opened_scene(scene));
        run.lacks_texts |= lab.lacks_texts;
        run.labels = actual
            .iter()
            .map(|(case, messages)| (case.clone(), as_burst(messages)))
            .collect();
        run.protocol = Arc::new(Trial {
            actual,
            ..before.trial(round).clone()
        });

        check_sent_requests(&mut run)?;
        self.derived.move_run(run, RunState::Revealed);
        Ok(())
    }
}

/// By case, what the person really wrote. A withheld scene gives none.
fn actual_messages(lab: &Lab, round: &Round) -> BTreeMap<String, Vec<String>> {
    let mut actual = BTreeMap::new();
    for case in &round.cases {
        if let Some(scene) = lab.opened_scene(lab.scene_of(case)) {
            let burst = scene.burst(case_in(&scene, case));
            let texts = burst.iter().map(|message| message.text.clone());
            actual.insert(case.clone(), texts.collect());
        }
    }
    actual
}

/// The hashes of the requests could not be checked while their contexts were in the vault.
fn check_sent_requests(run: &mut Run) -> Result<()> {
    let sent = std::mem::take(&mut run.unchecked_requests);
    if run.lacks_texts {
        return Ok(());
    }
    for (cell, hash) in sent {
        if hash != Hash::of_json(&run.request(&CallSubject::Output(cell))) {
            return Err(refused!("event-inconsistent", key = "replies"));
        }
    }
    Ok(())
}
