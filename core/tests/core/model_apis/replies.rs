//! Endings, reasoning, counts of tokens and calls of tools, in each API's replies.

use sealbook_import::content::tool_calls;
use sealbook_study::run::model::Flaw;
use sealbook_study::run::{Cell, OutputStatus};

use super::*;

fn answered_with(api: &str, settings: &str, body: &Value) -> TestStudy {
    answer(
        frozen(api, "", settings, json!({"input": "Sky?"})),
        Work::Generate,
        body,
    )
}

/// `None` for a fault of the server, which is not recorded.
fn flaw(api: &str, body: &Value) -> Option<Option<Flaw>> {
    let fixture = answered_with(api, "", body);
    let call = fixture.run().calls.values().next()?;
    Some(call.reading.flaw)
}

fn spoken(text: &str) -> Value {
    json!({"type": "message", "content": [{"type": "output_text", "text": text}]})
}

#[test]
fn anthropics_stop_reasons_are_read() {
    let samples = [
        ("end_turn", Some(None)),
        ("stop_sequence", Some(None)),
        ("refusal", Some(Some(Flaw::Refusal))),
        ("max_tokens", Some(Some(Flaw::CutOff))),
        ("model_context_window_exceeded", Some(Some(Flaw::CutOff))),
        ("pause_turn", None),
    ];
    for (reason, expected) in samples {
        let body = json!({"content": [{"type": "text", "text": "blue"}], "stop_reason": reason});
        assert_eq!(flaw("messages", &body), expected, "{reason}");
    }
    let silent =
        json!({"content": [{"type": "thinking", "thinking": "Hm"}], "stop_reason": "end_turn"});
    assert_eq!(flaw("messages", &silent), Some(Some(Flaw::NoContent)));
    assert_eq!(flaw("messages", &completion("blue")), None);
}

#[test]
fn the_statuses_of_responses_are_read() {
    let incomplete =
        |reason| json!({"status": "incomplete", "incomplete_details": {"reason": reason}});
    let spent = json!({"output_tokens": 1024});
    let refusal = json!([{"type": "message", "content": [{"type": "refusal", "refusal": "No"}]}]);
    let samples = [
        (json!({"status": "completed"}), Some(None)),
        (incomplete("max_output_tokens"), Some(Some(Flaw::CutOff))),
        (incomplete("content_filter"), Some(Some(Flaw::Refusal))),
        (incomplete("reasoning_deadline_exceeded"), None),
        (
            json!({"status": "completed", "output": refusal}),
            Some(Some(Flaw::Refusal)),
        ),
        (
            json!({"status": "failed", "error": {"code": "server_error", "message": "Sorry"}}),
            None,
        ),
        (
            json!({"status": "completed", "usage": spent, "incomplete_details": null}),
            Some(None),
        ),
        // As llama.cpp reports a reply that it cut off.
        (
            json!({"status": "completed", "usage": spent}),
            Some(Some(Flaw::CutOff)),
        ),
    ];
    for (mut body, expected) in samples {
        if body.get("output").is_none() {
            body["output"] = json!([spoken("blue")]);
        }
        assert_eq!(flaw("responses", &body), expected, "{body}");
    }
}

#[test]
fn reasoning_is_no_answer_and_cached_tokens_count_once() {
    let anthropic = json!({
        "content": [{"type": "thinking", "thinking": "Red?"}, {"type": "text", "text": "blue"}],
        "stop_reason": "end_turn",
        "usage": {
            "input_tokens": 5,
            "cache_read_input_tokens": 90,
            "cache_creation_input_tokens": 5,
            "output_tokens": 40,
        },
    });
    let mut commentary = spoken("Let me see.");
    commentary["phase"] = "commentary".into();
    let openai = json!({
        "output": [
            {"type": "reasoning", "summary": [{"text": "Red?"}]},
            commentary,
            spoken("blue"),
        ],
        "usage": {
            "input_tokens": 100,
            "input_tokens_details": {"cached_tokens": 90},
            "output_tokens": 40,
        },
    });
    for (api, body) in [("messages", anthropic), ("responses", openai)] {
        let fixture = answered_with(api, "", &body);
        let output = &fixture.run().outputs[&Cell::first("c1", "a")];
        assert_eq!(output.text.as_deref(), Some("blue"));
        assert_eq!(output.reasoning.as_deref(), Some("Red?"));
        let reading = &fixture.run().calls.values().next().unwrap().reading;
        assert_eq!(
            (reading.input_tokens, reading.output_tokens),
            (Some(100), Some(40))
        );
    }
}

#[test]
fn a_reply_that_calls_a_tool_is_an_output_whatever_the_schema() {
    let arguments = r#"{"city":"Oslo"}"#;
    let function = json!({"name": "weather", "arguments": arguments});
    let bodies = [
        json!({
            "choices": [{"message": {"content": null, "tool_calls": [{"function": function}]}}],
        }),
        json!({
            "content": [{"type": "tool_use", "name": "weather", "input": {"city": "Oslo"}}],
            "stop_reason": "tool_use",
        }),
        json!({"output": [{"type": "function_call", "name": "weather", "arguments": arguments}]}),
    ];
    for (api, body) in APIS.into_iter().zip(bodies) {
        let fixture = answered_with(api, r#"generation.schema = '{"type": "object"}'"#, &body);
        let cell = Cell::first("c1", "a");
        assert_eq!(fixture.run().outputs[&cell].status, OutputStatus::Ok);
        let turns = fixture.run().own_turns(&cell).unwrap();
        let called = tool_calls(&turns).next().unwrap();
        assert_eq!(
            (called.name.as_str(), called.arguments.as_str()),
            ("weather", arguments)
        );
        assert_verifies(&fixture);
    }
}

#[test]
fn anthropic_is_sent_a_schema_that_it_takes_and_the_bounds_still_hold() {
    let schema = json!({"type": "object", "properties": {
        "minimum": {"type": "integer", "minimum": 1},
        "kind": {"type": ["string", "null"], "enum": ["x", null]},
    }});
    let settings = format!(
        "generation.schema = '{schema}'\ngeneration.extra = '{}'",
        json!({"output_config": {"effort": "low"}})
    );
    let taken = json!({"type": "object", "additionalProperties": false, "properties": {
        "minimum": {"type": "integer", "description": "(minimum: 1)"},
        "kind": {"enum": ["x", null]},
    }});
    let fixture = frozen("messages", "", &settings, json!({"input": "Sky?"}));
    let expected = json!({"effort": "low", "format": {"type": "json_schema", "schema": taken}});
    assert_eq!(sent(&fixture)["output_config"], expected);

    let too_low = json!({"content": [{"type": "text", "text": r#"{"minimum": 0}"#}]});
    let fixture = answer(fixture, Work::Generate, &too_low);
    let reading = &fixture.run().calls.values().next().unwrap().reading;
    assert_eq!(reading.flaw, Some(Flaw::SchemaViolation));
}
