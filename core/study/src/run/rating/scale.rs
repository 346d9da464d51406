//! Answers whose labels are numbers. What an answer scores, and the key that chooses it, follow its
//! label.

use super::{BlindQuestion, Question, QuestionKind};
use crate::run::PlanPhrasebook;

/// For answers that have no digit of their own. U undoes.
const SPARE_KEYS: &str = "ABCDEFGHIJKLMNOPQRST";

impl Question {
    /// Gives an answer another label. A score that came with the old label never stays behind under
    /// the new one.
    pub fn relabel(&mut self, index: usize, label: String, phrasebook: &dyn PlanPhrasebook) {
        let kind = self.kind;
        let Some(option) = self.options.get_mut(index) else {
            return;
        };
        let before = implied_score(kind, &option.label, phrasebook);
        let after = implied_score(kind, &label, phrasebook);
        option.label = label;
        // A preference's scores go by position.
        if kind == QuestionKind::Preference || before == after {
            return;
        }
        if after.is_some() || option.value == before {
            option.value = after;
        }
    }
}

impl BlindQuestion {
    /// The key that chooses each option. Where labels are numbers, a digit only ever chooses its
    /// own number.
    pub fn keys(&self) -> Vec<Option<char>> {
        let numbers: Vec<Option<&str>> = self
            .options
            .iter()
            .map(|option| leading_number(&option.label))
            .collect();
        if numbers.iter().all(Option::is_none) {
            return (1..=numbers.len() as u32)
                .map(|position| char::from_digit(position, 10))
                .collect();
        }
        let mut spare = SPARE_KEYS.chars();
        let mut keys = Vec::new();
        for number in numbers {
            let digit = number
                .and_then(only_digit)
                .filter(|digit| !keys.contains(&Some(*digit)));
            keys.push(digit.or_else(|| spare.next()));
        }
        keys
    }
}

fn implied_score(kind: QuestionKind, label: &str, phrasebook: &dyn PlanPhrasebook) -> Option<f64> {
    if let Some(number) = leading_number(label) {
        return number.replace(',', ".").replace('−', "-").parse().ok();
    }
    kind.usual_options(phrasebook)
        .into_iter()
        .find(|usual| usual.label == label.trim())?
        .value
}

/// The number in `4`, `-0.5`, `4 (good)` or `4점`, but not in `4th`.
fn leading_number(label: &str) -> Option<&str> {
    let label = label.trim();
    let unsigned = label.strip_prefix(['-', '−', '+']).unwrap_or(label);
    let rest = unsigned
        .trim_start_matches(|letter: char| letter.is_ascii_digit() || ['.', ','].contains(&letter));
    let number = label[..label.len() - rest.len()].trim_end_matches(['.', ',']);
    let is_word = rest.starts_with(|letter: char| letter.is_ascii_alphabetic());
    (number.ends_with(|letter: char| letter.is_ascii_digit()) && !is_word).then_some(number)
}

fn only_digit(number: &str) -> Option<char> {
    let digits = number.strip_prefix('+').unwrap_or(number);
    digits.chars().next().filter(|_| digits.len() == 1)
}
