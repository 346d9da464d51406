//! Blocks, which test the current rules on a few cases that nobody has seen.

use std::collections::BTreeSet;

use sealbook_ledger::Result;

use crate::persona::round::{Arm, Round};
use crate::persona::{Lab, LabWithRuns, RunPurpose, SceneRole};

/// After so many blocks in a row without gain, the rival explanations are listed.
pub const BARREN_BLOCKS: usize = 3;

impl<'a> LabWithRuns<'a> {
    /// Counts the latest blocks that have gained nothing.
    pub fn barren_blocks(self) -> usize {
        self.rounds_for(RunPurpose::Block)
            .rev()
            .take_while(|round| self.block_gain(round) <= 0.0)
            .count()
    }

    /// Cases of the next unopened block scenes.
    pub(crate) fn block_cases(self) -> Result<Vec<String>> {
        let lab = self.lab;
        let most_blocks = lab.allocation()?.most_blocks as usize;
        if self.rounds_for(RunPurpose::Block).count() >= most_blocks {
            return Ok(vec![]);
        }
        let scenes = lab
            .scenes_of(SceneRole::Block)
            .filter(|scene| lab.is_unspent(*scene));
        Ok(lab.draw(scenes, lab.protocol.block_cases as usize, &BTreeSet::new()))
    }

    pub(super) fn has_block_data(self) -> bool {
        self.block_cases().is_ok_and(|cases| !cases.is_empty())
    }

    /// The baseline, the previous rules and the current ones, and then whatever else a track
    /// follows.
    pub(crate) fn block_arms(self) -> Vec<Arm> {
        let current = &self.lab.current;
        let previous = Arm {
            version: current.parent.clone(),
            is_void: current.parent.is_none(),
            name: "previous".to_owned(),
            ..Arm::default()
        };
        let mut arms = vec![Arm::baseline(), previous, Arm::of("current", current)];
        for version in self.lab.tracked_pair().into_iter().flatten() {
            if arms.iter().all(|arm| arm.version_name() != version.name) {
                arms.push(Arm::of(&version.name, version));
            }
        }
        arms
    }

    /// A block's hits for its current rules less those for the rules before them, or for the
    /// baseline at first.
    pub(super) fn block_gain(self, round: &'a Round) -> f64 {
        let reference = if round.earlier_arm().is_void {
            round.baseline_arm()
        } else {
            round.earlier_arm()
        };
        let versions = [reference.version_name(), round.tested_arm().version_name()];
        let pairs = self.pairs([round].into_iter(), versions);
        pairs
            .iter()
            .map(|pair| pair.scores[1] - pair.scores[0])
            .sum()
    }
}

/// A block, a rewrite's run and the final test all begin with these three conditions.
impl Round {
    pub(super) fn baseline_arm(&self) -> &Arm {
        &self.arms[0]
    }

    /// The rules that are to be beaten.
    pub(super) fn earlier_arm(&self) -> &Arm {
        &self.arms[1]
    }

    pub(super) fn tested_arm(&self) -> &Arm {
        &self.arms[2]
    }
}

impl Lab {
    /// Neither opened, nor marked by the purge, nor held out by a goal.
    pub(crate) fn is_unspent(&self, scene: u32) -> bool {
        let is_marked = self
            .purged
            .as_ref()
            .is_some_and(|purged| purged.scenes.contains_key(&scene));
        !self.opened.contains_key(&scene) && !is_marked && !self.is_held_out(scene)
    }
}
