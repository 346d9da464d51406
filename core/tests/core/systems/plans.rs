//! What a plan may say of its code.

use sealbook_core::Direction;
use sealbook_study::study::{Command, Drafts};

use super::harness::*;
use crate::harness::*;

fn with_condition(settings: &str) -> String {
    format!("conditions = [{{ name = 'old', command = ['old'] }}, {{ name = 'new', {settings} }}]")
}

fn codes(lines: &[&str]) -> Vec<String> {
    let problems = plan_of(lines).problems();
    problems.into_iter().map(|problem| problem.code).collect()
}

#[test]
fn each_mistake_in_a_condition_is_named() {
    let mistakes = [
        ("command = ['a'], function = 'b'", "code-two-kinds"),
        ("command = ['a'], prompt = 'Add.'", "system-with-prompt"),
        ("command = ['a', '{{ input }}']", "command-slot"),
        ("command = ['']", "plan-setting-missing"),
        ("command = ['a'], timeout_seconds = 0", "code-timeout"),
        ("command = ['a'], timeout_seconds = nan", "code-timeout"),
        ("prompt = '', files = ['a']", "code-settings-unused"),
        ("http = { url = 'localhost:9' }", "service-url"),
        ("http = { url = 'http://{{input}}/ask' }", "service-url"),
        (
            "http = { url = 'http://a', body = '{{input}}' }",
            "service-body",
        ),
        (
            "http = { url = 'http://a', body = '{}' }",
            "service-ignores-case",
        ),
        (
            "http = { url = 'http://a', method = 'get' }",
            "service-ignores-case",
        ),
        (
            "http = { url = 'http://a', headers = { Q = '{{input}}' } }",
            "service-header",
        ),
    ];
    for (settings, code) in mistakes {
        assert_eq!(
            codes(&[&with_condition(settings), SCORER]),
            [code],
            "{settings}"
        );
    }
    assert_eq!(
        codes(&[&with_condition("http = { url = 'http://a' }"), SCORER]),
        [""; 0]
    );
}

#[test]
fn each_mistake_in_a_metric_is_named() {
    let mistakes = [
        ("scorer = 'code'", "code-scorer-unpaired"),
        ("scorer = 'length', command = ['a']", "code-scorer-unpaired"),
        ("scorer = 'tokens'", "system-no-tokens"),
    ];
    for (settings, code) in mistakes {
        let metrics = format!("metrics = [{{ name = 'm', {settings} }}]");
        assert_eq!(codes(&[COMMANDS, &metrics]), [code], "{settings}");
    }
}

#[test]
fn a_key_is_refused_before_even_a_draft_records_it() {
    let keys = [
        (
            "command = ['a', '--api-key', 'sk-0123456789abc']",
            "command-secret",
        ),
        (
            "command = ['env', 'HF_TOKEN=hf_0123456789abc', 'a']",
            "command-secret",
        ),
        ("http = { url = 'https://me:pw@a/' }", "service-secret"),
        (
            "http = { url = 'https://a/?key=0123456789abcd' }",
            "service-secret",
        ),
        (
            "http = { url = 'https://a', headers = { X-Api-Key = 'abc' } }",
            "service-secret",
        ),
        (
            r#"http = { url = 'https://a', body = '{"token": "0123456789abcd"}' }"#,
            "service-secret",
        ),
    ];
    for (settings, code) in keys {
        let plan = plan_of(&[&with_condition(settings), SCORER]);
        TestStudy::default().refuses(Command::Create { plan }, &[], code);
    }
    let harmless = "command = ['a', '--max-tokens', '100', '--sort-key', 'publication_date']";
    assert_eq!(codes(&[&with_condition(harmless), SCORER]), [""; 0]);
}

#[test]
fn higher_is_better_unless_the_name_says_or_suggests_otherwise() {
    let direction =
        |name| plan_of(&[COMMANDS, &SCORER.replace("grounded", name)]).metrics[0].direction;
    assert_eq!(direction("grounded"), Some(Direction::Maximize));
    assert_eq!(direction("error_rate"), Some(Direction::Minimize));
    for unclear in ["hallucinated", "risk_score", "no_errors"] {
        assert_eq!(direction(unclear), None, "{unclear}");
    }
}

#[test]
fn a_key_that_was_typed_into_an_unsaved_plan_is_in_no_backup() {
    let study = TestStudy::new(plan_of(&[COMMANDS, SCORER])).study;
    let backup_with = |settings: &str| {
        let typed = serde_json::to_string(&plan_of(&[&with_condition(settings)])).unwrap();
        study.backup(&Drafts([("plan/1".to_owned(), typed)].into()))
    };
    for settings in [
        "command = ['a', '--api-key', 'sk-0123456789abc']",
        "http = { url = 'https://a/?key=sk-0123456789abc' }",
        "http = { url = 'https://a', headers = { Authorization = 'Bearer sk-0123456789abc' } }",
    ] {
        let backup = backup_with(settings);
        assert!(backup.contains("plan/1"), "{settings}");
        assert!(!backup.contains("sk-0123456789abc"), "{settings}");
    }

    let named = "http = { url = 'https://a', headers = { Authorization = 'Bearer ${MY_TOKEN}' } }";
    assert_says(&backup_with(named), "MY_TOKEN");
}
