//! What can be said of all the metrics together.

use sealbook_messages::{some_of, tr};
use sealbook_study::run::analysis::Contrast;

use super::verdict::ContrastSide;
use super::{ResultsView, tables};
use crate::table::TextTable;
use crate::wording::number::missing;

/// What leads the results where no metric is known to be the primary one.
#[derive(Debug, Clone, PartialEq)]
pub struct Overview {
    pub sentence: String,
    pub table: TextTable,
}

impl ResultsView {
    /// Every contrast in one table. `None` where a headline about the primary metric leads.
    pub fn overview(&self) -> Option<Overview> {
        if self.knows_primary() {
            return None;
        }
        let row = |contrast: &Contrast| {
            let scale = self.scale(&contrast.metric);
            let mean = |mean: Option<f64>| mean.map_or_else(missing, |mean| scale.value(mean));
            [
                contrast.metric.clone(),
                contrast.candidate.clone(),
                tr!(
                    "check-from-to",
                    before = mean(contrast.baseline_mean),
                    after = mean(contrast.candidate_mean)
                ),
                scale.with_interval(contrast),
                self.outcome(contrast),
                tables::cases_in_words(contrast),
            ]
        };
        let columns = [
            tr!("column-metric"),
            tr!("column-condition"),
            tr!("column-mean"),
            tr!("column-short-form", level = self.level()),
            tr!("column-outcome"),
            tr!("column-cases"),
        ];
        let sentence = tr!(
            "overview",
            count = self.results.metrics.len(),
            baseline = self.results.baseline
        );
        Some(Overview {
            sentence,
            table: TextTable::new(columns, self.contrasts_in_order().map(row)),
        })
    }

    /// It is made of the same contrasts as the headline, each on its own pairs, and so cannot
    /// contradict it. The frontier could, as it keeps only the cases that have every score.
    pub(super) fn over_all_metrics(&self, candidate: &str) -> Option<String> {
        let metrics = self
            .results
            .metrics
            .iter()
            .filter(|metric| self.knows_direction(&metric.name));
        let contrasts = metrics.filter_map(|metric| self.results.contrast(&metric.name, candidate));
        let contrasts: Vec<&Contrast> = contrasts.filter(|contrast| contrast.n > 0).collect();
        if contrasts.len() < 2 || !self.knows_direction(&self.results.primary) {
            return None;
        }
        let on_side = |side: ContrastSide| -> Vec<&String> {
            contrasts
                .iter()
                .filter(|contrast| self.side(contrast) == side)
                .map(|contrast| &contrast.metric)
                .collect()
        };
        let better = on_side(ContrastSide::Better);
        let worse = on_side(ContrastSide::Worse);
        let step = match (better.is_empty(), worse.is_empty()) {
            (false, false) => "trade_off",
            (false, true) => "better",
            (true, false) => "worse",
            (true, true) => "unclear",
        };
        let fewest = contrasts.iter().map(|contrast| contrast.n).min()?;
        let most = contrasts.iter().map(|contrast| contrast.n).max()?;
        let sentence = tr!(
            "over-all-metrics",
            count = contrasts.len(),
            scope = if contrasts.len() == self.results.metrics.len() {
                "all"
            } else {
                "some"
            },
            cases = if fewest == most {
                most.to_string()
            } else {
                tr!("span", lo = fewest, hi = most)
            },
            step = step,
            candidate = candidate,
            baseline = self.results.baseline,
            better = some_of(better),
            worse = some_of(worse),
        );
        let in_doubt: Vec<&String> = contrasts
            .iter()
            .filter(|contrast| contrast.significant && !contrast.is_established())
            .map(|contrast| &contrast.metric)
            .collect();
        if in_doubt.is_empty() {
            return Some(sentence);
        }
        let doubt = tr!("over-all-in-doubt", metrics = some_of(in_doubt));
        Some(format!("{sentence} {doubt}"))
    }
}
