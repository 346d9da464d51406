//! Points with an interval on both axes, and the staircase of those that nothing dominates.

use sealbook_import::Direction;

use super::axes::{TOP, draw_axes, draw_label};
use super::canvas::{ChartAxis, Ink, LINE_HEIGHT, Point, draw, fitted, text_width, wrapped};
use super::labels::{Area, place};
use super::{Chart, Style};

pub(crate) struct FrontierChart {
    pub points: Vec<FrontierPoint>,
    pub x_direction: Direction,
    pub x_title: String,
    pub y_title: String,
}

pub(crate) struct FrontierPoint {
    pub x: PlottedInterval,
    pub y: PlottedInterval,
    pub is_on_frontier: bool,
    pub label: String,
    /// What it says on hover.
    pub text: String,
}

/// In the units that the axis shows.
pub(crate) struct PlottedInterval {
    pub lo: f64,
    pub mean: f64,
    pub hi: f64,
}

impl PlottedInterval {
    fn values(&self) -> [f64; 3] {
        [self.lo, self.mean, self.hi]
    }
}

impl FrontierChart {
    /// `legend` is told how many points found no room for a label.
    pub fn draw(&self, style: Style, legend: impl Fn(usize) -> String) -> Chart {
        let width = style.width as i32;
        let right = width - 14;
        let bottom = TOP + (width / 2).clamp(250, 340);
        let y_values = self.points.iter().flat_map(|point| point.y.values());
        let y_axis = ChartAxis::new(y_values, (bottom, TOP));
        let y_ticks = y_axis.ticks(40);
        let tick_widths = y_ticks.iter().map(|(.., text)| text_width(text));
        let left = 30 + tick_widths.max().unwrap_or(0);
        let x_values = self.points.iter().flat_map(|point| point.x.values());
        let x_axis = ChartAxis::new(x_values, (left, right));
        let plot = Area::spanning((left, TOP), (right, bottom), 0);

        let pixel = |x: f64, y: f64| (x_axis.at(x), y_axis.at(y));
        let centre = |point: &FrontierPoint| pixel(point.x.mean, point.y.mean);
        let mut bars = Vec::new();
        let mut labels = Vec::new();
        let mut label_widths = Vec::new();
        for point in &self.points {
            let FrontierPoint { x, y, .. } = point;
            bars.push([pixel(x.lo, y.mean), pixel(x.hi, y.mean)]);
            bars.push([pixel(x.mean, y.lo), pixel(x.mean, y.hi)]);
            let label = fitted(&point.label, plot.right - plot.left - 10);
            label_widths.push((centre(point), text_width(&label)));
            labels.push(label);
        }
        let frontier = self.points.iter().filter(|point| point.is_on_frontier);
        let steps = staircase(frontier.map(centre).collect(), self.x_direction, plot);

        let around = |ends: &[Point]| Area::spanning(ends[0], ends[1], 1);
        let mut lines: Vec<Area> = bars.iter().map(|ends| around(ends)).collect();
        lines.extend(steps.windows(2).map(around));
        let places = place(&label_widths, &lines, plot);
        let unlabelled = places.iter().filter(|place| place.is_none()).count();
        let mut caption = wrapped(&self.x_title, width - 12);
        caption.extend(wrapped(&legend(unlabelled), width - 12));

        let height = bottom + 34 + LINE_HEIGHT * caption.len() as i32;
        draw(style, height, |canvas| {
            draw_axes(canvas, [&x_axis, &y_axis], plot);
            canvas.upright_text(&fitted(&self.y_title, bottom), (9, (TOP + bottom) / 2));
            canvas.caption(&caption, bottom + 36);
            for [from, to] in bars {
                canvas.line(from, to, Ink::Faint, 1);
            }
            canvas.dashes(steps, Ink::Accent);
            for (index, point) in self.points.iter().enumerate() {
                draw_label(canvas, centre(point), &labels[index], places[index]);
            }
            for point in &self.points {
                let ink = if point.is_on_frontier {
                    Ink::Accent
                } else {
                    Ink::Muted
                };
                canvas.dot(centre(point), ink, point.is_on_frontier, point.text.clone());
            }
        })
    }
}

/// The edge of what the frontier dominates: from its best point on x, out to x's bad side.
fn staircase(mut frontier: Vec<Point>, x_direction: Direction, plot: Area) -> Vec<Point> {
    let edge = if x_direction == Direction::Minimize {
        frontier.sort_by_key(|(x, _)| *x);
        plot.right
    } else {
        frontier.sort_by_key(|(x, _)| -x);
        plot.left
    };
    let mut steps = Vec::new();
    for (index, &(x, y)) in frontier.iter().enumerate() {
        let next_x = frontier.get(index + 1).map_or(edge, |(x, _)| *x);
        steps.extend([(x, y), (next_x, y)]);
    }
    steps
}
