//! The loop over a Persona Lab.

use sealbook_core::research_view::ResearchTopic;
use sealbook_core::{lab_view, research_view};
use sealbook_study::persona::{LabStep, RunPurpose};
use sealbook_study::research::Goal;
use sealbook_study::study::{Command, Due, Host};
use serde_json::{Value, json};

use super::rig::{self, GOAL, freezing, goal, options, response};
use crate::harness::assert_says;
use crate::persona::bench::{Bench, freeze, panel, protocol, shares};

/// Its scenes 69 to 88 are held out, and the final test has those from 90 on.
fn with_goal(more_demands: &str) -> Bench {
    let own = goal(
        &GOAL
            .replace("'correct'", &format!("'action'{more_demands}"))
            .replace("confirmations = 2", "confirmations = 1"),
    );
    let mut bench = Bench::seeded(protocol()).then(freeze());
    let with_proposer = bench.attempt(Command::Research(freezing(own.clone())), &[]);
    assert_eq!(with_proposer.unwrap_err().code, "goal-lab-proposer");
    bench
        .attempt(
            Command::Research(freezing(Goal {
                proposer: None,
                held_out: 0.34,
                ..own
            })),
            &[],
        )
        .unwrap();
    bench
}

/// The lab's model proposes a rule with these words. Returns how the goal stands, and the requests
/// for candidates.
fn run_loop(bench: &mut Bench, words: &str) -> (Value, Vec<String>) {
    let host = &mut Host {
        now_ms: bench.now_ms,
        random: [9; 32],
        progress: &mut |_| {},
    };
    let mut consulted = vec![];
    while let (_, Some(Due { run, mut job, .. })) = bench.book.advance(&options(), host).unwrap() {
        let mut replies = Vec::new();
        while let Some(request) = job.next(0) {
            let body: Value = serde_json::from_str(&request.body).unwrap();
            let reply = if body["model"] == "reviewer" {
                rig::review(&body, 5)
            } else if body["response_format"]["json_schema"]["schema"]["properties"]
                .get("candidates")
                .is_some()
            {
                consulted.push(body["messages"].to_string());
                candidates(words, &body)
            } else {
                bench.reply(body)
            };
            replies.extend(job.settle(request, Ok(response(&reply.to_string())), 50, 0));
        }
        bench
            .book
            .perform(Some(run), &Command::AddReplies(replies), &[], host)
            .unwrap();
    }
    (
        research_view::topic(&bench.book, ResearchTopic::Outcome, bench.now_ms)
            .unwrap()
            .json,
        consulted,
    )
}

fn candidates(words: &str, request: &Value) -> Value {
    let schema =
        &request["response_format"]["json_schema"]["schema"]["properties"]["candidates"]["items"];
    let case = &schema["properties"]["rule"]["properties"]["evidence"]["items"]["enum"][0];
    let rule = json!({"component": "e", "condition": "Always", "reaction": words, "evidence": [case], "exceptions": "", "counterpart": "", "stage": "", "cue": "", "thread": ""});
    json!({"candidates": [{"hypothesis": "It helps", "cause": "A gap", "operation": "add", "target": null, "rule": rule}]})
}

#[test]
fn a_rule_that_helps_is_confirmed_on_held_out_scenes_and_the_final_test_stays_shut() {
    let mut bench = with_goal("");
    let (outcome, consulted) = run_loop(&mut bench, "It fixes");
    assert_eq!(
        (&outcome["ending"], consulted.len()),
        (&json!("converged"), 1),
        "{outcome}"
    );
    assert_says(&consulted[0], "do not wait for anyone");
    assert!((69..=101).all(|scene| !consulted[0].contains(&format!("question {scene} of"))));
    let sent = |scene: &usize| {
        bench
            .sent
            .iter()
            .any(|own| own.to_string().contains(&format!("question {scene} of")))
    };
    assert_eq!(
        (29..=101).filter(sent).collect::<Vec<_>>(),
        Vec::from_iter(69..=88)
    );
    assert!(bench.verified(true).ok);
    bench.verified(false);
}

#[test]
fn idle_rules_use_up_the_cycles_and_spend_no_slice() {
    let mut bench = with_goal("");
    let (outcome, consulted) = run_loop(&mut bench, "He is idle");
    assert_eq!(
        [&outcome["ending"], &outcome["cap"]],
        ["budget_exhausted", "cycles"],
        "{outcome}"
    );
    assert_eq!(
        (&outcome["spent"]["confirmations"], consulted.len()),
        (&json!(0), 3)
    );
    assert!(bench.verified(true).ok);
}

#[test]
fn a_block_that_a_person_started_is_left_to_that_person() {
    let mut bench = with_goal("").then(LabStep::Start(RunPurpose::Block));
    let (outcome, _) = run_loop(&mut bench, "It fixes");
    assert_eq!(
        (&outcome["ending"], bench.sent.len()),
        (&json!("blocked"), 0)
    );
}

#[test]
fn a_goal_that_misses_only_its_calibration_verifies_without_the_texts_that_show_it() {
    // The script declares an answer with a confidence of 0.5, and one message in four is one.
    let mut bench = with_goal(", ece_at_most = 0.2");
    let (outcome, _) = run_loop(&mut bench, "It fixes");
    assert_eq!(outcome["ending"], "budget_exhausted");
    assert_eq!(
        [
            &outcome["best"]["missed"][0]["demand"],
            &outcome["best"]["missed"][1]
        ],
        [&json!("ece_at_most"), &Value::Null]
    );
    bench.verified(false);
}

#[test]
fn the_lab_s_guide_says_when_its_panel_does_not_count_for_the_goal() {
    let is_warned = |bench: &Bench| {
        lab_view::lab_view(&bench.book)
            .unwrap()
            .notes
            .iter()
            .any(|note| note.contains("a cycle"))
    };
    assert!(!is_warned(&Bench::developed(protocol()).then(panel())));
    let mut bench = with_goal("").run(RunPurpose::Development).then(panel());
    assert!(is_warned(&bench));
    bench
        .attempt(
            Command::Research(sealbook_study::research::ResearchStep::Iterate),
            &[],
        )
        .unwrap();
    assert!(!is_warned(&bench));
}

#[test]
fn no_goal_is_offered_without_block_scenes_to_hold_out() {
    let may_start = |bench: Bench| research_view::research_view(&bench.book, 0).start.is_some();
    assert!(may_start(Bench::seeded(protocol()).then(freeze())));
    let used_up = Bench::seeded(protocol())
        .then(LabStep::Allocate(shares(4, 85, 0, 12)))
        .then(freeze());
    assert!(!may_start(used_up));
}

#[test]
fn rules_whose_predictions_fail_are_not_taken_to_leave_no_headroom() {
    let ending = |fails: bool| {
        let mut bench = with_goal("");
        bench.script = std::rc::Rc::new(move |asked| {
            if fails && asked.case.is_multiple_of(2) {
                "nothing"
            } else {
                asked.actual
            }
            .to_owned()
        });
        bench.tamper = std::rc::Rc::new(|reply| {
            if reply.to_string().contains("does:nothing") {
                *reply = json!({});
            }
        });
        run_loop(&mut bench, "It fixes").0["ending"].clone()
    };
    assert_eq!(ending(false), "no_headroom");
    assert_ne!(ending(true), "no_headroom");
}
