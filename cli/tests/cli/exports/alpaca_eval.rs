//! AlpacaEval's annotations.

use super::*;

fn annotations(model: &str, reference: &str, preferences: Value) -> String {
    let row = |(case, preference): (usize, &Value)| {
        json!({"instruction": format!("Say {case}."), "output_1": format!("{reference} {case}"),
            "generator_1": reference, "output_2": "Hi", "generator_2": model, "annotator": "judge",
            "preference": preference, "price_per_example": 0.01, "time_per_example": 0.2})
    };
    let rows = preferences.as_array().unwrap().iter().enumerate();
    rows.map(row).collect::<Value>().to_string()
}

#[test]
fn a_preference_is_a_win_rate_with_draws_as_half_and_other_codes_missing() {
    let lab = Lab::new();
    lab.write(
        "a.json",
        annotations("p", "ref", json!([1, 1.25, 0, null, -1])),
    );
    lab.write("b.json", annotations("q", "ref", json!([2, 2, 1.5, 1, 1])));
    let (results, notes) = compared(&lab, "a.json b.json");
    assert_primary(&results, "win_rate", 3);
    // The price and the time are the judge's.
    assert_eq!(metric_names(&results), ["win_rate"]);
    assert_means(&results, "win_rate", &[("p", 0.25), ("q", 0.5)]);
    assert_says(&notes, "without a preference from 1 to 2 (2)");
}

#[test]
fn one_file_compares_the_model_with_its_reference() {
    let lab = Lab::new();
    lab.write("a.json", annotations("p", "ref", json!([2, 2, 2, 1])));
    let (results, _) = compared(&lab, "a.json");
    assert_eq!(results["baseline"], "ref");
    assert_means(&results, "win_rate", &[("ref", 0.25), ("p", 0.75)]);
}

#[test]
fn win_rates_against_different_references_are_refused() {
    let lab = Lab::new();
    lab.write("a.json", annotations("p", "weak", json!([2, 2])));
    lab.write("b.json", annotations("q", "strong", json!([1, 1])));
    lab.refuses(
        2,
        "compare a.json b.json",
        "their win rates cannot be compared",
    );
}
