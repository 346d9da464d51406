//! Outputs that look right and are not, and the reverse.

use super::*;

/// Takes a folder of `tests/fixtures/scorers` to its results.
fn scored(folder: &str) -> (Lab, Value) {
    let lab = Lab::new();
    for name in ["plan.toml", "cases.csv", "outputs.csv"] {
        lab.write(
            name,
            std::fs::read(repository(&format!(
                "tests/fixtures/scorers/{folder}/{name}"
            )))
            .unwrap(),
        );
    }
    lab.study_steps(&[
        "init s --plan plan.toml",
        "add cases s cases.csv",
        "freeze s",
        "add outputs s outputs.csv --made after-freeze",
    ]);
    let results = results(&lab);
    (lab, results)
}

#[test]
fn always_saying_incorrect_is_right_half_the_time() {
    let (lab, results) = scored("contains");
    assert_eq!(mean(&results, "right", "cand"), 0.5);
    assert_says(&verdict(&lab), "Reject");
}

#[test]
fn a_full_stop_makes_no_answer_wrong() {
    assert_eq!(mean(&scored("exact").1, "right", "cand"), 1.0);
}

#[test]
fn near_misses_are_right_and_look_alikes_are_wrong() {
    let (_, results) = scored("mixed");
    let means = ["e", "c", "n"].map(|metric| mean(&results, metric, "c0"));
    // Of the ten labels that are numbers, 14 is not 4, 1/2 not 2, 2,5 not 5, and 12 m^2 not 2.
    assert_eq!(means, [4.0 / 16.0, 9.0 / 16.0, 6.0 / 10.0]);
}
