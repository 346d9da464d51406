//! Scorers, failures, nulls and replicates, through a whole run.

use sealbook_core::Results;
use sealbook_import::Gap;
use sealbook_study::run::analysis::Flag;
use sealbook_study::run::{OutputStatus, RunState};
use sealbook_study::study::Command;

use crate::harness::*;

#[test]
fn each_scorer_gives_its_mean() {
    let plan = plan(
        r"metrics = [
            { name = 'exact', scorer = 'exact_match', primary = true },
            { name = 'has', scorer = 'contains' },
            { name = 'polite', scorer = 'regex', pattern = '^sure', ignore_case = true },
            { name = 'group', scorer = 'regex', pattern = 'is (\d+)', against_label = true },
            { name = 'near', scorer = 'numeric', within = 1 },
            { name = 'size', scorer = 'length' },
        ]",
    );
    let cases = file("case,input,label\na,6×7,42\nb,2+5,7\nc,3×3,9\nd,1+1,2\n");
    let outputs =
        file("case,plain,terse\na,Sure: it is 42,42\nb,It is 17,7\nc,It is 10,8\nd,모름,2\n");
    let results = TestStudy::new(plan)
        .revealed(cases, outputs, AFTER)
        .then(EVALUATE, &[])
        .results();
    let means: Vec<f64> = results
        .conditions
        .iter()
        .map(|condition| condition.mean.unwrap())
        .collect();
    assert_eq!(
        means,
        [
            0.0, 0.75, 0.25, 0.75, 0.25, 0.0, 0.25, 0.0, 0.5, 1.0, 8.0, 1.25
        ]
    );
}

fn with_missing_output(settings: &str, status: OutputStatus) -> Results {
    let metrics = "metrics = [{ name = 'correct', scorer = 'exact_match', primary = true }, \
        { name = 'size', scorer = 'length' }]";
    let mut fixture = TestStudy::new(plan(&format!("{metrics}\n{settings}")))
        .then(
            add_cases(),
            &[file("case,input,label\na,A?,yes\nb,B?,no\n")],
        )
        .then(Command::Freeze, &[])
        .then(
            add_outputs(AFTER),
            &[file(
                "case,condition,output\na,plain,perhaps\nb,plain,no\na,terse,yes\n",
            )],
        );
    assert_says(
        &fixture.refuses(Command::Seal, &[], "outputs-missing"),
        "1 of 4 outputs is missing: b (terse)",
    );
    let sealed = fixture
        .then(Command::MarkMissing { status }, &[])
        .then(Command::Seal, &[]);
    sealed.then(reveal(), &[]).then(EVALUATE, &[]).results()
}

#[test]
fn a_failure_scores_the_worst_value_of_a_scale_and_is_null_without_one() {
    let results = with_missing_output("", OutputStatus::ProtocolFailure);
    assert_eq!(mean(&results, "correct", "terse"), Some(0.5));
    assert_eq!(mean(&results, "size", "terse"), Some(3.0));
    assert_eq!(results.conditions[1].failures, 1);
    assert_eq!(results.contrasts[0].excluded, 0);
}

#[test]
fn a_null_is_left_out_counted_and_bounded() {
    let ways = [
        (
            "on_failure = 'null'",
            OutputStatus::ProtocolFailure,
            Gap::ProtocolFailure,
        ),
        ("", OutputStatus::NotApplicable, Gap::NotApplicable),
    ];
    for (settings, status, gap) in ways {
        let contrast = with_missing_output(settings, status).contrasts.remove(0);
        assert_eq!(contrast.n, 1);
        assert_eq!(contrast.mean_diff, Some(1.0));
        assert_eq!(contrast.ci_lo, None);
        assert_eq!(contrast.diff_if_for, Some(0.5));
        assert_eq!(contrast.diff_if_against, Some(0.0));
        assert_eq!(contrast.exclusions[0].condition.as_str(), "terse");
        assert_eq!(contrast.exclusions[0].reason, gap);
    }
}

#[test]
fn a_score_that_never_came_needs_a_reason_and_is_not_zero() {
    let mut fixture = TestStudy::at(RunState::Revealed, "").rated();
    fixture.refuses(EVALUATE, &[], "scores-missing");
    fixture.refuses(
        Command::Evaluate {
            missing_reason: Some(" ".to_owned()),
        },
        &[],
        "scores-missing",
    );
    let results = fixture
        .then(
            Command::Evaluate {
                missing_reason: Some("No judge".to_owned()),
            },
            &[],
        )
        .results();
    assert_eq!(mean(&results, "judge", "plain"), None);
    assert_eq!(results.contrast("judge", "terse").unwrap().p_value, None);
    assert_eq!(results.conditions[4].nulls[&Gap::Unscored], CASES);
}

#[test]
fn labels_may_come_late_but_a_committed_one_cannot_change() {
    let mut fixture = TestStudy::new(plan(
        "metrics = [{ name = 'correct', scorer = 'exact_match' }]",
    ))
    .then(
        add_cases(),
        &[file("case,input,label\na,A?,x\nb,B?,\nc,C?,\n")],
    )
    .then(Command::Freeze, &[])
    .then(
        add_outputs(AFTER),
        &[file("case,plain,terse\na,x,x\nb,x,y\nc,x,x\n")],
    )
    .then(Command::Seal, &[]);
    assert_says(&fixture.refuses(reveal(), &[], "labels-missing"), "b, c");
    fixture.refuses(
        reveal(),
        &[file("case,label\na,y\nb,y\nc,y\n")],
        "label-differs",
    );
    let late = file("case,label,reason\na,x,\nb,y,\nc,,Unclear\n");
    let results = fixture
        .then(reveal(), &[late])
        .then(EVALUATE, &[])
        .results();
    assert_eq!(mean(&results, "correct", "plain"), Some(0.5));
    assert_eq!(mean(&results, "correct", "terse"), Some(1.0));
    assert_eq!(results.conditions[0].nulls[&Gap::NoLabel], 1);
}

#[test]
fn imported_scores_keep_to_their_range_and_to_the_seal() {
    let mut fixture = TestStudy::at(RunState::Revealed, "");
    fixture.refuses(
        add_scores(AFTER),
        &[file("case,condition,judge\nid-0,plain,1.5\n")],
        "score-out-of-range",
    );
    fixture.refuses(
        add_scores(AFTER),
        &[file("case,condition,cost\nid-0,plain,0.5\n")],
        "score-sealed",
    );
}

#[test]
fn replicates_are_averaged_and_are_never_extra_cases() {
    let plan = plan("replicates = 2\nmetrics = [{ name = 'correct', scorer = 'exact_match' }]");
    let outputs = table("case,condition,seed,output", CASES, |i| {
        format!("id-{i},plain,17,x\nid-{i},plain,23,x\nid-{i},terse,17,gold-{i}\nid-{i},terse,23,x")
    });
    let results = TestStudy::new(plan)
        .revealed(cases(), outputs, AFTER)
        .then(EVALUATE, &[])
        .results();
    let contrast = &results.contrasts[0];
    assert_eq!(contrast.n, CASES);
    assert_eq!(contrast.mean_diff, Some(0.5));
    assert_eq!(
        contrast.flags,
        [Flag::Degenerate, Flag::FewClusters, Flag::FewReplicates]
    );
    assert_close(results.conditions[1].replicate_sd, 0.5f64.sqrt());
}
