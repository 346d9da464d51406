//! HELM's statistics of each instance.

use super::*;

fn row(id: &str, trial: u32, split: &str, means: &[(&str, Option<f64>)]) -> Value {
    let stat = |(name, mean): &(&str, Option<f64>)| {
        let name = json!({"name": name, "split": split});
        match mean {
            Some(mean) => json!({"name": name, "count": 1, "sum": mean, "mean": mean}),
            None => json!({"name": name, "count": 0, "sum": 0}),
        }
    };
    let stats: Value = means.iter().map(stat).collect();
    json!({"instance_id": id, "train_trial_index": trial, "stats": stats})
}

fn matches(scores: [f64; 2]) -> String {
    let row = |id, score| row(id, 0, "test", &[("exact_match", Some(score))]);
    json!([row("id0", scores[0]), row("id1", scores[1])]).to_string()
}

#[test]
fn exact_match_is_primary_and_bookkeeping_is_no_metric() {
    let lab = with_fixtures("imitations/helm");
    let (results, _) = compared(&lab, "v1.json v2.json");
    assert_primary(&results, "exact_match", 24);
    assert_eq!(metric_names(&results), ["exact_match"]);
    assert_means(
        &results,
        "exact_match",
        &[("v1", 5.0 / 24.0), ("v2", 17.0 / 24.0)],
    );
}

#[test]
fn trials_are_replicates_and_perturbed_or_validation_rows_are_left_out() {
    let scored = |score| [("quasi_exact_match", Some(1.0)), ("exact_match", score)];
    let taken = [
        ("num_prompt_tokens", Some(30.0)),
        ("num_completion_tokens", Some(2.0)),
    ];
    let mut perturbed = row("id0", 0, "test", &scored(Some(0.0)));
    perturbed["perturbation"] = json!({"name": "typos", "robustness": true});
    let rows = json!([
        row("id0", 0, "test", &taken),
        row("id0", 0, "test", &scored(Some(1.0))),
        perturbed,
        row("id0", 1, "test", &scored(Some(0.0))),
        row("id1", 0, "test", &scored(Some(1.0))),
        row("id2", 0, "test", &scored(None)),
        row("id3", 0, "valid", &scored(Some(0.0))),
    ]);
    let lab = Lab::new();
    lab.write("a.json", rows.to_string());
    lab.write("b.json", rows.to_string());
    let (results, notes) = compared(&lab, "a.json b.json");
    assert_primary(&results, "exact_match", 2);
    assert_means(&results, "exact_match", &[("a", 0.75)]);
    assert_means(&results, "tokens", &[("a", 32.0)]);
    assert_says(&notes, "perturbed instances (1)");
    assert_says(&notes, "not of the test split (1)");

    lab.write("b.json", json!([rows[2]]).to_string());
    lab.refuses(2, "compare a.json b.json", "every instance");
}

#[test]
fn beside_f1_no_metric_is_known_to_be_the_main_one() {
    let lab = Lab::new();
    let rows = json!([{"instance_id": "id0", "train_trial_index": 0, "predicted_text": "An owl",
        "stats": {"num_output_tokens": 2.0, "exact_match": 0.0, "f1_score": 0.5}}]);
    lab.write("a.json", rows.to_string());
    lab.write("b.json", rows.to_string());
    let (results, _) = compared(&lab, "a.json b.json");
    assert_means(&results, "f1_score", &[("b", 0.5)]);
    assert_eq!(results["assumed"]["primary"], true);
}

#[test]
fn folders_name_the_models_and_keep_scenarios_apart() {
    let lab = Lab::new();
    let write = |subject: &str, model: &str, scores| {
        let path = format!("quiz_subject={subject},model={model}/per_instance_stats.json");
        lab.write(&path, matches(scores));
        path
    };
    let birds = [
        write("birds", "p", [0.0, 1.0]),
        write("birds", "q", [1.0, 1.0]),
    ];
    let fish = [
        write("fish", "p", [0.0, 0.0]),
        write("fish", "q", [0.0, 1.0]),
    ];
    let (results, _) = compared(&lab, &format!("{} {}", birds.join(" "), fish.join(" ")));
    assert_primary(&results, "exact_match", 4);
    assert_means(&results, "exact_match", &[("p", 0.25), ("q", 0.75)]);

    let mixed = format!("{} {}", birds[0], fish[1]);
    lab.refuses(2, &format!("compare {mixed}"), "share ids and not cases");
    let (results, _) = compared(&lab, &format!("{mixed} --ignore input"));
    assert_primary(&results, "exact_match", 2);
}

#[test]
fn totals_are_refused_with_the_file_to_give() {
    let lab = Lab::new();
    let totals = json!([{"name": {"name": "exact_match"}, "count": 1, "sum": 1, "sum_squared": 1}]);
    lab.write("stats.json", totals.to_string());
    lab.refuses(2, "compare stats.json", "Give per_instance_stats.json");
}
