//! Points, curves and guide lines on two axes.

use serde::{Deserialize, Serialize};

use super::axes::{TOP, draw_axes, draw_label};
use super::canvas::*;
use super::labels::{Area, place};
use super::{Chart, Style};

/// A chart on two axes. Every pair is `[x, y]`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Plot {
    pub(crate) title: String,
    pub(crate) axes: [String; 2],
    /// The lowest and the highest point that the axes cover.
    pub(crate) corners: [[f64; 2]; 2],
    pub(crate) legend: String,
    pub(crate) curves: Vec<Vec<[f64; 2]>>,
    pub(crate) guides: Vec<[[f64; 2]; 2]>,
    pub(crate) spots: Vec<PlotPoint>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct PlotPoint {
    pub at: [f64; 2],
    /// Its interval on each axis.
    pub spans: [Option<[f64; 2]>; 2],
    pub label: String,
    /// What it says on hover.
    pub text: String,
    pub is_filled: bool,
}

impl Plot {
    pub(super) fn draw(&self, style: Style) -> Chart {
        let width = style.width as i32;
        let left = 54;
        let right = width - 14;
        let bottom = TOP + (width / 2).clamp(250, 340);
        let x_axis = ChartAxis::new(self.corners.iter().map(|corner| corner[0]), (left, right));
        let y_axis = ChartAxis::new(self.corners.iter().map(|corner| corner[1]), (bottom, TOP));
        let plot = Area::spanning((left, TOP), (right, bottom), 0);
        let pixel = |[x, y]: [f64; 2]| (x_axis.at(x), y_axis.at(y));

        let bars: Vec<[Point; 2]> = self.bars().iter().map(|ends| ends.map(pixel)).collect();
        let lines: Vec<Area> = bars
            .iter()
            .map(|[from, to]| Area::spanning(*from, *to, 1))
            .collect();
        let mut labels = Vec::new();
        let mut label_widths = Vec::new();
        for spot in self.spots.iter().filter(|spot| !spot.label.is_empty()) {
            let label = fitted(&spot.label, right - left - 10);
            label_widths.push((pixel(spot.at), text_width(&label)));
            labels.push((pixel(spot.at), label));
        }
        let places = place(&label_widths, &lines, plot);
        let mut caption = wrapped(&self.axes[0], width - 12);
        caption.extend(wrapped(&self.legend, width - 12));

        let height = bottom + 34 + LINE_HEIGHT * caption.len() as i32;
        draw(style, height, |canvas| {
            draw_axes(canvas, [&x_axis, &y_axis], plot);
            canvas.upright_text(&fitted(&self.axes[1], bottom), (9, (TOP + bottom) / 2));
            canvas.caption(&caption, bottom + 36);
            for ends in &self.guides {
                canvas.dashes(ends.map(pixel).to_vec(), Ink::Warning);
            }
            for [from, to] in &bars {
                canvas.line(*from, *to, Ink::Faint, 1);
            }
            for ends in self.curves.iter().flat_map(|curve| curve.windows(2)) {
                canvas.line(pixel(ends[0]), pixel(ends[1]), Ink::Accent, 2);
            }
            for ((point, label), area) in labels.iter().zip(places) {
                draw_label(canvas, *point, label, area);
            }
            for spot in &self.spots {
                canvas.dot(
                    pixel(spot.at),
                    Ink::Accent,
                    spot.is_filled,
                    spot.text.clone(),
                )
            }
        })
    }

    /// The two ends of each spot's intervals.
    fn bars(&self) -> Vec<[[f64; 2]; 2]> {
        let mut bars = Vec::new();
        for spot in &self.spots {
            let [x, y] = spot.at;
            let [across, up] = spot.spans;
            if let Some([lo, hi]) = across {
                bars.push([[lo, y], [hi, y]]);
            }
            if let Some([lo, hi]) = up {
                bars.push([[x, lo], [x, hi]]);
            }
        }
        bars
    }
}
