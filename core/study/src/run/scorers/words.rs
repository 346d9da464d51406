//! Whether a text holds a phrase as whole words. Where a word ends depends on its script.

use unicode_normalization::char::is_combining_mark;

use super::text::{caseless, plain};
use super::{korean, numbers};

pub(super) fn contains(text: &str, phrase: &str) -> bool {
    let phrase = plain(phrase);
    if let Some(wanted) = numbers::alone(&phrase) {
        return numbers::all_in(text)
            .iter()
            .any(|found| found.is_written_as(&wanted));
    }
    let text = plain(text);
    if let [letter] = phrase.as_bytes()
        && letter.is_ascii_alphabetic()
    {
        return has_letter(&text, char::from(*letter));
    }
    let text = caseless(&text);
    let phrase = caseless(&phrase);
    let Some((first, last)) = phrase.chars().next().zip(phrase.chars().next_back()) else {
        return false;
    };
    // Not `match_indices`, which would skip a whole match that overlaps a partial one.
    text.char_indices().any(|(start, _)| {
        let (before, rest) = text.split_at(start);
        rest.strip_prefix(&phrase)
            .is_some_and(|after| starts_word(before, first) && ends_word(last, after))
    })
}

/// Words that follow an option's letter, and never the article "a" or the pronoun "I".
const AFTER_AN_OPTION: [&str; 9] = [
    "is", "and", "or", "because", "since", "as", "seems", "fits", "matches",
];

/// A single letter names an option or a grade. It may also be an article, a pronoun, an initial or
/// a variable.
fn has_letter(text: &str, letter: char) -> bool {
    const JOINERS: [char; 5] = ['\'', '.', '/', '-', '&'];
    for (start, written) in text.char_indices() {
        if !written.eq_ignore_ascii_case(&letter) {
            continue;
        }
        let before = &text[..start];
        let after = &text[start + 1..];
        let stands_apart = starts_word(before, letter) && ends_word(letter, after);
        let is_joined = joins(before.chars().rev(), &JOINERS)
            || joins(after.chars(), &JOINERS)
            || after.starts_with('-');
        let may_be_a_word = written != letter || is_article_or_pronoun(written, before);
        let is_word = may_be_a_word && sentence_runs_on(written, after);
        if stands_apart && !is_joined && !is_word {
            return true;
        }
    }
    false
}

fn is_article_or_pronoun(written: char, before: &str) -> bool {
    let before = before.trim_end_matches([' ', '*', '"']);
    let opens_sentence = before.is_empty() || before.ends_with(['.', '!', '?', ':']);
    written == 'a' || written == 'I' || (written == 'A' && opens_sentence)
}

/// Whether the next word is one that would not follow an option's letter.
fn sentence_runs_on(written: char, after: &str) -> bool {
    let Some(rest) = after.strip_prefix(' ') else {
        return false;
    };
    let mut words = rest.split(|next: char| !next.is_ascii_alphanumeric());
    let word = words.next().unwrap_or_default();
    // An option's own text may follow its capital, as in "A Paris".
    let is_option_text =
        written != 'a' && word.starts_with(|first: char| !first.is_ascii_lowercase());
    !word.is_empty() && !is_option_text && !AFTER_AN_OPTION.contains(&word)
}

#[derive(Clone, Copy, PartialEq)]
enum Script {
    /// Letters and digits of the scripts that set their words apart with blanks.
    Spaced,
    Hangul,
    /// A run of it is one word, though no blank surrounds it.
    Katakana,
    /// Chinese, Hiragana, Thai and the like, in which nothing marks a word's end.
    Unspaced,
    NoLetter,
}

fn script_of(character: char) -> Script {
    match character {
        '\u{1100}'..='\u{11ff}' | '\u{3131}'..='\u{318e}' | '가'..='힣' => Script::Hangul,
        '\u{30a1}'..='\u{30fa}' | 'ー' => Script::Katakana,
        '\u{e00}'..='\u{109f}'
        | '\u{1780}'..='\u{17ff}'
        | '\u{3041}'..='\u{309f}'
        | '\u{3400}'..='\u{9fff}'
        | '\u{20000}'..='\u{323af}'
        | '々' => Script::Unspaced,
        other if other.is_alphanumeric() || is_combining_mark(other) => Script::Spaced,
        _ => Script::NoLetter,
    }
}

/// Each makes the opposite of the word that it is written onto.
const NEGATING_PREFIXES: [&str; 6] = ["non-", "un-", "not-", "anti-", "in-", "dis-"];
const UNSPACED_NEGATIONS: [&str; 6] = ["不", "非", "未", "无", "無", "ไม่"];
const HAN_DIGITS: &str = "〇零一二三四五六七八九十百千万萬亿億";

fn starts_word(before: &str, first: char) -> bool {
    let Some(previous) = before.chars().next_back() else {
        return true;
    };
    if first.is_ascii_digit() && numbers::runs_into_digit(before) {
        return false;
    }
    match script_of(first) {
        // `-5 °C` is not in `3-5 °C`, nor `.5 kg` in `2.5 kg`.
        Script::NoLetter => !(matches!(first, '-' | '.') && previous.is_ascii_digit()),
        Script::Unspaced => {
            let is_negated = UNSPACED_NEGATIONS
                .iter()
                .any(|negation| before.ends_with(negation));
            !(is_negated || is_one_number(previous, first))
        }
        Script::Spaced => {
            script_of(previous) != Script::Spaced
                && !ends_with_negating_prefix(before)
                && !joins(before.chars().rev(), &['_'])
        }
        script @ (Script::Hangul | Script::Katakana) => script_of(previous) != script,
    }
}

fn ends_with_negating_prefix(text: &str) -> bool {
    if !text.ends_with('-') {
        return false;
    }
    let mut words = text.rsplit(|other: char| other != '-' && !other.is_alphabetic());
    words
        .next()
        .is_some_and(|last| NEGATING_PREFIXES.contains(&last))
}

fn ends_word(last: char, after: &str) -> bool {
    let Some(next) = after.chars().next() else {
        return true;
    };
    let continues_number = after
        .strip_prefix(['.', ',', '/', ':'])
        .is_some_and(|rest| rest.starts_with(|digit: char| digit.is_ascii_digit()));
    if is_combining_mark(next) || (last.is_ascii_digit() && continues_number) {
        return false;
    }
    match script_of(last) {
        Script::NoLetter => !(last == '+' && next == '+'),
        Script::Unspaced => !is_one_number(last, next),
        Script::Katakana => script_of(next) != Script::Katakana,
        Script::Hangul => {
            let end = after
                .find(|other| script_of(other) != Script::Hangul)
                .unwrap_or(after.len());
            korean::is_ending(last, &after[..end], &after[end..])
        }
        Script::Spaced => {
            // C is neither C++ nor C#, and "can" is not "can't".
            let is_other_name = matches!(next, '+' | '#') && !joins(after.chars(), &['+', '#']);
            script_of(next) != Script::Spaced
                && !is_other_name
                && !after.starts_with("'t")
                && !joins(after.chars(), &['_'])
        }
    }
}

/// Whether one of the marks comes next, with more of a word beyond it.
fn joins(mut outwards: impl Iterator<Item = char>, marks: &[char]) -> bool {
    outwards.next().is_some_and(|mark| marks.contains(&mark))
        && outwards
            .next()
            .is_some_and(|beyond| script_of(beyond) == Script::Spaced)
}

fn is_one_number(left: char, right: char) -> bool {
    HAN_DIGITS.contains(left) && HAN_DIGITS.contains(right)
}
