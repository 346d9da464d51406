//! `claim` and `compare --gate`.

use serde_json::{Value, json};

use crate::harness::*;

/// 119 cases, of which the candidate fixes and breaks so many, at a cost that is a quarter higher.
fn lab(fixed: usize, broken: usize) -> Lab {
    let lab = Lab::new();
    for (name, wrong, cost) in [
        ("old.csv", 0..fixed, 2.0),
        ("new.csv", fixed..fixed + broken, 2.5),
    ] {
        let row = |i| {
            format!(
                "q{i},{},{}\n",
                u8::from(!wrong.contains(&i)),
                cost * (1 + i % 2) as f64
            )
        };
        lab.write(
            name,
            format!(
                "case,accuracy,cost\n{}",
                (0..119).map(row).collect::<String>()
            ),
        );
    }
    lab
}

const FILES: &str = "claim --baseline old.csv --candidate new.csv --resamples 2000";

#[test]
fn five_fixed_cases_support_no_claim_and_six_do() {
    let refused =
        &lab(5, 0).json(1, &format!("{FILES} --metric accuracy --claim=+4.2pp"))["claims"][0];
    assert_has(
        refused,
        json!({"accepted": false, "reasons": ["not_significant"], "p_value": 0.0625, "n": 119}),
    );
    let accepted =
        &lab(6, 0).json(0, &format!("{FILES} --metric accuracy --claim=+5.0pp"))["claims"][0];
    assert_has(
        accepted,
        json!({"accepted": true, "reasons": [], "p_value": 0.03125}),
    );
}

#[test]
fn each_reason_is_given_when_it_applies_and_only_then() {
    let samples = [
        (
            (6, 0),
            "accuracy --claim +5pp --min-sample 120",
            json!(["sample_too_small"]),
        ),
        ((6, 0), "accuracy --claim +5pp --min-sample 119", json!([])),
        (
            (5, 3),
            "accuracy --claim +1pp",
            json!(["interval_includes_zero", "not_significant"]),
        ),
        ((0, 6), "accuracy --claim +5pp", json!(["sign_mismatch"])),
        ((0, 6), "accuracy --claim -0.05", json!([])),
        ((6, 0), "accuracy --claim +5.1pp", json!(["overstated"])),
        ((8, 0), "accuracy --claim +7pp", json!([])),
        ((8, 0), "accuracy --claim +7.0pp", json!(["overstated"])),
        ((6, 0), "cost --claim +25%", json!([])),
        ((6, 0), "cost --claim +26%", json!(["overstated"])),
    ];
    for ((fixed, broken), flags, reasons) in samples {
        let found = lab(fixed, broken).json(
            i32::from(reasons != json!([])),
            &format!("{FILES} --metric {flags}"),
        );
        assert_eq!(found["claims"][0]["reasons"], reasons, "{flags}");
    }
}

#[test]
fn the_claims_of_a_text_are_one_family() {
    let lab = lab(6, 0);
    for name in ["old.csv", "new.csv"] {
        let copied = |line: &str| {
            format!(
                "{line},{}\n",
                line.split(',').nth(1).unwrap().replace("accuracy", "f1")
            )
        };
        lab.write(name, lab.read(name).lines().map(copied).collect::<String>());
    }
    for (text, code, count) in [
        ("", 0, 0),
        ("- Claim: accuracy=+5pp", 0, 1),
        ("Claim: accuracy=+5pp\nClaim: f1=+5pp", 1, 2),
    ] {
        lab.write("pr.md", text);
        assert_eq!(
            lab.json(code, &format!("{FILES} --text pr.md"))["claims"]
                .as_array()
                .unwrap()
                .len(),
            count
        );
    }
    assert_eq!(
        lab.json(1, &format!("{FILES} --text pr.md"))["claims"][1]["p_adjusted"],
        0.0625
    );
}

#[test]
fn what_cannot_be_checked_is_an_error_with_its_cause() {
    let lab = lab(6, 0);
    for (flags, cause) in [
        ("cost --claim +5pp", "not a score from 0 to 1"),
        ("accuracy --claim 5pp", "no sign"),
        ("f1 --claim +1", "f1"),
    ] {
        lab.refuses(2, &format!("{FILES} --metric {flags}"), cause);
    }
    for (old, new, cause) in [
        (
            "accuracy\n0.9",
            "accuracy\n0.95",
            "aggregates without per-case values",
        ),
        (
            r#"{"accuracy": 0.9, "n": 119}"#,
            r#"{"accuracy": 0.95, "n": 119}"#,
            "this is a summary",
        ),
    ] {
        lab.write("old", old);
        lab.write("new", new);
        lab.refuses(
            2,
            "claim --baseline old --candidate new --metric accuracy --claim +5pp",
            cause,
        );
    }
}

fn gate(lab: &Lab, code: i32, flags: &str) -> Value {
    lab.json(
        code,
        &format!("compare old.csv new.csv --resamples 2000 --gate {flags}"),
    )["regression"]["candidates"][0]
        .take()
}

#[test]
fn the_gate_fails_for_each_of_its_three_reasons() {
    assert_eq!(
        gate(&lab(0, 6), 1, "--tolerance 5pp")["reasons"],
        json!(["primary_worse"])
    );
    assert_eq!(
        gate(&lab(0, 6), 0, "--tolerance 5.1pp")["reasons"],
        json!([])
    );
    assert_eq!(gate(&lab(0, 5), 0, "")["reasons"], json!([]));
    assert_eq!(
        gate(&lab(6, 0), 1, "--metric accuracy --guardrail cost=24%")["reasons"],
        json!(["guardrail_breached"])
    );
    assert_eq!(
        gate(&lab(6, 0), 0, "--guardrail cost=25%")["reasons"],
        json!([])
    );

    let lab = lab(6, 0);
    lab.write(
        "new.csv",
        lab.read("new.csv")
            .replace("q117,1,5\n", "")
            .replace("q118,1,", "q118,,"),
    );
    assert_has(
        &gate(&lab, 1, ""),
        json!({"reasons": ["cases_missing"], "missing_cases": 2}),
    );
    assert_says(
        &lab.exits(1, "compare old.csv new.csv --gate --format markdown")
            .stdout,
        "q117, q118",
    );
}

#[test]
fn a_gate_that_passes_says_what_it_could_have_seen() {
    // With no noise it takes six broken cases, which a drop of 6.56 points gives four times in
    // five.
    let drop = gate(&lab(0, 0), 0, "")["detectable_drop"].as_f64().unwrap();
    assert!((drop - 0.0656).abs() < 3e-4, "{drop}");
    assert!(
        gate(&lab(12, 12), 0, "")["detectable_drop"]
            .as_f64()
            .unwrap()
            > 0.11
    );
    let text = lab(0, 0).ok("compare old.csv new.csv --gate").stdout;
    for part in ["four times in five", "No headroom"] {
        assert_says(&text, part);
    }
}
