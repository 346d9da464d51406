//! The purge, which keeps the final test apart from everything that the rules were tuned on. It
//! marks, and never deletes.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use sealbook_import::chat::parse_time;
use sealbook_ledger::{Result, bad_input, choices, refused};

use super::index::case_in;
use super::{Lab, LabTransition, Purge, SceneRole, Vault};

const DAY_MS: i64 = 86_400_000;

choices! {
    /// Why the purge sets a scene or a case aside.
    pub enum PurgeMark { Embargo, FinalBoundaryPurge, EventCluster, OutsidePeriod }
}

/// A purge that has been run, with the scenes that it marked.
#[derive(Debug)]
pub struct Purged {
    pub statement: Purge,
    pub scenes: BTreeMap<u32, PurgeMark>,
}

impl LabTransition<'_> {
    pub(super) fn purge(&mut self, statement: &Purge) -> Result<()> {
        let lab = self.before.lab;
        self.before.check_final_unopened()?;
        statement.check_complete()?;
        let period = statement.period()?;
        if !statement.sharing.iter().all(|case| lab.is_final_case(case)) {
            return Err(refused!("event-inconsistent", key = "sharing"));
        }

        // A later mark takes the place of an earlier one.
        let mut scenes = BTreeMap::new();
        for scene in lab.scenes_of(SceneRole::Final) {
            if !period.contains(&lab.entry(scene).start) {
                scenes.insert(scene, PurgeMark::OutsidePeriod);
            }
        }
        for scene in lab.straddling()? {
            scenes.insert(scene, PurgeMark::EventCluster);
        }
        if let Some(scene) = lab.embargo() {
            scenes.insert(scene, PurgeMark::Embargo);
        }

        self.derived.record(&scenes.iter().collect::<Vec<_>>());
        self.lab.purged = Some(Arc::new(Purged {
            statement: statement.clone(),
            scenes,
        }));
        Ok(())
    }
}

impl Purge {
    fn check_complete(&self) -> Result<()> {
        let stated = [&self.procedure, &self.owner, &self.from, &self.to];
        if stated.iter().any(|text| text.trim().is_empty()) {
            return Err(refused!("lab-purge-blocked"));
        }
        Ok(())
    }

    fn period(&self) -> Result<Range<i64>> {
        let from = parse_time(&self.from)?;
        let to = parse_time(&self.to)?;
        // A bare date stands for its whole day, and a time for its whole second.
        let is_date = to.rem_euclid(DAY_MS) == 0;
        let end = if is_date { to + DAY_MS } else { to + 1000 };
        if end <= from {
            return Err(bad_input!("lab-purge-period"));
        }
        Ok(from..end)
    }
}

impl Lab {
    /// The scenes in use, grouped by the allocation's rule. Without one, each stands alone.
    pub fn clusters(&self) -> Result<Vec<Vec<u32>>> {
        let reach = self
            .allocation()?
            .cluster_hours
            .map(|hours| i64::from(hours) * 3_600_000);
        let used: Vec<u32> = self.scenes_in_use().collect();
        let is_tied = |a: &u32, b: &u32| {
            reach.is_some_and(|reach| self.entry(*b).start - self.entry(*a).end < reach)
        };
        Ok(used.chunk_by(is_tied).map(<[u32]>::to_vec).collect())
    }

    /// The scenes of the clusters that lie both in the final test and outside it.
    pub(super) fn straddling(&self) -> Result<BTreeSet<u32>> {
        let is_final = |scene: &u32| self.role(*scene) == SceneRole::Final;
        let mut scenes = BTreeSet::new();
        for cluster in self.clusters()? {
            if cluster.iter().any(is_final) && !cluster.iter().all(is_final) {
                scenes.extend(cluster);
            }
        }
        Ok(scenes)
    }

    fn is_final_case(&self, case: &str) -> bool {
        self.spot(case)
            .is_some_and(|(scene, _)| self.role(scene) == SceneRole::Final)
    }

    /// Why the purge has set a case aside, if it has.
    pub fn purge_mark(&self, case: &str) -> Option<PurgeMark> {
        let purged = self.purged.as_ref()?;
        if let Some(mark) = purged.scenes.get(&self.scene_of(case)) {
            return Some(*mark);
        }
        let is_sharing = purged
            .statement
            .sharing
            .iter()
            .any(|sharing| sharing == case);
        is_sharing.then_some(PurgeMark::FinalBoundaryPurge)
    }

    /// Final cases whose context has a message, by time, speaker and text, that a scene of another
    /// role has too.
    pub(crate) fn sharing_cases(&self, vault: &mut Vault) -> Result<Vec<String>> {
        let mut other_lines = BTreeSet::new();
        for role in [
            SceneRole::Evidence,
            SceneRole::Development,
            SceneRole::Block,
        ] {
            for number in self.scenes_of(role) {
                let (scene, _) = vault.scene(self, number)?;
                other_lines.extend(scene.messages.iter().map(|message| message.line()));
            }
        }

        let mut sharing = Vec::new();
        for number in self.scenes_of(SceneRole::Final) {
            let (scene, _) = vault.scene(self, number)?;
            for case in self.ready_cases(number) {
                let context = scene.context(case_in(&scene, &case));
                if context
                    .iter()
                    .any(|message| other_lines.contains(&message.line()))
                {
                    sharing.push(case);
                }
            }
        }
        Ok(sharing)
    }
}
