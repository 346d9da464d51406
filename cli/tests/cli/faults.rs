//! `study generate` against a server that fails in each way, and a command that is killed.

use std::collections::BTreeSet;
use std::process::{Child, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde_json::json;

use crate::generate::*;
use crate::harness::*;
use crate::server::*;

const KEY: &str = "sk-made-up/0123456789";

fn with(settings: &str) -> impl Fn(&str) -> String {
    move |plan| format!("{plan}{settings}\n")
}

#[test]
fn busy_lost_and_hanging_calls_are_tried_again() {
    let server = Server::new(|seen| match (case(&seen.body), seen.repeats) {
        (0, 0..2) => error(503, "Loading"),
        (1, 0) => Answer::Http(429, "Retry-After: 1\r\n".to_owned(), String::new()),
        (2, 0) => Answer::Hang,
        (3, 0) => Answer::BreakOff,
        _ => ok(usual(&seen.body)),
    });
    let lab = frozen(&server.endpoint, with("timeout_seconds = 3"));
    assert_says(
        &lab.ok("study generate s").stderr,
        "Stored 16 of 16 replies. Retries: 10.",
    );
    assert_eq!(mean(&results(&lab), "correct", "terse"), 1.0);
    assert!(
        log(&lab)
            .iter()
            .all(|call| call["attempts"] == [3, 2, 2, 2, 1, 1, 1, 1][case(&call["request"])])
    );
    let seen = server.seen();
    let limited: Vec<&Seen> = seen
        .iter()
        .filter(|seen| prompt(&seen.body) == "Answer fully: 질문 1?")
        .collect();
    assert!(
        limited[1].at - limited[0].at >= Duration::from_millis(990),
        "Retry-After was not honoured"
    );
}

#[test]
fn a_call_that_never_gets_a_reply_fills_no_cell() {
    let server = Server::new(|seen| match case(&seen.body) {
        0 => Answer::Hang,
        1 => error(400, "The prompt is too long"),
        _ => ok(usual(&seen.body)),
    });
    let lab = frozen(&server.endpoint, with("timeout_seconds = 2\nretries = 1"));
    let said = lab.exits(2, "study generate s").stderr;
    assert_says(&said, "2 calls got no reply");
    assert_says(&said, "the server rejected 2 calls");
    assert_eq!((outputs(&lab), server.seen().len()), (CALLS - 4, CALLS + 2));
    lab.ok("study missing s failure");
    assert_eq!(mean(&results(&lab), "correct", "terse"), 0.75);
}

#[test]
fn a_fault_of_the_account_or_the_address_stops_the_run_with_its_cause() {
    let stops: [(fn() -> Answer, _); 7] = [
        (
            || error(401, "Who are you?"),
            "needs a key, and none was given (HTTP 401: Who are you?)",
        ),
        (|| error(402, "Pay up"), "no credit left"),
        (|| error(429, "insufficient_quota"), "no credit left"),
        (
            || error(404, "No such model"),
            "gave no chat reply (HTTP 404: No such model)",
        ),
        (|| ok("<html>Welcome</html>"), "gave no chat reply"),
        (
            || Answer::Http(307, "Location: /elsewhere\r\n".to_owned(), String::new()),
            "HTTP 307",
        ),
        (
            || Answer::Http(429, "Retry-After: 7200\r\n".to_owned(), String::new()),
            "a wait of 120 minutes",
        ),
    ];
    for (answer, cause) in stops {
        let server = Server::new(move |_| answer());
        frozen(&server.endpoint, str::to_owned).refuses(
            2,
            "study generate s --concurrency 1",
            cause,
        );
        assert_eq!(server.seen().len(), 1, "{cause}");
    }
    let closed = std::net::TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap();
    frozen(&format!("http://{closed}/v1"), str::to_owned).refuses(
        2,
        "study generate s",
        "cannot reach",
    );
    let down = Server::new(|_| error(500, "Out of memory"));
    frozen(&down.endpoint, with("retries = 0")).refuses(
        2,
        "study generate s --concurrency 1",
        "so 7 more were not made",
    );
}

#[test]
fn a_flawed_reply_is_a_protocol_failure_whose_text_is_kept() {
    let server = Server::new(|seen| {
        let mut reply = completion(r#"{"n": 1}"#);
        let choice = &mut reply["choices"][0];
        match case(&seen.body) {
            0 => choice["finish_reason"] = "length".into(),
            1 => choice["message"]["content"] = json!(null),
            2 => choice["message"]["refusal"] = "I will not".into(),
            3 => choice["message"]["content"] = r#"{"n": "one"}"#.into(),
            4 => choice["finish_reason"] = "repetition".into(),
            _ => {}
        }
        ok(reply)
    });
    let lab = frozen(
        &server.endpoint,
        with(r#"schema = '{"properties": {"n": {"type": "integer"}}}'"#),
    );
    let said = lab.ok("study generate s").stdout;
    assert_says(
        &said,
        "refused (2), no content (2), cut off (2), outside the schema (2), stuck \
            repeating itself (2)",
    );
    assert_eq!(
        server.seen().len(),
        CALLS,
        "a flawed reply must not be tried again"
    );
    results(&lab);
    let flaws = [
        "cut_off",
        "no_content",
        "refusal",
        "schema_violation",
        "repetition",
    ];
    for call in log(&lab) {
        assert_eq!(
            call["reading"]["flaw"].as_str(),
            flaws.get(case(&call["request"])).copied()
        );
        assert_says(call["reply"].as_str().unwrap(), "choices");
    }
}

#[test]
fn the_key_reaches_the_server_and_no_file_or_message() {
    // This server quotes every key back, as real ones do with a wrong key.
    let server = Server::new(|seen| {
        match seen
            .authorization
            .as_deref()
            .unwrap()
            .strip_prefix("Bearer ")
            .unwrap()
        {
            KEY => ok(completion(KEY)),
            wrong => error(401, &format!("Incorrect key: {wrong}")),
        }
    });
    let lab = frozen(&server.endpoint, str::to_owned);
    let mut texts = vec![];
    for (key, code, made) in [
        (format!("{KEY}x"), 2, 0),
        (format!("{KEY} x"), 2, 0),
        (KEY.to_owned(), 0, CALLS),
    ] {
        let done = lab
            .command("study generate s")
            .env("SEALBOOK_API_KEY", key)
            .output()
            .unwrap();
        assert_eq!((done.status.code(), outputs(&lab)), (Some(code), made));
        texts.extend([done.stderr, done.stdout]);
    }
    assert_says(
        &String::from_utf8_lossy(&texts[0]),
        "refused the key (HTTP 401: Incorrect key: [key])",
    );
    results(&lab);
    log(&lab);
    lab.ok("study export s --backup --out backup.json");
    texts.extend(lab.files("").into_values());
    assert!(
        texts
            .iter()
            .all(|text| !String::from_utf8_lossy(text).contains("0123456789"))
    );

    for setting in [
        format!("extra = '{{\"api_key\": \"{KEY}\"}}'"),
        String::new(),
    ] {
        let endpoint = format!(
            "{}{}",
            server.endpoint,
            if setting.is_empty() {
                format!("?key={KEY}")
            } else {
                String::new()
            }
        );
        lab.write(
            "keyed.toml",
            with(&setting)(&lab.read("plan.toml").replace(&server.endpoint, &endpoint)),
        );
        assert!(
            !lab.refuses(2, "study init t --plan keyed.toml", "may hold a key")
                .contains(KEY)
        );
    }
}

fn started(lab: &Lab) -> Child {
    lab.command("study generate s")
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap()
}

pub fn wait_until(has_happened: impl Fn() -> bool) {
    for _ in 0..1200 {
        std::thread::sleep(Duration::from_millis(50));
        if has_happened() {
            return;
        }
    }
    panic!("it never happened");
}

#[test]
fn killed_midway_a_run_repeats_no_finished_call() {
    let server = Server::new(|seen| {
        if (6..10).contains(&seen.number) {
            Answer::Hang
        } else {
            ok(usual(&seen.body))
        }
    });
    let lab = frozen(&server.endpoint, str::to_owned);
    let mut job = started(&lab);
    wait_until(|| outputs(&lab) == 6 && server.seen().len() == 10);
    job.kill().and_then(|()| job.wait()).unwrap();
    lab.ok("study generate s");
    let seen = server.seen();
    let bodies = |seen: &[Seen]| {
        seen.iter()
            .map(|seen| seen.body.to_string())
            .collect::<BTreeSet<_>>()
    };
    assert!(seen.len() == CALLS + 4 && bodies(&seen[..6]).is_disjoint(&bodies(&seen[6..])));
    assert_eq!(mean(&results(&lab), "correct", "terse"), 1.0);
}

#[test]
#[cfg(unix)]
fn ctrl_c_keeps_the_replies_that_are_on_their_way() {
    use std::io::BufRead;
    let is_open = Arc::new(AtomicBool::new(false));
    let gate = is_open.clone();
    let server = Server::new(move |seen| {
        wait_until(|| gate.load(Ordering::SeqCst));
        ok(usual(&seen.body))
    });
    let lab = frozen(&server.endpoint, str::to_owned);
    let mut job = lab
        .command("study generate s")
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    wait_until(|| server.seen().len() == 4);
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -INT {}", job.id())])
        .status()
        .unwrap();
    let mut said = std::io::BufReader::new(job.stderr.take().unwrap()).lines();
    assert!(said.any(|line| line.unwrap().contains("Stopping")));
    is_open.store(true, Ordering::SeqCst);
    assert_eq!(
        (
            job.wait().unwrap().code(),
            outputs(&lab),
            server.seen().len()
        ),
        (Some(1), 4, 4)
    );
}
