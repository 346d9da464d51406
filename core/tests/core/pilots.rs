//! A pilot's step in the ledger: what it fixes, and what a forger cannot change.

use sealbook_core::{VerificationStatus, verify};
use sealbook_study::study::Command;
use serde_json::Value;

use crate::forgery::{edit_blob, rebuilt};
use crate::harness::*;
use crate::verify::{check_fails, position};

/// Every case is in the pilot. Four have a wrong output, and all six an output that costs over 5.
fn read(pilot: &str) -> TestStudy {
    let metrics = "metrics = [{ name = 'correct', scorer = 'exact_match', primary = true }, \
        { name = 'cost', scorer = 'imported' }]";
    let fixture = TestStudy::new(plan(&format!("{metrics}\n{pilot}")))
        .then(add_cases(), &[cases()])
        .then(Command::Freeze, &[]);
    fixture
        .then(add_outputs(AFTER), &[outputs(5)])
        .then(Command::ReadPilot, &[])
}

fn bundle(fixture: TestStudy) -> String {
    [Command::Seal, reveal(), EVALUATE]
        .into_iter()
        .fold(fixture, |fixture, step| fixture.then(step, &[]))
        .study
        .export(BUNDLE)
}

#[test]
fn a_pilot_is_read_once_fixes_its_outputs_and_opens_no_label() {
    let mut fixture = read("pilot = { size = 6, target = 1 }");
    assert_eq!(fixture.view().pilot.unwrap().json["events"], 4);
    assert!(!fixture.study.vault().is_empty() && !fixture.study.export(BUNDLE).contains("gold-5"));
    fixture.refuses(Command::ReadPilot, &[], "pilot-read");
    fixture.refuses(
        Command::AddOutputs {
            choices: Default::default(),
            made: AFTER,
            replace: true,
        },
        &[outputs(6)],
        "output-piloted",
    );
}

#[test]
fn forged_counts_and_sizes_are_caught_as_soon_as_they_can_be_checked() {
    let by_cost =
        "pilot = { size = 6, target = 1, metric = 'cost', event = 'at_least', value = 5 }";
    for (pilot, caught_at, reason) in [
        (
            "pilot = { size = 6, target = 1 }",
            "run_evaluated",
            "recorded counts",
        ),
        (by_cost, "pilot_read", "counts"),
    ] {
        let honest: Value = serde_json::from_str(&bundle(read(pilot))).unwrap();
        let seq = position(&honest, "pilot_read");
        let mut counts = honest.clone();
        let mut kept = honest.clone();
        counts["events"][seq]["body"]["counts"]["events"] = 3.into();
        check_fails(&rebuilt(counts), position(&honest, caught_at), reason);
        edit_blob(&mut kept, seq, "kept", "\"id-0\",", "");
        check_fails(&rebuilt(kept), seq, "kept");
    }
}

#[test]
fn a_piloted_bundle_without_its_texts_verifies_in_part() {
    let text = bundle(read(
        "private = ['cases', 'outputs']\npilot = { size = 2, target = 1 }",
    ));
    assert_eq!(
        verify(&file(&text), None).unwrap().status,
        VerificationStatus::Partial
    );
}
