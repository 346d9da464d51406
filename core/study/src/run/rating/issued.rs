//! Packets that have gone out, and the keys that say what their items show.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_ledger::Hash;
use serde::{Deserialize, Serialize};

use super::question::QuestionSection;
use super::{Answer, latest};
use crate::run::{Cell, Run};

/// What one rating is about: an output, or two outputs of one case.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct RatingUnit {
    pub case: String,
    pub replicate: u32,
    /// In a key, in the order shown.
    pub conditions: Vec<String>,
}

/// A packet's key lists these in the packet's order, and is a secret.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct KeyEntry {
    pub item: String,
    pub questions: Vec<String>,
    pub shows: Shows,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Shows {
    Rated(RatingUnit),
    /// An output whose condition is to be guessed.
    Guessed(RatingUnit),
    /// The plan's attention check at this position.
    Check(usize),
}

#[derive(Debug, Clone)]
pub struct Issued {
    pub rater: String,
    /// `None` when withheld.
    pub name: Option<String>,
    pub has_vault: bool,
    pub is_model: bool,
    pub with_reference: bool,
    pub adjudicates: bool,
    /// Its open items have gone to other raters.
    pub is_released: bool,
    pub hash: Hash,
    pub key: Hash,
    /// Each item's questions.
    pub items: BTreeMap<String, Vec<String>>,
    /// Every answer received, superseded ones too, without their texts.
    pub answers: BTreeSet<Answer>,
    /// The answers that have a text, unless those are withheld.
    pub remarks: BTreeSet<Answer>,
}

impl Issued {
    pub fn shown_name(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.rater)
    }

    pub fn finished_items(&self) -> usize {
        let answers = latest(&self.answers);
        let is_finished = |(item, questions): &(&String, &Vec<String>)| {
            questions
                .iter()
                .all(|id| answers.contains_key(&(item.as_str(), id.as_str())))
        };
        self.items.iter().filter(is_finished).count()
    }

    /// Whether answers are still expected.
    pub fn is_open(&self) -> bool {
        !self.is_released && self.finished_items() < self.items.len()
    }
}

impl RatingUnit {
    pub fn of(
        Cell {
            case,
            condition,
            replicate,
        }: Cell,
    ) -> Self {
        Self {
            case,
            replicate,
            conditions: vec![condition],
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.conditions.iter().map(|condition| Cell {
            case: self.case.clone(),
            condition: condition.clone(),
            replicate: self.replicate,
        })
    }

    pub fn section(&self, with_reference: bool) -> QuestionSection {
        QuestionSection {
            with_reference,
            is_pair: self.conditions.len() > 1,
        }
    }

    /// The same whichever side each output was shown on.
    pub fn sorted(&self) -> Self {
        let mut sorted = self.clone();
        sorted.conditions.sort();
        sorted
    }
}

impl Run {
    /// Every output, or every pair that the plan contrasts, by case and then in the plan's order.
    pub fn units(&self, is_pair: bool) -> Vec<RatingUnit> {
        if !is_pair {
            return self.cells().map(RatingUnit::of).collect();
        }
        let design = self.design();
        let pairs: Vec<_> = design
            .pairs()
            .into_iter()
            .map(|(a, b)| [a, b].map(|index| design.conditions[index].clone()))
            .collect();
        let repeats = self
            .roster
            .keys()
            .flat_map(|case| (1..=self.plan.replicates).map(move |replicate| (case, replicate)));
        let units = repeats.flat_map(|(case, replicate)| {
            pairs.iter().map(move |pair| RatingUnit {
                case: case.clone(),
                replicate,
                conditions: pair.to_vec(),
            })
        });
        units.collect()
    }

    pub(super) fn units_for_people(&self, section: QuestionSection) -> Vec<RatingUnit> {
        self.protocol.units_for_people(self, section)
    }

    pub(crate) fn is_to_be_rated(&self, unit: &RatingUnit) -> bool {
        self.can_show(unit) && self.is_in_play(&unit.case)
    }

    pub(crate) fn can_show(&self, unit: &RatingUnit) -> bool {
        unit.cells().all(|cell| self.protocol.can_show(self, &cell))
    }
}
