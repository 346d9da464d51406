//! Which scene has which role, and how cases are drawn from scenes.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_ledger::{Hash, Result, bad_input, choices, refused, strict};

use super::{Lab, LabTransition};

/// By default only the latest scenes are used: a lab needs a few hundred, and people change.
const MOST_SCENES: usize = 400;
const MOST_CASES: u32 = 10_000;

/// The usual percentages of evidence, development, blocks and the final test.
const FIRST_SHARES: [usize; 4] = [25, 25, 30, 20];
const SHARES_AFTER_FREEZE: [usize; 4] = [0, 0, 60, 40];
const SHARES_AFTER_FINAL_TEST: [usize; 4] = [0, 0, 100, 0];

choices! {
    /// What a scene is used for.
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
        let given = [self.evidence, self.development, self.blocks, self.last];
        let mut taken: usize = 0;
        let mut open_percent = 0;
        for (count, percent) in given.into_iter().zip(percents) {
            match count {
                Some(count) => taken = taken.saturating_add(count as usize),
                None => open_percent += percent,
            }
        }
        if taken > scenes {
            return Err(bad_input!(
                "lab-allocation-large",
                count = taken,
                scenes = scenes
            ));
        }

        let mut left = scenes.min(MOST_SCENES).saturating_sub(taken);
        let mut roles = Vec::new();
        for (index, role) in SceneRole::ALL[1..].iter().enumerate() {
            let count = match given[index] {
                Some(count) => count as usize,
                None => {
                    let share = (left * percents[index]).div_ceil(open_percent.max(1));
                    left -= share;
                    open_percent -= percents[index];
                    share
                }
            };
            roles.extend(std::iter::repeat_n(*role, count));
        }
        Ok(roles)
    }

    fn check_case_counts(&self) -> Result<()> {
        for count in [self.development_cases, self.final_cases] {
            if !(1..=MOST_CASES).contains(&count) {
                return Err(bad_input!("lab-setting", setting = "cases"));
            }
        }
        Ok(())
    }
}

impl LabTransition<'_> {
    /// After a freeze, only a later export is a reason to deal again, and only blocks and the final
    /// test are dealt.
    pub(super) fn allocate(&mut self, allocation: &Allocation) -> Result<()> {
        let lab = self.before.lab;
        if !lab.freezes.is_empty() && !lab.has_new_scenes() {
            return Err(refused!("lab-allocation-frozen"));
        }
        allocation.check_case_counts()?;

        let is_final_done = self.before.final_round().is_some();
        self.lab.roles = lab.new_roles(allocation, is_final_done)?.into();
        self.lab.allocation = Some(allocation.clone());
        self.lab.purged = None;

        // The purge would leave such a final test nothing.
        let final_scenes: BTreeSet<u32> = self.lab.scenes_of(SceneRole::Final).collect();
        let straddling = self.lab.straddling()?;
        if !is_final_done && !final_scenes.is_empty() && final_scenes.is_subset(&straddling) {
            return Err(bad_input!("lab-allocation-cluster"));
        }

        self.derived.record(&self.lab.bands());
        let evidence: Vec<u32> = self.lab.scenes_of(SceneRole::Evidence).collect();
        self.open_scenes(evidence)
    }
}

impl Lab {
    /// Every scene's role under a new allocation, from scene 1.
    fn new_roles(&self, allocation: &Allocation, is_final_done: bool) -> Result<Vec<SceneRole>> {
        let mut roles = Vec::new();
        let mut usable = Vec::new();
        for (scene, entry) in self.entries() {
            if !self.may_be_dealt(scene) {
                roles.push(self.role(scene));
                continue;
            }
            roles.push(SceneRole::Unused);
            if entry.has_ready_case() {
                usable.push(scene);
            }
        }

        // The latest scenes are the ones used, and an opened scene keeps its role.
        let dealt = self.deal(allocation, usable.len(), is_final_done)?;
        for (scene, role) in usable.iter().rev().zip(dealt.iter().rev()) {
            roles[*scene as usize - 1] = *role;
        }
        for scene in self.opened.keys() {
            roles[*scene as usize - 1] = self.role(*scene);
        }

        for (&scene, &wanted) in &allocation.roles {
            let is_late_evidence = !self.freezes.is_empty() && wanted == SceneRole::Evidence;
            let may_change =
                usable.contains(&scene) && !self.opened.contains_key(&scene) && !is_late_evidence;
            match roles.get_mut((scene as usize).wrapping_sub(1)) {
                Some(role) if may_change || *role == wanted => *role = wanted,
                _ => return Err(bad_input!("lab-allocation-scene", scene = scene)),
            }
        }

        if !roles.contains(&SceneRole::Evidence) || !roles.contains(&SceneRole::Development) {
            return Err(refused!("lab-allocation-small", scenes = usable.len()));
        }
        Ok(roles)
    }

    /// After a freeze, only unopened scenes that are new, or of blocks or the final test, may be.
    fn may_be_dealt(&self, scene: u32) -> bool {
        if self.freezes.is_empty() {
            return true;
        }
        let is_new = scene as usize > self.roles.len();
        (is_new || self.role(scene) >= SceneRole::Block) && !self.opened.contains_key(&scene)
    }

    fn deal(
        &self,
        allocation: &Allocation,
        scenes: usize,
        is_final_done: bool,
    ) -> Result<Vec<SceneRole>> {
        if self.freezes.is_empty() {
            return allocation.dealt(scenes, FIRST_SHARES);
        }
        if is_final_done {
            return Allocation::default().dealt(scenes, SHARES_AFTER_FINAL_TEST);
        }
        let of_late_roles = Allocation {
            evidence: None,
            development: None,
            ..allocation.clone()
        };
        of_late_roles.dealt(scenes, SHARES_AFTER_FREEZE)
    }
}

impl Lab {
    pub(super) fn allocation(&self) -> Result<&Allocation> {
        self.allocation
            .as_ref()
            .ok_or_else(|| refused!("lab-not-allocated"))
    }

    /// Whether scenes have been imported since the last allocation.
    pub fn has_new_scenes(&self) -> bool {
        self.roles.len() < self.scene_count() as usize
    }

    /// A scene's role. One that no allocation has known is unused.
    pub fn role(&self, scene: u32) -> SceneRole {
        self.roles
            .get(scene as usize - 1)
            .copied()
            .unwrap_or(SceneRole::Unused)
    }

    /// The scenes with one role, in time order.
    pub fn scenes_of(&self, role: SceneRole) -> impl Iterator<Item = u32> {
        (1..)
            .zip(self.roles.iter())
            .filter(move |(_, given)| **given == role)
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
        let first_final = self.scenes_of(SceneRole::Final).next()?;
        (1..first_final).rfind(|scene| self.role(*scene) != SceneRole::Unused)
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
        let mut ranked = Vec::new();
        for scene in scenes.filter(|scene| Some(*scene) != embargo) {
            // Spent cases take the first ranks, so a scene that has given one waits for the others.
            let mut cases: Vec<String> = self.ready_cases(scene).collect();
            cases
                .sort_by_cached_key(|case| (!spent.contains(case), Hash::of_json(&("draw", case))));
            for (rank, case) in cases.into_iter().enumerate() {
                if !spent.contains(&case) {
                    ranked.push((rank, scene, case));
                }
            }
        }
        ranked.sort();
        ranked.truncate(count);
        ranked.into_iter().map(|(.., case)| case).collect()
    }
}
