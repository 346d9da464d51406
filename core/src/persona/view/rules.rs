//! The rule book: the current rules, where each came from, and what snapshots left out.

use std::collections::BTreeMap;

use serde_json::json;

use super::{RuleView, filled, table};
use crate::catalogue::{code, some_of};
use crate::checks::Explanation;
use crate::ledger::Hash;
use crate::persona::rule::{Rule, Version, render_component};
use crate::persona::{Component, Lab, LabWithRuns, RuleStatus};
use crate::report::prompt_diff;
use crate::tr;

impl Lab {
    /// From P0 to the current rules.
    fn line_of_descent(&self) -> Vec<&Version> {
        let mut versions: Vec<&Version> =
            std::iter::successors(Some(&*self.current), |own| own.parent.as_deref()).collect();
        versions.reverse();
        versions
    }

    fn status(&self, rule: &Rule) -> RuleStatus {
        match self.current.rule(&rule.wording.id) {
            Some(_) => self
                .grades
                .get(&rule.wording.id)
                .copied()
                .unwrap_or(RuleStatus::Hypothesis),
            None => RuleStatus::Retired,
        }
    }

    /// Every revision of a rule and of its predecessors, oldest first.
    fn lineage(&self, rule: &Rule) -> Vec<(String, Vec<crate::report::DiffPiece>)> {
        let (mut ids, versions) = (vec![&rule.wording.id], self.line_of_descent());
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
                let edit = self
                    .iterations
                    .iter()
                    .flat_map(|own| &own.candidates)
                    .find(|own| own.version.name == version.name);
                let why = edit
                    .map(|own| format!("{}: {}", own.edit.operation.name(), own.edit.hypothesis));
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
}

impl LabWithRuns<'_> {
    pub(super) fn rule_views(self) -> Vec<RuleView> {
        let view = |rule: &std::sync::Arc<Rule>| RuleView {
            wording: rule.wording.clone(),
            revision: rule.revision,
            status: self.lab.status(rule),
            hash: rule.digest.hash.short(),
            lineage: self.lab.lineage(rule),
        };
        self.lab.current.rules.iter().map(view).collect()
    }

    pub(super) fn rule_book(self) -> Explanation {
        let (lab, current) = (self.lab, &self.lab.current);
        let descent = lab.line_of_descent();
        let all: BTreeMap<&String, &Rule> = descent
            .iter()
            .flat_map(|own| &own.rules)
            .map(|rule| (&rule.wording.id, &**rule))
            .collect();
        let mut rules: Vec<&Rule> = all.into_values().collect();
        rules.sort_by_key(|rule| {
            (
                lab.status(rule) == RuleStatus::Retired,
                rule.wording.component,
            )
        });
        let rows = rules.iter().map(|rule| {
            let (own, letter) = (&rule.wording, code(&rule.wording.component).to_uppercase());
            [
                own.id.clone(),
                letter,
                rule.revision.to_string(),
                lab.status(rule).name(),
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
            found.for_each(|key| _ = omitted.entry(key).or_default().insert(case));
        }
        let omitted = omitted.into_iter().map(|((id, why), cases)| {
            [
                id.clone(),
                tr!("lab-omission", why = code(&why)),
                some_of(cases),
            ]
        });
        let standing = code(&self.standing(&current.name));
        let json = rules.iter().map(|rule| json!({"id": rule.wording.id, "revision": rule.revision, "status": lab.status(rule), "hash": rule.digest.hash, "predecessors": rule.predecessors}));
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
}
