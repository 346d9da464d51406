//! Tables, fitted to a column or the page from the widths of their texts.

use unicode_width::UnicodeWidthStr;

use super::LatexWriter;
use crate::report::document::Float;
use crate::view::TextTable;

/// In letters of `\footnotesize`.
const COLUMN: usize = 58;
const PAGE: usize = 118;
const GAP: usize = 2;
/// A float cannot break across pages, so a longer table goes on in another.
const LINES: usize = 48;
const RAGGED: &str = r"\raggedright\arraybackslash\hspace{0pt}";

impl LatexWriter {
    pub(super) fn table(&mut self, caption: Option<&str>, table: &TextTable) -> String {
        let natural = natural_widths(table);
        let needed = width_with_gaps(&natural);
        let spans_page = self.has_two_columns && caption.is_some() && needed > COLUMN;
        let room = if self.has_two_columns && !spans_page {
            COLUMN
        } else {
            PAGE
        };
        let widths = fitted(&natural, room.saturating_sub(GAP * natural.len()));
        let columns = if needed <= room {
            "l".repeat(widths.len())
        } else {
            wrapping_columns(&widths)
        };

        let mut written = Vec::new();
        for rows in parts(&table.rows, &widths) {
            let tabular = self.tabular(&columns, &table.columns, rows);
            written.push(match caption {
                None => format!("\\begin{{center}}{tabular}\\end{{center}}"),
                Some(caption) if written.is_empty() => {
                    self.float(Some(caption), &tabular, spans_page)
                }
                Some(_) => self.float(None, &tabular, spans_page),
            });
        }
        written.join("\n\n")
    }

    fn tabular(&mut self, columns: &str, head: &[String], rows: &[Vec<String>]) -> String {
        let head = self.row(head);
        let rows: String = rows.iter().map(|row| self.row(row)).collect();
        format!(
            "\\footnotesize\\setlength{{\\tabcolsep}}{{4pt}}\n\\begin{{tabular}}{{{columns}}}\n\
             \\toprule\n{head}\\midrule\n{rows}\\bottomrule\n\\end{{tabular}}\n"
        )
    }

    fn float(&mut self, caption: Option<&str>, tabular: &str, spans_page: bool) -> String {
        let caption = match caption {
            Some(caption) => self.caption(Float::Table, caption) + "\\smallskip\n",
            None => String::new(),
        };
        let float = if spans_page { "table*" } else { "table" };
        let place = if spans_page { "!tp" } else { "!htbp" };
        let mark = self.mark();
        format!("\\begin{{{float}}}[{place}]\n{mark}{caption}\\centering{tabular}\\end{{{float}}}")
    }

    fn row(&mut self, cells: &[String]) -> String {
        cells
            .iter()
            .map(|cell| self.escaper.text(cell))
            .collect::<Vec<_>>()
            .join(" & ")
            + " \\\\\n"
    }
}

fn width_with_gaps(widths: &[usize]) -> usize {
    widths.iter().map(|width| width + GAP).sum()
}

/// Columns that share the line by their widths, and wrap their texts.
fn wrapping_columns(widths: &[usize]) -> String {
    let total = width_with_gaps(widths) as f64;
    let mut columns = String::new();
    for width in widths {
        let share = (width + GAP) as f64 / total;
        columns += &format!(r">{{{RAGGED}}}p{{\dimexpr {share:.3}\linewidth-8.3pt\relax}}");
    }
    columns
}

/// The width of each column's widest text.
fn natural_widths(TextTable { columns, rows }: &TextTable) -> Vec<usize> {
    let mut widths = vec![1; columns.len()];
    for row in [columns].into_iter().chain(rows) {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.width().max(*width);
        }
    }
    widths
}

/// Narrows the widest columns first.
fn fitted(natural: &[usize], room: usize) -> Vec<usize> {
    let capped = |cap: usize| natural.iter().map(move |width| cap.min(*width));
    let fits = |cap: &usize| capped(*cap).sum::<usize>() <= room;
    let widest = (1..=PAGE).rfind(fits).unwrap_or(1);
    capped(widest).collect()
}

/// Cuts the rows into stretches that each fit on a page.
fn parts<'a>(rows: &'a [Vec<String>], widths: &[usize]) -> Vec<&'a [Vec<String>]> {
    let mut parts = Vec::new();
    let mut start = 0;
    let mut lines = 0;
    for (index, row) in rows.iter().enumerate() {
        let height = row
            .iter()
            .zip(widths)
            .map(|(cell, width)| cell.width().div_ceil(*width))
            .fold(1, usize::max);
        if lines + height > LINES && index > start {
            parts.push(&rows[start..index]);
            start = index;
            lines = 0;
        }
        lines += height;
    }
    parts.push(&rows[start..]);
    parts
}
