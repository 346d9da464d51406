//! Two people's steps, joined by one command.

use serde_json::json;

use crate::harness::*;

/// Each branch takes its steps from the same commit, and git then fails to merge them.
fn diverged(lab: &Lab, ours: &[&str], theirs: &[&str]) {
    let commit = |steps: &[&str]| {
        for step in steps {
            lab.ok(step);
        }
        lab.git("add s").unwrap();
        lab.git("commit -qm steps").unwrap();
    };
    lab.git("init -q -b ours").unwrap();
    commit(&[]);
    lab.git("checkout -qb theirs").unwrap();
    commit(theirs);
    lab.git("checkout -q ours").unwrap();
    commit(ours);
    assert_eq!(lab.git("merge theirs"), None);
}

fn with_two_returns() -> Lab {
    let lab = Lab::before("packets");
    lab.ok("study packets s --rater Mina Jun --out packets");
    for (number, packet) in lab.files("packets").into_values().enumerate() {
        lab.write(
            format!("{number}.json"),
            filled_in(&String::from_utf8(packet).unwrap()).to_string(),
        );
    }
    lab
}

#[test]
fn two_returns_added_on_two_branches_are_both_kept() {
    let lab = with_two_returns();
    let scores = "study add scores s scores.csv";
    diverged(
        &lab,
        &["study add ratings s 0.json", scores],
        &["study add ratings s 1.json", scores],
    );
    lab.refuses(1, "study status s", "sealbook study merge s");
    let said = lab.ok("study merge s").stdout;
    assert!(
        said.contains("Taken in as event 9") && said.contains("Already there"),
        "{said}"
    );
    assert_eq!(
        mean(&lab.json(0, "study evaluate s"), "good", "plain"),
        0.125
    );
    assert_has(&lab.json(0, "verify s"), json!({"ok": true, "events": 11}));
    assert_says(&lab.ok("study merge s").stdout, "only one history");
}

#[test]
fn a_step_that_no_longer_applies_is_dropped_only_when_asked() {
    let lab = with_two_returns();
    let evaluated = [
        "study add ratings s 0.json",
        "study evaluate s --missing late",
    ];
    diverged(&lab, &evaluated, &["study add ratings s 1.json"]);
    lab.refuses(1, "study merge s", "--leave-out");
    assert_says(&lab.ok("study merge s --leave-out").stdout, "Left out");
    lab.ok("verify s");
}

#[test]
fn a_receipt_is_never_moved_and_two_deals_are_never_joined() {
    let frozen = Lab::before("freeze");
    frozen.write("more.csv", "case,input,label\nlate,Why?,gold\n");
    diverged(
        &frozen,
        &["study freeze s"],
        &["study add cases s more.csv"],
    );
    frozen.refuses(1, "study merge s", "cannot follow");

    let dealt = Lab::before("packets");
    diverged(
        &dealt,
        &["study packets s --rater Mina --out a"],
        &["study packets s --rater Jun --out b"],
    );
    dealt.refuses(1, "study merge s", "both sides took such a step");
}

#[test]
fn another_copy_is_merged_and_another_study_is_not() {
    let lab = with_two_returns();
    lab.export("s --backup");
    lab.ok("study import export.json copy");
    lab.ok("study add ratings s 0.json");
    lab.ok("study add ratings copy 1.json");
    lab.ok("study merge s copy");
    let raters = lab.json(0, "study status s")["raters"].take();
    assert!(
        raters
            .as_array()
            .unwrap()
            .iter()
            .all(|rater| rater["rated"] == rater["items"]),
        "{raters}"
    );
    lab.ok("study init other --plan plan.toml");
    lab.refuses(1, "study merge s other", "two different studies");
}
