//! The loop over a Persona Lab.

use sealbook_core::research_view::ResearchTopic;
use sealbook_core::wording::Catalogue;
use sealbook_core::{lab_view, research_view};
use sealbook_study::persona::{LabStep, RunPurpose};
use sealbook_study::research::{Goal, ResearchStep};
use sealbook_study::study::{Command, Due, Host};
use serde_json::{Value, json};

use super::harness::{self, GOAL, freezing, goal, options, response};
use crate::harness::assert_says;
use crate::persona::harness::{TestLab, freeze, panel, protocol, shares};

/// Its scenes 69 to 88 are held out, and the final test has those from 90 on.
fn with_goal(more_demands: &str) -> TestLab {
    let lab_goal = goal(
        &GOAL
            .replace("'correct'", &format!("'action'{more_demands}"))
            .replace("confirmations = 2", "confirmations = 1"),
    );
    let mut lab = TestLab::seeded(protocol()).then(freeze());
    let with_proposer = lab.attempt(Command::Research(freezing(lab_goal.clone())), &[]);
    assert_eq!(with_proposer.unwrap_err().code, "goal-lab-proposer");
    lab.attempt(
        Command::Research(freezing(Goal {
            proposer: None,
            held_out: 0.34,
            ..lab_goal
        })),
        &[],
    )
    .unwrap();
    lab
}

/// The lab's model proposes a rule with these words. Returns how the goal stands, and the requests
/// for candidates.
fn run_loop(lab: &mut TestLab, words: &str) -> (Value, Vec<String>) {
    let host = &mut Host {
        now_ms: lab.now_ms,
        random: [9; 32],
        progress: &mut |_| {},
        phrasebook: &Catalogue,
    };
    let mut consulted = vec![];
    while let (_, Some(Due { scope, mut job, .. })) = lab.study.advance(&options(), host).unwrap() {
        let mut replies = Vec::new();
        while let Some(request) = job.next(0) {
            let body: Value = serde_json::from_str(&request.body).unwrap();
            let reply = if body["model"] == "reviewer" {
                harness::review(&body, 5)
            } else if body["response_format"]["json_schema"]["schema"]["properties"]
                .get("candidates")
                .is_some()
            {
                consulted.push(body["messages"].to_string());
                candidates(words, &body)
            } else {
                lab.reply(body)
            };
            replies.extend(job.settle(request, Ok(response(&reply.to_string())), 50, 0));
        }
        lab.study.add_replies(scope, replies, host).unwrap();
    }
    (
        research_view::topic(&lab.study, ResearchTopic::Outcome, lab.now_ms)
            .unwrap()
            .json,
        consulted,
    )
}

fn candidates(words: &str, request: &Value) -> Value {
    let schema =
        &request["response_format"]["json_schema"]["schema"]["properties"]["candidates"]["items"];
    let case = &schema["properties"]["rule"]["properties"]["evidence"]["items"]["enum"][0];
    let rule = json!({
        "component": "e",
        "condition": "Always",
        "reaction": words,
        "evidence": [case],
        "exceptions": "",
        "counterpart": "",
        "stage": "",
        "cue": "",
        "thread": "",
    });
    json!({
        "candidates": [
            {
                "hypothesis": "It helps",
                "cause": "A gap",
                "operation": "add",
                "target": null,
                "rule": rule,
            },
        ],
    })
}

#[test]
fn a_rule_that_helps_is_confirmed_on_held_out_scenes_and_the_final_test_stays_shut() {
    let mut lab = with_goal("");
    let (outcome, consulted) = run_loop(&mut lab, "It fixes");
    assert_eq!(outcome["ending"], json!("converged"), "{outcome}");
    assert_eq!(consulted.len(), 1, "{outcome}");
    assert_says(&consulted[0], "do not wait for anyone");
    assert!((69..=101).all(|scene| !consulted[0].contains(&format!("question {scene} of"))));
    let sent = |scene: &usize| {
        lab.sent.iter().any(|request| {
            request
                .to_string()
                .contains(&format!("question {scene} of"))
        })
    };
    assert_eq!(
        (29..=101).filter(sent).collect::<Vec<_>>(),
        Vec::from_iter(69..=88)
    );
    assert!(lab.verified(true).ok);
    lab.verified(false);
}

#[test]
fn idle_rules_use_up_the_cycles_and_spend_no_slice() {
    let mut lab = with_goal("");
    let (outcome, consulted) = run_loop(&mut lab, "He is idle");
    assert_eq!(outcome["ending"], "budget_exhausted", "{outcome}");
    assert_eq!(outcome["cap"], "cycles", "{outcome}");
    assert_eq!(outcome["spent"]["confirmations"], json!(0));
    assert_eq!(consulted.len(), 3);
    assert!(lab.verified(true).ok);
}

#[test]
fn a_block_that_a_person_started_is_left_to_that_person() {
    let mut lab = with_goal("").then(LabStep::Start(RunPurpose::Block));
    let (outcome, _) = run_loop(&mut lab, "It fixes");
    assert_eq!(outcome["ending"], json!("blocked"));
    assert_eq!(lab.sent.len(), 0);
}

#[test]
fn a_goal_that_misses_only_its_calibration_verifies_without_the_texts_that_show_it() {
    // The script declares an answer with a confidence of 0.5, and one message in four is one.
    let mut lab = with_goal(", ece_at_most = 0.2");
    let (outcome, _) = run_loop(&mut lab, "It fixes");
    assert_eq!(outcome["ending"], "budget_exhausted");
    assert_eq!(outcome["best"]["missed"][0]["demand"], json!("ece_at_most"));
    assert_eq!(outcome["best"]["missed"][1], Value::Null);
    lab.verified(false);
}

#[test]
fn the_lab_s_guide_says_when_its_panel_does_not_count_for_the_goal() {
    let is_warned = |lab: &TestLab| {
        lab_view::lab_view(&lab.study)
            .unwrap()
            .notes
            .iter()
            .any(|note| note.contains("a cycle"))
    };
    assert!(!is_warned(&TestLab::developed(protocol()).then(panel())));
    let mut lab = with_goal("").run(RunPurpose::Development).then(panel());
    assert!(is_warned(&lab));
    lab.attempt(Command::Research(ResearchStep::Iterate), &[])
        .unwrap();
    assert!(!is_warned(&lab));
}

#[test]
fn no_goal_is_offered_without_block_scenes_to_hold_out() {
    let may_start = |lab: TestLab| research_view::research_view(&lab.study, 0).start.is_some();
    assert!(may_start(TestLab::seeded(protocol()).then(freeze())));
    let used_up = TestLab::seeded(protocol())
        .then(LabStep::Allocate(shares(4, 85, 0, 12)))
        .then(freeze());
    assert!(!may_start(used_up));
}

#[test]
fn rules_whose_predictions_fail_are_not_taken_to_leave_no_headroom() {
    let ending = |fails: bool| {
        let mut lab = with_goal("");
        lab.script = std::rc::Rc::new(move |asked| {
            if fails && asked.case.is_multiple_of(2) {
                "nothing"
            } else {
                asked.actual
            }
            .to_owned()
        });
        lab.tamper = std::rc::Rc::new(|reply| {
            if reply.to_string().contains("does:nothing") {
                *reply = json!({});
            }
        });
        run_loop(&mut lab, "It fixes").0["ending"].clone()
    };
    assert_eq!(ending(false), "no_headroom");
    assert_ne!(ending(true), "no_headroom");
}
