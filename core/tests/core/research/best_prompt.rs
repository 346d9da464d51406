//! A goal that converges hands over its prompt, line by line.

use sealbook_core::report::{ReportFormat, document};
use sealbook_core::research_view::ResearchTopic;
use sealbook_study::study::Command;

use super::rig::*;
use crate::harness::assert_says;

const BEST: &str = "Think first.\n\nThen answer: {{input}}";

fn looped(plan: &str, ideas: &'static [&str]) -> Rig {
    let mut rig = Rig::draft(plan, 80);
    rig.perform(None, Command::Research(freezing(goal(GOAL))), &[])
        .unwrap();
    rig.proposer = proposing(ideas);
    rig.run_loop();
    rig
}

fn converged(plan: &str) -> Rig {
    looped(plan, &["Hurry.\nBe quick", "Think first.\n\nThen answer"])
}

fn exported(rig: &Rig, format: ReportFormat, with_private: bool) -> String {
    let sections =
        sealbook_core::research_view::goal_sections(&rig.book, with_private, rig.now_ms).unwrap();
    document("Goal", &sections, format, "goal")
        .files
        .remove(0)
        .1
}

#[test]
fn the_outcome_has_it_only_where_the_goal_converged() {
    let outcome =
        sealbook_core::research_view::topic(&converged(PLAN).book, ResearchTopic::Outcome, 0)
            .unwrap();
    assert_eq!(outcome.passages[0].text, BEST);
    assert_eq!(outcome.json["best_prompt"], BEST);

    let unconverged = sealbook_core::research_view::topic(
        &looped(PLAN, &["Hurry"]).book,
        ResearchTopic::Outcome,
        0,
    )
    .unwrap();
    assert!(unconverged.passages.is_empty() && unconverged.json["best_prompt"].is_null());
}

#[test]
fn exports_keep_the_lines_of_every_prompt() {
    let rig = converged(PLAN);
    for format in [ReportFormat::Html, ReportFormat::Markdown] {
        let text = exported(&rig, format, true);
        assert_says(text.split_once("The best prompt").unwrap().1, BEST);
        assert_says(&text, "Hurry.\nBe quick: {{input}}");
    }
    assert_says(
        &exported(&rig, ReportFormat::Latex, true),
        "Think first.\\par\n\\mbox{}\\par\n\\mbox{}Then answer",
    );
}

#[test]
fn a_private_prompt_is_exported_only_on_request() {
    let rig = converged(&format!("private = ['prompts']\n{PLAN}"));
    let shared = exported(&rig, ReportFormat::Markdown, false);
    assert!(
        !shared.contains("Think first") && !shared.contains("The best prompt"),
        "{shared}"
    );
    assert_says(&exported(&rig, ReportFormat::Markdown, true), BEST);
}
