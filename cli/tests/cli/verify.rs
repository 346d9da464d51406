//! `sealbook verify` on bundles that are whole, partial or edited.

use sealbook_ledger::Event;
use serde_json::{Value, json};

use crate::harness::*;

pub fn with_rebuilt_chain(mut bundle: Value) -> Value {
    let mut prev = None;
    for value in bundle["events"].as_array_mut().unwrap() {
        let mut event = Event {
            prev,
            ..serde_json::from_value(value.clone()).unwrap()
        };
        event.hash = event.content_hash();
        prev = Some(event.hash);
        *value = json!(event);
    }
    bundle
}

#[test]
fn the_example_verifies_also_when_re_indented() {
    let lab = Lab::new();
    lab.ok("example --out example.json");
    let bundle: Value = serde_json::from_str(&lab.read("example.json")).unwrap();
    let events = bundle["events"].as_array().unwrap();
    lab.write("indented.json", format!("{bundle:#}"));
    for file in ["example.json", "indented.json"] {
        let found = lab.json(0, &format!("verify {file}"));
        assert_has(
            &found,
            json!({"ok": true, "status": "ok", "results_recomputed": 1, "first_failure": null}),
        );
        assert_has(
            &found,
            json!({"events": events.len(), "head": events.last().unwrap()["hash"]}),
        );
    }
}

#[test]
fn tampering_exits_1_and_names_the_event() {
    let lab = Lab::evaluated();
    let text = lab.export("s");
    let edited = |edit: fn(&mut Vec<Value>)| {
        let mut bundle: Value = serde_json::from_str(&text).unwrap();
        edit(bundle["events"].as_array_mut().unwrap());
        bundle
    };
    let forged =
        edited(|events| events[9]["body"]["results"]["contrasts"][0]["mean_diff"] = json!(0.9));
    let tamperings = [
        (text.replace("guess-3", "gold-3"), 3, "edited"),
        (
            edited(|events| _ = events.remove(4)).to_string(),
            4,
            "removed or reordered",
        ),
        (
            edited(|events| events.swap(7, 8)).to_string(),
            7,
            "removed or reordered",
        ),
        (
            edited(|events| _ = events.pop()).to_string(),
            9,
            "cut from the end",
        ),
        (forged.to_string(), 9, "does not match its hash"),
        (
            with_rebuilt_chain(forged).to_string(),
            9,
            "mean_diff is recorded as 0.9, but recomputes to 0.875",
        ),
    ];
    for (tampered, seq, reason) in tamperings {
        lab.write("tampered.json", tampered);
        let found = lab.json(1, "verify tampered.json");
        assert_has(&found, json!({"ok": false, "status": "failed"}));
        assert_eq!(found["first_failure"]["seq"], seq);
        assert_says(found["first_failure"]["reason"].as_str().unwrap(), reason);
        assert_says(&lab.exits(1, "verify tampered.json").stdout, reason);
    }
}

#[test]
fn a_receipt_catches_a_rewritten_plan() {
    let receipt = Lab::before("add outputs").json(0, "study status s")["receipts"]["frozen"].take();
    let lab = Lab::new();
    lab.write(
        "plan.toml",
        PLAN.replace("tolerance = 0.5", "tolerance = 5"),
    );
    lab.finish_from("init");
    lab.export("s");
    assert_eq!(lab.json(0, "verify export.json")["ok"], true);
    let found = lab.json(
        1,
        &format!("verify export.json --receipt {}", receipt.as_str().unwrap()),
    );
    assert_says(
        found["first_failure"]["reason"].as_str().unwrap(),
        "no event has this receipt",
    );
    lab.refuses(
        2,
        "verify export.json --receipt abc",
        "the receipt cannot be read",
    );
}

#[test]
fn withheld_texts_are_partial_and_never_ok() {
    let lab = Lab::new();
    lab.write("plan.toml", format!("private = ['outputs']\n{PLAN}"));
    lab.finish_from("init");
    assert!(!lab.export("s").contains("guess-"));
    assert_has(
        &lab.json(1, "verify export.json"),
        json!({"ok": false, "status": "partial", "withheld_blobs": 3}),
    );
    lab.export("s --with-private");
    assert_eq!(lab.json(0, "verify export.json")["status"], "ok");
}

#[test]
fn a_newer_version_is_refused_by_name() {
    let lab = Lab::before("freeze");
    lab.write(
        "newer.json",
        lab.export("s").replace("\"version\":2", "\"version\":3"),
    );
    lab.refuses(2, "verify newer.json", "has version 3");
}
