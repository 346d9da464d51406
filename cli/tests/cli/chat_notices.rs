//! What a messenger writes is nobody's words, and what a person writes stays theirs.

use sealbook_core::Source;
use sealbook_import::chat::MessageKind::{Call, Deleted, Forwarded, Media, System, Text};
use sealbook_import::chat::{Chat, ChatMessage, ChatOptions, MessageKind, clock};
use serde_json::json;

use crate::harness::*;

fn read(name: &str, text: &str) -> Chat {
    Chat::read(&[Source::new(name, text)], &ChatOptions::default()).unwrap()
}

fn messages(text: &str) -> Vec<ChatMessage> {
    read("chat.txt", text).first_messages(usize::MAX)
}

fn kinds(text: &str) -> Vec<MessageKind> {
    messages(text).iter().map(|message| message.kind).collect()
}

fn android(text: &str) -> String {
    format!("14/03/2024, 17:50 - Ana: look\n14/03/2024, 17:51 - Ben: {text}\n")
}

/// `~` stands for the direction mark, and one before `|` for the mark before the stamp.
fn ios(text: &str) -> String {
    let (start, text) = text.split_once('|').unwrap_or(("", text));
    format!("[14/03/2024, 17:50:00] Ana: look\n{start}[14/03/2024, 17:51:00] Ben: {text}\n")
        .replace('~', "\u{200e}")
}

fn kakao(text: &str) -> String {
    format!("2024년 3월 14일 오후 5:50, Ana : 봐\n2024년 3월 14일 오후 5:51, Ben : {text}\n")
}

#[track_caller]
fn assert_kinds(export: fn(&str) -> String, kind: MessageKind, texts: &[&str]) {
    for text in texts {
        assert_eq!(kinds(&export(text)), [Text, kind], "{text}");
    }
}

#[test]
fn the_samples_give_their_right_cases() {
    let lab = Lab::new();
    for (name, speaker, count, media, texts) in [
        ("KakaoTalkChats.txt", "다람", 10, 3, 2),
        ("_chat.txt", "Ida", 6, 1, 2),
        ("kakao-android-media.txt", "Ben", 8, 3, 1),
        ("whatsapp-android-null.txt", "Ben", 10, 5, 0),
        ("whatsapp-zh.txt", "Ben", 6, 0, 3),
        ("whatsapp-day-words.txt", "Ben", 2, 0, 1),
        ("telegram-unsupported.json", "Ben", 2, 0, 1),
        ("telegram-control.json", "Ben", 2, 0, 1),
    ] {
        let path = repository("tests/fixtures/chats/notices").join(name);
        lab.write(name, std::fs::read(path).unwrap());
        let listing = lab.json(0, &format!("persona cases {name} --speaker {speaker}"));
        let cases = listing["cases"].as_array().unwrap();
        let tasks = |task: &str| cases.iter().filter(|case| case["task"] == task).count();
        assert_eq!(listing["messages"], count, "{name}");
        assert_eq!([tasks("media"), tasks("text")], [media, texts], "{name}");
    }
}

#[test]
fn whatsapp_for_android_in_several_languages() {
    let media = [
        "<Без медиафайлов>",
        "<Medya dahil edilmedi>\nand a caption",
        "<メディアなし>",
        "IMG-20240314-WA0007.jpg (tiedosto liitetty)",
        "\u{200e}Plan.pdf (bestand bijgevoegd)",
        "Standort: https://maps.google.com/?q=50.94,6.95",
        "UMFRAGE:\nWann?\nOPTION: heute (2 Stimmen)\nOPTION: morgen (0 Stimmen)",
    ];
    assert_kinds(android, Media, &media);
    assert_kinds(
        android,
        Deleted,
        &["Bu mesaj silindi", "Данное сообщение удалено"],
    );
    assert_kinds(android, Call, &["Verpasster Videoanruf"]);
    let words = [
        "<I promise>",
        "<insert joke here>",
        "<이하 생략>",
        "<b>omitted</b>",
        "it returned null",
        "report.pdf (the new one)",
        "IMG-20240314-WA0007.jpg",
        "here: https://maps.google.com/?q=pizza",
        "This message was deleted by my cat",
        "TODO:\nshopping\nmilk (2 bottles)\neggs (6)",
    ];
    assert_kinds(android, Text, &words);
}

#[test]
fn an_export_shows_how_its_own_language_words_an_attachment() {
    let from_both = |text: &str| android(text).replace("look", text);
    assert_eq!(kinds(&from_both("<Media imerukwa>")), [Media; 2]);
    assert_eq!(kinds(&from_both("<sigh>")), [Text; 2]);
    let beside_a_known_one = from_both("<big sigh>") + &android("<Media omitted>");
    assert_eq!(kinds(&beside_a_known_one), [Text, Text, Text, Media]);

    let files =
        android("Plan.pdf (liitetty)").replace("look", "VID-20240314-WA0001.mp4 (liitetty)");
    assert_eq!(kinds(&files), [Media; 2]);
}

#[test]
fn whatsapp_for_ios_in_any_language() {
    let media = [
        "~|~kuva jätetty pois",
        "~|Katso tätä ~kuva jätetty pois",
        "~|Katso ~<liite: 00000012-PHOTO-2024-03-14-17-51-00.jpg>",
        "\u{200f}|\u{200f}התמונה הושמטה",
        "Plan.pdf • ~3 sivua ~asiakirja jätetty pois",
        "Plan A.pdf • 1 Seite Dokument weggelassen",
        "<Anhang: PTT-20180129-WA0025.opus>",
    ];
    assert_kinds(ios, Media, &media);
    assert_kinds(
        ios,
        Call,
        &["~Sprachanruf, ~5 Min.", "~|~Missed voice call, ~Tap"],
    );
    assert_kinds(ios, System, &["~Tämä viesti poistettiin."]);
    let words = [
        "null",
        "Plan.pdf • see page 3",
        "why was my image omitted",
        "<note: see a.txt>",
        "\u{200f}שלום",
    ];
    assert_kinds(ios, Text, &words);
}

#[test]
fn the_note_of_an_edit_is_no_part_of_the_words() {
    for (export, words) in [
        (ios("hei ~<Tätä viestiä muokattiin>"), "hei"),
        (android("hoi <Dit bericht is bewerkt>"), "hoi"),
        (android("use <div>"), "use <div>"),
        (ios("so <edited>"), "so <edited>"),
    ] {
        assert_eq!(messages(&export)[1].text, words);
    }
}

#[test]
fn a_word_for_the_time_of_day_sets_the_hour() {
    for (written, time) in [
        ("晚上7:05", "19:05"),
        ("凌晨12:30", "00:30"),
        ("中午12:10", "12:10"),
        ("中午1:10", "13:10"),
        ("5:50 in the afternoon", "17:50"),
        ("11:00 at night", "23:00"),
        ("1:00 at night", "01:00"),
        ("3:00 nachmittags", "15:00"),
        ("8:15 de la noche", "20:15"),
        ("ÖS 2:00", "14:00"),
    ] {
        let found = messages(&format!("14/03/2024 {written} - Ana: hi\n"));
        assert_eq!(clock(found[0].at), format!("2024-03-14 {time}:00"));
    }
}

#[test]
fn a_message_with_an_unknown_time_does_not_join_the_one_before() {
    let lab = Lab::new();
    lab.write(
        "chat.txt",
        android("ok\n14/03/2024, 7:05 jioni - Ana: here"),
    );
    lab.refuses(2, "persona cases chat.txt --speaker Ben", "row 3");
    let agenda = android("plan\n15/03/2024 5:00-6:00 - Ana: dentist\n16/03/2024 - Ana: off");
    assert_eq!(kinds(&agenda), [Text; 2]);
}

#[test]
fn kakao_cards_and_files_are_markers() {
    let hashed = format!("{}.mp4", "0f".repeat(32));
    let media = [
        &format!("{hashed}\n{hashed}"),
        "<사진 읽지 않음>\n<사진 읽지 않음>",
        "톡게시판 '공지': 내일 모임\n일곱 시",
        "샵검색: #날씨",
        "12,000원을 보냈어요.",
    ];
    assert_kinds(kakao, Media, &media);
    let words = [
        "cafe.jpg",
        "<사진 공모전>",
        "사진\n보내 줘",
        "어제 12,000원을 보냈어요.",
        "연락처: 010-0000-0000",
    ];
    assert_kinds(kakao, Text, &words);
}

#[test]
fn an_open_chats_notice_does_not_join_the_message_before() {
    let chat = "--------------- 2024년 3월 14일 목요일 ---------------\n[Ana] [오후 5:50] 봐\n\
        Ben님이 들어왔습니다.타인, 기관 등의 사칭에 유의해 주세요.\n[Ana] [오후 5:51] 또\n\
        Ben님이 부방장이 되었습니다.\n";
    assert_eq!(kinds(chat), [Text, System, Text, System]);
}

#[test]
fn telegram_passes_over_an_odd_entry_and_says_so() {
    let entry = |text: &str| json!({"type": "message", "date": "2024-03-04T14:07:20", "from": "Ana", "from_id": "u1", "text": text});
    let mut through_a_bot = entry("a poem");
    through_a_bot["via_bot"] = "@poems".into();
    let entries =
        json!([entry("BELL C:\\x1"), {"type": "unsupported", "date": null}, through_a_bot]);
    let text = json!({"messages": entries}).to_string();
    let chat = read("result.json", &text.replace("BELL", "\\x07"));
    let found = chat.first_messages(9);
    assert_eq!(found[0].text, "\u{7} C:\\x1");
    assert_eq!(found[1].kind, Forwarded);
    assert_says(&chat.notes.join("\n"), "no readable time, passed over: 1");
}

#[test]
fn slack_passes_over_an_odd_entry_and_knows_a_call() {
    let day = json!([
        {"type": "message", "ts": "1709561240.1", "user": "U1", "text": "hi"},
        {"type": "message", "subtype": "unknown"},
        {"type": "message", "ts": "1709561250.1", "user": "U1", "text": "A call was started",
         "blocks": [{"type": "call"}]},
    ]);
    let chat = read("general/2024-03-04.json", &day.to_string());
    let kinds: Vec<_> = chat.first_messages(9).iter().map(|m| m.kind).collect();
    assert_eq!(kinds, [Text, Call]);
    assert_says(&chat.notes.join("\n"), "no readable time, passed over: 1");
}
