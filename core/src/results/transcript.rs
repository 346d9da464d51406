//! Content as plain text in the user's language, for where no chat can be drawn.

use sealbook_media::with_descriptions;
use sealbook_messages::{code, tr};
use sealbook_study::run::rating::{ShownContent, ShownTurn};

/// A paragraph for each turn, with a few words in place of each image and clip.
pub(crate) fn transcript(content: &ShownContent) -> String {
    if content.turns.is_empty() {
        return with_descriptions(&content.text).into_owned();
    }
    let paragraphs: Vec<String> = content.turns.iter().map(turn_in_words).collect();
    paragraphs.join("\n\n")
}

/// Whose a turn is, or which tool's.
pub(crate) fn turn_title(turn: &ShownTurn) -> String {
    let kind = tr!("turn-kind", kind = code(&turn.kind));
    match &turn.name {
        Some(name) => format!("{kind} {name}"),
        None => kind,
    }
}

fn turn_in_words(turn: &ShownTurn) -> String {
    let text = turn.readable_text();
    let text = with_descriptions(&text);
    let separator = if text.contains('\n') { '\n' } else { ' ' };
    format!("[{}]{separator}{text}", turn_title(turn))
}
