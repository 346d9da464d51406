//! What still needs rating, and whole packets of it for a set of raters.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_ledger::Entropy;

use super::assignment::{RatingTask, assign, spread_out};
use super::question::QuestionSection;
use super::{GUESS, KeyEntry, RatingUnit, Ratings, Shows, UnblindedPacket};

/// About how many outputs a rater guesses the condition of.
const GUESSES: usize = 20;

/// The key of a packet for one of the raters.
pub struct Dealt {
    pub rater: usize,
    pub with_reference: bool,
    pub key: Vec<KeyEntry>,
}

impl Ratings<'_> {
    /// Every unit that can be rated, with the number of ratings that it lacks.
    ///
    /// With `counting_open`, an item that a rater still holds is as good as answered.
    pub fn tasks(&self, counting_open: bool) -> Vec<RatingTask> {
        [false, true]
            .into_iter()
            .flat_map(|with_reference| self.round_tasks(with_reference, counting_open))
            .collect()
    }

    fn round_tasks(&self, with_reference: bool, counting_open: bool) -> Vec<RatingTask> {
        let run = self.run;
        let plan = &self.run.plan;
        let mut covered: BTreeMap<RatingUnit, usize> = BTreeMap::new();
        for packet in self.stage(with_reference, false) {
            for (entry, unit) in packet.rated() {
                let mut asked = self
                    .asked
                    .iter()
                    .filter(|asked| entry.questions.contains(&asked.id));
                let is_answered = asked.all(|asked| packet.answer(entry, &asked.id).is_some());
                *covered.entry(unit.sorted()).or_default() +=
                    usize::from(is_answered || (counting_open && !packet.issued.is_released));
            }
        }
        let kept = if with_reference && counting_open {
            self.cases_in_first_round()
        } else {
            BTreeMap::new()
        };
        let overlapping = plan.overlapping(run.roster.keys());
        let mut tasks = Vec::new();
        for section in plan
            .sections()
            .into_iter()
            .filter(|section| section.with_reference == with_reference)
        {
            let questions = plan.questions_in(section);
            let units = run.units_for_people(section).into_iter();
            tasks.extend(
                units
                    .filter(|unit| !self.identical.contains(&unit.sorted()))
                    .map(|unit| {
                        let planned = if overlapping.contains(&unit.case) {
                            plan.raters_per_item as usize
                        } else {
                            1
                        };
                        let taken = covered.get(&unit.sorted()).unwrap_or(&0)
                            + kept.get(&unit.case).map_or(0, BTreeSet::len);
                        let lacking = planned.saturating_sub(taken);
                        RatingTask {
                            unit,
                            questions: questions.clone(),
                            lacking,
                        }
                    }),
            );
        }
        tasks
    }

    /// Who is still rating each case without its reference. It is kept for them, or the first to
    /// finish would get all.
    fn cases_in_first_round(&self) -> BTreeMap<&String, BTreeSet<&String>> {
        let mut raters: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for packet in self
            .stage(false, false)
            .filter(|packet| packet.issued.is_open())
        {
            for (_, unit) in packet.rated() {
                _ = raters
                    .entry(&unit.case)
                    .or_default()
                    .insert(&packet.issued.rater)
            }
        }
        raters
    }

    /// The queue, but for what an adjudicator still holds.
    pub fn adjudication_tasks(&self, with_reference: bool) -> Vec<RatingTask> {
        let held = self
            .stage(with_reference, true)
            .filter(|packet| !packet.issued.is_released)
            .flat_map(UnblindedPacket::rated);
        let held: BTreeSet<_> = held
            .flat_map(|(entry, unit)| entry.questions.iter().map(|id| (unit.sorted(), id)))
            .collect();
        let mut disputes: BTreeMap<RatingUnit, Vec<String>> = BTreeMap::new();
        for (asked, unit) in self
            .queue()
            .map(|(index, votes)| (&self.asked[index], votes.unit.sorted()))
        {
            if asked.question.section().with_reference == with_reference
                && !held.contains(&(unit.clone(), &asked.id))
            {
                disputes.entry(unit).or_default().push(asked.id.clone());
            }
        }
        // In the plan's order, since that of `disputes` depends on the conditions' names.
        let shapes: BTreeSet<bool> = disputes
            .keys()
            .map(|unit| unit.section(with_reference).is_pair)
            .collect();
        let units = shapes.into_iter().flat_map(|is_pair| {
            self.run.units_for_people(QuestionSection {
                with_reference,
                is_pair,
            })
        });
        units
            .filter_map(|unit| {
                Some(RatingTask {
                    questions: disputes.remove(&unit.sorted())?,
                    unit,
                    lacking: 1,
                })
            })
            .collect()
    }

    /// Whether anything is in nobody's packet.
    pub fn has_work(&self, adjudicates: bool) -> bool {
        if adjudicates {
            return [false, true]
                .into_iter()
                .any(|with_reference| !self.adjudication_tasks(with_reference).is_empty());
        }
        self.tasks(true).iter().any(|task| task.lacking > 0)
    }

    /// How many of the disputed items that are in nobody's packet were dealt to this rater to rate.
    pub fn disputes_of(&self, rater: &str) -> usize {
        let mut count = 0;
        for with_reference in [false, true] {
            let rated = self.units_of(rater, with_reference, false);
            let tasks = self.adjudication_tasks(with_reference);
            count += tasks
                .iter()
                .filter(|task| rated.contains(&task.unit.sorted()))
                .count();
        }
        count
    }

    /// At most one packet for each rater, who go by pseudonym.
    ///
    /// A rater sees no reference while they have questions without one to answer, and never gets
    /// such a question about a case whose reference they have seen. Nobody both rates an item and
    /// adjudicates it.
    pub fn deal(&self, raters: &[String], adjudicates: bool, entropy: &mut Entropy) -> Vec<Dealt> {
        let mut dealt: Vec<Dealt> = Vec::new();
        for with_reference in [false, true] {
            let bars: Vec<Option<Barred>> = (raters.iter().enumerate())
                .map(|(index, rater)| {
                    self.barred(rater, with_reference, adjudicates)
                        .filter(|_| dealt.iter().all(|done| done.rater != index))
                })
                .collect();
            let may_take = |rater: usize, unit: &RatingUnit| {
                bars[rater].as_ref().is_some_and(|bar| {
                    !bar.cases.contains(unit.case.as_str()) && !bar.units.contains(&unit.sorted())
                })
            };
            let tasks = if adjudicates {
                self.adjudication_tasks(with_reference)
            } else {
                self.round_tasks(with_reference, true)
            };
            for (rater, share) in assign(&tasks, raters.len(), may_take, entropy)
                .into_iter()
                .enumerate()
            {
                let mut items: Vec<_> = share
                    .into_iter()
                    .map(|(unit, task)| (Shows::Rated(unit), task.questions.clone()))
                    .collect();
                if items.is_empty() {
                    continue;
                }
                let is_first = !self
                    .stage(with_reference, false)
                    .any(|packet| packet.issued.rater == raters[rater]);
                if is_first && !adjudicates {
                    self.add_checks_and_guesses(&mut items, with_reference, entropy);
                }
                let entry = |(shows, questions)| KeyEntry {
                    item: entropy.token()[..16].to_owned(),
                    questions,
                    shows,
                };
                dealt.push(Dealt {
                    rater,
                    with_reference,
                    key: items.into_iter().map(entry).collect(),
                });
            }
        }
        dealt
    }

    fn stage(
        &self,
        with_reference: bool,
        adjudicates: bool,
    ) -> impl Iterator<Item = &UnblindedPacket<'_>> {
        self.counted().filter(move |packet| {
            (packet.issued.with_reference, packet.issued.adjudicates)
                == (with_reference, adjudicates)
        })
    }

    /// Unanswered ones too, since even a released packet still takes answers.
    fn units_of(
        &self,
        rater: &str,
        with_reference: bool,
        adjudicates: bool,
    ) -> BTreeSet<RatingUnit> {
        let packets = self
            .stage(with_reference, adjudicates)
            .filter(|packet| packet.issued.rater == rater);
        packets
            .flat_map(UnblindedPacket::rated)
            .map(|(_, unit)| unit.sorted())
            .collect()
    }

    /// `None` for a rater who can take nothing.
    fn barred(&self, rater: &str, with_reference: bool, adjudicates: bool) -> Option<Barred<'_>> {
        if self.is_excluded(rater) || (with_reference && !self.run.may_see_references(rater)) {
            return None;
        }
        let is_theirs = |packet: &&UnblindedPacket| packet.issued.rater == rater;
        let seen = self
            .packets
            .iter()
            .filter(is_theirs)
            .filter(|packet| packet.issued.with_reference && !with_reference);
        let mut units = self.units_of(rater, with_reference, false);
        if !adjudicates {
            units.extend(self.units_of(rater, with_reference, true));
        }
        Some(Barred {
            cases: seen
                .flat_map(UnblindedPacket::rated)
                .map(|(_, unit)| unit.case.as_str())
                .collect(),
            units,
        })
    }

    fn add_checks_and_guesses(
        &self,
        items: &mut Vec<(Shows, Vec<String>)>,
        with_reference: bool,
        entropy: &mut Entropy,
    ) {
        let plan = &self.run.plan;
        let is_last_round = plan
            .sections()
            .last()
            .is_some_and(|section| section.with_reference == with_reference);
        let guesses = if plan.rating.guess.is_some() && is_last_round {
            self.to_guess(items, entropy)
        } else {
            vec![]
        };
        for (index, check) in plan.rating.checks.iter().enumerate() {
            let section = self
                .asked
                .iter()
                .find(|asked| asked.name == check.metric)
                .map(|asked| asked.question.section());
            if let Some(section) =
                section.filter(|section| section.with_reference == with_reference)
            {
                items.insert(
                    entropy.below(items.len() + 1),
                    (Shows::Check(index), plan.questions_in(section)),
                );
            }
        }
        items.extend(
            guesses
                .into_iter()
                .map(|unit| (Shows::Guessed(unit), vec![GUESS.to_owned()])),
        );
    }

    /// Every condition's output of a few of the rater's cases, so that chance is one in the number
    /// of conditions.
    fn to_guess(&self, items: &[(Shows, Vec<String>)], entropy: &mut Entropy) -> Vec<RatingUnit> {
        let names = self.run.plan.condition_names();
        let mut seen = BTreeSet::new();
        let rated = items.iter().filter_map(|(shows, _)| {
            if let Shows::Rated(unit) = shows {
                Some(unit)
            } else {
                None
            }
        });
        let outputs = |unit: &RatingUnit| {
            names
                .iter()
                .map(|name| RatingUnit {
                    conditions: vec![name.clone()],
                    ..unit.clone()
                })
                .collect::<Vec<_>>()
        };
        let cases = rated
            .filter(|unit| seen.insert(&unit.case))
            .map(outputs)
            .filter(|units| units.iter().all(|unit| self.run.can_show(unit)));
        spread_out(cases.take(GUESSES.div_ceil(names.len())).collect(), entropy)
    }
}

struct Barred<'a> {
    cases: BTreeSet<&'a str>,
    units: BTreeSet<RatingUnit>,
}

impl crate::run::Run {
    pub fn may_see_references(&self, rater: &str) -> bool {
        !self
            .packets
            .iter()
            .any(|issued| issued.rater == rater && !issued.with_reference && issued.is_open())
    }
}
