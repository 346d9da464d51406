//! `regex`: whether the metric's pattern matches, or whether its group is the label.

use regex::{Regex, RegexBuilder};
use sealbook_ledger::{Result, bad_input};

use super::spec::{
    MetricSetting, OrGap, ScoreRange, ScoreSource, ScorerSpec, TextRule, UsualDirection, composed,
    equals_label,
};
use crate::run::plan::Metric;

pub(super) const SPEC: ScorerSpec = ScorerSpec {
    source: ScoreSource::Text(rule_of),
    settings: &[
        MetricSetting::Part,
        MetricSetting::Field,
        MetricSetting::Strict,
        MetricSetting::Pattern,
        MetricSetting::IgnoreCase,
        MetricSetting::AgainstLabel,
    ],
    direction: UsualDirection::MORE_IS_BETTER,
    range: ScoreRange::RightOrWrong,
    unit: None,
    uses_labels: |metric| metric.against_label,
};

fn rule_of(metric: &Metric) -> Result<Box<dyn TextRule + '_>> {
    let pattern = metric.pattern.as_deref().unwrap_or_default();
    if pattern.is_empty() {
        return Err(bad_input!("plan-setting-missing", setting = "pattern"));
    }
    let regex = RegexBuilder::new(&composed(metric, pattern))
        .case_insensitive(metric.ignore_case)
        .build()
        .map_err(|error| bad_input!("plan-bad-regex", cause = error.to_string()))?;
    if metric.against_label && regex.captures_len() < 2 {
        return Err(bad_input!("plan-regex-needs-group"));
    }
    Ok(Box::new(RegexRule { metric, regex }))
}

struct RegexRule<'a> {
    metric: &'a Metric,
    regex: Regex,
}

impl TextRule for RegexRule<'_> {
    fn score(&self, output: &str, label: OrGap<&str>) -> OrGap<f64> {
        if !self.metric.against_label {
            return Ok(f64::from(self.regex.is_match(output)));
        }
        let label = label?;
        let is_right = self
            .answer(output)
            .is_some_and(|group| equals_label(self.metric, group, label));
        Ok(f64::from(is_right))
    }

    fn answer<'a>(&self, output: &'a str) -> Option<&'a str> {
        if !self.metric.against_label {
            return Some(self.regex.find(output)?.as_str());
        }
        // The first group that took part, so that each branch of `a(x)|b(y)` can have one.
        let group = self
            .regex
            .captures(output)?
            .iter()
            .skip(1)
            .flatten()
            .next()?;
        Some(group.as_str())
    }
}
