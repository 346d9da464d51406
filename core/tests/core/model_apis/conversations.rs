//! Conversations and tools, as each API is sent them.

use proptest::prelude::*;

use super::*;

const WEATHER: &str = "generation.tools = [{ name = 'weather', input_schema.type = 'object' }]";

fn call(id: &str, arguments: &str) -> Value {
    json!({"id": id, "type": "function", "function": {"name": "weather", "arguments": arguments}})
}

/// Two calls at once, whose results come in the other order.
fn history() -> Vec<Value> {
    vec![
        json!({"role": "system", "content": "Use Celsius."}),
        json!({"role": "user", "content": "Oslo or Rome?"}),
        json!({
            "role": "assistant",
            "content": "Looking.",
            "tool_calls": [call("x:1", r#"{"city":"Oslo"}"#), call("x:2", "{}")],
        }),
        json!({"role": "tool", "tool_call_id": "x:2", "content": "25"}),
        json!({"role": "tool", "tool_call_id": "x:1", "content": "4"}),
    ]
}

fn sent_history(api: &str) -> Value {
    sent(&frozen(
        api,
        "Be brief.",
        WEATHER,
        json!({"input": history()}),
    ))
}

#[test]
fn chat_completions_gets_turns_and_tools() {
    let body = sent_history(CHAT);
    let calls = [
        call("call00001", r#"{"city":"Oslo"}"#),
        call("call00002", "{}"),
    ];
    let expected = json!([
        {"role": "system", "content": "Be brief.\n\nUse Celsius."},
        {"role": "user", "content": "Oslo or Rome?"},
        {"role": "assistant", "content": "Looking.", "tool_calls": calls},
        {"role": "tool", "tool_call_id": "call00002", "content": "25"},
        {"role": "tool", "tool_call_id": "call00001", "content": "4"},
    ]);
    assert_eq!(body["messages"], expected);
    let function = json!({"name": "weather", "parameters": {"type": "object"}});
    assert_eq!(
        body["tools"],
        json!([{"type": "function", "function": function}])
    );
}

#[test]
fn messages_gets_the_system_apart_and_the_results_together() {
    let result = |id, text| {
        json!({
            "type": "tool_result",
            "tool_use_id": id,
            "content": text,
            "is_error": false,
        })
    };
    let expected = json!({
        "model": "m",
        "system": "Be brief.\n\nUse Celsius.",
        "messages": [
            {"role": "user", "content": "Oslo or Rome?"},
            {"role": "assistant", "content": [
                {"type": "text", "text": "Looking."},
                {
                    "type": "tool_use",
                    "id": "call00001",
                    "name": "weather",
                    "input": {"city": "Oslo"},
                },
                {"type": "tool_use", "id": "call00002", "name": "weather", "input": {}},
            ]},
            {"role": "user", "content": [result("call00002", "25"), result("call00001", "4")]},
        ],
        "tools": [{"name": "weather", "input_schema": {"type": "object"}}],
        "max_tokens": 1024,
    });
    assert_eq!(sent_history("messages"), expected);
}

#[test]
fn responses_gets_items_and_is_told_to_store_nothing() {
    let message = |role, text| json!({"type": "message", "role": role, "content": text});
    let called = |id, arguments| {
        json!({
            "type": "function_call",
            "call_id": id,
            "name": "weather",
            "arguments": arguments,
        })
    };
    let result = |id, text| json!({"type": "function_call_output", "call_id": id, "output": text});
    let expected = json!({
        "model": "m",
        "input": [
            message("system", "Be brief.\n\nUse Celsius."),
            message("user", "Oslo or Rome?"),
            message("assistant", "Looking."),
            called("call00001", r#"{"city":"Oslo"}"#),
            called("call00002", "{}"),
            result("call00002", "25"),
            result("call00001", "4"),
        ],
        "tools": [
            {
                "type": "function",
                "name": "weather",
                "parameters": {"type": "object"},
                "strict": false,
            },
        ],
        "max_output_tokens": 1024,
        "store": false,
    });
    assert_eq!(sent_history("responses"), expected);
}

#[test]
fn the_inputs_slot_is_the_users_last_message_and_another_slot_opens_the_system_message() {
    let input = json!([
        {"role": "user", "content": "Hi"},
        {"role": "assistant", "content": "Hello"},
        {"role": "user", "content": "Sky?"},
    ]);
    let case = json!({"input": input, "tone": "dry"});
    let messages = |prompt| sent(&frozen(CHAT, prompt, "", case.clone()))["messages"].clone();

    let rewritten = messages("Be {{tone}}: {{input}}");
    assert_eq!([&rewritten[0], &rewritten[1]], [&input[0], &input[1]]);
    assert_eq!(rewritten[2]["content"], "Be dry: Sky?");
    let opened = messages("Be {{tone}}.");
    assert_eq!(opened[0], json!({"role": "system", "content": "Be dry."}));
    assert_eq!(opened[3], input[2]);
    assert_eq!(messages(""), input);
}

#[test]
fn a_cases_tools_join_the_plans_and_a_list_of_names_is_no_tools() {
    let tool =
        |name| json!({"type": "function", "function": {"name": name, "description": "Its own"}});
    let case = json!({"input": "Sky?", "tools": [tool("weather"), tool("clock")]});
    let expected = json!([
        {"name": "weather", "input_schema": {"type": "object"}},
        {
            "name": "clock",
            "description": "Its own",
            "input_schema": {"type": "object", "properties": {}},
        },
    ]);
    assert_eq!(
        sent(&frozen("messages", "", WEATHER, case))["tools"],
        expected
    );

    let named = json!({"input": "Sky?", "tools": ["weather"]});
    assert!(sent(&frozen(CHAT, "", "", named)).get("tools").is_none());
}

#[test]
fn what_cannot_be_sent_whole_is_refused_before_the_freeze() {
    let ending =
        |count: usize, last: Value| json!({"input": ([&history()[..count], &[last]].concat())});
    let unknown = json!([{"type": "text", "text": "Read"}, {"type": "hologram", "depth": 3}]);
    let samples = [
        (
            ending(2, json!({"role": "assistant", "content": "Rome"})),
            "conversation-over",
        ),
        (
            ending(4, json!({"role": "user", "content": "Well?"})),
            "tool-call-unanswered",
        ),
        (
            ending(
                5,
                json!({"role": "tool", "tool_call_id": "x:3", "content": "9"}),
            ),
            "tool-result-stray",
        ),
        (
            ending(1, json!({"role": "user", "content": unknown})),
            "part-unsendable",
        ),
        (
            json!({"input": "Sky?", "tools": [{"name": "weather", "arguments": {}}]}),
            "tool-malformed",
        ),
    ];
    for (case, code) in samples {
        let said = draft(CHAT, "", "", case).refuses(Command::Freeze, &[], code);
        assert_says(&said, "case c1");
    }
    let case = json!({"input": "Sky?"});
    let twice = format!("{WEATHER}\ngeneration.extra = '{{\"tools\": []}}'");
    draft(CHAT, "", &twice, case.clone()).refuses(Command::Freeze, &[], "tools-in-extra");
    draft(CHAT, "", "generation.tools = '[{'", case).refuses(
        Command::Freeze,
        &[],
        "tools-not-json",
    );
}

#[test]
fn every_text_of_a_conversation_reaches_every_api_in_order() {
    let exchanges = proptest::collection::vec(any::<bool>(), 0..4);
    let holds = |uses_tool: Vec<bool>| {
        let mut turns = vec![json!({"role": "user", "content": "<0>"})];
        for (position, uses_tool) in uses_tool.into_iter().enumerate() {
            let said = format!("<{}>", 2 * position + 1);
            let heard = format!("<{}>", 2 * position + 2);
            if uses_tool {
                turns.push(json!({
                    "role": "assistant",
                    "content": said,
                    "tool_calls": [call("same", "{}")],
                }));
                turns.push(json!({"role": "tool", "tool_call_id": "same", "content": heard}));
            } else {
                turns.push(json!({"role": "assistant", "content": said}));
                turns.push(json!({"role": "user", "content": heard}));
            }
        }
        for api in APIS {
            let body = sent(&frozen(api, "", "", json!({"input": turns}))).to_string();
            let places: Option<Vec<usize>> = (0..turns.len())
                .map(|number| body.find(&format!("<{number}>")))
                .collect();
            prop_assert!(places.is_some_and(|places| places.is_sorted()), "{}", body);
        }
        Ok(())
    };
    runner(12).run(&exchanges, holds).unwrap();
}
