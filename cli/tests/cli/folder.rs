//! The study on disk: writes cut short, processes at once, a lost vault, and copies.

use std::process::Stdio;

use serde_json::json;

use crate::harness::*;

#[test]
fn a_torn_last_line_loses_only_its_command() {
    let lab = Lab::before("seal");
    let ledger = lab.read("s/ledger.jsonl");
    lab.write("s/ledger.jsonl", &ledger[..ledger.len() - 30]);
    assert_says(&lab.ok("study status s").stderr, "cut short");
    assert_has(
        &lab.json(0, "study status s"),
        json!({"state": "frozen", "outputs": 0}),
    );

    lab.finish_from("add outputs");
    assert_eq!(lab.ok("study status s").stderr, "");
    lab.export("s");
    assert_has(
        &lab.json(0, "verify export.json"),
        json!({"ok": true, "events": 10}),
    );
}

#[test]
fn line_endings_that_git_or_an_editor_changed_lose_nothing() {
    let lab = Lab::before("seal");
    lab.write(
        "s/ledger.jsonl",
        lab.read("s/ledger.jsonl").trim_end().replace('\n', "\r\n"),
    );
    lab.finish_from("seal");
    lab.export("s");
    assert_has(
        &lab.json(0, "verify export.json"),
        json!({"ok": true, "events": 10}),
    );
}

#[test]
fn damage_before_the_last_line_is_named_and_never_written_over() {
    let lab = Lab::before("seal");
    lab.write(
        "s/ledger.jsonl",
        lab.read("s/ledger.jsonl")
            .replacen("\"count\":8", "\"count\":7", 1),
    );
    lab.refuses(2, "study seal s", "damaged at event 1");
}

fn exit_codes_at_once(lab: &Lab, lines: impl Iterator<Item = String>) -> Vec<i32> {
    let start = |line: String| {
        lab.command(&line)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap()
    };
    let running: Vec<_> = lines.map(start).collect();
    let mut codes: Vec<i32> = running
        .into_iter()
        .map(|mut child| child.wait().unwrap().code().unwrap())
        .collect();
    codes.sort_unstable();
    codes
}

#[test]
fn processes_at_once_never_fork_the_ledger() {
    let lab = Lab::new();
    let six_times = |line: &str| exit_codes_at_once(&lab, std::iter::repeat_n(line.to_owned(), 6));
    assert_eq!(
        six_times("study init s --plan plan.toml"),
        [0, 1, 1, 1, 1, 1]
    );
    for i in 0..6 {
        lab.write(
            format!("{i}.csv"),
            format!("case,input,label\nid-{i},Why {i}?,gold-{i}\n"),
        )
    }
    assert_eq!(
        exit_codes_at_once(&lab, (0..6).map(|i| format!("study add cases s {i}.csv"))),
        [0; 6]
    );
    assert_eq!(six_times("study freeze s"), [0, 1, 1, 1, 1, 1]);

    assert_has(
        &lab.json(0, "study status s"),
        json!({"state": "frozen", "cases": 6}),
    );
    lab.export("s --backup");
    assert_has(
        &lab.json(0, "verify export.json"),
        json!({"ok": true, "events": 8}),
    );
}

#[test]
fn a_deleted_vault_comes_back_from_the_data_folder() {
    for step in ["reveal", "add ratings"] {
        let lab = Lab::before(step);
        lab.remove("s/vault");
        lab.finish_from(step);
        assert_eq!(
            mean(&lab.json(0, "study evaluate s"), "good", "plain"),
            0.125
        );
    }
}

#[test]
fn a_backup_fills_a_lost_vault_though_it_has_no_new_event() {
    for (step, cause) in [
        ("reveal", "this run's labels"),
        ("evaluate", "the key to a packet"),
    ] {
        let lab = Lab::before(step);
        lab.export("s --backup");
        lab.remove("s/vault");
        lab.remove("home");
        lab.refuses(1, &format!("study {step} s"), cause);
        lab.ok("study import export.json s");
        lab.finish_from(step);
        assert_eq!(
            mean(&lab.json(0, "study evaluate s"), "good", "plain"),
            0.125
        );
    }
}

#[test]
fn a_backup_moves_to_another_machine_and_its_later_events_come_back() {
    let here = Lab::before("reveal");
    let there = Lab::new();
    let backup = here.export("s --backup");
    there.write("backup.json", &backup);
    there.ok("study import backup.json s");
    assert_eq!(there.export("s --backup"), backup);

    there.finish_from("reveal");
    here.write("later.json", there.export("s --backup"));
    here.ok("study import later.json s");
    assert_eq!(here.export("s --backup"), here.read("later.json"));
}

#[test]
fn a_copy_with_another_history_is_not_merged() {
    let lab = Lab::before("freeze");
    lab.export("s --backup");
    lab.ok("study import export.json copy");
    lab.ok("study abandon copy --reason enough");
    lab.ok("study freeze s");
    lab.export("copy --backup");
    lab.refuses(1, "study import export.json s", "another history");
}
