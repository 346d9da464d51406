//! The forest chart of a metric's contrasts.

use sealbook_messages::{code, tr};
use sealbook_study::run::analysis::Contrast;

use super::ResultsView;
use super::pareto::with_unit;
use crate::chart::{Chart, Forest, ForestRow, Style};
use crate::wording::number::{missing, span};

impl ResultsView {
    /// Each candidate's difference on one metric, with its interval.
    pub fn forest_chart(&self, metric: usize, style: Style) -> Chart {
        let rows: Vec<_> = self
            .contrasts_of(metric)
            .map(|contrast| (self.contrast_name(contrast), contrast))
            .collect();
        self.forest(metric, &rows).draw(style)
    }

    pub(crate) fn forest(&self, metric: usize, rows: &[(String, &Contrast)]) -> Forest {
        let summary = &self.results.metrics[metric];
        let scale = self.scale(&summary.name);
        let row = |(label, contrast): &(String, &Contrast)| {
            let mean = contrast.mean_diff;
            let interval = span(contrast.ci_lo, contrast.ci_hi, |end| scale.signed(end));
            let difference = mean.map_or_else(missing, |mean| scale.difference(mean));
            ForestRow {
                text: tr!(
                    "forest-mark",
                    name = label,
                    difference = difference,
                    interval = interval,
                    n = contrast.n
                ),
                label: label.clone(),
                at: mean.map(|mean| scale.plotted(mean)),
                ends: contrast
                    .ci_lo
                    .zip(contrast.ci_hi)
                    .map(|(lo, hi)| [lo, hi].map(|end| scale.plotted(end))),
                figures: [
                    mean.map_or_else(missing, |mean| scale.signed(mean)),
                    interval,
                ],
                tone: self.tone(contrast),
            }
        };
        let level = Some(scale.plotted(0.0));
        let caption = self.forest_caption(metric, rows).into();
        Forest {
            rows: rows.iter().map(row).collect(),
            level,
            is_signed: !scale.is_preference,
            caption,
        }
    }

    fn forest_caption(&self, metric: usize, rows: &[(String, &Contrast)]) -> [String; 2] {
        let summary = &self.results.metrics[metric];
        let scale = self.scale(&summary.name);
        let unit = if scale.is_share {
            tr!("unit-points")
        } else {
            scale.unit.clone().unwrap_or_default()
        };
        let sizes = || rows.iter().map(|(_, contrast)| contrast.n);
        let n = match (sizes().min().unwrap_or(0), sizes().max().unwrap_or(0)) {
            (least, most) if least == most => most.to_string(),
            (least, most) => tr!("span", lo = least, hi = most),
        };
        let title = if scale.is_preference {
            tr!("win-rate-axis", metric = summary.name)
        } else {
            with_unit(&summary.name, &unit)
        };
        let direction = if self.knows_direction(&summary.name) {
            code(&summary.direction)
        } else {
            "unknown".to_owned()
        };
        [
            tr!(
                "forest-axis",
                metric = title,
                baseline = self.results.baseline,
                direction = direction
            ),
            tr!("forest-legend", n = n, level = self.level()),
        ]
    }
}
