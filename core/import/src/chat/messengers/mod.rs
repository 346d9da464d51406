//! Chat exports to rooms of messages. A file's layout is told by its content.

mod dates;
mod kakao;
mod markers;
mod names;
mod slack;
mod stamps;
mod table;
mod telegram;
mod transcript;
mod whatsapp;

use std::borrow::Cow;

pub use dates::{parse_time, parse_utc_offset};
pub(crate) use names::tidy_name;
use sealbook_ledger::{Problem, Result, bad_input, limits, try_each};
use sealbook_messages::{code, excerpt, some_of, tr};
use stamps::Stamp;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::archive::Archive;
use crate::chat::{ChatMessage, ChatOptions, DateOrder, MessageKind};
use crate::table::{check_row_count, path_of, place};
use crate::{Source, without_code_fence, workbook};

const MINUTE: i64 = 60_000;
const FURTHEST_OFFSET: i32 = 18 * 60;

#[derive(Debug, Clone, Default)]
pub(crate) struct Room {
    pub name: String,
    pub messages: Vec<ChatMessage>,
    /// Its number among the files of one KakaoTalk export.
    part: Option<u32>,
}

impl Room {
    fn named(name: &str) -> Self {
        Self {
            name: tidy_name(name),
            ..Self::default()
        }
    }

    fn has_ties_and_runs_backwards(&self) -> bool {
        let steps = || self.messages.windows(2).map(|pair| pair[1].at - pair[0].at);
        steps().all(|step| step <= 0)
            && steps().any(|step| step < 0)
            && steps().any(|step| step == 0)
    }
}

/// A message whose date may depend on the rest of its file.
struct UndatedMessage<'a> {
    stamp: Stamp,
    /// The stamp as the file has it.
    written: Cow<'a, str>,
    row: usize,
    room: usize,
    speaker: &'a str,
    kind: MessageKind,
    text: Cow<'a, str>,
}

#[derive(Clone, Copy, serde::Serialize)]
#[serde(rename_all = "snake_case")]
enum Layout {
    Table,
    KakaoWindows,
    KakaoPhone,
    KakaoMac,
    WhatsappAndroid,
    WhatsappIos,
    Telegram,
    Slack,
}

pub struct Import<'a> {
    options: &'a ChatOptions,
    pub rooms: Vec<Room>,
    pub notes: Vec<String>,
    pub utc_offset_minutes: Option<i32>,
    pub is_to_the_minute: bool,
    /// People whom an export names, whether they speak or not.
    pub members: Vec<String>,
    /// Of the file in hand, whether a time was moved from another zone.
    has_moved_times: bool,
}

impl<'a> Import<'a> {
    pub fn read(files: &[Source], options: &'a ChatOptions) -> Result<Self> {
        check(files, options)?;
        let mut import = Self {
            options,
            rooms: Vec::new(),
            notes: Vec::new(),
            utc_offset_minutes: options.utc_offset_minutes,
            is_to_the_minute: false,
            members: Vec::new(),
            has_moved_times: false,
        };
        let is_unpacked_slack = files.iter().any(slack::is_day_file);
        let (slack, others): (Vec<&Source>, _) = files
            .iter()
            .partition(|file| is_unpacked_slack && slack::is_member(&file.name));
        others.into_iter().try_for_each(|file| import.file(file))?;
        if is_unpacked_slack {
            slack::read(
                slack.into_iter().map(|file| Ok(file.clone())),
                "Slack",
                &mut import,
            )?;
        }
        import.rooms = kakao::join_parts(std::mem::take(&mut import.rooms));
        for room in import.rooms.iter_mut() {
            room.messages.sort_by_key(|message| message.at);
        }
        if import.is_to_the_minute {
            import.notes.push(tr!("chat-note-minutes"));
        }
        Ok(import)
    }

    fn file(&mut self, file: &Source) -> Result<()> {
        let blame = |problem: Problem| problem.at(&file.name);
        match Archive::open(&file.bytes).map_err(blame)? {
            Some(archive) if !archive.has(workbook::MARK) => self.archive(archive, &file.name),
            None if !file.bytes.starts_with(crate::formats::COMPOUND_FILE)
                && self.export(file, &stem(&file.name))? =>
            {
                Ok(())
            }
            _ => table::read(file, self),
        }
    }

    /// Whether it is a messenger's own text or JSON, and so was read.
    fn export(&mut self, file: &Source, title: &str) -> Result<bool> {
        let text = file
            .text(self.options.encoding.as_deref())
            .map_err(|problem| problem.at(&file.name))?;
        if sealbook_ledger::json::refuse_web_page(text.as_bytes()).is_err() {
            return Err(bad_input!("chat-is-web-page").at(&file.name));
        }
        let text = without_code_fence(&text);
        // Composing JSON could join an accent to the `n` of an escaped line break.
        if telegram::read(text, &file.name, self)? {
            return Ok(true);
        }
        let text = normalised(text);
        Ok(kakao::read(&text, &file.name, title, self)?
            || whatsapp::read(&text, &file.name, title, self)?)
    }

    fn archive(&mut self, mut archive: Archive, file: &str) -> Result<()> {
        let mut names = archive.names();
        names.retain(|name| !name.ends_with('/') && !name.starts_with("__MACOSX/"));
        names.sort();
        let mut member = |name: &String| {
            Ok(Source::new(
                format!("{file}/{name}"),
                archive
                    .read(name)
                    .map_err(|problem: Problem| problem.at(file))?,
            ))
        };
        // A file that someone sent in the chat may be a text, or even another chat.
        let is_export = |name: &&String| {
            let name = base_name(name);
            let is_titled = ["WhatsApp", "KakaoTalk", "Talk_"]
                .iter()
                .any(|title| name.contains(title));
            ["_chat.txt", "result.json"].contains(&name) || (is_titled && name.ends_with(".txt"))
        };
        let mut chosen: Vec<&String> = names.iter().filter(is_export).collect();
        if chosen.iter().any(|name| *name == "_chat.txt") {
            chosen.retain(|name| *name == "_chat.txt");
        } else if chosen.is_empty() && names.iter().any(|name| slack::names_a_day(name)) {
            return slack::read(
                names
                    .iter()
                    .filter(|name| slack::is_member(name))
                    .map(member),
                file,
                self,
            );
        } else if chosen.is_empty() {
            chosen.extend(
                names
                    .iter()
                    .filter(|name| name.ends_with(".txt") || name.ends_with(".csv")),
            );
        }
        if chosen.is_empty() {
            return Err(bad_input!("chat-archive-unknown", files = some_of(&names)).at(file));
        }
        for name in &chosen {
            let inner = member(name)?;
            let title = stem(if base_name(name) == "_chat.txt" {
                file
            } else {
                name
            });
            if !self.export(&inner, &title)? {
                table::read(&inner, self)?;
            }
        }
        self.note_count(file, names.len() - chosen.len(), |count| {
            tr!("chat-note-other-files", count = count)
        });
        Ok(())
    }

    /// Dates the drafts, and puts each into its room.
    fn settle(
        &mut self,
        file: &str,
        layout: Layout,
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
        try_each(
            drafts,
            |UndatedMessage {
                 stamp,
                 written,
                 row,
                 room,
                 speaker,
                 kind,
                 text,
             }| {
                let Some(at) = stamp.millis(order.unwrap_or(DateOrder::Ymd)) else {
                    return Err(
                        bad_input!("chat-time-impossible", value = excerpt(&written, 60))
                            .at(&place(file, row)),
                    );
                };
                let at = stamp.offset.map_or(at, |offset| {
                    self.on_clock(at - i64::from(offset) * MINUTE, offset)
                });
                rooms[room].messages.push(ChatMessage {
                    at,
                    speaker: speaker.to_owned(),
                    kind,
                    text: text.into_owned(),
                });
                Ok(())
            },
        )?;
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
    fn on_clock(&mut self, utc: i64, own_offset: i32) -> i64 {
        let offset = *self.utc_offset_minutes.get_or_insert(own_offset);
        self.has_moved_times |= offset != own_offset;
        utc + i64::from(offset) * MINUTE
    }

    /// Gives a file's messages the one form that every layout shares, and says what was read.
    fn add(&mut self, file: &str, layout: Layout, mut rooms: Vec<Room>) -> Result<()> {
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
                layout = code(&layout),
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
        if let (true, Some(offset)) = (
            std::mem::take(&mut self.has_moved_times),
            self.utc_offset_minutes,
        ) {
            let sign = if offset < 0 { '-' } else { '+' };
            let minutes = offset.abs();
            let offset = format!("{sign}{:02}:{:02}", minutes / 60, minutes % 60);
            self.note(file, tr!("chat-note-moved", offset = offset));
        }
        self.rooms.extend(rooms);
        Ok(())
    }

    fn note(&mut self, file: &str, note: String) {
        self.notes.push(format!("{file}: {note}"));
    }

    fn note_count(&mut self, file: &str, count: usize, note: impl Fn(usize) -> String) {
        if count > 0 {
            self.note(file, note(count));
        }
    }
}

fn check(files: &[Source], options: &ChatOptions) -> Result<()> {
    if files.is_empty() {
        return Err(bad_input!("no-files"));
    }
    if let Some(offset) = options
        .utc_offset_minutes
        .filter(|own| !(-FURTHEST_OFFSET..=FURTHEST_OFFSET).contains(own))
    {
        return Err(bad_input!(
            "chat-offset-invalid",
            value = offset.to_string()
        ));
    }
    for (index, file) in files.iter().enumerate() {
        limits::check_file_size(&file.name, file.bytes.len() as u64)?;
        // A copy under another name would double every case. Slack's lists may all be empty, and so
        // alike.
        if !slack::is_member(&file.name)
            && files[..index]
                .iter()
                .any(|earlier| earlier.bytes == file.bytes)
        {
            return Err(bad_input!("file-twice").at(&file.name));
        }
    }
    Ok(())
}

fn not_understood(file: &str, row: usize, line: &str) -> Problem {
    bad_input!("chat-layout-unknown", line = excerpt(line.trim(), 80)).at(&place(file, row))
}

/// The same chat gives the same texts, whichever system saved it.
fn normalised(text: &str) -> Cow<'_, str> {
    let text: Cow<str> = if is_nfc(text) {
        text.into()
    } else {
        text.nfc().collect()
    };
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text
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

fn stem(file: &str) -> String {
    path_of(file).pop().unwrap_or_default()
}

fn base_name(file: &str) -> &str {
    file.rsplit(['/', '\\']).next().unwrap_or(file)
}
