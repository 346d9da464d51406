//! `judge`: a model's blind answers to the metric's question.

use super::spec::{MetricSetting, ScoreRange, ScoreSource, ScorerSpec, UsualDirection};
use crate::run::plan::Metric;

pub(super) const SPEC: ScorerSpec = ScorerSpec {
    source: ScoreSource::Judge,
    settings: &[MetricSetting::Question, MetricSetting::Judge],
    direction: UsualDirection::MORE_IS_BETTER,
    range: ScoreRange::OfQuestion,
    unit: None,
    uses_labels: Metric::shows_reference,
};
