//! A chart in TikZ, so that a paper is one file and its figures share its fonts.

use super::LatexWriter;
use crate::report::document::Float;
use crate::view::chart::{Chart, DOT_RADIUS, FONT_SIZE, Shape, Style, TextAlignment};

const POINTS_IN_PIXEL: f64 = 0.56;
/// In pixels.
const COLUMN: u32 = 410;
const PAGE: u32 = 720;
const TALLEST: f64 = 1000.0;

impl LatexWriter {
    pub(super) fn figure(&mut self, caption: &str, draw: &dyn Fn(Style) -> Chart) -> String {
        let chart = draw(Style {
            width: if self.has_two_columns { COLUMN } else { PAGE },
            ..Style::PRINT
        });
        let unit = POINTS_IN_PIXEL * (TALLEST / f64::from(chart.height)).min(1.0);
        let shapes: String = chart
            .shapes
            .iter()
            .map(|(shape, colour)| self.shape(shape, *colour, unit))
            .collect();
        let mark = self.mark();
        let caption = self.caption(Float::Figure, caption);
        let font = unit * FONT_SIZE;
        let Chart { width, height, .. } = chart;
        format!(
            r"\begin{{figure}}[!htbp]
{mark}\centering
\begin{{tikzpicture}}[x={unit:.3}pt,y=-{unit:.3}pt,inner sep=0pt,font=\sffamily\fontsize{{{font:.1}}}{{{font:.1}}}\selectfont]
\useasboundingbox (0,0) rectangle ({width},{height});
{shapes}\end{{tikzpicture}}
{caption}\end{{figure}}"
        )
    }

    fn shape(&mut self, shape: &Shape, [red, green, blue]: [u8; 3], unit: f64) -> String {
        let colour = format!("color={{rgb,255:red,{red};green,{green};blue,{blue}}}");
        let point = |(x, y): &(i32, i32)| format!("({x},{y})");
        match shape {
            Shape::Line { points, .. } if points.len() < 2 => String::new(),
            Shape::Line {
                points,
                width,
                is_dashed,
            } => {
                let width = unit * f64::from(*width);
                let dashes = if *is_dashed { ",dashed" } else { "" };
                let path = points.iter().map(point).collect::<Vec<_>>().join(" -- ");
                format!("\\draw[{colour},line width={width:.2}pt{dashes}] {path};\n")
            }
            Shape::Dot { at, is_filled } => {
                let fill = if *is_filled { "fill" } else { "fill=white" };
                let radius = unit * f64::from(DOT_RADIUS);
                format!(
                    "\\draw[{colour},{fill},line width={:.2}pt] {} circle ({radius:.2}pt);\n",
                    2.0 * unit,
                    point(at)
                )
            }
            Shape::Text {
                text,
                at,
                anchor,
                is_upright,
            } => {
                let anchor = match anchor {
                    TextAlignment::Left => "mid west",
                    TextAlignment::Centre => "mid",
                    TextAlignment::Right => "mid east",
                };
                let rotation = if *is_upright { ",rotate=90" } else { "" };
                let text = self.escaper.text(text);
                format!(
                    "\\node[{colour},anchor={anchor}{rotation}] at {} {{{text}}};\n",
                    point(at)
                )
            }
        }
    }
}
