//! A rubric's marks in words.

use sealbook_messages::{code, tr};
use sealbook_study::research::Goal;
use sealbook_study::research::rubric::{Demand, RubricMark, RubricMarks};

use super::number::{missing, p_value, significant};
use super::tone::{CheckLine, Tone};

/// What a mark demands, and what was found.
pub fn mark_as_check(mark: &RubricMark) -> CheckLine {
    let value = match mark.value {
        None => missing(),
        Some(value) if mark.demand == Demand::BeatsBaseline => p_value(value),
        Some(value) => significant(value),
    };
    let holds = match mark.holds {
        None => "unknown",
        Some(true) => "yes",
        Some(false) => "no",
    };
    CheckLine {
        tone: Tone::of(mark.holds),
        title: mark_title(mark),
        detail: tr!(
            "rubric-found",
            demand = code(&mark.demand),
            value = value,
            holds = holds
        ),
    }
}

/// What a mark demands.
pub fn mark_title(mark: &RubricMark) -> String {
    demand_in_words(mark.metric.as_ref(), mark.demand, mark.threshold)
}

/// One line for each mark.
pub fn marks_in_words(marks: &RubricMarks) -> Vec<String> {
    let line =
        |check: CheckLine| format!("{} {}: {}", check.tone.mark(), check.title, check.detail);
    marks.0.iter().map(mark_as_check).map(line).collect()
}

/// Everything that a goal's criteria demand.
pub fn demands_in_words(goal: &Goal, alpha: f64) -> Vec<String> {
    let mut demands = Vec::new();
    for criterion in &goal.verification {
        for (demand, threshold) in criterion.demands(alpha) {
            demands.push(demand_in_words(
                Some(&criterion.metric),
                demand,
                Some(threshold),
            ));
        }
    }
    demands
}

/// One demand, with its metric and its threshold where it has them.
pub fn demand_in_words(metric: Option<&String>, demand: Demand, threshold: Option<f64>) -> String {
    let threshold = match threshold {
        None => String::new(),
        Some(alpha) if demand == Demand::BeatsBaseline => significant(alpha),
        Some(threshold) => threshold.to_string(),
    };
    let metric = metric.map_or("", String::as_str);
    tr!(
        "rubric-demand",
        demand = code(&demand),
        metric = metric,
        threshold = threshold
    )
}
