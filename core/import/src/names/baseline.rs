//! Which condition is the baseline, where the names say so.

use crate::names::metric_names::is_listed;
use crate::names::roles::{key, words};

/// The position of the baseline: the one condition that is called like one, or the first of a
/// counted series.
pub fn named_baseline(conditions: &[&str]) -> Option<usize> {
    let telling = telling_words(conditions);
    // A baseline is one even beside `old` or `main`.
    for names in [
        "baseline control 기준 대조군",
        "old before original orig previous 기존 이전",
    ] {
        let is_called_so =
            |words: &Vec<String>| matches!(words.as_slice(), [word] if is_listed(names, word));
        if let Some(position) = only(telling.iter().map(is_called_so)) {
            return Some(position);
        }
    }
    // These count only as a whole name or a folder's, since `bert-base` is no baseline for
    // `bert-large`.
    let is_branch = |name: &&str| {
        name.split('/')
            .any(|part| is_listed("base main master prod production", &key(part)))
    };
    only(conditions.iter().map(is_branch))
        .or_else(|| first_letter(&telling))
        .or_else(|| first_number(conditions))
}

/// The position of the one `true`.
fn only(fits: impl Iterator<Item = bool>) -> Option<usize> {
    let mut positions = fits
        .enumerate()
        .filter(|(_, fits)| *fits)
        .map(|(position, _)| position);
    positions.next().filter(|_| positions.next().is_none())
}

/// Each name without the words that all of them have: `old` and `new` for `scores_old` and
/// `scores_new`.
fn telling_words(names: &[&str]) -> Vec<Vec<String>> {
    let all: Vec<Vec<String>> = names.iter().map(|name| words(name)).collect();
    let is_telling = |word: &&String| !all.iter().all(|words| words.contains(word));
    all.iter()
        .map(|words| words.iter().filter(is_telling).cloned().collect())
        .collect()
}

/// A, B and C, with no letter left out.
fn first_letter(telling: &[Vec<String>]) -> Option<usize> {
    let position = |letter: char| {
        telling
            .iter()
            .position(|words| *words == [letter.to_string()])
    };
    let is_series = telling.len() <= 26
        && ('a'..='z')
            .take(telling.len())
            .all(|letter| position(letter).is_some());
    position('a').filter(|_| is_series)
}

/// Names that differ only in numbers that count. Those of `gpt-4` and `gpt-3`, or `7b` and `70b`,
/// do not.
fn first_number(names: &[&str]) -> Option<usize> {
    const COUNTERS: &str = "v ver version rev revision r run iter iteration round step epoch \
        checkpoint ckpt build release try attempt draft exp experiment prompt p 버전";
    let parts: Vec<NumberedName> = names.iter().map(|name| NumberedName::of(name)).collect();
    let first = parts.first()?;
    if parts
        .iter()
        .any(|part| part.words != first.words || part.numbers.is_empty())
    {
        return None;
    }
    let lowest = parts.iter().map(|part| &part.numbers).min()?;
    // The first number that differs is the one that counts.
    let differs = |at: &usize| {
        parts
            .iter()
            .any(|part| part.numbers.get(*at) != lowest.get(*at))
    };
    let at = (0..=lowest.len()).find(differs)?;
    let counter = first
        .labels
        .iter()
        .take(at + 1)
        .rfind(|label| !label.is_empty());
    let is_counted = counter.is_some_and(|word| is_listed(COUNTERS, word));
    let is_dated = lowest.len() >= 3 && (1990..2200).contains(&lowest[0]);
    let is_from_one =
        (1..=parts.len() as u64).all(|number| parts.iter().any(|part| part.numbers == [number]));
    only(parts.iter().map(|part| part.numbers == *lowest))
        .filter(|_| is_counted || is_dated || is_from_one)
}

#[derive(Default)]
struct NumberedName {
    words: Vec<String>,
    numbers: Vec<u64>,
    /// For each number, the word just before it. That of the 2 in `v1.2` is empty.
    labels: Vec<String>,
}

impl NumberedName {
    fn of(name: &str) -> Self {
        let mut parts = Self::default();
        let mut label = String::new();
        for word in words(name) {
            let letters: Vec<char> = word.chars().collect();
            for run in letters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
                let text = String::from_iter(run);
                if let Ok(number) = text.parse() {
                    parts.numbers.push(number);
                    parts.labels.push(std::mem::take(&mut label));
                } else {
                    label.clone_from(&text);
                    parts.words.push(text);
                }
            }
        }
        parts
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn baseline(names: &str) -> Option<&str> {
        let names: Vec<&str> = names.split(' ').collect();
        named_baseline(&names).map(|position| names[position])
    }

    #[test]
    fn a_name_or_a_count_settles_the_baseline_wherever_it_stands() {
        let settled = [
            ("new old", "old"),
            ("after before", "before"),
            ("head Main", "Main"),
            ("old new baseline", "baseline"),
            ("scores_new scores_old", "scores_old"),
            ("pr/results base/results", "base/results"),
            ("v10 v9", "v9"),
            ("gpt4-v1.10 gpt4-v1.9", "gpt4-v1.9"),
            ("v1.1 v1", "v1"),
            ("model2 model1 model3", "model1"),
            ("2026-10-01 2026-09-30", "2026-09-30"),
            ("B A", "A"),
            ("prompt_b prompt_a", "prompt_a"),
        ];
        for (names, expected) in settled {
            assert_eq!(baseline(names), Some(expected), "{names}");
        }
    }

    #[test]
    fn other_names_settle_nothing() {
        let open = [
            "plain terse",
            "gpt-4 gpt-3",
            "llama-70b llama-7b",
            "bert-large bert-base",
            "main prod",
            "a x",
        ];
        for names in
            open.into_iter()
                .chain(["temp0.7 temp0.2", "v1 other", "old-style terse", "v1 v01"])
        {
            assert_eq!(baseline(names), None, "{names}");
        }
    }
}
