//! No output replaces an input, a study's own file or a file of another kind, and none belies its
//! ending.

use crate::harness::*;

const SCORES: &str = "case,old,new\nq1,0,1\nq2,1,1\nq3,0,1\n";

#[test]
fn an_input_is_never_an_output_under_any_of_its_names() {
    let lab = Lab::evaluated();
    lab.write("in/cases.csv", SCORES);
    for folder in ["in", "./in/../in", "in/absent/.."] {
        lab.refuses(
            2,
            &format!("compare in/cases.csv --csv {folder}"),
            "one of this command's inputs",
        );
    }
    lab.write("paper.md", "# My words\n");
    lab.refuses(
        2,
        "report s --prose paper.md --out paper.md",
        "one of this command's inputs",
    );
    lab.ok("report s --prose paper.md --out report.md");
}

#[test]
fn a_studys_own_files_are_never_outputs() {
    let lab = Lab::evaluated();
    for out in [
        "s/ledger.jsonl",
        "s/blobs/b.json",
        "s/vault/b.json",
        "s/private/b.json",
        "home/sealbook/b.json",
    ] {
        lab.refuses(
            2,
            &format!("study export s --out {out}"),
            "a study's own files",
        );
    }
    lab.ok("study export s --out s/bundle.json");
}

#[test]
fn data_is_replaced_only_by_its_own_kind() {
    let lab = Lab::evaluated();
    lab.refuses(
        2,
        "study evaluate s --csv .",
        "cases.csv exists and holds something else",
    );
    lab.refuses(
        2,
        "study export s --out return.json",
        "holds something else",
    );
    for _ in 0..2 {
        lab.ok("study evaluate s --csv tables --chart chart.svg");
        lab.ok("study export s --out bundle.json");
        lab.ok("study export s --backup --out backup.json");
    }
    lab.refuses(
        2,
        "study export s --out backup.json",
        "holds something else",
    );
    lab.ok("study export s --backup --out bundle.json");
}

#[test]
fn an_ending_that_promises_another_format_is_refused() {
    let lab = Lab::evaluated();
    lab.write("two.csv", SCORES);
    lab.refuses(
        2,
        "compare two.csv --chart chart.jpg --csv tables",
        "End the name in .svg",
    );
    lab.refuses(
        2,
        "power --n 50 --discordance 0.2 --chart chart.html",
        "End the name in .svg",
    );
    lab.refuses(
        2,
        "study export s --out bundle.zip",
        "End the name in .json",
    );
    lab.refuses(
        2,
        "report s --format html --out report.pdf",
        "End the name in .html",
    );
    lab.ok("study export s --out bundle.bak");
}

#[test]
fn a_name_cannot_reorder_the_text_around_it() {
    let lab = Lab::new();
    let name = "ter\u{202e}se";
    for file in ["plan.toml", "outputs.csv", "scores.csv"] {
        lab.write(file, lab.read(file).replace("terse", name));
    }
    lab.finish_from("init");
    let printed = [
        "study evaluate s --chart chart.svg",
        "study evaluate s --format markdown",
        "report s",
    ];
    let mut shown: Vec<String> = printed.map(|line| lab.ok(line).stdout).into();
    lab.ok("report s --out report.html");
    shown.extend([lab.read("chart.svg"), lab.read("report.html")]);
    for text in shown {
        assert!(
            text.contains("terse") && !text.contains('\u{202e}'),
            "{text}"
        );
    }
    assert_eq!(lab.json(0, "study evaluate s")["gate"]["candidate"], name);
}
