//! Users' texts, made fit to stand inside a message.

use std::borrow::Cow;

use crate::tr;

/// The first few names of a list, and how many more there are.
pub fn some_of<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> String {
    const SHOWN: usize = 8;
    let mut names = names.into_iter();
    let shown: Vec<String> = names
        .by_ref()
        .take(SHOWN)
        .map(|name| excerpt(name.as_ref(), 60))
        .collect();
    match names.count() {
        0 => shown.join(", "),
        more => tr!("list-and-more", list = shown.join(", "), more = more),
    }
}

/// The start of a user's text on one line, with no control characters.
pub fn excerpt(text: &str, max_chars: usize) -> String {
    let mut start: String = text
        .chars()
        .take(max_chars)
        .map(|c| if c.is_control() { ' ' } else { c })
        .collect();
    if text.chars().nth(max_chars).is_some() {
        start.push('…');
    }
    start
}

/// A user's text without the invisible characters that would reorder whatever is written after it.
pub fn in_reading_order(text: &str) -> Cow<'_, str> {
    let reorders =
        |letter: char| matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if text.contains(reorders) {
        text.replace(reorders, "").into()
    } else {
        text.into()
    }
}
