//! Each way that the loop ends, and why.

use std::rc::Rc;

use sealbook_core::research_view;
use sealbook_core::research_view::ResearchTopic;
use sealbook_study::research::{Goal, GoalEnding, OverrideChange, Policy};
use serde_json::{Value, json};

use super::harness::*;
use super::steps::*;
use crate::harness::{TestStudy, assert_says};

fn states(outcome: &Value) -> Vec<&str> {
    outcome["cycles"]
        .as_array()
        .unwrap()
        .iter()
        .map(|cycle| cycle["state"].as_str().unwrap())
        .collect()
}

fn capped(caps: &str) -> TestResearch {
    TestResearch::new(goal(
        &GOAL.replace("cycles = 3", &format!("cycles = 3, {caps}")),
    ))
}

#[test]
fn it_converges_once_a_real_gain_is_confirmed_and_reviewed() {
    let mut research = TestResearch::new(goal(GOAL));
    let outcome = research.run_loop();
    assert_eq!(outcome["ending"], json!("converged"));
    assert_eq!(states(&outcome), vec!["rejected", "confirmed"]);
    assert_eq!(
        outcome["best"],
        json!({"cycle": 2, "run": 4, "is_confirmation": true, "missed": []})
    );
    assert_eq!(
        outcome["cycles"][1]["confirmation"]["marks"][0]["threshold"],
        0.025
    );
    // Two proposals, two runs of 40 cases, one of 20, and a review of each cycle.
    assert_eq!(
        [&outcome["spent"]["calls"], &json!(research.sent.len())],
        [2 + 2 * 80 + 40 + 2; 2]
    );
    assert_eq!(
        outcome["cycles"][0]["hypotheses"][1]["is_counter_angle"],
        true
    );
    research.verifies();

    let ended = research.backup();
    assert!(research.advance().is_none() && research.backup() == ended);
    research.refuses(ending(GoalEnding::Blocked, "Later"), "goal-over");
}

#[test]
fn the_rubric_alone_does_not_converge_and_neither_does_a_review() {
    let mut doubted = TestResearch::new(goal(GOAL));
    doubted.overall = Rc::new(|_| 3);
    let outcome = doubted.run_loop();
    assert_eq!(states(&outcome), ["rejected", "confirmed", "confirmed"]);
    assert_eq!(outcome["ending"], "budget_exhausted");

    let mut praised = TestResearch::new(goal(GOAL));
    praised.overall = Rc::new(|_| 6);
    praised.proposer = proposing(&["Hurry"]);
    let outcome = praised.run_loop();
    assert_eq!(outcome["ending"], "budget_exhausted");
    assert_eq!(outcome["cap"], "cycles");
    assert_eq!(outcome["best"]["missed"][0]["demand"], "beats_baseline");
    assert!(
        !research_view::topic(&praised.study, ResearchTopic::Outcome, 0)
            .unwrap()
            .holds(),
        "a cap is never success"
    );

    let mut just = TestResearch::new(goal(GOAL));
    just.overall = Rc::new(|_| 4);
    assert_eq!(just.run_loop()["ending"], "converged");
}

#[test]
fn each_cap_stops_it_and_is_named() {
    let mut calls = capped("calls = 100");
    assert_eq!(calls.run_loop()["cap"], json!("calls"));
    assert_eq!(calls.sent.len(), 100);

    // A scripted call takes 40 tokens.
    let mut tokens = capped("tokens = 2000");
    assert_eq!(tokens.run_loop()["cap"], json!("tokens"));
    assert_eq!(tokens.sent.len(), 50);

    let mut minutes = capped("minutes = 10");
    minutes.now_ms += 10 * 60_000 - 1;
    let due = minutes.advance().unwrap();
    minutes.answer(due, 1);
    minutes.now_ms += 1;
    let outcome = minutes.run_loop();
    assert_eq!(outcome["ending"], json!("budget_exhausted"));
    assert_eq!(outcome["cap"], json!("minutes"));
    assert_eq!(minutes.sent.len(), 1);
    for research in [calls, tokens, minutes] {
        research.verifies();
    }
}

#[test]
fn a_baseline_that_is_always_right_leaves_no_headroom() {
    let mut research = TestResearch::new(goal(GOAL));
    research.refuses(ending(GoalEnding::NoHeadroom, ""), "reason-blank");
    research.subject = Rc::new(|_, _| true);
    let outcome = research.run_loop();
    assert_eq!(outcome["ending"], json!("no_headroom"));
    assert_eq!(states(&outcome), vec!["rejected"]);
    research.verifies();
}

#[test]
fn no_cycle_is_forced_to_change_something() {
    let mut research = TestResearch::new(goal(GOAL));
    research.proposer = Rc::new(|_| {
        let mut reply = proposal("Hurry");
        reply["chosen"] = json!(0);
        reply
    });
    assert_eq!(states(&research.run_loop()), vec!["unchanged"; 3]);
    assert_eq!(research.sent.len(), 3);
    assert_eq!(research.study.runs().len(), 1);
}

#[test]
fn what_needs_a_person_blocks_it_until_the_person_acts() {
    let mut research = TestResearch::new(Goal {
        reviewers: vec![],
        ..goal(GOAL)
    })
    .with_people();
    let outcome = research.run_loop();
    assert_eq!(outcome["ending"], "blocked");
    assert_says(
        outcome["reason"].as_str().unwrap(),
        "Run 4 passed the rubric on held-out cases, and waits",
    );
    let blocked = research.backup();
    let calls = research.sent.len();
    assert!(
        research.advance().is_none() && research.backup() == blocked,
        "starting it again records nothing"
    );

    let mut research = research.then(reviewed(4, "Made-up Reviewer", 4));
    assert_eq!(research.run_loop()["ending"], json!("converged"));
    assert_eq!(research.sent.len(), calls);
    research.verifies();
}

#[test]
fn a_cycle_that_waits_for_raters_does_not_hold_up_the_next() {
    let plan = PLAN.replace(
        "primary = true }",
        "primary = true }, { name = 'good', scorer = 'rating' }",
    );
    let outcome = TestResearch::draft(&plan, 80)
        .then(freezing(goal(GOAL)))
        .run_loop();
    assert_eq!(outcome["ending"], json!("blocked"));
    assert_eq!(states(&outcome), vec!["blocked"; 3]);
}

#[test]
fn a_proposer_gets_three_tries_and_is_told_its_fault() {
    let mut research = TestResearch::new(goal(GOAL));
    research.proposer = Rc::new(|_| json!({"chosen": 1}));
    let outcome = research.run_loop();
    assert_eq!(outcome["ending"], json!("blocked"));
    assert_eq!(research.sent.len(), 3);
    assert_says(
        outcome["reason"].as_str().unwrap(),
        "no usable reply in 3 tries",
    );
    assert_says(
        text_of(&research.sent[2]),
        r#""unusable_replies":{"count":2"#,
    );
    research.proposer = proposing(&["Think"]);
    assert_eq!(research.run_loop()["ending"], "converged");
}

#[test]
fn a_proposer_that_memorises_the_tuning_cases_does_not_converge() {
    let mut research = TestResearch::new(goal(GOAL));
    let tuning = parts(&research.backup()).swap_remove(0);
    research.proposer = Rc::new(move |_| {
        proposal(
            &tuning
                .iter()
                .map(|case| format!("gold-{case};"))
                .collect::<String>(),
        )
    });
    research.subject =
        Rc::new(|prompt, case| prompt.contains(&format!("gold-{case};")) || case.is_multiple_of(4));
    let outcome = research.run_loop();
    assert_eq!(states(&outcome), ["not_confirmed"; 2]);
    assert_eq!(outcome["ending"], "budget_exhausted");
    assert_eq!(outcome["cap"], "confirmations");
    assert_eq!(outcome["cycles"][0]["tuning"]["marks"][0]["holds"], true);
}

#[test]
fn of_200_goals_where_no_edit_helps_at_most_one_in_twenty_converges() {
    let [converged, slices] = converging(200, 0.0);
    println!("no edit helps: {converged} of 200 goals converge, on {slices} slices");
    assert!(converged <= 10 && slices >= 390);
    assert!(converging(20, 0.5)[0] >= 15, "a real gain must get through");
}

#[test]
fn killed_after_any_call_or_event_it_resumes_and_repeats_no_call() {
    let small = || {
        TestResearch::draft(PLAN, 40).then(freezing(goal(
            &GOAL.replace("confirmations = 2", "confirmations = 1"),
        )))
    };
    let mut whole = small();
    let mut killed = small();
    let expected = whole.run_loop();
    while let Some(due) = killed.advance() {
        killed.answer(due, 1);
        killed.study = TestStudy::import(&killed.backup()).study;
    }
    assert_eq!(killed.topic(ResearchTopic::Outcome), expected);
    // A request cites events by position, and those differ.
    assert_eq!(killed.sent.len(), whole.sent.len());

    let backup: Value = serde_json::from_str(&whole.backup()).unwrap();
    let start = small().study.events().len();
    for kept in start..whole.study.events().len() {
        let cut = as_it_was(&backup, kept);
        let mut resumed = TestResearch {
            study: TestStudy::import(&cut.to_string()).study,
            sent: vec![],
            ..whole.clone()
        };
        let paid = resumed.topic(ResearchTopic::Outcome)["spent"]["calls"]
            .as_u64()
            .unwrap() as usize;
        assert_eq!(resumed.run_loop(), expected.clone(), "at {kept}");
        assert_eq!(paid + resumed.sent.len(), whole.sent.len(), "at {kept}");
    }
}

/// The backup when it had so many events.
fn as_it_was(backup: &Value, kept: usize) -> Value {
    let (earlier, later) = backup["events"].as_array().unwrap().split_at(kept);
    let mut cut = backup.clone();
    let named = json!(earlier).to_string();
    for secret in later
        .iter()
        .filter_map(|event| event["body"]["opened"].as_array())
        .flatten()
    {
        let hash = secret.as_str().unwrap();
        if !earlier
            .iter()
            .any(|event| event["body"]["opened"].to_string().contains(hash))
        {
            cut["blobs"].as_object_mut().unwrap().remove(hash);
            cut["vault"][hash] = backup["blobs"][hash].clone();
        }
    }
    for store in ["blobs", "vault"] {
        cut[store]
            .as_object_mut()
            .unwrap()
            .retain(|hash, _| named.contains(hash));
    }
    cut["events"] = json!(earlier);
    cut
}

#[test]
fn neither_a_cap_nor_a_lower_floor_lets_it_past_a_review() {
    let two = GOAL.replace(
        "'reviewer' }",
        &format!("'reviewer' }}, {{ endpoint = '{ENDPOINT}', model = 'second' }}"),
    );
    // A proposal, 80 calls in tuning, 40 in the confirmation, and then the reviews.
    for (calls, ending) in [(122, "budget_exhausted"), (123, "converged")] {
        let mut research = TestResearch::new(goal(
            &two.replace("cycles = 3", &format!("calls = {calls}")),
        ));
        research.proposer = proposing(&["Think"]);
        assert_eq!(research.run_loop()["ending"], ending);
    }
    let lenient = overrule(
        1,
        OverrideChange::Policy(Policy {
            review_floor: 1,
            ..Policy::default()
        }),
    );
    let mut research = TestResearch::new(goal(GOAL)).with_people().then(lenient);
    research.overall = Rc::new(|_| 3);
    assert_eq!(research.run_loop()["ending"], "budget_exhausted");
    assert_says(
        &research_view::topic(&research.study, ResearchTopic::Outcome, 0)
            .unwrap()
            .notes
            .concat(),
        "A deadline",
    );
}
