//! In a Persona Lab.

use std::cell::Cell;
use std::rc::Rc;

use sealbook_core::lab_view::{Action, LabForm, Look};
use sealbook_study::persona::{LabStep, Protocol, Purge, RunPurpose};

use super::*;
use crate::harness::{EVALUATE, assert_says};
use crate::persona::bench::{Bench, add, freeze, panel, protocol};

/// From now on, the first `count` replies that have this key come as prose.
fn break_replies(bench: &mut Bench, key: &'static str, count: usize) {
    let left = Cell::new(count);
    bench.tamper = Rc::new(move |reply| {
        if reply.get(key).is_some() && left.get() > 0 {
            left.set(left.get() - 1);
            *reply = json!(PROSE);
        }
    });
}

fn mend_and_ask_again(mut bench: Bench) -> Bench {
    assert!(matches!(bench.next(), Action::AskAgain(_)));
    break_replies(&mut bench, "plan", 0);
    bench.attempt(Command::AskAgain, &[]).unwrap();
    bench.finish()
}

fn answer_all(bench: &mut Bench) {
    while let Action::Call(_, work) = bench.next() {
        bench.answer(work);
    }
}

fn notes(bench: &Bench) -> String {
    sealbook_core::lab_view::lab_view(&bench.book)
        .unwrap()
        .notes
        .join(" ")
}

fn offered(bench: &Bench) -> Vec<Action> {
    sealbook_core::lab_view::lab_view(&bench.book)
        .unwrap()
        .offers
        .into_iter()
        .map(|offer| offer.action)
        .collect()
}

fn final_started() -> Bench {
    let bench = Bench::seeded(protocol()).then(freeze());
    let purge = Purge {
        owner: "A made-up owner".to_owned(),
        ..sealbook_core::lab_view::lab_view(&bench.book)
            .unwrap()
            .purge
    };
    bench
        .then(LabStep::Purge(purge))
        .then(LabStep::Start(RunPurpose::Final))
}

fn final_pairs(bench: &Bench) -> Value {
    bench.look(Look::Final)["results"]["contrasts"][0]["n"].clone()
}

#[test]
fn broken_predictions_stop_the_final_test_before_its_reveal() {
    let mut bench = final_started();
    break_replies(&mut bench, "plan", usize::MAX);
    answer_all(&mut bench);
    assert_eq!(offered(&bench), [Action::AskAgain(1)]);
    assert_says(&notes(&bench), "stays unopened");
    assert_eq!(
        bench.attempt(Command::Seal, &[]).unwrap_err().code,
        "final-predictions-unusable"
    );
    bench.refuses(LabStep::Reveal, "too-early");

    let mut abandoned = bench.clone();
    abandoned
        .attempt(
            Command::Abandon {
                reason: "A broken server".to_owned(),
            },
            &[],
        )
        .unwrap();
    abandoned.then(LabStep::Start(RunPurpose::Final));

    let bench = mend_and_ask_again(bench);
    assert_eq!(final_pairs(&bench), 12);
    assert_verifies(&bench.book);
}

#[test]
fn a_labeller_that_answers_in_prose_labels_the_final_test_again() {
    let mut bench = final_started();
    answer_all(&mut bench);
    bench = bench.then(LabStep::Reveal);
    break_replies(&mut bench, "action", usize::MAX);
    answer_all(&mut bench);
    assert_eq!(
        bench.attempt(EVALUATE, &[]).unwrap_err().code,
        "final-labels-unusable"
    );
    bench
        .clone()
        .attempt(
            Command::Evaluate {
                missing_reason: Some("It will not mend".to_owned()),
            },
            &[],
        )
        .unwrap();

    let bench = mend_and_ask_again(bench);
    assert_eq!(final_pairs(&bench), 12);
    assert_verifies(&bench.book);
}

#[test]
fn abandoning_a_revealed_final_test_is_warned_of_and_then_said_truly() {
    let warning = |bench: &Bench| {
        sealbook_core::view::recovery(&bench.book, bench.book.run(None).unwrap()).abandon_warning
    };
    let mut bench = final_started();
    answer_all(&mut bench);
    assert_eq!(warning(&bench), None);
    bench = bench.then(LabStep::Reveal);
    assert_says(&warning(&bench).unwrap(), "never have a final result");
    bench
        .attempt(
            Command::Abandon {
                reason: "Tired".to_owned(),
            },
            &[],
        )
        .unwrap();
    assert_says(
        &sealbook_core::lab_view::lab_view(&bench.book)
            .unwrap()
            .sentence,
        "no final result",
    );
    assert_says(&notes(&bench), "revealed and then abandoned");
}

#[test]
fn a_first_look_with_broken_replies_says_why_and_makes_new_calls() {
    let mut bench = Bench::seeded(protocol()).then(LabStep::Start(RunPurpose::FirstLook));
    break_replies(&mut bench, "plan", usize::MAX);
    answer_all(&mut bench);
    assert_says(
        &notes(&bench),
        "24 of 24 replies cannot be used: outside the schema (24)",
    );
    assert_eq!(mend_and_ask_again(bench.clone()).sent.len(), 48);

    bench.attempt(Command::Seal, &[]).unwrap();
    break_replies(&mut bench, "plan", 0);
    assert_eq!(
        bench.run(RunPurpose::FirstLook).sent.len(),
        48,
        "a later look reuses no failure"
    );
}

#[test]
fn five_failed_predictions_of_a_panel_are_asked_for_again_or_replaced_with_a_warning() {
    let candidates = LabStep::Candidates(vec![add("C2", "good", "It fixes")]);
    let unscreened = Bench::developed(protocol()).then(panel()).then(candidates);
    assert_says(
        &sealbook_core::lab_view::lab_view(&unscreened.book)
            .unwrap()
            .unscreened[0]
            .value,
        "It fixes",
    );
    let mut bench = unscreened
        .run(RunPurpose::Screen)
        .then(LabStep::Start(RunPurpose::Compare));
    assert_eq!(
        sealbook_core::lab_view::lab_view(&bench.book)
            .unwrap()
            .unscreened,
        []
    );
    break_replies(&mut bench, "plan", 15);
    answer_all(&mut bench);
    let mut all_failed = bench.clone();

    bench.attempt(Command::AskAgain, &[]).unwrap();
    break_replies(&mut bench, "plan", 5);
    answer_all(&mut bench);
    assert!(matches!(
        offered(&bench)[..],
        [Action::Seal(_), Action::AskAgain(_)]
    ));
    let mut mended = bench.clone();
    mended.attempt(Command::AskAgain, &[]).unwrap();
    assert_eq!(mended.finish().look(Look::Selection(1))["selected"], "C2");

    let mut held = bench.finish();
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
    let mut bench = Bench::seeded(
        Protocol {
            labeller: None,
            ..mistyped
        }
        .solo(),
    )
    .then(freeze());
    bench = bench.then(LabStep::Start(RunPurpose::Development));
    bench.attempt(renaming("typo", "script"), &[]).unwrap();
    let bench = bench.finish().run(RunPurpose::Block);
    assert!(
        !bench.sent.is_empty()
            && bench
                .sent
                .iter()
                .all(|request| request["model"] == "script")
    );
    assert_says(
        &sealbook_core::view::run_view(&bench.book, bench.book.run(None).unwrap())
            .deviations
            .join(" "),
        "A model was corrected",
    );
    assert_verifies(&bench.book);
}

#[test]
fn a_longer_chat_can_be_added_before_the_freeze_too() {
    assert!(offered(&Bench::seeded(protocol())).contains(&Action::Fill(LabForm::Import)));
}

#[test]
fn the_loops_diagnosis_is_shown_in_words() {
    let told = json!({"outcome": "More hits", "findings": [], "last_reviews": [{"comments": ["Too vague"]}]});
    let bench = Bench::developed(protocol()).then(LabStep::Panel {
        focus: None,
        diagnosis: told.to_string(),
    });
    let shown = &sealbook_core::lab_view::look(&bench.book, Look::Panel(1))
        .unwrap()
        .notes[0];
    assert_says(
        shown,
        "for the goal “More hits”. The last reviews said: Too vague",
    );
    assert!(!shown.contains('{'));
}
