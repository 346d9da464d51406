//! The command against servers that speak Anthropic's Messages and OpenAI's Responses, and where
//! its keys go.

use serde_json::{Value, json};

use crate::generate::results;
use crate::harness::*;
use crate::server::*;

const KEY: &str = "made-up-key-0123456789";

/// A draft of four cases, whose label is `blue`.
fn draft(plan: &str) -> Lab {
    let lab = Lab::new();
    let row = |case| format!("c{case},What colour is thing {case}?,blue");
    lab.write("cases.csv", table("case,input,label", 4, row));
    lab.write("plan.toml", format!("title = 'Colours'\n{plan}"));
    lab.study_steps(&["init s --plan plan.toml", "add cases s cases.csv"]);
    lab
}

fn two_prompts(endpoint: &str) -> Lab {
    draft(&format!(
        "conditions = [{{ name = 'a', prompt = 'One.' }}, {{ name = 'b', prompt = 'Two.' }}]
        metrics = [{{ name = 'correct', scorer = 'exact_match' }}]
        generation = {{ endpoint = '{endpoint}', model = 'm', backoff_seconds = 0.001 }}"
    ))
}

/// The exit code, and what was said on standard error.
fn with_variables(lab: &Lab, line: &str, variables: &[(&str, &str)]) -> (Option<i32>, String) {
    let done = lab
        .command(line)
        .envs(variables.iter().copied())
        .output()
        .unwrap();
    (done.status.code(), String::from_utf8(done.stderr).unwrap())
}

#[test]
fn two_apis_are_compared_and_a_third_judges() {
    let server = Server::new(|seen| match seen.target.as_str() {
        "/v1/messages" if seen.repeats == 0 => error(529, "Overloaded"),
        "/v1/messages" if seen.body.get("output_config").is_none() => ok(reply_to(seen, "blue")),
        "/v1/messages" => ok(reply_to(seen, r#"{"analysis": "Fine.", "answer": "Yes"}"#)),
        _ => ok(reply_to(seen, "red")),
    });
    let base = &server.endpoint;
    let lab = draft(&format!(
        "generation = {{ endpoint = '{base}/messages', model = 'm', backoff_seconds = 0.001 }}
        conditions = [
            {{ name = 'a', prompt = 'Be brief.' }},
            {{ name = 'b', prompt = 'Be brief.', generation.endpoint = '{base}/responses' }},
            {{ name = 'c', prompt = 'Be brief.', generation.endpoint = '{base}' }},
        ]
        [[metrics]]
        name = 'correct'
        scorer = 'exact_match'
        primary = true
        [[metrics]]
        name = 'good'
        scorer = 'judge'
        judge.runs = 1
        [metrics.judge.call]
        endpoint = '{base}'
        api = 'messages'
        model = 'j'
        backoff_seconds = 0.001"
    ));
    assert!(
        !lab.ok("study freeze s")
            .stderr
            .contains("could not be tried")
    );
    assert_eq!(server.tries().len(), 4);
    lab.study_steps(&["generate s", "seal s", "reveal s", "judge s"]);

    let found = lab.json(0, "study evaluate s");
    let means = |metric| ["a", "b", "c"].map(|condition| mean(&found, metric, condition));
    assert_eq!(means("correct"), [1.0, 0.0, 0.0]);
    assert_eq!(means("good"), [1.0; 3]);
    let calls_to = |path: &str| {
        server
            .seen()
            .iter()
            .filter(|seen| seen.target == path)
            .count()
    };
    assert_eq!(calls_to("/v1/responses"), 4);
    assert_eq!(calls_to("/v1/chat/completions"), 4);
    lab.export("s");
    assert_eq!(lab.json(0, "verify export.json")["status"], "ok");
}

#[test]
fn anthropics_key_goes_in_its_header_and_into_no_file() {
    let server = Server::new(|seen| ok(reply_to(seen, &format!("Your key is {KEY}."))));
    let lab = two_prompts(&format!("{}/messages", server.endpoint));
    lab.ok("study freeze s");
    let (code, said) = with_variables(&lab, "study generate s", &[("SEALBOOK_API_KEY", KEY)]);
    assert_eq!(code, Some(0), "{said}");

    let seen = &server.seen()[0];
    assert!(seen.head.contains(&format!("x-api-key: {KEY}")));
    assert!(
        seen.head
            .iter()
            .any(|line| line == "anthropic-version: 2023-06-01")
    );
    assert_eq!(seen.authorization, None);
    results(&lab);
    for (path, bytes) in lab.files("s") {
        assert!(!String::from_utf8_lossy(&bytes).contains(KEY), "{path:?}");
    }
}

#[test]
fn a_services_own_key_does_not_follow_its_calls_to_another_address() {
    let server = Server::new(|seen| ok(reply_to(seen, "blue")));
    let lab = two_prompts("https://api.anthropic.com");
    lab.ok("study freeze s --untried");
    let line = format!("study generate s --endpoint {}", server.endpoint);
    let variables = [("ANTHROPIC_API_KEY", KEY), ("OPENAI_API_KEY", KEY)];
    assert_eq!(with_variables(&lab, &line, &variables).0, Some(0));
    assert_eq!(server.seen().len(), 8);
    for seen in server.seen() {
        assert!(!seen.head.concat().contains(KEY));
    }
}

#[test]
fn a_key_crosses_a_network_unencrypted_only_to_a_listed_host() {
    let server = Server::new(|seen| ok(reply_to(seen, "blue")));
    // This test's own server, by a spelling of 127.0.0.1 that is not taken for loopback.
    let lab = two_prompts(&server.endpoint.replace("127.0.0.1", "127.1"));
    lab.ok("study freeze s --untried");
    let generate = |flags: &str, variables: &[(&str, &str)]| {
        let direct = [("NO_PROXY", "127.1"), ("no_proxy", "127.1")];
        let line = format!("study generate s --limit 1{flags}");
        with_variables(&lab, &line, &[variables, &direct].concat())
    };

    let (code, said) = generate(" --key-env MINE", &[("MINE", KEY)]);
    assert_eq!((code, server.seen().len()), (Some(1), 0));
    assert_says(&said, "SEALBOOK_HTTP_HOSTS=127.1");

    let (_, said) = generate("", &[("SEALBOOK_API_KEY", KEY)]);
    assert_says(&said, "SEALBOOK_API_KEY is not sent");
    assert_eq!(server.seen()[0].authorization, None);

    generate(
        "",
        &[
            ("SEALBOOK_API_KEY", KEY),
            ("SEALBOOK_HTTP_HOSTS", "other, 127.1"),
        ],
    );
    assert_eq!(
        server.seen()[1].authorization,
        Some(format!("Bearer {KEY}"))
    );
}

#[test]
fn anthropics_batch_goes_out_as_one_body_and_comes_back_as_lines() {
    let lab = two_prompts("https://api.anthropic.com");
    lab.study_steps(&["freeze s --untried", "generate s --batch-out out"]);
    let body: Value = serde_json::from_str(&lab.read("out/batch-run-1-1.json")).unwrap();
    let requests = body["requests"].as_array().unwrap();
    assert_eq!(requests.len(), 8);
    assert_eq!(requests[0]["params"]["max_tokens"], 1024);

    lab.refuses(
        2,
        "study add outputs s out/batch-run-1-1.json",
        "this is a request",
    );

    let message = json!({"content": [{"type": "text", "text": "blue"}], "stop_reason": "end_turn"});
    let overloaded = json!({"type": "error", "error": {"message": "Overloaded"}});
    let mut lines = String::new();
    for (position, request) in requests.iter().enumerate() {
        let result = match position {
            0 => json!({"type": "errored", "error": overloaded}),
            1 => json!({"type": "expired"}),
            _ => json!({"type": "succeeded", "message": message}),
        };
        lines += &format!(
            "{}\n",
            json!({"custom_id": request["custom_id"], "result": result})
        );
    }
    lab.write("results.jsonl", lines);
    let said = lab.ok("study add outputs s results.jsonl").stderr;
    assert_says(
        &said,
        "2 had no reply and stay open. The first says: Overloaded",
    );
    assert_eq!(lab.json(0, "study status s")["outputs"], 6);
}
