//! `contains`: whether the output has the label in it, or the metric's pattern.

use sealbook_ledger::{Result, bad_input};

use super::spec::{
    MetricSetting, OrGap, ScoreRange, ScoreSource, ScorerSpec, TextRule, UsualDirection, cased,
};
use super::{text, words};
use crate::run::plan::Metric;

pub(super) const SPEC: ScorerSpec = ScorerSpec {
    source: ScoreSource::Text(rule_of),
    settings: &[
        MetricSetting::Part,
        MetricSetting::Field,
        MetricSetting::Strict,
        MetricSetting::Pattern,
        MetricSetting::IgnoreCase,
    ],
    direction: UsualDirection::MORE_IS_BETTER,
    range: ScoreRange::RightOrWrong,
    unit: None,
    uses_labels: |metric| metric.pattern.is_none(),
};

fn rule_of(metric: &Metric) -> Result<Box<dyn TextRule + '_>> {
    if metric.pattern.as_deref() == Some("") {
        return Err(bad_input!("plan-setting-missing", setting = "pattern"));
    }
    Ok(Box::new(ContainsRule(metric)))
}

struct ContainsRule<'a>(&'a Metric);

impl TextRule for ContainsRule<'_> {
    fn score(&self, output: &str, label: OrGap<&str>) -> OrGap<f64> {
        let metric = self.0;
        let pattern = metric.pattern.as_deref();
        if metric.strict {
            let wanted = cased(metric, pattern.map_or(label, Ok)?);
            return Ok(f64::from(cased(metric, output).contains(&wanted)));
        }
        let is_found = match pattern {
            // Blanks are no word, so a plan that looks for them means them as they are.
            Some(blanks) if blanks.trim().is_empty() => output.contains(blanks),
            Some(pattern) => words::contains(output, pattern),
            None => {
                text::is_same_answer(output, label?)
                    || words::contains(output, text::bare_label(label?))
            }
        };
        Ok(f64::from(is_found))
    }
}
