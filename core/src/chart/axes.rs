//! What the charts on two axes share: their frame, grid and labels.

use super::canvas::{Canvas, ChartAxis, HPos, Ink, Point};
use super::labels::Area;

/// The space above the plot, in pixels.
pub(super) const TOP: i32 = 8;

pub(super) fn draw_axes(canvas: &Canvas, [x_axis, y_axis]: [&ChartAxis; 2], plot: Area) {
    let ink = |text: &str| if text == "0" { Ink::Faint } else { Ink::Grid };
    for (y, _, text) in y_axis.ticks(40) {
        canvas.line((plot.left, y), (plot.right, y), ink(&text), 1);
        canvas.text(&text, (plot.left - 7, y), HPos::Right, Ink::Muted);
    }
    for (x, _, text) in x_axis.ticks(60) {
        canvas.line((x, plot.top), (x, plot.bottom), ink(&text), 1);
        canvas.text(&text, (x, plot.bottom + 13), HPos::Center, Ink::Muted);
    }
}

pub(super) fn draw_label(canvas: &Canvas, point: Point, label: &str, area: Option<Area>) {
    let Some(area) = area else { return };
    if area.distance(point) > 14 {
        canvas.line(point, area.nearest_to(point), Ink::Muted, 1);
    }
    // The width is an estimate, so the text hangs from the edge that is nearer its point.
    let y = (area.top + area.bottom) / 2;
    if area.right <= point.0 {
        canvas.text(label, (area.right, y), HPos::Right, Ink::Text);
    } else {
        canvas.text(label, (area.left, y), HPos::Left, Ink::Text);
    }
}
