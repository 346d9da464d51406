//! `tool_calls`: how often an output calls a tool, or the metric's tool.

use sealbook_import::content::tool_calls;

use super::reading::ScoredOutput;
use super::spec::{MetricSetting, OrGap, ScoreRange, ScoreSource, ScorerSpec, UsualDirection};
use super::tool_called::check_tool;
use crate::run::plan::Metric;

pub(super) const SPEC: ScorerSpec = ScorerSpec {
    source: ScoreSource::Turns {
        check: check_tool,
        score,
    },
    settings: &[MetricSetting::Tool],
    direction: UsualDirection::LESS_IS_BETTER,
    range: ScoreRange::OfQuestion,
    unit: None,
    uses_labels: Metric::shows_reference,
};

fn score(metric: &Metric, output: &ScoredOutput) -> OrGap<f64> {
    let counted = tool_calls(output.turns)
        .filter(|call| metric.tool.as_ref().is_none_or(|tool| *tool == call.name));
    Ok(counted.count() as f64)
}
