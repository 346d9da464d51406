//! What holds only for preferences: pairs that need no rater, and choices read by system and not by
//! side.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_ledger::versions::RulesVersion;
use sealbook_ledger::{Lookup, Result};
use serde::Deserialize;

use super::{RatingUnit, Ratings, UnblindedPacket, Votes};
use crate::run::Run;
use crate::run::analysis::{Duel, Score};

/// The part of an evaluation's scores that says which pairs tied.
#[derive(Deserialize)]
struct RecordedScores {
    duels: Vec<Duel>,
}

impl Run {
    /// The pairs whose two outputs are the same text, sorted. They tie, and are in no packet.
    pub(super) fn identical_pairs(&self) -> BTreeSet<RatingUnit> {
        if !self.ties_identical_pairs() {
            return BTreeSet::new();
        }
        let is_identical = |unit: &RatingUnit| {
            let texts: Vec<Option<&str>> = unit
                .cells()
                .map(|cell| self.outputs.get(&cell)?.text.as_deref().map(str::trim))
                .collect();
            texts[0].is_some() && texts[0] == texts[1]
        };
        let pairs = self
            .units(true)
            .into_iter()
            .filter(|unit| self.is_to_be_rated(unit));
        pairs
            .filter(is_identical)
            .map(|unit| unit.sorted())
            .collect()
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
        let is_rated = |duel: &&Duel| self.asked.iter().any(|asked| asked.name == duel.metric);
        for duel in duels
            .iter()
            .filter(is_rated)
            .filter(|duel| duel.win == Score::Value(0.5))
        {
            let conditions = vec![duel.baseline.clone(), duel.candidate.clone()];
            let unit = RatingUnit {
                case: duel.case.clone(),
                replicate: duel.replicate,
                conditions,
            }
            .sorted();
            let is_withheld = unit.cells().all(|cell| {
                run.outputs
                    .get(&cell)
                    .is_some_and(|found| found.text.is_none())
            });
            if is_withheld && run.is_to_be_rated(&unit) && !dealt.contains(&unit) {
                self.identical.insert(unit);
            }
        }
        self
    }

    /// How to read the choices of a question, by its position in `asked`, so that they name
    /// systems.
    pub fn favourites(&self, index: usize) -> Favourites {
        let mut leads: BTreeMap<Vec<String>, Lead> = BTreeMap::new();
        for (sorted, votes) in self.votes[index]
            .iter()
            .filter(|(unit, _)| unit.conditions.len() > 1)
        {
            let first = &votes.unit.conditions[0];
            let lead = leads.entry(sorted.conditions.clone()).or_insert(Lead {
                order: votes.unit.conditions.clone(),
                by: 0,
            });
            for side in votes
                .originals
                .iter()
                .filter_map(|(_, option)| option.filter(|option| *option < 2))
            {
                lead.by += if (side == 0) == (*first == lead.order[0]) {
                    1
                } else {
                    -1
                };
            }
        }
        let trailing_first = |Lead { mut order, by }| {
            if by >= 0 {
                order.reverse();
            }
            order
        };
        Favourites {
            trailing_first: leads.into_values().map(trailing_first).collect(),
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

impl Favourites {
    /// A preference's option as 0 for the favourite, 1 for the other system and 2 for a tie. Others
    /// stay as they are.
    pub fn read(&self, votes: &Votes, option: usize) -> usize {
        if option < 2 && self.trailing_first.contains(&votes.unit.conditions) {
            1 - option
        } else {
            option
        }
    }
}
