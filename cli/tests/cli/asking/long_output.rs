//! A quick comparison prints a page, whatever the number of metrics and conditions.

use crate::harness::*;

const FAST: &str = "--resamples 50";

#[track_caller]
fn assert_short(said: &Said) {
    let text = format!("{}{}", said.stdout, said.stderr);
    assert!(text.lines().count() < 130, "{text}");
    assert!(text.lines().all(|line| line.len() < 1000), "{text}");
}

/// 300 metrics, each of which lacks a score.
fn many_metrics() -> Lab {
    let lab = Lab::new();
    let names: Vec<String> = (0..300).map(|i| format!("check{i}x")).collect();
    let row = |i: usize| {
        let score = |metric: usize| match i {
            0 => String::new(),
            _ => format!("0.{}", (i * i + metric * 7 + i * metric) % 10),
        };
        let scores: Vec<String> = (0..300).map(score).collect();
        format!("q{},{},{}", i / 2, ["old", "new"][i % 2], scores.join(","))
    };
    let header = format!("case,condition,{}", names.join(","));
    lab.write("t.csv", table(&header, 16, row));
    lab
}

#[test]
fn many_metrics_are_behind_a_flag_and_the_primary_is_not() {
    let lab = many_metrics();
    assert_short(&lab.ok(&format!("compare t.csv {FAST}")));

    let line = format!("compare t.csv {FAST} --primary check299x");
    let short = lab.ok(&line);
    assert_short(&short);
    assert_says(&short.stdout, "… and 280 more. Add --all");
    let rows = short.stdout.lines().map(str::trim_start);
    assert_eq!(rows.filter(|row| row.starts_with("check299x ")).count(), 3);
    assert!(!short.stdout.contains("check150x"));

    let whole = lab.ok(&format!("{line} --all")).stdout;
    assert!(whole.contains("check150x") && !whole.contains("--all"));
    assert_eq!(
        lab.json(0, &line)["contrasts"].as_array().unwrap().len(),
        300
    );
}

#[test]
fn refusals_list_only_some_of_many_columns() {
    let lab = many_metrics();
    for flags in ["--gate", "--primary absent", "--case absent"] {
        assert_short(&lab.exits(2, &format!("compare t.csv {FAST} {flags}")));
    }
}

#[test]
fn many_files_give_few_rows_and_notes() {
    let lab = Lab::new();
    let mut line = format!("compare {FAST}");
    for run in 0..80 {
        let row = |i: usize| format!("q{i},0.{}", (i * run + run) % 10);
        lab.write(format!("run{run}.csv"), table("case,accuracy", 8, row));
        line += &format!(" run{run}.csv");
    }
    let said = lab.ok(&line);
    assert_short(&said);
    assert_says(&said.stderr, "Baseline: run0");
    assert_short(&lab.exits(1, &format!("{line} --gate --baseline run9")));
}

#[test]
fn a_gate_names_the_one_of_many_candidates_that_fails() {
    let lab = Lab::new();
    let row = |i: usize| format!("q{},run{},{}", i / 30, i % 30, usize::from(i % 30 != 27));
    lab.write("t.csv", table("case,condition,accuracy", 600, row));
    let said = lab.exits(1, "compare t.csv --gate --baseline run0");
    assert_short(&said);
    let first_check = said.stdout.lines().find(|line| line.starts_with("- "));
    assert_says(first_check.unwrap(), "run27");
}
