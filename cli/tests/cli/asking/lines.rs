//! Each command line that a refusal prints works when a shell is given it.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Output};

use crate::harness::*;

/// Runs a line as a user's shell would, with `t.csv` on standard input.
fn shell(lab: &Lab, line: &str) -> Output {
    let folder = Path::new(env!("CARGO_BIN_EXE_sealbook")).parent().unwrap();
    let mut command = Command::new("/bin/sh");
    command.args(["-c", line]).current_dir(lab.path(""));
    command.env("PATH", folder);
    command.env("HOME", lab.path("home"));
    command.env("XDG_DATA_HOME", lab.path("home"));
    if let Ok(input) = File::open(lab.path("t.csv")) {
        command.stdin(input);
    }
    command.output().unwrap()
}

/// The lines that a refusal offers, without the program's name. The refusal must change no file.
#[track_caller]
fn offered(lab: &Lab, line: &str) -> Vec<String> {
    let before = lab.files("");
    let refusal = shell(lab, line);
    let stderr = String::from_utf8(refusal.stderr).unwrap();
    assert_eq!(refusal.status.code(), Some(2), "{line}\n{stderr}");
    assert!(refusal.stdout.is_empty() && lab.files("") == before);
    let lines = stderr.lines();
    let lines = lines.filter_map(|line| line.strip_prefix("  sealbook "));
    lines.map(str::to_owned).collect()
}

/// Checks that every offered line succeeds, and that the first is this one.
#[track_caller]
fn assert_leads_to(lab: &Lab, refused: &str, first: &str) {
    let lines = offered(lab, &format!("sealbook {refused}"));
    assert_eq!(lines.first().map(String::as_str), Some(first), "{lines:?}");
    for line in lines {
        let output = shell(lab, &format!("sealbook {line}"));
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{line}\n{stderr}");
    }
}

#[track_caller]
fn assert_adds(lab: &Lab, refused: &str, flags: &str) {
    assert_leads_to(lab, refused, &format!("{refused} {flags}"));
}

/// With `t.csv`: eight cases under two conditions, which score alike.
fn lab_with(header: &str) -> Lab {
    let lab = Lab::new();
    let row = |i: usize| format!("{},{},0.{}", 3 + i / 2 * 7, ["old", "new"][i % 2], i / 2);
    lab.write("t.csv", table(header, 16, row));
    lab
}

#[test]
fn a_column_of_ids_or_conditions_is_found() {
    let lab = lab_with("ticket,condition,accuracy");
    assert_adds(&lab, "compare t.csv --alpha 0.1", "--case ticket");
    assert_adds(&lab, "compare t.csv --chart out.svg", "--case ticket");
    assert_adds(&lab, "compare -", "--case ticket");
    assert_leads_to(&lab, "compare", "compare - --case ticket");
    assert_leads_to(&lab, "compare -- t.csv", "compare --case ticket -- t.csv");

    let lab = lab_with("case,flavour,accuracy");
    assert_adds(&lab, "compare t.csv", "--condition flavour");
    let lab = lab_with("ticket,flavour,accuracy");
    assert_adds(&lab, "compare t.csv", "--case ticket --condition flavour");
}

#[test]
fn awkward_names_stay_one_word_and_run_nothing() {
    for (name, flag) in [
        (
            "it's $(: >ran) `: >ran`",
            r"--case 'it'\''s $(: >ran) `: >ran`'",
        ),
        ("-n", "--case=-n"),
        ("표 *; a=b", "--case '표 *; a=b'"),
        ("\"two\nlines\"", "--case 'two lines'"),
    ] {
        let lab = lab_with(&format!("{name},condition,accuracy"));
        lab.write("my $file.csv", lab.read("t.csv"));
        assert_adds(&lab, "compare 'my $file.csv'", flag);
        assert!(!lab.path("ran").exists());
    }
}

#[test]
fn a_misspelt_name_is_replaced() {
    let lab = lab_with("case,condition,accuracy");
    for (wrong, right) in [
        ("--baseline olld", "--baseline old"),
        ("--candidate=neww", "--candidate new"),
        ("--metric acuracy", "--metric accuracy"),
        ("--primary acc", "--primary accuracy"),
        ("--minimize acuracy", "--minimize accuracy"),
        ("--range acuracy=0:1", "--range accuracy=0:1"),
        ("--case csae", "--case case"),
        (
            "--baseline olld --primary acc",
            "--baseline old --primary accuracy",
        ),
    ] {
        let typed = format!("compare t.csv {wrong}");
        assert_leads_to(&lab, &typed, &format!("compare t.csv {right}"));
    }
    let korean = offered(
        &lab,
        "SEALBOOK_LANG=ko sealbook compare t.csv --baseline olld",
    );
    assert_eq!(korean, ["compare t.csv --baseline old"]);
}

#[test]
fn a_gate_asks_for_its_baseline_and_direction_together() {
    let lab = lab_with("case,condition,a $core");
    let renamed = lab
        .read("t.csv")
        .replace("old", "it's")
        .replace("new", "-x");
    lab.write("t.csv", renamed);
    assert_adds(
        &lab,
        "compare t.csv --gate",
        "--baseline=-x --maximize 'a $core'",
    );
    assert_eq!(offered(&lab, "sealbook compare t.csv --gate").len(), 4);
}

#[test]
fn repeats_are_told_apart_and_true_duplicates_get_no_line() {
    let lab = Lab::new();
    let row = |i: usize| {
        let condition = ["old", "new"][i % 2];
        format!(
            "q{},{condition},{},0.{}",
            i / 4,
            ["am", "pm"][i / 2 % 2],
            i % 7
        )
    };
    lab.write("t.csv", table("case,condition,shift,accuracy", 32, row));
    assert_adds(&lab, "compare t.csv", "--replicate shift");

    lab.write("t.csv", lab.read("t.csv") + "q0,old,am,0.5\n");
    assert_eq!(offered(&lab, "sealbook compare t.csv"), [""; 0]);
}

#[test]
fn a_sheet_and_an_encoding_are_offered() {
    let lab = Lab::new();
    for (name, path) in [
        ("book.xlsx", "tests/fixtures/tools/workbook.xlsx"),
        ("korean.csv", "tests/fixtures/defaults/enc/cp949.csv"),
    ] {
        lab.write(name, fs::read(repository(path)).unwrap());
    }
    assert_adds(&lab, "compare book.xlsx", "--sheet Scores");
    assert_leads_to(
        &lab,
        "compare book.xlsx --sheet Score",
        "compare book.xlsx --sheet Scores",
    );
    assert_adds(&lab, "compare korean.csv", "--encoding cp949");
}

#[test]
fn ratings_are_asked_about_with_their_own_flags() {
    let lab = Lab::new();
    let row = |i: usize| format!("t{},{},{}", i / 2, ["Mina", "Jun"][i % 2], 1 + i / 3 % 4);
    lab.write("t.csv", table("ticket,rater,value", 16, row));
    assert_adds(&lab, "agree t.csv", "--item ticket");
    assert_leads_to(
        &lab,
        "agree t.csv --item tiket",
        "agree t.csv --item ticket",
    );
}

#[test]
fn a_step_of_a_study_is_tried_without_being_taken() {
    let lab = Lab::before("add outputs");
    lab.write(
        "t.csv",
        lab.read("outputs.csv").replacen("case", "ticket", 1),
    );
    assert_adds(&lab, "study add outputs s t.csv", "--case ticket");
    lab.ok("study seal s");
}
