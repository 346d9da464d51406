//! The command killed at seeded moments, on a full disk, and under `git clean`. `cargo xtask
//! stress` sets `SEALBOOK_STRESS`.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use sealbook_ledger::Hash;
use serde_json::{Value, json};

use crate::generate::{frozen, usual_server};
use crate::harness::*;

const ROWS: usize = 300;

fn kills() -> usize {
    if std::env::var_os("SEALBOOK_STRESS").is_some() {
        67
    } else {
        4
    }
}

/// Kills the command somewhere in this span, or a little after it. Returns whether it had ended
/// well by then.
fn killed(lab: &Lab, line: &str, span: Duration, round: usize) -> bool {
    let chance = f64::from(
        u8::from_str_radix(&Hash::of(format!("{round} {line}")).to_string()[..2], 16).unwrap(),
    ) / 256.0;
    let mut child = lab
        .command(line)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    // Writing comes last, so the moments crowd towards the end.
    std::thread::sleep(span.mul_f64(1.15 * chance.sqrt()));
    child.kill().and_then(|()| child.wait()).unwrap().success()
}

fn timed(lab: &Lab, line: &str) -> Duration {
    let start = Instant::now();
    lab.ok(line);
    start.elapsed()
}

/// The `count` of each event of a type, once the study's backup has verified.
fn verified(lab: &Lab, kind: &str) -> Vec<u64> {
    let backup: Value = serde_json::from_str(&lab.export("s --backup")).unwrap();
    assert_has(&lab.json(0, "verify export.json"), json!({"status": "ok"}));
    let events = backup["events"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|event| event["type"] == kind);
    events
        .map(|event| event["body"]["count"].as_u64().unwrap())
        .collect()
}

/// Kills a command that records one event, each time in a fresh copy of the study, which must then
/// take it just once.
fn survives(lab: &Lab, line: &str, kind: &str) {
    let before = lab.files("s");
    let span = timed(lab, line);
    let whole = verified(lab, kind);
    let mut stored = 0;
    for round in 0..kills() {
        lab.remove("s");
        for (path, bytes) in before.iter() {
            lab.write(lab.path("s").join(path), bytes);
        }
        let is_acknowledged = killed(lab, line, span, round);
        match verified(lab, kind) {
            found if found == whole => stored += 1,
            found => {
                assert!(
                    !is_acknowledged && found == whole[..whole.len() - 1],
                    "round {round}: {found:?}"
                );
                lab.ok(line);
                assert_eq!(verified(lab, kind), whole);
            }
        }
    }
    println!("{stored} of {} killed commands had stored {kind}", kills());
}

fn with_many_cases(step: &str) -> Lab {
    let lab = Lab::before(step);
    let rows: String = (0..ROWS)
        .map(|i| format!("more-{i},Question {i}?,gold-{i}\n"))
        .collect();
    lab.write("more.csv", format!("case,input,label\n{rows}"));
    lab
}

#[test]
fn killed_while_it_imports() {
    survives(
        &with_many_cases("freeze"),
        "study add cases s more.csv",
        "cases_added",
    );
}

#[test]
fn killed_while_it_takes_in_ratings() {
    survives(
        &Lab::before("add ratings"),
        "study add ratings s return.json",
        "ratings_added",
    );
}

#[test]
fn killed_while_it_generates_it_repeats_only_the_call_under_way_and_the_one_being_stored() {
    let server = usual_server();
    let line = "study generate s --concurrency 1";
    let fresh = || frozen(&server.endpoint, str::to_owned);
    let span = timed(&fresh(), line);
    for round in 0..kills() {
        let lab = fresh();
        let earlier = server.seen().len();
        let is_acknowledged = killed(&lab, line, span, round);
        let stored: u64 = verified(&lab, "replies_added").iter().sum();
        assert!(!is_acknowledged || stored == 2 * CASES as u64);
        lab.ok(line);
        assert_eq!(
            verified(&lab, "replies_added").iter().sum::<u64>(),
            2 * CASES as u64
        );
        assert!(
            server.seen().len() - earlier <= 2 * CASES + 2,
            "round {round}"
        );
    }
}

/// A limit on the size of files stands in for the disk. It cuts short a blob, and then the ledger's
/// own line.
#[test]
#[cfg(unix)]
fn on_a_full_disk_it_says_so_and_the_step_can_be_taken_later() {
    let cases = [
        (
            with_many_cases("freeze"),
            "study add cases s more.csv",
            "cases_added",
        ),
        (Lab::before("evaluate"), "study evaluate s", "scores_added"),
    ];
    for (lab, line, kind) in cases {
        let before = verified(&lab, kind);
        let events = lab.read("s/ledger.jsonl");
        let blocks = events.len() / 512 + 1;
        let limited = format!(
            "trap '' XFSZ; ulimit -f {blocks}; exec '{}' {line}",
            env!("CARGO_BIN_EXE_sealbook")
        );
        let done = Command::new("sh")
            .args(["-c", &limited])
            .current_dir(lab.path(""))
            .env("XDG_DATA_HOME", lab.path("home"))
            .output()
            .unwrap();
        assert_eq!(done.status.code(), Some(2));
        assert_says(&String::from_utf8(done.stderr).unwrap(), "cannot write");
        assert_eq!(verified(&lab, kind), before);
        lab.ok(line);
        verified(&lab, kind);
        assert_eq!(
            lab.read("s/ledger.jsonl").lines().count(),
            events.lines().count() + 1
        );
    }
}

#[test]
fn git_clean_in_the_middle_of_rating_loses_nothing() {
    let lab = Lab::before("add ratings");
    for line in ["init -q", "add .", "clean -xdfq"] {
        assert!(
            Command::new("git")
                .args(line.split(' '))
                .current_dir(lab.path("s"))
                .status()
                .unwrap()
                .success()
        );
    }
    assert!(!lab.path("s/vault").exists());
    lab.finish_from("add ratings");
    assert_eq!(
        mean(&lab.json(0, "study evaluate s"), "good", "plain"),
        0.125
    );
}
