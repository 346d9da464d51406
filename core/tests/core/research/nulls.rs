//! A rubric is not passed on the strength of scores that are missing.

use sealbook_core::research_view::ResearchTopic;
use sealbook_core::{Source, research_view};
use sealbook_study::research::{GoalEnding, Proposal, ResearchStep};
use sealbook_study::study::Command;
use serde_json::Value;

use super::harness::*;
use super::steps::ending;
use crate::harness::*;

const PLAN: &str = "title = 'Made up'
conditions = [{ name = 'plain', prompt = 'Answer: {{input}}' }]
metrics = [
    { name = 'correct', scorer = 'exact_match', primary = true },
    { name = 'quality', scorer = 'imported', range = [0, 1], direction = 'maximize' },
]";

const CYCLE: &str = "diagnosis = 'It is vague'
chosen = 1
why = 'It is direct'
hypotheses = [
    { claim = 'Thinking helps', prompt = 'Think: {{input}}' },
    { claim = 'Less is more', prompt = 'Say less: {{input}}', counter_angle = true },
]";

/// A goal after one cycle on 40 cases. `row` gives the output and the quality of the baseline and
/// of the candidate.
fn after_a_cycle(criterion: &str, row: impl Fn(usize, usize) -> [String; 2]) -> TestResearch {
    let goal = goal(&GOAL.replace("metric = 'correct', beats_baseline = true", criterion));
    let proposal = Proposal::from_toml(&Source::new("cycle.toml", CYCLE)).unwrap();
    let mut research = TestResearch::draft(PLAN, 80)
        .then(freezing(goal))
        .then(ResearchStep::Cycle(proposal.into()));
    let tuning = parts(&research.backup()).swap_remove(0);
    let outputs = table("case,condition,output,quality", tuning.len(), |index| {
        let case = tuning[index];
        let [baseline, candidate] = row(index, case);
        format!("id-{case},plain,{baseline}\nid-{case},cycle-1,{candidate}")
    });
    research
        .perform(None, add_outputs(AFTER), &[outputs])
        .unwrap();
    for command in [
        Command::Seal,
        reveal(),
        Command::Evaluate {
            missing_reason: Some("Lost".to_owned()),
        },
    ] {
        research.perform(None, command, &[]).unwrap();
    }
    research.verifies();
    research
}

/// The baseline's quality is 0.5. The candidate is always right, with a quality of 0.9 where that
/// is not blank.
fn marks(criterion: &str, blanks: usize) -> Vec<Value> {
    let research = after_a_cycle(criterion, |index, case| {
        [
            "x,0.5".to_owned(),
            format!("gold-{case},{}", if index < blanks { "" } else { "0.9" }),
        ]
    });
    assert_says(
        &research_view::topic(&research.study, ResearchTopic::Outcome, 0)
            .unwrap()
            .notes
            .join(" "),
        "Sealbook did not see it happen",
    );
    research.topic(ResearchTopic::Outcome)["cycles"][0]["tuning"]["marks"]
        .as_array()
        .unwrap()
        .clone()
}

#[test]
fn blanks_count_against_a_threshold_and_against_beating_the_baseline() {
    for (blanks, mean, holds) in [
        (0, 0.9, [true, true]),
        (2, 0.855, [true, true]),
        (10, 0.675, [false, true]),
        (20, 0.45, [false, false]),
    ] {
        let marks = marks(
            "metric = 'quality', at_least = 0.8, beats_baseline = true",
            blanks,
        );
        assert_close(marks[0]["value"].as_f64(), mean);
        assert_eq!(
            [&marks[0]["holds"], &marks[1]["holds"]],
            holds,
            "{blanks} blanks"
        );
        assert!(
            marks[1]["value"].as_f64().unwrap() < 0.05,
            "the scored cases alone are significant"
        );
    }
}

#[test]
fn a_forecast_without_a_confidence_counts_as_wrong() {
    for (blanks, error, holds) in [(0, 0.1, true), (20, 0.55, false)] {
        let marks = marks(
            "metric = 'correct', ece_at_most = 0.15, confidence = 'quality'",
            blanks,
        );
        assert_close(marks[0]["value"].as_f64(), error);
        assert_eq!(marks[0]["holds"], holds);
    }
}

#[test]
fn a_baseline_that_is_perfect_only_where_it_has_a_score_still_has_headroom() {
    let with_blanks = |blanks| {
        after_a_cycle("metric = 'quality', beats_baseline = true", |index, _| {
            [if index < blanks { "x," } else { "x,1" }, "y,1"].map(str::to_owned)
        })
    };
    with_blanks(30).refuses(ending(GoalEnding::NoHeadroom, ""), "reason-blank");
    with_blanks(0).then(ending(GoalEnding::NoHeadroom, ""));
}
