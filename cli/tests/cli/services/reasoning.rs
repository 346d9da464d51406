//! Models that reason, aloud or unseen.

use super::*;

#[test]
fn reasoning_is_kept_and_not_scored() {
    let server = Server::new(|seen| {
        let answer = if is_terse(seen) { "blue" } else { "red" };
        let mut body = reply(answer, "stop");
        let message = &mut body["choices"][0]["message"];
        match case(&seen.body) % 4 {
            0 => message["content"] = format!("<think>Could be blue.</think>\n\n{answer}").into(),
            1 => message["content"] = format!("Could be blue.\n</think>\n{answer}").into(),
            2 => message["reasoning_content"] = "Could be blue.".into(),
            _ => {
                message["content"] = json!([
                    {"type": "thinking", "text": "Could be blue."},
                    {"type": "text", "text": answer},
                ])
            }
        }
        ok(body)
    });
    let lab = frozen(&server, "");
    let results = generated(&lab);
    assert_eq!(
        [means(&results, "has"), means(&results, "exact")],
        [[0.0, 1.0]; 2]
    );
    assert!(
        log(&lab)
            .iter()
            .all(|call| call["reply"].as_str().unwrap().contains("Could be blue."))
    );
}

#[test]
fn reasoning_without_an_answer_is_a_failure() {
    let server = Server::new(|seen| {
        let mut body = reply("", "stop");
        let message = &mut body["choices"][0]["message"];
        match (is_terse(seen), case(&seen.body) % 2) {
            (false, _) => return blue(),
            (true, 0) => message["content"] = "<think>It is blue".into(),
            (true, _) => message["reasoning_content"] = "It is blue".into(),
        }
        ok(body)
    });
    let lab = frozen(&server, "");
    assert_says(&lab.ok("study generate s").stdout, "no content (20)");
    assert_eq!(means(&results(&lab), "has"), [1.0, 0.0]);
}

#[test]
fn a_judge_may_reason_first_and_sees_no_output_reason() {
    let answer = r#"<think>Looks {fine}.</think> {"analysis": "Fine.", "answer": "Yes"}"#;
    let server = Server::new(move |_| ok(reply(answer, "stop")));
    let lab = judgeable(&server);
    assert_eq!(means(&judged(&lab), "good"), [1.0, 1.0]);
    assert_eq!(
        log(&lab)
            .iter()
            .filter(|call| call["reading"]["option"] == 0)
            .count(),
        12
    );
    assert!(
        server
            .seen()
            .iter()
            .all(|seen| !seen.body.to_string().contains("Private musing"))
    );
    assert_says(&lab.read("export.json"), "Private musing");
}

fn hiding_tokens(hidden: u64) -> Server {
    Server::new(move |seen| {
        let mut body = reply("blue", "stop");
        if !is_terse(seen) {
            body["usage"]["total_tokens"] = (25 + hidden).into();
        }
        ok(body)
    })
}

#[test]
fn hidden_reasoning_counts_towards_tokens_and_cost() {
    let results = generated(&frozen(&hiding_tokens(900), ""));
    assert_eq!(means(&results, "tokens"), [925.0, 25.0]);
    assert_close(&mean(&results, "cost", "plain").into(), 0.925);

    let counted_once = Server::new(|_| {
        let mut body = reply("blue", "stop");
        body["usage"]["completion_tokens_details"] = json!({"reasoning_tokens": 4});
        ok(body)
    });
    assert_eq!(
        means(&generated(&frozen(&counted_once, "")), "tokens"),
        [25.0, 25.0]
    );
}

#[test]
fn hidden_reasoning_counts_towards_the_budget_even_past_max_tokens() {
    for (settings, flags) in [("", ""), ("max_tokens = 10", "--concurrency 1")] {
        let lab = frozen(&hiding_tokens(900), settings);
        assert_says(
            &lab.exits(1, &format!("study generate s --budget 5 {flags}"))
                .stderr,
            "could pass the budget of 5",
        );
        let spent: f64 = log(&lab)
            .iter()
            .map(|call| call["cost"].as_f64().unwrap())
            .sum();
        assert!((3.5..=5.0).contains(&spent), "{spent}");
    }
}
