//! What holds for any text and any conversation.

use proptest::collection::vec;
use proptest::prelude::*;
use sealbook_import::content::{Content, Conversation, Returned, TurnRole};
use sealbook_ledger::canonical;
use serde_json::{Value, json};

use super::{calls, gives, returned, says};
use crate::harness::runner;

/// Words with the marks that JSON and Python escape.
const WORDS: &str = r#"[a-z한'"\\{\[][a-z한 '"\\{}\[\]\n]{0,12}"#;

/// Rounds of calls, whose words are marked with `#`, and then perhaps an answer.
fn reply() -> impl Strategy<Value = (Vec<Value>, Option<String>)> {
    let rounds = vec((WORDS, WORDS), 0..4);
    (rounds, proptest::option::of(WORDS)).prop_map(|(rounds, answer)| {
        let mut messages = Vec::new();
        for (said, found) in rounds {
            let mut call = calls("search", &json!({"q": said}));
            call["content"] = json!(format!("#{said}"));
            messages.extend([call, gives(&format!("#{found}"))]);
        }
        messages.extend(answer.as_ref().map(|answer| says("assistant", answer)));
        (messages, answer)
    })
}

fn conversation_of(messages: &[Value]) -> Conversation {
    returned(&json!(messages)).conversation().unwrap().clone()
}

#[test]
fn a_plain_text_keeps_its_bytes_and_is_never_taken_for_structure() {
    let stored_form = reply().prop_map(|(mut messages, _)| {
        messages.push(says("user", "Well?"));
        canonical(&returned(&json!(messages)))
    });
    let texts = prop_oneof![any::<String>(), stored_form];
    let check = |text: String| {
        let content = returned(&json!(text));
        let recorded = canonical(&content);
        prop_assert_eq!(&recorded, &canonical(&text));
        prop_assert_eq!(
            serde_json::from_str::<Content>(&recorded).unwrap(),
            Content::Text(text)
        );
        Ok(())
    };
    runner(200).run(&texts, check).unwrap();
}

#[test]
fn a_conversation_is_the_same_after_the_ledger_and_after_a_users_code() {
    let check = |(question, (reply, answer)): (String, (Vec<Value>, Option<String>))| {
        let messages = [vec![says("user", &question)], reply].concat();
        let content = returned(&json!({"messages": messages, "notes": [question]}));
        prop_assert_eq!(content.answer().map(String::from), answer);
        let recorded: Content = serde_json::from_str(&canonical(&content)).unwrap();
        prop_assert_eq!(&recorded, &content);
        prop_assert_eq!(&returned(&content.to_value()), &content);
        Ok(())
    };
    runner(200).run(&(WORDS, reply()), check).unwrap();
}

#[test]
fn an_outputs_own_turns_are_the_same_whether_or_not_it_repeats_its_input() {
    let messages = || reply().prop_map(|(messages, _)| messages);
    let check = |(question, history, mut reply): (String, Vec<Value>, Vec<Value>)| {
        reply.push(calls("last", &json!({})));
        let input = [
            vec![says("user", &question)],
            history,
            vec![says("user", "Go on.")],
        ]
        .concat();
        let whole = [
            vec![says("system", "Be brief.")],
            input.clone(),
            reply.clone(),
        ]
        .concat();
        let input = returned(&json!(input));
        let whole = conversation_of(&whole);
        let alone = conversation_of(&reply);
        prop_assert_eq!(whole.own_turns(Some(&input)), &alone.turns[..]);
        prop_assert_eq!(alone.own_turns(Some(&input)), &alone.turns[..]);
        prop_assert_eq!(alone.turns[0].role, TurnRole::Assistant);
        Ok(())
    };
    runner(200)
        .run(&(WORDS, messages(), messages()), check)
        .unwrap();
}

#[test]
fn messages_that_are_cut_off_are_never_read_as_a_text() {
    let check = |(reply, cut): (Vec<Value>, proptest::sample::Index)| {
        let whole = json!([vec![says("user", "Where?")], reply].concat()).to_string();
        let start = r#"[{"role":"user""#.len();
        let end = whole.floor_char_boundary(start + cut.index(whole.len() - start));
        prop_assert!(Content::of_returned(Returned::Printed(&whole[..end])).is_err());
        Ok(())
    };
    let replies = reply().prop_map(|(messages, _)| messages);
    runner(300)
        .run(&(replies, any::<proptest::sample::Index>()), check)
        .unwrap();
}
