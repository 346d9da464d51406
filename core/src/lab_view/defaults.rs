//! What a lab's forms start from.

use sealbook_import::chat::clock;
use sealbook_messages::tr;
use sealbook_study::persona::trial::{LabelField, TAGS};
use sealbook_study::persona::{Allocation, LabWithRuns, Purge, SceneRole};

use super::panel;
use crate::wording::plan::Fact;
use crate::wording::tag_name;

pub(super) fn usual_allocation(lab_runs: LabWithRuns<'_>) -> Allocation {
    let recorded = lab_runs.lab.allocation.clone().unwrap_or_default();
    Allocation {
        evidence: None,
        development: None,
        blocks: None,
        last: None,
        roles: Default::default(),
        ..recorded
    }
}

pub(super) fn usual_purge(lab_runs: LabWithRuns<'_>) -> Purge {
    let entries = || {
        lab_runs
            .lab
            .scenes_of(SceneRole::Final)
            .map(|scene| lab_runs.lab.entry(scene))
    };
    let from = entries()
        .map(|entry| entry.start)
        .min()
        .map(clock)
        .unwrap_or_default();
    let to = entries()
        .map(|entry| entry.end)
        .max()
        .map(clock)
        .unwrap_or_default();
    Purge {
        procedure: tr!("lab-purge-procedure"),
        from,
        to,
        ..Purge::default()
    }
}

/// The tags and actions on which the current rules fail, each with its count in words.
pub(super) fn foci(lab_runs: LabWithRuns<'_>) -> Vec<Fact> {
    let mut named: Vec<(&str, String)> = TAGS.iter().map(|tag| (*tag, tag_name(tag))).collect();
    for action in LabelField::Action.values() {
        if !TAGS.contains(action) {
            named.push((action, (*action).to_owned()));
        }
    }

    let failures = panel::failures(lab_runs);
    let mut foci = Vec::new();
    for (focus, words) in named {
        let count = failures
            .iter()
            .filter(|failure| lab_runs.is_at_issue(&failure.case, focus))
            .count();
        if count > 0 {
            foci.push(Fact {
                name: focus.to_owned(),
                value: tr!("lab-focus", focus = words, count = count),
            });
        }
    }
    foci
}
