//! Studies of imported scores alone.

use sealbook_core::{Evidence, Source, verify};
use sealbook_study::run::RunState;
use sealbook_study::run::analysis::Verdict;
use sealbook_study::study::{Command, RunEnd};

use super::harness::*;
use crate::harness::*;

const PLAN: &str = "conditions = [{ name = 'old' }, { name = 'new' }]
    metrics = [{ name = 'score', scorer = 'imported' }]";

/// A frozen run whose cases are ids alone.
fn frozen() -> TestRunner {
    let mut runner = TestRunner::new(&[PLAN], table("case", SUMS, |i| format!("q{i}")));
    let Ok(RunEnd::Waits(reasons)) = runner.go() else {
        panic!("it has no scores yet")
    };
    assert_eq!(reasons[0].code, "scores-awaited");
    runner
}

/// `new` scores `first` on the first case, and otherwise `better`.
fn scores_of(worse: &str, better: &str, first: &str) -> Source {
    table("case,condition,score", SUMS, |i| {
        let new = if i == 0 { first } else { better };
        format!("q{i},old,{worse}\nq{i},new,{new}")
    })
}

#[test]
fn ids_and_scores_reach_a_verdict_with_or_without_a_seal_of_their_own() {
    for (is_sealed_first, made, evidence) in [
        (false, AFTER, Evidence::Declared),
        (true, None, Evidence::Exploratory),
    ] {
        let mut runner = frozen();
        if is_sealed_first {
            runner.fixture = runner.fixture.then(Command::Seal, &[]);
        }
        let scores = [scores_of("0", "1", "1")];
        runner.fixture = runner.fixture.then(add_scores(made), &scores);
        let results = runner.finish();
        assert_eq!(results.evidence, evidence);
        assert_eq!(results.gate.unwrap().verdict, Verdict::Adopt);
        let bundle = file(&runner.fixture.study.export(BUNDLE));
        assert!(verify(&bundle, None).unwrap().ok);
    }
}

#[test]
fn once_a_run_has_some_outputs_it_needs_them_all() {
    let one = file("case,condition,output\nq0,old,Hello\n");
    let mut fixture = frozen().fixture.then(add_outputs(AFTER), &[one]);
    fixture.refuses(Command::Seal, &[], "outputs-missing");
    fixture.refuses(add_scores(AFTER), &[scores_of("0", "1", "1")], "too-early");
}

#[test]
fn a_code_for_no_score_is_not_averaged_and_an_unclear_one_is_refused() {
    let mut runner = frozen();
    let unclear = [scores_of("0.25", "0.75", "-1")];
    let message = runner
        .fixture
        .refuses(add_scores(AFTER), &unclear, "score-code-unclear");
    assert_says(&message, "table.csv, row");
    assert_eq!(runner.run().state, RunState::Frozen);

    let ratings = [scores_of("2", "4", "-1")];
    runner.fixture = runner.fixture.then(add_scores(AFTER), &ratings);
    assert_close(mean(&runner.finish(), "score", "new"), 4.0);
}

#[test]
fn a_column_of_nothing_but_a_code_is_not_taken_for_scores() {
    let mut fixture = frozen().fixture;
    let unclear = [scores_of("-1", "-1", "-1")];
    fixture.refuses(add_scores(AFTER), &unclear, "score-code-unclear");
    assert_eq!(compare(&unclear).unwrap_err().code, "code-unclear");

    let fixture = fixture.then(add_scores(AFTER), &[scores_of("-99", "-99", "-99")]);
    let mut scores = fixture.run().imported["score"].values();
    assert!(scores.len() == 2 * SUMS && scores.all(|score| score.value.is_none()));
}
