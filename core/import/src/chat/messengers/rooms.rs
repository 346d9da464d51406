//! Putting a file's messages into their rooms, on one clock and in one form.

use sealbook_ledger::{Result, bad_input, limits, try_each};
use sealbook_messages::{code, excerpt, tr};

use super::{Import, MINUTE, Room, UndatedMessage, dates, names, stamps, tidy_name};
use crate::chat::{ChatMessage, DateOrder, MessageKind};
use crate::table::{check_row_count, place};

impl Import<'_> {
    /// Dates the drafts, and puts each into its room.
    pub(super) fn settle(
        &mut self,
        file: &str,
        layout: &str,
        mut rooms: Vec<Room>,
        drafts: Vec<UndatedMessage>,
    ) -> Result<()> {
        let order = match self.options.date_order {
            None => dates::order(&drafts, file)?,
            given => given,
        };
        let is_zoned = |draft: &UndatedMessage| draft.stamp.offset.is_some();
        let mixes_zones = drafts.iter().any(is_zoned) && !drafts.iter().all(is_zoned);
        let has_seconds = drafts.iter().any(|draft| draft.stamp.time.has_seconds());
        let used_order = order.filter(|_| {
            drafts
                .iter()
                .any(|draft| !matches!(draft.stamp.day, stamps::Day::Known(_)))
        });
        try_each(drafts, |draft| {
            let Some(mut at) = draft.stamp.millis(order.unwrap_or(DateOrder::Ymd)) else {
                let problem =
                    bad_input!("chat-time-impossible", value = excerpt(&draft.written, 60));
                return Err(problem.at(&place(file, draft.row)));
            };
            if let Some(offset) = draft.stamp.offset {
                at = self.on_clock(at - i64::from(offset) * MINUTE, offset);
            }
            rooms[draft.room].messages.push(ChatMessage {
                at,
                speaker: draft.speaker.to_owned(),
                kind: draft.kind,
                text: draft.text.into_owned(),
            });
            Ok(())
        })?;

        // A spreadsheet writes `:00` after a time that had no seconds.
        const BEYOND_CHANCE: usize = 10;
        let times = || {
            rooms
                .iter()
                .flat_map(|room| &room.messages)
                .map(|message| message.at)
        };
        self.is_to_the_minute |= !has_seconds
            || (times().all(|at| at % MINUTE == 0) && times().count() >= BEYOND_CHANCE);
        let may_reverse_ties = rooms.iter().any(Room::has_ties_and_runs_backwards);
        self.add(file, layout, rooms)?;
        if may_reverse_ties {
            self.note(file, tr!("chat-note-newest-first"));
        }
        if let Some(order) = used_order {
            self.note(file, tr!("chat-note-date-order", order = code(&order)));
        }
        if mixes_zones {
            self.note(file, tr!("chat-note-some-zones"));
        }
        Ok(())
    }

    /// One clock for the whole chat keeps gaps true across a change to summer time. The first zone
    /// met sets it.
    pub(super) fn on_clock(&mut self, utc: i64, stated_offset: i32) -> i64 {
        let offset = *self.utc_offset_minutes.get_or_insert(stated_offset);
        self.has_moved_times |= offset != stated_offset;
        utc + i64::from(offset) * MINUTE
    }

    /// Gives a file's messages the one form that every layout shares, and says what was read.
    pub(super) fn add(&mut self, file: &str, layout: &str, mut rooms: Vec<Room>) -> Result<()> {
        rooms.retain(|room| !room.messages.is_empty());
        let mut count = 0;
        let mut system = 0;
        let mut marked = 0;
        let mut empty = 0;
        let mut nameless = 0;
        for message in rooms.iter_mut().flat_map(|room| &mut room.messages) {
            count += 1;
            if message.text.len() > limits::TEXT_BYTES {
                return Err(bad_input!("text-too-long", limit = limits::TEXT_BYTES >> 20).at(file));
            }
            trim(&mut message.text);
            if message.kind == MessageKind::System {
                system += 1;
                message.speaker.clear();
                continue;
            }
            message.speaker = tidy_name(&message.speaker);
            if message.speaker.is_empty() {
                message.speaker = names::NAMELESS.to_owned();
                nameless += 1;
            }
            if message.kind == MessageKind::Text && stamps::skip(&message.text).is_empty() {
                message.kind = MessageKind::Media;
                empty += 1;
            }
            if message.kind != MessageKind::Text {
                message.text = String::new();
                marked += 1;
            }
        }
        check_row_count(count, file)?;
        if count == system {
            return Err(bad_input!("chat-no-messages").at(file));
        }
        self.note(
            file,
            tr!(
                "chat-note-read",
                layout = layout,
                count = count,
                rooms = rooms.len()
            ),
        );
        self.note_count(file, system, |count| tr!("chat-note-system", count = count));
        self.note_count(file, marked, |count| {
            tr!("chat-note-markers", count = count)
        });
        self.note_count(file, empty, |count| tr!("chat-note-empty", count = count));
        self.note_count(file, nameless, |count| {
            tr!("chat-note-nameless", count = count, name = names::NAMELESS)
        });
        if std::mem::take(&mut self.has_moved_times)
            && let Some(offset) = self.utc_offset_minutes
        {
            let sign = if offset < 0 { '-' } else { '+' };
            let minutes = offset.abs();
            let offset = format!("{sign}{:02}:{:02}", minutes / 60, minutes % 60);
            self.note(file, tr!("chat-note-moved", offset = offset));
        }
        self.rooms.extend(rooms);
        Ok(())
    }

    pub(super) fn note(&mut self, file: &str, note: String) {
        self.notes.push(format!("{file}: {note}"));
    }

    pub(super) fn note_count(&mut self, file: &str, count: usize, note: impl Fn(usize) -> String) {
        if count > 0 {
            self.note(file, note(count));
        }
    }
}

/// Editors add and remove blanks around a text and at the ends of its lines, which would change its
/// tokens.
fn trim(text: &mut String) {
    let lines = || text.trim().split('\n').map(str::trim_end);
    if lines().map(|line| line.len() + 1).sum::<usize>() <= text.len() {
        *text = lines().collect::<Vec<_>>().join("\n");
    }
}
