//! `study judge`, with scripted judges.

use serde_json::{Value, json};

use crate::generate::log;
use crate::harness::*;
use crate::server::*;

/// `script` gets the outputs that are shown and the run, from 0, and gives the position of an
/// option or a raw text.
fn judge(
    script: impl Fn(&[&str], u64) -> Result<usize, &'static str> + Send + Sync + 'static,
) -> Server {
    Server::new(move |seen| {
        let item: Value =
            serde_json::from_str(seen.body["messages"][1]["content"].as_str().unwrap()).unwrap();
        let passages = item["passages"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|passage| passage["kind"] != "input");
        let outputs: Vec<&str> = passages
            .map(|passage| passage["text"].as_str().unwrap())
            .collect();
        let reply = |option: usize| {
            json!({"analysis": "Scripted.", "answer": item["options"][option]["label"]}).to_string()
        };
        ok(completion(
            &script(&outputs, seen.body["seed"].as_u64().unwrap())
                .map_or_else(str::to_owned, reply),
        ))
    })
}

fn revealed(server: &Server, kind: &str, settings: &str) -> Lab {
    let lab = Lab::new();
    let start = PLAN.split("[[metrics]]").next().unwrap();
    let metric = format!(
        "[[metrics]]\nname = 'good'\nscorer = 'judge'\nquestion.kind = '{kind}'\n\
            [metrics.judge]\n{settings}
        call = {{ endpoint = '{}', model = 'scripted', seed = 0 }}",
        server.endpoint
    );
    lab.write("plan.toml", format!("{start}{metric}"));
    let steps = [
        "init s --plan plan.toml",
        "add cases s cases.csv",
        "freeze s",
        "add outputs s outputs.csv",
    ];
    lab.study_steps(&steps);
    lab.refuses(1, "study judge s", "cannot call the judge of");
    lab.ok("study seal s");
    lab.refuses(1, "study evaluate s", "has yet to rate");
    lab
}

/// The results as JSON and as text.
fn judged(lab: &Lab) -> (Value, String) {
    lab.ok("study judge s");
    assert!(
        log(lab).is_empty(),
        "verdicts were shown before the evaluation"
    );
    let results = lab.json(0, "study evaluate s");
    lab.export("s");
    assert_eq!(lab.json(0, "verify export.json")["status"], "ok");
    (results, lab.ok("study evaluate s").stdout)
}

fn means(results: &Value) -> [f64; 2] {
    ["plain", "terse"].map(|condition| mean(results, "good", condition))
}

#[test]
fn three_runs_decide_by_the_rule_and_no_request_names_a_condition() {
    let wavering = |outputs: &[&str], run| {
        Ok(usize::from(
            !outputs[0].starts_with("gold") || (outputs[0] == "gold-7" && run == 2),
        ))
    };
    for (rule, terse) in [("majority", 1.0), ("unanimous", 0.875)] {
        let server = judge(wavering);
        let lab = revealed(&server, "yes_no", &format!("rule = '{rule}'"));
        let (results, text) = judged(&lab);
        assert_eq!(
            (means(&results), &results["evidence"]),
            ([0.125, terse], &json!("preregistered_rating"))
        );
        assert_says(
            &text,
            "model-labelled, by scripted. Its runs disagreed on 1 of 16 items",
        );
        assert_eq!([server.seen().len(), log(&lab).len()], [2 * CASES * 3; 2]);
        let sent: String = server
            .seen()
            .iter()
            .map(|seen| seen.body.to_string())
            .collect();
        assert!(
            ["plain", "terse", "Answer in one word", "id-"]
                .iter()
                .all(|secret| !sent.contains(secret))
        );
    }
}

#[test]
fn a_preference_is_asked_in_both_orders_so_that_position_wins_nothing() {
    let always_first = judge(|_, _| Ok(0));
    let (results, text) = judged(&revealed(&always_first, "preference", "runs = 1"));
    assert_eq!(
        (means(&results), always_first.seen().len()),
        ([0.5, 0.5], 2 * CASES)
    );
    assert_says(
        &text,
        "changed its choice with the order of the outputs in 100% of runs (8 of 8)",
    );
    assert_says(&text, "rated each item once");

    let fair = judge(|outputs, _| Ok(usize::from(!outputs[0].starts_with("gold"))));
    assert_eq!(
        means(&judged(&revealed(&fair, "preference", "")).0)[1],
        7.5 / 8.0
    );
}

#[test]
fn an_unreadable_run_or_no_answer_is_never_a_zero() {
    let server = judge(|outputs, run| match (outputs[0], run) {
        ("gold-1", _) | (_, 2) => Err("Yes, I think so."),
        ("gold-2", _) => Err(r#"{"analysis": "", "answer": null}"#),
        _ => Ok(0),
    });
    let (results, text) = judged(&revealed(&server, "yes_no", ""));
    assert_eq!(means(&results), [1.0, 1.0]);
    for part in [
        "outside the schema (18)",
        "1 with no readable verdict",
        "1 not judgeable",
    ] {
        assert_says(&text, part);
    }
}
