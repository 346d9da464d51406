//! What each risk level requires, and what the gate says where it is missing.

use sealbook_core::report::{Manuscript, MarkdownText};
use sealbook_core::research_view::ResearchTopic;
use sealbook_study::research::*;
use sealbook_study::run::RunState;
use sealbook_study::study::Command;

use super::record_report_checks;
use super::rig::Rig;
use super::steps::*;
use crate::harness::*;
use crate::raters::{PREFERENCE, to_rate};

#[track_caller]
fn says(rig: &Rig, status: &str, unmet: &[&str]) {
    let found = rig.gate(rig.book.runs().len() as u32);
    assert_eq!(
        (
            found.0.as_str(),
            found.1.iter().map(String::as_str).collect::<Vec<_>>()
        ),
        (status, unmet.to_vec())
    );
}

/// Two raters of the primary metric. The second turns round its answer on so many outputs.
pub fn rated(settings: &str, turned: usize) -> Rig {
    let metrics = format!(
        "metrics = [{{ name = 'correct', scorer = 'rating', primary = true }}]\nraters_per_item = 2\n{settings}"
    );
    let frozen = TestStudy::new(plan(&metrics))
        .then(add_cases(), &[cases()])
        .then(Command::Freeze, &[]);
    let outputs = table("case,condition,output", CASES, |i| {
        format!("id-{i},plain,guess-{i}\nid-{i},terse,gold-{i}")
    });
    let study = frozen
        .then(add_outputs(AFTER), &[outputs])
        .then(Command::Seal, &[])
        .then(reveal(), &[])
        .then(issue(&["a", "b"]), &[]);
    let is_turned = |output: &str| (0..turned).any(|i| output == format!("gold-{i}"));
    let second = answered(study.packet("b"), 1000, |output| {
        Ok(usize::from(
            !output.starts_with("gold") || is_turned(output),
        ))
    });
    let first = filled_in(study.packet("a"));
    Rig::of(
        study
            .then(Command::AddRatings, &[first, second])
            .then(EVALUATE, &[]),
    )
    .with_people()
}

#[test]
fn somebody_who_wants_one_comparison_is_at_explore_and_l0_with_nothing_recorded() {
    let rig = Rig::of(TestStudy::at(RunState::Evaluated, ""));
    let view = sealbook_core::research_view::research_view(&rig.book, 0);
    assert_eq!(
        (
            view.mode,
            view.risk,
            sealbook_core::research_view::has_research(&rig.book),
            sealbook_core::research_view::topics(&rig.book)
        ),
        (Mode::Explore, Risk::L0, false, vec![])
    );
    says(&rig, "pass", &[]);
}

#[test]
fn what_is_missing_is_flagged_when_exploring_and_else_rework_or_block() {
    let early = Rig::of(TestStudy::at(RunState::Sealed, "")).then(frame(Mode::Explore, Risk::L1));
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
    let again = Rig::of(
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
    let at_l2 = |rig: Rig| rig.then(frame(Mode::Produce, Risk::L2));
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
    says(&at_l2(Rig::governed()), "flag", &["code_scored"]);
}

#[test]
fn a_shared_taste_for_one_system_is_no_agreement_at_l2() {
    // Each rater prefers the candidate on three cases in four. The second's exceptions are the
    // first's, or independent.
    let disagree = |divisor: usize| {
        let pick = |pair: &[[usize; 3]], by: usize| {
            Ok(usize::from((pair[1][0] == 1) != (pair[0][1] / by % 4 == 3)))
        };
        let study = to_rate(
            &format!("raters_per_item = 2\nrating.agreement_floor = 0.05\n{PREFERENCE}"),
            2,
            64,
        );
        let study = study
            .then(issue(&["a", "b"]), &[])
            .rate("a", |pair| pick(pair, 1));
        let study = study
            .rate("b", |pair| pick(pair, divisor))
            .then(EVALUATE, &[]);
        let rig = Rig::of(study)
            .with_people()
            .then(frame(Mode::Produce, Risk::L2));
        rig.gate(1).1.iter().any(|unmet| unmet == "raters_disagree")
    };
    assert_eq!([disagree(1), disagree(4)], [false, true]);
}

#[test]
fn l3_needs_an_accepting_review_and_the_report_checks() {
    let rig = rated("", 0).then(frame(Mode::Produce, Risk::L3));
    says(&rig, "rework", &["no_review", "no_checks"]);
    let rig = rig.then(reviewed(1, "Made-up Reviewer", 3));
    says(&rig, "rework", &["not_accepted", "no_checks"]);
    let mut rig = rig.then(reviewed(1, "Made-up Reviewer", 4));
    rig.refuses(
        ResearchStep::Checked {
            run: 1,
            failed: vec![],
            incomplete: vec![],
        },
        "event-inconsistent",
    );

    let summary = "# Abstract\n\nWe compare prompts. Raters were blind. They agreed. The terse one did better.\n\n# Impact statement\n\nNone is foreseen.\n";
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
        record_report_checks(&mut rig, &manuscript);
        says(&rig, status, &[unmet]);
    }
    rig.then(gate(1)).verifies();
}

#[test]
fn roles_that_conflict_are_flagged() {
    let rig = Rig::governed()
        .then(assign("Made-up Author", Duty::Operator))
        .then(assign("Another", Duty::Rater));
    says(&rig, "pass", &[]);
    let rig = rig.then(assign("ANOTHER", Duty::Adjudicator));
    says(&rig, "flag", &["conflict"]);
    assert_eq!(
        rig.topic(ResearchTopic::Governance)["conflicts"][0]["roles"],
        serde_json::json!(["rater", "adjudicator"])
    );
}

#[test]
fn stated_outputs_pass_l1_as_stated_and_only_calls_that_sealbook_made_as_preregistered() {
    let found = |rig: Rig, run| {
        let gate = rig
            .then(frame(Mode::Produce, Risk::L1))
            .topic(ResearchTopic::Gate(run));
        assert_eq!(gate["status"], "pass");
        gate["checks"]["items"].as_array().unwrap().last().unwrap()["found"].clone()
    };
    assert_eq!(
        found(Rig::of(TestStudy::at(RunState::Evaluated, "")), 1),
        "stated"
    );
    let mut looped = Rig::new(super::rig::goal(super::rig::GOAL));
    looped.run_loop();
    assert_eq!(found(looped, 4), "preregistered");
}
