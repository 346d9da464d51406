//! Who may review, what a review must hold, and how several add up.

use std::rc::Rc;

use sealbook_core::Source;
use sealbook_core::research_view::ResearchTopic;
use sealbook_study::research::*;
use sealbook_study::run::RunState;
use sealbook_study::run::model::Caller;
use sealbook_study::run::rating::{AnswerSheet, Packet};
use sealbook_study::study::Command;
use serde_json::json;

use super::rig::*;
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

impl Rig {
    fn asked(self, task: AskTask, model: &str) -> Self {
        let mut rig = self.then(asking(task, model));
        rig.answer(rig.book.asked(&options()).unwrap().unwrap(), 1);
        rig.with_host(|book, host| book.carry_on(host)).unwrap();
        rig
    }
}

#[test]
fn an_author_cannot_review_however_the_name_is_typed() {
    let rig = Rig::governed();
    for name in ["Made-up Author", " made-up  AUTHOR ", "person-2"] {
        assert_says(
            &rig.refuses(reviewed(1, name, 6), "review-by-author"),
            "Made-up Author is an author",
        );
        rig.refuses(invite(1, name), "review-by-author");
    }
    Rig::of(TestStudy::at(RunState::Evaluated, ""))
        .refuses(reviewed(1, "Anybody", 6), "review-no-author");
    Rig::of(TestStudy::at(RunState::Sealed, ""))
        .with_people()
        .refuses(reviewed(1, "Anybody", 6), "not-evaluated");

    let rig = rig.then(reviewed(1, PI, 6));
    rig.catches("person-1", "person-2", "is an author");
    assert_eq!(rig.topic(ResearchTopic::Reviews(1))["overall"], 6);
    assert_eq!(
        rig.then(assign(PI, Duty::Author))
            .topic(ResearchTopic::Reviews(1))["overall"],
        json!(null)
    );
    let harsh = Rig::governed()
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
    let rig = Rig::governed();
    let last = rig.book.events().len() - 1;
    assert_says(
        &rig.refuses(
            commented("Fine [event:1]\nLooks good"),
            "review-cites-nothing",
        ),
        "comment 2",
    );
    rig.refuses(commented(" "), "review-no-comment");
    for missing in [
        format!("[event:{}]", last + 1),
        "[result:1:wrong]".into(),
        "[result:2:correct]".into(),
    ] {
        rig.refuses(commented(&missing), "citation-unknown");
    }
    for (index, (_, top)) in SCALES.into_iter().enumerate() {
        for score in [0, top + 1] {
            let scores = std::array::from_fn(|own| if own == index { score } else { 1 });
            rig.refuses(
                ResearchStep::Review(Review::new(1, "R".into(), scores, "[event:1]").into()),
                "review-off-scale",
            );
        }
    }
    let rig = rig.then(commented(&format!(
        "Sound [Result:1:correct]\n\nAnd [event:{last}]"
    )));
    rig.catches(
        r#"[{"result":{"metric":"correct","run":1}}]"#,
        "[]",
        "cites nothing",
    );
}

#[test]
fn a_packet_holds_the_record_and_no_case_and_its_return_is_the_review() {
    let rig = Rig::governed();
    let seq = rig.book.events().len();
    let mut rig = rig.then(invite(1, "Made-up Reviewer"));
    let packet = sealbook_core::research_view::review_packet(&rig.book, seq).unwrap();
    assert_says(&packet.to_json(), "[result:1:correct] terse − plain");
    assert!(
        ["Question 1", "gold-", "guess-"]
            .iter()
            .all(|secret| !packet.to_json().contains(secret))
    );
    assert_eq!(
        sealbook_core::research_view::research_view(&rig.book, 0).invitations,
        [(seq, 1, "Made-up Reviewer".to_owned())]
    );

    let mut refusal = |file| {
        rig.perform(None, Command::AddReview, &[file])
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
    rig.perform(
        None,
        Command::AddReview,
        &[returned(&packet, 6, "Good [event:1]")],
    )
    .unwrap();
    let review = &rig.topic(ResearchTopic::Reviews(1))["reviews"][0];
    assert_eq!(
        (&review["scores"]["overall"], &review["is_model"]),
        (&json!(6), &json!(false))
    );
    assert_eq!(
        sealbook_core::research_view::research_view(&rig.book, 0).invitations,
        []
    );
    rig.verifies();
}

#[test]
fn models_are_marked_and_asked_once_and_the_lowest_counts_until_a_chair_sums_up() {
    let mut rig = Rig::governed();
    rig.overall = Rc::new(|model| model.len() as u32);
    let mut pretended = Review::new(1, "kind".into(), [1; 6], "[event:1]");
    pretended.is_model = true;
    let rig = rig.asked(AskTask::Review(1), "kindly");
    rig.refuses(ResearchStep::Review(pretended.into()), "review-unasked");
    rig.refuses(asking(AskTask::Review(1), "kindly"), "review-given");
    rig.refuses(asking(AskTask::Chair(1), "head"), "review-chair-early");
    let rig = rig.asked(AskTask::Review(1), "no");
    let explanation =
        sealbook_core::research_view::topic(&rig.book, ResearchTopic::Reviews(1), 0).unwrap();
    assert_eq!(
        (&explanation.json["overall"], explanation.holds()),
        (&json!(2), false)
    );
    assert_says(
        &explanation.notes.concat(),
        "a signal, not proof.Only models have reviewed this.",
    );
    assert!(
        !text_of(&rig.sent[1]).contains("A scripted remark"),
        "a reviewer sees no other review"
    );

    let rig = rig.asked(AskTask::Chair(1), "head");
    assert_says(text_of(&rig.sent[2]), "A scripted remark");
    assert_eq!(rig.topic(ResearchTopic::Reviews(1))["overall"], 4);
    let doers: Vec<&str> = rig
        .book
        .events()
        .iter()
        .rev()
        .take(3)
        .map(|event| event.actor.as_str())
        .collect();
    assert_eq!(doers, ["model", "author-1", "author-1"]);
    let rig = rig.asked(AskTask::Review(1), "later");
    rig.refuses(asking(AskTask::Chair(1), "kinder"), "review-given");
    assert_eq!(rig.topic(ResearchTopic::Reviews(1))["overall"], 4);
    assert_eq!(
        rig.clone()
            .asked(AskTask::Review(1), "low")
            .topic(ResearchTopic::Reviews(1))["overall"],
        3
    );
    rig.verifies();
}
