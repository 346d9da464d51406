//! `sealbook run`, with shell scripts as the systems and scorers.
#![cfg(unix)]

mod changes;
mod commands;
mod library;
mod mixed;
mod services;
mod steps;
mod stops;
mod tables;

use std::time::{Duration, Instant};

use serde_json::Value;

use crate::harness::Lab;

const RUN: &str = "run code/plan.toml --cases cases.csv --out s";

const PLAN: &str = r#"title = "Two scripts"
made_up = true
resamples = 200

[[conditions]]
name = "old"
command = ["sh", "app.sh", "old"]

[[conditions]]
name = "new"
command = ["sh", "app.sh", "new"]

[[metrics]]
name = "right"
scorer = "exact_match"
primary = true
"#;

const CODE_METRIC: &str = r#"
[[metrics]]
name = "golden"
scorer = "code"
command = ["sh", "score.sh"]
"#;

/// `old` is always wrong and `new` always right. Each call is noted in `calls`, and `hook` is not
/// part of the frozen code.
const APP: &str = r#"read -r given
number=${given#*id-}
number=${number%%\"*}
printf '%s %s\n' "$1" "$given" >> ../calls
if [ -f ../hook ]; then . ../hook; fi
if [ "$1" = new ]; then echo "gold-$number"; else echo guess; fi
"#;

const SCORER: &str = r#"read -r given
printf '%s\n' "$given" >> ../scored
case $given in *guess*) echo 0 ;; *) echo 1 ;; esac
"#;

/// The plan and its scripts are in `code`, and the command runs in the folder above.
fn with_scripts() -> Lab {
    let lab = Lab::new();
    lab.write("code/plan.toml", PLAN);
    lab.write("code/app.sh", APP);
    lab.write("code/score.sh", SCORER);
    lab.write("calls", "");
    lab
}

fn calls(lab: &Lab) -> Vec<String> {
    lab.read("calls").lines().map(str::to_owned).collect()
}

fn status(lab: &Lab) -> Value {
    lab.json(0, "study status s")
}

/// Freezes the study, and forgets the calls that tried its systems.
fn freeze(lab: &Lab) {
    lab.study_steps(&[
        "init s --plan code/plan.toml",
        "add cases s cases.csv",
        "freeze s",
    ]);
    lab.write("calls", "");
}

fn failures(results: &Value, condition: &str) -> Value {
    let mut means = results["conditions"].as_array().unwrap().iter();
    means.find(|row| row["name"] == condition).unwrap()["failures"].clone()
}

#[track_caller]
fn wait_until(holds: impl Fn() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(60), "it never held");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// The ids that a hook has noted in `pids`.
fn noted_processes(lab: &Lab) -> Vec<String> {
    let text = std::fs::read_to_string(lab.path("pids")).unwrap_or_default();
    text.split_whitespace().map(str::to_owned).collect()
}

/// One that has ended and waits for its parent counts as gone.
fn is_gone(process: &str) -> bool {
    if cfg!(target_os = "linux") {
        let state = std::fs::read_to_string(format!("/proc/{process}/stat"));
        return !state.is_ok_and(|state| !state.contains(") Z "));
    }
    !signal("0", process)
}

fn signal(name: &str, process: &str) -> bool {
    let line = format!("kill -{name} {process}");
    let sent = std::process::Command::new("sh")
        .args(["-c", &line])
        .output();
    sent.unwrap().status.success()
}
