//! Reading chat exports.

use sealbook_core::{Problem, Source};
use sealbook_import::chat::{
    Chat, ChatMessage, ChatOptions, ContextPolicy, DateOrder, MessageKind, parse_time, render,
};
use unicode_normalization::UnicodeNormalization;

use crate::harness::*;
use crate::other_tools::zipped;

fn chat_file(name: &str) -> Source {
    Source::new(
        name,
        std::fs::read(repository("tests/fixtures/chats").join(name)).unwrap(),
    )
}

fn txt(text: &str) -> Source {
    Source::new("chat.txt", text)
}

#[track_caller]
fn read(files: &[Source]) -> Chat {
    Chat::read(files, &ChatOptions::default()).unwrap()
}

fn messages(chat: &Chat) -> Vec<ChatMessage> {
    chat.first_messages(usize::MAX)
}

#[track_caller]
fn lines(file: Source) -> String {
    render(&messages(&read(&[file])))
}

#[track_caller]
fn refused(file: Source, code: &str) -> Problem {
    let problem = Chat::read(&[file], &ChatOptions::default()).unwrap_err();
    assert_eq!(problem.code, code, "{problem}");
    problem
}

/// The clean table's messages, where an app words the system line its own way.
fn clean(language: &str, event: Option<&str>) -> Vec<ChatMessage> {
    let mut clean = messages(&read(&[chat_file(&format!("{language}.csv"))]));
    if let Some(event) = event {
        clean[5].text = event.to_owned();
    }
    clean
}

#[test]
fn the_clean_table_is_read_as_written() {
    let expected = "[2024-03-13 00:01:00] Ana: What time?\n\nAnd where?
[2024-03-13 12:05:00] Ben: She said \"seven\" : tea & books, <maybe>
[2024-03-13 14:07:00] Ana: [media]
[2024-03-13 14:07:00] Ben: ok
[2024-03-13 14:07:00] Ben: ok
[2024-03-13 14:07:00] * Ana invited Cho.
[2024-03-14 09:30:00] Ana: Good morning\n";
    assert_eq!(lines(chat_file("en.csv")), expected);
}

#[test]
fn every_layout_gives_the_messages_of_its_clean_table() {
    let layouts = [
        ("kakao-windows", "KakaoTalk for Windows"),
        ("kakao-android", "KakaoTalk for Android or iOS"),
        ("kakao-ios", "KakaoTalk for Android or iOS"),
        ("kakao-mac", "KakaoTalk for Mac"),
        ("whatsapp-android", "WhatsApp for Android"),
        ("whatsapp-ios", "WhatsApp for iOS"),
        ("telegram", "Telegram"),
    ];
    for (language, count) in [("en", 19), ("ko", 6)] {
        let files: Vec<_> = repository("tests/fixtures/chats")
            .join(language)
            .read_dir()
            .unwrap()
            .collect();
        assert_eq!(files.len(), count);
        for name in files
            .into_iter()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        {
            let chat = read(&[chat_file(&format!("{language}/{name}"))]);
            let event = name
                .starts_with("telegram")
                .then_some("Ana: invite members: Cho");
            assert_eq!(messages(&chat), clean(language, event), "{language}/{name}");
            let (_, layout) = layouts
                .iter()
                .find(|(start, _)| name.starts_with(start))
                .unwrap();
            assert_says(
                &chat.notes[0],
                &format!("read as {layout}: 7 messages in 1 room"),
            );
        }
    }
}

#[test]
fn slack_gives_the_clean_messages_zipped_or_unpacked() {
    let names = [
        "users.json",
        "channels.json",
        "general/2024-03-14.json",
        "general/2024-03-13.json",
    ];
    let files = names.map(|name| chat_file(&format!("slack/{name}")));
    let members: Vec<_> = names
        .into_iter()
        .zip(files.iter().map(|file| &file.bytes[..]))
        .collect();
    for chat in [
        read(&files),
        read(&[Source::new("export.zip", zipped(&members))]),
    ] {
        assert_eq!(
            messages(&chat),
            clean("en", Some("@Cho has joined the channel"))
        );
        assert_says(&chat.notes.join("\n"), "replies in threads");
    }
}

#[test]
fn a_whatsapp_archive_gives_its_chat_and_not_the_files_sent_in_it() {
    let chat = chat_file("en/whatsapp-ios-uk.txt").bytes;
    let sent = chat_file("ko/kakao-ios.txt").bytes;
    let archive = zipped(&[("KakaoTalkChats.txt", &sent), ("_chat.txt", &chat)]);
    assert_eq!(
        messages(&read(&[Source::new(
            "WhatsApp Chat - Book club.zip",
            archive
        )])),
        clean("en", None)
    );
    refused(
        Source::new("photos.zip", zipped(&[("photo.jpg", b"none")])),
        "chat-archive-unknown",
    );
}

#[test]
fn an_unknown_layout_shows_the_first_line_not_understood() {
    let check = |text: &str, place: &str, line: &str| {
        let message = refused(txt(text), "chat-layout-unknown").message;
        assert_says(&message, place);
        assert_says(&message, &format!("“{line}”"));
    };
    check(
        "\n<14:07> Ana says hello\n<14:08> Ben says hello\n",
        "row 2",
        "<14:07> Ana says hello",
    );
    check(
        "14:07\tAna\thello\n14:08\tBen\thello\n",
        "row 1",
        "14:07 Ana hello",
    );
    check(
        "Book club\nDate Saved : 2024-03-15 21:10\n\nAna at 14:07 > hello\n",
        "row 4",
        "Ana at 14:07 > hello",
    );
    check(
        "[2024-03-13 14:07:26] <Ana> hello\n",
        "row 1",
        "[2024-03-13 14:07:26] <Ana> hello",
    );
    let heading = |day: &str| format!("--------------- {day} ---------------");
    let known = heading("Wednesday, March 13, 2024");
    let other = heading("Donnerstag, 14. März 2024");
    check(
        &format!("{known}\n[Ana] [14:07] a\n{other}\n[Ana] [09:30] b\n"),
        "row 3",
        &other,
    );
}

#[test]
fn a_chat_saved_again_gives_the_same_messages() {
    let changes: [fn(&str) -> String; 3] = [
        |text| text.nfd().collect(),
        |text| text.lines().map(|line| format!("{line} \r\n")).collect(),
        |text| text.replace("\r\n", "\n").replace('\n', "\r"),
    ];
    for name in [
        "ko.csv",
        "ko/kakao-windows.txt",
        "ko/kakao-android.txt",
        "ko/kakao-ios.txt",
        "ko/kakao-mac.csv",
    ] {
        let text = String::from_utf8(chat_file(name).bytes).unwrap();
        for change in changes {
            assert_eq!(
                messages(&read(&[Source::new(name, change(&text))])),
                clean("ko", None),
                "{name}"
            );
        }
    }
    assert_eq!(
        lines(file(
            "timestamp, speaker, text\n2024-03-04 14:07, Ana, hi\n"
        )),
        "[2024-03-04 14:07:00] Ana: hi\n"
    );
}

#[test]
fn ties_in_a_table_that_runs_backwards_get_a_note() {
    let is_noted = |minutes: [u32; 3]| {
        let chat = table("timestamp,speaker,text", 3, |i| {
            format!("2024-03-04 14:0{},Ana,{i}", minutes[i])
        });
        read(&[chat])
            .notes
            .iter()
            .any(|note| note.contains("newest to oldest"))
    };
    assert_eq!(
        [[9, 7, 7], [9, 8, 7], [7, 7, 9], [7, 7, 7]].map(is_noted),
        [true, false, false, false]
    );
}

#[test]
fn a_file_that_is_no_chat_names_its_fault() {
    assert_says(
        &refused(
            file("timestamp,text\n2024-03-04 14:07,hi\n"),
            "chat-column-missing",
        )
        .message,
        "“speaker”",
    );
    let row = |row: &str| {
        file(&format!(
            "timestamp,speaker,text,kind\n2024-03-04 14:07,Ana,hi,text\n{row}\n"
        ))
    };
    assert_says(
        &refused(row("soon,Ben,hi,text"), "chat-time-unreadable").message,
        "row 3",
    );
    assert_says(
        &refused(row("2024-02-30 14:07,Ben,hi,text"), "chat-time-impossible").message,
        "2024-02-30",
    );
    assert_says(
        &refused(row("2024-03-04 14:08,Ben,hi,poem"), "chat-kind-unknown").message,
        "poem",
    );
    refused(
        txt("13/03/2024, 14:09 - Ana added Cho\n"),
        "chat-no-messages",
    );
    refused(
        Source::new("messages.html", "<!DOCTYPE html>\n<html></html>"),
        "chat-is-web-page",
    );
}

#[test]
fn day_and_month_are_asked_for_where_the_file_does_not_tell() {
    let chat = txt("04/03/2024, 14:07 - Ana: hi\n");
    assert_says(
        &refused(chat.clone(), "date-order-ambiguous")
            .command
            .unwrap(),
        "--date-order",
    );
    for (order, expected) in [
        (DateOrder::Dmy, "2024-03-04 14:07"),
        (DateOrder::Mdy, "2024-04-03 14:07"),
    ] {
        let options = ChatOptions {
            date_order: Some(order),
            ..ChatOptions::default()
        };
        let chat = Chat::read(std::slice::from_ref(&chat), &options).unwrap();
        assert_eq!(messages(&chat)[0].at, parse_time(expected).unwrap());
    }
    // Only with the day first does this run forwards.
    let forwards = lines(txt(
        "12/03/2024, 14:07 - Ana: a\n01/04/2024, 14:07 - Ana: b\n",
    ));
    assert_eq!(
        forwards,
        "[2024-03-12 14:07:00] Ana: a\n[2024-04-01 14:07:00] Ana: b\n"
    );
}

#[test]
fn times_to_the_minute_get_a_note() {
    let minutes = read(&[chat_file("ko/kakao-ios.txt")]);
    let seconds = read(&[txt("[13/03/2024, 14:07:26] Ana: hi\n")]);
    assert!(minutes.is_to_the_minute && !seconds.is_to_the_minute);
    assert_says(
        minutes.notes.last().unwrap(),
        "a gap of 60 seconds cannot be seen",
    );
    assert_eq!(
        render(&messages(&seconds)),
        "[2024-03-13 14:07:26] Ana: hi\n"
    );
}

#[test]
fn a_change_to_summer_time_opens_no_gap() {
    let chat = file(
        "timestamp,speaker,text\n2024-03-31T01:59:30+01:00,Ana,a\n\
            2024-03-31T03:00:10+02:00,Ben,b\n",
    );
    assert_eq!(
        lines(chat),
        "[2024-03-31 01:59:30] Ana: a\n[2024-03-31 02:00:10] Ben: b\n"
    );
}

#[test]
fn markers_count_only_in_their_own_app() {
    let kinds = |file| {
        messages(&read(&[file]))
            .iter()
            .map(|message| message.kind)
            .collect::<Vec<_>>()
    };
    let texts = [
        "사진",
        "삭제된 메시지입니다.",
        "보이스톡 1:02",
        "사진 좀 보내 줘",
        "<Media omitted>",
    ];
    let under = |header| {
        table(header, texts.len(), |i| {
            format!("2024-03-04 14:07:26,하늘,{}", texts[i])
        })
    };
    assert_eq!(
        kinds(under("Date,User,Message")),
        [
            MessageKind::Media,
            MessageKind::Deleted,
            MessageKind::Call,
            MessageKind::Text,
            MessageKind::Text
        ]
    );
    assert_eq!(
        kinds(under("timestamp,speaker,text")),
        [MessageKind::Text; 5]
    );

    let bodies = [
        "Ana: This message was deleted.",
        "Ana: Missed voice call",
        "Ana changed the subject to \"a: b\"",
    ];
    let whatsapp = bodies
        .map(|body| format!("13/03/2024, 14:07 - {body}\n"))
        .concat();
    assert_eq!(
        kinds(txt(&whatsapp)),
        [MessageKind::Deleted, MessageKind::Call, MessageKind::System]
    );
}

#[test]
fn the_parts_of_a_kakao_export_are_one_room() {
    let part = |number: u32| {
        let head =
            format!("Talk_2024.3.5 21:10-{number}.txt\n저장한 날짜 : 2024. 3. 5. 오후 9:10\n");
        Source::new(
            format!("{number}.txt"),
            format!("{head}2024. 3. 4. 오후 2:07, 하늘 : {number}\n"),
        )
    };
    let scenes = read(&[part(2), part(1)])
        .into_scenes("하늘", &ContextPolicy::default(), &mut |_| {})
        .unwrap();
    let texts: Vec<_> = scenes.iter().map(|scene| render(&scene.messages)).collect();
    assert_eq!(
        texts,
        ["[2024-03-04 14:07:00] 하늘: 1\n[2024-03-04 14:07:00] 하늘: 2\n"]
    );
}

#[test]
fn pseudonyms_replace_speakers_and_their_names_in_system_lines() {
    let pseudonyms = [("바다", "Sea"), ("구름", "Cloud")]
        .map(|(name, alias)| (name.to_owned(), alias.to_owned()));
    let options = ChatOptions {
        pseudonyms: pseudonyms.into(),
        hides_names: true,
        ..ChatOptions::default()
    };
    let chat = Chat::read(&[chat_file("ko/kakao-windows.txt")], &options).unwrap();
    assert_eq!(
        chat.speakers(),
        [("Speaker 1".to_owned(), 3), ("Sea".to_owned(), 3)]
    );
    assert_eq!(
        messages(&chat)[5].text,
        "Speaker 1님이 Cloud님을 초대했습니다."
    );
    assert_eq!(chat.speaker("바다").unwrap(), "Sea");
    assert_eq!(chat.speaker("sea").unwrap(), "Sea");
}

#[test]
fn a_workbook_gives_its_dates_and_numbers_as_written() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet();
    let format = rust_xlsxwriter::Format::new().set_num_format("yyyy-mm-dd hh:mm");
    sheet
        .write_row(0, 0, ["timestamp", "speaker", "text"])
        .unwrap();
    for (row, serial) in [(1, 45_364.588_252_314_8), (2, 45_365.0)] {
        sheet
            .write_with_format(row, 0, serial, &format)
            .unwrap()
            .write(row, 1, "Ana")
            .unwrap()
            .write(row, 2, 7)
            .unwrap();
    }
    let file = Source::new("chat.xlsx", workbook.save_to_buffer().unwrap());
    assert_eq!(
        lines(file),
        "[2024-03-13 14:07:05] Ana: 7\n[2024-03-14 00:00:00] Ana: 7\n"
    );
}
