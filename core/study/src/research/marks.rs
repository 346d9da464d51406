//! A rubric's marks in words.

use sealbook_messages::{code, tr};

use super::rubric::{Demand, RubricMark, RubricMarks};
use crate::wording::number::{missing, p_value, significant};
use crate::wording::tone::{CheckLine, Tone};

impl RubricMark {
    pub fn title(&self) -> String {
        demand_in_words(self.metric.as_ref(), self.demand, self.threshold)
    }

    pub fn as_check(&self) -> CheckLine {
        let value = self.value.map_or_else(missing, |own| {
            if self.demand == Demand::BeatsBaseline {
                p_value(own)
            } else {
                significant(own)
            }
        });
        let holds = self
            .holds
            .map_or("unknown", |holds| if holds { "yes" } else { "no" });
        check(
            self.holds,
            self.title(),
            tr!(
                "rubric-found",
                demand = code(&self.demand),
                value = value,
                holds = holds
            ),
        )
    }
}

pub fn marks_in_words(marks: &RubricMarks) -> Vec<String> {
    marks
        .0
        .iter()
        .map(RubricMark::as_check)
        .map(|own| format!("{} {}: {}", own.tone.mark(), own.title, own.detail))
        .collect()
}

fn check(holds: Option<bool>, title: String, detail: String) -> CheckLine {
    CheckLine {
        tone: Tone::of(holds),
        title,
        detail,
    }
}

pub fn demand_in_words(metric: Option<&String>, demand: Demand, threshold: Option<f64>) -> String {
    let threshold = threshold.map(|own| {
        if demand == Demand::BeatsBaseline {
            significant(own)
        } else {
            own.to_string()
        }
    });
    tr!(
        "rubric-demand",
        demand = code(&demand),
        metric = metric.cloned().unwrap_or_default(),
        threshold = threshold.unwrap_or_default()
    )
}

impl super::Goal {
    pub fn demands_in_words(&self, alpha: f64) -> Vec<String> {
        let demands = self
            .verification
            .iter()
            .flat_map(|own| own.demands(alpha).map(move |demand| (own, demand)));
        demands
            .map(|(own, (demand, threshold))| {
                demand_in_words(Some(&own.metric), demand, Some(threshold))
            })
            .collect()
    }
}
