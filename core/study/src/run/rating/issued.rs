//! Packets that have gone out, and the keys that say what their items show.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_ledger::{Hash, Result, bad_input};
use serde::{Deserialize, Serialize};

use super::question::QuestionSection;
use super::{Answer, latest};
use crate::run::{Cell, Run};

/// What one rating is about: an output, or two outputs of one case.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct RatingUnit {
    /// The case's id.
    pub case: String,
    /// Counted from 1.
    pub replicate: u32,
    /// In a key, in the order shown.
    pub conditions: Vec<String>,
}

/// A packet's key lists these in the packet's order, and is a secret.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct KeyEntry {
    /// The item's id.
    pub item: String,
    /// The ids of its questions.
    pub questions: Vec<String>,
    /// What the item shows.
    pub shows: Shows,
}

/// What an item of a packet shows.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Shows {
    /// An output or a pair that is to be rated.
    Rated(RatingUnit),
    /// An output whose condition is to be guessed.
    Guessed(RatingUnit),
    /// The plan's attention check at this position.
    Check(usize),
}

impl Shows {
    pub(super) fn rated(&self) -> Option<&RatingUnit> {
        match self {
            Self::Rated(unit) => Some(unit),
            Self::Guessed(_) | Self::Check(_) => None,
        }
    }
}

/// A packet that has gone out, and what has come back.
#[derive(Debug, Clone)]
pub struct Issued {
    /// The rater's pseudonym.
    pub rater: String,
    /// The rater's name. `None` when withheld.
    pub name: Option<String>,
    /// The rater is the researcher, and so could have read the vault.
    pub has_vault: bool,
    /// The rater is a model.
    pub is_model: bool,
    /// Its items show the cases' labels.
    pub with_reference: bool,
    /// Its items are disputes to settle.
    pub adjudicates: bool,
    /// Its open items have gone to other raters.
    pub is_released: bool,
    /// The hash of the packet.
    pub hash: Hash,
    /// The hash of its key's blob.
    pub key: Hash,
    /// Each item's questions.
    pub items: BTreeMap<String, Vec<String>>,
    /// Every answer received, superseded ones too, without their texts.
    pub answers: BTreeSet<Answer>,
    /// The answers that have a text, unless those are withheld.
    pub remarks: BTreeSet<Answer>,
}

impl Issued {
    /// The rater's name, or else their pseudonym.
    pub fn shown_name(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.rater)
    }

    /// The items whose every question has an answer.
    pub fn finished_items(&self) -> usize {
        let answers = latest(&self.answers);
        let mut finished = 0;
        for (item, questions) in &self.items {
            let is_answered = |id: &String| answers.contains_key(&(item.as_str(), id.as_str()));
            finished += usize::from(questions.iter().all(is_answered));
        }
        finished
    }

    /// Whether answers are still expected.
    pub fn is_open(&self) -> bool {
        !self.is_released && self.finished_items() < self.items.len()
    }
}

impl RatingUnit {
    /// The unit that is one cell's output.
    pub fn of(cell: Cell) -> Self {
        Self {
            case: cell.case,
            replicate: cell.replicate,
            conditions: vec![cell.condition],
        }
    }

    pub(super) fn is_pair(&self) -> bool {
        self.conditions.len() > 1
    }

    /// The cell of each of its outputs.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.conditions.iter().map(|condition| Cell {
            case: self.case.clone(),
            condition: condition.clone(),
            replicate: self.replicate,
        })
    }

    /// The section that asks about it in one round.
    pub fn section(&self, with_reference: bool) -> QuestionSection {
        QuestionSection {
            with_reference,
            is_pair: self.is_pair(),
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
        let pairs = design.pairs();
        let mut units = Vec::new();
        for case in self.roster.keys() {
            for replicate in 1..=self.plan.replicates {
                for &(baseline, candidate) in &pairs {
                    let conditions =
                        [baseline, candidate].map(|side| design.conditions[side].clone());
                    units.push(RatingUnit {
                        case: case.clone(),
                        replicate,
                        conditions: conditions.into(),
                    });
                }
            }
        }
        units
    }

    /// A rater's packets, by their name or else by their pseudonym.
    pub fn packets_of(&self, rater: &str) -> Result<Vec<&Issued>> {
        let by_name = self
            .packets
            .iter()
            .find(|issued| issued.name.as_deref() == Some(rater.trim()));
        let pseudonym = by_name.map_or(rater, |issued| &issued.rater);
        let packets: Vec<&Issued> = self
            .packets
            .iter()
            .filter(|issued| issued.rater == pseudonym)
            .collect();
        if packets.is_empty() {
            return Err(bad_input!("unknown-rater", rater = rater));
        }
        Ok(packets)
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
