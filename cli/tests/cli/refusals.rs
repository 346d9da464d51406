//! Bad input exits 2 and a broken rule exits 1. Both name the cause and change nothing.

use serde_json::json;

use crate::harness::*;

#[test]
fn a_flawed_table_is_refused_by_every_step_that_reads_one() {
    let steps = [
        ("add cases", "cases.csv", "input"),
        ("add outputs", "outputs.csv", "output"),
        ("reveal", "cases.csv", "label"),
        ("add scores", "scores.csv", "condition"),
    ];
    for (step, file, column) in steps {
        let lab = Lab::before(step);
        let good = lab.read(file);
        let without = |name| {
            let index = good
                .lines()
                .next()
                .unwrap()
                .split(',')
                .position(|found| found == name)
                .unwrap();
            let kept =
                |line: &str| line.split(',').take(index).collect::<Vec<_>>().join(",") + "\n";
            good.lines().map(kept).collect::<String>()
        };
        let flaws = [
            (
                good.replacen("case", "number", 1),
                "no “case” column".to_owned(),
            ),
            (without(column), format!("no “{column}” column")),
            (String::new(), "bad.csv: the file is empty".to_owned()),
            (
                good.lines().next().unwrap().to_owned(),
                "no rows".to_owned(),
            ),
            (
                good.clone() + good.lines().nth(1).unwrap(),
                "is already at bad.csv, row 2".to_owned(),
            ),
            (good.clone() + "id-9,\"cut", "never closes".to_owned()),
        ];
        for (text, cause) in flaws {
            lab.write("bad.csv", text);
            lab.refuses(2, &format!("study {step} s bad.csv"), &cause);
        }
        lab.refuses(
            2,
            &format!("study {step} s {file} absent.csv"),
            "cannot read absent.csv",
        );
    }
}

#[test]
fn a_step_out_of_order_names_the_command_that_is_due() {
    let lab = Lab::before("freeze");
    lab.refuses(
        1,
        "study add outputs s outputs.csv",
        "sealbook study freeze DIR",
    );
    lab.ok("study freeze s");
    lab.refuses(1, "study reveal s", "sealbook study seal DIR");
    lab.refuses(1, "study evaluate s", "it is only frozen");
    lab.refuses(1, "study add cases s cases.csv", "already frozen");
    lab.refuses(
        1,
        "study init s --plan plan.toml",
        "there is a study in s already",
    );
}

#[test]
fn a_label_cannot_differ_from_its_commitment() {
    let lab = Lab::before("reveal");
    lab.write("labels.csv", "case,label\nid-1,guess-1\n");
    lab.refuses(
        1,
        "study reveal s labels.csv",
        "differs from the one committed",
    );
}

#[test]
fn one_bad_return_keeps_the_good_ones_out_too() {
    let lab = Lab::before("add ratings");
    let flaws = [
        ("/answers/0/value", json!("Maybe"), "is not one of Yes, No"),
        ("/answers/0/item", json!("other"), "has no item “other”"),
        ("/packet", json!("0".repeat(64)), "did not issue"),
    ];
    for (pointer, value, cause) in flaws {
        let mut sent = filled_in(&lab.packet());
        *sent.pointer_mut(pointer).unwrap() = value;
        lab.write("bad.json", sent.to_string());
        lab.refuses(2, "study add ratings s return.json bad.json", cause);
    }
    lab.write("bad.json", lab.packet());
    lab.refuses(
        2,
        "study add ratings s bad.json",
        "this is a rater's packet",
    );
}

#[test]
fn a_cut_off_or_edited_backup_is_not_imported() {
    let lab = Lab::before("add outputs");
    let backup = lab.export("s --backup");
    lab.write("cut.json", &backup.as_bytes()[..backup.len() - 40]);
    lab.write("edited.json", backup.replace("gold-1", "gold-2"));
    for folder in ["s", "new"] {
        lab.refuses(2, &format!("study import cut.json {folder}"), "cut off");
        lab.refuses(1, &format!("study import edited.json {folder}"), "event 1");
    }
    lab.refuses(2, "verify cut.json", "cut off");
}

#[test]
fn a_flawed_plan_starts_no_study() {
    let lab = Lab::new();
    let flaws = [
        ("resamples", "resample", "unknown field `resample`"),
        (
            "baseline = \"plain\"",
            "baseline = \"other\"",
            "no condition “other”",
        ),
        ("primary = true", "", "exactly one metric must be primary"),
    ];
    for (from, to, cause) in flaws {
        lab.write("bad.toml", PLAN.replace(from, to));
        lab.refuses(2, "study init s --plan bad.toml", cause);
    }
}

#[test]
fn bad_usage_exits_2() {
    let lab = Lab::before("freeze");
    lab.refuses(2, "", "Usage");
    lab.refuses(
        2,
        "study freeze elsewhere",
        "there is no study in elsewhere",
    );
    lab.refuses(2, "study freeze s --run 7", "there is no run 7");
    lab.refuses(2, "compare scores.csv --alpha 2", "alpha must be");
    lab.refuses(2, "compare scores.csv --resamples 0", "resamples must be");
    lab.refuses(
        2,
        "compare scores.csv --baseline other",
        "the conditions are plain, terse",
    );
    lab.refuses(2, "compare s", "cannot read s");
}
