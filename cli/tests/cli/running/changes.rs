//! The same command again, after the plan, the cases or the code have changed.

use serde_json::json;

use super::{APP, PLAN, RUN, calls, freeze, status, with_scripts};
use crate::harness::{CASES, Lab, assert_has, assert_says, mean, table};

#[test]
fn a_changed_plan_is_refused_and_a_new_run_keeps_the_old_one() {
    let lab = with_scripts();
    lab.ok(&format!("{RUN} --limit 3"));
    lab.write("code/plan.toml", PLAN.replace("\"old\"]", "\"older\"]"));
    lab.refuses(1, RUN, "differs in conditions.1.command.3");

    let anew = "run code/plan.toml --out s --new-run";
    assert_eq!(lab.json(0, anew)["earlier_attempts"], 1);
    let old = lab.json(0, "study status s --run 1");
    assert_has(&old, json!({"abandoned": true, "outputs": 3}));
    lab.ok(anew);
    assert_eq!(status(&lab)["runs"], 2);
}

#[test]
fn other_cases_or_labels_are_refused_and_another_layout_is_not() {
    for privacy in ["", "private = ['cases']\n"] {
        let lab = with_scripts();
        lab.write("code/plan.toml", format!("{privacy}{PLAN}"));
        lab.ok(&format!("{RUN} --limit 1"));
        let cases = lab.read("cases.csv");
        for changed in [
            cases.replace("gold-3", "gold-33"),
            cases.replace("질문 3", "질문 33"),
            cases.replace("id-7,질문 7?,gold-7\n", ""),
            format!("{cases}id-8,more,gold-8\n"),
        ] {
            lab.write("cases.csv", changed);
            lab.refuses(1, RUN, "other cases or labels than those in cases.csv");
        }
        let row = |position| {
            let number = CASES - 1 - position;
            format!("gold-{number},id-{number},질문 {number}?")
        };
        lab.write("cases.csv", table("label,case,input", CASES, row));
        assert_eq!(lab.json(0, RUN)["state"], "evaluated");
    }
}

#[test]
fn a_bad_file_for_a_new_run_leaves_the_old_one_open() {
    let lab = with_scripts();
    lab.ok(&format!("{RUN} --limit 1"));
    let scored = format!("{RUN} --new-run --scores scores.csv");
    lab.refuses(1, &scored, "no imported metric");
    lab.write("cases.csv", "case,input\nid-1,a\nid-1,b\n");
    lab.refuses(2, &format!("{RUN} --new-run"), "id-1");
}

#[test]
fn code_that_changes_during_a_run_stops_it() {
    let lab = with_scripts();
    freeze(&lab);
    // The third call edits the script.
    let hook = "if [ $(wc -l < ../calls) -eq 3 ]; then echo '# edited' >> app.sh; fi";
    lab.write("hook", hook);
    assert_says(&lab.exits(1, "run s --concurrency 1").stderr, "app.sh");
    assert!(status(&lab)["outputs"].as_u64().unwrap() < 3);
    let made = calls(&lab);
    lab.refuses(1, RUN, "--out s --new-run");
    assert_eq!(calls(&lab), made);

    lab.write("code/app.sh", APP);
    assert_eq!(lab.json(0, RUN)["state"], "evaluated");
}

#[test]
fn edited_code_does_not_get_the_old_verdict_back() {
    let lab = with_scripts();
    lab.ok(RUN);
    lab.write("code/app.sh", "echo worse");
    lab.refuses(1, RUN, "the results of run 1 are of other code: app.sh");
    let results = lab.json(0, &format!("{RUN} --new-run"));
    assert_eq!(mean(&results, "right", "new"), 0.0);
    assert_eq!(
        mean(&lab.json(0, "study evaluate s --run 1"), "right", "new"),
        1.0
    );
}

#[test]
fn a_named_folder_is_frozen_without_its_caches_and_studies() {
    let lab = with_scripts();
    lab.write(
        "code/plan.toml",
        PLAN.replace("\"new\"]", "\"new\"]\nfiles = ['.']"),
    );
    lab.write("code/prompts/short.txt", "Be short.");
    let line = "run code/plan.toml --cases cases.csv --out code/s --limit 2";
    lab.ok(line);
    lab.write("code/__pycache__/app.pyc", "compiled");
    lab.write("code/.notes", "hidden");
    lab.ok(line);
    lab.write("code/prompts/long.txt", "Be long.");
    lab.refuses(1, line, "prompts/long.txt");
}

fn frozen_commit(lab: &Lab, dir: &str) -> String {
    lab.ok(&format!(
        "run code/plan.toml --cases cases.csv --out {dir} --limit 1"
    ));
    lab.ok(&format!("report {dir} --part preregistration"))
        .stdout
}

#[test]
fn the_commit_is_frozen_and_no_study_makes_the_tree_dirty() {
    let lab = with_scripts();
    lab.write(".gitignore", "home\ncalls\n");
    for line in ["init", "add .", "commit -m First"] {
        lab.git(line).unwrap();
    }
    let commit = lab.git("rev-parse HEAD").unwrap();
    for dir in ["s", "code/t"] {
        let report = frozen_commit(&lab, dir);
        assert_says(&report, commit.trim());
        assert_says(&report, "with no uncommitted changes");
    }
    lab.write("helper.sh", "new and untracked");
    assert_says(&frozen_commit(&lab, "u"), "with uncommitted changes");

    // A commit changes no code.
    for line in ["add .", "commit -m Second"] {
        lab.git(line).unwrap();
    }
    assert_eq!(lab.json(0, "run s")["state"], "evaluated");
}

#[test]
fn an_earlier_run_is_carried_on_by_its_number() {
    let lab = with_scripts();
    freeze(&lab);
    lab.ok("study clone s");
    let waiting = lab.json(0, "run s --run 1 --limit 1");
    assert_eq!(waiting["next"], json!(["sealbook run s --run 1"]));
    assert_eq!(lab.json(0, "run s --run 1")["state"], "evaluated");
    assert_has(&status(&lab), json!({"run": 2, "state": "draft"}));
}
