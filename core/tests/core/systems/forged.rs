//! Events of systems and scorers that no command would record.

use serde_json::{Value, json};

use super::frozen_code::with_mended_scorer;
use super::harness::*;
use crate::forgery::{edit_blob, rebuilt};
use crate::harness::*;
use crate::verify::{check_fails, position};

fn bundle_of(mut runner: TestRunner) -> Value {
    runner.finish();
    serde_json::from_str(&runner.fixture.study.export(BUNDLE)).unwrap()
}

#[test]
fn an_edited_blob_fails_where_the_rules_first_can_tell() {
    let honest = bundle_of(TestRunner::usual());
    let failed = r#""failure":"crashed""#;
    let forgeries = [
        ("run_frozen", "code", "c0ffee42", "decaf042", "protocol"),
        (
            "systems_called",
            "calls",
            r#""failure":null"#,
            failed,
            "outputs",
        ),
        (
            "systems_called",
            "calls",
            r#""case":"q"#,
            r#""case":"a"#,
            "case",
        ),
        (
            "scores_computed",
            "scores",
            r#""failure":null"#,
            failed,
            "scores",
        ),
        ("scores_computed", "scores", "grounded", "another", "scores"),
    ];
    for (kind, key, from, to, reason) in forgeries {
        let seq = position(&honest, kind);
        let mut forged = honest.clone();
        edit_blob(&mut forged, seq, key, from, to);
        check_fails(&rebuilt(forged), seq, reason);
    }

    let mut forged = honest.clone();
    let seq = position(&honest, "scores_computed");
    edit_blob(&mut forged, seq, "scores", r#""value":1"#, r#""value":0"#);
    let evaluated = position(&honest, "run_evaluated");
    check_fails(&rebuilt(forged), evaluated, "recorded scores");
}

#[test]
fn no_call_is_made_twice_and_no_score_comes_before_the_reveal() {
    let honest = bundle_of(TestRunner::usual());
    let inserted = |kind: &str, seq: usize| {
        let mut forged = honest.clone();
        let event = honest["events"][position(&honest, kind)].clone();
        forged["events"].as_array_mut().unwrap().insert(seq, event);
        rebuilt(forged)
    };
    let sealed = position(&honest, "run_sealed");
    let evaluated = position(&honest, "run_evaluated");
    check_fails(&inserted("systems_called", sealed), sealed, "calls");
    check_fails(&inserted("systems_called", 2), 2, "draft");
    check_fails(
        &inserted("scores_computed", sealed + 1),
        sealed + 1,
        "sealed",
    );
    check_fails(&inserted("scores_computed", evaluated), evaluated, "scores");
}

#[test]
fn a_freeze_cannot_leave_its_code_out() {
    let mut forged = bundle_of(TestRunner::usual());
    let seq = position(&forged, "run_frozen");
    let body = forged["events"][seq]["body"].as_object_mut().unwrap();
    body.remove("code");
    check_fails(&rebuilt(forged), seq, "protocol");
}

#[test]
fn a_changed_scorer_cannot_be_passed_off_as_another_change() {
    let mut runner = with_mended_scorer();
    runner.options.code.accept_changed_code = true;
    let mut forged = bundle_of(runner);
    let seq = position(&forged, "code_changed");
    forged["events"][seq]["body"]["scorers"] = json!([]);
    check_fails(&rebuilt(forged), seq, "scorers");
}
