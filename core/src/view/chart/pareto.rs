use sealbook_import::Direction;
use sealbook_messages::{code, tr};
use sealbook_study::run::analysis::{Estimate, Pareto, ParetoPoint};
use sealbook_study::wording::number::{missing, percent, span};

use super::canvas::*;
use super::labels::{Area, place};
use super::{Chart, Style};
use crate::view::ResultsView;

pub(super) const TOP: i32 = 8;

impl ResultsView {
    /// The conditions on two metrics, `[x, y]`. `None` unless `pareto` has cases on both, and their
    /// directions are known.
    pub fn pareto_chart(&self, pareto: &Pareto, axes: [usize; 2], style: Style) -> Option<Chart> {
        let names = axes.map(|metric| &self.results.metrics[metric].name);
        if !names.iter().all(|name| self.knows_direction(name)) {
            return None;
        }
        let [x, y] = names.map(|name| {
            pareto
                .metrics
                .iter()
                .position(|known| known == name)
                .filter(|_| pareto.n > 0)
        });
        let columns = [x?, y?];
        let scales = names.map(|name| self.scale(name));
        let width = style.width as i32;
        // The low end, the mean and the high end, as shown.
        let ends = |point: &ParetoPoint, axis: usize| {
            let Estimate {
                mean, ci_lo, ci_hi, ..
            } = point.means[columns[axis]];
            [ci_lo.unwrap_or(mean), mean, ci_hi.unwrap_or(mean)]
                .map(|value| scales[axis].shown(value))
        };
        let bottom = TOP + (width / 2).clamp(250, 340);
        let y_axis = ChartAxis::new(
            pareto.points.iter().flat_map(|point| ends(point, 1)),
            (bottom, TOP),
        );
        let left = 30
            + y_axis
                .ticks(40)
                .iter()
                .map(|(.., text)| text_width(text))
                .max()
                .unwrap_or(0);
        let x_axis = ChartAxis::new(
            pareto.points.iter().flat_map(|point| ends(point, 0)),
            (left, width - 14),
        );
        let plot = Area::spanning((left, TOP), (width - 14, bottom), 0);

        let pixels = |point| {
            (
                ends(point, 0).map(|value| x_axis.at(value)),
                ends(point, 1).map(|value| y_axis.at(value)),
            )
        };
        let centre = |point| (pixels(point).0[1], pixels(point).1[1]);
        let bars = pareto
            .points
            .iter()
            .map(pixels)
            .flat_map(|(x, y)| [((x[0], y[1]), (x[2], y[1])), ((x[1], y[0]), (x[1], y[2]))]);
        let is_on = |point: &ParetoPoint| pareto.frontier.contains(&point.name);
        let steps = staircase(
            pareto
                .points
                .iter()
                .filter(|point| is_on(point))
                .map(centre)
                .collect(),
            self.direction(names[0]),
            plot,
        );
        let lines = bars
            .clone()
            .chain(steps.windows(2).map(|ends| (ends[0], ends[1])));
        let labels: Vec<String> = pareto
            .points
            .iter()
            .map(|point| fitted(&self.point_name(point), plot.right - plot.left - 10))
            .collect();
        let sized: Vec<_> = pareto
            .points
            .iter()
            .map(centre)
            .zip(labels.iter().map(|label| text_width(label)))
            .collect();
        let places = place(
            &sized,
            &lines
                .map(|(from, to)| Area::spanning(from, to, 1))
                .collect::<Vec<_>>(),
            plot,
        );

        let title = |axis: usize| {
            with_unit(
                names[axis],
                if scales[axis].is_share {
                    "%"
                } else {
                    scales[axis].unit.as_deref().unwrap_or_default()
                },
            )
        };
        let unlabelled = places.iter().filter(|place| place.is_none()).count();
        let caption = [
            tr!(
                "pareto-x-axis",
                metric = title(0),
                direction = code(&self.direction(names[0]))
            ),
            tr!(
                "pareto-legend",
                n = pareto.n,
                level = self.level(),
                unlabelled = unlabelled
            ),
        ];
        let caption: Vec<String> = caption
            .iter()
            .flat_map(|text| wrapped(text, width - 12))
            .collect();

        Some(draw(
            style,
            bottom + 34 + LINE_HEIGHT * caption.len() as i32,
            |canvas| {
                draw_axes(canvas, [&x_axis, &y_axis], plot);
                let y_title = tr!(
                    "pareto-y-axis",
                    metric = title(1),
                    direction = code(&self.direction(names[1]))
                );
                canvas.upright_text(&fitted(&y_title, bottom), (9, (TOP + bottom) / 2));
                canvas.caption(&caption, bottom + 36);
                for (from, to) in bars {
                    canvas.line(from, to, Ink::Faint, 1);
                }
                canvas.dashes(steps, Ink::Accent);
                for (((point, _), label), area) in sized.iter().zip(&labels).zip(places) {
                    draw_label(canvas, *point, label, area);
                }
                for point in &pareto.points {
                    let ink = if is_on(point) {
                        Ink::Accent
                    } else {
                        Ink::Muted
                    };
                    canvas.dot(
                        centre(point),
                        ink,
                        is_on(point),
                        self.point_text(pareto, point),
                    );
                }
            },
        ))
    }

    fn point_name(&self, point: &ParetoPoint) -> String {
        if point.name == self.results.baseline {
            tr!("name-baseline", name = point.name)
        } else {
            point.name.clone()
        }
    }

    fn point_text(&self, pareto: &Pareto, point: &ParetoPoint) -> String {
        let means = pareto
            .metrics
            .iter()
            .zip(&point.means)
            .map(|(metric, estimate)| {
                let value = |value| self.scale(metric).value(value);
                format!(
                    "{metric} {} ({})",
                    value(estimate.mean),
                    span(estimate.ci_lo, estimate.ci_hi, value)
                )
            });
        let share = point.frontier_share.map_or_else(missing, percent);
        tr!(
            "pareto-mark",
            name = point.name,
            means = means.collect::<Vec<_>>().join("; "),
            share = share
        )
    }
}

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
    let (x, anchor) = if area.right <= point.0 {
        (area.right, HPos::Right)
    } else {
        (area.left, HPos::Left)
    };
    canvas.text(label, (x, (area.top + area.bottom) / 2), anchor, Ink::Text);
}

/// The edge of what the frontier dominates: from its best point on x, out to x's bad side.
fn staircase(mut frontier: Vec<Point>, x_direction: Direction, plot: Area) -> Vec<Point> {
    let (sign, edge) = if x_direction == Direction::Minimize {
        (1, plot.right)
    } else {
        (-1, plot.left)
    };
    frontier.sort_by_key(|(x, _)| sign * x);
    let next_x = frontier.iter().skip(1).map(|(x, _)| *x).chain([edge]);
    frontier
        .iter()
        .zip(next_x)
        .flat_map(|(&(x, y), next)| [(x, y), (next, y)])
        .collect()
}

pub(super) fn with_unit(metric: &str, unit: &str) -> String {
    if unit.is_empty() {
        metric.to_owned()
    } else {
        format!("{metric} ({unit})")
    }
}
