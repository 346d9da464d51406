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
    /// The pairs of conditions that length gives away.
    pub by_length: Vec<TellingLength>,
}

/// Two conditions that can be told apart by the length of their outputs.
#[derive(Debug, Clone, PartialEq)]
pub struct TellingLength {
    /// Their names, in the plan's order.
    pub conditions: [String; 2],
    /// The share of cases on which the same one is the longer.
    pub share: f64,
}

/// `outputs` are `(case, condition, text)`. Nothing says which condition is the longer, since
/// that is a score.
pub fn unblinding_risks(plan: &Plan, outputs: &[(&str, &str, &str)]) -> UnblindingRisks {
    let mut naming_cases = Vec::new();
    for &(case, condition, text) in outputs {
        if let Some(index) = plan.condition_position(condition)
            && plan.conditions[index].is_named_in(text)
        {
            naming_cases.push(case.to_owned());
        }
    }

    let lengths = mean_lengths(plan, outputs);
    let mut by_length = Vec::new();
    for second in 0..plan.conditions.len() {
        for first in 0..second {
            by_length.extend(telling_length(plan, &lengths, [first, second]));
        }
    }
    UnblindingRisks {
        naming_cases,
        by_length,
    }
}

/// By case, then condition. Replicates are averaged, since they are no further cases.
fn mean_lengths(plan: &Plan, outputs: &[(&str, &str, &str)]) -> Vec<Vec<Option<f64>>> {
    let mut by_case: BTreeMap<&str, Vec<Vec<f64>>> = BTreeMap::new();
    for &(case, condition, text) in outputs {
        let Some(index) = plan.condition_position(condition) else {
            continue;
        };
        let by_condition = by_case
            .entry(case)
            .or_insert_with(|| vec![vec![]; plan.conditions.len()]);
        by_condition[index].push(text.chars().count() as f64);
    }

    let mut means = Vec::new();
    for by_condition in by_case.values() {
        let of_case = by_condition
            .iter()
            .map(|lengths| sealbook_stats::mean(lengths));
        means.push(of_case.collect());
    }
    means
}

fn telling_length(
    plan: &Plan,
    lengths: &[Vec<Option<f64>>],
    pair: [usize; 2],
) -> Option<TellingLength> {
    let mut longer: usize = 0;
    let mut shorter = 0;
    let mut cases = 0;
    for of_case in lengths {
        if let [Some(first), Some(second)] = pair.map(|condition| of_case[condition]) {
            cases += 1;
            longer += usize::from(first > second);
            shorter += usize::from(first < second);
        }
    }

    let told = longer.max(shorter);
    let share = told as f64 / cases as f64;
    let is_telling = share >= TELLING && sealbook_stats::wilson(told, cases, plan.alpha).lo > 0.5;
    is_telling.then(|| TellingLength {
        conditions: pair.map(|condition| plan.conditions[condition].name.clone()),
        share,
    })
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
            // Other columns are shown under their names.
            for name in &question.show {
                if name != "input" && name != REFERENCE {
                    texts.push(name);
                }
            }
            for option in &question.options {
                texts.extend([&option.label, &option.description]);
            }
            if let Some(free_text) = &question.free_text {
                texts.extend([&free_text.text, &free_text.instructions]);
            }
        }

        texts.extend(&self.rating.consent);
        texts.extend(&self.rating.guess);
        for item in self.rating.practice.iter().chain(&self.rating.checks) {
            texts.extend(item.shown.values());
            texts.extend(&item.outputs);
            texts.push(&item.feedback);
        }
        texts
    }
}

impl Condition {
    /// Whether a text has this condition's name or model in it, in any letter case. `A` or `v2`
    /// would be everywhere.
    pub(crate) fn is_named_in(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        std::iter::once(&self.name)
            .chain(&self.model)
            .map(|name| name.trim().to_lowercase())
            .any(|name| name.len() > 2 && has_word(&text, &name))
    }
}

/// Korean attaches its particles, so only ASCII has word boundaries.
fn has_word(text: &str, word: &str) -> bool {
    let is_part_of_word = |letter: char| letter.is_ascii_alphanumeric();
    for (start, _) in text.match_indices(word) {
        let before = &text[..start];
        let after = &text[start + word.len()..];
        if !before.ends_with(is_part_of_word) && !after.starts_with(is_part_of_word) {
            return true;
        }
    }
    false
}
