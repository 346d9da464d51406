use std::collections::BTreeSet;

use sealbook_import::Gap;
use sealbook_ledger::{Result, bad_input, choices};
use serde::{Deserialize, Serialize};

use crate::run::analysis::Score;
use crate::run::plan::{Plan, Scorer};
use crate::run::{PlanPhrase, PlanPhrasebook, UsualAnswer};

/// In a question's `show`, the case's label.
pub const REFERENCE: &str = "reference";
/// The id of the question that asks which condition made an output.
pub const GUESS: &str = "guess";
/// A preference's options score the output shown first: it wins, loses or ties.
const PREFERENCE_VALUES: [f64; 3] = [1.0, 0.0, 0.5];

choices! {
    /// Free text has no score, so in a plan it follows another question.
    pub enum QuestionKind { YesNo, Scale, Category, Preference, FreeText }
    /// How Cohen's kappa counts a near miss.
    pub enum Weights { None, Linear, Quadratic }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Question {
    pub kind: QuestionKind,
    pub text: String,
    /// Guidance and boundary examples.
    pub instructions: String,
    /// What the rater sees with the output: `input`, `reference`, or any column of the cases.
    pub show: Vec<String>,
    pub options: Vec<AnswerOption>,
    pub weights: Weights,
    /// Asked next, about the same passages.
    pub free_text: Option<FreeText>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct FreeText {
    pub text: String,
    pub instructions: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AnswerOption {
    pub label: String,
    /// What choosing it scores. Raters never see this.
    pub value: Option<f64>,
    #[serde(default)]
    pub description: String,
}

/// The questions of one section are asked together, of one item.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct QuestionSection {
    pub with_reference: bool,
    pub is_pair: bool,
}

/// A question that raters get in packets.
pub struct PacketQuestion<'a> {
    /// What packets and returns call it.
    pub id: String,
    /// The metric's position in the plan, and its name.
    pub metric: usize,
    pub name: &'a str,
    pub question: &'a Question,
}

impl Default for Question {
    fn default() -> Self {
        Self {
            kind: QuestionKind::YesNo,
            text: String::new(),
            instructions: String::new(),
            show: vec!["input".to_owned()],
            options: vec![],
            weights: Weights::None,
            free_text: None,
        }
    }
}

impl QuestionKind {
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

    pub fn check(&self) -> Result<()> {
        let labels: BTreeSet<&str> = self
            .options
            .iter()
            .map(|option| option.label.trim())
            .collect();
        let values = || self.options.iter().map(|option| option.value);
        let is_blank = |text: &String| text.trim().is_empty();
        Err(
            match self.options.iter().find(|option| option.value.is_none()) {
                _ if self.kind == QuestionKind::FreeText => bad_input!("question-free-text"),
                _ if is_blank(&self.text) => {
                    bad_input!("plan-setting-missing", setting = "question.text")
                }
                _ if self
                    .free_text
                    .as_ref()
                    .is_some_and(|free| is_blank(&free.text)) =>
                {
                    bad_input!("plan-setting-missing", setting = "question.free_text.text")
                }
                _ if labels.len() < self.options.len() || labels.contains("") => {
                    bad_input!("question-labels")
                }
                _ if self.options.len() > sealbook_ledger::limits::LEVELS => {
                    bad_input!("too-many-levels", limit = sealbook_ledger::limits::LEVELS)
                }
                _ if self.section().is_pair && !values().eq(PREFERENCE_VALUES.map(Some)) => {
                    bad_input!("question-preference")
                }
                Some(option) => bad_input!("question-option-value", label = option.label),
                None if self.range().is_none_or(|[low, high]| low == high) => {
                    bad_input!("question-options")
                }
                None if self.kind == QuestionKind::YesNo && self.options.len() != 2 => {
                    bad_input!("question-options")
                }
                None if self.weights != Weights::None && !self.is_ordered() => {
                    bad_input!("question-weights-unused")
                }
                None => return Ok(()),
            },
        )
    }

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

    pub fn section(&self) -> QuestionSection {
        QuestionSection {
            with_reference: self.show.iter().any(|name| name == REFERENCE),
            is_pair: self.kind == QuestionKind::Preference,
        }
    }

    pub fn range(&self) -> Option<[f64; 2]> {
        let values = || self.options.iter().filter_map(|option| option.value);
        Some([values().reduce(f64::min)?, values().reduce(f64::max)?])
    }

    /// One score from the options that raters chose, where `None` is "can't judge".
    pub(super) fn combine(&self, chosen: &[Option<usize>]) -> Score {
        let votes = |index: usize| {
            chosen
                .iter()
                .filter(|option| **option == Some(index))
                .count()
        };
        let options = || self.options.iter().enumerate();
        // In the options' order, so that the raters' order cannot change a bit.
        let values: Vec<f64> = options()
            .flat_map(|(index, option)| vec![option.value; votes(index)])
            .flatten()
            .collect();
        let Some(mean) = sealbook_stats::mean(&values) else {
            return Score::Null(Gap::CannotJudge);
        };
        if self.kind != QuestionKind::Category {
            return Score::Value(mean);
        }
        let majority = options().find(|(index, _)| 2 * votes(*index) > values.len());
        majority
            .and_then(|(_, option)| option.value)
            .map_or(Score::Null(Gap::RatersTied), Score::Value)
    }
}

impl QuestionSection {
    pub fn outputs(self) -> usize {
        1 + usize::from(self.is_pair)
    }
}

impl PacketQuestion<'_> {
    pub fn free_text_id(&self) -> Option<String> {
        self.question
            .free_text
            .as_ref()
            .map(|_| format!("{}-text", self.id))
    }
}

impl Plan {
    pub fn asked(&self) -> Vec<PacketQuestion<'_>> {
        let rated = self
            .metrics
            .iter()
            .enumerate()
            .filter(|(_, metric)| metric.scorer == Scorer::Rating)
            .filter_map(|(index, metric)| Some((index, &metric.name, metric.question.as_ref()?)));
        rated
            .zip(1..)
            .map(|((metric, name, question), number)| PacketQuestion {
                id: format!("q{number}"),
                metric,
                name,
                question,
            })
            .collect()
    }

    pub fn sections(&self) -> BTreeSet<QuestionSection> {
        self.asked()
            .iter()
            .map(|asked| asked.question.section())
            .collect()
    }

    /// The ids of a section's questions, free texts included.
    pub(crate) fn questions_in(&self, section: QuestionSection) -> Vec<String> {
        let asked = self
            .asked()
            .into_iter()
            .filter(|asked| asked.question.section() == section);
        asked
            .flat_map(|asked| [Some(asked.id.clone()), asked.free_text_id()])
            .flatten()
            .collect()
    }

    /// The names of what a section's items show beside the output.
    pub fn shown_in(&self, section: QuestionSection) -> Vec<&str> {
        let questions = self
            .asked()
            .into_iter()
            .map(|asked| asked.question)
            .filter(|question| question.section() == section);
        let mut seen = BTreeSet::new();
        questions
            .flat_map(|question| &question.show)
            .map(String::as_str)
            .filter(|name| seen.insert(*name))
            .collect()
    }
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
