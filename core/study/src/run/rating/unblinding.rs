//! What in the outputs themselves, or in the words around them, could tell a rater their condition.

use std::collections::BTreeMap;

use super::REFERENCE;
use crate::run::plan::{Condition, Plan};

/// Length gives a pair away when it picks the condition on at least this share of cases, beyond
/// chance.
const TELLING: f64 = 0.75;

/// What in a run's outputs could tell a rater their conditions.
#[derive(Debug, Clone, PartialEq)]
pub struct UnblindingRisks {
    /// The case of each output that names its own condition or model.
    pub naming_cases: Vec<String>,
    pub by_length: Vec<TellingLength>,
}

/// Two conditions that can be told apart by the length of their outputs.
#[derive(Debug, Clone, PartialEq)]
pub struct TellingLength {
    pub conditions: [String; 2],
    /// The share of cases on which the same one is the longer.
    pub share: f64,
}

/// `outputs` are `(case, condition, text)`. Nothing says which condition is the longer, since
/// that is a score.
pub fn unblinding_risks(plan: &Plan, outputs: &[(&str, &str, &str)]) -> UnblindingRisks {
    let mut naming = Vec::new();
    let mut lengths = BTreeMap::<&str, Vec<Vec<f64>>>::new();
    for &(case, name, text) in outputs {
        let Some(index) = plan
            .conditions
            .iter()
            .position(|condition| condition.name == name)
        else {
            continue;
        };
        naming.extend(
            plan.conditions[index]
                .is_named_in(text)
                .then(|| case.to_owned()),
        );
        let of_case = lengths
            .entry(case)
            .or_insert_with(|| vec![vec![]; plan.conditions.len()]);
        of_case[index].push(text.chars().count() as f64);
    }
    // Replicates are averaged: they are no further cases.
    let lengths: Vec<Vec<Option<f64>>> = lengths
        .values()
        .map(|of_case| {
            of_case
                .iter()
                .map(|repeats| sealbook_stats::mean(repeats))
                .collect()
        })
        .collect();
    let pairs = (0..plan.conditions.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
    let by_length = pairs.filter_map(|(a, b)| {
        let both = || {
            lengths
                .iter()
                .filter_map(|lengths| lengths[a].zip(lengths[b]))
        };
        let longer = both().filter(|(a, b)| a > b).count();
        let shorter = both().filter(|(a, b)| a < b).count();
        let cases = both().count();
        let share = longer.max(shorter) as f64 / cases as f64;
        (share >= TELLING
            && sealbook_stats::wilson(longer.max(shorter), cases, plan.alpha).lo > 0.5)
            .then(|| TellingLength {
                conditions: [
                    plan.conditions[a].name.clone(),
                    plan.conditions[b].name.clone(),
                ],
                share,
            })
    });
    UnblindingRisks {
        naming_cases: naming,
        by_length: by_length.collect(),
    }
}

impl Plan {
    /// The conditions whose name or model stands in something that the plan tells raters.
    pub fn conditions_named_to_raters(&self) -> Vec<&String> {
        let texts = self.words_for_raters();
        let is_named =
            |condition: &&Condition| texts.iter().any(|text| condition.is_named_in(text));
        self.conditions
            .iter()
            .filter(is_named)
            .map(|condition| &condition.name)
            .collect()
    }

    fn words_for_raters(&self) -> Vec<&String> {
        let mut texts = Vec::new();
        for asked in self.asked() {
            let question = asked.question;
            texts.extend([&question.text, &question.instructions]);
            texts.extend(
                question
                    .show
                    .iter()
                    .filter(|name| !["input", REFERENCE].contains(&name.as_str())),
            );
            texts.extend(
                question
                    .options
                    .iter()
                    .flat_map(|option| [&option.label, &option.description]),
            );
            texts.extend(
                question
                    .free_text
                    .iter()
                    .flat_map(|free| [&free.text, &free.instructions]),
            );
        }
        texts.extend(self.rating.consent.iter().chain(&self.rating.guess));
        for item in self.rating.practice.iter().chain(&self.rating.checks) {
            texts.extend(
                item.shown
                    .values()
                    .chain(&item.outputs)
                    .chain([&item.feedback]),
            );
        }
        texts
    }
}

impl Condition {
    /// Whether a text has this condition's name or model in it, in any letter case. `A` or `v2`
    /// would be everywhere.
    pub(crate) fn is_named_in(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        let is_in = |name: String| {
            // Korean attaches its particles, so only ASCII has word boundaries.
            let is_inside_word = |at: usize| {
                text[..at].ends_with(|letter: char| letter.is_ascii_alphanumeric())
                    || text[at + name.len()..]
                        .starts_with(|letter: char| letter.is_ascii_alphanumeric())
            };
            name.len() > 2 && text.match_indices(&name).any(|(at, _)| !is_inside_word(at))
        };
        [&self.name]
            .into_iter()
            .chain(&self.model)
            .map(|name| name.trim().to_lowercase())
            .any(is_in)
    }
}
