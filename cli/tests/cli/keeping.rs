//! A study's folder: what git gets of it, who can read it, what is believed of it, and its removal.

use std::fs;

use serde_json::{Value, json};

use crate::harness::*;

fn private_lab() -> Lab {
    let lab = Lab::new();
    lab.write(
        "plan.toml",
        format!("private = ['prompts', 'cases', 'outputs']\n{PLAN}"),
    );
    lab.git("init -q").unwrap();
    lab
}

fn git_holds(lab: &Lab, text: &str) -> bool {
    lab.git(&format!("grep --cached -q -F {text}")).is_some()
}

#[test]
fn git_gets_no_private_text_and_no_name_and_a_clean_loses_none() {
    let lab = private_lab();
    lab.finish_from("init");
    lab.git("add s").unwrap();
    assert!(git_holds(&lab, "run_evaluated") && git_holds(&lab, "terse"));
    for secret in ["Mina", "gold-3", "guess-3", "질문", "word."] {
        assert!(!git_holds(&lab, secret), "{secret}");
    }
    let whole = lab.export("s --backup");
    lab.git("clean -xdfq s").unwrap();
    assert!(!lab.path("s/private").exists());
    assert_eq!(lab.export("s --backup"), whole);
    lab.remove("home");
    assert_has(
        &lab.json(1, "verify s"),
        json!({"status": "partial", "results_recomputed": 1}),
    );
}

#[test]
fn git_gets_nothing_of_a_labs_chat() {
    let lab = Lab::new();
    lab.write(
        "chat.csv",
        fs::read(repository("core/example/persona/chat.en.csv")).unwrap(),
    );
    lab.ok("persona init lab chat.csv --speaker Mina");
    lab.ok("persona allocate lab");
    lab.git("init -q").unwrap();
    lab.git("add lab").unwrap();
    assert!(
        lab.files("lab")
            .values()
            .any(|bytes| String::from_utf8_lossy(bytes).contains("market"))
    );
    assert!(git_holds(&lab, "allocate") && !git_holds(&lab, "market") && !git_holds(&lab, "Mina"));
}

#[test]
fn a_folder_with_private_texts_in_gits_way_is_mended_and_told_what_git_holds() {
    for is_committed in [false, true] {
        let lab = Lab::before("add ratings");
        let whole = lab.export("s --backup");
        for (name, bytes) in lab
            .files("s/private")
            .into_iter()
            .filter(|(name, _)| name.as_os_str().len() == 64)
        {
            lab.write(std::path::Path::new("s/blobs").join(name), bytes);
        }
        lab.remove("s/private");
        lab.git("init -q").unwrap();
        if is_committed {
            lab.git("add s").unwrap();
            lab.git("commit -qm study").unwrap();
        }
        let said = lab.ok("study status s").stderr;
        assert_says(&said, "Private texts were moved");
        assert_eq!(
            said.contains("Git already holds one private text"),
            is_committed,
            "{said}"
        );
        lab.git("add s").unwrap();
        assert!(!git_holds(&lab, "Mina"));
        assert_eq!(lab.export("s --backup"), whole);
    }
}

#[cfg(unix)]
#[test]
fn secrets_and_the_data_folder_are_the_owners_alone() {
    use std::os::unix::fs::PermissionsExt;
    let lab = Lab::before("add ratings");
    lab.export("s --backup");
    let folders = ["home/sealbook", "s/vault", "s/private"];
    for entry in folders
        .iter()
        .flat_map(|folder| walkdir::WalkDir::new(lab.path(folder)))
        .map(Result::unwrap)
    {
        let is_open = entry.metadata().unwrap().permissions().mode() & 0o077 != 0;
        assert!(!is_open || entry.file_name() == "lock", "{entry:?}");
    }
}

#[test]
fn labels_outlast_a_clean_before_the_freeze_and_a_freeze_without_them_is_refused() {
    let kept = Lab::before("freeze");
    kept.remove("s/vault");
    kept.finish_from("freeze");

    let lost = Lab::before("freeze");
    lost.remove("s/vault");
    lost.remove("home");
    lost.refuses(1, "study freeze s", "labels are not in the vault");
    lost.ok("study add cases s cases.csv --replace");
    lost.finish_from("freeze");
}

#[test]
fn an_edited_verdict_is_shown_by_no_command() {
    let lab = Lab::evaluated();
    assert_has(
        &lab.json(0, "verify s"),
        json!({"ok": true, "results_recomputed": 1}),
    );
    let mut bundle: Value = serde_json::from_str(&lab.export("s")).unwrap();
    bundle["events"][9]["body"]["results"]["gate"]["verdict"] = json!("reject");
    let forged = crate::verify::with_rebuilt_chain(bundle);
    let lines: Vec<String> = forged["events"]
        .as_array()
        .unwrap()
        .iter()
        .map(sealbook_ledger::canonical)
        .collect();
    lab.write("s/ledger.jsonl", lines.join("\n"));
    for line in [
        "study evaluate s",
        "report s",
        "study status s",
        "study clone s",
        "study export s --out b.json",
    ] {
        lab.refuses(1, line, "results.gate.verdict");
    }
    assert_eq!(lab.json(1, "verify s")["first_failure"]["seq"], 9);
    assert_says(&lab.exits(1, "audit s").stdout, "results.gate.verdict");
}

#[test]
fn verify_lists_what_it_takes_on_trust() {
    let lab = Lab::evaluated();
    let expected = json!([
        {"what": "imported_outputs", "events": [3]},
        {"what": "imported_scores", "events": [8]},
        {"what": "raters_answers", "events": [7]},
    ]);
    assert_eq!(lab.json(0, "verify s")["taken_on_trust"], expected);
    assert_says(
        &lab.ok("verify s").stdout,
        "answered by its own rater, alone (event 7)",
    );
    let governed = repository("tests/fixtures/v1/research-bundle.json");
    lab.write("governed.json", fs::read(governed).unwrap());
    let said =
        String::from_utf8(lab.command("verify governed.json").output().unwrap().stdout).unwrap();
    assert_says(&said, "by the people named");
}

#[test]
fn reading_results_writes_nothing_and_a_write_sweeps_up_after_a_killed_one() {
    let lab = Lab::evaluated();
    lab.remove("s/private");
    lab.write("s/blobs/.tmpAbC123", "half a te");
    let before = lab.files("s");
    lab.ok("study evaluate s");
    assert!(lab.files("s") == before);
    lab.ok("study clone s");
    assert!(!lab.path("s/blobs/.tmpAbC123").exists());
}

#[test]
fn delete_removes_a_study_and_its_spare_copies_and_nothing_else() {
    let lab = Lab::before("add ratings");
    lab.export("s --backup");
    lab.write("s/notes.md", "mine");
    lab.write("s/private/diary.md", "mine too");
    lab.ok("study init other --plan plan.toml");
    lab.ok("study add cases other cases.csv");
    lab.refuses(2, "study delete packets", "no study");
    lab.write(
        "s/ledger.jsonl",
        lab.read("s/ledger.jsonl")
            .replacen("\"count\":8", "\"count\":7", 1),
    );
    lab.ok("study delete s --yes");
    let left: Vec<String> = lab
        .files("s")
        .keys()
        .map(|path| path.display().to_string())
        .collect();
    assert_eq!(left, ["notes.md", "private/.gitignore", "private/diary.md"]);
    assert_eq!(
        lab.files("home").len(),
        1,
        "only the other study's labels are left"
    );
    lab.ok("study delete other --yes");
    assert!(!lab.path("other").exists() && lab.files("home").is_empty());
}
