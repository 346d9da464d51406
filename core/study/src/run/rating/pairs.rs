//! What holds only for preferences: pairs that need no rater, and choices read by system and not by
//! side.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_ledger::versions::RulesVersion;
use sealbook_ledger::{Lookup, Result};
use serde::Deserialize;

use super::{
    PartSelection, RatingUnit, Ratings, ShownTurn, TIE, UnblindedPacket, Votes, turned_round,
};
use crate::run::Run;
use crate::run::analysis::{Duel, Score};

/// The part of an evaluation's scores that says which pairs tied.
#[derive(Deserialize)]
struct RecordedScores {
    duels: Vec<Duel>,
}

impl Run {
    /// The pairs whose two outputs look the same to raters, sorted. They tie, and are in no packet.
    pub(super) fn identical_pairs(&self) -> BTreeSet<RatingUnit> {
        if !self.ties_identical_pairs() {
            return BTreeSet::new();
        }
        let sections = self.plan.sections().into_iter();
        let selections: Vec<PartSelection> = sections
            .filter(|section| section.is_pair)
            .map(|section| self.plan.selection_in(section))
            .collect();
        let looks_alike = |pair: &RatingUnit| {
            let mut all = selections.iter();
            all.all(|selection| self.has_identical_outputs(pair, selection))
        };
        self.units(true)
            .into_iter()
            .filter(|pair| self.is_to_be_rated(pair) && looks_alike(pair))
            .map(|pair| pair.sorted())
            .collect()
    }

    fn has_identical_outputs(&self, pair: &RatingUnit, selection: &PartSelection) -> bool {
        let mut sides = Vec::new();
        for cell in pair.cells() {
            if self
                .outputs
                .get(&cell)
                .is_none_or(|output| output.text.is_none())
            {
                return false;
            }
            sides.push(self.shown_turns(&cell, selection, false));
        }
        let is_alike = |(first, second): (&ShownTurn, &ShownTurn)| {
            first.kind == second.kind
                && first.name == second.name
                && first.text.trim() == second.text.trim()
        };
        sides[0].len() == sides[1].len() && sides[0].iter().zip(&sides[1]).all(is_alike)
    }

    /// Whether each of a unit's outputs is there, but without its text.
    fn withholds_outputs(&self, unit: &RatingUnit) -> bool {
        unit.cells().all(|cell| {
            self.outputs
                .get(&cell)
                .is_some_and(|output| output.text.is_none())
        })
    }

    fn ties_identical_pairs(&self) -> bool {
        self.versions.rules != RulesVersion::V1
            && self.plan.sections().iter().any(|section| section.is_pair)
    }
}

impl<'a> Ratings<'a> {
    /// With the ties of the run's evaluation, where the texts that would show them are withheld.
    pub(super) fn with_evaluated_ties(self, blobs: Lookup) -> Result<Self> {
        match &self.run.evaluation {
            Some(evaluation) if self.run.lacks_texts && self.run.ties_identical_pairs() => {
                let recorded: RecordedScores = blobs.plain(evaluation.scores)?;
                Ok(self.with_recorded_ties(&recorded.duels))
            }
            _ => Ok(self),
        }
    }

    /// Withheld outputs cannot be compared, so a recorded tie is taken on trust, unless a rater was
    /// dealt the pair.
    pub fn with_recorded_ties(mut self, duels: &[Duel]) -> Self {
        let run = self.run;
        if !run.lacks_texts || !run.ties_identical_pairs() {
            return self;
        }
        let dealt: BTreeSet<RatingUnit> = self
            .packets
            .iter()
            .flat_map(UnblindedPacket::rated)
            .map(|(_, unit)| unit.sorted())
            .collect();
        for duel in duels {
            let is_rated = self.asked.iter().any(|asked| asked.name == duel.metric);
            if !is_rated || duel.win != Score::Value(0.5) {
                continue;
            }
            let pair = RatingUnit {
                case: duel.case.clone(),
                replicate: duel.replicate,
                conditions: vec![duel.baseline.clone(), duel.candidate.clone()],
            };
            let unit = pair.sorted();
            if run.withholds_outputs(&unit) && run.is_to_be_rated(&unit) && !dealt.contains(&unit) {
                self.identical.insert(unit);
            }
        }
        self
    }

    /// How to read the choices of a question, by its position in `asked`, so that they name
    /// systems.
    pub fn favourites(&self, index: usize) -> Favourites {
        let mut leads: BTreeMap<&[String], Lead> = BTreeMap::new();
        for (sorted, votes) in &self.votes[index] {
            if sorted.is_pair() {
                let lead = leads.entry(&sorted.conditions).or_insert_with(|| Lead {
                    order: votes.unit.conditions.clone(),
                    by: 0,
                });
                lead.count(votes);
            }
        }
        Favourites {
            trailing_first: leads.into_values().map(Lead::trailing_first).collect(),
        }
    }
}

/// Of each pair of conditions, the one that raters chose more often.
///
/// Counted by side, raters who merely share a taste would seem to agree beyond chance, since the
/// sides are random and chance would be put at one half. Counting by favourite mends that, and does
/// not say which condition it is.
pub struct Favourites {
    trailing_first: BTreeSet<Vec<String>>,
}

/// How many more choices the first of two conditions has than the second.
struct Lead {
    order: Vec<String>,
    by: i64,
}

impl Lead {
    fn count(&mut self, votes: &Votes) {
        for side in votes.chosen_options().filter(|&option| option < TIE) {
            if votes.unit.conditions[side] == self.order[0] {
                self.by += 1;
            } else {
                self.by -= 1;
            }
        }
    }

    /// Where they are level, the first is taken to lead.
    fn trailing_first(mut self) -> Vec<String> {
        if self.by >= 0 {
            self.order.reverse();
        }
        self.order
    }
}

impl Favourites {
    /// A preference's option as 0 for the favourite, 1 for the other system and 2 for a tie. Others
    /// stay as they are.
    pub fn read(&self, votes: &Votes, option: usize) -> usize {
        if self.trailing_first.contains(&votes.unit.conditions) {
            turned_round(option)
        } else {
            option
        }
    }
}
