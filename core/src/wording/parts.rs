//! What a metric reads of a conversation, and which calls of tools it looks for.

use sealbook_messages::{code, excerpt, tr};
use sealbook_study::run::Run;
use sealbook_study::run::plan::{Metric, Scorer};
use sealbook_study::run::scorers::{MetricSetting, OutputPart};

/// These settings of a metric, each in a few words, for the summary of a plan.
pub(crate) fn settings(metric: &Metric) -> Vec<String> {
    let all = [
        part_read(metric).map(|part| tr!("metric-reads", part = part)),
        tool(metric),
        arguments(metric),
        metric.only_these.then(|| tr!("metric-only-these")),
    ];
    all.into_iter().flatten().collect()
}

/// What a tool's scorer looks for, as the subject of the message `method-scoring`. `None` for any
/// other scorer.
pub(crate) fn calls_sought(metric: &Metric) -> Option<String> {
    match metric.scorer {
        Scorer::ToolCalled => Some(tool(metric).unwrap_or_else(|| tr!("method-label-tools"))),
        Scorer::ToolCalls => Some(tool(metric).unwrap_or_else(|| tr!("method-any-tool"))),
        Scorer::ToolArguments => {
            let calls = match arguments(metric) {
                Some(arguments) => tr!("method-planned-call", arguments = arguments),
                None => tr!("method-label-calls"),
            };
            Some(match tool(metric) {
                Some(tool) => tr!("method-call-of-tool", calls = calls, tool = tool),
                None => calls,
            })
        }
        _ => None,
    }
}

/// The sentences of a report's method on which parts were scored.
pub(crate) fn method(run: &Run) -> Vec<String> {
    let mut lines = Vec::new();
    let metrics = &run.plan.metrics;
    let reads_answers =
        |metric: &Metric| metric.scorer.takes(MetricSetting::Part) && part_read(metric).is_none();
    let mut outputs = run.outputs.values();
    if metrics.iter().any(reads_answers) && outputs.any(|output| output.conversation.is_some()) {
        lines.push(tr!("method-final-answer"));
    }
    for metric in metrics {
        if let Some(part) = part_read(metric) {
            lines.push(tr!("method-reads", metric = metric.name, part = part));
        }
        if metric.only_these {
            lines.push(tr!("method-only-these", metric = metric.name));
        }
    }
    lines
}

/// `None` for the final answer.
fn part_read(metric: &Metric) -> Option<String> {
    match (&metric.field, metric.part) {
        (Some(field), _) => Some(tr!("metric-field", field = excerpt(field, 60))),
        (None, OutputPart::Answer) => None,
        (None, part) => Some(tr!("output-part", part = code(&part))),
    }
}

fn tool(metric: &Metric) -> Option<String> {
    let tool = metric.tool.as_ref()?;
    Some(tr!("metric-tool", tool = excerpt(tool, 100)))
}

fn arguments(metric: &Metric) -> Option<String> {
    let arguments = metric.arguments.as_ref()?;
    Some(tr!("metric-arguments", arguments = excerpt(arguments, 200)))
}
