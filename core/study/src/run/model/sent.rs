//! Messages in the form that every API's request is built from.

use sealbook_media::Media;

/// One message to a model.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum SentMessage {
    System(String),
    User(Vec<SentPiece>),
    Assistant {
        text: String,
        calls: Vec<SentCall>,
    },
    ToolResult {
        call_id: String,
        pieces: Vec<SentPiece>,
        is_error: bool,
    },
}

/// A stretch of what a user or a tool says.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum SentPiece {
    Text(String),
    Media(Media),
}

/// A tool's call in an earlier turn.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct SentCall {
    pub id: String,
    pub name: String,
    /// JSON text.
    pub arguments: String,
}

impl SentMessage {
    /// A user's message that is this text and nothing else.
    pub fn user_text(text: String) -> Self {
        Self::User(vec![SentPiece::Text(text)])
    }

    /// Those of a user or a tool.
    pub fn pieces(&self) -> &[SentPiece] {
        match self {
            Self::User(pieces) | Self::ToolResult { pieces, .. } => pieces,
            Self::System(_) | Self::Assistant { .. } => &[],
        }
    }

    pub fn media(&self) -> impl Iterator<Item = &Media> {
        self.pieces().iter().filter_map(|piece| match piece {
            SentPiece::Media(media) => Some(media),
            SentPiece::Text(_) => None,
        })
    }

    /// Without its media and its calls.
    pub fn text(&self) -> String {
        if let Self::System(text) | Self::Assistant { text, .. } = self {
            return text.clone();
        }
        let mut texts = Vec::new();
        for piece in self.pieces() {
            if let SentPiece::Text(text) = piece {
                texts.push(text.as_str());
            }
        }
        texts.join("\n")
    }

    /// Whether it needs no list of parts.
    pub fn is_one_text(&self) -> bool {
        matches!(self.pieces(), [] | [SentPiece::Text(_)])
    }
}

/// A text, split at the media that it refers to. One that refers to none keeps every byte.
pub(super) fn pieces_of(text: &str) -> Vec<SentPiece> {
    let mut pieces = Vec::new();
    let mut start = 0;
    for (place, media) in Media::find_in(text) {
        push_unless_blank(&mut pieces, &text[start..place.start]);
        pieces.push(SentPiece::Media(media));
        start = place.end;
    }
    if pieces.is_empty() {
        return vec![SentPiece::Text(text.to_owned())];
    }
    push_unless_blank(&mut pieces, &text[start..]);
    pieces
}

/// The text that [`pieces_of`] would split into these, with a line to each.
pub(super) fn text_of_pieces(pieces: &[SentPiece]) -> String {
    let line = |piece: &SentPiece| match piece {
        SentPiece::Text(text) => text.clone(),
        SentPiece::Media(media) => media.to_string(),
    };
    pieces.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// Anthropic refuses a part that is blank.
pub(super) fn push_unless_blank(pieces: &mut Vec<SentPiece>, text: &str) {
    if !text.trim().is_empty() {
        pieces.push(SentPiece::Text(text.to_owned()));
    }
}
