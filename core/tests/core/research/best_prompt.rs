//! A goal that converges hands over its prompt, line by line.

use sealbook_core::report::{ReportFormat, document};
use sealbook_core::research_view;
use sealbook_core::research_view::ResearchTopic;
use sealbook_study::study::Command;

use super::harness::*;
use crate::harness::assert_says;

const BEST: &str = "Think first.\n\nThen answer: {{input}}";

fn looped(plan: &str, ideas: &'static [&str]) -> TestResearch {
    let mut research = TestResearch::draft(plan, 80);
    research
        .perform(None, Command::Research(freezing(goal(GOAL))), &[])
        .unwrap();
    research.proposer = proposing(ideas);
    research.run_loop();
    research
}

fn converged(plan: &str) -> TestResearch {
    looped(plan, &["Hurry.\nBe quick", "Think first.\n\nThen answer"])
}

fn exported(research: &TestResearch, format: ReportFormat, with_private: bool) -> String {
    let sections =
        research_view::goal_sections(&research.study, with_private, research.now_ms).unwrap();
    document("Goal", &sections, format, "goal")
        .files
        .remove(0)
        .1
}

#[test]
fn the_outcome_has_it_only_where_the_goal_converged() {
    let outcome = research_view::topic(&converged(PLAN).study, ResearchTopic::Outcome, 0).unwrap();
    assert_eq!(outcome.passages[0].text, BEST);
    assert_eq!(outcome.json["best_prompt"], BEST);

    let unconverged =
        research_view::topic(&looped(PLAN, &["Hurry"]).study, ResearchTopic::Outcome, 0).unwrap();
    assert!(unconverged.passages.is_empty() && unconverged.json["best_prompt"].is_null());
}

#[test]
fn exports_keep_the_lines_of_every_prompt() {
    let research = converged(PLAN);
    for format in [ReportFormat::Html, ReportFormat::Markdown] {
        let text = exported(&research, format, true);
        assert_says(text.split_once("The best prompt").unwrap().1, BEST);
        assert_says(&text, "Hurry.\nBe quick: {{input}}");
    }
    assert_says(
        &exported(&research, ReportFormat::Latex, true),
        "Think first.\\par\n\\mbox{}\\par\n\\mbox{}Then answer",
    );
}

#[test]
fn a_private_prompt_is_exported_only_on_request() {
    let research = converged(&format!("private = ['prompts']\n{PLAN}"));
    let shared = exported(&research, ReportFormat::Markdown, false);
    assert!(
        !shared.contains("Think first") && !shared.contains("The best prompt"),
        "{shared}"
    );
    assert_says(&exported(&research, ReportFormat::Markdown, true), BEST);
}
