//! What a scorer says about itself.

use sealbook_import::{Direction, Gap};
use sealbook_ledger::{Result, choices};
use unicode_normalization::UnicodeNormalization;

use super::reading::{OutputPart, ScoredOutput};
use super::text;
use crate::run::Run;
use crate::run::model::Call;
use crate::run::plan::Metric;

/// Everything that the rest of Sealbook knows of a scorer.
pub(crate) struct ScorerSpec {
    pub source: ScoreSource,
    /// A metric that has any other setting is refused.
    pub settings: &'static [MetricSetting],
    pub direction: UsualDirection,
    pub range: ScoreRange,
    /// A unit that the plan cannot choose.
    pub unit: Option<&'static str>,
    pub uses_labels: fn(&Metric) -> bool,
}

/// A [`ScorerSpec`] without the code that scores. Forms read only this, so that the browser's page
/// carries no scorer.
pub(crate) struct ScorerOutline {
    pub reads_text: bool,
    pub measures_calls: bool,
    pub asks_a_question: bool,
    pub settings: &'static [MetricSetting],
    pub direction: UsualDirection,
    pub range: ScoreRange,
    pub unit: Option<&'static str>,
    pub uses_labels: fn(&Metric) -> bool,
}

impl ScorerSpec {
    pub const fn outline(self) -> ScorerOutline {
        ScorerOutline {
            reads_text: matches!(
                self.source,
                ScoreSource::Text(_) | ScoreSource::Turns { .. }
            ),
            measures_calls: matches!(self.source, ScoreSource::Call(_)),
            asks_a_question: matches!(self.source, ScoreSource::Raters | ScoreSource::Judge),
            settings: self.settings,
            direction: self.direction,
            range: self.range,
            unit: self.unit,
            uses_labels: self.uses_labels,
        }
    }
}

/// Where a scorer's numbers come from.
pub(crate) enum ScoreSource {
    /// A rule over the output's text. Making it refuses settings that cannot work.
    Text(fn(&Metric) -> Result<Box<dyn TextRule + '_>>),
    /// A rule over the output's turns.
    Turns {
        /// Refuses settings that cannot work.
        check: fn(&Metric) -> Result<()>,
        score: TurnRule,
    },
    /// A measure of the call that made the output. `None` if that was not measured.
    Call(fn(&Run, &Call) -> Option<f64>),
    Imported,
    /// The researcher's own function or command.
    Code,
    Raters,
    Judge,
}

/// A metric's direction where its plan states none.
#[derive(PartialEq)]
pub(crate) enum UsualDirection {
    Fixed(Direction),
    /// That which is agreed on for the metric's name, if any.
    ByName,
}

impl UsualDirection {
    pub const MORE_IS_BETTER: Self = Self::Fixed(Direction::Maximize);
    pub const LESS_IS_BETTER: Self = Self::Fixed(Direction::Minimize);
}

/// What bounds a scorer's values.
pub(crate) enum ScoreRange {
    RightOrWrong,
    /// The metric's `range`, if it has one.
    Stated,
    /// The values of the metric's question. Without a question, nothing does.
    OfQuestion,
}

choices! {
    /// The keys of a metric that only some scorers take.
    pub enum MetricSetting {
        /// [`Metric::strict`].
        Strict,
        /// [`Metric::pattern`].
        Pattern,
        /// [`Metric::ignore_case`].
        IgnoreCase,
        /// [`Metric::against_label`].
        AgainstLabel,
        /// [`Metric::within`].
        Within,
        /// [`Metric::part`].
        Part,
        /// [`Metric::field`].
        Field,
        /// [`Metric::tool`].
        Tool,
        /// [`Metric::arguments`].
        Arguments,
        /// [`Metric::only_these`].
        OnlyThese,
        /// The metric's stated `range`.
        Range,
        /// [`Metric::question`].
        Question,
        /// [`Metric::judge`].
        Judge,
    }
}

impl MetricSetting {
    pub(crate) fn is_set_in(self, metric: &Metric) -> bool {
        match self {
            Self::Strict => metric.strict,
            Self::Pattern => metric.pattern.is_some(),
            Self::IgnoreCase => metric.ignore_case,
            Self::AgainstLabel => metric.against_label,
            Self::Within => metric.within != 0.0,
            Self::Part => metric.part != OutputPart::Answer,
            Self::Field => metric.field.is_some(),
            Self::Tool => metric.tool.is_some(),
            Self::Arguments => metric.arguments.is_some(),
            Self::OnlyThese => metric.only_these,
            Self::Range => metric.range.is_some(),
            Self::Question => metric.question.is_some(),
            Self::Judge => metric.judge.is_some(),
        }
    }
}

/// A value, or why there is none.
pub(crate) type OrGap<T> = std::result::Result<T, Gap>;

/// A scorer of turns and calls of tools.
pub(crate) type TurnRule = fn(&Metric, &ScoredOutput) -> OrGap<f64>;

/// A text scorer with one metric's settings. It forgives how an answer is written, and nothing that
/// changes its meaning.
pub(crate) trait TextRule {
    /// `output` has been through [`composed`].
    fn score(&self, output: &str, label: OrGap<&str>) -> OrGap<f64>;

    /// The part of an output that it reads. `None` if it has none.
    fn answer<'a>(&self, output: &'a str) -> Option<&'a str> {
        Some(output)
    }
}

/// In Unicode's composed form, unless the metric is strict.
pub(super) fn composed(metric: &Metric, text: &str) -> String {
    if metric.strict {
        text.to_owned()
    } else {
        text.nfc().collect()
    }
}

/// A strict comparison can still be asked to ignore letter case.
pub(super) fn cased(metric: &Metric, text: &str) -> String {
    if metric.ignore_case {
        text.to_lowercase()
    } else {
        text.to_owned()
    }
}

pub(super) fn equals_label(metric: &Metric, answer: &str, label: &str) -> bool {
    if metric.strict {
        return cased(metric, answer) == cased(metric, label);
    }
    text::is_same_answer(answer, label)
}
