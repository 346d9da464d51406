//! Disagreements, and how much a result rests on who rated.

use sealbook_core::view;
use sealbook_study::study::{Command, Raters};

use crate::harness::*;
use crate::raters::*;

/// Of twelve outputs, `a` passes all, and `b` all but the candidate's on two cases.
fn disputed(settings: &str) -> TestStudy {
    let fixture = to_rate(&format!("raters_per_item = 2\n{settings}\n{YES_NO}"), 2, 6)
        .then(issue(&["a", "b"]), &[]);
    fixture.rate("a", |_| Ok(0)).rate("b", |shown| {
        Ok(usize::from(shown[0][0] == 1 && shown[0][1] < 2))
    })
}

#[test]
fn disagreements_wait_for_a_blind_resolution_and_agreement_stays_on_the_originals() {
    let mut fixture = disputed("rating.adjudicate = true");
    let before = fixture.panel().questions.remove(0).report.agreement;
    assert_close(before.to_json()["raw_agreement"].as_f64(), 10.0 / 12.0);
    fixture.refuses(EVALUATE, &[], "disputes-open");

    let mut fixture = fixture.then(adjudicate(&["judge"]), &[]);
    let mut queue: Vec<_> = fixture
        .packet("judge")
        .items
        .iter()
        .flat_map(shown)
        .collect();
    queue.sort_unstable();
    let rating = fixture.view().rating.unwrap();
    assert_eq!(queue, vec![[1, 0, 0], [1, 1, 0]]);
    assert_eq!(rating.disputes, 2);
    assert_eq!(rating.unassigned_disputes, 0);
    fixture.refuses(adjudicate(&["another"]), &[], "nothing-to-adjudicate");

    let fixture = fixture.rate("judge", |_| Ok(1)).evaluated();
    assert_close(mean(&fixture.results(), "good", "terse"), 4.0 / 6.0);
    let after = fixture.panel().questions.remove(0).report;
    assert_eq!(after.agreement, before);
    let ratings = after.disputes[0]
        .ratings
        .iter()
        .map(|fact| format!("{}: {}", fact.name, fact.value));
    assert_eq!(
        ratings.collect::<Vec<_>>(),
        ["a: Yes", "b: No", "Resolved by judge: No"]
    );
    assert_says(&fixture.deviations(), "adjudication: 2, by rater-3");
}

#[test]
fn without_it_in_the_plan_there_is_no_queue() {
    let mut fixture = disputed("");
    fixture.refuses(adjudicate(&["judge"]), &[], "nothing-to-adjudicate");
    assert_close(
        mean(&fixture.evaluated().results(), "good", "terse"),
        5.0 / 6.0,
    );
}

#[test]
fn a_resolved_preference_holds_on_either_side() {
    let pick =
        |condition: usize| move |pair: &[[usize; 3]]| Ok(usize::from(pair[1][0] == condition));
    let fixture = to_rate(
        &format!("raters_per_item = 2\nrating.adjudicate = true\n{PREFERENCE}"),
        2,
        10,
    );
    let fixture = fixture
        .then(issue(&["a", "b"]), &[])
        .rate("a", pick(0))
        .rate("b", pick(1));
    let fixture = fixture
        .then(adjudicate(&["judge"]), &[])
        .rate("judge", pick(1))
        .evaluated();
    assert_close(mean(&fixture.results(), "better", "terse"), 1.0);
}

#[test]
fn models_are_reported_apart_from_people() {
    let models = Command::IssuePackets(Raters {
        are_models: true,
        ..named(&["run 1", "run 2"])
    });
    let fixture = to_rate(&format!("raters_per_item = 4\n{YES_NO}"), 2, 4)
        .then(issue(&["a", "b"]), &[])
        .then(models, &[]);
    let fixture = fixture
        .rate("a", |_| Ok(0))
        .rate("b", |_| Ok(1))
        .rate("run 1", |_| Ok(0))
        .rate("run 2", |_| Ok(0))
        .evaluated();
    let groups = fixture.panel().questions.into_iter().map(|question| {
        let agreement = question.report.agreement;
        (
            question.by_models,
            agreement.pairs.len(),
            agreement.to_json()["raw_agreement"].as_f64(),
        )
    });
    assert_eq!(
        groups.collect::<Vec<_>>(),
        [(false, 1, Some(0.0)), (true, 1, Some(1.0))]
    );
    assert_says(
        &fixture.deviations(),
        "models, not people: rater-3, rater-4",
    );
}

#[test]
fn leaving_out_each_rater_names_the_one_that_the_verdict_rests_on() {
    let prefers_terse = |shown: &[[usize; 3]]| Ok(1 - shown[0][0]);
    let without_each = |b_agrees: bool| {
        let fixture =
            to_rate(&format!("raters_per_item = 2\n{YES_NO}"), 2, 8).then(issue(&["a", "b"]), &[]);
        let fixture = fixture.rate("a", prefers_terse).rate("b", |shown| {
            if b_agrees {
                prefers_terse(shown)
            } else {
                Ok(0)
            }
        });
        let fixture = fixture.evaluated();
        view::without_each_rater(&fixture.study, fixture.run(), &mut |_| {})
            .unwrap()
            .unwrap()
    };
    assert_says(&without_each(true).0, "survives");
    let (sentence, table) = without_each(false);
    // Only `a` sees a gain, so nothing is adopted until `b` is left out.
    assert_says(&sentence, "left out: b.");
    assert!(
        table.rows[0][2].starts_with("0.00 points") && table.rows[1][2].contains("+100.00 points"),
        "{table:?}"
    );

    let alone = to_rate(YES_NO, 2, 8)
        .then(issue(&["a"]), &[])
        .rate("a", prefers_terse)
        .evaluated();
    assert_eq!(
        view::without_each_rater(&alone.study, alone.run(), &mut |_| {}).unwrap(),
        None
    );
}
