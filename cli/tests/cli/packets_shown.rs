//! Templates, and packets that hold conversations, images and clips.

use sealbook_core::Source;
use sealbook_ledger::canonical;
use sealbook_study::run::rating::Packet;
use serde_json::{Value, json};

use crate::harness::*;

const TEMPLATES: [&str; 6] = [
    "quality",
    "pairwise",
    "listening-mos",
    "listening-ab",
    "image-quality",
    "image-preference",
];

/// A WAV file of 80 samples at one level.
fn clip(level: u8) -> Vec<u8> {
    let header =
        b"RIFF\x74\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0";
    [&header[..], &b"data\x50\0\0\0"[..], &[level; 80][..]].concat()
}

#[test]
fn every_template_is_a_plan_that_freezes_in_either_language() {
    let lab = Lab::new();
    for (name, language) in TEMPLATES.into_iter().zip(["en", "ko"].into_iter().cycle()) {
        let mut command = lab.command(&format!("template {name}"));
        let printed = command.env("SEALBOOK_LANG", language).output().unwrap();
        lab.write("template.toml", printed.stdout);
        lab.ok(&format!("study init {name} --plan template.toml"));
        lab.ok(&format!("study add cases {name} cases.csv"));
        lab.ok(&format!("study freeze {name}"));
    }
    lab.refuses(2, "template listening-ab --conditions same same", "same");
}

#[test]
fn a_listening_test_goes_from_its_template_to_a_verified_bundle() {
    let lab = Lab::new();
    let plan = lab.ok("template listening-mos --conditions robot human");
    lab.write("plan.toml", plan.stdout);
    lab.write(
        "words.csv",
        table("case,input", 4, |i| format!("take{i},WORDS {i}")),
    );
    for i in 0..4 {
        lab.write(format!("robot/take{i}.wav"), clip(i));
        lab.write(format!("human/take{i}.wav"), clip(100 + i));
    }
    lab.study_steps(&[
        "init s --plan plan.toml",
        "add cases s words.csv",
        "freeze s",
        "add outputs s robot human",
        "seal s",
    ]);

    let text = lab.issue("s --rater Script --no-page");
    for secret in ["robot", "human", "take", "WORDS"] {
        assert!(!text.contains(secret), "{secret}");
    }
    let packet = Packet::read(&Source::new("packet.json", text.as_str())).unwrap();
    let mut bare: Value = serde_json::from_str(&text).unwrap();
    bare.as_object_mut().unwrap().remove("media");
    // The first option is 5, and the fourth is 2.
    let by_level = |_: &str, outputs: &[&str]| {
        let media = sealbook_media::Media::parse(outputs[0]).unwrap();
        let samples = media.content(&packet.media).unwrap();
        if samples[samples.len() - 1] >= 100 {
            0
        } else {
            3
        }
    };
    lab.send("s", &answered(&canonical(&bare), by_level));

    let results = lab.json(0, "study evaluate s");
    assert_close(&json!(mean(&results, "mos", "human")), 5.0);
    assert_close(&json!(mean(&results, "mos", "robot")), 2.0);
    lab.export("s");
    assert_has(&lab.json(0, "verify export.json"), json!({"ok": true}));
}

#[test]
fn the_version_2_fixture_opens_and_is_issued_again_from_its_backup() {
    let lab = Lab::new();
    for (name, bytes) in files_under(&repository("tests/fixtures/packets")) {
        lab.write(name, bytes);
    }
    if std::env::var_os("UPDATE_FIXTURES").is_some() {
        write_fixtures(&lab);
    }

    let text = lab.read("packet.json");
    let packet = Packet::read(&Source::new("packet.json", text.as_str())).unwrap();
    assert_eq!(packet.to_json(), text);
    assert_eq!(packet.media.len(), 2);
    assert_says(&text, r#""kind":"tool_call""#);
    lab.ok("study import backup.json s");
    assert_eq!(lab.issue("s --rater Script --no-page"), text);
}

fn write_fixtures(lab: &Lab) {
    lab.study_steps(&[
        "init new --plan plan.toml",
        "add cases new cases.jsonl",
        "freeze new",
        "add outputs new outputs.jsonl",
        "seal new",
    ]);
    let packet = lab.issue("new --rater Script --no-page");
    for (name, text) in [
        ("packet.json", packet),
        ("backup.json", lab.export("new --backup")),
    ] {
        lab.write(name, &text);
        std::fs::write(repository("tests/fixtures/packets").join(name), text).unwrap();
    }
}
