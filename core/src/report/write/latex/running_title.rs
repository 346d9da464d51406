//! The title at the head of later pages. ICML's style prints an error there if it takes more than
//! one line.

use unicode_normalization::UnicodeNormalization;

use super::text::is_spelled_out;

/// 6.75 inches, in thousandths of an em of the head's 9 point type.
const LINE: usize = 54_200;
/// Kept free in a title that Sealbook shortens, since the widths leave out kerning.
const SLACK: usize = 1_500;
const EM: usize = 1_000;
/// The most that one such as `[U+1F600]` takes.
const CODE_POINT: usize = 5_600;
/// Times Bold, from its published font metrics.
const CAPITALS: [usize; 26] = [
    722, 667, 722, 722, 667, 611, 778, 778, 389, 500, 778, 667, 944, 722, 778, 611, 778, 722, 556,
    667, 722, 722, 1000, 722, 722, 667,
];
const SMALL_LETTERS: [usize; 26] = [
    500, 556, 444, 556, 444, 333, 500, 556, 278, 333, 556, 278, 833, 556, 500, 556, 556, 444, 389,
    333, 556, 500, 722, 500, 500, 444,
];

/// The title, or as many of its words as fit with an ellipsis.
pub(super) fn shortened(title: &str) -> String {
    let title: String = title.nfc().collect();
    if title.chars().map(width).sum::<usize>() <= LINE - SLACK {
        return title;
    }
    let mut kept = String::new();
    let mut used = width('…');
    for letter in title.chars() {
        used += width(letter);
        if used > LINE - SLACK {
            break;
        }
        kept.push(letter);
    }
    let whole_words = kept.rsplit_once(' ').map_or(&kept[..], |(words, _)| words);
    format!("{whole_words}…")
}

pub(crate) fn fits(title: &str) -> bool {
    title.chars().map(width).sum::<usize>() <= LINE
}

fn width(letter: char) -> usize {
    match letter {
        'A'..='Z' => CAPITALS[letter as usize - 'A' as usize],
        'a'..='z' => SMALL_LETTERS[letter as usize - 'a' as usize],
        '.' | ',' => 250,
        '-' | ':' | ';' | '!' | '(' | ')' | '[' | ']' | '\'' | '‘' | '’' | '/' => 333,
        '0'..='9' | '?' | '“' | '”' | '–' => 500,
        '+' | '=' => 570,
        _ if letter.is_whitespace() => 250,
        _ if is_spelled_out(letter) => CODE_POINT,
        _ => EM,
    }
}
