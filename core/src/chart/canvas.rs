//! Drawing in pixels with plotters. Text is placed from estimated widths, so that every target
//! draws alike.

use std::cell::RefCell;

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
pub(super) use plotters::style::text_anchor::HPos;
use plotters::style::text_anchor::{Pos, VPos};
use sealbook_messages::in_reading_order;
use unicode_width::UnicodeWidthChar;

use super::{Chart, ChartTip, Shape, Style, TextAlignment};
use crate::wording::number::{fixed, trimmed};

pub(super) type Point = (i32, i32);
pub(super) const LINE_HEIGHT: i32 = 16;
const FONT: &str = "Inter, system-ui, 'Segoe UI', Helvetica, Arial, sans-serif";
pub(crate) const FONT_SIZE: f64 = 12.5;
pub(crate) const DOT_RADIUS: i32 = 5;

#[derive(Clone, Copy)]
pub(super) enum Ink {
    Paper,
    Grid,
    Faint,
    Muted,
    Text,
    Accent,
    Warning,
}

pub(super) struct Canvas<'a> {
    area: DrawingArea<SVGBackend<'a>, plotters::coord::Shift>,
    is_dark: bool,
    marks: Vec<ChartTip>,
    shapes: RefCell<Vec<(Shape, [u8; 3])>>,
}

pub(super) fn draw(style: Style, height: i32, paint: impl FnOnce(&mut Canvas)) -> Chart {
    let mut svg = String::new();
    let size = (style.width, height as u32);
    let mut canvas = Canvas {
        area: SVGBackend::with_string(&mut svg, size).into_drawing_area(),
        is_dark: style.is_dark,
        marks: vec![],
        shapes: RefCell::default(),
    };
    canvas
        .area
        .fill(&canvas.colour(Ink::Paper))
        .expect(IN_MEMORY);
    paint(&mut canvas);
    canvas.area.present().expect(IN_MEMORY);
    let marks = std::mem::take(&mut canvas.marks);
    let shapes = canvas.shapes.take();
    let RGBColor(red, green, blue) = canvas.colour(Ink::Paper);
    drop(canvas);
    // A rim of paper keeps a label readable where a line runs behind it.
    let paper = format!("#{red:02X}{green:02X}{blue:02X}");
    let stroke = format!(r#"stroke="{paper}" stroke-width="4" stroke-linejoin="round""#);
    let rim = format!(r#"<text paint-order="stroke" {stroke} "#);
    Chart {
        svg: svg.replace("<text ", &rim),
        width: size.0,
        height: size.1,
        marks,
        shapes,
    }
}

const IN_MEMORY: &str = "drawing to a string cannot fail";

impl Canvas<'_> {
    /// Teal and amber stay apart under the common kinds of colour blindness.
    fn colour(&self, ink: Ink) -> RGBColor {
        let (light, dark): (u32, u32) = match ink {
            Ink::Paper => (0xffffff, 0x1a2028),
            Ink::Grid => (0xe9ecef, 0x2a323d),
            Ink::Faint => (0xb4bcc6, 0x55606e),
            Ink::Muted => (0x5b6675, 0x9ba7b6),
            Ink::Text => (0x1b2330, 0xe6eaf0),
            Ink::Accent => (0x0f6b6b, 0x55c4bd),
            Ink::Warning => (0x9a5600, 0xf0b35c),
        };
        let [_, red, green, blue] = if self.is_dark { dark } else { light }.to_be_bytes();
        RGBColor(red, green, blue)
    }

    fn keep(&self, shape: Shape, ink: Ink) {
        let RGBColor(red, green, blue) = self.colour(ink);
        self.shapes.borrow_mut().push((shape, [red, green, blue]));
    }

    pub fn line(&self, from: Point, to: Point, ink: Ink, width: u32) {
        self.keep(
            Shape::Line {
                points: vec![from, to],
                width,
                is_dashed: false,
            },
            ink,
        );
        self.area
            .draw(&PathElement::new(
                [from, to],
                self.colour(ink).stroke_width(width),
            ))
            .expect(IN_MEMORY);
    }

    pub fn dashes(&self, points: Vec<Point>, ink: Ink) {
        self.keep(
            Shape::Line {
                points: points.clone(),
                width: 1,
                is_dashed: true,
            },
            ink,
        );
        self.area
            .draw(&plotters::element::DashedPathElement::new(
                points,
                4,
                4,
                self.colour(ink).stroke_width(1),
            ))
            .expect(IN_MEMORY);
    }

    /// A point that explains itself on hover.
    pub fn dot(&mut self, at: Point, ink: Ink, is_filled: bool, text: String) {
        let fill = self
            .colour(if is_filled { ink } else { Ink::Paper })
            .filled();
        for style in [fill, self.colour(ink).stroke_width(2)] {
            self.area
                .draw(&Circle::new(at, DOT_RADIUS, style))
                .expect(IN_MEMORY);
        }
        self.keep(Shape::Dot { at, is_filled }, ink);
        self.marks.push(ChartTip {
            x: at.0,
            y: at.1,
            text,
        });
    }

    pub fn text(&self, text: &str, at: Point, anchor: HPos, ink: Ink) {
        self.write(text, at, anchor, ink, FontTransform::None);
    }

    pub fn upright_text(&self, text: &str, centre: Point) {
        self.write(
            text,
            centre,
            HPos::Center,
            Ink::Muted,
            FontTransform::Rotate270,
        );
    }

    fn write(&self, text: &str, at: Point, anchor: HPos, ink: Ink, rotation: FontTransform) {
        let is_upright = matches!(rotation, FontTransform::Rotate270);
        // plotters divides the size by 1.24. XML has no way to write most control characters.
        let font = FontDesc::new(FontFamily::Name(FONT), FONT_SIZE * 1.24, FontStyle::Normal)
            .transform(rotation);
        let text = in_reading_order(text).replace(
            |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'),
            " ",
        );
        let style = font
            .color(&self.colour(ink))
            .pos(Pos::new(anchor, VPos::Center));
        self.area.draw_text(&text, &style, at).expect(IN_MEMORY);
        let anchor = match anchor {
            HPos::Left => TextAlignment::Left,
            HPos::Center => TextAlignment::Centre,
            HPos::Right => TextAlignment::Right,
        };
        self.keep(
            Shape::Text {
                text,
                at,
                anchor,
                is_upright,
            },
            ink,
        );
    }

    /// Centred lines that fit the width.
    pub fn caption(&self, lines: &[String], top: i32) {
        let centre = self.area.dim_in_pixel().0 as i32 / 2;
        for (line, row) in lines.iter().zip(0..) {
            self.text(
                line,
                (centre, top + row * LINE_HEIGHT),
                HPos::Center,
                Ink::Muted,
            )
        }
    }
}

/// An estimate of a text's width in pixels.
pub(super) fn text_width(text: &str) -> i32 {
    let ems = |letter: char| match letter {
        'i' | 'l' | 'j' | 'I' | 't' | 'f' | 'r' | '.' | ',' | ':' | ';' | '(' | ')' | ' '
        | '\'' => 0.37,
        'm' | 'w' | 'M' | 'W' | '%' => 0.95,
        _ if letter.width() == Some(2) => 1.0,
        _ if letter.is_uppercase() => 0.72,
        _ => 0.62,
    };
    (text.chars().map(ems).sum::<f64>() * FONT_SIZE) as i32 + 1
}

/// Cut in the middle, since names that differ often differ at the end.
pub(super) fn fitted(text: &str, width: i32) -> String {
    if text_width(text) <= width {
        return text.to_owned();
    }

    let letters: Vec<char> = text.chars().collect();
    let cut = |kept: usize| {
        let start: String = letters[..kept / 2].iter().collect();
        let end: String = letters[letters.len() - kept.div_ceil(2)..].iter().collect();
        format!("{start}…{end}")
    };
    let mut shorter = (1..letters.len().min(150)).rev().map(cut);
    shorter
        .find(|text| text_width(text) <= width)
        .unwrap_or_default()
}

/// A text in lines that fit the width.
pub(super) fn wrapped(text: &str, width: i32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if text_width(&format!("{line} {word}")) <= width => {
                *line += &format!(" {word}")
            }
            _ => lines.push(fitted(word, width)),
        }
    }
    lines
}

/// Values along a run of pixels.
pub(super) struct ChartAxis {
    values: RangedCoordf64,
    pub pixels: (i32, i32),
}

impl ChartAxis {
    /// Covers the values with a margin.
    pub fn new(values: impl Iterator<Item = f64> + Clone, pixels: (i32, i32)) -> Self {
        let low = values.clone().reduce(f64::min).unwrap_or(0.0);
        let high = values.reduce(f64::max).unwrap_or(0.0);
        let size = low.abs().max(high.abs());
        let margin = match high - low {
            _ if size < 1e-12 => 1.0,
            span if span <= 1e-9 * size => 0.1 * size,
            span => 0.08 * span,
        };
        Self {
            values: (low - margin..high + margin).into(),
            pixels,
        }
    }

    pub fn at(&self, value: f64) -> i32 {
        let range = self.values.range();
        let (start, end) = self.pixels;
        let share = (value - range.start) / (range.end - range.start);
        start + libm::round(share * f64::from(end - start)) as i32
    }

    /// Round values with their pixels, about `gap` apart or more.
    pub fn ticks(&self, gap: i32) -> Vec<(i32, f64, String)> {
        let room = ((self.pixels.1 - self.pixels.0).abs() / gap).max(3) as usize;
        // One value alone would give no scale.
        let values = (room..room + 5)
            .map(|most| self.values.key_points(most))
            .find(|values| values.len() > 1)
            .unwrap_or_default();
        let step = values.get(1).map_or(0.01, |second| second - values[0]);
        let decimals = (1.0 - libm::floor(libm::log10(step))).clamp(0.0, 15.0) as usize;
        values
            .into_iter()
            .map(|value| (self.at(value), value, trimmed(fixed(value, decimals))))
            .collect()
    }
}
