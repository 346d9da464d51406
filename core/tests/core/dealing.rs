//! Who gets what: overlap, reassignment, and the round without references before the one with them.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_study::run::rating::AnswerSheet;
use sealbook_study::study::Command;

use crate::harness::*;
use crate::raters::*;

fn outputs_of(study: &TestStudy, rater: &str) -> BTreeSet<[usize; 3]> {
    study.packet(rater).items.iter().flat_map(shown).collect()
}

#[test]
fn the_overlap_gets_the_planned_raters_and_the_rest_get_one() {
    let raters = ["a", "b", "c"];
    let study = to_rate(
        &format!("raters_per_item = 2\nrating.overlap = 0.25\n{YES_NO}"),
        2,
        12,
    )
    .then(issue(&raters), &[]);
    let mut counts = BTreeMap::new();
    for output in raters.iter().flat_map(|rater| outputs_of(&study, rater)) {
        *counts.entry(output).or_insert(0) += 1;
    }
    assert_eq!(
        [1, 2].map(|times| counts.values().filter(|count| **count == times).count()),
        [18, 6]
    );
    assert_eq!(raters.map(|rater| outputs_of(&study, rater).len()), [10; 3]);
    let study = raters
        .iter()
        .fold(study, |study, rater| study.rate(rater, |_| Ok(0)))
        .evaluated();
    assert_eq!(study.panel().questions[0].report.agreement.n, 6);
    assert!(!study.deviations().contains("fewer ratings"));
}

#[test]
fn a_dropouts_open_items_are_reassigned_and_their_answers_still_count() {
    let study = to_rate(YES_NO, 2, 4)
        .then(issue(&["stays", "leaves"]), &[])
        .rate("stays", |_| Ok(0));
    let mut partial = AnswerSheet::new(study.packet("leaves"));
    partial.answer(0, 0, Ok(0), 1);
    let mut study = study.then(Command::AddRatings, &[sent(&partial)]);
    study.refuses(issue(&["joins"]), &[], "too-many-raters");
    study.refuses(replace("leaves", &["leaves"]), &[], "replacing-themselves");
    study.refuses(replace("nobody", &["joins"]), &[], "unknown-rater");

    let study = study.then(replace("leaves", &["stays"]), &[]);
    let open: BTreeSet<_> = partial.packet.items[1..].iter().flat_map(shown).collect();
    assert_eq!((outputs_of(&study, "stays"), open.len()), (open, 3));
    partial.answer(1, 0, Ok(1), 2);
    let study = study
        .rate("stays", |_| Ok(0))
        .then(Command::AddRatings, &[sent(&partial)])
        .evaluated();
    assert_close(
        Some(
            study
                .results()
                .conditions
                .iter()
                .filter_map(|own| own.mean)
                .sum(),
        ),
        7.5 / 4.0,
    );
    assert_says(&study.deviations(), "reassigned: rater-2");
}

#[test]
fn nobody_takes_over_an_item_that_they_hold() {
    let mut study =
        to_rate(&format!("raters_per_item = 2\n{YES_NO}"), 2, 4).then(issue(&["a", "b"]), &[]);
    study.refuses(replace("b", &["a"]), &[], "too-many-raters");
    assert_eq!(
        study
            .then(replace("b", &["a", "c"]), &[])
            .packets("a")
            .len(),
        1
    );
}

#[test]
fn the_packet_without_references_comes_first_and_is_closed_by_the_second() {
    let study = to_rate(TWO_ROUNDS, 2, 4).then(issue(&["a"]), &[]);
    let first = sheet(study.packet("a"), |_| Ok(0));
    assert!(!first.packet.to_json().contains("secret-"));
    assert_eq!(
        study.clone().then(issue(&["a"]), &[]).book.events(),
        study.book.events()
    );

    let study = study.then(Command::AddRatings, &[sent(&first)]);
    assert_eq!(study.view().rating.unwrap().ready_for_references, ["a"]);
    let mut changed = first.clone();
    changed.answer(0, 0, Ok(1), 0);
    study.clone().then(Command::AddRatings, &[sent(&changed)]);

    let mut study = study
        .then(issue(&["a"]), &[])
        .then(Command::AddRatings, &[sent(&first)]);
    assert_says(&study.packet("a").to_json(), "secret-3");
    study.refuses(
        Command::AddRatings,
        &[sent(&changed)],
        "return-after-reference",
    );
    let results = study.rate("a", |_| Ok(1)).evaluated().results();
    assert_eq!(
        ["good", "right"].map(|metric| mean(&results, metric, "terse")),
        [Some(1.0), Some(0.0)]
    );
}

#[test]
fn the_first_to_finish_gets_only_their_share_of_the_references() {
    for raters_per_item in [1, 2] {
        let mut study = to_rate(
            &format!("raters_per_item = {raters_per_item}\n{TWO_ROUNDS}"),
            2,
            9,
        );
        study = study.then(issue(&["a", "b", "c"]), &[]);
        assert_eq!(study.view().rating.unwrap().unassigned, 0);
        for rater in ["b", "a", "c"] {
            let first = outputs_of(&study, rater);
            study = study
                .rate(rater, |_| Ok(0))
                .then(issue(&[rater]), &[])
                .then(issue(&[rater]), &[]);
            assert_eq!(
                (study.packets(rater).len(), outputs_of(&study, rater)),
                (2, first)
            );
        }
    }
}

#[test]
fn whoever_has_seen_a_reference_gets_no_question_without_it_on_that_case() {
    let study =
        to_rate(&format!("raters_per_item = 2\n{TWO_ROUNDS}"), 2, 4).then(issue(&["a"]), &[]);
    let mut study = study
        .rate("a", |_| Ok(0))
        .then(issue(&["a"]), &[])
        .then(issue(&["b"]), &[]);
    assert!(!study.packet("b").to_json().contains("secret-"));
    study.refuses(replace("b", &["a"]), &[], "too-many-raters");
}
