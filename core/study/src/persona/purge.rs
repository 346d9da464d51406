//! PURGE-01: keeping the final test apart from everything that the rules were tuned on. It marks,
//! and never deletes.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_import::chat::parse_time;
use sealbook_ledger::{Result, bad_input, choices, refused};

use super::index::case_in;
use super::{Lab, LabTransition, Purge, SceneRole, Vault};

const DAY_MS: i64 = 86_400_000;

choices! {
    pub enum PurgeMark { Embargo, FinalBoundaryPurge, EventCluster, OutsidePeriod }
}

#[derive(Debug)]
pub struct Purged {
    pub statement: Purge,
    pub scenes: BTreeMap<u32, PurgeMark>,
}

impl LabTransition<'_> {
    pub(super) fn purge(&mut self, statement: &Purge) -> Result<()> {
        let lab = self.before.lab;
        self.before.check_final_unopened()?;
        let Purge {
            procedure,
            owner,
            from,
            to,
            sharing,
        } = statement;
        if [procedure, owner, from, to]
            .iter()
            .any(|text| text.trim().is_empty())
        {
            return Err(refused!("lab-purge-blocked"));
        }
        let from = parse_time(from)?;
        let to = parse_time(to)?;
        // A bare date stands for its whole day, and a time for its whole second.
        let period = from..to
            + if to.rem_euclid(DAY_MS) == 0 {
                DAY_MS
            } else {
                1000
            };
        if period.is_empty() {
            return Err(bad_input!("lab-purge-period"));
        }
        if !sharing.iter().all(|case| {
            lab.spot(case)
                .is_some_and(|(scene, _)| lab.role(scene) == SceneRole::Final)
        }) {
            return Err(refused!("event-inconsistent", key = "sharing"));
        }
        let outside = lab
            .scenes_of(SceneRole::Final)
            .filter(|scene| !period.contains(&lab.entry(*scene).start));
        let mut scenes: BTreeMap<u32, PurgeMark> = outside
            .map(|scene| (scene, PurgeMark::OutsidePeriod))
            .collect();
        scenes.extend(
            lab.straddling()?
                .into_iter()
                .map(|scene| (scene, PurgeMark::EventCluster)),
        );
        scenes.extend(lab.embargo().map(|scene| (scene, PurgeMark::Embargo)));
        self.derived.record(&scenes.iter().collect::<Vec<_>>());
        self.lab.purged = Some(
            Purged {
                statement: statement.clone(),
                scenes,
            }
            .into(),
        );
        Ok(())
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
        let has = |cluster: &[u32], is_final| {
            cluster
                .iter()
                .any(|scene| (self.role(*scene) == SceneRole::Final) == is_final)
        };
        Ok(self
            .clusters()?
            .into_iter()
            .filter(|own| has(own, true) && has(own, false))
            .flatten()
            .collect())
    }

    pub fn purge_mark(&self, case: &str) -> Option<PurgeMark> {
        let purged = self.purged.as_ref()?;
        let is_shared = purged.statement.sharing.iter().any(|own| own == case);
        purged
            .scenes
            .get(&self.place(case).0)
            .copied()
            .or(is_shared.then_some(PurgeMark::FinalBoundaryPurge))
    }

    /// Final cases whose context has a message, by time, speaker and text, that a scene of another
    /// role has too.
    pub(crate) fn sharing_cases(&self, vault: &mut Vault) -> Result<Vec<String>> {
        let mut sharing = Vec::new();
        let mut others = BTreeSet::new();
        for role in [
            SceneRole::Evidence,
            SceneRole::Development,
            SceneRole::Block,
        ] {
            for number in self.scenes_of(role) {
                others.extend(
                    vault
                        .scene(self, number)?
                        .0
                        .messages
                        .iter()
                        .map(|message| message.line()),
                );
            }
        }
        for number in self.scenes_of(SceneRole::Final) {
            let (scene, _) = vault.scene(self, number)?;
            let shares = |case: &String| {
                scene
                    .context(case_in(&scene, case))
                    .iter()
                    .any(|own| others.contains(&own.line()))
            };
            sharing.extend(self.ready_cases(number).filter(shares));
        }
        Ok(sharing)
    }
}
