//! A candidate: one declared operation on its parent's rules.

use std::collections::BTreeSet;
use std::sync::Arc;

use sealbook_import::Source;
use sealbook_ledger::{Result, bad_input, choices, refused, strict};
use sealbook_messages::{code, excerpt};

use super::rule::{Digest, MOST_RULES, Rule, Version};
use super::{Lab, Wording};

choices! {
    /// What an edit does to the rules.
    #[derive(Default)]
    pub enum Operation { #[default] Refine, Add, Relax, Drop, Split, Merge }
}

/// The places for an iteration's candidates.
pub const SLOTS: [&str; 4] = ["C1", "C2", "C3", "C4"];

strict! {
    /// A candidate as it is written: one operation, with its hypothesis.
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
    /// The slots in which a candidate may have this operation.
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
    /// Reads a file of `[[candidates]]`.
    pub fn from_toml(file: &Source) -> Result<Vec<Self>> {
        let EditsFile { mut candidates } = super::read_toml(file)?;
        for edit in &mut candidates {
            edit.slot = edit.slot.trim().to_uppercase();
        }
        Ok(candidates)
    }

    /// Writes a file of `[[candidates]]`.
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

    fn check_slot_and_hypothesis(&self, others: &[Self]) -> Result<()> {
        let slot = excerpt(&self.slot, 20);
        let slots = self.operation.slots();
        let is_taken = others.iter().any(|other| other.slot == self.slot);
        if is_taken || !slots.contains(&self.slot.as_str()) {
            return Err(bad_input!(
                "lab-edit-slot",
                slot = slot,
                operation = code(&self.operation),
                slots = slots.join(", ")
            ));
        }
        if self.hypothesis.trim().is_empty() {
            return Err(bad_input!("lab-edit-hypothesis", slot = slot));
        }
        Ok(())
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
        edit.check_slot_and_hypothesis(others)?;
        self.check_ids(edit, others)?;
        if !self.is_as_declared(edit, digests) {
            return Err(refused!(
                "lab-edit-not-operation",
                slot = excerpt(&edit.slot, 20),
                operation = code(&edit.operation)
            ));
        }
        self.check_cause(edit, others)?;

        let version = Version {
            name: name.to_owned(),
            parent: Some(self.current.clone()),
            rules: self.edited_rules(name, edit, digests)?,
        };
        // Found any later, it would stop the panel run when the candidates can no longer change.
        for seat in &self.open_iteration()?.seats {
            self.check_snapshot(&version, &seat.case)?;
        }
        Ok(version)
    }

    /// A rule that goes must be the parent's, and one that is added needs an id of its own.
    fn check_ids(&self, edit: &RuleEdit, others: &[RuleEdit]) -> Result<()> {
        for id in &edit.remove {
            if self.current.rule(id).is_none() {
                return Err(bad_input!("lab-rule-unknown", id = excerpt(id, 60)));
            }
        }
        let of_others: BTreeSet<&String> = others.iter().flat_map(RuleEdit::touched).collect();
        for Wording { id, .. } in &edit.rules {
            let is_added = self.current.rule(id).is_none();
            if is_added && (self.used_ids.contains(id) || of_others.contains(id)) {
                return Err(refused!("lab-rule-id-used", id = excerpt(id, 60)));
            }
        }
        Ok(())
    }

    /// Whether the edit has the shape of its operation, and names no rule twice.
    fn is_as_declared(&self, edit: &RuleEdit, digests: &[Digest]) -> bool {
        let distinct: BTreeSet<&String> = edit.touched().collect();
        if distinct.len() != edit.touched().count() {
            return false;
        }

        let changed = edit
            .rules
            .iter()
            .filter(|rule| self.current.rule(&rule.id).is_some())
            .count();
        let added = edit.rules.len() - changed;
        let removed = edit.remove.len();
        match edit.operation {
            Operation::Refine | Operation::Relax => {
                changed == 1
                    && added == 0
                    && removed == 0
                    && self.is_revision(edit, &edit.rules[0], digests[0])
            }
            Operation::Add => changed == 0 && added == 1 && removed == 0,
            Operation::Drop => changed == 0 && added == 0 && removed == 1,
            Operation::Split => changed == 0 && added >= 2 && removed == 1,
            Operation::Merge => changed == 0 && added == 1 && removed >= 2,
        }
    }

    /// An addition in C2 must name a cause, and another one than C1 does.
    fn check_cause(&self, edit: &RuleEdit, others: &[RuleEdit]) -> Result<()> {
        if edit.slot != "C2" || edit.operation != Operation::Add {
            return Ok(());
        }
        let cause = edit.cause.trim().to_lowercase();
        for first in others.iter().filter(|other| other.slot == "C1") {
            let is_same = !self.lacks_texts && first.cause.trim().to_lowercase() == cause;
            if cause.is_empty() || is_same {
                return Err(refused!("lab-edit-cause"));
            }
        }
        Ok(())
    }

    fn edited_rules(
        &self,
        name: &str,
        edit: &RuleEdit,
        digests: &[Digest],
    ) -> Result<Vec<Arc<Rule>>> {
        let mut rules = self.current.rules.clone();
        rules.retain(|rule| !edit.remove.contains(&rule.wording.id));
        for (wording, digest) in edit.rules.iter().zip(digests) {
            let mut rule = self.new_rule(wording, *digest, name)?;
            if let Some(old) = rules.iter_mut().find(|old| old.wording.id == wording.id) {
                rule.revision = old.revision + 1;
                rule.predecessors = old.predecessors.clone();
                *old = Arc::new(rule);
            } else {
                rule.predecessors = edit.remove.clone();
                rules.push(Arc::new(rule));
            }
        }
        if !(1..=MOST_RULES).contains(&rules.len()) {
            return Err(refused!("lab-rules-many", limit = MOST_RULES));
        }
        Ok(rules)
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
