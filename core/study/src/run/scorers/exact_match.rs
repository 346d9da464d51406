//! `exact_match`: whether the output is the label.

use super::spec::{
    MetricSetting, OrGap, ScoreRange, ScoreSource, ScorerSpec, TextRule, UsualDirection,
    equals_label,
};
use crate::run::plan::Metric;

pub(super) const SPEC: ScorerSpec = ScorerSpec {
    source: ScoreSource::Text(|metric| Ok(Box::new(ExactMatchRule(metric)))),
    settings: &[
        MetricSetting::Part,
        MetricSetting::Field,
        MetricSetting::Strict,
        MetricSetting::IgnoreCase,
    ],
    direction: UsualDirection::MORE_IS_BETTER,
    range: ScoreRange::RightOrWrong,
    unit: None,
    uses_labels: |_| true,
};

struct ExactMatchRule<'a>(&'a Metric);

impl TextRule for ExactMatchRule<'_> {
    fn score(&self, output: &str, label: OrGap<&str>) -> OrGap<f64> {
        Ok(f64::from(equals_label(self.0, output, label?)))
    }
}
