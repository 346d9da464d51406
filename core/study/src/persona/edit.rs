//! A candidate: one declared operation on its parent's rules.

use std::sync::Arc;

use sealbook_import::Source;
use sealbook_ledger::{Result, bad_input, choices, refused, strict};
use sealbook_messages::{code, excerpt};

use super::rule::{Digest, MOST_RULES, Rule, Version};
use super::{Lab, Wording};

choices! {
    #[derive(Default)]
    pub enum Operation { #[default] Refine, Add, Relax, Drop, Split, Merge }
}

pub const SLOTS: [&str; 4] = ["C1", "C2", "C3", "C4"];

strict! {
    #[derive(Default)]
    #[serde(default)]
    pub struct RuleEdit {
        /// One of [`SLOTS`].
        pub slot: String,
        #[serde(deserialize_with = "super::in_any_case")]
        #[cfg_attr(feature = "schema", schemars(with = "Operation"))]
        pub operation: Operation,
        pub hypothesis: String,
        /// The cause of the failure, in a few words.
        pub cause: String,
        /// Rules in full: under an id of the parent's they replace that rule, and under a new one
        /// they are added.
        pub rules: Vec<Wording>,
        /// Ids of the parent's rules that go.
        pub remove: Vec<String>,
    }
}

#[derive(serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct EditsFile {
    candidates: Vec<RuleEdit>,
}

impl Operation {
    pub fn slots(self) -> &'static [&'static str] {
        match self {
            Self::Refine => &["C1", "C2", "C4"],
            Self::Add => &["C2", "C4"],
            Self::Relax | Self::Drop => &["C3", "C4"],
            Self::Split | Self::Merge => &["C4"],
        }
    }
}

impl RuleEdit {
    /// A file of `[[candidates]]`.
    pub fn from_toml(file: &Source) -> Result<Vec<Self>> {
        let EditsFile { mut candidates } = super::read_toml(file)?;
        for edit in candidates.iter_mut() {
            edit.slot = edit.slot.trim().to_uppercase();
        }
        Ok(candidates)
    }

    pub fn to_toml(edits: &[Self]) -> String {
        toml::to_string(&EditsFile {
            candidates: edits.to_vec(),
        })
        .expect("plain data")
    }

    /// Every rule that it changes, adds or removes.
    pub fn touched(&self) -> impl Iterator<Item = &String> {
        self.remove
            .iter()
            .chain(self.rules.iter().map(|rule| &rule.id))
    }

    /// Edits are similar when they work on the same rule, or add to the same component.
    pub(super) fn subject(&self) -> String {
        match (self.operation, self.rules.first()) {
            (Operation::Add, Some(rule)) => code(&rule.component).to_uppercase(),
            _ => self.touched().next().cloned().unwrap_or_default(),
        }
    }
}

impl Lab {
    /// The parent with the edit made. `others` are the iteration's other candidates.
    pub(super) fn edited(
        &self,
        name: &str,
        edit: &RuleEdit,
        digests: &[Digest],
        others: &[RuleEdit],
    ) -> Result<Version> {
        let parent = &self.current;
        let slot = excerpt(&edit.slot, 20);
        let operation = code(&edit.operation);
        if !edit.operation.slots().contains(&edit.slot.as_str())
            || others.iter().any(|own| own.slot == edit.slot)
        {
            let slots = edit.operation.slots().join(", ");
            return Err(bad_input!(
                "lab-edit-slot",
                slot = slot,
                operation = operation,
                slots = slots
            ));
        }
        if edit.hypothesis.trim().is_empty() {
            return Err(bad_input!("lab-edit-hypothesis", slot = slot));
        }
        if let Some(id) = edit.remove.iter().find(|id| parent.rule(id).is_none()) {
            return Err(bad_input!("lab-rule-unknown", id = excerpt(id, 60)));
        }
        let (changed, added): (Vec<_>, Vec<_>) = edit
            .rules
            .iter()
            .partition(|rule| parent.rule(&rule.id).is_some());
        let is_taken = |id: &String| {
            self.used_ids.contains(id)
                || others
                    .iter()
                    .flat_map(RuleEdit::touched)
                    .any(|own| own == id)
        };
        if let Some(rule) = added.iter().find(|rule| is_taken(&rule.id)) {
            return Err(refused!("lab-rule-id-used", id = excerpt(&rule.id, 60)));
        }
        let is_distinct = edit
            .touched()
            .collect::<std::collections::BTreeSet<_>>()
            .len()
            == edit.touched().count();
        let is_as_declared = match (
            edit.operation,
            changed.as_slice(),
            added.len(),
            edit.remove.len(),
        ) {
            (Operation::Refine | Operation::Relax, [rule], 0, 0) => {
                self.is_revision(edit, rule, digests[0])
            }
            (Operation::Add, [], 1, 0) | (Operation::Drop, [], 0, 1) => true,
            (Operation::Split, [], 2.., 1) | (Operation::Merge, [], 1, 2..) => true,
            _ => false,
        };
        if !is_distinct || !is_as_declared {
            return Err(refused!(
                "lab-edit-not-operation",
                slot = slot,
                operation = operation
            ));
        }
        let cause = |edit: &RuleEdit| edit.cause.trim().to_lowercase();
        let repeats_cause = |first: &RuleEdit| {
            first.slot == "C1"
                && (cause(edit).is_empty() || (!self.lacks_texts && cause(first) == cause(edit)))
        };
        if (edit.slot.as_str(), edit.operation) == ("C2", Operation::Add)
            && others.iter().any(repeats_cause)
        {
            return Err(refused!("lab-edit-cause"));
        }

        let mut rules: Vec<Arc<Rule>> = parent.rules.clone();
        rules.retain(|rule| !edit.remove.contains(&rule.wording.id));
        for (wording, digest) in edit.rules.iter().zip(digests) {
            let rule = self.new_rule(wording, *digest, name)?;
            match rules.iter_mut().find(|old| old.wording.id == wording.id) {
                Some(old) => {
                    *old = Arc::new(Rule {
                        revision: old.revision + 1,
                        predecessors: old.predecessors.clone(),
                        ..rule
                    })
                }
                None => rules.push(Arc::new(Rule {
                    predecessors: edit.remove.clone(),
                    ..rule
                })),
            }
        }
        if !(1..=MOST_RULES).contains(&rules.len()) {
            return Err(refused!("lab-rules-many", limit = MOST_RULES));
        }
        let version = Version {
            name: name.to_owned(),
            parent: Some(parent.clone()),
            rules,
        };
        // Found any later, it would stop the panel run when the candidates can no longer change.
        self.open_iteration()?
            .seats
            .iter()
            .try_for_each(|seat| self.check_snapshot(&version, &seat.case))?;
        Ok(version)
    }

    /// A revision changes what the model reads. C1 changes one text only, and RELAX keeps the
    /// reaction.
    fn is_revision(&self, edit: &RuleEdit, new: &Wording, digest: Digest) -> bool {
        let Some(old) = self.current.rule(&new.id) else {
            return false;
        };
        let differing = old
            .wording
            .texts()
            .into_iter()
            .zip(new.texts())
            .filter(|(a, b)| a.trim() != b.trim())
            .count();
        let keeps_reaction = old.wording.reaction.trim() == new.reaction.trim();
        let fits = (edit.slot != "C1" || differing == 1)
            && (edit.operation != Operation::Relax || keeps_reaction);
        old.wording.component == new.component
            && old.digest.hash != digest.hash
            && (self.lacks_texts || fits)
    }
}
