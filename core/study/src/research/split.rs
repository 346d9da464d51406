//! Which cases a goal tunes on, and which it holds out.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_ledger::{Hash, Result, refused};

use super::goal::Frozen;
use super::{Goal, StudyRecords};
use crate::run::{Run, evidence};

/// Cases, each with its cluster.
pub(super) type Roster = BTreeMap<String, Option<String>>;

impl StudyRecords<'_> {
    /// The tuning cases, and then each slice.
    pub(super) fn split(self, goal: &Goal, draft: Option<u32>) -> Result<Vec<Roster>> {
        match self.lab_with_runs() {
            Some(lab) => Ok(split_in_time(goal, &lab.unopened_block_cases()?)),
            None => Ok(split_by_hash(goal, &self.template(draft)?)),
        }
    }

    pub(super) fn check_split(self, frozen: &Frozen, draft: Option<u32>) -> Result<()> {
        if !self.is_split_as_due(frozen, draft)? {
            return Err(refused!("event-inconsistent", key = "parts"));
        }

        let needed = clusters_needed(frozen.confirmation_alpha());
        let slices = frozen.parts.iter().skip(1);
        let smallest = slices
            .map(|slice| clusters(&slice.roster))
            .min()
            .unwrap_or_default();
        if smallest < needed {
            return Err(refused!(
                "goal-slices-small",
                found = smallest,
                needed = needed
            ));
        }
        if frozen.template.is_some() && clusters(&frozen.parts[0].roster) < 2 {
            return Err(refused!("goal-no-tuning"));
        }
        Ok(())
    }

    /// Where the cases are withheld, only the number of parts and their overlap can be checked.
    fn is_split_as_due(self, frozen: &Frozen, draft: Option<u32>) -> Result<bool> {
        let rosters = frozen.parts.iter().map(|part| &part.roster);
        let mut files = frozen.template.iter().flat_map(|run| &run.case_files);
        if files.all(|file| file.table.is_some()) {
            return Ok(self.split(&frozen.goal, draft)?.iter().eq(rosters));
        }
        let cases: Vec<&String> = rosters.flat_map(Roster::keys).collect();
        let are_apart = BTreeSet::from_iter(&cases).len() == cases.len();
        Ok(are_apart && frozen.parts.len() == frozen.goal.caps.confirmations as usize + 1)
    }
}

/// A lab goes forward in time, so its latest block scenes are the ones held out.
fn split_in_time(goal: &Goal, cases: &[(String, Option<String>)]) -> Vec<Roster> {
    let slices = goal.caps.confirmations as usize;
    let size = slice_size(goal, cases.len());
    let held = &cases[cases.len() - size * slices..];

    let mut parts = vec![Roster::new()];
    for index in 0..slices {
        parts.push(held[index * size..][..size].iter().cloned().collect());
    }
    parts
}

fn split_by_hash(goal: &Goal, template: &Run) -> Vec<Roster> {
    let mut groups = groups(template);
    groups.sort_by_cached_key(|group| {
        Hash::of_json(&("held out", template.plan.seeds.first(), group.keys().next()))
    });
    let slices = goal.caps.confirmations as usize;
    let size = slice_size(goal, groups.len());
    let join = |groups: &[Roster]| groups.iter().flat_map(Roster::clone).collect();

    let mut parts = vec![join(&groups[size * slices..])];
    for index in 0..slices {
        parts.push(join(&groups[index * size..][..size]));
    }
    parts
}

/// How many of so many groups of cases each slice gets.
fn slice_size(goal: &Goal, groups: usize) -> usize {
    let slices = f64::from(goal.caps.confirmations);
    libm::floor(groups as f64 * goal.held_out / slices + 1e-9) as usize
}

fn clusters(roster: &Roster) -> usize {
    let names = roster
        .iter()
        .map(|(case, cluster)| cluster.as_ref().unwrap_or(case));
    BTreeSet::from_iter(names).len()
}

/// With k clusters that differ, the sign-flip test's smallest p is 2 / 2^k.
fn clusters_needed(alpha: f64) -> usize {
    (2..64)
        .find(|k| libm::scalbn(2.0, -(*k as i32)) <= alpha)
        .unwrap_or(64)
}

/// Cases stay together when they share a cluster or ask the same, so that tuning shows nothing of a
/// slice.
fn groups(template: &Run) -> Vec<Roster> {
    let roster = Vec::from_iter(template.draw_roster());
    let mut ties = CaseTies::new(roster.len());
    let mut first_with_key = BTreeMap::new();
    for (index, (case, cluster)) in roster.iter().enumerate() {
        let content_key = template
            .case(case)
            .map(|(table, row)| evidence::content(table, row));
        let cluster_key = cluster
            .as_ref()
            .map(|cluster| Hash::of_json(&("cluster", cluster)));
        for key in [content_key, cluster_key].into_iter().flatten() {
            let first = *first_with_key.entry(key).or_insert(index);
            ties.tie(index, first);
        }
    }

    let mut groups: BTreeMap<usize, Roster> = BTreeMap::new();
    for (index, (case, cluster)) in roster.into_iter().enumerate() {
        let group = groups.entry(ties.leader(index)).or_default();
        group.insert(case, cluster);
    }
    groups.into_values().collect()
}

/// A union-find over the cases' positions. The leader of a group is its first case.
struct CaseTies {
    parents: Vec<usize>,
}

impl CaseTies {
    fn new(cases: usize) -> Self {
        Self {
            parents: (0..cases).collect(),
        }
    }

    fn leader(&mut self, mut case: usize) -> usize {
        while self.parents[case] != case {
            self.parents[case] = self.parents[self.parents[case]];
            case = self.parents[case];
        }
        case
    }

    fn tie(&mut self, first: usize, second: usize) {
        let first = self.leader(first);
        let second = self.leader(second);
        self.parents[first.max(second)] = first.min(second);
    }
}
