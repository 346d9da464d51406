//! The scorers that read an output's text. A run is scored under the rules that it was frozen
//! under.

mod numbers;
mod text;
mod v1;
mod v2;
mod words;

use sealbook_import::Gap;
use sealbook_import::replies::without_reasoning;
use sealbook_ledger::Result;
use sealbook_ledger::versions::{RulesVersion, Versions};
use sealbook_messages::{excerpt, tr};

use super::analysis::Score;
use super::plan::Metric;

pub(crate) enum TextScorer<'a> {
    V1(v1::TextScorerV1<'a>),
    V2(v2::TextScorerV2<'a>),
}

impl<'a> TextScorer<'a> {
    /// `None` for a metric that reads no text.
    pub fn new(metric: &'a Metric, rules: RulesVersion) -> Result<Option<Self>> {
        Ok(match rules {
            RulesVersion::V1 => v1::TextScorerV1::new(metric)?.map(Self::V1),
            RulesVersion::V2 => v2::TextScorerV2::new(metric)?.map(Self::V2),
        })
    }

    pub fn score(&self, output: &str, label: Option<&str>) -> Score {
        match self {
            Self::V1(scorer) => scorer.score(output, label),
            Self::V2(scorer) => scorer.score(output, label),
        }
    }

    /// The part of an output that is held against the label. `None` if it has none.
    pub fn answer<'b>(&self, output: &'b str) -> Option<&'b str> {
        match self {
            Self::V1(scorer) => scorer.answer(output),
            Self::V2(scorer) => scorer.answer(output),
        }
    }

    /// Whether a judge's verdict, or a label, is the one that a plan names.
    pub fn is_same(&self, answer: &str, expected: &str) -> bool {
        match self {
            Self::V1(scorer) => scorer.is_same(answer, expected),
            Self::V2(_) => text::is_same_answer(answer, expected),
        }
    }
}

impl Metric {
    /// Says what a run frozen now would score this output, and what the scorer read in it.
    /// `None` for a metric that reads no text.
    pub fn try_on(&self, output: &str, label: &str) -> Result<Option<String>> {
        let Some(scorer) = TextScorer::new(self, Versions::CURRENT.rules)? else {
            return Ok(None);
        };
        let Some(answer) = without_reasoning(output) else {
            return Ok(Some(tr!("try-only-reasoning")));
        };
        let label = Some(label).filter(|label| !label.trim().is_empty());
        let sentence = match scorer.score(answer, label) {
            Score::Null(Gap::LabelNotANumber) => tr!("try-label-not-a-number"),
            Score::Null(_) => tr!("try-no-label"),
            Score::Value(value) => match scorer.answer(answer) {
                Some(read) => tr!(
                    "try-score",
                    score = value.to_string(),
                    read = excerpt(read, 80)
                ),
                None => tr!("try-score-unread", score = value.to_string()),
            },
        };
        Ok(Some(sentence))
    }

    pub fn can_be_tried(&self) -> bool {
        self.scorer.reads_text()
    }

    /// Whether the scorer holds an output against the case's label, so that trying it takes one.
    pub fn is_tried_with_label(&self) -> bool {
        self.can_be_tried() && self.uses_labels()
    }
}
