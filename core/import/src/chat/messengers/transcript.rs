//! What text exports share: a line that starts no message continues the one before it.

use sealbook_ledger::Result;

use super::stamps::{Stamp, skip};
use super::{UndatedMessage, not_understood};
use crate::chat::MessageKind;
use crate::table::check_row_count;

#[derive(Clone, Copy)]
pub(super) struct TranscriptLine<'a> {
    pub row: usize,
    pub text: &'a str,
    /// In bytes, within the file.
    end: usize,
}

/// Those that are not blank.
pub(super) fn lines(text: &str) -> impl Iterator<Item = TranscriptLine<'_>> + Clone {
    let all = text.split('\n').zip(1..).scan(0, |start, (text, row)| {
        let end = *start + text.len();
        *start = end + 1;
        Some(TranscriptLine { row, text, end })
    });
    all.filter(|line| !skip(line.text).is_empty())
}

pub(super) struct Transcript<'a> {
    text: &'a str,
    file: &'a str,
    pub drafts: Vec<UndatedMessage<'a>>,
    /// Where the text of the message that may still go on starts.
    open: Option<usize>,
}

impl<'a> Transcript<'a> {
    pub fn new(text: &'a str, file: &'a str) -> Self {
        Self {
            text,
            file,
            drafts: Vec::new(),
            open: None,
        }
    }

    /// `said` is the end of the line. Without a speaker, it is a system line.
    pub fn start(
        &mut self,
        line: TranscriptLine,
        when: (Stamp, &'a str),
        speaker: Option<&'a str>,
        said: &'a str,
    ) -> Result<()> {
        let (kind, speaker) = speaker.map_or((MessageKind::System, ""), |speaker| {
            (MessageKind::Text, speaker)
        });
        let stamp = when.0;
        let written = when.1.into();
        self.drafts.push(UndatedMessage {
            stamp,
            written,
            row: line.row,
            room: 0,
            speaker,
            kind,
            text: said.into(),
        });
        self.open = Some(line.end - said.len());
        check_row_count(self.drafts.len(), self.file)
    }

    pub fn go_on(&mut self, line: TranscriptLine) -> Result<()> {
        let open = self.drafts.last_mut().zip(self.open);
        let (draft, start) = open.ok_or_else(|| not_understood(self.file, line.row, line.text))?;
        draft.text = self.text[start..line.end].into();
        Ok(())
    }

    pub fn close(&mut self) {
        self.open = None;
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }
}

/// What comes before `rest`, which is the end of `text`.
pub(super) fn before<'a>(text: &'a str, rest: &str) -> &'a str {
    &text[..text.len() - rest.len()]
}

/// A speaker and a text, split at the first `mark`. An editor may have trimmed the space after it.
pub(super) fn speech<'a>(body: &'a str, mark: &str) -> Option<(&'a str, &'a str)> {
    body.split_once(mark)
        .or_else(|| Some((body.strip_suffix(mark.trim_end())?, "")))
}
