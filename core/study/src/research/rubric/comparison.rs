//! The figures that a mark rests on. A missing score never helps the candidate.

use sealbook_ledger::versions::MethodVersion;
use sealbook_stats::ROUNDING;

use super::{Criterion, Demand};
use crate::research::cycle::Comparison;
use crate::run::analysis::{ConditionMean, Contrast, Flag, MetricSummary, Results, Verdict};

impl<'a> Comparison<'a> {
    /// The candidate against the baseline on one metric, once the run is evaluated.
    pub fn contrast(&self, metric: &str) -> Option<&'a Contrast> {
        self.run.results()?.contrasts.iter().find(|contrast| {
            contrast.metric == metric
                && contrast.baseline == self.baseline
                && contrast.candidate == self.candidate
        })
    }

    /// The difference, signed so that larger is better.
    pub fn gain(&self, metric: &str) -> Option<f64> {
        let direction = self.metric_summary(metric)?.direction;
        Some(direction.gain(self.contrast(metric)?.mean_diff?))
    }

    /// A condition's mean on one metric.
    pub fn mean(&self, metric: &str, condition: &str) -> Option<f64> {
        self.condition_summary(metric, condition)?.mean
    }

    /// The share of a condition's scores that it should have and lacks. Method version 1 passes
    /// over them.
    pub fn lacking_share(&self, metric: &str, condition: &str) -> f64 {
        if self.run.versions.method == MethodVersion::V1 {
            return 0.0;
        }
        let Some(summary) = self.condition_summary(metric, condition) else {
            return 0.0;
        };
        let mut cells = self.run.roster.len() * self.run.plan.replicates as usize;
        let mut lacking = 0;
        for (gap, count) in &summary.nulls {
            if gap.lies_in_the_case() {
                cells = cells.saturating_sub(*count);
            } else {
                lacking += count;
            }
        }
        lacking as f64 / cells.max(lacking).max(1) as f64
    }

    /// The candidate's mean, with each score that it lacks counted against the demand.
    pub(super) fn cautious_mean(&self, metric: &str, demand: Demand) -> Option<f64> {
        let mean = self.mean(metric, &self.candidate)?;
        let [low, high] = self.metric_summary(metric)?.bounds()?;
        let against = if demand == Demand::AtLeast { low } else { high };
        Some(mean + (against - mean) * self.lacking_share(metric, &self.candidate))
    }

    /// A calibration error, with each forecast that lacks its score or its confidence counted as
    /// wholly wrong.
    pub(super) fn cautious_error(&self, error: f64, criterion: &Criterion) -> f64 {
        let metrics = [&criterion.metric].into_iter().chain(&criterion.confidence);
        let lacking: f64 = metrics
            .map(|metric| self.lacking_share(metric, &self.candidate))
            .sum();
        error + (1.0 - error) * lacking.min(1.0)
    }

    pub(super) fn beats_baseline(&self, metric: &str, alpha: f64) -> bool {
        let (Some(results), Some(contrast)) = (self.run.results(), self.contrast(metric)) else {
            return false;
        };
        let is_in_doubt = contrast.flags.contains(&Flag::NullsCouldReverse)
            || contrast.flags.contains(&Flag::RatersDisagree);
        gate_allows(results, metric)
            && !is_in_doubt
            && self.gain(metric).is_some_and(|gain| gain > 0.0)
            && contrast.excludes_zero(ROUNDING)
            && contrast.p_value.is_some_and(|p| p <= alpha)
    }

    fn metric_summary(&self, metric: &str) -> Option<&'a MetricSummary> {
        let metrics = &self.run.results()?.metrics;
        metrics.iter().find(|summary| summary.name == metric)
    }

    fn condition_summary(&self, metric: &str, condition: &str) -> Option<&'a ConditionMean> {
        let conditions = &self.run.results()?.conditions;
        conditions
            .iter()
            .find(|summary| summary.metric == metric && summary.name == condition)
    }
}

/// No default may have decided the run. On the primary metric, the plan's own verdict applies as
/// well, and so its minimum effect.
fn gate_allows(results: &Results, metric: &str) -> bool {
    let Some(gate) = &results.gate else {
        return true;
    };
    let is_cut_short = gate
        .candidates
        .iter()
        .any(|judged| judged.decisive_default.is_some());
    !is_cut_short && (metric != results.primary || gate.verdict == Verdict::Adopt)
}
