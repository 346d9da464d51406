//! Tables on standard input.

use std::fs::{self, File};
use std::io::Write;
use std::process::{Output, Stdio};

use crate::harness::*;

fn piped(lab: &Lab, line: &str, mut input: impl std::io::Read) -> Output {
    let mut command = lab.command(line);
    command.stdin(Stdio::piped());
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut pipe = child.stdin.take().unwrap();
    // A command that refuses may stop reading.
    _ = std::io::copy(&mut input, &mut pipe).and_then(|_| pipe.flush());
    drop(pipe);
    child.wait_with_output().unwrap()
}

#[track_caller]
fn assert_refused(output: Output, cause: &str) {
    assert_says(&String::from_utf8(output.stderr).unwrap(), cause);
    assert_eq!(output.status.code(), Some(2));
}

#[test]
fn a_piped_table_gives_what_its_file_does_with_a_dash_or_without() {
    let lab = Lab::new();
    let parquet = repository("tests/fixtures/parquet/named-index.parquet");
    lab.write("t.parquet", fs::read(parquet).unwrap());
    lab.write(
        "t.csv",
        table("case,a,b", 8, |i| format!("q{i},{},1", i % 2)),
    );
    let row = |i: usize| format!(r#"{{"case": {i}, "a": {}, "b": 1}}"#, i % 2);
    lab.write("t.jsonl", table("", 8, row));
    for command in ["compare", "agree"] {
        for name in ["t.csv", "t.jsonl", "t.parquet"] {
            let expected = lab.ok(&format!("{command} {name} --json")).stdout;
            for file in ["-", ""] {
                let input = File::open(lab.path(name)).unwrap();
                let output = piped(&lab, &format!("{command} {file} --json"), input);
                assert_eq!(String::from_utf8(output.stdout).unwrap(), expected);
            }
        }
    }
}

#[test]
fn standard_input_can_be_one_of_two_conditions() {
    let lab = Lab::new();
    lab.write("base.csv", "case,accuracy\n1,0\n2,1\n");
    let input = "case,accuracy\n2,1\n1,1\n".as_bytes();
    let output = piped(&lab, "compare base.csv - --json", input);
    let results = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(mean(&results, "accuracy", "base"), 0.5);
    assert_eq!(mean(&results, "accuracy", "stdin"), 1.0);
    assert_refused(piped(&lab, "compare - -", input), "given twice");
}

#[test]
fn a_study_reads_standard_input_only_when_told_to() {
    let lab = Lab::before("add cases");
    let cases = lab.read("cases.csv");
    assert_refused(piped(&lab, "study add cases s", cases.as_bytes()), "Usage");
    assert!(
        piped(&lab, "study add cases s -", cases.as_bytes())
            .status
            .success()
    );
    lab.ok("study freeze s");
}

#[test]
fn nothing_and_too_much_are_refused() {
    let lab = Lab::new();
    lab.refuses(2, "compare", "Usage");
    lab.refuses(2, "compare -", "stdin: the file is empty");
    let endless = std::io::repeat(b'a');
    assert_refused(
        piped(&lab, "compare -", endless),
        "stdin: the file is larger",
    );
}
