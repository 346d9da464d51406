//! What still needs rating or adjudicating.
//!
//! Rating has two rounds: the questions that hide a case's reference, then those that show it.

use std::collections::{BTreeMap, BTreeSet};

use super::assignment::RatingTask;
use super::{QuestionSection, RatingUnit, Ratings, UnblindedPacket};

/// Whether each round shows the reference.
pub(super) const ROUNDS: [bool; 2] = [false, true];

impl Ratings<'_> {
    /// Every unit that can be rated, with the number of ratings that it lacks.
    ///
    /// With `counting_open`, an item that a rater still holds is as good as answered.
    pub fn tasks(&self, counting_open: bool) -> Vec<RatingTask> {
        ROUNDS
            .into_iter()
            .flat_map(|with_reference| self.round_tasks(with_reference, counting_open))
            .collect()
    }

    /// The disputes of one round, but for those that an adjudicator still holds.
    pub fn adjudication_tasks(&self, with_reference: bool) -> Vec<RatingTask> {
        let mut disputes = self.free_disputes(with_reference);
        let shapes: BTreeSet<bool> = disputes.keys().map(RatingUnit::is_pair).collect();

        // In the plan's order, since that of `disputes` depends on the conditions' names.
        let mut tasks = Vec::new();
        for is_pair in shapes {
            let section = QuestionSection {
                with_reference,
                is_pair,
            };
            for unit in self.run.units_for_people(section) {
                if let Some(questions) = disputes.remove(&unit.sorted()) {
                    tasks.push(RatingTask {
                        unit,
                        questions,
                        lacking: 1,
                    });
                }
            }
        }
        tasks
    }

    /// Whether anything is in nobody's packet.
    pub fn has_work(&self, adjudicates: bool) -> bool {
        if adjudicates {
            return ROUNDS
                .into_iter()
                .any(|with_reference| !self.adjudication_tasks(with_reference).is_empty());
        }
        self.tasks(true).iter().any(|task| task.lacking > 0)
    }

    /// How many of the disputed items that are in nobody's packet were dealt to this rater to rate.
    pub fn disputes_of(&self, rater: &str) -> usize {
        let mut count = 0;
        for with_reference in ROUNDS {
            let rated = self.units_of(rater, with_reference, false);
            for task in self.adjudication_tasks(with_reference) {
                count += usize::from(rated.contains(&task.unit.sorted()));
            }
        }
        count
    }

    pub(super) fn round_tasks(&self, with_reference: bool, counting_open: bool) -> Vec<RatingTask> {
        let plan = &self.run.plan;
        let covered = self.ratings_by_unit(with_reference, counting_open);
        let reserved = if with_reference && counting_open {
            self.cases_in_first_round()
        } else {
            BTreeMap::new()
        };
        let overlapping = plan.overlapping(self.run.roster.keys());

        let mut tasks = Vec::new();
        for section in plan.sections() {
            if section.with_reference != with_reference {
                continue;
            }
            let questions = plan.questions_in(section);
            for unit in self.run.units_for_people(section) {
                let sorted = unit.sorted();
                if self.identical.contains(&sorted) {
                    continue;
                }
                let planned = if overlapping.contains(&unit.case) {
                    plan.raters_per_item as usize
                } else {
                    1
                };
                let given = covered.get(&sorted).copied().unwrap_or(0);
                let promised = reserved.get(&unit.case).map_or(0, BTreeSet::len);
                tasks.push(RatingTask {
                    unit,
                    questions: questions.clone(),
                    lacking: planned.saturating_sub(given + promised),
                });
            }
        }
        tasks
    }

    /// The packets that count, of one round's raters or of its adjudicators.
    pub(super) fn packets_in(
        &self,
        with_reference: bool,
        adjudicates: bool,
    ) -> impl Iterator<Item = &UnblindedPacket<'_>> {
        self.counted().filter(move |packet| {
            packet.issued.with_reference == with_reference
                && packet.issued.adjudicates == adjudicates
        })
    }

    /// The sorted units in a rater's packets. Unanswered ones too, since even a released packet
    /// still takes answers.
    pub(super) fn units_of(
        &self,
        rater: &str,
        with_reference: bool,
        adjudicates: bool,
    ) -> BTreeSet<RatingUnit> {
        self.packets_in(with_reference, adjudicates)
            .filter(|packet| packet.issued.rater == rater)
            .flat_map(UnblindedPacket::rated)
            .map(|(_, unit)| unit.sorted())
            .collect()
    }

    /// By sorted unit, the raters who have answered all its questions.
    fn ratings_by_unit(
        &self,
        with_reference: bool,
        counting_open: bool,
    ) -> BTreeMap<RatingUnit, usize> {
        let mut counts = BTreeMap::new();
        for packet in self.packets_in(with_reference, false) {
            let is_awaited = counting_open && !packet.issued.is_released;
            for (entry, unit) in packet.rated() {
                let is_answered = self
                    .asked
                    .iter()
                    .filter(|asked| entry.questions.contains(&asked.id))
                    .all(|asked| packet.answer(entry, &asked.id).is_some());
                if is_answered || is_awaited {
                    *counts.entry(unit.sorted()).or_default() += 1;
                }
            }
        }
        counts
    }

    /// Who is still rating each case without its reference. It is kept for them, or the first to
    /// finish would get all.
    fn cases_in_first_round(&self) -> BTreeMap<&String, BTreeSet<&String>> {
        let mut raters_by_case: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for packet in self.packets_in(false, false) {
            if !packet.issued.is_open() {
                continue;
            }
            for (_, unit) in packet.rated() {
                let raters = raters_by_case.entry(&unit.case).or_default();
                raters.insert(&packet.issued.rater);
            }
        }
        raters_by_case
    }

    /// By sorted unit, the ids of the disputed questions that no adjudicator holds.
    fn free_disputes(&self, with_reference: bool) -> BTreeMap<RatingUnit, Vec<String>> {
        let mut held = BTreeSet::new();
        for packet in self.packets_in(with_reference, true) {
            if packet.issued.is_released {
                continue;
            }
            for (entry, unit) in packet.rated() {
                held.extend(entry.questions.iter().map(|id| (unit.sorted(), id)));
            }
        }

        let mut disputes: BTreeMap<RatingUnit, Vec<String>> = BTreeMap::new();
        for (index, votes) in self.queue() {
            let asked = &self.asked[index];
            let unit = votes.unit.sorted();
            let is_in_round = asked.question.section().with_reference == with_reference;
            if is_in_round && !held.contains(&(unit.clone(), &asked.id)) {
                disputes.entry(unit).or_default().push(asked.id.clone());
            }
        }
        disputes
    }
}
