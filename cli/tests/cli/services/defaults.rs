//! Defaults, of Sealbook or of a server, that must not decide a verdict.

use super::*;

/// Step-by-step replies need 1,500 tokens on two cases in five.
fn long_winded() -> Server {
    Server::new(|seen| {
        let budget = seen.body["max_tokens"].as_u64().unwrap();
        if is_terse(seen) && case(&seen.body) % 5 < 2 && budget < 1500 {
            let mut body = reply("First,", "length");
            body["usage"] = json!({"prompt_tokens": 20, "completion_tokens": budget});
            return ok(body);
        }
        blue()
    })
}

#[test]
fn a_budget_decides_a_verdict_only_if_the_plan_chose_it() {
    let server = long_winded();
    let lab = frozen(&server, "");
    assert_says(
        &lab.ok("study generate s").stdout,
        "The default output budget of 1024 tokens",
    );
    results(&lab);
    let said = verdict(&lab);
    assert!(
        said.contains("Inconclusive") && !said.contains("Reject"),
        "{said}"
    );
    assert_says(
        &said,
        "cut off the reply in 8 of the calls. Clone the run and set max_tokens",
    );

    let chosen = frozen(&server, "max_tokens = 1024");
    generated(&chosen);
    assert_says(&verdict(&chosen), "Reject");
    assert_eq!(
        means(&generated(&frozen(&server, "max_tokens = 2000")), "has"),
        [1.0, 1.0]
    );
}

#[test]
fn a_judge_cut_off_by_the_default_budget_decides_nothing() {
    let server = Server::new(|seen| match seen.number {
        0 => ok(reply("<think>Well", "length")),
        _ => ok(reply(r#"{"analysis": "", "answer": "Yes"}"#, "stop")),
    });
    let lab = judgeable(&server);
    judged(&lab);
    assert_says(
        &verdict(&lab),
        "1 of the judge's calls. Clone the run and set the judge's max_tokens",
    );
}

/// As Ollama does, it reads only what fits its window, and says nothing. A word takes 1.3 tokens.
fn with_window(window: usize) -> Server {
    Server::new(move |seen| {
        let tokens = prompt(&seen.body).split(' ').count() * 13 / 10;
        let mut body = reply(
            if tokens > window || !is_terse(seen) {
                "red"
            } else {
                "blue"
            },
            "stop",
        );
        body["usage"] = json!({"prompt_tokens": tokens.min(window), "completion_tokens": 1});
        ok(body)
    })
}

#[test]
fn a_prompt_that_the_server_shortened_decides_nothing() {
    // Cut by far, and by so little that only the prompts' piling up at the window shows it.
    for words in [9000, 3300] {
        let padding = |case| if case == 1 { words } else { 100 * case };
        let lab = frozen_with(&with_window(4096).endpoint, "", padding);
        generated(&lab);
        let said = verdict(&lab);
        assert_says(
            &said,
            "The server shortened the prompt in 2 of the calls, and read at most 4096 tokens",
        );
        assert!(
            said.contains("OLLAMA_CONTEXT_LENGTH") && !said.contains("Adopt"),
            "{said}"
        );

        let roomy = frozen_with(&with_window(16384).endpoint, "", padding);
        generated(&roomy);
        assert_says(&verdict(&roomy), "Adopt");
    }
}

#[test]
fn a_full_context_window_is_not_the_plans_budget() {
    let server = Server::new(|seen| {
        let mut body = reply("First,", "length");
        body["usage"] = json!({"prompt_tokens": 96, "completion_tokens": 4000});
        if is_terse(seen) { ok(body) } else { blue() }
    });
    let lab = frozen(&server, "max_tokens = 8000");
    generated(&lab);
    let said = verdict(&lab);
    assert!(
        said.contains("context window of 4096 tokens") && !said.contains("Reject"),
        "{said}"
    );
}
