//! What each risk level requires, and what the gate says where it is missing.

use sealbook_core::report::{Manuscript, MarkdownText};
use sealbook_core::research_view;
use sealbook_core::research_view::ResearchTopic;
use sealbook_study::research::*;
use sealbook_study::run::RunState;
use sealbook_study::study::Command;

use super::harness::TestResearch;
use super::record_report_checks;
use super::steps::*;
use crate::harness::*;
use crate::raters::{PREFERENCE, to_rate};

#[track_caller]
fn says(research: &TestResearch, status: &str, unmet: &[&str]) {
    let found = research.gate(research.study.runs().len() as u32);
    assert_eq!(found.0.as_str(), status);
    assert_eq!(
        found.1.iter().map(String::as_str).collect::<Vec<_>>(),
        unmet.to_vec()
    );
}

/// Two raters of the primary metric. The second turns round its answer on so many outputs.
pub fn rated(settings: &str, turned: usize) -> TestResearch {
    let metrics = format!(
        "metrics = [{{ name = 'correct', scorer = 'rating', primary = true }}]\n\
            raters_per_item = 2\n{settings}"
    );
    let frozen = TestStudy::new(plan(&metrics))
        .then(add_cases(), &[cases()])
        .then(Command::Freeze, &[]);
    let outputs = table("case,condition,output", CASES, |i| {
        format!("id-{i},plain,guess-{i}\nid-{i},terse,gold-{i}")
    });
    let fixture = frozen
        .then(add_outputs(AFTER), &[outputs])
        .then(Command::Seal, &[])
        .then(reveal(), &[])
        .then(issue(&["a", "b"]), &[]);
    let is_turned = |output: &str| (0..turned).any(|i| output == format!("gold-{i}"));
    let second = answered(fixture.packet("b"), 1000, |output| {
        Ok(usize::from(
            !output.starts_with("gold") || is_turned(output),
        ))
    });
    let first = filled_in(fixture.packet("a"));
    TestResearch::of(
        fixture
            .then(Command::AddRatings, &[first, second])
            .then(EVALUATE, &[]),
    )
    .with_people()
}

#[test]
fn somebody_who_wants_one_comparison_is_at_explore_and_l0_with_nothing_recorded() {
    let research = TestResearch::of(TestStudy::at(RunState::Evaluated, ""));
    let view = research_view::research_view(&research.study, 0);
    assert_eq!(view.mode, Mode::Explore);
    assert_eq!(view.risk, Risk::L0);
    assert!(!research_view::has_research(&research.study));
    assert_eq!(research_view::topics(&research.study), vec![]);
    says(&research, "pass", &[]);
}

#[test]
fn what_is_missing_is_flagged_when_exploring_and_else_rework_or_block() {
    let early =
        TestResearch::of(TestStudy::at(RunState::Sealed, "")).then(frame(Mode::Explore, Risk::L1));
    says(&early, "flag", &["not_evaluated"]);
    says(
        &early.then(frame(Mode::Produce, Risk::L1)),
        "rework",
        &["not_evaluated"],
    );

    let again = TestStudy::at(RunState::Evaluated, "")
        .then(Command::Clone, &[])
        .then(Command::Freeze, &[]);
    let again = again
        .then(add_outputs(AFTER), &[outputs(6)])
        .then(Command::Seal, &[])
        .then(reveal(), &[]);
    let again = TestResearch::of(
        again
            .rated()
            .then(add_scores(AFTER), &[scores()])
            .then(EVALUATE, &[]),
    );
    says(&again, "pass", &[]);
    let again = again.then(frame(Mode::Explore, Risk::L1));
    says(&again, "flag", &["training_fit"]);
    says(
        &again.then(frame(Mode::Produce, Risk::L1)),
        "block",
        &["training_fit"],
    );
}

#[test]
fn l2_needs_agreement_above_the_floor() {
    let at_l2 = |research: TestResearch| research.then(frame(Mode::Produce, Risk::L2));
    says(&at_l2(rated("", 0)), "pass", &[]);
    says(&at_l2(rated("", 2)), "pass", &[]);
    says(&at_l2(rated("", 3)), "block", &["raters_disagree"]);
    says(
        &at_l2(rated("rating.agreement_floor = 0.4", 3)),
        "pass",
        &[],
    );
    says(
        &at_l2(rated("rating.agreement_floor = 1", 0)),
        "block",
        &["raters_disagree"],
    );
    says(&at_l2(TestResearch::governed()), "flag", &["code_scored"]);
}

#[test]
fn a_shared_taste_for_one_system_is_no_agreement_at_l2() {
    // Each rater prefers the candidate on three cases in four. The second's exceptions are the
    // first's, or independent.
    let disagree = |divisor: usize| {
        let pick = |pair: &[[usize; 3]], by: usize| {
            Ok(usize::from((pair[1][0] == 1) != (pair[0][1] / by % 4 == 3)))
        };
        let fixture = to_rate(
            &format!("raters_per_item = 2\nrating.agreement_floor = 0.05\n{PREFERENCE}"),
            2,
            64,
        );
        let fixture = fixture
            .then(issue(&["a", "b"]), &[])
            .rate("a", |pair| pick(pair, 1));
        let fixture = fixture
            .rate("b", |pair| pick(pair, divisor))
            .then(EVALUATE, &[]);
        let research = TestResearch::of(fixture)
            .with_people()
            .then(frame(Mode::Produce, Risk::L2));
        research
            .gate(1)
            .1
            .iter()
            .any(|unmet| unmet == "raters_disagree")
    };
    assert!(!disagree(1));
    assert!(disagree(4));
}

#[test]
fn l3_needs_an_accepting_review_and_the_report_checks() {
    let research = rated("", 0).then(frame(Mode::Produce, Risk::L3));
    says(&research, "rework", &["no_review", "no_checks"]);
    let research = research.then(reviewed(1, "Made-up Reviewer", 3));
    says(&research, "rework", &["not_accepted", "no_checks"]);
    let mut research = research.then(reviewed(1, "Made-up Reviewer", 4));
    research.refuses(
        ResearchStep::Checked {
            run: 1,
            failed: vec![],
            incomplete: vec![],
        },
        "event-inconsistent",
    );

    let summary = "# Abstract\n\nWe compare prompts. Raters were blind. They agreed. The terse \
        one did better.\n\n# Impact statement\n\nNone is foreseen.\n";
    for (text, status, unmet) in [
        (
            summary.replace("better", "77% better"),
            "rework",
            "checks_failed",
        ),
        (summary.to_owned(), "flag", "checks_incomplete"),
    ] {
        let manuscript = Manuscript {
            prose: Some(MarkdownText {
                name: "prose.md".into(),
                text,
            }),
            ..Manuscript::default()
        };
        record_report_checks(&mut research, &manuscript);
        says(&research, status, &[unmet]);
    }
    research.then(gate(1)).verifies();
}

#[test]
fn roles_that_conflict_are_flagged() {
    let research = TestResearch::governed()
        .then(assign("Made-up Author", Duty::Operator))
        .then(assign("Another", Duty::Rater));
    says(&research, "pass", &[]);
    let research = research.then(assign("ANOTHER", Duty::Adjudicator));
    says(&research, "flag", &["conflict"]);
    assert_eq!(
        research.topic(ResearchTopic::Governance)["conflicts"][0]["roles"],
        serde_json::json!(["rater", "adjudicator"])
    );
}

#[test]
fn stated_outputs_pass_l1_as_stated_and_only_calls_that_sealbook_made_as_preregistered() {
    let found = |research: TestResearch, run| {
        let gate = research
            .then(frame(Mode::Produce, Risk::L1))
            .topic(ResearchTopic::Gate(run));
        assert_eq!(gate["status"], "pass");
        gate["checks"]["items"].as_array().unwrap().last().unwrap()["found"].clone()
    };
    assert_eq!(
        found(TestResearch::of(TestStudy::at(RunState::Evaluated, "")), 1),
        "stated"
    );
    let mut looped = TestResearch::new(super::harness::goal(super::harness::GOAL));
    looped.run_loop();
    assert_eq!(found(looped, 4), "preregistered");
}
