//! Formats that are not read, so that a refusal can name one and say how to convert it.

use sealbook_ledger::{Problem, bad_input};

use super::mp3;

/// Each format with the position of its mark. The ids select the wording of `media-not-read`.
const MARKS: &[(&str, usize, &[u8])] = &[
    ("aac", 0, b"\xff\xf1"),
    ("aac", 0, b"\xff\xf9"),
    ("aac", 4, b"ftypM4A"),
    ("aiff", 8, b"AIF"),
    ("avif", 4, b"ftypavi"),
    ("bmp", 0, b"BM"),
    ("rare-wav", 0, b"RF64"),
    ("rare-wav", 0, b"RIFX"),
    ("flac", 0, b"fLaC"),
    ("gif", 0, b"GIF8"),
    ("heic", 4, b"ftyphe"),
    ("heic", 4, b"ftypmif1"),
    ("jxl", 0, b"\xff\x0a"),
    ("jxl", 4, b"JXL "),
    ("lfs", 0, b"version https://git-lfs.github.com/spec/"),
    ("ogg", 0, b"OggS"),
    ("pdf", 0, b"%PDF-"),
    ("tiff", 0, b"II*\0"),
    ("tiff", 0, b"MM\0*"),
    ("video", 0, b"\x1a\x45\xdf\xa3"),
    ("video", 4, b"ftyp"),
    ("video", 8, b"AVI "),
];
/// How far into a text its first tags are looked for.
const MARKUP_BYTES: usize = 2048;

/// Why a file that is of none of the five formats is not read.
pub fn refusal(bytes: &[u8]) -> Problem {
    if bytes.is_empty() {
        return bad_input!("file-empty");
    }
    let bytes = mp3::after_leading_tags(bytes).unwrap_or(bytes);
    let marked = MARKS.iter().find(|(_, position, mark)| {
        let rest = bytes.get(*position..);
        rest.is_some_and(|rest| rest.starts_with(mark))
    });
    let format = marked.map(|(format, ..)| *format).or_else(|| markup(bytes));
    bad_input!("media-not-read", format = format.unwrap_or("unknown"))
}

fn markup(bytes: &[u8]) -> Option<&'static str> {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(MARKUP_BYTES)]).to_lowercase();
    if start.contains("<html") || start.contains("<!doctype html") {
        Some("html")
    } else {
        start.contains("<svg").then_some("svg")
    }
}
