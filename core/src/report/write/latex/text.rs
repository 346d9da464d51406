//! Any text as LaTeX that prints it.

use std::collections::BTreeSet;

use sealbook_messages::{some_of, tr};
use unicode_normalization::UnicodeNormalization;

/// A longer word, such as a hash, may break after so many letters.
const UNBROKEN: usize = 20;
/// A longer word, such as an address, may break after a slash.
const SHORT: usize = 10;
/// TeX reads a line into a buffer of fixed size.
const LINE_BYTES: usize = 2000;
const GREEK: &str = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda \
    mu nu mathord{o} pi rho varsigma sigma tau upsilon phi chi psi omega";

/// Remembers the characters that pdflatex has no glyph for. Each is printed as its code point.
#[derive(Default)]
pub(super) struct Escaper {
    unprintable: BTreeSet<char>,
}

impl Escaper {
    pub fn text(&mut self, text: &str) -> String {
        let mut written = String::new();
        let mut word_length = 0;
        let mut line_start = 0;
        let mut letters = text.nfc().peekable();
        while let Some(letter) = letters.next() {
            if letter.is_whitespace() || is_hangul(letter) {
                word_length = 0;
            } else {
                word_length += 1;
            }
            if word_length > UNBROKEN {
                written += r"\allowbreak{}";
                word_length = 1;
            }
            if word_length <= 1 && written.len() - line_start > LINE_BYTES {
                // After a comment sign, TeX would skip the next line's first space.
                written += "%\n{}";
                line_start = written.len();
            }
            self.push(letter, &mut written);
            if letter == '/' && word_length > SHORT {
                written += r"\allowbreak{}";
            }
            if matches!(letter, '-' | ',' | '\'') && letters.peek() == Some(&letter) {
                // Or the two would be set as a dash or a quotation mark.
                written += "{}";
            }
        }
        written
    }

    /// With its indent and its runs of spaces.
    pub fn line(&mut self, line: &str) -> String {
        self.text(&line.replace('\t', "    "))
            .replace("  ", r"\ \ ")
    }

    /// Tells the author which characters were spelled out, if any were.
    pub fn note(&self) -> Option<String> {
        if self.unprintable.is_empty() {
            return None;
        }
        let letters = some_of(self.unprintable.iter().map(char::to_string));
        Some(tr!("latex-unprintable", letters = letters))
    }

    fn push(&mut self, letter: char, written: &mut String) {
        match letter {
            '&' | '%' | '$' | '#' | '_' | '{' | '}' => written.extend(['\\', letter]),
            // After `\\` or `\item`, these would be read as an option.
            '[' | ']' | '*' => written.extend(['{', letter, '}']),
            _ if letter.is_whitespace() || letter.is_control() => written.push(' '),
            _ if let Some(name) = symbol(letter) => *written += &format!("\\{name}{{}}"),
            _ if let Some(formula) = formula(letter) => {
                *written += &format!("\\ensuremath{{{formula}}}")
            }
            _ if is_printable(letter) => written.push(letter),
            _ => {
                self.unprintable.insert(letter);
                *written += &format!("{{[}}U+{:04X}{{]}}", letter as u32);
            }
        }
    }
}

fn symbol(letter: char) -> Option<&'static str> {
    Some(match letter {
        '\\' => "textbackslash",
        '~' => "textasciitilde",
        '^' => "textasciicircum",
        '<' => "textless",
        '>' => "textgreater",
        '|' => "textbar",
        '"' => "textquotedbl",
        '`' => "textasciigrave",
        _ => return None,
    })
}

fn formula(letter: char) -> Option<String> {
    let name = match letter {
        '−' => return Some("-".to_owned()),
        'α'..='ω' => GREEK.split(' ').nth(letter as usize - 'α' as usize)?,
        'Δ' => "Delta",
        'Σ' => "Sigma",
        '±' => "pm",
        '×' | '✕' => "times",
        '✓' => "checkmark",
        '≤' => "leq",
        '≥' => "geq",
        '≠' => "neq",
        '≈' => "approx",
        '∞' => "infty",
        '→' => "rightarrow",
        '←' => "leftarrow",
        '↑' => "uparrow",
        '↓' => "downarrow",
        _ => return None,
    };
    Some(format!("\\{name}"))
}

/// Whether it is printed as its code point.
pub(super) fn is_spelled_out(letter: char) -> bool {
    !is_printable(letter) && formula(letter).is_none()
}

fn is_printable(letter: char) -> bool {
    let is_latin = matches!(letter, ' '..='~' | '¡'..='ž') && !"ĦħĸĿŀŉŦŧ".contains(letter);
    is_latin || is_hangul(letter) || "‘’“”„–—…•†‡‰€™".contains(letter)
}

pub(super) fn is_hangul(letter: char) -> bool {
    matches!(letter, '가'..='힣' | 'ㄱ'..='ㅣ')
}

/// For the first argument of `\href`.
pub(super) fn address(address: &str) -> String {
    let escape = |byte: u8| match byte {
        b'%' | b'#' | b'&' => format!("\\{}", byte as char),
        _ if byte.is_ascii_alphanumeric() || b"-._/:?=+@,;!()".contains(&byte) => {
            (byte as char).to_string()
        }
        _ => format!("\\%{byte:02X}"),
    };
    address.bytes().map(escape).collect()
}
