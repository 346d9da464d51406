//! A study from its plan to its bundle.

use serde_json::json;

use crate::harness::*;

#[test]
fn a_study_gives_the_verdict_that_its_files_imply() {
    let lab = Lab::before("evaluate");
    let results = lab.json(0, "study evaluate s");
    assert_has(
        &results,
        json!({"evidence": "declared", "earlier_attempts": 0}),
    );
    assert_has(
        &results["gate"],
        json!({"verdict": "adopt", "candidate": "terse"}),
    );
    assert_has(
        &results["contrasts"][0],
        json!({"metric": "correct", "mean_diff": 0.875, "p_value": 2.0 / 128.0}),
    );
    let means = ["correct", "cost", "good"]
        .map(|metric| ["plain", "terse"].map(|name| mean(&results, metric, name)));
    assert_eq!(means, [[0.125, 1.0], [2.0, 1.25], [0.125, 1.0]]);
    assert!((mean(&results, "judge", "plain") - 0.35).abs() < 1e-12);

    let ledger = lab.read("s/ledger.jsonl");
    assert_eq!(lab.json(0, "study evaluate s"), results);
    assert_eq!(lab.read("s/ledger.jsonl"), ledger);
    lab.export("s");
    assert_has(
        &lab.json(0, "verify export.json"),
        json!({"ok": true, "events": 10, "results_recomputed": 1}),
    );
}

#[test]
fn status_says_what_blocks_each_next_step() {
    let stops = [
        ("add cases", "draft", vec!["no-cases"]),
        ("freeze", "draft", vec![]),
        ("add outputs", "frozen", vec!["outputs-missing"]),
        ("reveal", "sealed", vec![]),
        (
            "add ratings",
            "revealed",
            vec!["scores-missing", "ratings-missing"],
        ),
    ];
    for (step, state, expected) in stops {
        let status = Lab::before(step).json(0, "study status s");
        let blockers: Vec<_> = status["blockers"]
            .as_array()
            .unwrap()
            .iter()
            .map(|found| &found["code"])
            .collect();
        assert_eq!(
            (&status["state"], json!(blockers)),
            (&json!(state), json!(expected))
        );
    }
}

#[test]
fn freezing_and_sealing_print_receipts_that_the_bundle_bears_out() {
    let lab = Lab::before("freeze");
    let frozen = lab.ok("study freeze s").stdout;
    lab.ok("study add outputs s outputs.csv");
    let sealed = lab.ok("study seal s").stdout;
    lab.export("s");
    let receipts = &lab.json(0, "study status s")["receipts"];
    for (printed, state, seq) in [(frozen, "frozen", 2), (sealed, "sealed", 4)] {
        let receipt = receipts[state].as_str().unwrap();
        assert_says(&printed, receipt);
        assert_eq!(
            lab.json(0, &format!("verify export.json --receipt {receipt}"))["receipt_seq"],
            seq
        );
    }
}

#[test]
fn a_rejection_exits_0_and_outputs_of_unstated_age_are_exploratory() {
    let lab = Lab::before("add outputs");
    lab.write("outputs.csv", lab.read("outputs.csv").replace("1.25", "3"));
    assert_says(
        &lab.ok("study add outputs s outputs.csv").stderr,
        "count as made before",
    );
    lab.finish_from("seal");
    let results = lab.json(0, "study evaluate s");
    assert_eq!(
        [&results["gate"]["verdict"], &results["evidence"]],
        ["reject", "exploratory"]
    );
}

#[test]
fn labels_stay_in_the_vault_until_the_reveal() {
    let lab = Lab::before("add outputs");
    let holds_label = |folder| {
        lab.files(folder)
            .values()
            .any(|bytes| String::from_utf8_lossy(bytes).contains("gold"))
    };
    assert_eq!(
        [holds_label("s/blobs"), holds_label("s/vault")],
        [false, true]
    );
    assert_eq!(lab.read("s/vault/.gitignore"), "*\n");
    assert_eq!(
        [
            lab.export("s").contains("gold"),
            lab.export("s --backup").contains("gold")
        ],
        [false, true]
    );
}

#[test]
fn a_packet_is_blind_and_is_written_again_unchanged() {
    let lab = Lab::before("add ratings");
    let packet = lab.packet();
    let ledger = lab.read("s/ledger.jsonl");
    for secret in ["plain", "terse", "id-", "Answer the", "Mina", "1.25"] {
        assert!(!packet.contains(secret), "{secret}");
    }
    lab.remove("packets");
    lab.ok("study packets s --rater Mina --out packets");
    assert_eq!((lab.packet(), lab.read("s/ledger.jsonl")), (packet, ledger));
}

#[test]
fn a_return_added_twice_is_recorded_once() {
    let lab = Lab::before("add scores");
    let before = lab.files("s");
    assert_says(
        &lab.ok("study add ratings s return.json").stderr,
        "16 answers from Mina, 0 of them new",
    );
    assert!(lab.files("s") == before);
}

#[test]
fn a_bundle_has_no_path_and_names_only_when_asked() {
    let lab = Lab::evaluated();
    let bundle = lab.export("s");
    assert!(!bundle.contains("Mina") && !bundle.contains(".csv"));
    assert_says(&lab.export("s --with-private"), "Mina");
}

#[test]
fn missing_outputs_are_accounted_for_and_a_failure_scores_worst() {
    let lab = Lab::before("add outputs");
    lab.write(
        "outputs.csv",
        lab.read("outputs.csv")
            .replace("id-3,terse,gold-3,1.25\n", ""),
    );
    lab.ok("study add outputs s outputs.csv");
    lab.refuses(
        1,
        "study seal s",
        "1 of 16 outputs is missing: id-3 (terse)",
    );
    lab.ok("study missing s failure");
    lab.finish_from("seal");
    assert_has(
        &lab.json(0, "study evaluate s")["conditions"][1],
        json!({"mean": 0.875, "failures": 1}),
    );
}

#[test]
fn scores_that_never_came_are_null_and_need_a_reason() {
    let lab = Lab::before("add scores");
    lab.refuses(
        1,
        "study evaluate s",
        "for judge, 16 of 16 scores are missing",
    );
    let results = lab.json(0, "study evaluate s --missing outage");
    assert_has(
        &results["contrasts"][2],
        json!({"metric": "judge", "n": 0, "mean_diff": null, "p_value": null}),
    );
}

#[test]
fn a_frozen_plan_changes_only_in_a_clone() {
    let lab = Lab::before("add outputs");
    lab.write("plan.toml", PLAN.replace("Short answers", "Second try"));
    lab.refuses(1, "study plan s --plan plan.toml", "sealbook study clone");
    lab.ok("study abandon s --reason typo");
    lab.ok("study clone s");
    lab.ok("study plan s --plan plan.toml");
    lab.finish_from("freeze");
    assert_has(
        &lab.json(0, "study status s"),
        json!({"run": 2, "title": "Second try", "state": "evaluated"}),
    );
    assert_has(
        &lab.json(0, "study status s --run 1"),
        json!({"state": "frozen", "abandoned": true}),
    );
    assert_eq!(lab.json(0, "study evaluate s")["earlier_attempts"], 1);
}
