//! The rubric, and a run's marks against it. It is arithmetic on recorded results.

mod comparison;
mod marks;

use sealbook_ledger::limits::SCORE_MAGNITUDE;
use sealbook_ledger::{Result, bad_input, choices, strict};
use sealbook_messages::some_of;

pub use self::marks::{RubricMark, RubricMarks};
use super::goal::Frozen;
use crate::run::plan::Metric;

strict! {
    /// What the candidate must reach on one metric.
    #[derive(Default)]
    #[serde(default)]
    pub struct Criterion {
        pub metric: String,
        pub at_least: Option<f64>,
        pub at_most: Option<f64>,
        pub beats_baseline: bool,
        /// The expected calibration error. A lab's predictions state their confidence.
        pub ece_at_most: Option<f64>,
        /// Elsewhere, the metric that holds each output's confidence.
        pub confidence: Option<String>,
    }
}

choices! {
    /// One thing that a run must meet. The last two are asked of every run, whatever the rubric.
    pub enum Demand { AtLeast, AtMost, BeatsBaseline, EceAtMost, Guardrails, Fresh }
}

impl Criterion {
    /// Each demand, with its threshold.
    pub fn demands(&self, alpha: f64) -> impl Iterator<Item = (Demand, f64)> + use<> {
        let all = [
            (Demand::AtLeast, self.at_least),
            (Demand::AtMost, self.at_most),
            (Demand::BeatsBaseline, self.beats_baseline.then_some(alpha)),
            (Demand::EceAtMost, self.ece_at_most),
        ];
        all.into_iter()
            .filter_map(|(demand, threshold)| Some((demand, threshold?)))
    }

    pub(super) fn check(&self) -> Result<()> {
        let thresholds: Vec<f64> = [self.at_least, self.at_most, self.ece_at_most]
            .into_iter()
            .flatten()
            .collect();
        let asks_something = self.beats_baseline || !thresholds.is_empty();
        let is_in_range = thresholds
            .iter()
            .all(|value| value.abs() <= SCORE_MAGNITUDE);
        if !asks_something || !is_in_range {
            return Err(bad_input!("rubric-criterion-empty", metric = self.metric));
        }
        Ok(())
    }

    /// Its metrics must be the goal's, and a calibration error needs confidences to go by.
    pub(super) fn check_against(&self, frozen: &Frozen) -> Result<()> {
        let metric = find_metric(frozen, &self.metric)?;
        let confidence = match &self.confidence {
            Some(name) => Some(find_metric(frozen, name)?),
            None => None,
        };
        if self.ece_at_most.is_none() && confidence.is_none() {
            return Ok(());
        }

        let is_lab = frozen.template.is_none();
        let is_share = |metric: &Metric| metric.range() == Some([0.0, 1.0]);
        let can_calibrate = match confidence {
            None => is_lab && metric.primary,
            Some(confidence) => !is_lab && is_share(metric) && is_share(confidence),
        };
        if !can_calibrate || self.ece_at_most.is_none() {
            return Err(bad_input!("rubric-calibration", metric = self.metric));
        }
        Ok(())
    }
}

fn find_metric<'a>(frozen: &'a Frozen, name: &str) -> Result<&'a Metric> {
    if let Some(metric) = frozen.metrics.iter().find(|metric| metric.name == name) {
        return Ok(metric);
    }
    let known = some_of(frozen.metrics.iter().map(|metric| &metric.name));
    Err(bad_input!(
        "metric-not-compared",
        metric = name,
        known = known
    ))
}
