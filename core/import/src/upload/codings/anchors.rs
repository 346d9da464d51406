//! Levels as questionnaires word them: `4 - Good`, or `Strongly agree`.

use std::collections::BTreeMap;

use crate::names::roles::plain_words;
use crate::table::number::{self, is_absent_word};

/// Scales whose order nobody disputes, lowest first. A slash stands between wordings of one level.
const USUAL_SCALES: [&str; 3] = [
    "strongly disagree|disagree|somewhat disagree/slightly disagree|\
     neither agree nor disagree/neither disagree nor agree/neutral/undecided|\
     somewhat agree/slightly agree|agree|strongly agree",
    "very poor/very bad/terrible|poor/bad|fair/average/acceptable/neutral|good|very good|excellent",
    "전혀 그렇지 않다/매우 그렇지 않다|그렇지 않다|보통이다/보통|그렇다|매우 그렇다",
];

/// Whether most cells give a number with words, and each number has just one wording.
pub(super) fn are_numbered<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let mut wordings: BTreeMap<u64, String> = BTreeMap::new();
    let mut numbers = 0;
    let mut others = 0;
    for cell in cells.filter(|cell| !is_absent_word(cell)) {
        if number::parse(cell.trim(), '.').is_some() {
            numbers += 1;
        } else if let Some((value, words)) = split(cell) {
            numbers += 1;
            let words = plain_words(words);
            if *wordings.entry(value.to_bits()).or_insert(words.clone()) != words {
                return false;
            }
        } else {
            others += 1;
        }
    }
    !wordings.is_empty() && numbers > others
}

/// The number of `4 - Good`, `4 (good)` or `Good (4)`.
pub(super) fn number_of(cell: &str) -> Option<f64> {
    split(cell).map(|(value, _)| value)
}

/// The rank of each word, if three or more are all different levels of one usual scale.
pub(super) fn usual_ranks<'a>(words: impl Iterator<Item = &'a str>) -> Option<Vec<usize>> {
    let words: Vec<String> = words.map(plain_words).collect();
    USUAL_SCALES.iter().find_map(|scale| {
        let rank = |word: &String| {
            let mut levels = scale.split('|');
            levels.position(|level| level.split('/').any(|wording| wording == word))
        };
        let ranks: Vec<usize> = words.iter().map(rank).collect::<Option<_>>()?;
        let is_repeated = |index: usize| ranks[..index].contains(&ranks[index]);
        (ranks.len() >= 3 && !(0..ranks.len()).any(is_repeated)).then_some(ranks)
    })
}

fn split(cell: &str) -> Option<(f64, &str)> {
    let cell = cell.trim();
    let (figure, words) = leading(cell).or_else(|| {
        let (words, figure) = cell.strip_suffix(')')?.rsplit_once('(')?;
        Some((figure, words))
    })?;
    let value: i16 = figure.trim().parse().ok()?;
    let words = words.trim_matches(|letter: char| !letter.is_alphanumeric());
    words
        .starts_with(char::is_alphabetic)
        .then_some((value.into(), words))
}

/// `1st` and `3D` are words, and `4점` is four points.
fn leading(cell: &str) -> Option<(&str, &str)> {
    let unsigned = cell.strip_prefix(['-', '+']).unwrap_or(cell);
    let rest = unsigned.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let is_apart = rest.starts_with('점') || !rest.starts_with(char::is_alphanumeric);
    (rest.len() < unsigned.len() && is_apart).then(|| cell.split_at(cell.len() - rest.len()))
}
