//! `numeric`: whether the number that the output gives is the label's.

use sealbook_import::Gap;

use super::numbers;
use super::spec::{
    MetricSetting, OrGap, ScoreRange, ScoreSource, ScorerSpec, TextRule, UsualDirection, composed,
};
use crate::run::plan::Metric;

pub(super) const SPEC: ScorerSpec = ScorerSpec {
    source: ScoreSource::Text(|metric| Ok(Box::new(NumericRule(metric)))),
    settings: &[
        MetricSetting::Part,
        MetricSetting::Field,
        MetricSetting::Strict,
        MetricSetting::Within,
    ],
    direction: UsualDirection::MORE_IS_BETTER,
    range: ScoreRange::RightOrWrong,
    unit: None,
    uses_labels: |_| true,
};

struct NumericRule<'a>(&'a Metric);

impl TextRule for NumericRule<'_> {
    fn score(&self, output: &str, label: OrGap<&str>) -> OrGap<f64> {
        let metric = self.0;
        let label = composed(metric, label?);
        let expected = numbers::in_label(&label).ok_or(Gap::LabelNotANumber)?;
        let within = metric.within;
        let is_right = if metric.strict {
            let is_near = |found| within > 0.0 && numbers::is_close(found, expected.value, within);
            output == label || output.parse().is_ok_and(is_near)
        } else {
            numbers::answer_in(output).is_some_and(|found| found.equals(&expected, within))
        };
        Ok(f64::from(is_right))
    }

    fn answer<'a>(&self, output: &'a str) -> Option<&'a str> {
        Some(&output[numbers::answer_in(output)?.place])
    }
}
