//! In a plain study, and in a goal.

use sealbook_core::research_view::ResearchTopic;
use sealbook_study::run::RunState;
use sealbook_study::run::model::{Caller, ModelProbe, Tried};
use sealbook_study::study::Due;

use super::*;
use crate::harness::{EVALUATE, assert_says};
use crate::research::rig::{GOAL, Rig, goal};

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
    let names = |study: &TestStudy| -> Vec<String> {
        study
            .book
            .models_to_try(None, &Command::Freeze)
            .into_iter()
            .map(|caller| caller.model)
            .collect()
    };
    let mut study = draft("judge");
    assert_eq!(names(&study), ["model-x", "judge"]);
    study = study.then(Command::Freeze, &[]);
    call(&mut study, Work::Generate, healthy).unwrap();
    assert_eq!(names(&study.then(Command::Clone, &[])), ["judge"]);
}

#[test]
fn a_mistyped_judge_is_corrected_on_the_record_and_one_that_has_answered_is_not() {
    let mut study = draft("jduge");
    study.refuses(renaming("jduge", "judge"), &[], "correction-refused");
    study = study.then(Command::Freeze, &[]);
    call(&mut study, Work::Generate, healthy).unwrap();
    study.refuses(renaming("model-x", "model-y"), &[], "correction-refused");
    study = study.then(Command::Seal, &[]);
    assert_eq!(
        call(&mut study, Work::Judge, healthy).unwrap_err().code,
        "not-a-chat-endpoint"
    );

    study.refuses(renaming("jduge", "jduge"), &[], "correction-same");
    study = study
        .then(renaming("jduge", "jugde"), &[])
        .then(renaming("jugde", "judge"), &[]);
    call(&mut study, Work::Judge, healthy).unwrap();
    study.refuses(renaming("judge", "kinder"), &[], "correction-refused");
    study = study.then(EVALUATE, &[]);
    assert_says(&study.view().deviations.join(" "), "A model was corrected");
    assert_verifies(&study.book);
}

#[test]
fn what_a_wrong_model_said_is_set_aside_and_logged_under_its_own_name() {
    let mut study = draft("judge").then(Command::Freeze, &[]);
    assert!(call(&mut study, Work::Generate, |_| empty()).is_err());
    let wasted = study.view().replies;
    study = study.then(renaming("model-x", "model-y"), &[]);
    assert_eq!(study.view().outputs.done, 0);
    call(&mut study, Work::Generate, |_| Ok(response("An answer"))).unwrap();
    let log = study.book.call_log(study.run()).unwrap();
    assert_eq!(
        [
            log.matches("model-x").count(),
            log.matches("model-y").count()
        ],
        [wasted, 12]
    );
    assert_verifies(&study.book);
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
    let mut study = draft("judge").then(Command::Freeze, &[]);
    study.refuses(Command::AskAgain, &[], "ask-again-nothing");
    call(&mut study, Work::Generate, fails_terse).unwrap();
    assert_eq!(
        study.view().recovery.unusable.unwrap(),
        "6 of 12 replies cannot be used: cut off (6)."
    );

    let mut sealed = study.clone().then(Command::Seal, &[]);
    sealed.refuses(Command::AskAgain, &[], "ask-again-nothing");
    call(&mut sealed, Work::Judge, |_| Ok(response(PROSE))).unwrap();
    sealed
        .then(EVALUATE, &[])
        .refuses(Command::AskAgain, &[], "ask-again-late");

    study = study.then(Command::AskAgain, &[]);
    assert_eq!(job(&study.book, Work::Generate).status.total, 6);
    assert!(
        !study.view().deviations.join(" ").contains("terse"),
        "nothing is told by condition yet"
    );
    call(&mut study, Work::Generate, healthy).unwrap();
    study = study.then(Command::Seal, &[]);
    call(&mut study, Work::Judge, healthy).unwrap();
    study = study.then(EVALUATE, &[]);
    assert_says(
        &study.view().deviations.join(" "),
        "by condition: terse (6)",
    );
    assert_eq!(
        study.view().replies,
        12 + 6 + 12,
        "what was set aside was paid for"
    );
    assert_verifies(&study.book);
}

#[test]
fn connections_that_drop_in_the_first_wave_are_retried_and_a_server_that_forbids_the_page_is_named()
{
    let study = draft("judge").then(Command::Freeze, &[]);
    let blocked = || Err(Fault::Blocked("http://page".to_owned()));
    let mut wave = Job::new(
        study.run(),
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
    assert_eq!((replies.len(), ended), (11, Ok(())));

    let (_, ended) = drive(job(&study.book, Work::Generate), |_| blocked());
    assert_eq!(ended.unwrap_err().code, "endpoint-blocked");
}

/// As the hosts run it. `fault` may answer in the rig's place. Returns how the goal stands.
pub fn run_loop(rig: &mut Rig, mut fault: impl FnMut(&Value) -> Option<Sent>) -> Value {
    while let Some(Due { run, job, .. }) = rig.advance() {
        let (replies, ended) = drive(job, |request| {
            fault(&request).unwrap_or_else(|| Ok(response(&rig.reply(request))))
        });
        if !replies.is_empty() {
            rig.perform(Some(run), Command::AddReplies(replies), &[])
                .unwrap();
        }
        if let Err(problem) = ended {
            rig.with_host(|book, host| book.give_up(&problem, host))
                .unwrap();
            break;
        }
    }
    rig.topic(ResearchTopic::Outcome)
}

pub fn unknown_model(request: &Value) -> Option<Sent> {
    (request["model"] == "typo").then(|| failure(404, "No such model"))
}

#[test]
fn a_goal_with_a_mistyped_model_goes_on_once_it_is_corrected() {
    for role in ["proposer", "reviewer"] {
        let mut rig = Rig::new(goal(
            &GOAL.replace(&format!("model = '{role}'"), "model = 'typo'"),
        ));
        assert_eq!(run_loop(&mut rig, unknown_model)["ending"], "blocked");
        rig.perform(None, renaming("typo", role), &[]).unwrap();
        assert_eq!(run_loop(&mut rig, unknown_model)["ending"], "converged");
        assert_says(
            &sealbook_core::research_view::topic(&rig.book, ResearchTopic::Outcome, rig.now_ms)
                .unwrap()
                .notes
                .join(" "),
            "A model was corrected",
        );
        assert_verifies(&rig.book);
    }
}

#[test]
fn a_loop_scores_no_run_whose_server_broke() {
    let mut rig = Rig::new(goal(GOAL));
    let mut answered = 0;
    let outcome = run_loop(&mut rig, |request| {
        answered += 1;
        (request["model"] == "subject" && answered > 10).then(empty)
    });
    assert_eq!(outcome["ending"], "blocked");
    assert_says(outcome["reason"].as_str().unwrap(), "cannot be used");
    assert!(
        rig.book
            .runs()
            .iter()
            .all(|run| run.state < RunState::Sealed)
    );

    let broken: Vec<u32> = rig
        .book
        .runs()
        .iter()
        .filter(|run| run.unusable_in_words().is_some())
        .map(|run| run.id)
        .collect();
    assert_eq!(broken.len(), 1, "no further cycle is spent on it");
    rig.perform(Some(broken[0]), Command::AskAgain, &[])
        .unwrap();
    assert_eq!(run_loop(&mut rig, |_| None)["ending"], "converged");
}
