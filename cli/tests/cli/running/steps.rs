//! The single steps, with code and with `--json`.

use serde_json::json;

use super::{CODE_METRIC, PLAN, calls, with_scripts};
use crate::harness::{Lab, assert_has, assert_says, mean};

#[test]
fn the_single_steps_call_systems_and_scorers() {
    let lab = with_scripts();
    lab.write("code/plan.toml", format!("{PLAN}{CODE_METRIC}"));
    for (step, state, outputs) in [
        ("init s --plan code/plan.toml", "draft", 0),
        ("add cases s cases.csv", "draft", 0),
        ("freeze s", "frozen", 0),
        ("generate s --dry-run", "frozen", 0),
        ("generate s --limit 4", "frozen", 4),
        ("generate s", "frozen", 16),
        ("seal s", "sealed", 16),
        ("reveal s", "revealed", 16),
    ] {
        let status = lab.json(0, &format!("study {step}"));
        assert_has(&status, json!({"state": state, "outputs": outputs}));
        assert_says(status["headline"].as_str().unwrap(), state);
    }
    lab.refuses(1, "study evaluate s", "has yet to score 16 of 16");
    let made = calls(&lab);
    assert_eq!(lab.json(0, "study score s")["blockers"], json!([]));
    let results = lab.json(0, "study evaluate s");
    assert_eq!(mean(&results, "golden", "new"), 1.0);
    assert_eq!(
        lab.json(0, "study status s")["headline"],
        results["headline"]
    );
    assert_eq!(calls(&lab), made);
}

#[test]
fn every_other_step_prints_one_document() {
    let lab = Lab::before("packets");
    lab.refuses(1, "study score s --json", "no metric that code scores");
    let packets = lab.json(0, "study packets s --rater Mina --out packets");
    assert!(lab.path(packets["files"][0].as_str().unwrap()).is_file());
    let export = lab.json(0, "study export s --backup --out backup.json");
    assert_eq!(export["files"], json!(["backup.json"]));

    for (step, expected) in [
        ("import backup.json t", json!({"run": 1})),
        ("clone s --run 1", json!({"run": 2, "state": "draft"})),
        ("plan s --plan plan.toml", json!({"run": 2})),
        ("merge t s", json!({"runs": 2})),
        (
            "abandon s --run 1 --reason unwanted",
            json!({"run": 1, "abandoned": true}),
        ),
        (
            "calls s --out calls.jsonl",
            json!({"files": ["calls.jsonl"]}),
        ),
        ("delete t", json!({})),
    ] {
        let printed = lab.json(0, &format!("study {step}"));
        assert_has(&printed, expected);
        assert!(
            printed["headline"]
                .as_str()
                .is_some_and(|text| !text.is_empty())
        );
    }
}

#[test]
fn the_headline_of_a_comparison_is_its_first_line() {
    let lab = Lab::new();
    let line = "compare scores.csv --baseline plain --maximize judge";
    let text = lab.ok(line).stdout;
    assert_eq!(lab.json(0, line)["headline"].as_str(), text.lines().next());
}
