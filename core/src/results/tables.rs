//! The results as tables of text.

use sealbook_messages::{code, some_of, tr};
use sealbook_study::run::analysis::{ConditionMean, Contrast, Pareto, ParetoPoint};

use super::ResultsView;
use super::exclusions::gap_name;
use crate::table::TextTable;
use crate::wording::number::{missing, p_value, percent, span};

impl ResultsView {
    /// Each condition's own mean of each metric, the primary first.
    pub fn means_table(&self) -> TextTable {
        let row = |mean: &ConditionMean| {
            let scale = self.scale(&mean.metric);
            let is_binary = self.results.metrics[self.position(&mean.metric)].binary;
            let count = |value: f64| format!("{}/{}", libm::round(value * mean.n as f64), mean.n);
            [
                mean.metric.clone(),
                mean.name.clone(),
                mean.mean.map_or_else(missing, |value| scale.value(value)),
                span(mean.ci_lo, mean.ci_hi, |end| scale.value(end)),
                mean.replicate_sd
                    .map(|sd| format!("± {}", scale.amount(sd)))
                    .unwrap_or_default(),
                mean.mean
                    .filter(|_| is_binary)
                    .map_or_else(|| mean.n.to_string(), count),
                self.notes_on_mean(mean),
            ]
        };
        let interval = tr!("column-interval", level = self.level());
        let columns = [
            tr!("column-metric"),
            tr!("column-condition"),
            tr!("column-mean"),
            interval,
            tr!("column-sd"),
            tr!("column-cases"),
            tr!("column-notes"),
        ];
        let is_baseline_against_itself = |mean: &&ConditionMean| {
            self.scale(&mean.metric).is_preference
                && mean.name == self.results.baseline
                && mean.failures == 0
        };
        let mut means: Vec<&ConditionMean> = self
            .results
            .conditions
            .iter()
            .filter(|mean| !is_baseline_against_itself(mean))
            .collect();
        means.sort_by_key(|mean| mean.metric != self.results.primary);
        TextTable::new(columns, means.into_iter().map(row))
    }

    fn notes_on_mean(&self, mean: &ConditionMean) -> String {
        let mut notes = Vec::new();
        if self.scale(&mean.metric).is_preference {
            notes.push(tr!("win-rate-against", baseline = self.results.baseline));
        }
        if mean.failures > 0 {
            notes.push(tr!("count-failures", count = mean.failures));
        }
        for (gap, count) in &mean.nulls {
            notes.push(tr!("count-gap", count = count, gap = gap_name(*gap)));
        }
        for flag in &mean.flags {
            notes.push(tr!("flag", flag = code(flag)));
        }
        notes.join(", ")
    }

    /// Every contrast, in the short form.
    pub fn contrasts_table(&self) -> TextTable {
        let row = |contrast: &Contrast| {
            [
                contrast.metric.clone(),
                format!("{} − {}", contrast.candidate, contrast.baseline),
                self.scale(&contrast.metric).short_form(contrast),
                contrast.p_adjusted.map_or_else(missing, p_value),
                cases_in_words(contrast),
                notes(contrast),
            ]
        };
        let difference = tr!("column-short-form", level = self.level());
        let columns = [
            tr!("column-metric"),
            tr!("column-contrast"),
            difference,
            tr!("column-p"),
            tr!("column-cases"),
            tr!("column-notes"),
        ];
        TextTable::new(columns, self.contrasts_in_order().map(row))
    }

    /// Among the many metrics of a quick compare, the primary comes first, so that the start of a
    /// table has it. A plan's are in the plan's order.
    pub(super) fn contrasts_in_order(&self) -> impl Iterator<Item = &Contrast> {
        let mut contrasts: Vec<&Contrast> = self.results.contrasts.iter().collect();
        if self.results.assumed.is_some() {
            contrasts.sort_by_key(|contrast| contrast.metric != self.results.primary);
        }
        contrasts.into_iter()
    }

    /// What the forest chart of a metric shows.
    pub fn forest_table(&self, metric: usize) -> TextTable {
        let row = |contrast: &Contrast| {
            let scale = self.scale(&contrast.metric);
            [
                self.contrast_name(contrast),
                contrast
                    .mean_diff
                    .map_or_else(missing, |difference| scale.difference(difference)),
                span(contrast.ci_lo, contrast.ci_hi, |end| scale.signed(end)),
                contrast.p_adjusted.map_or_else(missing, p_value),
                if contrast.significant {
                    tr!("option-yes")
                } else {
                    tr!("option-no")
                },
                cases_in_words(contrast),
            ]
        };
        let interval = tr!("column-interval", level = self.level());
        let columns = [
            tr!("column-condition"),
            tr!("column-difference"),
            interval,
            tr!("column-p"),
            tr!("column-significant"),
            tr!("column-cases"),
        ];
        TextTable::new(columns, self.contrasts_of(metric).map(row))
    }

    /// Each condition's means, and whether it is on the frontier.
    pub fn frontier_table(&self, pareto: &Pareto) -> TextTable {
        let row = |point: &ParetoPoint| {
            let means = pareto
                .metrics
                .iter()
                .zip(&point.means)
                .map(|(metric, estimate)| self.scale(metric).value(estimate.mean));
            let is_on = if pareto.frontier.contains(&point.name) {
                tr!("option-yes")
            } else {
                tr!("option-no")
            };
            let mut row = vec![point.name.clone()];
            row.extend(means);
            row.push(is_on);
            row.push(point.frontier_share.map_or_else(missing, percent));
            row.push(some_of(&point.dominates));
            row
        };
        let mut columns = vec![tr!("column-condition")];
        columns.extend(pareto.metrics.iter().cloned());
        columns.extend([
            tr!("column-frontier"),
            tr!("column-frontier-share"),
            tr!("column-dominates"),
        ]);
        TextTable {
            columns,
            rows: pareto.points.iter().map(row).collect(),
        }
    }

    pub(crate) fn contrasts_of(&self, metric: usize) -> impl Iterator<Item = &Contrast> + Clone {
        self.results
            .contrasts
            .iter()
            .filter(move |contrast| contrast.metric == self.results.metrics[metric].name)
    }

    pub(crate) fn contrast_name(&self, contrast: &Contrast) -> String {
        let Contrast {
            baseline,
            candidate,
            ..
        } = contrast;
        if *baseline == self.results.baseline {
            candidate.clone()
        } else {
            format!("{candidate} − {baseline}")
        }
    }
}

pub(crate) fn cases_in_words(contrast: &Contrast) -> String {
    let Contrast { n, clusters, .. } = contrast;
    if n == clusters {
        n.to_string()
    } else {
        tr!("count-in-clusters", n = n, clusters = clusters)
    }
}

pub(crate) fn notes(contrast: &Contrast) -> String {
    let mut notes = Vec::new();
    if contrast.excluded > 0 {
        notes.push(tr!("count-excluded", count = contrast.excluded));
    }
    for flag in &contrast.flags {
        notes.push(tr!("flag", flag = code(flag)));
    }
    notes.join(", ")
}
