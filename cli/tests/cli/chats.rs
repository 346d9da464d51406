//! `persona cases`.

use serde_json::json;

use crate::harness::*;

const CHAT: &str = "room,timestamp,speaker,text,kind
club,2024-03-04 14:07:00,Ana,Anyone there?,
club,2024-03-04 14:07:30,Ben,Yes,
club,2024-03-04 14:08:00,Ana,Seven?,
club,2024-03-04 14:09:00,Ana,\"Or eight,\nif you like\",
club,2024-03-04 14:09:10,Ana,map.png,media
club,2024-03-04 18:00:00,Ben,On my way,
";

#[test]
fn cases_are_listed_as_json_and_as_a_table() {
    let lab = Lab::new();
    lab.write("chat.csv", CHAT);
    // The budget holds one short line.
    let listing = lab.json(0, "persona cases chat.csv --speaker Ana --max-tokens 21");
    assert_has(&listing, json!({"messages": 6, "scenes": 2}));
    let expected = [
        (
            "s1-m1",
            "text",
            "empty_context",
            json!(["Anyone there?"]),
            0,
            0,
        ),
        (
            "s1-m3",
            "text",
            "ok",
            json!(["Seven?", "Or eight,\nif you like"]),
            1,
            18,
        ),
        (
            "s1-m5",
            "media",
            "context_overflow",
            json!(["[media]"]),
            0,
            0,
        ),
    ];
    assert_eq!(listing["cases"].as_array().unwrap().len(), expected.len());
    for (index, (case, task, status, burst, kept, tokens)) in expected.into_iter().enumerate() {
        assert_has(
            &listing["cases"][index],
            json!({"case": case, "scene": 1, "task": task, "status": status}),
        );
        assert_has(
            &listing["cases"][index],
            json!({"burst": burst, "context_messages": kept, "tokens": tokens}),
        );
    }

    let Said { stdout, stderr } =
        lab.ok("persona cases chat.csv --speaker Ana --pseudonym Ana=Kim");
    assert_says(
        &stdout,
        "Cases of Kim under the context policy CP-01: 3 (media: 1)",
    );
    assert_says(&stderr, "read as a table: 6 messages in 1 room");
}

#[test]
fn a_chat_or_an_option_that_cannot_be_used_names_the_cause() {
    let lab = Lab::new();
    lab.write("chat.csv", CHAT);
    lab.write("other.txt", "<14:07> Ana says hello\n");
    lab.write("short.txt", "04/03/2024, 14:07 - Ana: hello\n");
    for (arguments, cause) in [
        ("chat.csv --speaker Cho", "the speakers are Ana, Ben"),
        ("absent.csv --speaker Ana", "absent.csv"),
        ("cases.csv --speaker Ana", "there is no “timestamp” column"),
        ("other.txt --speaker Ana", "“<14:07> Ana says hello”"),
        ("short.txt --speaker Ana", "--date-order"),
        (
            "chat.csv --speaker Ana --max-tokens 0",
            "budget must be from 1",
        ),
        ("chat.csv --speaker Ana --gap-seconds 30", "--burst-seconds"),
        ("chat.csv --speaker Ana --pseudonym Ben", "NAME=ALIAS"),
        ("chat.csv --speaker Ana --utc-offset Seoul", "+09:00"),
    ] {
        lab.refuses(2, &format!("persona cases {arguments} --json"), cause);
    }
    let listing = lab.json(0, "persona cases short.txt --speaker Ana --date-order dmy");
    assert_eq!(listing["cases"][0]["time"], "2024-03-04 14:07:00");
}
