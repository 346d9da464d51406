//! What was typed in the app passes through a study's folder, and never into a bundle.

use serde_json::{Value, json};

use crate::harness::*;

fn with_drafts(document: &str, version: u32, drafts: Value) -> String {
    let mut document: Value = serde_json::from_str(document).unwrap();
    document["version"] = json!(version);
    document["drafts"] = drafts;
    document.to_string()
}

fn drafts_in(document: &str) -> Value {
    serde_json::from_str::<Value>(document).unwrap()["drafts"].take()
}

#[test]
fn typed_texts_come_back_in_a_backup_and_in_no_bundle() {
    let lab = Lab::before("freeze");
    let backup = lab.export("s --backup");
    assert_eq!(drafts_in(&backup), Value::Null);
    let typed = json!({ "plan/1": "typed plan", "report/1/manuscript": "typed prose" });
    lab.write("typed.json", with_drafts(&backup, 2, typed.clone()));
    lab.ok("verify typed.json");
    for _ in 0..2 {
        lab.ok("study import typed.json t");
        assert_eq!(drafts_in(&lab.export("t --backup")), typed);
    }
    lab.ok("study export t --with-private --out bundle.json");
    assert!(!lab.read("bundle.json").contains("typed p"));

    lab.write(
        "later.json",
        with_drafts(&backup, 2, json!({ "report/1/manuscript": "later prose" })),
    );
    lab.ok("study import later.json t");
    let all = json!({
        "plan/1": "typed plan",
        "report/1/manuscript": "later prose",
        "report/1/manuscript~1": "typed prose",
    });
    assert_eq!(drafts_in(&lab.export("t --backup")), all);

    lab.ok("study delete t --yes");
    assert!(!lab.path("t").exists());
}

#[test]
fn a_version_1_study_with_typed_texts_is_a_version_2_backup() {
    let lab = Lab::new();
    let old = std::fs::read_to_string(repository("tests/fixtures/v1/backup.json")).unwrap();
    lab.write(
        "typed.json",
        with_drafts(&old, 2, json!({ "plan/1": "typed plan" })),
    );
    lab.ok("study import typed.json t");
    lab.export("t --backup");
    lab.ok("study import export.json u");
    assert_eq!(
        drafts_in(&lab.export("u --backup")),
        json!({ "plan/1": "typed plan" })
    );

    lab.write(
        "wrong.json",
        with_drafts(&old, 1, json!({ "plan/1": "typed plan" })),
    );
    lab.refuses(2, "study import wrong.json v", "can hold typed texts");
}

#[test]
fn a_bundle_with_typed_texts_is_refused() {
    let lab = Lab::before("freeze");
    lab.write(
        "wrong.json",
        with_drafts(&lab.export("s"), 2, json!({ "plan/1": "typed plan" })),
    );
    lab.refuses(2, "verify wrong.json", "can hold typed texts");
}
