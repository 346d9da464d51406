//! A run that is interrupted or killed, and then resumed.

use std::collections::BTreeSet;
use std::process::{Child, Stdio};

use super::{
    calls, failures, freeze, is_gone, noted_processes, signal, status, wait_until, with_scripts,
};
use crate::harness::{CASES, Lab, assert_says, mean};

/// Starts a run whose calls from the sixth on do `hang`, and returns once five outputs are stored.
fn stuck(lab: &Lab, hang: &str) -> Child {
    freeze(lab);
    let hook = format!("if [ $(wc -l < ../calls) -gt 5 ]; then {hang}; fi");
    lab.write("hook", hook);
    let mut command = lab.command("run s --concurrency 1");
    let run = command.stderr(Stdio::piped()).spawn().unwrap();
    wait_until(|| !noted_processes(lab).is_empty() && status(lab)["outputs"] == 5);
    run
}

/// Only the call that was under way is made twice, and it is no failure.
fn resume(lab: &Lab) {
    lab.write("hook", "");
    let results = lab.json(0, "run s");
    assert_eq!(failures(&results, "old"), 0);
    assert_eq!(mean(&results, "right", "new"), 1.0);
    let calls = calls(lab);
    assert_eq!(calls.len(), 2 * CASES + 1);
    let stored: BTreeSet<&String> = calls[..5].iter().collect();
    assert!(calls[5..].iter().all(|call| !stored.contains(call)));
    lab.ok("verify s");
}

#[test]
fn ctrl_c_kills_every_process_and_records_no_failure() {
    let lab = with_scripts();
    let run = stuck(&lab, "sleep 600 & echo $$ $! >> ../pids; wait");
    assert!(signal("INT", &run.id().to_string()));
    let done = run.wait_with_output().unwrap();
    assert_eq!(done.status.code(), Some(1));
    assert_says(&String::from_utf8_lossy(&done.stderr), "(sealbook run s)");
    wait_until(|| noted_processes(&lab).iter().all(|process| is_gone(process)));
    assert_eq!(status(&lab)["outputs"], 5);
    resume(&lab);
}

#[test]
fn a_killed_run_repeats_no_stored_call() {
    let lab = with_scripts();
    let mut run = stuck(&lab, "echo $$ >> ../pids; exec sleep 600");
    run.kill().unwrap();
    run.wait().unwrap();
    let command = &noted_processes(&lab)[0];
    // Only Linux tells a program that its parent has died.
    if !cfg!(target_os = "linux") {
        signal("KILL", command);
    }
    wait_until(|| is_gone(command));
    resume(&lab);
}
