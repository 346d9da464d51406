//! `--slice` and `--leaderboard`.

use serde_json::{Value, json};

use crate::harness::*;

fn column(rows: &Value, key: &str) -> Value {
    rows.as_array()
        .unwrap()
        .iter()
        .map(|row| row[key].clone())
        .collect()
}

#[test]
fn slices_are_exploratory_and_share_one_correction() {
    let lab = Lab::new();
    // B fixes ten cases of maths and six of law, which would be significant by itself.
    let rows = (0..60).map(|i| {
        format!(
            "{i},{},{},1,x{i}\n",
            ["maths", "law", ""][i / 20],
            u8::from(!matches!(i, 0..10 | 20..26))
        )
    });
    lab.write(
        "scores.csv",
        format!("case,topic,A,B,remark\n{}", rows.collect::<String>()),
    );
    let found = &lab.json(
        0,
        "compare scores.csv --resamples 500 --slice Topic --csv tables",
    )["slices"][0];
    assert_eq!(found["planned"], false);
    let of = |key| column(&found["contrasts"], key);
    assert_eq!(
        [of("slice"), of("mean_diff"), of("significant")],
        [
            json!(["", "law", "maths"]),
            json!([0.0, 0.3, 0.5]),
            json!([false, false, true])
        ]
    );
    assert_says(&lab.read("tables/slices.csv"), "(blank)");
    lab.refuses(2, "compare scores.csv --slice A", "they can by: topic");
}

#[test]
fn a_leaderboard_gives_the_ranks_that_the_data_cannot_rule_out() {
    let lab = Lab::new();
    let row = |i: usize| {
        format!(
            "{i},{}\n",
            [30, 80, 78, 5]
                .map(|right| u8::from(i < right).to_string())
                .join(",")
        )
    };
    lab.write(
        "scores.csv",
        format!(
            "case,mid,best,close,last\n{}lone,1,,1,1\n",
            (0..100).map(row).collect::<String>()
        ),
    );
    let board = |flags: &str| {
        lab.json(
            0,
            &format!("compare scores.csv --resamples 500 --leaderboard {flags}"),
        )["leaderboard"]
            .take()
    };
    let found = board("--maximize score");
    let lowest_first = board("--minimize score");
    assert_has(&found, json!({"n": 100, "excluded": 1}));
    let of = |key| column(&found["conditions"], key);
    assert_eq!(
        [of("name"), of("best_rank"), of("worst_rank")],
        [
            json!(["best", "close", "mid", "last"]),
            json!([1, 1, 3, 4]),
            json!([2, 2, 3, 4])
        ]
    );
    assert_has(
        &lowest_first["conditions"][0],
        json!({"name": "last", "worst_rank": 1, "not_told_apart_from": []}),
    );
}

#[test]
fn a_bundle_that_withholds_its_cases_shows_its_results_without_the_planned_slices() {
    let lab = Lab::new();
    let start = PLAN.split("[[metrics]]").next().unwrap();
    let metric = "[[metrics]]\nname = 'length'\nscorer = 'length'";
    lab.write(
        "plan.toml",
        format!("private = ['cases']\nslices = ['input']\n{start}{metric}"),
    );
    lab.study_steps(&[
        "init s --plan plan.toml",
        "add cases s cases.csv",
        "freeze s",
        "add outputs s outputs.csv",
        "seal s",
    ]);
    assert_eq!(
        lab.json(0, "study evaluate s")["slices"][0]["planned"],
        true
    );
    assert!(!lab.export("s").contains("질문"));
    // A reader has none of the researcher's spare copies.
    std::fs::remove_dir_all(lab.path("home")).unwrap();
    lab.ok("study import export.json copy");
    assert_eq!(lab.json(0, "study evaluate copy").get("slices"), None);
}
