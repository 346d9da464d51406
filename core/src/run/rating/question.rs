use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::run::analysis::{Gap, Score};
use crate::{Result, bad_input, stats, tr};

/// In a question's `show`, the case's label.
pub const REFERENCE: &str = "reference";

choices! {
    pub enum QuestionKind { YesNo, Scale, Category }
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

impl Default for Question {
    fn default() -> Self {
        let show = vec!["input".to_owned()];
        Self { kind: QuestionKind::YesNo, text: String::new(), instructions: String::new(), show, options: vec![] }
    }
}

impl QuestionKind {
    pub fn usual_options(self) -> Vec<AnswerOption> {
        let labels = match self {
            Self::YesNo => vec![(tr!("option-yes"), 1.0), (tr!("option-no"), 0.0)],
            Self::Scale => vec![(tr!("option-yes"), 1.0), (tr!("option-partly"), 0.5), (tr!("option-no"), 0.0)],
            Self::Category => {
                vec![(tr!("option-correct"), 1.0), (tr!("option-wrong"), 0.0), (tr!("option-refusal"), 0.0)]
            }
        };
        labels
            .into_iter()
            .map(|(label, value)| AnswerOption { label, value: Some(value), description: String::new() })
            .collect()
    }
}

impl Question {
    pub fn settled(mut self) -> Self {
        if self.text.is_empty() {
            self.text = tr!("template-question");
        }
        if self.options.is_empty() {
            self.options = self.kind.usual_options();
        }
        for option in &mut self.options {
            option.value = option.value.or(option.label.parse().ok().filter(|value: &f64| value.is_finite()));
        }
        self
    }

    pub(crate) fn check(&self) -> Result<()> {
        let labels: BTreeSet<&str> = self.options.iter().map(|option| option.label.trim()).collect();
        if self.text.trim().is_empty() {
            return Err(bad_input!("plan-setting-missing", setting = "question.text"));
        }
        if labels.len() < self.options.len() || labels.contains("") {
            return Err(bad_input!("question-labels"));
        }
        if let Some(option) = self.options.iter().find(|option| option.value.is_none()) {
            return Err(bad_input!("question-option-value", label = option.label));
        }
        if self.range().is_none_or(|[low, high]| low == high)
            || (self.kind == QuestionKind::YesNo && self.options.len() != 2)
        {
            return Err(bad_input!("question-options"));
        }
        Ok(())
    }

    pub(crate) fn range(&self) -> Option<[f64; 2]> {
        let values = || self.options.iter().filter_map(|option| option.value);
        Some([values().reduce(f64::min)?, values().reduce(f64::max)?])
    }

    /// One cell's score from its raters' answers, where `None` is "can't judge".
    pub(super) fn combine(&self, answers: &[Option<&str>]) -> Score {
        let votes = |option: &AnswerOption| answers.iter().filter(|answer| **answer == Some(&option.label)).count();
        // In the options' order, so that the raters' order cannot change a bit.
        let values: Vec<f64> =
            self.options.iter().flat_map(|option| vec![option.value; votes(option)]).flatten().collect();
        let Some(mean) = stats::mean(&values) else { return Score::Null(Gap::CannotJudge) };
        if self.kind != QuestionKind::Category {
            return Score::Value(mean);
        }
        let majority = self.options.iter().find(|option| 2 * votes(option) > values.len());
        majority.and_then(|option| option.value).map_or(Score::Null(Gap::RatersTied), Score::Value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn combined(kind: QuestionKind, answers: &[Option<&str>]) -> Score {
        Question { kind, ..Question::default() }.settled().combine(answers)
    }

    #[test]
    fn scales_are_averaged_without_those_who_could_not_judge() {
        assert_eq!(combined(QuestionKind::Scale, &[Some("Yes"), None, Some("Partly")]), Score::Value(0.75));
        assert_eq!(combined(QuestionKind::YesNo, &[None, None]), Score::Null(Gap::CannotJudge));
    }

    #[test]
    fn categories_need_a_majority() {
        let (right, wrong, refusal) = (Some("Correct"), Some("Wrong"), Some("Refusal"));
        assert_eq!(combined(QuestionKind::Category, &[right, wrong, right]), Score::Value(1.0));
        assert_eq!(combined(QuestionKind::Category, &[right, wrong, refusal]), Score::Null(Gap::RatersTied));
    }
}
