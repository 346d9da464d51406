//! Reading packets' keys. A key is a secret when it is committed to, so only here can it be
//! checked.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_ledger::versions::RulesVersion;
use sealbook_ledger::{Lookup, Result, refused};

use super::{GUESS, Issued, KeyEntry, RatingUnit, Shows};
use crate::run::Run;
use crate::run::plan::Contrasts;

impl Run {
    /// The key of each packet, in order. No rater may rate anything twice, or they would have two
    /// votes. From rules 2, nobody may adjudicate what they rate either.
    pub(crate) fn read_keys(&self, blobs: Lookup) -> Result<Vec<Vec<KeyEntry>>> {
        let mut rated = BTreeSet::new();
        let mut adjudicated = BTreeSet::new();
        let mut keys = Vec::new();
        for issued in &self.packets {
            let key = self.read_key(issued, blobs)?;
            for entry in &key {
                let Shows::Rated(unit) = &entry.shows else {
                    continue;
                };
                let turn = (&issued.rater, issued.with_reference, unit.sorted());
                let other_role = if issued.adjudicates {
                    &rated
                } else {
                    &adjudicated
                };
                if self.versions.rules != RulesVersion::V1 && other_role.contains(&turn) {
                    return Err(refused!("adjudicator-was-party", rater = issued.rater));
                }
                if issued.adjudicates {
                    adjudicated.insert(turn);
                } else if !rated.insert(turn) {
                    return Err(refused!("packet-differs", rater = issued.rater));
                }
            }
            keys.push(key);
        }
        Ok(keys)
    }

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
        let plan = &self.plan;
        let asked = self.plan.asked();
        let mut seen = BTreeSet::new();
        let sections = plan
            .sections()
            .into_iter()
            .filter(|section| section.with_reference == issued.with_reference);
        let sections: BTreeMap<_, _> = sections
            .map(|section| (section, plan.questions_in(section)))
            .collect();
        let is_planned = |unit: &RatingUnit| match unit.conditions.as_slice() {
            [_] => true,
            [a, b] => {
                a != b
                    && (plan.contrasts == Contrasts::AllPairs || [a, b].contains(&&plan.baseline))
            }
            _ => false,
        };
        let fits = |KeyEntry {
                        questions, shows, ..
                    }: &KeyEntry| {
            let is_new = seen.insert(if let Shows::Rated(unit) = shows {
                Shows::Rated(unit.sorted())
            } else {
                shows.clone()
            });
            let section = match shows {
                Shows::Rated(unit) => (is_planned(unit) && self.can_show(unit))
                    .then(|| unit.section(issued.with_reference)),
                _ if issued.adjudicates => None,
                Shows::Guessed(unit) => {
                    let is_asked = plan.rating.guess.is_some() && *questions == [GUESS];
                    return is_new && is_asked && unit.conditions.len() == 1 && self.can_show(unit);
                }
                Shows::Check(index) => {
                    let metric = plan
                        .rating
                        .checks
                        .get(*index)
                        .map(|check| check.metric.as_str());
                    asked
                        .iter()
                        .find(|asked| Some(asked.name) == metric)
                        .map(|asked| asked.question.section())
                }
            };
            // An adjudicator gets only the questions in dispute.
            let are_asked = |all: &Vec<String>| match issued.adjudicates {
                true => !questions.is_empty() && questions.iter().all(|id| all.contains(id)),
                false => questions == all,
            };
            is_new
                && section
                    .and_then(|section| sections.get(&section))
                    .is_some_and(are_asked)
        };
        let items: BTreeMap<_, _> = key
            .iter()
            .map(|entry| (&entry.item, &entry.questions))
            .collect();
        items.len() == key.len() && items.into_iter().eq(&issued.items) && key.iter().all(fits)
    }
}
