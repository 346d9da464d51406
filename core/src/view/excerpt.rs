//! Long texts, cut to a length that a page can show.

use sealbook_messages::tr;

/// The start of a long text, with its line breaks, saying how much is left out.
pub(super) fn shortened(text: &str, max_chars: usize) -> String {
    match text.char_indices().nth(max_chars) {
        Some((end, _)) => tr!(
            "text-shortened",
            text = &text[..end],
            more = text[end..].chars().count()
        ),
        None => text.to_owned(),
    }
}
