//! What proposers and reviewers are told, and what they are not.

use std::rc::Rc;

use proptest::prelude::*;
use sealbook_core::research_view;
use sealbook_core::research_view::ResearchTopic;
use sealbook_study::research::{Decision, Goal};
use sealbook_study::study::Export;
use serde_json::Value;

use super::harness::*;
use super::steps::*;
use crate::harness::{assert_says, runner};

fn told<'a>(research: &'a TestResearch, model: &str) -> Vec<&'a str> {
    research
        .sent
        .iter()
        .filter(|request| request["model"] == model)
        .map(text_of)
        .collect()
}

fn mentions(text: &str, case: usize) -> bool {
    [
        format!("#{case}?"),
        format!("gold-{case}\""),
        format!("id-{case}\""),
    ]
    .iter()
    .any(|part| text.contains(part))
}

/// It passes in tuning and fails when confirmed, so the proposer is asked again after a slice is
/// opened.
fn overfitted(mut research: TestResearch) -> TestResearch {
    let tuning = parts(&research.backup()).swap_remove(0);
    research.subject =
        Rc::new(move |prompt, case| !prompt.starts_with("Answer") && tuning.contains(&case));
    research.run_loop();
    research
}

#[test]
fn no_proposer_request_holds_a_held_out_case_and_no_review_request_any_case() {
    let check = |(cases, seed): (usize, u32)| {
        let research = overfitted(
            TestResearch::draft(&format!("seeds = [{seed}]\n{PLAN}"), cases)
                .then(freezing(goal(GOAL))),
        );
        let parts = parts(&research.backup());
        let requests = told(&research, "proposer");
        prop_assert_eq!(requests.len(), 2);
        prop_assert_eq!(parts.concat().len(), cases);
        for request in requests {
            prop_assert!(parts[0].iter().any(|case| mentions(request, *case)));
            prop_assert!(
                !parts[1..]
                    .concat()
                    .iter()
                    .any(|case| mentions(request, *case))
            );
        }
        prop_assert!(!(0..cases).any(|case| mentions(&told(&research, "reviewer").concat(), case)));
        Ok(())
    };
    runner(8).run(&(30usize..70, 0u32..1000), check).unwrap();
}

#[test]
fn a_proposer_is_told_the_same_whatever_the_budget() {
    let with_caps = |caps| overfitted(TestResearch::new(goal(&GOAL.replace("cycles = 3", caps))));
    let poor = with_caps("cycles = 2, calls = 400, tokens = 99999, minutes = 5");
    let rich = with_caps("cycles = 9");
    assert_eq!(told(&poor, "proposer"), told(&rich, "proposer"));
    for request in [told(&rich, "proposer"), told(&rich, "reviewer")].concat() {
        assert_says(request, "Claim only what a recorded result shows.");
        assert_says(request, "do not wait for anyone");
    }
}

#[test]
fn a_proposer_gets_the_notes_the_last_review_and_the_findings_that_quote_no_held_out_case() {
    let mut research = TestResearch::new(Goal {
        notes: "Shorter is better, some say".into(),
        ..goal(GOAL)
    })
    .with_people();
    while research_view::topics(&research.study)
        .iter()
        .all(|topic| !matches!(topic, ResearchTopic::Reviews(_)))
    {
        let due = research.advance().unwrap();
        research.answer(due, usize::MAX);
        research
            .with_host(|study, host| study.carry_on(host))
            .unwrap();
    }
    let secret = format!(
        "Made-up question #{}? is hard",
        parts(&research.backup())[1][0]
    );
    let steps = [
        gate(2),
        decide(2, Decision::Adopt),
        finding("Hurrying does nothing", 2),
        finding(&secret, 2),
    ];
    let mut research = steps.into_iter().fold(research, TestResearch::then);
    let mut withdrawn = research.clone().then(decide(2, Decision::Stop));
    withdrawn.run_loop();
    assert!(
        !told(&withdrawn, "proposer")
            .concat()
            .contains("Hurrying does nothing")
    );
    research.run_loop();
    let second: Value =
        serde_json::from_str(told(&research, "proposer")[1].split_once("\n\n").unwrap().1).unwrap();
    assert_eq!(
        second["findings"],
        serde_json::json!(["Hurrying does nothing"])
    );
    assert_eq!(second["iteration_policy"], "One idea in a cycle");
    assert_eq!(second["literature"], "Shorter is better, some say");
    assert_says(&second["last_reviews"].to_string(), "A scripted remark");
}

#[test]
fn a_slice_that_is_not_spent_keeps_its_labels_out_of_every_bundle() {
    let mut research = TestResearch::new(goal(GOAL));
    research.run_loop();
    let parts = parts(&research.backup());
    let bundle = research.study.export(Export::Bundle { with_private: true });
    let has_label = |case: &usize| bundle.contains(&format!("gold-{case}\\\""));
    assert!(parts[..2].concat().iter().all(has_label) && !parts[2].iter().any(has_label));
}

#[test]
fn a_bundle_without_private_texts_holds_no_hypothesis_comment_or_name() {
    let mut research = TestResearch::draft(&format!("private = ['prompts']\n{PLAN}"), 80)
        .then(freezing(goal(GOAL)))
        .with_people();
    research.run_loop();
    let public = research.study.export(Export::Bundle {
        with_private: false,
    });
    let private = research.study.export(Export::Bundle { with_private: true });
    for secret in ["Think", "A scripted remark", "Made-up Author", PI] {
        assert!(
            private.contains(secret) && !public.contains(secret),
            "{secret}"
        );
    }
    research.verifies();
}
