//! What raters and judges are asked, and how their answers become a score.

use std::collections::BTreeSet;

use sealbook_import::Gap;
use sealbook_ledger::{Result, bad_input, choices, limits};
use serde::{Deserialize, Serialize};

use super::{PartSelection, ShownPart};
use crate::run::analysis::Score;
use crate::run::{PlanPhrase, PlanPhrasebook, UsualAnswer};

/// In a question's `show`, the case's label.
pub const REFERENCE: &str = "reference";
/// The id of the question that asks which condition made an output.
pub const GUESS: &str = "guess";
/// A preference's options score the output shown first: it wins, loses or ties.
const PREFERENCE_VALUES: [f64; 3] = [1.0, 0.0, 0.5];
/// The position of a preference's third option.
pub(crate) const TIE: usize = 2;

choices! {
    /// How a question is answered. Free text has no score, so in a plan it follows another
    /// question.
    pub enum QuestionKind {
        /// By one of two options.
        YesNo,
        /// By one of some ordered options. Raters' values are averaged.
        Scale,
        /// By one of some unordered options. The majority's counts.
        Category,
        /// By choosing between two outputs.
        Preference,
        /// In the rater's own words.
        FreeText,
    }
    /// How Cohen's kappa counts a near miss.
    pub enum Weights {
        /// As any other miss.
        None,
        /// By its distance.
        Linear,
        /// By the square of its distance.
        Quadratic,
    }
}

/// What raters or a judge are asked about each output.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Question {
    /// How it is answered.
    pub kind: QuestionKind,
    /// The question itself.
    pub text: String,
    /// Guidance and boundary examples.
    pub instructions: String,
    /// What the rater sees with the output: `input`, `reference`, or any column of the cases.
    pub show: Vec<String>,
    /// The parts of a conversation that are shown.
    #[serde(skip_serializing_if = "are_usual")]
    pub parts: Vec<ShownPart>,
    /// The named fields that are shown, such as an output's own retrieved passages.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fields: Vec<String>,
    /// The answers to choose from.
    pub options: Vec<AnswerOption>,
    /// How Cohen's kappa counts a near miss.
    pub weights: Weights,
    /// Asked next, about the same passages.
    pub free_text: Option<FreeText>,
}

/// A question that raters answer in their own words.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct FreeText {
    /// The question itself.
    pub text: String,
    /// Guidance on what to write.
    pub instructions: String,
}

/// An answer that can be chosen.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AnswerOption {
    /// What the rater chooses.
    pub label: String,
    /// What choosing it scores. Raters never see this.
    pub value: Option<f64>,
    /// When to choose it.
    #[serde(default)]
    pub description: String,
}

/// The questions of one section are asked together, of one item.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct QuestionSection {
    /// Its items show the cases' labels.
    pub with_reference: bool,
    /// Its items show two outputs.
    pub is_pair: bool,
}

impl Default for Question {
    fn default() -> Self {
        Self {
            kind: QuestionKind::YesNo,
            text: String::new(),
            instructions: String::new(),
            show: vec!["input".to_owned()],
            parts: ShownPart::USUAL.into(),
            fields: vec![],
            options: vec![],
            weights: Weights::None,
            free_text: None,
        }
    }
}

fn are_usual(parts: &[ShownPart]) -> bool {
    parts == ShownPart::USUAL
}

impl QuestionKind {
    /// The kinds that a metric's question can have.
    pub const SCORED: [Self; 4] = [Self::YesNo, Self::Scale, Self::Category, Self::Preference];

    pub(crate) fn usual_options(self, phrasebook: &dyn PlanPhrasebook) -> Vec<AnswerOption> {
        use UsualAnswer::*;
        let answers = match self {
            Self::YesNo => vec![(Yes, 1.0), (No, 0.0)],
            Self::Scale => vec![(Yes, 1.0), (Partly, 0.5), (No, 0.0)],
            Self::Category => vec![(Correct, 1.0), (Wrong, 0.0), (Refusal, 0.0)],
            Self::Preference => [First, Second, Tie]
                .into_iter()
                .zip(PREFERENCE_VALUES)
                .collect(),
            Self::FreeText => vec![],
        };
        let option = |(answer, value)| AnswerOption {
            label: phrasebook.plan_phrase(PlanPhrase::Answer(answer)),
            value: Some(value),
            description: String::new(),
        };
        answers.into_iter().map(option).collect()
    }
}

impl Question {
    /// With every default written out.
    pub fn settled(mut self, phrasebook: &dyn PlanPhrasebook) -> Self {
        if self.text.is_empty() {
            self.text = phrasebook.plan_phrase(PlanPhrase::Question(self.kind));
        }
        self.parts.sort();
        self.parts.dedup();
        if self.options.is_empty() {
            self.options = self.kind.usual_options(phrasebook);
        }
        for (index, option) in self.options.iter_mut().enumerate() {
            let usual = match self.kind {
                QuestionKind::Preference => PREFERENCE_VALUES.get(index).copied(),
                _ => option
                    .label
                    .parse()
                    .ok()
                    .filter(|value: &f64| value.is_finite()),
            };
            option.value = option.value.or(usual);
        }
        self
    }

    /// Refuses a settled question that could not be asked or scored.
    pub fn check(&self) -> Result<()> {
        if self.kind == QuestionKind::FreeText {
            return Err(bad_input!("question-free-text"));
        }
        if self.text.trim().is_empty() {
            return Err(bad_input!(
                "plan-setting-missing",
                setting = "question.text"
            ));
        }
        if let Some(free_text) = &self.free_text
            && free_text.text.trim().is_empty()
        {
            return Err(bad_input!(
                "plan-setting-missing",
                setting = "question.free_text.text"
            ));
        }
        if self.parts.is_empty() && self.fields.is_empty() {
            return Err(bad_input!("question-shows-nothing"));
        }
        self.check_options()?;
        if self.weights != Weights::None && !self.is_ordered() {
            return Err(bad_input!("question-weights-unused"));
        }
        Ok(())
    }

    fn check_options(&self) -> Result<()> {
        let options = &self.options;
        let labels: BTreeSet<&str> = options.iter().map(|option| option.label.trim()).collect();
        if labels.len() < options.len() || labels.contains("") {
            return Err(bad_input!("question-labels"));
        }
        if options.len() > limits::LEVELS {
            return Err(bad_input!("too-many-levels", limit = limits::LEVELS));
        }

        let values = options.iter().map(|option| option.value);
        if self.kind == QuestionKind::Preference && !values.eq(PREFERENCE_VALUES.map(Some)) {
            return Err(bad_input!("question-preference"));
        }
        if let Some(option) = options.iter().find(|option| option.value.is_none()) {
            return Err(bad_input!("question-option-value", label = option.label));
        }
        let all_score_alike = self.range().is_none_or(|[low, high]| low == high);
        if all_score_alike || (self.kind == QuestionKind::YesNo && options.len() != 2) {
            return Err(bad_input!("question-options"));
        }
        Ok(())
    }

    /// Whether its options have an order.
    pub fn is_ordered(&self) -> bool {
        matches!(self.kind, QuestionKind::Scale | QuestionKind::Preference)
    }

    /// The options' positions, by value where they have an order.
    pub fn levels(&self) -> Vec<usize> {
        let mut levels: Vec<usize> = (0..self.options.len()).collect();
        if self.is_ordered() {
            levels.sort_by(|&a, &b| {
                self.options[a]
                    .value
                    .partial_cmp(&self.options[b].value)
                    .expect("values are finite")
            });
        }
        levels
    }

    /// The parts and fields that it shows.
    pub fn selection(&self) -> PartSelection {
        PartSelection::default().with(&self.parts, &self.fields)
    }

    /// The section of a packet that asks it.
    pub fn section(&self) -> QuestionSection {
        QuestionSection {
            with_reference: self.show.iter().any(|name| name == REFERENCE),
            is_pair: self.kind == QuestionKind::Preference,
        }
    }

    /// The lowest and the highest value of its options.
    pub fn range(&self) -> Option<[f64; 2]> {
        let values = || self.options.iter().filter_map(|option| option.value);
        Some([values().reduce(f64::min)?, values().reduce(f64::max)?])
    }

    /// One score from the options that raters chose, where `None` is "can't judge".
    pub(super) fn combine(&self, chosen: &[Option<usize>]) -> Score {
        let mut votes = vec![0; self.options.len()];
        for &option in chosen.iter().flatten() {
            votes[option] += 1;
        }
        // In the options' order, so that the raters' order cannot change a bit.
        let mut values = Vec::new();
        for (option, &count) in self.options.iter().zip(&votes) {
            if let Some(value) = option.value {
                values.extend(std::iter::repeat_n(value, count));
            }
        }

        let Some(mean) = sealbook_stats::mean(&values) else {
            return Score::Null(Gap::CannotJudge);
        };
        if self.kind != QuestionKind::Category {
            return Score::Value(mean);
        }
        let majority = votes.iter().position(|count| 2 * count > values.len());
        majority
            .and_then(|option| self.options[option].value)
            .map_or(Score::Null(Gap::RatersTied), Score::Value)
    }
}

impl QuestionSection {
    /// The outputs that each of its items shows.
    pub fn outputs(self) -> usize {
        1 + usize::from(self.is_pair)
    }
}

/// The option of a preference that says the same when the two outputs change sides.
pub(crate) fn turned_round(option: usize) -> usize {
    if option < TIE { 1 - option } else { option }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn combined(kind: QuestionKind, chosen: &[Option<usize>]) -> Score {
        Question {
            kind,
            ..Question::default()
        }
        .settled(&crate::run::phrases::PhraseNames)
        .combine(chosen)
    }

    #[test]
    fn scales_are_averaged_without_those_who_could_not_judge() {
        assert_eq!(
            combined(QuestionKind::Scale, &[Some(0), None, Some(1)]),
            Score::Value(0.75)
        );
        assert_eq!(
            combined(QuestionKind::YesNo, &[None, None]),
            Score::Null(Gap::CannotJudge)
        );
    }

    #[test]
    fn categories_need_a_majority() {
        let [right, wrong, refusal] = [0, 1, 2].map(Some);
        assert_eq!(
            combined(QuestionKind::Category, &[right, wrong, right]),
            Score::Value(1.0)
        );
        assert_eq!(
            combined(QuestionKind::Category, &[right, wrong, refusal]),
            Score::Null(Gap::RatersTied)
        );
    }
}
