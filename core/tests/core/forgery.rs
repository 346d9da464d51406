//! Bundles whose chain was rebuilt after an edit, so that only the replay can catch them.

use sealbook_core::{VerificationStatus, verify};
use sealbook_ledger::{Event, Hash, canonical};
use sealbook_study::run::RunState;
use serde_json::{Value, json};

use crate::harness::*;
use crate::verify::{bundle, check_fails, position, source};

pub fn rebuilt(mut bundle: Value) -> Value {
    let mut prev = None;
    for (seq, value) in bundle["events"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .enumerate()
    {
        let mut event = Event {
            seq,
            prev,
            ..serde_json::from_value(value.clone()).unwrap()
        };
        event.hash = event.content_hash();
        prev = Some(event.hash);
        *value = json!(event);
    }
    bundle
}

/// Edits the blob that an event names, and files it under its new hash.
pub fn edit_blob(bundle: &mut Value, seq: usize, key: &str, from: &str, to: &str) {
    let old = bundle["events"][seq]["body"][key]
        .as_str()
        .unwrap()
        .to_owned();
    let text = bundle["blobs"]
        .as_object_mut()
        .unwrap()
        .remove(&old)
        .unwrap()
        .as_str()
        .unwrap()
        .to_owned();
    assert_says(&text, from);
    let text = text.replacen(from, to, 1);
    let hash = Hash::of(&text).to_string();
    bundle["blobs"][&hash] = text.into();
    bundle["events"][seq]["body"][key] = hash.into();
}

#[test]
fn rebuilding_an_honest_chain_changes_nothing() {
    assert_eq!(rebuilt(bundle()), bundle());
}

#[test]
fn a_forged_result_is_named_with_its_place() {
    let seq = position(&bundle(), "run_evaluated");
    let p = bundle()["events"][seq]["body"]["results"]["contrasts"][0]["p_value"]
        .as_f64()
        .unwrap();
    let forgeries = [
        (
            "/contrasts/0/p_value",
            json!(p.next_down()),
            "results.contrasts[0].p_value",
        ),
        (
            "/contrasts/0/significant",
            json!(true),
            "results.contrasts[0].significant",
        ),
        ("/gate/verdict", json!("adopt"), "results.gate.verdict"),
        ("/evidence", json!("training_fit"), "results.evidence"),
        ("/earlier_attempts", json!(3), "results.earlier_attempts"),
        ("/contrasts", json!([]), "results.contrasts"),
    ];
    for (pointer, value, place) in forgeries {
        let mut forged = bundle();
        *forged["events"][seq]["body"]["results"]
            .pointer_mut(pointer)
            .unwrap() = value;
        check_fails(&rebuilt(forged), seq, place);
    }
}

#[test]
fn forged_scores_outputs_and_answers_fail_at_the_evaluation() {
    let evaluated = position(&bundle(), "run_evaluated");
    let forgeries = [
        ("run_evaluated", "scores", "[0,", "[1,", "recorded scores"),
        ("scores_added", "scores", "0.875", "0.9", "recorded scores"),
        (
            "ratings_added",
            "answers",
            "\"No\"",
            "\"Yes\"",
            "recorded scores",
        ),
        (
            "outputs_added",
            "texts",
            "guess-5",
            "guess-6",
            "does not give the packet",
        ),
    ];
    for (kind, key, from, to, reason) in forgeries {
        let mut forged = bundle();
        edit_blob(&mut forged, position(&bundle(), kind), key, from, to);
        check_fails(&rebuilt(forged), evaluated, reason);
    }
}

#[test]
fn a_step_out_of_order_is_refused_by_the_rules() {
    let sealed = position(&bundle(), "run_sealed");
    let mut early = bundle();
    early["events"]
        .as_array_mut()
        .unwrap()
        .swap(sealed, sealed + 1);
    check_fails(&rebuilt(early), sealed, "cannot reveal run 1");

    let mut late = bundle();
    let outputs = late["events"][sealed - 1].clone();
    late["events"]
        .as_array_mut()
        .unwrap()
        .insert(sealed + 1, outputs);
    check_fails(&rebuilt(late), sealed + 1, "already sealed");
}

#[test]
fn a_plan_or_label_edited_after_the_freeze_breaks_its_commitment() {
    let mut forged = bundle();
    edit_blob(&mut forged, 0, "plan", "\"alpha\":0.05", "\"alpha\":0.5");
    check_fails(
        &rebuilt(forged),
        position(&bundle(), "run_frozen"),
        "protocol",
    );

    let seq = position(&bundle(), "labels_revealed");
    let mut forged = bundle();
    forged["events"][seq]["body"]["opened"] = json!([Hash::of("other labels")]);
    check_fails(&rebuilt(forged), seq, "opened");
}

#[test]
fn only_a_receipt_catches_a_history_that_was_made_again() {
    let honest = TestStudy::at(RunState::Evaluated, "");
    let rewritten = TestStudy::at(RunState::Evaluated, "alpha = 0.5");
    let frozen = honest.run().milestone(RunState::Frozen).unwrap();
    let check =
        |fixture: &TestStudy, receipt| verify(&file(&fixture.study.export(BUNDLE)), receipt);
    let pasted = format!(" {}\n", frozen.receipt.to_string().to_uppercase());

    assert!(check(&rewritten, None).unwrap().ok);
    assert_eq!(
        check(&honest, Some(&pasted)).unwrap().receipt_seq,
        Some(frozen.seq)
    );
    let found = check(&rewritten, Some(&pasted)).unwrap();
    assert_eq!(found.status, VerificationStatus::Failed);
    assert_says(
        &found.first_failure.unwrap().reason,
        "no event has this receipt",
    );
    assert_eq!(
        check(&honest, Some(&pasted[..20])).unwrap_err().code,
        "receipt-malformed"
    );
}

#[test]
fn rules_and_methods_of_a_later_release_are_refused_by_name() {
    let seq = position(&bundle(), "run_evaluated");
    for key in ["rules", "method"] {
        let mut newer = bundle();
        newer["events"][seq]["body"][key] = 3.into();
        check_fails(&rebuilt(newer), seq, &format!("version 3 of the {key}"));
    }
}

#[test]
fn no_body_can_lose_a_key_or_gain_one() {
    let honest = bundle();
    for (seq, event) in honest["events"].as_array().unwrap().iter().enumerate() {
        for key in event["body"]
            .as_object()
            .unwrap()
            .keys()
            .map(String::as_str)
            .chain(["extra"])
        {
            let mut forged = honest.clone();
            let body = forged["events"][seq]["body"].as_object_mut().unwrap();
            if body.remove(key).is_none() {
                body.insert(key.to_owned(), Value::Null);
            }
            let failure = verify(&source(&rebuilt(forged)), None)
                .unwrap()
                .first_failure;
            // An event may have no sources, but then their blob is one that no event names.
            let fails_at = if key == "sources" {
                honest["events"].as_array().unwrap().len()
            } else {
                seq
            };
            assert_eq!(
                failure.and_then(|failure| failure.seq),
                Some(fails_at),
                "{key} of {}",
                canonical(event)
            );
        }
    }
}
