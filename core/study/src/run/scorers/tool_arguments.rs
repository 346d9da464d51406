//! `tool_arguments`: whether the output calls a tool with the metric's arguments, or makes the
//! calls of the label. Arguments are compared as JSON.

use sealbook_import::Gap;
use sealbook_import::content::{ToolCall, tool_calls};
use sealbook_ledger::{Result, bad_input};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::reading::ScoredOutput;
use super::spec::{MetricSetting, OrGap, ScoreRange, ScoreSource, ScorerSpec, UsualDirection};
use super::tool_called::check_tool;
use super::wanted_calls::{self, WantedCall, arguments_of};
use crate::run::plan::Metric;

pub(super) const SPEC: ScorerSpec = ScorerSpec {
    source: ScoreSource::Turns { check, score },
    settings: &[
        MetricSetting::Tool,
        MetricSetting::Arguments,
        MetricSetting::OnlyThese,
    ],
    direction: UsualDirection::MORE_IS_BETTER,
    range: ScoreRange::RightOrWrong,
    unit: None,
    uses_labels: |metric| metric.arguments.is_none(),
};

/// A plan may write the arguments as JSON text, or as a table of its own.
pub(crate) fn text_or_table<'de, D: Deserializer<'de>>(
    reader: D,
) -> std::result::Result<Option<String>, D::Error> {
    Ok(match Value::deserialize(reader)? {
        Value::Null => None,
        Value::String(text) => Some(text),
        table => Some(table.to_string()),
    })
}

fn check(metric: &Metric) -> Result<()> {
    check_tool(metric)?;
    let is_object =
        |text: &str| serde_json::from_str::<Value>(text).is_ok_and(|json| json.is_object());
    if !metric.arguments.as_deref().is_none_or(is_object) {
        return Err(bad_input!("plan-arguments-not-json"));
    }
    Ok(())
}

fn score(metric: &Metric, output: &ScoredOutput) -> OrGap<f64> {
    let wanted = wanted_by(metric, output)?;
    let mut unmatched: Vec<&ToolCall> = tool_calls(output.turns)
        .filter(|call| metric.tool.as_ref().is_none_or(|tool| *tool == call.name))
        .collect();
    for call in &wanted {
        let Some(position) = unmatched.iter().position(|made| fulfils(made, call)) else {
            return Ok(0.0);
        };
        unmatched.remove(position);
    }
    let allows_others = !metric.only_these && !wanted.is_empty();
    Ok(f64::from(allows_others || unmatched.is_empty()))
}

/// Where the metric names a tool, a label's calls of other tools are not its concern.
fn wanted_by(metric: &Metric, output: &ScoredOutput) -> OrGap<Vec<WantedCall>> {
    if let Some(arguments) = &metric.arguments {
        return Ok(vec![WantedCall {
            name: None,
            arguments: Some(arguments_of(arguments)),
        }]);
    }
    let mut calls = wanted_calls::in_label(output)?;
    if metric.tool.is_some() && !calls.is_empty() {
        calls.retain(|call| call.name.is_none() || call.name == metric.tool);
        if calls.is_empty() {
            return Err(Gap::NotApplicable);
        }
    }
    if calls.iter().any(|call| call.arguments.is_none()) {
        return Err(Gap::NoLabel);
    }
    // A call of any tool must not use up the one call of a tool that is named.
    calls.sort_by_key(|call| call.name.is_none());
    Ok(calls)
}

fn fulfils(made: &ToolCall, wanted: &WantedCall) -> bool {
    let has_arguments = |arguments: &Value| is_same_json(&arguments_of(&made.arguments), arguments);
    wanted.name.as_ref().is_none_or(|name| *name == made.name)
        && wanted.arguments.as_ref().is_some_and(has_arguments)
}

/// The order of keys does not count, and `2` is `2.0`.
fn is_same_json(first: &Value, second: &Value) -> bool {
    match (first, second) {
        (Value::Number(first), Value::Number(second)) if first.is_f64() || second.is_f64() => {
            first.as_f64() == second.as_f64()
        }
        (Value::Array(first), Value::Array(second)) => {
            let mut side_by_side = first.iter().zip(second);
            first.len() == second.len() && side_by_side.all(|(a, b)| is_same_json(a, b))
        }
        (Value::Object(first), Value::Object(second)) => {
            let is_in_second = |(key, value): (&String, &Value)| {
                second
                    .get(key)
                    .is_some_and(|other| is_same_json(value, other))
            };
            first.len() == second.len() && first.iter().all(is_in_second)
        }
        _ => first == second,
    }
}
