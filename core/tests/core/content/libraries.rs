//! Messages as other libraries save them. LangChain's have the keys that `langchain-core` writes.

use sealbook_import::content::{Content, Returned};
use sealbook_import::media::take_embedded;
use sealbook_ledger::MediaFiles;
use sealbook_media::Media;
use serde_json::{Value, json};

use super::{calls, frozen, lines, output_of, returned, says};
use crate::harness::{AFTER, add_outputs};

/// Four by four red pixels, with the text chunk `parameters`.
const PNG: &str = "iVBORw0KGgoAAAANSUhEUgAAAAQAAAAECAIAAAAmkwkpAAAAEXRFWHRwYXJhbWV0ZXJzAFpabWV0YeltkJ0\
                   AAAAQSURBVHicY/zPgABMDERxADPRAQc6hD64AAAAAElFTkSuQmCC";

const TRANSCRIPT: &str = r#"system: Be brief.

user: Where?

assistant: [call] find {"q":1}

tool: [result] amber

assistant: [reasoning] Or amber?
blue"#;

fn dumped_models() -> Vec<Value> {
    let call = json!({"name": "find", "args": {"q": 1}, "id": "x1", "type": "tool_call"});
    vec![
        json!({"content": "Be brief.", "additional_kwargs": {}, "type": "system", "name": null}),
        json!({"content": "Where?", "additional_kwargs": {}, "type": "human", "id": "m2"}),
        json!({"content": "", "type": "ai", "tool_calls": [call], "invalid_tool_calls": []}),
        json!({"content": "amber", "type": "tool", "tool_call_id": "x1", "status": "success"}),
        json!({"content": "blue", "additional_kwargs": {"reasoning_content": "Or amber?"},
               "type": "AIMessageChunk", "tool_calls": [], "tool_call_chunks": []}),
    ]
}

fn imported(output: &Value) -> Content {
    let metrics = "metrics = [{ name = 'm', scorer = 'contains', primary = true }]";
    let case = json!({"id": "a", "input": "Where?", "label": "amber"});
    let row = |condition| json!({"id": "a", "condition": condition, "output": output});
    let outputs = lines("outputs.jsonl", ["plain", "terse"].map(row));
    let study = frozen(metrics, lines("cases.jsonl", [case])).then(add_outputs(AFTER), &[outputs]);
    output_of(study.run(), "a", "plain")
}

#[test]
fn langchains_three_ways_of_saving_read_alike() {
    let as_dict = |message: Value| json!({"type": message["type"], "data": message});
    let as_constructor =
        |message: Value| json!({"lc": 1, "type": "constructor", "kwargs": message});
    let lists: [Value; 3] = [
        dumped_models().into(),
        dumped_models().into_iter().map(as_dict).collect(),
        dumped_models().into_iter().map(as_constructor).collect(),
    ];
    for list in lists {
        for output in [json!({"messages": list}), json!({"output": list}), list] {
            assert_eq!(returned(&output).transcript(), TRANSCRIPT, "{output}");
            assert_eq!(imported(&output), returned(&output), "{output}");
        }
    }
}

#[test]
fn a_call_with_broken_arguments_is_a_call() {
    let call = json!({"type": "invalid_tool_call", "id": "1", "name": "find", "args": "{"});
    let message = json!({"type": "ai", "content": "Let me look.", "additional_kwargs": {},
                         "tool_calls": [], "invalid_tool_calls": [call]});
    let content = imported(&message);
    assert_eq!(content.answer(), None);
    assert!(content.transcript().ends_with("[call] find {"));
}

#[test]
fn a_reply_around_a_message_is_that_message() {
    let message = json!({"role": "assistant", "content": "blue", "thinking": "Or amber?"});
    let reply = json!({"model": "secret", "done": true, "message": message});
    assert_eq!(imported(&reply), returned(&message));
    let of_pipeline = json!([{"generated_text": [message]}]);
    assert_eq!(imported(&of_pipeline), returned(&message));
}

#[test]
fn a_tools_records_are_text_although_they_have_a_type() {
    let found = json!([{"type": "hotel", "name": "Amber Inn"}]);
    let with = |result: Value| {
        returned(&json!([calls("find", &json!({})), {"role": "tool", "content": result}]))
    };
    assert_eq!(with(found.clone()), with(found.to_string().into()));
}

#[test]
fn messages_that_cannot_be_read_do_not_pass_for_text() {
    let faults = [
        (
            "[AIMessage(content='a', additional_kwargs={}, response_metadata={})]",
            "content-printed-objects",
        ),
        (
            "content='a' additional_kwargs={} response_metadata={'model': 'm'}",
            "content-printed-objects",
        ),
        (r#"[{"from": "gpt", "value": "a"}]"#, "content-no-message"),
        (
            r#"[{"role": "assistant", "content": [{"toolUse": {"name": "find"}}]}]"#,
            "content-tool-use-unread",
        ),
        (
            r#"[{"role": "assistant", "content": [{"type": "tool-call", "toolName": "find"}]}]"#,
            "content-tool-use-unread",
        ),
        (
            r#"{"messages": [{"role": "user", "content": "Wh"#,
            "content-damaged",
        ),
        (
            r#"[{"content": "Where?", "type": "human"}, {"con"#,
            "content-damaged",
        ),
    ];
    for (text, code) in faults {
        let read = Content::of_returned(Returned::Printed(text));
        assert_eq!(read.unwrap_err().code, code, "{text}");
    }

    let texts = [
        r#"[{"name": "Ada", "role": "user"}] That is all."#,
        r#"[HumanMessage(content="Hi")]"#,
    ];
    for text in texts {
        assert_eq!(
            Content::of_returned(Returned::Printed(text)).unwrap(),
            text.into()
        );
    }
    let untyped = json!({"role": "assistant", "content": [{"text": "blue"}]});
    assert_eq!(returned(&untyped), returned(&says("assistant", "blue")));
}

#[test]
fn an_image_is_the_whole_answer_wherever_a_library_puts_it() {
    let address = format!("data:image/png;base64,{PNG}");
    let part = json!({"type": "image_url", "image_url": {"url": address}});
    let image = json!({"b64_json": PNG, "revised_prompt": "secret"});
    let outputs = [
        json!({"created": 1, "data": [image]}),
        image,
        json!({"object": "response", "output": [{"type": "image_generation_call", "result": PNG}]}),
        json!({"type": "ai", "content": [{"type": "image", "base64": PNG, "mime_type": "image/png"}]}),
        json!({"role": "assistant", "content": "", "images": [part]}),
        json!({"role": "assistant", "content": "", "images": [PNG]}),
    ];
    let as_pandas_saves = format!(
        "[{{'role': 'assistant', 'content': [{{'type': 'image', 'source': {{'data': '{PNG}'}}}}]}}]"
    );
    for text in outputs
        .iter()
        .map(Value::to_string)
        .chain([as_pandas_saves])
    {
        let taken = take_embedded(&text, &mut MediaFiles::default()).unwrap();
        let content = Content::of_returned(Returned::Printed(&taken)).unwrap();
        let answer = content.answer().unwrap();
        assert!(Media::parse(&answer).is_some(), "{text}");
        assert_eq!(content.transcript(), format!("assistant: {answer}"));
    }
}
