//! Inputs on which a default could give a wrong result, each with the right one.

mod reading;

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::harness::*;

/// A scratch folder with these files of `tests/fixtures/defaults`, each under its last name.
fn lab_with(names: &[&str]) -> Lab {
    let lab = Lab::new();
    for name in names {
        let path = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../tests/fixtures/defaults")
            .join(name);
        lab.write(path.file_name().unwrap(), fs::read(&path).unwrap());
    }
    lab
}

fn base_and_head(folder: &str) -> Lab {
    lab_with(&[&format!("{folder}/base.csv"), &format!("{folder}/head.csv")])
}

/// The exit code of each command line that a question offers.
fn answers(lab: &Lab, line: &str) -> Vec<(String, i32)> {
    let stderr = lab.exits(2, line).stderr;
    let offered = stderr
        .lines()
        .filter_map(|line| line.strip_prefix("  sealbook "));
    let run = |offer: &str| {
        (
            offer[line.len() + 1..].to_owned(),
            lab.command(offer).output().unwrap().status.code().unwrap(),
        )
    };
    offered.map(run).collect()
}

fn codes<const N: usize>(expected: [(&str, i32); N]) -> Vec<(String, i32)> {
    expected
        .map(|(flags, code)| (flags.to_owned(), code))
        .into()
}

#[test]
fn a_stated_range_is_the_scale_and_no_score_may_leave_it() {
    let lab = Lab::new();
    lab.write(
        "t.csv",
        table("case,a,b", 12, |i| {
            format!("q{i},{},{}", 2 + i % 2, 2 + i % 3)
        }),
    );
    let results = lab.json(0, "compare t.csv --range score=1:5");
    assert_eq!(results["metrics"][0]["range"], json!([1.0, 5.0]));
    lab.refuses(
        2,
        "compare t.csv --range score=1:3",
        "row 4: the score 4 of “score” is outside its range, 1 to 3",
    );
    lab.refuses(
        2,
        "compare t.csv --range score=5:1",
        "the lowest and the highest",
    );
    lab.refuses(2, "compare t.csv --range other=1:5", "other");
}

#[test]
fn a_row_for_each_rater_is_one_score_of_a_case() {
    let lab = Lab::new();
    let row = |i: usize| {
        format!(
            "q{},{},{},{}",
            i / 6,
            ["a", "b"][i % 2],
            i / 2 % 3,
            1 + i % 2 + i / 2 % 3
        )
    };
    lab.write("t.csv", table("case,condition,rater,quality", 60, row));
    let results = lab.json(0, "compare t.csv");
    assert_eq!(results["metrics"].as_array().unwrap().len(), 1);
    assert_has(
        &results["contrasts"][0],
        json!({"n": 10, "baseline_mean": 2.0, "mean_diff": 1.0}),
    );
    lab.write("twice.csv", lab.read("t.csv") + "q0,a,0,5\n");
    lab.refuses(2, "compare twice.csv", "duplicate row");
}

const GATE: &str = "compare base.csv head.csv --gate";

#[test]
fn old_is_the_baseline_though_new_sorts_first() {
    let lab = lab_with(&["old-new.csv"]);
    let results = lab.json(1, "compare old-new.csv --gate");
    assert_eq!(results["baseline"], "old");
    assert_eq!(
        results["regression"]["candidates"][0]["reasons"],
        json!(["primary_worse"])
    );
    let claim = lab.json(1, "claim old-new.csv --metric accuracy --claim=+40pp");
    assert_eq!(claim["claims"][0]["reasons"], json!(["sign_mismatch"]));
}

#[test]
fn a_baseline_that_no_name_settles_is_asked_for() {
    let lab = lab_with(&["old-new.csv"]);
    lab.write(
        "t.csv",
        lab.read("old-new.csv")
            .replace("old", "plain")
            .replace("new", "fancy"),
    );
    assert_eq!(
        answers(&lab, "compare t.csv --gate"),
        codes([("--baseline fancy", 0), ("--baseline plain", 1)])
    );
    let claim = "claim t.csv --metric accuracy --claim=+40pp";
    assert_eq!(
        answers(&lab, claim),
        codes([("--baseline fancy", 0), ("--baseline plain", 1)])
    );
    lab.exits(1, "compare t.csv --gate --candidate fancy");
    assert_says(
        &lab.ok("compare t.csv").stdout,
        "fancy stands as the baseline only because",
    );
}

#[test]
fn a_file_given_as_the_baseline_is_it_whatever_its_name() {
    let lab = base_and_head("primary");
    let claim = lab.json(
        0,
        "claim --baseline head.csv --candidate base.csv --metric accuracy --claim=+60pp",
    );
    assert_eq!(claim["claims"][0]["baseline"], "head");
    assert_eq!(lab.json(0, "compare head.csv base.csv")["baseline"], "base");
}

#[test]
fn more_hallucinations_errors_and_time_fail_the_gate() {
    assert_says(
        &base_and_head("direction").exits(1, GATE).stdout,
        "head is worse than base",
    );
    let lab = lab_with(&["wer.csv", "times.csv"]);
    for file in ["wer.csv", "times.csv"] {
        assert_says(
            &lab.exits(1, &format!("compare {file} --gate")).stdout,
            "v2 is worse than baseline",
        );
    }
}

#[test]
fn without_a_direction_nothing_is_better_or_worse() {
    let lab = base_and_head("direction");
    for name in ["base.csv", "head.csv"] {
        let rows = lab.read(name).replace("hallucination_rate", "flagged");
        let with_cost = |(index, row): (usize, &str)| {
            format!("{row},{}\n", if index == 0 { "cost" } else { "2" })
        };
        lab.write(
            name,
            rows.lines().enumerate().map(with_cost).collect::<String>(),
        );
    }
    let text = lab
        .ok("compare base.csv head.csv --chart f.svg --csv out")
        .stdout;
    assert_says(&text, "head is higher than base on flagged by 50 points");
    let all = [text, lab.read("f.svg"), lab.read("out/cases.csv")]
        .concat()
        .to_lowercase()
        .replace("no plan was fixed", "");
    for word in [
        "better", "worse", "fixed", "broken", "dominat", "frontier", "favour", "headroom", "✓", "✕",
    ] {
        assert!(!all.contains(word), "{word} in {all}");
    }
    let results = lab.json(0, "compare base.csv head.csv");
    assert_eq!(
        results["assumed"],
        json!({"directions": ["flagged"], "baseline": false, "primary": false})
    );
    assert_eq!(results["pareto"]["metrics"], json!(["cost"]));
    assert_eq!(
        answers(&lab, GATE),
        codes([("--maximize flagged", 0), ("--minimize flagged", 1)])
    );
    lab.refuses(
        2,
        &format!("{GATE} --primary cost --guardrail flagged=0"),
        "--minimize flagged",
    );
    lab.refuses(
        2,
        "compare base.csv head.csv --pareto-chart p.svg",
        "--minimize flagged",
    );
}

#[test]
fn a_wide_table_has_a_direction_only_if_it_names_its_metric() {
    let lab = Lab::new();
    let row = |i: usize| format!("q{i},{},{}", 300 + i % 7, 100 + i % 5);
    lab.write("t.csv", table("case,new,old", 30, row));
    assert_eq!(
        answers(&lab, "compare t.csv --gate"),
        codes([("--maximize score", 0), ("--minimize score", 1)])
    );
    lab.exits(1, "compare t.csv --gate --metric latency");
    lab.write("t.csv", table("case,latency_new,latency_old", 30, row));
    assert_says(
        &lab.exits(1, "compare t.csv --gate").stdout,
        "latency_new is worse than latency_old on latency",
    );
}

#[test]
fn a_gate_that_no_outcome_could_fail_does_not_pass() {
    for folder in ["group", "five"] {
        let lab = base_and_head(folder);
        assert_eq!(
            lab.json(1, GATE)["regression"]["candidates"][0]["reasons"],
            json!(["too_few_clusters"])
        );
        assert_says(
            &lab.exits(1, GATE).stdout,
            "Gate not passed. These scores cannot show",
        );
    }
    // Six clusters can fail one contrast, and not two.
    let lab = Lab::new();
    lab.write("t.csv", table("case,a,b,c", 6, |i| format!("q{i},1,1,1")));
    lab.ok("compare t.csv --metric accuracy --gate --candidate b");
    lab.exits(1, "compare t.csv --metric accuracy --gate");
}

#[test]
fn of_several_scores_none_is_taken_as_primary() {
    let lab = base_and_head("primary");
    let offered = [
        ("--primary accuracy", 1),
        ("--primary confidence --maximize confidence", 0),
        ("--primary confidence --minimize confidence", 1),
    ];
    assert_eq!(answers(&lab, GATE), codes(offered));
    let text = lab.ok("compare base.csv head.csv").stdout;
    assert!(
        text.starts_with("No metric is named as the primary one"),
        "{text}"
    );
    let outcome = |metric: &str| {
        text.lines()
            .find(|line| line.trim().starts_with(metric))
            .unwrap()
    };
    assert_says(outcome("accuracy"), "worse");
    assert_says(outcome("confidence"), "higher");
}

#[test]
fn lacking_replicates_fail_the_gate_whether_blank_or_absent() {
    let lab = base_and_head("null-reps");
    let text = lab.exits(1, GATE).stdout;
    assert_says(&text, "missing scores could reverse that");
    assert!(!text.contains("better"), "{text}");
    let blank = lab.read("head.csv");
    let absent: String = blank
        .lines()
        .filter(|row| !row.ends_with(','))
        .map(|row| format!("{row}\n"))
        .collect();
    for head in [blank, absent] {
        lab.write("head.csv", head);
        assert_eq!(
            lab.json(1, GATE)["regression"]["candidates"][0]["reasons"],
            json!(["cases_missing"])
        );
    }
}

#[test]
fn nulls_that_could_reverse_a_claim_refuse_it() {
    let claim = "claim --metric accuracy --baseline base.csv --candidate head.csv --claim=+25pp";
    for folder in ["nulls", "null-reps"] {
        let reasons = base_and_head(folder).json(1, claim)["claims"][0]["reasons"].take();
        assert!(
            reasons
                .as_array()
                .unwrap()
                .contains(&json!("nulls_could_reverse")),
            "{folder}: {reasons}"
        );
    }
    // One blank in a hundred could not.
    let lab = Lab::new();
    lab.write(
        "base.csv",
        table("case,accuracy", 100, |i| format!("q{i},{}", i % 2)),
    );
    lab.write(
        "head.csv",
        table("case,accuracy", 100, |i| {
            format!("q{i},{}", if i == 1 { "" } else { "1" })
        }),
    );
    lab.ok(claim);
}

#[test]
fn a_failure_on_a_metric_without_a_scale_supports_no_claim() {
    let lab = Lab::new();
    lab.write(
        "base.csv",
        table("case,status,quality", 40, |i| {
            format!("q{i},ok,{}", 7 + i % 2)
        }),
    );
    let row = |i: usize| {
        if i < 24 {
            format!("q{i},protocol_failure,")
        } else {
            format!("q{i},ok,10")
        }
    };
    lab.write("head.csv", table("case,status,quality", 40, row));
    let claim = "claim --metric quality --baseline base.csv --candidate head.csv \
        --claim=+0.5 --min-sample 10";
    assert_eq!(
        lab.json(1, claim)["claims"][0]["reasons"],
        json!(["nulls_could_reverse"])
    );
    assert_eq!(
        lab.json(1, GATE)["regression"]["candidates"][0]["reasons"],
        json!(["cases_missing"])
    );
}

#[test]
fn no_pairs_is_an_error() {
    let lab = Lab::new();
    lab.write(
        "base.csv",
        table("case,accuracy,cost", 30, |i| format!("q{i},1,2")),
    );
    lab.write(
        "head.csv",
        table("case,accuracy,cost", 30, |i| format!("{i},0,2")),
    );
    lab.refuses(2, "compare base.csv head.csv", "“q0” and “0”");
    lab.write(
        "head.csv",
        table("case,accuracy,cost", 30, |i| format!("q{i},,2")),
    );
    lab.refuses(2, GATE, "no case has a score of “accuracy” under both");
}

#[test]
fn five_questions_asked_many_times_are_five_clusters() {
    let lab = lab_with(&["repeats.csv"]);
    let claim = "claim repeats.csv --metric correct --claim=+40pp";
    let found = lab.json(1, claim);
    assert_has(&found["claims"][0], json!({"clusters": 5, "p_value": 0.5}));
    assert_eq!(found, lab.json(1, &format!("{claim} --cluster question")));
    lab.ok(&format!("{claim} --ignore question"));
}

#[test]
fn a_difference_that_could_be_chance_is_not_called_better() {
    let lab = Lab::new();
    let row = |i: usize| {
        format!(
            "q{},{},{},2",
            i / 2,
            ["a", "b"][i % 2],
            u8::from(i > 5 || i % 2 == 1)
        )
    };
    lab.write("t.csv", table("case,condition,accuracy,cost", 60, row));
    let text = lab.ok("compare t.csv").stdout;
    assert!(
        text.starts_with("No clear difference: b is higher than a on accuracy by 10 points"),
        "{text}"
    );
    assert!(!text.contains("better") && !text.contains('✓'), "{text}");
}

#[test]
fn the_sentence_on_all_metrics_agrees_with_the_headline_and_names_its_cases() {
    let text = lab_with(&["some-latencies.csv"])
        .ok("compare some-latencies.csv")
        .stdout;
    assert_says(text.lines().next().unwrap(), "is better than");
    assert_says(&text, "each on its 12 to 24 paired cases");
    assert!(!text.contains("better on none"), "{text}");
}

#[test]
fn a_score_that_cannot_be_read_does_not_leave_the_gate_to_a_cost() {
    let lab = Lab::new();
    lab.write(
        "base.csv",
        table("case,accuracy,cost", 30, |i| format!("q{i},5/5,2")),
    );
    lab.write(
        "head.csv",
        table("case,accuracy,cost", 30, |i| format!("q{i},1/5,2")),
    );
    lab.refuses(2, GATE, "“5/5” in column “accuracy” is not a number");
}

#[test]
fn promptfoo_s_score_for_a_test_that_checks_nothing_passes_no_gate() {
    let lab = Lab::new();
    for (assertions, code) in [(json!([]), 2), (json!([{"type": "is-json"}]), 0)] {
        let row = |i: usize| {
            let test = json!({"vars": {"id": i / 2}, "assert": assertions});
            let reply = json!({"output": "Hello"});
            let prompt = json!({"label": format!("v{}", 1 + i % 2)});
            json!({
                "promptIdx": i % 2,
                "testIdx": i / 2,
                "testCase": test,
                "vars": test["vars"],
                "prompt": prompt,
                "response": reply,
                "score": 1,
                "success": true,
            })
        };
        lab.write(
            "results.jsonl",
            (0..40).map(|i| format!("{}\n", row(i))).collect::<String>(),
        );
        let said = lab.exits(code, "compare results.jsonl --gate");
        assert_eq!(
            said.stderr.contains("has no scores"),
            code == 2,
            "{}",
            said.stderr
        );
    }
}

#[test]
fn a_named_candidate_is_not_offered_as_the_baseline() {
    let lab = Lab::new();
    let row = |index: usize| {
        format!(
            "q{},{},{}",
            index / 3,
            ["oak", "pine", "yew"][index % 3],
            [0, 1, 1][index % 3]
        )
    };
    lab.write("trees.csv", table("case,model,accuracy", 90, row));
    let offered = answers(&lab, "compare trees.csv --gate --candidate pine");
    assert_eq!(
        offered,
        codes([("--baseline oak", 0), ("--baseline yew", 0)])
    );
}
