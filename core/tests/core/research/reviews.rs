//! Who may review, what a review must hold, and how several add up.

use std::rc::Rc;

use sealbook_core::research_view::ResearchTopic;
use sealbook_core::{Source, research_view};
use sealbook_study::research::*;
use sealbook_study::run::RunState;
use sealbook_study::run::model::Caller;
use sealbook_study::run::rating::{AnswerSheet, Packet};
use sealbook_study::study::Command;
use serde_json::json;

use super::harness::*;
use super::steps::*;
use crate::harness::{TestStudy, assert_says};

fn commented(comments: &str) -> ResearchStep {
    ResearchStep::Review(
        Review::new(1, "Made-up Reviewer".into(), [3, 3, 3, 3, 5, 4], comments).into(),
    )
}

fn asking(task: AskTask, model: &str) -> ResearchStep {
    Ask::step(
        task,
        Caller {
            endpoint: ENDPOINT.into(),
            model: model.into(),
            ..Caller::default()
        },
    )
}

/// The step that invites somebody to review a run.
pub fn invite(run: u32, reviewer: &str) -> ResearchStep {
    ResearchStep::Invite {
        run,
        reviewer: reviewer.into(),
        packet: String::new(),
    }
}

/// The first `scales` get their highest score.
pub fn returned(packet: &Packet, scales: usize, comments: &str) -> Source {
    let mut sheet = AnswerSheet::new(packet.clone());
    for (index, (_, top)) in SCALES.iter().take(scales).enumerate() {
        sheet.answer(0, index, Ok(*top as usize - 1), 10);
    }
    sheet.answer(0, SCALES.len(), Err(comments.to_owned()), 20);
    Source::new("return.json", sheet.to_return().to_json())
}

impl TestResearch {
    fn asked(self, task: AskTask, model: &str) -> Self {
        let mut research = self.then(asking(task, model));
        research.answer(research.study.asked(&options()).unwrap().unwrap(), 1);
        research
            .with_host(|study, host| study.carry_on(host))
            .unwrap();
        research
    }
}

#[test]
fn an_author_cannot_review_however_the_name_is_typed() {
    let research = TestResearch::governed();
    for name in ["Made-up Author", " made-up  AUTHOR ", "person-2"] {
        assert_says(
            &research.refuses(reviewed(1, name, 6), "review-by-author"),
            "Made-up Author is an author",
        );
        research.refuses(invite(1, name), "review-by-author");
    }
    TestResearch::of(TestStudy::at(RunState::Evaluated, ""))
        .refuses(reviewed(1, "Anybody", 6), "review-no-author");
    TestResearch::of(TestStudy::at(RunState::Sealed, ""))
        .with_people()
        .refuses(reviewed(1, "Anybody", 6), "not-evaluated");

    let research = research.then(reviewed(1, PI, 6));
    research.catches("person-1", "person-2", "is an author");
    assert_eq!(research.topic(ResearchTopic::Reviews(1))["overall"], 6);
    assert_eq!(
        research
            .then(assign(PI, Duty::Author))
            .topic(ResearchTopic::Reviews(1))["overall"],
        json!(null)
    );
    let harsh = TestResearch::governed()
        .then(reviewed(1, "Harsh", 3))
        .then(reviewed(1, "Kind", 5));
    assert_eq!(
        harsh
            .then(assign("Harsh", Duty::Author))
            .topic(ResearchTopic::Reviews(1))["overall"],
        3
    );
}

#[test]
fn every_comment_cites_something_that_exists_and_every_score_is_on_its_scale() {
    let research = TestResearch::governed();
    let last = research.study.events().len() - 1;
    assert_says(
        &research.refuses(
            commented("Fine [event:1]\nLooks good"),
            "review-cites-nothing",
        ),
        "comment 2",
    );
    research.refuses(commented(" "), "review-no-comment");
    for missing in [
        format!("[event:{}]", last + 1),
        "[result:1:wrong]".into(),
        "[result:2:correct]".into(),
    ] {
        research.refuses(commented(&missing), "citation-unknown");
    }
    for (index, (_, top)) in SCALES.into_iter().enumerate() {
        for score in [0, top + 1] {
            let scores = std::array::from_fn(|position| if position == index { score } else { 1 });
            research.refuses(
                ResearchStep::Review(Review::new(1, "R".into(), scores, "[event:1]").into()),
                "review-off-scale",
            );
        }
    }
    let research = research.then(commented(&format!(
        "Sound [Result:1:correct]\n\nAnd [event:{last}]"
    )));
    research.catches(
        r#"[{"result":{"metric":"correct","run":1}}]"#,
        "[]",
        "cites nothing",
    );
}

#[test]
fn a_packet_holds_the_record_and_no_case_and_its_return_is_the_review() {
    let research = TestResearch::governed();
    let seq = research.study.events().len();
    let mut research = research.then(invite(1, "Made-up Reviewer"));
    let packet = research_view::review_packet(&research.study, seq).unwrap();
    assert_says(&packet.to_json(), "[result:1:correct] terse − plain");
    assert!(
        ["Question 1", "gold-", "guess-"]
            .iter()
            .all(|secret| !packet.to_json().contains(secret))
    );
    assert_eq!(
        research_view::research_view(&research.study, 0).invitations,
        [(seq, 1, "Made-up Reviewer".to_owned())]
    );

    let mut refusal = |file| {
        research
            .perform(None, Command::AddReview, &[file])
            .unwrap_err()
            .code
    };
    assert_eq!(
        refusal(returned(&packet, 5, "Good [event:1]")),
        "review-unscored"
    );
    assert_eq!(
        refusal(returned(&packet, 6, "Good")),
        "review-cites-nothing"
    );
    let of_raters = TestStudy::at(RunState::Evaluated, "").packet("first rater");
    assert_eq!(
        refusal(crate::harness::filled_in(of_raters)),
        "review-unknown-packet"
    );
    research
        .perform(
            None,
            Command::AddReview,
            &[returned(&packet, 6, "Good [event:1]")],
        )
        .unwrap();
    let review = &research.topic(ResearchTopic::Reviews(1))["reviews"][0];
    assert_eq!(review["scores"]["overall"], json!(6));
    assert_eq!(review["is_model"], json!(false));
    assert_eq!(
        research_view::research_view(&research.study, 0).invitations,
        []
    );
    research.verifies();
}

#[test]
fn models_are_marked_and_asked_once_and_the_lowest_counts_until_a_chair_sums_up() {
    let mut research = TestResearch::governed();
    research.overall = Rc::new(|model| model.len() as u32);
    let mut pretended = Review::new(1, "kind".into(), [1; 6], "[event:1]");
    pretended.is_model = true;
    let research = research.asked(AskTask::Review(1), "kindly");
    research.refuses(ResearchStep::Review(pretended.into()), "review-unasked");
    research.refuses(asking(AskTask::Review(1), "kindly"), "review-given");
    research.refuses(asking(AskTask::Chair(1), "head"), "review-chair-early");
    let research = research.asked(AskTask::Review(1), "no");
    let explanation = research_view::topic(&research.study, ResearchTopic::Reviews(1), 0).unwrap();
    assert_eq!(explanation.json["overall"], json!(2));
    assert!(!explanation.holds());
    assert_says(
        &explanation.notes.concat(),
        "a signal, not proof.Only models have reviewed this.",
    );
    assert!(
        !text_of(&research.sent[1]).contains("A scripted remark"),
        "a reviewer sees no other review"
    );

    let research = research.asked(AskTask::Chair(1), "head");
    assert_says(text_of(&research.sent[2]), "A scripted remark");
    assert_eq!(research.topic(ResearchTopic::Reviews(1))["overall"], 4);
    let doers: Vec<&str> = research
        .study
        .events()
        .iter()
        .rev()
        .take(3)
        .map(|event| event.actor.as_str())
        .collect();
    assert_eq!(doers, ["model", "author-1", "author-1"]);
    let research = research.asked(AskTask::Review(1), "later");
    research.refuses(asking(AskTask::Chair(1), "kinder"), "review-given");
    assert_eq!(research.topic(ResearchTopic::Reviews(1))["overall"], 4);
    assert_eq!(
        research
            .clone()
            .asked(AskTask::Review(1), "low")
            .topic(ResearchTopic::Reviews(1))["overall"],
        3
    );
    research.verifies();
}
