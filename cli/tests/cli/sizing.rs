//! `power`, `pilot`, and the pilot as a step of a run.

use serde_json::json;

use crate::generate::{frozen, usual_server};
use crate::harness::*;

#[test]
fn the_needed_size_is_the_first_with_the_wanted_power() {
    let lab = Lab::new();
    for noise in [
        "--discordance 0.2 --difference 10pp",
        "--sd 1 --difference 1.2",
        "--sd 1 --difference 0.3 --cluster-size 1 --icc 0",
    ] {
        let needed = lab.json(0, &format!("power {noise}"))["needed_n"]
            .as_u64()
            .unwrap();
        let power = |n| {
            lab.json(0, &format!("power {noise} --n {n}"))["power"]
                .as_f64()
                .unwrap()
        };
        assert!(power(needed - 1) < 0.8 && power(needed) >= 0.8, "{noise}");
    }
    assert_has(
        &lab.json(0, "power --n 50 --cluster-size 10 --icc 0.1 --sd 1"),
        json!({"detectable_difference": null, "design_effect": 1.9}),
    );
    for (flags, is_tight) in [("0.99", true), ("0.5", false), ("0.99 --minimize", false)] {
        assert_eq!(
            lab.json(
                0,
                &format!("power --n 119 --discordance 0.1 --baseline {flags}")
            )["no_headroom"],
            is_tight
        );
    }
    lab.refuses(2, "power --n 100", "--discordance");
    lab.refuses(
        2,
        "power --discordance 0.1 --difference 0.2",
        "“difference” must be from",
    );
}

#[test]
fn a_pilot_gives_each_outlook() {
    let lab = Lab::new();
    let pilot = |events, more: &str| {
        lab.json(
            0,
            &format!("pilot --events {events} --n 30 --pool 201 --target 55 {more}"),
        )
    };
    assert_has(
        &pilot(1, ""),
        json!({"needed_n": 1650, "outlook": "infeasible"}),
    );
    assert_close(&pilot(1, "")["expected_events"], 6.7);
    assert_has(
        &pilot(0, ""),
        json!({"base_rate": 0.0, "needed_n": null, "outlook": "infeasible"}),
    );
    assert_eq!(
        [&pilot(8, "")["outlook"], &pilot(9, "")["outlook"]],
        ["uncertain", "feasible"]
    );
    assert_has(
        &pilot(9, "--excluded 10 --excluded-events 3"),
        json!({"base_rate": 0.3, "exclusion_took_events": false}),
    );
    assert_has(
        &pilot(9, "--excluded 10 --excluded-events 8"),
        json!({"base_rate": 0.05, "exclusion_took_events": true}),
    );
    lab.refuses(
        2,
        "pilot --events 31 --n 30 --pool 201 --target 55",
        "cannot all be true",
    );
}

fn cases_in_play(lab: &Lab) -> Vec<String> {
    lab.ok("study pilot s --cases play.csv");
    lab.read("play.csv")
        .lines()
        .skip(1)
        .map(|line| line.split(',').next().unwrap().to_owned())
        .collect()
}

fn verified(lab: &Lab) -> serde_json::Value {
    let results = lab.json(0, "study evaluate s");
    lab.export("s");
    assert_has(
        &lab.json(0, "verify export.json"),
        json!({"results_recomputed": 1}),
    );
    results
}

#[test]
fn a_pilot_of_generated_outputs_saves_the_calls_beyond_the_size() {
    let server = usual_server();
    let lab = frozen(&server.endpoint, |plan| {
        format!("pilot = {{ size = 2, target = 5 }}\n{plan}")
    });
    lab.refuses(1, "study pilot s", "cannot be scored yet on 2");
    lab.ok("study generate s");
    let first = cases_in_play(&lab);
    lab.refuses(1, "study seal s", "the pilot has yet to be read");
    assert_has(
        &lab.json(0, "study pilot s"),
        json!({"events": 2, "n": 2, "needed_n": 5, "kept": 5}),
    );
    assert_eq!(
        (server.seen().len(), &cases_in_play(&lab)[..2]),
        (4, &first[..])
    );
    lab.study_steps(&["generate s", "seal s", "reveal s"]);
    assert_eq!(server.seen().len(), 10);
    let results = verified(&lab);
    assert_has(&results["contrasts"][0], json!({"n": 5, "excluded": 3}));
    assert_eq!(
        results["conditions"][0]["nulls"],
        json!({"not_applicable": 3})
    );
}

/// A pilot of ratings, whose exclusion takes the cases that have `kind` = `odd`.
pub fn rated_pilot() -> Lab {
    let lab = Lab::new();
    let start = PLAN.split("[[metrics]]").next().unwrap();
    let pilot = "pilot = { size = 4, target = 3, exclude = { column = 'kind', values = \
        ['ODD'] } }\nslices = ['kind']";
    lab.write(
        "plan.toml",
        format!("{pilot}\n{start}[[metrics]]\nname = 'good'\nscorer = 'rating'"),
    );
    let rows = (0..CASES).map(|i| {
        format!(
            "id-{i},Question {i}?,{}\n",
            if i % 4 == 1 { "odd" } else { "usual" }
        )
    });
    lab.write(
        "cases.csv",
        format!("case,input,kind\n{}", rows.collect::<String>()),
    );
    lab.study_steps(&[
        "init s --plan plan.toml",
        "add cases s cases.csv",
        "freeze s",
        "add outputs s outputs.csv",
        "seal s",
    ]);
    let answers = filled_in(&lab.issue("s --rater Mina"));
    assert_eq!(answers["answers"].as_array().unwrap().len(), 8);
    lab.send("s", &answers);
    lab.refuses(
        1,
        "study evaluate s --missing impatience",
        "the pilot has yet to be read",
    );
    lab.ok("study pilot s");
    if lab.json(0, "study status s")["unassigned"] != 0 {
        lab.send("s", &filled_in(&lab.issue("s --rater Jun")));
    }
    lab
}

#[test]
fn a_pilot_of_ratings_deals_only_its_cases_and_then_applies_the_exclusion() {
    let lab = rated_pilot();
    let pilot = lab.json(0, "study pilot s");
    let kept = cases_in_play(&lab);
    assert!(
        pilot["pool"] == 6
            && pilot["kept"] == kept.len()
            && !kept.iter().any(|case| case == "id-1" || case == "id-5"),
        "{pilot}"
    );
    let results = verified(&lab);
    assert_eq!(results["contrasts"][0]["n"], kept.len());
    assert_eq!(
        [
            &results["slices"][0]["planned"],
            &results["slices"][0]["contrasts"][0]["n"]
        ],
        [&json!(true), &json!(0)]
    );
    assert_says(&lab.ok("study evaluate s").stdout, "A pilot fixed the size");
}
