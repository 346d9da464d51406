//! The results as tables of text.

use sealbook_messages::{code, some_of, tr};
use sealbook_study::run::analysis::{ConditionMean, Contrast, Pareto, ParetoPoint};
use sealbook_study::wording::number::{missing, p_value, percent, span};
use serde::{Deserialize, Serialize};

use super::ResultsView;
use crate::view::verdict;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TextTable {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl TextTable {
    /// Without the columns that are empty in every row.
    pub(crate) fn new<const N: usize>(
        columns: [String; N],
        rows: impl Iterator<Item = [String; N]>,
    ) -> Self {
        let rows: Vec<[String; N]> = rows.collect();
        let is_used: Vec<bool> = (0..N)
            .map(|column| rows.iter().any(|row| !row[column].is_empty()))
            .collect();
        let kept = |row: [String; N]| {
            row.into_iter()
                .zip(&is_used)
                .filter(|(_, is_used)| **is_used)
                .map(|(cell, _)| cell)
                .collect()
        };
        Self {
            columns: kept(columns),
            rows: rows.into_iter().map(kept).collect(),
        }
    }

    pub fn to_markdown(&self) -> String {
        let line = |cells: &Vec<String>| {
            format!(
                "| {} |\n",
                cells
                    .iter()
                    .map(|cell| markdown_text(cell))
                    .collect::<Vec<_>>()
                    .join(" | ")
            )
        };
        let rule = format!("|{}\n", " --- |".repeat(self.columns.len()));
        [line(&self.columns), rule]
            .into_iter()
            .chain(self.rows.iter().map(line))
            .collect()
    }
}

/// Text that Markdown shows as it is, on one line, and that mentions nobody in a pull request.
pub fn markdown_text(text: &str) -> String {
    let escape = |letter: char| match letter {
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' | '!' => format!("\\{letter}"),
        '<' => "&lt;".to_owned(),
        '&' => "&amp;".to_owned(),
        '@' => "@&#8203;".to_owned(),
        _ if letter.is_control() => " ".to_owned(),
        _ => letter.to_string(),
    };
    sealbook_messages::in_reading_order(text)
        .chars()
        .map(escape)
        .collect()
}

impl ResultsView {
    /// Each condition's own mean of each metric, the primary first.
    pub fn means_table(&self) -> TextTable {
        let row = |mean: &ConditionMean| {
            let scale = self.scale(&mean.metric);
            let is_binary = self.results.metrics[self.position(&mean.metric)].binary;
            let count = |value: f64| format!("{}/{}", libm::round(value * mean.n as f64), mean.n);
            let nulls = mean
                .nulls
                .iter()
                .map(|(gap, count)| tr!("count-gap", count = count, gap = verdict::gap_name(*gap)));
            let against = scale
                .is_preference
                .then(|| tr!("win-rate-against", baseline = self.results.baseline));
            let failures =
                (mean.failures > 0).then(|| tr!("count-failures", count = mean.failures));
            let flags = mean.flags.iter().map(|flag| tr!("flag", flag = code(flag)));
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
                against
                    .into_iter()
                    .chain(failures)
                    .chain(nulls)
                    .chain(flags)
                    .collect::<Vec<_>>()
                    .join(", "),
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
        let is_own_opponent = |mean: &&ConditionMean| {
            self.scale(&mean.metric).is_preference
                && mean.name == self.results.baseline
                && mean.failures == 0
        };
        let mut means: Vec<&ConditionMean> = self
            .results
            .conditions
            .iter()
            .filter(|mean| !is_own_opponent(mean))
            .collect();
        means.sort_by_key(|mean| mean.metric != self.results.primary);
        TextTable::new(columns, means.into_iter().map(row))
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
        TextTable::new(columns, self.results.contrasts.iter().map(row))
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
            let standing = [
                is_on,
                point.frontier_share.map_or_else(missing, percent),
                some_of(&point.dominates),
            ];
            [point.name.clone()]
                .into_iter()
                .chain(means)
                .chain(standing)
                .collect()
        };
        let standing = [
            tr!("column-frontier"),
            tr!("column-frontier-share"),
            tr!("column-dominates"),
        ];
        let columns = [tr!("column-condition")]
            .into_iter()
            .chain(pareto.metrics.iter().cloned())
            .chain(standing);
        TextTable {
            columns: columns.collect(),
            rows: pareto.points.iter().map(row).collect(),
        }
    }

    pub(crate) fn contrasts_of(&self, metric: usize) -> impl Iterator<Item = &Contrast> + Clone {
        self.results
            .contrasts
            .iter()
            .filter(move |contrast| contrast.metric == self.results.metrics[metric].name)
    }

    pub(crate) fn contrast_name(
        &self,
        Contrast {
            baseline,
            candidate,
            ..
        }: &Contrast,
    ) -> String {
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
    let excluded =
        (contrast.excluded > 0).then(|| tr!("count-excluded", count = contrast.excluded));
    let flags = contrast
        .flags
        .iter()
        .map(|flag| tr!("flag", flag = code(flag)));
    excluded
        .into_iter()
        .chain(flags)
        .collect::<Vec<_>>()
        .join(", ")
}

#[test]
fn markdown_keeps_text_as_text() {
    assert_eq!(
        markdown_text("a|b\n<img> [x](y) @all"),
        "a\\|b &lt;img> \\[x\\](y) @&#8203;all"
    );
}
