//! Settings and schemas that a server does not take.

use super::*;

#[test]
fn a_refused_name_of_the_budget_gives_a_way_on_that_works() {
    let refusal = json!({
        "message": "use max_completion_tokens",
        "param": "max_tokens",
        "code": "unsupported_parameter",
    });
    let server = Server::new(move |seen| match case(&seen.body) {
        _ if seen.body.get("max_tokens").is_some() => fails(400, json!({"error": refusal})),
        3 => error(
            400,
            "'max_tokens' is too large for this model's maximum context length",
        ),
        _ => blue(),
    });
    let lab = frozen(&server, "");
    let said = lab.refuses(
        2,
        "study generate s --concurrency 1",
        "clone the run, and in its plan set max_tokens_field",
    );
    assert!(
        !said.contains("Start again") && server.seen().len() == 1,
        "{said}"
    );

    lab.write(
        "plan.toml",
        lab.read("plan.toml") + "max_tokens_field = 'max_completion_tokens'\n",
    );
    lab.study_steps(&["clone s", "plan s --plan plan.toml", "freeze s"]);
    assert_says(
        &lab.exits(2, "study generate s").stderr,
        "Stored 38 of 40 replies",
    );
}

#[test]
fn an_error_in_a_list_gives_its_message() {
    let server = Server::new(|_| {
        fails(
            400,
            json!([{"error": {"code": 400, "message": "no field is called seed"}}]),
        )
    });
    let said = frozen(&server, "seed = 1").refuses(
        2,
        "study generate s",
        "(HTTP 400: no field is called seed)",
    );
    assert_says(&said, "leave seed out");
    let said =
        frozen(&server, "").refuses(2, "study generate s", "HTTP 400: no field is called seed");
    assert!(
        !said.contains("leave seed out") && !said.contains('{'),
        "{said}"
    );
}

fn without_formats(content: &'static str) -> Server {
    Server::new(move |seen| match seen.body.get("response_format") {
        Some(_) => error(400, "json_schema is not offered here"),
        None => ok(reply(content, "stop")),
    })
}

#[test]
fn a_judge_does_without_response_format_where_the_server_has_none() {
    let server = without_formats(r#"My rating: {"analysis": "Fine.", "answer": "Yes"}"#);
    let lab = judgeable(&server);
    assert_eq!(means(&judged(&lab), "good"), [1.0, 1.0]);
    let sent: Vec<Value> = server.seen().into_iter().map(|seen| seen.body).collect();
    assert!(sent.len() <= 12 + 4, "every call was refused first");
    for call in log(&lab) {
        assert!(
            sent.contains(&call["request"]) && call["request"].get("response_format").is_none()
        );
        assert_says(prompt(&call["request"]), r#""enum":["Yes","No",null]"#);
    }
}

#[test]
fn an_outputs_schema_moves_only_by_the_plan() {
    let server = without_formats(r#"{"colour": "blue"}"#);
    let schema = r#"schema = '{"required": ["colour"]}'"#;
    frozen(&server, schema).refuses(2, "study generate s", "set schema_in");
    let lab = frozen(&server, &format!("{schema}\nschema_in = 'prompt'"));
    assert_eq!(means(&generated(&lab), "has"), [1.0, 1.0]);
    assert_says(
        prompt(&log(&lab)[0]["request"]),
        r#"{"required":["colour"]}"#,
    );
}

#[test]
fn a_schema_is_strict_only_where_it_qualifies() {
    let closed = |inner: Value| {
        json!({
            "type": "object",
            "properties": {"a": inner},
            "required": ["a"],
            "additionalProperties": false,
        })
    };
    let with_definition = |definition| {
        let mut schema = closed(json!({"$ref": "#/$defs/A"}));
        schema["$defs"] = json!({"A": definition});
        schema
    };
    let loose = json!({"type": "object", "properties": {"a": {"type": "string"}}});
    let schemas = [
        (closed(json!({"type": "string"})), true),
        (with_definition(closed(json!({"type": "string"}))), true),
        (closed(json!({"type": "array", "items": loose})), false),
        (with_definition(loose.clone()), false),
        (loose, false),
        (json!({"type": "string"}), false),
    ];
    let server = Server::new(|_| blue());
    for (schema, is_strict) in schemas {
        let shown = frozen(&server, &format!("schema = '{schema}'"))
            .ok("study generate s --dry-run")
            .stdout;
        assert_says(&shown, &format!("\"strict\": {is_strict}"));
    }
}
