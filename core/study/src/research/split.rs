//! Which cases a goal tunes on, and which it holds out.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_ledger::{Hash, Result, refused};

use super::goal::Frozen;
use super::{Goal, StudyRecords};
use crate::run::{Run, evidence};

pub(super) type Roster = BTreeMap<String, Option<String>>;

impl StudyRecords<'_> {
    /// The tuning cases, and then each slice.
    pub(super) fn split(self, goal: &Goal, draft: Option<u32>) -> Result<Vec<Roster>> {
        let slices = goal.caps.confirmations as usize;
        let each = |groups: usize| {
            libm::floor(groups as f64 * goal.held_out / slices as f64 + 1e-9) as usize
        };
        if let Some(notebook) = self.lab_with_runs() {
            // A lab goes forward in time, so its latest block scenes are the ones held out.
            let groups = notebook.unopened_block_cases()?;
            let size = each(groups.len());
            let held = &groups[groups.len() - size * slices..];
            let slice = |index: usize| held[index * size..][..size].iter().cloned().collect();
            return Ok([Roster::new()]
                .into_iter()
                .chain((0..slices).map(slice))
                .collect());
        }
        let template = self.template(draft)?;
        let mut groups = groups(&template);
        groups.sort_by_cached_key(|group| {
            Hash::of_json(&("held out", template.plan.seeds.first(), group.keys().next()))
        });
        let size = each(groups.len());
        let join = |groups: &[Roster]| groups.iter().flat_map(Roster::clone).collect();
        let slice = |index: usize| join(&groups[index * size..][..size]);
        Ok([join(&groups[size * slices..])]
            .into_iter()
            .chain((0..slices).map(slice))
            .collect())
    }

    pub(super) fn check_split(self, frozen: &Frozen, draft: Option<u32>) -> Result<()> {
        let rosters = || frozen.parts.iter().map(|part| &part.roster);
        let has_cases = frozen
            .template
            .iter()
            .flat_map(|run| &run.case_files)
            .all(|file| file.table.is_some());
        let is_split = match has_cases {
            true => self.split(&frozen.goal, draft)?.iter().eq(rosters()),
            false => {
                let all: BTreeSet<&String> = rosters().flat_map(Roster::keys).collect();
                frozen.parts.len() == frozen.goal.caps.confirmations as usize + 1
                    && all.len() == rosters().map(Roster::len).sum::<usize>()
            }
        };
        if !is_split {
            return Err(refused!("event-inconsistent", key = "parts"));
        }
        let clusters = |roster: &Roster| {
            roster
                .iter()
                .map(|(case, cluster)| cluster.as_ref().unwrap_or(case))
                .collect::<BTreeSet<_>>()
                .len()
        };
        // With k clusters that differ, the sign-flip test's smallest p is 2 / 2^k.
        let needed = (2usize..64)
            .find(|k| libm::scalbn(2.0, -(*k as i32)) <= frozen.confirmation_alpha())
            .unwrap_or(64);
        match rosters().skip(1).map(clusters).min().unwrap_or_default() {
            found if found < needed => Err(refused!(
                "goal-slices-small",
                found = found,
                needed = needed
            )),
            _ if frozen.template.is_some() && clusters(&frozen.parts[0].roster) < 2 => {
                Err(refused!("goal-no-tuning"))
            }
            _ => Ok(()),
        }
    }
}

/// Cases stay together when they share a cluster or ask the same, so that tuning shows nothing of a
/// slice.
fn groups(template: &Run) -> Vec<Roster> {
    let roster: Vec<(String, Option<String>)> = template.draw_roster().into_iter().collect();
    let (mut leaders, mut first): (Vec<usize>, BTreeMap<Hash, usize>) =
        ((0..roster.len()).collect(), BTreeMap::new());
    let leader = |leaders: &mut [usize], mut own: usize| {
        while leaders[own] != own {
            leaders[own] = leaders[leaders[own]];
            own = leaders[own];
        }
        own
    };
    for (index, (case, cluster)) in roster.iter().enumerate() {
        let content = template
            .case(case)
            .map(|(table, row)| evidence::content(table, row));
        for key in content.into_iter().chain(
            cluster
                .iter()
                .map(|cluster| Hash::of_json(&("cluster", cluster))),
        ) {
            let own = leader(&mut leaders, index);
            let other = leader(&mut leaders, *first.entry(key).or_insert(index));
            leaders[own.max(other)] = own.min(other);
        }
    }
    let mut groups: BTreeMap<usize, Roster> = BTreeMap::new();
    for (index, (case, cluster)) in roster.into_iter().enumerate() {
        groups
            .entry(leader(&mut leaders, index))
            .or_default()
            .insert(case, cluster);
    }
    groups.into_values().collect()
}
