//! Whether a text holds a phrase as whole words. Where a word ends depends on its script.

use unicode_normalization::char::is_combining_mark;

use super::numbers;
use super::text::{caseless, plain};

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
    text.match_indices(|found: char| found.eq_ignore_ascii_case(&letter))
        .any(|(start, found)| {
            let before = &text[..start];
            let after = &text[start + 1..];
            let is_joined = joins(before.chars().rev(), &['\'', '.', '/', '-', '&'])
                || joins(after.chars(), &['\'', '.', '/', '-', '&'])
                || after.starts_with('-');
            let opens_sentence = before
                .trim_end_matches([' ', '*', '"'])
                .chars()
                .next_back()
                .is_none_or(|end| ".!?:".contains(end));
            let may_be_a_word = found == "a"
                || found == "I"
                || (found == "A" && opens_sentence)
                || !found.starts_with(letter);
            let next_word = after.strip_prefix(' ').and_then(|rest| {
                rest.split(|next: char| !next.is_ascii_alphanumeric())
                    .next()
            });
            let runs_on = next_word.is_some_and(|word| {
                // An option's own text may follow its capital, as in "A Paris".
                let is_option_text =
                    found != "a" && word.starts_with(|first: char| !first.is_ascii_lowercase());
                !word.is_empty() && !is_option_text && !AFTER_AN_OPTION.contains(&word)
            });
            starts_word(before, letter)
                && ends_word(letter, after)
                && !is_joined
                && !(may_be_a_word && runs_on)
        })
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
            let last_word = || {
                before
                    .rsplit(|other: char| other != '-' && !other.is_alphabetic())
                    .next()
            };
            let is_negated = previous == '-'
                && last_word().is_some_and(|word| NEGATING_PREFIXES.contains(&word));
            script_of(previous) != Script::Spaced
                && !is_negated
                && !joins(before.chars().rev(), &['_'])
        }
        script @ (Script::Hangul | Script::Katakana) => script_of(previous) != script,
    }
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
            is_korean_ending(last, &after[..end], &after[end..], MOST_PARTICLES)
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

const MOST_PARTICLES: usize = 3;
const PARTICLES: &str = "의 에 에서 에게 에게서 한테 께 께서 도 만 부터 까지 보다 처럼 같이 마다 조차 마저 밖에 뿐 하고 엔 에선 들 님 씨 적";
const PARTICLES_AFTER_CONSONANT: &str = "이 은 을 과 으로 으로서 으로써 이나 이랑 이든";
const PARTICLES_AFTER_VOWEL: &str = "가 는 를 와 나 랑 든";
/// These follow a vowel or ㄹ.
const PARTICLES_OF_WAY: &str = "로 로서 로써";
/// Forms of 이다 and 하다 that close a word.
const CLOSINGS: &str = "입니다 입니다만 입니까 이기 이자 인데 인데요 인지 인가 인가요 일까 일까요 임 임을 임이 임에 요 합니다 하다 해요 함 한 했다 했습니다";
/// What follows the copula 이, which may be dropped after a vowel.
const AFTER_COPULA: &str = "다 고 고요 며 면 야 요 에요 예요 죠 지 지요 지만 네 네요 군요 라 라고 라는 라서 라면 란 므로 니까 어서 여서 \
    었다 였다 었고 였고 었던 였던 었으며 였으며 었어 였어 었어요 였어요 었습니다 였습니다 겠다 겠죠 겠네요 겠습니다 잖아 잖아요 거든요";
const AFTER_MODIFIER: [&str; 8] = [
    " 것",
    " 거",
    " 겁",
    " 듯",
    " 수",
    " 가능성",
    " 경우",
    " 이유",
];

/// Whether `ending` is nothing but particles and a copula. They must agree with the syllable before
/// them, which keeps 사과 from being 사 with 과.
fn is_korean_ending(last: char, ending: &str, following: &str, particles_left: usize) -> bool {
    const RIEUL: u32 = 8;
    let final_consonant = (u32::from(last).saturating_sub(u32::from('가'))) % 28;
    let is_among = |forms: &str, form: &str| forms.split(' ').any(|known| known == form);
    let is_copula = ending
        .strip_prefix('이')
        .is_some_and(|rest| is_among(AFTER_COPULA, rest))
        || (final_consonant == 0 && is_among(AFTER_COPULA, ending));
    // 인 and 일 also end nouns, such as 한국인. As the copula, they lead to one of a few words.
    let is_modifier = matches!(ending, "인" | "일")
        && AFTER_MODIFIER
            .iter()
            .any(|word| following.starts_with(word));
    if ending.is_empty() || is_copula || is_modifier || is_among(CLOSINGS, ending) {
        return true;
    }
    let agreeing = match final_consonant {
        0 => [PARTICLES, PARTICLES_AFTER_VOWEL, PARTICLES_OF_WAY],
        RIEUL => [PARTICLES, PARTICLES_AFTER_CONSONANT, PARTICLES_OF_WAY],
        _ => [PARTICLES, PARTICLES_AFTER_CONSONANT, ""],
    };
    particles_left > 0
        && agreeing
            .iter()
            .flat_map(|forms| forms.split(' '))
            .any(|particle| {
                let found = particle
                    .chars()
                    .next_back()
                    .zip(ending.strip_prefix(particle));
                found.is_some_and(|(last, rest)| {
                    is_korean_ending(last, rest, following, particles_left - 1)
                })
            })
}
