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
        let needed = natural.iter().map(|width| width + GAP).sum::<usize>();
        let spans_page = self.has_two_columns && caption.is_some() && needed > COLUMN;
        let room = if self.has_two_columns && !spans_page {
            COLUMN
        } else {
            PAGE
        };
        let widths = fitted(&natural, room.saturating_sub(GAP * natural.len()));
        let total = widths.iter().map(|width| width + GAP).sum::<usize>() as f64;
        let column = |width: &usize| {
            if needed <= room {
                return "l".to_owned();
            }
            let share = (width + GAP) as f64 / total;
            format!(r">{{{RAGGED}}}p{{\dimexpr {share:.3}\linewidth-8.3pt\relax}}")
        };
        let columns: String = widths.iter().map(column).collect();
        let head = self.row(&table.columns);
        let part = |(index, rows): (usize, &[Vec<String>])| {
            let rows: String = rows.iter().map(|row| self.row(row)).collect();
            let tabular = format!(
                "\\footnotesize\\setlength{{\\tabcolsep}}{{4pt}}\n\\begin{{tabular}}{{{columns}}}\n\
                 \\toprule\n{head}\\midrule\n{rows}\\bottomrule\n\\end{{tabular}}\n"
            );
            let Some(caption) = caption else {
                return format!("\\begin{{center}}{tabular}\\end{{center}}");
            };
            let caption = if index == 0 {
                self.caption(Float::Table, caption) + "\\smallskip\n"
            } else {
                String::new()
            };
            let (float, place) = if spans_page {
                ("table*", "!tp")
            } else {
                ("table", "!htbp")
            };
            format!(
                "\\begin{{{float}}}[{place}]\n{}{caption}\\centering{tabular}\\end{{{float}}}",
                self.mark()
            )
        };
        parts(&table.rows, &widths)
            .into_iter()
            .enumerate()
            .map(part)
            .collect::<Vec<_>>()
            .join("\n\n")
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

fn natural_widths(TextTable { columns, rows }: &TextTable) -> Vec<usize> {
    let widest = |column| {
        [columns]
            .into_iter()
            .chain(rows)
            .map(move |row: &Vec<String>| row.get(column).map_or(0, |cell: &String| cell.width()))
    };
    (0..columns.len())
        .map(|column| widest(column).fold(1, usize::max))
        .collect()
}

/// Narrows the widest columns first.
fn fitted(natural: &[usize], room: usize) -> Vec<usize> {
    let capped = |cap: usize| natural.iter().map(move |width| cap.min(*width));
    capped(
        (1..=PAGE)
            .rev()
            .find(|cap| capped(*cap).sum::<usize>() <= room)
            .unwrap_or(1),
    )
    .collect()
}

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
