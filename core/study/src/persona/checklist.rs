//! The freeze: the hashes that it records, and the self-test that must pass first.

use std::collections::BTreeMap;

use sealbook_ledger::versions::Versions;
use sealbook_ledger::{Hash, Result, choices, refused};
use serde_json::json;

use super::rule::render;
use super::{Lab, LabStep, LabTransition, RunPurpose, example};
use crate::run::model::{CallSubject, Work};
use crate::run::{Cell, OutputStatus};
use crate::study::{Command, Host, Study};

#[derive(Debug, Clone)]
pub struct Freeze {
    pub attested_by: String,
    pub at: String,
}

choices! {
    pub enum SelfCheck { ByteParity, FutureLeaks, Schema, DoubleCounting, OrderOfStates }
}

impl Lab {
    pub(crate) fn frozen_versions(&self) -> Option<Versions> {
        (!self.freezes.is_empty()).then_some(self.versions)
    }

    /// By name. None depends on a private text, other than through a digest.
    pub fn hashes(&self) -> BTreeMap<&'static str, Hash> {
        let protocol = &self.protocol;
        let seed: Vec<_> = self
            .seed
            .rules
            .iter()
            .map(|rule| (&rule.wording.id, rule.digest.hash, &rule.wording.evidence))
            .collect();
        let renderers = (
            self.versions.rules.number(),
            super::round::Arm::of("P", &self.seed).template(),
        );
        BTreeMap::from([
            ("protocol", self.protocol_id(protocol)),
            ("task", self.task_id()),
            ("schema", Hash::of_json(&protocol.confidence.schema())),
            ("renderers", Hash::of_json(&renderers)),
            ("seed", Hash::of_json(&seed)),
            ("context_policy", Hash::of_json(&self.policy)),
            (
                "allocation",
                Hash::of_json(&json!([self.allocation, self.bands()])),
            ),
            ("panel", Hash::of_json(&protocol.panel)),
            ("screen", Hash::of_json(&protocol.screen)),
            ("opposites", Hash::of_json(&protocol.selection.opposites)),
        ])
    }
}

impl LabTransition<'_> {
    pub(super) fn freeze(&mut self, attested_by: &str) -> Result<()> {
        let lab = self.before.lab;
        lab.allocation()?;
        lab.protocol.check_models()?;
        match () {
            () if lab.is_frozen => return Err(refused!("lab-frozen-already")),
            () if lab.seed.rules.is_empty() => return Err(refused!("lab-no-rules")),
            () if attested_by.trim().is_empty() && lab.protocol.labeller.is_none() => {
                return Err(refused!("lab-unattested"));
            }
            () => {}
        }
        // P0 can never be enriched, so one that leaves a development case with nothing must not be
        // frozen.
        let cases = lab.draw(
            lab.scenes_of(super::SceneRole::Development),
            usize::MAX,
            &Default::default(),
        );
        cases
            .iter()
            .try_for_each(|case| lab.check_snapshot(&lab.seed, case))?;
        self.record(&lab.hashes());
        self.lab
            .used_ids
            .extend(lab.seed.rules.iter().map(|rule| rule.wording.id.clone()));
        self.lab.freezes.push(Freeze {
            attested_by: attested_by.trim().to_owned(),
            at: self.now.to_owned(),
        });
        self.lab.is_frozen = true;
        Ok(())
    }
}

/// Takes the made-up chat through a first look with this very build, and refuses at the first probe
/// that fails.
pub(crate) fn self_test() -> Result<()> {
    let host = &mut Host {
        now_ms: 0,
        random: [0; 32],
        progress: &mut |_| {},
    };
    let mut study = example::seeded(host)?;
    study.perform(
        None,
        &Command::Persona(LabStep::Start(RunPurpose::FirstLook)),
        &[],
        host,
    )?;
    let is_ordered = study
        .rehearse(None, &Command::Persona(LabStep::Reveal), &[])
        .is_err();

    let run = study.run(None)?;
    let mut replies = example::replies(&study, Work::Generate)?;
    let unsound = replies[0].subject.clone();
    replies[0].reply = example::completion(&json!({"primary_action": "answer"}));
    let command = Command::AddReplies(replies);
    let count = run.cell_count();
    let requests = run
        .cells()
        .map(|cell| (cell.clone(), sent(&study, cell)))
        .collect::<BTreeMap<_, _>>();
    study.perform(None, &command, &[], host)?;
    study.perform(None, &command, &[], host)?;
    study.carry_on(host)?;

    let notebook = study.lab_with_runs()?;
    let run = study.run(None)?;
    let round = notebook.lab.round(run.id).expect("the first look");
    let has_parity = round.cases.iter().all(|case| {
        let [baseline, ruled] =
            [0, 1].map(|arm| &requests[&Cell::first(case, &round.arms[arm].name)]);
        ruled != baseline && ruled.replacen(&render(&round.arms[1].rules(case)), "", 1) == *baseline
    });
    let leaks = requests.iter().any(|(cell, text)| {
        let (scene, cutoff) = notebook.lab.place(&cell.case);
        notebook.lab.opened_scene(scene).is_none_or(|scene| {
            scene
                .messages
                .iter()
                .any(|own| own.at >= cutoff && text.contains(&own.line()))
        })
    });
    let failed = run
        .outputs
        .iter()
        .filter(|(_, output)| output.status == OutputStatus::ProtocolFailure);
    let is_strict = failed
        .map(|(cell, _)| CallSubject::Output(cell.clone()))
        .eq([unsound]);
    let results = [
        has_parity,
        !leaks,
        is_strict,
        run.calls.len() == count,
        is_ordered,
    ];
    let failure = SelfCheck::ALL.iter().zip(results).find(|(_, holds)| !holds);
    failure.map_or(Ok(()), |(probe, _)| {
        Err(refused!(
            "lab-self-test",
            probe = sealbook_messages::code(probe)
        ))
    })
}

fn sent(study: &Study, cell: Cell) -> String {
    let request = study.runs()[0].request(&CallSubject::Output(cell));
    request["messages"][0]["content"]
        .as_str()
        .unwrap_or_default()
        .to_owned()
}
