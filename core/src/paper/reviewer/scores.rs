//! Each case's scores as they were resampled, and which columns make each interval.

use serde_json::{Value, json};

use crate::catalogue::code;
use crate::paper::record::Record;
use crate::report::{Analysis, Table};
use crate::run::analysis::{Gap, Score};

/// The case and its cluster come before the scores.
const FIRST_SCORE: usize = 2;

/// `scores.csv` and `intervals.json`. Columns go by position, since a spreadsheet's safety may change a name.
pub(super) fn of(record: &Record) -> (Table, Value) {
    let Analysis { report, design, grid, .. } = &record.analysis;
    let (conditions, pairs) = (&design.conditions, design.pairs());
    let mut columns: Vec<(String, Vec<Score>)> = Vec::new();
    let (mut means, mut contrasts) = (Vec::new(), Vec::new());
    for (metric, summary) in grid.metrics.iter().enumerate() {
        let (name, scale, first) = (&summary.name, report.scale(&summary.name), FIRST_SCORE + columns.len());
        let (factor, decimals) = (scale.shown(1.0), scale.decimals);
        for (index, condition) in conditions.iter().enumerate() {
            columns.push((format!("{name}: {condition}"), grid.series(metric, index).scores.clone()));
            means.push(
                json!({"column": first + index, "binary": summary.binary, "factor": factor, "decimals": decimals}),
            );
        }
        for &(baseline, candidate) in &pairs {
            let mut sides = [first + baseline, first + candidate];
            // A preference is scored within its pair.
            if summary.preference {
                let mut scores = [(); 2].map(|()| vec![Score::Null(Gap::Missing); grid.cases.len()]);
                for (case, before, after) in grid.side_by_side(metric, (baseline, candidate)) {
                    (scores[0][case], scores[1][case]) = (before, after);
                }
                sides = [0, 1].map(|side| FIRST_SCORE + columns.len() + side);
                let title =
                    |(own, other): (usize, usize)| format!("{name}: {} against {}", conditions[own], conditions[other]);
                columns.extend([(baseline, candidate), (candidate, baseline)].map(title).into_iter().zip(scores));
            }
            contrasts.push(
                json!({"columns": sides, "win_rate": summary.preference, "factor": factor, "decimals": decimals}),
            );
        }
    }
    let row = |(case, id): (usize, &String)| {
        let scores =
            columns.iter().map(|(_, scores)| scores[case].value().map(|value| value.to_string()).unwrap_or_default());
        let gaps = columns.iter().filter_map(|(title, scores)| match scores[case] {
            Score::Null(gap) => Some(format!("{title} ({})", code(&gap))),
            Score::Value(_) => None,
        });
        [id.clone(), grid.clusters[case].to_string()]
            .into_iter()
            .chain(scores)
            .chain([gaps.collect::<Vec<_>>().join("; ")])
            .collect()
    };
    let titles = columns.iter().map(|(title, _)| title.as_str());
    let table = Table {
        columns: ["case", "cluster"].into_iter().chain(titles).chain(["missing"]).map(str::to_owned).collect(),
        rows: grid.cases.iter().enumerate().map(row).collect(),
    };
    let settings = json!({
        "run": record.run.id, "alpha": design.alpha, "resamples": design.resamples, "seeds": design.seeds,
        "conditions": means, "contrasts": contrasts,
    });
    (table, settings)
}
