//! The interval (forest) chart and the Pareto chart, as SVG.

mod canvas;
mod forest;
mod labels;
mod pareto;

/// A picture, and the places in it that have something to say on hover or focus.
#[derive(Debug, Clone, PartialEq)]
pub struct Chart {
    pub svg: String,
    pub width: u32,
    pub height: u32,
    pub marks: Vec<Mark>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Mark {
    pub x: i32,
    pub y: i32,
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Style {
    /// In pixels. Text keeps its size at any width.
    pub width: u32,
    pub is_dark: bool,
}

impl Style {
    /// For a file, which may end up on paper.
    pub const PRINT: Self = Self { width: 720, is_dark: false };
}
