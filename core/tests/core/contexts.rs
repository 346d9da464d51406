//! The context policy: scenes, bursts and contexts.

use proptest::prelude::*;
use sealbook_core::Source;
use sealbook_import::chat::CaseStatus::{ContextOverflow, EmptyContext};
use sealbook_import::chat::{
    CaseKind, CaseStatus, Chat, ChatMessage, ChatOptions, ContextPolicy, MessageKind, Scene, clock,
    fitting, render,
};

use crate::harness::*;

/// Seconds since the start, speaker, kind and text.
type ChatRow<'a> = (i64, &'a str, &'a str, &'a str);

/// A room, and then the same.
type RoomRow = (usize, i64, &'static str, &'static str, String);

fn time(second: i64) -> String {
    clock((1_710_000_000 + second) * 1000)
}

fn cut(file: Source, person: &str, max_tokens: u32) -> Vec<Scene> {
    let policy = ContextPolicy {
        max_tokens,
        ..ContextPolicy::default()
    };
    Chat::read(&[file], &ChatOptions::default())
        .unwrap()
        .into_scenes(person, &policy, &mut |_| {})
        .unwrap()
}

fn scenes(rows: &[ChatRow]) -> Vec<Scene> {
    let chat = table("timestamp,speaker,kind,text", rows.len(), |i| {
        let (second, speaker, kind, text) = rows[i];
        format!("{},{speaker},{kind},\"{text}\"", time(second))
    });
    cut(chat, "Ana", ContextPolicy::default().max_tokens)
}

/// Ana's cases: the burst's texts, the status, and the messages kept.
#[track_caller]
fn check(rows: &[ChatRow], expected: &[(&str, CaseStatus, u32)]) {
    let scenes = scenes(rows);
    let cases = scenes.iter().flat_map(|scene| {
        scene
            .cases
            .iter()
            .map(move |case| (scene.burst(case), case))
    });
    let texts = |burst: &[ChatMessage]| {
        burst
            .iter()
            .map(ChatMessage::shown_text)
            .collect::<Vec<_>>()
            .join("+")
    };
    let found: Vec<_> = cases
        .map(|(burst, case)| (texts(burst), case.status, case.kept))
        .collect();
    assert_eq!(
        found
            .iter()
            .map(|(texts, status, kept)| (&**texts, *status, *kept))
            .collect::<Vec<_>>(),
        expected
    );
}

/// The tokenizer on a whole text, without the product's counting word by word.
fn tokens(text: &str) -> u32 {
    tiktoken_rs::o200k_base_singleton()
        .encode_ordinary(text)
        .len() as u32
}

/// A text that makes Ben's line so many tokens.
fn filling(count: u32) -> String {
    let text = |words: u32| format!("a{}", " a".repeat(words as usize));
    let line = |words: u32| tokens(&format!("[{}] Ben: {}\n", time(0), text(words)));
    let words = count - line(0);
    assert_eq!(line(words), count);
    text(words)
}

#[test]
fn a_scene_ends_after_more_than_thirty_minutes() {
    check(
        &[(0, "Ben", "", "a"), (1800, "Ana", "", "b")],
        &[("b", CaseStatus::Ok, 1)],
    );
    check(
        &[(0, "Ben", "", "a"), (1801, "Ana", "", "b")],
        &[("b", EmptyContext, 0)],
    );
    check(
        &[
            (0, "Ben", "", "a"),
            (1800, "Ben", "", "b"),
            (3600, "Ana", "", "c"),
        ],
        &[("c", CaseStatus::Ok, 2)],
    );
}

#[test]
fn a_burst_goes_on_for_sixty_seconds_after_its_last_text() {
    let rows = [
        (0, "Ana", "", "a"),
        (60, "Ana", "", "b"),
        (120, "Ana", "", "c"),
        (181, "Ana", "", "d"),
    ];
    check(
        &rows,
        &[("a+b+c", EmptyContext, 0), ("d", CaseStatus::Ok, 3)],
    );
}

#[test]
fn another_speaker_or_a_system_line_ends_a_burst() {
    for between in [
        (1, "Ben", "", "x"),
        (1, "Ana", "system", "Ana invited Cho."),
    ] {
        check(
            &[(0, "Ana", "", "a"), between, (2, "Ana", "", "b")],
            &[("a", EmptyContext, 0), ("b", CaseStatus::Ok, 2)],
        );
    }
}

#[test]
fn media_is_a_case_of_its_own_and_only_a_marker_in_a_context() {
    let rows = [
        (0, "Ana", "", "a"),
        (1, "Ana", "media", "cat.jpg"),
        (2, "Ben", "call", "5 min"),
        (3, "Ana", "", "b"),
    ];
    let scene = &scenes(&rows)[0];
    let cases: Vec<_> = scene
        .cases
        .iter()
        .map(|case| (case.task, case.burst))
        .collect();
    assert_eq!(
        cases,
        [
            (CaseKind::Text, 1),
            (CaseKind::Media, 1),
            (CaseKind::Text, 1)
        ]
    );
    let expected = format!(
        "[{}] Ana: a\n[{}] Ana: [media]\n[{}] Ben: [call]\n",
        time(0),
        time(1),
        time(2)
    );
    assert_eq!(render(scene.context(&scene.cases[2])), expected);
    check(
        &[(0, "Ana", "media", ""), (1, "Ana", "", "a")],
        &[("[media]", EmptyContext, 0), ("a", CaseStatus::Ok, 1)],
    );
}

#[test]
fn a_context_of_4096_tokens_fits_and_one_more_drops_the_oldest_message() {
    for (oldest, expected) in [(96, (2, 4096)), (97, (1, 4000))] {
        let rows = [
            (0, "Ben", "", &*filling(oldest)),
            (0, "Ben", "", &filling(4000)),
            (1, "Ana", "", "a"),
        ];
        let scene = &scenes(&rows)[0];
        let case = scene.cases[0];
        assert_eq!(case.status, CaseStatus::Ok);
        assert_eq!((case.kept, case.tokens), expected);
        assert_eq!(fitting(&scene.messages[..2], 4096).unwrap(), expected);
    }
}

#[test]
fn a_last_message_over_the_budget_is_an_overflow() {
    for (length, status, kept) in [(4096, CaseStatus::Ok, 1), (4097, ContextOverflow, 0)] {
        let rows = [
            (0, "Ben", "", "hi"),
            (0, "Ben", "", &filling(length)),
            (1, "Ana", "", "a"),
            (99, "Ana", "", "b"),
        ];
        check(&rows, &[("a", status, kept), ("b", CaseStatus::Ok, 1)]);
    }
}

#[test]
fn a_message_of_several_lines_is_kept_or_dropped_whole() {
    check(
        &[(0, "Ben", "", "a\nb"), (1, "Ana", "", "c\n\nd")],
        &[("c\n\nd", CaseStatus::Ok, 1)],
    );
    let long = format!("{}\nshort", filling(4096));
    check(
        &[(0, "Ben", "", &long), (1, "Ana", "", "a")],
        &[("a", ContextOverflow, 0)],
    );
}

#[test]
fn no_context_holds_its_target_or_anything_later() {
    let seconds = prop::sample::select(vec![0, 1, 60, 61, 122, 1922, 1923, 3724, 3725]);
    let kinds = prop::sample::select(vec!["text", "text", "text", "system", "media"]);
    let row = (
        0..2usize,
        seconds,
        prop::sample::select(vec!["Ana", "Ben"]),
        kinds,
        "[a-cA1-3 '/.\\[\n\t한글😀]{0,16}",
    );
    let holds = |(mut rows, budget): (Vec<RoomRow>, u32)| {
        for row in &mut rows {
            row.4 = row
                .4
                .split('\n')
                .map(str::trim_end)
                .collect::<Vec<_>>()
                .join("\n")
        }
        rows.push((0, 61, "Ana", "text", String::new()));
        let chat = table("room,timestamp,speaker,kind,text", rows.len(), |i| {
            let (room, second, speaker, kind, text) = &rows[i];
            format!("{room},{},{speaker},{kind},\"{i}#{text}.\"", time(*second))
        });
        // Markers lose their text, so the rows are put in order here, and matched by position.
        let mut order: Vec<usize> = (0..rows.len()).collect();
        order.sort_by_key(|&i| (rows[i].1, i));
        let mut target_messages = 0;
        for scene in cut(chat, "Ana", budget) {
            let span = clock(scene.messages[0].at)..=clock(scene.messages.last().unwrap().at);
            let is_inside = |i: &&usize| {
                rows[**i].0.to_string() == scene.room && span.contains(&time(rows[**i].1))
            };
            let line = |&i: &usize| match &rows[i] {
                (_, second, _, "system", text) => format!("[{}] * {i}#{text}.\n", time(*second)),
                (_, second, speaker, "media", _) => {
                    format!("[{}] {speaker}: [media]\n", time(*second))
                }
                (_, second, speaker, _, text) => {
                    format!("[{}] {speaker}: {i}#{text}.\n", time(*second))
                }
            };
            let lines: Vec<String> = order.iter().filter(is_inside).map(line).collect();
            for case in &scene.cases {
                let (before, from_target) = lines.split_at(case.message as usize);
                let mut tails = (0..=before.len()).map(|dropped| before[dropped..].concat());
                let longest_fitting = tails.find(|tail| tokens(tail) <= budget).unwrap();
                prop_assert_eq!(case.tokens, tokens(&longest_fitting));
                prop_assert_eq!(render(scene.context(case)), longest_fitting);
                prop_assert_eq!(
                    render(scene.burst(case)),
                    from_target[..case.burst as usize].concat()
                );
                target_messages += case.burst as usize;
            }
        }
        prop_assert_eq!(
            target_messages,
            rows.iter()
                .filter(|row| row.2 == "Ana" && row.3 != "system")
                .count()
        );
        Ok(())
    };
    runner(60)
        .run(&(prop::collection::vec(row, 0..24), 10..150u32), holds)
        .unwrap();
}

/// The counts of scenes and cases come from a separate reading of the file in Python.
#[test]
#[ignore = "needs the public data"]
fn the_public_irc_log_becomes_cases() {
    let log = public("data/chat/rust.csv");
    let (busiest, _) = &Chat::read(std::slice::from_ref(&log), &ChatOptions::default())
        .unwrap()
        .speakers()[0];
    let scenes = cut(log, busiest, 4096);
    let messages = || scenes.iter().flat_map(|scene| &scene.messages);
    let cases = || {
        scenes
            .iter()
            .flat_map(|scene| scene.cases.iter().map(move |case| (scene, case)))
    };
    assert_eq!(messages().count(), 3564);
    assert_eq!(scenes.len(), 37);
    assert_eq!(cases().count(), 101);
    assert!(
        messages().all(|message| message.kind == MessageKind::Text)
            && scenes.iter().all(Scene::is_sound)
    );
    let shortened: Vec<_> = cases()
        .filter(|(_, case)| case.kept < case.message)
        .step_by(10)
        .collect();
    assert!(!shortened.is_empty());
    for (scene, case) in shortened {
        assert_eq!(case.tokens, tokens(&render(scene.context(case))));
        let one_more =
            &scene.messages[(case.message - case.kept - 1) as usize..case.message as usize];
        assert!(case.tokens <= 4096 && tokens(&render(one_more)) > 4096);
    }
}
