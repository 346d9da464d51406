//! `tool_called`: whether the output calls the metric's tool, or those of the label.

use sealbook_import::Gap;
use sealbook_import::content::tool_calls;
use sealbook_ledger::{Result, bad_input};

use super::reading::ScoredOutput;
use super::spec::{MetricSetting, OrGap, ScoreRange, ScoreSource, ScorerSpec, UsualDirection};
use super::wanted_calls;
use crate::run::plan::Metric;

pub(super) const SPEC: ScorerSpec = ScorerSpec {
    source: ScoreSource::Turns {
        check: check_tool,
        score,
    },
    settings: &[MetricSetting::Tool, MetricSetting::OnlyThese],
    direction: UsualDirection::MORE_IS_BETTER,
    range: ScoreRange::RightOrWrong,
    unit: None,
    uses_labels: |metric| metric.tool.is_none(),
};

pub(super) fn check_tool(metric: &Metric) -> Result<()> {
    if metric
        .tool
        .as_ref()
        .is_some_and(|tool| tool.trim().is_empty())
    {
        return Err(bad_input!("plan-setting-missing", setting = "tool"));
    }
    Ok(())
}

fn score(metric: &Metric, output: &ScoredOutput) -> OrGap<f64> {
    let wanted: Vec<String> = match &metric.tool {
        Some(tool) => vec![tool.clone()],
        None => {
            let names = wanted_calls::in_label(output)?.into_iter();
            names
                .map(|call| call.name.ok_or(Gap::NoLabel))
                .collect::<OrGap<_>>()?
        }
    };
    let called: Vec<&String> = tool_calls(output.turns).map(|call| &call.name).collect();
    let has_all = wanted.iter().all(|name| called.contains(&name));
    let has_others = called.iter().any(|&name| !wanted.contains(name));
    let allows_others = !metric.only_these && !wanted.is_empty();
    Ok(f64::from(has_all && (allows_others || !has_others)))
}
