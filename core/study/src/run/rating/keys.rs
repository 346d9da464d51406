//! Reading packets' keys. A key is a secret when it is committed to, so only here can it be
//! checked.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_ledger::versions::RulesVersion;
use sealbook_ledger::{Lookup, Result, refused};

use super::{GUESS, Issued, KeyEntry, QuestionSection, RatingUnit, Shows};
use crate::run::Run;

impl Run {
    /// The key of each packet, in order. No rater may rate anything twice, or they would have two
    /// votes. From rules 2, nobody may adjudicate what they rate either.
    pub(crate) fn read_keys(&self, blobs: Lookup) -> Result<Vec<Vec<KeyEntry>>> {
        let mut rated = BTreeSet::new();
        let mut adjudicated = BTreeSet::new();
        let mut keys = Vec::new();
        for issued in &self.packets {
            let key = self.read_key(issued, blobs)?;
            for unit in key.iter().filter_map(|entry| entry.shows.rated()) {
                let rating = (&issued.rater, issued.with_reference, unit.sorted());
                let other_role = if issued.adjudicates {
                    &rated
                } else {
                    &adjudicated
                };
                if self.versions.rules != RulesVersion::V1 && other_role.contains(&rating) {
                    return Err(refused!("adjudicator-was-party", rater = issued.rater));
                }
                if issued.adjudicates {
                    adjudicated.insert(rating);
                } else if !rated.insert(rating) {
                    return Err(refused!("packet-differs", rater = issued.rater));
                }
            }
            keys.push(key);
        }
        Ok(keys)
    }

    /// One packet's key. Refused unless it could have been dealt for that packet.
    pub fn read_key(&self, issued: &Issued, blobs: Lookup) -> Result<Vec<KeyEntry>> {
        let key: Vec<KeyEntry> = blobs
            .salted(issued.key)?
            .ok_or_else(|| refused!("vault-lacks", secret = "key"))?;
        if self.fits_key(issued, &key) {
            Ok(key)
        } else {
            Err(refused!("packet-differs", rater = issued.rater))
        }
    }

    /// Whether a key is one that could have been dealt: each item once, with real outputs and their
    /// own questions.
    fn fits_key(&self, issued: &Issued, key: &[KeyEntry]) -> bool {
        let items: BTreeMap<_, _> = key
            .iter()
            .map(|entry| (&entry.item, &entry.questions))
            .collect();
        if items.len() != key.len() || !items.into_iter().eq(&issued.items) {
            return false;
        }

        let mut questions_by_section = BTreeMap::new();
        for section in self.plan.sections() {
            if section.with_reference == issued.with_reference {
                questions_by_section.insert(section, self.plan.questions_in(section));
            }
        }
        let mut seen = BTreeSet::new();
        for entry in key {
            let whichever_side = match entry.shows.rated() {
                Some(unit) => Shows::Rated(unit.sorted()),
                None => entry.shows.clone(),
            };
            if !seen.insert(whichever_side)
                || !self.fits_entry(issued, entry, &questions_by_section)
            {
                return false;
            }
        }
        true
    }

    fn fits_entry(
        &self,
        issued: &Issued,
        entry: &KeyEntry,
        questions_by_section: &BTreeMap<QuestionSection, Vec<String>>,
    ) -> bool {
        let section = match &entry.shows {
            Shows::Rated(unit) if self.is_planned(unit) && self.can_show(unit) => {
                Some(unit.section(issued.with_reference))
            }
            Shows::Rated(_) => return false,
            Shows::Guessed(_) | Shows::Check(_) if issued.adjudicates => return false,
            Shows::Guessed(unit) => {
                let is_asked = self.plan.rating.guess.is_some() && entry.questions == [GUESS];
                return is_asked && unit.conditions.len() == 1 && self.can_show(unit);
            }
            Shows::Check(index) => self.section_of_check(*index),
        };
        let Some(planned) = section.and_then(|section| questions_by_section.get(&section)) else {
            return false;
        };

        // An adjudicator gets only the questions in dispute.
        if issued.adjudicates {
            return !entry.questions.is_empty()
                && entry.questions.iter().all(|id| planned.contains(id));
        }
        entry.questions == *planned
    }

    fn is_planned(&self, unit: &RatingUnit) -> bool {
        match unit.conditions.as_slice() {
            [_] => true,
            [first, second] => self.plan.contrasts_pair(first, second),
            _ => false,
        }
    }

    fn section_of_check(&self, index: usize) -> Option<QuestionSection> {
        let check = self.plan.rating.checks.get(index)?;
        let questions = self.plan.asked();
        let asked = questions.iter().find(|asked| asked.name == check.metric)?;
        Some(asked.question.section())
    }
}
