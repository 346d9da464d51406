//! What a plan fixes about how its raters work, beyond the questions.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_ledger::{Hash, Problem, Result, bad_input};
use sealbook_messages::some_of;
use serde::{Deserialize, Serialize};

use crate::fragments;
use crate::run::plan::Plan;
use crate::run::{PlanPhrase, PlanPhrasebook};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Procedure {
    /// The share of cases that get `raters_per_item` raters. The others get one.
    pub overlap: f64,
    /// Disagreements are settled by a further blind rating, not by the mean or the majority.
    pub adjudicate: bool,
    /// What a rater must agree to first.
    pub consent: Option<String>,
    pub practice: Vec<KnownItem>,
    /// Attention checks, mixed in among the real items.
    pub checks: Vec<KnownItem>,
    /// A rater who fails more checks than this is excluded.
    pub allowed_failures: u32,
    /// The wording of a last question that asks which condition made an output.
    pub guess: Option<String>,
    /// The Krippendorff's alpha that raters must exceed at risk L2. By default, the study's policy
    /// says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agreement_floor: Option<f64>,
}

/// A made-up item with a right answer.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct KnownItem {
    pub metric: String,
    /// Texts by the names in the question's `show`.
    pub shown: BTreeMap<String, String>,
    /// One, or two for a preference.
    pub outputs: Vec<String>,
    /// An option's label.
    pub answer: String,
    /// Shown after a practice answer.
    pub feedback: String,
}

impl Default for Procedure {
    fn default() -> Self {
        Self {
            overlap: 1.0,
            adjudicate: false,
            consent: None,
            practice: vec![],
            checks: vec![],
            allowed_failures: 0,
            guess: None,
            agreement_floor: None,
        }
    }
}

impl Plan {
    /// The overlap is drawn by hash, so that it is fixed with the plan and nobody picks it.
    pub(crate) fn overlapping<'a>(
        &self,
        cases: impl Iterator<Item = &'a String>,
    ) -> BTreeSet<&'a String> {
        let mut cases: Vec<&String> = cases.collect();
        if self.rating.overlap < 1.0 {
            cases.sort_by_cached_key(|case| Hash::of_json(&("overlap", self.seeds[0], case)));
            cases.truncate(libm::round(self.rating.overlap * cases.len() as f64) as usize);
        }
        cases.into_iter().collect()
    }

    pub(crate) fn settle_neutral_names(&mut self, phrasebook: &dyn PlanPhrasebook) {
        let candidates = self.conditions.len().saturating_sub(1);
        let mut number = 0usize;
        for condition in self
            .conditions
            .iter_mut()
            .filter(|_| self.rating.guess.is_some())
        {
            let is_baseline = condition.name == self.baseline;
            number += usize::from(!is_baseline);
            let usual = if is_baseline {
                PlanPhrase::NeutralBaseline
            } else {
                PlanPhrase::NeutralCandidate {
                    number,
                    count: candidates,
                }
            };
            condition
                .neutral_name
                .get_or_insert(phrasebook.plan_phrase(usual));
        }
    }

    pub(crate) fn procedure_problems(&self) -> Vec<Problem> {
        let Procedure {
            overlap,
            adjudicate,
            consent,
            practice,
            checks,
            guess,
            ..
        } = &self.rating;
        let is_blank =
            |text: &Option<String>| text.as_ref().is_some_and(|text| text.trim().is_empty());
        let own = [
            (self.rating != Procedure::default() && self.asked().is_empty())
                .then(|| bad_input!("procedure-unused")),
            (!(0.0..=1.0).contains(overlap)).then(|| bad_input!("overlap-out-of-range")),
            (self
                .rating
                .agreement_floor
                .is_some_and(|floor| !(0.0..=1.0).contains(&floor)))
            .then(|| bad_input!("agreement-floor-out-of-range")),
            (*adjudicate && self.raters_per_item < 2).then(|| bad_input!("adjudication-needs-two")),
            is_blank(consent)
                .then(|| bad_input!("plan-setting-missing", setting = "rating.consent")),
            is_blank(guess).then(|| bad_input!("plan-setting-missing", setting = "rating.guess")),
            guess
                .as_ref()
                .and_then(|_| self.check_neutral_names().err()),
        ];
        let known = [("practice", practice), ("check", checks)]
            .into_iter()
            .flat_map(|(kind, items)| {
                let problem = move |(item, number): (_, usize)| {
                    Some(
                        self.check_known(item)
                            .err()?
                            .at(&fragments::known_item(kind, number)),
                    )
                };
                items.iter().zip(1..).filter_map(problem)
            });
        own.into_iter().flatten().chain(known).collect()
    }

    fn check_neutral_names(&self) -> Result<()> {
        let mut seen = BTreeSet::new();
        for name in self
            .conditions
            .iter()
            .map(|condition| condition.neutral_name.as_deref().unwrap_or_default())
        {
            let is_real = self
                .conditions
                .iter()
                .any(|condition| condition.is_named_in(name) || condition.name == name);
            if name.trim().is_empty() || is_real || !seen.insert(name) {
                return Err(bad_input!("neutral-name", name = name));
            }
        }
        Ok(())
    }

    fn check_known(&self, item: &KnownItem) -> Result<()> {
        let asked = self.asked();
        let question = asked
            .iter()
            .find(|asked| asked.name == item.metric)
            .map(|asked| asked.question)
            .ok_or_else(|| {
                bad_input!(
                    "known-item-metric",
                    metric = item.metric,
                    known = some_of(asked.iter().map(|asked| asked.name))
                )
            })?;
        let labels = question.options.iter().map(|option| &option.label);
        let outputs = question.section().outputs();
        // An item with other passages than the rest would stand out.
        let shown = self.shown_in(question.section());
        match shown.iter().find(|name| {
            item.shown
                .get(**name)
                .is_none_or(|text| text.trim().is_empty())
        }) {
            Some(name) => Err(bad_input!("known-item-shown", name = name)),
            None if item.outputs.len() != outputs
                || item.outputs.iter().any(|text| text.trim().is_empty()) =>
            {
                Err(bad_input!("known-item-outputs", count = outputs))
            }
            None if !labels.clone().any(|label| *label == item.answer) => {
                Err(bad_input!("known-item-answer", options = some_of(labels)))
            }
            None => Ok(()),
        }
    }
}
