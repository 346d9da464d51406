//! The answers that count, once the keys tie them to outputs.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_ledger::versions::RulesVersion;
use sealbook_ledger::{Lookup, Result};

use super::{Answer, Issued, KeyEntry, PacketQuestion, RatingUnit, Shows, latest};
use crate::run::Run;
use crate::run::analysis::Score;

pub struct Ratings<'a> {
    pub run: &'a Run,
    pub asked: Vec<PacketQuestion<'a>>,
    /// Whether models' answers count or people's. `None` under rules 1, which pool them.
    by_models: Option<bool>,
    /// Those that do not count too.
    pub packets: Vec<UnblindedPacket<'a>>,
    /// By pseudonym.
    pub checks: BTreeMap<&'a str, Checks>,
    /// In the order of `asked`, then by sorted unit.
    pub votes: Vec<BTreeMap<RatingUnit, Votes<'a>>>,
    /// The sorted pairs that tie because their outputs are the same.
    pub identical: BTreeSet<RatingUnit>,
}

#[derive(Clone)]
pub struct UnblindedPacket<'a> {
    pub issued: &'a Issued,
    pub key: Vec<KeyEntry>,
    answers: BTreeMap<(&'a str, &'a str), &'a Answer>,
}

/// A rater's attention checks.
#[derive(Debug, Clone, Copy, Default)]
pub struct Checks {
    pub answered: usize,
    pub failed: usize,
}

/// Who chose which option. `None` is "can't judge".
pub(crate) type Vote<'a> = (&'a Issued, Option<usize>);

pub struct Votes<'a> {
    /// A pair's options refer to this order, which is the first packet's and so says nothing of
    /// conditions.
    pub unit: RatingUnit,
    pub originals: Vec<Vote<'a>>,
    pub resolution: Option<Vote<'a>>,
}

impl<'a> UnblindedPacket<'a> {
    pub fn answer<'b>(&'b self, entry: &'b KeyEntry, question: &'b str) -> Option<&'b Answer> {
        self.answers.get(&(entry.item.as_str(), question)).copied()
    }

    pub fn rated(&self) -> impl Iterator<Item = (&KeyEntry, &RatingUnit)> {
        self.key.iter().filter_map(|entry| {
            if let Shows::Rated(unit) = &entry.shows {
                Some((entry, unit))
            } else {
                None
            }
        })
    }
}

impl Votes<'_> {
    pub fn is_disputed(&self) -> bool {
        let chosen = || self.originals.iter().filter_map(|(_, option)| *option);
        chosen().min() != chosen().max()
    }
}

impl<'a> Ratings<'a> {
    /// People's answers count, unless only models rate.
    pub fn unblind(run: &'a Run, blobs: Lookup) -> Result<Self> {
        let open = |(issued, key): (&'a Issued, _)| UnblindedPacket {
            issued,
            key,
            answers: latest(&issued.answers),
        };
        let packets = run
            .packets
            .iter()
            .zip(run.read_keys(blobs)?)
            .map(open)
            .collect();
        Self::count(
            run,
            packets,
            run.identical_pairs(),
            run.is_rated_by_models_alone(),
        )
        .with_evaluated_ties(blobs)
    }

    /// The same packets, with the models' answers counting, or the people's.
    pub fn of_group(&self, by_models: bool) -> Self {
        Self::count(
            self.run,
            self.packets.clone(),
            self.identical.clone(),
            by_models,
        )
    }

    fn count(
        run: &'a Run,
        packets: Vec<UnblindedPacket<'a>>,
        identical: BTreeSet<RatingUnit>,
        by_models: bool,
    ) -> Self {
        let by_models = (run.versions.rules != RulesVersion::V1).then_some(by_models);
        let mut ratings = Self {
            run,
            asked: run.plan.asked(),
            by_models,
            packets,
            checks: BTreeMap::new(),
            votes: vec![],
            identical,
        };
        ratings.checks = ratings.mark_checks();
        ratings.votes = ratings
            .asked
            .iter()
            .map(|asked| ratings.count_votes(asked))
            .collect();
        ratings
    }

    pub fn is_excluded(&self, rater: &str) -> bool {
        self.checks
            .get(rater)
            .is_some_and(|checks| checks.failed > self.run.plan.rating.allowed_failures as usize)
    }

    pub fn counted(&self) -> impl Iterator<Item = &UnblindedPacket<'a>> {
        let is_in_group = |packet: &&UnblindedPacket| {
            self.by_models
                .is_none_or(|by_models| packet.issued.is_model == by_models)
        };
        self.packets
            .iter()
            .filter(is_in_group)
            .filter(|packet| !self.is_excluded(&packet.issued.rater))
    }

    /// The packets, of people and of models, from which answers that would count are still
    /// expected.
    pub fn open_packets(&self) -> usize {
        let issued = self.packets.iter().map(|packet| packet.issued);
        issued
            .filter(|issued| issued.is_open() && !self.is_excluded(&issued.rater))
            .count()
    }

    /// As if a rater had given no original rating.
    pub fn without(mut self, rater: &str) -> Self {
        let votes = self.votes.iter_mut().flat_map(BTreeMap::values_mut);
        for votes in votes {
            votes.originals.retain(|(packet, _)| packet.rater != rater);
        }
        self
    }

    /// An output's score, or a pair's win for its second condition. `None` while it waits for a
    /// rating or a resolution.
    pub fn score(&self, metric: usize, unit: &RatingUnit) -> Option<Score> {
        let index = self.asked.iter().position(|asked| asked.metric == metric)?;
        if self.identical.contains(&unit.sorted()) {
            return Some(Score::Value(0.5));
        }
        let chosen = self.chosen(index, unit)?;
        let votes = &self.votes[index][&unit.sorted()];
        Some(match self.asked[index].question.combine(&chosen) {
            Score::Value(first_wins) if unit.conditions.len() > 1 && *unit == votes.unit => {
                Score::Value(1.0 - first_wins)
            }
            score => score,
        })
    }

    /// Each original rating's value by pseudonym, read as [`Self::score`] reads it. "Can't judge"
    /// is left out.
    pub fn given(&self, metric: usize, unit: &RatingUnit) -> BTreeMap<String, f64> {
        let Some(index) = self.asked.iter().position(|asked| asked.metric == metric) else {
            return BTreeMap::new();
        };
        let Some(votes) = self.votes[index].get(&unit.sorted()) else {
            return BTreeMap::new();
        };
        let is_turned = unit.conditions.len() > 1 && *unit == votes.unit;
        let given = |(packet, option): &Vote| {
            let value = self.asked[index].question.options[(*option)?].value?;
            Some((
                packet.rater.clone(),
                if is_turned { 1.0 - value } else { value },
            ))
        };
        votes.originals.iter().filter_map(given).collect()
    }

    /// The options that count, for a position in `asked`.
    pub fn chosen(&self, index: usize, unit: &RatingUnit) -> Option<Vec<Option<usize>>> {
        let votes = self.votes[index]
            .get(&unit.sorted())
            .filter(|votes| !votes.originals.is_empty())?;
        Some(
            match self.run.plan.rating.adjudicate && votes.is_disputed() {
                true => vec![votes.resolution?.1],
                false => votes.originals.iter().map(|(_, option)| *option).collect(),
            },
        )
    }

    /// The disagreements that the plan sends to adjudication and nobody has resolved, by position
    /// in `asked`.
    pub fn queue(&self) -> impl Iterator<Item = (usize, &Votes<'a>)> {
        let all = self
            .votes
            .iter()
            .enumerate()
            .flat_map(|(index, votes)| votes.values().map(move |votes| (index, votes)));
        all.filter(|(_, votes)| {
            self.run.plan.rating.adjudicate && votes.is_disputed() && votes.resolution.is_none()
        })
    }

    /// Krippendorff's alpha of people's original ratings on a metric, ordinal where the options
    /// have an order.
    pub fn alpha(&self, metric: usize) -> Option<f64> {
        let index = self.asked.iter().position(|asked| asked.metric == metric)?;
        let question = self.asked[index].question;
        let levels = self.asked[index].question.levels();
        // Rules 1 count a preference by side.
        let favourites =
            (self.run.versions.rules != RulesVersion::V1).then(|| self.favourites(index));
        let item = |votes: &Votes| {
            let chosen = votes
                .originals
                .iter()
                .filter(|(packet, _)| !packet.is_model)
                .filter_map(|(_, option)| *option);
            let chosen = chosen.map(|option| {
                favourites
                    .as_ref()
                    .map_or(option, |known| known.read(votes, option))
            });
            chosen
                .filter_map(|option| levels.iter().position(|level| *level == option))
                .collect::<Vec<_>>()
        };
        let items = self.votes[index]
            .values()
            .map(item)
            .filter(|item| !item.is_empty());
        // The interval is not wanted.
        let once = sealbook_stats::Resampling {
            alpha: self.run.plan.alpha,
            resamples: 1,
            seeds: &[0],
        };
        let [.., nominal, ordinal, _] =
            sealbook_stats::agreement::of_all(items, levels.len(), once);
        if question.is_ordered() {
            ordinal
        } else {
            nominal
        }
        .value
        .ok()
    }

    fn mark_checks(&self) -> BTreeMap<&'a str, Checks> {
        let mut marks: BTreeMap<&str, Checks> = BTreeMap::new();
        for (packet, entry) in self
            .packets
            .iter()
            .flat_map(|packet| packet.key.iter().map(move |entry| (packet, entry)))
        {
            let Shows::Check(index) = entry.shows else {
                continue;
            };
            let Some(check) = self.run.plan.rating.checks.get(index) else {
                continue;
            };
            let asked = self.asked.iter().find(|asked| asked.name == check.metric);
            let Some(answer) = asked.and_then(|asked| packet.answer(entry, &asked.id)) else {
                continue;
            };
            let mark = marks.entry(&packet.issued.rater).or_default();
            mark.answered += 1;
            mark.failed += usize::from(answer.value.as_ref() != Some(&check.answer));
        }
        marks
    }

    fn count_votes(&self, asked: &PacketQuestion) -> BTreeMap<RatingUnit, Votes<'a>> {
        let mut all: BTreeMap<RatingUnit, Votes> = BTreeMap::new();
        for packet in self.counted() {
            for (entry, unit) in packet
                .rated()
                .filter(|(entry, _)| entry.questions.contains(&asked.id))
            {
                let votes = all.entry(unit.sorted()).or_insert_with(|| Votes {
                    unit: unit.clone(),
                    originals: vec![],
                    resolution: None,
                });
                let Some(answer) = packet.answer(entry, &asked.id) else {
                    continue;
                };
                let option = asked
                    .question
                    .options
                    .iter()
                    .position(|option| Some(&option.label) == answer.value.as_ref());
                // Shown the other way round, "first" and "second" swap.
                let vote = (
                    packet.issued,
                    option.map(|option| {
                        if *unit != votes.unit && option < 2 {
                            1 - option
                        } else {
                            option
                        }
                    }),
                );
                match packet.issued.adjudicates {
                    true => votes.resolution = Some(vote),
                    false => votes.originals.push(vote),
                }
            }
        }
        all
    }
}
