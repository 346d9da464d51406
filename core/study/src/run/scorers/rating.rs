//! `rating`: blind raters' answers to the metric's question.

use super::spec::{MetricSetting, ScoreRange, ScoreSource, ScorerSpec, UsualDirection};
use crate::run::plan::Metric;

pub(super) const SPEC: ScorerSpec = ScorerSpec {
    source: ScoreSource::Raters,
    settings: &[MetricSetting::Question],
    direction: UsualDirection::MORE_IS_BETTER,
    range: ScoreRange::OfQuestion,
    unit: None,
    uses_labels: Metric::shows_reference,
};
