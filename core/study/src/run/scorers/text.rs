//! When two texts are the same answer, written differently.

use unicode_normalization::UnicodeNormalization;

const QUOTES: [(char, char); 11] = [
    ('"', '"'),
    ('\'', '\''),
    ('“', '”'),
    ('‘', '’'),
    ('„', '“'),
    ('«', '»'),
    ('»', '«'),
    ('「', '」'),
    ('『', '』'),
    ('《', '》'),
    ('`', '`'),
];
const EMPHASIS: [(char, char); 2] = [('*', '*'), ('_', '_')];
const FULL_STOPS: [char; 5] = ['.', '。', '．', '।', '۔'];
/// More marks than this around an answer are no decoration.
const MOST_LAYERS: usize = 16;

/// The answer's decoration comes off one layer at a time, so a label keeps marks that are part of
/// it: `**__init__**` is `__init__`, and `init` is not.
pub(super) fn is_same_answer(answer: &str, label: &str) -> bool {
    let label = caseless(&plain(bare_label(label)));
    let answer = caseless(&plain(answer));
    let inner = |text| {
        without_full_stop(text)
            .or_else(|| inside(text, &QUOTES))
            .or_else(|| inside(text, &EMPHASIS))
    };
    std::iter::successors(Some(answer.as_str()), |text| inner(text))
        .take(MOST_LAYERS)
        .any(|layer| layer == label)
}

/// A label without the quotes and the full stop around it.
pub(super) fn bare_label(label: &str) -> &str {
    let mut bare = label.trim();
    while let Some(inner) = without_full_stop(bare).or_else(|| inside(bare, &QUOTES)) {
        bare = inner;
    }
    bare
}

/// One way of writing what looks the same, with single blanks. Letter case stays.
///
/// NFKC as a whole would go too far: it makes 10² into 102.
pub(super) fn plain(text: &str) -> String {
    let mut written = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{fe0f}'
            | '\u{feff}' => {}
            '‘' | '’' => written.push('\''),
            '“' | '”' | '„' => written.push('"'),
            '−' | '‐' | '‑' | '–' => written.push('-'),
            // Ligatures, and full-width and half-width forms.
            '\u{fb00}'..='\u{fb06}' | '\u{ff01}'..='\u{ff9f}' => written.extend(character.nfkc()),
            other => written.push(other),
        }
    }
    written
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .nfc()
        .collect()
}

pub(super) fn caseless(text: &str) -> String {
    text.to_lowercase()
        .replace('ß', "ss")
        .replace('ς', "σ")
        .replace("i\u{307}", "i")
}

/// An ellipsis is no full stop.
fn without_full_stop(text: &str) -> Option<&str> {
    let rest = text.strip_suffix(FULL_STOPS)?.trim_end();
    Some(rest).filter(|rest| !rest.is_empty() && !text.ends_with(".."))
}

fn inside<'a>(text: &'a str, pairs: &[(char, char)]) -> Option<&'a str> {
    let inner = pairs
        .iter()
        .find_map(|(open, close)| text.strip_prefix(*open)?.strip_suffix(*close))?;
    Some(inner.trim()).filter(|inner| !inner.is_empty())
}
