//! Points, curves and guide lines on two axes.

use serde::{Deserialize, Serialize};

use super::canvas::*;
use super::labels::{Area, place};
use super::pareto::{TOP, draw_axes, draw_label};
use super::{Chart, Style};

/// Every pair is `[x, y]`.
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
        let bars = self.spots.iter().flat_map(
            |&PlotPoint {
                 at: [x, y],
                 spans: [across, up],
                 ..
             }| {
                [
                    across.map(|ends| ends.map(|x| [x, y])),
                    up.map(|ends| ends.map(|y| [x, y])),
                ]
            },
        );
        let bars: Vec<[Point; 2]> = bars.flatten().map(|ends| ends.map(pixel)).collect();
        let labels: Vec<(Point, String)> =
            (self.spots.iter().filter(|spot| !spot.label.is_empty()))
                .map(|spot| (pixel(spot.at), fitted(&spot.label, right - left - 10)))
                .collect();
        let sized: Vec<_> = labels
            .iter()
            .map(|(point, label)| (*point, text_width(label)))
            .collect();
        let places = place(
            &sized,
            &bars
                .iter()
                .map(|[from, to]| Area::spanning(*from, *to, 1))
                .collect::<Vec<_>>(),
            plot,
        );
        let caption: Vec<String> = [&self.axes[0], &self.legend]
            .iter()
            .flat_map(|text| wrapped(text, width - 12))
            .collect();

        draw(
            style,
            bottom + 34 + LINE_HEIGHT * caption.len() as i32,
            |canvas| {
                draw_axes(canvas, [&x_axis, &y_axis], plot);
                canvas.upright_text(&fitted(&self.axes[1], bottom), (9, (TOP + bottom) / 2));
                canvas.caption(&caption, bottom + 36);
                for ends in self.guides.iter() {
                    canvas.dashes(ends.map(pixel).to_vec(), Ink::Warning);
                }
                for [from, to] in bars.iter() {
                    canvas.line(*from, *to, Ink::Faint, 1);
                }
                for ends in self.curves.iter().flat_map(|curve| curve.windows(2)) {
                    canvas.line(pixel(ends[0]), pixel(ends[1]), Ink::Accent, 2);
                }
                for ((point, label), area) in labels.iter().zip(places) {
                    draw_label(canvas, *point, label, area);
                }
                for spot in self.spots.iter() {
                    canvas.dot(
                        pixel(spot.at),
                        Ink::Accent,
                        spot.is_filled,
                        spot.text.clone(),
                    )
                }
            },
        )
    }
}
