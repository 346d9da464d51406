//! SWE-bench's reports.

use super::*;

#[test]
fn errors_and_empty_patches_count_0_and_an_instance_that_was_not_run_does_not() {
    let lab = with_fixtures("swe-bench");
    let (results, notes) = compared(&lab, "plain.run.json terse.run.json");
    assert_primary(&results, "resolved", 7);
    assert_means(
        &results,
        "resolved",
        &[("plain.run", 2.0 / 7.0), ("terse.run", 5.0 / 7.0)],
    );
    assert_says(&notes, "(2) or an empty patch score 0");
    assert_says(
        &notes,
        "not run (1). Of the whole data set, 2 of 8 are resolved",
    );

    let lab = with_fixtures("imitations/swe-report");
    let (results, _) = compared(&lab, "v1.json v2.json");
    assert_primary(&results, "resolved", 24);
    assert_means(&results, "resolved", &[("v1", 0.375), ("v2", 0.625)]);
}

#[test]
fn predictions_outside_the_run_are_no_failures_and_older_lists_are_read() {
    let lab = Lab::new();
    let newer = json!({"total_instances": 2, "submitted_ids": ["a", "b", "c", "d"],
        "resolved_ids": ["a"], "unresolved_ids": [], "error_ids": ["b"]});
    let older = json!({"no_generation": ["c", "c"], "generated": ["a", "b"], "resolved": ["b"]});
    lab.write("x.json", newer.to_string());
    lab.write("y.json", older.to_string());
    let (results, _) = compared(&lab, "x.json y.json");
    assert_means(&results, "resolved", &[("x", 0.5), ("y", 1.0 / 3.0)]);
}

#[test]
fn a_report_that_hides_its_failures_or_contradicts_itself_is_refused() {
    let lab = with_fixtures("swe-bench");
    for (report, cause) in [
        (
            json!({"no_generation": ["b"], "no_logs": [], "resolved": ["a"]}),
            "does not list both",
        ),
        (json!({"resolved_ids": ["a"]}), "does not list both"),
        (
            json!({"resolved": 3, "unresolved_ids": ["a"]}),
            "does not list both",
        ),
        (
            json!({"resolved_ids": ["a"], "unresolved_ids": ["a"]}),
            "“a” is listed as both",
        ),
    ] {
        lab.write("x.json", report.to_string());
        lab.refuses(2, "compare plain.run.json x.json", cause);
    }
}
