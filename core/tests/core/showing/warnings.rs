//! What besides their words could tell a rater the conditions.

use serde_json::{Value, json};

use super::{LARGE_IMAGE, SMALL_IMAGE, agent, asking, clip, question, study_of};
use crate::harness::*;
use crate::raters::YES_NO;

fn warnings(settings: &str, output: impl Fn(usize, usize) -> Value) -> Vec<String> {
    let study = study_of(settings, 20, question, output);
    study.view().rating.unwrap().warnings
}

#[track_caller]
fn assert_only(warnings: &[String], part: &str) {
    assert_eq!(warnings.len(), 1, "{warnings:?}");
    assert_says(&warnings[0], part);
}

#[test]
fn images_warn_when_their_size_goes_with_the_condition() {
    let image = |position: usize| Value::from([SMALL_IMAGE, LARGE_IMAGE][position % 2]);
    assert_only(
        &warnings(YES_NO, |side, _| image(side)),
        "size in pixels alone tells plain from terse on 100% of cases",
    );
    assert!(warnings(YES_NO, |side, case| image(side + case)).is_empty());
}

#[test]
fn clips_warn_when_one_condition_is_noticeably_slower() {
    let slower_by = |more: u32| warnings(YES_NO, |side, _| clip(0, 100 + more * side as u32));
    assert_only(&slower_by(80), "duration alone tells");
    assert!(slower_by(4).is_empty());
}

#[test]
fn a_format_that_only_one_condition_has_warns() {
    let output = |side, _| match side {
        0 => clip(0, 20),
        _ => json!(SMALL_IMAGE),
    };
    assert_says(&warnings(YES_NO, output).concat(), "format alone tells");
}

/// The second condition calls another tool on its first few cases.
fn other_tool_on(cases: usize) -> impl Fn(usize, usize) -> Value {
    move |side, case| {
        let mut output = agent(side, case);
        if side == 1 && case < cases {
            output["messages"][2]["tool_calls"][0]["function"]["name"] = json!("web_search");
        }
        output
    }
}

#[test]
fn a_tool_that_only_one_condition_calls_warns_unless_tools_are_hidden() {
    assert_only(
        &warnings(YES_NO, other_tool_on(6)),
        "“web_search” alone tells plain from terse on 30% of cases",
    );
    assert!(warnings(YES_NO, other_tool_on(2)).is_empty());
    assert!(warnings(&asking("parts = ['answer']"), other_tool_on(20)).is_empty());
}

#[test]
fn a_conditions_name_counts_only_in_the_parts_that_are_shown() {
    let output = |side, case| {
        let mut output = agent(side, case);
        output["messages"][3]["content"] = json!("Asked by terse");
        output
    };
    assert_only(
        &warnings(YES_NO, output),
        "name their own condition or model: 20",
    );
    assert!(warnings(&asking("parts = ['answer']"), output).is_empty());
}

#[test]
fn a_field_that_no_output_has_is_named() {
    assert_only(&warnings(&asking("fields = ['pasages']"), agent), "pasages");
    assert!(warnings(&asking("fields = ['passages']"), agent).is_empty());
}
