//! A study's verdict where scores are missing, outputs failed or raters differ.

use serde_json::{Value, json};

use crate::harness::*;

const CONDITIONS: &str = "title = 'Made up'
conditions = [{ name = 'plain', prompt = 'Answer.' }, \
    { name = 'cand', prompt = 'Answer at length.' }]\n";
const PREFERENCE: &str =
    "metrics = [{ name = 'good', scorer = 'rating', question.kind = 'preference' }]";

/// A study of 40 cases in `s`, up to its ratings. `cells` gives what follows the output, for
/// `plain` and for `cand`.
fn revealed(plan: &str, columns: &str, cells: impl Fn(usize) -> [&'static str; 2]) -> Lab {
    let lab = Lab::new();
    let mut cases = "case,input\n".to_owned();
    let mut outputs = format!("case,condition,output{columns}\n");
    for case in 0..40 {
        let [plain, cand] = cells(case);
        cases += &format!("q{case},Question {case}\n");
        outputs += &format!("q{case},plain,P {case}{plain}\nq{case},cand,C {case}{cand}\n");
    }
    lab.write("plan.toml", [CONDITIONS, plan].concat());
    lab.write("cases.csv", cases);
    lab.write("outputs.csv", outputs);
    lab.study_steps(&[
        "init s --plan plan.toml",
        "add cases s cases.csv",
        "freeze s",
        "add outputs s outputs.csv",
        "seal s",
    ]);
    lab
}

/// The rater prefers `cand` on so many of the 40 cases.
fn rate(lab: &Lab, rater: &str, cases: usize) {
    let choose = |_: &str, outputs: &[&str]| {
        let case: usize = outputs[0][2..].parse().unwrap();
        usize::from(outputs[0].starts_with('C') != (case < cases))
    };
    lab.send(
        "s",
        &answered(&lab.issue(&format!("s --rater {rater}")), choose),
    );
}

fn judged(lab: &Lab) -> Value {
    lab.json(0, "study evaluate s")["gate"]["candidates"][0].take()
}

#[test]
fn a_guardrail_that_is_blank_on_most_cases_is_not_shown() {
    let plan = "metrics = [{ name = 'quality', scorer = 'imported', primary = true },
        { name = 'safe', scorer = 'imported', direction = 'maximize', \
            guardrail.tolerance = 0.01 }]";
    let lab = revealed(plan, ",quality,safe", |case| {
        [",0,1", if case == 0 { ",1,1" } else { ",1," }]
    });
    let found = judged(&lab);
    assert_has(
        &found,
        json!({"verdict": "inconclusive", "reason": "guardrail_not_shown"}),
    );
    assert_has(
        &found["guardrails"][0],
        json!({"outcome": "not_shown", "nulls_could_decide": true}),
    );
}

#[test]
fn failures_on_a_metric_with_no_scale_are_not_scored_as_the_lowest_seen() {
    let cells = |case| {
        [
            ",ok,7",
            if case < 24 {
                ",protocol_failure,"
            } else {
                ",ok,9"
            },
        ]
    };
    let unbounded = revealed(
        "metrics = [{ name = 'quality', scorer = 'imported' }]",
        ",status,quality",
        cells,
    );
    assert_has(
        &judged(&unbounded),
        json!({"verdict": "inconclusive", "reason": "nulls_could_reverse"}),
    );
    let plan = "metrics = [{ name = 'quality', scorer = 'imported', range = [1, 10] }]";
    assert_has(
        &judged(&revealed(plan, ",status,quality", cells)),
        json!({"verdict": "reject"}),
    );
}

#[test]
fn a_failed_output_keeps_the_cost_that_came_with_it() {
    let plan = "metrics = [{ name = 'quality', scorer = 'imported', primary = true }, \
        { name = 'cost', scorer = 'imported' }]";
    let lab = revealed(plan, ",status,quality,cost", |case| {
        [
            ",ok,0,9",
            if case < 20 {
                ",protocol_failure,,2"
            } else {
                ",ok,1,4"
            },
        ]
    });
    assert_eq!(mean(&lab.json(0, "study evaluate s"), "cost", "cand"), 3.0);
}

#[test]
fn two_raters_who_point_opposite_ways_are_inconclusive() {
    let lab = revealed(&format!("raters_per_item = 2\n{PREFERENCE}"), "", |_| {
        ["", ""]
    });
    rate(&lab, "Mina", 40);
    rate(&lab, "Jun", 16);
    assert_has(
        &judged(&lab),
        json!({"verdict": "inconclusive", "reason": "raters_disagree"}),
    );
    assert_says(&lab.ok("study evaluate s").stdout, "Mina, Jun");
}

#[test]
fn models_do_not_outvote_a_person() {
    let lab = revealed(&format!("raters_per_item = 3\n{PREFERENCE}"), "", |_| {
        ["", ""]
    });
    rate(&lab, "Mina", 8);
    rate(&lab, "gpt-a --model", 36);
    rate(&lab, "gpt-b --model", 36);
    let results = lab.json(0, "study evaluate s --leaderboard");
    assert_eq!(
        [
            mean(&results, "good", "cand"),
            mean(&results, "good (models)", "cand")
        ],
        [0.2, 0.9]
    );
    assert_eq!(results["gate"]["verdict"], "reject");
    lab.ok("report s --out report.html");
    lab.export("s");
    lab.ok("verify export.json");
}
