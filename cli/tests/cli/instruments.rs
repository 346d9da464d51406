//! `judge`, the instrument check as a study, `calibrate`, and `compare --ppi`.

use serde_json::json;

use crate::harness::*;

/// Item `b` is found by two runs of three, `c` by one beside an unreadable run, and `d` is a false
/// alarm.
const WIDE: &str = "item,truth,run1,run2,run3\na,bad,bad,bad,BAD\nb,bad,bad,ok,bad\n\
    c,bad,bad,,ok\nd,ok,bad,bad,bad\ne,ok,ok,ok,error\n";

#[test]
fn runs_vote_by_the_rule_in_a_wide_or_a_long_table() {
    let lab = Lab::new();
    lab.write("wide.csv", WIDE);
    let long = WIDE.lines().skip(1).flat_map(|line| {
        let cells: Vec<&str> = line.split(',').collect();
        (2..5).map(move |run| format!("{},{run},{},{}\n", cells[0], cells[1], cells[run]))
    });
    lab.write(
        "long.csv",
        format!("item,run,truth,verdict\n{}", long.collect::<String>()),
    );
    let found = lab.json(0, "judge wide.csv --positive bad");
    assert_has(
        &found,
        json!({
            "tp": 2,
            "fp": 1,
            "fn": 1,
            "tn": 1,
            "unstable_items": 2,
            "unreadable_runs": 2,
            "passed": null,
        }),
    );
    assert_eq!(lab.json(0, "judge long.csv --positive bad"), found);
    assert_has(
        &lab.json(
            1,
            "judge wide.csv --positive bad --rule unanimous --min-recall 0.5",
        ),
        json!({"tp": 1, "passed": false}),
    );
    for (code, flag) in [(0, "recall 0.66"), (1, "recall 0.67"), (1, "precision 70%")] {
        lab.exits(code, &format!("judge wide.csv --positive bad --min-{flag}"));
    }
    lab.exits(
        1,
        "judge wide.csv --positive bad --max-false-positive-rate 0.4 --chart chart.svg",
    );
    assert_says(&lab.read("chart.svg"), "unanimous");

    lab.refuses(
        2,
        "judge wide.csv --positive bda",
        "no label or verdict is “bda”",
    );
    lab.write("long.csv", lab.read("long.csv") + "a,9,ok,ok\n");
    lab.refuses(
        2,
        "judge long.csv --positive bad",
        "row 17: item “a” has two true labels",
    );
}

#[test]
fn every_set_must_pass_and_a_single_run_is_flagged() {
    let lab = Lab::new();
    lab.write(
        "easy.csv",
        "item,truth,verdict\n1,1,yes\n2,1,yes\n3,1,yes\n4,0,no\n",
    );
    lab.write("hard.csv", "item,truth,verdict\n1,1,no\n2,0,no\n");
    let found = lab.json(1, "judge easy.csv hard.csv --positive 1 --min-recall 0.7");
    assert_has(
        &found,
        json!({"recall": 0.75, "passed": false, "single_run_items": 6}),
    );
    assert_has(
        &found["sets"][1],
        json!({"set": "hard", "recall": 0.0, "precision": null}),
    );
}

#[test]
#[ignore = "needs the public data"]
fn probe_gate_gives_its_published_figures() {
    let lab = Lab::new();
    let folder = repository("../shared/data/probe-gate");
    let line = |name: &str| {
        format!(
            "judge {} --positive C --positive I",
            folder.join(name).display()
        )
    };
    for (name, [tp, missed, fp]) in [
        ("kifrs", [9, 2, 4]),
        ("scifact", [22, 0, 12]),
        ("klue_nli", [22, 0, 1]),
    ] {
        assert_has(
            &lab.json(0, &line(&format!("instrument_{name}.csv"))),
            json!({"tp": tp, "fn": missed, "fp": fp}),
        );
    }
    assert_says(
        &lab.ok(&line("instrument_kifrs.csv")).stdout,
        "81.8% (9/11; 52.3% to 94.9%), and precision 69.2% (9/13;",
    );
    let unstable = "5 of 54 items: Q014-B-c2, Q043-A-c1, Q049-B-c1, Q068-B-c2, Q118-A-c1";
    assert_says(&lab.ok(&line("repeatability.csv")).stdout, unstable);
    lab.refuses(
        2,
        &line("judge_strict_duplicate_rows.csv"),
        "Duplicate rows in all: 113, of the items Q",
    );
}

/// The judge misses case 1 in two runs of three, and its runs of case 2 cannot be read.
pub fn checked_judge(lab: &Lab) {
    let plan = r"title = 'Made-up judge'
        made_up = true
        replicates = 3
        conditions = [{ name = 'judge', prompt = '{{input}}' }]
        metrics = [{ name = 'agrees', scorer = 'regex', pattern = '^(bad|ok)\W*$', ignore_case = true, against_label = true }]
        instrument = { positive = ['bad'], min_recall = 0.5, sets = 'room' }";
    lab.write("judge.toml", plan);
    lab.write(
        "claims.csv",
        "case,input,room,label\n0,A,x,bad\n1,B,x,bad\n2,C,y,bad\n3,D,y,ok\n",
    );
    let runs = [
        ["Bad.", "bad", "bad"],
        ["bad", "ok", "ok"],
        ["It is bad", "?", "bad"],
        ["ok"; 3],
    ];
    let rows = (0..12).map(|i| format!("{},judge,{},{}\n", i / 3, i % 3 + 1, runs[i / 3][i % 3]));
    lab.write(
        "verdicts.csv",
        format!(
            "case,condition,replicate,output\n{}",
            rows.collect::<String>()
        ),
    );
    let steps = [
        "init j --plan judge.toml",
        "add cases j claims.csv",
        "freeze j",
        "add outputs j verdicts.csv --made after-freeze",
        "seal j",
        "reveal j",
        "evaluate j",
    ];
    lab.study_steps(&steps);
}

#[test]
fn a_study_freezes_a_judges_thresholds_and_its_bundle_recomputes_the_check() {
    let lab = Lab::new();
    checked_judge(&lab);
    let results = lab.json(0, "study evaluate j");
    assert_has(
        &results["instrument"]["all"],
        json!({"tp": 1, "fn": 2, "tn": 1, "unreadable_runs": 2, "passed": false}),
    );
    assert_eq!(
        [
            &results["instrument"]["sets"][0]["passed"],
            &results["evidence"]
        ],
        [&json!(true), &json!("declared")]
    );
    assert_says(
        &lab.ok("study evaluate j --chart chart.svg --csv tables")
            .stdout,
        "Failed. Recall is 33.3% (1/3",
    );
    lab.export("j");
    assert_has(
        &lab.json(0, "verify export.json"),
        json!({"results_recomputed": 1}),
    );

    lab.write(
        "judge.toml",
        lab.read("judge.toml").replace("min_recall = 0.5, ", ""),
    );
    lab.refuses(2, "study init other --plan judge.toml", "needs a threshold");
}

#[test]
fn calibration_matches_a_count_by_hand_in_each_shape() {
    let lab = Lab::new();
    lab.write(
        "classes.csv",
        "case,truth,p_a,p_b,p_c\n1,a,0.7,0.2,0.1\n2,b,0.7,0.3,0\n3,c,0,0,1\n4,a,,,\n",
    );
    lab.write("top.csv", "confidence;correct\n70%;yes\n0,7;no\n1;yes\n");
    lab.write(
        "binary.csv",
        "id,outcome,probability\n1,1,0.7\n2,1,0.3\n3,0,0\n",
    );
    for (name, brier) in [
        ("classes", Some((0.14 + 0.98) / 3.0)),
        ("top", None),
        ("binary", Some((0.18 + 0.98) / 3.0)),
    ] {
        let found = lab.json(0, &format!("calibrate {name}.csv --chart chart.svg"));
        assert_eq!(
            (
                &found["n"],
                found["brier"].is_null(),
                &found["bins"][0]["hi"]
            ),
            (&json!(3), brier.is_none(), &json!(0.7)),
            "{name}"
        );
        assert_close(&found["top1_brier"], 0.58 / 3.0);
        assert_close(&found["ece"], 0.4 / 3.0);
        if let Some(brier) = brier {
            assert_close(&found["brier"], brier);
        }
    }
    assert_says(
        &lab.ok("calibrate classes.csv").stdout,
        "left out for a blank: 1",
    );
    let faults = [
        ("5,a,0.5,0.1,0.1", "add up to 0.700"),
        ("5,d,1,0,0", "“d” is none of"),
        ("5,a,70,20,10", "not from 0 to 1"),
        ("1,a,1,0,0", "duplicate"),
    ];
    for (row, cause) in faults {
        lab.write("bad.csv", lab.read("classes.csv") + row);
        assert_says(&lab.refuses(2, "calibrate bad.csv", cause), "row 6");
    }
}

/// The figures are those of `ppi_mean_pointestimate` and `ppi_mean_ci` in ppi-python 0.2.3.
#[test]
fn the_prediction_powered_estimates_agree_with_ppi_python() {
    let lab = Lab::new();
    let row = |i: usize, name, is_right: bool, is_flattered: bool| {
        let rated = if i.is_multiple_of(3) {
            u8::from(is_right).to_string()
        } else {
            String::new()
        };
        format!(
            "{i},{name},{},{rated}\n",
            u8::from(is_right || is_flattered)
        )
    };
    let rows = (0..200).map(|i| {
        row(i, "A", i * 7 % 10 < 5, i % 9 == 0) + &row(i, "B", i * 13 % 11 < 7, i % 7 < 2)
    });
    lab.write(
        "scores.csv",
        format!("case,condition,model,people\n{}", rows.collect::<String>()),
    );
    let found = &lab.json(
        0,
        "compare scores.csv --resamples 200 --ppi model=people --interval percentile",
    )["ppi"];
    let expected = [
        [0.435600928199, 0.336444917853, 0.534756938544],
        [0.636511940114, 0.547714172818, 0.725309707410],
        [0.199990413047, 0.068362027795, 0.331618798298],
    ];
    for (line, figures) in [
        &found["conditions"][0],
        &found["conditions"][1],
        &found["contrasts"][0],
    ]
    .iter()
    .zip(expected)
    {
        for (key, value) in ["estimate", "ci_lo", "ci_hi"].iter().zip(figures) {
            assert_close(&line[key], value);
        }
    }
    lab.refuses(
        2,
        "compare scores.csv --resamples 200 --ppi people=model",
        "cannot correct",
    );
}

#[test]
fn a_judge_that_matches_a_few_ratings_is_not_taken_for_flawless() {
    let lab = Lab::new();
    let rows =
        (0..400).map(|i| format!("{i},A,1,{0}\n{i},B,1,{0}\n", if i < 10 { "1" } else { "" }));
    lab.write(
        "scores.csv",
        format!("case,condition,model,people\n{}", rows.collect::<String>()),
    );
    let lower_end = |flags: &str| {
        let found = lab.json(
            0,
            &format!("compare scores.csv --resamples 200 --ppi model=people {flags}"),
        );
        found["ppi"]["conditions"][0]["ci_lo"].as_f64().unwrap()
    };
    assert_eq!(lower_end("--interval percentile"), 1.0);
    assert!(lower_end("") < 0.8);
}
