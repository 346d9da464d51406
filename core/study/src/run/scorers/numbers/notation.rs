//! Reading the numbers in a text, in the ways that people and models write them.

use super::FoundNumber;

/// In order. Digits that are part of a name, a unit, a time or a root are no number: `H2O`, `m^2`,
/// `10:30`, `√2`.
pub(crate) fn all_in(text: &str) -> Vec<FoundNumber> {
    let mut numbers = Vec::new();
    let mut position = 0;
    while let Some(next) = text[position..].chars().next() {
        if digit(next).is_none() && (next.is_alphabetic() || next.is_whitespace()) {
            position += next.len_utf8();
            continue;
        }
        let mut reader = NotationReader {
            rest: &text[position..],
        };
        let before = &text[..position];
        let Some(value) = reader.signed(before) else {
            position += length_of_no_number(&text[position..], next);
            continue;
        };
        let is_percentage =
            reader.take_any(&["%", " %", "％", "\\%", " percent", " per cent", "퍼센트"]);
        let end = text.len() - reader.rest.len();
        if value.is_finite() && !is_part_of_something(before, reader.rest) {
            numbers.push(FoundNumber {
                value,
                is_percentage,
                place: position..end,
            });
        }
        position = end;
    }
    numbers
}

const MINUS_SIGNS: [&str; 4] = ["-", "−", "–", "－"];
const CURRENCY_SIGNS: [&str; 6] = ["\\$", "$", "€", "£", "¥", "₩"];
const CURRENCY_CODES: [&str; 6] = ["USD", "EUR", "GBP", "KRW", "Rs", "RM"];
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const FRACTIONS: [(&str, f64, f64); 9] = [
    ("½", 1.0, 2.0),
    ("⅓", 1.0, 3.0),
    ("⅔", 2.0, 3.0),
    ("¼", 1.0, 4.0),
    ("¾", 3.0, 4.0),
    ("⅕", 1.0, 5.0),
    ("⅛", 1.0, 8.0),
    ("⅜", 3.0, 8.0),
    ("⅝", 5.0, 8.0),
];
/// Each with its power of ten.
const ENGLISH_SCALES: [(&str, i32); 5] = [
    (" hundred", 2),
    (" thousand", 3),
    (" million", 6),
    (" billion", 9),
    (" trillion", 12),
];
const SMALL_ASIAN_SCALES: [(&str, i32); 6] = [
    ("천", 3),
    ("千", 3),
    ("백", 2),
    ("百", 2),
    ("십", 1),
    ("十", 1),
];
const LARGE_ASIAN_SCALES: [(&str, i32); 7] = [
    ("만", 4),
    ("万", 4),
    ("萬", 4),
    ("억", 8),
    ("亿", 8),
    ("億", 8),
    ("조", 12),
];
/// Words that only begin like a scale.
const NOT_SCALES: [&str; 8] = [
    "만큼", "만에", "조각", "조항", "千克", "千米", "千瓦", "百分",
];

/// How far to skip in a text that starts with `first`: all of a run of digits that is no number, or
/// its end would be taken for one.
fn length_of_no_number(text: &str, first: char) -> usize {
    if digit(first).is_none() {
        return first.len_utf8();
    }
    text.find(|other| digit(other).is_none() && !".,:".contains(other))
        .unwrap_or(text.len())
}

fn is_part_of_something(before: &str, after: &str) -> bool {
    const OPERATORS: [&str; 10] = [
        "^", "^{", "^-", "^{-", "_{", "√", "sqrt{", "sqrt(", "π/", "pi/",
    ];
    const CONSTANTS: [&str; 4] = ["π", "√", "\\pi", "\\sqrt"];
    let follows_currency = CURRENCY_CODES.iter().any(|code| before.ends_with(code));
    let follows_times = before.strip_suffix('x').is_some_and(ends_with_digit);
    let is_in_name = before.ends_with(|last: char| last.is_ascii_alphabetic())
        && !follows_currency
        && !follows_times;
    let is_operand = OPERATORS.iter().any(|mark| before.ends_with(mark));
    let after = after.trim_start_matches(' ');
    let is_factor = CONSTANTS.iter().any(|mark| after.starts_with(mark));
    is_in_name || is_operand || is_factor
}

fn ends_with_digit(text: &str) -> bool {
    text.ends_with(|last| digit(last).is_some())
}

/// Whether two groups of digits or more are the thousands of one number.
fn are_thousands(groups: &[String]) -> bool {
    let [first, middle @ .., last] = groups else {
        unreachable!("two groups or more")
    };
    let all_have = |digits: usize| middle.iter().all(|group| group.len() == digits);
    // In India the middle groups have two digits.
    let is_even = all_have(3) || all_have(2);
    (1..=3).contains(&first.len()) && !first.starts_with('0') && last.len() == 3 && is_even
}

/// Whether the marks between groups of digits are all the same, and are not those of a time.
fn is_one_mark(marks: &str) -> bool {
    marks
        .chars()
        .all(|mark| marks.starts_with(mark) && mark != ':')
}

fn digit(character: char) -> Option<char> {
    // ASCII, full-width, Arabic, Persian, Devanagari and Thai.
    let zero = ['0', '０', '٠', '۰', '०', '๐']
        .into_iter()
        .rfind(|zero| (0..10).contains(&(character as i64 - *zero as i64)))?;
    char::from_digit(character as u32 - zero as u32, 10)
}

/// By way of text, so that 1.1 million is exactly 1100000.
fn times_power_of_ten(value: f64, exponent: i32) -> f64 {
    format!("{value}e{exponent}").parse().unwrap_or(f64::NAN)
}

#[derive(Clone, Copy)]
struct NotationReader<'a> {
    rest: &'a str,
}

impl NotationReader<'_> {
    fn signed(&mut self, before: &str) -> Option<f64> {
        // In `3-5` the dash is no sign, and in `end.5` the dot is no decimal point.
        let follows_word = before.ends_with(|last: char| {
            last.is_ascii_alphanumeric() || digit(last).is_some() || ")%".contains(last)
        });
        if self.rest.starts_with('.')
            && (follows_word || before.ends_with(|last: char| last == '.' || last.is_alphabetic()))
        {
            return None;
        }
        let is_negative = !follows_word && !before.ends_with('-') && self.take_any(&MINUS_SIGNS);
        if is_negative {
            self.take_any(&CURRENCY_SIGNS);
        }
        let is_denominator = before.strip_suffix('/').is_some_and(ends_with_digit);
        let size = if is_denominator {
            self.decimal()?
        } else {
            self.size(before)?
        };
        Some(if is_negative { -size } else { size })
    }

    fn size(&mut self, before: &str) -> Option<f64> {
        if let Some(fraction) = self.attempt(Self::set_fraction) {
            return Some(fraction);
        }
        let value = self.decimal()?;
        if let Some(denominator) = self.attempt(Self::denominator) {
            return Some(value / denominator);
        }
        if let Some(numerator) = self.attempt(Self::numerator_after) {
            return Some(numerator / value);
        }
        if value.fract() == 0.0
            && let Some(fraction) = self.attempt(Self::proper_fraction)
        {
            return Some(value + fraction);
        }
        if let Some(exponent) = self.attempt(Self::exponent) {
            return Some(if value == 10.0 {
                times_power_of_ten(1.0, exponent)
            } else {
                libm::pow(value, exponent.into())
            });
        }
        if let Some(exponent) = self.attempt(Self::power_of_ten) {
            return Some(times_power_of_ten(value, exponent));
        }
        // 제3조 is the third article.
        Some(if before.ends_with('제') {
            value
        } else {
            self.with_asian_scales(value)
        })
    }

    /// Digits with their marks. `None` where these make no one number, as in `1.2.3` or `10:30`.
    fn decimal(&mut self) -> Option<f64> {
        let mut groups = vec![self.digits()];
        let mut marks = String::new();
        while let Some((mark, group)) = self.attempt(|reader| reader.group(&groups, &marks)) {
            marks.push(mark);
            groups.push(group);
        }

        let Some(last_mark) = marks.chars().next_back() else {
            return groups[0].parse().ok();
        };
        if marks != "." && is_one_mark(&marks) && are_thousands(&groups) {
            return groups.concat().parse().ok();
        }
        let (fraction, whole) = groups.split_last()?;
        let earlier_marks = &marks[..marks.len() - 1];
        let is_whole = whole.len() == 1
            || (is_one_mark(earlier_marks)
                && !earlier_marks.contains(last_mark)
                && are_thousands(whole));
        if !is_whole || !matches!(last_mark, '.' | ',') {
            return None;
        }
        format!("{}.{fraction}", whole.concat()).parse().ok()
    }

    /// A mark within a number, and the digits after it.
    fn group(&mut self, groups: &[String], marks: &str) -> Option<(char, String)> {
        let mark = if self.take_any(&[".", "．"]) {
            '.'
        } else if groups[0].is_empty() {
            return None;
        } else if self.take_any(&[",", "{,}"]) {
            ','
        } else if self.take_any(&[":"]) {
            ':'
        } else if self.take_any(&[" ", "\u{a0}", "\u{2009}", "\u{202f}", "\\,", "'"]) {
            ' '
        } else {
            return None;
        };
        let group = self.digits();
        let may_be_spaced = group.len() == 3
            && groups[0].len() <= 3
            && !groups[0].starts_with('0')
            && (marks.is_empty() || marks.ends_with(' '));
        (!group.is_empty() && (mark != ' ' || may_be_spaced)).then_some((mark, group))
    }

    /// Not that of a date, such as 12/25/2020.
    fn denominator(&mut self) -> Option<f64> {
        let denominator = self.after(&["/", "⁄", " / "])?.decimal()?;
        (!self.rest.starts_with('/')).then_some(denominator)
    }

    /// Korean, Chinese and Japanese say the denominator first: `3분의 1`.
    fn numerator_after(&mut self) -> Option<f64> {
        self.after(&["분의 ", "분의", "分之", "分の"])?.decimal()
    }

    /// `½` or `\frac{1}{2}`.
    fn set_fraction(&mut self) -> Option<f64> {
        if let Some((_, numerator, denominator)) =
            FRACTIONS.iter().find(|(sign, ..)| self.take_any(&[sign]))
        {
            return Some(numerator / denominator);
        }
        self.after(&["\\frac{", "\\dfrac{", "\\tfrac{"])?;
        let sign = if self.take_any(&MINUS_SIGNS) {
            -1.0
        } else {
            1.0
        };
        let fraction = self
            .decimal()
            .and_then(|numerator| Some(numerator / self.after(&["}{"])?.decimal()?));
        if let Some(fraction) = fraction.filter(|_| self.take_any(&["}"])) {
            return Some(sign * fraction);
        }
        // A fraction of anything else is no number, and nor is either half of it.
        let end = self.rest.find(['=', '$', '\n']).unwrap_or(self.rest.len());
        let closing = self.rest[..end].rfind('}').unwrap_or(end);
        self.rest = &self.rest[closing..];
        Some(f64::NAN)
    }

    /// The end of a mixed number, such as `1 1/2`.
    fn proper_fraction(&mut self) -> Option<f64> {
        self.take_any(&[" "]);
        let slashed =
            |reader: &mut Self| Some(reader.digits().parse::<f64>().ok()? / reader.denominator()?);
        self.attempt(Self::set_fraction)
            .or_else(|| slashed(self))
            .filter(|fraction| (0.0..1.0).contains(fraction))
    }

    /// `^3`, `^{-3}` or `³`.
    fn exponent(&mut self) -> Option<i32> {
        if self.take_any(&["^{"]) {
            return self.integer().filter(|_| self.take_any(&["}"]));
        }
        if self.take_any(&["^"]) {
            let exponent = self.integer()?;
            let decimals = self.attempt(|reader| reader.after(&["."])?.integer());
            return decimals.is_none().then_some(exponent);
        }
        let mut written = String::from(if self.take_any(&["⁻"]) { "-" } else { "" });
        while let Some(raised) = SUPERSCRIPTS
            .chars()
            .position(|raised| self.take_any(&[&raised.to_string()]))
        {
            written += &raised.to_string();
        }
        written.parse().ok()
    }

    /// `e3`, `× 10^3` or `thousand`.
    fn power_of_ten(&mut self) -> Option<i32> {
        if self.take_any(&["e", "E"]) {
            return self.integer();
        }
        if let Some(exponent) = self.scale(&ENGLISH_SCALES) {
            let further = self.scale(&ENGLISH_SCALES).unwrap_or(0);
            return (!self.rest.starts_with(char::is_alphabetic)).then_some(exponent + further);
        }
        self.take_any(&[" "]);
        self.after(&["×", "x", "*", "·", "\\times", "\\cdot"])?;
        self.take_any(&[" "]);
        self.after(&["10"])?.exponent()
    }

    /// Korean, Chinese and Japanese count in ten thousands: `1억 2천만`, `3万5000`.
    fn with_asian_scales(&mut self, first: f64) -> f64 {
        let mut total = 0.0;
        let mut section = 0.0;
        let mut value = first;
        loop {
            let small = self.scale(&SMALL_ASIAN_SCALES);
            section += small.map_or(value, |exponent| times_power_of_ten(value, exponent));
            let large = self.scale(&LARGE_ASIAN_SCALES);
            if let Some(exponent) = large {
                total += times_power_of_ten(section, exponent);
                section = 0.0;
            }
            let Some(exponent) = large.or(small) else {
                return total + section;
            };
            match self.attempt(|reader| reader.lesser_part(exponent, large.is_some())) {
                Some(next) => value = next,
                None => return total + section,
            }
        }
    }

    /// The number after a scale of this exponent, if with its own scales it is less than that one.
    fn lesser_part(&mut self, exponent: i32, follows_large_scale: bool) -> Option<f64> {
        self.take_any(&[" "]);
        let next = self.decimal()?;
        let mut ahead = *self;
        let mut scale = ahead.scale(&SMALL_ASIAN_SCALES).unwrap_or(0);
        if follows_large_scale {
            scale += ahead.scale(&LARGE_ASIAN_SCALES).unwrap_or(0);
        }
        (times_power_of_ten(next, scale) < times_power_of_ten(1.0, exponent)).then_some(next)
    }

    fn scale(&mut self, scales: &[(&str, i32)]) -> Option<i32> {
        if NOT_SCALES.iter().any(|word| self.rest.starts_with(word)) {
            return None;
        }
        scales
            .iter()
            .find(|(word, _)| self.take_any(&[word]))
            .map(|(_, exponent)| *exponent)
    }

    fn integer(&mut self) -> Option<i32> {
        let sign = if self.take_any(&MINUS_SIGNS) { -1 } else { 1 };
        self.take_any(&["+"]);
        Some(sign * self.digits().parse::<i32>().ok()?)
    }

    fn digits(&mut self) -> String {
        let end = self
            .rest
            .find(|character| digit(character).is_none())
            .unwrap_or(self.rest.len());
        let (digits, rest) = self.rest.split_at(end);
        self.rest = rest;
        digits.chars().filter_map(digit).collect()
    }

    fn take_any(&mut self, starts: &[&str]) -> bool {
        let rest = starts
            .iter()
            .find_map(|start| self.rest.strip_prefix(start));
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn after(&mut self, starts: &[&str]) -> Option<&mut Self> {
        self.take_any(starts).then_some(self)
    }

    /// Moves on only if the reading succeeds.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let found = read(&mut ahead)?;
        *self = ahead;
        Some(found)
    }
}
