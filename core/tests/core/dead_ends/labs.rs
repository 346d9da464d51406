//! In a Persona Lab.

use std::cell::Cell;
use std::rc::Rc;

use sealbook_core::lab_view::{Action, LabForm, Look};
use sealbook_core::{lab_view, view};
use sealbook_study::persona::{LabStep, Protocol, Purge, RunPurpose};

use super::*;
use crate::harness::{EVALUATE, assert_says};
use crate::persona::harness::{TestLab, add, freeze, panel, protocol};

/// From now on, the first `count` replies that have this key come as prose.
fn break_replies(lab: &mut TestLab, key: &'static str, count: usize) {
    let left = Cell::new(count);
    lab.tamper = Rc::new(move |reply| {
        if reply.get(key).is_some() && left.get() > 0 {
            left.set(left.get() - 1);
            *reply = json!(PROSE);
        }
    });
}

fn mend_and_ask_again(mut lab: TestLab) -> TestLab {
    assert!(matches!(lab.next(), Action::AskAgain(_)));
    break_replies(&mut lab, "plan", 0);
    lab.attempt(Command::AskAgain, &[]).unwrap();
    lab.finish()
}

fn answer_all(lab: &mut TestLab) {
    while let Action::Call(_, work) = lab.next() {
        lab.answer(work);
    }
}

fn notes(lab: &TestLab) -> String {
    lab_view::lab_view(&lab.study).unwrap().notes.join(" ")
}

fn offered(lab: &TestLab) -> Vec<Action> {
    lab_view::lab_view(&lab.study)
        .unwrap()
        .offers
        .into_iter()
        .map(|offer| offer.action)
        .collect()
}

fn final_started() -> TestLab {
    let lab = TestLab::seeded(protocol()).then(freeze());
    let purge = Purge {
        owner: "A made-up owner".to_owned(),
        ..lab_view::lab_view(&lab.study).unwrap().purge
    };
    lab.then(LabStep::Purge(purge))
        .then(LabStep::Start(RunPurpose::Final))
}

fn final_pairs(lab: &TestLab) -> Value {
    lab.look(Look::Final)["results"]["contrasts"][0]["n"].clone()
}

#[test]
fn broken_predictions_stop_the_final_test_before_its_reveal() {
    let mut lab = final_started();
    break_replies(&mut lab, "plan", usize::MAX);
    answer_all(&mut lab);
    assert_eq!(offered(&lab), [Action::AskAgain(1)]);
    assert_says(&notes(&lab), "stays unopened");
    assert_eq!(
        lab.attempt(Command::Seal, &[]).unwrap_err().code,
        "final-predictions-unusable"
    );
    lab.refuses(LabStep::Reveal, "too-early");

    let mut abandoned = lab.clone();
    abandoned
        .attempt(
            Command::Abandon {
                reason: "A broken server".to_owned(),
            },
            &[],
        )
        .unwrap();
    abandoned.then(LabStep::Start(RunPurpose::Final));

    let lab = mend_and_ask_again(lab);
    assert_eq!(final_pairs(&lab), 12);
    assert_verifies(&lab.study);
}

#[test]
fn a_labeller_that_answers_in_prose_labels_the_final_test_again() {
    let mut lab = final_started();
    answer_all(&mut lab);
    lab = lab.then(LabStep::Reveal);
    break_replies(&mut lab, "action", usize::MAX);
    answer_all(&mut lab);
    assert_eq!(
        lab.attempt(EVALUATE, &[]).unwrap_err().code,
        "final-labels-unusable"
    );
    lab.clone()
        .attempt(
            Command::Evaluate {
                missing_reason: Some("It will not mend".to_owned()),
            },
            &[],
        )
        .unwrap();

    let lab = mend_and_ask_again(lab);
    assert_eq!(final_pairs(&lab), 12);
    assert_verifies(&lab.study);
}

#[test]
fn abandoning_a_revealed_final_test_is_warned_of_and_then_said_truly() {
    let warning =
        |lab: &TestLab| view::recovery(&lab.study, lab.study.run(None).unwrap()).abandon_warning;
    let mut lab = final_started();
    answer_all(&mut lab);
    assert_eq!(warning(&lab), None);
    lab = lab.then(LabStep::Reveal);
    assert_says(&warning(&lab).unwrap(), "never have a final result");
    lab.attempt(
        Command::Abandon {
            reason: "Tired".to_owned(),
        },
        &[],
    )
    .unwrap();
    assert_says(
        &lab_view::lab_view(&lab.study).unwrap().sentence,
        "no final result",
    );
    assert_says(&notes(&lab), "revealed and then abandoned");
}

#[test]
fn a_first_look_with_broken_replies_says_why_and_makes_new_calls() {
    let mut lab = TestLab::seeded(protocol()).then(LabStep::Start(RunPurpose::FirstLook));
    break_replies(&mut lab, "plan", usize::MAX);
    answer_all(&mut lab);
    assert_says(
        &notes(&lab),
        "24 of 24 replies cannot be used: outside the schema (24)",
    );
    assert_eq!(mend_and_ask_again(lab.clone()).sent.len(), 48);

    lab.attempt(Command::Seal, &[]).unwrap();
    break_replies(&mut lab, "plan", 0);
    assert_eq!(
        lab.run(RunPurpose::FirstLook).sent.len(),
        48,
        "a later look reuses no failure"
    );
}

#[test]
fn five_failed_predictions_of_a_panel_are_asked_for_again_or_replaced_with_a_warning() {
    let candidates = LabStep::Candidates(vec![add("C2", "good", "It fixes")]);
    let unscreened = TestLab::developed(protocol())
        .then(panel())
        .then(candidates);
    assert_says(
        &lab_view::lab_view(&unscreened.study).unwrap().unscreened[0].value,
        "It fixes",
    );
    let mut lab = unscreened
        .run(RunPurpose::Screen)
        .then(LabStep::Start(RunPurpose::Compare));
    assert_eq!(lab_view::lab_view(&lab.study).unwrap().unscreened, []);
    break_replies(&mut lab, "plan", 15);
    answer_all(&mut lab);
    let mut all_failed = lab.clone();

    lab.attempt(Command::AskAgain, &[]).unwrap();
    break_replies(&mut lab, "plan", 5);
    answer_all(&mut lab);
    assert!(matches!(
        offered(&lab)[..],
        [Action::Seal(_), Action::AskAgain(_)]
    ));
    let mut mended = lab.clone();
    mended.attempt(Command::AskAgain, &[]).unwrap();
    assert_eq!(mended.finish().look(Look::Selection(1))["selected"], "C2");

    let mut held = lab.finish();
    held.refuses(LabStep::Start(RunPurpose::Rerate), "rerate-nothing");
    assert_eq!(held.next(), Action::Do(LabStep::Repanel));
    assert_eq!(
        held.attempt(Command::AskAgain, &[]).unwrap_err().code,
        "ask-again-late"
    );

    all_failed.attempt(Command::Seal, &[]).unwrap();
    assert_says(&notes(&all_failed.finish()), "would end with no selection");
}

#[test]
fn a_model_that_was_mistyped_at_import_is_corrected_for_every_later_run() {
    let mut mistyped = protocol();
    mistyped.model.model = "typo".to_owned();
    let mut lab = TestLab::seeded(
        Protocol {
            labeller: None,
            ..mistyped
        }
        .solo(),
    )
    .then(freeze());
    lab = lab.then(LabStep::Start(RunPurpose::Development));
    lab.attempt(renaming("typo", "script"), &[]).unwrap();
    let lab = lab.finish().run(RunPurpose::Block);
    assert!(!lab.sent.is_empty() && lab.sent.iter().all(|request| request["model"] == "script"));
    assert_says(
        &view::run_view(&lab.study, lab.study.run(None).unwrap())
            .deviations
            .join(" "),
        "A model was corrected",
    );
    assert_verifies(&lab.study);
}

#[test]
fn a_longer_chat_can_be_added_before_the_freeze_too() {
    assert!(offered(&TestLab::seeded(protocol())).contains(&Action::Fill(LabForm::Import)));
}

#[test]
fn the_loops_diagnosis_is_shown_in_words() {
    let told = json!({
        "outcome": "More hits",
        "findings": [],
        "last_reviews": [{"comments": ["Too vague"]}],
    });
    let lab = TestLab::developed(protocol()).then(LabStep::Panel {
        focus: None,
        diagnosis: told.to_string(),
    });
    let shown = &lab_view::look(&lab.study, Look::Panel(1)).unwrap().notes[0];
    assert_says(
        shown,
        "for the goal “More hits”. The last reviews said: Too vague",
    );
    assert!(!shown.contains('{'));
}
