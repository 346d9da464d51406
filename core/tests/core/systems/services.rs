//! A system at an HTTP address.

use std::cell::Cell;

use sealbook_core::Source;
use sealbook_study::run::RunState;
use sealbook_study::run::code::{CodeEnding, CodeFailure, CodeTarget, ServiceRequest};
use sealbook_study::study::Export;
use serde_json::{Value, json};

use super::harness::*;
use crate::harness::*;

const TOKEN: &str = "made-up/token-0123";

const SERVICES: &str = r#"metrics = [{ name = 'right', scorer = 'exact_match', strict = true }]
    [[conditions]]
    name = 'old'
    http = { url = 'http://localhost:9/ask?q={{input}}', method = 'GET', output = 'said[0].text' }
    [[conditions]]
    name = 'new'
    [conditions.http]
    url = 'http://localhost:9/{{id}}'
    body = '{"ask": ["Say: {{ question }}"], "seed": "{{replicate}}"}'
    headers = { Authorization = 'Bearer ${SUMS_PASS}' }
    output = 'said.0.text'"#;

fn responded(status: u16, body: &str) -> CodeEnding {
    CodeEnding::Responded {
        status,
        retry_after: None,
        body: body.into(),
    }
}

fn answer(given: &Value) -> CodeEnding {
    let text = format!("={}", 2 * case_number(given));
    responded(200, &json!({"said": [{"text": text}]}).to_string())
}

fn served(plan: &str, cases: Source) -> TestRunner {
    let mut runner = TestRunner::new(&[plan], cases).with(|_, given| answer(given));
    let environment = &mut runner.options.code.environment;
    environment.insert("SUMS_PASS".into(), TOKEN.into());
    runner
}

fn request_of(runner: &TestRunner, name: &str) -> ServiceRequest {
    let mut calls = runner.calls.iter().map(|(_, call)| call);
    match &calls.find(|call| call.owner.name() == name).unwrap().target {
        CodeTarget::Service(request) => request.clone(),
        _ => panic!("{name} is a service"),
    }
}

#[test]
fn a_cases_text_stays_text_in_an_address_and_a_body_and_names_no_variable() {
    let text = "a&b=\"c\"\n${SUMS_PASS} {{id}} 한";
    let line = json!({"id": "q1", "question": text, "label": "=2"});
    let mut runner = served(SERVICES, Source::new("cases.jsonl", format!("{line}\n")));
    assert_close(mean(&runner.finish(), "right", "new"), 1.0);

    let get = request_of(&runner, "old");
    let query = "a%26b%3D%22c%22%0A%24%7BSUMS_PASS%7D%20%7B%7Bid%7D%7D%20%ED%95%9C";
    assert_eq!(get.url, format!("http://localhost:9/ask?q={query}"));
    assert_eq!((get.method, get.body), ("GET", None));

    let post = request_of(&runner, "new");
    let body: Value = serde_json::from_str(&post.body.unwrap()).unwrap();
    assert_eq!(body, json!({"ask": [format!("Say: {text}")], "seed": 1}));
    assert_eq!(post.headers[0].1, format!("Bearer {TOKEN}"));
}

#[test]
fn a_secret_must_be_set_and_never_crosses_a_network_in_clear() {
    let mut unset = served(SERVICES, sums());
    unset.options.code.environment.clear();
    assert_says(&unset.fails("variable-unset").message, "SUMS_PASS");

    let mut in_clear = served(&SERVICES.replace("localhost", "sums.example"), sums());
    in_clear.fails("key-unencrypted");
    assert!(unset.calls.is_empty() && in_clear.calls.is_empty());
}

#[test]
fn an_error_about_one_case_is_a_failure_and_a_busy_server_is_asked_again() {
    let has_been_busy = Cell::new(false);
    let mut runner =
        served(SERVICES, sums()).with(move |name, given| match (name, case_number(given)) {
            ("new", 1) => responded(500, &format!("no good: {TOKEN}")),
            ("new", 2) => responded(200, r#"{"said": []}"#),
            ("new", 3) if !has_been_busy.replace(true) => responded(429, "slow down"),
            _ => answer(given),
        });
    assert_close(mean(&runner.finish(), "right", "new"), 22.0 / 24.0);
    let calls = runner.run().code.calls.values();
    let failures: Vec<CodeFailure> = calls.filter_map(|call| call.failure).collect();
    assert_eq!(failures, [CodeFailure::HttpError, CodeFailure::Unreadable]);
    assert!(!runner.fixture.study.export(Export::Backup).contains(TOKEN));
}

#[test]
fn a_server_that_is_down_or_refuses_the_key_costs_no_output() {
    let endings = [
        (
            CodeEnding::Unreachable("refused".into()),
            "service-unavailable",
        ),
        (responded(503, "starting"), "service-unavailable"),
        (responded(401, "who?"), "service-refuses"),
    ];
    for (ending, code) in endings {
        let mut runner = served(SERVICES, sums());
        runner.interrupt(10);
        let mut runner = runner.with(move |_, _| ending.clone());
        runner.options.code.accept_failures = true;
        runner.fails(code);
        assert_eq!(runner.run().state, RunState::Frozen);
        assert_eq!(runner.run().outputs.len(), 8);
    }
}
