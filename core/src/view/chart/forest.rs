//! Rows of estimates, each with its interval.

use sealbook_messages::{code, tr};
use sealbook_study::run::analysis::Contrast;
use sealbook_study::wording::number::{missing, span};
use sealbook_study::wording::tone::Tone;
use serde::{Deserialize, Serialize};

use super::canvas::*;
use super::{Chart, Style};
use crate::view::ResultsView;

const MARGIN: i32 = 6;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Forest {
    pub(crate) rows: Vec<ForestRow>,
    /// Where there is no difference.
    pub(crate) level: Option<f64>,
    pub(crate) is_signed: bool,
    pub(crate) caption: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct ForestRow {
    pub label: String,
    pub at: Option<f64>,
    pub ends: Option<[f64; 2]>,
    /// The estimate and its interval, in writing.
    pub figures: [String; 2],
    pub tone: Tone,
    /// What it says on hover.
    pub text: String,
}

impl Forest {
    pub(super) fn draw(&self, style: Style) -> Chart {
        let rows = &self.rows;
        let width = style.width as i32;
        let names_width = rows
            .iter()
            .map(|row| text_width(&row.label))
            .max()
            .unwrap_or(0);
        let values_width = rows
            .iter()
            .map(|row| text_width(&row.figures[1]))
            .max()
            .unwrap_or(0);
        // Long names go above their rows, so that the intervals keep their room.
        let names_are_above = 3 * names_width > width - values_width;
        let left = if names_are_above {
            3 * MARGIN
        } else {
            names_width + 4 * MARGIN
        };
        let row_height =
            (220 / rows.len().max(1) as i32).clamp(if names_are_above { 50 } else { 42 }, 90);
        let bottom = MARGIN + row_height * rows.len() as i32;
        let ends = rows
            .iter()
            .flat_map(|row| row.ends.into_iter().flatten().chain(row.at))
            .chain(self.level);
        let axis = ChartAxis::new(ends, (left, width - values_width - 4 * MARGIN));
        let caption: Vec<String> = self
            .caption
            .iter()
            .flat_map(|text| wrapped(text, width - 2 * MARGIN))
            .collect();

        draw(
            style,
            bottom + 34 + LINE_HEIGHT * caption.len() as i32,
            |canvas| {
                for (x, value, text) in axis.ticks(55) {
                    canvas.line((x, MARGIN), (x, bottom), Ink::Grid, 1);
                    let sign = if value > 0.0 && text != "0" && self.is_signed {
                        "+"
                    } else {
                        ""
                    };
                    canvas.text(
                        &format!("{sign}{text}"),
                        (x, bottom + 13),
                        HPos::Center,
                        Ink::Muted,
                    );
                }
                for (row, top) in rows
                    .iter()
                    .zip((0..).map(|index| MARGIN + index * row_height))
                {
                    let middle = top + row_height / 2;
                    if let Some(x) = self.level.map(|level| axis.at(level)) {
                        canvas.line(
                            (x, if names_are_above { middle - 2 } else { top }),
                            (x, top + row_height),
                            Ink::Muted,
                            1,
                        );
                    }
                    let (name_y, y) = if names_are_above {
                        (middle - 11, middle + 10)
                    } else {
                        (middle, middle)
                    };
                    canvas.text(
                        &fitted(&row.label, width - values_width - 3 * MARGIN),
                        (MARGIN, name_y),
                        HPos::Left,
                        Ink::Text,
                    );
                    canvas.text(
                        &row.figures[0],
                        (width - MARGIN, y - 8),
                        HPos::Right,
                        Ink::Text,
                    );
                    canvas.text(
                        &row.figures[1],
                        (width - MARGIN, y + 8),
                        HPos::Right,
                        Ink::Muted,
                    );
                    let ink = match row.tone {
                        Tone::Good => Ink::Accent,
                        Tone::Bad => Ink::Warning,
                        Tone::Unsure => Ink::Muted,
                        Tone::Plain => Ink::Text,
                    };
                    for [lo, hi] in row.ends {
                        canvas.line((axis.at(lo), y), (axis.at(hi), y), ink, 2)
                    }
                    for at in row.at {
                        canvas.dot(
                            (axis.at(at), y),
                            ink,
                            row.tone != Tone::Unsure,
                            row.text.clone(),
                        )
                    }
                }
                canvas.caption(&caption, bottom + 36);
            },
        )
    }
}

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
        let title = match scale.is_preference {
            true => tr!("win-rate-axis", metric = summary.name),
            false => super::pareto::with_unit(&summary.name, &unit),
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
