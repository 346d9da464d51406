//! In a plain study, and in a goal.

use sealbook_core::research_view;
use sealbook_core::research_view::ResearchTopic;
use sealbook_study::run::RunState;
use sealbook_study::run::model::{Caller, ModelProbe, Tried};
use sealbook_study::study::Due;

use super::*;
use crate::harness::{EVALUATE, assert_says};
use crate::research::harness::{GOAL, TestResearch, goal};

fn tried(sent: Sent) -> Tried {
    let caller = Caller {
        endpoint: ENDPOINT.to_owned(),
        model: "m".to_owned(),
        ..Caller::default()
    };
    ModelProbe::new(&caller, &options()).unwrap().settle(sent)
}

#[test]
fn a_try_calls_wrong_only_what_the_server_does() {
    assert_eq!(
        tried(empty()),
        Tried::Answered,
        "a model that reasons has no room to answer in"
    );
    let page = Ok(Response {
        status: 200,
        retry_after: None,
        body: "<html>".to_owned(),
    });
    for wrong in [
        failure(404, "No such path"),
        failure(400, "mm is not a valid model ID"),
        page,
    ] {
        assert!(matches!(tried(wrong), Tried::Wrong(_)));
    }
    let down = Err(Fault::Unreachable("refused".to_owned()));
    for unknown in [
        down,
        failure(401, "No key"),
        failure(503, "Loading model"),
        failure(400, "Too few tokens"),
    ] {
        assert!(matches!(tried(unknown), Tried::Unknown(_)));
    }
}

#[test]
fn a_freeze_tries_each_model_once_unless_it_has_answered() {
    let names = |fixture: &TestStudy| -> Vec<String> {
        fixture
            .study
            .models_to_try(None, &Command::Freeze)
            .into_iter()
            .map(|caller| caller.model)
            .collect()
    };
    let mut fixture = draft("judge");
    assert_eq!(names(&fixture), ["model-x", "judge"]);
    fixture = fixture.then(Command::Freeze, &[]);
    call(&mut fixture, Work::Generate, healthy).unwrap();
    assert_eq!(names(&fixture.then(Command::Clone, &[])), ["judge"]);
}

#[test]
fn a_mistyped_judge_is_corrected_on_the_record_and_one_that_has_answered_is_not() {
    let mut fixture = draft("jduge");
    fixture.refuses(renaming("jduge", "judge"), &[], "correction-refused");
    fixture = fixture.then(Command::Freeze, &[]);
    call(&mut fixture, Work::Generate, healthy).unwrap();
    fixture.refuses(renaming("model-x", "model-y"), &[], "correction-refused");
    fixture = fixture.then(Command::Seal, &[]);
    assert_eq!(
        call(&mut fixture, Work::Judge, healthy).unwrap_err().code,
        "not-a-chat-endpoint"
    );

    fixture.refuses(renaming("jduge", "jduge"), &[], "correction-same");
    fixture = fixture
        .then(renaming("jduge", "jugde"), &[])
        .then(renaming("jugde", "judge"), &[]);
    call(&mut fixture, Work::Judge, healthy).unwrap();
    fixture.refuses(renaming("judge", "kinder"), &[], "correction-refused");
    fixture = fixture.then(EVALUATE, &[]);
    assert_says(
        &fixture.view().deviations.join(" "),
        "A model was corrected",
    );
    assert_verifies(&fixture.study);
}

#[test]
fn what_a_wrong_model_said_is_set_aside_and_logged_under_its_own_name() {
    let mut fixture = draft("judge").then(Command::Freeze, &[]);
    assert!(call(&mut fixture, Work::Generate, |_| empty()).is_err());
    let wasted = fixture.view().replies;
    fixture = fixture.then(renaming("model-x", "model-y"), &[]);
    assert_eq!(fixture.view().outputs.done, 0);
    call(&mut fixture, Work::Generate, |_| Ok(response("An answer"))).unwrap();
    let log = fixture.study.call_log(fixture.run()).unwrap();
    assert_eq!(log.matches("model-x").count(), wasted);
    assert_eq!(log.matches("model-y").count(), 12);
    assert_verifies(&fixture.study);
}

#[test]
fn unusable_replies_are_asked_for_again_until_the_run_has_scores() {
    let fails_terse = |request: Value| {
        if text_of(&request).contains("briefly") {
            empty()
        } else {
            healthy(request)
        }
    };
    let mut fixture = draft("judge").then(Command::Freeze, &[]);
    fixture.refuses(Command::AskAgain, &[], "ask-again-nothing");
    call(&mut fixture, Work::Generate, fails_terse).unwrap();
    assert_eq!(
        fixture.view().recovery.unusable.unwrap(),
        "6 of 12 replies cannot be used: cut off (6)."
    );

    let mut sealed = fixture.clone().then(Command::Seal, &[]);
    sealed.refuses(Command::AskAgain, &[], "ask-again-nothing");
    call(&mut sealed, Work::Judge, |_| Ok(response(PROSE))).unwrap();
    sealed
        .then(EVALUATE, &[])
        .refuses(Command::AskAgain, &[], "ask-again-late");

    fixture = fixture.then(Command::AskAgain, &[]);
    assert_eq!(job(&fixture.study, Work::Generate).status.total, 6);
    assert!(
        !fixture.view().deviations.join(" ").contains("terse"),
        "nothing is told by condition yet"
    );
    call(&mut fixture, Work::Generate, healthy).unwrap();
    fixture = fixture.then(Command::Seal, &[]);
    call(&mut fixture, Work::Judge, healthy).unwrap();
    fixture = fixture.then(EVALUATE, &[]);
    assert_says(
        &fixture.view().deviations.join(" "),
        "by condition: terse (6)",
    );
    assert_eq!(
        fixture.view().replies,
        12 + 6 + 12,
        "what was set aside was paid for"
    );
    assert_verifies(&fixture.study);
}

#[test]
fn connections_that_drop_in_the_first_wave_are_retried_and_a_server_that_forbids_the_page_is_named()
{
    let fixture = draft("judge").then(Command::Freeze, &[]);
    let blocked = || Err(Fault::Blocked("http://page".to_owned()));
    let mut wave = Job::new(
        fixture.run(),
        JobOptions {
            concurrency: 2,
            ..options()
        },
    )
    .unwrap();
    let slow = wave.next(0).unwrap();
    for now_ms in [0, 100_000] {
        let dropped = wave.next(now_ms).unwrap();
        wave.settle(dropped, blocked(), 1, now_ms);
    }
    assert!(
        wave.settle(slow, Ok(response("An answer")), 1, 100_000)
            .is_some()
    );
    let (replies, ended) = drive(wave, healthy);
    assert_eq!(replies.len(), 11);
    assert_eq!(ended, Ok(()));

    let (_, ended) = drive(job(&fixture.study, Work::Generate), |_| blocked());
    assert_eq!(ended.unwrap_err().code, "endpoint-blocked");
}

/// As the hosts run it. `fault` may answer in the script's place. Returns how the goal stands.
pub fn run_loop(
    research: &mut TestResearch,
    mut fault: impl FnMut(&Value) -> Option<Sent>,
) -> Value {
    while let Some(Due { scope, job, .. }) = research.advance() {
        let (replies, ended) = drive(job, |request| {
            fault(&request).unwrap_or_else(|| Ok(response(&research.reply(request))))
        });
        if !replies.is_empty() {
            research
                .perform(scope.run(), Command::of_replies(scope, replies), &[])
                .unwrap();
        }
        if let Err(problem) = ended {
            research
                .with_host(|study, host| study.give_up(&problem, host))
                .unwrap();
            break;
        }
    }
    research.topic(ResearchTopic::Outcome)
}

/// Answers 404 to a request for the model `typo`, and leaves the others alone.
pub fn unknown_model(request: &Value) -> Option<Sent> {
    (request["model"] == "typo").then(|| failure(404, "No such model"))
}

#[test]
fn a_goal_with_a_mistyped_model_goes_on_once_it_is_corrected() {
    for role in ["proposer", "reviewer"] {
        let mut research = TestResearch::new(goal(
            &GOAL.replace(&format!("model = '{role}'"), "model = 'typo'"),
        ));
        assert_eq!(run_loop(&mut research, unknown_model)["ending"], "blocked");
        research.perform(None, renaming("typo", role), &[]).unwrap();
        assert_eq!(
            run_loop(&mut research, unknown_model)["ending"],
            "converged"
        );
        assert_says(
            &research_view::topic(&research.study, ResearchTopic::Outcome, research.now_ms)
                .unwrap()
                .notes
                .join(" "),
            "A model was corrected",
        );
        assert_verifies(&research.study);
    }
}

#[test]
fn a_loop_scores_no_run_whose_server_broke() {
    let mut research = TestResearch::new(goal(GOAL));
    let mut answered = 0;
    let outcome = run_loop(&mut research, |request| {
        answered += 1;
        (request["model"] == "subject" && answered > 10).then(empty)
    });
    assert_eq!(outcome["ending"], "blocked");
    assert_says(outcome["reason"].as_str().unwrap(), "cannot be used");
    assert!(
        research
            .study
            .runs()
            .iter()
            .all(|run| run.state < RunState::Sealed)
    );

    let broken: Vec<u32> = research
        .study
        .runs()
        .iter()
        .filter(|run| run.unusable_replies().is_some())
        .map(|run| run.id)
        .collect();
    assert_eq!(broken.len(), 1, "no further cycle is spent on it");
    research
        .perform(Some(broken[0]), Command::AskAgain, &[])
        .unwrap();
    assert_eq!(run_loop(&mut research, |_| None)["ending"], "converged");
}
