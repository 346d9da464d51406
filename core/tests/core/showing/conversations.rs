//! A packet has the parts that its questions show, and nothing else.

use sealbook_core::Source;
use sealbook_study::run::rating::{Packet, PassageKind, TurnKind};
use serde_json::{Value, json};

use super::{agent, asking, evaluated, question, study_of};
use crate::harness::*;
use crate::raters::{PREFERENCE, YES_NO, plan_of};

/// Each setting of a question, and the markers that only it lets through.
const PARTS: [(&str, &[&str]); 5] = [
    ("answer", &["ANSWER"]),
    ("turns", &["EARLIER"]),
    ("tools", &["look_up", "ARGUMENT", "RESULT"]),
    ("reasoning", &["THOUGHT"]),
    ("system", &["SYSTEM"]),
];
const NEVER_SHOWN: [&str; 3] = ["IDENTIFIER", "WRAPPER", "MODEL"];

fn packet_of(study: TestStudy) -> Packet {
    study.then(issue(&["a"]), &[]).packet("a")
}

fn kinds(packet: &Packet, passage: usize) -> Vec<TurnKind> {
    let turns = &packet.items[0].shown[passage].turns;
    turns.iter().map(|turn| turn.kind).collect()
}

#[test]
fn by_default_raters_see_turns_and_tools_but_no_prompt_or_reasoning() {
    let packet = packet_of(study_of(YES_NO, 2, question, agent));
    let expected = [
        TurnKind::Assistant,
        TurnKind::ToolCall,
        TurnKind::ToolResult,
        TurnKind::Assistant,
    ];
    assert_eq!(kinds(&packet, 1), expected);
    let json = packet.to_json();
    for hidden in ["SYSTEM", "THOUGHT", "PASSAGE"] {
        assert!(!json.contains(hidden), "{hidden}");
    }
    assert_says(&json, r#""version":2"#);
    assert_eq!(Packet::read(&Source::new("packet", json)).unwrap(), packet);
}

#[test]
fn every_choice_of_parts_shows_those_and_leaves_the_others_out() {
    for chosen in 1..(1_u32 << PARTS.len()) {
        let is_chosen = |position: usize| (chosen >> position) & 1 == 1;
        let names: Vec<&str> = (0..PARTS.len())
            .filter(|&position| is_chosen(position))
            .map(|position| PARTS[position].0)
            .collect();
        let settings = asking(&format!("parts = {names:?}"));
        let json = packet_of(study_of(&settings, 1, question, agent)).to_json();

        for (position, (_, markers)) in PARTS.into_iter().enumerate() {
            for marker in markers {
                assert_eq!(
                    json.contains(marker),
                    is_chosen(position),
                    "{marker} in {names:?}"
                );
            }
        }
        for marker in NEVER_SHOWN {
            assert!(!json.contains(marker), "{marker} in {names:?}");
        }
    }
}

#[test]
fn a_field_is_shown_only_by_its_name() {
    let study = study_of(&asking("fields = ['passages']"), 1, question, agent);
    let json = packet_of(study).to_json();
    assert!(json.contains("PASSAGE") && !json.contains("MODEL"));
}

#[test]
fn a_question_that_shows_nothing_is_refused() {
    let codes = |question: &str| {
        let problems = plan_of(&["plain", "terse"], &asking(question)).problems();
        problems
            .into_iter()
            .map(|problem| problem.code)
            .collect::<Vec<_>>()
    };
    assert_eq!(codes("parts = []"), ["question-shows-nothing"]);
    assert!(codes("parts = [], fields = ['passages']").is_empty());
}

#[test]
fn an_answer_alone_looks_like_any_plain_text() {
    let mixed = |side, case| match side {
        0 => json!("ANSWER 0"),
        _ => agent(side, case),
    };
    let packet = packet_of(study_of(&asking("parts = ['answer']"), 2, question, mixed));
    let json = packet.to_json();
    assert!(json.contains("ANSWER 1") && !json.contains("turns"));
    assert_says(&json, r#""version":1"#);
}

#[test]
fn two_providers_forms_of_one_exchange_tie_without_a_rater() {
    let anthropic = |case: usize| {
        let answer = if case == 0 { "ANSWER 0" } else { "Another" };
        json!([
            {"role": "assistant", "content": [
                {"type": "text", "text": "EARLIER"},
                {"type": "tool_use", "id": "toolu_1", "name": "look_up", "input": {"for": "ARGUMENT"}},
            ]},
            {"role": "user", "content": [
                {"type": "tool_result", "tool_use_id": "toolu_1", "content": "RESULT"},
            ]},
            {"role": "assistant", "content": answer},
        ])
    };
    let output = |side, case| {
        if side == 0 {
            agent(0, case)
        } else {
            anthropic(case)
        }
    };
    let packet = packet_of(study_of(PREFERENCE, 2, question, output));
    assert_eq!(packet.items.len(), 1);
    assert_eq!(packet.items[0].shown[0].text, "Question 1?");
}

#[test]
fn the_same_answer_by_other_means_ties_only_where_the_means_are_hidden() {
    let output = |side, case| match (side, case) {
        (1, 0) => json!("ANSWER 0"),
        _ => agent(side, case),
    };
    let items = |parts: &str| {
        let settings = asking(&format!("kind = 'preference', parts = {parts}"));
        packet_of(study_of(&settings, 2, question, output))
            .items
            .len()
    };
    assert_eq!(items("['answer', 'tools']"), 2);
    assert_eq!(items("['answer']"), 1);
}

fn history() -> Vec<Value> {
    vec![
        json!({"role": "system", "content": "SYSTEM of the case"}),
        json!({"role": "user", "content": "HISTORY one"}),
        json!({"role": "assistant", "content": "HISTORY two"}),
        json!({"role": "user", "content": "HISTORY three"}),
    ]
}

#[test]
fn what_a_pair_begins_with_is_shown_once() {
    let output = |side: usize, _| {
        let mut turns = history();
        turns.push(json!({"role": "assistant", "content": "COMMON reply"}));
        turns.push(json!({"role": "user", "content": "COMMON follow-up"}));
        turns.push(json!({"role": "assistant", "content": format!("ANSWER {side}")}));
        json!(turns)
    };
    let packet = packet_of(study_of(PREFERENCE, 2, |_| json!(history()), output));
    let shown: Vec<PassageKind> = packet.items[0]
        .shown
        .iter()
        .map(|shown| shown.kind)
        .collect();
    let expected = [
        PassageKind::Input,
        PassageKind::Opening,
        PassageKind::First,
        PassageKind::Second,
    ];
    assert_eq!(shown, expected);
    assert_eq!(
        kinds(&packet, 0),
        [TurnKind::User, TurnKind::Assistant, TurnKind::User]
    );

    let json = packet.to_json();
    let counts = ["HISTORY", "COMMON", "ANSWER", "SYSTEM"].map(|word| json.matches(word).count());
    assert_eq!(counts, [6, 4, 4, 0], "of two items");
}

#[test]
fn a_plain_texts_reasoning_is_shown_only_if_the_question_says_so() {
    let output = |side: usize, _| json!(format!("<think>THOUGHT</think>ANSWER {side}"));
    let json = |settings: &str| packet_of(study_of(settings, 1, question, output)).to_json();
    assert!(!json(YES_NO).contains("THOUGHT"));
    assert_says(&json(&asking("parts = ['answer', 'reasoning']")), "THOUGHT");
}

#[test]
fn a_judge_and_a_rater_get_the_same_passages() {
    let study = study_of(&asking("parts = ['tools', 'system']"), 1, question, agent);
    let run = study.run().clone();
    let asked = run.plan.metrics[0].question.as_ref().unwrap();
    let packet = packet_of(study);
    for unit in run.units(false) {
        let passages = run.passages_for(asked, &unit);
        assert!(packet.items.iter().any(|item| item.shown == passages));
    }
}

#[test]
fn a_bundle_of_rated_conversations_verifies_with_its_texts_and_without() {
    for private in ["", "private = ['cases', 'outputs']"] {
        let settings = format!("{private}\n{PREFERENCE}");
        let study = evaluated(study_of(&settings, 3, question, agent), |_| 0);
        let bundle = study.study.export(BUNDLE);
        assert_eq!(bundle.contains("EARLIER"), private.is_empty());
        assert_eq!(TestStudy::import(&bundle).results(), study.results());
    }
}
