//! One message, and the line that stands for it in a context. Lines are hashed, so none is ever
//! translated.

use jiff::Timestamp;
use jiff::tz::Offset;
use sealbook_ledger::{choices, strict};

choices! {
    /// What a message is. Only texts and system lines keep their words.
    pub enum MessageKind {
        /// Words that somebody wrote.
        Text,
        /// A photo, file, sticker or the like.
        Media,
        /// A voice or video call.
        Call,
        /// A message that was deleted.
        Deleted,
        /// Somebody else's message, passed on.
        Forwarded,
        /// The messenger's own report of an event.
        System,
    }
}

strict! {
    /// One message of a chat.
    pub struct ChatMessage {
        /// Milliseconds since 1970 on the chat's own wall clock.
        pub at: i64,
        /// Empty for a system line.
        pub speaker: String,
        /// What kind of message it is.
        pub kind: MessageKind,
        /// Empty where a marker stands for the message.
        pub text: String,
    }
}

impl ChatMessage {
    /// `[2024-03-04 14:07:26] Ana: text`, or `[…] * text` for a system line, and a line break.
    pub fn line(&self) -> String {
        let mut line = String::new();
        self.write_line(&mut line);
        line
    }

    /// Its text, or the marker of its kind.
    pub fn shown_text(&self) -> &str {
        match self.kind {
            MessageKind::Text | MessageKind::System => &self.text,
            MessageKind::Media => "[media]",
            MessageKind::Call => "[call]",
            MessageKind::Deleted => "[deleted]",
            MessageKind::Forwarded => "[forwarded]",
        }
    }

    pub(super) fn write_line(&self, out: &mut String) {
        let (speaker, mark) = if self.kind == MessageKind::System {
            ("", "* ")
        } else {
            (self.speaker.as_str(), ": ")
        };
        out.extend([
            "[",
            &clock(self.at),
            "] ",
            speaker,
            mark,
            self.shown_text(),
            "\n",
        ]);
    }
}

/// Writes messages as the lines of a context.
pub fn render(messages: &[ChatMessage]) -> String {
    let mut text = String::new();
    for message in messages.iter() {
        message.write_line(&mut text);
    }
    text
}

/// `2024-03-04 14:07:26`. A time outside the years 1 to 9999 shows as the nearest one inside.
pub fn clock(at: i64) -> String {
    const YEAR_ONE: i64 = -62_135_596_800;
    let second = at
        .div_euclid(1000)
        .clamp(YEAR_ONE, Timestamp::MAX.as_second());
    let time = Offset::UTC.to_datetime(Timestamp::from_second(second).unwrap_or_default());
    let year = time.year();
    let month = time.month();
    let day = time.day();
    format!(
        "{year:04}-{month:02}-{day:02} {:02}:{:02}:{:02}",
        time.hour(),
        time.minute(),
        time.second()
    )
}
