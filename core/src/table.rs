//! A table of text, and how it is written as Markdown and as CSV that is safe to open.

use serde::{Deserialize, Serialize};

/// A table whose cells are already written out. Every row is as wide as the header.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TextTable {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl TextTable {
    /// Without the columns that are empty in every row.
    pub(crate) fn new<const N: usize>(
        columns: [String; N],
        rows: impl Iterator<Item = [String; N]>,
    ) -> Self {
        let rows: Vec<[String; N]> = rows.collect();
        let is_used: Vec<bool> = (0..N)
            .map(|column| rows.iter().any(|row| !row[column].is_empty()))
            .collect();
        let kept = |row: [String; N]| {
            row.into_iter()
                .zip(&is_used)
                .filter(|(_, is_used)| **is_used)
                .map(|(cell, _)| cell)
                .collect()
        };
        Self {
            columns: kept(columns),
            rows: rows.into_iter().map(kept).collect(),
        }
    }

    /// Writes the table as GitHub shows one, with every cell escaped.
    pub fn to_markdown(&self) -> String {
        let mut markdown = markdown_row(&self.columns);
        markdown += &format!("|{}\n", " --- |".repeat(self.columns.len()));
        for row in &self.rows {
            markdown += &markdown_row(row);
        }
        markdown
    }

    /// Excel takes a file for UTF-8 only if it begins with a byte-order mark.
    pub fn to_csv(&self) -> String {
        let mut writer = csv::WriterBuilder::new()
            .terminator(csv::Terminator::CRLF)
            .from_writer(Vec::from("\u{feff}"));
        for row in std::iter::once(&self.columns).chain(&self.rows) {
            writer
                .write_record(row.iter().map(|cell| inert(cell)))
                .expect("every row is as wide as the header");
        }
        String::from_utf8(writer.into_inner().expect("memory takes any write"))
            .expect("the cells are text")
    }
}

fn markdown_row(cells: &[String]) -> String {
    let cells: Vec<String> = cells.iter().map(|cell| markdown_text(cell)).collect();
    format!("| {} |\n", cells.join(" | "))
}

/// A number as a spreadsheet reads one, or a text that it will neither run nor take for a date.
fn inert(cell: &str) -> String {
    let signed = cell.replacen('−', "-", 1);
    let digits = signed.strip_suffix('%').unwrap_or(&signed);
    if digits
        .bytes()
        .all(|byte| b"0123456789+-.eE".contains(&byte))
        && digits.parse::<f64>().is_ok()
    {
        return signed;
    }
    let is_formula = cell.starts_with(['\t', '\r', '\n'])
        || cell
            .trim_start()
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let is_date =
        cell.contains(['/', '-']) && cell.bytes().all(|byte| b"0123456789/-".contains(&byte));
    if is_formula || is_date {
        format!("'{cell}")
    } else {
        cell.to_owned()
    }
}

/// Text that Markdown shows as it is, on one line, and that mentions nobody in a pull request.
pub fn markdown_text(text: &str) -> String {
    let escape = |letter: char| match letter {
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' | '!' => format!("\\{letter}"),
        '<' => "&lt;".to_owned(),
        '&' => "&amp;".to_owned(),
        '@' => "@&#8203;".to_owned(),
        _ if letter.is_control() => " ".to_owned(),
        _ => letter.to_string(),
    };
    sealbook_messages::in_reading_order(text)
        .chars()
        .map(escape)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markdown_keeps_text_as_text() {
        assert_eq!(
            markdown_text("a|b\n<img> [x](y) @all"),
            "a\\|b &lt;img> \\[x\\](y) @&#8203;all"
        );
    }

    #[test]
    fn no_text_runs_and_every_number_stays_one() {
        for text in [
            "=1+1", "+1+1", "-2+3", "@SUM(A1)", "\t=A1", " =A1", "＝A1", "-inf", "-", "3/5", "1-2",
        ] {
            assert_eq!(inert(text), format!("'{text}"));
        }
        for (shown, written) in [
            ("−0.046", "-0.046"),
            ("-3", "-3"),
            ("−4.5%", "-4.5%"),
            ("+2e-7", "+2e-7"),
            ("a=b", "a=b"),
        ] {
            assert_eq!(inert(shown), written);
        }
    }

    #[test]
    fn a_file_is_marked_as_utf8_and_quoted() {
        let table = TextTable {
            columns: vec!["=사례".to_owned(), "b".to_owned()],
            rows: vec![vec!["a,\"b\"\nc".to_owned(), "−1".to_owned()]],
        };
        assert_eq!(
            table.to_csv(),
            "\u{feff}'=사례,b\r\n\"a,\"\"b\"\"\nc\",-1\r\n"
        );
    }
}
