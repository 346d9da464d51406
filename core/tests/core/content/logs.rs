//! The transcripts in other tools' logs.

use sealbook_core::Source;
use sealbook_import::content::tool_calls;
use sealbook_import::{Choices, ColumnRole, Expected, ImportPurpose, Upload};
use sealbook_study::study::Command;
use serde_json::{Value, json};

use super::{calls, finished, frozen, gives, lines, output_of, says};
use crate::harness::{AFTER, TestStudy, add_outputs, assert_close, mean, repository};

fn fixture(path: &str, name: &str) -> Source {
    let bytes = std::fs::read(repository("tests/fixtures").join(path)).unwrap();
    Source::new(name, bytes)
}

/// Adds one log as each of `plain` and `terse`.
fn with_logs(mut study: TestStudy, paths: [&str; 2]) -> TestStudy {
    for (path, condition) in paths.into_iter().zip(["plain", "terse"]) {
        let mut choices = Choices::default();
        choices
            .conditions
            .insert(String::new(), condition.to_owned());
        let command = Command::AddOutputs {
            choices,
            made: AFTER,
            replace: false,
        };
        study = study.then(command, &[fixture(path, "log.eval")]);
    }
    study
}

/// The answer and the number of calls of each output in a log.
fn outputs_in(file: Source) -> Vec<(String, usize)> {
    let purpose = ImportPurpose::Outputs;
    let upload = Upload::read(&[file], purpose, &Choices::default(), Expected::default()).unwrap();
    let mut outputs = Vec::new();
    for cell in upload.cells(ColumnRole::Output, "").unwrap() {
        let count = cell
            .conversation
            .map_or(0, |whole| tool_calls(&whole.turns).count());
        outputs.push((cell.output.unwrap().to_owned(), count));
    }
    outputs
}

#[test]
fn two_of_inspects_agents_are_scored_on_their_answers() {
    let metrics = "metrics = [
        { name = 'right', scorer = 'contains', primary = true },
        { name = 'found', scorer = 'contains', part = 'tool_results' },
        { name = 'turns', scorer = 'turns' },
        { name = 'calls', scorer = 'tool_calls' }]";
    let study = frozen(
        metrics,
        fixture("conversations/careful.eval", "careful.eval"),
    );
    let logs = ["conversations/hasty.eval", "conversations/careful.eval"];
    let study = finished(with_logs(study, logs));
    // Inspect gives the first agent a seventh point for what it said before its last call.
    let totals = [
        ("right", 6.0, 11.0),
        ("found", 12.0, 12.0),
        ("turns", 25.0, 26.0),
        ("calls", 14.0, 14.0),
    ];
    for (metric, hasty, careful) in totals {
        assert_close(mean(&study.results(), metric, "plain"), hasty / 12.0);
        assert_close(mean(&study.results(), metric, "terse"), careful / 12.0);
    }
    let stumbling = output_of(study.run(), "lamp", "terse");
    assert!(
        stumbling
            .transcript()
            .contains("[error] There is no item called lamps.")
    );
    assert_eq!(output_of(study.run(), "tray", "plain").answer(), None);
}

#[test]
fn a_plain_reply_in_inspect_is_text_and_is_known_to_call_no_tool() {
    let base = "tools/inspect/base.eval";
    let study = |scorer: &str| {
        let metrics = format!("metrics = [{{ name = 'm', scorer = '{scorer}', primary = true }}]");
        finished(with_logs(
            frozen(&metrics, fixture(base, "base.eval")),
            [base, base],
        ))
    };
    let by_answer = study("contains");
    assert!(
        by_answer
            .run()
            .outputs
            .values()
            .all(|output| output.conversation.is_none())
    );
    assert_close(mean(&study("tool_calls").results(), "m", "terse"), 0.0);
}

#[test]
fn an_answer_that_inspect_holds_apart_ends_the_transcript() {
    let submit = json!({"role": "assistant", "content": "",
        "tool_calls": [{"id": "c1", "function": "submit", "arguments": {"answer": "4"}}]});
    let dialogue = json!([says("user", "Hi"), says("assistant", "Hello")]).to_string();
    let sample = |id, messages: Value, completion: &str| {
        let last = messages
            .as_array()
            .unwrap()
            .iter()
            .rfind(|sent| sent["role"] == "assistant");
        let output = json!({"completion": completion, "choices": [{"message": last}]});
        json!({"id": id, "input": "Q", "messages": messages, "output": output})
    };
    let samples = [
        sample(1, json!([says("user", "Q"), submit, gives("4")]), "4"),
        sample(
            2,
            json!([says("user", "Q"), says("assistant", &dialogue)]),
            &dialogue,
        ),
    ];
    let log = json!({"eval": {}, "plan": {}, "status": "success", "samples": samples});
    let outputs = outputs_in(Source::new("log.json", log.to_string()));
    assert_eq!(outputs, [("4".to_owned(), 1), (dialogue, 0)]);
}

#[test]
fn promptfoos_calls_and_simulated_users_are_conversations() {
    let call = calls("weather", &json!({"city": "Paris"}));
    let talk = [says("user", "Hi"), says("assistant", "Hello")];
    let responses = [
        json!({"output": call["tool_calls"]}),
        json!({"output": "User: Hi\n---\nAssistant: Hello", "metadata": {"messages": talk}}),
        json!({"output": "Mild", "metadata": {"messages": [call, gives("18 C")]}}),
        json!({"output": {"answer": "Mild"}}),
    ];
    let rows = responses
        .into_iter()
        .zip(0..)
        .map(|(response, test): (Value, u32)| {
            json!({"promptIdx": 0, "testIdx": test, "testCase": {}, "vars": {"id": test},
               "response": response})
        });
    let expected = [
        ("", 1),
        ("Hello", 0),
        ("Mild", 1),
        (r#"{"answer":"Mild"}"#, 0),
    ];
    let expected = expected.map(|(answer, count)| (answer.to_owned(), count));
    assert_eq!(outputs_in(lines("results.jsonl", rows)), expected);
}

#[test]
fn a_batch_reply_that_calls_a_tool_is_an_output() {
    let choice = json!({"message": calls("weather", &json!({})), "finish_reason": "tool_calls"});
    let response = json!({"status_code": 200, "body": {"model": "plain", "choices": [choice]}});
    let batch = lines(
        "batch.jsonl",
        [json!({"custom_id": "a", "response": response})],
    );
    let cases = lines(
        "cases.jsonl",
        ["a", "b"].map(|id| json!({"id": id, "input": id})),
    );
    let metrics = "metrics = [{ name = 'm', scorer = 'tool_calls', primary = true }]";
    let study = frozen(metrics, cases).then(add_outputs(AFTER), &[batch]);
    let cell = sealbook_study::run::Cell::first("a", "plain");
    assert!(study.run().has_usable_output(&cell));
    assert_eq!(
        tool_calls(&study.run().own_turns(&cell).unwrap()).count(),
        1
    );
}
