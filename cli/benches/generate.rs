//! `study generate` against a server that answers in 100 ms, from the command's start to its exit.

#[allow(dead_code, reason = "the benchmark's server never fails")]
#[path = "../tests/cli/server.rs"]
mod server;

use std::process::Command;
use std::time::{Duration, Instant};

use server::{Server, completion, ok};

const CALLS: u32 = 1000;
const CONCURRENCY: u32 = 16;
const LATENCY: Duration = Duration::from_millis(100);

fn main() {
    let ideal = LATENCY * CALLS / CONCURRENCY;
    for _ in 0..3 {
        let took = time();
        println!(
            "{CALLS} calls, {CONCURRENCY} at once: {took:.2?}, {:.3} times the ideal",
            took.div_duration_f64(ideal)
        );
    }
}

fn time() -> Duration {
    let server = Server::new(|_| {
        std::thread::sleep(LATENCY);
        ok(completion(&"made up ".repeat(125)))
    });
    let folder = tempfile::tempdir().expect("a scratch folder");
    let plan = format!(
        "title = 'Made up'\nconditions = [{{ name = 'A', prompt = 'a' }}, \
            {{ name = 'B', prompt = 'b' }}]
        metrics = [{{ name = 'length', scorer = 'length' }}]\n\
            generation = {{ endpoint = '{}', model = 'scripted' }}",
        server.endpoint
    );
    let mut cases = "case,input\n".to_owned();
    for case in 0..CALLS / 2 {
        cases += &format!("c{case},Question {case}?\n");
    }
    for (name, text) in [("plan.toml", plan), ("cases.csv", cases)] {
        std::fs::write(folder.path().join(name), text).expect("the folder is writable");
    }
    let study = |line: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sealbook"));
        command
            .arg("study")
            .args(line.split(' '))
            .current_dir(&folder);
        let done = command
            .env("HOME", folder.path())
            .env("XDG_DATA_HOME", folder.path())
            .output()
            .expect("it starts");
        assert!(
            done.status.success(),
            "{}",
            String::from_utf8_lossy(&done.stderr)
        );
    };
    study("init s --plan plan.toml");
    study("add cases s cases.csv");
    study("freeze s --untried");

    let start = Instant::now();
    study(&format!("generate s --concurrency {CONCURRENCY}"));
    start.elapsed()
}
