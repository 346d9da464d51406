//! Which of a text's numbers is its answer, and when two numbers are the same.

mod notation;

use std::ops::Range;
use std::sync::LazyLock;

pub(super) use notation::all_in;
use regex::Regex;

#[derive(Debug, Clone)]
pub(super) struct FoundNumber {
    /// 50 for `50%`.
    pub value: f64,
    pub is_percentage: bool,
    /// Its bytes in the text.
    pub place: Range<usize>,
}

impl FoundNumber {
    /// `50%` is both 50 and 0.5. `within` is in the units that the label is written in.
    pub fn equals(&self, label: &Self, within: f64) -> bool {
        let converted = match (self.is_percentage, label.is_percentage) {
            // A tolerance this wide is meant for points, and would let in any share.
            (true, false) if within < 0.5 => self.value / 100.0,
            (false, true) => self.value * 100.0,
            _ => self.value,
        };
        is_close(self.value, label.value, within) || is_close(converted, label.value, within)
    }

    /// `1,200.0` is written as `1200`, and `50%` holds `50`.
    pub fn is_written_as(&self, wanted: &Self) -> bool {
        is_close(self.value, wanted.value, 0.0) && (self.is_percentage || !wanted.is_percentage)
    }
}

pub(super) fn is_close(found: f64, expected: f64, within: f64) -> bool {
    // Subtracting large numbers rounds, which must not push an answer at the very edge outside.
    let edge = if within > 0.0 {
        2.0 * f64::EPSILON * expected.abs()
    } else {
        0.0
    };
    (found - expected).abs() <= within + sealbook_stats::ROUNDING * expected.abs().min(1.0) + edge
}

/// A marked answer, else one in bold on the last line with a number, else the last number outside
/// brackets.
pub(super) fn answer_in(text: &str) -> Option<FoundNumber> {
    let numbers = all_in(text);
    if let Some(place) = last_box(text) {
        // A box that holds anything but one number is still the answer, and a wrong one.
        return only(within(&numbers, &after_equals(text, place))).cloned();
    }
    let found = marked(text, &numbers)
        .or_else(|| in_bold(text, &numbers))
        .or_else(|| last_outside_brackets(text, &numbers));
    found.or(numbers.last()).cloned()
}

/// A label is one number, or a worked solution that marks one.
pub(super) fn in_label(label: &str) -> Option<FoundNumber> {
    let numbers = all_in(label);
    if last_box(label).is_some() {
        return answer_in(label);
    }
    only(&numbers).or_else(|| marked(label, &numbers)).cloned()
}

/// The number that is all of a text. Codes such as `007`, and those too long to compare as numbers,
/// are none.
pub(super) fn alone(text: &str) -> Option<FoundNumber> {
    const EXACT_DIGITS: usize = 12;
    let is_code = matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]);
    let is_long = text.bytes().filter(u8::is_ascii_digit).count() > EXACT_DIGITS;
    // `1/2` and `2/4` may be dates or scores, and `$5` is more than 5.
    let is_plain = text
        .chars()
        .all(|character| character.is_ascii_digit() || "-.,%".contains(character));
    if is_code || is_long || !is_plain {
        return None;
    }
    only(&all_in(text))
        .filter(|number| number.place == (0..text.len()))
        .cloned()
}

/// Whether a digit that came next would be the middle of a number, or a negative one.
pub(super) fn runs_into_digit(before: &str) -> bool {
    let mut backwards = before.chars().rev();
    let mark = backwards.next();
    let beyond = backwards.next();
    match mark {
        Some(',' | '/' | ':' | '^') => beyond.is_some_and(|beyond| beyond.is_ascii_digit()),
        Some('.') => !beyond.is_some_and(char::is_alphabetic),
        Some('-') => !beyond.is_some_and(char::is_alphanumeric),
        _ => false,
    }
}

static MARK: LazyLock<Regex> = LazyLock::new(|| {
    let marks = [
        r"\banswer[*_\x22]*\s*(?:[:=]|(?:is|would be|will be|should be)\b:?)",
        r"<answer>",
        r"(?m:^)#+ *(?:final )?answer *(?m:$)",
        r"(?:정답|\b답)[*_]*\s*(?:은|[:：])",
        r"答案[*_]*\s*(?:[是为為][:：]?|[:：])",
        r"答え[*_]*\s*[は:：]",
        // As in GSM8K. A Markdown heading has more on its line.
        r"(?<gsm>####) *[-$]*[0-9][0-9.,/]*\s*\z",
    ];
    Regex::new(&format!("(?i){}", marks.join("|"))).expect("a valid pattern")
});

/// The number after the last mark that leads straight to one. A mark may also open a whole worked
/// solution.
fn marked<'a>(text: &str, numbers: &'a [FoundNumber]) -> Option<&'a FoundNumber> {
    const MOST_MARKS: usize = 8;
    let ends: Vec<usize> = MARK
        .captures_iter(text)
        .filter_map(|mark| Some(mark.name("gsm").or(mark.get(0))?.end()))
        .collect();
    ends.into_iter()
        .rev()
        .take(MOST_MARKS)
        .find_map(|end| after_mark(text, numbers, end))
}

fn after_mark<'a>(
    text: &str,
    numbers: &'a [FoundNumber],
    mark_end: usize,
) -> Option<&'a FoundNumber> {
    let rest = text[mark_end..]
        .trim_start_matches(|next: char| next.is_whitespace() || "*_".contains(next));
    let start = text.len() - rest.len();
    let clause = start..start + clause_length(rest);
    // Korean negates after the number: "정답은 3이 아니다".
    if text[clause.clone()].contains("아니") {
        return None;
    }
    let number = within(numbers, &after_equals(text, clause)).first()?;
    has_no_words(&text[start..number.place.start]).then_some(number)
}

/// Variables, LaTeX's commands and words such as "about" do not count.
fn has_no_words(text: &str) -> bool {
    const FILLERS: &str = "about approximately approx around roughly exactly therefore thus \
        indeed still just equal to usd 대략 大约";
    let is_filler = |word: &str| {
        FILLERS
            .split(' ')
            .any(|filler| word.eq_ignore_ascii_case(filler))
    };
    let mut words = text.split(|character: char| !character.is_alphabetic() && character != '\\');
    words.all(|word| word.chars().count() < 2 || word.contains('\\') || is_filler(word))
}

/// Up to the end of the sentence, or to the reason or aside that follows the answer.
fn clause_length(text: &str) -> usize {
    const ENDS: [&str; 11] = [
        "\n", ". ", "。", "; ", ", ", " because", " since", " as ", " which", "</", "이유",
    ];
    let end = ENDS
        .iter()
        .filter_map(|end| text.find(end))
        .min()
        .unwrap_or(text.len());
    // A bracket straight after a number or a word opens an aside. After an operator it is part of a
    // sum.
    for (start, _) in text[..end].match_indices('(') {
        let before = text[..start].trim_end_matches([' ', '*']);
        if before.ends_with(|last: char| last.is_alphanumeric() || last == '%') {
            return start;
        }
    }
    end
}

/// In `6 × 7 = 42`, the answer is what the sum comes to.
fn after_equals(text: &str, place: Range<usize>) -> Range<usize> {
    let equals = text[place.clone()]
        .rfind('=')
        .map_or(0, |position| position + 1);
    place.start + equals..place.end
}

fn last_box(text: &str) -> Option<Range<usize>> {
    const OPENING: &str = "\\boxed{";
    let start = text.rfind(OPENING)? + OPENING.len();
    let mut depth = 0;
    for (offset, character) in text[start..].char_indices() {
        match character {
            '{' => depth += 1,
            '}' if depth == 0 => return Some(start..start + offset),
            '}' => depth -= 1,
            _ => {}
        }
    }
    None
}

fn in_bold<'a>(text: &str, numbers: &'a [FoundNumber]) -> Option<&'a FoundNumber> {
    let last = numbers.last()?;
    let line_start = text[..last.place.start]
        .rfind('\n')
        .map_or(0, |position| position + 1);
    let line_end = text[last.place.end..]
        .find('\n')
        .map_or(text.len(), |offset| last.place.end + offset);
    let line = after_equals(text, line_start..line_end);
    let stars: Vec<usize> = text[line.clone()]
        .match_indices("**")
        .map(|(offset, _)| line.start + offset)
        .collect();
    stars.chunks_exact(2).rev().find_map(|pair| {
        let bold = pair[0]..pair[1];
        let number = only(within(numbers, &bold))?;
        // "**Step 3:**" and "**3.**" are headings.
        let is_heading = text[bold.start..number.place.start].contains(char::is_alphabetic)
            || (bold.start == line_start && text[bold].ends_with([':', '.']));
        (!is_heading).then_some(number)
    })
}

fn last_outside_brackets<'a>(text: &str, numbers: &'a [FoundNumber]) -> Option<&'a FoundNumber> {
    let mut position = text.len();
    let mut depth = 0_usize;
    for number in numbers.iter().rev() {
        let mut backwards = text[number.place.end..position].chars().rev().peekable();
        while let Some(character) = backwards.next() {
            // LaTeX writes its formulas in `\(` and `\)`.
            let is_latex = backwards.peek() == Some(&'\\');
            match character {
                ')' | ']' | '）' if !is_latex => depth += 1,
                '(' | '[' | '（' if !is_latex => depth = depth.saturating_sub(1),
                // An aside belongs to a number of its own line.
                '\n' if position < text.len() => return None,
                _ => {}
            }
        }
        if depth == 0 {
            return Some(number);
        }
        position = number.place.start;
    }
    None
}

fn within<'a>(numbers: &'a [FoundNumber], place: &Range<usize>) -> &'a [FoundNumber] {
    let first = numbers.partition_point(|number| number.place.start < place.start);
    let end = numbers.partition_point(|number| number.place.start < place.end);
    &numbers[first..end]
}

fn only(numbers: &[FoundNumber]) -> Option<&FoundNumber> {
    numbers.first().filter(|_| numbers.len() == 1)
}
