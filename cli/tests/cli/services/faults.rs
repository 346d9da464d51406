//! Faults of a provider, and replies that cannot be used.

use super::*;

/// Ways in which a provider fails inside a 200.
fn provider_fault(number: usize) -> Value {
    let mut body = reply("", "error");
    match number % 6 {
        0 => body["choices"][0]["error"] = json!({"code": 502, "message": "upstream went away"}),
        1 => body = reply("bl", "insufficient_system_resource"),
        2 => body = reply("bl", "abort"),
        3 => body = json!({"error": {"code": 50001, "message": "try later"}}),
        4 => body = json!({"choices": [{"finish_reason": null, "message": {"content": ""}}]}),
        _ => {}
    }
    body
}

#[test]
fn a_providers_fault_inside_a_200_is_retried() {
    let server = Server::new(|seen| match case(&seen.body) {
        _ if !is_terse(seen) || seen.repeats > 0 => blue(),
        1 => ok(r#"{"choices": [{"mess"#),
        2 => ok("\n\n"),
        case => ok(provider_fault(case)),
    });
    let lab = frozen(&server, "");
    assert_says(
        &lab.ok("study generate s").stderr,
        "Stored 40 of 40 replies. Retries: 20.",
    );
    assert_eq!(means(&results(&lab), "has"), [1.0, 1.0]);
}

#[test]
fn an_overloaded_providers_half_word_fills_no_cell() {
    let server = Server::new(|seen| {
        if is_terse(seen) {
            ok(reply("bl", "insufficient_system_resource"))
        } else {
            blue()
        }
    });
    let lab = frozen(&server, "retries = 1");
    let said = lab.exits(2, "study generate s --concurrency 1").stderr;
    for part in [
        "Stored 20 of 40 replies. Retries: 20.",
        "insufficient_system_resource",
        "no failure of a prompt",
    ] {
        assert_says(&said, part);
    }
    assert!(
        log(&lab)
            .iter()
            .all(|call| call["subject"]["output"]["condition"] == "plain")
    );
}

#[test]
fn a_providers_fault_in_a_batch_file_leaves_its_cell_open() {
    let server = Server::new(|_| blue());
    let lab = frozen(&server, "");
    lab.ok("study generate s --batch-out batch");
    let line = |id: &Value, body| {
        format!(
            "{}\n",
            json!({"custom_id": id, "response": {"status_code": 200, "body": body}})
        )
    };
    let mut back = String::new();
    for (number, request) in lab.read("batch/batch-run-1-1.jsonl").lines().enumerate() {
        let body = if number < 6 {
            provider_fault(number)
        } else {
            reply("blue", "stop")
        };
        back += &line(
            &serde_json::from_str::<Value>(request).unwrap()["custom_id"],
            body,
        );
    }
    lab.write("back.jsonl", back);
    assert_says(
        &lab.ok("study add outputs s back.jsonl").stderr,
        "6 had no reply and stay open",
    );
    assert_eq!(means(&generated(&lab), "has"), [1.0, 1.0]);
    assert_eq!(server.seen().len(), 6);

    // The same holds for files whose ids are the user's own.
    let lab = Lab::before("add outputs");
    let bodies = (0..6)
        .map(provider_fault)
        .chain([reply("gold", "stop"), reply("go go go", "repetition")]);
    let lines = bodies
        .enumerate()
        .map(|(case, body)| line(&format!("id-{case}").into(), body));
    lab.write(
        "plain.jsonl",
        lines
            .collect::<String>()
            .replace(r#""model":"m""#, r#""model":"plain""#),
    );
    assert_says(
        &lab.ok("study add outputs s plain.jsonl").stderr,
        "6 had no reply",
    );
    assert_eq!(outputs(&lab), 2);
}

#[test]
fn a_repetition_is_a_protocol_failure() {
    let server = Server::new(|seen| {
        if is_terse(seen) {
            ok(reply("blue blue blue", "repetition"))
        } else {
            blue()
        }
    });
    let lab = frozen(&server, "");
    assert_says(
        &lab.ok("study generate s").stdout,
        "stuck repeating itself (20)",
    );
    assert_eq!(means(&results(&lab), "has"), [1.0, 0.0]);
}

#[test]
fn a_flagged_input_is_set_aside_and_is_no_wrong_key() {
    let server = Server::new(|seen| match case(&seen.body) {
        7 => fails(
            403,
            json!({
                "error": {
                    "code": 403,
                    "message": "held back",
                    "metadata": {"flagged_input": "thing"},
                },
            }),
        ),
        _ => blue(),
    });
    let lab = frozen(&server, "");
    for _ in 0..2 {
        assert_says(
            &lab.exits(2, "study generate s --concurrency 1").stderr,
            "rejected 2 calls; the last, on case c7",
        );
        assert_eq!(outputs(&lab), 38);
    }
    frozen(&Server::new(|_| error(403, "Forbidden")), "").refuses(
        2,
        "study generate s",
        "needs a key",
    );
}

#[test]
fn a_job_whose_first_replies_are_all_cut_off_stops_and_names_max_tokens() {
    let server = Server::new(|_| ok(reply("", "length")));
    let lab = frozen(&server, "");
    for jobs in 1..=2 {
        assert_says(
            &lab.exits(2, "study generate s --concurrency 1").stderr,
            "raise max_tokens",
        );
        assert_eq!(server.seen().len(), 8 * jobs);
    }
}

#[test]
fn a_job_of_refusals_stops_once_and_goes_on_when_started_again() {
    let lab = frozen(&Server::new(|_| ok(reply("", "content_filter"))), "");
    assert_says(
        &lab.exits(2, "study generate s --concurrency 1").stderr,
        "8 replies were all unusable (refused)",
    );
    lab.ok("study generate s");
    assert_eq!(outputs(&lab), CALLS);
}
