//! Who gets what: overlap, reassignment, and the round without references before the one with them.

use std::collections::{BTreeMap, BTreeSet};

use sealbook_study::run::rating::AnswerSheet;
use sealbook_study::study::Command;

use crate::harness::*;
use crate::raters::*;

fn outputs_of(fixture: &TestStudy, rater: &str) -> BTreeSet<[usize; 3]> {
    fixture.packet(rater).items.iter().flat_map(shown).collect()
}

#[test]
fn the_overlap_gets_the_planned_raters_and_the_rest_get_one() {
    let raters = ["a", "b", "c"];
    let fixture = to_rate(
        &format!("raters_per_item = 2\nrating.overlap = 0.25\n{YES_NO}"),
        2,
        12,
    )
    .then(issue(&raters), &[]);
    let mut counts = BTreeMap::new();
    for output in raters.iter().flat_map(|rater| outputs_of(&fixture, rater)) {
        *counts.entry(output).or_insert(0) += 1;
    }
    assert_eq!(
        [1, 2].map(|times| counts.values().filter(|count| **count == times).count()),
        [18, 6]
    );
    assert_eq!(
        raters.map(|rater| outputs_of(&fixture, rater).len()),
        [10; 3]
    );
    let fixture = raters
        .iter()
        .fold(fixture, |fixture, rater| fixture.rate(rater, |_| Ok(0)))
        .evaluated();
    assert_eq!(fixture.panel().questions[0].report.agreement.n, 6);
    assert!(!fixture.deviations().contains("fewer ratings"));
}

#[test]
fn a_dropouts_open_items_are_reassigned_and_their_answers_still_count() {
    let fixture = to_rate(YES_NO, 2, 4)
        .then(issue(&["stays", "leaves"]), &[])
        .rate("stays", |_| Ok(0));
    let mut partial = AnswerSheet::new(fixture.packet("leaves"));
    partial.answer(0, 0, Ok(0), 1);
    let mut fixture = fixture.then(Command::AddRatings, &[sent(&partial)]);
    fixture.refuses(issue(&["joins"]), &[], "too-many-raters");
    fixture.refuses(replace("leaves", &["leaves"]), &[], "replacing-themselves");
    fixture.refuses(replace("nobody", &["joins"]), &[], "unknown-rater");

    let fixture = fixture.then(replace("leaves", &["stays"]), &[]);
    let open: BTreeSet<_> = partial.packet.items[1..].iter().flat_map(shown).collect();
    assert_eq!(outputs_of(&fixture, "stays"), open);
    assert_eq!(open.len(), 3);
    partial.answer(1, 0, Ok(1), 2);
    let fixture = fixture
        .rate("stays", |_| Ok(0))
        .then(Command::AddRatings, &[sent(&partial)])
        .evaluated();
    assert_close(
        Some(
            fixture
                .results()
                .conditions
                .iter()
                .filter_map(|summary| summary.mean)
                .sum(),
        ),
        7.5 / 4.0,
    );
    assert_says(&fixture.deviations(), "reassigned: rater-2");
}

#[test]
fn nobody_takes_over_an_item_that_they_hold() {
    let mut fixture =
        to_rate(&format!("raters_per_item = 2\n{YES_NO}"), 2, 4).then(issue(&["a", "b"]), &[]);
    fixture.refuses(replace("b", &["a"]), &[], "too-many-raters");
    assert_eq!(
        fixture
            .then(replace("b", &["a", "c"]), &[])
            .packets("a")
            .len(),
        1
    );
}

#[test]
fn the_packet_without_references_comes_first_and_is_closed_by_the_second() {
    let fixture = to_rate(TWO_ROUNDS, 2, 4).then(issue(&["a"]), &[]);
    let first = sheet(fixture.packet("a"), |_| Ok(0));
    assert!(!first.packet.to_json().contains("secret-"));
    assert_eq!(
        fixture.clone().then(issue(&["a"]), &[]).study.events(),
        fixture.study.events()
    );

    let fixture = fixture.then(Command::AddRatings, &[sent(&first)]);
    assert_eq!(fixture.view().rating.unwrap().ready_for_references, ["a"]);
    let mut changed = first.clone();
    changed.answer(0, 0, Ok(1), 0);
    fixture.clone().then(Command::AddRatings, &[sent(&changed)]);

    let mut fixture = fixture
        .then(issue(&["a"]), &[])
        .then(Command::AddRatings, &[sent(&first)]);
    assert_says(&fixture.packet("a").to_json(), "secret-3");
    fixture.refuses(
        Command::AddRatings,
        &[sent(&changed)],
        "return-after-reference",
    );
    let results = fixture.rate("a", |_| Ok(1)).evaluated().results();
    assert_eq!(
        ["good", "right"].map(|metric| mean(&results, metric, "terse")),
        [Some(1.0), Some(0.0)]
    );
}

#[test]
fn the_first_to_finish_gets_only_their_share_of_the_references() {
    for raters_per_item in [1, 2] {
        let mut fixture = to_rate(
            &format!("raters_per_item = {raters_per_item}\n{TWO_ROUNDS}"),
            2,
            9,
        );
        fixture = fixture.then(issue(&["a", "b", "c"]), &[]);
        assert_eq!(fixture.view().rating.unwrap().unassigned, 0);
        for rater in ["b", "a", "c"] {
            let first = outputs_of(&fixture, rater);
            fixture = fixture
                .rate(rater, |_| Ok(0))
                .then(issue(&[rater]), &[])
                .then(issue(&[rater]), &[]);
            assert_eq!(fixture.packets(rater).len(), 2);
            assert_eq!(outputs_of(&fixture, rater), first);
        }
    }
}

#[test]
fn whoever_has_seen_a_reference_gets_no_question_without_it_on_that_case() {
    let fixture =
        to_rate(&format!("raters_per_item = 2\n{TWO_ROUNDS}"), 2, 4).then(issue(&["a"]), &[]);
    let mut fixture = fixture
        .rate("a", |_| Ok(0))
        .then(issue(&["a"]), &[])
        .then(issue(&["b"]), &[]);
    assert!(!fixture.packet("b").to_json().contains("secret-"));
    fixture.refuses(replace("b", &["a"]), &[], "too-many-raters");
}
