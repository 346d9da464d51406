//! Which scene has which role, and how cases are drawn from scenes.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_ledger::{Hash, Result, bad_input, choices, refused, strict};

use super::{Lab, LabTransition};

/// By default only the latest scenes are used: a lab needs a few hundred, and people change.
const MOST_SCENES: usize = 400;
const MOST_CASES: u32 = 10_000;

choices! {
    pub enum SceneRole { Unused, Evidence, Development, Block, Final }
}

strict! {
    /// The counts are of scenes with a usable case, dealt in time order. Without one, a role has
    /// its usual share.
    #[serde(default)]
    pub struct Allocation {
        pub evidence: Option<u32>,
        pub development: Option<u32>,
        pub blocks: Option<u32>,
        /// The final test's.
        pub last: Option<u32>,
        /// Exceptions, by scene.
        #[serde(with = "by_scene")]
        #[cfg_attr(feature = "schema", schemars(with = "Vec<(u32, SceneRole)>"))]
        pub roles: BTreeMap<u32, SceneRole>,
        pub most_blocks: u32,
        /// In one development run.
        pub development_cases: u32,
        pub final_cases: u32,
        /// Scenes less than so many hours apart are one event cluster.
        pub cluster_hours: Option<u32>,
    }
}

/// Pairs, since JSON has no numbers as keys.
mod by_scene {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::{BTreeMap, SceneRole};

    pub fn serialize<S: Serializer>(
        roles: &BTreeMap<u32, SceneRole>,
        writer: S,
    ) -> Result<S::Ok, S::Error> {
        writer.collect_seq(roles)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        reader: D,
    ) -> Result<BTreeMap<u32, SceneRole>, D::Error> {
        Vec::deserialize(reader).map(BTreeMap::from_iter)
    }
}

impl Default for Allocation {
    fn default() -> Self {
        Self {
            evidence: None,
            development: None,
            blocks: None,
            last: None,
            roles: BTreeMap::new(),
            most_blocks: 20,
            development_cases: 24,
            final_cases: 60,
            cluster_hours: None,
        }
    }
}

impl Allocation {
    /// Each role for as many scenes as it gets. Those without a count share what the others leave.
    fn dealt(&self, scenes: usize, percents: [usize; 4]) -> Result<Vec<SceneRole>> {
        let given = [self.evidence, self.development, self.blocks, self.last]
            .map(|count| count.map(|own| own as usize));
        let taken = given
            .iter()
            .flatten()
            .fold(0usize, |sum, count| sum.saturating_add(*count));
        if taken > scenes {
            return Err(bad_input!(
                "lab-allocation-large",
                count = taken,
                scenes = scenes
            ));
        }
        let mut left = scenes.min(MOST_SCENES).saturating_sub(taken);
        let mut weight: usize = given
            .iter()
            .zip(percents)
            .filter(|(count, _)| count.is_none())
            .map(|(_, own)| own)
            .sum();
        let counts = given.into_iter().zip(percents).map(|(count, percent)| {
            count.unwrap_or_else(|| {
                let share = (left * percent).div_ceil(weight.max(1));
                left -= share;
                weight -= percent;
                share
            })
        });
        Ok(SceneRole::ALL[1..]
            .iter()
            .zip(counts)
            .flat_map(|(role, count)| std::iter::repeat_n(*role, count))
            .collect())
    }
}

impl LabTransition<'_> {
    /// After a freeze, only a later export is a reason to deal again, and only blocks and the final
    /// test are dealt.
    pub(super) fn allocate(&mut self, allocation: &Allocation) -> Result<()> {
        let lab = self.before.lab;
        let is_final_done = self.before.final_round().is_some();
        let was_frozen = !lab.freezes.is_empty();
        if was_frozen && !lab.has_new_scenes() {
            return Err(refused!("lab-allocation-frozen"));
        }
        if ![allocation.development_cases, allocation.final_cases]
            .iter()
            .all(|count| (1..=MOST_CASES).contains(count))
        {
            return Err(bad_input!("lab-setting", setting = "cases"));
        }
        let is_free = |scene: u32| {
            let is_late = scene as usize > lab.roles.len() || lab.role(scene) >= SceneRole::Block;
            !was_frozen || (is_late && !lab.opened.contains_key(&scene))
        };
        let usable = lab
            .entries()
            .filter(|(scene, entry)| entry.ready().next().is_some() && is_free(*scene));
        let usable: Vec<u32> = usable.map(|(scene, _)| scene).collect();
        let dealt = match (was_frozen, is_final_done) {
            (false, _) => allocation.dealt(usable.len(), [25, 25, 30, 20]),
            (true, false) => Allocation {
                evidence: None,
                development: None,
                ..allocation.clone()
            }
            .dealt(usable.len(), [0, 0, 60, 40]),
            (true, true) => Allocation::default().dealt(usable.len(), [0, 0, 100, 0]),
        }?;
        let mut roles: Vec<SceneRole> = (1..=lab.scene_count())
            .map(|scene| {
                if is_free(scene) {
                    SceneRole::Unused
                } else {
                    lab.role(scene)
                }
            })
            .collect();
        for (scene, role) in usable.iter().rev().zip(dealt.iter().rev()) {
            roles[*scene as usize - 1] = *role;
        }
        for scene in lab.opened.keys() {
            roles[*scene as usize - 1] = lab.role(*scene);
        }
        for (&scene, &role) in &allocation.roles {
            let may_change = usable.contains(&scene)
                && !lab.opened.contains_key(&scene)
                && !(was_frozen && role == SceneRole::Evidence);
            match roles.get_mut((scene as usize).wrapping_sub(1)) {
                Some(own) if may_change || *own == role => *own = role,
                _ => return Err(bad_input!("lab-allocation-scene", scene = scene)),
            }
        }
        if ![SceneRole::Evidence, SceneRole::Development]
            .iter()
            .all(|role| roles.contains(role))
        {
            return Err(refused!("lab-allocation-small", scenes = usable.len()));
        }
        self.lab.allocation = Some(allocation.clone());
        self.lab.roles = roles.into();
        self.lab.purged = None;
        let last = self
            .lab
            .scenes_of(SceneRole::Final)
            .collect::<BTreeSet<_>>();
        let straddling = self.lab.straddling()?;
        if !is_final_done && !last.is_empty() && last.is_subset(&straddling) {
            return Err(bad_input!("lab-allocation-cluster"));
        }
        self.derived.record(&self.lab.bands());
        self.open_scenes(self.lab.scenes_of(SceneRole::Evidence).collect::<Vec<_>>())
    }
}

impl Lab {
    pub(super) fn allocation(&self) -> Result<&Allocation> {
        self.allocation
            .as_ref()
            .ok_or_else(|| refused!("lab-not-allocated"))
    }

    pub fn has_new_scenes(&self) -> bool {
        self.roles.len() < self.scene_count() as usize
    }

    pub fn role(&self, scene: u32) -> SceneRole {
        self.roles
            .get(scene as usize - 1)
            .copied()
            .unwrap_or(SceneRole::Unused)
    }

    pub fn scenes_of(&self, role: SceneRole) -> impl Iterator<Item = u32> {
        (1..)
            .zip(self.roles.iter())
            .filter(move |(_, own)| **own == role)
            .map(|(scene, _)| scene)
    }

    pub(super) fn scenes_in_use(&self) -> impl Iterator<Item = u32> {
        (1..=self.scene_count()).filter(|scene| self.role(*scene) != SceneRole::Unused)
    }

    /// Stretches of scenes with one role: the role, the first scene and the count.
    pub fn bands(&self) -> Vec<(SceneRole, u32, u32)> {
        let scenes: Vec<u32> = (1..=self.scene_count()).collect();
        let stretches = scenes.chunk_by(|a, b| self.role(*a) == self.role(*b));
        stretches
            .map(|scenes| (self.role(scenes[0]), scenes[0], scenes.len() as u32))
            .collect()
    }

    /// The last scene in use before the final test's first. No run draws it.
    pub fn embargo(&self) -> Option<u32> {
        (1..self.scenes_of(SceneRole::Final).next()?)
            .rfind(|scene| self.role(*scene) != SceneRole::Unused)
    }

    /// One case a scene in time order, then a second of each, and so on. Within a scene the order
    /// is by hash.
    pub(super) fn draw(
        &self,
        scenes: impl Iterator<Item = u32>,
        count: usize,
        spent: &BTreeSet<&String>,
    ) -> Vec<String> {
        let embargo = self.embargo();
        let ranked = scenes
            .filter(|scene| Some(*scene) != embargo)
            .flat_map(|scene| {
                let mut cases: Vec<String> = self.ready_cases(scene).collect();
                cases.sort_by_cached_key(|case| {
                    (!spent.contains(case), Hash::of_json(&("draw", case)))
                });
                cases
                    .into_iter()
                    .enumerate()
                    .map(move |(rank, case)| (rank, scene, case))
            });
        let mut ranked: Vec<_> = ranked.filter(|(.., case)| !spent.contains(case)).collect();
        ranked.sort();
        ranked
            .into_iter()
            .take(count)
            .map(|(.., case)| case)
            .collect()
    }
}
