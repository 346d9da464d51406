//! Bundles and backups that were damaged, re-saved, cut short or exported in part.

use sealbook_core::{Source, VerificationStatus, verify, view};
use sealbook_ledger::Hash;
use sealbook_study::run::RunState;
use sealbook_study::study::{Command, Export};
use serde_json::{Value, json};

use crate::harness::*;

/// The bundle of the usual evaluated study.
pub fn bundle() -> Value {
    serde_json::from_str(&TestStudy::at(RunState::Evaluated, "").study.export(BUNDLE)).unwrap()
}

/// Writes a bundle as a file.
pub fn source(bundle: &Value) -> Source {
    Source::new("bundle.json", bundle.to_string())
}

/// The position in a bundle of the first event of this kind.
pub fn position(bundle: &Value, kind: &str) -> usize {
    bundle["events"]
        .as_array()
        .unwrap()
        .iter()
        .position(|event| event["type"] == kind)
        .unwrap()
}

/// Checks that verification fails at this event, for this reason.
#[track_caller]
pub fn check_fails(bundle: &Value, seq: usize, reason: &str) {
    let found = verify(&source(bundle), None).unwrap();
    assert!(!found.ok && found.status == VerificationStatus::Failed);
    let failure = found.first_failure.unwrap();
    assert_eq!(failure.seq, Some(seq), "{}", failure.reason);
    assert_says(&failure.reason, reason);
}

#[test]
fn a_bundle_verifies_however_it_is_indented() {
    let bundle = bundle();
    let resaved = format!("\u{feff}{bundle:#}\n")
        .replace('\n', "\r\n")
        .replace("\"run\": 1", "\"run\": 1.0");
    let found = verify(&file(&resaved), None).unwrap();
    assert!(found.ok);
    assert_eq!(found.events, 10);
    assert_eq!(found.results_recomputed, 1);
    assert_eq!(json!(found.head), bundle["events"][9]["hash"]);
}

#[test]
fn an_edited_text_is_blamed_on_the_event_that_names_it() {
    let seq = position(&bundle(), "outputs_added");
    let mut edited = bundle();
    let hash = edited["events"][seq]["body"]["texts"]
        .as_str()
        .unwrap()
        .to_owned();
    let text = edited["blobs"][&hash]
        .as_str()
        .unwrap()
        .replace("guess-5", "gold-5");
    edited["blobs"][&hash] = json!(text);
    check_fails(&edited, seq, "was edited");

    edited["blobs"].as_object_mut().unwrap().remove(&hash);
    edited["blobs"][Hash::of(&text).to_string()] = json!(text);
    check_fails(&edited, seq, "one of its texts is missing");
}

#[test]
fn every_edited_removed_or_reordered_event_is_named() {
    let honest = bundle();
    let changed = |change: &dyn Fn(&mut Vec<Value>)| {
        let mut bundle = honest.clone();
        change(bundle["events"].as_array_mut().unwrap());
        bundle
    };
    for seq in 0..9 {
        check_fails(
            &changed(&|events| events[seq]["at"] = json!("2020-01-01T00:00:00.000Z")),
            seq,
            "was edited",
        );
        check_fails(
            &changed(&|events| _ = events.remove(seq)),
            seq,
            "removed or reordered",
        );
        check_fails(
            &changed(&|events| events.swap(seq, seq + 1)),
            seq,
            "removed or reordered",
        );
    }
    check_fails(&changed(&|events| _ = events.pop()), 9, "cut from the end");
    check_fails(&changed(&Vec::clear), 0, "no events");
}

#[test]
fn a_missing_table_of_scores_fails_and_is_not_partial() {
    let seq = position(&bundle(), "scores_added");
    let mut lacking = bundle();
    let hash = lacking["events"][seq]["body"]["scores"]
        .as_str()
        .unwrap()
        .to_owned();
    lacking["blobs"].as_object_mut().unwrap().remove(&hash);
    check_fails(&lacking, seq, "is missing");
}

#[test]
fn withheld_texts_give_partial() {
    for (texts, secret) in [
        ("prompts", "Answer fully"),
        ("cases", "Question 3"),
        ("outputs", "guess-5"),
    ] {
        let fixture = TestStudy::at(RunState::Evaluated, &format!("private = ['{texts}']"));
        let public = fixture.study.export(Export::Bundle {
            with_private: false,
        });
        let whole = fixture.study.export(Export::Bundle { with_private: true });
        assert!(!public.contains(secret) && whole.contains(secret));
        let found = verify(&file(&public), None).unwrap();
        assert!(!found.ok);
        assert_eq!(found.status, VerificationStatus::Partial);
        assert_eq!(found.first_failure, None);
        assert!(verify(&file(&whole), None).unwrap().ok);
        let copy = TestStudy::import(&public);
        assert_eq!(copy.results(), fixture.results());
        let says_so = |fixture: &TestStudy| {
            view::run_view(&fixture.study, fixture.run())
                .deviations
                .concat()
                .contains("leaves out private")
        };
        assert!(says_so(&copy) && !says_so(&fixture));
    }
}

#[test]
fn a_file_that_is_no_readable_bundle_is_refused_with_the_cause() {
    let with = |key: &str, value: Value| {
        let mut bundle = bundle();
        bundle[key] = value;
        verify(&source(&bundle), None).unwrap_err()
    };
    assert_says(
        &with("version", json!(3)).message,
        "sealbook-bundle file has version 3",
    );
    assert_eq!(with("version", json!("1")).code, "version-malformed");
    assert_eq!(
        with("format", json!("sealbook-backup")).code,
        "vault-misplaced"
    );
    assert_eq!(with("vault", json!({})).code, "vault-misplaced");
    assert_says(
        &with("format", json!("sealbook-return")).message,
        "a rater's return",
    );

    let text = bundle().to_string();
    for end in (1..text.len()).step_by(97) {
        assert_eq!(
            verify(&file(&text[..end]), None).unwrap_err().code,
            "json-cut-off",
            "at byte {end}"
        );
    }
    assert_eq!(verify(&file(""), None).unwrap_err().code, "file-empty");
}

#[test]
fn a_backup_fills_the_vault_of_a_study_with_the_same_events() {
    let original = TestStudy::at(RunState::Sealed, "");
    let mut copy = TestStudy::import(&original.study.export(BUNDLE));
    copy.refuses(reveal(), &[], "vault-lacks");
    let added = copy
        .study
        .absorb(&TestStudy::import(&original.study.export(Export::Backup)).study)
        .unwrap()
        .unwrap();
    assert_eq!(added.events.len(), 0);
    assert_eq!(added.vault.len(), 1);
    assert_eq!(copy.then(reveal(), &[]).run().state, RunState::Revealed);
}

#[test]
fn a_copy_extends_a_study_only_if_one_history_begins_the_other() {
    let mut early = TestStudy::at(RunState::Frozen, "");
    let late = TestStudy::at(RunState::Evaluated, "");
    let mut diverged = early.clone().then(Command::Clone, &[]);
    assert!(diverged.study.absorb(&late.study).unwrap().is_none());
    assert_eq!(diverged.study.events().len(), 4);
    assert_eq!(
        early
            .study
            .absorb(&late.study)
            .unwrap()
            .unwrap()
            .events
            .len(),
        7
    );
    assert!(early.study.export(Export::Backup) == late.study.export(Export::Backup));
}
