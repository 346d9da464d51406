//! Keys, answers and preferences that were edited before the chain was rebuilt.

use sealbook_ledger::{Hash, canonical};
use sealbook_study::study::Export;
use serde_json::{Value, json};

use crate::forgery::rebuilt;
use crate::harness::*;
use crate::raters::*;
use crate::verify::{check_fails, position};

type Edit<'a> = &'a dyn Fn(&mut Value);

/// Edits the blob that a body names, and puts its new hash wherever the old one stood.
fn forged(export: &Value, kind: &str, pointer: &str, edit: Edit) -> Value {
    let mut export = export.clone();
    let old = export["events"][position(&export, kind)]["body"]
        .pointer(pointer)
        .unwrap()
        .as_str()
        .unwrap()
        .to_owned();
    let store = if export["blobs"][&old].is_null() {
        "vault"
    } else {
        "blobs"
    };
    let text = export[store][&old].as_str().unwrap();
    let (salt, content) = text.split_at(text.find(['[', '{']).unwrap());
    let mut content: Value = serde_json::from_str(content).unwrap();
    edit(&mut content);
    let text = format!("{salt}{}", canonical(&content));
    export[store][&old] = text.as_str().into();
    rebuilt(
        serde_json::from_str(
            &export
                .to_string()
                .replace(&old, &Hash::of(text).to_string()),
        )
        .unwrap(),
    )
}

fn exported(fixture: &TestStudy, export: Export) -> Value {
    serde_json::from_str(&fixture.study.export(export)).unwrap()
}

/// What the first entry of a key that shows this kind of item shows.
fn first<'a>(key: &'a mut Value, kind: &str, conditions: usize) -> &'a mut Value {
    let mut shown = key
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .filter_map(|entry| entry["shows"].get_mut(kind));
    shown
        .find(|entry| entry["conditions"].as_array().map_or(0, Vec::len) == conditions)
        .unwrap()
}

const IMPOSSIBLE_KEYS: [Edit; 8] = [
    &|key| *first(key, "check", 0) = json!(9),
    &|key| first(key, "rated", 1)["conditions"] = json!([]),
    &|key| first(key, "rated", 1)["conditions"] = json!(NAMES),
    &|key| first(key, "rated", 1)["case"] = json!("unknown"),
    &|key| first(key, "rated", 2)["conditions"] = json!(["plain", "plain"]),
    &|key| first(key, "rated", 2)["replicate"] = json!(2),
    &|key| {
        let unit = first(key, "rated", 1);
        unit["case"] = json!(if unit["case"] == "c0" { "c2" } else { "c0" });
    },
    &|key| _ = key.as_array_mut().unwrap().pop(),
];

#[test]
fn a_forged_key_fails_at_the_evaluation() {
    let honest = exported(&fully_rated(to_rate(EVERYTHING, 3, 3)).evaluated(), BUNDLE);
    let with_key = |edit| forged(&honest, "packets_issued", "/packets/0/key", edit);
    assert_eq!(with_key(&|_| {}), honest);
    let turned: Edit = &|key| {
        first(key, "rated", 2)["conditions"]
            .as_array_mut()
            .unwrap()
            .reverse()
    };
    for edit in IMPOSSIBLE_KEYS.into_iter().chain([turned]) {
        check_fails(
            &with_key(edit),
            position(&honest, "run_evaluated"),
            "does not give the packet",
        );
    }
}

#[test]
fn a_forged_key_in_a_backups_vault_is_refused_wherever_it_is_read() {
    let honest = exported(
        &to_rate(EVERYTHING, 3, 3).then(issue(&["a", "b"]), &[]),
        Export::Backup,
    );
    for edit in IMPOSSIBLE_KEYS {
        let mut fixture = TestStudy::import(
            &forged(&honest, "packets_issued", "/packets/0/key", edit).to_string(),
        );
        let packet = fixture
            .study
            .packet(fixture.run(), fixture.view().packets[0].packet);
        assert_eq!(packet.unwrap_err().code, "packet-differs");
        fixture.refuses(EVALUATE, &[], "packet-differs");
    }
}

#[test]
fn one_rater_cannot_have_two_votes() {
    // With the texts withheld no packet is built again, so only this rule stands in the way.
    let fixture = to_rate(
        &format!("raters_per_item = 2\nprivate = ['outputs']\n{YES_NO}"),
        2,
        3,
    );
    let fixture = fixture
        .then(issue(&["a"]), &[])
        .rate("a", |_| Ok(0))
        .then(issue(&["b"]), &[])
        .rate("b", |_| Ok(0));
    let mut twice = exported(&fixture.then(EVALUATE, &[]), BUNDLE);
    twice["events"] =
        serde_json::from_str(&twice["events"].to_string().replace("rater-2", "rater-1")).unwrap();
    let twice = rebuilt(twice);
    check_fails(
        &twice,
        position(&twice, "run_evaluated"),
        "does not give the packet",
    );
}

#[test]
fn forged_duels_and_answers_fail() {
    let honest = exported(
        &to_rate(PREFERENCE, 2, 4)
            .then(issue(&["a"]), &[])
            .rate("a", |_| Ok(2))
            .evaluated(),
        BUNDLE,
    );
    let duels: [Edit; 3] = [
        &|table| table["duels"][0]["win"] = json!(1),
        &|table| table["duels"][0]["candidate"] = json!("unknown"),
        &|table| table["duels"] = json!([]),
    ];
    for edit in duels {
        check_fails(
            &forged(&honest, "run_evaluated", "/scores", edit),
            position(&honest, "run_evaluated"),
            "scores",
        );
    }
    let answers = [
        ("value", "The first", "run_evaluated", "scores"),
        ("value", "Both", "ratings_added", "Both"),
        (
            "text",
            "belongs in a private blob",
            "ratings_added",
            "answers",
        ),
    ];
    for (key, value, fails_at, reason) in answers {
        let bundle = forged(&honest, "ratings_added", "/answers", &|table| {
            table[0]["answers"][0][key] = json!(value)
        });
        check_fails(&bundle, position(&honest, fails_at), reason);
    }
}

#[test]
fn references_cannot_go_to_a_rater_who_is_still_without_them() {
    let fixture = to_rate(TWO_ROUNDS, 2, 3)
        .then(issue(&["a"]), &[])
        .rate("a", |_| Ok(0))
        .then(issue(&["a"]), &[]);
    let mut early = exported(&fixture, BUNDLE);
    let seq = position(&early, "ratings_added");
    early["events"].as_array_mut().unwrap().swap(seq, seq + 1);
    check_fails(&rebuilt(early), seq, "packets");
}
