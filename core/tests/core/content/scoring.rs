//! Which part of a conversation is scored, and the scorers of tools and turns.

use sealbook_import::Gap;
use sealbook_study::run::scorers::TriedOutput;
use sealbook_study::study::NextStep;
use serde_json::{Value, json};

use super::{calls, finished, frozen, gives, lines, recorded_score, says, study_of};
use crate::harness::{AFTER, add_outputs, assert_close, assert_says, mean, plan};

fn score(metric: &str, label: &Value, output: &Value) -> Result<f64, Gap> {
    recorded_score(&study_of(metric, &json!("Is it Rome?"), label, output))
}

fn agent() -> Value {
    json!({"passages": ["Oslo is north."], "messages": [
        says("system", "Mention Bern."),
        says("user", "Is it Rome?"),
        {"role": "assistant", "content": "<think>Or Riga.</think>Maybe Lyon.", "tool_calls": [
            {"id": "c1", "function": {"name": "search", "arguments": r#"{"q": "Kyiv", "k": 2.0}"#}},
            {"id": "c2", "function": {"name": "map", "arguments": "{}"}}]},
        gives("Nice"),
        says("assistant", "Paris"),
    ]})
}

#[test]
fn contains_does_not_match_a_tools_result() {
    let case = |id| json!({"id": id, "input": format!("Q{id}"), "label": format!("gold{id}")});
    let mut outputs = Vec::new();
    for id in 0..12 {
        for (condition, right) in [("plain", 6), ("terse", 11)] {
            let gold = format!("It is gold{id}.");
            let answer = if id < right { &gold } else { "I do not know." };
            let messages = [
                calls("find", &json!({})),
                gives(&gold),
                says("assistant", answer),
            ];
            outputs.push(json!({"id": id, "condition": condition, "messages": messages}));
        }
    }
    let metrics = "metrics = [
        { name = 'right', scorer = 'contains', primary = true },
        { name = 'found', scorer = 'contains', part = 'tool_results' }]";
    let study = frozen(metrics, lines("cases.jsonl", (0..12).map(case)))
        .then(add_outputs(AFTER), &[lines("outputs.jsonl", outputs)]);
    let results = finished(study).results();
    assert_close(mean(&results, "right", "plain"), 0.5);
    assert_close(mean(&results, "right", "terse"), 11.0 / 12.0);
    assert_close(mean(&results, "found", "plain"), 1.0);
}

#[test]
fn each_part_holds_its_own_words_and_none_holds_the_inputs() {
    let parts = [
        ("part = 'answer'", "Paris"),
        ("part = 'reasoning'", "Riga"),
        ("part = 'tool_results'", "Nice"),
        ("part = 'tools'", "Kyiv Nice"),
        ("part = 'transcript'", "Riga Lyon Kyiv Nice Paris"),
        ("field = 'passages'", "Oslo"),
    ];
    for (part, expected) in parts {
        let is_found = |city: &&str| {
            let metric = format!("scorer = 'contains', {part}");
            score(&metric, &json!(city), &agent()) == Ok(1.0)
        };
        let cities = "Bern Rome Riga Lyon Kyiv Nice Paris Oslo".split(' ');
        let found: Vec<&str> = cities.filter(is_found).collect();
        assert_eq!(found.join(" "), expected, "{part}");
    }
    assert_eq!(score("scorer = 'length'", &json!("x"), &agent()), Ok(5.0));
}

#[test]
fn a_conversation_without_an_answer_fails_only_where_the_answer_is_scored() {
    let mut guess = calls("search", &json!({}));
    guess["content"] = json!("Paris");
    let endings = [
        json!([guess]),
        json!([guess, gives("Paris")]),
        json!([guess, gives("Paris"), says("assistant", " ")]),
        json!([
            guess,
            gives("x"),
            says("assistant", "Paris"),
            says("user", "Paris?")
        ]),
    ];
    for output in endings {
        for scorer in ["scorer = 'contains'", "scorer = 'length'"] {
            let found = score(scorer, &json!("Paris"), &output);
            assert_eq!(found, Err(Gap::ProtocolFailure), "{output}");
        }
        assert_eq!(
            score("scorer = 'tool_called'", &json!("search"), &output),
            Ok(1.0)
        );
    }
    let study = study_of(
        "scorer = 'contains'",
        &json!("Q"),
        &json!("Paris"),
        &json!([guess]),
    );
    assert_close(mean(&study.results(), "m", "terse"), 0.0);
}

#[test]
fn what_repeats_the_input_is_neither_counted_nor_an_answer() {
    let history = vec![
        says("user", "Find it."),
        calls("search", &json!({})),
        gives("Paris"),
        says("assistant", "Paris"),
        says("user", "And now?"),
    ];
    let reply = vec![
        calls("map", &json!({})),
        gives("x"),
        says("assistant", "Lyon"),
    ];
    let whole = [
        vec![says("system", "Be kind.")],
        history.clone(),
        reply.clone(),
    ]
    .concat();
    let of = |metric: &str, output: &[Value]| {
        recorded_score(&study_of(
            metric,
            &json!(history),
            &json!("Paris"),
            &json!(output),
        ))
    };
    for output in [&whole, &reply] {
        assert_eq!(of("scorer = 'turns'", output), Ok(2.0));
        assert_eq!(of("scorer = 'tool_calls'", output), Ok(1.0));
        assert_eq!(
            of("scorer = 'tool_calls', tool = 'search'", output),
            Ok(0.0)
        );
        assert_eq!(
            of("scorer = 'contains', part = 'transcript'", output),
            Ok(0.0)
        );
    }
    assert_eq!(of("scorer = 'turns'", &history), Ok(0.0));
    assert_eq!(
        of("scorer = 'contains'", &history),
        Err(Gap::ProtocolFailure)
    );
}

#[test]
fn the_tool_called_is_held_against_the_label_or_the_plan() {
    let labels = [
        ("", json!("search"), Ok(1.0)),
        ("", json!("map, search"), Ok(1.0)),
        ("", json!(["search", "book"]), Ok(0.0)),
        ("", json!("Search"), Ok(0.0)),
        ("", json!([]), Ok(0.0)),
        ("", json!([calls("map", &json!({}))]), Ok(1.0)),
        (
            "",
            json!([says("assistant", "No tool is needed.")]),
            Ok(0.0),
        ),
        ("", json!("It is Paris."), Err(Gap::NoLabel)),
        (", only_these = true", json!("search"), Ok(0.0)),
        (", only_these = true", json!("search,map"), Ok(1.0)),
        (", tool = 'map'", json!("book"), Ok(1.0)),
        (", tool = 'book'", json!("map"), Ok(0.0)),
    ];
    for (settings, label, expected) in labels {
        let metric = format!("scorer = 'tool_called'{settings}");
        assert_eq!(
            score(&metric, &label, &agent()),
            expected,
            "{metric} {label}"
        );
    }
    let abstains = json!([says("assistant", "I would search.")]);
    assert_eq!(
        score("scorer = 'tool_called'", &json!([]), &abstains),
        Ok(1.0)
    );
    assert_eq!(
        score("scorer = 'tool_called'", &json!("search"), &abstains),
        Ok(0.0)
    );
}

#[test]
fn arguments_are_compared_as_json() {
    let right = json!({"k": 2, "q": "Kyiv"});
    let search = json!({"name": "search", "arguments": right});
    let labels = [
        ("", json!([search]), Ok(1.0)),
        ("", search.clone(), Ok(1.0)),
        ("", json!(right.to_string()), Ok(1.0)),
        ("", json!([calls("search", &right)]), Ok(1.0)),
        ("", json!([calls("map", &right)]), Ok(0.0)),
        ("", json!([search, search]), Ok(0.0)),
        ("", json!(r#"{"k": "2", "q": "Kyiv"}"#), Ok(0.0)),
        ("", json!(r#"{"k": 2, "q": "kyiv"}"#), Ok(0.0)),
        ("", json!(r#"{"q": "Kyiv"}"#), Ok(0.0)),
        ("", json!("search"), Err(Gap::NoLabel)),
        (", only_these = true", json!([search]), Ok(0.0)),
        (
            ", tool = 'search', only_these = true",
            json!([search]),
            Ok(1.0),
        ),
        (
            ", tool = 'search', arguments = { q = 'Kyiv', k = 2 }",
            json!("x"),
            Ok(1.0),
        ),
        (
            r#", tool = 'map', arguments = '{"q": "Kyiv", "k": 2}'"#,
            json!("x"),
            Ok(0.0),
        ),
    ];
    for (settings, label, expected) in labels {
        let metric = format!("scorer = 'tool_arguments'{settings}");
        assert_eq!(
            score(&metric, &label, &agent()),
            expected,
            "{metric} {label}"
        );
    }
}

#[test]
fn what_an_output_does_not_record_is_no_zero() {
    let unrecorded = [
        ("scorer = 'tool_calls'", Gap::Unmeasured),
        ("scorer = 'tool_called'", Gap::Unmeasured),
        (
            "scorer = 'contains', part = 'tool_results'",
            Gap::Unmeasured,
        ),
        ("scorer = 'length', part = 'reasoning'", Gap::Unmeasured),
        ("scorer = 'contains', field = 'passages'", Gap::Blank),
    ];
    for (metric, gap) in unrecorded {
        assert_eq!(
            score(metric, &json!("search"), &json!("search")),
            Err(gap),
            "{metric}"
        );
    }
    let thinks = json!("<think>Riga</think>Paris");
    assert_eq!(
        score(
            "scorer = 'length', part = 'reasoning'",
            &json!("x"),
            &thinks
        ),
        Ok(4.0)
    );
}

#[test]
fn an_answer_with_named_fields_records_no_calls() {
    let output = json!("{'answer': 'Paris', 'passages': ['Lyon']}");
    let found = score("scorer = 'tool_calls'", &json!("x"), &output);
    assert_eq!(found, Err(Gap::Unmeasured));
}

#[test]
fn a_field_that_no_output_has_stops_the_run_before_its_seal() {
    let next_step = |field: &str, output: &Value| {
        let metric = format!("name = 'm', scorer = 'contains', primary = true, field = '{field}'");
        let case = |id| json!({"id": id, "input": "Where?", "label": "Paris"});
        let row = |id| json!({"id": id, "plain": "Paris", "terse": output});
        let study = frozen(
            &format!("metrics = [{{ {metric} }}]"),
            lines("cases.jsonl", ["a", "b"].map(case)),
        )
        .then(
            add_outputs(AFTER),
            &[lines("outputs.jsonl", ["a", "b"].map(row))],
        );
        study.study.next_step(study.run())
    };
    for output in [agent(), json!(r#"{"passages": []}"#)] {
        assert_eq!(next_step("passages", &output), NextStep::Seal);
        let NextStep::Person(problems) = next_step("pasages", &output) else {
            panic!("the run goes on");
        };
        assert_eq!(problems[0].code, "field-absent");
        assert_says(&problems[0].message, "they have passages");
    }
}

#[test]
fn a_models_json_is_scored_as_the_text_that_it_is() {
    let reply = json!(r#"{"steps": ["Rome?"], "answer": "Paris"}"#);
    assert_eq!(score("scorer = 'exact_match'", &reply, &reply), Ok(1.0));
    let by_pattern = r#"scorer = 'regex', pattern = '"answer": "(\w+)"', against_label = true"#;
    assert_eq!(score(by_pattern, &json!("Paris"), &reply), Ok(1.0));
    let by_key = "scorer = 'exact_match', field = 'answer'";
    assert_eq!(score(by_key, &json!("Paris"), &reply), Ok(1.0));
}

#[test]
fn settings_that_cannot_work_are_refused() {
    let faults = [
        (
            "scorer = 'contains', part = 'tools', field = 'f'",
            "plan-part-and-field",
        ),
        (
            "scorer = 'contains', tool = 'search'",
            "plan-setting-unused",
        ),
        ("scorer = 'turns', part = 'tools'", "plan-setting-unused"),
        ("scorer = 'tool_called', tool = ' '", "plan-setting-missing"),
        (
            "scorer = 'tool_arguments', arguments = 'city=Paris'",
            "plan-arguments-not-json",
        ),
    ];
    for (metric, code) in faults {
        let problems = plan(&format!(
            "metrics = [{{ name = 'm', primary = true, {metric} }}]"
        ))
        .problems();
        let codes: Vec<&str> = problems
            .iter()
            .map(|problem| problem.code.as_str())
            .collect();
        assert_eq!(codes, [code], "{metric}");
    }
}

#[test]
fn a_scorer_can_be_tried_on_pasted_messages() {
    let plan = plan("metrics = [{ name = 'm', scorer = 'contains' }]");
    let tried = plan.metrics[0].try_output(&agent().to_string(), "Nice");
    let expected = TriedOutput::Scored {
        value: 0.0,
        read: Some("Paris".to_owned()),
    };
    assert_eq!(tried, Ok(Some(expected)));
}
