//! Scoring an output's text under the rules that its run was frozen under.

use sealbook_import::Gap;
use sealbook_import::replies::without_reasoning;
use sealbook_ledger::Result;
use sealbook_ledger::versions::{RulesVersion, Versions};

use super::spec::{TextRule, composed};
use super::v1::TextScorerV1;
use super::{ScoreSource, text};
use crate::run::analysis::Score;
use crate::run::plan::Metric;

pub(crate) enum TextScorer<'a> {
    V1(TextScorerV1<'a>),
    V2(&'a Metric, Box<dyn TextRule + 'a>),
}

impl<'a> TextScorer<'a> {
    /// `None` for a metric that reads no text.
    pub fn new(metric: &'a Metric, rules: RulesVersion) -> Result<Option<Self>> {
        let ScoreSource::Text(rule_of) = metric.scorer.spec().source else {
            return Ok(None);
        };
        Ok(match rules {
            RulesVersion::V1 => TextScorerV1::new(metric)?.map(Self::V1),
            RulesVersion::V2 => Some(Self::V2(metric, rule_of(metric)?)),
        })
    }

    pub fn score(&self, output: &str, label: Option<&str>) -> Score {
        match self {
            Self::V1(scorer) => scorer.score(output, label),
            Self::V2(metric, rule) => rule
                .score(&composed(metric, output), label.ok_or(Gap::NoLabel))
                .map_or_else(Score::Null, Score::Value),
        }
    }

    /// The part of an output that is held against the label. `None` if it has none.
    pub fn answer<'b>(&self, output: &'b str) -> Option<&'b str> {
        match self {
            Self::V1(scorer) => scorer.answer(output),
            Self::V2(_, rule) => Some(rule.answer(output)?.trim()).filter(|part| !part.is_empty()),
        }
    }

    /// Whether a judge's verdict, or a label, is the one that a plan names.
    pub fn is_same(&self, answer: &str, expected: &str) -> bool {
        match self {
            Self::V1(scorer) => scorer.is_same(answer, expected),
            Self::V2(..) => text::is_same_answer(answer, expected),
        }
    }
}

/// What a scorer makes of one output that a user tries it on.
#[derive(Debug, Clone, PartialEq)]
pub enum TriedOutput {
    /// The output is a model's reasoning, with no answer after it.
    OnlyReasoning,
    /// It gets no score, for this reason.
    Unscored(Gap),
    /// It gets a score.
    Scored {
        /// The score.
        value: f64,
        /// The part that the scorer took for the answer.
        read: Option<String>,
    },
}

impl Metric {
    /// What a run frozen now would score this output. `None` for a metric that reads no text.
    pub fn try_output(&self, output: &str, label: &str) -> Result<Option<TriedOutput>> {
        let Some(scorer) = TextScorer::new(self, Versions::CURRENT.rules)? else {
            return Ok(None);
        };
        let Some(answer) = without_reasoning(output) else {
            return Ok(Some(TriedOutput::OnlyReasoning));
        };
        let label = Some(label).filter(|label| !label.trim().is_empty());
        Ok(Some(match scorer.score(answer, label) {
            Score::Null(gap) => TriedOutput::Unscored(gap),
            Score::Value(value) => TriedOutput::Scored {
                value,
                read: scorer.answer(answer).map(str::to_owned),
            },
        }))
    }

    /// Whether its scorer can be tried on a text that the user types.
    pub fn can_be_tried(&self) -> bool {
        self.scorer.reads_text()
    }

    /// Whether the scorer holds an output against the case's label, so that trying it takes one.
    pub fn is_tried_with_label(&self) -> bool {
        self.can_be_tried() && self.uses_labels()
    }
}
