//! Populations of real scores, from the public data beside the repository.

use std::collections::BTreeMap;
use std::path::Path;

use crate::simulation::{Cluster, Dice, Population};

const SQUAD: Data = Data {
    path: "squad-clusters/scores.csv",
    systems: ["rnet_ens", "bert_ens"],
};
const ALPACA: Data = Data {
    path: "alpaca-eval/preferences.csv",
    systems: ["claude-2", "claude-2.1"],
};

struct Data {
    path: &'static str,
    systems: [&'static str; 2],
}

/// Those whose data is at hand.
pub fn populations() -> Vec<Population> {
    let wanted = [
        ("SQuAD exact match", SQUAD, "exact_match", "case_id"),
        ("SQuAD F1", SQUAD, "f1", "case_id"),
        ("SQuAD F1 by passage", SQUAD, "f1", "passage_id"),
        ("AlpacaEval wins", ALPACA, "win", "case_id"),
        ("AlpacaEval lengths", ALPACA, "output_length", "case_id"),
    ];
    let mut found = Vec::new();
    for (name, data, metric, cluster) in wanted {
        match data.clusters(metric, cluster) {
            Some(clusters) => found.push(population(name, clusters)),
            None => println!("skipped: {name}, as there is no {}", data.path),
        }
    }
    found
}

/// Clusters are drawn with replacement. To make the systems equal, a coin decides which is which in
/// each.
fn population(name: &'static str, clusters: Vec<Cluster>) -> Population {
    let differences: Vec<f64> = clusters
        .iter()
        .flatten()
        .map(|scores| scores[1] - scores[0])
        .collect();
    let truth = differences.iter().sum::<f64>() / differences.len() as f64;
    let draw = move |dice: &mut Dice, gain: f64| {
        let mut cluster = clusters[dice.below(clusters.len())].clone();
        if gain == 0.0 && dice.uniform() < 0.5 {
            for scores in &mut cluster {
                scores.reverse();
            }
        }
        cluster
    };
    Population {
        name,
        range: None,
        truth: Some(truth),
        draw: Box::new(draw),
    }
}

impl Data {
    fn clusters(&self, metric: &str, cluster: &str) -> Option<Vec<Cluster>> {
        let path = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../../shared/data")
            .join(self.path);
        let mut clusters: BTreeMap<String, BTreeMap<String, [Option<f64>; 2]>> = BTreeMap::new();
        for row in csv::Reader::from_path(path)
            .ok()?
            .deserialize::<BTreeMap<String, String>>()
        {
            let row = row.expect("a clean table");
            if let Some(side) = self
                .systems
                .iter()
                .position(|system| *system == row["model"])
            {
                let cases = clusters.entry(row[cluster].clone()).or_default();
                cases.entry(row["case_id"].clone()).or_default()[side] = row[metric].parse().ok();
            }
        }
        let paired = |cases: BTreeMap<String, [Option<f64>; 2]>| -> Cluster {
            cases
                .into_values()
                .filter_map(|[before, after]| Some(vec![before?, after?]))
                .collect()
        };
        Some(
            clusters
                .into_values()
                .map(paired)
                .filter(|cases| !cases.is_empty())
                .collect(),
        )
    }
}
