//! Files of released formats, which every later Sealbook must still open and verify.

mod states;
mod write;

use std::sync::Once;

use sealbook_ledger::canonical;
use sealbook_study::run::rating::Packet;
use serde_json::{Value, json};

use crate::harness::*;

/// For each format, a scratch folder with a copy of its fixtures.
fn formats() -> [Lab; 2] {
    static UPDATE: Once = Once::new();
    if std::env::var_os("UPDATE_FIXTURES").is_some() {
        UPDATE.call_once(|| write::all(&repository("tests/fixtures/v2")));
    }
    ["v1", "v2"].map(copy_of)
}

fn copy_of(fixtures: &str) -> Lab {
    let lab = Lab::new();
    for (name, bytes) in files_under(&repository("tests/fixtures").join(fixtures)) {
        lab.write(name, bytes);
    }
    lab
}

#[test]
fn the_bundle_verifies_and_exports_the_same_bytes() {
    for lab in formats() {
        assert_has(
            &lab.json(0, "verify bundle.json"),
            json!({"ok": true, "events": 23, "results_recomputed": 1}),
        );
        lab.ok("study import bundle.json s");
        assert_eq!(lab.export("s"), lab.read("bundle.json"));
    }
}

#[test]
fn the_bundles_of_model_calls_a_pilot_and_a_checked_judge_verify() {
    for lab in formats() {
        for name in ["generated", "piloted", "instrument"] {
            assert_has(
                &lab.json(0, &format!("verify {name}.json")),
                json!({"ok": true, "results_recomputed": 1}),
            );
        }
    }
}

#[test]
fn the_folder_and_the_backup_are_one_study() {
    for lab in formats() {
        assert_eq!(lab.json(0, "verify backup.json")["ok"], true);
        assert_eq!(lab.export("study --backup"), lab.read("backup.json"));
    }
}

#[test]
fn the_packet_opens_and_is_issued_again_from_the_vault() {
    for lab in formats() {
        assert_eq!(
            Packet::parse(lab.read("packet.json").as_bytes())
                .unwrap()
                .to_json(),
            lab.read("packet.json")
        );
        assert_eq!(lab.issue("study --rater Mina"), lab.read("packet.json"));
    }
}

#[test]
fn the_return_finishes_the_folder_and_the_backup_with_the_bundles_results() {
    for lab in formats() {
        let bundle: Value = serde_json::from_str(&lab.read("bundle.json")).unwrap();
        let recorded = &bundle["events"].as_array().unwrap().last().unwrap()["body"]["results"];
        for folder in ["study", "restored"] {
            if folder == "restored" {
                lab.ok("study import backup.json restored");
            }
            lab.ok(&format!("study add ratings {folder} return.json"));
            let printed = lab.json(0, &format!("study evaluate {folder}"));
            for (key, value) in recorded.as_object().unwrap() {
                assert_eq!(canonical(&printed[key]), canonical(value), "{key}");
            }
        }
    }
}
