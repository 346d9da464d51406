//! Scoring an output's content under the rules that its run was frozen under.

use sealbook_import::Gap;
use sealbook_import::content::{Content, Returned, TurnRole, read_json, read_messages};
use sealbook_ledger::versions::{RulesVersion, Versions};
use sealbook_ledger::{Result, bad_input};

use super::reading::{OutputPart, ScoredOutput};
use super::spec::{TextRule, TurnRule, composed};
use super::v1::TextScorerV1;
use super::{ScoreSource, text};
use crate::run::analysis::Score;
use crate::run::plan::Metric;
use crate::run::{Output, OutputStatus};

pub(crate) enum TextScorer<'a> {
    V1(TextScorerV1<'a>),
    V2(&'a Metric, Box<dyn TextRule + 'a>),
    Turns(&'a Metric, TurnRule),
}

impl<'a> TextScorer<'a> {
    /// `None` for a metric that does not read outputs.
    pub fn new(metric: &'a Metric, rules: RulesVersion) -> Result<Option<Self>> {
        let rule_of = match metric.scorer.spec().source {
            ScoreSource::Text(rule_of) => rule_of,
            ScoreSource::Turns { check, score } => {
                check(metric)?;
                return Ok(Some(Self::Turns(metric, score)));
            }
            _ => return Ok(None),
        };
        check_part(metric)?;
        Ok(match rules {
            RulesVersion::V1 => TextScorerV1::new(metric)?.map(Self::V1),
            RulesVersion::V2 => Some(Self::V2(metric, rule_of(metric)?)),
        })
    }

    pub fn score(&self, output: &ScoredOutput) -> Score {
        let value = match self {
            Self::V1(scorer) => return scorer.score(output.text, output.label),
            Self::V2(metric, rule) => output.text_for(metric).and_then(|text| {
                let label = output.label_text().ok_or(Gap::NoLabel);
                rule.score(&composed(metric, &text), label)
            }),
            Self::Turns(metric, rule) => rule(metric, output),
        };
        value.map_or_else(Score::Null, Score::Value)
    }

    /// The part of a text that is held against the label. `None` if it has none.
    pub fn answer<'b>(&self, output: &'b str) -> Option<&'b str> {
        match self {
            Self::V1(scorer) => scorer.answer(output),
            Self::V2(_, rule) => Some(rule.answer(output)?.trim()).filter(|part| !part.is_empty()),
            Self::Turns(..) => None,
        }
    }

    /// Whether a judge's verdict, or a label, is the one that a plan names.
    pub fn is_same(&self, answer: &str, expected: &str) -> bool {
        match self {
            Self::V1(scorer) => scorer.is_same(answer, expected),
            Self::V2(..) | Self::Turns(..) => text::is_same_answer(answer, expected),
        }
    }
}

fn check_part(metric: &Metric) -> Result<()> {
    match &metric.field {
        Some(name) if name.trim().is_empty() => {
            Err(bad_input!("plan-setting-missing", setting = "field"))
        }
        Some(_) if metric.part != OutputPart::Answer => Err(bad_input!("plan-part-and-field")),
        _ => Ok(()),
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
    /// What a run frozen now would score this output, which may be a list of messages. `None` for a
    /// metric that does not read outputs.
    pub fn try_output(&self, output: &str, label: &str) -> Result<Option<TriedOutput>> {
        let Some(scorer) = TextScorer::new(self, Versions::CURRENT.rules)? else {
            return Ok(None);
        };
        let content = Content::of_returned(Returned::Printed(output))?;
        if content.is_only_reasoning() {
            return Ok(Some(TriedOutput::OnlyReasoning));
        }
        let output = Output::read(OutputStatus::Ok, content, None);
        let label = typed_label(label)?;
        let label_text = label.as_ref().map(Content::as_label);
        let turns = output.own_turns(None).unwrap_or_default();
        let output = ScoredOutput {
            turns: &turns,
            conversation: output.conversation.as_deref(),
            text: output.text.as_deref().unwrap_or_default(),
            label: label_text.as_deref(),
            label_conversation: label.as_ref().and_then(Content::conversation),
        };
        Ok(Some(match scorer.score(&output) {
            Score::Null(gap) => TriedOutput::Unscored(gap),
            Score::Value(value) => {
                let text = output.text_for(self).unwrap_or_default();
                let read = scorer.answer(&text).map(str::to_owned);
                TriedOutput::Scored { value, read }
            }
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

fn typed_label(text: &str) -> Result<Option<Content>> {
    if text.trim().is_empty() {
        return Ok(None);
    }
    let value = read_json(text).unwrap_or_default();
    let conversation = read_messages(&value, TurnRole::Assistant)?;
    Ok(Some(
        conversation.map_or_else(|| text.into(), Content::from),
    ))
}
