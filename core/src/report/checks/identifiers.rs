//! Finding what could tell who wrote a text.

use std::ops::Range;

use regex::Regex;
use sealbook_ledger::choices;
use unicode_normalization::UnicodeNormalization;

use super::pattern;

/// What may follow a Korean name without a space: titles, particles, and forms of “to be”.
const ENDINGS: &str = "님|씨|군|양|교수|박사|선생|연구원|연구실|팀|들|이|가|은|는|\
    을|를|의|와|과|도|만|에|게|서|께|한테|으로|로|써|랑|하고|\
    부터|까지|보다|처럼|조차|마저|나|야|아|여|라고|라는|라면|\
    란|다|입니다|였다|었다|였습니다|었습니다|며|고|요|예요|인";

choices! {
    /// A kind of text that could tell who the author is.
    pub enum Identifier { Name, Email, Phone, Path }
}

pub(super) struct Finder {
    /// Each as its words.
    names: Vec<Vec<String>>,
    endings: Regex,
    email: Regex,
    phone: Regex,
    path: Regex,
}

/// The form in which texts and names are compared.
pub(super) fn folded(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let is_invisible = |letter: &char| {
        matches!(
            letter,
            '\u{ad}' | '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}'
        )
    };
    let visible: String = text
        .chars()
        .filter(|letter| !is_invisible(letter))
        .nfkc()
        .collect();
    visible.to_lowercase().replace('’', "'")
}

impl Finder {
    pub fn new(names: &[String]) -> Self {
        let words = |name: &str| {
            folded(name)
                .split(is_between)
                .filter(|word| !word.is_empty())
                .map(str::to_owned)
                .collect()
        };
        // Several names on one line would otherwise be looked for as one, and never found.
        let names = names
            .iter()
            .flat_map(|line| line.split([',', ';', '\t', '"']));
        Self {
            names: names
                .map(words)
                .filter(|words: &Vec<String>| !words.is_empty())
                .collect(),
            endings: pattern(&format!("^(?:{ENDINGS}){{0,4}}$")),
            email: pattern(
                r"(?:[a-z0-9._%+-]+|\{[a-z0-9._, -]+\})@[a-z0-9-]+(?:\.[a-z0-9-]+)*\.[a-z]{2,}",
            ),
            phone: pattern(concat!(
                r"\+[1-9][0-9]{0,2}(?:[ -]?\(?[0-9]{1,4}\)?){2,5}|",
                r"01[016789][ .-]?[0-9]{3,4}[ .-]?[0-9]{4}|",
                r"\(?0[0-9]{1,4}\)?[ -][0-9]{3,4}[ -][0-9]{4}|",
                r"(?:\([0-9]{3}\) ?|[0-9]{3}[.-])[0-9]{3}[.-][0-9]{4}",
            )),
            path: pattern(
                r#"(?:(?:/mnt/[a-z])?/(?:home|users)/|/root/|[a-z]:[\\/]+users[\\/]+)[^\s/\\"'<>|]+"#,
            ),
        }
    }

    pub fn first_name(&self) -> Option<String> {
        self.names.first().map(|words| words.join(" "))
    }

    /// In order, within a text that is [`folded`].
    pub fn find(&self, text: &str) -> Vec<(Identifier, Range<usize>)> {
        let names = self
            .names
            .iter()
            .flat_map(|words| self.name_in(text, words))
            .map(|range| (Identifier::Name, range));
        let mut found: Vec<_> = names.collect();
        let mut start = 0;
        for line in text.split_inclusive('\n') {
            for (kind, range) in self.patterns_in(line) {
                found.push((kind, start + range.start..start + range.end));
            }
            start += line.len();
        }
        found.sort_by_key(|(kind, range)| (range.start, *kind, usize::MAX - range.end));
        found.dedup_by_key(|(kind, range)| (range.start, *kind));
        found
    }

    /// A pattern is slow, and runs only on the lines that could hold it.
    fn patterns_in(&self, line: &str) -> Vec<(Identifier, Range<usize>)> {
        let mut found = Vec::new();
        if line.contains('@') {
            for email in self.email.find_iter(line) {
                found.push((Identifier::Email, email.range()));
            }
        }
        if digits(line) >= 9 {
            for phone in self.phone.find_iter(line) {
                if is_phone_number(line, phone.range()) {
                    found.push((Identifier::Phone, phone.range()));
                }
            }
        }
        if line.contains("home/") || line.contains("users") || line.contains("root/") {
            for path in self.path.find_iter(line) {
                if stands_alone(line, path.range()) {
                    found.push((Identifier::Path, path.range()));
                }
            }
        }
        found
    }

    fn name_in(&self, text: &str, words: &[String]) -> Vec<Range<usize>> {
        text.match_indices(words[0].as_str())
            .filter_map(|(start, _)| self.name_at(text, start, words))
            .collect()
    }

    /// The whole name, given that its first word stands at `start`. `None` inside a longer word.
    fn name_at(&self, text: &str, start: usize, words: &[String]) -> Option<Range<usize>> {
        let mut after = &text[start + words[0].len()..];
        for word in &words[1..] {
            after = after
                .trim_start_matches(is_between)
                .strip_prefix(word.as_str())?;
        }
        let before = &text[..start];
        let name = &text[start..text.len() - after.len()];

        let runs_on =
            |is_part: fn(char) -> bool| name.starts_with(is_part) && before.ends_with(is_part);
        if runs_on(is_latin) || runs_on(is_hangul) {
            return None;
        }
        let is_ended = if name.ends_with(is_hangul) {
            let ending: String = after
                .chars()
                .take_while(|next| is_hangul(*next))
                .take(16)
                .collect();
            self.endings.is_match(&ending)
        } else {
            !(name.ends_with(is_latin) && after.starts_with(is_latin))
        };
        is_ended.then_some(start..start + name.len())
    }
}

fn digits(text: &str) -> usize {
    text.bytes().filter(u8::is_ascii_digit).count()
}

/// Inside a hash or a web address, a match is something else.
fn stands_alone(line: &str, range: Range<usize>) -> bool {
    !line[..range.start].ends_with(is_latin) && !line[range.end..].starts_with(is_latin)
}

fn is_phone_number(line: &str, range: Range<usize>) -> bool {
    let is_fraction = line[..range.start]
        .strip_suffix('.')
        .is_some_and(|rest| rest.ends_with(|last: char| last.is_ascii_digit()));
    !is_fraction && (9..=15).contains(&digits(&line[range.clone()])) && stands_alone(line, range)
}

/// What may stand between the words of a name.
fn is_between(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '.' | '_' | '-' | '~')
}

/// Or of another alphabet that puts spaces between its words.
fn is_latin(letter: char) -> bool {
    letter.is_alphanumeric() && letter < '\u{900}' || ('\u{1e00}'..='\u{1fff}').contains(&letter)
}

fn is_hangul(letter: char) -> bool {
    ('가'..='힣').contains(&letter)
}
