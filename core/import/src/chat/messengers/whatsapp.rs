//! WhatsApp's text exports: `stamp - name: text` from Android, and `[stamp] name: text` from iOS.

use sealbook_ledger::Result;

use super::stamps::{self, Stamp, is_invisible, skip};
use super::transcript::{Transcript, before, lines, speech};
use super::{ChatFile, Import, Room, markers, not_understood};
use crate::chat::MessageKind;

const TITLES: [&str; 3] = [
    "WhatsApp Chat with ",
    "WhatsApp Chat - ",
    "WhatsApp Chat mit ",
];

/// Whether the text is such an export.
pub(super) fn read(export: &ChatFile, import: &mut Import) -> Result<bool> {
    let text = export.text();
    let file = export.name;
    let stem = export.title;
    let first = lines(text).next().map_or("", |line| line.text);
    let is_ios = skip(first).starts_with('[');
    if opening(first, is_ios).is_none() {
        return Ok(false);
    }
    let mut transcript = Transcript::new(text, file);
    let mut unmarked = Vec::new();
    for line in lines(text) {
        let Some((when, body)) = opening(line.text, is_ios) else {
            transcript.go_on(line)?;
            continue;
        };
        match speech(body, ": ").filter(|(name, _)| !markers::starts_whatsapp_event(name)) {
            Some((speaker, said)) => transcript.start(line, when, Some(speaker), said)?,
            None => {
                if is_ios && !body.starts_with(is_invisible) {
                    unmarked.push(line);
                }
                transcript.start(line, when, None, body)?;
            }
        }
    }
    // Other logs put a stamp in brackets too, but iOS follows it with a name or a direction mark.
    if 2 * unmarked.len() > transcript.drafts.len() {
        return Err(not_understood(file, unmarked[0].row, unmarked[0].text));
    }
    for draft in &mut transcript.drafts {
        if let Some(length) = markers::before_edit_mark(&draft.text).map(str::len) {
            draft.text.to_mut().truncate(length);
        }
        if draft.kind == MessageKind::Text {
            draft.kind = markers::whatsapp(&draft.text, is_ios);
        }
        if draft.kind == MessageKind::System {
            // Names must read as they do elsewhere, or their pseudonyms would miss them.
            draft.text = draft
                .text
                .replace(is_invisible, "")
                .replace(['\u{a0}', '\u{202f}'], " ")
                .into();
        }
    }
    let room = Room::named(
        TITLES
            .iter()
            .find_map(|title| stem.strip_prefix(title))
            .unwrap_or(stem),
    );
    let layout = if is_ios {
        "whatsapp_ios"
    } else {
        "whatsapp_android"
    };
    import
        .settle(file, layout, vec![room], transcript.drafts)
        .map(|()| true)
}

/// The stamp, as read and as written, and what follows it.
fn opening(line: &str, is_ios: bool) -> Option<((Stamp, &str), &str)> {
    let line = line.trim_start_matches(is_invisible);
    let line = if is_ios {
        line.strip_prefix('[')?
    } else {
        line
    };
    let (stamp, rest) = stamps::stamp(line)?;
    let body = skip(rest).strip_prefix(if is_ios { &[']'][..] } else { &['-', '–'] })?;
    // Without the space, it could be a span of time that somebody wrote.
    Some((
        (stamp, before(line, rest)),
        body.strip_prefix([' ', '\u{a0}'])?,
    ))
}
