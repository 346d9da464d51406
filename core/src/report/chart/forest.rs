use super::canvas::*;
use super::{Chart, Style};
use crate::catalogue::code;
use crate::report::Report;
use crate::report::number::{missing, span};
use crate::run::analysis::Contrast;
use crate::tr;

const MARGIN: i32 = 6;

impl Report {
    /// Each candidate's difference on one metric, with its interval.
    pub fn forest_chart(&self, metric: usize, style: Style) -> Chart {
        let name = &self.results.metrics[metric].name;
        let (scale, contrasts, width) = (self.scale(name), self.contrasts_of(metric), style.width as i32);
        let interval = |contrast: &Contrast| span(contrast.ci_lo, contrast.ci_hi, |end| scale.signed(end));
        let names_width =
            contrasts.clone().map(|contrast| text_width(&self.contrast_name(contrast))).max().unwrap_or(0);
        let values_width = contrasts.clone().map(|contrast| text_width(&interval(contrast))).max().unwrap_or(0);
        // Long names go above their rows, so that the intervals keep their room.
        let names_are_above = 3 * names_width > width - values_width;
        let left = if names_are_above { 3 * MARGIN } else { names_width + 4 * MARGIN };
        let row_height =
            (220 / contrasts.clone().count().max(1) as i32).clamp(if names_are_above { 50 } else { 42 }, 90);
        let bottom = MARGIN + row_height * contrasts.clone().count() as i32;
        let ends = contrasts
            .clone()
            .flat_map(|contrast| [contrast.ci_lo, contrast.ci_hi, contrast.mean_diff, Some(0.0)])
            .flatten();
        let axis = Axis::new(ends.map(|end| scale.plotted(end)), (left, width - values_width - 4 * MARGIN));
        let level = axis.at(scale.plotted(0.0));
        let caption: Vec<String> =
            self.forest_caption(metric).iter().flat_map(|text| wrapped(text, width - 2 * MARGIN)).collect();

        draw(style, bottom + 34 + LINE_HEIGHT * caption.len() as i32, |canvas| {
            for (x, value, text) in axis.ticks(55) {
                canvas.line((x, MARGIN), (x, bottom), Ink::Grid, 1);
                let sign = if value > 0.0 && text != "0" && !scale.is_preference { "+" } else { "" };
                canvas.text(&format!("{sign}{text}"), (x, bottom + 13), HPos::Center, Ink::Muted);
            }
            let zero_line = |row: i32| {
                (
                    MARGIN + row * row_height + if names_are_above { row_height / 2 - 2 } else { 0 },
                    MARGIN + (row + 1) * row_height,
                )
            };
            for (contrast, row) in contrasts.zip(0..) {
                let (top, end) = zero_line(row);
                canvas.line((level, top), (level, end), Ink::Muted, 1);
                let middle = MARGIN + row * row_height + row_height / 2;
                let (name_y, y) = if names_are_above { (middle - 11, middle + 10) } else { (middle, middle) };
                let label = self.contrast_name(contrast);
                canvas.text(
                    &fitted(&label, width - values_width - 3 * MARGIN),
                    (MARGIN, name_y),
                    HPos::Left,
                    Ink::Text,
                );
                let difference = contrast.mean_diff.map_or_else(missing, |difference| scale.signed(difference));
                canvas.text(&difference, (width - MARGIN, y - 8), HPos::Right, Ink::Text);
                canvas.text(&interval(contrast), (width - MARGIN, y + 8), HPos::Right, Ink::Muted);
                let Some(mean) = contrast.mean_diff else { continue };
                let ink = match contrast.significant {
                    true if self.direction(name).gain(mean) > 0.0 => Ink::Accent,
                    true => Ink::Warning,
                    false => Ink::Muted,
                };
                if let Some((lo, hi)) = contrast.ci_lo.zip(contrast.ci_hi) {
                    canvas.line((axis.at(scale.plotted(lo)), y), (axis.at(scale.plotted(hi)), y), ink, 2);
                }
                let text = tr!(
                    "forest-mark",
                    name = label,
                    difference = scale.difference(mean),
                    interval = interval(contrast),
                    n = contrast.n
                );
                canvas.dot((axis.at(scale.plotted(mean)), y), ink, contrast.significant, text);
            }
            canvas.caption(&caption, bottom + 36);
        })
    }

    fn forest_caption(&self, metric: usize) -> [String; 2] {
        let summary = &self.results.metrics[metric];
        let scale = self.scale(&summary.name);
        let unit = if scale.is_share { tr!("unit-points") } else { scale.unit.clone().unwrap_or_default() };
        let sizes = || self.contrasts_of(metric).map(|contrast| contrast.n);
        let n = match (sizes().min().unwrap_or(0), sizes().max().unwrap_or(0)) {
            (least, most) if least == most => most.to_string(),
            (least, most) => tr!("span", lo = least, hi = most),
        };
        let title = match scale.is_preference {
            true => tr!("win-rate-axis", metric = summary.name),
            false => super::pareto::with_unit(&summary.name, &unit),
        };
        [
            tr!("forest-axis", metric = title, baseline = self.results.baseline, direction = code(&summary.direction)),
            tr!("forest-legend", n = n, level = self.level()),
        ]
    }
}
