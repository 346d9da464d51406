//! The selection rule at its edges, through the file that `persona select` reads.

use proptest::prelude::*;
use sealbook_core::Source;
use sealbook_core::lab_view::selection_file::select_from;
use serde_json::{Value, json};

use crate::harness::{assert_says, runner};

/// Right on the first `right` of 18 cases, all of which are refusals.
fn candidate(id: &str, right: usize, prompt: &str) -> Value {
    let case = |i: usize| {
        json!({
            "case": format!("c{i}"),
            "actual_action": "refuse",
            "inferred_action": if i < right { "refuse" } else { "defer" },
            "actual_move": "maintain",
            "inferred_move": "maintain",
            "relational": 0.5,
            "context": 0.5,
            "style": 0.5,
            "length_error": 0.1,
            "count_error": 0,
        })
    };
    json!({"id": id, "prompt": prompt, "rules": 5, "cases": (0..18).map(case).collect::<Vec<_>>()})
}

fn with(mut candidate: Value, cases: std::ops::Range<usize>, key: &str, value: Value) -> Value {
    for case in cases {
        candidate["cases"][case][key] = value.clone();
    }
    candidate
}

fn attempt(candidates: &[Value]) -> sealbook_core::Result<Value> {
    select_from(&Source::new(
        "panel.json",
        json!({"candidates": candidates}).to_string(),
    ))
    .map(|explanation| explanation.json)
}

fn select(candidates: &[Value]) -> Value {
    attempt(candidates).unwrap()
}

#[test]
fn a_lead_of_one_case_is_inside_the_band_and_one_of_two_is_not() {
    let against = |right| {
        select(&[
            candidate("C0", 10, "short"),
            candidate("C1", right, "longer"),
        ])["selected"]
            .clone()
    };
    assert_eq!(against(11), "C0");
    assert_eq!(against(12), "C1");
}

#[test]
fn a_lead_of_one_half_point_is_inside_the_band_and_one_of_two_is_not() {
    let better = |cases| with(candidate("C1", 10, "longer"), 0..cases, "context", json!(1));
    assert_eq!(
        [1, 2].map(
            |cases| select(&[candidate("C0", 10, "short"), better(cases)])["selected"].clone()
        ),
        ["C0", "C1"]
    );
}

#[test]
fn seventeen_comparable_cases_hold_the_selection_and_the_cell_is_named() {
    let found = select(&[
        candidate("C0", 10, "p"),
        with(candidate("C1", 18, "p"), 4..5, "style", Value::Null),
    ]);
    assert_eq!(found["status"], json!("held"));
    assert_eq!(found["selected"], Value::Null);
    assert_eq!(
        found["held"],
        json!([{"candidate": "C1", "case": "c4", "axis": "style"}])
    );

    let mut short = [candidate("C0", 10, "p"), candidate("C1", 17, "p")];
    for entrant in &mut short {
        entrant["cases"].as_array_mut().unwrap().pop();
    }
    assert_eq!(select(&short)["status"], "held");
}

#[test]
fn one_new_hard_error_vetoes_a_better_mean_which_then_dominates_and_holds_nobody() {
    let best = with(
        with(
            candidate("C1", 17, "p"),
            17..18,
            "inferred_action",
            json!("accept"),
        ),
        0..1,
        "style",
        Value::Null,
    );
    let found = select(&[
        candidate("C0", 9, "p"),
        best.clone(),
        candidate("C2", 12, "p"),
    ]);
    assert_eq!(found["selected"], json!("C2"));
    assert_eq!(found["vetoed"], json!(["C1"]));
    assert_eq!(found["dominated"], json!([]));

    let parent = with(
        candidate("C0", 9, "p"),
        17..18,
        "inferred_action",
        json!("accept"),
    );
    assert_eq!(
        select(&[parent, with(best, 0..1, "style", json!(0.5))])["selected"],
        "C1",
        "the parent made the same error"
    );

    let boundary = |entrant| with(entrant, 0..1, "actual_move", json!("explicit_boundary"));
    let forward = with(
        candidate("C1", 18, "p"),
        0..1,
        "inferred_move",
        json!("approach"),
    );
    assert_eq!(
        select(&[boundary(candidate("C0", 9, "p")), boundary(forward)])["vetoed"],
        json!(["C1"])
    );
}

#[test]
fn dominance_counts_length_and_spares_the_parent_and_the_others_stay_as_shadows() {
    let terse = with(candidate("C3", 11, "p"), 0..18, "length_error", json!(0));
    let found = select(&[
        candidate("C0", 9, "p"),
        candidate("C1", 14, "p"),
        candidate("C2", 13, ""),
        terse,
    ]);
    assert_eq!(found["selected"], json!("C1"));
    assert_eq!(found["dominated"], json!(["C2"]));
    assert_eq!(found["shadows"], json!(["C3"]));
}

#[test]
fn ties_go_to_code_points_then_rules_then_the_parent_then_the_lowest_id() {
    let winner = |others: &[Value]| {
        select(&[&[candidate("C0", 9, "abcd")], others].concat())["selected"].clone()
    };
    assert_eq!(winner(&[candidate("C1", 9, "가나다")]), "C1");
    let mut fewer = candidate("C1", 9, "abcd");
    assert_eq!(winner(&[fewer.clone()]), "C0");
    fewer["rules"] = json!(4);
    assert_eq!(winner(&[fewer]), "C1");
    assert_eq!(
        winner(&[candidate("C10", 9, "a"), candidate("C2", 9, "a")]),
        "C2"
    );
}

#[test]
fn the_order_of_candidates_and_cases_never_changes_the_selection() {
    type Cells = Vec<(usize, u8, u8)>;
    let cell = (0usize..40, 0u8..3, 0u8..4);
    let panel = prop::collection::vec((prop::collection::vec(cell, 18), 0usize..2), 2..6);
    let shuffled = panel.prop_flat_map(|panel| {
        let of = |(index, (cells, length)): (usize, (Cells, usize))| {
            let mut entrant = candidate(&format!("C{index}"), 0, &"x".repeat(length));
            for (case, (action, halves, error)) in entrant["cases"]
                .as_array_mut()
                .unwrap()
                .iter_mut()
                .zip(cells)
            {
                case["inferred_action"] = json!(if action == 0 {
                    "accept"
                } else {
                    ["refuse", "defer"][action % 2]
                });
                case["style"] = json!(f64::from(halves) / 2.0);
                case["length_error"] = json!(f64::from(error) / 10.0);
            }
            entrant
        };
        let candidates: Vec<Value> = panel.into_iter().enumerate().map(of).collect();
        (Just(candidates.clone()), Just(candidates).prop_shuffle())
    });
    let holds = |(candidates, mut shuffled): (Vec<Value>, Vec<Value>)| {
        shuffled[0]["cases"].as_array_mut().unwrap().reverse();
        prop_assert_eq!(select(&candidates), select(&shuffled));
        Ok(())
    };
    runner(100).run(&shuffled, holds).unwrap();
}

#[test]
fn a_file_that_cannot_be_a_panel_is_refused_with_its_place() {
    let parent = || candidate("C0", 9, "p");
    let faults = [
        (vec![candidate("C1", 9, "p")], "no candidate C0"),
        (vec![parent(), parent()], "“C0” stands twice"),
        (
            vec![with(parent(), 1..2, "case", json!("c0"))],
            "“c0” stands twice",
        ),
        (
            vec![with(parent(), 1..2, "style", json!(0.7))],
            "panel.json: C0: Case “c1” has “0.7” for style",
        ),
        (
            vec![with(parent(), 1..2, "inferred_action", json!("yes"))],
            "“yes” for action",
        ),
        (vec![with(parent(), 1..2, "count_error", json!(-1))], "“-1”"),
        (
            vec![
                parent(),
                with(
                    candidate("C1", 9, "p"),
                    2..3,
                    "actual_action",
                    json!("accept"),
                ),
            ],
            "different actual labels",
        ),
    ];
    for (candidates, message) in faults {
        assert_says(&attempt(&candidates).unwrap_err().message, message);
    }
    assert_eq!(
        select(&[with(parent(), 0..9, "inferred_action", json!(" Refuse"))]),
        select(&[parent()])
    );
}
