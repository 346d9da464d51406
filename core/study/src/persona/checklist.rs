//! The freeze, and the hashes that it records.

use std::collections::BTreeMap;

use sealbook_ledger::versions::Versions;
use sealbook_ledger::{Hash, Result, refused};
use serde_json::json;

use super::{Lab, LabTransition};

#[derive(Debug, Clone)]
pub struct Freeze {
    pub attested_by: String,
    pub at: String,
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
        self.derived.record(&lab.hashes());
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
