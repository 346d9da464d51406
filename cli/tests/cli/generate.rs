//! `study generate` against a scripted server that behaves. `faults` has one that does not.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::harness::*;
use crate::server::*;

pub const CALLS: usize = 2 * CASES;

const PLAN: &str = r#"title = "Generated answers"
made_up = true
resamples = 500
conditions = [
    { name = "plain", prompt = "Answer fully: {{input}}" },
    { name = "terse", prompt = "Answer briefly: {{input}}" },
]
metrics = [
    { name = "correct", scorer = "exact_match", primary = true },
    { name = "cost", scorer = "cost" },
    { name = "tokens", scorer = "tokens" },
    { name = "latency", scorer = "latency" },
]

[generation]
endpoint = "ENDPOINT"
model = "scripted"
seed = 7
max_tokens = 20
price = { input = 1000, output = 2000 }
backoff_seconds = 0.01
"#;

/// `edit` changes the usual plan.
pub fn frozen(endpoint: &str, edit: impl Fn(&str) -> String) -> Lab {
    let lab = Lab::new();
    lab.write("plan.toml", edit(PLAN).replace("ENDPOINT", endpoint));
    lab.study_steps(&[
        "init s --plan plan.toml",
        "add cases s cases.csv",
        "freeze s --untried",
    ]);
    lab
}

pub fn prompt(request: &Value) -> &str {
    request["messages"][0]["content"].as_str().unwrap()
}

pub fn case(request: &Value) -> usize {
    prompt(request)
        .matches(char::is_numeric)
        .collect::<String>()
        .parse()
        .unwrap()
}

/// `terse` is always right, and `plain` never.
pub fn usual(request: &Value) -> Value {
    let is_terse = prompt(request).contains("briefly");
    let answer = if is_terse { "gold" } else { "a guess" };
    completion(&format!("{answer}-{}", case(request)))
}

pub fn usual_server() -> Server {
    Server::new(|seen| ok(usual(&seen.body)))
}

pub fn outputs(lab: &Lab) -> usize {
    lab.json(0, "study status s")["outputs"].as_u64().unwrap() as usize
}

/// Takes a generated run to its results, and checks that its bundle verifies.
pub fn results(lab: &Lab) -> Value {
    lab.ok("study seal s");
    lab.ok("study reveal s");
    let results = lab.json(0, "study evaluate s");
    lab.export("s");
    assert_has(
        &lab.json(0, "verify export.json"),
        json!({"status": "ok", "results_recomputed": 1}),
    );
    results
}

pub fn log(lab: &Lab) -> Vec<Value> {
    lab.ok("study calls s --out calls.jsonl");
    lab.read("calls.jsonl")
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn two_prompts_go_from_freeze_to_a_verified_bundle_with_their_costs() {
    let server = usual_server();
    let lab = frozen(&server.endpoint, str::to_owned);
    lab.refuses(
        1,
        "study seal s",
        "16 of 16 outputs have yet to be generated",
    );
    assert_says(&lab.ok("study generate s").stdout, "Cost so far: 0.4");

    let results = results(&lab);
    let log = log(&lab);
    assert_eq!(results["evidence"], "preregistered");
    let means = |metric| {
        ["plain", "terse"].map(|condition| (1e6 * mean(&results, metric, condition)).round() / 1e6)
    };
    assert_eq!(
        [means("correct"), means("tokens"), means("cost")],
        [[0.0, 1.0], [19.0, 16.0], [0.028, 0.022]]
    );
    let sent: BTreeSet<String> = server
        .seen()
        .iter()
        .map(|seen| seen.body.to_string())
        .collect();
    assert_eq!(
        log.iter()
            .map(|call| call["request"].to_string())
            .collect::<BTreeSet<_>>(),
        sent
    );
    let message = json!({"role": "user", "content": "Answer briefly: 질문 3?"});
    assert!(
        sent.contains(
            &json!({"model": "scripted", "messages": [message], "max_tokens": 20, "seed": 7})
                .to_string()
        )
    );
    assert_says(
        &lab.ok("study evaluate s").stdout,
        "Sealbook made the model calls after the freeze",
    );
}

#[test]
fn conditions_are_interleaved_and_replicates_take_the_next_seed() {
    let server = usual_server();
    let lab = frozen(&server.endpoint, |plan| format!("replicates = 2\n{plan}"));
    lab.ok("study generate s --concurrency 1");
    let seen = server.seen();
    assert!(
        seen.chunks(2)
            .all(|pair| case(&pair[0].body) == case(&pair[1].body) && pair[0].body != pair[1].body)
    );
    let firsts: BTreeSet<bool> = seen
        .iter()
        .step_by(2)
        .map(|seen| prompt(&seen.body).contains("briefly"))
        .collect();
    assert_eq!(firsts.len(), 2, "one condition always went first");
    assert_eq!(
        seen.iter()
            .map(|seen| seen.body["seed"].as_u64().unwrap())
            .collect::<Vec<_>>(),
        [[7; CALLS], [8; CALLS]].concat()
    );
}

#[test]
fn a_dry_run_a_limit_and_a_finished_run_make_no_more_calls_than_they_say() {
    let server = usual_server();
    let lab = frozen(&server.endpoint, str::to_owned);
    let shown = lab.ok("study generate s --dry-run").stdout;
    for part in [
        "Answer briefly: 질문 0?",
        "Calls to make: 16",
        "at most 320 output tokens",
    ] {
        assert_says(&shown, part);
    }
    for (flags, made) in [("--dry-run", 0), ("--limit 3", 3), ("", CALLS), ("", CALLS)] {
        lab.ok(&format!("study generate s {flags}"));
        assert_eq!((server.seen().len(), outputs(&lab)), (made, made));
    }
    lab.refuses(
        1,
        "study add outputs s outputs.csv --replace",
        "the first reply counts",
    );
}

#[test]
fn the_budget_is_never_passed_and_counts_earlier_jobs() {
    let server = usual_server();
    let lab = frozen(&server.endpoint, str::to_owned);
    let spent = || {
        log(&lab)
            .iter()
            .map(|call| call["cost"].as_f64().unwrap())
            .sum::<f64>()
    };
    assert_says(
        &lab.exits(1, "study generate s --budget 0.3 --concurrency 8")
            .stderr,
        "could pass the budget of 0.3",
    );
    assert!(spent() > 0.1 && spent() <= 0.3, "{}", spent());
    let made = server.seen().len();
    lab.exits(1, "study generate s --budget 0.3");
    assert_eq!(server.seen().len(), made);
    lab.ok("study generate s --budget 1");
    assert_eq!(server.seen().len(), CALLS);
}

#[test]
fn a_second_difference_between_conditions_must_be_declared() {
    let lab = Lab::new();
    let warmer = PLAN.replace(
        "name = \"terse\",",
        "name = \"terse\", generation.temperature = 1,",
    );
    let warmer = warmer.replace("ENDPOINT", "http://127.0.0.1:1/v1");
    lab.write("plan.toml", &warmer);
    lab.refuses(
        2,
        "study init s --plan plan.toml",
        "differ from the baseline's in “temperature”",
    );
    lab.write(
        "plan.toml",
        format!("varies = ['prompt', 'settings']\n{warmer}"),
    );
    lab.ok("study init s --plan plan.toml");
    assert_says(
        &lab.ok("study status s").stdout,
        "differ in more than one way",
    );
}

#[test]
fn an_imported_study_contacts_nothing_until_its_endpoint_is_confirmed() {
    let planned = usual_server();
    let other = usual_server();
    let lab = Lab::new();
    lab.write(
        "backup.json",
        frozen(&planned.endpoint, str::to_owned).export("s --backup"),
    );
    lab.ok("study import backup.json s");
    lab.refuses(
        1,
        "study generate s",
        &format!("--endpoint {}", planned.endpoint),
    );
    let said = lab
        .ok(&format!(
            "study generate s --limit 2 --endpoint {}",
            other.endpoint
        ))
        .stdout;
    assert_says(&said, "an address that the plan does not name");
    lab.refuses(1, "study generate s", "have not confirmed");
    assert_eq!([planned.seen().len(), other.seen().len()], [0, 2]);
    lab.ok(&format!(
        "study generate s --limit 2 --endpoint {}",
        planned.endpoint
    ));
    lab.ok("study generate s");
    assert_eq!(planned.seen().len(), CALLS - 2);
}

#[test]
fn each_endpoint_gets_only_its_own_key() {
    let first = usual_server();
    let second = usual_server();
    let with_endpoint = format!(
        "name = \"terse\", generation.endpoint = \"{}\",",
        second.endpoint
    );
    let lab = frozen(&first.endpoint, |plan| {
        format!(
            "varies = ['prompt', 'model']\n{}",
            plan.replace("name = \"terse\",", &with_endpoint)
        )
    });
    lab.refuses(
        2,
        "study generate s --key-env HOME",
        "does not say which of the plan's endpoints",
    );
    for flags in [
        "--limit 2".to_owned(),
        format!("--limit 2 --key-env {}=SEALBOOK_API_KEY", second.endpoint),
    ] {
        let mut command = lab.command(&format!("study generate s {flags}"));
        assert!(
            command
                .env("SEALBOOK_API_KEY", "made-up")
                .output()
                .unwrap()
                .status
                .success()
        );
    }
    let keys = |server: &Server| {
        server
            .seen()
            .into_iter()
            .map(|seen| seen.authorization)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        [keys(&first), keys(&second)],
        [[None, None], [None, Some("Bearer made-up".to_owned())]]
    );
}

#[test]
fn a_change_of_the_answering_model_is_reported() {
    let server = Server::new(|seen| {
        ok(usual(&seen.body)
            .to_string()
            .replace("scripted-1", &format!("v{}", seen.number / 8)))
    });
    let lab = frozen(&server.endpoint, str::to_owned);
    assert!(
        !lab.ok("study generate s --limit 8")
            .stdout
            .contains("changed")
    );
    assert_says(
        &lab.ok("study generate s").stdout,
        "changed within the run: v0, v1",
    );
}

#[test]
fn batch_results_come_back_in_any_order_and_failed_lines_stay_open() {
    let server = usual_server();
    let lab = frozen(&server.endpoint, str::to_owned);
    lab.ok("study generate s --batch-out batch");
    let result = |(index, line): (usize, &str)| {
        let request: Value = serde_json::from_str(line).unwrap();
        assert_has(
            &request,
            json!({"method": "POST", "url": "/v1/chat/completions"}),
        );
        let (response, error) = match index {
            0 => (json!(null), json!({"message": "Expired"})),
            1 => (json!({"status_code": 500, "body": {}}), json!(null)),
            _ => (
                json!({"status_code": 200, "body": usual(&request["body"])}),
                json!(null),
            ),
        };
        format!(
            "{}\n",
            json!({"custom_id": request["custom_id"], "response": response, "error": error})
        )
    };
    let requests = lab.read("batch/batch-run-1-1.jsonl");
    lab.write(
        "back.jsonl",
        requests
            .lines()
            .rev()
            .enumerate()
            .map(result)
            .collect::<String>(),
    );

    lab.refuses(
        2,
        "study add outputs s batch/batch-run-1-1.jsonl",
        "row 1: this is a request",
    );
    assert_says(
        &lab.ok("study add outputs s back.jsonl").stderr,
        "2 had no reply and stay open. The first says: Expired",
    );
    lab.write(
        "list.json",
        format!(
            "```json\n[{}]\n```",
            lab.read("back.jsonl").trim().replace('\n', ",\r")
        ),
    );
    assert_says(
        &lab.ok("study add outputs s list.json").stderr,
        "answered before: 14",
    );
    lab.ok("study generate s");
    assert_eq!(server.seen().len(), 2);
    assert_eq!(mean(&results(&lab), "correct", "terse"), 1.0);
    assert_eq!(
        log(&lab)
            .iter()
            .filter(|call| call["latency_ms"].is_null())
            .count(),
        14
    );

    lab.ok("study clone s");
    lab.ok("study freeze s");
    lab.refuses(
        2,
        "study add outputs s back.jsonl",
        "is no request of this run",
    );
}
