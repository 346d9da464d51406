//! What a command is given, and what comes of each way in which it can end.

use serde_json::{Value, json};

use super::{
    CODE_METRIC, PLAN, RUN, calls, failures, freeze, is_gone, noted_processes, status, wait_until,
    with_scripts,
};
use crate::harness::{CASES, assert_has, assert_says, mean, table};

#[test]
fn one_command_takes_two_systems_and_a_scorer_to_a_verdict_that_verifies() {
    let lab = with_scripts();
    lab.write("code/plan.toml", format!("{PLAN}{CODE_METRIC}"));
    let results = lab.json(0, &format!("{RUN} --gate"));
    assert_has(
        &results,
        json!({"state": "evaluated", "evidence": "preregistered"}),
    );
    assert_says(results["headline"].as_str().unwrap(), "Adopt new. ");
    for metric in ["right", "golden"] {
        assert_eq!(mean(&results, metric, "old"), 0.0);
        assert_eq!(mean(&results, metric, "new"), 1.0);
    }
    assert!(!lab.read("calls").contains("gold"), "a system got a label");
    assert_says(&lab.read("scored"), "\"label\":\"gold-3\"");

    let made = (calls(&lab), lab.read("scored"));
    assert_eq!(lab.json(0, RUN), results);
    assert_eq!(lab.json(0, "verify s")["ok"], true);
    assert_eq!((calls(&lab), lab.read("scored")), made);
}

#[test]
fn the_gate_fails_unless_a_candidate_is_adopted() {
    let lab = with_scripts();
    lab.write("code/plan.toml", format!("baseline = 'new'\n{PLAN}"));
    assert_says(&lab.exits(1, &format!("{RUN} --gate")).stdout, "Reject old");
    lab.ok(RUN);
}

#[test]
fn a_case_stays_text_and_the_key_stays_with_sealbook() {
    let lab = with_scripts();
    let input = "$(touch ../made); `touch ../made` ' \\ \n | 질문";
    let row = |number| format!("id-{number},\"{number}{input}\",gold-{number}");
    lab.write("cases.csv", table("case,input,label", CASES, row));
    lab.write("hook", "env > ../environment-$1$number");
    let mut command = lab.command(&format!("{RUN} --concurrency 1"));
    command.env("SEALBOOK_API_KEY", "sealbooks-own");
    command.env("APP_SETTING", "the-apps-own");
    assert!(command.output().unwrap().status.success());

    assert!(!lab.path("made").exists());
    let call = calls(&lab).into_iter().find(|call| call.contains("id-2"));
    let given: Value = serde_json::from_str(&call.unwrap()[4..]).unwrap();
    assert_eq!(given["input"], format!("2{input}"));
    let environment = lab.read("environment-new2");
    assert_says(&environment, "the-apps-own");
    assert!(!environment.contains("sealbooks-own") && !environment.contains("vault"));
}

#[test]
fn a_crash_a_hang_and_garbage_are_failures_and_leave_no_process() {
    let lab = with_scripts();
    lab.write(
        "code/plan.toml",
        PLAN.replace("\"new\"]", "\"new\"]\ntimeout_seconds = 3"),
    );
    freeze(&lab);
    let hook = r#"case $1$number in
        new0) echo 'it broke' >&2; exit 3 ;;
        new1) sleep 600 & echo $$ $! >> ../pids; wait ;;
        new2) printf '\377\376'; exit ;;
        old3) exec yes ;;
        old4) exit ;;
        new5) sleep 600 & echo $! >> ../pids ;;
    esac"#;
    lab.write("hook", hook);
    let said = lab.ok("run s --json");
    let results: Value = serde_json::from_str(&said.stdout).unwrap();
    assert_eq!(failures(&results, "old"), 2);
    assert_eq!(failures(&results, "new"), 3);
    assert_eq!(mean(&results, "right", "new"), 5.0 / 8.0);
    for cause in [
        "crashed",
        "timed out",
        "not UTF-8",
        "too much",
        "gave nothing",
    ] {
        assert_says(&said.stderr, cause);
    }
    let processes = noted_processes(&lab);
    assert_eq!(processes.len(), 3);
    wait_until(|| processes.iter().all(|process| is_gone(process)));
}

#[test]
fn full_pipes_block_nothing() {
    let lab = with_scripts();
    let long = "long ".repeat(30_000);
    let row = |number| format!("id-{number},{number}{long},gold-{number}");
    lab.write("cases.csv", table("case,input,label", 2, row));
    // It fills stderr before it reads its input, or never reads it.
    let app = "head -c 300000 /dev/zero >&2; if [ $1 = new ]; then cat; else echo unread; fi";
    lab.write("code/app.sh", app);
    let results = lab.json(0, RUN);
    assert_eq!(failures(&results, "old"), 0);
    assert_eq!(failures(&results, "new"), 0);
}

#[test]
fn calls_run_side_by_side() {
    let lab = with_scripts();
    freeze(&lab);
    let hook = "while [ $(wc -l < ../calls) -lt 6 ]; do sleep 0.05; done";
    lab.write("hook", hook);
    assert_eq!(failures(&lab.json(0, "run s --concurrency 6"), "new"), 0);
}

#[test]
fn a_typo_is_named_while_the_plan_can_still_change() {
    let lab = with_scripts();
    for (command, cause) in [
        (
            "\"shh\", \"app.sh\"",
            "“shh” cannot be started: it is not on the PATH",
        ),
        ("\"./app.sh\"", "the file may not be run"),
        ("\"app.sh\"", "write ./app.sh"),
        ("\"sh\", \"ap.sh\"", "no file “ap.sh”"),
        (
            "\"sh\", \"-c\", \"echo no such module >&2; exit 1\"",
            "no such module",
        ),
    ] {
        lab.write(
            "code/plan.toml",
            PLAN.replace("\"sh\", \"app.sh\"", command),
        );
        assert_says(&lab.exits(2, RUN).stderr, cause);
        assert_eq!(status(&lab)["state"], "draft");
    }
    lab.write("code/plan.toml", PLAN);
    assert_eq!(lab.json(0, RUN)["earlier_attempts"], 0);
}

#[test]
fn a_study_from_elsewhere_runs_nothing_until_it_is_confirmed() {
    let author = with_scripts();
    freeze(&author);
    let lab = with_scripts();
    lab.write("backup.json", author.export("s --backup"));
    lab.ok("study import backup.json s");
    for line in ["run s", "study generate s"] {
        let refusal = lab.refuses(1, line, "sh app.sh new");
        assert_says(&refusal, "--run-code-in FOLDER");
    }
    lab.ok("verify s");
    assert!(calls(&lab).is_empty());

    lab.ok("run s --run-code-in code --limit 1");
    assert_eq!(calls(&lab).len(), 1);
    let confirmed = lab.files("home/sealbook/code");
    lab.remove("home/sealbook/code");
    lab.exits(1, "run s");
    for (name, bytes) in confirmed {
        lab.write(lab.path("home/sealbook/code").join(name), bytes);
    }
    assert_eq!(lab.json(0, "run s")["state"], "evaluated");
}

#[test]
fn a_study_is_resumed_from_another_folder_and_after_a_move() {
    let lab = with_scripts();
    lab.ok(&format!("{RUN} --limit 3"));
    let mut elsewhere = lab.command("run ../s --limit 3");
    let done = elsewhere.current_dir(lab.path("home")).output().unwrap();
    assert!(done.status.success());
    assert_eq!(status(&lab)["outputs"], 6);

    std::fs::rename(lab.path("code"), lab.path("moved")).unwrap();
    lab.refuses(2, "run s", "--run-code-in FOLDER");
    let results = lab.json(0, "run moved/plan.toml --out s");
    assert_eq!(mean(&results, "right", "new"), 1.0);
}

#[test]
fn a_line_that_lacks_something_says_what() {
    let lab = with_scripts();
    lab.refuses(
        2,
        "run code/plan.toml",
        "sealbook run code/plan.toml --cases FILE --out",
    );
    lab.refuses(2, "run nowhere", "cannot read nowhere");
    lab.refuses(2, "run code", "there is no study in code");
    lab.refuses(2, "run code --out s", "sealbook run PLAN");
    lab.refuses(2, "run code/plan.toml --cases lost.csv --out s", "lost.csv");
    assert_says(
        &lab.exits(2, "run code/plan.toml --out s").stderr,
        "--cases FILE",
    );
    lab.ok(RUN);
}
