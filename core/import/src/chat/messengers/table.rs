//! A chat as a table with a row for each message, which KakaoTalk for Mac exports too.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use sealbook_ledger::{Result, bad_input, try_each};
use sealbook_messages::{excerpt, some_of, tr};

use super::stamps::{self, Stamp, Time};
use super::transcript::lines;
use super::{Import, Room, UndatedMessage, markers, normalised, not_understood, tidy_name};
use crate::chat::MessageKind;
use crate::choices::Choices;
use crate::names::roles::{ImportPurpose, key};
use crate::read::tables as read_tables;
use crate::table::{Row, Source, Table};

// Usual column names, the likeliest first, as `key` spells them.
const ROOM: &str = "room roomname chatroom chat chatname channel channelname conversation roomid \
    chatid channelid conversationid 방 채팅방 대화방 채널";
const TIME: &str = "timestamp datetime date/time dateandtime sentat createdat time ts sent 일시 \
    날짜시간 타임스탬프 시각 시간";
const DATE: &str = "date day 날짜 일자";
const SPEAKER: &str = "speaker sender sendername author authorname from username user nickname \
    nick name person who 화자 발화자 보낸사람 발신자 작성자 사용자 닉네임 이름";
const TEXT: &str = "text message messagetext content contents body msg utterance 내용 메시지 \
    메세지 텍스트 본문 대화 발화";
const KIND: &str = "kind messagetype type 종류 유형";

const KINDS: [(MessageKind, &str); 6] = [
    (
        MessageKind::Text,
        "text message default reply 텍스트 메시지",
    ),
    (
        MessageKind::Media,
        "media photo image video audio voice sticker emoticon gif file attachment 미디어 사진 \
         동영상 이모티콘 파일",
    ),
    (
        MessageKind::Call,
        "call voicecall videocall missedcall 통화 전화",
    ),
    (MessageKind::Deleted, "deleted 삭제"),
    (MessageKind::Forwarded, "forwarded forward 전달"),
    (
        MessageKind::System,
        "system service event notice join leave 시스템 알림",
    ),
];

pub(super) fn read(file: &Source, import: &mut Import) -> Result<()> {
    let choices = Choices {
        encoding: import.options.encoding.clone(),
        ..Choices::default()
    }
    .all_as_text();
    let tables = read_tables(std::slice::from_ref(file), ImportPurpose::Cases, &choices);
    let names_columns = |table: &Table| {
        let found = [TIME, DATE, SPEAKER, TEXT]
            .into_iter()
            .filter(|names| find(table, names).is_some());
        found.count() > 1
    };
    if !tables
        .as_ref()
        .is_ok_and(|tables| tables.iter().any(names_columns))
        && let Ok(text) = file.text(choices.encoding.as_deref())
        && ![".csv", ".tsv", ".json", ".jsonl"]
            .iter()
            .any(|end| file.name.to_lowercase().ends_with(end))
        && let Some(first) = lines(&text).next()
    {
        return Err(not_understood(&file.name, first.row, first.text));
    }
    let tables = tables.map_err(|problem| match problem.code.as_str() {
        "sheets-differ" => bad_input!("chat-sheets-differ").at(&file.name),
        _ => problem,
    })?;
    for table in &tables {
        read_table(table, import)?;
    }
    Ok(())
}

fn read_table(table: &Table, import: &mut Import) -> Result<()> {
    let columns = ChatColumns::of(table)?;
    let is_kakao = table
        .columns
        .iter()
        .map(|name| key(name))
        .eq(["date", "user", "message"]);
    let mut rooms = Vec::new();
    let mut by_name = FxHashMap::default();
    let mut untimed = 0;
    let mut dated_only = 0;
    let mut speakerless = 0;
    let mut last = table.rows.iter().find_map(|row| columns.stamp(row).1);
    let drafts = try_each(&table.rows, |row| {
        let name = match columns.room {
            Some(column) => table.filled(row, column)?,
            None => table.path.last().map_or("", String::as_str),
        };
        let room = *by_name.entry(tidy_name(name)).or_insert_with(|| {
            rooms.push(Room::named(name));
            rooms.len() - 1
        });
        let speaker = row.cell(columns.speaker).trim();
        let text = normalised(row.cell(columns.text));
        let (written, stamp) = columns.stamp(row);
        let mut kind = match columns.kind.map(|column| row.cell(column)) {
            Some(word) => kind(word).ok_or_else(|| {
                bad_input!("chat-kind-unknown", value = excerpt(word, 40)).at(&table.place(row))
            })?,
            None if is_kakao && markers::kakao::is_event(&text, |name| name == speaker) => {
                MessageKind::System
            }
            None if is_kakao => markers::kakao::kind(&text),
            None => MessageKind::Text,
        };
        if speaker.is_empty() && kind == MessageKind::Text {
            kind = MessageKind::System;
            speakerless += 1;
        }
        let stamp = stamp.or_else(|| {
            if written.is_empty() && is_kakao {
                untimed += 1;
                return last;
            }
            // A spreadsheet shows midnight as a bare date.
            dated_only += 1;
            stamps::whole_day(&written)
                .filter(|_| last.is_some())
                .map(|day| Stamp::new(day, Time::default()))
        });
        let stamp = stamp.ok_or_else(|| {
            bad_input!("chat-time-unreadable", value = excerpt(&written, 60)).at(&table.place(row))
        })?;
        last = Some(stamp);
        Ok(UndatedMessage {
            stamp,
            written,
            row: row.number,
            room,
            speaker,
            kind,
            text,
        })
    })?;

    let file = &table.name;
    import.settle(
        file,
        if is_kakao { "kakao_mac" } else { "table" },
        rooms,
        drafts,
    )?;
    note_unused_columns(table, &columns, import);
    for note in table.notes.iter() {
        import.note(file, note.clone());
    }
    import.note_count(file, untimed, |count| {
        tr!("chat-note-untimed", count = count)
    });
    import.note_count(file, dated_only, |count| {
        tr!("chat-note-midnight", count = count)
    });
    import.note_count(file, speakerless, |count| {
        tr!("chat-note-speakerless", count = count)
    });
    Ok(())
}

fn note_unused_columns(table: &Table, columns: &ChatColumns, import: &mut Import) {
    let used = [
        columns.room,
        columns.date,
        columns.time,
        Some(columns.speaker),
        Some(columns.text),
        columns.kind,
    ];
    let names = |is_used: bool| {
        let chosen = table
            .columns
            .iter()
            .enumerate()
            .filter(|(column, _)| used.contains(&Some(*column)) == is_used);
        some_of(chosen.map(|(_, name)| name).filter(|name| !name.is_empty()))
    };
    if !names(false).is_empty() {
        import.note(
            &table.name,
            tr!(
                "chat-note-columns",
                used = names(true),
                others = names(false)
            ),
        );
    }
}

struct ChatColumns {
    room: Option<usize>,
    date: Option<usize>,
    time: Option<usize>,
    speaker: usize,
    text: usize,
    kind: Option<usize>,
}

impl ChatColumns {
    fn of(table: &Table) -> Result<Self> {
        let missing = |column: &str| {
            bad_input!(
                "chat-column-missing",
                column = column,
                columns = some_of(&table.columns)
            )
            .at(&table.name)
        };
        let date = find(table, DATE);
        let time = find(table, TIME);
        date.or(time).ok_or_else(|| missing("timestamp"))?;
        // A column called `type` may well be about something else.
        let holds_kinds = |&column: &usize| {
            key(&table.columns[column]) == "kind"
                || table.cells(column).all(|cell| kind(cell).is_some())
        };
        Ok(Self {
            room: find(table, ROOM)
                .filter(|&column| table.cells(column).any(|cell| !cell.trim().is_empty())),
            date,
            time,
            speaker: find(table, SPEAKER).ok_or_else(|| missing("speaker"))?,
            text: find(table, TEXT).ok_or_else(|| missing("text"))?,
            kind: find(table, KIND).filter(holds_kinds),
        })
    }

    /// As written, and as read. Either column may hold all of it.
    fn stamp<'a>(&self, row: &'a Row) -> (Cow<'a, str>, Option<Stamp>) {
        let cell = |column: Option<usize>| column.map_or("", |column| row.cell(column).trim());
        let date = cell(self.date);
        let time = cell(self.time);
        if let Some((written, stamp)) = [time, date]
            .into_iter()
            .find_map(|cell| Some((cell, stamps::whole(cell)?)))
        {
            return (written.into(), Some(stamp));
        }
        let written = format!("{date} {time}").trim().to_owned();
        let stamp = stamps::whole(&written);
        (written.into(), stamp)
    }
}

fn find(table: &Table, names: &str) -> Option<usize> {
    let keys: Vec<String> = table.columns.iter().map(|name| key(name)).collect();
    names
        .split(' ')
        .find_map(|name| keys.iter().position(|column| column == name))
}

fn kind(word: &str) -> Option<MessageKind> {
    let word = key(word);
    let named = KINDS
        .iter()
        .find(|(_, names)| word.is_empty() || names.split(' ').any(|name| name == word));
    named.map(|(kind, _)| *kind)
}
