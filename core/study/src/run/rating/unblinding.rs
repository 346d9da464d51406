//! What in the outputs themselves, or in the words around them, could tell a rater their condition.

use std::collections::BTreeMap;

use sealbook_media::Media;

use super::clues::{CaseClues, Clue, telling_clues};
use super::{REFERENCE, ShownTurn};
use crate::run::plan::{Condition, Plan};

/// One output, as raters would see it.
pub struct ShownOutput<'a> {
    /// The case's id, as the researcher knows it.
    pub case: &'a str,
    /// The condition's name.
    pub condition: &'a str,
    /// What the plan's questions show of it.
    pub turns: Vec<ShownTurn>,
}

/// What in a run's outputs could tell a rater their conditions.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct UnblindingRisks {
    /// The case of each output that names its own condition or model.
    pub naming_cases: Vec<String>,
    /// What gives which pair of conditions away.
    pub clues: Vec<TellingClue>,
}

/// Two conditions that can be told apart without judging their outputs.
#[derive(Debug, Clone, PartialEq)]
pub struct TellingClue {
    /// What tells them apart.
    pub clue: Clue,
    /// Their names, in the plan's order.
    pub conditions: [String; 2],
    /// The share of cases on which the same one has more of it.
    pub share: f64,
}

/// Nothing says which condition has more of a clue, since that is a score.
pub fn unblinding_risks<'a>(
    plan: &Plan,
    outputs: impl Iterator<Item = ShownOutput<'a>>,
) -> UnblindingRisks {
    let mut risks = UnblindingRisks::default();
    let mut by_case: BTreeMap<&str, Vec<CaseClues>> = BTreeMap::new();
    for output in outputs {
        let Some(index) = plan.condition_position(output.condition) else {
            continue;
        };
        if plan.conditions[index].is_named_in(&words_of(&output.turns)) {
            risks.naming_cases.push(output.case.to_owned());
        }
        let by_condition = by_case
            .entry(output.case)
            .or_insert_with(|| vec![CaseClues::default(); plan.conditions.len()]);
        by_condition[index].add(&output.turns);
    }

    for second in 0..plan.conditions.len() {
        for first in 0..second {
            let cases = by_case.values().map(|case| [&case[first], &case[second]]);
            for (clue, share) in telling_clues(cases, plan.alpha) {
                risks.clues.push(TellingClue {
                    clue,
                    conditions: [first, second].map(|side| plan.conditions[side].name.clone()),
                    share,
                });
            }
        }
    }
    risks
}

/// All that can be read in these turns. A reference to an image is not read.
fn words_of(turns: &[ShownTurn]) -> String {
    let mut words = Vec::new();
    for turn in turns {
        words.extend(turn.name.as_deref());
        let mut start = 0;
        for (reference, _) in Media::find_in(&turn.text) {
            words.push(&turn.text[start..reference.start]);
            start = reference.end;
        }
        words.push(&turn.text[start..]);
    }
    words.join("\n")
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
