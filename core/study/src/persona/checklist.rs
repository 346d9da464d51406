//! The freeze, and the hashes that it records.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_ledger::versions::Versions;
use sealbook_ledger::{Hash, Result, refused};
use serde_json::json;

use super::round::Arm;
use super::{Lab, LabTransition, SceneRole};

/// One freeze of the protocol, with who vouched for what code cannot check.
#[derive(Debug, Clone)]
pub struct Freeze {
    pub attested_by: String,
    pub at: String,
}

impl Lab {
    pub(crate) fn frozen_versions(&self) -> Option<Versions> {
        (!self.freezes.is_empty()).then_some(self.versions)
    }

    /// The hashes that a freeze records, by name. None depends on a private text, other than
    /// through a digest.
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
            Arm::of("P", &self.seed).template(),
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

    fn check_freezable(&self, attested_by: &str) -> Result<()> {
        self.allocation()?;
        self.protocol.check_models()?;
        if self.is_frozen {
            return Err(refused!("lab-frozen-already"));
        }
        if self.seed.rules.is_empty() {
            return Err(refused!("lab-no-rules"));
        }
        if attested_by.trim().is_empty() && self.protocol.labeller.is_none() {
            return Err(refused!("lab-unattested"));
        }

        // P0 can never be enriched, so one that leaves a development case with nothing must not be
        // frozen.
        let scenes = self.scenes_of(SceneRole::Development);
        for case in self.draw(scenes, usize::MAX, &BTreeSet::new()) {
            self.check_snapshot(&self.seed, &case)?;
        }
        Ok(())
    }
}

impl LabTransition<'_> {
    pub(super) fn freeze(&mut self, attested_by: &str) -> Result<()> {
        let lab = self.before.lab;
        lab.check_freezable(attested_by)?;

        self.derived.record(&lab.hashes());
        for rule in &lab.seed.rules {
            self.lab.used_ids.insert(rule.wording.id.clone());
        }
        self.lab.freezes.push(Freeze {
            attested_by: attested_by.trim().to_owned(),
            at: self.now.to_owned(),
        });
        self.lab.is_frozen = true;
        Ok(())
    }
}
