//! `length`: the output's length in code points.

use super::spec::{
    MetricSetting, OrGap, ScoreRange, ScoreSource, ScorerSpec, TextRule, UsualDirection,
};
use crate::run::plan::Metric;

pub(super) const SPEC: ScorerSpec = ScorerSpec {
    source: ScoreSource::Text(|_| Ok(Box::new(LengthRule))),
    settings: &[MetricSetting::Part, MetricSetting::Field],
    direction: UsualDirection::LESS_IS_BETTER,
    range: ScoreRange::OfQuestion,
    unit: None,
    uses_labels: Metric::shows_reference,
};

struct LengthRule;

impl TextRule for LengthRule {
    fn score(&self, output: &str, _label: OrGap<&str>) -> OrGap<f64> {
        Ok(output.chars().count() as f64)
    }
}
