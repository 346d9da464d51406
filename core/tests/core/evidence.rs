//! The evidence class, and the count of earlier attempts.

use sealbook_core::{Evidence, Source};
use sealbook_study::run::{Made, RunState};
use sealbook_study::study::Command;

use crate::harness::*;

fn with_primary(metric: &str) -> TestStudy {
    let mut plan = plan(METRICS);
    for planned in &mut plan.metrics {
        planned.primary = planned.name == metric;
    }
    TestStudy::new(plan)
}

fn class(primary: &str, outputs_made: Option<Made>, scores_made: &[Option<Made>]) -> Evidence {
    let rated = with_primary(primary)
        .revealed(cases(), outputs(5), outputs_made)
        .rated();
    let scored = scores_made.iter().fold(rated, |fixture, &made| {
        fixture.then(add_scores(made), &[scores()])
    });
    scored.then(EVALUATE, &[]).results().evidence
}

#[test]
fn the_class_follows_what_the_primary_rests_on() {
    let table = [
        ("correct", AFTER, BEFORE, Evidence::Declared),
        ("correct", BEFORE, AFTER, Evidence::Exploratory),
        ("correct", None, AFTER, Evidence::Exploratory),
        ("judge", AFTER, AFTER, Evidence::Declared),
        ("judge", AFTER, BEFORE, Evidence::Exploratory),
        ("judge", AFTER, None, Evidence::Exploratory),
        ("judge", BEFORE, AFTER, Evidence::Exploratory),
        ("good", BEFORE, BEFORE, Evidence::PreregisteredRating),
        ("good", AFTER, BEFORE, Evidence::Declared),
    ];
    for (primary, outputs, scores, expected) in table {
        assert_eq!(
            class(primary, outputs, &[scores]),
            expected,
            "{primary}, {outputs:?}, {scores:?}"
        );
    }
    assert_eq!(
        compare(&[scores()]).unwrap().evidence,
        Evidence::Exploratory
    );
}

#[test]
fn a_forgotten_statement_can_be_supplied_but_before_is_never_taken_back() {
    assert_eq!(class("judge", AFTER, &[None, AFTER]), Evidence::Declared);
    assert_eq!(
        class("judge", AFTER, &[BEFORE, AFTER]),
        Evidence::Exploratory
    );
}

#[test]
fn a_statement_about_blank_cells_says_nothing_of_earlier_scores() {
    let blanks = table("case,condition,judge", CASES, |i| {
        format!("id-{i},plain,\nid-{i},terse,")
    });
    let fixture = with_primary("judge")
        .revealed(cases(), outputs(5), AFTER)
        .rated();
    let results = fixture
        .then(add_scores(None), &[scores()])
        .then(add_scores(AFTER), &[blanks])
        .then(EVALUATE, &[])
        .results();
    assert_eq!(results.evidence, Evidence::Exploratory);
    assert_eq!(mean(&results, "judge", "terse"), Some(0.875));
}

/// The class and the earlier attempts of a second run, on cases with other ids.
fn after(first: TestStudy, input: fn(usize) -> String) -> (Evidence, Option<usize>) {
    let cases: Source = table("case,input,label", CASES, |i| {
        format!("new-{i},{},x", input(i))
    });
    let outputs = table("case,plain,terse", CASES, |i| format!("new-{i},x,y"));
    let plan = plan("metrics = [{ name = 'correct', scorer = 'exact_match' }]");
    let results = first
        .then(Command::Create { plan }, &[])
        .revealed(cases, outputs, AFTER)
        .then(EVALUATE, &[])
        .results();
    (results.evidence, results.earlier_attempts)
}

#[test]
fn cases_whose_labels_were_shown_are_known_by_their_content() {
    let same = |i| format!("QUESTION   {i}?");
    assert_eq!(
        after(TestStudy::at(RunState::Revealed, ""), same),
        (Evidence::TrainingFit, Some(1))
    );
    assert_eq!(
        after(TestStudy::at(RunState::Sealed, ""), same),
        (Evidence::Declared, Some(1))
    );
    assert_eq!(
        after(TestStudy::at(RunState::Draft, ""), same),
        (Evidence::Declared, Some(0))
    );
    assert_eq!(
        after(TestStudy::at(RunState::Evaluated, ""), |i| format!(
            "Other {i}"
        )),
        (Evidence::Declared, Some(0))
    );
}

#[test]
fn shown_scores_count_as_labels_do() {
    let first = TestStudy::new(plan("metrics = [{ name = 'size', scorer = 'length' }]")).revealed(
        cases(),
        outputs(5),
        AFTER,
    );
    let same = |i| format!("Question {i}?");
    assert_eq!(after(first.clone(), same).0, Evidence::Declared);
    assert_eq!(
        after(first.then(EVALUATE, &[]), same).0,
        Evidence::TrainingFit
    );
}

#[test]
fn an_abandoned_attempt_stays_on_the_record() {
    let mut fixture = TestStudy::at(RunState::Frozen, "").then(
        Command::Abandon {
            reason: "A typo".to_owned(),
        },
        &[],
    );
    fixture.refuses(add_outputs(AFTER), &[outputs(5)], "run-abandoned");
    assert_eq!(
        after(fixture, |i| format!("Question {i}?")),
        (Evidence::Declared, Some(1))
    );
    TestStudy::at(RunState::Evaluated, "").refuses(
        Command::Abandon {
            reason: "Bad news".to_owned(),
        },
        &[],
        "too-late",
    );
}
