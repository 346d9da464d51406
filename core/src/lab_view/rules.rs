//! The rule book: the current rules, where each came from, and what snapshots left out.

use std::collections::BTreeMap;

use sealbook_ledger::Hash;
use sealbook_messages::{code, some_of, tr};
use sealbook_study::persona::rule::{Rule, Version, render_component};
use sealbook_study::persona::{Component, Lab, LabWithRuns, RuleStatus};
use serde_json::json;

use super::{RuleView, filled, table};
use crate::checks::Explanation;
use crate::view::prompt_diff;

/// From P0 to the current rules.
fn line_of_descent(lab: &Lab) -> Vec<&Version> {
    let mut versions: Vec<&Version> =
        std::iter::successors(Some(&*lab.current), |own| own.parent.as_deref()).collect();
    versions.reverse();
    versions
}

fn status(lab: &Lab, rule: &Rule) -> RuleStatus {
    match lab.current.rule(&rule.wording.id) {
        Some(_) => lab
            .grades
            .get(&rule.wording.id)
            .copied()
            .unwrap_or(RuleStatus::Hypothesis),
        None => RuleStatus::Retired,
    }
}

/// Every revision of a rule and of its predecessors, oldest first.
fn lineage(lab: &Lab, rule: &Rule) -> Vec<(String, Vec<crate::view::DiffPiece>)> {
    let mut ids = vec![&rule.wording.id];
    let versions = line_of_descent(lab);
    for own in versions.iter().rev().flat_map(|version| &version.rules) {
        ids.extend(
            own.predecessors
                .iter()
                .filter(|_| ids.contains(&&own.wording.id))
                .collect::<Vec<_>>(),
        );
    }
    let changes = versions.iter().flat_map(|version| {
        let own = version
            .rules
            .iter()
            .filter(|own| own.origin == version.name && ids.contains(&&own.wording.id));
        own.map(move |own| {
            let earlier = [&own.wording.id]
                .into_iter()
                .chain(&own.predecessors)
                .filter_map(|id| version.parent.as_ref()?.rule(id));
            let edit = lab
                .iterations
                .iter()
                .flat_map(|own| &own.candidates)
                .find(|own| own.version.name == version.name);
            let why =
                edit.map(|own| format!("{}: {}", own.edit.operation.name(), own.edit.hypothesis));
            let what = tr!(
                "lab-lineage",
                version = version.name,
                id = own.wording.id,
                revision = own.revision
            );
            let old: String = earlier.map(|old| old.wording.line()).collect();
            (
                [what]
                    .into_iter()
                    .chain(why)
                    .collect::<Vec<_>>()
                    .join(" · "),
                prompt_diff(old.trim(), own.wording.line().trim()),
            )
        })
    });
    changes.collect()
}

pub(super) fn rule_views(notebook: LabWithRuns<'_>) -> Vec<RuleView> {
    let view = |rule: &std::sync::Arc<Rule>| RuleView {
        wording: rule.wording.clone(),
        revision: rule.revision,
        status: status(notebook.lab, rule),
        hash: rule.digest.hash.short(),
        lineage: lineage(notebook.lab, rule),
    };
    notebook.lab.current.rules.iter().map(view).collect()
}

pub(super) fn rule_book(notebook: LabWithRuns<'_>) -> Explanation {
    let lab = notebook.lab;
    let current = &notebook.lab.current;
    let descent = line_of_descent(lab);
    let all: BTreeMap<&String, &Rule> = descent
        .iter()
        .flat_map(|own| &own.rules)
        .map(|rule| (&rule.wording.id, &**rule))
        .collect();
    let mut rules: Vec<&Rule> = all.into_values().collect();
    rules.sort_by_key(|rule| {
        (
            status(lab, rule) == RuleStatus::Retired,
            rule.wording.component,
        )
    });
    let rows = rules.iter().map(|rule| {
        let own = &rule.wording;
        let letter = code(&rule.wording.component).to_uppercase();
        [
            own.id.clone(),
            letter,
            rule.revision.to_string(),
            status(lab, rule).name(),
            own.condition.clone(),
            own.reaction.clone(),
            some_of(&own.evidence),
            rule.origin.clone(),
        ]
    });
    let components = Component::ALL
        .iter()
        .filter(|_| !lab.lacks_texts)
        .filter_map(|&component| {
            let text = Some(render_component(&current.rules, component))
                .filter(|text| !text.is_empty())?;
            Some([component.name(), Hash::of(text).short()])
        });
    let mut omitted: BTreeMap<_, std::collections::BTreeSet<&String>> = BTreeMap::new();
    for (case, snapshot) in lab
        .rounds
        .iter()
        .flat_map(|round| &round.arms)
        .flat_map(|arm| &arm.snapshots)
    {
        let found = snapshot
            .iter()
            .filter_map(|(rule, omission)| Some((&rule.wording.id, (*omission)?)));
        for key in found {
            omitted.entry(key).or_default().insert(case);
        }
    }
    let omitted = omitted.into_iter().map(|((id, why), cases)| {
        [
            id.clone(),
            tr!("lab-omission", why = code(&why)),
            some_of(cases),
        ]
    });
    let standing = code(&notebook.standing(&current.name));
    let json = rules.iter().map(|rule| json!({"id": rule.wording.id, "revision": rule.revision, "status": status(lab, rule), "hash": rule.digest.hash, "predecessors": rule.predecessors}));
    Explanation {
        sentence: tr!(
            "lab-rules",
            version = current.name,
            count = current.rules.len(),
            length = current.length(),
            standing = tr!("lab-standing", standing = standing)
        ),
        notes: vec![lab.deployed.as_ref().map_or_else(
            || tr!("lab-not-deployed"),
            |own| tr!("lab-deployed", version = own.name),
        )],
        json: json!({"version": current.name, "status": standing, "rules": json.collect::<Vec<_>>(), "deployed": lab.deployed.as_ref().map(|own| &own.name)}),
        tables: filled([
            table(
                "rules",
                [
                    "rule",
                    "component",
                    "revision",
                    "status",
                    "condition",
                    "reaction",
                    "evidence",
                    "version",
                ],
                rows,
            ),
            table("components", ["component", "hash"], components),
            table("omissions", ["rule", "reason", "cases"], omitted),
        ]),
        ..Explanation::default()
    }
}
