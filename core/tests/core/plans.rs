//! What a plan and its cases need before they can be frozen.

use sealbook_core::Source;
use sealbook_core::wording::Catalogue;
use sealbook_study::run::plan::Plan;
use sealbook_study::study::Command;

use crate::harness::*;

const LENGTH: &str = "metrics = [{ name = 'size', scorer = 'length' }]";

#[track_caller]
fn check(plan: Plan, code: &str) {
    TestStudy::new(plan)
        .then(add_cases(), &[cases()])
        .refuses(Command::Freeze, &[], code);
}

#[test]
fn flawed_settings_block_the_freeze() {
    let settings = [
        ("baseline = 'other'", "unknown-condition"),
        ("alpha = 0.95", "alpha-out-of-range"),
        ("seeds = []", "seeds-out-of-range"),
        ("replicates = 0", "plan-zero"),
        ("replicates = 1000000", "too-many-cells"),
        ("minimum_effect = -1", "plan-negative"),
        ("varies = ['model']", "plan-unplanned-difference"),
        ("cluster = 'topic'", "case-lacks-field"),
        ("sample = { size = 7, seed = 1 }", "sample-too-large"),
    ];
    for (setting, code) in settings {
        check(plan(&format!("{LENGTH}\n{setting}")), code);
    }
    check(
        Plan {
            resamples: 1_000_001,
            ..plan(LENGTH)
        },
        "resamples-out-of-range",
    );
    TestStudy::new(plan(LENGTH)).refuses(Command::Freeze, &[], "no-cases");
}

#[test]
fn flawed_metrics_block_the_freeze() {
    let metrics = [
        ("", "plan-no-metric"),
        (
            "{ name = 'a', scorer = 'length' }, { name = 'b', scorer = 'length' }",
            "plan-one-primary",
        ),
        (
            "{ name = 'a', scorer = 'length' }, { name = 'A', scorer = 'length' }",
            "plan-name-twice",
        ),
        (
            "{ name = 'a', scorer = 'regex', pattern = '(' }",
            "plan-bad-regex",
        ),
        (
            "{ name = 'a', scorer = 'regex', pattern = 'x', against_label = true }",
            "plan-regex-needs-group",
        ),
        (
            "{ name = 'a', scorer = 'length', within = 1 }",
            "plan-setting-unused",
        ),
        (
            "{ name = 'a', scorer = 'imported', range = [1, 0] }",
            "plan-empty-range",
        ),
        (
            "{ name = 'a', scorer = 'rating', question.options = [{ label = 'Good' }] }",
            "question-option-value",
        ),
    ];
    for (metrics, code) in metrics {
        check(plan(&format!("metrics = [{metrics}]")), code);
    }
}

#[test]
fn every_condition_needs_a_prompt_that_the_cases_can_fill() {
    for (prompt, code) in [
        (None, "no-prompt"),
        (Some("Say {{label}}"), "case-lacks-field"),
    ] {
        let mut plan = plan(LENGTH);
        plan.conditions[1].prompt = prompt.map(str::to_owned);
        check(plan, code);
    }
}

#[test]
fn a_misspelt_key_or_a_number_that_json_cannot_hold_is_refused() {
    assert_says(
        &Plan::from_toml(&Source::new("plan.toml", "alpah = 0.1"), &Catalogue)
            .unwrap_err()
            .message,
        "alpah",
    );
    for setting in [
        "alpha = nan",
        "minimum_effect = inf",
        "seed = 9007199254740993",
    ] {
        TestStudy::default().refuses(
            Command::Create {
                plan: plan(setting),
            },
            &[],
            "plan-number-out-of-range",
        );
    }
}

#[test]
fn clusters_in_only_some_files_are_not_dropped() {
    let files = [
        file("case,input\na,A?\n"),
        file("case,input,cluster\nb,B?,x\nc,C?,x\n"),
    ];
    let message = TestStudy::new(plan(LENGTH))
        .then(add_cases(), &files)
        .refuses(Command::Freeze, &[], "case-lacks-field");
    assert_says(&message, "“cluster”, which case “a” lacks");
}
