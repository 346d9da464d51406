//! Runs whose outputs, scores or ratings come from elsewhere, or from a model.

use serde_json::{Value, json};

use super::status;
use crate::harness::{CASES, Lab, assert_has, assert_says, filled_in, mean, table};
use crate::server::{Server, completion, ok};

const SCORES_ONLY: &str = r#"title = "Scores"
made_up = true
resamples = 200
conditions = [{ name = "plain" }, { name = "terse" }]
metrics = [{ name = "judge", scorer = "imported", direction = "maximize" }]
"#;

/// Runs the command lines that a waiting run offers, with their capitals filled in.
fn follow(lab: &Lab, waiting: &Value, file: &str) -> Value {
    let mut last = Value::Null;
    for line in waiting["next"].as_array().unwrap() {
        let line = line.as_str().unwrap().strip_prefix("sealbook ").unwrap();
        if line.contains("RETURN") {
            lab.write("return.json", filled_in(&lab.packet()).to_string());
        }
        let line = line
            .replace("NAME", "Mina")
            .replace("RETURN", "return.json");
        last = lab.json(0, &line.replace("FILE", file));
    }
    last
}

#[test]
fn the_lines_that_a_waiting_run_offers_take_it_to_its_end() {
    let lab = Lab::new();
    let start = "run plan.toml --cases cases.csv --out s";
    let text = lab.exits(1, &format!("{start} --gate")).stdout;
    assert_says(&text, "Freeze receipt: ");
    assert_says(&text, "\n  sealbook run s --outputs FILE");

    let frozen = lab.json(0, start);
    assert_says(
        frozen["headline"].as_str().unwrap(),
        "16 of 16 outputs are missing",
    );
    let revealed = follow(&lab, &frozen, "outputs.csv");
    assert_eq!(revealed["state"], "revealed");
    let results = follow(&lab, &revealed, "scores.csv");
    assert_has(
        &results,
        json!({"state": "evaluated", "evidence": "declared"}),
    );
    assert_eq!(mean(&results, "good", "terse"), 1.0);
}

#[test]
fn tables_are_taken_once_and_a_change_to_them_is_not_passed_over() {
    let lab = Lab::new();
    let line = "run plan.toml --cases cases.csv --outputs outputs.csv --scores scores.csv --out s";
    let waiting = lab.json(0, line);
    let ledger = lab.read("s/ledger.jsonl");
    lab.ok(line);
    assert_eq!(lab.read("s/ledger.jsonl"), ledger);

    let outputs = lab.read("outputs.csv");
    lab.write("outputs.csv", outputs.replace("guess-3", "gold-3"));
    lab.refuses(1, line, "outputs.csv");
    lab.write("outputs.csv", outputs);
    assert_eq!(follow(&lab, &waiting, "")["evidence"], "exploratory");

    lab.ok(line);
    lab.write("scores.csv", lab.read("scores.csv").replace("0.3", "0.35"));
    lab.refuses(1, line, "scores.csv");
}

#[test]
fn files_that_exist_at_the_freeze_cannot_be_declared_later() {
    let lab = Lab::new();
    let line = "run plan.toml --cases cases.csv --outputs outputs.csv --out s --made after-freeze";
    assert_says(&lab.exits(1, line).stderr, "--made before-freeze");
    assert_eq!(status(&lab)["state"], "draft");
}

#[test]
fn scores_alone_make_a_study_and_keep_their_clusters() {
    let lab = Lab::new();
    lab.write("plan.toml", SCORES_ONLY);
    let rows = |case| {
        let cluster = case / 2;
        format!("id-{case},g{cluster},plain,0.{case}\nid-{case},g{cluster},terse,0.9")
    };
    lab.write(
        "scores.csv",
        table("case,cluster,condition,judge", CASES, rows),
    );
    let line = "run plan.toml --scores scores.csv --out s";
    let results = lab.json(0, line);
    assert_has(&results["contrasts"][0], json!({"n": 8, "clusters": 4}));
    assert_eq!(lab.json(0, line), results);
    lab.ok("verify s");
    lab.write("scores.csv", lab.read("scores.csv").replace("g3", "g2"));
    lab.refuses(1, line, "other cases or labels than those in scores.csv");
}

#[test]
fn ids_alone_can_be_frozen_before_their_scores_exist() {
    let lab = Lab::new();
    lab.write("plan.toml", SCORES_ONLY);
    lab.write("ids.csv", table("case", CASES, |case| format!("id-{case}")));
    let frozen = lab.json(0, "run plan.toml --cases ids.csv --out s");
    assert_eq!(follow(&lab, &frozen, "scores.csv")["evidence"], "declared");
}

#[test]
fn a_model_is_called_with_the_flags_of_the_single_steps() {
    let server = Server::new(|_| ok(completion("gold-1")));
    let lab = Lab::new();
    let plan = format!(
        "title = 'Prompts'
        resamples = 200
        conditions = [{{ name = 'A', prompt = 'a' }}, {{ name = 'B', prompt = 'b' }}]
        metrics = [{{ name = 'right', scorer = 'exact_match' }}]
        generation = {{ endpoint = '{}', model = 'MODEL' }}",
        server.endpoint
    );
    let line = "run plan.toml --cases cases.csv --out s";
    lab.write(
        "plan.toml",
        plan.replace("MODEL", crate::server::UNKNOWN_MODEL),
    );
    assert_says(&lab.exits(2, line).stderr, "No such model");

    lab.write("plan.toml", plan.replace("MODEL", "scripted"));
    assert_eq!(lab.json(0, &format!("{line} --limit 5"))["outputs"], 5);
    assert_eq!(mean(&lab.json(0, line), "right", "B"), 1.0 / 8.0);
    assert_eq!(server.seen().len(), 2 * CASES);
}
