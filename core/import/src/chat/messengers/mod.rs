//! Chat exports to rooms of messages. A file's layout is told by its content.

mod dates;
mod day_periods;
mod kakao;
mod markers;
mod names;
mod rooms;
mod slack;
mod stamps;
mod table;
mod telegram;
mod transcript;
mod whatsapp;

use std::borrow::Cow;
use std::cell::OnceCell;

pub use dates::{parse_time, parse_utc_offset};
pub(crate) use names::tidy_name;
use sealbook_ledger::{Problem, Result, bad_input, limits};
use sealbook_messages::{excerpt, some_of, tr};
use stamps::Stamp;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::chat::{ChatMessage, ChatOptions, MessageKind};
use crate::formats::archive::Archive;
use crate::formats::workbook;
use crate::read::COMPOUND_FILE;
use crate::table::{Source, path_of, place, without_code_fence};

/// Reads a file into the import if it is one messenger's export, and says whether it was.
type ExportReader = fn(&ChatFile, &mut Import) -> Result<bool>;

/// The messengers whose export is one file, in the order in which they are tried.
const READERS: &[ExportReader] = &[telegram::read, kakao::read, whatsapp::read];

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

/// A file that may be a messenger's export.
struct ChatFile<'a> {
    name: &'a str,
    /// The room's name, unless the export gives one.
    title: &'a str,
    /// As decoded. JSON is read from this, since composing it could join an accent to the `n` of an
    /// escaped line break.
    raw_text: &'a str,
    normalised: OnceCell<Cow<'a, str>>,
}

impl ChatFile<'_> {
    /// The text with composed letters and plain line breaks.
    fn text(&self) -> &str {
        self.normalised.get_or_init(|| normalised(self.raw_text))
    }
}

/// The rooms and notes that the files of one chat have given so far.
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
        for file in others {
            import.file(file)?;
        }
        if is_unpacked_slack {
            slack::read(
                slack.into_iter().map(|file| Ok(file.clone())),
                "Slack",
                &mut import,
            )?;
        }
        import.rooms = kakao::join_parts(std::mem::take(&mut import.rooms));
        for room in &mut import.rooms {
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
            None if !file.bytes.starts_with(COMPOUND_FILE)
                && !file.is_parquet()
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
        let export = ChatFile {
            name: &file.name,
            title,
            raw_text: without_code_fence(&text),
            normalised: OnceCell::new(),
        };
        for read in READERS {
            if read(&export, self)? {
                return Ok(true);
            }
        }
        Ok(false)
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
}

fn check(files: &[Source], options: &ChatOptions) -> Result<()> {
    if files.is_empty() {
        return Err(bad_input!("no-files"));
    }
    if let Some(offset) = options
        .utc_offset_minutes
        .filter(|offset| !(-FURTHEST_OFFSET..=FURTHEST_OFFSET).contains(offset))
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

fn stem(file: &str) -> String {
    path_of(file).pop().unwrap_or_default()
}

fn base_name(file: &str) -> &str {
    file.rsplit(['/', '\\']).next().unwrap_or(file)
}
