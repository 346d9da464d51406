//! Numbers as people type them: `0,85`, `85%`, `1,200`, `TRUE`, `NA`.

use sealbook_ledger::{Result, bad_input, limits};
use sealbook_messages::excerpt;

use crate::table::{Row, Table};

const MISSING: [&str; 10] = [
    "", "na", "n/a", "#n/a", "nan", "<na>", "null", "none", "-", "—",
];
const ONE: [&str; 5] = ["true", "yes", "y", "pass", "passed"];
const ZERO: [&str; 5] = ["false", "no", "n", "fail", "failed"];

/// Reads the score columns of one table, which share a decimal mark.
#[derive(Clone, Copy)]
pub(crate) struct Numbers {
    /// `None` when no cell settles it.
    decimal: Option<char>,
}

impl Numbers {
    pub fn of(table: &Table, columns: impl Iterator<Item = usize>) -> Self {
        let mut dots = 0;
        let mut commas = 0;
        let mut has_fractions = false;
        for cell in columns.flat_map(|column| table.cells(column)) {
            // Most cells are plain, and need not be parsed twice to tell.
            if let Some((whole, fraction)) = plain_digits(cell) {
                if fraction.is_empty() {
                    continue;
                }
                if fraction.len() != 3 || whole.starts_with('0') {
                    dots += 1;
                    continue;
                }
            }
            match (parse(cell, '.'), parse(cell, ',')) {
                (Some(_), None) => dots += 1,
                (None, Some(_)) => commas += 1,
                (Some(_), Some(_)) => {
                    has_fractions |= table.has_typed_fractions && cell.contains('.')
                }
                _ => {}
            }
        }
        // A workbook's or JSON's own number 1.234 is never 1234, whatever the texts beside it look
        // like.
        let mark = if commas > dots && !has_fractions {
            ','
        } else {
            '.'
        };
        Self {
            decimal: (dots + commas > 0).then_some(mark),
        }
    }

    pub fn mark(self) -> char {
        self.decimal.unwrap_or('.')
    }

    pub fn is_settled(self) -> bool {
        self.decimal.is_some()
    }

    pub fn has_decimal_point(self) -> bool {
        self.decimal == Some('.')
    }

    /// `None` is a missing value.
    pub fn read(&self, table: &Table, row: &Row, column: usize) -> Result<Option<f64>> {
        let cell = row.cell(column);
        if is_one_of(cell, &MISSING) {
            return Ok(None);
        }
        let text = || excerpt(cell, 40);
        let name = &table.columns[column];
        let value = parse(cell, self.mark());
        let problem = match value {
            Some(_) if self.decimal.is_none() && cell.contains(',') => {
                bad_input!("number-ambiguous", text = text(), column = name)
            }
            Some(value) if value.abs() > limits::SCORE_MAGNITUDE => {
                bad_input!("number-too-large", text = text(), column = name)
            }
            Some(value) => return Ok(Some(value)),
            None if is_number(cell) => {
                bad_input!("number-mixed-marks", text = text(), column = name)
            }
            None => bad_input!("not-a-number", text = text(), column = name),
        };
        Err(problem.at(&table.place(row)))
    }
}

/// Whether at least half of the filled cells are numbers. One stray word does not make a column
/// text.
pub fn is_numeric<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let mut numbers = 0;
    let mut words = 0;
    for cell in cells.filter(|cell| !is_one_of(cell, &MISSING)) {
        if is_number(cell) {
            numbers += 1;
        } else {
            words += 1;
        }
    }
    numbers > 0 && numbers >= words
}

/// Whether ratings are numbers. `yes`, `no` and `maybe` are words, though the first two alone would
/// be 1 and 0.
pub(crate) fn are_levels<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    is_graded(cells.clone()) || cells.filter(|cell| !is_absent_word(cell)).all(is_number)
}

/// Whether a column is numeric even without the words that stand for 1 and 0.
pub(crate) fn is_graded<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    is_numeric(cells.filter(|cell| !is_one_of(cell, &ONE) && !is_one_of(cell, &ZERO)))
}

pub(crate) fn is_all_words<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let mut filled = cells.filter(|cell| !is_one_of(cell, &MISSING)).peekable();
    filled.peek().is_some() && !filled.any(is_number)
}

/// Among words, `None` is a category.
pub(crate) fn is_absent_word(cell: &str) -> bool {
    is_one_of(cell, &MISSING) && !is_one_of(cell, &["none"])
}

fn is_number(cell: &str) -> bool {
    plain_digits(cell).is_some() || parse(cell, '.').or_else(|| parse(cell, ',')).is_some()
}

/// The digits before and after the point, of a cell that is no more than `12`, `0.5` or `-0.5`.
fn plain_digits(cell: &str) -> Option<(&str, &str)> {
    let unsigned = cell.strip_prefix('-').unwrap_or(cell);
    let are_digits =
        |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    match unsigned.bytes().position(|byte| byte == b'.') {
        Some(point) => Some((&unsigned[..point], &unsigned[point + 1..]))
            .filter(|(whole, fraction)| are_digits(whole) && are_digits(fraction)),
        None => are_digits(unsigned).then_some((unsigned, "")),
    }
}

fn is_one_of(cell: &str, words: &[&str]) -> bool {
    let cell = cell.trim();
    words.iter().any(|word| cell.eq_ignore_ascii_case(word))
}

pub(crate) fn parse(cell: &str, decimal: char) -> Option<f64> {
    if plain_digits(cell).is_some_and(|(_, fraction)| fraction.is_empty() || decimal == '.') {
        return cell.parse().ok().map(|value: f64| value + 0.0);
    }
    if is_one_of(cell, &ONE) || is_one_of(cell, &ZERO) {
        return Some(f64::from(is_one_of(cell, &ONE)));
    }
    let bare: String = cell
        .chars()
        .filter(|sign| !"$€£₩".contains(*sign))
        .map(as_ascii)
        .collect();
    let (bare, is_percent) = bare
        .trim()
        .strip_suffix('%')
        .map_or((bare.trim(), false), |bare| (bare.trim(), true));
    let (whole, fraction) = bare.split_at(bare.find(decimal).unwrap_or(bare.len()));
    let plain = ungrouped(whole)? + &fraction.replacen(decimal, ".", 1);
    if !plain
        .bytes()
        .all(|byte| byte.is_ascii_digit() || b"+-.eE".contains(&byte))
    {
        return None;
    }
    // Shifting the exponent makes 85.1% the very same double as 0.851; dividing by 100 would not.
    let value: f64 = if is_percent { plain + "e-2" } else { plain }
        .parse()
        .ok()?;
    Some(value + 0.0)
}

/// East Asian keyboards type full-width digits. Full normalisation would go too far, and read `10²`
/// as 102.
fn as_ascii(sign: char) -> char {
    match sign {
        '−' => '-',
        '！'..='～' => char::from((u32::from(sign) - 0xfee0) as u8),
        _ => sign,
    }
}

/// `1,234,567` without its separators. `None` unless the groups are regular.
fn ungrouped(whole: &str) -> Option<String> {
    let mut groups = whole.split([',', '.', ' ', '\'', '\u{a0}', '\u{202f}']);
    let first = groups.next()?;
    let lead = first.trim_start_matches(['-', '+']);
    let can_lead = (1..=3).contains(&lead.len()) && !lead.starts_with('0');
    groups.try_fold(first.to_owned(), |digits, group| {
        (can_lead && group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit()))
            .then(|| digits + group)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_numbers_as_people_type_them() {
        let dotted = [
            ("85.1%", 0.851),
            (" TRUE", 1.0),
            ("fail", 0.0),
            ("−0.5", -0.5),
            ("1,200.5", 1200.5),
            ("$.25", 0.25),
        ];
        for (cell, value) in dotted {
            assert_eq!(parse(cell, '.'), Some(value), "{cell}");
        }
        for (cell, value) in [
            ("0,5", 0.5),
            ("1.200,5", 1200.5),
            ("1 200", 1200.0),
            ("8,4E-07", 8.4e-7),
            ("85 %", 0.85),
        ] {
            assert_eq!(parse(cell, ','), Some(value), "{cell}");
        }
    }

    #[test]
    fn refuses_what_only_looks_like_a_number() {
        for cell in [
            "inf",
            "0,123",
            "12,34",
            "1.2.3",
            "2026-01-05",
            "e",
            "%",
            "3 of 4",
            "10²",
        ] {
            assert_eq!(parse(cell, '.'), None, "{cell}");
        }
    }
}
